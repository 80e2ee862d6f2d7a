#include "core/shapes/wall_snap.h"

#include <float.h>
#include <math.h>

/* A point with x in units of sqrt(3) / 2 and y in halves. Every corner is whole in these, so
 * sqrt(3) drops out of comparisons, and four times a squared distance is 3 u^2 + v^2. */
typedef struct SnapPoint {
    double u, v;
} SnapPoint;

/* No double is a multiple of sqrt(3). One that is the rounded x of a centre, a corner or the
 * middle of an edge is taken to mean it, so that ties fall the same way all over the board. */
static SnapPoint snap_point(HbPoint point) {
    const double u = point.x / (HB_SQRT3 / 2);
    const double meant = round(2 * u) / 2;
    return (SnapPoint){fabs(u - meant) <= 2 * DBL_EPSILON * fabs(u) ? meant : u, 2 * point.y};
}

static SnapPoint thirds_point(HbCell thirds) {
    return (SnapPoint){(double)(2 * thirds.q + thirds.r) / 3, (double)thirds.r};
}

static double snap_error(SnapPoint point, HbCell corner) {
    const SnapPoint at = thirds_point(corner);
    const double du = point.u - at.u, dv = point.v - at.v;
    return sqrt(3 * du * du + dv * dv) / 2;
}

/* Positive if corner `a` is nearer the point than `b`. The difference of the squared distances is
 * factored, so that at a tie both products are the same number and round alike. */
static double nearer_by(SnapPoint point, HbCell a, HbCell b) {
    const SnapPoint near = thirds_point(a), far = thirds_point(b);
    const double across = 3 * (near.u - far.u) * (2 * point.u - (near.u + far.u));
    const double down = (near.v - far.v) * (2 * point.v - (near.v + far.v));
    return across + down;
}

/* The nearest corners to a point are all corners of the cell that it lies in. */
static HbCell nearest_corner_of(HbCell cell, SnapPoint point) {
    static const int32_t by_name[HB_DIRS] = {4, 3, 5, 2, 0, 1};
    HbCell best = hb_corner_thirds(cell, by_name[0]);
    for (int32_t i = 1; i < HB_DIRS; i++) {
        const HbCell corner = hb_corner_thirds(cell, by_name[i]);
        if (nearer_by(point, corner, best) > 0) best = corner;
    }
    return best;
}

/* How many whole periods fit before the point's foot on the line. */
static int64_t periods_before(HbCell start, int32_t d24, SnapPoint point) {
    const SnapPoint from = thirds_point(start), period = thirds_point(hb_wall_period(d24));
    const double along = 3 * period.u * (point.u - from.u) + period.v * (point.v - from.v);
    return (int64_t)floor(along / (3 * period.u * period.u + period.v * period.v));
}

static HbWall nearest_wall_from(HbCell start, SnapPoint point) {
    HbWall best = {start, 0, 1};
    for (int32_t d24 = 0; d24 < HB_WALL_DIRS; d24++) {
        /* The length on either side of the foot may end on a centre, so try two on each. */
        const int64_t fewest = hb_max(1, periods_before(start, d24, point) - 1);
        for (HbWall wall = {start, d24, fewest}; wall.periods < fewest + 4; wall.periods++) {
            if (hb_wall_ends_on_centre(wall)) continue;
            if (nearer_by(point, hb_wall_end(wall), hb_wall_end(best)) > 0) best = wall;
        }
    }
    return best;
}

HbStatus hb_snap_wall(HbContext *context, HbPoint from, HbPoint to, HbSnappedWall *snapped) {
    const HbPlane plane = {.size = 1, .orientation = HB_POINTY};
    HbCell first_cell, last_cell;
    HB_TRY(hb_cell_at(context, plane, from, &first_cell));
    HB_TRY(hb_cell_at(context, plane, to, &last_cell));
    const SnapPoint start = snap_point(from), end = snap_point(to);
    const HbWall wall = nearest_wall_from(nearest_corner_of(first_cell, start), end);
    *snapped =
        (HbSnappedWall){wall, snap_error(start, wall.start), snap_error(end, hb_wall_end(wall))};
    return HB_OK;
}
