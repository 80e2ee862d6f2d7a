/* Convex shapes, as the cells that lie in every one of a few slabs. A slab is all that lies between
 * two parallel lines. */
#ifndef HB_CORE_CONVEX_H
#define HB_CORE_CONVEX_H

#include "core/packed/builder.h"

/* The offsets `p` with hb_lattice_cross(along, p) from `low` to `high`. */
typedef struct HbSlab {
    HbCell along;
    int64_t low, high;
} HbSlab;

#define HB_SLAB_ENDLESS ((int64_t)1 << 62)

enum {
    HB_CONVEX_SLABS = 3
};

/* Slabs and columns are measured from `origin`. A zeroed slab holds everything. */
typedef struct HbConvex {
    HbCell origin;
    HbSlab slabs[HB_CONVEX_SLABS];
    int64_t first_column, last_column;
} HbConvex;

/* Takes time for every column, empty or not. */
HbStatus hb_add_convex(HbBuilder *builder, const HbConvex *shape);

HbStatus hb_convex_set(HbContext *context, const HbConvex *shape, HbPacked *set);

#endif
