/* Connected parts, and whether a wall holds. */
#include "board/board.h"
#include "core/packed/algebra.h"
#include "core/regions/border.h"
#include "core/regions/regions.h"
#include "functions/table.h"

static HbStatus next_region_row(void *state, HbField *row) {
    HbCell cell;
    uint32_t region = 0;
    if (!hb_next_region_cell(state, &cell, &region)) return HB_DONE;
    row[0] = hb_integer_field(cell.q);
    row[1] = hb_integer_field(cell.r);
    row[2] = hb_integer_field(region);
    return HB_OK;
}

static HbStatus run_hex_regions(HbCall *call) {
    HbSource *walls = NULL;
    HbWrap wrap = {0};
    if (call->args[1].is_board) {
        HB_TRY(hb_board_walls(call, 1, &walls));
        HB_TRY(hb_board_wrap(call, 1, &wrap));
    } else {
        walls = call->args[1].source;
    }
    HbRegions regions;
    HB_TRY(hb_find_world_regions(&call->context, &wrap, call->args[0].packed, walls, &regions));
    HbRegionCursor *cursor = NULL;
    HB_TRY(HB_NEW(&call->context, cursor, 1));
    *cursor = hb_region_cursor(&regions);
    if (call->grouping != HB_UNGROUPED)
        HB_TRY(hb_order_by_label(&call->context, cursor, call->grouping == HB_GROUPS_DESCENDING));
    return hb_return_rows(call, next_region_row, cursor);
}

static HbStatus run_set_connected(HbCall *call) {
    HbRegions regions;
    HB_TRY(hb_find_regions(&call->context, call->args[0].packed, NULL, &regions));
    return hb_return_integer(call, regions.count == 1);
}

static HbStatus run_flood_outside(HbCall *call) {
    HbPacked flooded;
    HB_TRY(hb_flood_outside(&call->context, call->args[0].source, call->args[1].packed,
                            call->args[2].source, &flooded));
    return hb_return_packed(call, &flooded);
}

static HbStatus run_leak_count(HbCall *call) {
    HbPacked leaks;
    HB_TRY(hb_intersect(&call->context, call->args[0].packed, call->args[1].packed, &leaks));
    return hb_return_integer(call, leaks.count);
}

static HbStatus run_hex_enclosed(HbCall *call) {
    HbPacked enclosed;
    HB_TRY(hb_enclosed(&call->context, call->args[0].packed, call->args[1].packed, &enclosed));
    return hb_return_packed(call, &enclosed);
}

static HbStatus run_hex_border(HbCall *call) {
    HbWrap wrap;
    HB_TRY(hb_board_wrap(call, 1, &wrap));
    HbPacked border;
    HB_TRY(hb_border(&call->context, &wrap, call->args[0].packed, &border));
    return hb_return_packed(call, &border);
}

static const HbFunction region_functions[] = {
    {.name = "hex_regions",
     .params = {HB_PACKED("cells", HB_SET),
                HB_NEARBY("walls", HB_EDGES, .optional = true, .or_board = true)},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "region INTEGER"},
     .order = "q, r",
     .can_group = true,
     .help = "Each cell with the number of its connected part, counted from 1.",
     .run = run_hex_regions,
     .reads_tables = true},
    {.name = "set_connected",
     .params = {HB_PACKED("set", HB_SET)},
     .result = HB_RESULT_BOOLEAN,
     .help = "Whether the set is all one part. That does not say that a ring is closed.",
     .run = run_set_connected,
     .reads_tables = true},
    {.name = "flood_outside",
     .params = {HB_NEARBY("blocked", HB_SET, .cells_only = true), HB_PACKED("window", HB_SET),
                HB_NEARBY("walls", HB_EDGES, .optional = true)},
     .result = HB_RESULT_SET,
     .help = "The cells of the window that a walk from outside it can reach.",
     .run = run_flood_outside,
     .reads_tables = true},
    {.name = "leak_count",
     .params = {HB_PACKED("inner", HB_SET), HB_PACKED("outside", HB_SET)},
     .result = HB_RESULT_INTEGER,
     .help = "How many cells of inner the result of flood_outside holds.",
     .run = run_leak_count,
     .reads_tables = true},
    {.name = "hex_enclosed",
     .params = {HB_PACKED("blocked", HB_SET, .optional = true, .cells_only = true),
                HB_PACKED("walls", HB_EDGES, .optional = true)},
     .result = HB_RESULT_SET,
     .help = "The free cells that blocked cells and walls shut in.",
     .run = run_hex_enclosed,
     .reads_tables = true},
    {.name = "hex_border",
     .params = {HB_PACKED("set", HB_SET), HB_BOARD("board", .optional = true, .wrap_only = true)},
     .result = HB_RESULT_EDGES,
     .help = "The edges between the set and the rest of the world.",
     .run = run_hex_border},
};

const HbSection hb_region_section = HB_SECTION(region_functions);
