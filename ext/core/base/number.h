/* The one reader of decimal numbers in text. It ignores the locale, and rounds correctly. (An SQL
 * value is SQLite's to convert, as it would be for a column.) */
#ifndef HB_CORE_NUMBER_H
#define HB_CORE_NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Reads a number such as 12, -.5 or +1.5e-3 that starts right at `at`, and returns the position
 * after it. NULL if none starts there, or if it is too large for a double. */
const char *hb_scan_number(const char *at, const char *end, double *number);

/* False unless the text is one such number, perhaps after spaces and before a line end. */
bool hb_parse_number(const char *text, size_t size, double *number);

/* The value of a hexadecimal digit in either case, or -1. */
static inline int32_t hb_hex_digit(char digit) {
    if (digit >= '0' && digit <= '9') return digit - '0';
    const int32_t small = digit | 0x20;
    return small >= 'a' && small <= 'f' ? small - 'a' + 10 : -1;
}

#endif
