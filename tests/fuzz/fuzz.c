/* Every libFuzzer target: FUZZ_TARGET says which file of targets/ to run on each input. A query
 * may give any result that its must() calls accept, or an error that starts with the name of one of
 * its functions. */
#include "../faults/allocator.h"
#include "../faults/host.h"
#include "damage.h"
#include "seal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Query {
    sqlite3_stmt *statement;
    uint8_t type;
    bool is_sample;
} Query;

static Query queries[256];
static size_t query_count;
static const char *target;

static _Noreturn void found(const char *what, const char *sql) {
    (void)fprintf(stderr, "FAIL %s\n  in: %s\n", what, sql);
    abort();
}

static const char *running_sql;

static void sql_must(sqlite3_context *sql, int count, sqlite3_value **values) {
    (void)sql, (void)count;
    if (sqlite3_value_type(values[0]) != SQLITE_NULL && !sqlite3_value_int(values[0]))
        found("must() was given 0", running_sql);
}

static void prepare_queries(sqlite3 *db) {
    char *sql =
        sqlite3_mprintf("SELECT sql, type, is_sample FROM fuzz_queries WHERE target = %Q", target);
    const Texts rows = query_texts(db, sql);
    if (rows.count == 0) give_up("FUZZ_TARGET", "it must name a file in tests/fuzz/targets");
    for (char **row = rows.items; row < rows.items + rows.count; row += 3) {
        if (query_count == sizeof queries / sizeof *queries) give_up(target, "too many queries");
        Query *query = &queries[query_count++];
        *query = (Query){.type = (uint8_t)row[1][0], .is_sample = row[2][0] == '1'};
        if (sqlite3_prepare_v2(db, row[0], -1, &query->statement, NULL) != SQLITE_OK)
            give_up(row[0], sqlite3_errmsg(db));
    }
    free_texts(rows);
    sqlite3_free(sql);
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    target = getenv("FUZZ_TARGET");
    install_allocator();
    sqlite3 *db = open_loaded();
    sqlite3_create_function(db, "must", 1, SQLITE_UTF8, NULL, sql_must, NULL, NULL);
    add_damage_function(db);
    add_sample_calls(db);
    must_run_file(db, "tests/fuzz/queries.sql");
    must_run_files(db, "tests/fuzz/targets/*.sql");
    must_run(db, "SELECT hex_limit(5000)");
    prepare_queries(db);
    return 0;
}

static bool starts_with_a_function_of(const char *message, const char *sql) {
    char call[64];
    (void)snprintf(call, sizeof call, "%.*s(", (int)strcspn(message, ":"), message);
    return call[0] != '(' && strstr(sql, call);
}

static void run_bound(sqlite3_stmt *statement) {
    running_sql = sqlite3_sql(statement);
    const Outcome outcome = run_statement(statement);
    sqlite3_clear_bindings(statement);
    if (outcome.code != SQLITE_OK && !starts_with_a_function_of(outcome.message, running_sql))
        found(outcome.message, running_sql);
}

static void run_on_blob(sqlite3_stmt *statement, const uint8_t *bytes, size_t size) {
    sqlite3_bind_blob64(statement, 1, bytes, size, SQLITE_STATIC);
    run_bound(statement);
}

/* The first byte, which is always "H" in a real value, picks the sample call. */
static void fuzz_packed(const uint8_t *input, size_t size) {
    if (size < 5) return;
    uint8_t *bytes = malloc(size);
    if (!bytes) return;
    memcpy(bytes, input, size);
    bytes[0] = 'H';
    seal_packed(bytes, size);
    const Query *samples[sizeof queries / sizeof *queries];
    size_t sample_count = 0;
    for (const Query *query = queries; query < queries + query_count; query++) {
        if (query->type != bytes[4]) continue;
        if (query->is_sample)
            samples[sample_count++] = query;
        else
            run_on_blob(query->statement, bytes, size);
    }
    if (sample_count) run_on_blob(samples[input[0] % sample_count]->statement, bytes, size);
    free(bytes);
}

/* Two parameters share the input, parted at its first "|". */
static void run_on_text(sqlite3_stmt *statement, const char *text, size_t size) {
    const char *bar = strcmp(target, "minefield") == 0 ? memchr(text, '|', size) : NULL;
    const size_t first = bar ? (size_t)(bar - text) : size;
    sqlite3_bind_text64(statement, 1, text, first, SQLITE_STATIC, SQLITE_UTF8);
    if (bar)
        sqlite3_bind_text64(statement, 2, bar + 1, size - first - 1, SQLITE_STATIC, SQLITE_UTF8);
    run_bound(statement);
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
    if (strcmp(target, "packed") == 0) {
        fuzz_packed(input, size);
        return 0;
    }
    for (size_t i = 0; i < query_count; i++)
        run_on_text(queries[i].statement, (const char *)input, size);
    return 0;
}
