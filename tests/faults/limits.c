/* Runs the calls of limits.sql in 1.5 GB of address space. Times are this thread's CPU time, which
 * does not grow while a busy machine runs something else. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include "host.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

static const rlim_t address_space = 1500000000;
static const double refusal_seconds = 5, stop_seconds = 0.1;

/* A call that has filled its memory must also hand it back, which takes Linux 0.1 s a gigabyte. */
static const double full_memory_stop_seconds = 0.35;

/* What every allowed time is multiplied by. */
static double slack = 1;

static double slowest_refusal, slowest_stop, slowest_full_stop;
static bool is_verbose;

static double seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static double cpu_seconds(void) {
    return seconds(CLOCK_THREAD_CPUTIME_ID);
}

/* Leaves out the kernel, whose price for a fresh gigabyte swings by seconds on a virtual machine.
 */
static double user_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_utime.tv_sec + 1e-6 * (double)usage.ru_utime.tv_usec;
}

/* Values ----------------------------------------------------------------------------------------*/

static sqlite3_stmt *prepare_with_values(sqlite3 *db, const char *sql);

/* The query of a big value, stepped to its row. */
static sqlite3_stmt *make_value(sqlite3 *db, const char *name) {
    char *sql = sqlite3_mprintf("SELECT sql FROM big_values WHERE name = %Q", name);
    const Texts maker = query_texts(db, sql);
    sqlite3_free(sql);
    if (maker.count != 1) give_up(name, "is not in big_values");
    sqlite3_stmt *statement = prepare_with_values(db, maker.items[0]);
    if (sqlite3_step(statement) != SQLITE_ROW) give_up(name, sqlite3_errmsg(db));
    free_texts(maker);
    return statement;
}

/* The value that `big_values` names. It is made on first use, and kept. */
static sqlite3_value *big_value(sqlite3 *db, const char *name) {
    static struct {
        char name[32];
        sqlite3_value *value;
    } made[64];
    size_t at = 0;
    while (made[at].name[0] && strcmp(made[at].name, name) != 0)
        if (++at == sizeof made / sizeof *made) give_up(name, "is one big value too many");
    if (made[at].value) return made[at].value;
    (void)snprintf(made[at].name, sizeof made[at].name, "%s", name);
    sqlite3_stmt *statement = make_value(db, name);
    made[at].value = sqlite3_value_dup(sqlite3_column_value(statement, 0));
    sqlite3_finalize(statement);
    if (!made[at].value) give_up(name, "does not fit in memory");
    return made[at].value;
}

static sqlite3_stmt *prepare_with_values(sqlite3 *db, const char *sql) {
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(db, sql, -1, &statement, NULL) != SQLITE_OK)
        give_up(sql, sqlite3_errmsg(db));
    for (int i = 1; i <= sqlite3_bind_parameter_count(statement); i++) {
        sqlite3_value *value = big_value(db, sqlite3_bind_parameter_name(statement, i));
        if (sqlite3_value_type(value) == SQLITE_BLOB)
            sqlite3_bind_blob(statement, i, sqlite3_value_blob(value), sqlite3_value_bytes(value),
                              SQLITE_STATIC);
        else
            sqlite3_bind_text(statement, i, (const char *)sqlite3_value_text(value), -1,
                              SQLITE_STATIC);
    }
    return statement;
}

/* Readings ----------------------------------------------------------------------------------------
 * A progress handler runs wherever an interrupt can be noticed. Each such place is a moment, and
 * the time between two of them is a stretch. */

typedef struct Reading {
    Outcome outcome;
    int64_t moments;
    double seconds, user_seconds;
    double stretch; /* the longest one, or the time from the interrupt to the end */
} Reading;

typedef struct Watch {
    sqlite3 *db;
    int64_t interrupt_moment; /* 0 for none */
    double wall_mark, cpu_mark;
    Reading reading;
} Watch;

static void end_stretch(Watch *watch) {
    const double now = cpu_seconds();
    watch->reading.stretch = fmax(watch->reading.stretch, now - watch->cpu_mark);
    watch->cpu_mark = now;
}

/* The CPU clock is slow to read, so the wall clock says when it is worth reading. */
static int time_stretches(void *state) {
    Watch *watch = state;
    const double wall = seconds(CLOCK_MONOTONIC_COARSE);
    if (wall != watch->wall_mark) end_stretch(watch);
    watch->wall_mark = wall;
    watch->reading.moments++;
    return 0;
}

static int interrupt_at_moment(void *state) {
    Watch *watch = state;
    if (++watch->reading.moments != watch->interrupt_moment) return 0;
    watch->cpu_mark = cpu_seconds();
    sqlite3_interrupt(watch->db);
    return 0;
}

static Reading read_once(sqlite3_stmt *statement, int64_t interrupt_moment) {
    const double start = cpu_seconds();
    const double user_start = user_seconds();
    Watch watch = {.db = sqlite3_db_handle(statement),
                   .interrupt_moment = interrupt_moment,
                   .cpu_mark = start};
    sqlite3_progress_handler(watch.db, INSTRUCTIONS_IN_A_POLL,
                             interrupt_moment ? interrupt_at_moment : time_stretches, &watch);
    watch.reading.outcome = run_statement(statement);
    sqlite3_progress_handler(watch.db, 0, NULL, NULL);
    end_stretch(&watch);
    watch.reading.seconds = watch.cpu_mark - start;
    watch.reading.user_seconds = user_seconds() - user_start;
    return watch.reading;
}

static bool filled_memory(const Reading *reading) {
    return strstr(reading->outcome.message, "over the memory limit");
}

static bool stops_in_time(const Reading *reading) {
    return reading->stretch <=
           slack * (filled_memory(reading) ? full_memory_stop_seconds : stop_seconds);
}

/* A busy machine can only add time, so a slow reading is taken again and the best is kept. */
static Reading take_reading(sqlite3_stmt *statement, int64_t interrupt_moment, double allowed) {
    enum {
        MOST_READINGS = 4
    };
    Reading best = read_once(statement, interrupt_moment);
    for (int i = 1; i < MOST_READINGS && (best.user_seconds > allowed || !stops_in_time(&best));
         i++) {
        const Reading next = read_once(statement, interrupt_moment);
        best.seconds = fmin(best.seconds, next.seconds);
        best.user_seconds = fmin(best.user_seconds, next.user_seconds);
        best.stretch = fmin(best.stretch, next.stretch);
    }
    double *slowest = filled_memory(&best) ? &slowest_full_stop : &slowest_stop;
    *slowest = fmax(*slowest, best.stretch);
    return best;
}

/* Tests -----------------------------------------------------------------------------------------*/

static Reading test_whole_run(sqlite3_stmt *statement, double allowed) {
    const char *sql = sqlite3_sql(statement);
    const Reading run = take_reading(statement, 0, allowed);
    if (is_verbose)
        printf("%5.2f s, longest stretch %3.0f ms: %s\n", run.seconds, 1000 * run.stretch, sql);
    check(stops_in_time(&run), "%s\n  would ignore an interrupt for %.0f ms", sql,
          1000 * run.stretch);
    return run;
}

static void test_refusal(sqlite3_stmt *statement, const char *name) {
    const Reading run = test_whole_run(statement, slack * refusal_seconds);
    const char *message = run.outcome.message;
    slowest_refusal = fmax(slowest_refusal, run.seconds);
    check(run.outcome.code == SQLITE_ERROR && strncmp(message, name, strlen(name)) == 0 &&
              strstr(message, "limit") && run.user_seconds <= slack * refusal_seconds,
          "%s\n  after %.1f s: %s", sqlite3_sql(statement), run.seconds, message);
}

static void test_interrupt(sqlite3_stmt *statement, const char *name) {
    enum {
        MOMENTS_OF_A_BRIEF_CALL = 16 /* which may well finish before it looks again */
    };
    const char *sql = sqlite3_sql(statement);
    const Reading whole = test_whole_run(statement, INFINITY);
    if (!check(whole.outcome.code == SQLITE_OK, "%s\n  %s", sql, whole.outcome.message)) return;
    if (whole.moments <= MOMENTS_OF_A_BRIEF_CALL) return;
    const Reading cut = take_reading(statement, whole.moments / 3, INFINITY);
    check(cut.outcome.code == SQLITE_INTERRUPT && stops_in_time(&cut),
          "%s\n  %s ended %.0f ms after an interrupt: %s", sql, name, 1000 * cut.stretch,
          cut.outcome.message);
}

static void test_calls(sqlite3 *db, const char *list, const char *only,
                       void (*test)(sqlite3_stmt *, const char *name)) {
    const Texts rows = query_texts(db, list);
    for (size_t i = 0; i < rows.count; i += 2) {
        if (!strstr(rows.items[i], only)) continue;
        sqlite3_stmt *statement = prepare_with_values(db, rows.items[i]);
        test(statement, rows.items[i + 1]);
        sqlite3_finalize(statement);
    }
    free_texts(rows);
}

int main(int count, char **arguments) {
    const char *only = count > 1 ? arguments[1] : "";
    is_verbose = *only != '\0';
    if (count > 2) slack = strtod(arguments[2], NULL);
    if (setrlimit(RLIMIT_AS, &(struct rlimit){address_space, address_space}) != 0)
        give_up("setrlimit", "the cap was refused");
    sqlite3 *db = open_loaded();
    must_run_file(db, "tests/faults/limits.sql");
    must_run_files(db, "tests/faults/limits/*.sql");
    check_every_function_is_in(db, "limit_tested");
    test_calls(db, "SELECT sql, name FROM limit_queries WHERE is_refused", only, test_refusal);
    test_calls(db, "SELECT sql, name FROM limit_queries WHERE NOT is_refused", only,
               test_interrupt);
    must_close(db);
    printf("slowest refusal %.1f s, slowest stop %.0f ms, or %.0f ms with full memory\n",
           slowest_refusal, 1000 * slowest_stop, 1000 * slowest_full_stop);
    return report();
}
