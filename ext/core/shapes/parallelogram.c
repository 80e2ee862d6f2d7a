#include "core/shapes/parallelogram.h"

#include "core/grid/lattice.h"
#include "core/packed/builder.h"

/* Each column is `taper` cells shorter than the one before. */
static HbStatus pack_tapering_columns(HbContext *context, HbCell corner, int64_t width,
                                      int64_t height, int64_t taper, HbPacked *set) {
    HB_TRY(hb_check_cells(context, width * height - taper * width * (width - 1) / 2));
    HbBuilder builder;
    hb_builder_start(&builder, context, HB_SET);
    for (int64_t dq = 0; dq < width && height > 0; dq++)
        HB_TRY(hb_add_run(&builder, corner.q + dq, corner.r, corner.r + height - 1 - taper * dq));
    return hb_builder_finish(&builder, set);
}

HbStatus hb_parallelogram(HbContext *context, HbCell corner, int64_t width, int64_t height,
                          HbPacked *set) {
    return pack_tapering_columns(context, corner, hb_capped_length(width), hb_capped_length(height),
                                 0, set);
}

HbStatus hb_triangle(HbContext *context, HbCell corner, int64_t side, HbPacked *set) {
    side = hb_capped_length(side);
    return pack_tapering_columns(context, corner, side, side, 1, set);
}
