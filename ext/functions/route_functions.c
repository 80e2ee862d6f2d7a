/* How units get there: routes to one goal or to any of many, with facing, and between many cells.
 */
#include "core/search/matrix.h"
#include "core/search/path.h"
#include "functions/search_call.h"
#include "functions/table.h"

/* Routes --------------------------------------------------------------------------------------- */

typedef struct RouteRows {
    const HbRules *rules;
    HbRoute route;
    size_t step, jumps_made;
    HbCell cell;
    int32_t facing, dir;
} RouteRows;

/* Makes the move of the next row, and gives its total. False after the last row. */
static inline bool advance_route_rows(RouteRows *rows, double *total) {
    const HbRoute *route = &rows->route;
    const size_t step = rows->step++;
    *total = rows->rules->spent;
    rows->dir = HB_NO_DIR;
    if (step == 0 || step > route->dirs.count) return step == 0;
    *total = route->totals ? route->totals[step - 1] : (double)step;
    const int32_t move = route->dirs.items[step - 1];
    if (move < HB_DIRS) {
        rows->dir = move;
        rows->cell = hb_wrap(&rows->rules->wrap, hb_neighbour(rows->cell, move));
    } else if (move == HB_ROUTE_JUMP) {
        rows->cell = route->jumps.items[rows->jumps_made++];
    } else {
        rows->facing = (rows->facing + (move == HB_ROUTE_PIVOT_UP ? 1 : HB_DIRS - 1)) % HB_DIRS;
    }
    return true;
}

static HbStatus next_route_row(void *state, HbField *row) {
    RouteRows *rows = state;
    double total = 0;
    if (!advance_route_rows(rows, &total)) return HB_DONE;
    hb_fill_cell_fields(row, rows->cell);
    row[2] = hb_integer_field((int64_t)rows->step - 1);
    row[3] = hb_cost_field(rows->rules->has_real_costs, total);
    row[4] = hb_dir_field(rows->dir);
    return HB_OK;
}

static HbStatus next_facing_route_row(void *state, HbField *row) {
    RouteRows *rows = state;
    double total = 0;
    if (!advance_route_rows(rows, &total)) return HB_DONE;
    hb_fill_cell_fields(row, rows->cell);
    row[2] = hb_integer_field(rows->facing);
    row[3] = hb_integer_field((int64_t)rows->step - 1);
    row[4] = hb_real_field(total);
    return HB_OK;
}

static HbStatus return_route(HbCall *call, const HbBoard *board, const HbErrand *errand,
                             HbRoute route) {
    if (!route.found) return HB_OK;
    RouteRows *rows = NULL;
    HB_TRY(HB_NEW(&call->context, rows, 1));
    *rows = (RouteRows){
        .rules = &board->rules, .route = route, .cell = errand->start, .facing = errand->facing};
    return hb_return_rows(
        call, errand->facing == HB_NO_DIR ? next_route_row : next_facing_route_row, rows);
}

/* From the cell of the first two arguments, with no facing and as yet no goal. */
static HbStatus arg_errand(HbCall *call, const HbBoard *board, HbErrand *errand) {
    *errand = (HbErrand){.facing = HB_NO_DIR, .last_facing = HB_NO_DIR};
    return hb_arg_world_cell(call, 0, board, &errand->start);
}

enum {
    PATH_GOAL = 2,
    PATH_BOARD = PATH_GOAL + 2
};

static HbStatus run_hex_path(HbCall *call) {
    HbBoard *board = NULL;
    HbErrand errand;
    HbCell goal;
    HbPair room;
    HbRoute route;
    HB_TRY(hb_arg_board(call, PATH_BOARD, HB_COMMON_KEYS, &board));
    HB_TRY(arg_errand(call, board, &errand));
    HB_TRY(hb_arg_world_cell(call, PATH_GOAL, board, &goal));
    errand.goals = hb_only_cell(goal, &room);
    /* A call without a board keeps the very route that it has always had. */
    HB_TRY(call->args[PATH_BOARD].is_board ? hb_find_path(board, errand, &route)
                                           : hb_find_route(board, errand.start, goal, &route));
    return return_route(call, board, &errand, route);
}

static HbStatus run_hex_path_to(HbCall *call) {
    HbBoard *board = NULL;
    HbErrand errand;
    HbRoute route;
    HB_TRY(hb_arg_board(call, 3, HB_COMMON_KEYS, &board));
    HB_TRY(arg_errand(call, board, &errand));
    HB_TRY(
        hb_sorted_cells(&call->context, &board->rules.wrap, call->args[2].packed, &errand.goals));
    HB_TRY(hb_find_path(board, errand, &route));
    return return_route(call, board, &errand, route);
}

enum {
    FACING_PATH_FIRST = 2,
    FACING_PATH_GOAL,
    FACING_PATH_LAST = FACING_PATH_GOAL + 2,
    FACING_PATH_BOARD
};

static HbStatus run_hex_path_facing(HbCall *call) {
    HbBoard *board = NULL;
    HbErrand errand;
    HbCell goal;
    HbPair room;
    HbRoute route;
    HB_TRY(hb_arg_board(call, FACING_PATH_BOARD, HB_PIVOT_KEY, &board));
    HB_TRY(arg_errand(call, board, &errand));
    HB_TRY(hb_arg_world_cell(call, FACING_PATH_GOAL, board, &goal));
    errand.goals = hb_only_cell(goal, &room);
    errand.facing = (int32_t)call->args[FACING_PATH_FIRST].integer;
    if (call->args[FACING_PATH_LAST].given)
        errand.last_facing = (int32_t)call->args[FACING_PATH_LAST].integer;
    HB_TRY(hb_find_path(board, errand, &route));
    return return_route(call, board, &errand, route);
}

/* Many to many --------------------------------------------------------------------------------- */

typedef struct MatrixRows {
    HbMatrix matrix;
    bool has_real_costs;
    size_t source, next;
} MatrixRows;

static HbStatus next_matrix_row(void *state, HbField *row) {
    MatrixRows *rows = state;
    const HbMatrix *matrix = &rows->matrix;
    if (rows->next == matrix->reached.count) return HB_DONE;
    while (rows->next == matrix->ends[rows->source])
        rows->source++;
    hb_fill_cell_fields(row, hb_sorted_cell(&matrix->sources, rows->source));
    hb_fill_cell_fields(row + 2, hb_sorted_cell(&matrix->reached, rows->next));
    row[4] = hb_cost_field(rows->has_real_costs, hb_sorted_total(&matrix->reached, rows->next++));
    return HB_OK;
}

static HbStatus run_hex_matrix(HbCall *call) {
    HbBoard *board = NULL;
    MatrixRows *rows = NULL;
    HB_TRY(hb_arg_board(call, 3, HB_COMMON_KEYS, &board));
    HB_TRY(HB_NEW(&call->context, rows, 1));
    const HbWrap *wrap = &board->rules.wrap;
    HB_TRY(hb_sorted_cells(&call->context, wrap, call->args[0].packed, &rows->matrix.sources));
    HB_TRY(hb_sorted_cells(&call->context, wrap, call->args[1].packed, &rows->matrix.targets));
    HB_TRY(hb_fill_matrix(&rows->matrix, board, call->args[2].real));
    rows->has_real_costs = board->rules.has_real_costs;
    return hb_return_rows(call, next_matrix_row, rows);
}

static const HbFunction route_functions[] = {
    {.name = "hex_path",
     .params = {HB_COORD("q1"), HB_COORD("r1"), [PATH_GOAL] = HB_COORD("q2"),
                HB_COORD("r2"), [PATH_BOARD] = HB_BOARD_OR_KEYS},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "step INTEGER", "cost", "dir INTEGER"},
     .order = "step",
     .help = "A cheapest route, with its running cost; no rows if there is none.",
     .run = run_hex_path},
    {.name = "hex_path_to",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_PACKED("goals", HB_SET),
                HB_BOARD("board", .optional = true)},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "step INTEGER", "cost", "dir INTEGER"},
     .order = "step",
     .help = "A cheapest route to any cell of a set; no rows if there is none.",
     .run = run_hex_path_to},
    {.name = "hex_path_facing",
     .params = {HB_COORD("q1"), HB_COORD("r1"), [FACING_PATH_FIRST] = HB_DIR("facing1"),
                [FACING_PATH_GOAL] = HB_COORD("q2"),
                HB_COORD("r2"), [FACING_PATH_LAST] = HB_DIR("facing2", .optional = true),
                [FACING_PATH_BOARD] = HB_BOARD("board", .optional = true)},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "facing INTEGER", "step INTEGER", "cost REAL"},
     .order = "step",
     .help = "A cheapest route for a unit that pays to turn, with a row for each move or turn.",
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
