/* Encodes a chunk in the first coding that gives back every value exactly. */
#include "hextable/chunk.h"

#include <float.h>
#include <math.h>

typedef struct MemberValues {
    double items[HB_CHUNK_CELLS];
    size_t count;
    double low, high;
} MemberValues;

static uint8_t *encode_members(const uint32_t *members, uint8_t *bytes) {
    uint32_t full = 0;
    uint32_t partial = 0;
    uint8_t *at = bytes + 8;
    for (int32_t dq = 0; dq < HB_CHUNK_SIDE; dq++) {
        if (members[dq] == UINT32_MAX) {
            full |= 1U << dq;
        } else if (members[dq]) {
            partial |= 1U << dq;
            at = hb_store(at, members[dq], 4);
        }
    }
    hb_store(hb_store(bytes, full, 4), partial, 4);
    return full || partial ? at : bytes;
}

static void list_member_values(const uint32_t *members, const double *values, MemberValues *list) {
    size_t count = 0;
    double low = INFINITY;
    double high = -INFINITY;
    for (int32_t dq = 0; dq < HB_CHUNK_SIDE; dq++, values += HB_CHUNK_SIDE) {
        for (uint32_t bits = members[dq]; bits; bits &= bits - 1) {
            const double value = list->items[count++] = values[hb_lowest_bit(bits)];
            low = value < low ? value : low;
            high = value > high ? value : high;
        }
    }
    list->count = count;
    list->low = low;
    list->high = high;
}

/* The product is within HB_WHOLE_MAX. */
static int64_t scaled_whole(double value, double scale) {
    return (int64_t)(value * scale + copysign(0.5, value));
}

static bool fits_decimals(const MemberValues *list, double scale) {
    if (list->low * scale < -HB_WHOLE_MAX || list->high * scale > HB_WHOLE_MAX ||
        scaled_whole(list->high, scale) - scaled_whole(list->low, scale) > UINT32_MAX)
        return false;
    for (size_t i = 0; i < list->count; i++)
        if ((double)scaled_whole(list->items[i], scale) / scale != list->items[i]) return false;
    return true;
}

static uint8_t *encode_decimals(const MemberValues *list, int32_t decimals, uint8_t *at) {
    const double scale = hb_decimal_scale(decimals);
    const int64_t low = scaled_whole(list->low, scale);
    size_t bits = 4;
    while ((scaled_whole(list->high, scale) - low) >> bits)
        bits *= 2;
    *at++ = HB_CODING_DECIMAL;
    *at++ = (uint8_t)bits;
    *at++ = (uint8_t)decimals;
    at = hb_store(at, (uint64_t)low, 8);
    /* Offsets gather in a word, which is written when it is full or they end. */
    for (size_t i = 0; i < list->count;) {
        uint64_t word = 0;
        size_t filled = 0;
        for (; filled < 64 && i < list->count; filled += bits)
            word |= (uint64_t)(scaled_whole(list->items[i++], scale) - low) << filled;
        hb_store(at, word, 8);
        at += (filled + 7) / 8;
    }
    return at;
}

static bool fits_singles(const MemberValues *list) {
    if (list->low < -FLT_MAX || list->high > FLT_MAX) return false;
    for (size_t i = 0; i < list->count; i++)
        if ((float)list->items[i] != list->items[i]) return false;
    return true;
}

static uint8_t *encode_values(const MemberValues *list, uint8_t *at) {
    if (list->low == list->high) {
        *at++ = HB_CODING_SAME;
        return hb_store(at, hb_double_bits(list->low), 8);
    }
    for (int32_t decimals = 0; decimals <= HB_MOST_DECIMALS; decimals++)
        if (fits_decimals(list, hb_decimal_scale(decimals)))
            return encode_decimals(list, decimals, at);
    const bool are_singles = fits_singles(list);
    *at++ = are_singles ? HB_CODING_F32 : HB_CODING_F64;
    for (size_t i = 0; i < list->count; i++) {
        const float single = are_singles ? (float)list->items[i] : 0;
        uint32_t bits = 0;
        memcpy(&bits, &single, sizeof bits);
        at = are_singles ? hb_store(at, bits, 4) : hb_store(at, hb_double_bits(list->items[i]), 8);
    }
    return at;
}

size_t hb_encode_chunk(const uint32_t *members, const double *values, uint8_t *bytes) {
    uint8_t *at = encode_members(members, bytes);
    if (at != bytes && values) {
        MemberValues list;
        list_member_values(members, values, &list);
        at = encode_values(&list, at);
    }
    return (size_t)(at - bytes);
}
