#include "hextable/store.h"

#include "core/base/short_text.h"

/* The route index's rows ----------------------------------------------------------------------- */

static HbShadow *shadow_of_index(HbIndexRows *rows) {
    return &((HbStore *)rows)->shadow;
}

static HbStatus read_index_row(HbIndexRows *rows, int64_t id, const uint8_t **bytes, size_t *size) {
    HbShadowRow row;
    HB_TRY(hb_get_shadow_row(shadow_of_index(rows), HB_SHADOW_INDEX, HB_SHADOW_GET, id, &row));
    *bytes = row.bytes;
    *size = row.size;
    return HB_OK;
}

static HbStatus write_index_row(HbIndexRows *rows, int64_t id, const uint8_t *bytes, size_t size) {
    return hb_put_shadow_row(shadow_of_index(rows), HB_SHADOW_INDEX, id, bytes, size);
}

static HbStatus clear_index_rows(HbIndexRows *rows) {
    return hb_clear_shadow_table(shadow_of_index(rows), HB_SHADOW_INDEX);
}

HbStatus hb_stored_index_state(HbStore *store, HbIndexState *state) {
    HbContext scratch = hb_context(&store->shadow.host);
    const HbStatus status = hb_index_state(&scratch, &store->index, state);
    hb_context_close(&scratch);
    return hb_index_status(&store->shadow, status);
}

/* Opening -------------------------------------------------------------------------------------- */

HbStatus hb_open_store(HbStore *store, sqlite3 *db, const char *schema, const char *name,
                       int32_t count, const char *const *arguments) {
    store->index = (HbIndexRows){read_index_row, write_index_row, clear_index_rows};
    store->edits.context = store->cache_context = hb_context(&store->shadow.host);
    store->cache.context = &store->cache_context;
    HB_TRY(hb_open_shadow(&store->shadow, db, schema, name));
    return hb_read_declaration(&store->shadow.context, name, count, arguments, &store->declaration);
}

void hb_close_store(HbStore *store) {
    hb_forget_edits(&store->edits);
    hb_clear_chunk_cache(store);
    hb_close_shadow(&store->shadow);
}

HbStatus hb_refuse_spoilt(HbStore *store) {
    HbShadow *shadow = &store->shadow;
    if (!store->transaction.is_spoilt) return hb_refuse_reentry(shadow);
    return HB_FAIL_WITH(shadow, SQLITE_ERROR,
                        "a write to %s failed part way, so its transaction must be rolled back",
                        hb_quoted(shadow->name, strlen(shadow->name)).text);
}

/* Chunks --------------------------------------------------------------------------------------- */

HbStatus hb_revise_chunk(HbStore *store, const HbRecord *record, const HbEditedChunk *edited,
                         HbChunkRevision *revision) {
    const int64_t layer = record->id / HB_CHUNK_KEY_END;
    HB_TRY(hb_record_chunk(&store->shadow, record, &revision->stored, revision->stored_values));
    if (layer == HB_CELL_LAYER) {
        revision->size = hb_encode_chunk(edited->cells, NULL, revision->bytes);
        return HB_OK;
    }
    HbDraftChunk *draft = &revision->draft;
    hb_expand_chunk(&revision->stored, draft);
    hb_apply_edits(&edited->columns[layer - 1], draft);
    revision->size = hb_encode_chunk(draft->members, draft->values, revision->bytes);
    return HB_OK;
}

static HbStatus keep_record_chunk(HbStore *store, HbChunkCache *cache, const HbRecord *record,
                                  const HbReadChunk **kept) {
    HbChunk chunk;
    uint8_t values[8 * HB_CHUNK_CELLS];
    HB_TRY(hb_record_chunk(&store->shadow, record, &chunk, values));
    const size_t size = (size_t)chunk.count * hb_value_width(chunk.map.form);
    void *memory = NULL;
    HB_TRY(hb_pool_take(cache->context, &cache->pool, sizeof(HbReadChunk) + size, &memory));
    HbReadChunk *read = memory;
    const int64_t layer_start = record->id - record->id % HB_CHUNK_KEY_END;
    *read = (HbReadChunk){chunk, hb_min(record->next - layer_start, HB_CHUNK_KEY_END)};
    read->chunk.map.values = memcpy(read + 1, values, size);
    *kept = read;
    return hb_hash_put(cache->context, &cache->chunks, record->id, read);
}

static HbStatus keep_edited_chunk(HbStore *store, HbChunkCache *cache, HbRecord record,
                                  const HbEditedChunk *edited, const HbReadChunk **kept) {
    HbChunkRevision revision;
    HB_TRY(hb_revise_chunk(store, &record, edited, &revision));
    record.content = revision.bytes;
    record.size = revision.size;
    return keep_record_chunk(store, cache, &record, kept);
}

HbStatus hb_read_chunk(HbStore *store, HbChunkCache *cache, int32_t layer, int64_t key,
                       const HbReadChunk **read) {
    *read = hb_hash_get(&cache->chunks, hb_chunk_id(layer, key));
    if (*read) return HB_OK;
    HB_TRY(hb_refuse_spoilt(store));
    HbRecord record;
    HB_TRY(hb_read_record(&store->shadow, hb_chunk_id(layer, key), &record));
    const HbEditedChunk *edited = hb_edited_chunk(&store->edits, key);
    if (edited && (layer == HB_CELL_LAYER || edited->columns[layer - 1].count))
        return keep_edited_chunk(store, cache, record, edited, read);
    return keep_record_chunk(store, cache, &record, read);
}

void hb_clear_chunk_cache(HbStore *store) {
    hb_context_close(&store->cache_context);
    store->cache = (HbChunkCache){.context = &store->cache_context};
    store->cache_version = store->version;
    store->cache_clearings++;
}

HbStatus hb_borrow_chunk(HbStore *store, int32_t layer, int64_t key, const HbReadChunk **read) {
    enum {
        MOST_CACHED_BYTES = 32 << 20
    };
    if (store->cache_version != store->version || store->cache_context.bytes > MOST_CACHED_BYTES)
        hb_clear_chunk_cache(store);
    return hb_read_chunk(store, &store->cache, layer, key, read);
}

/* The head ------------------------------------------------------------------------------------- */

HbStatus hb_least_stored_cost(HbStore *store, double *least) {
    HbRecord head;
    HB_TRY(hb_read_record(&store->shadow, HB_HEAD_ID, &head));
    *least = head.next < 0 ? hb_tally_cost(head.next) : INFINITY;
    if (store->edits.sets_costs) *least = fmin(*least, fmax(store->edits.least_cost, 0));
    if (!isfinite(*least)) *least = 0;
    return HB_OK;
}

HbStatus hb_count_stored_cells(HbStore *store, int64_t *cells) {
    HbRecord head;
    HB_TRY(hb_read_record(&store->shadow, HB_HEAD_ID, &head));
    HB_TRY(hb_record_count(&store->shadow, &head, cells));
    *cells += store->edits.cells_added;
    return HB_OK;
}
