#include "core/guide/guide.h"

#include <math.h>

struct HbGuide {
    HbCell goal;
    double least;
};

HbStatus hb_least_cost(HbContext *context, HbSource *costs, double promised, int64_t steps,
                       double *least) {
    (void)context;
    (void)steps;
    *least = fmax(promised, costs->knows_least ? costs->least : 0);
    return HB_OK;
}

HbStatus hb_start_guide(HbContext *context, HbSource *costs, double least, HbCell goal,
                        HbGuide **guide) {
    (void)costs;
    HB_TRY(hb_allocate_zeroed(context, guide, 1, sizeof **guide));
    **guide = (HbGuide){goal, least};
    return HB_OK;
}

HbStatus hb_guide_bound(HbGuide *guide, HbCell cell, double *bound) {
    *bound = guide->least * (double)hb_distance(cell, guide->goal);
    return HB_OK;
}
