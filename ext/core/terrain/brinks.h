/* The cells that wait for a rising level to reach them, lowest first: a radix heap.
 *
 * A cell is listed by the highest bit in which its level differs from the last one taken. So the
 * lowest level is always in the first list that is not empty, and taking it spreads that list over
 * earlier ones. Unlike a binary heap, this reads memory in order, however many cells wait. */
#ifndef HB_CORE_BRINKS_H
#define HB_CORE_BRINKS_H

#include "core/base/sort.h"

/* Empty when zeroed. Each pair is a level, as bits that sort as levels do, and a cell. */
typedef struct HbBrinks {
    uint64_t last;     /* the level last taken */
    uint64_t occupied; /* a bit for each of `above` that is not empty */
    HbPairs at_last, above[64];
} HbBrinks;

/* The level is finite, and not below the last one taken. */
HbStatus hb_push_brink(HbContext *context, HbBrinks *brinks, double level, uint32_t cell);

/* HB_DONE if none is left. */
HbStatus hb_take_brink(HbContext *context, HbBrinks *brinks, uint32_t *cell);

void hb_free_brinks(HbContext *context, HbBrinks *brinks);

#endif
