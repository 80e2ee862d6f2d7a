/* A cell's nearest copy is always in the nearest copy of its offset row. So a neighbourhood is one
 * span of each row, which is cut in two by the seam, or is the whole row if it is long enough. The
 * values are sorted by row and column under a segment tree, in which any span, and any block of
 * whole rows, is one range. A q layout is taken as an r layout with the axes swapped. */
#include "core/terrain/focal_rows.h"

#include "core/base/sort.h"

typedef struct FocalRow {
    int32_t row;
    uint32_t first; /* of its values */
} FocalRow;

struct HbFocalRows {
    bool swaps_axes;
    HbLayout layout;
    int64_t width, height;   /* 0 where the world does not wrap */
    HB_ARRAY(FocalRow) rows; /* those that have values, and one more past them all */
    int32_t *cols;           /* of each value */
    HbSummaries tree; /* node n joins nodes 2 n and 2 n + 1; the values are the second half */
};

static HbOffset focal_offset(const HbFocalRows *rows, const HbMapCell *cell) {
    return hb_to_staggered(rows->swaps_axes ? (HbCell){cell->r, cell->q} : hb_listed_cell(cell),
                           rows->layout);
}

static HbStatus plant_row_tree(HbFocalRows *rows, HbContext *context, const HbCellList *values,
                               const HbPair *order) {
    const size_t count = values->count;
    HB_TRY(HB_NEW(context, rows->cols, count));
    HB_TRY(hb_reset_summaries(context, &rows->tree, 2 * count));
    HbSummary *tree = rows->tree.items;
    for (size_t i = 0; i < count; i++) {
        const HbMapCell *cell = &values->items[order[i].value];
        const HbOffset at = focal_offset(rows, cell);
        if (i == 0 || order[i].key != order[i - 1].key)
            HB_PUSH(context, rows->rows, (FocalRow){(int32_t)at.row, (uint32_t)i});
        rows->cols[i] = (int32_t)at.col;
        tree[count + i] = hb_summary_of(cell->value);
        HB_TRY(hb_tick(context, 2));
    }
    HB_PUSH(context, rows->rows, (FocalRow){INT32_MAX, (uint32_t)count});
    for (size_t node = count; node-- > 1;) {
        tree[node] = hb_join_summaries(tree[2 * node], tree[2 * node + 1]);
        HB_TRY(hb_tick(context, 1));
    }
    return HB_OK;
}

HbStatus hb_focal_rows_start(HbFocalRows **rows, HbContext *context, const HbWrap *wrap,
                             const HbPacked *map) {
    const bool swaps = !hb_staggers_rows(wrap->layout);
    const bool is_odd = wrap->layout == HB_ODD_R || wrap->layout == HB_ODD_Q;
    HB_TRY(HB_NEW(context, *rows, 1));
    **rows = (HbFocalRows){.swaps_axes = swaps,
                           .layout = is_odd ? HB_ODD_R : HB_EVEN_R,
                           .width = swaps ? wrap->rows : wrap->cols,
                           .height = swaps ? wrap->cols : wrap->rows};
    HbCellList values;
    HB_TRY(hb_list_cells(context, wrap, map, &values));
    HbPair *order = NULL;
    HB_TRY(HB_NEW(context, order, values.count));
    for (size_t i = 0; i < values.count; i++) {
        order[i] =
            (HbPair){(uint64_t)(focal_offset(*rows, &values.items[i]).row + HB_COORD_MAX), i};
        HB_TRY(hb_tick(context, 1));
    }
    /* The sort is stable, so each row stays in order of column. */
    HB_TRY(hb_sort_pairs(context, order, values.count));
    HB_TRY(plant_row_tree(*rows, context, &values, order));
    hb_free(context, order);
    hb_free(context, values.items);
    return HB_OK;
}

static void join_tree_range(const HbFocalRows *rows, size_t first, size_t end, HbSummary *total) {
    const HbSummary *tree = rows->tree.items;
    const size_t leaves = rows->tree.count / 2;
    for (first += leaves, end += leaves; first < end; first /= 2, end /= 2) {
        if (first % 2) *total = hb_join_summaries(*total, tree[first++]);
        if (end % 2) *total = hb_join_summaries(*total, tree[--end]);
    }
}

/* The first row that is this one or later. */
static const FocalRow *find_focal_row(const HbFocalRows *rows, int64_t row) {
    size_t low = 0;
    for (size_t high = rows->rows.count - 1; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (rows->rows.items[middle].row < row)
            low = middle + 1;
        else
            high = middle;
    }
    return &rows->rows.items[low];
}

/* The row's first value that is in this column or a later one. */
static size_t find_focal_col(const HbFocalRows *rows, const FocalRow *row, int64_t col) {
    size_t low = row->first;
    for (size_t high = row[1].first; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (rows->cols[middle] < col)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* `length` columns from `col` on, which are fewer than the world has. */
static void join_row_span(const HbFocalRows *rows, const FocalRow *row, int64_t col, int64_t length,
                          HbSummary *total) {
    if (rows->width) col = hb_floor_mod(col, rows->width);
    join_tree_range(rows, find_focal_col(rows, row, col), find_focal_col(rows, row, col + length),
                    total);
    if (rows->width && col + length > rows->width)
        join_tree_range(rows, row->first, find_focal_col(rows, row, col + length - rows->width),
                        total);
}

/* The part of a disk from row `first` to `last`. Its centre may be any copy. */
static HbStatus join_disk_rows(const HbFocalRows *rows, const HbFocalBatch *batch, HbOffset centre,
                               int64_t first, int64_t last, HbSummary *total) {
    const int64_t radius = batch->radius;
    const int64_t whole_within = rows->width ? 2 * radius + 1 - rows->width : -1;
    const int64_t centre_q = centre.col - hb_stagger(centre.row, rows->layout);
    for (const FocalRow *row = find_focal_row(rows, first); row->row <= last;) {
        const int64_t down = row->row - centre.row;
        if (hb_abs(down) <= whole_within) {
            const FocalRow *end = find_focal_row(rows, hb_min(last, centre.row + whole_within) + 1);
            join_tree_range(rows, row->first, end->first, total);
            row = end;
        } else {
            const int64_t q = centre_q - radius - hb_min(down, 0);
            join_row_span(rows, row, q + hb_stagger(row->row, rows->layout),
                          2 * radius + 1 - hb_abs(down), total);
            row++;
        }
        HB_TRY(hb_tick(batch->context, 8));
    }
    return HB_OK;
}

HbStatus hb_focal_by_rows(const HbFocalRows *rows, HbFocalBatch *batch) {
    const int64_t height = rows->height, radius = batch->radius;
    const int64_t above = height ? hb_min(radius, height / 2) : radius;
    const int64_t below = height ? hb_min(radius, height / 2 - 1) : radius;
    for (size_t i = 0; i < batch->centres.count; i++) {
        for (int64_t copy = height ? -1 : 0; copy <= (height ? 1 : 0); copy++) {
            HbOffset centre = focal_offset(rows, &batch->centres.items[i]);
            centre.row += copy * height;
            HB_TRY(join_disk_rows(rows, batch, centre, centre.row - above, centre.row + below,
                                  &batch->results.items[i]));
        }
        HB_TRY(hb_tick(batch->context, 2));
    }
    return HB_OK;
}
