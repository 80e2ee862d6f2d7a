#include "core/packed/algebra.h"

#include "core/packed/cursor.h"
#include "core/packed/writer.h"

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

/* Two values read side by side, and the result. */
typedef struct PackedMerge {
    HbStripCursor a, b;
    HbWriter writer;
    double values[HB_STRIP_CELLS];
} PackedMerge;

static HbStatus start_merge(PackedMerge *merge, HbContext *context, const HbPacked *a,
                            const HbPacked *b) {
    HB_ASSERT(a->kind == b->kind);
    *merge = (PackedMerge){.writer = hb_writer(context, a->kind)};
    HB_TRY(hb_cursor_start(&merge->a, context, a));
    return hb_cursor_start(&merge->b, context, b);
}

/* Writes the members among `wanted` of the current strip of `a`, and moves `a` on. */
static HbStatus keep_from_a(PackedMerge *merge, uint64_t wanted) {
    const uint64_t bits = merge->a.strip.bits & wanted;
    if (merge->writer.kind != HB_SET) hb_strip_values(&merge->a.strip, bits, merge->values);
    HB_TRY(hb_write_strip(&merge->writer, merge->a.key, bits, merge->values));
    return hb_cursor_next(&merge->a);
}

HbStatus hb_union(HbContext *context, const HbPacked *a, const HbPacked *b, HbRepeat repeat,
                  HbPacked *result) {
    PackedMerge merge;
    HB_TRY(start_merge(&merge, context, a, b));
    while (merge.a.key != HB_KEY_END || merge.b.key != HB_KEY_END) {
        if (merge.a.key < merge.b.key) {
            HB_TRY(keep_from_a(&merge, UINT64_MAX));
            continue;
        }
        const uint64_t a_bits = merge.a.key == merge.b.key ? merge.a.strip.bits : 0;
        if (a->kind != HB_SET) {
            if (a_bits) hb_strip_values(&merge.a.strip, a_bits, merge.values);
            HB_TRY(unite_values(context, repeat, a_bits, &merge.b.strip, merge.values));
        }
        HB_TRY(
            hb_write_strip(&merge.writer, merge.b.key, a_bits | merge.b.strip.bits, merge.values));
        if (a_bits) HB_TRY(hb_cursor_next(&merge.a));
        HB_TRY(hb_cursor_next(&merge.b));
    }
    return hb_writer_finish(&merge.writer, result);
}

HbStatus hb_intersect(HbContext *context, const HbPacked *a, const HbPacked *b, HbPacked *result) {
    PackedMerge merge;
    HB_TRY(start_merge(&merge, context, a, b));
    while (merge.a.key != HB_KEY_END && merge.b.key != HB_KEY_END) {
        if (merge.a.key < merge.b.key) {
            HB_TRY(hb_cursor_seek(&merge.a, merge.b.key));
        } else if (merge.b.key < merge.a.key) {
            HB_TRY(hb_cursor_seek(&merge.b, merge.a.key));
        } else {
            HB_TRY(keep_from_a(&merge, merge.b.strip.bits));
            HB_TRY(hb_cursor_next(&merge.b));
        }
    }
    return hb_writer_finish(&merge.writer, result);
}

HbStatus hb_except(HbContext *context, const HbPacked *a, const HbPacked *b, HbPacked *result) {
    PackedMerge merge;
    HB_TRY(start_merge(&merge, context, a, b));
    while (merge.a.key != HB_KEY_END) {
        HB_TRY(hb_cursor_seek(&merge.b, merge.a.key));
        const bool meets = merge.b.key == merge.a.key;
        HB_TRY(keep_from_a(&merge, meets ? ~merge.b.strip.bits : UINT64_MAX));
        if (meets) HB_TRY(hb_cursor_next(&merge.b));
    }
    return hb_writer_finish(&merge.writer, result);
}
