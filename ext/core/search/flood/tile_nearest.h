/* Which of many sources is nearest to each cell that they reach, by the tile search. */
#ifndef HB_CORE_TILE_NEAREST_H
#define HB_CORE_TILE_NEAREST_H

#include "core/search/flood/tile_reach.h"

typedef struct HbTileNearest {
    HbTileReach reach;
    int64_t *source_ids; /* sorted */
} HbTileNearest;

/* Read the cells from its `reach`. */
HbStatus hb_tile_nearest(HbTileNearest *nearest, HbBoard *board, const HbPacked *sources,
                         double steps);

/* Twice (1 + the index of a settled cell's first source), plus 1 if it has another. */
static inline uint32_t *hb_tile_claim(HbTileCell cell) {
    return (uint32_t *)cell.tile->more + cell.bit;
}

/* A source is its own nearest, and never tied. */
static inline HbCell hb_tile_source(const HbTileNearest *nearest, HbTileCell cell, bool *tied) {
    const uint32_t claim = *hb_tile_claim(cell);
    const bool is_source = hb_entered_by(cell) == HB_NO_DIR;
    *tied = !is_source && claim % 2;
    return is_source ? hb_axial_cell(cell) : hb_id_cell(nearest->source_ids[claim / 2 - 1]);
}

#endif
