#include "hextable/lookup.h"

#include "hextable/module.h"

/* With no column, whether there is such a table that is not a view. */
static HbStatus schema_has_column(HbCall *call, const HbTableName *name, const char *column,
                                  bool *found) {
    const int code = sqlite3_table_column_metadata(
        hb_connection(call)->db, name->schema, name->table, column, NULL, NULL, NULL, NULL, NULL);
    *found = code == SQLITE_OK;
    return code == SQLITE_ERROR ? HB_OK : hb_sql_status(call, code);
}

/* Spares ordinary tables a statement. A hextable has a column with its own name; or, until SQLite
 * first connects to it, no columns at all. */
static HbStatus may_be_hextable(HbCall *call, const HbTableName *name, bool *may_be) {
    bool has_q = false;
    HB_TRY(schema_has_column(call, name, "q", &has_q));
    return schema_has_column(call, name, has_q ? name->table : NULL, may_be);
}

static HbStatus select_store(HbCall *call, const HbTableName *name, const char *column,
                             HbStore **store) {
    sqlite3_stmt *statement = NULL;
    HB_TRY(hb_sql_prepare_format(call, &statement, "SELECT t.q, t.r, t.\"%w\" FROM %s(?1) AS t",
                                 column ? column : "q", name->quoted));
    HbStore *found = NULL;
    sqlite3_bind_pointer(statement, 1, (void *)&found, HB_STORE_POINTER, NULL);
    HB_TRY(hb_sql_step(call, statement));
    /* An authorizer's SQLITE_IGNORE turns a column into NULL. */
    for (int i = 0; i < sqlite3_column_count(statement); i++)
        if (sqlite3_column_type(statement, i) == SQLITE_NULL) return HB_OK;
    *store = found;
    return HB_OK;
}

HbStatus hb_look_up_store(HbCall *call, const HbTableName *name, const char *column,
                          HbStore **store) {
    *store = NULL;
    bool may_be = false;
    HB_TRY(may_be_hextable(call, name, &may_be));
    if (!may_be) return HB_OK;
    const HbStatus status = select_store(call, name, column, store);
    const HbConnection *connection = hb_connection(call);
    const bool is_refused =
        status == HB_HOST_ERROR && connection->error_code == SQLITE_ERROR &&
        strncmp(connection->host.message, HB_HEXTABLE_PREFIX, strlen(HB_HEXTABLE_PREFIX)) != 0;
    return is_refused || status == HB_DONE ? HB_OK : status;
}

HbStatus hb_store_status(HbCall *call, const HbStore *store, HbStatus status) {
    if (status != HB_HOST_ERROR) return status;
    hb_set_message(&call->context, HB_HEXTABLE_PREFIX "%s", store->shadow.host.message);
    hb_connection(call)->error_code = store->shadow.error_code;
    return status;
}
