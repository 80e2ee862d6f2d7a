#include "bind/tables/table_query.h"

#include "bind/call/quirks.h"
#include "bind/tables/row_sink.h"

static HbStatus append_identifier(HbContext *context, HbBuffer *sql, const char *name,
                                  size_t size) {
    HB_TRY(hb_append_text(context, sql, "\""));
    for (size_t i = 0; i < size; i++)
        HB_TRY(name[i] == '"' ? hb_append_text(context, sql, "\"\"")
                              : hb_append(context, sql, name + i, 1));
    return hb_append_text(context, sql, "\"");
}

/* The length of the attached database's name that the text starts with, before a dot; else 0. */
static size_t schema_length(sqlite3 *db, HbField name) {
    for (int i = 0; sqlite3_db_name(db, i); i++) {
        const char *schema = sqlite3_db_name(db, i);
        const size_t size = strlen(schema);
        if (size < name.size && name.bytes[size] == '.' &&
            sqlite3_strnicmp(schema, name.bytes, (int)size) == 0)
            return size;
    }
    return 0;
}

static HbStatus write_from_clause(HbCall *call, HbContext *owner, HbTableName *table) {
    enum {
        LONGEST_NAME = 10000
    };
    const HbField name = table->given;
    if (name.size > LONGEST_NAME || memchr(name.bytes, '\0', name.size))
        return HB_FAIL(owner, "no such table");
    size_t start = schema_length(hb_connection(call)->db, name);
    if (start) {
        HB_TRY(append_identifier(owner, &table->from, name.bytes, start++));
        HB_TRY(hb_append_text(owner, &table->from, "."));
    }
    HB_TRY(append_identifier(owner, &table->from, name.bytes + start, name.size - start));
    return hb_append(owner, &table->from, " AS t", sizeof " AS t");
}

/* The column that SQLite's last message says the table lacks, or NULL. */
static const char *missing_column(const HbCall *call, HbStatus status) {
    const char *column = hb_missing_column(call, status);
    return column && strncmp(column, "t.", 2) == 0 ? column + 2 : NULL;
}

static HbStatus prepare_and_free(HbCall *call, char *sql, sqlite3_stmt **statement) {
    const HbStatus status = sql ? hb_sql_prepare(call, sql, statement) : HB_NOMEM;
    sqlite3_free(sql);
    return status;
}

/* Asks for the one column, since an authorizer may deny the others. */
static HbStatus has_column(HbCall *call, const HbTableName *table, const char *column,
                           bool *found) {
    sqlite3_stmt *statement = NULL;
    const HbStatus status = prepare_and_free(
        call, sqlite3_mprintf("SELECT t.%s FROM %s", column, table->from.items), &statement);
    hb_sql_finalize(call, statement);
    *found = status == HB_OK;
    return missing_column(call, status) ? HB_OK : status;
}

HbStatus hb_table_exists(HbCall *call, HbField name, bool *exists) {
    HbTableName table = {.given = name};
    HbStatus status = write_from_clause(call, &call->context, &table);
    *exists = false;
    if (status == HB_INVALID) return HB_OK;
    HB_TRY(status);
    sqlite3_stmt *statement = NULL;
    status = hb_sql_prepare_format(call, &statement, "SELECT 1 FROM %s", table.from.items);
    hb_sql_finalize(call, statement);
    *exists = status == HB_OK;
    return hb_missing_table(call, status) ? HB_OK : status;
}

HbStatus hb_resolve_table(HbCall *call, const HbParam *param, HbField name, HbContext *owner,
                          HbTableName *table) {
    *table = (HbTableName){.given = name, .shape = hb_row_shape(param)};
    HB_TRY(write_from_clause(call, owner, table));
    bool found = false;
    if (param->cells_only) HB_TRY(has_column(call, table, "dir", &found));
    if (found)
        return HB_FAIL(owner, "it has a dir column, so it is probably walls in the wrong place; "
                              "pass it as walls, or name a view of its q and r");
    /* Asked for its last column first, SQLite parses a record's header just once. */
    for (int32_t i = table->shape.count - 1; i > 0; i--) {
        const HbParam *column = &table->shape.columns[i];
        found = true;
        if (column->optional) HB_TRY(has_column(call, table, column->name, &found));
        /* Qualified, since SQLite would take a missing "q" for a string. */
        HB_TRY(hb_append_format(owner, &table->columns, "%s%s%s", found ? "t." : "",
                                found ? column->name : "NULL", i > 1 ? ", " : ""));
    }
    return hb_append(owner, &table->columns, "", 1);
}

static char *table_query_text(const HbTableName *table, HbTableQuery query) {
    const char *from = table->from.items;
    const char *columns = table->columns.items;
    switch (query) {
    case HB_QUERY_WHOLE:
        return sqlite3_mprintf("SELECT " HB_SINK_FUNCTION "(%s, t.q) FROM %s", columns, from);
    case HB_QUERY_BOX:
        return sqlite3_mprintf("SELECT " HB_SINK_FUNCTION
                               "(%s, t.q) FROM %s WHERE t.q BETWEEN ?1 AND ?2"
                               " AND (t.r BETWEEN ?3 AND ?4 OR t.r > '')",
                               columns, from);
    case HB_QUERY_TEXT_Q:
        return sqlite3_mprintf(
            "SELECT EXISTS (SELECT 1 FROM %s WHERE likelihood(t.q > '', 1e-9) AND " HB_TEXT_FUNCTION
            "(t.q))",
            from);
    case HB_QUERY_TEXT_R:
        return sqlite3_mprintf(
            "SELECT EXISTS (SELECT 1 FROM %s WHERE t.q = ?1 AND t.r > '' AND " HB_TEXT_FUNCTION
            "(t.r))",
            from);
    case HB_QUERY_TEXT_ORDER:
        return sqlite3_mprintf("SELECT " HB_TEXT_FUNCTION
                               "(iif(q < 9 OR r < 9, '', 0)) FROM (SELECT t.q AS q, t.r AS r FROM "
                               "%s WHERE 0 UNION ALL SELECT 10.0, 10.0)",
                               from);
    case HB_QUERY_PIN:
        return sqlite3_mprintf("SELECT count(*) FROM %s WHERE 0", from);
    default:
        return sqlite3_mprintf(
            "%sSELECT " HB_SINK_FUNCTION "(%s) FROM %s WHERE t.q = ?1 AND t.r >= ?2 AND t.r < ?3",
            query == HB_QUERY_WINDOW_PLAN ? "EXPLAIN QUERY PLAN " : "", columns, from);
    }
}

HbStatus hb_prepare_table_query(HbCall *call, const HbTableName *table, HbTableQuery query,
                                sqlite3_stmt **statement) {
    const HbStatus status = prepare_and_free(call, table_query_text(table, query), statement);
    const char *column = missing_column(call, status);
    if (!column) return status;
    const HbShortText missing = hb_quoted(column, strlen(column));
    return HB_FAIL(&call->context, "no such column %s; it needs %s", missing.text,
                   hb_row_columns(&table->shape).text);
}
