/* Which of many sources is nearest to each cell that they reach. */
#ifndef HB_CORE_NEAREST_H
#define HB_CORE_NEAREST_H

#include "core/search/reach.h"

/* A tile's claim on a cell is twice (1 + the index of its first source), plus 1 if it has another.
 */
typedef struct HbNearest {
    HbReach reach;
    int64_t *source_ids; /* sorted */
} HbNearest;

/* Fills a zeroed HbNearest, which must not move. Read the cells from its `reach`. */
HbStatus hb_nearest(HbNearest *nearest, HbBoard board, const HbPacked *sources, double steps);

/* A source is its own nearest, and never tied. */
static inline HbCell hb_nearest_source(const HbNearest *nearest, HbTileSpot spot, bool *tied) {
    const uint32_t claim = spot.tile->claims[spot.place];
    const bool is_source = hb_entered_by(spot) == HB_NO_DIR;
    *tied = !is_source && claim % 2;
    return is_source ? hb_spot_cell(spot) : hb_id_cell(nearest->source_ids[claim / 2 - 1]);
}

#endif
