#include "core/terrain/beach.h"

enum {
    BEACH_NEVER = HB_COORD_MAX + 1,
    BEACH_STEPS_BEFORE_SEARCH = 6
};

HbStatus hb_beach_start(HbBeach *beach, HbContext *context, uint32_t highest_rank) {
    *beach = (HbBeach){.context = context, .x = -HB_COORD_MAX, .rank_end = highest_rank + 1};
    HB_TRY(HB_NEW(context, beach->sources, beach->rank_end));
    return hb_rank_set_start(context, &beach->members, beach->rank_end);
}

void hb_beach_free(HbBeach *beach) {
    hb_free(beach->context, beach->sources);
    for (int32_t level = 0; level < beach->members.levels; level++)
        hb_free(beach->context, beach->members.words[level]);
    hb_radix_free(beach->context, &beach->ends);
}

/* The first x at which `a` or `c` is nearer than `b` all along the line: just past the centre of
 * the circle through the three, which lies dividend / divisor ahead of `b`. */
static int64_t end_of_share(HbSquarePoint a, HbSquarePoint b, HbSquarePoint c) {
    const int64_t to_a = b.y - a.y;
    const int64_t to_c = c.y - b.y;
    HB_ASSERT(to_a > 0 && to_c > 0);
    const int64_t divisor = 6 * ((a.x - b.x) * to_c + (c.x - b.x) * to_a);
    if (divisor <= 0) return BEACH_NEVER;
    const int64_t gap_a = hb_square_gap(a, b);
    const int64_t gap_c = hb_square_gap(c, b);
    const double estimate =
        ((double)gap_a * (double)to_c + (double)gap_c * (double)to_a) / (double)divisor;
    if (estimate > 2.0 * BEACH_NEVER) return BEACH_NEVER;

    /* The dividend needs 84 bits. But the quotient is within 1 of its estimate, so the remainder is
     * small, and arithmetic that wraps at 64 bits gets it right. */
    const int64_t below = (int64_t)estimate - 1;
    uint64_t remainder = (uint64_t)gap_a * (uint64_t)to_c + (uint64_t)gap_c * (uint64_t)to_a -
                         (uint64_t)below * (uint64_t)divisor;
    int64_t end = b.x + below + 1;
    for (; remainder >= (uint64_t)divisor; remainder -= (uint64_t)divisor)
        end++;
    return end;
}

static uint64_t beach_key(int64_t x) {
    return (uint64_t)(x + HB_COORD_MAX);
}

/* Queues the end of a member whose neighbours have changed. An end that was found before still
 * holds, since the sources that caused it are still behind the line. */
static HbStatus foresee_end(HbBeach *beach, uint32_t rank) {
    if (rank == HB_NO_RANK) return HB_OK;
    const uint32_t below = hb_rank_below(&beach->members, rank);
    const uint32_t above = hb_rank_above(&beach->members, rank);
    if (below == HB_NO_RANK || above == HB_NO_RANK) return HB_OK;
    HbBeachSource *source = &beach->sources[rank];
    const int64_t end = hb_max(beach->x, end_of_share(beach->sources[below].point, source->point,
                                                      beach->sources[above].point));
    if (end >= source->end) return HB_OK;
    source->end = (int32_t)end;
    return hb_radix_push(beach->context, &beach->ends, (HbPair){beach_key(end), rank});
}

static HbStatus foresee_ends_beside(HbBeach *beach, uint32_t rank) {
    HB_TRY(foresee_end(beach, hb_rank_below(&beach->members, rank)));
    HB_TRY(foresee_end(beach, hb_rank_above(&beach->members, rank)));
    return hb_tick(beach->context, 4);
}

HbStatus hb_beach_move(HbBeach *beach, int32_t x) {
    HB_ASSERT(x >= beach->x);
    beach->x = x;
    beach->recent = HB_NO_RANK;
    for (;;) {
        uint64_t rank = 0;
        const HbStatus taken = hb_radix_take(beach->context, &beach->ends, beach_key(x), &rank);
        if (taken != HB_OK) return taken == HB_DONE ? HB_OK : taken;
        HB_TRY(hb_tick(beach->context, 1));
        /* The source may have gone already, or a newer one may have its rank. */
        if (beach->sources[rank].end > x) continue;
        beach->sources[rank].end = BEACH_NEVER;
        hb_remove_rank(&beach->members, (uint32_t)rank);
        HB_TRY(foresee_ends_beside(beach, (uint32_t)rank));
    }
}

HbStatus hb_beach_add(HbBeach *beach, HbSquarePoint point, uint32_t rank, uint32_t index) {
    HB_ASSERT(point.x <= beach->x && rank > 0 && rank < beach->rank_end);
    beach->sources[rank] = (HbBeachSource){point, index, BEACH_NEVER};
    hb_add_rank(&beach->members, rank);
    HB_TRY(foresee_end(beach, rank));
    HB_TRY(foresee_ends_beside(beach, rank));
    return hb_beach_move(beach, beach->x);
}

static inline int64_t gap_to_member(const HbBeach *beach, uint32_t rank, int32_t y) {
    if (rank == HB_NO_RANK) return INT64_MAX;
    return hb_square_gap(beach->sources[rank].point, (HbSquarePoint){beach->x, y});
}

/* In order of rank, the members' distances from a point of the line fall, may tie at their least,
 * and then rise. These two find the first of the least. This one walks from the last answer, which
 * is usually close, and gives HB_NO_RANK if it is not. */
static uint32_t walk_to_nearest(const HbBeach *beach, int32_t y) {
    uint32_t rank = beach->recent;
    int64_t gap = gap_to_member(beach, rank, y);
    for (int32_t step = 0; rank != HB_NO_RANK && step < BEACH_STEPS_BEFORE_SEARCH; step++) {
        uint32_t next = hb_rank_above(&beach->members, rank);
        int64_t next_gap = gap_to_member(beach, next, y);
        if (next_gap >= gap) {
            next = hb_rank_below(&beach->members, rank);
            next_gap = gap_to_member(beach, next, y);
            if (next_gap > gap) return rank;
        }
        rank = next;
        gap = next_gap;
    }
    return HB_NO_RANK;
}

static uint32_t search_for_nearest(const HbBeach *beach, int32_t y) {
    uint32_t low = hb_rank_above(&beach->members, 0);
    uint32_t high = hb_rank_below(&beach->members, beach->rank_end);
    HB_ASSERT(low != HB_NO_RANK);
    while (low < high) {
        const uint32_t above = hb_rank_above(&beach->members, low + (high - low) / 2);
        const uint32_t below = hb_rank_below(&beach->members, above);
        if (gap_to_member(beach, above, y) < gap_to_member(beach, below, y))
            low = above;
        else
            high = below;
    }
    return low;
}

const HbBeachSource *hb_beach_nearest(HbBeach *beach, int32_t y) {
    uint32_t rank = walk_to_nearest(beach, y);
    if (rank == HB_NO_RANK) rank = search_for_nearest(beach, y);
    beach->recent = rank;
    const HbBeachSource *best = &beach->sources[rank];
    const int64_t least = gap_to_member(beach, rank, y);
    for (;;) {
        rank = hb_rank_above(&beach->members, rank);
        if (gap_to_member(beach, rank, y) != least) return best;
        if (beach->sources[rank].index < best->index) best = &beach->sources[rank];
    }
}
