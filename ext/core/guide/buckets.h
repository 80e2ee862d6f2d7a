/* A queue that gives cells in nearly ascending order of key, for searches that visit a cell again
 * when they find a better way to it.
 *
 * Keys are rounded to buckets of one width, and a bucket gives its newest cell first. The buckets
 * just ahead form a ring, and later keys wait in a heap. A key below the current bucket joins it.
 */
#ifndef HB_CORE_BUCKETS_H
#define HB_CORE_BUCKETS_H

#include "core/guide/square.h"

enum {
    HB_RING_BUCKETS = 1024
};

typedef struct HbLaterCell {
    double key;
    HbSquareCell cell;
} HbLaterCell;

typedef struct HbBuckets {
    HbContext *context;
    double base, scale; /* a key's bucket is (key - base) * scale, rounded */
    int64_t current;
    /* Lists run through the `note` of these cells, and end at item 0, which is unused. */
    HB_ARRAY(HbSquareCell) listed;
    uint32_t first_free;
    HB_ARRAY(HbLaterCell) later;
    uint64_t filled[HB_RING_BUCKETS / 64]; /* a bit for each bucket whose list is not empty */
    uint32_t lists[HB_RING_BUCKETS];
} HbBuckets;

/* The queue starts zeroed. Buckets are `width` wide, and the first is about `first_key`. */
void hb_start_buckets(HbBuckets *queue, HbContext *context, double first_key, double width);

/* The keys are finite. */
HbStatus hb_queue_cells(HbBuckets *queue, const HbSquareCell *cells, const double *keys,
                        size_t count);

/* Takes from one to `*count` cells of the first bucket that has any, or gives HB_DONE. */
HbStatus hb_take_cells(HbBuckets *queue, HbSquareCell *cells, size_t *count);

/* No key of the cells last taken, or of those in later buckets, is lower. */
static inline double hb_bucket_floor(const HbBuckets *queue) {
    return queue->base + ((double)queue->current - 0.5) / queue->scale;
}

/* Makes the buckets much narrower. Cells that wait in the ring come out early. */
void hb_narrow_buckets(HbBuckets *queue);

#endif
