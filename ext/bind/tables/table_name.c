#include "bind/tables/table_name.h"

#include "core/base/short_text.h"

/* The database whose name the text starts with, before a dot; else NULL. */
static const char *schema_in_front(sqlite3 *db, HbField name) {
    for (int i = 0; sqlite3_db_name(db, i); i++) {
        const char *schema = sqlite3_db_name(db, i);
        const size_t size = strlen(schema);
        if (size < name.size && name.bytes[size] == '.' &&
            sqlite3_strnicmp(schema, name.bytes, (int)size) == 0)
            return schema;
    }
    return NULL;
}

/* Moves a text from sqlite3_mprintf into the context. */
static HbStatus keep_printed(HbContext *owner, char *printed, const char **kept) {
    if (!printed) return HB_NOMEM;
    HbField copy = hb_text_field(printed, strlen(printed) + 1);
    const HbStatus status = hb_copy_field(owner, &copy);
    sqlite3_free(printed);
    *kept = status == HB_OK ? copy.bytes : NULL;
    return status;
}

HbStatus hb_split_table_name(HbCall *call, HbField given, HbContext *owner, HbTableName *name) {
    enum {
        LONGEST_NAME = 10000
    };
    *name = (HbTableName){.given = given};
    if (given.size > LONGEST_NAME || memchr(given.bytes, '\0', given.size))
        return HB_FAIL(owner, "no such table");
    const char *locked = hb_connection(call)->locked_schema;
    const char *schema = schema_in_front(hb_connection(call)->db, given);
    if (schema && locked && sqlite3_stricmp(schema, locked) != 0)
        return HB_FAIL(owner, "hex_lock keeps names to the schema %s",
                       hb_quoted(locked, strlen(locked)).text);
    const size_t start = schema ? strlen(schema) + 1 : 0;
    HB_TRY(keep_printed(owner,
                        sqlite3_mprintf("%.*s", (int)(given.size - start), given.bytes + start),
                        &name->table));
    if (!schema) schema = locked;
    if (!schema) return keep_printed(owner, sqlite3_mprintf("\"%w\"", name->table), &name->quoted);
    HB_TRY(keep_printed(owner, sqlite3_mprintf("%s", schema), &name->schema));
    return keep_printed(owner, sqlite3_mprintf("\"%w\".\"%w\"", schema, name->table),
                        &name->quoted);
}

HbStatus hb_table_exists(HbCall *call, HbField given, bool *exists) {
    HbTableName name;
    HbStatus status = hb_split_table_name(call, given, &call->context, &name);
    *exists = false;
    if (status == HB_INVALID) return HB_OK;
    HB_TRY(status);
    sqlite3_stmt *statement = NULL;
    status = hb_sql_prepare_format(call, &statement, "SELECT 1 FROM %s", name.quoted);
    hb_sql_finalize(call, statement);
    *exists = status == HB_OK;
    return status == HB_HOST_ERROR && hb_connection(call)->error_code == SQLITE_ERROR ? HB_OK
                                                                                      : status;
}
