#include "core/placing/seat.h"

#include "core/base/bits.h"
#include "core/packed/reader.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/* The exact mean ------------------------------------------------------------------------------- */

/* The mean of finite doubles, summed exactly and rounded once, so that it cannot overflow, drift
 * or depend on their order.
 *
 * The sum is one very long fixed-point number, whose lowest bit is the smallest double. A value's
 * 53 bits are added where its exponent puts them:
 *
 *     digit  135  ...  |  68  |  67  |  66  |  65  |  64  |  ...  0
 *                            [-- 53 bits, shifted --]
 *
 * Each 16-bit digit has a 64-bit signed word, so adding never has to carry. The carries are made
 * once, at the end, and long division then gives the mean. */

enum {
    MEAN_DIGIT_BITS = 16,
    MEAN_DIGITS = 136 /* the 2098 bits that doubles span, and room for carries */
};

/* Empty when zeroed. Holds up to 2^46 values. */
typedef struct ExactMean {
    int64_t count;
    int64_t digits[MEAN_DIGITS]; /* the sum in units of 2^-1074, not yet carried */
} ExactMean;

enum {
    MEAN_DIGIT_BASE = 1 << MEAN_DIGIT_BITS,
    MEAN_UNIT_EXPONENT = DBL_MIN_EXP - DBL_MANT_DIG
};

static void mean_add(ExactMean *mean, double value) {
    HB_ASSERT(isfinite(value));
    const uint64_t bits = hb_double_bits(value);
    const uint32_t exponent = (uint32_t)(bits >> 52) & 0x7ffU;
    const uint64_t mantissa = (bits & (hb_bit(52) - 1)) | (exponent ? hb_bit(52) : 0);
    const uint32_t position = exponent ? exponent - 1 : 0;
    const uint32_t shift = position % MEAN_DIGIT_BITS;
    const int64_t sign = value < 0 ? -1 : 1;

    int64_t *digit = &mean->digits[position / MEAN_DIGIT_BITS];
    *digit += sign * (int64_t)((mantissa << shift) % MEAN_DIGIT_BASE);
    for (uint64_t rest = mantissa >> (MEAN_DIGIT_BITS - shift); rest; rest /= MEAN_DIGIT_BASE)
        *++digit += sign * (int64_t)(rest % MEAN_DIGIT_BASE);
    mean->count++;
}

/* Writes the digits of `sign` times the sum; false if that is negative. */
static bool carry_mean_digits(const ExactMean *mean, int64_t sign, uint16_t *digits) {
    int64_t carry = 0;
    for (int32_t i = 0; i < MEAN_DIGITS; i++) {
        carry += sign * mean->digits[i];
        digits[i] = (uint16_t)carry;
        carry = (carry - digits[i]) / MEAN_DIGIT_BASE;
    }
    return carry == 0;
}

/* Removes one bit from the number, and gives it. */
static uint64_t take_mean_bit(uint16_t *digits, int32_t position) {
    if (position < 0) return 0;
    uint16_t *digit = &digits[position / MEAN_DIGIT_BITS];
    const uint64_t bit = *digit & hb_bit(position % MEAN_DIGIT_BITS);
    *digit ^= (uint16_t)bit;
    return bit != 0;
}

static int32_t mean_digits_in_use(const uint16_t *digits) {
    int32_t count = MEAN_DIGITS;
    while (count > 0 && digits[count - 1] == 0)
        count--;
    return count;
}

/* Long division, until the quotient has one bit more than a double keeps. Uses up the digits. */
static double divide_mean_digits(uint16_t *digits, uint64_t divisor) {
    int32_t position = mean_digits_in_use(digits) * MEAN_DIGIT_BITS;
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

/* The double nearest the mean of one or more values; a tie goes to the even one. */
static double mean_value(const ExactMean *mean) {
    HB_ASSERT(mean->count > 0);
    uint16_t digits[MEAN_DIGITS];
    if (carry_mean_digits(mean, 1, digits))
        return divide_mean_digits(digits, (uint64_t)mean->count);
    (void)carry_mean_digits(mean, -1, digits);
    return 0 - divide_mean_digits(digits, (uint64_t)mean->count);
}

/* The ground ----------------------------------------------------------------------------------- */

typedef struct GroundTally {
    double low, high;
    ExactMean mean;
} GroundTally;

static void tally_ground(GroundTally *tally, const HbStrip *heights, uint64_t cells) {
    double values[HB_STRIP_CELLS];
    hb_strip_values(heights, cells, values);
    for (; cells; cells &= cells - 1) {
        const double height = values[hb_lowest_bit(cells)];
        if (height < tally->low) tally->low = height;
        if (height > tally->high) tally->high = height;
        mean_add(&tally->mean, height);
    }
}

HbStatus hb_survey_ground(HbContext *context, const HbPacked *footprint, HbSource *heights,
                          HbGround *ground) {
    *ground = (HbGround){.known = false};
    GroundTally tally = {.low = INFINITY, .high = -INFINITY};
    HbView view = hb_view(context, heights);
    HbReader reader = hb_reader(context, footprint);
    HbStrip cells;
    while (hb_next_strip(&reader, &cells)) {
        const HbStrip *under = NULL;
        HB_TRY(hb_view_window(&view, (HbCell){cells.q, cells.r}, &under));
        if (cells.bits & ~under->bits) return HB_OK;
        tally_ground(&tally, under, cells.bits);
        HB_TRY(hb_tick(context, hb_bit_count(cells.bits)));
    }
    HB_TRY(reader.status);
    if (tally.mean.count > 0)
        *ground = (HbGround){.known = true,
                             .seats = {[HB_SEAT_LOW] = tally.low,
                                       [HB_SEAT_MEAN] = mean_value(&tally.mean),
                                       [HB_SEAT_HIGH] = tally.high}};
    return HB_OK;
}

double hb_seat_residual(const HbGround *ground, double z) {
    HB_ASSERT(ground->known);
    return fmax(fabs(z - ground->seats[HB_SEAT_LOW]), fabs(z - ground->seats[HB_SEAT_HIGH]));
}
