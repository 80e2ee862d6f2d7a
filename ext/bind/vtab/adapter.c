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
 * memo.c knows which arguments have been seen, row_index.c keeps rows, and cursor_memory.c keeps
 * both for as long as they are of use. */
#include "bind/vtab/adapter.h"

#include "bind/arguments/arguments.h"
#include "bind/call/columns.h"
#include "bind/call/quirks.h"
#include "bind/tables/cache.h"
#include "bind/vtab/cursor_memory.h"

struct HbCursor {
    sqlite3_vtab_cursor base;
    bool at_end, was_filtered, has_rowid_base;
    int32_t column_count;
    uint32_t text_columns; /* a bit for each */
    uint64_t row_number, rowid_base;
    HbCursorMemory *memory;

    /* The rows come from `next_row`, which is the call's own unless there are keys or kept rows. */
    HbNextRow next_row;
    void *state;
    const HbRowIndex *kept;
    bool wants_all;
    uint32_t wanted_hash;

    /* The rest is not set until it is needed. */
    HbField row[HB_MAX_COLUMNS];
    HbField arguments[HB_MAX_PARAMS];
    HbCall call;
    HbCallLinks links;
};

/* Rows ------------------------------------------------------------------------------------------*/

static HbStatus next_wanted_row(void *state, HbField *row) {
    HbCursor *cursor = state;
    HbCall *call = &cursor->call;
    for (;; cursor->row_number++) {
        HB_TRY(hb_tick(&call->context, 1));
        HB_TRY(call->next_row(call->state, row));
        if (hb_hash_row(row, cursor->memory->plan.keys) == cursor->wanted_hash) return HB_OK;
    }
}

static HbStatus next_kept_row(void *state, HbField *row) {
    HbCursor *cursor = state;
    if (!cursor->wants_all)
        cursor->row_number = hb_find_indexed_row(cursor->kept, cursor->wanted_hash,
                                                 (uint32_t)cursor->row_number - 1);
    if (cursor->row_number == 0 || cursor->row_number > cursor->kept->rows.count) return HB_DONE;
    hb_read_indexed_row(cursor->kept, (uint32_t)cursor->row_number, row);
    return HB_OK;
}

/* SQLite may turn text into a number before it compares. That is simple to follow for a column of
 * numbers. For a column of text, such a value gets all the rows, and SQLite picks among them. */
static HbStatus read_wanted_keys(HbCursor *cursor, sqlite3_value **wanted) {
    uint64_t hash = 0;
    cursor->wants_all = !cursor->memory->plan.keys;
    for (uint32_t keys = cursor->memory->plan.keys; keys; keys &= keys - 1, wanted++) {
        HbField key;
        HB_TRY(hb_value_field(*wanted, &key));
        if (key.type == HB_FIELD_TEXT) {
            sqlite3_value_numeric_type(*wanted);
            HB_TRY(hb_value_field(*wanted, &key));
        }
        const bool is_number = key.type == HB_FIELD_INTEGER || key.type == HB_FIELD_REAL;
        cursor->wants_all |= is_number && cursor->text_columns >> hb_lowest_bit(keys) & 1;
        hash = hb_hash_key(hash, key);
    }
    cursor->wanted_hash = (uint32_t)hash;
    return HB_OK;
}

/* Calls -----------------------------------------------------------------------------------------*/

/* The call's context is closed, or holds only the bytes of `cursor->arguments`. */
static HbStatus run_in_from(HbCursor *cursor, sqlite3_value **given) {
    HbCall *call = &cursor->call;
    const HbContext context = call->context;
    hb_call_start(call, &cursor->links, cursor->links.binding);
    call->context = context;
    call->in_from = true;
    call->grouping = cursor->memory->plan.grouping;
    cursor->links.copies = cursor->arguments;
    cursor->links.cache = &cursor->memory->cache;
    cursor->links.statement = cursor->memory->statement;
    sqlite3_value *values[HB_MAX_PARAMS] = {0};
    int32_t count = 0;
    for (uint32_t left = cursor->memory->plan.given; left; left &= left - 1) {
        count = hb_lowest_bit(left) + 1;
        values[count - 1] = *given++;
    }
    return hb_run(call, count, values);
}

static HbStatus stream_rows(HbCursor *cursor, sqlite3_value **given) {
    HB_TRY(run_in_from(cursor, given));
    if (!cursor->call.next_row) return HB_DONE;
    cursor->next_row = cursor->wants_all ? cursor->call.next_row : next_wanted_row;
    cursor->state = cursor->wants_all ? cursor->call.state : cursor;
    return HB_OK;
}

/* Leaves the entry without rows if they do not fit in memory. */
static HbStatus keep_rows(HbCursor *cursor, sqlite3_value **given, HbMemoEntry *entry) {
    HbCall *call = &cursor->call;
    HbContext *context = &cursor->memory->memo.context;
    HB_TRY(run_in_from(cursor, given));
    HbRowIndex index = {.width = cursor->column_count, .keys = cursor->memory->plan.keys};
    HbStatus kept = HB_OK;
    while (kept == HB_OK && call->next_row) {
        const HbStatus status = call->next_row(call->state, cursor->row);
        if (status == HB_DONE) break;
        HB_TRY(status);
        kept = hb_index_row(context, &index, cursor->row);
    }
    hb_end_callback(call);
    hb_context_close(&call->context);
    if (kept == HB_OK) kept = hb_finish_row_index(context, &index);
    if (kept == HB_OK) kept = HB_NEW(context, entry->rows, 1);
    if (kept == HB_OK) *entry->rows = index;
    if (kept != HB_LIMIT) return kept;
    hb_free_row_index(context, &index);
    return HB_OK;
}

static bool is_joined_on_its_cells(const HbCursor *cursor) {
    return cursor->memory->plan.keys == 3 && hb_starts_with_cell(cursor->call.function);
}

/* Between two rows, the statement itself, a trigger or the host may have written to a table. Rows
 * that are looked up by cell stand, as a materialized subquery's would, but other calls see the
 * change. For other joins, only the statement's own writes are worth running them again. */
static HbStatus forget_calls_after_a_write(HbCursor *cursor) {
    HbCursorMemory *memory = cursor->memory;
    const int64_t changes = sqlite3_total_changes64(memory->binding->connection->db);
    const bool has_counted = changes != memory->changes;
    HbWrites writes = HB_WRITES_NONE;
    memory->changes = changes;
    HB_TRY(hb_find_cache_writes(&cursor->call, memory->cache, &writes));
    if (writes == HB_WRITES_UNCOUNTED ||
        (has_counted && (writes == HB_WRITES_COUNTED || !memory->plan.keys)))
        hb_clear_memo(&memory->memo);
    return HB_OK;
}

/* A call that comes once is not worth keeping. But a statement may write before the second, and a
 * join on cells is to give the rows of the first. */
static bool is_time_to_keep_rows(const HbCursor *cursor, int32_t runs) {
    return runs == 2 ||
           (runs == 1 && is_joined_on_its_cells(cursor) && cursor->links.binding->takes_names &&
            hb_is_writing(cursor->memory->binding->connection->db));
}

static HbStatus recall_rows(HbCursor *cursor, sqlite3_value **given, const HbMemoKey *key) {
    enum {
        MOST_RUNS_FOR_A_JOIN = 32
    };
    HbCursorMemory *memory = cursor->memory;
    if (!is_joined_on_its_cells(cursor)) HB_TRY(forget_calls_after_a_write(cursor));
    HbMemoEntry *entry = NULL;
    HB_TRY(hb_find_memo_entry(&memory->memo, key, &entry));
    if (!entry->rows && entry->runs < MOST_RUNS_FOR_A_JOIN &&
        is_time_to_keep_rows(cursor, ++entry->runs))
        HB_TRY(keep_rows(cursor, given, entry));
    if (entry->rows) {
        cursor->kept = entry->rows;
        cursor->next_row = next_kept_row;
        cursor->state = cursor;
        return HB_OK;
    }
    if (entry->runs < MOST_RUNS_FOR_A_JOIN || !memory->plan.keys) return stream_rows(cursor, given);
    return HB_FAIL_LIMIT(&cursor->call.context,
                         "its rows are too many to index for this join in the memory limit of %s; "
                         "write WITH f AS MATERIALIZED (SELECT * FROM %s(...)) and join f",
                         hb_bytes_text(hb_memory_budget(&cursor->call.context)).text,
                         cursor->links.binding->name);
}

static HbStatus refuse_missing_argument(HbCursor *cursor, uint32_t missing) {
    return HB_FAIL(&cursor->call.context,
                   "the argument %s is missing; if it is a column of another table, qualify it "
                   "(t.q), since a bare name means this function's own column, and put that table "
                   "first in a CROSS or LEFT JOIN",
                   cursor->call.function->params[hb_lowest_bit(missing)].name);
}

/* SQLite would go on to test `arg = NULL`, and drop every row. A required NULL has none anyway. */
static HbStatus check_rechecked_arguments(HbCursor *cursor) {
    const HbParam *culprit = NULL;
    for (int32_t i = cursor->links.binding->param_count - 1; i >= 0; i--) {
        const HbParam *param = &cursor->call.function->params[i];
        if (cursor->arguments[i].type != HB_FIELD_NULL) continue;
        if (!param->optional && !param->nullable) return HB_OK;
        if (cursor->memory->plan.rechecked >> i & 1) culprit = param;
    }
    if (!culprit) return HB_OK;
    return HB_FAIL(&cursor->call.context,
                   "SQLite cannot pass NULL for %s in a query with so many joins and conditions on "
                   "this function; leave the NULL out (a board needs none), or write "
                   "WITH f AS MATERIALIZED (SELECT * FROM %s(...)) and use f",
                   culprit->name, cursor->links.binding->name);
}

/* Sets `next_row` from the values that xFilter was given, or gives HB_DONE if there are no rows.
 * The cursor's memory fits the plan, and the call's context is closed. */
static HbStatus start_cursor_rows(HbCursor *cursor, sqlite3_value **given) {
    const HbPlan *plan = &cursor->memory->plan;
    if (plan->missing) return refuse_missing_argument(cursor, plan->missing);
    sqlite3_value *by_position[HB_MAX_PARAMS];
    HbMemoKey key = {.fields = cursor->arguments,
                     .count = cursor->links.binding->param_count,
                     .values = by_position};
    sqlite3_value **value = given;
    for (uint32_t left = plan->given; left; left &= left - 1, value++) {
        const int32_t i = hb_lowest_bit(left);
        HB_TRY(hb_value_field(*value, &key.fields[i]));
        if (!hb_has_bytes(key.fields[i])) continue;
        key.with_bytes |= 1U << i;
        by_position[i] = *value;
        /* What is on a shelf outlasts the statement, and so its bound values. */
        if (hb_may_be_bound_blob(*value, key.fields[i]) && !cursor->memory->is_on_shelf)
            key.bound |= 1U << i;
    }
    if (plan->rechecked) HB_TRY(check_rechecked_arguments(cursor));
    HB_TRY(read_wanted_keys(cursor, value));
    if (cursor->memory->uses_memo) return recall_rows(cursor, given, &key);

    /* The values last only as long as xFilter, and the rows may refer to them. */
    for (uint32_t left = key.with_bytes & ~key.bound; left; left &= left - 1)
        HB_TRY(hb_copy_field(&cursor->call.context, &key.fields[hb_lowest_bit(left)]));
    return stream_rows(cursor, given);
}

/* The module ------------------------------------------------------------------------------------*/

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
    binding->connection->references++;
    *table = &made->base;
    return SQLITE_OK;
}

static int adapter_disconnect(sqlite3_vtab *table) {
    HbConnection *connection = ((AdapterTable *)table)->binding->connection;
    hb_forget_kept(connection);
    hb_release_connection(connection);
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
    if (status == HB_OK) status = start_cursor_rows(cursor, given);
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
