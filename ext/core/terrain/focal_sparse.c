/* Each rhombus is a rectangle in coordinates of its own: from a centre at (u, v) it covers u + 1 to
 * u + radius, and v to v + radius. Every v that the map has is a leaf of a segment tree. A sweep
 * along u adds the values to the tree, and empties it at each multiple of the radius. So on passing
 * a rectangle's far side, the tree holds the part of it beyond such a multiple. A sweep the other
 * way gives the rest. */
#include "core/terrain/focal_sparse.h"

enum {
    RHOMBUS_COUNT = 3,

    SWEEP_BIAS = 1 << 26 /* makes every coordinate positive */
};

typedef enum SweepAxis {
    SWEEP_U,
    SWEEP_V
} SweepAxis;

/* (u, v) is (q, -r), (s, -q) or (r, -s). */
static int64_t sweep_coordinate(const HbMapCell *cell, int32_t rhombus, SweepAxis axis) {
    const int64_t cycle[] = {cell->r, cell->q, -cell->q - cell->r, cell->r};
    return SWEEP_BIAS + (axis == SWEEP_U ? cycle[rhombus + 1] : -cycle[rhombus]);
}

static HbStatus order_along(HbContext *context, const HbCellList *list, int32_t rhombus,
                            SweepAxis axis, HbPairs *order) {
    HB_TRY(HB_RESERVE(context, *order, list->count));
    order->count = list->count;
    for (size_t i = 0; i < list->count; i++) {
        order->items[i] = (HbPair){(uint64_t)sweep_coordinate(&list->items[i], rhombus, axis), i};
        HB_TRY(hb_tick(context, 1));
    }
    return hb_sort_pairs(context, order->items, order->count);
}

static HbStatus order_batch(HbSparseFocal *sparse, const HbFocalBatch *batch, int32_t rhombus,
                            SweepAxis axis) {
    HB_TRY(order_along(batch->context, &batch->values, rhombus, axis, &sparse->values));
    return order_along(batch->context, &batch->centres, rhombus, axis, &sparse->centres);
}

/* From both lists in order of v, finds each value's leaf and each centre's span of leaves. */
static HbStatus plant_sweep_tree(HbSparseFocal *sparse, const HbFocalBatch *batch) {
    HbContext *context = batch->context;
    HbPair *values = sparse->values.items;
    uint32_t count = 0; /* values[0 .. count).key become the distinct v */
    for (size_t i = 0; i < sparse->values.count; i++) {
        if (count == 0 || values[count - 1].key != values[i].key)
            values[count++].key = values[i].key;
        sparse->leaves.items[values[i].value] = count - 1;
        HB_TRY(hb_tick(context, 1));
    }
    HbIndexRange span = {0, 0};
    int64_t widest = 1;
    for (size_t i = 0; i < sparse->centres.count; i++) {
        const HbPair centre = sparse->centres.items[i];
        while (span.first < count && values[span.first].key < centre.key)
            span.first++;
        while (span.end < count && values[span.end].key <= centre.key + (uint64_t)batch->radius)
            span.end++;
        sparse->spans.items[centre.value] = span;
        widest = hb_max(widest, span.end - span.first);
        HB_TRY(hb_tick(context, 1));
    }
    sparse->leaf_count = count;
    sparse->levels = (uint32_t)hb_highest_bit((uint64_t)widest) + 1;
    return hb_reset_summaries(context, &sparse->tree, 2 * (size_t)count);
}

static void add_to_sweep_tree(HbSparseFocal *sparse, uint32_t leaf, double value) {
    HbSummary *tree = sparse->tree.items;
    uint32_t node = sparse->leaf_count + leaf;
    for (uint32_t level = 0; level < sparse->levels; level++, node /= 2)
        tree[node] = hb_join_summaries(tree[node], hb_summary_of(value));
}

/* Part of emptying the whole tree: it clears all that lies above the leaf. */
static void clear_sweep_leaf(HbSparseFocal *sparse, uint32_t leaf) {
    HbSummary *tree = sparse->tree.items;
    for (uint32_t node = sparse->leaf_count + leaf; tree[node].count > 0; node /= 2)
        tree[node] = hb_empty_summary();
}

/* Node 0 is always empty. Joining it is quicker than a branch that cannot be predicted. */
static HbSummary join_sweep_span(const HbSparseFocal *sparse, HbIndexRange span, HbSummary total) {
    const HbSummary *tree = sparse->tree.items;
    uint32_t first = sparse->leaf_count + span.first;
    uint32_t end = sparse->leaf_count + span.end;
    for (; first < end; first = (first + 1) / 2, end /= 2)
        total = hb_join_summaries(total, hb_join_summaries(tree[(size_t)first * (first % 2)],
                                                           tree[(size_t)(end - 1) * (end % 2)]));
    return total;
}

/* A cell as a sweep meets it. Going backward, u is negated, so that it ascends either way. */
typedef struct SweptCell {
    int64_t u;
    size_t index;
} SweptCell;

static SweptCell swept_cell(const HbPairs *order, bool forward, size_t position) {
    const HbPair pair = order->items[forward ? position : order->count - 1 - position];
    return (SweptCell){forward ? (int64_t)pair.key : -(int64_t)pair.key, (size_t)pair.value};
}

static HbStatus clear_swept(HbSparseFocal *sparse, HbContext *context, bool forward, size_t first,
                            size_t end) {
    for (; first < end; first++) {
        const size_t index = swept_cell(&sparse->values, forward, first).index;
        clear_sweep_leaf(sparse, sparse->leaves.items[index]);
        HB_TRY(hb_tick(context, 1));
    }
    return HB_OK;
}

/* Both lists are in order of u. The tree is empty before and after. */
static HbStatus sweep_rhombus(HbSparseFocal *sparse, HbFocalBatch *batch, bool forward) {
    HbContext *context = batch->context;
    const HbPairs *values = &sparse->values;
    size_t first = 0; /* the tree holds the values from `first` up to `next` */
    size_t next = 0;
    for (size_t i = 0; i < sparse->centres.count; i++) {
        const SweptCell centre = swept_cell(&sparse->centres, forward, i);
        const int64_t u = hb_abs(centre.u);
        const int64_t cut = (u / batch->radius + 1) * batch->radius;
        const int64_t from = forward ? cut : -(cut - 1);
        const int64_t to = forward ? u + batch->radius : -(u + 1);
        if (first < next && swept_cell(values, forward, first).u < from) {
            HB_TRY(clear_swept(sparse, context, forward, first, next));
            first = next;
        }
        for (; next < values->count && swept_cell(values, forward, next).u <= to; next++) {
            const SweptCell value = swept_cell(values, forward, next);
            if (value.u < from)
                first = next + 1;
            else
                add_to_sweep_tree(sparse, sparse->leaves.items[value.index],
                                  batch->values.items[value.index].value);
            HB_TRY(hb_tick(context, 2));
        }
        HbSummary *result = &batch->results.items[centre.index];
        if (first < next)
            *result = join_sweep_span(sparse, sparse->spans.items[centre.index], *result);
        HB_TRY(hb_tick(context, 2));
    }
    return clear_swept(sparse, context, forward, first, next);
}

static HbStatus add_own_values(HbFocalBatch *batch) {
    const HbCellList *values = &batch->values;
    size_t at = 0;
    for (size_t i = 0; i < batch->centres.count; i++) {
        if (hb_advance_to_cell(values, hb_listed_cell(&batch->centres.items[i]), &at))
            batch->results.items[i] = hb_summary_of(values->items[at].value);
        HB_TRY(hb_tick(batch->context, 1));
    }
    return HB_OK;
}

HbStatus hb_sparse_focal(HbSparseFocal *sparse, HbFocalBatch *batch) {
    HB_TRY(add_own_values(batch));
    if (batch->radius == 0 || batch->values.count == 0) return HB_OK;
    HB_TRY(HB_RESERVE(batch->context, sparse->leaves, batch->values.count));
    HB_TRY(HB_RESERVE(batch->context, sparse->spans, batch->centres.count));
    for (int32_t rhombus = 0; rhombus < RHOMBUS_COUNT; rhombus++) {
        HB_TRY(order_batch(sparse, batch, rhombus, SWEEP_V));
        HB_TRY(plant_sweep_tree(sparse, batch));
        HB_TRY(order_batch(sparse, batch, rhombus, SWEEP_U));
        HB_TRY(sweep_rhombus(sparse, batch, true));
        HB_TRY(sweep_rhombus(sparse, batch, false));
    }
    return HB_OK;
}
