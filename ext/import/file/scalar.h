/* The words and numbers of a map file, which may be spelt as text in any format. */
#ifndef HB_IMPORT_SCALAR_H
#define HB_IMPORT_SCALAR_H

#include "bind/json/json.h"
#include "core/base/hash.h"
#include "core/base/pool.h"
#include "core/base/short_text.h"

static inline bool hb_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool hb_is_letter(char c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static inline bool hb_is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static inline bool hb_is_white(char c) {
    return c == ' ' || c == '\t' || hb_is_line_end(c);
}

static inline bool hb_text_is(HbField field, const char *text) {
    return field.type == HB_FIELD_TEXT && field.size == strlen(text) &&
           memcmp(field.bytes, text, field.size) == 0;
}

static inline bool hb_same_text(HbField a, HbField b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

/* Text without the white space around it. */
HbField hb_trimmed(HbField text);

/* Whether it is text that holds only white space. */
bool hb_is_blank(HbField field);

/* Like hb_text_is, whatever the letter case and padding. `keyword` is in lower case. */
bool hb_keyword_is(HbField field, const char *keyword);

/* Takes 2.5 and " 2.5 ". */
bool hb_finite_number(HbJsonType type, HbField value, double *number);

/* A double holds every whole number up to this, and tells it from the next. */
#define HB_EXACT_WHOLE (((int64_t)1 << 53) - 1)

/* Takes 3, 3.0, "3" and " 3.0 ". The bounds are within HB_EXACT_WHOLE of 0. */
bool hb_whole_number(HbJsonType type, HbField value, int64_t min, int64_t max, int64_t *number);

/* Takes 1, 0, "1", "0", "true" and "false". */
bool hb_truth_value(HbField value, bool *truth);

/* Steps a statement that has another row, and appends the text of its first column as UTF-8. */
HbStatus hb_append_next_text(HbCall *call, sqlite3_stmt *statement, HbBuffer *text);

static inline HbShortText hb_quoted_field(HbField text) {
    return hb_quoted(text.bytes, text.size);
}

/* hb_quoted, up to the end of the first line. */
HbShortText hb_quoted_line(HbField text);

typedef struct HbName {
    HbField text;
    void *value; /* the caller's, and NULL at first */
} HbName;

/* A table of names. Empty when zeroed. */
typedef struct HbNames {
    HbHash by_hash;
    HbPool pool;
} HbNames;

/* Adds the name if it is new. Its bytes must last as long as the table. */
HbStatus hb_find_name(HbContext *context, HbNames *names, HbField text, HbName **name);

#endif
