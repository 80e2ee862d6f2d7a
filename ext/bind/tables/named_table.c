#include "bind/tables/named_table.h"

#include "bind/call/quirks.h"
#include "bind/tables/selection.h"
#include "bind/tables/sql_table.h"

HbStatus hb_explain_table(const HbNamedTable *table, HbStatus status) {
    if (status == HB_OK) return HB_OK;
    HbCall *call = table->call;
    const HbField name = table->name.given;
    if (!hb_is_missing_table(call, status, &table->name))
        return hb_explain(call, status, "%s, table %s", table->param->name,
                          hb_quoted(name.bytes, name.size).text);
    char reason[HB_MESSAGE_SIZE];
    memcpy(reason, call->context.host->message, sizeof reason);
    const bool is_locked = hb_connection(call)->locked_schema != NULL;
    return HB_FAIL(&call->context, "%s: %.200s; %sa WITH name is not visible here, so pass %s",
                   table->param->name, reason,
                   is_locked ? "hex_lock keeps names to that schema, and " : "",
                   hb_packing_subquery(table->param, name).text);
}

/* Versions --------------------------------------------------------------------------------------*/

/* Changes when a database is attached, or is seen to have had a commit. */
static uint64_t data_version(sqlite3 *db) {
    uint64_t sum = 0;
    for (int i = 0; sqlite3_db_name(db, i); i++) {
        unsigned int version = 0;
        sqlite3_file_control(db, sqlite3_db_name(db, i), SQLITE_FCNTL_DATA_VERSION, &version);
        sum += (uint64_t)version + 1;
    }
    return sum;
}

/* Whether what is read now will stand until the data version moves. A rollback does not move it,
 * and nor does sqlite3_deserialize; with a shared cache, a read may see what is not committed. */
static bool databases_are_settled(sqlite3 *db) {
    if (sqlite3_txn_state(db, NULL) == SQLITE_TXN_WRITE || hb_has_deserialized(db)) return false;
    int own = 0;
    int share = 0;
    int unused = 0;
    sqlite3_db_status(db, SQLITE_DBSTATUS_CACHE_USED, &own, &unused, 0);
    sqlite3_db_status(db, SQLITE_DBSTATUS_CACHE_USED_SHARED, &share, &unused, 0);
    return own == share;
}

/* Asked once in a call, for all its tables. */
static bool call_is_settled(HbCall *call) {
    HbCallLinks *links = call->links;
    if (!links->knows_if_settled)
        links->is_settled = databases_are_settled(hb_connection(call)->db);
    links->knows_if_settled = true;
    return links->is_settled;
}

/* Opening ---------------------------------------------------------------------------------------*/

/* The storage module gives a column of codes as a map, and they are looked up here. */
static HbStatus open_stored_table(HbNamedTable *table, bool *opened) {
    const HbStorage *storage = hb_connection(table->call)->loadable->storage;
    const HbRowShape shape = table->shape;
    if (!storage || shape.is_links) return HB_OK;
    if (shape.has_code) table->shape.kind = HB_MAP;
    HB_TRY(storage->open(table, opened));
    if (!*opened) table->shape.kind = shape.kind;
    if (!*opened || !shape.has_code) return HB_OK;
    HB_TRY(HB_NEW(table->owner, table->looked_up, 1));
    *table->looked_up = (HbLookedUp){.codes = &table->source,
                                     .lookup = shape.lookup,
                                     .owner = table->owner,
                                     .caller = &table->call->context};
    return hb_start_looking_up(table->looked_up, shape.kind);
}

/* A view changes with each table that a function inside it reads. Its SQL need not show which,
 * since a name may come from a row, as in a stored board. */
static HbStatus pass_writes_to_views(HbNamedTable *table) {
    for (HbRowSink *sink = hb_connection(table->call)->sink; sink; sink = sink->outer) {
        HB_TRY(hb_learn_table_writes(table, table->call));
        if (table->writes == HB_WRITES_NONE) break;
        HB_TRY(hb_learn_table_writes(sink->reader, table->call));
        if (table->writes > sink->reader->writes) sink->reader->writes = table->writes;
    }
    return HB_OK;
}

static HbStatus start_table(HbNamedTable *table, const HbSelection *selection,
                            HbNamedTable *earlier) {
    HB_TRY(hb_split_table_name(table->call, selection->table, table->owner, &table->name));
    table->shape = selection->column
                       ? hb_column_row_shape(selection->kind, selection->column, selection->lookup)
                       : hb_row_shape(table->param);
    HB_TRY(pass_writes_to_views(table));
    bool is_stored = false;
    HB_TRY(open_stored_table(table, &is_stored));
    if (!is_stored) HB_TRY(hb_start_sql_table(table, earlier));
    table->fold_memo.owner = table->tile_memo.owner = table->owner;
    hb_table_source(table)->tile_memo = &table->tile_memo;
    hb_table_source(table)->fold_memo = &table->fold_memo;
    if (selection->lookup && selection->kind == HB_MAP) {
        hb_table_source(table)->knows_least = true;
        hb_table_source(table)->least = selection->lookup->least;
    }
    sqlite3 *db = hb_connection(table->call)->db;
    table->data_version = data_version(db);
    table->changes = sqlite3_total_changes64(db);
    return HB_OK;
}

static void lend_table_to_call(HbNamedTable *table, HbCall *call, const HbParam *param) {
    table->call = call;
    table->param = param;
    table->calls++;
    if (table->looked_up) table->looked_up->caller = &call->context;
}

HbStatus hb_open_table(HbNamedTable *table, HbContext *owner, HbCall *call, const HbParam *param,
                       HbField text, HbNamedTable *earlier) {
    HbSelection selection;
    table->owner = owner;
    lend_table_to_call(table, call, param);
    HB_TRY(hb_read_selection(call, param, text, owner, &selection));
    return hb_explain_table(table, start_table(table, &selection, earlier));
}

/* Later calls -----------------------------------------------------------------------------------*/

HbStatus hb_learn_table_writes(HbNamedTable *table, HbCall *call) {
    if (table->writes != HB_WRITES_UNKNOWN) return HB_OK;
    HbWrites writes = HB_WRITES_NONE;
    HB_TRY(hb_find_writes(call, table->name.table, &table->shape, &writes));
    table->writes = writes;
    return HB_OK;
}

/* SQLite's count of changes moves when a writing statement ends: a trigger's, or one that the host
 * ran between two rows. A table that was read whole outlasts that if the running statement does not
 * write to it; else an UPDATE with a trigger would read it again for every row. Windows do not,
 * because they might disagree with those still to be read. */
static bool outlasts_own_writes(const HbNamedTable *table, sqlite3 *db) {
    if (table->writes == HB_WRITES_UNCOUNTED) return false;
    return table->changes == sqlite3_total_changes64(db) ||
           (table->writes == HB_WRITES_NONE && !table->source.read_window);
}

HbStatus hb_resume_table(HbNamedTable *table, HbCall *call, const HbParam *param, bool *current) {
    sqlite3 *db = hb_connection(call)->db;
    lend_table_to_call(table, call, param);
    *current = false;
    HB_TRY(hb_learn_table_writes(table, call));
    if (!outlasts_own_writes(table, db)) return HB_OK;
    if (table->stored)
        HB_TRY(hb_explain_table(table, hb_connection(call)->loadable->storage->resume(table)));
    else if (!table->snapshot_held)
        HB_TRY(hb_explain_table(table, hb_pin_sql_table(table)));
    *current =
        !table->is_outdated && (table->snapshot_held || table->data_version == data_version(db));
    return HB_OK;
}

HbStatus hb_revive_table(HbNamedTable *table, HbCall *call, const HbParam *param, bool *current) {
    sqlite3 *db = hb_connection(call)->db;
    lend_table_to_call(table, call, param);
    *current = false;
    if (table->is_unsettled || !call_is_settled(call)) return HB_OK;
    if (!table->home)
        HB_TRY(hb_explain_table(table, hb_find_lasting_home(call, &table->name, table->stored,
                                                            table->owner, &table->home)));
    /* Another connection's commit shows only once a read has begun, as finding the home may have
     * done. If none has, resuming begins one and compares the versions again. */
    if (!table->home || table->data_version != data_version(db)) return HB_OK;
    table->snapshot_held = sqlite3_txn_state(db, table->home) != SQLITE_TXN_NONE;
    table->changes = sqlite3_total_changes64(db);
    table->writes = HB_WRITES_NONE;
    return hb_resume_table(table, call, param, current);
}

void hb_suspend_table(HbNamedTable *table, HbCall *call, bool has_failed) {
    /* A statement that reads no table of its own holds no snapshot between its calls. */
    table->snapshot_held = sqlite3_txn_state(hb_connection(call)->db, NULL) != SQLITE_TXN_NONE;
    table->is_unsettled =
        table->is_unsettled || has_failed || !call->links->statement || !call_is_settled(call);
}

void hb_close_table(HbNamedTable *table) {
    hb_drop_held_queries(table);
    hb_clear_shelf(&table->shelf);
}
