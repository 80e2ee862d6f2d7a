/* Limits and locks for a shared connection. */
#include "bind/tables/cache.h"
#include "functions/table.h"

/* A packed value counts its cells in 48 bits. */
#define HIGHEST_CELL_LIMIT 100000000000000

static HbStatus run_hex_limit(HbCall *call) {
    const HbArg *cells = &call->args[0];
    const HbArg *bytes = &call->args[1];
    HbHost *host = call->context.host;
    if ((cells->given || bytes->given) && hb_connection(call)->is_locked)
        return HB_FAIL(&call->context, "hex_lock has fixed the limits of this connection");
    if (cells->given || bytes->given) hb_forget_kept(hb_connection(call));
    if (cells->given) host->cell_limit = cells->integer;
    if (bytes->given) host->byte_limit = bytes->integer;
    return hb_return_integer(call, host->cell_limit);
}

static bool names_schema(HbField name, const char *schema) {
    return hb_keyword_index(name, (const char *[]){schema, NULL}) == 0;
}

static HbStatus lock_to_schema(HbCall *call, HbField name) {
    HbConnection *connection = hb_connection(call);
    connection->opens_every_schema = names_schema(name, "*");
    if (connection->opens_every_schema) return HB_OK;
    if (names_schema(name, "temp"))
        return HB_FAIL(&call->context,
                       "schema cannot be 'temp', whose views reach every other schema");
    for (int i = 0; sqlite3_db_name(connection->db, i); i++) {
        if (!names_schema(name, sqlite3_db_name(connection->db, i))) continue;
        connection->locked_schema = sqlite3_mprintf("%s", sqlite3_db_name(connection->db, i));
        return connection->locked_schema ? HB_OK : HB_NOMEM;
    }
    return HB_FAIL(&call->context, "schema must be 'main', an attached database or '*', got %s",
                   hb_describe_field(name).text);
}

static HbStatus run_hex_lock(HbCall *call) {
    HbConnection *connection = hb_connection(call);
    const HbArg *schema = &call->args[0];
    const char *locked = connection->opens_every_schema ? "*" : connection->locked_schema;
    if (!connection->is_locked) {
        if (schema->given) HB_TRY(lock_to_schema(call, schema->field));
        connection->is_locked = true;
        hb_forget_kept(connection);
    } else if (locked ? !names_schema(schema->field, locked) : schema->given) {
        return HB_FAIL(&call->context, "this connection is already locked by hex_lock(%s)",
                       locked ? hb_quoted(locked, strlen(locked)).text : "");
    }
    return hb_return_integer(call, 1);
}

static const HbFunction limit_functions[] = {
    {.name = "hex_limit",
     .params = {HB_INTEGER("cells", 1, HIGHEST_CELL_LIMIT, .optional = true),
                HB_INTEGER("bytes", 1, INT64_MAX, .optional = true)},
     .result = HB_RESULT_INTEGER,
     .help =
         "Reads or sets the most cells, and bytes, that one call on this connection may handle.",
     .run = run_hex_limit,
     .direct_only = true},
    {.name = "hex_lock",
     .params = {HB_TEXT("schema", .optional = true)},
     .result = HB_RESULT_INTEGER,
     .help = "Fixes this connection's limits, and says which schemas the names of tables reach.",
     .run = run_hex_lock,
     .direct_only = true},
};

const HbSection hb_limit_section = HB_SECTION(limit_functions);
