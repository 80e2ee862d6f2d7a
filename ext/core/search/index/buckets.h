/* A queue that gives cells in nearly ascending order of key, for searches that visit a cell again
 * when they find a better way to it.
 *
 * Keys are rounded to buckets of one width, and a bucket gives its newest cell first. The buckets
 * just ahead form a ring, and later keys wait in a heap. A key below the current bucket joins it.
 *
 *     do {
 *         while (hb_take_cell(&queue, &cell)) { ... hb_queue_cell ... }
 *     } while (hb_next_bucket(&queue) == HB_OK);
 */
#ifndef HB_CORE_BUCKETS_H
#define HB_CORE_BUCKETS_H

#include "core/base/heap.h"
#include "core/search/index/square.h"

enum {
    HB_RING_BUCKETS = 1024
};

typedef struct HbListedCell {
    HbSquare *square;
    uint32_t next; /* an item, or 0 at the end of the list */
    uint8_t index;
} HbListedCell;

typedef struct HbBuckets {
    HbContext *context;
    double floor; /* where the current bucket starts */
    double scale; /* buckets to a unit of key */
    size_t current;
    HB_ARRAY(HbListedCell) listed; /* item 0 is unused */
    uint32_t first_free;
    HbHeap later;
    bool has_dropped;                /* a cell whose key was infinite */
    uint8_t filled[HB_RING_BUCKETS]; /* whether each list may have a cell, for memchr to search */
    uint32_t lists[HB_RING_BUCKETS];
} HbBuckets;

/* The queue is zeroed, or has run out. Buckets are about `width` wide, and no key is below
 * `first_key`. */
void hb_start_buckets(HbBuckets *queue, HbContext *context, double first_key, double width);

/* Moves on from the current bucket, which is empty, or gives HB_DONE if all are. */
HbStatus hb_next_bucket(HbBuckets *queue);

/* Makes the buckets much narrower. Cells that wait in the ring come out early. */
void hb_narrow_buckets(HbBuckets *queue);

static inline double hb_bucket_ceiling(const HbBuckets *queue) {
    return queue->floor + 1 / queue->scale;
}

/* Its whole part is how many buckets the key lies ahead of the current one. */
static inline double hb_buckets_ahead(const HbBuckets *queue, double key) {
    return (key - queue->floor) * queue->scale;
}

/* There is a free item. */
static inline void hb_list_cell(HbBuckets *queue, HbSquareCell cell, size_t ahead) {
    const size_t bucket = (queue->current + ahead) % HB_RING_BUCKETS;
    const uint32_t item = queue->first_free;
    queue->first_free = queue->listed.items[item].next;
    queue->listed.items[item] =
        (HbListedCell){cell.square, queue->lists[bucket], (uint8_t)cell.index};
    queue->lists[bucket] = item;
    queue->filled[bucket] = true;
}

HbStatus hb_queue_unusual_cell(HbBuckets *queue, HbSquareCell cell, double key);

static HB_ALWAYS_INLINE HbStatus hb_queue_cell(HbBuckets *queue, HbSquareCell cell, double key) {
    const double ahead = hb_buckets_ahead(queue, key);
    /* The bits of a negative double are higher still. */
    if (hb_double_bits(ahead) >= hb_double_bits(HB_RING_BUCKETS) || !queue->first_free)
        return hb_queue_unusual_cell(queue, cell, key);
    hb_list_cell(queue, cell, (size_t)(int64_t)ahead);
    return HB_OK;
}

/* False if the current bucket is empty. */
static HB_ALWAYS_INLINE bool hb_take_cell(HbBuckets *queue, HbSquareCell *cell) {
    const uint32_t item = queue->lists[queue->current];
    if (!item) return false;
    HbListedCell *listed = &queue->listed.items[item];
    *cell = (HbSquareCell){listed->square, listed->index};
    queue->lists[queue->current] = listed->next;
    listed->next = queue->first_free;
    queue->first_free = item;
    return true;
}

#endif
