/* Contours and bands of a map's surface, which is flat on each triangle of three neighbouring
 * centres that all have values. A value equal to a level counts as above it. */
#ifndef HB_CORE_ISOLINES_H
#define HB_CORE_ISOLINES_H

#include "core/grid/plane.h"
#include "core/packed/packed.h"

/* A line or a ring. Its positions start where those of the one before it end. */
typedef struct HbIsoline {
    size_t end;
    bool is_outer; /* a ring that starts a polygon; its holes follow */
} HbIsoline;

typedef struct HbIsolines {
    HB_ARRAY(HbPoint) positions;
    HB_ARRAY(HbIsoline) paths;
} HbIsolines;

/* With y upward, each line has the higher ground on its left. One with no end is closed. */
HbStatus hb_contour(HbContext *context, const HbPacked *map, double level, HbPlane plane,
                    HbIsolines *lines);

/* The closed rings round low <= surface < high, which has them on its left. They are valid by the
 * OGC's rules: none touches itself, and each polygon's inside is connected. `low` is at most
 * `high`, and either may be infinite. */
HbStatus hb_band(HbContext *context, const HbPacked *map, double low, double high, HbPlane plane,
                 HbIsolines *rings);

#endif
