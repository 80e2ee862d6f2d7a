/* What comes in order goes straight to a writer. The rest is gathered as strays, which are sorted
 * and merged in batches, so memory follows the distinct items and not the rows. */
#include "core/packed/builder.h"

#include "core/packed/algebra.h"
#include "core/packed/key.h"
#include "core/packed/reader.h"

enum {
    SMALLEST_BATCH = 1 << 18,
    LARGEST_BATCH = 1 << 22
};

void hb_builder_start(HbBuilder *builder, HbContext *context, HbKind kind) {
    builder->repeat = hb_kind_repeat(kind);
    builder->in_order = hb_writer(context, kind);
    builder->strays = (HbPairs){0};
    builder->stray_rows = 0;
    builder->merged = (HbPacked){0};
    builder->key = 0;
    builder->bits = 0;
}

static HbStatus start_builder_strip(HbBuilder *builder, uint64_t key) {
    HB_TRY(hb_write_strip(&builder->in_order, builder->key, builder->bits, builder->values));
    builder->key = key;
    builder->bits = 0;
    return HB_OK;
}

static HbStatus settle_builder_repeat(HbBuilder *builder, int32_t bit, double value) {
    HbStrip strip;
    hb_locate_strip(builder->in_order.kind, builder->key, &strip);
    return hb_settle_repeat(builder->in_order.context, builder->repeat,
                            (HbCell){strip.q, strip.r + bit}, &builder->values[bit], value);
}

static inline HbStatus put_bits_in_order(HbBuilder *builder, uint64_t key, uint64_t bits) {
    HB_ASSERT(key >= builder->key);
    if (key != builder->key) HB_TRY(start_builder_strip(builder, key));
    builder->bits |= bits;
    return HB_OK;
}

static inline HbStatus put_value_in_order(HbBuilder *builder, uint64_t key, int32_t bit,
                                          double value) {
    HB_ASSERT(key >= builder->key);
    if (key != builder->key) HB_TRY(start_builder_strip(builder, key));
    if (builder->bits >> bit & 1) return settle_builder_repeat(builder, bit, value);
    builder->bits |= hb_bit(bit);
    builder->values[bit] = value;
    return HB_OK;
}

/* Closes the in-order writer of `from`, which may be `builder` itself, and unites what it wrote
 * with `builder->merged`. */
static HbStatus merge_in_order(HbBuilder *builder, HbBuilder *from) {
    HbContext *context = builder->in_order.context;
    HbPacked batch;
    HB_TRY(start_builder_strip(from, 0));
    HB_TRY(hb_writer_finish(&from->in_order, &batch));
    const HbPacked earlier = builder->merged;
    builder->merged = batch;
    if (!earlier.bytes) return HB_OK;
    HB_TRY(hb_union(context, &earlier, &batch, builder->repeat, &builder->merged));
    hb_free(context, earlier.bytes);
    hb_free(context, batch.bytes);
    return HB_OK;
}

/* A stray of a set is (key, bits); any other is (key * 64 + bit, the value's bits). */
static HbStatus merge_strays(HbBuilder *builder) {
    HbContext *context = builder->in_order.context;
    const HbKind kind = builder->in_order.kind;
    HB_TRY(hb_sort_pairs(context, builder->strays.items, builder->strays.count));
    HbBuilder sorted;
    hb_builder_start(&sorted, context, kind);
    sorted.repeat = builder->repeat;
    for (size_t i = 0; i < builder->strays.count; i++) {
        const HbPair stray = builder->strays.items[i];
        HB_TRY(kind == HB_SET ? put_bits_in_order(&sorted, stray.key, stray.value)
                              : put_value_in_order(&sorted, stray.key / HB_STRIP_CELLS,
                                                   (int32_t)(stray.key % HB_STRIP_CELLS),
                                                   hb_bits_double(stray.value)));
        HB_TRY(hb_tick(context, 1));
    }
    hb_free(context, builder->strays.items);
    builder->strays = (HbPairs){0};
    builder->stray_rows = 0;
    return merge_in_order(builder, &sorted);
}

/* How many additions out of order are gathered before they are merged. Each addition counts, even
 * one that joins the stray before it. Only a merge checks the cell limit, so this bounds how far an
 * endless input gets past it. */
static int64_t batch_size(const HbBuilder *builder) {
    return hb_min(hb_max(builder->merged.count, SMALLEST_BATCH), LARGEST_BATCH);
}

HbStatus hb_expect_sorted(HbBuilder *builder, int64_t count) {
    return builder->key && count >= batch_size(builder) ? merge_in_order(builder, builder) : HB_OK;
}

static HbStatus add_stray(HbBuilder *builder, uint64_t key, uint64_t value) {
    HbPairs *strays = &builder->strays;
    if (builder->in_order.kind == HB_SET && strays->count &&
        strays->items[strays->count - 1].key == key)
        strays->items[strays->count - 1].value |= value;
    else
        HB_PUSH(builder->in_order.context, *strays, (HbPair){key, value});
    return ++builder->stray_rows < batch_size(builder) ? HB_OK : merge_strays(builder);
}

static inline HbStatus add_strip_bits(HbBuilder *builder, int64_t q, int64_t r, uint64_t bits) {
    HB_ASSERT(builder->in_order.kind == HB_SET && r == hb_strip_start(r));
    const uint64_t key = hb_strip_key(HB_SET, q, r, 0);
    HB_TRY(hb_tick(builder->in_order.context, 1));
    if (key >= builder->key) return put_bits_in_order(builder, key, bits);
    return add_stray(builder, key, bits);
}

static inline HbStatus check_builder_cell(HbBuilder *builder, HbCell cell) {
    return hb_in_range(cell) ? HB_OK : hb_check_cell(builder->in_order.context, cell);
}

HbStatus hb_add_cell(HbBuilder *builder, HbCell cell) {
    HB_TRY(check_builder_cell(builder, cell));
    const int32_t start = hb_strip_start(cell.r);
    return add_strip_bits(builder, cell.q, start, hb_bit((int32_t)cell.r - start));
}

HbStatus hb_add_item(HbBuilder *builder, HbCell cell, int32_t dir, double value) {
    const HbKind kind = builder->in_order.kind;
    if (kind == HB_SET) return hb_add_cell(builder, cell);
    const HbEdge item = kind == HB_EDGES ? hb_edge(cell, dir) : (HbEdge){cell, dir};
    HB_TRY(check_builder_cell(builder, item.cell));
    HB_TRY(hb_tick(builder->in_order.context, 1));
    const uint64_t key = hb_strip_key(kind, item.cell.q, item.cell.r, item.dir);
    const uint64_t bit = (uint64_t)item.cell.r % HB_STRIP_CELLS;
    if (key >= builder->key) return put_value_in_order(builder, key, (int32_t)bit, value);
    return add_stray(builder, key * HB_STRIP_CELLS + bit, hb_double_bits(value));
}

HbStatus hb_add_run(HbBuilder *builder, int64_t q, int64_t first, int64_t last) {
    if (last < first) return HB_OK;
    HB_TRY(check_builder_cell(builder, (HbCell){q, first}));
    HB_TRY(check_builder_cell(builder, (HbCell){q, last}));
    for (int64_t r = hb_strip_start(first); r <= last; r += HB_STRIP_CELLS)
        HB_TRY(add_strip_bits(builder, q, r, hb_strip_rows(r, first, last)));
    return HB_OK;
}

HbStatus hb_add_bits(HbBuilder *builder, int64_t q, int64_t r, uint64_t bits) {
    if (!bits) return HB_OK;
    HB_TRY(check_builder_cell(builder, (HbCell){q, r + hb_lowest_bit(bits)}));
    HB_TRY(check_builder_cell(builder, (HbCell){q, r + hb_highest_bit(bits)}));
    const int32_t start = hb_strip_start(r);
    const int32_t shift = (int32_t)r - start;
    const uint64_t carried = shift ? bits >> (HB_STRIP_CELLS - shift) : 0;
    if (bits << shift) HB_TRY(add_strip_bits(builder, q, start, bits << shift));
    return carried ? add_strip_bits(builder, q, start + HB_STRIP_CELLS, carried) : HB_OK;
}

HbStatus hb_add_strip(HbBuilder *builder, const HbStrip *strip, uint64_t wanted) {
    uint64_t bits = strip->bits & wanted;
    if (builder->in_order.kind == HB_SET) return hb_add_bits(builder, strip->q, strip->r, bits);
    for (; bits; bits &= bits - 1) {
        const int32_t bit = hb_lowest_bit(bits);
        HB_TRY(hb_add_item(builder, (HbCell){strip->q, strip->r + bit}, strip->dir,
                           hb_strip_value(strip, bit)));
    }
    return HB_OK;
}

HbStatus hb_add_packed(HbBuilder *builder, const HbPacked *packed) {
    HbReader reader = hb_reader(builder->in_order.context, packed);
    HbStrip strip;
    while (hb_next_strip(&reader, &strip))
        HB_TRY(hb_add_strip(builder, &strip, UINT64_MAX));
    return reader.status;
}

HbStatus hb_builder_finish(HbBuilder *builder, HbPacked *packed) {
    if (builder->strays.count) HB_TRY(merge_strays(builder));
    HB_TRY(merge_in_order(builder, builder));
    *packed = builder->merged;
    builder->merged = (HbPacked){0};
    return HB_OK;
}
