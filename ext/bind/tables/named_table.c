#include "bind/tables/named_table.h"

#include "bind/call/quirks.h"
#include "bind/tables/sql_table.h"

/* True if the named table itself is missing, and not a table that it is a view of. */
static bool is_the_missing_table(const char *missing, const HbTableName *name) {
    if (!missing) return false;
    const size_t schema_size = name->schema ? strlen(name->schema) + 1 : 0;
    return strlen(missing) >= schema_size && strcmp(missing + schema_size, name->table) == 0;
}

HbStatus hb_explain_table(const HbNamedTable *table, HbStatus status) {
    HbCall *call = table->call;
    const HbField name = table->name.given;
    const char *message = call->context.host->message;
    if (is_the_missing_table(hb_missing_table(call, status), &table->name)) {
        char reason[HB_MESSAGE_SIZE];
        memcpy(reason, message, sizeof reason);
        const bool is_locked = hb_connection(call)->locked_schema != NULL;
        return HB_FAIL(&call->context, "%s: %.200s; %sa WITH name is not visible here, so pass %s",
                       table->param->name, reason,
                       is_locked ? "hex_lock keeps names to that schema, and " : "",
                       hb_packing_subquery(table->param, name).text);
    }
    if (status == HB_OK) return HB_OK;
    return hb_explain(call, status, "%s, table %s", table->param->name,
                      hb_quoted(name.bytes, name.size).text);
}

/* Changes when any attached database is seen to have had a commit. */
static uint64_t data_version(sqlite3 *db) {
    uint64_t sum = 0;
    for (int i = 0; sqlite3_db_name(db, i); i++) {
        unsigned int version = 0;
        sqlite3_file_control(db, sqlite3_db_name(db, i), SQLITE_FCNTL_DATA_VERSION, &version);
        sum += version;
    }
    return sum;
}

static HbStatus start_table(HbNamedTable *table, HbField name) {
    HB_TRY(hb_split_table_name(table->call, name, table->owner, &table->name));
    const HbStorage *storage = hb_connection(table->call)->loadable->storage;
    bool is_stored = false;
    if (storage && !table->shape.is_links) HB_TRY(storage->open(table, &is_stored));
    if (!is_stored) HB_TRY(hb_start_sql_table(table));

    sqlite3 *db = hb_connection(table->call)->db;
    table->data_version = data_version(db);
    table->changes = sqlite3_total_changes64(db);
    return HB_OK;
}

HbStatus hb_open_table(HbNamedTable *table, HbContext *owner, HbCall *call, const HbParam *param,
                       HbField name) {
    table->owner = owner;
    table->shape = hb_row_shape(param);
    table->reader = call->links->expression;
    table->windows = (HbWindowStore){.context = owner, .kind = param->kind};
    table->call = call;
    table->param = param;
    return hb_explain_table(table, start_table(table, name));
}

/* SQLite's count of changes moves when a writing statement ends: a trigger's, or one that the host
 * ran between two rows. What was read is then out of date, with one exception. The very place in
 * the SQL that read a table whole may keep it, since that place is still in the statement that read
 * it; else an UPDATE with a trigger would read the table again for every row. Windows cannot be
 * kept, because they might disagree with those still to be read. */
bool hb_table_is_fresh(const HbNamedTable *table, const HbCall *call) {
    return table->changes == sqlite3_total_changes64(hb_connection(call)->db) ||
           (!table->source.read_window && table->reader == call->links->expression);
}

HbStatus hb_resume_table(HbNamedTable *table, HbCall *call, const HbParam *param, bool *current) {
    sqlite3 *db = hb_connection(call)->db;
    table->call = call;
    table->param = param;
    *current = true;
    if (table->stored)
        HB_TRY(hb_explain_table(table, hb_connection(call)->loadable->storage->resume(table)));
    else if (!table->snapshot_held)
        HB_TRY(hb_explain_table(table, hb_pin_sql_table(table)));
    *current = table->snapshot_held || table->data_version == data_version(db);
    return HB_OK;
}

void hb_suspend_table(HbNamedTable *table) {
    /* A statement that reads no table of its own holds no snapshot between its calls. */
    table->snapshot_held =
        sqlite3_txn_state(hb_connection(table->call)->db, NULL) != SQLITE_TXN_NONE;
    memset(table->statements, 0, sizeof table->statements);
}

void hb_close_table(HbNamedTable *table) {
    hb_clear_shelf(&table->shelf);
}
