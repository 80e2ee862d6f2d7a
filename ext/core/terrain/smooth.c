/* The kernel is worked out once, as a table of weights, column by column. The wanted cells are then
 * taken a run at a time, and each value in range adds one column of the table to the run's totals.
 * So the work is the pairs of a value and a wanted cell in its range, however sparse either are.
 *
 * Every total takes its values in sorted order, and a weight needs only + - * / and sqrt, which
 * IEEE 754 fixes. So a cell's result has the same bits on every platform, whatever else is asked.
 *
 * On a world that wraps, the values near a seam are copied beyond it, and the kernel is cut down to
 * the cells that are their own nearest copy. */
#include "core/terrain/smooth.h"

#include "core/base/short_text.h"
#include "core/grid/lattice.h"
#include "core/grid/plane.h"
#include "core/packed/builder.h"
#include "core/terrain/cell_list.h"

#include <float.h>
#include <inttypes.h>

const char *const hb_kernel_names[] = {"quartic", "gaussian", "linear", "inverse", NULL};

enum {
    SMOOTH_LANES = 4,
    SMOOTH_RUN_MOST = 1024,       /* cells, whose totals stay in the processor's first cache */
    SMOOTH_PAIRS_PER_CELL = 10000 /* of the cell limit: by default, a few minutes' work */
};

/* The weights of the cells `first` to `last` rows from the centre; none if `last` is the smaller.
 */
typedef struct KernelColumn {
    int32_t first, last;
    size_t start; /* in the table */
} KernelColumn;

/* A column that has values. The next one says where they end. */
typedef struct ValueColumn {
    int32_t q;
    uint32_t start;
} ValueColumn;

/* Every processor that has vectors has them this wide. */
#if defined(__GNUC__)
typedef double SmoothVector __attribute__((vector_size(2 * sizeof(double))));
#else
typedef double SmoothVector;
#endif

/* The totals of a few cells that follow each other in a run. */
typedef struct SmoothLanes {
    double sums[SMOOTH_LANES], weights[SMOOTH_LANES];
} SmoothLanes;

struct HbSmooth {
    HbContext *context;
    HbWrap wrap;
    HbKernel kernel;

    int32_t reach;                /* no cell in range is more steps away */
    KernelColumn *kernel_columns; /* from -reach to reach */
    double *weights;              /* with SMOOTH_LANES zeros before and after each column */
    size_t weight_count;          /* less those zeros */
    double total_weight;

    HbCellList values;
    HB_ARRAY(ValueColumn) columns; /* and one more, past them all */
    double least, most;            /* of the values */

    HbRunReader cells;
    HbRun rest, run; /* what is left of the reader's run, and the part that `totals` is for */
    int32_t next_row;
    size_t first_column, own_value; /* where the searches for each left off */
    SmoothLanes *totals;
};

/* The kernel ----------------------------------------------------------------------------------- */

/* e^-x for x from 0 to 4.5, to about 15 digits. The last bit of the C library's varies. */
static double portable_decay(double x) {
    static const double reciprocals[] = {1.0 / 14, 1.0 / 13, 1.0 / 12, 1.0 / 11, 1.0 / 10,
                                         1.0 / 9,  1.0 / 8,  1.0 / 7,  1.0 / 6,  1.0 / 5,
                                         1.0 / 4,  1.0 / 3,  1.0 / 2,  1};
    double growth = 1; /* Taylor's series for an eighth of x, then squared three times */
    for (size_t i = 0; i < HB_COUNT_OF(reciprocals); i++)
        growth = 1 + growth * (x / 8 * reciprocals[i]);
    for (int32_t i = 0; i < 3; i++)
        growth *= growth;
    return 1 / growth;
}

static double kernel_weight(HbKernel kernel, int64_t norm) {
    const double u = sqrt((double)norm) / kernel.radius;
    if (kernel.shape == HB_KERNEL_QUARTIC) return (1 - u * u) * (1 - u * u);
    if (kernel.shape == HB_KERNEL_GAUSSIAN) return portable_decay(4.5 * u * u);
    if (kernel.shape == HB_KERNEL_LINEAR) return 1 - u;
    return norm ? 1 / (double)norm : 0;
}

/* Of copies equally near, the one that sorts first counts. The cells that pass are convex. */
static bool is_in_kernel(HbKernel kernel, const HbWorldShifts *shifts, HbCell offset) {
    const int64_t norm = hb_lattice_norm(offset);
    if (sqrt((double)norm) >= kernel.radius) return false;
    for (int32_t i = 1; i < shifts->count; i++) {
        const HbCell copy = hb_add(offset, shifts->items[i]);
        const int64_t copy_norm = hb_lattice_norm(copy);
        if (copy_norm < norm || (copy_norm == norm && hb_sorts_before(copy, offset))) return false;
    }
    return true;
}

static HbStatus shape_kernel(HbSmooth *smooth) {
    HbContext *context = smooth->context;
    const int64_t limit = context->host->cell_limit;
    const double largest = fmax(1, floor(sqrt((double)limit * HB_SQRT3 / (2 * HB_PI))));
    if (smooth->kernel.radius > largest)
        return HB_FAIL_LIMIT(context,
                             "radius must be at most %s steps under the limit of %" PRId64
                             " cells for one call (see hex_limit), got %s",
                             hb_real_text(largest).text, limit,
                             hb_real_text(smooth->kernel.radius).text);
    const int32_t reach = smooth->reach = (int32_t)(smooth->kernel.radius * 2 / HB_SQRT3) + 1;
    const HbWorldShifts shifts = hb_world_shifts(&smooth->wrap);
    HB_TRY(HB_NEW(context, smooth->kernel_columns, 2 * (uint64_t)reach + 1));
    for (int32_t q = -reach; q <= reach; q++) {
        KernelColumn column = {-reach, reach,
                               smooth->weight_count + SMOOTH_LANES * ((size_t)(q + reach) + 1)};
        while (column.first <= column.last &&
               !is_in_kernel(smooth->kernel, &shifts, (HbCell){q, column.first}))
            column.first++;
        while (column.first <= column.last &&
               !is_in_kernel(smooth->kernel, &shifts, (HbCell){q, column.last}))
            column.last--;
        smooth->kernel_columns[q + reach] = column;
        smooth->weight_count += (size_t)(column.last - column.first + 1);
        HB_TRY(hb_tick(context, reach));
    }
    return HB_OK;
}

static HbStatus weigh_kernel(HbSmooth *smooth) {
    HB_TRY(hb_resize(smooth->context, &smooth->weights,
                     smooth->weight_count + SMOOTH_LANES * (2 * (uint64_t)smooth->reach + 2),
                     sizeof(double)));
    memset(smooth->weights, 0, SMOOTH_LANES * sizeof(double));
    for (int32_t q = -smooth->reach; q <= smooth->reach; q++) {
        const KernelColumn column = smooth->kernel_columns[q + smooth->reach];
        double total = 0, *weight = smooth->weights + column.start;
        for (int32_t r = column.first; r <= column.last; r++)
            total += *weight++ = kernel_weight(smooth->kernel, hb_lattice_norm((HbCell){q, r}));
        memset(weight, 0, SMOOTH_LANES * sizeof(double));
        smooth->total_weight += total;
        HB_TRY(hb_tick(smooth->context, column.last - column.first + 1));
    }
    return HB_OK;
}

/* The values ----------------------------------------------------------------------------------- */

static bool is_near_world(const HbWrap *wrap, HbCell cell, int64_t steps) {
    if (wrap->radius) return hb_distance(cell, (HbCell){0, 0}) <= wrap->radius + steps;
    const HbOffset at = hb_to_staggered(cell, wrap->layout);
    return (!wrap->cols || (at.col >= -steps && at.col < wrap->cols + steps)) &&
           (!wrap->rows || (at.row >= -steps && at.row < wrap->rows + steps));
}

static HbStatus copy_values_past_seams(HbSmooth *smooth) {
    HbContext *context = smooth->context;
    HbCellList *values = &smooth->values;
    const HbWorldShifts shifts = hb_world_shifts(&smooth->wrap);
    HbPairs copies = {0};
    for (size_t i = 0; i < values->count; i++) {
        for (int32_t j = 0; j < shifts.count; j++) {
            const HbCell copy = hb_add(hb_listed_cell(&values->items[i]), shifts.items[j]);
            if (is_near_world(&smooth->wrap, copy, smooth->reach))
                HB_PUSH(context, copies,
                        (HbPair){hb_sort_key(hb_cell_id(copy)),
                                 hb_double_bits(values->items[i].value)});
        }
        HB_TRY(hb_tick(context, shifts.count));
    }
    HB_TRY(hb_sort_pairs(context, copies.items, copies.count));
    HB_TRY(HB_RESERVE(context, *values, copies.count));
    for (values->count = 0; values->count < copies.count; values->count++) {
        const HbPair copy = copies.items[values->count];
        const HbCell cell = hb_id_cell(hb_key_number(copy.key));
        values->items[values->count] =
            (HbMapCell){(int32_t)cell.q, (int32_t)cell.r, hb_bits_double(copy.value)};
        HB_TRY(hb_tick(context, 1));
    }
    hb_free(context, copies.items);
    return HB_OK;
}

static HbStatus index_value_columns(HbSmooth *smooth) {
    const HbMapCell *values = smooth->values.items;
    smooth->least = HUGE_VAL;
    smooth->most = -HUGE_VAL;
    for (uint32_t i = 0; i < smooth->values.count; i++) {
        if (i == 0 || values[i].q != values[i - 1].q)
            HB_PUSH(smooth->context, smooth->columns, (ValueColumn){values[i].q, i});
        if (values[i].value < smooth->least) smooth->least = values[i].value;
        if (values[i].value > smooth->most) smooth->most = values[i].value;
        HB_TRY(hb_tick(smooth->context, 1));
    }
    HB_PUSH(smooth->context, smooth->columns,
            (ValueColumn){INT32_MAX, (uint32_t)smooth->values.count});
    return HB_OK;
}

/* The first column of values that reaches column `q`, which is no earlier than the last asked. */
static const ValueColumn *first_column_near(HbSmooth *smooth, int32_t q) {
    while (smooth->columns.items[smooth->first_column].q < q - smooth->reach)
        smooth->first_column++;
    return &smooth->columns.items[smooth->first_column];
}

/* The first of the values from `start` up to `end`, all in one column, that is in this row or
 * later. */
static size_t find_value_row(const HbMapCell *values, size_t start, size_t end, int32_t r) {
    while (start < end) {
        const size_t middle = start + (end - start) / 2;
        if (values[middle].r < r)
            start = middle + 1;
        else
            end = middle;
    }
    return start;
}

/* The cells in range --------------------------------------------------------------------------- */

/* Adds the rows of column `q` that a column of values reaches, as a first and a last each. */
static HbStatus add_reached_spans(const HbSmooth *smooth, const ValueColumn *column, int32_t q,
                                  HbPairs *spans) {
    const KernelColumn kernel = smooth->kernel_columns[q - column->q + smooth->reach];
    const int32_t length = kernel.last - kernel.first + 1;
    const HbMapCell *values = smooth->values.items;
    const size_t end = column[1].start;
    for (size_t i = column->start; length > 0 && i < end; i++) {
        const int32_t first = values[i].r;
        /* No gap in the rest of the column is longer than all its empty rows together. */
        if ((int64_t)values[end - 1].r - first - (int64_t)(end - 1 - i) < length) i = end - 1;
        while (i + 1 < end && values[i + 1].r - values[i].r <= length)
            i++;
        HB_PUSH(
            smooth->context, *spans,
            (HbPair){hb_sort_key(first + kernel.first), hb_sort_key(values[i].r + kernel.last)});
    }
    return hb_tick(smooth->context, 1 + (int64_t)(end - column->start) / 8);
}

static HbStatus add_reached_column(HbSmooth *smooth, int32_t q, HbPairs *spans,
                                   HbBuilder *builder) {
    spans->count = 0;
    for (const ValueColumn *column = first_column_near(smooth, q); column->q <= q + smooth->reach;
         column++)
        HB_TRY(add_reached_spans(smooth, column, q, spans));
    HB_TRY(hb_sort_pairs(smooth->context, spans->items, spans->count));
    int64_t from = 0, to = 0;
    hb_world_rows(&smooth->wrap, q, &from, &to);
    for (size_t i = 0; i < spans->count; i++) {
        const int64_t last = hb_min(hb_key_number(spans->items[i].value), to);
        HB_TRY(hb_add_run(builder, q, hb_max(hb_key_number(spans->items[i].key), from), last));
        from = hb_max(from, last + 1);
    }
    return HB_OK;
}

static HbStatus pack_reached_cells(HbSmooth *smooth, HbPacked *cells) {
    HbBuilder builder;
    hb_builder_start(&builder, smooth->context, HB_SET);
    HbPairs spans = {0};
    int32_t q = INT32_MIN;
    for (const ValueColumn *column = smooth->columns.items; column->q != INT32_MAX; column++)
        for (q = (int32_t)hb_max(q, column->q - smooth->reach); q <= column->q + smooth->reach; q++)
            HB_TRY(add_reached_column(smooth, q, &spans, &builder));
    smooth->first_column = 0;
    hb_free(smooth->context, spans.items);
    return hb_builder_finish(&builder, cells);
}

/* Refuses at once what would take hours. The pairs are counted as if the cells crowded together. */
static HbStatus check_smooth_work(const HbSmooth *smooth, double values, double cells) {
    const double disk = (double)smooth->weight_count;
    const double pairs = fmin(values * cells, disk * fmin(values, cells));
    const int64_t most = SMOOTH_PAIRS_PER_CELL * smooth->context->host->cell_limit;
    if (pairs <= (double)most) return HB_OK;
    return HB_FAIL_LIMIT(smooth->context,
                         "over the limit of %" PRId64 " pairs of a value and a cell in its radius; "
                         "use a smaller radius or larger cells (or see hex_limit)",
                         most);
}

HbStatus hb_smooth_start(HbSmooth **smooth, HbContext *context, const HbWrap *wrap,
                         const HbPacked *map, HbKernel kernel, const HbPacked *cells) {
    HB_ASSERT(kernel.radius > 0);
    HB_TRY(HB_NEW(context, *smooth, 1));
    HbSmooth *work = *smooth;
    *work = (HbSmooth){
        .context = context, .wrap = *wrap, .kernel = kernel, .rest = {.first = 1}, .next_row = 1};
    HB_TRY(shape_kernel(work));
    HB_TRY(check_smooth_work(work, (double)map->count, cells ? (double)cells->count : DBL_MAX));
    HB_TRY(hb_list_cells(context, wrap, map, &work->values));
    if (hb_wraps(wrap)) HB_TRY(copy_values_past_seams(work));
    HB_TRY(index_value_columns(work));
    HbPacked reached;
    if (!cells) HB_TRY(pack_reached_cells(work, &reached));
    work->cells = hb_run_reader(context, cells ? cells : &reached);
    HB_TRY(weigh_kernel(work));
    /* A vector that straddles two cache lines is slow to store, so the totals are aligned. */
    char *room = NULL;
    HB_TRY(hb_resize(context, &room, SMOOTH_RUN_MOST / SMOOTH_LANES + 1, sizeof(SmoothLanes)));
    work->totals = (SmoothLanes *)(room + (0 - (uintptr_t)room) % sizeof(SmoothLanes));
    return HB_OK;
}

/* The sums ------------------------------------------------------------------------------------- */

/* The inner loop. Each lane is one cell's own total, so the width of a vector changes no bit. */
static inline void add_weighed(SmoothLanes *totals, const double *table, double value) {
#pragma GCC unroll 4
    for (size_t lane = 0; lane < SMOOTH_LANES; lane += sizeof(SmoothVector) / sizeof(double)) {
        SmoothVector weight, sums, weights;
        memcpy(&weight, table + lane, sizeof weight);
        memcpy(&sums, totals->sums + lane, sizeof sums);
        memcpy(&weights, totals->weights + lane, sizeof weights);
        sums += weight * value;
        weights += weight;
        memcpy(totals->sums + lane, &sums, sizeof sums);
        memcpy(totals->weights + lane, &weights, sizeof weights);
    }
}

static HbStatus add_value_column(HbSmooth *smooth, const ValueColumn *column) {
    const HbRun run = smooth->run;
    const KernelColumn kernel = smooth->kernel_columns[run.q - column->q + smooth->reach];
    if (kernel.first > kernel.last) return hb_tick(smooth->context, 1);
    const HbMapCell *values = smooth->values.items;
    const double *weights = smooth->weights + kernel.start;
    size_t i = find_value_row(values, column->start, column[1].start, run.first - kernel.last);
    int64_t work = 1;
    for (; i < column[1].start && values[i].r + kernel.first <= run.last; i++) {
        /* Rows count from the run's first. Lanes beyond the kernel's ends get its zeros. */
        const int32_t top = values[i].r + kernel.first - run.first;
        const int32_t bottom = (int32_t)hb_min(values[i].r + kernel.last, run.last) - run.first;
        const int32_t first = top > 0 ? top / SMOOTH_LANES : 0, last = bottom / SMOOTH_LANES;
        const double value = values[i].value, *weight = weights + (first * SMOOTH_LANES - top);
        for (int32_t lanes = first; lanes <= last; lanes++, weight += SMOOTH_LANES)
            add_weighed(&smooth->totals[lanes], weight, value);
        work += 1 + (last - first) / 2;
    }
    return hb_tick(smooth->context, work);
}

static HbStatus sum_next_run(HbSmooth *smooth) {
    HbRun *rest = &smooth->rest, *run = &smooth->run;
    if (rest->first > rest->last && !hb_next_run(&smooth->cells, rest))
        return smooth->cells.strips.status == HB_OK ? HB_DONE : smooth->cells.strips.status;
    *run = (HbRun){rest->q, rest->first,
                   (int32_t)hb_min(rest->last, rest->first + SMOOTH_RUN_MOST - 1)};
    rest->first = run->last + 1;
    smooth->next_row = run->first;
    memset(smooth->totals, 0,
           ((size_t)(run->last - run->first) / SMOOTH_LANES + 1) * sizeof *smooth->totals);
    for (const ValueColumn *column = first_column_near(smooth, run->q);
         column->q <= run->q + smooth->reach; column++)
        HB_TRY(add_value_column(smooth, column));
    return HB_OK;
}

/* Rounding cannot take it outside the map's values, so an even map stays exactly even. */
static double weighed_mean(const HbSmooth *smooth, double sum, double weight) {
    if (weight == 0) return NAN;
    const double mean = sum / weight;
    return mean < smooth->least ? smooth->least : mean > smooth->most ? smooth->most : mean;
}

HbStatus hb_smooth_next(HbSmooth *smooth, HbSmoothed *smoothed) {
    if (smooth->next_row > smooth->run.last) HB_TRY(sum_next_run(smooth));
    const HbCell cell = {smooth->run.q, smooth->next_row++};
    const size_t row = (size_t)(cell.r - smooth->run.first);
    const SmoothLanes *totals = &smooth->totals[row / SMOOTH_LANES];
    const double sum = totals->sums[row % SMOOTH_LANES];
    if (!isfinite(sum))
        return HB_FAIL(smooth->context,
                       "the sum about (%" PRId64 ", %" PRId64 ") is too large for a REAL", cell.q,
                       cell.r);
    *smoothed = (HbSmoothed){cell, NAN, NAN,
                             weighed_mean(smooth, sum, totals->weights[row % SMOOTH_LANES])};
    if (smooth->kernel.shape != HB_KERNEL_INVERSE) {
        smoothed->sum = sum;
        smoothed->density = sum / smooth->total_weight;
    } else if (hb_advance_to_cell(&smooth->values, cell, &smooth->own_value)) {
        smoothed->mean = smooth->values.items[smooth->own_value].value;
    }
    return hb_tick(smooth->context, 1);
}
