#include "core/search/rules/tile_order.h"

HbStatus hb_order_tiles(const HbTiles *tiles, HbTileOrder *order) {
    HbContext *context = tiles->context;
    const HbHash *hash = &tiles->by_corner;
    HbPairs corners = {.capacity = hash->count};
    HB_TRY(hb_resize(context, &corners.items, corners.capacity, sizeof *corners.items));
    for (size_t slot = 0; slot < hash->capacity; slot++) {
        if (hash->slots[slot].value)
            corners.items[corners.count++] = (HbPair){hb_sort_key(hash->slots[slot].key), slot};
        HB_TRY(hb_tick(context, 1));
    }
    HB_TRY(hb_sort_pairs(context, corners.items, corners.count));
    *order = (HbTileOrder){.column = HB_TILE_SIDE - 1};
    HB_TRY(HB_NEW(context, order->tiles, corners.count));
    for (size_t i = 0; i < corners.count; i++) {
        HbTile *tile = hash->slots[corners.items[i].value].value;
        if (tile->settled) order->tiles[order->tile_count++] = tile;
        HB_TRY(hb_tick(context, 4));
    }
    hb_free(context, corners.items);
    return HB_OK;
}

bool hb_next_settled_column(HbTileOrder *order) {
    while (!order->bits) {
        if (order->next == order->end) {
            if (order->column == HB_TILE_SIDE - 1) {
                if (order->end == order->tile_count) return false;
                order->first = order->end;
                while (order->end < order->tile_count &&
                       order->tiles[order->end]->terrain.q == order->tiles[order->first]->terrain.q)
                    order->end++;
            }
            order->column = (order->column + 1) % HB_TILE_SIDE;
            order->next = order->first;
        }
        const uint64_t column = (uint64_t)0xff << (HB_TILE_SIDE * order->column);
        order->bits = order->tiles[order->next++]->settled & column;
    }
    return true;
}
