#include "core/packed/wrapped.h"

HbStatus hb_wrapped_get(HbView *view, const HbWrap *wrap, HbCell cell, int32_t dir, bool *found,
                        double *value) {
    cell = hb_wrap(wrap, cell);
    HB_TRY(hb_view_get(view, cell, dir, found, value));
    if (!view->source || view->source->packed.kind != HB_EDGES) return HB_OK;
    const HbCell across = hb_neighbour(cell, dir);
    if (hb_in_world(wrap, across)) return HB_OK;

    bool has_twin = false;
    double material = 0;
    HB_TRY(hb_view_get(view, hb_wrap(wrap, across), hb_opposite(dir), &has_twin, &material));
    if (has_twin && value && (!*found || material < *value)) *value = material;
    *found = *found || has_twin;
    return HB_OK;
}
