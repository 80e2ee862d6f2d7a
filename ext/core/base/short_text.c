#include "core/base/short_text.h"

#include "core/base/utf8.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

HbShortText hb_real_text(double value) {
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
        if (length == 0 || code < ' ' || (code >= 0x7f && code < 0xa0)) {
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
