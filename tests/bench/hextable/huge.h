/* A file of 100 million cells against one of a million. */
#ifndef BENCH_HUGE_H
#define BENCH_HUGE_H

#include "../kit/report.h"

/* Gives the exit status. */
int run_huge(Report *report);

/* A database with hexboard loaded, and nothing in it. */
Board open_hexboard_file(const char *extension, const char *path);

/* The CPU time that this process has used. */
double process_seconds(void);

#endif
