/* The rows of one call, found by the values in some of their columns. SQLite builds no index on a
 * table-valued function, so without this `cells LEFT JOIN hex_reach(...) USING (q, r)` would go
 * through all of the function's rows for each cell.
 *
 * Rows are matched by a hash alone. SQLite tests the equalities again, so a stray row does no harm.
 */
#ifndef HB_BIND_ROW_INDEX_H
#define HB_BIND_ROW_INDEX_H

#include "bind/call/call.h"

/* Adds one key to a hash that starts as 0. Equal numbers hash alike, INTEGER or REAL. */
static inline uint64_t hb_hash_key(uint64_t hash, HbField key) {
    if (hb_has_bytes(key)) return hb_checksum(hash, (const uint8_t *)key.bytes, key.size);
    const double number = key.type == HB_FIELD_REAL ? key.real : (double)key.integer;
    return hb_mix(hash + hb_double_bits(number + 0.0) + 1);
}

/* `keys` has a bit for each column that is one. */
static inline uint32_t hb_hash_row(const HbField *row, uint32_t keys) {
    uint64_t hash = 0;
    for (; keys; keys &= keys - 1)
        hash = hb_hash_key(hash, row[hb_lowest_bit(keys)]);
    return (uint32_t)hash;
}

typedef struct HbIndexedRow {
    uint32_t start, hash;
    uint32_t next; /* the number of the next row in the same bucket, or 0 */
} HbIndexedRow;

/* Empty when zeroed, apart from `width` and `keys`. Rows are numbered from 1. */
typedef struct HbRowIndex {
    int32_t width;
    uint32_t keys;
    HB_ARRAY(uint8_t) bytes;
    HB_ARRAY(HbIndexedRow) rows;
    uint32_t *buckets, bucket_mask;
} HbRowIndex;

HbStatus hb_index_row(HbContext *context, HbRowIndex *index, const HbField *row);
HbStatus hb_finish_row_index(HbContext *context, HbRowIndex *index);
void hb_free_row_index(HbContext *context, HbRowIndex *index);

/* The number of the first row with this hash after row `after`, which is 0 or has it too; or 0. */
static inline uint32_t hb_find_indexed_row(const HbRowIndex *index, uint32_t hash, uint32_t after) {
    const HbIndexedRow *rows = index->rows.items;
    uint32_t number = after ? rows[after - 1].next : index->buckets[hash & index->bucket_mask];
    while (number && rows[number - 1].hash != hash)
        number = rows[number - 1].next;
    return number;
}

/* Its bytes are the index's. */
void hb_read_indexed_row(const HbRowIndex *index, uint32_t number, HbField *row);

#endif
