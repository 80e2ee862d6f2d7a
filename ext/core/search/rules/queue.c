#include "core/search/rules/queue.h"

#include <float.h>
#include <math.h>

enum {
    BUCKETS_PER_VISIT = 4,
    FEWEST_BUCKETS = 64,
    MOST_BUCKETS = 1 << 20,
    SPREADS_COVERED = 8, /* the buckets reach this many times as far as the keys now do */
    LONGEST_SORTED_BUCKET = 24,
    VISITS_PER_TICK = 4096
};

HbStatus hb_queue_start(HbQueue *queue, HbContext *context, double lowest_key, HbTieOrder order) {
    /* At first there is only the list of later keys, which takes every key above the lowest. */
    *queue = (HbQueue){.context = context,
                       .tie_order = order,
                       .base = lowest_key,
                       .highest_key = lowest_key,
                       .last_key = lowest_key,
                       .scale = DBL_MAX,
                       .bucket_count = 1,
                       .bucket_capacity = 2,
                       .next_bucket = 1};
    return HB_NEW(context, queue->buckets, queue->bucket_capacity);
}

void hb_queue_free(HbQueue *queue) {
    hb_free(queue->context, queue->buckets);
    hb_free(queue->context, queue->listed.items);
    hb_free(queue->context, queue->free_items.items);
    hb_free(queue->context, queue->sorted.visits.items);
    hb_free(queue->context, queue->ties.visits.items);
    hb_free(queue->context, queue->heap.items);
}

static HbStatus push_to_heap(HbQueue *queue, HbVisit visit) {
    queue->heaped++;
    return hb_heap_push(queue->context, &queue->heap,
                        (HbHeapItem){hb_real_key(visit.key), visit.item, visit.detail});
}

static inline size_t bucket_of_key(const HbQueue *queue, double key) {
    const double position = (key - queue->base) * queue->scale;
    const double last = (double)(int32_t)queue->bucket_count;
    return (size_t)(int32_t)(position < last ? position : last);
}

static HbStatus enlarge_listed(HbQueue *queue, size_t words) {
    HB_TRY(HB_RESERVE(queue->context, queue->listed, 64 * words));
    HB_TRY(HB_RESERVE(queue->context, queue->sorted.visits, 64 * words));
    while (queue->free_items.count < words)
        HB_PUSH(queue->context, queue->free_items, UINT64_MAX << (queue->free_items.count == 0));
    return HB_OK;
}

/* Makes room for `count` more, and a quarter to spare so that a free item is never far. `sorted`
 * never holds more than was listed. */
static inline HbStatus reserve_listed(HbQueue *queue, size_t count) {
    const size_t needed = queue->waiting + count;
    const size_t words = (needed + needed / 4) / 64 + 1;
    return words <= queue->free_items.count ? HB_OK : enlarge_listed(queue, words);
}

static inline uint32_t take_free_item(HbQueue *queue) {
    while (!queue->free_items.items[queue->free_word])
        if (++queue->free_word == queue->free_items.count) queue->free_word = 0;
    uint64_t *word = &queue->free_items.items[queue->free_word];
    const int32_t bit = hb_lowest_bit(*word);
    *word &= *word - 1;
    return (uint32_t)(64 * queue->free_word + (size_t)bit);
}

static HB_ALWAYS_INLINE void list_in_bucket(HbQueue *queue, HbVisit visit, size_t bucket) {
    const uint32_t index = take_free_item(queue);
    visit.next = queue->buckets[bucket];
    queue->listed.items[index] = visit;
    queue->buckets[bucket] = index;
    queue->highest_key = visit.key > queue->highest_key ? visit.key : queue->highest_key;
    queue->waiting++;
}

/* For a visit whose bucket has been sorted already. */
static HB_ALWAYS_INLINE HbStatus push_past_buckets(HbQueue *queue, HbVisit visit) {
    if (visit.key != queue->last_key) return push_to_heap(queue, visit);
    HB_PUSH(queue->context, queue->ties.visits, visit);
    return HB_OK;
}

HbStatus hb_queue_put(HbQueue *queue, double key, void *item, uint32_t detail) {
    HB_ASSERT(key >= queue->last_key && isfinite(key - queue->base));
    const HbVisit visit = {.key = key, .item = item, .detail = detail};
    const size_t bucket = bucket_of_key(queue, key);
    HB_TRY(reserve_listed(queue, 1));
    if (bucket < queue->next_bucket) return push_past_buckets(queue, visit);
    list_in_bucket(queue, visit, bucket);
    return HB_OK;
}

HbStatus hb_queue_push(HbQueue *queue, const HbVisit *visits, size_t count) {
    HB_TRY(reserve_listed(queue, count));
    HbQueue own = *queue; /* no store below can change a copy, so it stays in registers */
    for (const HbVisit *visit = visits; visit < visits + count; visit++) {
        HB_ASSERT(visit->key >= own.last_key && isfinite(visit->key - own.base));
        const size_t bucket = bucket_of_key(&own, visit->key);
        if (bucket < own.next_bucket)
            HB_TRY(push_past_buckets(queue, *visit));
        else
            list_in_bucket(&own, *visit, bucket);
    }
    queue->free_word = own.free_word;
    queue->highest_key = own.highest_key;
    queue->waiting = own.waiting;
    return HB_OK;
}

/* Lays out new buckets, once only later keys are left, and deals those into them. */
static HbStatus renew_buckets(HbQueue *queue, double spreads_covered) {
    uint32_t index = queue->buckets[queue->bucket_count];
    const size_t count = (size_t)hb_min(
        hb_max((int64_t)queue->waiting * BUCKETS_PER_VISIT, FEWEST_BUCKETS), MOST_BUCKETS);
    if (count >= queue->bucket_capacity)
        HB_TRY(hb_enlarge(queue->context, &queue->buckets, &queue->bucket_capacity, count + 1,
                          sizeof *queue->buckets));
    memset(queue->buckets, 0, (count + 1) * sizeof *queue->buckets);
    queue->bucket_count = count;
    queue->next_bucket = queue->heaped = 0;
    queue->base = queue->last_key;
    const double spread = queue->highest_key - queue->base;
    queue->scale = spread > 1e-290 ? (double)count / spreads_covered / spread : 1e290;
    while (index) {
        HbVisit *visit = &queue->listed.items[index];
        uint32_t *bucket = &queue->buckets[bucket_of_key(queue, visit->key)];
        const uint32_t next = visit->next;
        visit->next = *bucket;
        *bucket = index;
        index = next;
        HB_TRY(hb_tick(queue->context, 1));
    }
    return HB_OK;
}

/* Moves the next bucket, which is not empty, to the end of `sorted`. Sorts by insertion while the
 * bucket is short or in order, as it is for whole costs. */
static HbStatus sort_next_bucket(HbQueue *queue) {
    const HbVisit *listed = queue->listed.items;
    uint64_t *free_items = queue->free_items.items;
    HbVisit *sorted = queue->sorted.visits.items + queue->sorted.visits.count;
    size_t count = 0;
    size_t waiting = queue->waiting;
    for (uint32_t index = queue->buckets[queue->next_bucket++]; index; waiting--) {
        if (waiting % VISITS_PER_TICK == 0) HB_TRY(hb_tick(queue->context, VISITS_PER_TICK));
        const HbVisit *visit = &listed[index];
        free_items[index / 64] |= (uint64_t)1 << index % 64;
        index = visit->next;
        if (count > LONGEST_SORTED_BUCKET && sorted[count - 1].key > visit->key) {
            HB_TRY(push_to_heap(queue, *visit));
            HB_TRY(hb_tick(queue->context, 4));
            continue;
        }
        size_t at = count++;
        for (; at > 0 && sorted[at - 1].key > visit->key; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = *visit;
    }
    queue->sorted.visits.count += count;
    queue->waiting = waiting;
    return HB_OK;
}

/* Starts with the first bucket that is not empty, and adds those that end within `gap` of it. */
static HbStatus refill_sorted(HbQueue *queue, double gap) {
    while (queue->next_bucket < queue->bucket_count && !queue->buckets[queue->next_bucket])
        queue->next_bucket++;
    if (queue->next_bucket == queue->bucket_count) return renew_buckets(queue, SPREADS_COVERED);
    queue->sorted.visits.count = queue->sorted.start = 0;
    HB_TRY(sort_next_bucket(queue));
    const size_t end = bucket_of_key(queue, queue->sorted.visits.items[0].key + gap);
    while (queue->next_bucket < end && queue->waiting) {
        if (queue->buckets[queue->next_bucket])
            HB_TRY(sort_next_bucket(queue));
        else
            queue->next_bucket++;
    }
    return HB_OK;
}

static size_t left_in_line(const HbVisitLine *line) {
    return line->visits.count - line->start;
}

HbStatus hb_queue_peek(HbQueue *queue, double gap, const HbVisit **visits, size_t *count) {
    if (left_in_line(&queue->ties)) {
        queue->shown = HB_QUEUE_TIES;
        if (*count > left_in_line(&queue->ties)) *count = left_in_line(&queue->ties);
        *visits = queue->ties.visits.items + (queue->tie_order == HB_NEWEST_TIE_FIRST
                                                  ? queue->ties.visits.count - *count
                                                  : queue->ties.start);
        return HB_OK;
    }
    while (!left_in_line(&queue->sorted) && !queue->heap.count) {
        if (!queue->waiting) return HB_DONE;
        HB_TRY(refill_sorted(queue, gap));
    }
    const size_t left = left_in_line(&queue->sorted);
    *visits = queue->sorted.visits.items + queue->sorted.start;
    queue->shown = HB_QUEUE_SORTED;
    const HbHeapItem *top = queue->heap.items;
    if (queue->heap.count && (!left || hb_key_real(top->key) < (*visits)->key)) {
        queue->heap_top = (HbVisit){
            .key = hb_key_real(top->key), .item = top->pointer, .detail = (uint32_t)top->number};
        queue->shown = HB_QUEUE_HEAP;
        *visits = &queue->heap_top;
    }
    *count = queue->heap.count ? 1 : left < *count ? left : *count;
    return HB_OK;
}

static void drop_oldest_ties(HbVisitLine *ties, size_t count) {
    ties->start += count;
    const size_t left = left_in_line(ties);
    if (left > ties->start) return;
    memcpy(ties->visits.items, ties->visits.items + ties->start, left * sizeof(HbVisit));
    ties->visits.count = left;
    ties->start = 0;
}

void hb_queue_drop(HbQueue *queue, size_t count) {
    HB_ASSERT(count > 0);
    if (queue->shown == HB_QUEUE_SORTED) {
        queue->sorted.start += count;
        queue->last_key = queue->sorted.visits.items[queue->sorted.start - 1].key;
    } else if (queue->shown == HB_QUEUE_HEAP) {
        queue->last_key = hb_key_real(hb_heap_pop(&queue->heap).key);
    } else if (queue->tie_order == HB_NEWEST_TIE_FIRST) {
        queue->ties.visits.count -= count;
    } else {
        drop_oldest_ties(&queue->ties, count);
    }
}

/* While only the buckets hold visits, replaces the buckets by ones that reach no farther than the
 * keys do. */
static HbStatus narrow_queue_buckets(HbQueue *queue) {
    uint32_t *later = &queue->buckets[queue->bucket_count];
    for (; queue->next_bucket < queue->bucket_count; queue->next_bucket++) {
        for (uint32_t index = queue->buckets[queue->next_bucket]; index;) {
            HbVisit *visit = &queue->listed.items[index];
            const uint32_t next = visit->next;
            visit->next = *later;
            *later = index;
            index = next;
            HB_TRY(hb_tick(queue->context, 1));
        }
    }
    return renew_buckets(queue, 1);
}

/* A few far keys, such as those of links, make the buckets too wide for the rest. That shows in how
 * much goes to the heap. */
static HbStatus take_by_peeking(HbQueue *queue, HbVisit *visit) {
    const bool has_only_buckets =
        !left_in_line(&queue->ties) && !left_in_line(&queue->sorted) && !queue->heap.count;
    if (has_only_buckets && queue->heaped > queue->waiting + queue->bucket_count)
        HB_TRY(narrow_queue_buckets(queue));
    const HbVisit *next = NULL;
    size_t count = 1;
    HB_TRY(hb_queue_peek(queue, 0, &next, &count));
    *visit = *next;
    hb_queue_drop(queue, 1);
    return HB_OK;
}

HbStatus hb_queue_take(HbQueue *queue, HbVisit *visit) {
    const bool has_ties = left_in_line(&queue->ties);
    if (has_ties && queue->tie_order == HB_NEWEST_TIE_FIRST) {
        *visit = queue->ties.visits.items[--queue->ties.visits.count];
        return HB_OK;
    }
    if (has_ties || queue->heap.count || !left_in_line(&queue->sorted))
        return take_by_peeking(queue, visit);
    *visit = queue->sorted.visits.items[queue->sorted.start++];
    queue->last_key = visit->key;
    return HB_OK;
}
