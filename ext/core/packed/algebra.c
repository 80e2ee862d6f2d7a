#include "core/packed/algebra.h"

#include "core/base/short_text.h"
#include "core/packed/format.h"
#include "core/packed/reader.h"

#include <inttypes.h>

HbRepeat hb_kind_repeat(HbKind kind) {
    return kind == HB_EDGES   ? HB_REPEAT_LOWEST
           : kind == HB_EXITS ? HB_REPEAT_HIGHEST
                              : HB_REPEAT_FAILS;
}

HbStatus hb_settle_repeat(HbContext *context, HbRepeat repeat, HbCell cell, double *kept,
                          double other) {
    if (*kept == other) return HB_OK;
    if (repeat == HB_REPEAT_FAILS)
        return HB_FAIL(context, "cell (%" PRId64 ", %" PRId64 ") has two values, %s and %s", cell.q,
                       cell.r, hb_real_text(*kept).text, hb_real_text(other).text);
    if ((other < *kept) == (repeat == HB_REPEAT_LOWEST)) *kept = other;
    return HB_OK;
}

typedef enum MergeRule {
    MERGE_UNION,
    MERGE_INTERSECT,
    MERGE_EXCEPT
} MergeRule;

typedef struct MergeSide {
    HbReader reader;
    HbStrip strip;
    uint64_t key; /* HB_KEY_END after the last strip */
} MergeSide;

static HbStatus advance_side(MergeSide *side) {
    side->key = hb_next_strip(&side->reader, &side->strip) ? side->reader.key : HB_KEY_END;
    return side->reader.status;
}

/* Adds the values of `b` to those of `a`, which are in `values` already. */
static HbStatus unite_values(HbContext *context, HbRepeat repeat, uint64_t a_bits, const HbStrip *b,
                             double *values) {
    hb_strip_values(b, ~a_bits, values);
    for (uint64_t both = a_bits & b->bits; both; both &= both - 1) {
        const int32_t bit = hb_lowest_bit(both);
        HB_TRY(hb_settle_repeat(context, repeat, (HbCell){b->q, b->r + bit}, &values[bit],
                                hb_strip_value(b, bit)));
    }
    return HB_OK;
}

static HbStatus merge_packed(HbContext *context, const HbPacked *first, const HbPacked *second,
                             MergeRule rule, HbRepeat repeat, HbPacked *result) {
    MergeSide a = {.reader = hb_reader(context, first)};
    MergeSide b = {.reader = hb_reader(context, second)};
    HB_TRY(advance_side(&a));
    HB_TRY(advance_side(&b));
    HbWriter writer = hb_writer(context, first->kind);
    double values[HB_STRIP_CELLS] = {0};
    while (a.key != HB_KEY_END || b.key != HB_KEY_END) {
        const uint64_t key = a.key < b.key ? a.key : b.key;
        const uint64_t a_bits = a.key == key ? a.strip.bits : 0;
        const uint64_t b_bits = b.key == key ? b.strip.bits : 0;
        if (first->kind != HB_SET) {
            if (a_bits) hb_strip_values(&a.strip, a_bits, values);
            if (rule == MERGE_UNION && b_bits)
                HB_TRY(unite_values(context, repeat, a_bits, &b.strip, values));
        }
        const uint64_t bits = rule == MERGE_UNION       ? a_bits | b_bits
                              : rule == MERGE_INTERSECT ? a_bits & b_bits
                                                        : a_bits & ~b_bits;
        HB_TRY(hb_write_strip(&writer, key, bits, values));
        if (a_bits) HB_TRY(advance_side(&a));
        if (b_bits) HB_TRY(advance_side(&b));
    }
    return hb_writer_finish(&writer, result);
}

HbStatus hb_union(HbContext *context, const HbPacked *a, const HbPacked *b, HbRepeat repeat,
                  HbPacked *result) {
    return merge_packed(context, a, b, MERGE_UNION, repeat, result);
}

HbStatus hb_intersect(HbContext *context, const HbPacked *a, const HbPacked *b, HbPacked *result) {
    return merge_packed(context, a, b, MERGE_INTERSECT, HB_REPEAT_FAILS, result);
}

HbStatus hb_except(HbContext *context, const HbPacked *a, const HbPacked *b, HbPacked *result) {
    return merge_packed(context, a, b, MERGE_EXCEPT, HB_REPEAT_FAILS, result);
}
