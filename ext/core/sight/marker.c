#include "core/sight/marker.h"

enum {
    FEWEST_MARK_SLOTS = 128,
    MOST_MARK_SLOTS = 32768
};

static HbStatus renew_mark_slots(HbMarker *marker, size_t count) {
    hb_free(marker->context, marker->slots);
    marker->slots = NULL;
    marker->slot_count = count;
    marker->evictions = 0;
    return HB_NEW(marker->context, marker->slots, count);
}

static HbStatus flush_mark_slots(HbMarker *marker) {
    for (size_t i = 0; i < marker->slot_count; i++) {
        const HbMarkSlot slot = marker->slots[i];
        if (slot.bits) HB_TRY(hb_add_bits(&marker->builder, slot.q, slot.r, slot.bits));
    }
    return HB_OK;
}

HbStatus hb_marker_start(HbMarker *marker, HbContext *context, const HbWrap *wrap) {
    marker->wrap = hb_wraps(wrap) ? wrap : NULL;
    marker->context = context;
    marker->slots = NULL;
    hb_builder_start(&marker->builder, context, HB_SET);
    return renew_mark_slots(marker, FEWEST_MARK_SLOTS);
}

HbStatus hb_mark(HbMarker *marker, HbCell cell) {
    if (marker->wrap) {
        cell = hb_wrap(marker->wrap, cell);
        if (!hb_in_range(cell)) return HB_OK;
    }
    HB_ASSERT(hb_in_range(cell));
    if (marker->evictions > marker->slot_count && marker->slot_count < MOST_MARK_SLOTS) {
        HB_TRY(flush_mark_slots(marker));
        HB_TRY(renew_mark_slots(marker, 4 * marker->slot_count));
    }
    /* A sweep's front crosses each q once, so two slots for each q serve it. */
    const int32_t q = (int32_t)cell.q, r = hb_strip_start(cell.r);
    const uint32_t index = 2 * (uint32_t)q + (uint32_t)r / HB_STRIP_CELLS % 2;
    HbMarkSlot *slot = &marker->slots[index & (marker->slot_count - 1)];
    if (slot->q != q || slot->r != r) {
        if (slot->bits) {
            HB_TRY(hb_add_bits(&marker->builder, slot->q, slot->r, slot->bits));
            marker->evictions++;
        }
        *slot = (HbMarkSlot){q, r, 0};
    }
    slot->bits |= hb_bit((int32_t)(cell.r - r));
    return HB_OK;
}

HbStatus hb_marker_finish(HbMarker *marker, HbPacked *set) {
    HB_TRY(flush_mark_slots(marker));
    return hb_builder_finish(&marker->builder, set);
}
