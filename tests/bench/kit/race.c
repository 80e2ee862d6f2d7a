/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
#define _POSIX_C_SOURCE 200809L

#include "race.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    ROUNDS = 9,
    MOST_RUNNERS = 4
};

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static int compare_seconds(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double times[ROUNDS]) {
    qsort(times, ROUNDS, sizeof *times, compare_seconds);
    return times[ROUNDS / 2];
}

static double run_once(const Runner *runner) {
    return runner->statement ? statement_answer(runner->statement) : runner->function(runner->peer);
}

/* Quick work is repeated until there is enough of it to time. */
static double time_one_round(const Runner *runner) {
    const double start = cpu_seconds();
    double elapsed = 0;
    int32_t runs = 0;
    while (elapsed < 0.03) {
        if (run_once(runner) != runner->answer) give_up("race", "an answer changed");
        runs++;
        elapsed = cpu_seconds() - start;
    }
    return elapsed / runs;
}

static void run_rounds(Runner *runners, size_t count) {
    double times[MOST_RUNNERS][ROUNDS];
    for (size_t i = 0; i < count; i++)
        runners[i].answer = run_once(&runners[i]);
    for (size_t round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < count; i++)
            times[i][round] = time_one_round(&runners[i]);
    for (size_t i = 0; i < count; i++) {
        runners[i].seconds = median(times[i]);
        sqlite3_finalize(runners[i].statement);
    }
}

void race_cold(sqlite3 *db, Runner *runners, size_t count) {
    if (sqlite3_exec(db, "BEGIN IMMEDIATE", NULL, NULL, NULL)) give_up("race", sqlite3_errmsg(db));
    run_rounds(runners, count);
    if (sqlite3_exec(db, "COMMIT", NULL, NULL, NULL)) give_up("race", sqlite3_errmsg(db));
}

void race(Runner *runners, size_t count) {
    if (runners->statement && sqlite3_stmt_readonly(runners->statement))
        race_cold(sqlite3_db_handle(runners->statement), runners, count);
    else
        run_rounds(runners, count);
}

void race_once(Runner *runners, size_t count) {
    for (Runner *runner = runners; runner < runners + count; runner++) {
        const double start = cpu_seconds();
        runner->answer = run_once(runner);
        runner->seconds = cpu_seconds() - start;
        sqlite3_finalize(runner->statement);
    }
}

static double number_after(const char *line, const char *word) {
    const char *found = strstr(line, word);
    if (!found) give_up("the shell's timer", line);
    return strtod(found + strlen(word), NULL);
}

void race_in_shell(const char *shell, const char *extension, const char *const queries[2],
                   Runner runners[2]) {
    sqlite3_str *text = sqlite3_str_new(NULL);
    sqlite3_str_appendf(text, "%s -batch -list -init /dev/null <<'END'\n.load %s\n.timer on\n",
                        shell, extension);
    for (size_t round = 0; round < ROUNDS; round++)
        sqlite3_str_appendf(text, "%s;\n%s;\n", queries[0], queries[1]);
    sqlite3_str_appendall(text, "END\n");
    char *command = sqlite3_str_finish(text);
    FILE *output = command ? popen(command, "r") : NULL;
    if (!output) give_up(shell, "cannot be run");

    double times[2][ROUNDS];
    for (size_t run = 0; run < (size_t)2 * ROUNDS; run++) {
        char answer[200];
        char timer[200];
        if (!fgets(answer, sizeof answer, output) || !fgets(timer, sizeof timer, output))
            give_up(shell, "stopped early");
        runners[run % 2].answer = strtod(answer, NULL);
        times[run % 2][run / 2] = number_after(timer, "user") + number_after(timer, "sys");
    }
    pclose(output);
    sqlite3_free(command);
    runners[0].seconds = median(times[0]);
    runners[1].seconds = median(times[1]);
}

void read_python_figures(char *command, double *figures, size_t count) {
    char *line = command ? sqlite3_mprintf("/usr/bin/python3 -B tests/bench/%s", command) : NULL;
    FILE *output = line ? popen(line, "r") : NULL;
    if (!output) give_up("Python", "cannot be run");
    for (size_t i = 0; i < count; i++) {
        char word[64];
        if (fscanf(output, "%63s", word) != 1) give_up(command, "stopped early");
        figures[i] = strtod(word, NULL);
    }
    pclose(output);
    sqlite3_free(line);
    sqlite3_free(command);
}
