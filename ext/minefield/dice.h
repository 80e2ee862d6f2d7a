/* Seeded random numbers (SplitMix64), the same on every platform. */
#ifndef HB_MINEFIELD_DICE_H
#define HB_MINEFIELD_DICE_H

#include "core/base/bits.h"

typedef struct HbMineDice {
    uint64_t state;
} HbMineDice;

static inline HbMineDice hb_mine_dice(int64_t seed) {
    return (HbMineDice){hb_mix((uint64_t)seed)};
}

/* From 0 to `sides` - 1. */
static inline int32_t hb_mine_roll(HbMineDice *dice, int32_t sides) {
    HB_ASSERT(sides > 0);
    dice->state += 0x9e3779b97f4a7c15U;
    return (int32_t)(hb_mix(dice->state) % (uint64_t)sides);
}

#endif
