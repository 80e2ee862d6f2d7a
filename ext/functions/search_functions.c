/* Reach, routes and nearest sources. */
#include "core/search/route.h"
#include "core/search/tile_nearest.h"
#include "functions/table.h"

/* What BOARD_PARAMS gives, from argument `first`. */
static HbBoard arg_board(HbCall *call, int32_t first) {
    const HbArg *args = call->args + first;
    return hb_board(&call->context, args[0].source, args[1].source, args[2].source, args[3].source);
}

static HbField cost_field(bool is_whole, double cost) {
    return is_whole ? hb_integer_field((int64_t)cost) : hb_real_field(cost);
}

static HbField dir_field(int32_t dir) {
    return dir == HB_NO_DIR ? hb_null_field() : hb_integer_field(dir);
}

static inline void fill_reach_row(const HbTileReach *reach, HbTileCell spot, HbField *row) {
    const HbCell cell = hb_cell_of(spot);
    row[0] = hb_integer_field(cell.q);
    row[1] = hb_integer_field(cell.r);
    row[2] = cost_field(reach->search.tiles.counts_steps, hb_settled_total(&reach->search, spot));
    row[3] = dir_field(hb_entered_by(spot));
}

static HbStatus next_reach_row(void *reach, HbField *row) {
    HbTileCell spot;
    if (!hb_next_settled(&((HbTileReach *)reach)->order, &spot)) return HB_DONE;
    fill_reach_row(reach, spot, row);
    return HB_OK;
}

static HbStatus run_hex_reach(HbCall *call) {
    HbTileReach *reach = NULL;
    HB_TRY(HB_NEW(&call->context, reach, 1));
    HbBoard board = arg_board(call, 3);
    HB_TRY(hb_tile_reach(reach, &board, hb_arg_cell(call, 0), call->args[2].real));
    return hb_return_rows(call, next_reach_row, reach);
}

static HbStatus next_nearest_row(void *state, HbField *row) {
    HbTileNearest *nearest = state;
    HbTileCell spot;
    if (!hb_next_settled(&nearest->reach.order, &spot)) return HB_DONE;
    fill_reach_row(&nearest->reach, spot, row);
    bool tied = false;
    const HbCell source = hb_tile_source(nearest, spot, &tied);
    row[4] = hb_integer_field(source.q);
    row[5] = hb_integer_field(source.r);
    row[6] = hb_integer_field(tied);
    return HB_OK;
}

static HbStatus run_hex_nearest(HbCall *call) {
    HbTileNearest *nearest = NULL;
    HB_TRY(HB_NEW(&call->context, nearest, 1));
    HbBoard board = arg_board(call, 2);
    HB_TRY(hb_tile_nearest(nearest, &board, call->args[0].packed, call->args[1].real));
    return hb_return_rows(call, next_nearest_row, nearest);
}

typedef struct RouteRows {
    HbRoute route;
    bool has_unit_costs;
    HbCell cell;
    size_t step;
} RouteRows;

static HbStatus next_route_row(void *state, HbField *row) {
    RouteRows *rows = state;
    const size_t step = rows->step++;
    if (step > rows->route.dirs.count) return HB_DONE;
    const int32_t dir = step ? rows->route.dirs.items[step - 1] : HB_NO_DIR;
    if (step) rows->cell = hb_neighbour(rows->cell, dir);
    row[0] = hb_integer_field(rows->cell.q);
    row[1] = hb_integer_field(rows->cell.r);
    row[2] = hb_integer_field((int64_t)step);
    row[3] = rows->has_unit_costs ? row[2] : hb_real_field(step ? rows->route.totals[step - 1] : 0);
    row[4] = dir_field(dir);
    return HB_OK;
}

static HbStatus run_hex_path(HbCall *call) {
    HbBoard board = arg_board(call, 4);
    RouteRows *rows = NULL;
    HB_TRY(HB_NEW(&call->context, rows, 1));
    rows->cell = hb_arg_cell(call, 0);
    rows->has_unit_costs = hb_has_unit_steps(&board.rules);
    HB_TRY(hb_find_route(&board, rows->cell, hb_arg_cell(call, 2), &rows->route));
    return rows->route.found ? hb_return_rows(call, next_route_row, rows) : HB_OK;
}

#define BOARD_PARAMS                                                                               \
    HB_NEARBY("blocked", HB_SET, .optional = true, .cells_only = true),                            \
        HB_NEARBY("walls", HB_EDGES, .optional = true),                                            \
        HB_NEARBY("costs", HB_MAP, .optional = true, .column = "cost"),                            \
        HB_NEARBY("exits", HB_EXITS, .optional = true)

/* `cost` has no declared type, since it is an INTEGER or a REAL as the arguments decide. */
static const HbFunction search_functions[] = {
    {.name = "hex_reach",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_REAL("steps", 0, HUGE_VAL), BOARD_PARAMS},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "cost", "dir INTEGER"},
     .order = "q, r",
     .help = "Every cell within a budget, with its least cost and the move that entered it.",
     .run = run_hex_reach},
    {.name = "hex_path",
     .params = {HB_COORD("q1"), HB_COORD("r1"), HB_COORD("q2"), HB_COORD("r2"), BOARD_PARAMS},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "step INTEGER", "cost", "dir INTEGER"},
     .order = "step",
     .help = "A cheapest route, with its running cost; no rows if there is none.",
     .run = run_hex_path},
    {.name = "hex_nearest",
     .params = {HB_PACKED("sources", HB_SET), HB_REAL("steps", 0, HUGE_VAL), BOARD_PARAMS},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "cost", "dir INTEGER", "source_q INTEGER",
                 "source_r INTEGER", "tied INTEGER"},
     .order = "q, r",
     .help = "Reach from many cells at once, with each cell's nearest source.",
     .run = run_hex_nearest},
};

const HbSection hb_search_section = HB_SECTION(search_functions);
