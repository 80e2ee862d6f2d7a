#include "core/search/costs/guide.h"

#include "core/base/hash.h"
#include "core/base/pool.h"
#include "core/search/index/bounds.h"

#include <math.h>

/* Whole values are stored as offsets from their least. */
static double least_in_strip(const HbStrip *strip) {
    if (strip->form != HB_VALUES_F32 && strip->form != HB_VALUES_F64) return strip->base;
    double least = HUGE_VAL;
    for (int32_t first = 0; first < HB_STRIP_CELLS; first += 8) {
        double values[8];
        if (!(strip->bits >> first & UINT8_MAX)) continue;
        const double least_of_eight = hb_eight_values(strip, first, values);
        least = least_of_eight < least ? least_of_eight : least;
    }
    return least;
}

HbStatus hb_least_value(HbContext *context, const HbPacked *map, double *least) {
    HbReader reader = hb_reader(context, map);
    reader.status = HB_OK; /* the limit on cells is for those searched */
    HbStrip strip;
    *least = map->count ? HUGE_VAL : 0;
    while (hb_next_strip(&reader, &strip))
        *least = fmin(*least, least_in_strip(&strip));
    return reader.status;
}

/* A search with no guide visits about 3 steps^2 cells, each for the time of reading 32 bytes. */
static bool repays_reading(const HbPacked *map, int64_t steps) {
    return 3 * 32 * (double)steps * (double)steps >= (double)map->size;
}

HbStatus hb_least_cost(HbContext *context, HbSource *costs, double promised, int64_t steps,
                       double *least) {
    if (!costs->knows_least && !costs->read_window && !(promised > 0) &&
        repays_reading(&costs->packed, steps)) {
        HB_TRY(hb_least_value(context, &costs->packed, &costs->least));
        costs->knows_least = true;
    }
    *least = fmax(fmax(promised, 0), costs->knows_least ? costs->least : 0);
    return HB_OK;
}

struct HbGuide {
    HbCell goal;
    double least;
    HbView costs;
    HbIndexBounds index;
    HbHash units; /* the index's bounds, by the id of a square's corner */
    HbPool pool;
    bool may_have_route; /* some cell was not cut off, so the search will run its course */
};

HbStatus hb_start_guide(HbContext *context, HbSource *costs, double least, HbCell goal,
                        HbGuide **guide) {
    HB_TRY(hb_allocate_zeroed(context, guide, 1, sizeof **guide));
    HbGuide *made = *guide;
    *made = (HbGuide){.goal = goal, .least = least, .costs = hb_view(context, costs)};
    if (!costs->index) return HB_OK;
    HbSquare square;
    double reals[HB_SQUARE_CELLS];
    HB_TRY(hb_read_square(&made->costs, hb_square_corner(goal), &square, reals));
    return hb_open_index_bounds(&made->index, context, costs,
                                (HbSquareCell){.square = &square, .index = hb_square_index(goal)});
}

static HbStatus add_guide_square(HbGuide *guide, HbCell corner, void **units) {
    HbContext *context = guide->costs.context;
    HbSquare square;
    double reals[HB_SQUARE_CELLS];
    HB_TRY(hb_read_square(&guide->costs, corner, &square, reals));
    HB_TRY(hb_pool_take(context, &guide->pool, HB_SQUARE_CELLS * sizeof(int32_t), units));
    HB_TRY(hb_bound_square(&guide->index, &square, *units));
    return hb_hash_put(context, &guide->units, hb_cell_id(corner), *units);
}

HbStatus hb_guide_bound(HbGuide *guide, HbCell cell, double *bound) {
    *bound = guide->least * (double)hb_distance(cell, guide->goal);
    if (!guide->index.rows) return HB_OK;
    if (!guide->may_have_route) {
        bool is_cut_off = false;
        HB_TRY(hb_is_cut_off(&guide->index, cell, &is_cut_off));
        guide->may_have_route = !is_cut_off;
        if (is_cut_off) *bound = HUGE_VAL;
    }
    const HbCell corner = hb_square_corner(cell);
    void *units = hb_hash_get(&guide->units, hb_cell_id(corner));
    if (!units) HB_TRY(add_guide_square(guide, corner, &units));
    *bound = fmax(*bound, guide->index.unit * ((int32_t *)units)[hb_square_index(cell)]);
    return HB_OK;
}
