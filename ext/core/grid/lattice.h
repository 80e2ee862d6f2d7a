/* Exact products and lengths of lattice vectors. Each must fit 64 bits, as all do for components
 * within 2^30. */
#ifndef HB_CORE_LATTICE_H
#define HB_CORE_LATTICE_H

#include "core/grid/cell.h"

#include <math.h>

/* Positive where `b` lies on the side of growing angle from `a`. */
static inline int64_t hb_lattice_cross(HbCell a, HbCell b) {
    return a.q * b.r - a.r * b.q;
}

/* Twice the dot product, in squared steps. */
static inline int64_t hb_lattice_dot(HbCell a, HbCell b) {
    return a.q * (2 * b.q + b.r) + a.r * (b.q + 2 * b.r);
}

/* The squared length, in squared steps. */
static inline int64_t hb_lattice_norm(HbCell a) {
    return a.q * a.q + a.q * a.r + a.r * a.r;
}

/* The direction nearest a vector's bearing, the lower on a tie; HB_NO_DIR for (0, 0). */
static inline int32_t hb_heading(HbCell vector) {
    int32_t heading = HB_NO_DIR;
    int64_t most = 0;
    for (int32_t dir = 0; dir < HB_DIRS; dir++) {
        const int64_t along = hb_lattice_dot(vector, hb_direction(dir));
        if (along <= most) continue;
        most = along;
        heading = dir;
    }
    return heading;
}

/* The square root of a value from 0 to 2^62, rounded down. */
static inline int64_t hb_whole_root(int64_t value) {
    HB_ASSERT(value >= 0 && value <= (int64_t)1 << 62);
    int64_t root = (int64_t)sqrt((double)value);
    while (root * root > value)
        root--;
    while ((root + 1) * (root + 1) <= value)
        root++;
    return root;
}

/* A length that is safe to square. What is cut short still reaches far outside the coordinate
 * range, so a shape of that length is refused all the same. */
static inline int64_t hb_capped_length(int64_t length) {
    return hb_min(length, (int64_t)1 << 29);
}

#endif
