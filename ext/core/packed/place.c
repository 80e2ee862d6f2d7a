#include "core/packed/place.h"

#include "core/packed/builder.h"
#include "core/packed/reader.h"

/* Which of the 64 cells from this one on are in range. */
static uint64_t bits_in_range(HbCell first) {
    const int64_t low = hb_max(-HB_COORD_MAX - first.r, 0);
    const int64_t high = hb_min(HB_COORD_MAX - first.r, HB_STRIP_CELLS - 1);
    if (hb_abs(first.q) > HB_COORD_MAX || low > high) return 0;
    return hb_bit_span((int32_t)low, (int32_t)high);
}

HbStatus hb_shift_set(HbContext *context, const HbPacked *set, HbCell move, bool clip,
                      HbPacked *result) {
    HbBuilder builder;
    hb_builder_start(&builder, context, HB_SET);
    HbReader reader = hb_reader(context, set);
    HbStrip strip;
    while (hb_next_strip(&reader, &strip)) {
        const HbCell first = hb_add((HbCell){strip.q, strip.r}, move);
        HB_TRY(hb_add_bits(&builder, first.q, first.r,
                           clip ? strip.bits & bits_in_range(first) : strip.bits));
    }
    HB_TRY(reader.status);
    return hb_builder_finish(&builder, result);
}

HbStatus hb_place(HbContext *context, const HbPacked *stencil, HbPlacement placement,
                  HbPacked *result) {
    HB_ASSERT(placement.turns >= 0 && placement.turns < HB_DIRS);
    if (stencil->kind == HB_SET && placement.turns == 0 && !placement.mirror)
        return hb_shift_set(context, stencil, placement.move, false, result);

    HbBuilder builder;
    hb_builder_start(&builder, context, stencil->kind);
    HbItemReader items = hb_item_reader(context, stencil);
    HbItem item;
    while (hb_next_item(&items, &item)) {
        const HbCell cell = placement.mirror ? hb_mirror(item.cell) : item.cell;
        /* A mirror swaps directions 0 and 3, and a turn takes direction d to d - 1. */
        const int32_t dir = (placement.mirror ? 3 - item.dir : item.dir) - placement.turns;
        HB_TRY(hb_add_item(&builder, hb_add(hb_rotate(cell, placement.turns), placement.move),
                           (dir + HB_DIRS) % HB_DIRS, item.value));
    }
    HB_TRY(items.strips.status);
    return hb_builder_finish(&builder, result);
}
