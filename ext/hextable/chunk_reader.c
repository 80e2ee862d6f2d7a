/* Decodes chunks. Their record's checksum catches accidents; the checks here keep any bytes at
 * all harmless. */
#include "hextable/chunk.h"

#include <math.h>

typedef struct ChunkBytes {
    const uint8_t *at, *end;
} ChunkBytes;

/* The next `size` bytes, or NULL. */
static const uint8_t *take_chunk_bytes(ChunkBytes *bytes, size_t size) {
    if (size > (size_t)(bytes->end - bytes->at)) return NULL;
    bytes->at += size;
    return bytes->at - size;
}

static bool decode_members(ChunkBytes *bytes, HbChunk *chunk) {
    const uint8_t *summary = take_chunk_bytes(bytes, 8);
    if (!summary) return false;
    const uint32_t full = hb_load_u32(summary);
    const uint32_t partial = hb_load_u32(summary + 4);
    const uint8_t *words = take_chunk_bytes(bytes, 4 * (size_t)hb_bit_count(partial));
    chunk->used = full | partial;
    if (!words || !chunk->used || full & partial) return false;
    for (int32_t dq = 0; dq < HB_CHUNK_SIDE; dq++) {
        chunk->starts[dq] = (uint16_t)chunk->count;
        if (full >> dq & 1) {
            chunk->map.members[dq] = UINT32_MAX;
            chunk->count += HB_CHUNK_SIDE;
        } else if (partial >> dq & 1) {
            chunk->map.members[dq] = hb_load_u32(words);
            if (!chunk->map.members[dq]) return false;
            chunk->count += hb_bit_count(chunk->map.members[dq]);
            words += 4;
        }
    }
    return true;
}

static bool chunk_is_in_range(const HbChunk *chunk, int64_t key) {
    uint32_t rows = 0;
    for (int32_t dq = 0; dq < HB_CHUNK_SIDE; dq++)
        rows |= chunk->map.members[dq];
    const HbCell corner = hb_chunk_corner(key);
    const HbCell extent = {hb_highest_bit(chunk->used), hb_highest_bit(rows)};
    return hb_in_range(corner) && hb_in_range(hb_add(corner, extent));
}

/* Each half of a byte becomes a byte, eight at a time, so up to seven too many are written. A small
 * base is added in, which makes neighbouring chunks alike and their strips quick to join. */
static void spread_nibbles(const uint8_t *nibbles, size_t size, double *base, uint8_t *bytes) {
    const uint8_t added = *base > 0 && *base <= UINT8_MAX - 15 ? (uint8_t)*base : 0;
    *base -= added;
    for (size_t i = 0; i < size; i += 4) {
        uint8_t last[4] = {0};
        if (size - i < 4) memcpy(last, nibbles + i, size - i);
        uint64_t word = hb_load_u32(size - i < 4 ? last : nibbles + i);
        word = (word | word << 16) & 0x0000ffff0000ffffU;
        word = (word | word << 8) & 0x00ff00ff00ff00ffU;
        word = (word | word << 4) & 0x0f0f0f0f0f0f0f0fU;
        hb_store(bytes + 2 * i, word + added * 0x0101010101010101U, 8);
    }
}

/* Turns whole offsets into doubles in place, the last first so that none is overwritten unread. */
static void divide_offsets(HbChunk *chunk, double scale, uint8_t *values) {
    const HbValueForm form = chunk->map.form;
    const double base = chunk->map.base;
    for (size_t i = (size_t)chunk->count; i-- > 0;) {
        const uint32_t offset = form == HB_VALUES_U8    ? values[i]
                                : form == HB_VALUES_U16 ? hb_load_u16(values + 2 * i)
                                                        : hb_load_u32(values + 4 * i);
        hb_store(values + 8 * i, hb_double_bits((base + offset) / scale), 8);
    }
    chunk->map.form = HB_VALUES_F64;
    chunk->map.base = 0;
}

static bool decode_decimals(ChunkBytes *bytes, HbChunk *chunk, uint8_t *values) {
    const uint8_t *header = take_chunk_bytes(bytes, 10);
    if (!header) return false;
    const size_t bits = header[0];
    const int32_t decimals = header[1];
    chunk->map.base = (double)(int64_t)hb_load_u64(header + 2);
    const size_t size = ((size_t)chunk->count * bits + 7) / 8;
    const uint8_t *offsets = take_chunk_bytes(bytes, size);
    if (!offsets || (bits != 4 && bits != 8 && bits != 16 && bits != 32) ||
        decimals > HB_MOST_DECIMALS || fabs(chunk->map.base) > HB_WHOLE_MAX)
        return false;
    chunk->map.form = bits == 32 ? HB_VALUES_U32 : bits == 16 ? HB_VALUES_U16 : HB_VALUES_U8;
    if (bits == 4)
        spread_nibbles(offsets, size, &chunk->map.base, values);
    else
        memcpy(values, offsets, size);
    if (decimals) divide_offsets(chunk, hb_decimal_scale(decimals), values);
    return true;
}

static bool decode_floats(ChunkBytes *bytes, HbValueForm form, HbChunk *chunk, uint8_t *values) {
    const size_t width = hb_value_width(form);
    const size_t size = (size_t)chunk->count * width;
    const uint8_t *floats = take_chunk_bytes(bytes, size);
    if (!floats) return false;
    chunk->map.form = form;
    memcpy(values, floats, size);
    /* Infinities and NaNs have every bit of the exponent set, which lies in the last two bytes. */
    const uint32_t exponent = form == HB_VALUES_F32 ? 0x7f80 : 0x7ff0;
    bool finite = true;
    for (size_t at = width - 2; at < size; at += width)
        finite &= (hb_load_u16(floats + at) & exponent) != exponent;
    return finite;
}

static bool decode_same_value(ChunkBytes *bytes, HbChunk *chunk) {
    const uint8_t *number = take_chunk_bytes(bytes, 8);
    if (!number) return false;
    const double value = chunk->map.base = hb_bits_double(hb_load_u64(number));
    const bool is_whole = fabs(value) <= HB_WHOLE_MAX && value == floor(value);
    chunk->map.form = is_whole ? HB_VALUES_SAME_WHOLE : HB_VALUES_SAME_REAL;
    return isfinite(value);
}

static bool decode_values(ChunkBytes *bytes, HbChunk *chunk, uint8_t *values) {
    const uint8_t *coding = take_chunk_bytes(bytes, 1);
    if (!coding) return false;
    switch (*coding) {
    case HB_CODING_SAME:
        return decode_same_value(bytes, chunk);
    case HB_CODING_DECIMAL:
        return decode_decimals(bytes, chunk, values);
    case HB_CODING_F32:
        return decode_floats(bytes, HB_VALUES_F32, chunk, values);
    case HB_CODING_F64:
        return decode_floats(bytes, HB_VALUES_F64, chunk, values);
    default:
        return false;
    }
}

bool hb_decode_chunk(const uint8_t *bytes, size_t size, int64_t key, bool has_values,
                     HbChunk *chunk, uint8_t *values) {
    *chunk = (HbChunk){.map.values = values};
    if (size == 0) return true;
    ChunkBytes rest = {bytes, bytes + size};
    return decode_members(&rest, chunk) && chunk_is_in_range(chunk, key) &&
           (!has_values || decode_values(&rest, chunk, values)) && rest.at == rest.end;
}

double hb_chunk_value(const HbChunk *chunk, HbCell cell) {
    if (!hb_is_member(chunk->map.members, cell)) return NAN;
    const HbStrip strip = hb_chunk_strip(chunk, hb_chunk_offset(cell.q));
    return hb_strip_value(&strip, hb_chunk_offset(cell.r));
}

void hb_expand_chunk(const HbChunk *chunk, HbDraftChunk *draft) {
    memcpy(draft->members, chunk->map.members, sizeof draft->members);
    for (uint32_t used = chunk->used; used; used &= used - 1) {
        const int32_t dq = hb_lowest_bit(used);
        const HbStrip strip = hb_chunk_strip(chunk, dq);
        hb_strip_values(&strip, UINT32_MAX, draft->values + (size_t)dq * HB_CHUNK_SIDE);
    }
}
