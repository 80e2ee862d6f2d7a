/* Sight is worked out in six sectors, each within 30 degrees of one direction from the viewer.
 *
 * A sector has its own whole coordinates: x runs along that direction in half cell widths, and y
 * across it in half sides. A cell's centre (x, y) has y = 3 * row and x + row even, and its corners
 * are (x, y +- 2) and (x +- 1, y +- 1). The sector holds the rays of slope -1 to 1. Such a ray
 * meets cells in order of x, at most one in each column, and passes through a cell just when it
 * passes between (x, y - 2) and (x, y + 2). It leaves by one of the cell's three far edges.
 *
 *                      (x, y + 2)
 *                   /             \  edge 2
 *                  |               | (x + 1, y + 1)
 *     viewer ->    |    (x, y)     |  edge 1
 *                  |               | (x + 1, y - 1)
 *                   \             /  edge 0
 *                      (x, y - 2)
 *
 * Between cells in range x and y stay below 2^28, so their products fit 64 bits. */
#ifndef HB_CORE_SECTOR_H
#define HB_CORE_SECTOR_H

#include "core/grid/lattice.h"

/* No two cells in range are further apart. */
#define HB_FARTHEST (4 * (int64_t)HB_COORD_MAX)

/* A centre or a corner; as a direction from the viewer, the slope y / x. */
typedef struct HbRayPoint {
    int64_t x, y;
} HbRayPoint;

typedef struct HbSector {
    HbCell origin;
    HbCell ahead, aside; /* the steps to (2, 0) and to (1, 3) */
    int32_t dir;
} HbSector;

/* The far edges of a cell are numbered by ascending y. A mask of them has bit 1 << edge. */
enum {
    HB_FAR_EDGES = 3,
    HB_ALL_FAR_EDGES = 7
};

static inline HbSector hb_sector(HbCell origin, int32_t dir) {
    return (HbSector){origin, hb_direction(dir), hb_direction((dir + HB_DIRS - 1) % HB_DIRS), dir};
}

static inline HbCell hb_sector_cell(const HbSector *sector, int64_t x, int64_t row) {
    return hb_add(sector->origin,
                  hb_add(hb_scale(sector->ahead, (x - row) / 2), hb_scale(sector->aside, row)));
}

static inline HbRayPoint hb_sector_point(const HbSector *sector, HbCell cell) {
    const HbCell arm = hb_subtract(cell, sector->origin);
    const int64_t forward = hb_lattice_cross(arm, sector->aside);
    const int64_t row = hb_lattice_cross(sector->ahead, arm);
    return (HbRayPoint){2 * forward + row, 3 * row};
}

static inline HbSector hb_sector_toward(HbCell from, HbCell to) {
    return hb_sector(from, (int32_t)hb_max(hb_heading(hb_subtract(to, from)), 0));
}

/* The dot product: how far a point lies along the line to `end`, times a factor of the line's. */
static inline int64_t hb_along(HbRayPoint point, HbRayPoint end) {
    return 3 * point.x * end.x + point.y * end.y;
}

static inline int32_t hb_far_edge_dir(const HbSector *sector, int32_t edge) {
    return (sector->dir + HB_DIRS + 1 - edge) % HB_DIRS;
}

/* Far edge i runs from far corner i to far corner i + 1. */
static inline HbRayPoint hb_far_corner(HbRayPoint centre, int32_t corner) {
    static const HbRayPoint arms[HB_FAR_EDGES + 1] = {{0, -2}, {1, -1}, {1, 1}, {0, 2}};
    return (HbRayPoint){centre.x + arms[corner].x, centre.y + arms[corner].y};
}

/* Negative, zero or positive as the slope of `a` is below, at or above that of `b`. */
static inline int64_t hb_compare_slopes(HbRayPoint a, HbRayPoint b) {
    return a.y * b.x - b.y * a.x;
}

#endif
