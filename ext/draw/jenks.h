/* Natural breaks: the classes whose values lie closest to their own means, by summed squares. */
#ifndef HB_DRAW_JENKS_H
#define HB_DRAW_JENKS_H

#include "core/base/context.h"

typedef struct HbTally {
    double value;
    uint64_t count; /* of cells that have it */
} HbTally;

/* Distinct values, ascending. */
typedef HB_ARRAY(HbTally) HbTallies;

/* Sets starts[i] to the first tally of class i. `classes` is from 1 to the number of tallies. */
HbStatus hb_jenks(HbContext *context, const HbTallies *tallies, size_t classes, size_t *starts);

#endif
