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

static HbStatus keep_for_later(HbBuckets *queue, HbLaterCell cell) {
    if (isinf(cell.key)) {
        queue->has_dropped = true;
        return HB_OK;
    }
    HB_PUSH(queue->context, queue->later, cell);
    HbLaterCell *heap = queue->later.items;
    size_t at = queue->later.count - 1;
    for (; at > 0 && heap[(at - 1) / 2].key > cell.key; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = cell;
    return HB_OK;
}

static HbLaterCell take_from_later(HbBuckets *queue) {
    HbLaterCell *heap = queue->later.items;
    const HbLaterCell first = heap[0];
    const size_t count = --queue->later.count;
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += heap[child + 1].key < heap[child].key;
        if (heap[child].key >= heap[count].key) break;
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    return first;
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
    if (ahead >= HB_RING_BUCKETS) return keep_for_later(queue, (HbLaterCell){key, cell});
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
        centre_bucket_on(queue, queue->later.items[0].key);
    }
    while (queue->later.count &&
           hb_buckets_ahead(queue, queue->later.items[0].key) < HB_RING_BUCKETS) {
        const HbLaterCell first = take_from_later(queue);
        HB_TRY(hb_queue_unusual_cell(queue, first.cell, first.key));
    }
    return HB_OK;
}
