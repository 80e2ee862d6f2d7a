/* Straight walls in 24 directions: thick ones of cells, and thin ones of edges.
 *
 * Thin walls are worked out in thirds, as core/grid/corner.h describes. */
#ifndef HB_CORE_WALL_H
#define HB_CORE_WALL_H

#include "core/grid/corner.h"
#include "core/grid/plane.h"
#include "core/packed/packed.h"

enum {
    HB_WALL_DIRS = 24
};

/* `d24` is from 0 to 23 throughout. Angles are in degrees. */
static inline bool hb_wall_is_exact(int32_t d24) {
    return d24 % 2 == 0;
}

static inline double hb_wall_angle_nominal(int32_t d24) {
    return 15.0 * d24;
}

double hb_wall_angle_actual(int32_t d24);

/* `length` + 1 cells, for any length from 0 up. */
HbStatus hb_wall_cells(HbContext *context, HbCell start, int32_t d24, int64_t length,
                       HbPacked *set);

typedef struct HbWall {
    HbCell start; /* a corner, in thirds */
    int32_t d24;
    int64_t periods;
} HbWall;

/* For any periods from 1 up; an error if the wall ends on a centre. */
HbStatus hb_wall_edges(HbContext *context, HbWall wall, int64_t material, HbPacked *edges);

/* Recognising a wall --------------------------------------------------------------------------- */

/* Finds the wall, with `d24` below 12, that has exactly these edges. Takes linear time. */
HbStatus hb_read_wall(HbContext *context, const HbPacked *edges, bool *found, HbWall *wall);

/* Snapping ------------------------------------------------------------------------------------- */

/* The thin wall nearest a line drawn on the world plane. */
typedef struct HbSnappedWall {
    HbWall wall;
    double start_error, end_error; /* world distances */
} HbSnappedWall;

/* Takes constant time. Ties go to the corner whose name sorts first, then the lowest `d24`, then
 * the fewest periods. An error if either point is outside the coordinate range. */
HbStatus hb_snap_wall(HbContext *context, HbPoint from, HbPoint to, HbSnappedWall *snapped);

#endif
