/* Uses of a hextable that could take far longer than their size suggests. */
#ifndef BENCH_CLIFFS_H
#define BENCH_CLIFFS_H

#include "../kit/report.h"

/* Rows under print_race_header. The board has the hextable `packed`, full of terrain. */
void race_cliffs(Report *report, const Board *board);

#endif
