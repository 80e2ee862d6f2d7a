#include "bind/register.h"

#include "bind/arguments/expression.h"
#include "bind/call/columns.h"
#include "bind/tables/row_sink.h"
#include "bind/vtab/adapter.h"

#ifndef SQLITE_CORE
#include <stdatomic.h>

const sqlite3_api_routines *sqlite3_api = NULL;

/* Written once, since other threads may be reading it, and under a lock, since they may be making
 * their first load too. SQLite's own mutexes are missing from a build without threads. */
static void adopt_api(const sqlite3_api_routines *api) {
    static atomic_flag locked = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&locked))
        continue;
    if (sqlite3_api != api) sqlite3_api = api;
    atomic_flag_clear(&locked);
}
#endif

/* SQLite 3.45 asks for this of a function that gives JSON, and older versions ignore it. */
#ifndef SQLITE_RESULT_SUBTYPE
#define SQLITE_RESULT_SUBTYPE 0x001000000
#endif

enum {
    OLDEST_SQLITE = 3039000
};

static void release_connection(void *memory) {
    HbConnection *connection = memory;
    if (--connection->references == 0) sqlite3_free(connection);
}

static void release_binding(void *binding) {
    release_connection(((HbBinding *)binding)->connection);
}

static int register_expression(HbBinding *binding, int count) {
    const HbFunction *function = binding->function;
    int flags = SQLITE_UTF8 | (function->direct_only ? SQLITE_DIRECTONLY : SQLITE_INNOCUOUS);
    if (!function->direct_only && !function->reads_tables) flags |= SQLITE_DETERMINISTIC;
    if (function->result == HB_RESULT_JSON) flags |= SQLITE_RESULT_SUBTYPE;
    const bool is_aggregate = function->finish != NULL;
    /* SQLite calls the destructor even if it fails. */
    binding->connection->references++;
    return sqlite3_create_function_v2(binding->connection->db, binding->name, count, flags, binding,
                                      is_aggregate         ? NULL
                                      : function->shortcut ? function->shortcut
                                                           : hb_scalar_call,
                                      is_aggregate ? hb_aggregate_step : NULL,
                                      is_aggregate ? hb_aggregate_final : NULL, release_binding);
}

static int register_name(HbBinding *binding) {
    const HbFunction *function = binding->function;
    for (int32_t i = 0; i < HB_MAX_PARAMS && function->params[i].name; i++) {
        binding->param_count++;
        if (!function->params[i].optional) binding->required_count++;
    }
    if (function->variadic) return register_expression(binding, -1);

    int code = SQLITE_OK;
    if (hb_works_in_from(function)) {
        binding->connection->references++;
        code = sqlite3_create_module_v2(binding->connection->db, binding->name, &hb_adapter,
                                        binding, release_binding);
    }
    if (function->result == HB_RESULT_ROWS) return code;
    for (int count = binding->required_count; code == SQLITE_OK && count <= binding->param_count;
         count++)
        code = register_expression(binding, count);
    return code;
}

static int register_table_readers(HbConnection *connection) {
    const int flags = SQLITE_UTF8 | SQLITE_DIRECTONLY;
    connection->references++;
    const int code =
        sqlite3_create_function_v2(connection->db, HB_SINK_FUNCTION, -1, flags, connection, NULL,
                                   hb_sink_step, hb_sink_final, release_connection);
    if (code != SQLITE_OK) return code;
    /* Only a deterministic condition is pushed into a view. */
    connection->references++;
    return sqlite3_create_function_v2(connection->db, HB_TEXT_FUNCTION, 1,
                                      flags | SQLITE_DETERMINISTIC, connection, hb_note_text, NULL,
                                      NULL, release_connection);
}

static int register_sections(HbConnection *connection) {
    HbBinding *binding = connection->bindings;
    bool takes_names = false;
    for (const HbSection *const *section = connection->sections; *section; section++) {
        for (size_t i = 0; i < (*section)->count; i++) {
            const HbFunction *function = &(*section)->functions[i];
            const char *const names[] = {function->name, function->alias, NULL};
            for (const char *const *name = names; *name; name++) {
                *binding =
                    (HbBinding){.connection = connection, .function = function, .name = *name};
                const int code = register_name(binding++);
                if (code != SQLITE_OK) return code;
            }
            takes_names |= function->params[0].type >= HB_PARAM_PACKED;
        }
    }
    return takes_names ? register_table_readers(connection) : SQLITE_OK;
}

int hb_register(sqlite3 *db, char **error, const sqlite3_api_routines *api,
                const HbSection *const *sections) {
#ifdef SQLITE_CORE
    (void)api;
#else
    adopt_api(api);
#endif
    if (sqlite3_libversion_number() < OLDEST_SQLITE) {
        if (error)
            *error = sqlite3_mprintf("hexboard needs SQLite 3.39.0 or later, and this is %s",
                                     sqlite3_libversion());
        return SQLITE_ERROR;
    }
    size_t most_names = 0;
    for (const HbSection *const *section = sections; *section; section++)
        most_names += 2 * (*section)->count;
    HbConnection *connection =
        sqlite3_malloc64(sizeof *connection + most_names * sizeof(HbBinding));
    if (!connection) return SQLITE_NOMEM;
    *connection =
        (HbConnection){.host = hb_sqlite_host(), .db = db, .sections = sections, .references = 1};
    const int code = register_sections(connection);
    release_connection(connection);
    if (code != SQLITE_OK && error) *error = sqlite3_mprintf("%s", sqlite3_errmsg(db));
    return code;
}
