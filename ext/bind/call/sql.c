#include "bind/call/sql.h"

HbStatus hb_sql_prepare(HbCall *call, const char *sql, sqlite3_stmt **statement) {
    HbCallLinks *links = call->links;
    HB_TRY(HB_RESERVE(&call->context, links->statements, links->statements.count + 1));
    HB_TRY(
        hb_sql_status(call, sqlite3_prepare_v2(hb_connection(call)->db, sql, -1, statement, NULL)));
    links->statements.items[links->statements.count++] = *statement;
    return HB_OK;
}

HbStatus hb_sql_prepare_format(HbCall *call, sqlite3_stmt **statement, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *sql = sqlite3_vmprintf(format, arguments);
    va_end(arguments);
    const HbStatus status = sql ? hb_sql_prepare(call, sql, statement) : HB_NOMEM;
    sqlite3_free(sql);
    return status;
}

HbStatus hb_sql_step(HbCall *call, sqlite3_stmt *statement) {
    return hb_sql_status(call, sqlite3_step(statement));
}

void hb_sql_disown(HbCall *call, const sqlite3_stmt *statement) {
    HbCallLinks *links = call->links;
    for (size_t i = 0; i < links->statements.count; i++) {
        if (links->statements.items[i] != statement) continue;
        links->statements.items[i] = links->statements.items[--links->statements.count];
        return;
    }
}

void hb_sql_finalize(HbCall *call, sqlite3_stmt *statement) {
    hb_sql_disown(call, statement);
    sqlite3_finalize(statement);
}
