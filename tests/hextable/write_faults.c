/* Usage: write_faults FILE [TEXT], where TEXT picks the writes or faults whose names hold it.
 *
 * Runs each write of writes.sql with a fault at its Nth chance, for N = 1, 2 and on. After an error
 * it commits anyway, as a careless program would. The file must then pass every check, and hold
 * what it did before the transaction or before the statement that failed, or the finished work. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include "../faults/allocator.h"
#include "../faults/host.h"
#include "failing_disk.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum Cause {
    NO_MEMORY,
    PROGRESS_HANDLER,
    INTERRUPT,
    DISK
} Cause;

typedef struct Fault {
    const char *name;
    Cause cause;
    int code; /* that the statement must fail with */
    bool is_lasting;
    DiskFault disk;
    bool in_wal;
} Fault;

static const Fault faults[] = {
    {"one failed allocation", NO_MEMORY, .code = SQLITE_NOMEM},
    {"no more memory", NO_MEMORY, SQLITE_NOMEM, .is_lasting = true},
    {"a progress handler", PROGRESS_HANDLER, .code = SQLITE_INTERRUPT},
    {"an interrupt", INTERRUPT, .code = SQLITE_INTERRUPT},
    {"one I/O error", DISK, SQLITE_IOERR, .disk = DISK_ERROR},
    {"one I/O error in WAL mode", DISK, SQLITE_IOERR, .disk = DISK_ERROR, .in_wal = true},
    {"a broken disk", DISK, SQLITE_IOERR, .disk = DISK_BROKEN},
    {"a full disk", DISK, SQLITE_FULL, .disk = DISK_FULL},
    {"a full disk in WAL mode", DISK, SQLITE_FULL, .disk = DISK_FULL, .in_wal = true},
    {"a killed writer", DISK, .disk = DISK_KILL},
    {"a killed writer in WAL mode", DISK, .disk = DISK_KILL, .in_wal = true}};

enum {
    MOST_STATEMENTS = 12
};

typedef struct Write {
    const char *name;
    const char *statements[MOST_STATEMENTS];
    size_t count;
    uint64_t contents[MOST_STATEMENTS + 1]; /* if it is committed after so many statements */
} Write;

static const char *disk_path;
static sqlite3 *original;
static int64_t fault_count;

/* The file ------------------------------------------------------------------------------------- */

static sqlite3 *open_file(const char *path) {
    sqlite3 *db = NULL;
    if (sqlite3_open(path, &db) != SQLITE_OK ||
        sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 1, NULL) != SQLITE_OK ||
        load(db, "hexboard") != SQLITE_OK)
        give_up(path, sqlite3_errmsg(db));
    must_run(db, "PRAGMA page_size = 512; PRAGMA cache_size = 1");
    return db;
}

static void restore_file(sqlite3 *db) {
    sqlite3_backup *backup = sqlite3_backup_init(db, "main", original, "main");
    sqlite3_backup_step(backup, -1);
    if (sqlite3_backup_finish(backup) != SQLITE_OK) give_up("restoring", sqlite3_errmsg(db));
    must_run(db, "SELECT * FROM other");
    sqlite3_db_release_memory(db);
}

/* A digest of the rows and the index of every hextable; 0 if one of them fails its check. */
static uint64_t file_contents(sqlite3 *db) {
    const Texts queries = query_texts(
        db, "SELECT format(column1, name, name) FROM sqlite_schema, (VALUES"
            " ('INSERT INTO %s(%s) VALUES (''check'')'), ('SELECT %Q, * FROM %s'),"
            " ('SELECT cells, index_state FROM hextable_info(%Q)')) WHERE rootpage = 0"
            " UNION ALL VALUES ('SELECT * FROM other'), ('SELECT count(*) FROM sqlite_schema')");
    uint64_t digest = 1;
    for (size_t i = 0; i < queries.count && digest; i++) {
        const Outcome got = run_query(db, queries.items[i]);
        if (got.code != SQLITE_OK) printf("%s: %s\n", queries.items[i], got.message);
        digest = got.code == SQLITE_OK ? digest * 31 + got.digest : 0;
    }
    free_texts(queries);
    return digest;
}

/* Runs up to `count` statements, and gives how many succeeded. */
static size_t run_statements(sqlite3 *db, const Write *write, size_t count, int *code) {
    size_t done = 0;
    *code = SQLITE_OK;
    while (done < count &&
           (*code = sqlite3_exec(db, write->statements[done], NULL, NULL, NULL)) == SQLITE_OK)
        done++;
    return done;
}

static void commit_anyway(sqlite3 *db) {
    if (!sqlite3_get_autocommit(db)) sqlite3_exec(db, "COMMIT", NULL, NULL, NULL);
    if (!sqlite3_get_autocommit(db)) must_run(db, "ROLLBACK");
}

static Write learn_write(const char *name, char *script) {
    Write write = {.name = name};
    for (char *line = strtok(script, "\n"); line; line = strtok(NULL, "\n"))
        write.statements[write.count++] = line;
    sqlite3 *db = open_file(":memory:");
    for (size_t count = 0; count <= write.count; count++) {
        int code = SQLITE_OK;
        restore_file(db);
        if (run_statements(db, &write, count, &code) < count) give_up(name, sqlite3_errmsg(db));
        if (!sqlite3_get_autocommit(db)) must_run(db, "COMMIT");
        write.contents[count] = file_contents(db);
        if (!write.contents[count]) give_up(name, "fails its check with no fault");
    }
    must_close(db);
    return write;
}

/* Faults --------------------------------------------------------------------------------------- */

typedef struct Stopper {
    sqlite3 *to_interrupt; /* or NULL, for the handler's own request */
    int64_t countdown;
} Stopper;

static int stop_when_due(void *state) {
    Stopper *stopper = state;
    if (--stopper->countdown != 0) return false;
    if (stopper->to_interrupt) sqlite3_interrupt(stopper->to_interrupt);
    return !stopper->to_interrupt;
}

typedef struct Attempt {
    bool was_struck;
    size_t done; /* statements */
    int code;
    char message[200];
} Attempt;

static Attempt attempt_write(sqlite3 *db, const Write *write, const Fault *fault, int64_t nth) {
    Stopper stopper = {fault->cause == INTERRUPT ? db : NULL, nth};
    if (fault->cause == NO_MEMORY)
        start_failing(nth, fault->is_lasting);
    else if (fault->cause == DISK)
        start_disk_fault(fault->disk, nth);
    else
        sqlite3_progress_handler(db, 1, stop_when_due, &stopper);
    Attempt attempt;
    attempt.done = run_statements(db, write, write->count, &attempt.code);
    (void)snprintf(attempt.message, sizeof attempt.message, "%s", sqlite3_errmsg(db));
    attempt.was_struck = fault->cause == NO_MEMORY ? stop_failing()
                         : fault->cause == DISK    ? stop_disk_fault()
                                                   : stopper.countdown <= 0;
    sqlite3_progress_handler(db, 0, NULL, NULL);
    commit_anyway(db);
    return attempt;
}

/* No connection may be open across a fork. A killed write counts as failing at its commit. */
static Attempt attempt_in_child(sqlite3 **db, const Write *write, const Fault *fault, int64_t nth) {
    must_close(*db);
    const pid_t child = fork();
    if (child == 0) _exit(attempt_write(open_file(disk_path), write, fault, nth).code != SQLITE_OK);
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child || (WIFEXITED(status) && status != 0))
        give_up(write->name, "the child failed");
    *db = open_file(disk_path);
    return (Attempt){.was_struck = WIFSIGNALED(status), .done = write->count - WIFSIGNALED(status)};
}

static bool is_allowed(const Write *write, const Fault *fault, Attempt attempt, uint64_t contents) {
    const uint64_t finished = write->contents[write->count];
    if (attempt.done == write->count) return contents == finished;
    /* ALTER TABLE reports an interrupt as an error in the table. */
    if (attempt.code != fault->code && !strstr(attempt.message, ": interrupted")) return false;
    /* SQLite may report an error from a commit that took effect, and an interrupt from any
     * statement that did. */
    const bool may_have_run = attempt.done + 1 == write->count || fault->code == SQLITE_INTERRUPT;
    return contents == write->contents[0] || contents == write->contents[attempt.done] ||
           (may_have_run && contents == write->contents[attempt.done + 1]);
}

/* Where the chances are many and alike, only some are taken. */
static int64_t next_chance(const Fault *fault, int64_t nth) {
    if (fault->disk == DISK_KILL) return nth + 1 + nth / 2;
    return nth + 1 + nth / (fault->code == SQLITE_INTERRUPT ? 16 : 200);
}

static void test_write(const Write *write, const Fault *fault) {
    const int64_t blocks = live_blocks();
    sqlite3 *db = open_file(fault->cause == DISK ? disk_path : ":memory:");
    must_run(db, fault->in_wal ? "PRAGMA journal_mode = WAL" : "PRAGMA journal_mode = DELETE");
    Attempt attempt = {.was_struck = true};
    bool passed = true;
    int64_t nth = 0;
    while (passed && attempt.was_struck) {
        nth = next_chance(fault, nth);
        restore_file(db);
        attempt = fault->disk == DISK_KILL ? attempt_in_child(&db, write, fault, nth)
                                           : attempt_write(db, write, fault, nth);
        fault_count += attempt.was_struck;
        passed = is_allowed(write, fault, attempt, file_contents(db));
    }
    must_close(db);
    check(passed && nth > 1, "%s, %s at chance %" PRId64 ": code %d after %zu statements, %s",
          write->name, fault->name, nth, attempt.code, attempt.done, attempt.message);
    check(live_blocks() == blocks, "%s, %s: leaked %" PRId64 " blocks", write->name, fault->name,
          live_blocks() - blocks);
}

int main(int count, char **arguments) {
    if (count < 2) give_up("usage", "write_faults FILE [TEXT]");
    disk_path = arguments[1];
    const char *only = count > 2 ? arguments[2] : "";
    install_allocator();
    install_failing_disk();
    original = open_loaded();
    must_run_file(original, "tests/hextable/writes.sql");
    const Texts rows = query_texts(original, "SELECT name, script FROM writes");
    for (size_t i = 0; i < rows.count; i += 2) {
        const Write write = learn_write(rows.items[i], rows.items[i + 1]);
        for (const Fault *fault = faults; fault < faults + sizeof faults / sizeof *faults; fault++)
            if (strstr(write.name, only) || strstr(fault->name, only)) test_write(&write, fault);
    }
    free_texts(rows);
    must_close(original);
    printf("%" PRId64 " faults injected\n", fault_count);
    return report();
}
