/* A field is kept as a byte with its type and a size, and then that many bytes of a number: the
 * integer, the upper part of the double, or the length of the bytes that follow. So the 25 million
 * rows of a search at the limit fit in the memory of one call. */
#include "bind/vtab/row_index.h"

enum {
    KEPT_TYPE_SHIFT = 4,
    KEPT_SIZE_MASK = 15,
    LONGEST_KEPT_NUMBER = 9
};

static uint64_t with_bytes_reversed(uint64_t bits) {
    bits = (bits & 0x00ff00ff00ff00ffU) << 8 | (bits >> 8 & 0x00ff00ff00ff00ffU);
    bits = (bits & 0x0000ffff0000ffffU) << 16 | (bits >> 16 & 0x0000ffff0000ffffU);
    return bits << 32 | bits >> 32;
}

/* A number whose high bytes are 0 for the commonest values. */
static uint64_t number_to_keep(HbField field) {
    if (hb_has_bytes(field)) return field.size;
    if (field.type == HB_FIELD_REAL) return with_bytes_reversed(hb_double_bits(field.real));
    if (field.type == HB_FIELD_NULL) return 0;
    const uint64_t doubled = (uint64_t)field.integer << 1;
    return field.integer < 0 ? ~doubled : doubled;
}

HbStatus hb_index_row(HbContext *context, HbRowIndex *index, const HbField *row) {
    HB_PUSH(context, index->rows,
            (HbIndexedRow){(uint32_t)index->bytes.count, hb_hash_row(row, index->keys), 0});
    for (const HbField *field = row; field < row + index->width; field++) {
        const size_t extra = hb_has_bytes(*field) ? field->size : 0;
        HB_TRY(HB_RESERVE(context, index->bytes, index->bytes.count + LONGEST_KEPT_NUMBER + extra));
        uint8_t *at = index->bytes.items + index->bytes.count;
        const uint64_t number = number_to_keep(*field);
        const size_t size = number ? (size_t)hb_highest_bit(number) / 8 + 1 : 0;
        *at++ = (uint8_t)((size_t)field->type << KEPT_TYPE_SHIFT | size);
        hb_store(at, number, sizeof number);
        if (extra) memcpy(at + size, field->bytes, extra);
        index->bytes.count += 1 + size + extra;
    }
    return hb_tick(context, 4);
}

HbStatus hb_finish_row_index(HbContext *context, HbRowIndex *index) {
    const size_t count = index->keys ? index->rows.count : 0;
    index->bucket_mask = count ? (uint32_t)hb_bit_span(0, hb_highest_bit(count)) : 0;
    HB_TRY(HB_NEW(context, index->buckets, (uint64_t)index->bucket_mask + 1));
    /* Last first, so that each bucket lists its rows in their own order. */
    for (size_t number = index->rows.count; number > 0; number--) {
        HbIndexedRow *row = &index->rows.items[number - 1];
        uint32_t *bucket = &index->buckets[row->hash & index->bucket_mask];
        row->next = *bucket;
        *bucket = (uint32_t)number;
        HB_TRY(hb_tick(context, 1));
    }
    return HB_OK;
}

void hb_free_row_index(HbContext *context, HbRowIndex *index) {
    hb_free(context, index->bytes.items);
    hb_free(context, index->rows.items);
    hb_free(context, index->buckets);
    *index = (HbRowIndex){0};
}

void hb_read_indexed_row(const HbRowIndex *index, uint32_t number, HbField *row) {
    const uint8_t *at = index->bytes.items + index->rows.items[number - 1].start;
    for (HbField *field = row; field < row + index->width; field++) {
        const int32_t size = *at & KEPT_SIZE_MASK;
        *field = (HbField){.type = (HbFieldType)(*at++ >> KEPT_TYPE_SHIFT)};
        uint64_t kept = 0;
        for (int32_t i = 0; i < size; i++)
            kept |= (uint64_t)*at++ << 8 * i;
        if (field->type == HB_FIELD_INTEGER) {
            field->integer = (int64_t)(kept & 1 ? ~(kept >> 1) : kept >> 1);
        } else if (field->type == HB_FIELD_REAL) {
            field->real = hb_bits_double(with_bytes_reversed(kept));
        } else if (hb_has_bytes(*field)) {
            field->size = (uint32_t)kept;
            field->bytes = (const char *)at;
            at += kept;
        }
    }
}
