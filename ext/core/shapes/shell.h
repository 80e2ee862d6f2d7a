/* Shells: the squared distances that occur between two cell centres, times four. */
#ifndef HB_CORE_SHELL_H
#define HB_CORE_SHELL_H

#include "core/base/context.h"

enum {
    HB_SHELL_PER_NORM = 12
};

/* The largest shell up to `bound`, which is any from 0 up. Takes about its cube root in steps. */
HbStatus hb_shell_at_most(HbContext *context, int64_t bound, int64_t *shell);

/* The shells not yet read, a bit for each norm. */
typedef struct HbShells {
    uint64_t *words;
    size_t word_count, next_word;
} HbShells;

/* Every shell up to `bound`, which is any from 0 up. They count against the cell limit. */
HbStatus hb_list_shells(HbContext *context, int64_t bound, HbShells *shells);

/* Shells come in ascending order. */
bool hb_next_shell(HbShells *shells, int64_t *shell);

#endif
