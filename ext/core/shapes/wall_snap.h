/* The thin wall nearest a line drawn on the world plane. */
#ifndef HB_CORE_WALL_SNAP_H
#define HB_CORE_WALL_SNAP_H

#include "core/grid/plane.h"
#include "core/shapes/wall.h"

typedef struct HbSnappedWall {
    HbWall wall;
    double start_error, end_error; /* world distances */
} HbSnappedWall;

/* Takes constant time. Ties go to the corner whose name sorts first, then the lowest `d24`, then
 * the fewest periods. An error if either point is outside the coordinate range. */
HbStatus hb_snap_wall(HbContext *context, HbPoint from, HbPoint to, HbSnappedWall *snapped);

#endif
