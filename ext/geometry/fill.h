/* The cells of polygons. */
#ifndef HB_GEOMETRY_FILL_H
#define HB_GEOMETRY_FILL_H

#include "core/packed/packed.h"
#include "geometry/geometry.h"

typedef enum HbFillMode {
    /* Cells whose centre is inside any of the polygons. A centre on a border is first moved a hair
     * toward +q, then a far smaller hair toward +r. */
    HB_FILL_CENTRE,
    /* Those, and the cells that a border enters: touching a corner or a side is not entering. */
    HB_FILL_OVERLAP,
    /* Cells whose share under the polygons is 1. */
    HB_FILL_WITHIN
} HbFillMode;

/* Uses the geometry up. */
HbStatus hb_fill_polygons(HbGeometry *geometry, HbFillMode mode, HbPacked *set);

#endif
