/* An aggregate's rows, of which the last one for each key counts. */
#ifndef HB_DRAW_LATEST_H
#define HB_DRAW_LATEST_H

#include "core/base/sort.h"

/* Empty when zeroed. */
typedef struct HbLatest {
    HbPairs pairs;
    size_t settled; /* how many were left by the last hb_latest_settle */
} HbLatest;

HbStatus hb_latest_put(HbContext *context, HbLatest *latest, uint64_t key, uint64_t value);

/* Leaves one pair for each key, ascending, and checks their number against the cell limit. */
HbStatus hb_latest_settle(HbContext *context, HbLatest *latest);

#endif
