#include "hextable/records.h"

#include "core/base/stored.h"

enum {
    RECORD_NEXT_AT = HB_PREFIX_SIZE,
    RECORD_CONTENT_AT = RECORD_NEXT_AT + 8,
    RECORD_OVERHEAD = RECORD_CONTENT_AT + 4,
    RECORD_COUNT_SIZE = 8
};

/* Seeded with the id, so that a record under the wrong one is noticed. */
static uint32_t record_checksum(const HbShadowRow *row) {
    return hb_checksum(hb_mix((uint64_t)row->id), row->bytes, row->size - 4);
}

static HbStatus link_and_put(HbShadow *shadow, const HbShadowRow *row, int64_t next) {
    hb_store(row->bytes + RECORD_NEXT_AT, (uint64_t)next, 8);
    hb_store(row->bytes + row->size - 4, record_checksum(row), 4);
    return hb_put_shadow_row(shadow, HB_SHADOW_CHUNKS, row->id, row->bytes, row->size);
}

static HbStatus put_record(HbShadow *shadow, int64_t id, int64_t next, const uint8_t *content,
                           size_t size) {
    HB_ASSERT(size > 0 && size <= HB_LARGEST_CHUNK);
    uint8_t bytes[RECORD_OVERHEAD + HB_LARGEST_CHUNK];
    hb_write_prefix(bytes, HB_STORED_HEXTABLE);
    memcpy(bytes + RECORD_CONTENT_AT, content, size);
    return link_and_put(
        shadow, &(HbShadowRow){.id = id, .bytes = bytes, .size = RECORD_OVERHEAD + size}, next);
}

HbStatus hb_write_first_record(HbShadow *shadow) {
    const uint8_t no_cells[RECORD_COUNT_SIZE] = {0};
    return put_record(shadow, HB_HEAD_ID, HB_END_ID, no_cells, sizeof no_cells);
}

static HbStatus check_record_row(HbShadow *shadow, const HbShadowRow *row) {
    if (row->size <= RECORD_OVERHEAD || !hb_is_stored(HB_STORED_HEXTABLE, row->bytes, row->size))
        return HB_FAIL_DAMAGED(shadow, row->id, "is malformed");
    if (hb_check_prefix(&shadow->context, HB_STORED_HEXTABLE, row->bytes, row->size) != HB_OK) {
        shadow->error_code = SQLITE_ERROR; /* a later version, as the message says */
        return HB_HOST_ERROR;
    }
    if (hb_load_u32(row->bytes + row->size - 4) != record_checksum(row))
        return HB_FAIL_DAMAGED(shadow, row->id, "has a wrong checksum");
    return HB_OK;
}

HbStatus hb_read_record(HbShadow *shadow, int64_t id, HbRecord *record) {
    HbShadowRow row;
    HB_TRY(hb_get_shadow_row(shadow, HB_SHADOW_CHUNKS, HB_SHADOW_GET_AT_OR_BEFORE, id, &row));
    if (!row.bytes) return HB_FAIL_DAMAGED(shadow, HB_HEAD_ID, "is missing");
    HB_TRY(check_record_row(shadow, &row));
    *record = (HbRecord){.id = id,
                         .next = (int64_t)hb_load_u64(row.bytes + RECORD_NEXT_AT),
                         .content = row.bytes + RECORD_CONTENT_AT,
                         .size = row.id == id ? row.size - RECORD_OVERHEAD : 0,
                         .row = row};
    if (record->next <= row.id) return HB_FAIL_DAMAGED(shadow, row.id, "is malformed");
    if (record->next <= id) return HB_FAIL_DAMAGED(shadow, record->next, "is missing");
    if (row.following < record->next)
        return HB_FAIL_DAMAGED(shadow, row.following,
                               "is not linked to the others" HB_REBUILD_MENDS);
    return HB_OK;
}

HbStatus hb_relink_records(HbShadow *shadow) {
    HB_TRY(hb_clear_shadow_rows(shadow, HB_SHADOW_CHUNKS, HB_HEAD_ID, -1));
    HB_TRY(hb_write_first_record(shadow));
    HbShadowRow row = {.following = HB_HEAD_ID};
    while (row.following != HB_END_ID) {
        HB_TRY(hb_get_shadow_row(shadow, HB_SHADOW_CHUNKS, HB_SHADOW_GET_AT_OR_BEFORE,
                                 row.following, &row));
        if (!row.bytes) return HB_FAIL_DAMAGED(shadow, HB_HEAD_ID, "is missing");
        HB_TRY(check_record_row(shadow, &row));
        if ((int64_t)hb_load_u64(row.bytes + RECORD_NEXT_AT) != row.following)
            HB_TRY(link_and_put(shadow, &row, row.following));
    }
    return HB_OK;
}

static HbStatus remove_record(HbShadow *shadow, const HbRecord *record) {
    HbRecord before;
    HB_TRY(hb_read_record(shadow, record->id - 1, &before));
    HB_TRY(link_and_put(shadow, &before.row, record->next));
    return hb_delete_shadow_row(shadow, HB_SHADOW_CHUNKS, record->id);
}

HbStatus hb_rewrite_record(HbShadow *shadow, const HbRecord *record, const uint8_t *content,
                           size_t size) {
    if (size == record->size && memcmp(content, record->content, size) == 0) return HB_OK;
    if (size == 0) return remove_record(shadow, record);
    if (record->size == 0) HB_TRY(link_and_put(shadow, &record->row, record->id));
    return put_record(shadow, record->id, record->next, content, size);
}

HbStatus hb_record_count(HbShadow *shadow, const HbRecord *record, int64_t *count) {
    *count = 0;
    if (record->size == 0) return HB_OK;
    /* There are fewer than 2^52 cells in range. */
    if (record->size != RECORD_COUNT_SIZE || hb_load_u64(record->content) >> 52)
        return HB_FAIL_DAMAGED(shadow, record->id, "is malformed");
    *count = (int64_t)hb_load_u64(record->content);
    return HB_OK;
}

HbStatus hb_add_to_count(HbShadow *shadow, int64_t id, int64_t change) {
    if (change == 0) return HB_OK;
    HbRecord record;
    int64_t count = 0;
    HB_TRY(hb_read_record(shadow, id, &record));
    HB_TRY(hb_record_count(shadow, &record, &count));
    count += change;
    if (count < 0) return HB_FAIL_DAMAGED(shadow, id, "has a wrong count");
    uint8_t content[RECORD_COUNT_SIZE];
    hb_store(content, (uint64_t)count, sizeof content);
    return hb_rewrite_record(shadow, &record, content,
                             count || id == HB_HEAD_ID ? sizeof content : 0);
}

HbStatus hb_record_chunk(HbShadow *shadow, const HbRecord *record, HbChunk *chunk,
                         uint8_t *values) {
    if (hb_decode_chunk(record->content, record->size, record->id % HB_CHUNK_KEY_END,
                        record->id >= HB_CHUNK_KEY_END, chunk, values))
        return HB_OK;
    return HB_FAIL_DAMAGED(shadow, record->id, "is malformed");
}
