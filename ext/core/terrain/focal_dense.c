/* The batch is cut into patches small enough for the processor's cache. A patch, with a margin of
 * `radius` cells all round, is laid out in an array column after column. A step in any direction is
 * then a fixed step in the array: 1 for direction 5, `height` for 0, and `height - 1` for 1. So one
 * routine slides a window along each axis. A window that runs off the end of a column holds
 * nonsense, but no centre asks for such a window. */
#include "core/terrain/focal_dense.h"

enum {
    DENSE_AREA_PER_CELL = 6,    /* about where the two methods take the same time */
    LARGEST_PATCH = 1 << 20,    /* of 96 bytes a cell */
    BUDGET_PER_PATCH_CELL = 400 /* bytes, so that a patch takes under a quarter of it */
};

typedef struct FocalPatch {
    HbCellRange centres, whole;
    size_t height, area; /* of the whole */
} FocalPatch;

static int64_t range_area(HbCellRange range) {
    return (range.high.q - range.low.q + 1) * (range.high.r - range.low.r + 1);
}

static HbCellRange patch_centres(const HbFocalBatch *batch, int64_t first_row) {
    const int64_t last_row = first_row + hb_focal_span(batch->radius) - 1;
    return (HbCellRange){{batch->bounds.low.q, first_row},
                         {batch->bounds.high.q, hb_min(last_row, batch->bounds.high.r)}};
}

bool hb_suits_dense_focal(const HbFocalBatch *batch) {
    const int64_t cells = (int64_t)(batch->centres.count + batch->values.count);
    const HbCellRange first = patch_centres(batch, batch->bounds.low.r);
    const int64_t affordable = (int64_t)(hb_memory_budget(batch->context) / BUDGET_PER_PATCH_CELL);
    return range_area(hb_widen_range(batch->bounds, batch->radius)) <=
               DENSE_AREA_PER_CELL * cells &&
           range_area(hb_widen_range(first, batch->radius)) <= hb_min(LARGEST_PATCH, affordable);
}

static size_t patch_index(const FocalPatch *patch, const HbMapCell *cell) {
    return (size_t)(cell->q - patch->whole.low.q) * patch->height +
           (size_t)(cell->r - patch->whole.low.r);
}

/* The listed cells of column q that are in the rows of `range`. */
static HbIndexRange listed_in_column(const HbCellList *list, int64_t q, HbCellRange range) {
    return (HbIndexRange){(uint32_t)hb_find_listed(list, (HbCell){q, range.low.r}),
                          (uint32_t)hb_find_listed(list, (HbCell){q, range.high.r + 1})};
}

static bool patch_has_values(const HbFocalBatch *batch, const FocalPatch *patch) {
    for (int64_t q = patch->whole.low.q; q <= patch->whole.high.q; q++) {
        const HbIndexRange range = listed_in_column(&batch->values, q, patch->whole);
        if (range.first < range.end) return true;
    }
    return false;
}

static HbStatus fill_patch(const HbFocalBatch *batch, const FocalPatch *patch, HbSummaries *array) {
    HB_TRY(hb_reset_summaries(batch->context, array, patch->area));
    const HbCellList *list = &batch->values;
    for (int64_t q = patch->whole.low.q; q <= patch->whole.high.q; q++) {
        const HbIndexRange range = listed_in_column(list, q, patch->whole);
        for (size_t i = range.first; i < range.end; i++)
            array->items[patch_index(patch, &list->items[i])] = hb_summary_of(list->items[i].value);
    }
    return HB_OK;
}

/* out[i] becomes the join of `length` summaries, `step` apart, from in[i] on. Where those would
 * pass the end of the array, it is only some of them. */
static HbStatus slide_window(HbContext *context, HbDenseFocal *dense, const HbSummary *in,
                             size_t step, size_t length, HbSummary *out) {
    const size_t count = dense->values.count;
    const size_t block = step * length;
    for (size_t start = 0; start < count; start += block) {
        /* From each cell to the end of its block. */
        const size_t end = start + block < count ? start + block : count;
        size_t i = end;
        for (; i > start && i + step > end; i--)
            out[i - 1] = in[i - 1];
        for (; i > start; i--)
            out[i - 1] = hb_join_summaries(in[i - 1], out[i - 1 + step]);

        /* And on into the next block. `running` holds a total for each of the `step` lines. */
        const size_t reach = block - step < count - end ? block - step : count - end;
        HbSummary *running = dense->running.items;
        for (size_t j = 0, line = 0; j < reach; j++, line = line + 1 == step ? 0 : line + 1) {
            running[line] = j < step ? in[end + j] : hb_join_summaries(running[line], in[end + j]);
            out[start + step + j] = hb_join_summaries(out[start + step + j], running[line]);
        }
        HB_TRY(hb_tick(context, (int64_t)(end - start)));
    }
    return HB_OK;
}

/* Finds the patch's centres in the batch, as a range of indexes for each column. */
static HbStatus find_patch_centres(HbDenseFocal *dense, const HbFocalBatch *batch,
                                   const FocalPatch *patch) {
    dense->columns.count = 0;
    for (int64_t q = patch->centres.low.q; q <= patch->centres.high.q; q++)
        HB_PUSH(batch->context, dense->columns,
                listed_in_column(&batch->centres, q, patch->centres));
    return HB_OK;
}

/* Joins to each centre's result the summary that lies `offset` from it in the array. */
static void gather_patch(const HbDenseFocal *dense, HbFocalBatch *batch, const FocalPatch *patch,
                         const HbSummary *array, HbCell offset) {
    const size_t shift = (size_t)(offset.q * (int64_t)patch->height + offset.r);
    const HbMapCell *centres = batch->centres.items;
    HbSummary *results = batch->results.items;
    for (size_t column = 0; column < dense->columns.count; column++) {
        const HbIndexRange range = dense->columns.items[column];
        for (size_t i = range.first; i < range.end; i++)
            results[i] =
                hb_join_summaries(results[i], array[patch_index(patch, &centres[i]) + shift]);
    }
}

static HbStatus sum_patch(HbDenseFocal *dense, HbFocalBatch *batch, const FocalPatch *patch) {
    HbContext *context = batch->context;
    HB_TRY(fill_patch(batch, patch, &dense->values));
    HB_TRY(find_patch_centres(dense, batch, patch));
    gather_patch(dense, batch, patch, dense->values.items, (HbCell){0, 0});
    if (batch->radius == 0) return HB_OK;

    HB_TRY(HB_RESERVE(context, dense->lines, patch->area));
    HB_TRY(HB_RESERVE(context, dense->rhombi, patch->area));
    HB_TRY(HB_RESERVE(context, dense->running, patch->height));
    const int64_t radius = batch->radius;
    const struct {
        size_t short_step, long_step; /* along the sides of `radius` and `radius + 1` cells */
        HbCell first;                 /* the corner that comes first in the array */
    } rhombi[] = {{patch->height, 1, {1, -radius}},
                  {1, patch->height - 1, {-radius, 0}},
                  {patch->height - 1, patch->height, {-radius, radius}}};
    for (size_t i = 0; i < HB_COUNT_OF(rhombi); i++) {
        HB_TRY(slide_window(context, dense, dense->values.items, rhombi[i].short_step,
                            (size_t)radius, dense->lines.items));
        HB_TRY(slide_window(context, dense, dense->lines.items, rhombi[i].long_step,
                            (size_t)radius + 1, dense->rhombi.items));
        gather_patch(dense, batch, patch, dense->rhombi.items, rhombi[i].first);
    }
    return HB_OK;
}

HbStatus hb_dense_focal(HbDenseFocal *dense, HbFocalBatch *batch) {
    for (int64_t row = batch->bounds.low.r; row <= batch->bounds.high.r;
         row += hb_focal_span(batch->radius)) {
        FocalPatch patch = {.centres = patch_centres(batch, row)};
        patch.whole = hb_widen_range(patch.centres, batch->radius);
        patch.height = (size_t)(patch.whole.high.r - patch.whole.low.r + 1);
        patch.area = (size_t)range_area(patch.whole);
        if (patch_has_values(batch, &patch)) HB_TRY(sum_patch(dense, batch, &patch));
        HB_TRY(hb_tick(batch->context, patch.whole.high.q - patch.whole.low.q));
    }
    return HB_OK;
}
