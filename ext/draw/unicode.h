/* Users' text as characters, and the room they take. */
#ifndef HB_DRAW_UNICODE_H
#define HB_DRAW_UNICODE_H

#include "core/base/utf8.h"

#include <string.h>

/* Bytes that are not owned, and need not be valid UTF-8. */
typedef struct HbText {
    const char *bytes;
    size_t size;
} HbText;

static inline HbText hb_text_of(const char *string) {
    return (HbText){string, strlen(string)};
}

static inline HbText hb_text_after(HbText text, size_t size) {
    return (HbText){text.bytes + size, text.size - size};
}

static inline bool hb_same_text(HbText a, HbText b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

/* Takes the first character off a text that is not empty. A tab or line break comes back as a
 * space; a malformed byte, any other control character, U+FFFE and U+FFFF as U+FFFD. */
uint32_t hb_take_character(HbText *text);

/* What a reader sees as one character: a base with its accents, or an emoji sequence. */
typedef struct HbCluster {
    uint32_t base;
    int32_t columns; /* in a terminal: 0, 1 or 2 */
} HbCluster;

/* Takes the first cluster off a text that is not empty. */
HbCluster hb_take_cluster(HbText *text);

#endif
