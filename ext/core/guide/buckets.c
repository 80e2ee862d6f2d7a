#include "core/guide/buckets.h"

#include <math.h>

/* Finite, so that a key equal to the base still has a bucket. */
#define FINEST_BUCKET_SCALE 1e300

void hb_start_buckets(HbBuckets *queue, HbContext *context, double first_key, double width) {
    HB_ASSERT(width >= 0);
    queue->context = context;
    queue->base = first_key;
    queue->scale = 1 / fmax(width, 1 / FINEST_BUCKET_SCALE);
    queue->current = 0;
}

void hb_narrow_buckets(HbBuckets *queue) {
    /* The current bucket keeps its place in the ring. */
    const double floor = hb_bucket_floor(queue);
    queue->current %= HB_RING_BUCKETS;
    queue->scale = fmin(16 * queue->scale, FINEST_BUCKET_SCALE);
    queue->base = floor - ((double)queue->current - 0.5) / queue->scale;
}

/* Its whole part is how many buckets the key lies ahead of the current one. */
static inline double buckets_ahead(const HbBuckets *queue, double key) {
    return (key - queue->base) * queue->scale + (0.5 - (double)queue->current);
}

static HbStatus keep_for_later(HbBuckets *queue, HbLaterCell cell) {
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
        queue->listed.items[item].note = item + 1 < end ? (uint32_t)item + 1 : 0;
    queue->first_free = (uint32_t)first;
    return HB_OK;
}

static inline HbStatus list_in_ring(HbBuckets *queue, HbSquareCell cell, double ahead) {
    if (!queue->first_free) HB_TRY(add_free_items(queue));
    const uint32_t item = queue->first_free;
    const uint32_t bucket =
        ((uint32_t)queue->current + (uint32_t)(ahead > 0 ? ahead : 0)) % HB_RING_BUCKETS;
    HbSquareCell *listed = &queue->listed.items[item];
    queue->first_free = listed->note;
    *listed = (HbSquareCell){cell.square, cell.index, queue->lists[bucket]};
    queue->lists[bucket] = item;
    queue->filled[bucket / 64] |= hb_bit((int32_t)(bucket % 64));
    return HB_OK;
}

HbStatus hb_queue_cells(HbBuckets *queue, const HbSquareCell *cells, const double *keys,
                        size_t count) {
    for (size_t i = 0; i < count; i++) {
        const double ahead = buckets_ahead(queue, keys[i]);
        HB_TRY(ahead < HB_RING_BUCKETS ? list_in_ring(queue, cells[i], ahead)
                                       : keep_for_later(queue, (HbLaterCell){keys[i], cells[i]}));
    }
    return HB_OK;
}

/* Moves round the ring to a bucket that has cells; false if none has. */
static bool find_filled_bucket(HbBuckets *queue) {
    for (uint32_t ahead = 0; ahead < HB_RING_BUCKETS;) {
        const uint32_t bucket = ((uint32_t)queue->current + ahead) % HB_RING_BUCKETS;
        const uint64_t filled = queue->filled[bucket / 64] >> bucket % 64;
        if (filled) {
            queue->current += ahead + (uint32_t)hb_lowest_bit(filled);
            return true;
        }
        ahead += 64 - bucket % 64;
    }
    return false;
}

/* All that is left for later stays beyond the ring, so the ring's next cell is the queue's. */
static HbStatus move_to_next_bucket(HbBuckets *queue) {
    if (!find_filled_bucket(queue)) {
        if (!queue->later.count) return HB_DONE;
        queue->base = queue->later.items[0].key;
        queue->current = 0;
    }
    while (queue->later.count) {
        const double ahead = buckets_ahead(queue, queue->later.items[0].key);
        if (ahead >= HB_RING_BUCKETS) break;
        HB_TRY(list_in_ring(queue, take_from_later(queue).cell, ahead));
    }
    return HB_OK;
}

HbStatus hb_take_cells(HbBuckets *queue, HbSquareCell *cells, size_t *count) {
    if (!queue->lists[queue->current % HB_RING_BUCKETS]) HB_TRY(move_to_next_bucket(queue));
    const uint32_t bucket = (uint32_t)queue->current % HB_RING_BUCKETS;
    HbSquareCell *listed = queue->listed.items;
    const size_t most = *count;
    const uint32_t first = queue->lists[bucket];
    uint32_t last = first;
    uint32_t next = first;
    size_t taken = 0;
    do {
        last = next;
        next = listed[last].note;
        cells[taken++] = listed[last];
    } while (next && taken < most);
    listed[last].note = queue->first_free;
    queue->first_free = first;
    queue->lists[bucket] = next;
    queue->filled[bucket / 64] &= ~((uint64_t)!next << bucket % 64);
    *count = taken;
    return HB_OK;
}
