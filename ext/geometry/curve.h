/* Lines that are straight in degrees, as they curve on a geogrid's plane.
 *
 * The antipode is the position opposite the geogrid's centre. A geometry may neither touch it nor
 * hold it, since the plane has it all round its rim. */
#ifndef HB_GEOMETRY_CURVE_H
#define HB_GEOMETRY_CURVE_H

#include "core/grid/plane.h"

/* A position, and the point that it projects to. */
typedef struct HbPlacedPoint {
    HbPoint position, point;
} HbPlacedPoint;

static inline HbPoint hb_halfway(HbPoint a, HbPoint b) {
    return (HbPoint){(a.x + b.x) / 2, (a.y + b.y) / 2};
}

typedef struct HbCurveWalk {
    HbContext *context;
    HbPlane plane;
    HbStatus (*reach)(void *state, HbPlacedPoint next);
    void *state;
} HbCurveWalk;

/* An error unless a geometry on a geogrid may have this position. */
HbStatus hb_check_degrees(HbContext *context, HbPoint position);

/* Calls `reach` with points after `from`, the last of them `to`, such that the straight steps
 * between them stay within 1e-4 of a cell's side of the curve. */
HbStatus hb_follow_curve(const HbCurveWalk *curve, HbPlacedPoint from, HbPlacedPoint to);

/* Whether the curve strays at most so many cells' sides from the straight step between its ends, as
 * three points on it show. */
bool hb_curve_is_near_chord(HbPlane plane, HbPlacedPoint from, HbPlacedPoint to, double sides);

/* The antipode has a longitude in each turn of the globe, and each gets a bit. This sets the bits
 * of those that have the line between two positions due east of them. A polygon holds the ones
 * whose bits are set for an odd number of its borders. */
uint32_t hb_antipodes_west_of(const HbProjection *projection, HbPoint a, HbPoint b);

/* An error that starts with `what`, such as "a polygon holds". */
HbStatus hb_refuse_antipode(HbContext *context, const HbProjection *projection, const char *what);

#endif
