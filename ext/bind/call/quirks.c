#include "bind/call/quirks.h"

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
