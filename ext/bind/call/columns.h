/* The columns that a function has in FROM. */
#ifndef HB_BIND_COLUMNS_H
#define HB_BIND_COLUMNS_H

#include "bind/call/function.h"

static inline bool hb_works_in_from(const HbFunction *function) {
    return function->result >= HB_RESULT_CELL && !function->finish;
}

int32_t hb_column_count(const HbFunction *function);

/* As declared: "q INTEGER". */
const char *hb_column(const HbFunction *function, int32_t index);

/* The length of the name at the start of a declaration or a list. */
size_t hb_column_name_size(const char *text);

/* Writes the indexes of the columns that rows ascend by, and returns how many there are. */
int32_t hb_column_order(const HbFunction *function, int32_t order[HB_MAX_COLUMNS]);

#endif
