#include "core/base/short_text.h"

#include "core/base/bits.h"
#include "core/base/utf8.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Everyday numbers ------------------------------------------------------------------------------
 * The C library takes a microsecond to print a number and read it back. Those that %g writes with
 * no exponent get the same text here from whole numbers. A double is m 2^e, so shifting its decimal
 * point by p gives m 5^p 2^(e + p): a product that fits 128 bits, with a binary point inside it. */

#define EVERYDAY_LOW 1e-4
#define EVERYDAY_HIGH 1e15
#define TEN_TO_THE_17 100000000000000000U

/* A double times ten to the power of `decimals`. */
typedef struct ScaledReal {
    int32_t decimals, fraction_bits;
    uint64_t whole, fraction;
    uint64_t gap_above, gap_below; /* to the next doubles, in the fraction's units */
} ScaledReal;

static ScaledReal scale_real(double value, int32_t decimals) {
    const uint64_t bits = hb_double_bits(value);
    const uint64_t mantissa = bits % hb_bit(52) + hb_bit(52);
    const int32_t shift = 1075 - (int32_t)(bits >> 52) - decimals;
    HB_ASSERT(shift > 0 && shift < 56 && decimals < 24);
    static const uint64_t small_fives[] = {1, 5, 25, 125, 625, 3125, 15625, 78125};
    static const uint64_t large_fives[] = {1, 390625, 152587890625};
    const uint64_t fives = small_fives[decimals % 8] * large_fives[decimals / 8];

    const uint64_t middle = (mantissa >> 32) * (uint32_t)fives +
                            (fives >> 32) * (uint32_t)mantissa +
                            ((uint64_t)(uint32_t)mantissa * (uint32_t)fives >> 32);
    const uint64_t high = (mantissa >> 32) * (fives >> 32) + (middle >> 32);
    const uint64_t low = mantissa * fives;
    return (ScaledReal){.decimals = decimals,
                        .fraction_bits = shift,
                        .whole = high << (64 - shift) | low >> shift,
                        .fraction = low % hb_bit(shift),
                        .gap_above = fives,
                        .gap_below = mantissa == hb_bit(52) ? fives / 2 : fives};
}

/* Rounds to a multiple of `unit`, a half to the even one. True if that reads back as the double. */
static inline bool round_scaled_real(const ScaledReal *real, uint64_t unit, uint64_t *rounded) {
    const uint64_t down = (real->whole % unit << real->fraction_bits) + real->fraction;
    const uint64_t up = (unit << real->fraction_bits) - down;
    const bool rounds_up = up < down || (up == down && real->whole / unit % 2 == 1);
    *rounded = (real->whole / unit + rounds_up) * unit;
    return rounds_up ? 2 * up <= real->gap_above : 2 * down <= real->gap_below;
}

static void write_nine_digits(char *text, uint32_t number) {
    for (int32_t i = 9; i-- > 0; number /= 10)
        text[i] = (char)('0' + number % 10);
}

/* Writes a positive value's text, without a NUL. */
static void write_everyday_real(double value, char *text) {
    /* Times log10(2), the binary exponent gives the decimal one, or one less. */
    const int32_t exponent = (int32_t)(hb_double_bits(value) >> 52) - 1023;
    ScaledReal real = scale_real(value, 16 - (int32_t)hb_floor_div((int64_t)exponent * 1233, 4096));
    if (real.whole >= TEN_TO_THE_17) real = scale_real(value, real.decimals - 1);
    uint64_t rounded = 0;
    if (!round_scaled_real(&real, 100, &rounded) && !round_scaled_real(&real, 10, &rounded))
        (void)round_scaled_real(&real, 1, &rounded);

    char digits[24] = "000000";
    write_nine_digits(digits + 6, (uint32_t)(rounded / 1000000000));
    write_nine_digits(digits + 15, (uint32_t)(rounded % 1000000000));
    const char *end = digits + sizeof digits;
    const char *point = end - real.decimals;
    const char *first = digits;
    while (first < point - 1 && *first == '0')
        first++;
    while (end > point && end[-1] == '0')
        end--;
    memcpy(text, first, (size_t)(point - first));
    if (end == point) return;
    text[point - first] = '.';
    memcpy(text + (point - first) + 1, point, (size_t)(end - point));
}

/* Any number ----------------------------------------------------------------------------------- */

HbShortText hb_real_text(double value) {
    if (fabs(value) >= EVERYDAY_LOW && fabs(value) < EVERYDAY_HIGH) {
        HbShortText everyday = {"-"};
        write_everyday_real(fabs(value), everyday.text + (value < 0));
        return everyday;
    }
    if (isnan(value)) return (HbShortText){"NaN"};
    if (isinf(value)) return value > 0 ? (HbShortText){"Inf"} : (HbShortText){"-Inf"};
    char local[40];
    for (int digits = 15; digits <= 17; digits++) {
        (void)snprintf(local, sizeof local, "%.*g", digits, value);
        if (strtod(local, NULL) == value) break;
    }
    /* Whatever else the locale wrote is its decimal point. */
    HbShortText result = {""};
    size_t size = 0;
    for (const char *at = local; *at; at++) {
        if (strchr("0123456789+-e", *at))
            result.text[size++] = *at;
        else if (size > 0 && result.text[size - 1] != '.')
            result.text[size++] = '.';
    }
    return result;
}

HbShortText hb_quoted(const char *text, size_t size) {
    enum {
        MOST_BYTES = 64
    };
    HbShortText result = {"'"};
    size_t read = 0;
    size_t written = 1;
    while (read < size && written <= MOST_BYTES) {
        uint32_t code = 0;
        const size_t length = hb_utf8_decode(text + read, size - read, &code);
        if (length == 0 || hb_is_control_character(code)) {
            result.text[written++] = '?';
        } else {
            memcpy(result.text + written, text + read, length);
            written += length;
        }
        read += length ? length : 1;
    }
    (void)snprintf(result.text + written, sizeof result.text - written, "%s'",
                   read < size ? "..." : "");
    return result;
}
