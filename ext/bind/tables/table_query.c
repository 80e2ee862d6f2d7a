#include "bind/tables/table_query.h"

#include "bind/call/quirks.h"
#include "bind/tables/row_sink.h"

/* The column that SQLite's last message says the table lacks, or NULL. */
static const char *missing_table_column(const HbCall *call, HbStatus status) {
    const char *column = hb_missing_column(call, status);
    return column && strncmp(column, "t.", 2) == 0 ? column + 2 : NULL;
}

/* Asks for the one column, since an authorizer may deny the others. */
static HbStatus has_column(HbCall *call, const HbTableName *name, const char *column, bool *found) {
    sqlite3_stmt *statement = NULL;
    const HbStatus status =
        hb_sql_prepare_format(call, &statement, "SELECT t.%s FROM %s AS t", column, name->quoted);
    hb_sql_finalize(call, statement);
    *found = status == HB_OK;
    return missing_table_column(call, status) ? HB_OK : status;
}

HbStatus hb_choose_table_columns(HbCall *call, const HbParam *param, const HbTableName *name,
                                 HbContext *owner, const char **columns) {
    bool found = false;
    if (param->cells_only) HB_TRY(has_column(call, name, "dir", &found));
    if (found)
        return HB_FAIL(owner, "it has a dir column, so it is probably walls in the wrong place; "
                              "pass it as walls, or name a view of its q and r");
    const HbRowShape shape = hb_row_shape(param);
    HbBuffer list = {0};
    /* Asked for its last column first, SQLite parses a record's header just once. */
    for (int32_t i = shape.count - 1; i > 0; i--) {
        const HbParam *column = &shape.columns[i];
        found = true;
        if (column->optional) HB_TRY(has_column(call, name, column->name, &found));
        /* Qualified, since SQLite would take a missing "q" for a string. */
        HB_TRY(hb_append_format(owner, &list, "%s%s%s", found ? "t." : "",
                                found ? column->name : "NULL", i > 1 ? ", " : ""));
    }
    HB_TRY(hb_append(owner, &list, "", 1));
    *columns = list.items;
    return HB_OK;
}

#define WINDOW_SQL                                                                                 \
    "SELECT " HB_SINK_FUNCTION "(%s) FROM %s AS t WHERE t.q = ?1 AND t.r >= ?2 AND t.r < ?3"

/* Each takes the columns and the name, and "%.0s" leaves the columns out. None has an expression
 * more than a few deep, since a host may limit the depth to 10. */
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
    [HB_QUERY_BOX] = "SELECT " HB_SINK_FUNCTION "(%s, t.q) FROM %s AS t"
                     " WHERE t.q BETWEEN ?1 AND ?2 AND (t.r BETWEEN ?3 AND ?4 OR t.r > '')",
    [HB_QUERY_TEXT_Q] = "SELECT 1%.0s FROM %s AS t"
                        " WHERE likelihood(t.q > '', 1e-9) AND " HB_TEXT_FUNCTION "(t.q)",
    [HB_QUERY_KEY_TEXT_Q] = "SELECT 1%.0s FROM %s AS t WHERE t.q > ''",
    [HB_QUERY_TEXT_R] = "SELECT 1%.0s FROM %s AS t"
                        " WHERE t.q = ?1 AND t.r > '' AND " HB_TEXT_FUNCTION "(t.r)",
    [HB_QUERY_TEXT_ORDER] =
        "SELECT " HB_TEXT_FUNCTION "(iif(q < 9 OR r < 9, '', 0))%.0s FROM"
        " (SELECT t.q AS q, t.r AS r FROM %s AS t WHERE 0 UNION ALL SELECT 10.0, 10.0)",
    [HB_QUERY_PIN] = "SELECT count(*)%.0s FROM %s WHERE 0",
};

HbStatus hb_prepare_table_query(HbCall *call, const HbTableName *name, const HbRowShape *shape,
                                const char *columns, HbTableQuery query, sqlite3_stmt **statement) {
    const HbStatus status =
        hb_sql_prepare_format(call, statement, table_query_formats[query], columns, name->quoted);
    const char *column = missing_table_column(call, status);
    if (!column) return status;
    const HbShortText missing = hb_quoted(column, strlen(column));
    return HB_FAIL(&call->context, "no such column %s; it needs %s", missing.text,
                   hb_row_columns(shape).text);
}
