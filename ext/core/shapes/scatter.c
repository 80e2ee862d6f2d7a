#include "core/shapes/scatter.h"

#include "core/grid/random.h"
#include "core/packed/builder.h"
#include "core/shapes/disk.h"

#include <math.h>

typedef struct ScatterOdds {
    uint64_t stream;
    uint64_t threshold; /* the lowest draw that is not picked */
} ScatterOdds;

static bool scatter_picks(ScatterOdds odds, HbCell cell) {
    return hb_cell_id(cell) != 0 && hb_cell_draw(odds.stream, cell) < odds.threshold;
}

static HbStatus scatter_column(HbBuilder *builder, ScatterOdds odds, int64_t q, int64_t first,
                               int64_t last) {
    for (int64_t r = first; r <= last; r += HB_STRIP_CELLS) {
        const int64_t cells = hb_min(HB_STRIP_CELLS, last - r + 1);
        uint64_t bits = 0;
        for (int64_t i = 0; i < cells; i++)
            bits |= (uint64_t)scatter_picks(odds, (HbCell){q, r + i}) << i;
        HB_TRY(hb_tick(builder->in_order.context, cells));
        HB_TRY(hb_add_bits(builder, q, r, bits));
    }
    return HB_OK;
}

HbStatus hb_scatter(HbContext *context, int64_t radius, double density, int64_t seed,
                    HbPacked *set) {
    HB_ASSERT(density >= 0 && density <= 1);
    HB_TRY(hb_check_disk(context, (HbCell){0, 0}, radius));
    const ScatterOdds odds = {hb_seed_stream(seed), (uint64_t)ldexp(density, HB_DRAW_BITS)};
    HbBuilder builder;
    hb_builder_start(&builder, context, HB_SET);
    for (int64_t q = -radius; q <= radius; q++)
        HB_TRY(
            scatter_column(&builder, odds, q, hb_disk_first(radius, q), hb_disk_last(radius, q)));
    return hb_builder_finish(&builder, set);
}
