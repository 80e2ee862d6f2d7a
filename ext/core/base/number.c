#include "core/base/number.h"

#include "core/base/bits.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DECIDING_DIGITS = 768, /* later digits can only say whether there is anything more */
    EXACT_DIGITS = 15,     /* a double holds any whole number this long */
    EXACT_POWER = 22       /* and ten to this power */
};

/* Its value is the digits, as a whole number, times ten to the power. */
typedef struct Decimal {
    char digits[DECIDING_DIGITS + 32];
    int32_t count;
    int64_t power;
} Decimal;

static bool is_decimal_digit(const char *at, const char *end) {
    return at < end && *at >= '0' && *at <= '9';
}

static const char *scan_decimal_sign(const char *at, const char *end, bool *negative) {
    *negative = at < end && *at == '-';
    return at + (*negative || (at < end && *at == '+'));
}

static const char *scan_decimal_digits(const char *at, const char *end, Decimal *decimal) {
    for (; is_decimal_digit(at, end); at++) {
        if (decimal->count <= DECIDING_DIGITS) {
            if (decimal->count || *at != '0') decimal->digits[decimal->count++] = *at;
            continue;
        }
        decimal->power++;
        if (*at != '0') decimal->digits[DECIDING_DIGITS] = '1';
    }
    return at;
}

/* An "e" with no digits after it is not part of the number. */
static const char *scan_decimal_exponent(const char *start, const char *end, Decimal *decimal) {
    if (start == end || (*start != 'e' && *start != 'E')) return start;
    bool negative = false;
    const char *at = scan_decimal_sign(start + 1, end, &negative);
    if (!is_decimal_digit(at, end)) return start;
    int64_t exponent = 0;
    for (; is_decimal_digit(at, end); at++)
        exponent = hb_min(exponent * 10 + (*at - '0'), (int64_t)1 << 40);
    decimal->power += negative ? -exponent : exponent;
    return at;
}

static double decimal_value(Decimal *decimal) {
    static const double powers[EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (decimal->count == 0) return 0;
    if (decimal->count <= EXACT_DIGITS && hb_abs(decimal->power) <= EXACT_POWER) {
        int64_t whole = 0;
        for (int32_t i = 0; i < decimal->count; i++)
            whole = whole * 10 + (decimal->digits[i] - '0');
        return decimal->power < 0 ? (double)whole / powers[-decimal->power]
                                  : (double)whole * powers[decimal->power];
    }
    /* strtod gets no decimal point, which it would read by the locale. */
    (void)snprintf(decimal->digits + decimal->count,
                   sizeof decimal->digits - (size_t)decimal->count, "e%" PRId64, decimal->power);
    return strtod(decimal->digits, NULL);
}

const char *hb_scan_number(const char *at, const char *end, double *number) {
    Decimal decimal;
    decimal.count = 0;
    decimal.power = 0;
    bool negative = false;
    at = scan_decimal_sign(at, end, &negative);
    if (!is_decimal_digit(at + (at < end && *at == '.'), end)) return NULL;
    at = scan_decimal_digits(at, end, &decimal);
    if (at < end && *at == '.') {
        const char *fraction = at + 1;
        at = scan_decimal_digits(fraction, end, &decimal);
        decimal.power -= at - fraction;
    }
    at = scan_decimal_exponent(at, end, &decimal);
    const double size = decimal_value(&decimal);
    *number = negative ? -size : size;
    return isfinite(size) ? at : NULL;
}

bool hb_parse_number(const char *text, size_t size, double *number) {
    if (size == 0) return false;
    const char *end = text + size;
    while (text < end && (*text == ' ' || *text == '\t'))
        text++;
    while (text < end && end[-1] && strchr(" \t\r\n", end[-1]))
        end--;
    return hb_scan_number(text, end, number) == end;
}
