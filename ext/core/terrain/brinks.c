#include "core/terrain/brinks.h"

#include "core/base/bits.h"

static inline HbStatus list_brink(HbContext *context, HbBrinks *brinks, HbPair brink) {
    HB_ASSERT(brink.key >= brinks->last);
    HbPairs *list = &brinks->at_last;
    if (brink.key != brinks->last) {
        const int32_t bit = hb_highest_bit(brink.key ^ brinks->last);
        brinks->occupied |= hb_bit(bit);
        list = &brinks->above[bit];
    }
    HB_PUSH(context, *list, brink);
    return HB_OK;
}

HbStatus hb_push_brink(HbContext *context, HbBrinks *brinks, double level, uint32_t cell) {
    const uint64_t bits = hb_double_bits(level + 0.0); /* turns -0 into 0 */
    const uint64_t key = level < 0 ? ~bits : bits | hb_bit(63);
    return list_brink(context, brinks, (HbPair){key, cell});
}

static HbStatus spread_lowest_brinks(HbContext *context, HbBrinks *brinks) {
    HbPairs *list = &brinks->above[hb_lowest_bit(brinks->occupied)];
    brinks->occupied &= brinks->occupied - 1;
    uint64_t lowest = UINT64_MAX;
    for (size_t i = 0; i < list->count; i++)
        lowest = list->items[i].key < lowest ? list->items[i].key : lowest;
    brinks->last = lowest;
    for (size_t i = 0; i < list->count; i++) {
        HB_TRY(list_brink(context, brinks, list->items[i]));
        HB_TRY(hb_tick(context, 1));
    }
    list->count = 0;
    return HB_OK;
}

HbStatus hb_take_brink(HbContext *context, HbBrinks *brinks, uint32_t *cell) {
    if (brinks->at_last.count == 0) {
        if (!brinks->occupied) return HB_DONE;
        HB_TRY(spread_lowest_brinks(context, brinks));
    }
    *cell = (uint32_t)brinks->at_last.items[--brinks->at_last.count].value;
    return HB_OK;
}

void hb_free_brinks(HbContext *context, HbBrinks *brinks) {
    hb_free(context, brinks->at_last.items);
    for (size_t i = 0; i < HB_COUNT_OF(brinks->above); i++)
        hb_free(context, brinks->above[i].items);
}
