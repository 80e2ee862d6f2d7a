/* A priority queue for keys that never fall below the last one taken, such as a rising level.
 *
 * An item is listed by the highest bit in which its key differs from the last one taken. So the
 * lowest key is always in the first list that is not empty, and taking it spreads that list over
 * earlier ones. Unlike a binary heap, this reads memory in order, however many items wait. */
#ifndef HB_CORE_RADIX_HEAP_H
#define HB_CORE_RADIX_HEAP_H

#include "core/base/sort.h"

/* Empty when zeroed. */
typedef struct HbRadixHeap {
    uint64_t last;     /* the key last taken */
    uint64_t occupied; /* a bit for each of `above` that is not empty */
    HbPairs at_last, above[64];
    uint64_t lowest[64]; /* key in each of those */
} HbRadixHeap;

HbStatus hb_radix_push(HbContext *context, HbRadixHeap *heap, HbPair item);

/* Takes an item with the lowest key, and gives its value. HB_DONE if no key is `bound` or less,
 * which is itself not below the last key taken. */
HbStatus hb_radix_take(HbContext *context, HbRadixHeap *heap, uint64_t bound, uint64_t *value);

/* Leaves it empty, and ready for any key. */
void hb_radix_free(HbContext *context, HbRadixHeap *heap);

#endif
