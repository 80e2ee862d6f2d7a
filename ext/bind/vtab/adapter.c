#include "bind/vtab/adapter.h"

#include "bind/arguments/arguments.h"
#include "bind/call/columns.h"
#include "bind/tables/cache.h"
#include "bind/vtab/plan.h"
#include "bind/vtab/row_index.h"

typedef struct AdapterTable {
    sqlite3_vtab base;
    const HbBinding *binding;
} AdapterTable;

/* What a cursor keeps from one outer row to the next. */
typedef struct CursorMemory {
    int plan; /* that it was last used under */
    HbCached *cache;
    HbRowIndex index;
} CursorMemory;

struct HbCursor {
    sqlite3_vtab_cursor base;
    bool at_end, was_filtered, has_rowid_base;
    int32_t column_count;
    uint64_t row_number, rowid_base;
    HbField row[HB_MAX_COLUMNS];
    HbField arguments[HB_MAX_PARAMS];
    HbCall call;
    HbCallLinks links;
    CursorMemory memory;

    /* For a lookup that goes through all the rows. */
    HbCell wanted;
    HbNextRow unfiltered;
    void *unfiltered_state;
};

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
    *made = (AdapterTable){.binding = binding};
    *table = &made->base;
    return SQLITE_OK;
}

static int adapter_disconnect(sqlite3_vtab *table) {
    sqlite3_free(table);
    return SQLITE_OK;
}

static int adapter_best_index(sqlite3_vtab *table, sqlite3_index_info *info) {
    return hb_choose_plan(((AdapterTable *)table)->binding, info);
}

static int adapter_open(sqlite3_vtab *table, sqlite3_vtab_cursor **opened) {
    const HbBinding *binding = ((AdapterTable *)table)->binding;
    HbCursor *cursor = sqlite3_malloc64(sizeof *cursor);
    if (!cursor) return SQLITE_NOMEM;
    memset(cursor, 0, sizeof *cursor);
    cursor->column_count = hb_column_count(binding->function);
    cursor->memory.index.context = hb_context(&binding->connection->host);
    hb_call_start(&cursor->call, &cursor->links, binding);
    binding->connection->just_opened = cursor;
    *opened = &cursor->base;
    return SQLITE_OK;
}

static void clear_cursor_memory(CursorMemory *memory) {
    hb_cache_free(&memory->cache);
    hb_context_close(&memory->index.context);
    memory->index = (HbRowIndex){.context = memory->index.context};
}

static int adapter_close(sqlite3_vtab_cursor *base) {
    HbCursor *cursor = (HbCursor *)base;
    HbConnection *connection = hb_connection(&cursor->call);
    /* For each row of a correlated subquery, SQLite 3.40 opens a new cursor and then closes the
     * old. The heir checks the plan, in case it belongs to another statement. */
    HbCursor *heir = connection->just_opened;
    connection->just_opened = NULL;
    if (heir && cursor->was_filtered && heir->links.binding == cursor->links.binding)
        heir->memory = cursor->memory;
    else
        clear_cursor_memory(&cursor->memory);
    hb_context_close(&cursor->call.context);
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
    const HbStatus status = cursor->call.next_row(cursor->call.state, cursor->row);
    hb_end_callback(&cursor->call);
    return status == HB_OK ? SQLITE_OK : stop_cursor(cursor, status);
}

static HbStatus run_in_from(HbCursor *cursor, sqlite3_value **values) {
    HbCall *call = &cursor->call;
    hb_context_close(&call->context);
    hb_call_start(call, &cursor->links, cursor->links.binding);
    call->in_from = true;
    call->grouping =
        (HbGrouping)(cursor->memory.plan >> HB_PLAN_GROUPING_SHIFT & HB_PLAN_GROUPING_MASK);
    cursor->links.copies = cursor->arguments;
    cursor->links.cache = &cursor->memory.cache;
    int32_t count = 0;
    for (int32_t i = 0; i < cursor->links.binding->param_count; i++) {
        if (!values[i]) continue;
        count = i + 1;
        /* A bound BLOB outlasts the run of its statement, and a large board is slow to copy. */
        if (cursor->arguments[i].type != HB_FIELD_BLOB || !sqlite3_value_frombind(values[i]))
            HB_TRY(hb_copy_field(&call->context, &cursor->arguments[i]));
    }
    return hb_run(call, count, values);
}

static HbStatus view_arguments(HbCursor *cursor, sqlite3_value **values) {
    for (int32_t i = 0; i < cursor->links.binding->param_count; i++) {
        cursor->arguments[i] = hb_null_field();
        if (values[i]) HB_TRY(hb_value_field(values[i], &cursor->arguments[i]));
    }
    return HB_OK;
}

static HbStatus next_wanted_row(void *state, HbField *row) {
    HbCursor *cursor = state;
    for (;; cursor->row_number++) {
        HB_TRY(hb_tick(&cursor->call.context, 1));
        HB_TRY(cursor->unfiltered(cursor->unfiltered_state, row));
        if (hb_same_cell((HbCell){row[0].integer, row[1].integer}, cursor->wanted)) return HB_OK;
    }
}

static HbStatus next_indexed_row(void *state, HbField *row) {
    HbCursor *cursor = state;
    return hb_next_indexed_row(&cursor->memory.index, row, &cursor->row_number);
}

/* The coordinate that equals this value, or one that no cell has. */
static int64_t wanted_coordinate(sqlite3_value *value) {
    const int type = sqlite3_value_numeric_type(value);
    if (type != SQLITE_INTEGER && type != SQLITE_FLOAT) return INT32_MAX;
    const double number = sqlite3_value_double(value);
    return fabs(number) <= HB_COORD_MAX && number == floor(number) ? (int64_t)number : INT32_MAX;
}

/* The rows are indexed the second time that the same arguments come. */
static HbStatus look_up_cell(HbCursor *cursor, sqlite3_value **values, sqlite3_value **cell) {
    HbRowIndex *index = &cursor->memory.index;
    HbCall *call = &cursor->call;
    cursor->wanted = (HbCell){wanted_coordinate(cell[0]), wanted_coordinate(cell[1])};
    bool repeated = false;
    HB_TRY(
        hb_note_arguments(index, cursor->arguments, cursor->links.binding->param_count, &repeated));
    memcpy(cursor->arguments, index->arguments, sizeof cursor->arguments);
    if (repeated && !index->is_built && !index->is_too_large) {
        HB_TRY(run_in_from(cursor, values));
        HB_TRY(hb_build_row_index(index, call));
        memcpy(cursor->arguments, index->arguments, sizeof cursor->arguments);
    }
    if (index->is_built) {
        hb_seek_cell(index, cursor->wanted);
        return hb_return_rows(call, next_indexed_row, cursor);
    }
    HB_TRY(run_in_from(cursor, values));
    cursor->unfiltered = call->next_row;
    cursor->unfiltered_state = call->state;
    return call->next_row ? hb_return_rows(call, next_wanted_row, cursor) : HB_OK;
}

static HbStatus start_rows(HbCursor *cursor, int plan, sqlite3_value **given) {
    const HbBinding *binding = cursor->links.binding;
    const int32_t missing = plan >> HB_PLAN_MISSING_SHIFT & HB_PLAN_MISSING_MASK;
    if (missing)
        return HB_FAIL(&cursor->call.context,
                       "the argument %s is missing; if it is a column of another table, qualify "
                       "it (t.q), since a bare name means this function's own column, and put "
                       "that table first in a CROSS or LEFT JOIN",
                       binding->function->params[missing - 1].name);
    sqlite3_value *values[HB_MAX_PARAMS] = {0};
    for (int32_t i = 0; i < binding->param_count; i++)
        if (plan >> i & 1) values[i] = *given++;
    HB_TRY(view_arguments(cursor, values));
    return plan & HB_PLAN_LOOKUP ? look_up_cell(cursor, values, given)
                                 : run_in_from(cursor, values);
}

static int adapter_filter(sqlite3_vtab_cursor *base, int plan, const char *unused, int count,
                          sqlite3_value **given) {
    (void)unused, (void)count;
    HbCursor *cursor = (HbCursor *)base;
    hb_connection(&cursor->call)->just_opened = NULL;
    if (!cursor->was_filtered && cursor->memory.plan != plan) clear_cursor_memory(&cursor->memory);
    cursor->memory.plan = plan;
    cursor->was_filtered = true;
    cursor->at_end = cursor->has_rowid_base = false;
    cursor->row_number = 0;

    const HbStatus status = start_rows(cursor, plan, given);
    if (status == HB_OK && cursor->call.next_row) return adapter_next(base);
    hb_end_callback(&cursor->call);
    return stop_cursor(cursor, status == HB_OK ? HB_DONE : status);
}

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
    if (field.type < HB_FIELD_TEXT) return hb_mix(hash ^ (uint64_t)field.integer);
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
