#include "core/terrain/focal.h"

#include <inttypes.h>

/* Bytes of the budget for each that is held at once. They then take at most about 70% of it, which
 * leaves room for a patch of focal_dense.c. */
enum {
    BUDGET_PER_FOCAL_CENTRE = 500,
    BUDGET_PER_FOCAL_VALUE = 330
};

/* Batches of centres that share columns each read the same values, so the work grows as the square
 * of the cells. This bounds it. With the usual budget, a map at the cell limit needs 9. */
enum {
    MOST_VALUE_BATCHES = 16
};

HbStatus hb_focal_start(HbFocal *focal, HbContext *context, const HbPacked *map, int64_t radius,
                        const HbPacked *centres) {
    HB_ASSERT(radius >= 0);
    const int64_t farthest = 4 * (int64_t)HB_COORD_MAX;
    *focal = (HbFocal){.batch = {.context = context, .radius = hb_min(radius, farthest)}};
    HB_TRY(hb_cursor_start(&focal->map, context, map));
    return hb_cursor_start(&focal->centres, context, centres);
}

static HbCellRange bounds_of_centres(const HbCellList *centres) {
    HbCellRange bounds = {hb_listed_cell(&centres->items[0]),
                          hb_listed_cell(&centres->items[centres->count - 1])};
    for (size_t i = 0; i < centres->count; i++) {
        bounds.low.r = hb_min(bounds.low.r, centres->items[i].r);
        bounds.high.r = hb_max(bounds.high.r, centres->items[i].r);
    }
    return bounds;
}

static HbStatus read_focal_centres(HbFocal *focal) {
    HbFocalBatch *batch = &focal->batch;
    const int64_t first = focal->centres.strip.q;
    const HbCellRange columns = {{first, -HB_COORD_MAX},
                                 {first + hb_focal_span(batch->radius) - 1, HB_COORD_MAX}};
    const uint64_t enough = hb_memory_budget(batch->context) / BUDGET_PER_FOCAL_CENTRE + 1;
    HB_TRY(hb_list_cells_in(&focal->centres, columns, enough, &batch->centres));
    focal->is_cut_short =
        focal->centres.key != HB_KEY_END && focal->centres.strip.q <= columns.high.q;
    batch->bounds = bounds_of_centres(&batch->centres);
    return hb_reset_summaries(batch->context, &batch->results, batch->centres.count);
}

static HbStatus join_focal_values(HbFocal *focal) {
    HbFocalBatch *batch = &focal->batch;
    const HbCellRange near = hb_widen_range(batch->bounds, batch->radius);
    const int64_t first_near = hb_max(near.low.q, -HB_COORD_MAX);
    HB_TRY(hb_cursor_seek(&focal->map, hb_strip_key(HB_MAP, first_near, -HB_COORD_MAX, 0)));
    /* The next batch needs some of these columns again, so a copy of the cursor reads them. */
    HbStripCursor ahead = focal->map;
    const uint64_t enough = hb_memory_budget(batch->context) / BUDGET_PER_FOCAL_VALUE + 1;
    int64_t batches = 0;
    do {
        if (focal->is_cut_short && ++batches > MOST_VALUE_BATCHES)
            return HB_FAIL_LIMIT(batch->context,
                                 "too many cells within the radius for the memory limit of %s",
                                 hb_bytes_text(hb_memory_budget(batch->context)).text);
        HB_TRY(hb_list_cells_in(&ahead, near, enough, &batch->values));
        HB_TRY(hb_suits_dense_focal(batch) ? hb_dense_focal(&focal->dense, batch)
                                           : hb_sparse_focal(&focal->sparse, batch));
    } while (batch->values.count >= enough);
    return HB_OK;
}

HbStatus hb_focal_next(HbFocal *focal, HbCell *centre, HbSummary *summary) {
    HbFocalBatch *batch = &focal->batch;
    if (focal->next == batch->centres.count) {
        if (focal->centres.key == HB_KEY_END) return HB_DONE;
        HB_TRY(read_focal_centres(focal));
        HB_TRY(join_focal_values(focal));
        focal->next = 0;
    }
    *centre = hb_listed_cell(&batch->centres.items[focal->next]);
    *summary = batch->results.items[focal->next++];
    if (!isfinite(summary->sum))
        return HB_FAIL(batch->context,
                       "the sum about (%" PRId64 ", %" PRId64 ") is too large for a REAL",
                       centre->q, centre->r);
    return hb_tick(batch->context, 1);
}
