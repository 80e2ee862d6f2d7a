/* Word-wide bit operations, integer division and little-endian bytes. */
#ifndef HB_CORE_BITS_H
#define HB_CORE_BITS_H

#include "core/base/assert.h"

#include <stdint.h>
#include <string.h>

static inline int32_t hb_bit_count(uint64_t bits) {
    bits -= (bits >> 1) & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + ((bits >> 2) & 0x3333333333333333U);
    bits = (bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fU;
    return (int32_t)((bits * 0x0101010101010101U) >> 56);
}

static inline int32_t hb_lowest_bit(uint64_t bits) {
    HB_ASSERT(bits != 0);
#if defined(__GNUC__)
    return __builtin_ctzll(bits);
#else
    return hb_bit_count(~bits & (bits - 1));
#endif
}

static inline int32_t hb_highest_bit(uint64_t bits) {
    HB_ASSERT(bits != 0);
#if defined(__GNUC__)
    return 63 - __builtin_clzll(bits);
#else
    for (int32_t shift = 1; shift < 64; shift *= 2)
        bits |= bits >> shift;
    return hb_bit_count(bits) - 1;
#endif
}

static inline uint64_t hb_bit(int32_t index) {
    return (uint64_t)1 << index;
}

/* Bits `first` to `last`, both included. */
static inline uint64_t hb_bit_span(int32_t first, int32_t last) {
    HB_ASSERT(first >= 0 && first < 64 && last >= 0 && last < 64);
    return (UINT64_MAX << first) & (UINT64_MAX >> (63 - last));
}

/* A one-to-one scramble (the SplitMix64 finaliser). Seeded results depend on it staying so. */
static inline uint64_t hb_mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static inline int64_t hb_min(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t hb_max(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t hb_abs(int64_t value) {
    return value < 0 ? -value : value;
}

static inline int64_t hb_floor_div(int64_t value, int64_t divisor) {
    HB_ASSERT(divisor > 0);
    return value / divisor - (value % divisor < 0);
}

static inline int64_t hb_ceil_div(int64_t value, int64_t divisor) {
    HB_ASSERT(divisor > 0);
    return value / divisor + (value % divisor > 0);
}

static inline int64_t hb_floor_mod(int64_t value, int64_t divisor) {
    HB_ASSERT(divisor > 0);
    const int64_t remainder = value % divisor;
    return remainder < 0 ? remainder + divisor : remainder;
}

static inline uint32_t hb_load_u16(const uint8_t *bytes) {
    return (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8;
}

static inline uint32_t hb_load_u32(const uint8_t *bytes) {
    return hb_load_u16(bytes) | hb_load_u16(bytes + 2) << 16;
}

static inline uint64_t hb_load_u64(const uint8_t *bytes) {
    return hb_load_u32(bytes) | (uint64_t)hb_load_u32(bytes + 4) << 32;
}

/* Writes the low `size` bytes of `value`, and returns the position after them. */
static inline uint8_t *hb_store(uint8_t *bytes, uint64_t value, size_t size) {
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    memcpy(bytes, &value, size);
#else
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> (8 * i));
#endif
    return bytes + size;
}

static inline uint64_t hb_double_bits(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double hb_bits_double(uint64_t bits) {
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
