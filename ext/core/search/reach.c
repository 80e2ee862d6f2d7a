#include "core/search/reach.h"

#include "core/base/sort.h"
#include "core/packed/reader.h"

static HbStatus start_reach(HbReach *reach, HbBoard board, double steps) {
    reach->board = board;
    /* The margin lets three moves of 0.1 fit in 0.3. */
    const double budget = steps + 1e-9 * (steps > 1 ? steps : 1);
    return hb_search_start(&reach->search, &reach->board,
                           (HbSearchRules){.budget = budget, .keeps_totals = true});
}

static HbStatus sort_reached_tiles(HbReach *reach) {
    HbContext *context = reach->board.context;
    const HbHash *hash = &reach->search.tiles.by_corner;
    HbPairs order = {.capacity = hash->count};
    HB_TRY(hb_resize(context, &order.items, order.capacity, sizeof *order.items));
    for (size_t slot = 0; slot < hash->capacity; slot++) {
        if (hash->slots[slot].value)
            order.items[order.count++] = (HbPair){hb_sort_key(hash->slots[slot].key), slot};
        HB_TRY(hb_tick(context, 1));
    }
    HB_TRY(hb_sort_pairs(context, order.items, order.count));
    HB_TRY(HB_NEW(context, reach->tiles, order.count));
    for (size_t i = 0; i < order.count; i++) {
        HbTile *tile = hash->slots[order.items[i].value].value;
        if (tile->settled) reach->tiles[reach->tile_count++] = tile;
        HB_TRY(hb_tick(context, 4));
    }
    hb_free(context, order.items);
    reach->column = HB_TILE_SIDE - 1;
    return HB_OK;
}

static HbStatus finish_reach(HbReach *reach) {
    HbStatus status = HB_OK;
    while (status == HB_OK)
        status = hb_search_on(&reach->search, (HbTileSpot){0});
    if (status != HB_DONE) return status;
    hb_queue_free(&reach->search.queue);
    return sort_reached_tiles(reach);
}

/* On an open plain the budget gives the size away. At the rim a sixth of the disk remains. */
static HbStatus check_plain_reach(HbContext *context, HbCell start, double steps) {
    const int64_t radius = steps < HB_COORD_MAX ? (int64_t)steps : HB_COORD_MAX;
    const bool whole_disk = hb_max(hb_abs(start.q), hb_abs(start.r)) + radius <= HB_COORD_MAX;
    return hb_check_cells(context, (whole_disk ? 6 : 1) * (radius * (radius + 1) / 2) + 1);
}

HbStatus hb_reach(HbReach *reach, HbBoard board, HbCell start, double steps) {
    if (hb_is_open_plain(&board)) HB_TRY(check_plain_reach(board.context, start, steps));
    HB_TRY(start_reach(reach, board, steps));
    HB_TRY(hb_search_from(&reach->search, start));
    return finish_reach(reach);
}

static HbStatus visit_starts(HbSearch *search, const HbPacked *starts,
                             HbStatus (*visit)(HbSearch *, HbTileSpot)) {
    HbItemReader items = hb_item_reader(search->board->context, starts);
    HbItem item;
    while (hb_next_item(&items, &item)) {
        HbTileSpot spot;
        HB_TRY(hb_read_spot(&search->tiles, item.cell, &spot));
        HB_TRY(visit(search, spot));
    }
    return items.strips.status;
}

HbStatus hb_reach_from_set(HbReach *reach, HbBoard board, const HbPacked *starts, double steps) {
    if (starts->count && hb_is_open_plain(&board))
        HB_TRY(check_plain_reach(board.context, (HbCell){HB_COORD_MAX, HB_COORD_MAX}, steps));
    HB_TRY(start_reach(reach, board, steps));
    HB_TRY(visit_starts(&reach->search, starts, hb_settle_start));
    HB_TRY(visit_starts(&reach->search, starts, hb_leave_start));
    return finish_reach(reach);
}

bool hb_next_reached_column(HbReach *reach) {
    while (!reach->places) {
        if (reach->next == reach->end) {
            if (reach->column == HB_TILE_SIDE - 1) {
                if (reach->end == reach->tile_count) return false;
                reach->first = reach->end;
                while (reach->end < reach->tile_count &&
                       reach->tiles[reach->end]->terrain.q == reach->tiles[reach->first]->terrain.q)
                    reach->end++;
            }
            reach->column = (reach->column + 1) % HB_TILE_SIDE;
            reach->next = reach->first;
        }
        const uint64_t column = (uint64_t)0xff << (HB_TILE_SIDE * reach->column);
        reach->places = reach->tiles[reach->next++]->settled & column;
    }
    return true;
}
