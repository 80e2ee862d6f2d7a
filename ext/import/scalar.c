#include "import/scalar.h"

#include "bind/call/value.h"

HbField hb_trimmed(HbField text) {
    while (text.size > 0 && hb_is_white(text.bytes[text.size - 1]))
        text.size--;
    for (; text.size > 0 && hb_is_white(text.bytes[0]); text.size--)
        text.bytes++;
    return text;
}

bool hb_is_blank(HbField field) {
    return field.type == HB_FIELD_TEXT && hb_trimmed(field).size == 0;
}

bool hb_keyword_is(HbField field, const char *keyword) {
    return field.type == HB_FIELD_TEXT &&
           hb_keyword_index(hb_trimmed(field), (const char *[]){keyword, NULL}) == 0;
}

static bool parse_whole_text(HbField text, int64_t *number) {
    const char *at = text.bytes, *end = at + text.size;
    const bool negative = at < end && *at == '-';
    if (negative || (at < end && *at == '+')) at++;
    const char *digits = at;
    int64_t size = 0;
    for (; at < end && hb_is_digit(*at) && size < INT64_MAX / 10; at++)
        size = size * 10 + (*at - '0');
    if (at == digits) return false;
    if (at < end && *at == '.') do
            at++;
        while (at < end && *at == '0');
    *number = negative ? -size : size;
    return at == end;
}

bool hb_whole_number(HbJsonType type, HbField value, int64_t min, int64_t max, int64_t *number) {
    int64_t whole;
    if (type == HB_JSON_STRING) {
        if (!parse_whole_text(hb_trimmed(value), &whole)) return false;
    } else if (type != HB_JSON_NUMBER) {
        return false;
    } else if (value.type == HB_FIELD_INTEGER) {
        whole = value.integer;
    } else {
        if (!(fabs(value.real) < 0x1p62) || floor(value.real) != value.real) return false;
        whole = (int64_t)value.real;
    }
    if (whole < min || whole > max) return false;
    *number = whole;
    return true;
}

bool hb_truth_value(HbField value, bool *truth) {
    if (value.type == HB_FIELD_INTEGER) {
        *truth = value.integer != 0;
        return true;
    }
    *truth = hb_keyword_is(value, "true") || hb_keyword_is(value, "1");
    return *truth || hb_keyword_is(value, "false") || hb_keyword_is(value, "0");
}

HbShortText hb_quoted_line(HbField text) {
    size_t size = 0;
    while (size < text.size && size < sizeof(HbShortText) && !hb_is_line_end(text.bytes[size]))
        size++;
    return hb_quoted(text.bytes, size);
}
