#include "core/base/sort.h"

enum {
    INSERTION_SORT_MOST = 48,
    SORT_DIGIT_BITS = 10,
    SORT_DIGITS = 1 << SORT_DIGIT_BITS
};

static void insertion_sort_pairs(HbPair *pairs, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const HbPair pair = pairs[i];
        size_t at = i;
        for (; at > 0 && pairs[at - 1].key > pair.key; at--)
            pairs[at] = pairs[at - 1];
        pairs[at] = pair;
    }
}

static HbStatus tick_now_and_then(HbContext *context, size_t index) {
    enum {
        STRIDE = 4096
    };
    return index % STRIDE == STRIDE - 1 ? hb_tick(context, STRIDE) : HB_OK;
}

static HbStatus sort_by_digit(HbContext *context, const HbPair *from, HbPair *to, size_t count,
                              int32_t shift) {
    uint32_t places[SORT_DIGITS] = {0};
    for (size_t i = 0; i < count; i++) {
        places[(from[i].key >> shift) % SORT_DIGITS]++;
        HB_TRY(tick_now_and_then(context, i));
    }
    uint32_t total = 0;
    for (size_t digit = 0; digit < SORT_DIGITS; digit++) {
        const uint32_t size = places[digit];
        places[digit] = total;
        total += size;
    }
    for (size_t i = 0; i < count; i++) {
        to[places[(from[i].key >> shift) % SORT_DIGITS]++] = from[i];
        HB_TRY(tick_now_and_then(context, i));
    }
    return HB_OK;
}

HbStatus hb_sort_pairs(HbContext *context, HbPair *pairs, size_t count) {
    if (count <= INSERTION_SORT_MOST) {
        insertion_sort_pairs(pairs, count);
        return HB_OK;
    }
    uint64_t varying = 0;
    bool sorted = true;
    for (size_t i = 1; i < count; i++) {
        varying |= pairs[i].key ^ pairs[0].key;
        sorted &= pairs[i - 1].key <= pairs[i].key;
        HB_TRY(tick_now_and_then(context, i));
    }
    if (sorted) return HB_OK;

    HbPair *spare = NULL;
    HB_TRY(hb_resize(context, &spare, count, sizeof *spare));
    HbPair *from = pairs;
    while (varying) {
        const int32_t shift = hb_lowest_bit(varying);
        HbPair *to = from == pairs ? spare : pairs;
        HB_TRY(sort_by_digit(context, from, to, count, shift));
        from = to;
        varying &= ~((uint64_t)(SORT_DIGITS - 1) << shift);
    }
    for (size_t i = 0; from != pairs && i < count; i++) {
        pairs[i] = from[i];
        HB_TRY(tick_now_and_then(context, i));
    }
    hb_free(context, spare);
    return HB_OK;
}
