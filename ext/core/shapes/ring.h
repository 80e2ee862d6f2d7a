/* Rings of cells, and the spiral that walks them from the inside out. */
#ifndef HB_CORE_RING_H
#define HB_CORE_RING_H

#include "core/packed/packed.h"

/* For any radius from 0 up. */
HbStatus hb_ring(HbContext *context, HbCell centre, int64_t radius, HbPacked *set);

/* How far a walk along a spiral has got. Zeroed, it is the centre. */
typedef struct HbSpiral {
    HbCell offset;
    int64_t ring;
    int32_t side;  /* the direction that this side of the ring runs along */
    int64_t along; /* cells of this side already passed */
} HbSpiral;

void hb_spiral_advance(HbSpiral *spiral);

#endif
