/* Connecting, creating, renaming and dropping a hextable, and SQLite's table of methods. */
#include "hextable/module.h"

#include "bind/call/quirks.h"
#include "bind/tables/cache.h"
#include "hextable/bounds.h"
#include "hextable/transaction.h"

/* The arguments of xCreate and xConnect. */
enum {
    SCHEMA_ARGUMENT = 1,
    TABLE_ARGUMENT,
    FIRST_COLUMN_ARGUMENT
};

/* When SQLite reloads its schema inside a transaction, it connects to a table again while the old
 * connection still has edits waiting. So the two share one store. */
static HbStore *share_store(HbConnection *connection, HbStore *opened) {
    HbStore *store = connection->stores;
    while (store && (sqlite3_stricmp(store->shadow.schema, opened->shadow.schema) != 0 ||
                     strcmp(store->declaration.sql, opened->declaration.sql) != 0))
        store = store->next;
    if (store) {
        hb_close_store(opened);
        sqlite3_free(opened);
        if (!store->shadow.is_running && hb_has_deserialized(connection->db))
            hb_drop_shadow_statements(&store->shadow);
    } else {
        store = opened;
        store->next = connection->stores;
        connection->stores = store;
    }
    store->references++;
    return store;
}

static void release_store(HbConnection *connection, HbStore *store) {
    if (--store->references > 0) return;
    HbStore *first = connection->stores;
    HbStore **link = &first;
    while (*link != store)
        link = &(*link)->next;
    *link = store->next;
    connection->stores = first;
    hb_close_store(store);
    sqlite3_free(store);
}

static HbStatus declare_hextable(HbStore *store, sqlite3 *db, int count,
                                 const char *const *arguments, bool is_new) {
    HbShadow *shadow = &store->shadow;
    HB_TRY(hb_open_store(store, db, arguments[SCHEMA_ARGUMENT], arguments[TABLE_ARGUMENT],
                         count - FIRST_COLUMN_ARGUMENT, arguments + FIRST_COLUMN_ARGUMENT));
    HB_TRY(hb_shadow_status(shadow, sqlite3_declare_vtab(db, store->declaration.sql)));
    sqlite3_vtab_config(db, SQLITE_VTAB_CONSTRAINT_SUPPORT, 1);
    sqlite3_vtab_config(db, SQLITE_VTAB_INNOCUOUS);
    if (!is_new) return HB_OK;
    const int64_t changes = sqlite3_changes64(db);
    HB_TRY(hb_create_shadow_tables(shadow));
    HB_TRY(hb_write_first_record(shadow));
    return hb_restore_changes(shadow, changes, HB_BEFORE_STATEMENT);
}

static int start_hextable(sqlite3 *db, HbConnection *connection, int count,
                          const char *const *arguments, bool is_new, sqlite3_vtab **started,
                          char **error) {
    HbHextable *table = sqlite3_malloc64(sizeof *table);
    HbStore *store = sqlite3_malloc64(sizeof *store);
    int code = SQLITE_NOMEM;
    if (table && store) {
        *store = (HbStore){0};
        const HbStatus status = declare_hextable(store, db, count, arguments, is_new);
        code = hb_shadow_result(&store->shadow, status, error);
        if (code != SQLITE_OK) hb_close_store(store);
    }
    if (code != SQLITE_OK) {
        sqlite3_free(table);
        sqlite3_free(store);
        return code;
    }
    *table = (HbHextable){
        .connection = connection, .store = share_store(connection, store), .is_new = is_new};
    connection->references++;
    *started = &table->base;
    return SQLITE_OK;
}

static int create_hextable(sqlite3 *db, void *connection, int count, const char *const *arguments,
                           sqlite3_vtab **table, char **error) {
    return start_hextable(db, connection, count, arguments, true, table, error);
}

static int connect_hextable(sqlite3 *db, void *connection, int count, const char *const *arguments,
                            sqlite3_vtab **table, char **error) {
    return start_hextable(db, connection, count, arguments, false, table, error);
}

static int disconnect_hextable(sqlite3_vtab *base) {
    HbHextable *table = (HbHextable *)base;
    release_store(table->connection, table->store);
    hb_release_connection(table->connection);
    sqlite3_free(base->zErrMsg);
    sqlite3_free(table);
    return SQLITE_OK;
}

/* The edits are written first, in case the DROP is rolled back. */
static int destroy_hextable(sqlite3_vtab *table) {
    HbStore *store = hb_vtab_store(table);
    HbStatus status = hb_store_everything(store, HB_BEFORE_STATEMENT);
    if (status == HB_OK) status = hb_drop_shadow_tables(&store->shadow);
    if (status != HB_OK) return hb_vtab_result(table, status);
    hb_end_transaction(store);
    return disconnect_hextable(table);
}

/* SQLite connects again afterwards, under the new name. */
static int rename_hextable(sqlite3_vtab *table, const char *name) {
    HbStore *store = hb_vtab_store(table);
    HbStatus status = hb_check_table_name(&store->shadow.context, &store->declaration, name);
    if (status == HB_OK) status = hb_store_everything(store, HB_BEFORE_STATEMENT);
    if (status == HB_OK) status = hb_rename_shadow_tables(&store->shadow, name);
    return hb_vtab_result(table, status);
}

/* Without this method SQLite would call none of the others below. */
static int begin_hextable(sqlite3_vtab *table) {
    (void)table;
    return SQLITE_OK;
}

static int sync_hextable(sqlite3_vtab *table) {
    return hb_vtab_result(table, hb_store_everything(hb_vtab_store(table), HB_AFTER_STATEMENT));
}

static int finish_hextable(sqlite3_vtab *table) {
    ((HbHextable *)table)->is_new = false;
    hb_end_transaction(hb_vtab_store(table));
    return SQLITE_OK;
}

static int save_hextable(sqlite3_vtab *table, int level) {
    return hb_vtab_result(table, hb_open_savepoint(hb_vtab_store(table), level));
}

static int release_hextable(sqlite3_vtab *table, int level) {
    return hb_vtab_result(table, hb_release_savepoint(hb_vtab_store(table), level));
}

static int roll_back_hextable(sqlite3_vtab *table, int level) {
    hb_roll_back_to(hb_vtab_store(table), level);
    return SQLITE_OK;
}

const sqlite3_module hb_hextable_module = {.iVersion = 3,
                                           .xCreate = create_hextable,
                                           .xConnect = connect_hextable,
                                           .xBestIndex = hb_plan_bounds,
                                           .xDisconnect = disconnect_hextable,
                                           .xDestroy = destroy_hextable,
                                           .xOpen = hb_hextable_open,
                                           .xClose = hb_hextable_close,
                                           .xFilter = hb_hextable_filter,
                                           .xNext = hb_hextable_next,
                                           .xEof = hb_hextable_eof,
                                           .xColumn = hb_hextable_column,
                                           .xRowid = hb_hextable_rowid,
                                           .xUpdate = hb_hextable_update,
                                           .xBegin = begin_hextable,
                                           .xSync = sync_hextable,
                                           .xCommit = finish_hextable,
                                           .xRollback = finish_hextable,
                                           .xRename = rename_hextable,
                                           .xSavepoint = save_hextable,
                                           .xRelease = release_hextable,
                                           .xRollbackTo = roll_back_hextable,
                                           .xShadowName = hb_is_shadow_name};
