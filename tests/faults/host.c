#include "host.h"

#include <glob.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int passed_count, failed_count;

void give_up(const char *what, const char *why) {
    printf("FAIL %s: %s\n", what, why);
    failed_count++;
    _Exit(report());
}

static void *must_resize(void *memory, size_t size) {
    void *resized = realloc(memory, size);
    if (!resized) give_up("the test itself", "out of memory");
    return resized;
}

/* The bytes end with a NUL that `size` does not count. */
static char *read_file(const char *path, size_t *size) {
    enum {
        LARGEST_FILE = 1 << 16
    };
    FILE *file = fopen(path, "rb");
    if (!file) give_up(path, "cannot be opened");
    char *bytes = must_resize(NULL, LARGEST_FILE);
    *size = fread(bytes, 1, LARGEST_FILE, file);
    if (fclose(file) != 0 || *size == LARGEST_FILE) give_up(path, "cannot be read whole");
    bytes[*size] = '\0';
    return bytes;
}

static void sql_readfile(sqlite3_context *sql, int count, sqlite3_value **values) {
    (void)count;
    const char *path = (const char *)sqlite3_value_text(values[0]);
    if (!path) {
        sqlite3_result_error_nomem(sql);
        return;
    }
    size_t size = 0;
    char *bytes = read_file(path, &size);
    sqlite3_result_blob64(sql, bytes, size, free);
}

sqlite3 *open_bare(void) {
    sqlite3 *db = NULL;
    if (sqlite3_open(":memory:", &db) != SQLITE_OK ||
        sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 1, NULL) != SQLITE_OK ||
        sqlite3_create_function(db, "readfile", 1, SQLITE_UTF8, NULL, sql_readfile, NULL, NULL) !=
            SQLITE_OK)
        give_up("opening a database", sqlite3_errmsg(db));
    return db;
}

int load(sqlite3 *db, const char *name) {
    const char *folder = getenv("HEXBOARD_BUILD");
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", folder ? folder : "build", name);
    char *error = NULL;
    const int code = sqlite3_load_extension(db, path, NULL, &error);
    sqlite3_free(error);
    return code;
}

sqlite3 *open_loaded(void) {
    sqlite3 *db = open_bare();
    if (load(db, "hexboard") != SQLITE_OK || load(db, "hexboard_import") != SQLITE_OK)
        give_up("HEXBOARD_BUILD", "hexboard and hexboard_import must both load from there");
    return db;
}

void must_run(sqlite3 *db, const char *sql) {
    if (sqlite3_exec(db, sql, NULL, NULL, NULL) != SQLITE_OK) give_up(sql, sqlite3_errmsg(db));
}

void must_run_file(sqlite3 *db, const char *path) {
    size_t size = 0;
    char *sql = read_file(path, &size);
    if (sqlite3_exec(db, sql, NULL, NULL, NULL) != SQLITE_OK) give_up(path, sqlite3_errmsg(db));
    free(sql);
}

void must_run_files(sqlite3 *db, const char *pattern) {
    glob_t paths = {0};
    (void)glob(pattern, 0, NULL, &paths);
    for (size_t i = 0; i < paths.gl_pathc; i++)
        must_run_file(db, paths.gl_pathv[i]);
    globfree(&paths);
}

void add_sample_calls(sqlite3 *db) {
    must_run_file(db, "tests/faults/samples.sql");
    must_run_files(db, "tests/faults/samples/*.sql");
    must_run_file(db, "tests/faults/sample_calls.sql");
}

void add_samples(sqlite3 *db) {
    add_sample_calls(db);
    must_run_file(db, "tests/faults/queries.sql");
    must_run_files(db, "tests/faults/queries/*.sql");
}

void must_close(sqlite3 *db) {
    if (sqlite3_close(db) != SQLITE_OK) give_up("closing a database", sqlite3_errmsg(db));
}

static int add_texts(void *target, int count, char **values, char **names) {
    (void)names;
    Texts *texts = target;
    texts->items = must_resize(texts->items, (texts->count + (size_t)count) * sizeof(char *));
    for (int i = 0; i < count; i++) {
        const char *value = values[i] ? values[i] : "";
        const size_t size = strlen(value) + 1;
        texts->items[texts->count++] = memcpy(must_resize(NULL, size), value, size);
    }
    return 0;
}

Texts query_texts(sqlite3 *db, const char *sql) {
    Texts texts = {0};
    if (sqlite3_exec(db, sql, add_texts, &texts, NULL) != SQLITE_OK)
        give_up(sql, sqlite3_errmsg(db));
    return texts;
}

void free_texts(Texts texts) {
    for (size_t i = 0; i < texts.count; i++)
        free(texts.items[i]);
    free(texts.items);
}

static void fold(uint64_t *digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        *digest = (*digest ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
}

/* Reads each value as its own type. False if there is no memory to give text as UTF-8. */
static bool fold_column(uint64_t *digest, sqlite3_stmt *statement, int column) {
    const int type = sqlite3_column_type(statement, column);
    fold(digest, &type, sizeof type);
    if (type == SQLITE_INTEGER) {
        fold(digest, &(int64_t){sqlite3_column_int64(statement, column)}, sizeof(int64_t));
    } else if (type == SQLITE_FLOAT) {
        fold(digest, &(double){sqlite3_column_double(statement, column)}, sizeof(double));
    } else {
        const void *bytes = type == SQLITE_TEXT ? sqlite3_column_text(statement, column)
                                                : sqlite3_column_blob(statement, column);
        if (!bytes) return type != SQLITE_TEXT;
        fold(digest, bytes, (size_t)sqlite3_column_bytes(statement, column));
    }
    return true;
}

static Outcome failure(sqlite3 *db, int code) {
    Outcome outcome = {.code = code};
    (void)snprintf(outcome.message, sizeof outcome.message, "%s", sqlite3_errmsg(db));
    return outcome;
}

Outcome run_statement(sqlite3_stmt *statement) {
    Outcome outcome = {.message = "no error"};
    bool readable = true;
    for (; readable && sqlite3_step(statement) == SQLITE_ROW; outcome.rows++)
        for (int i = 0; readable && i < sqlite3_column_count(statement); i++)
            readable = fold_column(&outcome.digest, statement, i);
    const int code = sqlite3_reset(statement);
    if (!readable) return (Outcome){.code = SQLITE_NOMEM};
    return code == SQLITE_OK ? outcome : failure(sqlite3_db_handle(statement), code);
}

void bind_samples(sqlite3_stmt *statement) {
    sqlite3 *db = sqlite3_db_handle(statement);
    for (int i = 1; i <= sqlite3_bind_parameter_count(statement); i++) {
        char sql[64];
        (void)snprintf(sql, sizeof sql, "SELECT %s FROM as_packed",
                       sqlite3_bind_parameter_name(statement, i) + 1);
        sqlite3_stmt *sample = NULL;
        if (sqlite3_prepare_v2(db, sql, -1, &sample, NULL) != SQLITE_OK ||
            sqlite3_step(sample) != SQLITE_ROW ||
            sqlite3_bind_value(statement, i, sqlite3_column_value(sample, 0)) != SQLITE_OK)
            give_up(sql, "cannot be bound");
        sqlite3_finalize(sample);
    }
}

Outcome run_query(sqlite3 *db, const char *sql) {
    sqlite3_stmt *statement = NULL;
    const int code = sqlite3_prepare_v2(db, sql, -1, &statement, NULL);
    if (code != SQLITE_OK) return failure(db, code);
    bind_samples(statement);
    const Outcome outcome = run_statement(statement);
    sqlite3_finalize(statement);
    return outcome;
}

bool same_outcome(const Outcome *a, const Outcome *b) {
    return a->code == b->code && a->rows == b->rows && a->digest == b->digest &&
           strcmp(a->message, b->message) == 0;
}

bool check(bool passed, const char *format, ...) {
    ++*(passed ? &passed_count : &failed_count);
    if (passed) return true;
    va_list arguments;
    va_start(arguments, format);
    printf("FAIL ");
    vprintf(format, arguments);
    printf("\n");
    va_end(arguments);
    (void)fflush(stdout);
    return false;
}

void check_every_function_is_in(sqlite3 *db, const char *view) {
    char *sql = sqlite3_mprintf("SELECT name || '(' || arguments || ')', (name, arguments) IN "
                                "(SELECT name, arguments FROM %s) FROM hex_functions",
                                view);
    const Texts rows = query_texts(db, sql);
    for (size_t i = 0; i < rows.count; i += 2)
        check(rows.items[i + 1][0] == '1', "%s is missing from %s", rows.items[i], view);
    free_texts(rows);
    sqlite3_free(sql);
}

int report(void) {
    printf("%d passed, %d failed\n", passed_count, failed_count);
    (void)fflush(stdout);
    return failed_count > 0 || passed_count == 0;
}
