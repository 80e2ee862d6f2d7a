/* Arcs: the cells whose centres lie within a circle about a cell's centre. */
#ifndef HB_CORE_ARC_H
#define HB_CORE_ARC_H

#include "core/base/context.h"
#include "core/packed/packed.h"

/* For any shell from 0 up, whether or not a cell lies on it. */
HbStatus hb_arc_fill(HbContext *context, HbCell centre, int64_t shell, HbPacked *set);

/* The shell of the set's cell that is farthest from `centre`; -1 for an empty set. */
HbStatus hb_farthest_shell(HbContext *context, const HbPacked *set, HbCell centre, int64_t *shell);

/* `centre` means something only if the set is exactly an arc. */
HbStatus hb_arc_centre(HbContext *context, const HbPacked *set, bool *is_arc, HbCell *centre);

/* Shells --------------------------------------------------------------------------------------- */

/* A shell is four times a squared distance that occurs between two cell centres. */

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
