/* Cells on the world plane.
 *
 * A point is on that plane. A position is what users give and get: the same two numbers, or on a
 * geogrid the longitude and latitude that project to the point. */
#ifndef HB_CORE_PLANE_H
#define HB_CORE_PLANE_H

#include "core/grid/cell.h"
#include "core/grid/projection.h"

#define HB_SQRT3 1.7320508075688772935

typedef enum HbOrientation {
    HB_POINTY,
    HB_FLAT
} HbOrientation;

/* Indexed by HbOrientation, and ended by NULL. */
extern const char *const hb_orientation_names[];

typedef struct HbPlane {
    double size; /* the side of a cell: metres on a geogrid */
    HbOrientation orientation;
    const HbProjection *projection; /* NULL unless it is a geogrid */
} HbPlane;

HbPoint hb_centre(HbPlane plane, HbCell cell);

/* The three cells that share a corner give the very same point for it. */
HbPoint hb_corner(HbPlane plane, HbCell cell, int32_t corner);

/* The cell with the nearest centre; a tie goes to the cell that sorts first. An error if that is
 * outside the coordinate range. */
HbStatus hb_cell_at(HbContext *context, HbPlane plane, HbPoint point, HbCell *cell);

/* An error that asks whether the two are swapped, if the latitude is beyond 90 degrees. */
HbStatus hb_check_latitude(HbContext *context, HbPoint position);

/* The point of a finite position. On a geogrid, a bad latitude is an error, and so is the position
 * opposite the centre. */
HbStatus hb_point_of(HbContext *context, HbPlane plane, HbPoint position, HbPoint *point);

/* The position of a point, or false if it is beyond the globe's rim. */
static inline bool hb_position_of(HbPlane plane, HbPoint point, HbPoint *position) {
    *position = point;
    return !plane.projection || hb_unproject(plane.projection, point, position);
}

#endif
