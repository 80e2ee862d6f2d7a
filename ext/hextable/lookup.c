#include "hextable/lookup.h"

#include "hextable/module.h"

/* It looks for a shadow table. Asking about a column instead would crash SQLite 3.53, for a virtual
 * table that it has not yet connected to. */
HbStatus hb_may_be_hextable(HbCall *call, const HbTableName *name, bool *may_be) {
    char *shadow = sqlite3_mprintf("%s_%s", name->table, hb_shadow_endings[HB_SHADOW_CHUNKS]);
    if (!shadow) return HB_NOMEM;
    const int code = sqlite3_table_column_metadata(hb_connection(call)->db, name->schema, shadow,
                                                   NULL, NULL, NULL, NULL, NULL, NULL);
    sqlite3_free(shadow);
    *may_be = code == SQLITE_OK;
    return code == SQLITE_ERROR ? HB_OK : hb_sql_status(call, code);
}

static HbStatus select_store(HbCall *call, const HbTableName *name, const char *column,
                             HbStore **store) {
    sqlite3_stmt *statement = NULL;
    HB_TRY(hb_sql_prepare_format(call, &statement, "SELECT q, r, t.\"%w\" FROM %s(?1) AS t",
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
