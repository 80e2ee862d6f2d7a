#include "bind/call/connection.h"

#include "core/base/utf8.h"

#include <stdarg.h>
#include <stdio.h>

static HbStatus connection_status(HbConnection *connection, int code) {
    switch (code & 0xff) {
    case SQLITE_OK:
    case SQLITE_ROW:
        return HB_OK;
    case SQLITE_DONE:
        return HB_DONE;
    case SQLITE_NOMEM:
        return HB_NOMEM;
    case SQLITE_INTERRUPT:
        return HB_INTERRUPTED;
    default:
        break;
    }
    /* Where views nest, the cause is at the end of the message. */
    enum {
        LONGEST_KEPT = HB_MESSAGE_SIZE - 200
    };
    const char *message = sqlite3_errmsg(connection->db);
    const char *rest = message;
    for (const char *colon = strstr(rest, ": ");
         colon && strlen(rest) > LONGEST_KEPT && strstr(colon + 2, ": ");
         colon = strstr(rest, ": "))
        rest = colon + 2;
    (void)snprintf(connection->host.message, HB_MESSAGE_SIZE, "%s", rest);
    connection->error_code = code;
    return HB_HOST_ERROR;
}

HbStatus hb_sql_status(HbCall *call, int code) {
    return connection_status(hb_connection(call), code);
}

/* Stepping a statement notices both sqlite3_interrupt and a progress handler, on every version. */
static HbStatus poll_connection(HbHost *host) {
    HbConnection *connection = (HbConnection *)host;
    if (!connection->poll)
        HB_TRY(connection_status(connection, sqlite3_prepare_v2(connection->db, "SELECT 1", -1,
                                                                &connection->poll, NULL)));
    sqlite3_step(connection->poll);
    return connection_status(connection, sqlite3_reset(connection->poll));
}

static void *reallocate_in_sqlite(void *memory, size_t size) {
    return sqlite3_realloc64(memory, size);
}

HbHost hb_sqlite_host(void) {
    return (HbHost){.reallocate = reallocate_in_sqlite,
                    .release = sqlite3_free,
                    .poll = poll_connection,
                    .cell_limit = HB_DEFAULT_CELL_LIMIT};
}

void hb_close_statements(HbCall *call) {
    HbCallLinks *links = call->links;
    /* Finalizing runs the callbacks of nested calls, which may overwrite the message. */
    HbConnection *connection = hb_connection(call);
    const HbHost host = connection->host;
    const int error_code = connection->error_code;
    while (links->statements.count)
        sqlite3_finalize(links->statements.items[--links->statements.count]);
    memcpy(connection->host.message, host.message, HB_MESSAGE_SIZE);
    connection->error_code = error_code;

    hb_free(&call->context, links->statements.items);
    links->statements.items = NULL;
    links->statements.capacity = 0;
    sqlite3_finalize(connection->poll);
    connection->poll = NULL;
}

HbStatus hb_explain(HbCall *call, HbStatus status, const char *format, ...) {
    if (status != HB_INVALID && status != HB_HOST_ERROR) return status;
    char words[HB_MESSAGE_SIZE];
    char reason[HB_MESSAGE_SIZE];
    memcpy(reason, call->context.host->message, HB_MESSAGE_SIZE);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    hb_set_message(&call->context, "%s: %s", words, reason);
    return status;
}

int hb_describe_failure(const HbCall *call, HbStatus status, char **message) {
    const HbConnection *connection = hb_connection(call);
    *message = NULL;
    if (status == HB_NOMEM) return SQLITE_NOMEM;
    *message = status == HB_INTERRUPTED ? sqlite3_mprintf("%s", sqlite3_errstr(SQLITE_INTERRUPT))
                                        : sqlite3_mprintf("%s: %s", call->links->binding->name,
                                                          connection->host.message);
    if (!*message) return SQLITE_NOMEM;
    hb_make_printable(*message);
    if (status == HB_INTERRUPTED) return SQLITE_INTERRUPT;
    return status == HB_HOST_ERROR ? connection->error_code : SQLITE_ERROR;
}
