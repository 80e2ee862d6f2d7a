/* Roads that join some sites, each from the network so far to the site that is cheapest to add. */
#ifndef HB_CORE_NETWORK_H
#define HB_CORE_NETWORK_H

#include "core/search/search.h"

typedef struct HbRoadStep {
    HbRouteStep at;
    int64_t road; /* from 1 */
    int64_t step; /* from 0 in each road */
} HbRoadStep;

typedef HB_ARRAY(HbRoadStep) HbRoads;

/* Appends the steps of each road in turn, in the board's context. The sites are in its world. What
 * a move costs there must not depend on the moves before it, so the board has none of `per_turn`,
 * `spent`, `toward`, `stops`, `no_stop`, `footprint` and strides. */
HbStatus hb_build_network(HbBoard *board, const HbSortedCells *sites, HbRoads *roads);

#endif
