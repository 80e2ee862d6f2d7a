/* How units get there: routes to one goal or to any of many, with facing, and between many cells.
 */
#include "functions/search_call.h"
#include "functions/table.h"

/* Routes --------------------------------------------------------------------------------------- */

typedef struct RouteRows {
    HbRoute route;
    bool has_real_costs;
} RouteRows;

static HbStatus next_route_row(void *state, HbField *row) {
    RouteRows *rows = state;
    HbRouteStep step;
    if (!hb_next_route_step(&rows->route, &step)) return HB_DONE;
    hb_fill_cell_fields(row, (HbCell){step.q, step.r});
    row[2] = hb_integer_field((int64_t)rows->route.taken - 1);
    row[3] = hb_cost_field(rows->has_real_costs, step.total);
    row[4] = hb_dir_field(step.dir);
    return HB_OK;
}

static HbStatus next_facing_route_row(void *state, HbField *row) {
    RouteRows *rows = state;
    HbRouteStep step;
    if (!hb_next_route_step(&rows->route, &step)) return HB_DONE;
    hb_fill_cell_fields(row, (HbCell){step.q, step.r});
    row[2] = hb_integer_field(step.facing);
    row[3] = hb_integer_field((int64_t)rows->route.taken - 1);
    row[4] = hb_real_field(step.total);
    return HB_OK;
}

/* The trip starts at the cell of the first two arguments. */
static HbStatus return_route(HbCall *call, HbBoard *board, HbTrip trip) {
    RouteRows *rows = NULL;
    HB_TRY(hb_arg_world_cell(call, 0, board, &trip.start));
    HB_TRY(HB_NEW(&call->context, rows, 1));
    rows->has_real_costs = board->rules.has_real_costs;
    HB_TRY(hb_find_route(&call->context, board, trip, &rows->route));
    return hb_return_rows(call, trip.facing == HB_NO_DIR ? next_route_row : next_facing_route_row,
                          rows);
}

enum {
    PATH_GOAL = 2,
    PATH_BOARD = PATH_GOAL + 2
};

static HbStatus run_hex_path(HbCall *call) {
    HbBoard board;
    HbCell goal;
    HbPair room;
    HB_TRY(hb_arg_board(call, PATH_BOARD, HB_PLAIN_ROUTE, &board));
    HB_TRY(hb_arg_world_cell(call, PATH_GOAL, &board, &goal));
    const HbTrip trip = {
        .facing = HB_NO_DIR, .goals = hb_only_cell(goal, &room), .last_facing = HB_NO_DIR};
    return return_route(call, &board, trip);
}

static HbStatus run_hex_path_to(HbCall *call) {
    HbBoard board;
    HbTrip trip = {.facing = HB_NO_DIR, .last_facing = HB_NO_DIR};
    HB_TRY(hb_arg_board(call, 3, HB_PLAIN_ROUTE, &board));
    HB_TRY(hb_sorted_cells(&call->context, &board.rules.wrap, call->args[2].packed, &trip.goals));
    return return_route(call, &board, trip);
}

enum {
    FACING_PATH_FIRST = 2,
    FACING_PATH_GOAL,
    FACING_PATH_LAST = FACING_PATH_GOAL + 2,
    FACING_PATH_BOARD
};

static HbStatus run_hex_path_facing(HbCall *call) {
    const HbArg last = call->args[FACING_PATH_LAST];
    HbBoard board;
    HbCell goal;
    HbPair room;
    HB_TRY(hb_arg_board(call, FACING_PATH_BOARD, HB_HAS_FACING, &board));
    HB_TRY(hb_arg_world_cell(call, FACING_PATH_GOAL, &board, &goal));
    const HbTrip trip = {.facing = (int32_t)call->args[FACING_PATH_FIRST].integer,
                         .goals = hb_only_cell(goal, &room),
                         .last_facing = last.given ? (int32_t)last.integer : HB_NO_DIR};
    return return_route(call, &board, trip);
}

/* Many to many --------------------------------------------------------------------------------- */

typedef struct MatrixRows {
    HbMatrix matrix;
    bool has_real_costs;
    size_t next;
} MatrixRows;

static HbStatus next_matrix_row(void *state, HbField *row) {
    MatrixRows *rows = state;
    const HbMatrix *matrix = &rows->matrix;
    if (rows->next == matrix->pairs.count) return HB_DONE;
    const HbPair pair = matrix->pairs.items[rows->next++];
    hb_fill_cell_fields(row, hb_sorted_cell(&matrix->sources, (size_t)(pair.key >> 32)));
    hb_fill_cell_fields(row + 2, hb_sorted_cell(&matrix->targets, (uint32_t)pair.key));
    row[4] = hb_cost_field(rows->has_real_costs, hb_bits_double(pair.value));
    return HB_OK;
}

static HbStatus run_hex_matrix(HbCall *call) {
    HbBoard board;
    MatrixRows *rows = NULL;
    HB_TRY(hb_arg_board(call, 3, HB_HAS_MANY_UNITS, &board));
    HB_TRY(HB_NEW(&call->context, rows, 1));
    const HbWrap *wrap = &board.rules.wrap;
    HB_TRY(hb_sorted_cells(&call->context, wrap, call->args[0].packed, &rows->matrix.sources));
    HB_TRY(hb_sorted_cells(&call->context, wrap, call->args[1].packed, &rows->matrix.targets));
    HB_TRY(hb_fill_matrix(&rows->matrix, &board, call->args[2].real));
    rows->has_real_costs = board.rules.has_real_costs;
    return hb_return_rows(call, next_matrix_row, rows);
}

static const HbFunction route_functions[] = {
    {.name = "hex_path",
     .params = {HB_COORD("q1"), HB_COORD("r1"), [PATH_GOAL] = HB_COORD("q2"),
                HB_COORD("r2"), [PATH_BOARD] = HB_BOARD_OR_KEYS},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "step INTEGER", "cost", "dir INTEGER"},
     .order = "step",
     .help = "The shortest path: a cheapest route, with its running cost; no rows if none.",
     .run = run_hex_path},
    {.name = "hex_path_to",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_PACKED("goals", HB_SET),
                HB_BOARD("board", .optional = true)},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "step INTEGER", "cost", "dir INTEGER"},
     .order = "step",
     .help = "The shortest path to any cell of a set; no rows if there is none.",
     .run = run_hex_path_to},
    {.name = "hex_path_facing",
     .params = {HB_COORD("q1"), HB_COORD("r1"), [FACING_PATH_FIRST] = HB_DIR("facing1"),
                [FACING_PATH_GOAL] = HB_COORD("q2"),
                HB_COORD("r2"), [FACING_PATH_LAST] = HB_DIR("facing2", .optional = true),
                [FACING_PATH_BOARD] = HB_BOARD("board", .optional = true)},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "facing INTEGER", "step INTEGER", "cost REAL"},
     .order = "step",
     .help = "The shortest path for a unit that pays to turn, with a row for each move or turn.",
     .run = run_hex_path_facing},
    {.name = "hex_matrix",
     .params = {HB_PACKED("sources", HB_SET), HB_PACKED("targets", HB_SET),
                HB_REAL("steps", 0, HUGE_VAL, .optional = true, .fallback = HUGE_VAL),
                HB_BOARD("board", .optional = true)},
     .result = HB_RESULT_ROWS,
     .columns = {"source_q INTEGER", "source_r INTEGER", "q INTEGER", "r INTEGER", "cost"},
     .order = "source_q, source_r, q, r",
     .help = "The least cost from each source to each target that it can reach.",
     .run = run_hex_matrix},
};

const HbSection hb_route_section = HB_SECTION(route_functions);
