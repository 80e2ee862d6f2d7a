/* A seeded random number for each cell. It depends only on the seed and the cell, and users rely on
 * it never changing. */
#ifndef HB_CORE_RANDOM_H
#define HB_CORE_RANDOM_H

#include "core/grid/cell.h"

/* 64 random bits for any index: that item of the SplitMix64 stream with this start. */
static inline uint64_t hb_stream_item(uint64_t stream, uint64_t index) {
    return hb_mix(stream + index * 0x9e3779b97f4a7c15U);
}

static inline uint64_t hb_seed_stream(int64_t seed) {
    return hb_stream_item((uint64_t)seed, 1);
}

enum {
    HB_DRAW_BITS = 53
};

/* From 0 up to 2^HB_DRAW_BITS. */
static inline uint64_t hb_cell_draw(uint64_t stream, HbCell cell) {
    return hb_stream_item(stream, (uint64_t)hb_cell_id(cell)) >> (64 - HB_DRAW_BITS);
}

#endif
