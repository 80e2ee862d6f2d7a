/* The sum is one very long fixed-point number, whose lowest bit is the smallest double. A value's
 * 53 bits are added where its exponent puts them:
 *
 *     digit  135  ...  |  68  |  67  |  66  |  65  |  64  |  ...  0
 *                            [-- 53 bits, shifted --]
 *
 * Each 16-bit digit has a 64-bit signed word, so adding never has to carry. The carries are made
 * once, at the end, and long division then gives the mean. */
#include "core/placing/mean.h"

#include "core/base/bits.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

enum {
    MEAN_DIGIT_BASE = 1 << HB_MEAN_DIGIT_BITS,
    MEAN_UNIT_EXPONENT = DBL_MIN_EXP - DBL_MANT_DIG
};

void hb_mean_add(HbMean *mean, double value) {
    HB_ASSERT(isfinite(value));
    const uint64_t bits = hb_double_bits(value);
    const uint32_t exponent = (uint32_t)(bits >> 52) & 0x7ffU;
    const uint64_t mantissa = (bits & (hb_bit(52) - 1)) | (exponent ? hb_bit(52) : 0);
    const uint32_t position = exponent ? exponent - 1 : 0;
    const uint32_t shift = position % HB_MEAN_DIGIT_BITS;
    const int64_t sign = value < 0 ? -1 : 1;

    int64_t *digit = &mean->digits[position / HB_MEAN_DIGIT_BITS];
    *digit += sign * (int64_t)((mantissa << shift) % MEAN_DIGIT_BASE);
    for (uint64_t rest = mantissa >> (HB_MEAN_DIGIT_BITS - shift); rest; rest /= MEAN_DIGIT_BASE)
        *++digit += sign * (int64_t)(rest % MEAN_DIGIT_BASE);
    mean->count++;
}

/* Writes the digits of `sign` times the sum; false if that is negative. */
static bool carry_mean_digits(const HbMean *mean, int64_t sign, uint16_t *digits) {
    int64_t carry = 0;
    for (int32_t i = 0; i < HB_MEAN_DIGITS; i++) {
        carry += sign * mean->digits[i];
        digits[i] = (uint16_t)carry;
        carry = (carry - digits[i]) / MEAN_DIGIT_BASE;
    }
    return carry == 0;
}

/* Removes one bit from the number, and gives it. */
static uint64_t take_mean_bit(uint16_t *digits, int32_t position) {
    if (position < 0) return 0;
    uint16_t *digit = &digits[position / HB_MEAN_DIGIT_BITS];
    const uint64_t bit = *digit & hb_bit(position % HB_MEAN_DIGIT_BITS);
    *digit ^= (uint16_t)bit;
    return bit != 0;
}

static int32_t mean_digits_in_use(const uint16_t *digits) {
    int32_t count = HB_MEAN_DIGITS;
    while (count > 0 && digits[count - 1] == 0)
        count--;
    return count;
}

/* Long division, until the quotient has one bit more than a double keeps. Uses up the digits. */
static double divide_mean_digits(uint16_t *digits, uint64_t divisor) {
    int32_t position = mean_digits_in_use(digits) * HB_MEAN_DIGIT_BITS;
    uint64_t quotient = 0;
    uint64_t remainder = 0;
    while (position >= 0 && quotient < hb_bit(DBL_MANT_DIG)) {
        remainder = 2 * remainder + take_mean_bit(digits, --position);
        const bool fits = remainder >= divisor;
        quotient = 2 * quotient + fits;
        remainder -= fits ? divisor : 0;
    }
    const uint64_t kept = quotient / 2;
    const bool has_more = remainder != 0 || mean_digits_in_use(digits) > 0;
    const bool rounds_up = quotient % 2 == 1 && (has_more || kept % 2 == 1);
    return ldexp((double)(kept + rounds_up), position + 1 + MEAN_UNIT_EXPONENT);
}

double hb_mean_value(const HbMean *mean) {
    HB_ASSERT(mean->count > 0);
    uint16_t digits[HB_MEAN_DIGITS];
    if (carry_mean_digits(mean, 1, digits))
        return divide_mean_digits(digits, (uint64_t)mean->count);
    (void)carry_mean_digits(mean, -1, digits);
    return 0 - divide_mean_digits(digits, (uint64_t)mean->count);
}
