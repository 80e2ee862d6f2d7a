/* Every cell within a budget of one start or of many, in sorted order. */
#ifndef HB_CORE_REACH_H
#define HB_CORE_REACH_H

#include "core/search/search.h"

typedef struct HbReach {
    HbBoard board;
    HbSearch search;

    /* For reading the cells: the tiles, sorted, and those from `first` to `end` share their q. */
    HbTile **tiles;
    size_t tile_count, first, end, next;
    uint32_t column;
    uint64_t places; /* left in tiles[next - 1] */
} HbReach;

/* These two fill a zeroed HbReach, which must not move. `steps` is from 0 to infinity. */
HbStatus hb_reach(HbReach *reach, HbBoard board, HbCell start, double steps);
HbStatus hb_reach_from_set(HbReach *reach, HbBoard board, const HbPacked *starts, double steps);

bool hb_next_reached_column(HbReach *reach);

/* False after the last cell. */
static inline bool hb_next_reached(HbReach *reach, HbTileSpot *spot) {
    if (!reach->places && !hb_next_reached_column(reach)) return false;
    *spot = (HbTileSpot){reach->tiles[reach->next - 1], (uint32_t)hb_lowest_bit(reach->places)};
    reach->places &= reach->places - 1;
    return true;
}

#endif
