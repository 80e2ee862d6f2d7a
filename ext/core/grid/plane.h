/* Cells on the world plane. */
#ifndef HB_CORE_PLANE_H
#define HB_CORE_PLANE_H

#include "core/grid/cell.h"

#define HB_SQRT3 1.7320508075688772935
#define HB_PI 3.14159265358979323846

typedef enum HbOrientation {
    HB_POINTY,
    HB_FLAT
} HbOrientation;

/* Indexed by HbOrientation, and ended by NULL. */
extern const char *const hb_orientation_names[];

typedef struct HbPlane {
    double size; /* the side of a cell */
    HbOrientation orientation;
} HbPlane;

typedef struct HbPoint {
    double x, y;
} HbPoint;

HbPoint hb_centre(HbPlane plane, HbCell cell);

/* The three cells that share a corner give the very same point for it. */
HbPoint hb_corner(HbPlane plane, HbCell cell, int32_t corner);

/* The cell with the nearest centre; a tie goes to the cell that sorts first. An error if that is
 * outside the coordinate range. */
HbStatus hb_cell_at(HbContext *context, HbPlane plane, HbPoint point, HbCell *cell);

#endif
