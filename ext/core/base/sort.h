/* A linear, stable sort that can be interrupted, and keys for sorting numbers. */
#ifndef HB_CORE_SORT_H
#define HB_CORE_SORT_H

#include "core/base/bits.h"
#include "core/base/context.h"

typedef struct HbPair {
    uint64_t key, value;
} HbPair;

typedef HB_ARRAY(HbPair) HbPairs;

/* By ascending key. Takes as much memory again while it runs. */
HbStatus hb_sort_pairs(HbContext *context, HbPair *pairs, size_t count);

/* A key that sorts as the signed number does. */
static inline uint64_t hb_sort_key(int64_t number) {
    return (uint64_t)number ^ ((uint64_t)1 << 63);
}

/* The number that hb_sort_key was given. */
static inline int64_t hb_key_number(uint64_t key) {
    return (int64_t)(key - hb_sort_key(0));
}

/* A key that sorts as the number does, which is not NaN. -0 sorts before 0, unless 0.0 is added to
 * the number first. */
static inline uint64_t hb_real_key(double number) {
    const uint64_t bits = hb_double_bits(number);
    return bits >> 63 ? ~bits : bits | hb_bit(63);
}

/* The number that hb_real_key was given. */
static inline double hb_key_real(uint64_t key) {
    return hb_bits_double(key >> 63 ? key ^ hb_bit(63) : ~key);
}

#endif
