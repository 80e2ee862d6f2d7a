/* Prints results as the rows of Markdown tables, each beside the bound that it should keep to. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "race.h"

#include <stdbool.h>

enum {
    NO_TARGET = 0
};

typedef struct Report {
    const char *extension, *shell, *words;
    int32_t met, missed;
} Report;

/* From main's arguments: EXTENSION SHELL [WORDS]. */
Report report_start(int count, char **arguments);
void report_end(const Report *report);

/* Whether WORDS picks the row with this name. */
bool is_picked(const Report *report, const char *name);

/* Ends the program unless the two agree to twelve digits. */
void check_answer(const char *name, double got, double expected);

/* Rows under print_race_header: runners[0] is at least `target` times as fast as its rival, with
 * the same answer; or takes at most `target` times as long. */
void print_race_header(void);
void report_faster(Report *report, const char *name, const char *rival, const Runner runners[2],
                   double target);
void report_within(Report *report, const char *name, const char *rival, const Runner runners[2],
                   double target);

/* A row of three columns. */
void report_at_most(Report *report, const char *name, double figure, double target);

#endif
