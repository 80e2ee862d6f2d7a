/* A disk is the sum of three segments 120 degrees apart, so growing is three sweeps, and a sweep
 * is a few unions with a shifted copy that doubles its reach each time. Peeling intersects. */
#include "core/shapes/grow.h"

#include "core/packed/algebra.h"
#include "core/packed/place.h"
#include "core/shapes/disk.h"

/* Replaces `*set`, which is a block of the context unless it is still the `given` one. */
static HbStatus sweep_set(HbContext *context, const HbPacked *given, HbPacked *set, int32_t dir,
                          int64_t length, bool peel) {
    for (int64_t swept = 0; swept < length;) {
        const int64_t stride = hb_min(swept + 1, length - swept);
        const HbPacked before = *set;
        HbPacked shifted;
        HB_TRY(hb_shift_set(context, &before, hb_scale(hb_direction(dir), stride), peel, &shifted));
        HB_TRY(peel ? hb_intersect(context, &before, &shifted, set)
                    : hb_union(context, &before, &shifted, HB_REPEAT_FAILS, set));
        if (before.bytes != given->bytes) hb_free(context, before.bytes);
        hb_free(context, shifted.bytes);
        swept += stride;
    }
    return HB_OK;
}

HbStatus hb_grow_set(HbContext *context, const HbPacked *set, int64_t steps, HbPacked *result) {
    if (set->count == 0 || steps == 0)
        return hb_shift_set(context, set, (HbCell){0, 0}, false, result);
    *result = *set;
    if (steps > 0) HB_TRY(hb_check_disk(context, (HbCell){0, 0}, steps));
    /* Nothing survives a peel as deep as the coordinate range. */
    const int64_t length = hb_abs(hb_max(steps, -HB_COORD_MAX - 1));
    for (int32_t dir = 2; dir < 2 + HB_DIRS; dir += 2)
        HB_TRY(sweep_set(context, set, result, dir % HB_DIRS, length, steps < 0));
    return HB_OK;
}
