/* Each cell that is kept strikes out those too near it. To find them, the columns are grouped into
 * belts `spacing` wide, and each belt's cells are sorted by r: the near ones are in one stretch of
 * each of three belts. Kept cells lie apart, so only a few ever look at any one cell, and the work
 * follows the cells whatever the spacing. */
#include "core/terrain/spaced.h"

#include "core/base/sort.h"
#include "core/packed/builder.h"
#include "core/terrain/cell_list.h"

typedef struct Spacing {
    HbContext *context;
    int64_t steps;
    HbCellList cells;
    HbPair *belted; /* a belt_key and an index in `cells`, sorted */
    bool *is_out;   /* for each of `cells` */
} Spacing;

static int64_t belt_of(const Spacing *spacing, int64_t q) {
    return hb_floor_div(q + HB_COORD_MAX, spacing->steps);
}

static uint64_t belt_key(int64_t belt, int64_t r) {
    return (uint64_t)belt << 32 | (uint64_t)(r + HB_COORD_MAX);
}

static size_t find_belt_key(const Spacing *spacing, uint64_t key) {
    size_t low = 0;
    for (size_t high = spacing->cells.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (spacing->belted[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The centre is a copy of the kept cell, which is spared. */
static HbStatus strike_near(Spacing *spacing, HbCell centre, size_t kept) {
    const HbCellRange near = hb_widen_range((HbCellRange){centre, centre}, spacing->steps - 1);
    if (near.high.r < -HB_COORD_MAX) return HB_OK;
    for (int64_t belt = hb_max(belt_of(spacing, near.low.q), 0);
         belt <= belt_of(spacing, near.high.q); belt++) {
        const uint64_t last = belt_key(belt, near.high.r);
        size_t at = find_belt_key(spacing, belt_key(belt, hb_max(near.low.r, -HB_COORD_MAX)));
        for (; at < spacing->cells.count && spacing->belted[at].key <= last; at++) {
            const size_t cell = (size_t)spacing->belted[at].value;
            spacing->is_out[cell] |=
                cell != kept &&
                hb_distance(hb_listed_cell(&spacing->cells.items[cell]), centre) < spacing->steps;
            HB_TRY(hb_tick(spacing->context, 1));
        }
        HB_TRY(hb_tick(spacing->context, 4));
    }
    return HB_OK;
}

HbStatus hb_spaced(HbContext *context, const HbWrap *wrap, const HbPacked *map, int64_t spacing,
                   HbPacked *kept) {
    Spacing work = {.context = context,
                    .steps = hb_max(1, hb_min(spacing, 4 * (int64_t)HB_COORD_MAX + 1))};
    HB_TRY(hb_list_cells(context, wrap, map, &work.cells));
    const size_t count = work.cells.count;
    HbPair *ranked = NULL;
    HB_TRY(HB_NEW(context, ranked, count));
    HB_TRY(HB_NEW(context, work.belted, count));
    HB_TRY(HB_NEW(context, work.is_out, count));
    for (size_t i = 0; i < count; i++) {
        const HbMapCell cell = work.cells.items[i];
        ranked[i] = (HbPair){~hb_value_key(cell.value), i};
        work.belted[i] = (HbPair){belt_key(belt_of(&work, cell.q), cell.r), i};
        HB_TRY(hb_tick(context, 1));
    }
    HB_TRY(hb_sort_pairs(context, ranked, count));
    HB_TRY(hb_sort_pairs(context, work.belted, count));
    const HbWorldShifts shifts = hb_world_shifts(wrap);
    for (size_t i = 0; i < count; i++) {
        const size_t cell = (size_t)ranked[i].value;
        for (int32_t j = 0; j < shifts.count && !work.is_out[cell]; j++)
            HB_TRY(strike_near(
                &work, hb_add(hb_listed_cell(&work.cells.items[cell]), shifts.items[j]), cell));
        HB_TRY(hb_tick(context, 1));
    }
    HbBuilder builder;
    hb_builder_start(&builder, context, HB_SET);
    for (size_t i = 0; i < count; i++) {
        if (!work.is_out[i]) HB_TRY(hb_add_cell(&builder, hb_listed_cell(&work.cells.items[i])));
        HB_TRY(hb_tick(context, 1));
    }
    return hb_builder_finish(&builder, kept);
}
