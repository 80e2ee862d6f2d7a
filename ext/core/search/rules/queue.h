/* The priority queue of a search: exact for any keys that never fall below the last one taken. It
 * knows nothing of what it holds.
 *
 *     ties | sorted       | bucket | bucket | ... | bucket | all later keys
 *          | heap         |
 *
 * The keys just ahead are spread over buckets, each an unsorted list. A bucket is sorted when the
 * keys come to it, and a heap takes what arrives for it after that. When the buckets run out, new
 * ones are laid over the later keys, with a width to suit them. So a push and a take each cost a
 * few steps, and very uneven costs are merely slower. Keys equal to the last one taken skip all
 * this.
 */
#ifndef HB_CORE_QUEUE_H
#define HB_CORE_QUEUE_H

#include "core/base/heap.h"

typedef struct HbVisit {
    double key;
    void *item;      /* the caller's */
    uint32_t next;   /* in a bucket: the index of the next visit, or 0 */
    uint32_t detail; /* the caller's */
} HbVisit;

typedef enum HbTieOrder {
    HB_OLDEST_TIE_FIRST,
    HB_NEWEST_TIE_FIRST
} HbTieOrder;

typedef HB_ARRAY(HbVisit) HbVisits;

/* Visits in order, of which those before `start` have been taken. */
typedef struct HbVisitLine {
    HbVisits visits;
    size_t start;
} HbVisitLine;

typedef enum HbQueuePart {
    HB_QUEUE_TIES,
    HB_QUEUE_SORTED,
    HB_QUEUE_HEAP
} HbQueuePart;

typedef struct HbQueue {
    HbContext *context;
    size_t waiting;               /* in the buckets */
    double base, scale;           /* a key's bucket is (key - base) * scale */
    double highest_key, last_key; /* of all that were listed, and of all that were taken */
    uint32_t *buckets;            /* bucket_count lists, and one more for all later keys */
    size_t bucket_count, bucket_capacity, next_bucket;
    /* The buckets' visits; item 0 is unused. Free items are taken in ascending order, going round,
     * so that a long list lies in order in memory. */
    HbVisits listed;
    HB_ARRAY(uint64_t) free_items; /* a bit for each */
    size_t free_word;
    HbVisitLine ties;   /* pushed with last_key */
    HbVisitLine sorted; /* the buckets that the keys have come to */
    HbHeap heap;
    HbVisit heap_top; /* as hb_queue_peek shows it */
    size_t heaped;    /* pushed to the heap since the buckets were laid */
    HbQueuePart shown;
    HbTieOrder tie_order;
} HbQueue;

/* The order is that of visits pushed with the last key taken, which at first is `lowest_key`. */
HbStatus hb_queue_start(HbQueue *queue, HbContext *context, double lowest_key, HbTieOrder order);
void hb_queue_free(HbQueue *queue);

/* No key is below the last one taken, or so far above the lowest that their difference overflows.
 */
HbStatus hb_queue_push(HbQueue *queue, const HbVisit *visits, size_t count);

/* Shows from one to `*count` of the next visits in order, or gives HB_DONE if there is none. They
 * are valid until the queue is next used. It is quickest if pushed keys are `gap` or more above
 * those taken.
 */
HbStatus hb_queue_peek(HbQueue *queue, double gap, const HbVisit **visits, size_t *count);

/* Takes the first `count`, at least one, of the visits just shown, and all if they tie. */
void hb_queue_drop(HbQueue *queue, size_t count);

/* The same for one visit at a time, which is quicker than a batch of one. */
HbStatus hb_queue_put(HbQueue *queue, double key, void *item, uint32_t detail);
HbStatus hb_queue_take(HbQueue *queue, HbVisit *visit);

/* A visit that will probably be taken a few from now, or NULL. */
static inline const HbVisit *hb_upcoming_visit(const HbQueue *queue) {
    const size_t index = queue->sorted.start + 3;
    return index < queue->sorted.visits.count ? &queue->sorted.visits.items[index] : NULL;
}

#endif
