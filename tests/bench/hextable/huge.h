/* A file of 100 million cells against one of a million. */
#ifndef BENCH_HUGE_H
#define BENCH_HUGE_H

#include "../kit/report.h"

/* Gives the exit status. */
int run_huge(Report *report);

/* The CPU time that this process has used. */
double process_seconds(void);

#endif
