/* Every cell within a budget of one start or of many, by the tile search. */
#ifndef HB_CORE_TILE_REACH_H
#define HB_CORE_TILE_REACH_H

#include "core/search/rules/tile_order.h"
#include "core/search/flood/flood.h"

typedef struct HbTileReach {
    HbTileSearch search;
    HbTileOrder order; /* gives the cells, and has no more use for the board */
} HbTileReach;

/* `steps` is from 0 to infinity. */
HbStatus hb_tile_reach(HbTileReach *reach, HbBoard *board, HbCell start, double steps);
HbStatus hb_tile_reach_from_set(HbTileReach *reach, HbBoard *board, const HbPacked *starts,
                                double steps);

#endif
