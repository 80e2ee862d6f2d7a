#include "core/shapes/disk.h"

#include "core/packed/builder.h"

HbStatus hb_check_disk_range(HbContext *context, HbCell centre, int64_t radius) {
    HB_ASSERT(radius >= 0 && radius <= 1 << 30);
    for (int32_t dir = 0; dir < HB_DIRS; dir++)
        HB_TRY(hb_check_cell(context, hb_add(centre, hb_scale(hb_direction(dir), radius))));
    return HB_OK;
}

HbStatus hb_check_disk(HbContext *context, HbCell centre, int64_t radius) {
    HB_TRY(hb_check_cells(context, radius > 1 << 30 ? INT64_MAX : 3 * radius * (radius + 1) + 1));
    return hb_check_disk_range(context, centre, radius);
}

HbStatus hb_disk(HbContext *context, HbCell centre, int64_t radius, HbPacked *set) {
    HB_TRY(hb_check_disk(context, centre, radius));
    HbBuilder builder;
    hb_builder_start(&builder, context, HB_SET);
    for (int64_t dq = -radius; dq <= radius; dq++)
        HB_TRY(hb_add_run(&builder, centre.q + dq, centre.r + hb_disk_first(radius, dq),
                          centre.r + hb_disk_last(radius, dq)));
    return hb_builder_finish(&builder, set);
}
