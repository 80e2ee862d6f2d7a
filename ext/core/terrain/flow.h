/* Drainage: where the rain that falls on a map of heights goes. */
#ifndef HB_CORE_FLOW_H
#define HB_CORE_FLOW_H

#include "core/terrain/basin.h"

typedef struct HbDrainage {
    HbBasin basin;
    /* One of each for every cell of the basin. */
    int8_t *dirs;
    uint32_t *downstream; /* the index of the next cell down, or where the water ends its own */
    double *flows;        /* once it has rained */
    uint32_t next;
} HbDrainage;

typedef struct HbDrainedCell {
    HbCell cell, outlet;
    double filled, flow;
    int32_t dir; /* HB_NO_DIR at an outlet */
} HbDrainedCell;

/* Finds the way out of each cell. `outlets` may be NULL, as in hb_fill_basin. */
HbStatus hb_drainage_start(HbDrainage *drainage, HbContext *context, const HbWrap *wrap,
                           const HbPacked *heights, const HbPacked *outlets);

/* Sums the flows. `rain` may be NULL, for 1 on every cell. A flow that no double holds is an error.
 */
HbStatus hb_pour_rain(HbDrainage *drainage, const HbPacked *rain);

/* Where a cell's water ends. Afterward `downstream` may skip cells on the way. */
HbStatus hb_find_outlet(HbDrainage *drainage, uint32_t cell, uint32_t *outlet);

/* After the rain, the cells that have a way to an outlet come sorted, and then HB_DONE. */
HbStatus hb_drainage_next(HbDrainage *drainage, HbDrainedCell *drained);

#endif
