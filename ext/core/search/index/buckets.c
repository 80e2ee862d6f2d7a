#include "core/search/index/buckets.h"

#include <math.h>

/* Finite, so that a key equal to the floor still has a bucket. */
#define FINEST_BUCKET_SCALE 0x1p1000

/* Keys that tie but for rounding then share the bucket, as do those whole widths further on. */
static void centre_bucket_on(HbBuckets *queue, double key) {
    queue->floor = key - 0.5 / queue->scale;
    if (hb_buckets_ahead(queue, key) >= 1) queue->floor = key;
}

void hb_start_buckets(HbBuckets *queue, HbContext *context, double first_key, double width) {
    HB_ASSERT(width >= 0);
    queue->context = context;
    /* A power of two, so that the floor moves on without gathering errors. */
    queue->scale = ldexp(1, -ilogb(fmax(width, 1 / FINEST_BUCKET_SCALE)));
    centre_bucket_on(queue, first_key);
}

void hb_narrow_buckets(HbBuckets *queue) {
    queue->scale = fmin(16 * queue->scale, FINEST_BUCKET_SCALE);
}

static HbStatus keep_for_later(HbBuckets *queue, HbSquareCell cell, double key) {
    queue->has_dropped |= isinf(key) != 0;
    if (isinf(key)) return HB_OK;
    return hb_heap_push(queue->context, &queue->later,
                        (HbHeapItem){hb_real_key(key), cell.square, cell.index});
}

static double first_later_key(const HbBuckets *queue) {
    return hb_key_real(queue->later.items[0].key);
}

static HbStatus add_free_items(HbBuckets *queue) {
    const size_t first = queue->listed.count ? queue->listed.count : 1;
    HB_TRY(HB_RESERVE(queue->context, queue->listed, first + 128));
    const size_t end = queue->listed.count = queue->listed.capacity;
    for (size_t item = first; item < end; item++)
        queue->listed.items[item].next = item + 1 < end ? (uint32_t)item + 1 : 0;
    queue->first_free = (uint32_t)first;
    return HB_OK;
}

HbStatus hb_queue_unusual_cell(HbBuckets *queue, HbSquareCell cell, double key) {
    const double ahead = hb_buckets_ahead(queue, key);
    if (ahead >= HB_RING_BUCKETS) return keep_for_later(queue, cell, key);
    if (!queue->first_free) HB_TRY(add_free_items(queue));
    hb_list_cell(queue, cell, ahead > 0 ? (size_t)ahead : 0);
    return HB_OK;
}

/* All that is kept for later lies beyond the ring, so the ring's next cell is the queue's. */
HbStatus hb_next_bucket(HbBuckets *queue) {
    const size_t at = queue->current;
    HB_ASSERT(!queue->lists[at]);
    queue->filled[at] = false;
    const uint8_t *found = memchr(queue->filled + at, true, HB_RING_BUCKETS - at);
    if (!found) found = memchr(queue->filled, true, at);
    if (found) {
        queue->current = (size_t)(found - queue->filled);
        queue->floor += (double)(int32_t)((queue->current - at) % HB_RING_BUCKETS) / queue->scale;
    } else {
        if (!queue->later.count) return HB_DONE;
        centre_bucket_on(queue, first_later_key(queue));
    }
    while (queue->later.count &&
           hb_buckets_ahead(queue, first_later_key(queue)) < HB_RING_BUCKETS) {
        const HbHeapItem first = hb_heap_pop(&queue->later);
        const HbSquareCell cell = {first.pointer, (size_t)first.number};
        HB_TRY(hb_queue_unusual_cell(queue, cell, hb_key_real(first.key)));
    }
    return HB_OK;
}
