/* A set of small whole numbers that finds the next member above any number in a few steps. It is a
 * bit for each number, then a bit for each word of those that is not zero, and so on up. */
#ifndef HB_CORE_RANK_SET_H
#define HB_CORE_RANK_SET_H

#include "core/base/bits.h"
#include "core/base/context.h"

#define HB_NO_RANK UINT32_MAX

typedef struct HbRankSet {
    uint64_t *words[6]; /* by level; the top level is one word */
    int32_t levels;
} HbRankSet;

/* An empty set, for the numbers up to and including `most`. */
static inline HbStatus hb_rank_set_start(HbContext *context, HbRankSet *set, uint32_t most) {
    *set = (HbRankSet){0};
    do {
        most /= 64;
        HB_TRY(HB_NEW(context, set->words[set->levels], (uint64_t)most + 1));
        set->levels++;
    } while (most > 0);
    return HB_OK;
}

static inline void hb_add_rank(HbRankSet *set, uint32_t rank) {
    for (int32_t level = 0; level < set->levels; level++, rank /= 64)
        set->words[level][rank / 64] |= hb_bit((int32_t)(rank % 64));
}

static inline void hb_remove_rank(HbRankSet *set, uint32_t rank) {
    for (int32_t level = 0; level < set->levels; level++, rank /= 64) {
        set->words[level][rank / 64] &= ~hb_bit((int32_t)(rank % 64));
        if (set->words[level][rank / 64]) return;
    }
}

/* The nearest member above `rank`, or HB_NO_RANK. */
static inline uint32_t hb_rank_above(const HbRankSet *set, uint32_t rank) {
    for (int32_t level = 0; level < set->levels; level++, rank /= 64) {
        uint64_t bits = set->words[level][rank / 64] & (0 - 2 * hb_bit((int32_t)(rank % 64)));
        if (!bits) continue;
        for (rank /= 64;; bits = set->words[--level][rank]) {
            rank = 64 * rank + (uint32_t)hb_lowest_bit(bits);
            if (level == 0) return rank;
        }
    }
    return HB_NO_RANK;
}

#endif
