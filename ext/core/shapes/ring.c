#include "core/shapes/ring.h"

#include "core/grid/lattice.h"
#include "core/packed/builder.h"
#include "core/shapes/disk.h"

static HbStatus add_ring_column(HbBuilder *builder, HbCell centre, int64_t radius, int64_t dq) {
    const int64_t q = centre.q + dq;
    const int64_t first = centre.r + hb_disk_first(radius, dq);
    const int64_t last = centre.r + hb_disk_last(radius, dq);
    if (hb_abs(dq) == radius) return hb_add_run(builder, q, first, last);
    HB_TRY(hb_add_cell(builder, (HbCell){q, first}));
    return hb_add_cell(builder, (HbCell){q, last});
}

HbStatus hb_ring(HbContext *context, HbCell centre, int64_t radius, HbPacked *set) {
    HB_TRY(hb_check_cells(context, HB_DIRS * hb_capped_length(radius)));
    HB_TRY(hb_check_disk_range(context, centre, hb_capped_length(radius)));
    HbBuilder builder;
    hb_builder_start(&builder, context, HB_SET);
    for (int64_t dq = -radius; dq <= radius; dq++)
        HB_TRY(add_ring_column(&builder, centre, radius, dq));
    return hb_builder_finish(&builder, set);
}

void hb_spiral_advance(HbSpiral *spiral) {
    enum {
        START_DIR = 4
    };
    spiral->offset = hb_neighbour(spiral->offset, spiral->side);
    if (++spiral->along < spiral->ring) return;
    spiral->along = 0;
    if (spiral->ring > 0 && ++spiral->side < HB_DIRS) return;
    const int64_t ring = spiral->ring + 1;
    *spiral = (HbSpiral){.offset = hb_scale(hb_direction(START_DIR), ring), .ring = ring};
}
