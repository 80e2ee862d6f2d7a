#include "bind/tables/stored_sql.h"

/* Words and tokens ------------------------------------------------------------------------------*/

/* Other bytes end a word, since SQLite takes a byte-order mark for white space. */
static bool is_ascii_word_char(char c) {
    return c == '_' || (c >= '0' && c <= '9') || ((c | ' ') >= 'a' && (c | ' ') <= 'z');
}

/* Whether the name is anywhere in the text as a whole word, even in a string or a comment. */
static bool mentions_name(const char *sql, const char *name) {
    if (strpbrk(name, "\"'`")) return true; /* it may be spelt with the quote doubled */
    const size_t size = strlen(name);
    for (const char *at = sql; *at; at++)
        if ((*at | ' ') == (*name | ' ') && (at == sql || !is_ascii_word_char(at[-1])) &&
            sqlite3_strnicmp(at, name, (int)size) == 0 && !is_ascii_word_char(at[size]))
            return true;
    return false;
}

static const char *function_that_takes_names(const HbConnection *connection, HbField word) {
    if (!memchr(word.bytes, '_', word.size)) return NULL;
    for (const HbBinding *binding = connection->bindings; binding->function; binding++)
        if (binding->takes_names && *binding->name == (*word.bytes | ' ') &&
            hb_keyword_index(word, (const char *[]){binding->name, NULL}) == 0)
            return binding->name;
    return NULL;
}

/* The first function that takes names in the text up to `end`, or NULL. */
static const char *mentioned_function(const HbConnection *connection, const char *at,
                                      const char *end) {
    const char *found = NULL;
    for (; at < end && !found; at++) {
        const char *start = at;
        while (at < end && is_ascii_word_char(*at))
            at++;
        found = function_that_takes_names(connection, hb_text_field(start, (size_t)(at - start)));
    }
    return found;
}

/* A word, something in quotes, or one other character. It is empty at the end of the text. */
typedef struct SqlToken {
    const char *start, *end;
} SqlToken;

static const char *after_sql_space(const char *at) {
    for (;;) {
        if (*at == ' ' || (*at >= '\t' && *at <= '\r')) {
            at++;
        } else if (strncmp(at, "\xef\xbb\xbf", 3) == 0) {
            at += 3;
        } else if (at[0] == '-' && at[1] == '-') {
            at += strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *close = strstr(at + 2, "*/");
            at = close ? close + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

static char closing_quote(char opening) {
    return (char)(opening == '[' ? ']' : opening && strchr("\"'`", opening) ? opening : '\0');
}

static SqlToken sql_token_at(const char *at) {
    const char *start = at = after_sql_space(at);
    const char quote = closing_quote(*at);
    while (!quote && (is_ascii_word_char(*at) || *at == '$' || (uint8_t)*at >= 0x80))
        at++;
    if (at == start && *at) at++;
    while (quote && *at) {
        if (*at++ != quote) continue;
        if (quote == ']' || *at != quote) break;
        at++;
    }
    return (SqlToken){start, at};
}

static bool token_is(SqlToken token, const char *word) {
    const size_t size = (size_t)(token.end - token.start);
    return strlen(word) == size && sqlite3_strnicmp(token.start, word, (int)size) == 0;
}

/* The name that a token spells, as a block of the context. */
static HbStatus token_name(HbContext *context, SqlToken token, const char **name) {
    const char quote = closing_quote(*token.start);
    char *copy = NULL;
    HB_TRY(HB_NEW(context, copy, (size_t)(token.end - token.start) + 1));
    *name = copy;
    const char *end = quote ? token.end - 1 : token.end;
    for (const char *at = quote ? token.start + 1 : token.start; at < end; at++) {
        *copy++ = *at;
        at += *at == quote;
    }
    return HB_OK;
}

/* Running statements ----------------------------------------------------------------------------*/

static sqlite3_stmt *next_writing_statement(sqlite3 *db, sqlite3_stmt *statement) {
    do
        statement = sqlite3_next_stmt(db, statement);
    while (statement && (!sqlite3_stmt_busy(statement) || sqlite3_stmt_readonly(statement) ||
                         !sqlite3_sql(statement)));
    return statement;
}

bool hb_is_writing(sqlite3 *db) {
    return sqlite3_txn_state(db, NULL) == SQLITE_TXN_WRITE && next_writing_statement(db, NULL);
}

/* CREATE TABLE ... AS SELECT starts by adding a row of NULLs to the schema. */
static bool is_creating_a_table(sqlite3 *db, const char *schema) {
    if (sqlite3_txn_state(db, schema) != SQLITE_TXN_WRITE) return false;
    sqlite3_stmt *writer = next_writing_statement(db, NULL);
    while (writer && !token_is(sql_token_at(sqlite3_sql(writer)), "CREATE"))
        writer = next_writing_statement(db, writer);
    return writer != NULL;
}

/* The schema ------------------------------------------------------------------------------------*/

enum {
    SCHEMA_TYPE,
    SCHEMA_TABLE,
    SCHEMA_SQL,
    SCHEMA_COLUMNS
};

typedef HbStatus (*SchemaVisitor)(void *state, const HbField row[SCHEMA_COLUMNS]);

/* Visits each entry that has SQL, whose texts end with a NUL. HB_DONE if some are hidden. */
static HbStatus visit_schema(HbCall *call, const char *schema, SchemaVisitor visit, void *state) {
    sqlite3_stmt *statement = NULL;
    HbStatus status = hb_sql_prepare_format(
        call, &statement, "SELECT type || '', tbl_name || '', sql || '' FROM \"%w\".sqlite_schema",
        schema);
    if (status == HB_HOST_ERROR && hb_connection(call)->error_code == SQLITE_AUTH) return HB_DONE;
    HB_TRY(status);
    int32_t blank_rows = 0;
    while ((status = hb_sql_step(call, statement)) == HB_OK) {
        HbField row[SCHEMA_COLUMNS];
        for (int i = 0; i < SCHEMA_COLUMNS; i++)
            HB_TRY(hb_column_field(statement, i, &row[i]));
        if (!hb_has_bytes(row[SCHEMA_TYPE]) && !hb_has_bytes(row[SCHEMA_SQL]) &&
            ++blank_rows == 1 && is_creating_a_table(hb_connection(call)->db, schema))
            continue;
        if (!hb_has_bytes(row[SCHEMA_TYPE]) || !hb_has_bytes(row[SCHEMA_TABLE])) return HB_DONE;
        if (hb_has_bytes(row[SCHEMA_SQL]))
            HB_TRY(visit(state, row));
        else if (strcmp(row[SCHEMA_TYPE].bytes, "index") != 0)
            return HB_DONE;
        HB_TRY(hb_tick(&call->context, 1 + row[SCHEMA_SQL].size / 4));
    }
    hb_sql_finalize(call, statement);
    return status == HB_DONE ? HB_OK : status;
}

typedef struct StoredCall {
    const HbConnection *connection;
    const char *function;
} StoredCall;

static HbStatus look_for_stored_call(void *state, const HbField row[SCHEMA_COLUMNS]) {
    StoredCall *found = state;
    const HbField sql = row[SCHEMA_SQL];
    if (!found->function)
        found->function = mentioned_function(found->connection, sql.bytes, sql.bytes + sql.size);
    return HB_OK;
}

HbStatus hb_find_stored_call(HbCall *call, const char *schema, const char **function) {
    StoredCall found = {hb_connection(call), NULL};
    const HbStatus status = visit_schema(call, schema, look_for_stored_call, &found);
    *function = status == HB_DONE ? call->links->binding->name : found.function;
    return status == HB_DONE ? HB_OK : status;
}

/* What is being written -------------------------------------------------------------------------
 * Tables go by their bare names, so a write to one counts for its namesakes in other schemas. */

typedef enum EntryType {
    ENTRY_TABLE,
    ENTRY_VIEW,
    ENTRY_TRIGGER
} EntryType;

typedef struct SchemaEntry {
    EntryType type;
    const char *table, *sql; /* a trigger's table is the one that fires it */
    bool is_read;            /* it is the named table, or one that is behind that view */
    bool is_followed;        /* its own writes have been noted */
} SchemaEntry;

typedef struct WriteSearch {
    HbContext context;
    const HbConnection *connection;
    const HbRowShape *shape;
    HB_ARRAY(SchemaEntry) entries;
    HB_ARRAY(const char *) read_views; /* the SQL of each */
    HB_ARRAY(const char *) written;    /* tables */
    bool reads_any_column;
    bool views_call; /* some view mentions a function that takes names */
    HbWrites writes;
} WriteSearch;

static HbStatus keep_schema_entry(void *state, const HbField row[SCHEMA_COLUMNS]) {
    static const char *const types[] = {"table", "view", "trigger", NULL};
    WriteSearch *search = state;
    const int32_t type = hb_keyword_index(row[SCHEMA_TYPE], types);
    if (type < 0) return HB_OK;
    HbField table = hb_text_field(row[SCHEMA_TABLE].bytes, row[SCHEMA_TABLE].size + 1);
    HbField sql = hb_text_field(row[SCHEMA_SQL].bytes, row[SCHEMA_SQL].size + 1);
    HB_TRY(hb_copy_field(&search->context, &table));
    HB_TRY(hb_copy_field(&search->context, &sql));
    HB_PUSH(&search->context, search->entries,
            (SchemaEntry){.type = (EntryType)type, .table = table.bytes, .sql = sql.bytes});
    search->views_call |= type == ENTRY_VIEW &&
                          mentioned_function(search->connection, sql.bytes, sql.bytes + sql.size);
    return HB_OK;
}

/* Whether a view may use a column that it does not name: in a natural join, through a table that it
 * passes by name, or by its position, after a `*` that is not simply the view's own columns. */
static bool view_hides_columns(const WriteSearch *search, const char *sql) {
    bool has_star = false;
    bool has_column_list = false;
    int32_t selects = 0;
    for (SqlToken last = {sql, sql}, token = sql_token_at(sql); *token.start;
         last = token, token = sql_token_at(token.end)) {
        selects += token_is(token, "SELECT");
        has_column_list |= !selects && token_is(token, "(");
        has_star |= token_is(token, "*") &&
                    (token_is(last, "SELECT") || token_is(last, "DISTINCT") ||
                     token_is(last, "ALL") || token_is(last, ",") || token_is(last, "."));
    }
    return (has_star && (has_column_list || selects > 1)) || mentions_name(sql, "NATURAL") ||
           mentioned_function(search->connection, sql, sql + strlen(sql));
}

/* Marks the entries that have this name, or that a view's SQL mentions. */
static HbStatus mark_read_entries(WriteSearch *search, const char *text, bool is_view) {
    for (size_t i = 0; i < search->entries.count; i++) {
        SchemaEntry *entry = &search->entries.items[i];
        HB_TRY(hb_tick(&search->context, 16));
        if (entry->is_read || entry->type == ENTRY_TRIGGER) continue;
        entry->is_read =
            is_view ? mentions_name(text, entry->table) : sqlite3_stricmp(text, entry->table) == 0;
        if (!entry->is_read || entry->type != ENTRY_VIEW) continue;
        HB_PUSH(&search->context, search->read_views, entry->sql);
        search->reads_any_column |= view_hides_columns(search, entry->sql);
    }
    return HB_OK;
}

/* Setting any column may change a generated one, or replace another row. */
static bool column_is_read(const WriteSearch *search, const SchemaEntry *table,
                           const char *column) {
    static const char *const rowid_names[] = {"rowid", "oid", "_rowid_", NULL};
    bool is_read = search->reads_any_column || mentions_name(table->sql, "AS") ||
                   mentions_name(table->sql, "REPLACE") ||
                   hb_keyword_index(hb_string_field(column), rowid_names) >= 0;
    for (int32_t i = 0; i < search->shape->count; i++)
        is_read |= sqlite3_stricmp(search->shape->columns[i].name, column) == 0;
    for (size_t i = 0; i < search->read_views.count; i++)
        is_read |= mentions_name(search->read_views.items[i], column);
    return is_read;
}

typedef struct TableWrite {
    const char *table;
    const char *column; /* NULL for whole rows */
    bool is_insert;
    HbWrites writes;
} TableWrite;

static HbStatus note_table_write(WriteSearch *search, TableWrite write) {
    for (size_t i = 0; i < search->entries.count; i++) {
        const SchemaEntry *entry = &search->entries.items[i];
        if (!entry->is_read || sqlite3_stricmp(entry->table, write.table) != 0 ||
            (write.column && !column_is_read(search, entry, write.column)))
            continue;
        /* SQLite works out all of an UPDATE or DELETE of a virtual table before it writes. */
        const bool is_virtual = token_is(sql_token_at(sql_token_at(entry->sql).end), "VIRTUAL");
        const HbWrites writes = is_virtual && !write.is_insert ? HB_WRITES_COUNTED : write.writes;
        if (writes > search->writes) search->writes = writes;
    }
    return hb_tick(&search->context, (int64_t)search->entries.count);
}

/* Reads `[schema.]table` from the token after this one, and leaves the token on its end. */
static HbStatus read_written_table(WriteSearch *search, SqlToken *token, const char **table) {
    *token = sql_token_at(token->end);
    const SqlToken dot = sql_token_at(token->end);
    if (token_is(dot, ".")) *token = sql_token_at(dot.end);
    HB_TRY(token_name(&search->context, *token, table));
    HB_PUSH(&search->context, search->written, *table);
    return HB_OK;
}

/* From the token UPDATE of `UPDATE [OR how] table ... SET a = ..., (b, c) = ...`. */
static HbStatus note_update(WriteSearch *search, SqlToken token, const char *end, HbWrites writes) {
    TableWrite write = {.writes = writes};
    if (token_is(sql_token_at(token.end), "OR")) token = sql_token_at(sql_token_at(token.end).end);
    const bool replaces = token_is(token, "REPLACE");
    HB_TRY(read_written_table(search, &token, &write.table));
    if (replaces) return note_table_write(search, write);
    int32_t depth = 0;
    bool is_column = false;
    for (; token.start < end && (depth || !token_is(token, "WHERE"));
         token = sql_token_at(token.end)) {
        depth += token_is(token, "(") - token_is(token, ")");
        if (token_is(token, "=")) {
            is_column = false;
        } else if (!depth && (token_is(token, "SET") || token_is(token, ","))) {
            is_column = true;
        } else if (is_column && !strchr("(,)", *token.start)) {
            HB_TRY(token_name(&search->context, token, &write.column));
            HB_TRY(note_table_write(search, write));
        }
    }
    return HB_OK;
}

/* Of one statement, whose text runs to `end`. A trigger's first comes with its heading. */
static HbStatus note_statement_writes(WriteSearch *search, const char *sql, const char *end,
                                      HbWrites writes) {
    for (SqlToken token = sql_token_at(sql); token.start < end; token = sql_token_at(token.end)) {
        const SqlToken next = sql_token_at(token.end);
        if (token_is(token, "UPDATE") && !token_is(next, "ON"))
            HB_TRY(note_update(search, token, end, writes));
        TableWrite write = {.is_insert = token_is(token, "INTO"), .writes = writes};
        if (token_is(token, "DELETE") && token_is(next, "FROM"))
            token = next;
        else if (!write.is_insert)
            continue;
        HB_TRY(read_written_table(search, &token, &write.table));
        HB_TRY(note_table_write(search, write));
    }
    return HB_OK;
}

/* A statement of a trigger that makes no call itself ends before the next call is made. */
static HbStatus note_trigger_writes(WriteSearch *search, const char *sql) {
    while (*sql) {
        SqlToken last = sql_token_at(sql);
        while (*last.start && !token_is(last, ";"))
            last = sql_token_at(last.end);
        const bool may_call =
            search->views_call || mentioned_function(search->connection, sql, last.start);
        HB_TRY(note_statement_writes(search, sql, last.start,
                                     may_call ? HB_WRITES_UNCOUNTED : HB_WRITES_COUNTED));
        sql = last.end;
    }
    return HB_OK;
}

/* The writes that a write to this table sets off. */
static HbStatus follow_table_write(WriteSearch *search, const char *table) {
    for (size_t i = 0; i < search->entries.count; i++) {
        SchemaEntry *entry = &search->entries.items[i];
        HB_TRY(hb_tick(&search->context, 16));
        if (entry->is_followed) continue;
        if (entry->type == ENTRY_TRIGGER && sqlite3_stricmp(entry->table, table) == 0) {
            entry->is_followed = true;
            HB_TRY(note_trigger_writes(search, entry->sql));
        } else if (entry->type == ENTRY_TABLE && mentions_name(entry->sql, "REFERENCES") &&
                   (mentions_name(entry->sql, "CASCADE") || mentions_name(entry->sql, "SET")) &&
                   mentions_name(entry->sql, table)) {
            entry->is_followed = true;
            HB_PUSH(&search->context, search->written, entry->table);
            HB_TRY(note_table_write(
                search, (TableWrite){.table = entry->table, .writes = HB_WRITES_COUNTED}));
        }
    }
    return HB_OK;
}

static HbStatus search_for_writes(HbCall *call, WriteSearch *search, const char *table) {
    sqlite3 *db = search->connection->db;
    for (int i = 0; sqlite3_db_name(db, i); i++)
        if (hb_database_is_in_use(db, i))
            HB_TRY(visit_schema(call, sqlite3_db_name(db, i), keep_schema_entry, search));
    HB_TRY(mark_read_entries(search, table, false));
    for (size_t i = 0; i < search->read_views.count; i++)
        HB_TRY(mark_read_entries(search, search->read_views.items[i], true));
    for (sqlite3_stmt *writer = NULL; (writer = next_writing_statement(db, writer));) {
        const char *sql = sqlite3_sql(writer);
        HB_TRY(note_statement_writes(search, sql, sql + strlen(sql), HB_WRITES_UNCOUNTED));
    }
    for (size_t i = 0; i < search->written.count; i++)
        HB_TRY(follow_table_write(search, search->written.items[i]));
    return HB_OK;
}

HbStatus hb_find_writes(HbCall *call, const char *table, const HbRowShape *shape,
                        HbWrites *writes) {
    WriteSearch search = {.context = hb_context(call->context.host),
                          .connection = hb_connection(call),
                          .shape = shape,
                          .writes = HB_WRITES_NONE};
    const HbStatus status =
        hb_is_writing(search.connection->db) ? search_for_writes(call, &search, table) : HB_OK;
    hb_context_close(&search.context);
    *writes = status == HB_DONE ? HB_WRITES_UNCOUNTED : search.writes;
    return status == HB_DONE ? HB_OK : status;
}
