/* Rectangles, and the layers just outside and just inside a set. Sizes are any from 0 up. */
#ifndef HB_CORE_BOX_H
#define HB_CORE_BOX_H

#include "core/grid/offset.h"
#include "core/packed/packed.h"

enum {
    HB_BOX_ROTATIONS = 12
};

typedef struct HbBox {
    HbCell centre;
    int64_t width, depth; /* in steps */
    int32_t rot;          /* the width runs along 30 degrees times this, from 0 to 11 */
} HbBox;

/* The cells whose centres lie in the box or on its border. */
HbStatus hb_box_fill(HbContext *context, HbBox box, HbPacked *set);

/* A window of `size` columns and rows from `start`, in an odd or even layout. */
HbStatus hb_offset_rect(HbContext *context, HbOffset start, HbOffset size, HbLayout layout,
                        HbPacked *set);

HbStatus hb_ring_outside(HbContext *context, const HbPacked *set, HbPacked *ring);
HbStatus hb_ring_inside(HbContext *context, const HbPacked *set, HbPacked *ring);

#endif
