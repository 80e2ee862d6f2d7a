/* Where units can go: reach, with or without facing, and nearest sources. */
#include "functions/search_call.h"
#include "functions/table.h"

enum {
    REACHED_COST = 2,
    REACHED_DIR,
    REACHED_SOURCE,
    REACHED_TIED = REACHED_SOURCE + 2
};

typedef struct ReachRows {
    HbReach reach;
    bool has_real_costs;
    HbTileCell cell;     /* of the last row */
    int32_t next_facing; /* of hex_reach_facing; 0 before each cell */
} ReachRows;

static HbStatus next_reach_row(void *state, HbField *row) {
    ReachRows *rows = state;
    if (!hb_next_reached(&rows->reach, &rows->cell)) return HB_DONE;
    const HbTileCell cell = rows->cell;
    hb_fill_cell_fields(row, hb_axial_cell(cell));
    row[REACHED_COST] =
        hb_cost_field(rows->has_real_costs, hb_reached_total(&rows->reach, cell, 0));
    row[REACHED_DIR] = hb_dir_field(hb_reached_dir(cell));
    return HB_OK;
}

static HbStatus next_nearest_row(void *state, HbField *row) {
    ReachRows *rows = state;
    bool is_tied = false;
    HB_TRY(next_reach_row(rows, row));
    hb_fill_cell_fields(row + REACHED_SOURCE,
                        hb_reached_source(&rows->reach, rows->cell, &is_tied));
    row[REACHED_TIED] = hb_integer_field(is_tied);
    return HB_OK;
}

static HbStatus next_facing_reach_row(void *state, HbField *row) {
    ReachRows *rows = state;
    for (;;) {
        const int32_t facing = rows->next_facing;
        if (facing == 0 && !hb_next_reached(&rows->reach, &rows->cell)) return HB_DONE;
        rows->next_facing = (facing + 1) % HB_DIRS;
        const double total = hb_reached_total(&rows->reach, rows->cell, facing);
        if (isinf(total)) continue;
        hb_fill_cell_fields(row, hb_axial_cell(rows->cell));
        row[2] = hb_integer_field(facing);
        row[3] = hb_real_field(total);
        return HB_OK;
    }
}

/* The arguments are the start, any facing, and then `steps` and the board. */
static HbStatus return_reach(HbCall *call, int32_t steps_at, int32_t facing) {
    HbBoard board;
    HbCell start;
    ReachRows *rows = NULL;
    HB_TRY(hb_arg_board(call, steps_at + 1, HB_IS_REACH | (facing == HB_NO_DIR ? 0 : HB_HAS_FACING),
                        &board));
    HB_TRY(hb_arg_world_cell(call, 0, &board, &start));
    HB_TRY(HB_NEW(&call->context, rows, 1));
    rows->has_real_costs = board.rules.has_real_costs;
    HB_TRY(hb_find_reach(&rows->reach, &board, start, facing, call->args[steps_at].real));
    return hb_return_rows(call, facing == HB_NO_DIR ? next_reach_row : next_facing_reach_row, rows);
}

static HbStatus run_hex_reach(HbCall *call) {
    return return_reach(call, 2, HB_NO_DIR);
}

enum {
    FACING_REACH_FACING = 2,
    FACING_REACH_STEPS,
    FACING_REACH_BOARD
};

static HbStatus run_hex_reach_facing(HbCall *call) {
    return return_reach(call, FACING_REACH_STEPS, (int32_t)call->args[FACING_REACH_FACING].integer);
}

static HbStatus run_hex_nearest(HbCall *call) {
    const HbPacked *given = call->args[0].packed;
    HbBoard board;
    HbSortedCells sources;
    ReachRows *rows = NULL;
    HB_TRY(hb_arg_board(call, 2, HB_IS_REACH | HB_HAS_MANY_UNITS, &board));
    HB_TRY(hb_sorted_cells(&call->context, &board.rules.wrap, given, &sources));
    HB_TRY(HB_NEW(&call->context, rows, 1));
    rows->has_real_costs = board.rules.has_real_costs || given->kind == HB_MAP;
    HB_TRY(hb_find_nearest(&rows->reach, &board, &sources, call->args[1].real));
    return hb_return_rows(call, next_nearest_row, rows);
}

static const HbFunction search_functions[] = {
    {.name = "hex_reach",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_REAL("steps", 0, HUGE_VAL), HB_BOARD_OR_KEYS},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "cost", "dir INTEGER"},
     .order = "q, r",
     .help = "Movement range: every cell within a budget, with its least cost and last move.",
     .run = run_hex_reach},
    {.name = "hex_reach_facing",
     .params = {HB_COORD("q"), HB_COORD("r"), [FACING_REACH_FACING] = HB_DIR("facing"),
                [FACING_REACH_STEPS] = HB_REAL("steps", 0, HUGE_VAL),
                [FACING_REACH_BOARD] = HB_BOARD("board", .optional = true)},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "facing INTEGER", "cost REAL"},
     .order = "q, r, facing",
     .help = "Every cell and facing within a budget, for a unit that pays to turn.",
     .run = run_hex_reach_facing},
    {.name = "hex_nearest",
     .params = {HB_PACKED("sources", HB_SET, .or_map = true), HB_REAL("steps", 0, HUGE_VAL),
                HB_BOARD_OR_KEYS},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "cost", "dir INTEGER", "source_q INTEGER",
                 "source_r INTEGER", "tied INTEGER"},
     .order = "q, r",
     .help = "Reach from many cells at once, with each cell's nearest source.",
     .run = run_hex_nearest},
};

const HbSection hb_search_section = HB_SECTION(search_functions);
