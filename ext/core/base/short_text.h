/* Numbers and users' text in a short form, for messages and documents. */
#ifndef HB_CORE_SHORT_TEXT_H
#define HB_CORE_SHORT_TEXT_H

#include <stddef.h>

typedef struct HbShortText {
    char text[96];
} HbShortText;

/* The fewest of 15 to 17 digits that read back as `value`, with a point in every locale. */
HbShortText hb_real_text(double value);

/* The start of some text, in single quotes, as well-formed UTF-8 without control characters. */
HbShortText hb_quoted(const char *text, size_t size);

#endif
