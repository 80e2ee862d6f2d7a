/* Each rhombus is a rectangle in coordinates of its own: from a centre at (u, v) it covers u + 1 to
 * u + radius, and v to v + radius. The u axis is cut into blocks of `radius`, so a rectangle is the
 * end of one block and the start of the next. Every v that a block's values have is a leaf of a
 * segment tree, and a sweep along u adds the values to it. On passing a rectangle's far side, the
 * tree holds the part of it that is in the block. A sweep the other way serves the rectangles that
 * begin in the block. */
#include "core/terrain/focal_sparse.h"

enum {
    RHOMBUS_COUNT = 3,

    SWEEP_BIAS = 1 << 29 /* makes every coordinate positive */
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

static HbStatus order_along_u(HbContext *context, const HbCellList *list, int32_t rhombus,
                              HbPairs *order) {
    HB_TRY(HB_RESERVE(context, *order, list->count));
    order->count = list->count;
    for (size_t i = 0; i < list->count; i++) {
        order->items[i] =
            (HbPair){(uint64_t)sweep_coordinate(&list->items[i], rhombus, SWEEP_U), i};
        HB_TRY(hb_tick(context, 1));
    }
    return hb_sort_pairs(context, order->items, order->count);
}

/* Some of a list's cells that come one after another in order of u. */
typedef struct SweptCells {
    const HbPair *items;
    size_t count;
} SweptCells;

typedef struct SweptBlock {
    int32_t rhombus;
    SweptCells values, centres; /* those whose rectangles meet it */
    size_t ending;              /* how many of those began in the block before; they come first */
} SweptBlock;

static HbStatus order_along_v(HbContext *context, const HbCellList *list, SweptCells cells,
                              int32_t rhombus, HbPairs *order) {
    HB_TRY(HB_RESERVE(context, *order, cells.count));
    order->count = cells.count;
    for (size_t i = 0; i < cells.count; i++) {
        const HbMapCell *cell = &list->items[cells.items[i].value];
        order->items[i] = (HbPair){(uint64_t)sweep_coordinate(cell, rhombus, SWEEP_V), i};
        HB_TRY(hb_tick(context, 1));
    }
    return hb_sort_pairs(context, order->items, order->count);
}

/* Finds each value's leaf and each centre's span of leaves. */
static HbStatus plant_sweep_tree(HbSparseFocal *sparse, const HbFocalBatch *batch,
                                 const SweptBlock *block) {
    HbContext *context = batch->context;
    HB_TRY(order_along_v(context, &batch->values, block->values, block->rhombus,
                         &sparse->values_by_v));
    HB_TRY(order_along_v(context, &batch->centres, block->centres, block->rhombus,
                         &sparse->centres_by_v));
    HB_TRY(HB_RESERVE(context, sparse->leaves, block->values.count));
    HB_TRY(HB_RESERVE(context, sparse->spans, block->centres.count));
    HbPair *values = sparse->values_by_v.items;
    uint32_t count = 0; /* values[0 .. count).key become the distinct v */
    for (size_t i = 0; i < block->values.count; i++) {
        if (count == 0 || values[count - 1].key != values[i].key)
            values[count++].key = values[i].key;
        sparse->leaves.items[values[i].value] = count - 1;
        HB_TRY(hb_tick(context, 1));
    }
    HbIndexRange span = {0, 0};
    int64_t widest = 1;
    for (size_t i = 0; i < block->centres.count; i++) {
        const HbPair centre = sparse->centres_by_v.items[i];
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
    return HB_OK;
}

static void add_to_sweep_tree(HbSparseFocal *sparse, uint32_t leaf, double value) {
    HbSummary *tree = sparse->tree.items;
    uint32_t node = sparse->leaf_count + leaf;
    for (uint32_t level = 0; level < sparse->levels; level++, node /= 2)
        tree[node] = hb_join_summaries(tree[node], hb_summary_of(value));
}

/* Node 0 is always empty. Joining it is quicker than a branch that cannot be predicted. */
static HbSummary join_sweep_span(const HbSparseFocal *sparse, HbIndexRange span) {
    HbSummary total = hb_empty_summary();
    const HbSummary *tree = sparse->tree.items;
    uint32_t first = sparse->leaf_count + span.first;
    uint32_t end = sparse->leaf_count + span.end;
    for (; first < end; first = (first + 1) / 2, end /= 2)
        total = hb_join_summaries(total, hb_join_summaries(tree[(size_t)first * (first % 2)],
                                                           tree[(size_t)(end - 1) * (end % 2)]));
    return total;
}

/* Forward for the rectangles that end in the block, and backward for those that begin in it. */
static HbStatus sweep_block(HbSparseFocal *sparse, HbFocalBatch *batch, const SweptBlock *block,
                            bool forward) {
    HbContext *context = batch->context;
    const SweptCells values = block->values, centres = block->centres;
    const size_t served = forward ? block->ending : centres.count - block->ending;
    HB_TRY(hb_reset_summaries(context, &sparse->tree, 2 * (size_t)sparse->leaf_count));
    for (size_t i = 0, added = 0; i < served; i++) {
        const size_t centre = forward ? i : centres.count - 1 - i;
        const uint64_t u = centres.items[centre].key;
        for (; added < values.count; added++) {
            const size_t at = forward ? added : values.count - 1 - added;
            const HbPair value = values.items[at];
            if (value.key <= u || value.key > u + (uint64_t)batch->radius) break;
            add_to_sweep_tree(sparse, sparse->leaves.items[at],
                              batch->values.items[value.value].value);
            HB_TRY(hb_tick(context, 2));
        }
        sparse->parts.items[centre] = join_sweep_span(sparse, sparse->spans.items[centre]);
        HB_TRY(hb_tick(context, 2));
    }
    return HB_OK;
}

static HbStatus join_block(HbSparseFocal *sparse, HbFocalBatch *batch, const SweptBlock *block) {
    HB_TRY(plant_sweep_tree(sparse, batch, block));
    HB_TRY(HB_RESERVE(batch->context, sparse->parts, block->centres.count));
    HB_TRY(sweep_block(sparse, batch, block, true));
    HB_TRY(sweep_block(sparse, batch, block, false));
    /* The results lie scattered. In a loop this short, the processor waits for many at once. */
    for (size_t i = 0; i < block->centres.count; i++) {
        HbSummary *result = &batch->results.items[block->centres.items[i].value];
        *result = hb_join_summaries(*result, sparse->parts.items[i]);
        HB_TRY(hb_tick(batch->context, 1));
    }
    return HB_OK;
}

/* Moves `at` on to the first cell whose u is at least this. */
static size_t advance_to_u(const HbPairs *order, size_t at, int64_t u) {
    while (at < order->count && (int64_t)order->items[at].key < u)
        at++;
    return at;
}

/* Only blocks that have values are visited. */
static HbStatus sweep_rhombus(HbSparseFocal *sparse, HbFocalBatch *batch, int32_t rhombus) {
    const HbPairs *values = &sparse->values, *centres = &sparse->centres;
    const int64_t radius = batch->radius;
    for (size_t value = 0, centre = 0; value < values->count;) {
        const int64_t start = (int64_t)values->items[value].key / radius * radius;
        const size_t values_end = advance_to_u(values, value, start + radius);
        centre = advance_to_u(centres, centre, start - radius);
        const size_t middle = advance_to_u(centres, centre, start - 1);
        const size_t centres_end = advance_to_u(centres, middle, start + radius - 1);
        const SweptBlock block = {rhombus,
                                  {values->items + value, values_end - value},
                                  {centres->items + centre, centres_end - centre},
                                  middle - centre};
        value = values_end;
        HB_TRY(hb_tick(batch->context, (int64_t)block.values.count));
        if (block.centres.count == 0) continue;
        HB_TRY(join_block(sparse, batch, &block));
    }
    return HB_OK;
}

static HbStatus add_own_values(HbFocalBatch *batch) {
    const HbCellList *values = &batch->values;
    size_t at = 0;
    for (size_t i = 0; i < batch->centres.count; i++) {
        if (hb_advance_to_cell(values, hb_listed_cell(&batch->centres.items[i]), &at))
            batch->results.items[i] =
                hb_join_summaries(batch->results.items[i], hb_summary_of(values->items[at].value));
        HB_TRY(hb_tick(batch->context, 1));
    }
    return HB_OK;
}

HbStatus hb_sparse_focal(HbSparseFocal *sparse, HbFocalBatch *batch) {
    HB_TRY(add_own_values(batch));
    if (batch->radius == 0) return HB_OK;
    for (int32_t rhombus = 0; rhombus < RHOMBUS_COUNT; rhombus++) {
        HB_TRY(order_along_u(batch->context, &batch->values, rhombus, &sparse->values));
        HB_TRY(order_along_u(batch->context, &batch->centres, rhombus, &sparse->centres));
        HB_TRY(sweep_rhombus(sparse, batch, rhombus));
    }
    return HB_OK;
}
