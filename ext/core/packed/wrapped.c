#include "core/packed/wrapped.h"

#include "core/packed/builder.h"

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

/* The run goes in piece by piece, each as far as the next seam. */
static HbStatus add_wrapped_run(HbBuilder *builder, const HbWrap *wrap, HbRun run) {
    for (int64_t r = run.first; r <= run.last;) {
        const HbCell start = hb_wrap(wrap, (HbCell){run.q, r});
        int64_t first = 0, last = 0;
        hb_world_rows(wrap, start.q, &first, &last);
        last = hb_min(last, start.r + run.last - r);
        HB_TRY(hb_add_run(builder, start.q, start.r, last));
        r += last - start.r + 1;
    }
    return HB_OK;
}

HbStatus hb_wrap_set(HbContext *context, const HbWrap *wrap, const HbPacked *set,
                     HbPacked *wrapped) {
    HbBuilder builder;
    hb_builder_start(&builder, context, HB_SET);
    HbRunReader runs = hb_run_reader(context, set);
    for (HbRun run; hb_next_run(&runs, &run);)
        HB_TRY(add_wrapped_run(&builder, wrap, run));
    HB_TRY(runs.strips.status);
    return hb_builder_finish(&builder, wrapped);
}

HbStatus hb_clip_to_world(HbContext *context, const HbWrap *wrap, const HbPacked *set,
                          HbPacked *clipped) {
    HbBuilder builder;
    hb_builder_start(&builder, context, HB_SET);
    HbReader reader = hb_reader(context, set);
    for (HbStrip strip; hb_next_strip(&reader, &strip);) {
        int64_t first = 0, last = 0;
        hb_world_rows(wrap, strip.q, &first, &last);
        if (hb_max(first, strip.r) <= hb_min(last, strip.r + HB_STRIP_CELLS - 1))
            HB_TRY(hb_add_strip(&builder, &strip, hb_strip_rows(strip.r, first, last)));
    }
    HB_TRY(reader.status);
    return hb_builder_finish(&builder, clipped);
}
