#include "core/packed/view.h"

enum {
    FEWEST_VIEW_SLOTS = 32,
    MOST_VIEW_SLOTS = 8192,
    UNUSED_SLOT_ROW = 1
};

static const HbStrip no_strips[HB_DIRS];

static HbStatus grow_view(HbView *view) {
    const size_t dirs = (size_t)hb_kind_dirs(view->source->packed.kind);
    HbView grown = *view;
    grown.windows = NULL;
    grown.misses = 0;
    grown.slot_count = view->slot_count ? 4 * view->slot_count : FEWEST_VIEW_SLOTS;
    grown.dirs = (uint32_t)dirs;
    HB_TRY(hb_resize(view->context, &grown.windows, grown.slot_count * dirs, sizeof(HbStrip)));
    for (size_t slot = 0; slot < grown.slot_count; slot++) {
        grown.windows[slot * dirs].q = 0;
        grown.windows[slot * dirs].r = UNUSED_SLOT_ROW;
    }
    for (size_t slot = 0; slot < view->slot_count; slot++) {
        const HbStrip *window = view->windows + slot * dirs;
        if (window->r != UNUSED_SLOT_ROW)
            memcpy(hb_view_slot(&grown, window->q, window->r), window, dirs * sizeof *window);
    }
    hb_free(view->context, view->windows);
    *view = grown;
    return HB_OK;
}

static HbRowSpan forecast_rows(HbForecast forecast, int32_t q) {
    const int64_t across = q - forecast.centre.q;
    if (hb_abs(across) >= forecast.radius) return (HbRowSpan){1, 0};
    return (HbRowSpan){(int32_t)(forecast.centre.r - forecast.radius - hb_min(across, 0)),
                       (int32_t)(forecast.centre.r + forecast.radius - hb_max(across, 0))};
}

HbStatus hb_load_view_window(HbView *view, HbCell cell, const HbStrip **strips) {
    *strips = no_strips;
    if (!view->source || !hb_in_range(cell)) return HB_OK;
    const int32_t q = (int32_t)cell.q;
    const int32_t r = hb_strip_start(cell.r);
    /* Most searches are small, and done before the first cache would repay growing. */
    const size_t most_misses =
        view->slot_count == FEWEST_VIEW_SLOTS ? 2 * FEWEST_VIEW_SLOTS : view->slot_count / 2;
    if (view->misses >= most_misses && view->slot_count < MOST_VIEW_SLOTS) HB_TRY(grow_view(view));
    view->misses++;
    HB_TRY(hb_tick(view->context, 16));
    HbStrip *slot = hb_view_slot(view, q, r);
    *strips = slot;
    HbSource *source = view->source;
    return source->read_window
               ? source->read_window(source, q, r, forecast_rows(view->forecast, q), slot)
               : hb_find_strips(view->context, &source->packed, &view->mark, q, r, slot);
}

HbStatus hb_expect_columns(HbView *view, HbCell first, int32_t columns) {
    HB_ASSERT(columns <= HB_MOST_COLUMNS_AT_ONCE);
    HbSource *source = view->source;
    if (!source->read_window || !source->expect_windows || hb_view_has_window(view, first) ||
        !hb_in_range(first) || first.q + columns > HB_COORD_MAX)
        return HB_OK;
    const int32_t q = (int32_t)first.q;
    return source->expect_windows(source, q, columns, hb_strip_start(first.r),
                                  forecast_rows(view->forecast, q));
}

HbStatus hb_view_get(HbView *view, HbCell cell, int32_t dir, bool *found, double *value) {
    const bool is_edge = view->source && view->source->packed.kind == HB_EDGES;
    const HbEdge place = is_edge ? hb_edge(cell, dir) : (HbEdge){cell, dir};
    const HbStrip *strips = NULL;
    HB_TRY(hb_view_window(view, place.cell, &strips));
    const int32_t bit = (int32_t)((uint64_t)place.cell.r % HB_STRIP_CELLS);
    *found = strips[place.dir].bits >> bit & 1;
    if (*found && value) *value = hb_strip_value(&strips[place.dir], bit);
    return HB_OK;
}
