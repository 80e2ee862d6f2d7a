/* What the bind layer keeps for a connection, a registered name and a call. */
#ifndef HB_BIND_CONNECTION_H
#define HB_BIND_CONNECTION_H

#include "bind/call/field.h"

typedef struct HbRowSink HbRowSink;
typedef struct HbCached HbCached;
typedef struct HbCursor HbCursor;
typedef struct HbLoan HbLoan;
typedef struct HbNamedTable HbNamedTable;

/* A virtual table module that stores cells, and lets a call read them without going through SQL.
 * Its client data is the HbConnection. */
typedef struct HbStorage {
    const char *name;
    const sqlite3_module *module;
    /* If the table is one of the module's, fills its `source` and `stored`. */
    HbStatus (*open)(HbNamedTable *table, bool *opened);
    /* Makes such a table ready for a later call, or sets its `is_outdated`. */
    HbStatus (*resume)(HbNamedTable *table);
} HbStorage;

/* What one loadable puts on a connection. */
typedef struct HbLoadable {
    const char *name;
    const HbSection *const *sections; /* ended by NULL */
    bool reads_tables;                /* some function of it takes a table's name */
    const HbStorage *storage;         /* may be NULL */
} HbLoadable;

/* A row of the function table under one of its names. */
typedef struct HbBinding {
    HbConnection *connection;
    const HbFunction *function;
    const char *name;
    int32_t required_count, param_count;
    bool takes_names; /* of tables, in an expression or in FROM */
} HbBinding;

enum {
    HB_TEMP_DATABASE = 1, /* its index, after main and before those that are attached */
    HB_REMEMBERED_PLANS = 64
};

/* Guarded by the connection's own mutex, which SQLite holds during every callback. */
struct HbConnection {
    HbHost host; /* first, so that a callback given the host has the connection */
    sqlite3 *db;
    const HbLoadable *loadable;
    int32_t references;
    bool is_locked;          /* by hex_lock */
    char *locked_schema;     /* the only one whose tables may be named, or NULL for all */
    bool opens_every_schema; /* by hex_lock('*') */
    void *stores;            /* the storage module's own */
    int error_code;          /* SQLite's, behind HB_HOST_ERROR */
    sqlite3_stmt *poll;      /* exists only inside a callback */
    HbRowSink *sink;         /* of the innermost named table being read */
    HbCursor *just_opened;   /* see quirks.h */
    HbLoan *loans;
    uint64_t loan_count;
    uint32_t plan_count;
    int64_t run_plans[HB_REMEMBERED_PLANS]; /* some of those that have run, by their numbers */

    /* What earlier statements have read: see tables/cache.h. */
    HbCached *kept;
    int32_t kept_count;
    uint64_t kept_bytes;
    uint32_t forgettings;

    HbBinding bindings[];
};

struct HbCallLinks {
    const HbBinding *binding;
    sqlite3_value **values;      /* one for each of argument_count; NULL where FROM left one out */
    const HbField *copies;       /* in FROM, the same values with bytes that outlast `run` */
    sqlite3_context *expression; /* of a scalar call, whose cache is the statement's */
    HbCached **cache;            /* the tables and JSON that this statement has read */
    HbCached *own_cache;         /* where the statement keeps none */
    int64_t statement;           /* stands for a prepared statement that has run before; else 0 */
    const char *cleared_schema;  /* one that no other file's SQL can be reading in this call */
    bool knows_if_settled, is_settled; /* see tables/named_table.c */
    HB_ARRAY(sqlite3_stmt *) statements;
    HbSource sources[HB_MAX_PARAMS]; /* for packed arguments; not initialised */
};

static inline HbConnection *hb_connection(const HbCall *call) {
    return (HbConnection *)call->context.host;
}

/* Leaves the arguments and sources unset, to keep a scalar call cheap. */
static inline void hb_call_start(HbCall *call, HbCallLinks *links, const HbBinding *binding) {
    call->context = hb_context(&binding->connection->host);
    call->function = binding->function;
    call->state = NULL;
    call->result.type = HB_FIELD_NULL;
    call->next_row = NULL;
    call->in_from = false;
    call->links = links;
    links->binding = binding;
    links->copies = NULL;
    links->expression = NULL;
    links->cache = NULL;
    links->own_cache = NULL;
    links->statement = 0;
    links->cleared_schema = NULL;
    links->knows_if_settled = false;
    links->statements.items = NULL;
    links->statements.count = links->statements.capacity = 0;
}

/* Finalizes the inner statements. One left open would make sqlite3_close fail. */
void hb_close_statements(HbCall *call);

/* Every callback that may have run SQL or ticked ends with this. */
static inline void hb_end_callback(HbCall *call) {
    if (call->links->statements.items || hb_connection(call)->poll) hb_close_statements(call);
}

HbHost hb_sqlite_host(void);

/* Whether the running statements may be using this database. Reading the schema of any other would
 * lock its file for no reason. The temp database has a name before it has a file. */
static inline bool hb_database_is_in_use(sqlite3 *db, int index) {
    const char *schema = sqlite3_db_name(db, index);
    return index == HB_TEMP_DATABASE ? sqlite3_db_filename(db, schema) != NULL
                                     : sqlite3_txn_state(db, schema) != SQLITE_TXN_NONE;
}

/* The status for an SQLite result code. HB_HOST_ERROR comes with SQLite's own message. */
HbStatus hb_sql_status(HbCall *call, int code);

/* SQLite's result code for a failure, and a message from sqlite3_malloc, or none with NOMEM. */
int hb_describe_failure(const HbCall *call, HbStatus status, char **message);

/* Gives SQLite a copy of text in a column, which nests as JSON if it is declared so. */
void hb_result_text_column(sqlite3_context *sql, const HbField *text, const HbFunction *function,
                           int32_t column);

#endif
