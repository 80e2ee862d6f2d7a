#include "core/terrain/beach.h"

/* Sets of ranks -------------------------------------------------------------------------------- */

/* A set of small whole numbers that finds the next member above any number in a few steps. It is a
 * bit for each number, then a bit for each word of those that is not zero, and so on up. */

#define NO_RANK UINT32_MAX

/* An empty set, for the numbers up to and including `most`. */
static inline HbStatus rank_set_start(HbContext *context, HbRankSet *set, uint32_t most) {
    *set = (HbRankSet){0};
    do {
        most /= 64;
        HB_TRY(HB_NEW(context, set->words[set->levels], (uint64_t)most + 1));
        set->levels++;
    } while (most > 0);
    return HB_OK;
}

static inline void add_rank(HbRankSet *set, uint32_t rank) {
    for (int32_t level = 0; level < set->levels; level++, rank /= 64)
        set->words[level][rank / 64] |= hb_bit((int32_t)(rank % 64));
}

static inline void remove_rank(HbRankSet *set, uint32_t rank) {
    for (int32_t level = 0; level < set->levels; level++, rank /= 64) {
        set->words[level][rank / 64] &= ~hb_bit((int32_t)(rank % 64));
        if (set->words[level][rank / 64]) return;
    }
}

/* The nearest member above `rank`, or NO_RANK. */
static inline uint32_t rank_above(const HbRankSet *set, uint32_t rank) {
    for (int32_t level = 0; level < set->levels; level++, rank /= 64) {
        uint64_t bits = set->words[level][rank / 64] & (0 - 2 * hb_bit((int32_t)(rank % 64)));
        if (!bits) continue;
        for (rank /= 64;; bits = set->words[--level][rank]) {
            rank = 64 * rank + (uint32_t)hb_lowest_bit(bits);
            if (level == 0) return rank;
        }
    }
    return NO_RANK;
}

/* The beach ------------------------------------------------------------------------------------ */

enum {
    BEACH_NOBODY = 0,
    BEACH_NEVER = HB_BEACH_X_MAX + 1,
    BEACH_STEPS_BEFORE_SEARCH = 6
};

HbStatus hb_beach_start(HbBeach *beach, HbContext *context, uint32_t highest_rank) {
    *beach = (HbBeach){.context = context, .x = -HB_BEACH_X_MAX, .rank_end = highest_rank + 1};
    HB_PUSH(context, beach->slots, (HbBeachMember){0});
    HB_TRY(HB_NEW(context, beach->slot_of, beach->rank_end));
    return rank_set_start(context, &beach->ranks, beach->rank_end);
}

void hb_beach_free(HbBeach *beach) {
    hb_free(beach->context, beach->slots.items);
    hb_free(beach->context, beach->slot_of);
    for (int32_t level = 0; level < beach->ranks.levels; level++)
        hb_free(beach->context, beach->ranks.words[level]);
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
    return (uint64_t)(x + HB_BEACH_X_MAX);
}

/* Queues the end of a member whose neighbours have changed. An end that was found before still
 * holds, since the sources that caused it are still behind the line. */
static HbStatus foresee_end(HbBeach *beach, uint32_t slot) {
    HbBeachMember *slots = beach->slots.items, *member = &slots[slot];
    if (slot == BEACH_NOBODY || member->below == BEACH_NOBODY || member->above == BEACH_NOBODY)
        return HB_OK;
    const int64_t end = hb_max(beach->x, end_of_share(slots[member->below].point, member->point,
                                                      slots[member->above].point));
    if (end >= member->end) return HB_OK;
    member->end = (int32_t)end;
    return hb_radix_push(beach->context, &beach->ends, (HbPair){beach_key(end), slot});
}

static HbStatus foresee_ends_beside(HbBeach *beach, HbBeachMember member) {
    HB_TRY(foresee_end(beach, member.below));
    HB_TRY(foresee_end(beach, member.above));
    return hb_tick(beach->context, 4);
}

static void link_members(HbBeach *beach, uint32_t below, uint32_t above) {
    beach->slots.items[below].above = above;
    beach->slots.items[above].below = below;
}

static HbStatus remove_member(HbBeach *beach, uint32_t slot) {
    const HbBeachMember member = beach->slots.items[slot];
    link_members(beach, member.below, member.above);
    remove_rank(&beach->ranks, member.rank);
    beach->slots.items[slot] = (HbBeachMember){.end = BEACH_NEVER, .above = beach->vacant};
    beach->vacant = slot;
    return foresee_ends_beside(beach, member);
}

HbStatus hb_beach_move(HbBeach *beach, int32_t x) {
    HB_ASSERT(x >= beach->x);
    beach->x = x;
    beach->recent = BEACH_NOBODY;
    for (;;) {
        uint64_t slot = 0;
        const HbStatus taken = hb_radix_take(beach->context, &beach->ends, beach_key(x), &slot);
        if (taken != HB_OK) return taken == HB_DONE ? HB_OK : taken;
        HB_TRY(hb_tick(beach->context, 1));
        /* The member may have gone already, and a newer one may have its slot. */
        if (beach->slots.items[slot].end <= x) HB_TRY(remove_member(beach, (uint32_t)slot));
    }
}

/* The first member at or above a rank. */
static uint32_t member_from(const HbBeach *beach, uint32_t rank) {
    const uint32_t found = rank_above(&beach->ranks, rank - 1);
    return found == NO_RANK ? BEACH_NOBODY : beach->slot_of[found];
}

/* Gives the slot of the member with this rank, or links in a vacant one for it. */
static HbStatus claim_member_slot(HbBeach *beach, uint32_t rank, uint32_t *slot) {
    const uint32_t above = member_from(beach, rank);
    *slot = above;
    if (beach->slots.items[above].rank == rank) return HB_OK;
    if (beach->vacant == BEACH_NOBODY) {
        HB_PUSH(beach->context, beach->slots, (HbBeachMember){0});
        beach->vacant = (uint32_t)beach->slots.count - 1;
    }
    *slot = beach->slot_of[rank] = beach->vacant;
    beach->vacant = beach->slots.items[*slot].above;
    link_members(beach, beach->slots.items[above].below, *slot);
    link_members(beach, *slot, above);
    add_rank(&beach->ranks, rank);
    return HB_OK;
}

HbStatus hb_beach_add(HbBeach *beach, HbSquarePoint point, uint32_t rank, uint32_t index) {
    HB_ASSERT(point.x <= beach->x && rank > 0 && rank < beach->rank_end);
    uint32_t slot = 0;
    HB_TRY(claim_member_slot(beach, rank, &slot));
    HbBeachMember *member = &beach->slots.items[slot];
    *member = (HbBeachMember){point, rank, index, BEACH_NEVER, member->below, member->above};
    HB_TRY(foresee_end(beach, slot));
    HB_TRY(foresee_ends_beside(beach, *member));
    return hb_beach_move(beach, beach->x);
}

static inline int64_t gap_to_member(const HbBeach *beach, uint32_t slot, int32_t y) {
    if (slot == BEACH_NOBODY) return INT64_MAX;
    return hb_square_gap(beach->slots.items[slot].point, (HbSquarePoint){beach->x, y});
}

/* In order of rank, the members' distances from a point of the line fall, may tie at their least,
 * and then rise. These two find the first of the least. This one walks from a member that is
 * likely to be close, and gives nobody if it is not. */
static uint32_t walk_to_nearest(const HbBeach *beach, int32_t y, uint32_t slot) {
    int64_t gap = gap_to_member(beach, slot, y);
    for (int32_t step = 0; step < BEACH_STEPS_BEFORE_SEARCH; step++) {
        uint32_t next = beach->slots.items[slot].above;
        int64_t next_gap = gap_to_member(beach, next, y);
        if (next_gap >= gap) {
            next = beach->slots.items[slot].below;
            next_gap = gap_to_member(beach, next, y);
            if (next_gap > gap) return slot;
        }
        slot = next;
        gap = next_gap;
    }
    return BEACH_NOBODY;
}

static uint32_t search_for_nearest(const HbBeach *beach, int32_t y) {
    const HbBeachMember *slots = beach->slots.items;
    uint32_t low = slots[BEACH_NOBODY].above, high = slots[BEACH_NOBODY].below;
    while (low != high) {
        const uint32_t above = member_from(beach, (slots[low].rank + slots[high].rank) / 2 + 1);
        const uint32_t below = slots[above].below;
        if (gap_to_member(beach, above, y) < gap_to_member(beach, below, y))
            low = above;
        else
            high = below;
    }
    return low;
}

uint32_t hb_beach_nearest(HbBeach *beach, int32_t y, uint32_t guess) {
    const HbBeachMember *slots = beach->slots.items;
    HB_ASSERT(slots[BEACH_NOBODY].above != BEACH_NOBODY);
    uint32_t slot = beach->recent != BEACH_NOBODY ? beach->recent : member_from(beach, guess);
    slot = walk_to_nearest(beach, y, slot != BEACH_NOBODY ? slot : slots[BEACH_NOBODY].below);
    if (slot == BEACH_NOBODY) slot = search_for_nearest(beach, y);
    beach->recent = slot;
    const int64_t least = gap_to_member(beach, slot, y);
    uint32_t index = slots[slot].index;
    while (gap_to_member(beach, slot = slots[slot].above, y) == least)
        index = slots[slot].index < index ? slots[slot].index : index;
    return index;
}
