/* Follows the chain of records. The head and the tallies come first and say what to expect; each
 * chunk is then counted off against them. */
#include "hextable/check.h"

#include "hextable/flush.h"

typedef struct Audit {
    HbStore *store;
    HbContext *scratch;
    HbHash counts; /* by the id of the head or a tally: what is yet to be met */
    HbPool pool;
    HbChunk chunk;
    uint8_t values[8 * HB_CHUNK_CELLS];
    HbDraftChunk draft;
} Audit;

static HbStatus expect_count(Audit *audit, const HbRecord *record) {
    void *count = NULL;
    HB_TRY(hb_pool_take(audit->scratch, &audit->pool, sizeof(int64_t), &count));
    HB_TRY(hb_record_count(&audit->store->shadow, record, count));
    return hb_hash_put(audit->scratch, &audit->counts, record->id, count);
}

static HbStatus count_off(Audit *audit, int64_t id, int64_t met) {
    int64_t *count = hb_hash_get(&audit->counts, id);
    if (!count) return HB_FAIL_DAMAGED(&audit->store->shadow, id, "is missing");
    *count -= met;
    return HB_OK;
}

/* Each value belongs to a cell of the table, and is one that its column accepts. */
static bool values_suit_column(const HbDraftChunk *draft, const HbChunk *cells,
                               const HbParam *column) {
    for (int32_t at = 0; at < HB_CHUNK_CELLS; at++) {
        const HbCell offset = {at / HB_CHUNK_SIDE, at % HB_CHUNK_SIDE};
        if (!hb_is_member(draft->members, offset)) continue;
        const double value = draft->values[at];
        if (!hb_is_member(cells->map.members, offset) ||
            (column->type == HB_PARAM_INTEGER &&
             (fabs(value) > HB_WHOLE_MAX || value != floor(value))))
            return false;
    }
    return true;
}

static HbStatus audit_chunk(Audit *audit, const HbRecord *record) {
    HbShadow *shadow = &audit->store->shadow;
    const HbDeclaration *declaration = &audit->store->declaration;
    const int64_t layer = record->id / HB_CHUNK_KEY_END;
    if (layer > declaration->count) return HB_FAIL_DAMAGED(shadow, record->id, "has no column");
    HB_TRY(hb_record_chunk(shadow, record, &audit->chunk, audit->values));
    if (layer == HB_CELL_LAYER) return count_off(audit, HB_HEAD_ID, audit->chunk.count);

    hb_expand_chunk(&audit->chunk, &audit->draft);
    HbRecord cells;
    HB_TRY(
        hb_read_record(shadow, hb_chunk_id(HB_CELL_LAYER, record->id % HB_CHUNK_KEY_END), &cells));
    HB_TRY(hb_record_chunk(shadow, &cells, &audit->chunk, NULL));
    if (!values_suit_column(&audit->draft, &audit->chunk, &declaration->columns[layer - 1]))
        return HB_FAIL_DAMAGED(shadow, record->id, "has a value that does not belong");
    if (layer != declaration->cost_layer) return HB_OK;
    return count_off(audit, hb_draft_tally_id(&audit->draft), 1);
}

HbStatus hb_check_records(HbStore *store, HbContext *scratch) {
    HbShadow *shadow = &store->shadow;
    Audit *audit = NULL;
    HB_TRY(HB_NEW(scratch, audit, 1));
    audit->store = store;
    audit->scratch = scratch;
    for (HbRecord record = {.next = HB_HEAD_ID}; record.next != HB_END_ID;) {
        HB_TRY(hb_read_record(shadow, record.next, &record));
        if (record.size == 0) return HB_FAIL_DAMAGED(shadow, record.id, "is missing");
        HB_TRY(record.id < 0 ? expect_count(audit, &record) : audit_chunk(audit, &record));
    }
    for (size_t i = 0; i < audit->counts.capacity; i++) {
        const HbHashSlot slot = audit->counts.slots[i];
        if (slot.value && *(const int64_t *)slot.value != 0)
            return HB_FAIL_DAMAGED(shadow, slot.key, "has a wrong count");
    }
    return HB_OK;
}

/* Rebuilding ----------------------------------------------------------------------------------- */

/* Adds a chunk to the counts. A cell that has a value joins the table, so that none is lost. */
static HbStatus recount_chunk(Audit *audit, const HbRecord *record) {
    HbShadow *shadow = &audit->store->shadow;
    const HbDeclaration *declaration = &audit->store->declaration;
    const int64_t layer = record->id / HB_CHUNK_KEY_END;
    if (layer > declaration->count) return HB_FAIL_DAMAGED(shadow, record->id, "has no column");
    HB_TRY(hb_record_chunk(shadow, record, &audit->chunk, audit->values));
    if (layer == HB_CELL_LAYER) return hb_add_to_count(shadow, HB_HEAD_ID, audit->chunk.count);

    hb_expand_chunk(&audit->chunk, &audit->draft);
    HbRecord cells;
    HB_TRY(
        hb_read_record(shadow, hb_chunk_id(HB_CELL_LAYER, record->id % HB_CHUNK_KEY_END), &cells));
    HB_TRY(hb_record_chunk(shadow, &cells, &audit->chunk, NULL));
    uint32_t *members = audit->chunk.map.members;
    int64_t added = 0;
    for (int32_t dq = 0; dq < HB_CHUNK_SIDE; dq++) {
        added += hb_bit_count(audit->draft.members[dq] & ~members[dq]);
        members[dq] |= audit->draft.members[dq];
    }
    uint8_t bytes[HB_LARGEST_CHUNK];
    HB_TRY(hb_rewrite_record(shadow, &cells, bytes, hb_encode_chunk(members, NULL, bytes)));
    HB_TRY(hb_add_to_count(shadow, HB_HEAD_ID, added));
    if (layer != declaration->cost_layer) return HB_OK;
    return hb_add_to_count(shadow, hb_draft_tally_id(&audit->draft), 1);
}

HbStatus hb_rebuild_records(HbStore *store, HbContext *scratch) {
    Audit *audit = NULL;
    HB_TRY(HB_NEW(scratch, audit, 1));
    audit->store = store;
    HB_TRY(hb_relink_records(&store->shadow));
    for (HbRecord record = {.next = 0}; record.next != HB_END_ID;) {
        HB_TRY(hb_read_record(&store->shadow, record.next, &record));
        if (record.size) HB_TRY(recount_chunk(audit, &record));
    }
    return HB_OK;
}
