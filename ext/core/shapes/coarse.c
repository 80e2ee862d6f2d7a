#include "core/shapes/coarse.h"

#include "core/shapes/disk.h"

/* From this radius on, the disk about the origin holds the whole coordinate range. */
enum {
    ALL_HOLDING_RADIUS = 2 * HB_COORD_MAX
};

static HbCell coarse_centre(HbCell coarse, int64_t radius) {
    return hb_add(hb_scale((HbCell){2 * radius + 1, -radius}, coarse.q),
                  hb_scale((HbCell){radius, radius + 1}, coarse.r));
}

HbCell hb_parent(HbCell cell, int64_t radius) {
    radius = hb_min(radius, ALL_HOLDING_RADIUS);
    const int64_t area = 3 * radius * (radius + 1) + 1;
    const HbCell low = {hb_floor_div(cell.q * (radius + 1) - cell.r * radius, area),
                        hb_floor_div(cell.q * radius + cell.r * (2 * radius + 1), area)};
    /* The parent is a corner of the coarse rhombus around the cell. */
    HbCell parent = low;
    for (int32_t corner = 1; hb_distance(coarse_centre(parent, radius), cell) > radius; corner++)
        parent = (HbCell){low.q + corner / 2, low.r + corner % 2};
    return parent;
}

HbStatus hb_children(HbContext *context, HbCell coarse, int64_t radius, HbPacked *set) {
    /* A larger disk is refused wherever its centre is. */
    return hb_disk(context, coarse_centre(coarse, hb_min(radius, ALL_HOLDING_RADIUS)), radius, set);
}
