/* Drainage: where the rain that falls on a map of heights goes. */
#ifndef HB_CORE_FLOW_H
#define HB_CORE_FLOW_H

#include "core/terrain/basin.h"

typedef struct HbDrainage {
    HbBasin basin;
    /* One of each for every cell of the basin. */
    int8_t *dirs;
    double *flows;
    uint32_t *downstream; /* the index of a cell farther down, or at an outlet its own */
    uint32_t next;
} HbDrainage;

typedef struct HbDrainedCell {
    HbCell cell, outlet;
    double filled, flow;
    int32_t dir; /* HB_NO_DIR at an outlet */
} HbDrainedCell;

/* `outlets` and `rain` may be NULL, for the map's rim and for 1 on every cell. */
HbStatus hb_drainage_start(HbDrainage *drainage, HbContext *context, const HbPacked *heights,
                           const HbPacked *outlets, const HbPacked *rain);

/* The cells that have a way to an outlet come sorted, and then HB_DONE. */
HbStatus hb_drainage_next(HbDrainage *drainage, HbDrainedCell *drained);

#endif
