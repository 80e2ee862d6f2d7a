#include "bind/tables/sql_table.h"

#include "bind/call/quirks.h"
#include "core/shapes/disk.h"

/* Queries ---------------------------------------------------------------------------------------*/

/* The column that SQLite's last message says the table lacks, or NULL. */
static const char *missing_table_column(const HbCall *call, HbStatus status) {
    const char *column = hb_missing_column(call, status);
    return column && strncmp(column, "t.", 2) == 0 ? column + 2 : NULL;
}

/* Asks for the one column, since an authorizer may deny the others. */
static HbStatus has_column(const HbNamedTable *table, const char *column, bool *found) {
    sqlite3_stmt *statement = NULL;
    const HbStatus status = hb_sql_prepare_format(
        table->call, &statement, "SELECT t.%s FROM %s AS t", column, table->name.quoted);
    hb_sql_finalize(table->call, statement);
    *found = status == HB_OK;
    return missing_table_column(table->call, status) ? HB_OK : status;
}

static HbStatus choose_table_columns(HbNamedTable *table) {
    const HbRowShape *shape = &table->shape;
    bool found = false;
    if (table->param->cells_only && !shape->is_chosen) HB_TRY(has_column(table, "dir", &found));
    if (found)
        return HB_FAIL(table->owner, "it has a dir column, so it is probably walls in the wrong "
                                     "place; pass it as walls, or name a view of its q and r");
    HbBuffer list = {0};
    /* Asked for its last column first, SQLite parses a record's header just once. */
    for (int32_t i = shape->count - 1; i > 0; i--) {
        const HbParam *column = &shape->columns[i];
        found = true;
        if (column->optional) HB_TRY(has_column(table, column->name, &found));
        /* Qualified, since SQLite would take a missing "q" for a string. A material's default is 1.
         */
        char *quoted =
            sqlite3_mprintf(found ? "%st.\"%w\"" : "%s1", list.count ? ", " : "", column->name);
        const HbStatus status = quoted ? hb_append_text(table->owner, &list, quoted) : HB_NOMEM;
        sqlite3_free(quoted);
        HB_TRY(status);
    }
    HB_TRY(hb_append(table->owner, &list, "", 1));
    table->columns = list.items;
    return HB_OK;
}

#define WINDOW_SQL                                                                                 \
    "SELECT " HB_SINK_FUNCTION "(%s) FROM %s AS t WHERE t.q = ?1 AND t.r >= ?2 AND t.r < ?3"

/* Each takes the columns and the name, twice, and "%.0s" leaves the columns out. None has an
 * expression more than a few deep, since a host may limit the depth to 10. */
static const char *const table_query_formats[HB_QUERY_COUNT] = {
    [HB_QUERY_WHOLE] = "SELECT " HB_SINK_FUNCTION "(%s, t.q) FROM %s AS t",
    [HB_QUERY_WINDOW] = WINDOW_SQL,
    [HB_QUERY_WINDOW_PLAN] = "EXPLAIN QUERY PLAN " WINDOW_SQL,
    /* A seek for each of up to HB_MOST_COLUMNS_AT_ONCE columns. A range of q would
     * step through all of their rows, and IN would first build an index of its list. */
    [HB_QUERY_WINDOWS] =
        "SELECT " HB_SINK_FUNCTION "(%s, c.column1) FROM (VALUES (?1), (?1 + 1), (?1 + 2),"
        " (?1 + 3), (?1 + 4), (?1 + 5), (?1 + 6), (?1 + 7), (?1 + 8), (?1 + 9), (?1 + 10),"
        " (?1 + 11), (?1 + 12), (?1 + 13), (?1 + 14), (?1 + 15)) AS c"
        " CROSS JOIN %s AS t WHERE c.column1 < ?4 AND t.q = c.column1 AND t.r >= ?2 AND t.r < ?3",
    [HB_QUERY_BAND] =
        "SELECT " HB_SINK_FUNCTION "(%s, t.q) FROM %s AS t WHERE t.q BETWEEN ?1 AND ?2",
    [HB_QUERY_BOX] = "SELECT " HB_SINK_FUNCTION "(%s, t.q) FROM %s AS t"
                     " WHERE t.q BETWEEN ?1 AND ?2 AND (t.r BETWEEN ?3 AND ?4 OR t.r > '')",
    [HB_QUERY_TEXT_Q] = "SELECT 1%.0s FROM %s AS t"
                        " WHERE likelihood(t.q > '', 1e-9) AND " HB_TEXT_FUNCTION "(t.q)",
    [HB_QUERY_EXTENT] = "SELECT min(t.q)%.0s, (SELECT max(t.q) FROM %s AS t) FROM %s AS t",
    [HB_QUERY_TEXT_R] = "SELECT 1%.0s FROM %s AS t"
                        " WHERE t.q = ?1 AND t.r > '' AND " HB_TEXT_FUNCTION "(t.r)",
    [HB_QUERY_TEXT_ORDER] =
        "SELECT " HB_TEXT_FUNCTION "(iif(q < 9 OR r < 9, '', 0))%.0s FROM"
        " (SELECT t.q AS q, t.r AS r FROM %s AS t WHERE 0 UNION ALL SELECT 10.0, 10.0)",
    [HB_QUERY_PIN] = "SELECT count(*)%.0s FROM %s WHERE 0",
};

static HbStatus refuse_missing_column(HbNamedTable *table, HbShortText missing) {
    HbCall *call = table->call;
    const HbRowShape *shape = &table->shape;
    sqlite3_stmt *all = NULL;
    if (shape->is_chosen) {
        const HbStatus status =
            hb_sql_prepare_format(call, &all, "SELECT * FROM %s", table->name.quoted);
        if (status != HB_HOST_ERROR) HB_TRY(status);
    }
    if (!all)
        return HB_FAIL(&call->context, "no such column %s; it needs %s", missing.text,
                       hb_row_columns(shape).text);
    HbBuffer list = {0};
    for (int i = 0; i < sqlite3_column_count(all); i++) {
        const char *column = sqlite3_column_name(all, i);
        if (!column) return HB_NOMEM;
        HB_TRY(hb_append_format(&call->context, &list, "%s%s", i ? ", " : "", column));
    }
    return HB_FAIL(&call->context,
                   "no such column %s; it needs q, r and the column named, and has %.*s",
                   missing.text, (int)list.count, list.items);
}

/* A statement stays on its row until it is used again or the call ends, which keeps one snapshot
 * open for all the tables of a call. */
static HbStatus table_statement(HbNamedTable *table, HbTableQuery query, sqlite3_stmt **statement) {
    if (!table->statements[query]) {
        const char *name = table->name.quoted;
        const HbStatus status =
            hb_sql_prepare_format(table->call, &table->statements[query],
                                  table_query_formats[query], table->columns, name, name);
        const char *column = missing_table_column(table->call, status);
        HB_TRY(column ? refuse_missing_column(table, hb_quoted(column, strlen(column))) : status);
        if (table->holds_statements) hb_sql_disown(table->call, table->statements[query]);
    }
    *statement = table->statements[query];
    sqlite3_reset(*statement);
    return HB_OK;
}

static HbRowSink table_sink(HbNamedTable *table, HbStatus (*accept)(void *, const HbItem *),
                            void *target) {
    return (HbRowSink){.call = table->call,
                       .shape = &table->shape,
                       .reader = table,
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

HbStatus hb_read_whole_table(HbNamedTable *table) {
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
    if (q > table->last_q || q + columns <= table->first_q) return HB_OK;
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
    return usable ? hb_end_windows(&table->windows) : hb_read_whole_table(table);
}

enum {
    BAND_COLUMNS = 8
};

/* A band of whole columns needs one seek, and no look for text, but may hold rows that no call
 * comes near. The more calls there have been, the likelier that one will. */
static int64_t most_band_rows(const HbNamedTable *table) {
    enum {
        MANY_CALLS = 6,
        ROWS_PER_COLUMN_FOR_FEW = 32,
        ROWS_PER_COLUMN_FOR_MANY = 128
    };
    const int64_t rows =
        table->calls < MANY_CALLS ? ROWS_PER_COLUMN_FOR_FEW : ROWS_PER_COLUMN_FOR_MANY;
    return rows * BAND_COLUMNS;
}

/* Bands are tried once enough is being read to repay finding out whether they serve. */
static bool is_read_by_band(const HbNamedTable *table) {
    enum {
        LONE_READS_FIRST = 6
    };
    return table->is_plain && table->band_rows < most_band_rows(table) &&
           (table->holds_statements || table->lone_reads >= LONE_READS_FIRST);
}

typedef struct TableBand {
    bool is_edges;
    size_t count;
    HbItem *items;
} TableBand;

static HbStatus accept_band_item(void *target, const HbItem *item) {
    TableBand *band = target;
    const HbEdge place =
        band->is_edges ? hb_edge(item->cell, item->dir) : (HbEdge){item->cell, item->dir};
    band->items[band->count++] = (HbItem){place.cell, place.dir, item->value};
    return HB_OK;
}

/* A bad row is left for the window that it is in, so that only a call that comes near it fails. */
static HbStatus load_table_band(HbNamedTable *table, int32_t q) {
    const int32_t first = q - (int32_t)hb_floor_mod(q, BAND_COLUMNS);
    const int64_t most_rows = most_band_rows(table);
    TableBand band = {.is_edges = table->windows.kind == HB_EDGES};
    HB_TRY(hb_resize(&table->call->context, &band.items, (uint64_t)most_rows, sizeof(HbItem)));
    sqlite3_stmt *statement = NULL;
    HB_TRY(table_statement(table, HB_QUERY_BAND, &statement));
    sqlite3_bind_int64(statement, 1, first);
    sqlite3_bind_int64(statement, 2, first + BAND_COLUMNS - 1 + band.is_edges);
    HbRowSink sink = table_sink(table, accept_band_item, &band);
    sink.most_rows = most_rows;
    HbStatus status = hb_fill_sink(&sink, statement);
    if (status == HB_OK)
        status =
            hb_keep_whole_columns(&table->windows, first, BAND_COLUMNS, band.items, band.count);
    hb_free(&table->call->context, band.items);
    if (status != HB_DONE && status != HB_INVALID) return status;
    table->band_rows = most_rows;
    return HB_OK;
}

/* In a narrow table, starting a statement takes longer than a window's seek and rows. One statement
 * for many columns saves that, once enough is being read to repay preparing it. */
static HbStatus expect_table_windows(HbSource *source, int32_t q, int32_t columns, int32_t r,
                                     HbRowSpan expected) {
    enum {
        LONE_READS_FIRST = 48
    };
    HbNamedTable *table = (HbNamedTable *)source;
    HbStrip strips[HB_DIRS];
    if (!table->is_plain || is_read_by_band(table) ||
        (!table->holds_statements && table->lone_reads < LONE_READS_FIRST) ||
        hb_find_window(&table->windows, q, r, strips))
        return HB_OK;
    return hb_explain_table(table, load_table_windows(table, q, columns, r, expected));
}

static HbStatus read_table_window(HbSource *source, int32_t q, int32_t r, HbRowSpan expected,
                                  HbStrip *strips) {
    HbNamedTable *table = (HbNamedTable *)source;
    if (q > table->last_q || q + 1 < table->first_q) {
        for (int32_t dir = 0; dir < hb_kind_dirs(source->packed.kind); dir++)
            strips[dir] = (HbStrip){.q = q, .r = r, .dir = dir};
        return HB_OK;
    }
    if (hb_find_window(&table->windows, q, r, strips)) return HB_OK;
    if (is_read_by_band(table)) {
        HB_TRY(hb_explain_table(table, load_table_band(table, q)));
        if (hb_find_window(&table->windows, q, r, strips)) return HB_OK;
    }
    table->lone_reads++;
    HB_TRY(hb_explain_table(table, load_table_windows(table, q, 1, r, expected)));
    if (hb_find_window(&table->windows, q, r, strips)) return HB_OK;
    return hb_find_strips(table->owner, &source->packed, &(HbBookmark){0}, q, r, strips);
}

HbStatus hb_read_table_rows(HbNamedTable *table, int32_t q, HbRowSpan rows, HbRowSink taker) {
    bool usable = true;
    HbRowSink sink = table_sink(table, taker.accept, taker.target);
    sink.collector = taker.collector;
    HB_TRY(read_table_columns(table, sink, q, 1, rows, &usable));
    return usable ? HB_OK : hb_read_whole_table(table);
}

/* Small reads -----------------------------------------------------------------------------------*/

typedef struct SmallRead {
    HbNamedTable *table;
    HbNearby *nearby;
    HB_ARRAY(HbItem) rows;
    double least_in_column;
} SmallRead;

static HbStatus accept_nearby_item(void *target, const HbItem *item) {
    SmallRead *read = target;
    if (item->value < read->least_in_column) read->least_in_column = item->value;
    HB_PUSH(&read->table->call->context, read->rows, *item);
    return HB_OK;
}

/* Gives HB_DONE if the table has been read whole instead. */
static HbStatus read_nearby_column(SmallRead *read, int32_t dq) {
    HbNearby *nearby = read->nearby;
    const HbRowSpan rows = {(int32_t)(nearby->centre.r + hb_disk_first(nearby->radius, dq)),
                            (int32_t)(nearby->centre.r + hb_disk_last(nearby->radius, dq))};
    read->least_in_column = HUGE_VAL;
    HB_TRY(hb_read_table_rows(read->table, (int32_t)nearby->centre.q + dq, rows,
                              (HbRowSink){.accept = accept_nearby_item, .target = read}));
    nearby->least = fmin(nearby->least, read->least_in_column);
    return read->table->source.read_window ? HB_OK : HB_DONE;
}

/* From the centre outward. A way to a column enters each one before it, and pays at least the least
 * cost there, so on dear ground few columns are read. */
static HbStatus read_nearby_side(SmallRead *read, size_t side) {
    HbNearby *nearby = read->nearby;
    double spent = 0;
    for (int32_t out = 1; out <= nearby->columns[side]; out++) {
        HB_TRY(read_nearby_column(read, side ? out : -out));
        spent += read->least_in_column;
        if (read->table->shape.kind == HB_MAP && spent > nearby->budget)
            nearby->columns[side] = out;
    }
    return HB_OK;
}

static HbStatus pack_nearby_rows(HbNamedTable *table, HbNearby *nearby, HbPacked *packed) {
    enum {
        USUAL_ROWS = 64
    };
    HbContext *context = &table->call->context;
    SmallRead read = {.table = table, .nearby = nearby};
    nearby->least = HUGE_VAL;
    HB_TRY(HB_RESERVE(context, read.rows, USUAL_ROWS));
    HB_TRY(read_nearby_column(&read, 0));
    HB_TRY(read_nearby_side(&read, 0));
    const size_t descending = read.rows.count;
    HB_TRY(read_nearby_side(&read, 1));

    /* A builder is quickest with ascending columns. */
    HbBuilder builder;
    hb_builder_start(&builder, context, table->shape.kind);
    for (size_t i = 0; i < read.rows.count; i++) {
        const HbItem *item = &read.rows.items[i < descending ? descending - 1 - i : i];
        HB_TRY(hb_add_item(&builder, item->cell, item->dir, item->value));
    }
    return hb_builder_finish(&builder, packed);
}

/* Nothing of a small read is kept. So where many units stand together, windows are cheaper. */
static HbStatus read_table_near(HbSource *source, HbNearby *nearby, HbPacked *packed,
                                bool *served) {
    enum {
        AREA_COLUMNS = 16,
        MOST_VISITS = 4
    };
    /* Its addresses stand for counts in the hash. Never written. */
    static const char marks[MOST_VISITS + 1];
    HbNamedTable *table = (HbNamedTable *)source;
    const int64_t area = hb_cell_id(
        (HbCell){hb_floor_div(nearby->centre.q, AREA_COLUMNS), hb_strip_start(nearby->centre.r)});
    const char *mark = hb_hash_get(&table->visits, area);
    const ptrdiff_t visits = mark ? mark - marks : 0;
    *served = false;
    if (visits == MOST_VISITS || is_read_by_band(table)) return HB_OK;
    HB_TRY(hb_hash_put(table->owner, &table->visits, area, (void *)&marks[visits + 1]));
    const HbStatus status = pack_nearby_rows(table, nearby, packed);
    *served = status == HB_OK;
    return status == HB_DONE ? HB_OK : hb_explain_table(table, status);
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

/* False for a view. With no column, it asks only about the table. */
static bool is_column_of_table(const HbNamedTable *table, const char *column, int *is_key) {
    return sqlite3_table_column_metadata(hb_connection(table->call)->db, table->name.schema,
                                         table->name.table, column, NULL, NULL, NULL, is_key,
                                         NULL) == SQLITE_OK;
}

/* Text sorts after every number, so it shows as the greatest q. The empty text, which is skipped,
 * then leaves the last column unknown. */
static HbStatus read_table_extent(HbNamedTable *table, bool *has_text) {
    sqlite3_stmt *statement = NULL;
    HbField last;
    HB_TRY(table_statement(table, HB_QUERY_EXTENT, &statement));
    HB_TRY(hb_sql_step(table->call, statement));
    HB_TRY(hb_column_field(statement, 1, &last));
    *has_text = last.type == HB_FIELD_BLOB || (last.type == HB_FIELD_TEXT && last.size);
    if (hb_has_bytes(last)) return HB_OK;
    table->first_q = hb_max(table->first_q, sqlite3_column_int64(statement, 0));
    table->last_q = hb_min(table->last_q, sqlite3_column_int64(statement, 1));
    if (last.type == HB_FIELD_NULL) table->first_q = 1;
    return HB_OK;
}

/* A primary key with q and r nearly always has them in the right order, so its plan is not asked
 * for. If it has not, finding the extent scans the table, which shows. */
static HbStatus find_window_index(HbNamedTable *table, bool *has_text) {
    bool is_compound = false;
    int q_is_key = 0;
    int r_is_key = 0;
    const bool is_keyed = table->is_plain && is_column_of_table(table, "q", &q_is_key) &&
                          is_column_of_table(table, "r", &r_is_key) && q_is_key && r_is_key;
    if (!is_keyed) HB_TRY(plan_has_window_index(table, &table->is_indexed, &is_compound));
    if (!is_keyed && !table->is_indexed) return HB_OK;
    HB_TRY(table->is_plain ? read_table_extent(table, has_text)
                           : ask_table(table, HB_QUERY_TEXT_Q, 0, has_text));
    if (is_compound && !*has_text) HB_TRY(ask_table(table, HB_QUERY_TEXT_ORDER, 0, has_text));
    if (!is_keyed) return HB_OK;
    table->is_indexed = used_an_index(table->statements[HB_QUERY_EXTENT], 1, 0);
    return table->is_indexed ? HB_OK
                             : plan_has_window_index(table, &table->is_indexed, &is_compound);
}

/* Preparing its queries takes longer than a small read. So an ordinary table that has to be read
 * again, as after each move of a game, holds them. A view's or a virtual table's might refer to the
 * adapter, which could then never be disconnected to let them go (quirks.h). */
static HbStatus study_table(HbNamedTable *table, bool is_read_again, bool *has_text) {
    const bool is_nearby = hb_is_read_nearby(table->param);
    if (is_read_again)
        HB_TRY(hb_find_lasting_home(table->call, &table->name, false, table->owner, &table->home));
    table->holds_statements = table->home != NULL;
    if (table->holds_statements) HB_TRY(hb_pin_sql_table(table));
    HB_TRY(choose_table_columns(table));
    /* Before any metadata is asked for: see quirks.h. */
    sqlite3_stmt *first = NULL;
    HB_TRY(table_statement(table, is_nearby ? HB_QUERY_WINDOW : HB_QUERY_WHOLE, &first));
    table->is_plain = is_column_of_table(table, NULL, NULL);
    return is_nearby ? find_window_index(table, has_text) : HB_OK;
}

static HbStatus copy_table_text(HbContext *owner, const char *text, const char **copy) {
    HbField field = hb_text_field(text, strlen(text) + 1);
    HB_TRY(hb_copy_field(owner, &field));
    *copy = field.bytes;
    return HB_OK;
}

static bool was_prepared_again(sqlite3_stmt *statement) {
    return sqlite3_stmt_status(statement, SQLITE_STMTSTATUS_REPREPARE, 0) > 0;
}

/* What was learnt of the table stands, unless SQLite has had to prepare a query on it again. */
static HbStatus take_over_queries(HbNamedTable *table, HbNamedTable *earlier) {
    if (!earlier->holds_statements || !earlier->is_plain ||
        strcmp(earlier->name.quoted, table->name.quoted) != 0)
        return HB_OK;
    memcpy((void *)table->statements, (void *)earlier->statements, sizeof table->statements);
    memset((void *)earlier->statements, 0, sizeof earlier->statements);
    table->holds_statements = true;
    HB_TRY(hb_pin_sql_table(table));
    if (was_prepared_again(table->statements[HB_QUERY_PIN])) {
        hb_drop_held_queries(table);
        return HB_OK;
    }
    HB_TRY(copy_table_text(table->owner, earlier->columns, &table->columns));
    HB_TRY(copy_table_text(table->owner, earlier->home, &table->home));
    table->is_indexed = earlier->is_indexed && hb_is_read_nearby(table->param);
    table->band_rows = earlier->band_rows;
    table->is_plain = true;
    return HB_OK;
}

HbStatus hb_start_sql_table(HbNamedTable *table, HbNamedTable *earlier) {
    bool has_text = false;
    table->windows = (HbWindowStore){.context = table->owner, .kind = table->shape.kind};
    table->first_q = -HB_COORD_MAX;
    table->last_q = HB_COORD_MAX;
    if (earlier) HB_TRY(take_over_queries(table, earlier));
    if (!table->holds_statements)
        HB_TRY(study_table(table, earlier != NULL, &has_text));
    else if (table->is_indexed)
        HB_TRY(read_table_extent(table, &has_text));
    table->source = (HbSource){.packed = {.kind = table->shape.kind},
                               .read_window = read_table_window,
                               .read_box = read_table_box,
                               .read_near = read_table_near,
                               .expect_windows = expect_table_windows};
    return table->is_indexed && !has_text ? HB_OK : hb_read_whole_table(table);
}

void hb_end_table_queries(HbNamedTable *table) {
    for (size_t query = 0; query < HB_QUERY_COUNT; query++) {
        if (!table->holds_statements) table->statements[query] = NULL;
        if (!table->statements[query]) continue;
        sqlite3_reset(table->statements[query]);
        if (!was_prepared_again(table->statements[query])) continue;
        hb_drop_held_queries(table);
        table->is_plain = false; /* a view may have taken its name */
    }
}

void hb_drop_held_queries(HbNamedTable *table) {
    for (size_t query = 0; table->holds_statements && query < HB_QUERY_COUNT; query++) {
        if (table->statements[query])
            hb_finalize_held((HbConnection *)table->owner->host, table->statements[query]);
        table->statements[query] = NULL;
    }
    table->holds_statements = false;
}

HbStatus hb_pin_sql_table(HbNamedTable *table) {
    bool unused = false;
    return ask_table(table, HB_QUERY_PIN, 0, &unused);
}
