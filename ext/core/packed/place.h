/* Moving, turning and mirroring a set or its edges. */
#ifndef HB_CORE_PLACE_H
#define HB_CORE_PLACE_H

#include "core/packed/packed.h"

/* Mirrored, then turned about the origin, then moved. */
typedef struct HbPlacement {
    HbCell move;
    int32_t turns; /* 0 to 5 */
    bool mirror;
} HbPlacement;

HbStatus hb_place(HbContext *context, const HbPacked *stencil, HbPlacement placement,
                  HbPacked *result);

/* Moves a set. A cell that leaves the coordinate range is dropped if `clip`, else an error. */
HbStatus hb_shift_set(HbContext *context, const HbPacked *set, HbCell move, bool clip,
                      HbPacked *result);

#endif
