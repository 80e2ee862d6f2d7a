/* The corners of cells, exactly.
 *
 * They are worked out in thirds: axial coordinates times three, in which corners are whole too.
 * Both coordinates of a centre leave 0 when divided by 3, those of a corner 0 leave 1, and those of
 * a corner 1 leave 2. Every corner is corner 0 or corner 1 of just one cell.
 *
 *         2
 *      3     1      corner c lies between directions c - 1 and c
 *      4     0
 *         5
 */
#ifndef HB_CORE_CORNER_H
#define HB_CORE_CORNER_H

#include "core/grid/cell.h"

typedef struct HbCornerName {
    HbCell cell;
    int32_t corner; /* 0 or 1 */
} HbCornerName;

/* The direction on the other side of a corner from the one that has its number. */
static inline int32_t hb_dir_before_corner(int32_t corner) {
    return corner == 0 ? HB_DIRS - 1 : corner - 1;
}

static inline HbCell hb_corner_thirds(HbCell cell, int32_t corner) {
    return hb_neighbour(hb_neighbour(hb_scale(cell, 3), corner), hb_dir_before_corner(corner));
}

static inline HbCell hb_cell_of_thirds(HbCell centre) {
    return (HbCell){centre.q / 3, centre.r / 3};
}

static inline HbCornerName hb_corner_name(HbCell thirds) {
    const int32_t corner = (int32_t)hb_floor_mod(thirds.q, 3) - 1;
    HB_ASSERT(corner >= 0);
    const HbCell arm = hb_corner_thirds((HbCell){0, 0}, corner);
    return (HbCornerName){hb_cell_of_thirds(hb_subtract(thirds, arm)), corner};
}

#endif
