/* The cells within a number of steps. */
#ifndef HB_CORE_DISK_H
#define HB_CORE_DISK_H

#include "core/packed/packed.h"

/* Checks, for any radius from 0 up, that the disk is within the cell limit and the range. */
HbStatus hb_check_disk(HbContext *context, HbCell centre, int64_t radius);

/* The range alone, for a radius up to 2^30. */
HbStatus hb_check_disk_range(HbContext *context, HbCell centre, int64_t radius);

/* Column `dq` of a disk about the origin runs between these two rows. */
static inline int64_t hb_disk_first(int64_t radius, int64_t dq) {
    return -radius - hb_min(dq, 0);
}

static inline int64_t hb_disk_last(int64_t radius, int64_t dq) {
    return radius - hb_max(dq, 0);
}

HbStatus hb_disk(HbContext *context, HbCell centre, int64_t radius, HbPacked *set);

#endif
