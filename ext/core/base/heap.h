/* A binary heap: a priority queue for any keys. Equal keys come out in no stated order. */
#ifndef HB_CORE_HEAP_H
#define HB_CORE_HEAP_H

#include "core/base/sort.h"

typedef struct HbHeapItem {
    uint64_t key;
    void *pointer; /* this and `number` are the caller's */
    uint64_t number;
} HbHeapItem;

/* Empty when zeroed. items[0] has the lowest key. */
typedef HB_ARRAY(HbHeapItem) HbHeap;

static inline HbStatus hb_heap_push(HbContext *context, HbHeap *heap, HbHeapItem item) {
    HB_TRY(HB_RESERVE(context, *heap, heap->count + 1));
    HbHeapItem *items = heap->items;
    size_t at = heap->count++;
    for (; at > 0 && item.key < items[(at - 1) / 2].key; at = (at - 1) / 2)
        items[at] = items[(at - 1) / 2];
    items[at] = item;
    return HB_OK;
}

/* Removes and gives the item with the lowest key. */
static inline HbHeapItem hb_heap_pop(HbHeap *heap) {
    HB_ASSERT(heap->count > 0);
    HbHeapItem *items = heap->items;
    const size_t count = --heap->count;
    const HbHeapItem first = items[0];
    const HbHeapItem last = items[count];
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += items[child + 1].key < items[child].key;
        if (items[child].key >= last.key) break;
        items[at] = items[child];
    }
    items[at] = last;
    return first;
}

#endif
