/* The cells of polygons. */
#ifndef HB_DRAW_FILL_H
#define HB_DRAW_FILL_H

#include "core/packed/packed.h"
#include "geometry/polygon.h"

typedef enum HbFillMode {
    /* Cells whose centre is inside any of the polygons. A centre on a border is first moved a hair
     * toward +q, then a far smaller hair toward +r. */
    HB_FILL_CENTRE,
    /* Those, and the cells that a border enters: to touch a corner or follow a side is not to. */
    HB_FILL_OVERLAP
} HbFillMode;

HbStatus hb_fill_polygons(HbContext *context, const HbPolygons *polygons, HbFillMode mode,
                          HbPacked *set);

#endif
