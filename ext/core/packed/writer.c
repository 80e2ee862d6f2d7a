#include "core/packed/writer.h"

#include "core/packed/format.h"

#include <float.h>
#include <math.h>

enum {
    LARGEST_ENTRY = 32 + 8 * HB_STRIP_CELLS
};

HbWriter hb_writer(HbContext *context, HbKind kind) {
    return (HbWriter){.context = context, .kind = kind};
}

static uint8_t *put_varint(uint8_t *at, uint64_t value) {
    for (; value >= 0x80; value >>= 7)
        *at++ = (uint8_t)(value | 0x80);
    *at++ = (uint8_t)value;
    return at;
}

static uint8_t *put_signed(uint8_t *at, int64_t value) {
    return put_varint(at, value < 0 ? 2 * (uint64_t)-value - 1 : 2 * (uint64_t)value);
}

static HbKeyStep put_key_step(uint8_t **at, uint64_t last_key, uint64_t key) {
    const uint64_t columns = (key >> HB_LANE_BITS) - (last_key >> HB_LANE_BITS);
    if (key == last_key + 1) return HB_STEP_NEXT_LANE;
    if (columns == 0) {
        *at = put_varint(*at, key - last_key - 2);
        return HB_STEP_SAME_COLUMN;
    }
    if (columns > 1) *at = put_varint(*at, columns - 2);
    *at = put_signed(*at, (int64_t)hb_key_lane(key) - hb_key_lane(last_key));
    return columns > 1 ? HB_STEP_FAR_COLUMN : HB_STEP_NEXT_COLUMN;
}

/* Returns the HbMaskForm, which for a list includes its length. */
static int32_t put_mask(uint8_t **at, uint64_t bits) {
    if (bits == UINT64_MAX) return HB_MASK_FULL;
    const int32_t count = hb_bit_count(bits);
    if (count > 1 && bits == hb_bit_span(hb_lowest_bit(bits), hb_highest_bit(bits))) {
        *(*at)++ = (uint8_t)hb_lowest_bit(bits);
        *(*at)++ = (uint8_t)hb_highest_bit(bits);
        return HB_MASK_RUN;
    }
    if (count > HB_LONGEST_LIST) {
        *at = hb_store(*at, bits, 8);
        return HB_MASK_BITMAP;
    }
    for (; bits; bits &= bits - 1)
        *(*at)++ = (uint8_t)hb_lowest_bit(bits);
    return HB_MASK_LIST + count - 1;
}

static bool all_whole(const double *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if ((double)(int64_t)values[i] != values[i]) return false;
    return true;
}

static bool all_fit_floats(const double *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isinf(values[i]) && (fabs(values[i]) > FLT_MAX || (float)values[i] != values[i]))
            return false;
    return true;
}

static HbValueForm choose_value_form(const double *values, size_t count, double low, double high) {
    if (low >= -HB_WHOLE_MAX && high <= HB_WHOLE_MAX && all_whole(values, count)) {
        if (low == high) return HB_VALUES_SAME_WHOLE;
        if (high - low <= UINT8_MAX) return HB_VALUES_U8;
        if (high - low <= UINT16_MAX) return HB_VALUES_U16;
        if (high - low <= UINT32_MAX) return HB_VALUES_U32;
    }
    if (low == high) return HB_VALUES_SAME_REAL;
    return all_fit_floats(values, count) ? HB_VALUES_F32 : HB_VALUES_F64;
}

static uint32_t float_bits(double value) {
    const float narrow = (float)value;
    uint32_t bits = 0;
    memcpy(&bits, &narrow, sizeof bits);
    return bits;
}

static HbValueForm put_values(uint8_t **position, uint64_t bits, const double *by_bit) {
    double values[HB_STRIP_CELLS];
    double low = INFINITY;
    double high = -INFINITY;
    size_t count = 0;
    for (; bits; bits &= bits - 1) {
        const double value = by_bit[hb_lowest_bit(bits)] + 0.0; /* turns -0 into 0 */
        low = value < low ? value : low;
        high = value > high ? value : high;
        values[count++] = value;
    }
    const HbValueForm form = choose_value_form(values, count, low, high);
    const size_t width = hb_value_width(form);
    uint8_t *at = *position;
    if (form == HB_VALUES_SAME_REAL) {
        at = hb_store(at, hb_double_bits(low), 8);
    } else if (form == HB_VALUES_F64) {
        for (size_t i = 0; i < count; i++)
            at = hb_store(at, hb_double_bits(values[i]), 8);
    } else if (form == HB_VALUES_F32) {
        for (size_t i = 0; i < count; i++)
            at = hb_store(at, float_bits(values[i]), 4);
    } else {
        at = put_signed(at, (int64_t)low);
        /* Each store is four bytes wide, and the next one overwrites the excess. */
        for (size_t i = 0; width && i < count; i++, at += width)
            hb_store(at, (uint64_t)(int64_t)(values[i] - low), 4);
    }
    *position = at;
    return form;
}

static HbStatus start_block(HbWriter *writer, uint64_t key) {
    HB_TRY(HB_RESERVE(writer->context, writer->directory,
                      writer->directory.count + HB_DIRECTORY_ENTRY_SIZE));
    hb_store(writer->directory.items + writer->directory.count, key, 8);
    writer->directory.count += HB_DIRECTORY_ENTRY_SIZE;
    if (writer->bytes.count == 0) writer->bytes.count = HB_HEADER_SIZE;
    writer->block_start = writer->bytes.count;
    writer->last_key = key - 1;
    return HB_OK;
}

/* One entry. Only the full strips of a set come more than one at a time. */
static HbStatus put_entry(HbWriter *writer, uint64_t key, uint64_t bits, uint64_t strips,
                          const double *values) {
    if (writer->bytes.count == 0 || writer->bytes.count - writer->block_start >= HB_BLOCK_TARGET)
        HB_TRY(start_block(writer, key));
    HB_TRY(HB_RESERVE(writer->context, writer->bytes, writer->bytes.count + LARGEST_ENTRY));

    uint8_t *tag = writer->bytes.items + writer->bytes.count;
    uint8_t *at = tag + 1;
    const HbKeyStep step = put_key_step(&at, writer->last_key, key);
    const int32_t mask_form = put_mask(&at, bits);
    if (writer->kind == HB_SET && mask_form == HB_MASK_FULL) at = put_varint(at, strips - 1);
    const HbValueForm value_form = values ? put_values(&at, bits, values) : HB_VALUES_SAME_WHOLE;
    *tag = (uint8_t)(step | (uint32_t)mask_form << HB_MASK_SHIFT | value_form << HB_VALUE_SHIFT);

    writer->bytes.count = (size_t)(at - writer->bytes.items);
    writer->last_key = key + strips - 1;
    uint8_t *entry = writer->directory.items + writer->directory.count - HB_DIRECTORY_ENTRY_SIZE;
    hb_store(entry + HB_BLOCK_END_AT, writer->bytes.count, 4);
    return HB_OK;
}

static HbStatus put_full_strips(HbWriter *writer) {
    const uint64_t strips = writer->full_strips;
    writer->full_strips = 0;
    return strips ? put_entry(writer, writer->full_key, UINT64_MAX, strips, NULL) : HB_OK;
}

HbStatus hb_write_strip(HbWriter *writer, uint64_t key, uint64_t bits, const double *values) {
    if (!bits) return HB_OK;
    HB_ASSERT(key < HB_KEY_END && key > writer->last_key &&
              key >= writer->full_key + writer->full_strips);
    HB_ASSERT(values || writer->kind == HB_SET);
    writer->count += hb_bit_count(bits);
    HB_TRY(hb_check_cells(writer->context, writer->count));
    HB_TRY(hb_tick(writer->context, 4));
    if (writer->kind != HB_SET) return put_entry(writer, key, bits, 1, values);

    if (bits != UINT64_MAX || key != writer->full_key + writer->full_strips)
        HB_TRY(put_full_strips(writer));
    if (bits != UINT64_MAX) return put_entry(writer, key, bits, 1, NULL);
    if (writer->full_strips++ == 0) writer->full_key = key;
    return HB_OK;
}

static HbStatus seal_blocks(HbWriter *writer, uint8_t *directory, size_t block_count) {
    size_t start = HB_HEADER_SIZE;
    for (size_t block = 0; block < block_count; block++) {
        uint8_t *entry = directory + block * HB_DIRECTORY_ENTRY_SIZE;
        const size_t end = hb_load_u32(entry + HB_BLOCK_END_AT);
        const uint64_t next_key =
            block + 1 < block_count ? hb_load_u64(entry + HB_DIRECTORY_ENTRY_SIZE) : HB_KEY_END;
        hb_store(entry + HB_BLOCK_CHECKSUM_AT,
                 hb_block_checksum(hb_load_u64(entry), next_key, writer->bytes.items + start,
                                   end - start),
                 4);
        start = end;
        HB_TRY(hb_tick(writer->context, 16));
    }
    return HB_OK;
}

HbStatus hb_writer_finish(HbWriter *writer, HbPacked *packed) {
    HB_TRY(put_full_strips(writer));
    const size_t directory_at = writer->bytes.count ? writer->bytes.count : HB_HEADER_SIZE;
    const size_t size = directory_at + writer->directory.count;
    const size_t block_count = writer->directory.count / HB_DIRECTORY_ENTRY_SIZE;
    HB_TRY(hb_resize(writer->context, &writer->bytes.items, size, 1));
    uint8_t *bytes = writer->bytes.items;
    if (block_count) memcpy(bytes + directory_at, writer->directory.items, writer->directory.count);
    hb_free(writer->context, writer->directory.items);
    HB_TRY(seal_blocks(writer, bytes + directory_at, block_count));

    hb_write_prefix(bytes, hb_kind_type(writer->kind));
    hb_store(bytes + HB_COUNT_AT, (uint64_t)writer->count, 6);
    hb_store(bytes + HB_BLOCK_COUNT_AT, block_count, 4);
    hb_store(bytes + HB_SIZE_AT, size, 4);
    hb_store(bytes + HB_HEADER_CHECKSUM_AT, hb_checksum(0, bytes, HB_HEADER_CHECKSUM_AT), 4);
    *packed = (HbPacked){writer->kind, bytes, size, writer->count, (uint32_t)block_count};
    *writer = hb_writer(writer->context, writer->kind);
    return HB_OK;
}
