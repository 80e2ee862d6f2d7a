/* A strip's key: one number that says where the strip lies, and sorts as strips do.
 *
 *     | 26 bits: q + bias | 23 bits: the lane |     lane = (r + bias) / 64 * dirs + dir
 *
 * So the lanes number the strips of one column, and the next strip down a column of a set or a map
 * has the next key. The bias makes coordinates positive. Keys are stored, so this never changes. */
#ifndef HB_CORE_KEY_H
#define HB_CORE_KEY_H

#include "core/packed/strip.h"

enum {
    HB_KEY_BIAS = 1 << 25,
    HB_LANE_BITS = 23
};

/* Above every key. */
#define HB_KEY_END ((uint64_t)1 << 49)

/* Of the strip that holds (q, r, dir). The cell may lie a little outside the coordinate range. */
static inline uint64_t hb_strip_key(HbKind kind, int64_t q, int64_t r, int32_t dir) {
    HB_ASSERT(hb_abs(q) < HB_KEY_BIAS && hb_abs(r) < HB_KEY_BIAS);
    HB_ASSERT(dir >= 0 && dir < hb_kind_dirs(kind));
    const uint64_t sixty_fours = (uint64_t)(r + HB_KEY_BIAS) / HB_STRIP_CELLS;
    return (uint64_t)(q + HB_KEY_BIAS) << HB_LANE_BITS |
           (sixty_fours * (uint64_t)hb_kind_dirs(kind) + (uint64_t)dir);
}

static inline uint32_t hb_key_lane(uint64_t key) {
    return (uint32_t)(key % ((uint64_t)1 << HB_LANE_BITS));
}

/* Sets the q, r and dir of a strip. */
static inline void hb_locate_strip(HbKind kind, uint64_t key, HbStrip *strip) {
    HB_ASSERT(key < HB_KEY_END);
    const uint32_t lane = hb_key_lane(key);
    /* Each divisor is a constant, which is much quicker than hb_kind_dirs(kind). */
    const uint32_t sixty_fours = kind == HB_EDGES   ? lane / 3
                                 : kind == HB_EXITS ? lane / HB_DIRS
                                                    : lane;
    strip->q = (int32_t)(key >> HB_LANE_BITS) - HB_KEY_BIAS;
    strip->r = (int32_t)sixty_fours * HB_STRIP_CELLS - HB_KEY_BIAS;
    strip->dir = (int32_t)lane - (int32_t)sixty_fours * hb_kind_dirs(kind);
}

#endif
