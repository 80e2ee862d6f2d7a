#include "core/shapes/convex.h"

typedef struct ConvexRows {
    int64_t first, last;
} ConvexRows;

/* Those of the rows that lie in the slab, in one column. */
static ConvexRows rows_in_slab(ConvexRows rows, const HbSlab *slab, int64_t column) {
    const int64_t slope = slab->along.q;
    const int64_t low = slab->low + slab->along.r * column;
    const int64_t high = slab->high + slab->along.r * column;
    if (slope == 0) return low <= 0 && high >= 0 ? rows : (ConvexRows){1, 0};
    const int64_t first = hb_ceil_div(slope > 0 ? low : -high, hb_abs(slope));
    const int64_t last = hb_floor_div(slope > 0 ? high : -low, hb_abs(slope));
    return (ConvexRows){hb_max(rows.first, first), hb_min(rows.last, last)};
}

HbStatus hb_add_convex(HbBuilder *builder, const HbConvex *shape) {
    for (int64_t column = shape->first_column; column <= shape->last_column; column++) {
        ConvexRows rows = {-HB_SLAB_ENDLESS, HB_SLAB_ENDLESS};
        for (size_t i = 0; i < HB_CONVEX_SLABS; i++)
            rows = rows_in_slab(rows, &shape->slabs[i], column);
        HB_TRY(hb_tick(builder->in_order.context, 1));
        HB_TRY(hb_add_run(builder, shape->origin.q + column, shape->origin.r + rows.first,
                          shape->origin.r + rows.last));
    }
    return HB_OK;
}

HbStatus hb_convex_set(HbContext *context, const HbConvex *shape, HbPacked *set) {
    HbBuilder builder;
    hb_builder_start(&builder, context, HB_SET);
    HB_TRY(hb_add_convex(&builder, shape));
    return hb_builder_finish(&builder, set);
}
