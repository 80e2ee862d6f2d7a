#include "bind/tables/sql_table.h"

#include "bind/call/quirks.h"
#include "bind/tables/small_read.h"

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
    hb_clear_shelf(&table->shelf);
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

/* Judged by the work that the statement has done since this was last asked. Either counter alone
 * misses some scans. The allowances let a view do a join for each cell, and scan a small table of
 * terrain types. */
static bool used_an_index(sqlite3_stmt *statement, int64_t windows, int64_t rows) {
    enum {
        SCANNED_PER_WINDOW = 128,
        SCANNED_PER_ROW = 16,
        STEPS_PER_WINDOW = 50000,
        STEPS_PER_ROW = 256
    };
    const int scanned = sqlite3_stmt_status(statement, SQLITE_STMTSTATUS_FULLSCAN_STEP, 1);
    const int steps = sqlite3_stmt_status(statement, SQLITE_STMTSTATUS_VM_STEP, 1);
    return (uint32_t)scanned <= SCANNED_PER_WINDOW * windows + SCANNED_PER_ROW * rows &&
           (uint32_t)steps <= STEPS_PER_WINDOW * windows + STEPS_PER_ROW * rows;
}

/* Leaves the rows to be bound. More than one column needs a plain table. */
static HbStatus columns_statement(HbNamedTable *table, int32_t q, int32_t columns,
                                  sqlite3_stmt **statement) {
    HB_TRY(table_statement(table, columns > 1 ? HB_QUERY_WINDOWS : HB_QUERY_WINDOW, statement));
    sqlite3_bind_int64(*statement, 1, q);
    if (columns > 1) sqlite3_bind_int64(*statement, 4, q + columns);
    return HB_OK;
}

/* Text sorts after every number. In a plain table the windows' own statement can look there, which
 * saves preparing another. */
static HbStatus columns_have_text(HbNamedTable *table, int32_t q, int32_t columns, bool *has_text) {
    if (!table->is_plain) return ask_table(table, HB_QUERY_TEXT_R, q, has_text);
    sqlite3_stmt *statement = NULL;
    HB_TRY(columns_statement(table, q, columns, &statement));
    HB_TRY(hb_sql_status(table->call, sqlite3_bind_text(statement, 2, "\1", 1, SQLITE_STATIC)));
    HB_TRY(
        hb_sql_status(table->call, sqlite3_bind_blob(statement, 3, "\377\377", 2, SQLITE_STATIC)));
    HbRowSink sink = table_sink(table, NULL, NULL);
    sink.only_counts = true;
    HB_TRY(hb_fill_sink(&sink, statement));
    *has_text = sink.rows > 0;
    return HB_OK;
}

/* Reads these rows of `columns` columns from q on into the sink. Clears `*usable` if windows cannot
 * serve the table. */
static HbStatus read_table_columns(HbNamedTable *table, HbRowSink sink, int32_t q, int32_t columns,
                                   HbRowSpan rows, bool *usable) {
    sqlite3_stmt *statement = NULL;
    HB_TRY(columns_statement(table, q, columns, &statement));
    sqlite3_bind_int64(statement, 2, rows.first);
    sqlite3_bind_int64(statement, 3, rows.last + 1);
    sink.has_one_q = columns == 1;
    sink.q = q;
    HB_TRY(hb_fill_sink(&sink, statement));
    *usable = used_an_index(statement, columns, sink.rows);
    int32_t clean = 0;
    while (clean < columns && hb_hash_get(&table->clean_columns, q + clean))
        clean++;
    if (!*usable || clean == columns) return HB_OK;

    bool has_text = false;
    HB_TRY(columns_have_text(table, q, columns, &has_text));
    *usable = !has_text;
    for (int32_t i = clean; i < columns; i++)
        HB_TRY(hb_hash_put(table->owner, &table->clean_columns, q + i, table));
    return HB_OK;
}

/* Reads the table whole instead, if windows turn out not to serve it. */
static HbStatus load_table_windows(HbNamedTable *table, int32_t q, int32_t columns, int32_t r,
                                   HbRowSpan expected) {
    HB_TRY(hb_begin_windows(&table->windows, q, columns, r, expected));
    /* An edge may be stored under its other name, in the next column or the row before. */
    const bool is_edges = table->windows.kind == HB_EDGES;
    const HbRowSink sink =
        table_sink(table, is_edges ? hb_add_window_edge : hb_add_window_item, &table->windows);
    const HbRowSpan rows = {table->windows.first - is_edges, table->windows.last};
    bool usable = true;
    HB_TRY(read_table_columns(table, sink, q, columns, rows, &usable));
    if (usable && is_edges) HB_TRY(read_table_columns(table, sink, q + columns, 1, rows, &usable));
    return usable ? hb_end_windows(&table->windows) : read_whole_table(table);
}

/* In a thin table, starting a statement takes longer than a window's seek and rows. One statement
 * for many columns saves that, once enough is being read to repay preparing it. */
static HbStatus expect_table_windows(HbSource *source, int32_t q, int32_t columns, int32_t r,
                                     HbRowSpan expected) {
    enum {
        LONE_READS_FIRST = 48
    };
    HbNamedTable *table = (HbNamedTable *)source;
    HbStrip strips[HB_DIRS];
    if (!table->is_plain || table->lone_reads < LONE_READS_FIRST ||
        hb_find_window(&table->windows, q, r, strips))
        return HB_OK;
    return hb_explain_table(table, load_table_windows(table, q, columns, r, expected));
}

static HbStatus read_table_window(HbSource *source, int32_t q, int32_t r, HbRowSpan expected,
                                  HbStrip *strips) {
    HbNamedTable *table = (HbNamedTable *)source;
    if (hb_find_window(&table->windows, q, r, strips)) return HB_OK;
    table->lone_reads++;
    HB_TRY(hb_explain_table(table, load_table_windows(table, q, 1, r, expected)));
    if (hb_find_window(&table->windows, q, r, strips)) return HB_OK;
    return hb_find_strips(table->owner, &source->packed, &(HbBookmark){0}, q, r, strips);
}

HbStatus hb_read_table_rows(HbNamedTable *table, int32_t q, HbRowSpan rows,
                            HbStatus (*accept)(void *, const HbItem *), void *target) {
    bool usable = true;
    HB_TRY(read_table_columns(table, table_sink(table, accept, target), q, 1, rows, &usable));
    return usable ? HB_OK : read_whole_table(table);
}

/* Opening ---------------------------------------------------------------------------------------*/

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

/* False for a view. */
static bool is_column_of_table(const HbNamedTable *table, const char *column, int *is_key) {
    return sqlite3_table_column_metadata(hb_connection(table->call)->db, table->name.schema,
                                         table->name.table, column, NULL, NULL, NULL, is_key,
                                         NULL) == SQLITE_OK;
}

static HbStatus key_has_text_q(HbNamedTable *table, bool *has_text) {
    sqlite3_stmt *statement = NULL;
    HB_TRY(table_statement(table, HB_QUERY_KEY_TEXT_Q, &statement));
    const HbStatus status = hb_sql_step(table->call, statement);
    *has_text = status == HB_OK;
    return status == HB_DONE ? HB_OK : status;
}

/* A primary key with q and r nearly always has them in the right order, so its plan is not asked
 * for. If it has not, the look for text scans the table, which shows. */
static HbStatus windows_can_serve(HbNamedTable *table, bool *can_serve) {
    bool is_compound = false;
    bool has_text = false;
    /* Before any metadata is asked for: see quirks.h. */
    sqlite3_stmt *window = NULL;
    HB_TRY(table_statement(table, HB_QUERY_WINDOW, &window));
    int q_is_key = 0;
    int r_is_key = 0;
    table->is_plain =
        is_column_of_table(table, "q", &q_is_key) && is_column_of_table(table, "r", &r_is_key);
    const bool is_keyed = *can_serve = q_is_key && r_is_key;
    if (!is_keyed) HB_TRY(plan_has_window_index(table, can_serve, &is_compound));
    if (!*can_serve) return HB_OK;
    HB_TRY(is_keyed ? key_has_text_q(table, &has_text)
                    : ask_table(table, HB_QUERY_TEXT_Q, 0, &has_text));
    if (is_compound && !has_text) HB_TRY(ask_table(table, HB_QUERY_TEXT_ORDER, 0, &has_text));
    *can_serve = !has_text;
    if (has_text || !is_keyed || used_an_index(table->statements[HB_QUERY_KEY_TEXT_Q], 1, 0))
        return HB_OK;
    *can_serve = false;
    return plan_has_window_index(table, can_serve, &is_compound);
}

HbStatus hb_start_sql_table(HbNamedTable *table) {
    HB_TRY(hb_choose_table_columns(table->call, table->param, &table->name, table->owner,
                                   &table->columns));
    bool can_serve = false;
    if (table->param->type == HB_PARAM_NEARBY) HB_TRY(windows_can_serve(table, &can_serve));
    table->source = (HbSource){.packed = {.kind = table->param->kind},
                               .read_window = read_table_window,
                               .read_box = read_table_box,
                               .read_near = hb_read_table_near,
                               .expect_windows = expect_table_windows};
    return can_serve ? HB_OK : read_whole_table(table);
}

HbStatus hb_pin_sql_table(HbNamedTable *table) {
    bool unused = false;
    return ask_table(table, HB_QUERY_PIN, 0, &unused);
}
