/* Times rivals side by side. */
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include "board.h"

#include <stddef.h>

/* A prepared statement, or a function of a peer. */
typedef struct Runner {
    sqlite3_stmt *statement;
    double (*function)(void *peer);
    void *peer;
    double answer, seconds; /* set by the race */
} Runner;

/* Runs them in turn, round after round, and gives each its median CPU time. Every run must repeat
 * its runner's first answer. Finalizes the statements. A query is raced cold. */
void race(Runner *runners, size_t count);

/* The same inside a write transaction, where no run can reuse the rows that the last one read. */
void race_cold(sqlite3 *db, Runner *runners, size_t count);

/* The same with a single run of each, for work that takes many seconds. */
void race_once(Runner *runners, size_t count);

/* The same for two queries in the sqlite3 shell, under its own timer. */
void race_in_shell(const char *shell, const char *extension, const char *const queries[2],
                   Runner runners[2]);

/* Runs a Python script and reads the numbers that it prints. `command` is the script's path under
 * tests/bench and its arguments; it comes from sqlite3_mprintf, and is freed. */
void read_python_figures(char *command, double *figures, size_t count);

#endif
