/* What the C test programs share. Each runs from the project's root, and loads the real loadables
 * from the folder that HEXBOARD_BUILD names. */
#ifndef HB_TESTS_HOST_H
#define HB_TESTS_HOST_H

#include <sqlite3.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A progress handler with this period runs once each time that hexboard looks for an interrupt. */
enum {
    INSTRUCTIONS_IN_A_POLL = 4
};

typedef struct Outcome {
    int code; /* SQLITE_OK if it ran to its end */
    int64_t rows;
    uint64_t digest; /* of every value in every row */
    char message[400];
} Outcome;

typedef struct Texts {
    char **items;
    size_t count;
} Texts;

/* Ends the program, for a failure of the test's own set-up. */
_Noreturn void give_up(const char *what, const char *why);

/* An empty database in memory that has the shell's readfile(), and neither loadable. */
sqlite3 *open_bare(void);

/* `name` is "hexboard" or "hexboard_import". Returns an SQLite result code. */
int load(sqlite3 *db, const char *name);

/* The same database with both loadables. */
sqlite3 *open_loaded(void);

void must_run(sqlite3 *db, const char *sql);
void must_run_file(sqlite3 *db, const char *path);
void must_run_files(sqlite3 *db, const char *pattern);
void must_close(sqlite3 *db);

/* Makes the tables of samples.sql and sample_calls.sql. */
void add_sample_calls(sqlite3 *db);

/* Those, and the table of queries.sql. */
void add_samples(sqlite3 *db);

/* Every value that the query gives, row after row, in memory that is not SQLite's. */
Texts query_texts(sqlite3 *db, const char *sql);
void free_texts(Texts texts);

/* Binds each :name to that column of the samples' table as_packed. run_query does this too. */
void bind_samples(sqlite3_stmt *statement);

/* Steps the statement to its end, and resets it. */
Outcome run_statement(sqlite3_stmt *statement);
Outcome run_query(sqlite3 *db, const char *sql);
bool same_outcome(const Outcome *a, const Outcome *b);

/* Counts one test, and prints it if it failed. */
bool check(bool passed, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* One test for each function in hex_functions: `view` has a row with its name and arguments. */
void check_every_function_is_in(sqlite3 *db, const char *view);

/* Prints "N passed, N failed" and gives the exit status. */
int report(void);

#endif
