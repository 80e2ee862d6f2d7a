/* Roads that join many sites. */
#include "core/search/network.h"
#include "functions/search_call.h"
#include "functions/table.h"

typedef struct RoadRows {
    HbRoads roads;
    bool has_real_costs;
    size_t next;
} RoadRows;

static HbStatus next_road_row(void *state, HbField *row) {
    RoadRows *rows = state;
    if (rows->next == rows->roads.count) return HB_DONE;
    const HbRoadStep *step = &rows->roads.items[rows->next++];
    hb_fill_cell_fields(row, (HbCell){step->at.q, step->at.r});
    row[2] = hb_integer_field(step->road);
    row[3] = hb_integer_field(step->step);
    row[4] = hb_cost_field(rows->has_real_costs, step->at.total);
    row[5] = hb_dir_field(step->at.dir);
    return HB_OK;
}

static HbStatus refuse_unit_rule(HbCall *call, const char *key, const char *remedy) {
    return HB_FAIL(&call->context, "%s is a rule for units, not for building roads; set it to %s",
                   key, remedy);
}

/* Opens the board, unless it has a rule that makes a move depend on those before it. */
static HbStatus arg_network_board(HbCall *call, int32_t index, HbBoard *board) {
    HbOpenBoard given;
    int64_t toward = 0;
    HB_TRY(hb_open_board_arg(call, index, &given));
    HB_TRY(hb_board_integer(&given, HB_BOARD_TOWARD, &toward));
    if (toward) return refuse_unit_rule(call, "toward", "false");
    if (hb_board_has(&given, HB_BOARD_SPENT)) return refuse_unit_rule(call, "spent", "NULL");
    HB_TRY(hb_arg_board(call, index, HB_PLAIN_ROUTE, board));
    const HbRules *rules = &board->rules;
    if (rules->per_turn > 0) return refuse_unit_rule(call, "per_turn", "NULL");
    if (rules->stops) return refuse_unit_rule(call, "stops", "false");
    if (rules->no_stop) return refuse_unit_rule(call, "no_stop", "false");
    if (rules->footprint) return refuse_unit_rule(call, "footprint", "false");
    return rules->directions > HB_DIRS ? refuse_unit_rule(call, "directions", "6") : HB_OK;
}

static HbStatus run_hex_network(HbCall *call) {
    HbBoard board;
    HbSortedCells sites;
    RoadRows *rows = NULL;
    HB_TRY(arg_network_board(call, 1, &board));
    HB_TRY(hb_sorted_cells(&call->context, &board.rules.wrap, call->args[0].packed, &sites));
    HB_TRY(HB_NEW(&call->context, rows, 1));
    rows->has_real_costs = board.rules.has_real_costs;
    HB_TRY(hb_build_network(&board, &sites, &rows->roads));
    return hb_return_rows(call, next_road_row, rows);
}

static const HbFunction network_functions[] = {
    {.name = "hex_network",
     .params = {HB_PACKED("sites", HB_SET), HB_BOARD("board", .optional = true)},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "road INTEGER", "step INTEGER", "cost", "dir INTEGER"},
     .order = "road, step",
     .help = "Roads that join a set of sites, each branching from those before it.",
     .run = run_hex_network},
};

const HbSection hb_network_section = HB_SECTION(network_functions);
