/* The cells need no sorting by value: one that is the best of those left within its range is sure
 * to be kept, whatever happens elsewhere. So a climb goes from any cell to the best in range until
 * it finds one, which strikes out those too near it, and then goes on from two cells back (as in a
 * nearest-neighbour chain). That takes about three looks round for each cell that is kept.
 *
 * To look round, the columns are grouped into belts `spacing` wide, and each belt's cells are
 * sorted by r: those in range are in one stretch of each of three belts. Kept cells lie apart, so
 * only a few looks meet any one cell, and the work follows the cells whatever the spacing. */
#include "core/terrain/spaced.h"

#include "core/base/sort.h"
#include "core/packed/builder.h"
#include "core/terrain/cell_list.h"

#include <math.h>

enum {
    BELTS_IN_RANGE = 3
};

typedef struct Spacing {
    HbContext *context;
    int64_t steps;
    HbWorldShifts shifts;
    HbCellList cells;                /* by belt and then r. The value of one that is out is -inf */
    size_t finds[9][BELTS_IN_RANGE]; /* where each stretch was last found, for each shift */
    HB_ARRAY(size_t) climb;
    HbBuilder kept;
} Spacing;

/* The first column of the belt that holds column `q`. */
static int64_t belt_start(const Spacing *spacing, int64_t q) {
    return q - hb_floor_mod(q, spacing->steps);
}

static HbStatus sort_belt(HbContext *context, HbMapCell *cells, size_t count, HbPairs *order,
                          HbCellList *spare) {
    HB_TRY(HB_RESERVE(context, *order, count));
    HB_TRY(HB_RESERVE(context, *spare, count));
    for (size_t i = 0; i < count; i++) {
        order->items[i] = (HbPair){(uint64_t)((int64_t)cells[i].r + HB_COORD_MAX), i};
        spare->items[i] = cells[i];
        HB_TRY(hb_tick(context, 1));
    }
    HB_TRY(hb_sort_pairs(context, order->items, count));
    for (size_t i = 0; i < count; i++) {
        cells[i] = spare->items[order->items[i].value];
        HB_TRY(hb_tick(context, 1));
    }
    return HB_OK;
}

static HbStatus sort_into_belts(Spacing *spacing) {
    HbMapCell *cells = spacing->cells.items;
    HbPairs order = {0};
    HbCellList spare = {0};
    for (size_t start = 0, end = 0; start < spacing->cells.count; start = end) {
        const int64_t next_belt = belt_start(spacing, cells[start].q) + spacing->steps;
        while (end < spacing->cells.count && cells[end].q < next_belt)
            end++;
        HB_TRY(sort_belt(spacing->context, cells + start, end - start, &order, &spare));
    }
    hb_free(spacing->context, order.items);
    hb_free(spacing->context, spare.items);
    return HB_OK;
}

/* Whether a cell comes before row `place.r` of the belt that starts at column `place.q`. */
static inline bool is_before_in_belts(const Spacing *spacing, size_t index, HbCell place) {
    const HbMapCell *cell = &spacing->cells.items[index];
    return cell->q < place.q || (cell->q < place.q + spacing->steps && cell->r < place.r);
}

/* The first cell that does not. It looks outward from `near` in doubling steps. */
static size_t find_in_belts(const Spacing *spacing, HbCell place, size_t near) {
    const size_t count = spacing->cells.count;
    size_t low = near, high = near;
    for (size_t step = 1; low > 0 && !is_before_in_belts(spacing, low - 1, place); step *= 2) {
        high = low - 1;
        low -= low < step ? low : step;
    }
    for (size_t step = 1; high < count && is_before_in_belts(spacing, high, place); step *= 2) {
        low = high + 1;
        high += count - high < step ? count - high : step;
    }
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (is_before_in_belts(spacing, middle, place))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static inline bool is_better_site(const HbMapCell *a, const HbMapCell *b) {
    return a->value > b->value ||
           (a->value == b->value && hb_sorts_before(hb_listed_cell(a), hb_listed_cell(b)));
}

/* Finds the best cell in range of a centre, which `*best` starts as; or if that is NULL, strikes
 * them all out. */
static HB_ALWAYS_INLINE HbStatus look_round(Spacing *spacing, HbCell centre, size_t *best) {
    HbMapCell *cells = spacing->cells.items;
    const int64_t steps = spacing->steps;
    for (int32_t shift = 0; shift < spacing->shifts.count; shift++) {
        const HbCell copy = hb_add(centre, spacing->shifts.items[shift]);
        HbCell place = {belt_start(spacing, copy.q - steps + 1), copy.r - steps + 1};
        for (size_t *found = spacing->finds[shift]; place.q < copy.q + steps;
             place.q += steps, found++) {
            const HbCell end = {place.q, copy.r + steps};
            *found = find_in_belts(spacing, place, *found);
            for (size_t i = *found; i < spacing->cells.count && is_before_in_belts(spacing, i, end);
                 i++) {
                HB_TRY(hb_tick(spacing->context, 1));
                if (best && !is_better_site(&cells[i], &cells[*best])) continue;
                if (hb_distance(hb_listed_cell(&cells[i]), copy) >= steps) continue;
                if (best)
                    *best = i;
                else
                    cells[i].value = -HUGE_VAL;
            }
        }
    }
    return hb_tick(spacing->context, 1);
}

/* Keeps cells until this one is kept or out. */
static HbStatus climb_from(Spacing *spacing, size_t start) {
    const HbMapCell *cells = spacing->cells.items;
    HB_PUSH(spacing->context, spacing->climb, start);
    while (spacing->climb.count > 0) {
        const size_t top = spacing->climb.items[spacing->climb.count - 1];
        if (cells[top].value == -HUGE_VAL) {
            spacing->climb.count--;
            continue;
        }
        const HbCell cell = hb_listed_cell(&cells[top]);
        size_t best = top;
        HB_TRY(look_round(spacing, cell, &best));
        if (best != top) {
            HB_PUSH(spacing->context, spacing->climb, best);
        } else {
            HB_TRY(hb_add_cell(&spacing->kept, cell));
            HB_TRY(look_round(spacing, cell, NULL));
        }
    }
    return hb_tick(spacing->context, 1);
}

HbStatus hb_spaced(HbContext *context, const HbWrap *wrap, const HbPacked *map, int64_t spacing,
                   HbPacked *kept) {
    Spacing work = {.context = context,
                    .steps = hb_max(1, hb_min(spacing, 4 * (int64_t)HB_COORD_MAX + 1)),
                    .shifts = hb_world_shifts(wrap)};
    hb_builder_start(&work.kept, context, HB_SET);
    HB_TRY(hb_list_cells(context, wrap, map, &work.cells));
    HB_TRY(sort_into_belts(&work));
    for (size_t cell = 0; cell < work.cells.count; cell++)
        HB_TRY(climb_from(&work, cell));
    return hb_builder_finish(&work.kept, kept);
}
