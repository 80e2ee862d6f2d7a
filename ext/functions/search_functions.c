/* Where units can go: reach, with or without facing, and nearest sources. */
#include "core/search/general/claims.h"
#include "core/search/flood/tile_nearest.h"
#include "functions/search_call.h"
#include "functions/table.h"

enum {
    REACHED_COST = 2,
    REACHED_DIR,
    REACHED_SOURCE,
    REACHED_TIED = REACHED_SOURCE + 2
};

/* By the tile search --------------------------------------------------------------------------- */

typedef struct TileRows {
    HbTileNearest nearest; /* hex_reach uses only its `reach` */
    bool has_real_costs;
} TileRows;

static inline bool next_tile_row(TileRows *rows, HbTileCell *cell, HbField *row) {
    HbTileReach *reach = &rows->nearest.reach;
    if (!hb_next_settled(&reach->order, cell)) return false;
    hb_fill_cell_fields(row, hb_axial_cell(*cell));
    row[REACHED_COST] =
        hb_cost_field(rows->has_real_costs, hb_settled_total(&reach->search, *cell));
    row[REACHED_DIR] = hb_dir_field(hb_entered_by(*cell));
    return true;
}

static HbStatus next_tile_reach_row(void *rows, HbField *row) {
    HbTileCell cell;
    return next_tile_row(rows, &cell, row) ? HB_OK : HB_DONE;
}

static HbStatus next_tile_nearest_row(void *state, HbField *row) {
    TileRows *rows = state;
    HbTileCell cell;
    bool tied = false;
    if (!next_tile_row(rows, &cell, row)) return HB_DONE;
    hb_fill_cell_fields(row + REACHED_SOURCE, hb_tile_source(&rows->nearest, cell, &tied));
    row[REACHED_TIED] = hb_integer_field(tied);
    return HB_OK;
}

static HbStatus new_tile_rows(HbCall *call, const HbBoard *board, TileRows **rows) {
    HB_TRY(HB_NEW(&call->context, *rows, 1));
    (*rows)->has_real_costs = board->rules.has_real_costs;
    return HB_OK;
}

/* By the plain search -------------------------------------------------------------------------- */

typedef struct PlainRows {
    HbPlainReach reach;
    bool has_real_costs;
    HbSortedCells sources; /* of hex_nearest */
    HbTileCell cell;       /* of the last row */
    int32_t next_facing;   /* of hex_reach_facing; 0 before each cell */
} PlainRows;

static HbStatus next_plain_reach_row(void *state, HbField *row) {
    PlainRows *rows = state;
    if (!hb_next_settled(&rows->reach.order, &rows->cell)) return HB_DONE;

    hb_fill_cell_fields(row, hb_axial_cell(rows->cell));
    row[REACHED_COST] =
        hb_cost_field(rows->has_real_costs, hb_label(hb_node(rows->cell, 0))->total);
    row[REACHED_DIR] = hb_dir_field(hb_entered_by(rows->cell));
    return HB_OK;
}

static HbStatus next_plain_nearest_row(void *state, HbField *row) {
    PlainRows *rows = state;
    bool tied = false;
    HB_TRY(next_plain_reach_row(rows, row));
    hb_fill_cell_fields(row + REACHED_SOURCE, hb_nearest_source(&rows->sources, rows->cell, &tied));
    row[REACHED_TIED] = hb_integer_field(tied);
    return HB_OK;
}

static HbStatus next_facing_reach_row(void *state, HbField *row) {
    PlainRows *rows = state;
    for (;;) {
        const int32_t facing = rows->next_facing;
        if (facing == 0 && !hb_next_settled(&rows->reach.order, &rows->cell)) return HB_DONE;
        rows->next_facing = (facing + 1) % HB_DIRS;
        const double total = hb_label(hb_node(rows->cell, facing))->total;
        if (isinf(total)) continue;
        hb_fill_cell_fields(row, hb_axial_cell(rows->cell));
        row[2] = hb_integer_field(facing);
        row[3] = hb_real_field(total);
        return HB_OK;
    }
}

static HbStatus return_plain_reach(HbCall *call, HbBoard *board, int32_t facing, double steps) {
    PlainRows *rows = NULL;
    HbCell start;
    HbPair room;
    HB_TRY(hb_arg_world_cell(call, 0, board, &start));
    const HbSortedCells starts = hb_only_cell(start, &room);
    HB_TRY(HB_NEW(&call->context, rows, 1));
    rows->has_real_costs = board->rules.has_real_costs;
    HB_TRY(hb_plain_reach(&rows->reach, board, &starts, facing, steps));
    if (facing != HB_NO_DIR) return hb_return_rows(call, next_facing_reach_row, rows);
    HB_TRY(hb_note_reach_dirs(&rows->reach));
    return hb_return_rows(call, next_plain_reach_row, rows);
}

/* The functions -------------------------------------------------------------------------------- */

static HbStatus run_hex_reach(HbCall *call) {
    const double steps = call->args[2].real;
    HbBoard *board = NULL;
    HB_TRY(hb_arg_board(call, 3, HB_TOWARD_KEY, &board));
    if (!hb_suits_tile_search(&board->rules))
        return return_plain_reach(call, board, HB_NO_DIR, steps);
    TileRows *rows = NULL;
    HB_TRY(new_tile_rows(call, board, &rows));
    HB_TRY(hb_tile_reach(&rows->nearest.reach, board, hb_arg_cell(call, 0), steps));
    return hb_return_rows(call, next_tile_reach_row, rows);
}

enum {
    FACING_REACH_FACING = 2,
    FACING_REACH_STEPS,
    FACING_REACH_BOARD
};

static HbStatus run_hex_reach_facing(HbCall *call) {
    HbBoard *board = NULL;
    HB_TRY(hb_arg_board(call, FACING_REACH_BOARD, HB_PIVOT_KEY, &board));
    return return_plain_reach(call, board, (int32_t)call->args[FACING_REACH_FACING].integer,
                              call->args[FACING_REACH_STEPS].real);
}

static HbStatus run_hex_nearest(HbCall *call) {
    const HbPacked *sources = call->args[0].packed;
    const double steps = call->args[1].real;
    HbBoard *board = NULL;
    HB_TRY(hb_arg_board(call, 2, HB_TOWARD_KEY, &board));
    if (sources->kind == HB_SET && hb_suits_tile_search(&board->rules)) {
        TileRows *rows = NULL;
        HB_TRY(new_tile_rows(call, board, &rows));
        HB_TRY(hb_tile_nearest(&rows->nearest, board, sources, steps));
        return hb_return_rows(call, next_tile_nearest_row, rows);
    }
    PlainRows *rows = NULL;
    HB_TRY(HB_NEW(&call->context, rows, 1));
    rows->has_real_costs = board->rules.has_real_costs || sources->kind == HB_MAP;
    HB_TRY(hb_sorted_cells(&call->context, &board->rules.wrap, sources, &rows->sources));
    HB_TRY(hb_plain_reach(&rows->reach, board, &rows->sources, HB_NO_DIR, steps));
    HB_TRY(hb_claim_cells(&rows->reach, &rows->sources));
    HB_TRY(hb_note_reach_dirs(&rows->reach));
    return hb_return_rows(call, next_plain_nearest_row, rows);
}

static const HbFunction search_functions[] = {
    {.name = "hex_reach",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_REAL("steps", 0, HUGE_VAL), HB_BOARD_OR_KEYS},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "cost", "dir INTEGER"},
     .order = "q, r",
     .help = "Every cell within a budget, with its least cost and the move that entered it.",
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
