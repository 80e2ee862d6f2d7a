/* The order of hex_proximity's sources along y, by which the beach keeps them. */
#ifndef HB_CORE_SOURCE_RANKS_H
#define HB_CORE_SOURCE_RANKS_H

#include "core/terrain/beach.h"

/* A rank is the place of a y among all the sources' distinct ones, from 1. */
typedef struct HbSourceRanks {
    uint32_t *of_source;
    uint32_t highest;
    /* For guessing: the first rank at or above each y = low_y + (i << shift). */
    uint32_t *at_mark;
    int32_t low_y, high_y, shift;
} HbSourceRanks;

/* There is at least one source. */
HbStatus hb_rank_sources(HbContext *context, const HbSquarePoint *sources, size_t count,
                         HbSourceRanks *ranks);
void hb_free_source_ranks(HbContext *context, HbSourceRanks *ranks);

/* Some rank, which is near that of `y` unless the sources crowd together. */
static inline uint32_t hb_guess_rank(const HbSourceRanks *ranks, int32_t y) {
    return ranks
        ->at_mark[(hb_max(hb_min(y, ranks->high_y), ranks->low_y) - ranks->low_y) >> ranks->shift];
}

#endif
