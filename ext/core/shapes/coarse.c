#include "core/shapes/coarse.h"

#include "core/grid/tiling.h"
#include "core/shapes/disk.h"

/* From this radius on, the disk about the origin holds the whole coordinate range. */
enum {
    ALL_HOLDING_RADIUS = 2 * HB_COORD_MAX
};

HbCell hb_parent(HbCell cell, int64_t radius) {
    return hb_disk_holding(cell, hb_min(radius, ALL_HOLDING_RADIUS));
}

HbStatus hb_children(HbContext *context, HbCell coarse, int64_t radius, HbPacked *set) {
    /* A larger disk is refused wherever its centre is. */
    return hb_disk(context, hb_disk_centre(coarse, hb_min(radius, ALL_HOLDING_RADIUS)), radius,
                   set);
}
