/* Usage: faults memory|interrupts [TEXT], where TEXT picks the queries that hold it.
 *
 * `memory` fails the Nth allocation of every sample call, for every N, once and then persistently:
 * the call must give SQLITE_NOMEM or the right answer. `interrupts` stops it at its Nth look for an
 * interrupt: it must give SQLITE_INTERRUPT. Neither may leak, or harm the connection. */
#include "allocator.h"
#include "host.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* In a UTF-16 database, merely reading a text allocates. */
enum {
    ENCODINGS = 2
};
static const char *const encodings[ENCODINGS] = {"UTF-8", "UTF-16"};

static bool tests_interrupts;
static int64_t fault_count;

typedef struct Trial {
    sqlite3 *db;
    const char *sql, *encoding;
    Outcome expected;
} Trial;

static sqlite3 *open_encoded(const char *encoding) {
    sqlite3 *db = open_loaded();
    char pragma[64];
    (void)snprintf(pragma, sizeof pragma, "PRAGMA encoding = '%s'", encoding);
    must_run(db, pragma);
    return db;
}

static sqlite3 *open_copy(sqlite3 *board, const char *encoding) {
    sqlite3 *db = open_encoded(encoding);
    sqlite3_backup *backup = sqlite3_backup_init(db, "main", board, "main");
    sqlite3_backup_step(backup, -1);
    if (sqlite3_backup_finish(backup) != SQLITE_OK) give_up("copying", sqlite3_errmsg(db));
    must_run(db, "SELECT * FROM tower");
    return db;
}

static bool wrong(const Trial *trial, const char *when, int64_t nth, const Outcome *got) {
    return check(false,
                 "%s\n  in %s, %s %" PRId64 ": code %d, %" PRId64 " rows, %s\n"
                 "  expected: code %d, %" PRId64 " rows, %s",
                 trial->sql, trial->encoding, when, nth, got->code, got->rows, got->message,
                 trial->expected.code, trial->expected.rows, trial->expected.message);
}

static bool survives_preparing(const Trial *trial) {
    for (int64_t nth = 1;; nth++, fault_count++) {
        sqlite3_stmt *statement = NULL;
        start_failing(nth, false);
        Outcome got = {.code = sqlite3_prepare_v2(trial->db, trial->sql, -1, &statement, NULL)};
        const bool failed = stop_failing();
        if (got.code == SQLITE_OK && failed) {
            bind_samples(statement);
            got = run_statement(statement);
        }
        sqlite3_finalize(statement);
        if (!failed) return true;
        if (got.code != SQLITE_NOMEM && !same_outcome(&got, &trial->expected))
            return wrong(trial, "preparing, allocation", nth, &got);
    }
}

/* SQLite drops an error's message, and keeps its code, if there is no memory to copy it. */
static bool ran_out(const Trial *trial, const Outcome *got) {
    return got->code == SQLITE_NOMEM || (got->code == trial->expected.code &&
                                         strcmp(got->message, sqlite3_errstr(got->code)) == 0);
}

/* One statement serves every N, so whatever a failure leaves in it or in the connection shows. */
static bool survives_running(const Trial *trial, sqlite3_stmt *statement, bool persistent) {
    const char *when = persistent ? "failing from allocation" : "failing allocation";
    for (int64_t nth = 1;; nth++, fault_count++) {
        start_failing(nth, persistent);
        const Outcome got = run_statement(statement);
        const bool failed = stop_failing();
        if (!(failed && ran_out(trial, &got)) && !same_outcome(&got, &trial->expected))
            return wrong(trial, when, nth, &got);
        if (!failed) return true;
    }
}

static int stop_at_zero(void *countdown) {
    return --*(int64_t *)countdown == 0;
}

/* The handler asks only once, so a request that is dropped shows. A long call is not stopped at
 * every N, which would take the square of its time. */
static bool survives_stopping(const Trial *trial, sqlite3_stmt *statement) {
    for (int64_t nth = 1;; nth += 1 + nth / 48, fault_count++) {
        int64_t countdown = nth;
        sqlite3_progress_handler(trial->db, INSTRUCTIONS_IN_A_POLL, stop_at_zero, &countdown);
        const Outcome got = run_statement(statement);
        sqlite3_progress_handler(trial->db, 0, NULL, NULL);
        if (countdown > 0)
            return same_outcome(&got, &trial->expected) || wrong(trial, "after stop", nth, &got);
        if (got.code != SQLITE_INTERRUPT) return wrong(trial, "stopping at look", nth, &got);
    }
}

static bool survives_faults(const Trial *trial) {
    /* A connection's first use of a table-valued function declares it, and later ones do not. */
    for (int pass = 0; pass < 2 && !tests_interrupts; pass++)
        if (!survives_preparing(trial)) return false;
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(trial->db, trial->sql, -1, &statement, NULL) != SQLITE_OK)
        return check(false, "%s\n  afterwards: %s", trial->sql, sqlite3_errmsg(trial->db));
    bind_samples(statement);
    /* A first run lets SQLite set up what it keeps, so that N means the same in every run. */
    const Outcome first = run_statement(statement);
    bool survived = same_outcome(&first, &trial->expected) || wrong(trial, "run", 1, &first);
    if (survived && tests_interrupts)
        survived = survives_stopping(trial, statement);
    else if (survived)
        survived =
            survives_running(trial, statement, false) && survives_running(trial, statement, true);
    sqlite3_finalize(statement);
    return survived;
}

/* `error` is a GLOB pattern for the message of a query that must fail, else empty. */
static void test_query(sqlite3 *const boards[ENCODINGS], const char *sql, const char *error) {
    Trial trial = {.sql = sql, .expected = run_query(boards[0], sql)};
    if (!check(sqlite3_strglob(*error ? error : "no error", trial.expected.message) == 0,
               "%s\n  with enough memory: %s", sql, trial.expected.message))
        return;
    for (int i = 0; i < (tests_interrupts ? 1 : ENCODINGS); i++) {
        const int64_t blocks = live_blocks();
        trial.encoding = encodings[i];
        trial.db = open_copy(boards[i], encodings[i]);
        const bool survived = survives_faults(&trial);
        must_close(trial.db);
        if (!survived) return;
        check(live_blocks() == blocks, "%s\n  leaked %" PRId64 " blocks", sql,
              live_blocks() - blocks);
    }
}

static sqlite3_stmt *start_a_statement(sqlite3 *db) {
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(db, "VALUES (1), (2)", -1, &statement, NULL) != SQLITE_OK ||
        sqlite3_step(statement) != SQLITE_ROW)
        give_up("starting a statement", sqlite3_errmsg(db));
    return statement;
}

/* A load that failed part of the way can be tried again. Beside a running statement it cannot take
 * out what it has added, so it reports success, and those functions must still be safe to call. */
static void test_loading(const char *name, const char *sql, bool persistent, bool is_busy) {
    sqlite3 *db = open_bare();
    if (load(db, name) != SQLITE_OK) give_up(name, "does not load");
    const Outcome expected = run_query(db, sql);
    must_close(db);
    const int64_t blocks = live_blocks();
    bool failed = true;
    for (int64_t nth = 1; failed; nth++, fault_count += failed) {
        db = open_bare();
        sqlite3_stmt *running = is_busy ? start_a_statement(db) : NULL;
        start_failing(nth, persistent);
        const int code = load(db, name);
        failed = stop_failing();
        (void)run_query(db, sql);
        sqlite3_finalize(running);
        /* SQLite turns whatever an entry point fails with into SQLITE_ERROR. */
        const bool is_whole = code == SQLITE_OK && !(failed && is_busy);
        const bool loaded = is_whole || (failed && load(db, name) == SQLITE_OK);
        const Outcome got = run_query(db, sql);
        must_close(db);
        if (loaded && same_outcome(&got, &expected) && live_blocks() == blocks) continue;
        check(false, "loading %s, allocation %" PRId64 ": code %d, %" PRId64 " leaked, then %s",
              name, nth, code, live_blocks() - blocks, got.message);
        return;
    }
    check(expected.code == SQLITE_OK, "%s: %s", sql, expected.message);
}

int main(int count, char **arguments) {
    tests_interrupts = count > 1 && strcmp(arguments[1], "interrupts") == 0;
    const char *only = count > 2 ? arguments[2] : "";
    install_allocator();
    const bool tests_loading = !tests_interrupts && strstr("loading", only);
    for (int persistent = 0; persistent < 2 && tests_loading; persistent++) {
        for (int busy = 0; busy < 2; busy++) {
            test_loading("hexboard", "SELECT hex_q(5), q FROM hex_disk(0, 0, 1)", persistent, busy);
            test_loading("hexboard_import", "SELECT * FROM wesnoth_cells('Gg, Gg')", persistent,
                         busy);
        }
    }

    sqlite3 *boards[ENCODINGS];
    for (int i = 0; i < ENCODINGS; i++) {
        boards[i] = open_encoded(encodings[i]);
        add_samples(boards[i]);
    }
    check_every_function_is_in(boards[0], "sample_calls");
    const Texts rows = query_texts(boards[0], "SELECT sql, error FROM fault_queries");
    for (size_t i = 0; i < rows.count; i += 2)
        if (strstr(rows.items[i], only)) test_query(boards, rows.items[i], rows.items[i + 1]);
    free_texts(rows);
    if (strstr("hex_lock", only))
        test_query(boards, "SELECT hex_lock('main'), hex_sees(0, 0, 4, 0, 'rocks')", "");
    for (int i = 0; i < ENCODINGS; i++)
        must_close(boards[i]);
    printf("%" PRId64 " %s injected\n", fault_count,
           tests_interrupts ? "interrupts" : "allocation faults");
    return report();
}
