#include "core/search/flood/tile_reach.h"

#include "core/packed/reader.h"
#include "core/search/flood/small_reach.h"

static HbStatus finish_reach(HbTileReach *reach) {
    HbStatus status = HB_OK;
    while (status == HB_OK)
        status = hb_search_on(&reach->search);
    if (status != HB_DONE) return status;
    hb_queue_free(&reach->search.queue);
    return hb_order_tiles(&reach->search.tiles, &reach->order);
}

/* On an open plain the budget gives the size away. At the rim a sixth of the disk remains. */
static HbStatus check_plain_reach(HbContext *context, HbCell start, double steps) {
    const int64_t radius = steps < HB_COORD_MAX ? (int64_t)steps : HB_COORD_MAX;
    const bool whole_disk = hb_max(hb_abs(start.q), hb_abs(start.r)) + radius <= HB_COORD_MAX;
    return hb_check_cells(context, (whole_disk ? 6 : 1) * (radius * (radius + 1) / 2) + 1);
}

HbStatus hb_tile_reach(HbTileReach *reach, HbBoard *board, HbCell start, double steps) {
    if (hb_is_open_plain(&board->rules)) HB_TRY(check_plain_reach(board->context, start, steps));
    HB_TRY(hb_narrow_board(board, start, steps));
    HB_TRY(hb_start_tile_search(&reach->search, board->context, board, hb_budget(steps)));
    HB_TRY(hb_search_from(&reach->search, start));
    return finish_reach(reach);
}

static HbStatus visit_starts(HbTileSearch *search, const HbPacked *starts,
                             HbStatus (*visit)(HbTileSearch *, HbTileCell)) {
    HbItemReader items = hb_item_reader(search->tiles.context, starts);
    HbItem item;
    while (hb_next_item(&items, &item)) {
        HbTileCell cell;
        HB_TRY(hb_read_tile_cell(&search->tiles, item.cell, &cell));
        HB_TRY(visit(search, cell));
    }
    return items.strips.status;
}

HbStatus hb_tile_reach_from_set(HbTileReach *reach, HbBoard *board, const HbPacked *starts,
                                double steps) {
    if (starts->count && hb_is_open_plain(&board->rules))
        HB_TRY(check_plain_reach(board->context, (HbCell){HB_COORD_MAX, HB_COORD_MAX}, steps));
    HB_TRY(hb_start_tile_search(&reach->search, board->context, board, hb_budget(steps)));
    HB_TRY(visit_starts(&reach->search, starts, hb_settle_start));
    HB_TRY(visit_starts(&reach->search, starts, hb_leave_start));
    return finish_reach(reach);
}
