#include "core/placing/seat.h"

#include "core/packed/reader.h"
#include "core/placing/mean.h"

#include <math.h>

typedef struct GroundTally {
    double low, high;
    HbMean mean;
} GroundTally;

static void tally_ground(GroundTally *tally, const HbStrip *heights, uint64_t cells) {
    double values[HB_STRIP_CELLS];
    hb_strip_values(heights, cells, values);
    for (; cells; cells &= cells - 1) {
        const double height = values[hb_lowest_bit(cells)];
        if (height < tally->low) tally->low = height;
        if (height > tally->high) tally->high = height;
        hb_mean_add(&tally->mean, height);
    }
}

HbStatus hb_survey_ground(HbContext *context, const HbPacked *footprint, HbSource *heights,
                          HbGround *ground) {
    *ground = (HbGround){.known = false};
    GroundTally tally = {.low = INFINITY, .high = -INFINITY};
    HbView view = hb_view(context, heights);
    HbReader reader = hb_reader(context, footprint);
    HbStrip cells;
    while (hb_next_strip(&reader, &cells)) {
        const HbStrip *under = NULL;
        HB_TRY(hb_view_window(&view, (HbCell){cells.q, cells.r}, &under));
        if (cells.bits & ~under->bits) return HB_OK;
        tally_ground(&tally, under, cells.bits);
        HB_TRY(hb_tick(context, hb_bit_count(cells.bits)));
    }
    HB_TRY(reader.status);
    if (tally.mean.count > 0)
        *ground = (HbGround){.known = true,
                             .seats = {[HB_SEAT_LOW] = tally.low,
                                       [HB_SEAT_MEAN] = hb_mean_value(&tally.mean),
                                       [HB_SEAT_HIGH] = tally.high}};
    return HB_OK;
}

double hb_seat_residual(const HbGround *ground, double z) {
    HB_ASSERT(ground->known);
    return fmax(fabs(z - ground->seats[HB_SEAT_LOW]), fabs(z - ground->seats[HB_SEAT_HIGH]));
}
