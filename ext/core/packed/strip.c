#include "core/packed/strip.h"

#include <math.h>

const char *hb_kind_name(HbKind kind) {
    static const char *const names[] = {
        [HB_SET] = "hexset", [HB_MAP] = "hexmap", [HB_EDGES] = "edgeset", [HB_EXITS] = "exitmap"};
    return names[kind];
}

/* The value of the member that has `rank` members before it. */
static inline double value_at_rank(const HbStrip *strip, HbValueForm form, size_t rank) {
    const uint8_t *values = strip->values;
    if (form == HB_VALUES_U8) return strip->base + values[rank];
    if (form == HB_VALUES_F64) return hb_bits_double(hb_load_u64(values + 8 * rank));
    if (form == HB_VALUES_U16) return strip->base + hb_load_u16(values + 2 * rank);
    if (form == HB_VALUES_U32) return strip->base + hb_load_u32(values + 4 * rank);
    if (form != HB_VALUES_F32) return strip->base;
    const uint32_t bits = hb_load_u32(values + 4 * rank);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static size_t rank_of(const HbStrip *strip, int32_t bit) {
    return (size_t)hb_bit_count(strip->bits & (hb_bit(bit) - 1));
}

double hb_strip_value(const HbStrip *strip, int32_t bit) {
    HB_ASSERT(strip->bits >> bit & 1);
    return value_at_rank(strip, strip->form, rank_of(strip, bit));
}

static HB_ALWAYS_INLINE void spread_full_strip(HbStrip strip, HbValueForm form, double *values) {
#pragma GCC unroll 8
    for (size_t rank = 0; rank < HB_STRIP_CELLS; rank++)
        values[rank] = value_at_rank(&strip, form, rank);
}

void hb_strip_values(const HbStrip *strip, uint64_t wanted, double *values) {
    /* Most strips of a large map are full, and need no test of each bit. */
    if ((strip->bits & wanted) == UINT64_MAX) {
        if (strip->form == HB_VALUES_F64)
            spread_full_strip(*strip, HB_VALUES_F64, values);
        else
            spread_full_strip(*strip, strip->form, values);
        return;
    }
    size_t rank = 0;
    for (uint64_t members = strip->bits; members; members &= members - 1, rank++) {
        const int32_t bit = hb_lowest_bit(members);
        if (wanted >> bit & 1) values[bit] = value_at_rank(strip, strip->form, rank);
    }
}

/* A cell that is not a member takes the value of the next member among the eight, or of the last.
 * That leaves the least value right, and the loop without a branch on the bits. */
static HB_ALWAYS_INLINE double spread_eight(HbStrip strip, HbValueForm form, int32_t first,
                                            double *values) {
    size_t rank = rank_of(&strip, first);
    const uint32_t members = (uint32_t)(strip.bits >> first & 0xff);
    const uint32_t before_last = members ^ 1U << hb_highest_bit(members);
    double least = HUGE_VAL;
#pragma GCC unroll 8
    for (int32_t i = 0; i < 8; i++) {
        const double value = value_at_rank(&strip, form, rank);
        values[i] = value;
        least = value < least ? value : least;
        rank += before_last >> i & 1;
    }
    return least;
}

double hb_eight_values(const HbStrip *strip, int32_t first, double values[8]) {
    HB_ASSERT(first >= 0 && first + 8 <= HB_STRIP_CELLS && (strip->bits >> first & 0xff));
    if (strip->form == HB_VALUES_U8) return spread_eight(*strip, HB_VALUES_U8, first, values);
    if (strip->form == HB_VALUES_F64) return spread_eight(*strip, HB_VALUES_F64, first, values);
    return spread_eight(*strip, strip->form, first, values);
}
