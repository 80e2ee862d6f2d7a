#include "bind/call/columns.h"

static const char *const edge_columns[] = {"q INTEGER", "r INTEGER", "dir INTEGER",
                                           "material INTEGER"};

int32_t hb_column_count(const HbFunction *function) {
    if (function->result != HB_RESULT_ROWS) return function->result == HB_RESULT_EDGES ? 4 : 2;
    int32_t count = 0;
    while (count < HB_MAX_COLUMNS && function->columns[count])
        count++;
    return count;
}

const char *hb_column(const HbFunction *function, int32_t index) {
    return function->result == HB_RESULT_ROWS ? function->columns[index] : edge_columns[index];
}

size_t hb_column_name_size(const char *text) {
    return strcspn(text, " ,");
}

/* The index of the column whose name is the first `size` bytes of `name`, or -1. */
static int32_t find_result_column(const HbFunction *function, const char *name, size_t size) {
    for (int32_t i = 0; i < hb_column_count(function); i++) {
        const char *column = hb_column(function, i);
        if (hb_column_name_size(column) == size && memcmp(column, name, size) == 0) return i;
    }
    return -1;
}

bool hb_starts_with_cell(const HbFunction *function) {
    return find_result_column(function, "q", 1) == 0 && find_result_column(function, "r", 1) == 1;
}

bool hb_is_text_column(const HbFunction *function, int32_t index) {
    return strstr(hb_column(function, index), " TEXT") != NULL;
}

int32_t hb_column_order(const HbFunction *function, int32_t order[HB_MAX_COLUMNS]) {
    const char *names = function->result == HB_RESULT_ROWS    ? function->order
                        : function->result == HB_RESULT_EDGES ? "q, r, dir"
                                                              : "q, r";
    int32_t count = 0;
    while (names && *names) {
        const size_t size = hb_column_name_size(names);
        order[count] = find_result_column(function, names, size);
        HB_ASSERT(order[count] >= 0);
        count++;
        names += size + strspn(names + size, " ,");
    }
    return count;
}
