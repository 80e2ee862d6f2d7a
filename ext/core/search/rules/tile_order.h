/* Reads the settled cells of a search in sorted order. */
#ifndef HB_CORE_TILE_ORDER_H
#define HB_CORE_TILE_ORDER_H

#include "core/search/rules/tiles.h"

typedef struct HbTileOrder {
    HbTile *
        *tiles; /* sorted, each with a settled cell; those from `first` to `end` share their q */
    size_t tile_count, first, end, next;
    uint32_t column;
    uint64_t bits; /* left in tiles[next - 1] */
} HbTileOrder;

HbStatus hb_order_tiles(const HbTiles *tiles, HbTileOrder *order);

bool hb_next_settled_column(HbTileOrder *order);

/* False after the last cell. */
static inline bool hb_next_settled(HbTileOrder *order, HbTileCell *cell) {
    if (!order->bits && !hb_next_settled_column(order)) return false;
    *cell = (HbTileCell){order->tiles[order->next - 1], (uint32_t)hb_lowest_bit(order->bits)};
    order->bits &= order->bits - 1;
    return true;
}

#endif
