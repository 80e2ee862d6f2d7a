/* Writes that wait in memory, so that a chunk is rewritten once for many rows.
 *
 * An edited chunk has all of its cells, which is what finding a repeated one needs, but of its
 * values only a list of changes. Memory therefore goes by the rows written, however scattered. */
#ifndef HB_HEXTABLE_EDITS_H
#define HB_HEXTABLE_EDITS_H

#include "core/base/hash.h"
#include "core/base/sort.h"
#include "hextable/chunk.h"

#include <math.h>

typedef struct HbEdit {
    double value;     /* NaN for NULL */
    int32_t position; /* hb_chunk_position */
} HbEdit;

typedef HB_ARRAY(HbEdit) HbEditList;

typedef struct HbEditedChunk {
    int64_t key;
    uint32_t cells[HB_CHUNK_SIDE];
    HbEditList columns[]; /* from index 0 for layer 1; the later of two edits counts */
} HbEditedChunk;

/* Empty when zeroed, apart from `context`. */
typedef struct HbEdits {
    HbContext context;
    HbHash chunks;
    HbEditedChunk *latest;
    HbPairs keys; /* of the chunks; the values are unused */
    size_t sorted_keys;
    size_t longest_list;
    int64_t rows;        /* changed */
    int64_t cells_added; /* less those removed */
    bool sets_costs;
    double least_cost; /* that was set */
} HbEdits;

/* NULL if that chunk has no edits. */
static inline HbEditedChunk *hb_edited_chunk(const HbEdits *edits, int64_t key) {
    return edits->latest && edits->latest->key == key ? edits->latest
                                                      : hb_hash_get(&edits->chunks, key);
}

/* Starts one with the cells that are stored. */
HbStatus hb_add_edited_chunk(HbEdits *edits, int64_t key, const uint32_t *cells,
                             int32_t column_count, HbEditedChunk **added);

/* Sorts `keys`. */
HbStatus hb_sort_edited_keys(HbEdits *edits);

/* The least key above this one that has edits, or HB_CHUNK_KEY_END. */
HbStatus hb_edited_key_after(HbEdits *edits, int64_t key, int64_t *next);

/* The greatest key below this one that has edits, or -1. */
HbStatus hb_edited_key_before(HbEdits *edits, int64_t key, int64_t *previous);

void hb_apply_edits(const HbEditList *list, HbDraftChunk *draft);

/* Whether they should be written before more are added. */
static inline bool hb_edits_are_full(const HbEdits *edits) {
    enum {
        MOST_BYTES = 48 << 20,
        LONGEST_LIST = 4 * HB_CHUNK_CELLS /* a reader goes through the whole list */
    };
    return edits->context.bytes > MOST_BYTES || edits->longest_list > LONGEST_LIST;
}

void hb_forget_edits(HbEdits *edits);

#endif
