/* A cell's nearest copy is always in the nearest copy of its offset row, so a neighbourhood is one
 * span of each row. With x = 2 q + r, a row that is d from the centre's is covered for 2 radius - d
 * on each side. Rows near the centre's may so be covered whole, and those are one range of a
 * segment tree that has a leaf for each row.
 *
 *           / 1 | 2    \          The other spans all cross a cut: an upright line that is within
 *          /    |       \         `radius` of the centre in x. That leaves four parts, each a range
 *     ~~~~~~~~~~~~ * ~~~~~~~~~    of rows with one slanting side. Many centres share a cut. For
 *          \    |       /         each part a slanting line sweeps away from it, adds the values to
 *           \ 3 | 4    /          the tree, and reads the tree on reaching a centre's side.
 *
 * A q layout is taken as an r layout with the axes swapped. */
#include "core/terrain/focal_rows.h"

#include "core/base/sort.h"

struct HbFocalRows {
    HbContext *context;
    bool swaps_axes;
    int64_t width, height; /* in x and in rows; 0 where the world does not wrap */
    HbCellList values;
    HbPairs by_x;     /* the values' indexes */
    HbPairs by_row;   /* one for each row that has values */
    HbSummaries tree; /* node n joins nodes 2 n and 2 n + 1; the rows are the second half */
    HbPairs centres_by_x, swept_values, swept_centres;
};

typedef struct RowPlace {
    int64_t x, row;
} RowPlace;

typedef struct DiskPart {
    int64_t cut;          /* the first x on its right */
    int64_t across, down; /* 1 or -1: away from the cut in x, and from the centre in rows */
    int64_t reach;        /* in x, along the centre's own row */
    int64_t first, last;  /* its rows, less the centre's */
} DiskPart;

static int64_t wrap_row_x(const HbFocalRows *rows, int64_t x) {
    return rows->width ? hb_floor_mod(x, rows->width) : x;
}

static RowPlace row_place(const HbFocalRows *rows, const HbMapCell *cell) {
    const int64_t row = rows->swaps_axes ? cell->q : cell->r;
    return (RowPlace){wrap_row_x(rows, 2 * ((int64_t)cell->q + cell->r) - row), row};
}

/* The cells' indexes, keyed and sorted by x or else by row. */
static HbStatus order_row_places(const HbFocalRows *rows, const HbCellList *cells, bool by_x,
                                 HbPairs *order) {
    HB_TRY(HB_RESERVE(rows->context, *order, cells->count));
    order->count = cells->count;
    for (size_t i = 0; i < cells->count; i++) {
        const RowPlace at = row_place(rows, &cells->items[i]);
        order->items[i] = (HbPair){hb_sort_key(by_x ? at.x : at.row), i};
        HB_TRY(hb_tick(rows->context, 1));
    }
    return hb_sort_pairs(rows->context, order->items, order->count);
}

/* How many of the sorted pairs are keyed by a smaller number. */
static size_t count_keys_below(const HbPairs *order, int64_t number) {
    size_t low = 0;
    for (size_t high = order->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (order->items[middle].key < hb_sort_key(number))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

HbStatus hb_focal_rows_start(HbFocalRows **rows, HbContext *context, const HbWrap *wrap,
                             const HbPacked *map) {
    const bool swaps = !hb_staggers_rows(wrap->layout);
    HB_TRY(HB_NEW(context, *rows, 1));
    HbFocalRows *work = *rows;
    *work = (HbFocalRows){.context = context,
                          .swaps_axes = swaps,
                          .width = 2 * (swaps ? wrap->rows : wrap->cols),
                          .height = swaps ? wrap->cols : wrap->rows};
    HB_TRY(hb_list_cells(context, wrap, map, &work->values));
    HB_TRY(order_row_places(work, &work->values, false, &work->by_x));
    for (size_t i = 0; i < work->by_x.count; i++) {
        if (i == 0 || work->by_x.items[i].key != work->by_x.items[i - 1].key)
            HB_PUSH(context, work->by_row, work->by_x.items[i]);
        HB_TRY(hb_tick(context, 1));
    }
    HB_TRY(order_row_places(work, &work->values, true, &work->by_x));
    return hb_reset_summaries(context, &work->tree, 2 * work->by_row.count);
}

/* The node of the first row that is this one or later. */
static size_t row_leaf(const HbFocalRows *rows, int64_t row) {
    return rows->by_row.count + count_keys_below(&rows->by_row, row);
}

static void join_row_range(const HbFocalRows *rows, int64_t first_row, int64_t last_row,
                           HbSummary *total) {
    const HbSummary *tree = rows->tree.items;
    for (size_t first = row_leaf(rows, first_row), end = row_leaf(rows, last_row + 1); first < end;
         first /= 2, end /= 2) {
        if (first % 2) *total = hb_join_summaries(*total, tree[first++]);
        if (end % 2) *total = hb_join_summaries(*total, tree[--end]);
    }
}

/* 0 for the first x on the part's side of its cut, and negative on the other side. */
static int64_t way_from_cut(DiskPart part, int64_t x) {
    return part.across > 0 ? x - part.cut : part.cut - 1 - x;
}

/* Lists the values from the cut outward, at most once round the world, in the sweep's order. */
static HbStatus order_swept_values(HbFocalRows *rows, DiskPart part, int64_t radius) {
    const size_t count = rows->by_x.count;
    const size_t start = count_keys_below(&rows->by_x, wrap_row_x(rows, part.cut));
    rows->swept_values.count = 0;
    for (size_t i = 0; i < count; i++) {
        const HbPair value =
            rows->by_x.items[(start + (part.across > 0 ? i : count - 1 - i)) % count];
        const RowPlace at = row_place(rows, &rows->values.items[value.value]);
        const int64_t way = wrap_row_x(rows, way_from_cut(part, at.x));
        if (way < 0 || way > part.reach + radius) break;
        HB_PUSH(rows->context, rows->swept_values,
                (HbPair){hb_sort_key(way + part.down * at.row), value.value});
        HB_TRY(hb_tick(rows->context, 2));
    }
    return hb_sort_pairs(rows->context, rows->swept_values.items, rows->swept_values.count);
}

/* Where rows wrap, a centre stands for its copies above and below too. Each is listed as the
 * centre's index in the low 32 bits, under the copy's row. */
static HbStatus order_swept_centres(HbFocalRows *rows, const HbFocalBatch *batch, DiskPart part,
                                    HbIndexRange centres) {
    const int64_t height = rows->height;
    rows->swept_centres.count = 0;
    for (size_t i = centres.first; i < centres.end; i++) {
        const uint64_t index = rows->centres_by_x.items[i].value;
        const RowPlace at = row_place(rows, &batch->centres.items[index]);
        const int64_t side = way_from_cut(part, at.x) + part.reach;
        for (int64_t row = at.row - height; row <= at.row + height; row += hb_max(height, 1))
            if (!height || (row + part.last >= 0 && row + part.first < height))
                HB_PUSH(rows->context, rows->swept_centres,
                        (HbPair){hb_sort_key(side + part.down * row), (uint64_t)row << 32 | index});
        HB_TRY(hb_tick(rows->context, 2));
    }
    return hb_sort_pairs(rows->context, rows->swept_centres.items, rows->swept_centres.count);
}

static size_t swept_value_leaf(const HbFocalRows *rows, size_t i) {
    const HbMapCell *cell = &rows->values.items[rows->swept_values.items[i].value];
    return row_leaf(rows, rows->swaps_axes ? cell->q : cell->r);
}

/* Joins one part of each centre's disk to its result. Finds the tree empty, and leaves it so. */
static HbStatus sweep_disk_part(HbFocalRows *rows, HbFocalBatch *batch, DiskPart part,
                                HbIndexRange centres) {
    if (part.first > part.last) return HB_OK;
    HB_TRY(order_swept_values(rows, part, batch->radius));
    HB_TRY(order_swept_centres(rows, batch, part, centres));
    const HbPair *values = rows->swept_values.items;
    HbSummary *tree = rows->tree.items;
    size_t added = 0;
    for (size_t i = 0; i < rows->swept_centres.count; i++) {
        const HbPair centre = rows->swept_centres.items[i];
        for (; added < rows->swept_values.count && values[added].key <= centre.key; added++) {
            const HbSummary value = hb_summary_of(rows->values.items[values[added].value].value);
            for (size_t node = swept_value_leaf(rows, added); node > 0; node /= 2)
                tree[node] = hb_join_summaries(tree[node], value);
            HB_TRY(hb_tick(rows->context, 4));
        }
        const int64_t row = (int32_t)(centre.value >> 32);
        join_row_range(rows, row + part.first, row + part.last,
                       &batch->results.items[(uint32_t)centre.value]);
        HB_TRY(hb_tick(rows->context, 8));
    }
    while (added-- > 0) {
        for (size_t node = swept_value_leaf(rows, added); tree[node].count > 0; node /= 2)
            tree[node] = hb_empty_summary();
        HB_TRY(hb_tick(rows->context, 2));
    }
    return HB_OK;
}

HbStatus hb_focal_by_rows(HbFocalRows *rows, HbFocalBatch *batch) {
    const int64_t height = rows->height, radius = batch->radius;
    const int64_t above = height ? hb_min(radius, height / 2) : radius;
    const int64_t below = height ? hb_min(radius, height / 2 - 1) : radius;
    const int64_t whole = rows->width ? hb_max(2 * radius + 1 - rows->width / 2, -1) : -1;
    const HbPairs *order = &rows->centres_by_x;
    HB_TRY(order_row_places(rows, &batch->centres, true, &rows->centres_by_x));
    const DiskPart whole_rows = {0, 1, 1, INT32_MAX, -hb_min(whole, above), hb_min(whole, below)};
    HB_TRY(sweep_disk_part(rows, batch, whole_rows, (HbIndexRange){0, (uint32_t)order->count}));
    for (HbIndexRange centres = {0, 0}; centres.first < order->count; centres.first = centres.end) {
        const int64_t cut = hb_key_number(order->items[centres.first].key) + radius;
        centres.end = (uint32_t)count_keys_below(order, cut + radius + 1);
        for (int64_t across = -1; across <= 1; across += 2) {
            const DiskPart upper = {cut, across, -1, 2 * radius, -above, -hb_max(whole, 0) - 1};
            const DiskPart lower = {cut, across, 1, 2 * radius, whole + 1, below};
            HB_TRY(sweep_disk_part(rows, batch, upper, centres));
            HB_TRY(sweep_disk_part(rows, batch, lower, centres));
        }
    }
    return HB_OK;
}
