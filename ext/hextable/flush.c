#include "hextable/flush.h"

#include "hextable/index.h"
#include "hextable/source.h"

typedef struct Flush {
    HbStore *store;
    HbContext *scratch;
    HbChunkRevision revision;
    HbDraftChunk old_costs;
    HB_ARRAY(HbCell) cheaper; /* up to one more than an index is repaired for */
} Flush;

int64_t hb_draft_tally_id(const HbDraftChunk *draft) {
    double least = INFINITY;
    const double *values = draft->values;
    for (int32_t dq = 0; dq < HB_CHUNK_SIDE; dq++, values += HB_CHUNK_SIDE)
        for (uint32_t bits = draft->members[dq]; bits; bits &= bits - 1)
            least = values[hb_lowest_bit(bits)] < least ? values[hb_lowest_bit(bits)] : least;
    return hb_tally_id(least);
}

/* Moves the revised chunk from the tally of its old least cost to that of its new one. */
static HbStatus move_between_tallies(Flush *flush) {
    const HbChunkRevision *revision = &flush->revision;
    const int64_t from = revision->stored.count ? hb_draft_tally_id(&flush->old_costs) : HB_END_ID;
    const int64_t to = revision->size ? hb_draft_tally_id(&revision->draft) : HB_END_ID;
    if (from == to) return HB_OK;
    if (from != HB_END_ID) HB_TRY(hb_add_to_count(&flush->store->shadow, from, -1));
    return to == HB_END_ID ? HB_OK : hb_add_to_count(&flush->store->shadow, to, 1);
}

/* The cells of the revised chunk whose cost fell, or that had none. */
static HbStatus note_cheaper_cells(Flush *flush, HbCell corner) {
    const HbDraftChunk *before = &flush->old_costs;
    const HbDraftChunk *after = &flush->revision.draft;
    for (int32_t dq = 0; dq < HB_CHUNK_SIDE; dq++) {
        for (uint32_t bits = after->members[dq]; bits; bits &= bits - 1) {
            const int32_t dr = hb_lowest_bit(bits);
            const int32_t at = dq * HB_CHUNK_SIDE + dr;
            if (flush->cheaper.count > HB_MOST_REPAIRED_CELLS) return HB_OK;
            if (!(before->members[dq] >> dr & 1) || after->values[at] < before->values[at])
                HB_PUSH(flush->scratch, flush->cheaper, hb_add(corner, (HbCell){dq, dr}));
        }
    }
    return HB_OK;
}

static HbStatus write_edited_chunk(Flush *flush, int32_t layer, const HbEditedChunk *edited) {
    HbStore *store = flush->store;
    HbChunkRevision *revision = &flush->revision;
    if (layer != HB_CELL_LAYER && edited->columns[layer - 1].count == 0) return HB_OK;
    HbRecord record;
    HB_TRY(hb_read_record(&store->shadow, hb_chunk_id(layer, edited->key), &record));
    HB_TRY(hb_revise_chunk(store, &record, edited, revision));
    HB_TRY(hb_rewrite_record(&store->shadow, &record, revision->bytes, revision->size));
    if (layer != store->declaration.cost_layer) return HB_OK;
    hb_expand_chunk(&revision->stored, &flush->old_costs);
    HB_TRY(move_between_tallies(flush));
    return note_cheaper_cells(flush, hb_chunk_corner(edited->key));
}

/* Repairing the index ----------------------------------------------------------------------------
 * One repair can take as long as a build, however few its cells. So once a transaction has spent
 * part of a build on them, it leaves the index stale, and repairs it once more as it commits. */

static HbStatus repair_stored_index(HbStore *store, HbContext *scratch, const HbCell *cells,
                                    size_t count) {
    HbCostSource costs;
    hb_start_cost_source(&costs, store, scratch);
    return hb_index_status(&store->shadow, hb_repair_index(scratch, &costs.source, cells, count,
                                                           &store->transaction.repair_work));
}

void hb_forget_put_off_repair(HbStore *store) {
    store->transaction.put_off.count = 0;
}

HbStatus hb_run_put_off_repair(HbStore *store, HbContext *scratch) {
    const size_t count = store->transaction.put_off.count;
    hb_forget_put_off_repair(store);
    return repair_stored_index(store, scratch, store->transaction.put_off.items, count);
}

/* Whether the transaction has spent a quarter of a build, and more than a few milliseconds. */
static HbStatus repairs_are_dear(HbStore *store, bool *are_dear) {
    enum {
        LEAST_WORK = 1 << 20
    };
    int64_t cells = 0;
    const int64_t work = store->transaction.repair_work;
    if (work >= LEAST_WORK) HB_TRY(hb_count_stored_cells(store, &cells));
    *are_dear = work >= LEAST_WORK && work >= cells * HB_BUILD_WORK_PER_CELL / 4;
    return HB_OK;
}

static HbStatus repair_for_cheaper_cells(Flush *flush) {
    HbStore *store = flush->store;
    HbTransaction *transaction = &store->transaction;
    bool is_put_off = transaction->put_off.count > 0;
    bool was_ready = false;
    HB_TRY(hb_index_status(&store->shadow,
                           hb_suspend_index(flush->scratch, &store->index, &was_ready)));
    if (!was_ready && !is_put_off) return HB_OK;
    /* Many small edits in one transaction count as a large one. */
    transaction->cells_repaired += (int64_t)flush->cheaper.count;
    if (transaction->cells_repaired > HB_MOST_REPAIRED_CELLS) {
        hb_forget_put_off_repair(store);
        return HB_OK;
    }
    if (!is_put_off) {
        transaction->put_off_depth = transaction->depth;
        HB_TRY(repairs_are_dear(store, &is_put_off));
    }
    if (!is_put_off)
        return repair_stored_index(store, flush->scratch, flush->cheaper.items,
                                   flush->cheaper.count);
    for (size_t i = 0; i < flush->cheaper.count; i++)
        HB_PUSH(&store->shadow.context, transaction->put_off, flush->cheaper.items[i]);
    return HB_OK;
}

/* Writing -------------------------------------------------------------------------------------- */

HbStatus hb_write_edits(HbStore *store, HbContext *scratch) {
    HbEdits *edits = &store->edits;
    Flush *flush = NULL;
    HB_TRY(hb_resize(scratch, &flush, 1, sizeof *flush));
    flush->store = store;
    flush->scratch = scratch;
    memset(&flush->cheaper, 0, sizeof flush->cheaper);

    /* In the order of their ids, which leaves SQLite's pages full. */
    HB_TRY(hb_sort_edited_keys(edits));
    for (int32_t layer = HB_CELL_LAYER; layer <= store->declaration.count; layer++)
        for (size_t i = 0; i < edits->keys.count; i++)
            HB_TRY(write_edited_chunk(flush, layer,
                                      hb_edited_chunk(edits, (int64_t)edits->keys.items[i].key)));
    HB_TRY(hb_add_to_count(&store->shadow, HB_HEAD_ID, edits->cells_added));
    hb_forget_edits(edits);
    return flush->cheaper.count ? repair_for_cheaper_cells(flush) : HB_OK;
}
