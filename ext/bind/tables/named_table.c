#include "bind/tables/named_table.h"

#include "bind/call/quirks.h"

/* Marks a column with no text. Never written. */
static const char nothing_there;

/* Rather than a table that it is a view of. */
static bool is_the_missing_table(const char *missing, const HbTableName *name) {
    if (!missing) return false;
    const size_t schema_size = name->schema ? strlen(name->schema) + 1 : 0;
    return strlen(missing) >= schema_size && strcmp(missing + schema_size, name->table) == 0;
}

HbStatus hb_explain_table(const HbNamedTable *table, HbStatus status) {
    HbCall *call = table->call;
    const HbField name = table->name.given;
    const char *message = call->context.host->message;
    if (is_the_missing_table(hb_missing_table(call, status), &table->name)) {
        char reason[HB_MESSAGE_SIZE];
        memcpy(reason, message, sizeof reason);
        return HB_FAIL(&call->context, "%s: %.200s; a WITH name is not visible here, so pass %s",
                       table->param->name, reason, hb_packing_subquery(table->param, name).text);
    }
    if (status == HB_OK) return HB_OK;
    return hb_explain(call, status, "%s, table %s", table->param->name,
                      hb_quoted(name.bytes, name.size).text);
}

/* A statement stays on its row until it is used again or the call ends, which keeps one snapshot
 * open for all the tables of a call. */
static HbStatus table_statement(HbNamedTable *table, HbTableQuery query, sqlite3_stmt **statement) {
    if (!table->statements[query])
        HB_TRY(hb_prepare_table_query(table->call, &table->name, &table->shape, table->columns,
                                      query, &table->statements[query]));
    *statement = table->statements[query];
    sqlite3_reset(*statement);
    return HB_OK;
}

static HbRowSink table_sink(HbNamedTable *table, HbStatus (*accept)(void *, const HbItem *),
                            void *target) {
    return (HbRowSink){.call = table->call,
                       .shape = &table->shape,
                       .table = table->name.given,
                       .shelf = table->source.read_window ? &table->shelf : NULL,
                       .accept = accept,
                       .target = target};
}

/* Runs a query that reads no rows into the sink, and says whether it met text. */
static HbStatus ask_table(HbNamedTable *table, HbTableQuery query, int64_t q, bool *has_text) {
    sqlite3_stmt *statement = NULL;
    HB_TRY(table_statement(table, query, &statement));
    if (query == HB_QUERY_TEXT_R) sqlite3_bind_int64(statement, 1, q);
    HbRowSink sink = table_sink(table, NULL, NULL);
    HB_TRY(hb_fill_sink(&sink, statement));
    *has_text = sink.met_text;
    return HB_OK;
}

static HbStatus accept_into_builder(void *builder, const HbItem *item) {
    return hb_add_item(builder, item->cell, item->dir, item->value);
}

static HbStatus collect_table_rows(HbNamedTable *table, sqlite3_stmt *statement, HbContext *context,
                                   HbCollected *collected) {
    HbRowCollector collector;
    hb_start_collecting(&collector, context, &table->shape);
    HbRowSink sink = table_sink(table, accept_into_builder, &collector.builder);
    sink.collector = &collector;
    HB_TRY(hb_fill_sink(&sink, statement));
    return hb_finish_collecting(&collector, collected);
}

static HbStatus read_whole_table(HbNamedTable *table) {
    sqlite3_stmt *statement = NULL;
    table->source.read_window = NULL;
    hb_close_table(table);
    HB_TRY(table_statement(table, HB_QUERY_WHOLE, &statement));
    HB_TRY(collect_table_rows(table, statement, table->owner, &table->whole));
    table->source.packed = table->whole.packed;
    return HB_OK;
}

static HbStatus read_table_box(HbSource *source, HbCell low, HbCell high, HbPacked *packed) {
    HbNamedTable *table = (HbNamedTable *)source;
    sqlite3_stmt *statement = NULL;
    HB_TRY(hb_explain_table(table, table_statement(table, HB_QUERY_BOX, &statement)));
    sqlite3_bind_int64(statement, 1, low.q);
    sqlite3_bind_int64(statement, 2, high.q);
    sqlite3_bind_int64(statement, 3, low.r);
    sqlite3_bind_int64(statement, 4, high.r);
    HbCollected box;
    HB_TRY(
        hb_explain_table(table, collect_table_rows(table, statement, &table->call->context, &box)));
    *packed = box.packed;
    return HB_OK;
}

/* Windows ---------------------------------------------------------------------------------------*/

/* Either counter alone misses some scans. The allowances let a view do a join for each cell, and
 * scan a small table of terrain types. */
static bool used_an_index(sqlite3_stmt *statement, int64_t rows) {
    enum {
        SCANNED_PER_WINDOW = 128,
        SCANNED_PER_ROW = 16,
        STEPS_PER_WINDOW = 50000,
        STEPS_PER_ROW = 256
    };
    const int scanned = sqlite3_stmt_status(statement, SQLITE_STMTSTATUS_FULLSCAN_STEP, 1);
    const int steps = sqlite3_stmt_status(statement, SQLITE_STMTSTATUS_VM_STEP, 1);
    return (uint32_t)scanned <= SCANNED_PER_WINDOW + SCANNED_PER_ROW * rows &&
           (uint32_t)steps <= STEPS_PER_WINDOW + STEPS_PER_ROW * rows;
}

/* Reads the open windows' rows from one column. Clears `*usable` if windows cannot serve the table.
 */
static HbStatus read_table_column(HbNamedTable *table, int32_t q, bool *usable) {
    HbWindowStore *windows = &table->windows;
    sqlite3_stmt *statement = NULL;
    HB_TRY(table_statement(table, HB_QUERY_WINDOW, &statement));
    sqlite3_bind_int64(statement, 1, q);
    sqlite3_bind_int64(statement, 2, windows->first - (windows->kind == HB_EDGES));
    sqlite3_bind_int64(statement, 3, windows->last + 1);
    HbRowSink sink = table_sink(table, hb_add_window_item, windows);
    sink.has_one_q = true;
    sink.q = q;
    HB_TRY(hb_fill_sink(&sink, statement));
    *usable = used_an_index(statement, sink.rows);
    if (!*usable || hb_hash_get(&table->clean_columns, q)) return HB_OK;

    bool has_text = false;
    HB_TRY(ask_table(table, HB_QUERY_TEXT_R, q, &has_text));
    *usable = !has_text;
    return hb_hash_put(table->owner, &table->clean_columns, q, (void *)&nothing_there);
}

/* Reads the table whole instead, if windows turn out not to serve it. */
static HbStatus load_table_windows(HbNamedTable *table, int32_t q, int32_t r, HbRowSpan expected) {
    HB_TRY(hb_begin_windows(&table->windows, q, r, expected));
    bool usable = true;
    HB_TRY(read_table_column(table, q, &usable));
    /* An edge may be stored under its other name, in the next column or the row before. */
    if (usable && table->windows.kind == HB_EDGES) HB_TRY(read_table_column(table, q + 1, &usable));
    return usable ? hb_end_windows(&table->windows) : read_whole_table(table);
}

static HbStatus read_table_window(HbSource *source, int32_t q, int32_t r, HbRowSpan expected,
                                  HbStrip *strips) {
    HbNamedTable *table = (HbNamedTable *)source;
    if (hb_find_window(&table->windows, q, r, strips)) return HB_OK;
    HB_TRY(hb_explain_table(table, load_table_windows(table, q, r, expected)));
    if (hb_find_window(&table->windows, q, r, strips)) return HB_OK;
    return hb_find_strips(table->owner, &source->packed, &(HbBookmark){0}, q, r, strips);
}

/* Asking for the plan spares a table with no index the scan that would show it. */
static HbStatus plan_has_window_index(HbNamedTable *table, bool *found, bool *is_compound) {
    sqlite3_stmt *plan = NULL;
    HB_TRY(table_statement(table, HB_QUERY_WINDOW_PLAN, &plan));
    HbStatus status = HB_OK;
    while ((status = hb_sql_step(table->call, plan)) == HB_OK) {
        const char *detail = (const char *)sqlite3_column_text(plan, 3);
        if (!detail) return HB_NOMEM;
        *found |= hb_plan_seeks_range(detail);
        *is_compound |= hb_plan_is_compound(detail);
    }
    return status == HB_DONE ? HB_OK : status;
}

/* Opening -------------------------------------------------------------------------------------- */

/* Changes when any attached database is seen to have had a commit. */
static uint64_t data_version(sqlite3 *db) {
    uint64_t sum = 0;
    for (int i = 0; sqlite3_db_name(db, i); i++) {
        unsigned int version = 0;
        sqlite3_file_control(db, sqlite3_db_name(db, i), SQLITE_FCNTL_DATA_VERSION, &version);
        sum += version;
    }
    return sum;
}

static HbStatus start_sql_table(HbNamedTable *table) {
    HB_TRY(hb_choose_table_columns(table->call, table->param, &table->name, table->owner,
                                   &table->columns));
    bool indexed = false;
    bool is_compound = false;
    bool has_text = false;
    if (table->param->type == HB_PARAM_NEARBY)
        HB_TRY(plan_has_window_index(table, &indexed, &is_compound));
    if (indexed) HB_TRY(ask_table(table, HB_QUERY_TEXT_Q, 0, &has_text));
    if (indexed && is_compound && !has_text)
        HB_TRY(ask_table(table, HB_QUERY_TEXT_ORDER, 0, &has_text));
    table->source = (HbSource){.packed = {.kind = table->param->kind},
                               .read_window = read_table_window,
                               .read_box = read_table_box};
    return !indexed || has_text ? read_whole_table(table) : HB_OK;
}

static HbStatus start_table(HbNamedTable *table, HbField name) {
    HB_TRY(hb_split_table_name(table->call, name, table->owner, &table->name));
    const HbStorage *storage = hb_connection(table->call)->loadable->storage;
    bool is_stored = false;
    if (storage && !table->shape.is_links) HB_TRY(storage->open(table, &is_stored));
    if (!is_stored) HB_TRY(start_sql_table(table));

    sqlite3 *db = hb_connection(table->call)->db;
    table->data_version = data_version(db);
    table->changes = sqlite3_total_changes64(db);
    return HB_OK;
}

HbStatus hb_open_table(HbNamedTable *table, HbContext *owner, HbCall *call, const HbParam *param,
                       HbField name) {
    table->owner = owner;
    table->shape = hb_row_shape(param);
    table->reader = call->links->expression;
    table->windows = (HbWindowStore){.context = owner, .kind = param->kind};
    table->call = call;
    table->param = param;
    return hb_explain_table(table, start_table(table, name));
}

/* The count moves when a statement ends: one of a trigger's, or one run between rows. Other places
 * in the SQL may then belong to a later statement of a trigger, and windows might disagree with
 * those yet to be read. But whoever read a table whole is still in the same statement. */
bool hb_table_is_fresh(const HbNamedTable *table, const HbCall *call) {
    return table->changes == sqlite3_total_changes64(hb_connection(call)->db) ||
           (!table->source.read_window && table->reader == call->links->expression);
}

HbStatus hb_resume_table(HbNamedTable *table, HbCall *call, const HbParam *param, bool *current) {
    sqlite3 *db = hb_connection(call)->db;
    table->call = call;
    table->param = param;
    *current = true;
    bool unused = false;
    if (table->stored)
        HB_TRY(hb_explain_table(table, hb_connection(call)->loadable->storage->resume(table)));
    else if (!table->snapshot_held)
        HB_TRY(hb_explain_table(table, ask_table(table, HB_QUERY_PIN, 0, &unused)));
    *current = table->snapshot_held || table->data_version == data_version(db);
    return HB_OK;
}

void hb_suspend_table(HbNamedTable *table) {
    /* A statement that reads no table of its own holds no snapshot between its calls. */
    table->snapshot_held =
        sqlite3_txn_state(hb_connection(table->call)->db, NULL) != SQLITE_TXN_NONE;
    memset(table->statements, 0, sizeof table->statements);
}

void hb_close_table(HbNamedTable *table) {
    while (table->shelf) {
        HbShelved *shelved = table->shelf;
        table->shelf = shelved->next;
        shelved->release(shelved);
    }
}
