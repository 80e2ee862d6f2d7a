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
    return hb_clear_shadow_rows(shadow_of_index(rows), HB_SHADOW_INDEX, 0, INT64_MAX);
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
    store->edits.context = store->cache_context = store->moves_context =
        hb_context(&store->shadow.host);
    store->cache.context = &store->cache_context;
    HB_TRY(hb_open_shadow(&store->shadow, db, schema, name));
    return hb_read_declaration(&store->shadow.context, name, count, arguments, &store->declaration);
}

void hb_close_store(HbStore *store) {
    hb_forget_edits(&store->edits);
    hb_context_close(&store->moves_context);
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

static const HbChunkSlab whole_chunk = {0, HB_CHUNK_SIDE};

/* A slab's key in a cache: the chunk's id, with a top byte that tells its slabs apart. The byte
 * comes from the slab's middle, which no other shares, and is 0 for the whole chunk. */
static int64_t slab_id(int64_t chunk_id, HbChunkSlab slab) {
    return chunk_id | (int64_t)((2 * slab.first + slab.width) ^ HB_CHUNK_SIDE) << 56;
}

static void trim_to_slab(HbChunk *chunk, HbChunkSlab slab) {
    const int32_t end = slab.first + slab.width;
    const uint16_t skipped = chunk->starts[slab.first];
    chunk->count = (end < HB_CHUNK_SIDE ? chunk->starts[end] : chunk->count) - skipped;
    chunk->used &= hb_slab_bits(slab);
    chunk->map.values += skipped * hb_value_width(chunk->map.form);
    for (int32_t dq = 0; dq < HB_CHUNK_SIDE; dq++) {
        const bool is_kept = chunk->used >> dq & 1;
        chunk->map.members[dq] = is_kept ? chunk->map.members[dq] : 0;
        chunk->starts[dq] = is_kept ? (uint16_t)(chunk->starts[dq] - skipped) : 0;
    }
}

static HbStatus keep_record_chunk(HbStore *store, HbChunkCache *cache, const HbRecord *record,
                                  HbChunkSlab slab, const HbReadChunk **kept) {
    HbChunk chunk;
    uint8_t values[8 * HB_CHUNK_CELLS];
    HB_TRY(hb_record_chunk(&store->shadow, record, &chunk, values));
    if (slab.width < HB_CHUNK_SIDE) trim_to_slab(&chunk, slab);
    const size_t size = (size_t)chunk.count * hb_value_width(chunk.map.form);
    void *memory = NULL;
    HB_TRY(hb_pool_take(cache->context, &cache->pool, sizeof(HbReadChunk) + size, &memory));
    HbReadChunk *read = memory;
    const int64_t layer_start = record->id - record->id % HB_CHUNK_KEY_END;
    *read = (HbReadChunk){chunk, hb_min(record->next - layer_start, HB_CHUNK_KEY_END),
                          hb_max(record->row.id, layer_start - 1) - layer_start};
    read->chunk.map.values = memcpy(read + 1, chunk.map.values, size);
    *kept = read;
    return hb_hash_put(cache->context, &cache->chunks, slab_id(record->id, slab), read);
}

static HbStatus keep_edited_chunk(HbStore *store, HbChunkCache *cache, HbRecord record,
                                  const HbEditedChunk *edited, HbChunkSlab slab,
                                  const HbReadChunk **kept) {
    HbChunkRevision revision;
    HB_TRY(hb_revise_chunk(store, &record, edited, &revision));
    record.content = revision.bytes;
    record.size = revision.size;
    return keep_record_chunk(store, cache, &record, slab, kept);
}

static HbStatus read_slab(HbStore *store, HbChunkCache *cache, int32_t layer, int64_t key,
                          HbChunkSlab slab, const HbReadChunk **read) {
    *read = hb_hash_get(&cache->chunks, slab_id(hb_chunk_id(layer, key), slab));
    if (*read) return HB_OK;
    HB_TRY(hb_refuse_spoilt(store));
    HbRecord record;
    HB_TRY(hb_read_record(&store->shadow, hb_chunk_id(layer, key), &record));
    const HbEditedChunk *edited = hb_edited_chunk(&store->edits, key);
    if (edited && (layer == HB_CELL_LAYER || edited->columns[layer - 1].count))
        return keep_edited_chunk(store, cache, record, edited, slab, read);
    return keep_record_chunk(store, cache, &record, slab, read);
}

HbStatus hb_read_chunk(HbStore *store, HbChunkCache *cache, int32_t layer, int64_t key,
                       const HbReadChunk **read) {
    return read_slab(store, cache, layer, key, whole_chunk, read);
}

void hb_clear_chunk_cache(HbStore *store) {
    hb_context_close(&store->cache_context);
    store->cache = (HbChunkCache){.context = &store->cache_context};
    store->cache_version = store->version;
    store->cache_clearings++;
}

static void bound_chunk_cache(HbStore *store) {
    if (store->cache_version != store->version || store->cache_context.bytes > HB_MOST_CACHED_BYTES)
        hb_clear_chunk_cache(store);
}

HbStatus hb_borrow_chunk(HbStore *store, int32_t layer, int64_t key, const HbReadChunk **read) {
    bound_chunk_cache(store);
    return hb_read_chunk(store, &store->cache, layer, key, read);
}

HbStatus hb_borrow_slab(HbStore *store, int32_t layer, int64_t key, HbChunkSlab slab,
                        const HbReadChunk **read) {
    bound_chunk_cache(store);
    *read = hb_hash_get(&store->cache.chunks, slab_id(hb_chunk_id(layer, key), slab));
    if (*read) return HB_OK;
    const HbReadChunk *cells = NULL;
    HB_TRY(hb_read_chunk(store, &store->cache, HB_CELL_LAYER, key, &cells));
    HB_TRY(read_slab(store, &store->cache, layer, key, slab, read));
    uint32_t strays = 0;
    for (int32_t dq = 0; dq < HB_CHUNK_SIDE; dq++)
        strays |= (*read)->chunk.map.members[dq] & ~cells->chunk.map.members[dq];
    if (!strays) return HB_OK;
    hb_clear_chunk_cache(store);
    return HB_FAIL_DAMAGED(&store->shadow, hb_chunk_id(layer, key),
                           "has values for cells that are not in the table" HB_REBUILD_MENDS);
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
