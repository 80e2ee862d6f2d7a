/* SQLite rolls the shadow tables back, so only the edits in memory need care. They are written
 * before each savepoint and each commit. Whatever is waiting is thus newer than every savepoint,
 * and any rollback simply drops it. SQLite opens a savepoint of its own for a statement that could
 * fail after its first row, and that is how such a statement changes nothing.
 *
 * Writing can itself fail, and SQLite does not always undo what was done: the edits may belong to
 * earlier statements. The store is then *spoilt*. It refuses every use, and the commit, until a
 * rollback reaches a point from before the failure.
 *
 * A route index is repaired when edits are written, and a search passes it over while new costs
 * wait. So under an index they are written by the end of their statement: a long one ends with a
 * release or a commit. SQLite does not say when a statement of one row ends, so the first row of
 * every statement is written at once. Repairs that grow dear are put off to the commit (flush.c).
 */
#include "hextable/transaction.h"

#include "hextable/flush.h"
#include "hextable/index.h"
#include "hextable/rows.h"

static void drop_store_edits(HbStore *store) {
    hb_forget_edits(&store->edits);
    store->version++;
    store->transaction.knows_index = false;
    store->transaction.wrote_first_row = false;
}

static void spoil_store(HbStore *store) {
    drop_store_edits(store);
    store->transaction.is_spoilt = true;
    store->transaction.spoilt_depth = store->transaction.depth;
}

HbStatus hb_run_store_job(HbStore *store, HbStoreJob job, HbMoment moment) {
    HbShadow *shadow = &store->shadow;
    const uint64_t rollbacks = shadow->rollbacks;
    const int64_t changes = sqlite3_total_changes64(shadow->db);
    const int64_t users_changes = sqlite3_changes64(shadow->db);
    const bool had_edits = store->edits.keys.count > 0;
    HbContext scratch = hb_context(&shadow->host);
    HbStatus status = job(store, &scratch);
    hb_context_close(&scratch);
    if (status == HB_OK) status = hb_restore_changes(shadow, users_changes, moment);
    store->transaction.knows_index = false;
    store->version++;
    if (status != HB_OK && shadow->rollbacks == rollbacks &&
        (had_edits || sqlite3_total_changes64(shadow->db) != changes))
        spoil_store(store);
    return status;
}

HbStatus hb_flush_store(HbStore *store, HbMoment moment) {
    HB_TRY(hb_refuse_spoilt(store));
    return store->edits.keys.count ? hb_run_store_job(store, hb_write_edits, moment) : HB_OK;
}

HbStatus hb_store_everything(HbStore *store, HbMoment moment) {
    HB_TRY(hb_flush_store(store, moment));
    if (store->transaction.put_off.count == 0) return HB_OK;
    return hb_run_store_job(store, hb_run_put_off_repair, moment);
}

/* Rows ----------------------------------------------------------------------------------------- */

static HbStatus look_for_ready_index(HbStore *store) {
    HbIndexState state = HB_INDEX_NONE;
    HB_TRY(hb_stored_index_state(store, &state));
    store->transaction.knows_index = true;
    store->transaction.index_is_ready = state == HB_INDEX_READY;
    return HB_OK;
}

static bool index_awaits_costs(const HbStore *store) {
    return store->edits.sets_costs && store->transaction.index_is_ready;
}

HbStatus hb_before_row_change(HbStore *store) {
    HB_TRY(hb_refuse_spoilt(store));
    if (hb_edits_are_full(&store->edits)) HB_TRY(hb_flush_store(store, HB_DURING_STATEMENT));
    return store->transaction.knows_index ? HB_OK : look_for_ready_index(store);
}

HbStatus hb_after_row_change(HbStore *store) {
    HbTransaction *transaction = &store->transaction;
    if (!index_awaits_costs(store)) return HB_OK;
    /* The count moves when a statement ends, so a later row of the same one finds it unchanged. */
    sqlite3 *db = store->shadow.db;
    if (transaction->wrote_first_row && transaction->changes == sqlite3_total_changes64(db))
        return HB_OK;
    /* A trigger finds the same changes() each time it fires. Putting a large one back is slow, so
     * after the first time its rows wait. */
    const int64_t count = sqlite3_changes64(db);
    if (count > HB_CHEAP_CHANGES && count <= transaction->most_restored) return HB_OK;
    transaction->most_restored = hb_max(transaction->most_restored, count);
    HB_TRY(hb_flush_store(store, HB_DURING_STATEMENT));
    transaction->wrote_first_row = true;
    transaction->changes = sqlite3_total_changes64(db);
    return HB_OK;
}

/* Savepoints ----------------------------------------------------------------------------------- */

HbStatus hb_open_savepoint(HbStore *store, int32_t level) {
    if (store->shadow.is_running) return HB_OK;
    if (!store->transaction.is_spoilt) HB_TRY(hb_flush_store(store, HB_BEFORE_STATEMENT));
    store->transaction.depth = level + 1;
    return HB_OK;
}

HbStatus hb_release_savepoint(HbStore *store, int32_t level) {
    enum {
        MANY_ROWS = 32
    };
    HbTransaction *transaction = &store->transaction;
    if (store->shadow.is_running) return HB_OK;
    transaction->depth = level;
    transaction->most_restored = 0;
    if (transaction->spoilt_depth > level) transaction->spoilt_depth = level;
    if (transaction->put_off_depth > level) transaction->put_off_depth = level;
    /* A long statement's rows are written now, while there is no count of them to put back. */
    const bool is_due = store->edits.rows >= MANY_ROWS || index_awaits_costs(store);
    return is_due ? hb_flush_store(store, HB_AFTER_STATEMENT) : HB_OK;
}

void hb_roll_back_to(HbStore *store, int32_t level) {
    HbTransaction *transaction = &store->transaction;
    /* That savepoint never opened here, perhaps because another table failed first. The edits are
     * older than it. */
    if (level >= transaction->depth) return;
    drop_store_edits(store);
    transaction->depth = level + 1;
    if (level < transaction->spoilt_depth) transaction->is_spoilt = false;
    if (level < transaction->put_off_depth) hb_forget_put_off_repair(store);
    store->shadow.rollbacks++;
}

void hb_end_transaction(HbStore *store) {
    hb_free(&store->shadow.context, store->transaction.put_off.items);
    hb_forget_moves(store);
    store->transaction = (HbTransaction){0};
    store->shadow.rollbacks++;
    drop_store_edits(store);
}
