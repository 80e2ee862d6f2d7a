/* What one connection knows of one hextable, and how its chunks are read.
 *
 *     SELECT          a function, by name        INSERT, UPDATE, DELETE
 *     cursor.c        named.c, source.c          update.c, rows.c
 *           \            /                          |
 *            store.c: a chunk  <---- laid over ---- edits.c: waiting in memory
 *                ^                                  | flush.c, when transaction.c says
 *                +------ records.c, shadow.c <------+
 *
 * Reading never writes. Chunks that were read are kept only while a cursor is open, when SQLite
 * holds one snapshot, so nothing that another connection commits can be missed. */
#ifndef HB_HEXTABLE_STORE_H
#define HB_HEXTABLE_STORE_H

#include "core/base/pool.h"
#include "hextable/declaration.h"
#include "hextable/edits.h"
#include "hextable/index.h"
#include "hextable/records.h"

/* Chunks that have been read. Empty when zeroed, apart from `context`. */
typedef struct HbChunkCache {
    HbContext *context;
    HbHash chunks; /* by id */
    HbPool pool;
} HbChunkCache;

/* See transaction.c. */
typedef struct HbTransaction {
    int32_t depth; /* savepoints open */
    bool is_spoilt;
    int32_t spoilt_depth; /* how many of the open savepoints are from before the failure */
    bool knows_index, index_is_ready;
    bool wrote_first_row;  /* of some statement, at once, for the index's sake */
    int64_t changes;       /* the connection's count of them, just after that */
    int64_t most_restored; /* the largest changes() that such a row met, since the last release */

    /* See flush.c. */
    int64_t cells_repaired;   /* in the index, since the transaction began */
    int64_t repair_work;      /* likewise, as hb_repair_index measures it */
    HB_ARRAY(HbCell) put_off; /* cells that it is yet to be repaired for, in the shadow's context */
    int32_t put_off_depth;    /* how many of the open savepoints are from before the first */
} HbTransaction;

typedef struct HbStore HbStore;
struct HbStore {
    HbIndexRows index; /* first, so that its callbacks have the store */
    HbShadow shadow;
    HbDeclaration declaration;
    HbEdits edits;
    HbTransaction transaction;
    uint64_t version; /* moves whenever the contents may have changed */

    /* See rows.c. */
    HbContext moves_context;
    HbHash moves; /* by a chunk's key, the cells that rows have left and entered in this UPDATE */

    /* For cursors and scans. */
    HbContext cache_context;
    HbChunkCache cache;
    uint64_t cache_version;
    uint64_t cache_clearings;
    int32_t cursor_count;

    /* See module.c. */
    HbStore *next;
    int32_t references;
};

/* `store` starts zeroed, and must be closed even if this fails. */
HbStatus hb_open_store(HbStore *store, sqlite3 *db, const char *schema, const char *name,
                       int32_t count, const char *const *arguments);
void hb_close_store(HbStore *store);

typedef struct HbReadChunk {
    HbChunk chunk;       /* with the edits laid over it; it may be empty */
    int64_t next_stored; /* the next key of its layer that has a record, or HB_CHUNK_KEY_END */
    int64_t last_stored; /* the last that has one up to its own, or -1 */
} HbReadChunk;

/* Lasts as long as the cache's memory. */
HbStatus hb_read_chunk(HbStore *store, HbChunkCache *cache, int32_t layer, int64_t key,
                       const HbReadChunk **read);

/* The same from the store's own cache, which is bounded. The chunk lasts until `version` or
 * `cache_clearings` moves, as the latter may in any call of this. */
HbStatus hb_borrow_chunk(HbStore *store, int32_t layer, int64_t key, const HbReadChunk **read);
void hb_clear_chunk_cache(HbStore *store);

enum {
    HB_MOST_CACHED_BYTES = 32 << 20
};

/* Some dq of a chunk. The width is a power of two, and `first` a multiple of it. */
typedef struct HbChunkSlab {
    int32_t first, width;
} HbChunkSlab;

static inline uint32_t hb_slab_bits(HbChunkSlab slab) {
    return UINT32_MAX >> (HB_CHUNK_SIDE - slab.width) << slab.first;
}

/* As hb_borrow_chunk, but without the members outside the slab, whose values take no memory.
 * A value whose cell is not in the table is damage, since it belongs to a row that no scan finds.
 */
HbStatus hb_borrow_slab(HbStore *store, int32_t layer, int64_t key, HbChunkSlab slab,
                        const HbReadChunk **read);

/* The chunk of a record that was just read, and then the bytes that it has with its edits. */
typedef struct HbChunkRevision {
    HbChunk stored;
    uint8_t stored_values[8 * HB_CHUNK_CELLS];
    HbDraftChunk draft; /* not set for the layer of cells */
    uint8_t bytes[HB_LARGEST_CHUNK];
    size_t size;
} HbChunkRevision;

HbStatus hb_revise_chunk(HbStore *store, const HbRecord *record, const HbEditedChunk *edited,
                         HbChunkRevision *revision);

/* The least of `cost`, but not below 0; or less, while edits wait. 0 if there are none. */
HbStatus hb_least_stored_cost(HbStore *store, double *least);

HbStatus hb_count_stored_cells(HbStore *store, int64_t *cells);

HbStatus hb_stored_index_state(HbStore *store, HbIndexState *state);

/* An error if an earlier failure left the shadow tables half written. */
HbStatus hb_refuse_spoilt(HbStore *store);

#endif
