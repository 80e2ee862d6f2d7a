#include "core/terrain/radix_heap.h"

#include "core/base/bits.h"

static inline HbStatus list_radix_item(HbContext *context, HbRadixHeap *heap, HbPair item) {
    HB_ASSERT(item.key >= heap->last);
    HbPairs *list = &heap->at_last;
    if (item.key != heap->last) {
        const int32_t bit = hb_highest_bit(item.key ^ heap->last);
        list = &heap->above[bit];
        const uint64_t lowest = list->count ? heap->lowest[bit] : UINT64_MAX;
        heap->lowest[bit] = item.key < lowest ? item.key : lowest;
        heap->occupied |= hb_bit(bit);
    }
    HB_PUSH(context, *list, item);
    return HB_OK;
}

HbStatus hb_radix_push(HbContext *context, HbRadixHeap *heap, HbPair item) {
    return list_radix_item(context, heap, item);
}

HbStatus hb_radix_take(HbContext *context, HbRadixHeap *heap, uint64_t bound, uint64_t *value) {
    HB_ASSERT(bound >= heap->last);
    if (heap->at_last.count == 0) {
        if (!heap->occupied) return HB_DONE;
        const int32_t bit = hb_lowest_bit(heap->occupied);
        if (heap->lowest[bit] > bound) return HB_DONE;
        heap->last = heap->lowest[bit];
        heap->occupied ^= hb_bit(bit);
        HbPairs *list = &heap->above[bit];
        for (size_t i = 0; i < list->count; i++) {
            HB_TRY(list_radix_item(context, heap, list->items[i]));
            HB_TRY(hb_tick(context, 1));
        }
        list->count = 0;
    }
    *value = heap->at_last.items[--heap->at_last.count].value;
    return HB_OK;
}

void hb_radix_free(HbContext *context, HbRadixHeap *heap) {
    hb_free(context, heap->at_last.items);
    for (size_t i = 0; i < HB_COUNT_OF(heap->above); i++)
        hb_free(context, heap->above[i].items);
    *heap = (HbRadixHeap){0};
}
