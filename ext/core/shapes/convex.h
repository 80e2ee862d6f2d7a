/* Convex shapes, as the cells that lie in every one of a few straight bands. */
#ifndef HB_CORE_CONVEX_H
#define HB_CORE_CONVEX_H

#include "core/packed/builder.h"

/* The offsets `p` with hb_lattice_cross(along, p) from `low` to `high`. */
typedef struct HbBand {
    HbCell along;
    int64_t low, high;
} HbBand;

#define HB_BAND_ENDLESS ((int64_t)1 << 62)

enum {
    HB_CONVEX_BANDS = 3
};

/* Bands and columns are measured from `origin`. A zeroed band holds everything. */
typedef struct HbConvex {
    HbCell origin;
    HbBand bands[HB_CONVEX_BANDS];
    int64_t first_column, last_column;
} HbConvex;

/* Takes time for every column, empty or not. */
HbStatus hb_add_convex(HbBuilder *builder, const HbConvex *shape);

HbStatus hb_convex_set(HbContext *context, const HbConvex *shape, HbPacked *set);

#endif
