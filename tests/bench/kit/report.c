#include "report.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

Report report_start(int count, char **arguments) {
    if (count < 3) give_up("usage", "run EXTENSION SHELL [WORDS]");
    return (Report){
        .extension = arguments[1], .shell = arguments[2], .words = count > 3 ? arguments[3] : ""};
}

void report_end(const Report *report) {
    printf("\nTargets met: %d of %d\n", report->met, report->met + report->missed);
}

bool is_picked(const Report *report, const char *name) {
    return strstr(name, report->words) != NULL;
}

void print_race_header(void) {
    puts("| Work | hexboard | Against | Its time | Measured | Target |\n|---|---|---|---|---|---|");
}

void check_answer(const char *name, double got, double expected) {
    if (fabs(got - expected) > 1e-12 * fabs(expected)) give_up(name, "the answers differ");
}

static void end_row(Report *report, bool met) {
    *(met ? &report->met : &report->missed) += 1;
    printf("%s |\n", met ? "" : " **missed**");
    (void)fflush(stdout);
}

static void print_times(const char *name, const char *rival, const Runner runners[2]) {
    printf("| %s | %.3g ms | %s | %.3g ms | ", name, 1e3 * runners[0].seconds, rival,
           1e3 * runners[1].seconds);
}

void report_faster(Report *report, const char *name, const char *rival, const Runner runners[2],
                   double target) {
    check_answer(name, runners[0].answer, runners[1].answer);
    const double ratio = runners[1].seconds / runners[0].seconds;
    print_times(name, rival, runners);
    printf("%.*f× faster | ", ratio < 2 ? 2 : ratio < 100, ratio);
    if (target == NO_TARGET) {
        puts("none |");
        return;
    }
    printf("%g× faster", target);
    end_row(report, ratio >= target);
}

void report_within(Report *report, const char *name, const char *rival, const Runner runners[2],
                   double target) {
    const double ratio = runners[0].seconds / runners[1].seconds;
    print_times(name, rival, runners);
    printf("%.2f× the time | ", ratio);
    if (target == NO_TARGET) {
        puts("none |");
        return;
    }
    printf("within %g×", target);
    end_row(report, ratio <= target);
}

void report_at_most(Report *report, const char *name, double figure, double target) {
    printf("| %s | %.3g | %g", name, figure, target);
    end_row(report, figure <= target);
}
