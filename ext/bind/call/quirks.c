#include "bind/call/quirks.h"

#include <stdio.h>

static const char *message_after(const HbCall *call, HbStatus status, const char *prefix) {
    const char *message = call->context.host->message;
    if (status != HB_HOST_ERROR || strncmp(message, prefix, strlen(prefix)) != 0) return NULL;
    return message + strlen(prefix);
}

const char *hb_missing_table(const HbCall *call, HbStatus status) {
    return message_after(call, status, "no such table: ");
}

const char *hb_missing_column(const HbCall *call, HbStatus status) {
    return message_after(call, status, "no such column: ");
}

bool hb_was_malformed_json(const HbCall *call, HbStatus status) {
    return status == HB_HOST_ERROR && strstr(call->context.host->message, "malformed JSON");
}

bool hb_is_denied_function(const char *message) {
    return strstr(message, "not authorized to use function") != NULL;
}

bool hb_plan_seeks_range(const char *line) {
    return strstr(line, "=? AND ") && strstr(line, ">?");
}

bool hb_plan_is_compound(const char *line) {
    return strstr(line, "COMPOUND") || strstr(line, "MERGE");
}

enum {
    STATEMENT_DATA_INDEX = -0x484558 /* "HEX" */
};

void *hb_kept_for_statement(sqlite3_context *sql) {
    return sqlite3_get_auxdata(sql, STATEMENT_DATA_INDEX);
}

void hb_keep_for_statement(sqlite3_context *sql, void *data, void (*release)(void *)) {
    sqlite3_set_auxdata(sql, STATEMENT_DATA_INDEX, data, release);
}

void hb_finalize_held(HbConnection *connection, sqlite3_stmt *held) {
    sqlite3_stmt *statement = sqlite3_next_stmt(connection->db, NULL);
    while (statement && statement != held)
        statement = sqlite3_next_stmt(connection->db, statement);
    /* After sqlite3_close_v2, some builds list no statements, and every build says "misuse". */
    if (statement || sqlite3_errcode(connection->db) == SQLITE_MISUSE) sqlite3_finalize(held);
}

bool hb_has_deserialized(sqlite3 *db) {
    for (int i = 0; sqlite3_db_name(db, i); i++) {
        sqlite3_vfs *vfs = NULL;
        sqlite3_file_control(db, sqlite3_db_name(db, i), SQLITE_FCNTL_VFS_POINTER, (void *)&vfs);
        if (vfs && strcmp(vfs->zName, "memdb") == 0) return true;
    }
    return false;
}

static const char echo_pointer_type[] = "hexboard value";

void hb_echo_value(sqlite3_context *sql, int count, sqlite3_value **values) {
    (void)count;
    sqlite3_value *value = sqlite3_value_pointer(values[0], echo_pointer_type);
    if (value) sqlite3_result_value(sql, value);
}

HbStatus hb_confirm_bound_blob(HbConnection *connection, sqlite3_value *value, bool *is_bound) {
    char sql[80];
    (void)snprintf(sql, sizeof sql, "SELECT %s" HB_ECHO_SUFFIX "(?)", connection->loadable->name);
    sqlite3_stmt *statement = NULL;
    int code = sqlite3_prepare_v2(connection->db, sql, -1, &statement, NULL);
    if (code == SQLITE_OK) {
        sqlite3_bind_pointer(statement, 1, value, echo_pointer_type, NULL);
        code = sqlite3_step(statement);
    }
    *is_bound =
        code == SQLITE_ROW && sqlite3_column_blob(statement, 0) == sqlite3_value_blob(value);
    sqlite3_finalize(statement);
    /* If an authorizer refuses the function, the BLOB is compared like any other. */
    return code == SQLITE_NOMEM ? HB_NOMEM : code == SQLITE_INTERRUPT ? HB_INTERRUPTED : HB_OK;
}
