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

HbStatus hb_focal_start(HbFocal *focal, HbContext *context, const HbWrap *wrap, const HbPacked *map,
                        int64_t radius, const HbPacked *centres) {
    HB_ASSERT(radius >= 0);
    const int64_t farthest = wrap->radius ? wrap->radius : 4 * (int64_t)HB_COORD_MAX;
    *focal = (HbFocal){.batch = {.context = context, .radius = hb_min(radius, farthest)},
                       .wrap = *wrap,
                       .shifts = hb_world_shifts(wrap)};
    if (hb_disk_meets_itself(wrap, focal->batch.radius))
        HB_TRY(hb_focal_rows_start(&focal->rows, context, wrap, map));
    for (int32_t i = 0; i < focal->shifts.count; i++)
        HB_TRY(hb_cursor_start(&focal->maps[i], context, map));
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
    const int64_t last = focal->rows ? HB_COORD_MAX : first + hb_focal_span(batch->radius) - 1;
    const HbCellRange columns = {{first, -HB_COORD_MAX}, {last, HB_COORD_MAX}};
    const uint64_t enough = hb_memory_budget(batch->context) / BUDGET_PER_FOCAL_CENTRE + 1;
    HB_TRY(hb_list_cells_in(&focal->centres, &focal->wrap, columns, enough, &batch->centres));
    focal->is_cut_short =
        focal->centres.key != HB_KEY_END && focal->centres.strip.q <= columns.high.q;
    if (batch->centres.count > 0) batch->bounds = bounds_of_centres(&batch->centres);
    return hb_reset_summaries(batch->context, &batch->results, batch->centres.count);
}

static HbStatus shift_focal_values(HbFocalBatch *batch, HbCell shift) {
    for (size_t i = 0; i < batch->values.count; i++) {
        batch->values.items[i].q += (int32_t)shift.q;
        batch->values.items[i].r += (int32_t)shift.r;
    }
    return hb_tick(batch->context, (int64_t)batch->values.count / 8);
}

/* Joins the values of the map, moved by `shift`, to the batch's results. */
static HbStatus join_focal_values(HbFocal *focal, HbStripCursor *map, HbCell shift) {
    HbFocalBatch *batch = &focal->batch;
    const HbCellRange bounds = {hb_subtract(batch->bounds.low, shift),
                                hb_subtract(batch->bounds.high, shift)};
    const HbCellRange near = hb_widen_range(bounds, batch->radius);
    if (near.low.q > HB_COORD_MAX) return HB_OK;
    const int64_t first_near = hb_max(near.low.q, -HB_COORD_MAX);
    HB_TRY(hb_cursor_seek(map, hb_strip_key(HB_MAP, first_near, -HB_COORD_MAX, 0)));
    /* The next batch needs some of these columns again, so a copy of the cursor reads them. */
    HbStripCursor ahead = *map;
    const uint64_t enough = hb_memory_budget(batch->context) / BUDGET_PER_FOCAL_VALUE + 1;
    int64_t batches = 0;
    do {
        if (focal->is_cut_short && ++batches > MOST_VALUE_BATCHES)
            return HB_FAIL_LIMIT(batch->context,
                                 "too many cells within the radius for the memory limit of %s",
                                 hb_bytes_text(hb_memory_budget(batch->context)).text);
        HB_TRY(hb_list_cells_in(&ahead, &focal->wrap, near, enough, &batch->values));
        if (batch->values.count == 0) break;
        HB_TRY(shift_focal_values(batch, shift));
        HB_TRY(hb_suits_dense_focal(batch) ? hb_dense_focal(&focal->dense, batch)
                                           : hb_sparse_focal(&focal->sparse, batch));
    } while (batch->values.count >= enough);
    return HB_OK;
}

static HbStatus sum_focal_batch(HbFocal *focal) {
    if (focal->rows) return hb_focal_by_rows(focal->rows, &focal->batch);
    for (int32_t i = 0; i < focal->shifts.count; i++)
        HB_TRY(join_focal_values(focal, &focal->maps[i], focal->shifts.items[i]));
    return HB_OK;
}

HbStatus hb_focal_next(HbFocal *focal, HbCell *centre, HbSummary *summary) {
    HbFocalBatch *batch = &focal->batch;
    while (focal->next == batch->centres.count) {
        if (focal->centres.key == HB_KEY_END) return HB_DONE;
        HB_TRY(read_focal_centres(focal));
        if (batch->centres.count > 0) HB_TRY(sum_focal_batch(focal));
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
