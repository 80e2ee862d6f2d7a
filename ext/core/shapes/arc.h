/* Arcs: the cells whose centres lie within a circle about a cell's centre. */
#ifndef HB_CORE_ARC_H
#define HB_CORE_ARC_H

#include "core/packed/packed.h"

/* For any shell from 0 up, whether or not a cell lies on it. */
HbStatus hb_arc_fill(HbContext *context, HbCell centre, int64_t shell, HbPacked *set);

/* The shell of the set's cell that is farthest from `centre`; -1 for an empty set. */
HbStatus hb_farthest_shell(HbContext *context, const HbPacked *set, HbCell centre, int64_t *shell);

/* `centre` means something only if the set is exactly an arc. */
HbStatus hb_arc_centre(HbContext *context, const HbPacked *set, bool *is_arc, HbCell *centre);

#endif
