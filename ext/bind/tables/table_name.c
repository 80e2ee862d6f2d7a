#include "bind/tables/table_name.h"

#include "bind/call/quirks.h"
#include "bind/tables/stored_sql.h"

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

static HbStatus qualify_table_name(HbContext *owner, const char *schema, HbTableName *name) {
    if (!schema) return keep_printed(owner, sqlite3_mprintf("\"%w\"", name->table), &name->quoted);
    HB_TRY(keep_printed(owner, sqlite3_mprintf("%s", schema), &name->schema));
    return keep_printed(owner, sqlite3_mprintf("\"%w\".\"%w\"", schema, name->table),
                        &name->quoted);
}

bool hb_is_missing_table(const HbCall *call, HbStatus status, const HbTableName *name) {
    const char *missing = hb_missing_table(call, status);
    if (!missing) return false;
    if (!name->schema) return strcmp(missing, name->table) == 0;
    const size_t size = strlen(name->schema);
    return sqlite3_strnicmp(missing, name->schema, (int)size) == 0 && missing[size] == '.' &&
           strcmp(missing + size + 1, name->table) == 0;
}

/* Where a name is -------------------------------------------------------------------------------*/

/* SQLite looks for a bare name in temp before main. */
static int database_to_search(int turn) {
    return turn <= HB_TEMP_DATABASE ? HB_TEMP_DATABASE - turn : turn;
}

static HbStatus is_table_of(HbCall *call, const char *schema, const char *table, bool *found) {
    const int code = sqlite3_table_column_metadata(hb_connection(call)->db, schema, table, NULL,
                                                   NULL, NULL, NULL, NULL, NULL);
    *found = code == SQLITE_OK;
    return code == SQLITE_ERROR ? HB_OK : hb_sql_status(call, code);
}

/* The index of the database that holds the table; -1 for a view, or if there is no such table. */
static HbStatus find_table_home(HbCall *call, const HbTableName *name, int *home) {
    sqlite3 *db = hb_connection(call)->db;
    bool is_table = false;
    *home = -1;
    HB_TRY(is_table_of(call, name->schema, name->table, &is_table));
    for (int turn = 0; is_table && *home < 0 && sqlite3_db_name(db, turn); turn++) {
        const char *schema = sqlite3_db_name(db, database_to_search(turn));
        bool found = name->schema && sqlite3_stricmp(schema, name->schema) == 0;
        if (!name->schema) HB_TRY(is_table_of(call, schema, name->table, &found));
        if (found) *home = database_to_search(turn);
    }
    return HB_OK;
}

HbStatus hb_find_lasting_home(HbCall *call, const HbTableName *name, bool may_be_virtual,
                              HbContext *owner, const char **home) {
    int index = -1;
    *home = NULL;
    HB_TRY(find_table_home(call, name, &index));
    if (index < 0) return HB_OK;
    const char *schema = sqlite3_db_name(hb_connection(call)->db, index);
    if (!may_be_virtual) {
        sqlite3_stmt *statement = NULL;
        HbStatus status = hb_sql_prepare_format(
            call, &statement,
            "SELECT 1 FROM \"%w\".sqlite_schema"
            " WHERE type = 'table' AND rootpage > 0 AND name = %Q COLLATE NOCASE",
            schema, name->table);
        if (status == HB_HOST_ERROR) return HB_OK; /* an authorizer may refuse */
        if (status == HB_OK) status = hb_sql_step(call, statement);
        if (status == HB_DONE) return HB_OK;
        HB_TRY(status);
    }
    return keep_printed(owner, sqlite3_mprintf("%s", schema), home);
}

/* Fills in the schema of a bare name, unless no database has such a table or view. */
static HbStatus resolve_table_name(HbCall *call, HbContext *owner, HbTableName *name) {
    sqlite3 *db = hb_connection(call)->db;
    int home = -1;
    HB_TRY(find_table_home(call, name, &home));
    for (int turn = 0; home < 0 && sqlite3_db_name(db, turn); turn++) {
        HbTableName tried = *name;
        tried.schema = sqlite3_db_name(db, database_to_search(turn));
        sqlite3_stmt *statement = NULL;
        const HbStatus status = hb_sql_prepare_format(
            call, &statement, "SELECT 1 FROM \"%w\".\"%w\"", tried.schema, tried.table);
        hb_sql_finalize(call, statement);
        if (status != HB_HOST_ERROR) HB_TRY(status);
        if (!hb_is_missing_table(call, status, &tried)) home = database_to_search(turn);
    }
    if (home >= 0) return qualify_table_name(owner, sqlite3_db_name(db, home), name);
    hb_set_message(owner, "no such table: %s", name->table);
    hb_connection(call)->error_code = SQLITE_ERROR;
    return HB_HOST_ERROR;
}

/* SQLite keeps a file's views and triggers from the tables of other files, but does not tell a
 * function who called it. So a name is refused if SQL in another file could be the caller. */
static HbStatus check_other_files(HbCall *call, const char *home) {
    sqlite3 *db = hb_connection(call)->db;
    if (call->links->cleared_schema && sqlite3_stricmp(call->links->cleared_schema, home) == 0)
        return HB_OK;
    const char *own = NULL;
    for (int i = 0; sqlite3_db_name(db, i); i++) {
        const char *schema = sqlite3_db_name(db, i);
        const char *function = NULL;
        if (sqlite3_stricmp(schema, home) == 0)
            own = schema;
        else if (i != HB_TEMP_DATABASE)
            HB_TRY(hb_find_stored_call(call, schema, &function));
        if (!function) continue;
        const bool is_temp = sqlite3_stricmp(home, "temp") == 0;
        return HB_FAIL(&call->context,
                       "SQL stored in the database %s may call %s, and so could read tables of "
                       "another file by name; the host can allow that with %s%s%shex_lock('*') for "
                       "every schema",
                       hb_quoted(schema, strlen(schema)).text, function, is_temp ? "" : "hex_lock(",
                       is_temp ? "" : hb_quoted(home, strlen(home)).text,
                       is_temp ? "" : ") for that schema alone, or ");
    }
    call->links->cleared_schema = own;
    return HB_OK;
}

HbStatus hb_split_table_name(HbCall *call, HbField given, HbContext *owner, HbTableName *name) {
    enum {
        LONGEST_NAME = 10000
    };
    const HbConnection *connection = hb_connection(call);
    *name = (HbTableName){.given = given};
    if (given.size > LONGEST_NAME || memchr(given.bytes, '\0', given.size))
        return HB_FAIL(owner, "no such table");
    const char *locked = connection->locked_schema;
    const char *schema = schema_in_front(connection->db, given);
    if (schema && locked && sqlite3_stricmp(schema, locked) != 0)
        return HB_FAIL(owner, "hex_lock keeps names to the schema %s",
                       hb_quoted(locked, strlen(locked)).text);
    const size_t start = schema ? strlen(schema) + 1 : 0;
    HB_TRY(keep_printed(owner,
                        sqlite3_mprintf("%.*s", (int)(given.size - start), given.bytes + start),
                        &name->table));
    HB_TRY(qualify_table_name(owner, schema ? schema : locked, name));

    const bool has_one_file = !sqlite3_db_name(connection->db, HB_TEMP_DATABASE + 1);
    if (has_one_file || locked) return HB_OK;
    if (!schema) HB_TRY(resolve_table_name(call, owner, name));
    return connection->opens_every_schema ? HB_OK : check_other_files(call, name->schema);
}
