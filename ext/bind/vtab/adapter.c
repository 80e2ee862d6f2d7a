/* How a function in FROM runs.
 *
 * SQLite sees a virtual table, whose hidden columns are the arguments. xBestIndex (plan.c) picks
 * out the arguments, and the keys: columns that the query compares for equality, as in a join.
 * xFilter then runs once for each row of the tables outside it, and takes one of these ways:
 *
 *                                no keys                      keys
 *     new arguments              run the function             run it, and skip other rows
 *     arguments seen before      run a shape again; keep      keep its rows in an index,
 *                                the rows of a search         and look the keys up there
 *
 * cursor.c makes that choice. memo.c knows which arguments have been seen, row_index.c keeps rows,
 * and cursor_memory.c keeps both for as long as they are of use. */
#include "bind/vtab/adapter.h"

#include "bind/call/columns.h"
#include "bind/call/quirks.h"
#include "bind/tables/cache.h"
#include "bind/vtab/cursor.h"

typedef struct AdapterTable {
    sqlite3_vtab base;
    const HbBinding *binding;
    int32_t column_count;
    uint32_t text_columns;
} AdapterTable;

static int adapter_connect(sqlite3 *db, void *client, int count, const char *const *words,
                           sqlite3_vtab **table, char **error) {
    (void)count, (void)words, (void)error;
    const HbBinding *binding = client;
    const HbFunction *function = binding->function;
    sqlite3_str *schema = sqlite3_str_new(NULL);
    for (int32_t i = 0; i < hb_column_count(function); i++) {
        const char *column = hb_column(function, i);
        const size_t size = hb_column_name_size(column);
        sqlite3_str_appendf(schema, "%s[%.*s]%s", i ? ", " : "CREATE TABLE x(", (int)size, column,
                            column + size);
    }
    /* BLOB affinity leaves an argument as it was given. */
    for (int32_t i = 0; i < binding->param_count; i++)
        sqlite3_str_appendf(schema, ", arg_%s BLOB HIDDEN", function->params[i].name);
    sqlite3_str_appendall(schema, ")");
    char *sql = sqlite3_str_finish(schema);
    const int code = sql ? sqlite3_declare_vtab(db, sql) : SQLITE_NOMEM;
    sqlite3_free(sql);
    if (code != SQLITE_OK) return code;

    sqlite3_vtab_config(db, SQLITE_VTAB_INNOCUOUS);
    AdapterTable *made = sqlite3_malloc64(sizeof *made);
    if (!made) return SQLITE_NOMEM;
    *made = (AdapterTable){.binding = binding, .column_count = hb_column_count(function)};
    for (int32_t i = 0; i < made->column_count; i++)
        made->text_columns |= (uint32_t)hb_is_text_column(function, i) << i;
    *table = &made->base;
    return SQLITE_OK;
}

static int adapter_disconnect(sqlite3_vtab *table) {
    hb_forget_kept(((AdapterTable *)table)->binding->connection);
    sqlite3_free(table);
    return SQLITE_OK;
}

static int adapter_best_index(sqlite3_vtab *table, sqlite3_index_info *info) {
    return hb_choose_plan(((AdapterTable *)table)->binding, info);
}

static int adapter_open(sqlite3_vtab *base, sqlite3_vtab_cursor **opened) {
    const AdapterTable *table = (AdapterTable *)base;
    HbCursor *cursor = sqlite3_malloc64(sizeof *cursor);
    if (!cursor) return SQLITE_NOMEM;
    memset(cursor, 0, offsetof(HbCursor, row));
    cursor->column_count = table->column_count;
    cursor->text_columns = table->text_columns;
    hb_call_start(&cursor->call, &cursor->links, table->binding);
    hb_note_opened_cursor(table->binding->connection, cursor);
    *opened = &cursor->base;
    return SQLITE_OK;
}

static int adapter_close(sqlite3_vtab_cursor *base) {
    HbCursor *cursor = (HbCursor *)base;
    HbCursor *heir = hb_take_opened_cursor(hb_connection(&cursor->call));
    hb_context_close(&cursor->call.context);
    if (heir && cursor->was_filtered && heir->links.binding == cursor->links.binding)
        heir->memory = cursor->memory;
    else
        hb_leave_cursor_memory(cursor->memory);
    sqlite3_free(cursor);
    return SQLITE_OK;
}

static int stop_cursor(HbCursor *cursor, HbStatus status) {
    cursor->at_end = true;
    if (status == HB_DONE) return SQLITE_OK;
    sqlite3_vtab *table = cursor->base.pVtab;
    sqlite3_free(table->zErrMsg);
    return hb_describe_failure(&cursor->call, status, &table->zErrMsg);
}

static int adapter_next(sqlite3_vtab_cursor *base) {
    HbCursor *cursor = (HbCursor *)base;
    cursor->row_number++;
    const HbStatus status = cursor->next_row(cursor->state, cursor->row);
    hb_end_callback(&cursor->call);
    return status == HB_OK ? SQLITE_OK : stop_cursor(cursor, status);
}

static int adapter_filter(sqlite3_vtab_cursor *base, int serial, const char *plan, int count,
                          sqlite3_value **given) {
    (void)count;
    HbCursor *cursor = (HbCursor *)base;
    hb_take_opened_cursor(hb_connection(&cursor->call));
    if (cursor->call.context.blocks) hb_context_close(&cursor->call.context);
    HbStatus status = HB_OK;
    if (!cursor->was_filtered || !cursor->memory || cursor->memory->serial != serial) {
        memset(cursor->arguments, 0, sizeof cursor->arguments); /* NULL where the plan gives none */
        status = hb_fit_cursor_memory(&cursor->memory, cursor->links.binding, serial, plan,
                                      !cursor->was_filtered);
    }
    cursor->was_filtered = true;
    cursor->at_end = cursor->has_rowid_base = false;
    cursor->row_number = 0;
    if (status == HB_OK) status = hb_start_rows(cursor, given);
    if (status == HB_OK) return adapter_next(base);
    hb_end_callback(&cursor->call);
    return stop_cursor(cursor, status);
}

/* Columns ---------------------------------------------------------------------------------------*/

static int adapter_eof(sqlite3_vtab_cursor *base) {
    return ((HbCursor *)base)->at_end;
}

static int adapter_column(sqlite3_vtab_cursor *base, sqlite3_context *sql, int column) {
    const HbCursor *cursor = (HbCursor *)base;
    const HbField *field = column < cursor->column_count
                               ? &cursor->row[column]
                               : &cursor->arguments[column - cursor->column_count];
    if (field->type == HB_FIELD_INTEGER)
        sqlite3_result_int64(sql, field->integer);
    else if (field->type != HB_FIELD_TEXT || column >= cursor->column_count)
        hb_result_field(sql, field);
    else
        hb_result_text_column(sql, field, cursor->call.function, column);
    return SQLITE_OK;
}

static uint64_t hash_field(uint64_t hash, HbField field) {
    hash = hb_mix(hash + 1 + field.type);
    if (field.type == HB_FIELD_NULL) return hash;
    if (!hb_has_bytes(field)) return hb_mix(hash ^ (uint64_t)field.integer);
    const uint8_t *bytes = (const uint8_t *)field.bytes;
    return (uint64_t)hb_checksum(hash, bytes, field.size) << 32 |
           hb_checksum(~hash, bytes, field.size);
}

/* An OR drops rows whose rowids it has seen, so a rowid follows from the arguments. */
static int adapter_rowid(sqlite3_vtab_cursor *base, sqlite3_int64 *rowid) {
    HbCursor *cursor = (HbCursor *)base;
    if (!cursor->has_rowid_base) {
        cursor->rowid_base = 0;
        for (int32_t i = 0; i < cursor->links.binding->param_count; i++)
            cursor->rowid_base = hash_field(cursor->rowid_base, cursor->arguments[i]);
        cursor->has_rowid_base = true;
    }
    *rowid = (sqlite3_int64)(cursor->rowid_base >> 2) + (sqlite3_int64)cursor->row_number;
    return SQLITE_OK;
}

const sqlite3_module hb_adapter = {
    .xConnect = adapter_connect,
    .xBestIndex = adapter_best_index,
    .xDisconnect = adapter_disconnect,
    .xOpen = adapter_open,
    .xClose = adapter_close,
    .xFilter = adapter_filter,
    .xNext = adapter_next,
    .xEof = adapter_eof,
    .xColumn = adapter_column,
    .xRowid = adapter_rowid,
};
