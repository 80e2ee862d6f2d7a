/* SQLite unloads a library whose entry point fails, so a function left behind by a failed load
 * would crash its host. Loading therefore goes over the same list up to three times: to see that
 * every name can be had, to add them, and to take them out again if memory ran out. */
#include "bind/register.h"

#include "bind/arguments/expression.h"
#include "bind/call/columns.h"
#include "bind/call/loan.h"
#include "bind/call/quirks.h"
#include "bind/tables/cache.h"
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

#include <stdio.h>

/* SQLite 3.45 asks for this of a function that gives JSON, and older versions ignore it. */
#ifndef SQLITE_RESULT_SUBTYPE
#define SQLITE_RESULT_SUBTYPE 0x001000000
#endif

enum {
    OLDEST_SQLITE = 3039000
};

/* Each loadable registers NAME_byte_limit() last, so that function also shows that it is loaded. */
#define BYTE_LIMIT_SUFFIX "_byte_limit"

typedef enum LoadStep {
    LOAD_MAKE_ROOM,
    LOAD_ADD,
    LOAD_UNDO
} LoadStep;

typedef struct Loader {
    HbConnection *connection;
    LoadStep step;
    int code;         /* of the step's first failure, after which it does nothing more */
    char culprit[64]; /* the name that failed */
} Loader;

typedef struct SqlFunction {
    const char *name;
    int count, flags;
    void (*call)(sqlite3_context *, int, sqlite3_value **);
    void (*step)(sqlite3_context *, int, sqlite3_value **);
    void (*final)(sqlite3_context *);
} SqlFunction;

static void release_binding(void *binding) {
    hb_release_connection(((HbBinding *)binding)->connection);
}

/* The function's user data is the binding or, if that is NULL, the connection. */
static void load_function(Loader *loader, HbBinding *binding, SqlFunction function) {
    HbConnection *connection = loader->connection;
    if (loader->code != SQLITE_OK) return;
    if (loader->step == LOAD_ADD) {
        connection->references++; /* SQLite calls the destructor even if it fails */
        loader->code = sqlite3_create_function_v2(
            connection->db, function.name, function.count, function.flags,
            binding ? (void *)binding : connection, function.call, function.step, function.final,
            binding ? release_binding : hb_release_connection);
    } else {
        /* Like replacing a function, deleting one is refused while a statement is running. */
        loader->code = sqlite3_create_function(connection->db, function.name, function.count,
                                               function.flags, NULL, NULL, NULL, NULL);
    }
    if (loader->code != SQLITE_OK)
        (void)snprintf(loader->culprit, sizeof loader->culprit, "%s", function.name);
}

static void load_module(Loader *loader, HbBinding *binding, const char *name,
                        const sqlite3_module *module) {
    HbConnection *connection = loader->connection;
    if (loader->code != SQLITE_OK || loader->step == LOAD_MAKE_ROOM) return;
    if (loader->step == LOAD_UNDO) {
        loader->code = sqlite3_create_module(connection->db, name, NULL, NULL);
        return;
    }
    connection->references++;
    loader->code = sqlite3_create_module_v2(connection->db, name, module,
                                            binding ? (void *)binding : connection,
                                            binding ? release_binding : hb_release_connection);
}

static void load_expression(Loader *loader, HbBinding *binding, int count) {
    const HbFunction *function = binding->function;
    int flags = SQLITE_UTF8 | (function->direct_only ? SQLITE_DIRECTONLY : SQLITE_INNOCUOUS);
    if (!function->direct_only && !function->reads_tables) flags |= SQLITE_DETERMINISTIC;
    if (function->result == HB_RESULT_JSON) flags |= SQLITE_RESULT_SUBTYPE;
    SqlFunction sql = {.name = binding->name, .count = count, .flags = flags};
    if (function->finish) {
        sql.step = hb_aggregate_step;
        sql.final = hb_aggregate_final;
    } else {
        sql.call = function->shortcut ? function->shortcut : hb_scalar_call;
    }
    load_function(loader, binding, sql);
}

static void load_binding(Loader *loader, HbBinding *binding) {
    const HbFunction *function = binding->function;
    if (hb_works_in_from(function)) load_module(loader, binding, binding->name, &hb_adapter);
    if (function->variadic) {
        load_expression(loader, binding, -1);
    } else if (function->result == HB_RESULT_ROWS) {
        /* In the rarest encoding, it leaves alone any scalar of the host's with the same name. */
        load_function(loader, binding,
                      (SqlFunction){binding->name, -1, SQLITE_UTF16BE | SQLITE_INNOCUOUS,
                                    .call = hb_refuse_rows_in_expression});
    } else {
        for (int count = binding->required_count; count <= binding->param_count; count++)
            load_expression(loader, binding, count);
    }
}

static void give_byte_limit(sqlite3_context *sql, int count, sqlite3_value **values) {
    (void)count, (void)values;
    sqlite3_result_int64(sql, ((const HbConnection *)sqlite3_user_data(sql))->host.byte_limit);
}

static int take_load_step(Loader *loader, LoadStep step) {
    const HbLoadable *loadable = loader->connection->loadable;
    const int flags = SQLITE_UTF8 | SQLITE_DIRECTONLY;
    loader->step = step;
    loader->code = SQLITE_OK;
    for (HbBinding *binding = loader->connection->bindings; binding->function; binding++)
        load_binding(loader, binding);
    if (loadable->storage)
        load_module(loader, NULL, loadable->storage->name, loadable->storage->module);
    if (loadable->reads_tables) {
        load_function(loader, NULL,
                      (SqlFunction){HB_SINK_FUNCTION, -1, flags, .step = hb_sink_step,
                                    .final = hb_sink_final});
        /* Only a deterministic condition is pushed into a view. */
        load_function(
            loader, NULL,
            (SqlFunction){HB_TEXT_FUNCTION, 1, flags | SQLITE_DETERMINISTIC, .call = hb_note_text});
    }
    char name[64];
    (void)snprintf(name, sizeof name, "%s" HB_ECHO_SUFFIX, loadable->name);
    load_function(loader, NULL, (SqlFunction){name, 1, flags, .call = hb_echo_value});
    (void)snprintf(name, sizeof name, "%s" BYTE_LIMIT_SUFFIX, loadable->name);
    load_function(loader, NULL, (SqlFunction){name, 0, flags, .call = give_byte_limit});
    return loader->code;
}

static HbBinding new_binding(HbConnection *connection, const HbFunction *function,
                             const char *name) {
    HbBinding binding = {.connection = connection,
                         .function = function,
                         .name = name,
                         .takes_names = function->reads_tables};
    for (int32_t i = 0; i < HB_MAX_PARAMS && function->params[i].name; i++) {
        const HbParam *param = &function->params[i];
        binding.param_count++;
        binding.required_count += !param->optional;
        binding.takes_names |=
            hb_works_in_from(function) &&
            (hb_takes_cells(param->type) || (param->type == HB_PARAM_BOARD && !param->wrap_only));
    }
    return binding;
}

/* Its bindings end with a zeroed one. NULL if there is no memory. */
static HbConnection *new_connection(sqlite3 *db, const HbLoadable *loadable) {
    size_t most_names = 1;
    for (const HbSection *const *section = loadable->sections; *section; section++)
        most_names += 2 * (*section)->count;
    HbConnection *connection =
        sqlite3_malloc64(sizeof *connection + most_names * sizeof(HbBinding));
    if (!connection) return NULL;
    *connection =
        (HbConnection){.host = hb_sqlite_host(), .db = db, .loadable = loadable, .references = 1};
    HbBinding *binding = connection->bindings;
    for (const HbSection *const *section = loadable->sections; *section; section++) {
        for (size_t i = 0; i < (*section)->count; i++) {
            const HbFunction *function = &(*section)->functions[i];
            *binding++ = new_binding(connection, function, function->name);
            if (function->alias) *binding++ = new_binding(connection, function, function->alias);
        }
    }
    *binding = (HbBinding){0};
    return connection;
}

/* Asked in SQL, since the first load may have come from another copy of the library. */
static int find_earlier_load(sqlite3 *db, const HbLoadable *loadable, bool *found) {
    char sql[80];
    (void)snprintf(sql, sizeof sql, "SELECT %s" BYTE_LIMIT_SUFFIX "()", loadable->name);
    sqlite3_stmt *statement = NULL;
    const int code = sqlite3_prepare_v2(db, sql, -1, &statement, NULL);
    *found = code == SQLITE_OK || hb_is_denied_function(sqlite3_errmsg(db));
    sqlite3_finalize(statement);
    /* Running nothing clears the error, which sqlite3_open would report after an automatic load. */
    return code == SQLITE_NOMEM ? code : sqlite3_exec(db, "", NULL, NULL, NULL);
}

static int load_everything(HbConnection *connection, char **error) {
    Loader loader = {.connection = connection};
    int code = take_load_step(&loader, LOAD_MAKE_ROOM);
    if (code == SQLITE_BUSY && error)
        *error = sqlite3_mprintf(
            "%s cannot replace this connection's own %s while a statement is running; load it "
            "with .load or the host's own call for loading extensions",
            connection->loadable->name, loader.culprit);
    if (code != SQLITE_OK) return code;
    code = take_load_step(&loader, LOAD_ADD);
    if (code == SQLITE_OK) return code;
#ifndef SQLITE_CORE
    /* What cannot be taken out must keep its code. The running statement reports the failure. */
    if (take_load_step(&loader, LOAD_UNDO) != SQLITE_OK) return SQLITE_OK_LOAD_PERMANENTLY;
#endif
    if (error) *error = sqlite3_mprintf("%s", sqlite3_errstr(code));
    return code;
}

int hb_register(sqlite3 *db, char **error, const sqlite3_api_routines *api,
                const HbLoadable *loadable) {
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
    bool is_loaded = false;
    int code = find_earlier_load(db, loadable, &is_loaded);
    if (code != SQLITE_OK || is_loaded) return code;
    HbConnection *connection = new_connection(db, loadable);
    if (!connection) return SQLITE_NOMEM;
    code = load_everything(connection, error);
    hb_release_connection(connection);
    return code;
}

HbStatus hb_adopt_limits(HbCall *call) {
    sqlite3_stmt *statement = NULL;
    const HbStatus prepared =
        hb_sql_prepare(call, "SELECT hex_limit(), hexboard" BYTE_LIMIT_SUFFIX "()", &statement);
    if (prepared == HB_HOST_ERROR) return HB_OK;
    HB_TRY(prepared);
    HB_TRY(hb_sql_step(call, statement));
    call->context.host->cell_limit = sqlite3_column_int64(statement, 0);
    call->context.host->byte_limit = sqlite3_column_int64(statement, 1);
    hb_sql_finalize(call, statement);
    return HB_OK;
}
