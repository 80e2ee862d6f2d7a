#include "bind/json/json_fault.h"

#include <string.h>

typedef enum JsonExpects {
    EXPECTS_VALUE,
    EXPECTS_KEY,
    EXPECTS_COLON,
    EXPECTS_COMMA /* or a closing bracket, or the end of the file */
} JsonExpects;

typedef struct JsonScan {
    const char *at, *end;
    JsonExpects expects;
    bool just_opened, too_deep;
    int32_t depth;
    char closers[HB_JSON_MAX_DEPTH];
} JsonScan;

/* Each scan_ function moves over what is well formed, and says whether that was all of it. */

static bool scan_one_of(JsonScan *scan, const char *choices) {
    if (scan->at == scan->end || !strchr(choices, *scan->at)) return false;
    scan->at++;
    return true;
}

static bool scan_digits(JsonScan *scan) {
    const char *start = scan->at;
    while (scan->at < scan->end && *scan->at >= '0' && *scan->at <= '9')
        scan->at++;
    return scan->at > start;
}

static bool scan_json_number(JsonScan *scan) {
    (void)scan_one_of(scan, "-");
    if (!scan_one_of(scan, "0") && !scan_digits(scan)) return false;
    if (scan_one_of(scan, ".") && !scan_digits(scan)) return false;
    if (!scan_one_of(scan, "eE")) return true;
    (void)scan_one_of(scan, "+-");
    return scan_digits(scan);
}

static bool scan_json_escape(JsonScan *scan) {
    if (!scan_one_of(scan, "u")) return scan_one_of(scan, "\"\\/bfnrt");
    for (int32_t i = 0; i < 4; i++)
        if (!scan_one_of(scan, "0123456789abcdefABCDEF")) return false;
    return true;
}

static bool scan_json_string(JsonScan *scan) {
    if (!scan_one_of(scan, "\"")) return false;
    while (scan->at < scan->end && (uint8_t)*scan->at >= ' ') {
        const char c = *scan->at++;
        if (c == '"') return true;
        if (c == '\\' && !scan_json_escape(scan)) return false;
    }
    return false;
}

static bool scan_json_word(JsonScan *scan, const char *word) {
    for (; *word && scan->at < scan->end && *scan->at == *word; word++)
        scan->at++;
    return *word == '\0';
}

static bool scan_json_value(JsonScan *scan) {
    const char c = *scan->at;
    scan->expects = EXPECTS_COMMA;
    if (c == '"') return scan_json_string(scan);
    if (c == 't' || c == 'f') return scan_json_word(scan, c == 't' ? "true" : "false");
    if (c == 'n') return scan_json_word(scan, "null");
    if (c != '{' && c != '[') return scan_json_number(scan);
    scan->too_deep = scan->depth == HB_JSON_MAX_DEPTH;
    if (scan->too_deep) return false;
    scan->closers[scan->depth++] = c == '{' ? '}' : ']';
    scan->expects = c == '{' ? EXPECTS_KEY : EXPECTS_VALUE;
    scan->just_opened = true;
    scan->at++;
    return true;
}

static bool scan_json_token(JsonScan *scan) {
    if (scan_one_of(scan, " \t\r\n")) return true;
    const bool may_close = scan->just_opened || scan->expects == EXPECTS_COMMA;
    scan->just_opened = false;
    if (may_close && scan->depth > 0 && *scan->at == scan->closers[scan->depth - 1]) {
        scan->at++;
        scan->depth--;
        scan->expects = EXPECTS_COMMA;
        return true;
    }
    if (scan->expects == EXPECTS_VALUE) return scan_json_value(scan);
    if (scan->expects == EXPECTS_KEY) {
        scan->expects = EXPECTS_COLON;
        return scan_json_string(scan);
    }
    if (scan->expects == EXPECTS_COLON) {
        scan->expects = EXPECTS_VALUE;
        return scan_one_of(scan, ":");
    }
    if (scan->depth == 0) return false;
    scan->expects = scan->closers[scan->depth - 1] == '}' ? EXPECTS_KEY : EXPECTS_VALUE;
    return scan_one_of(scan, ",");
}

HbStatus hb_find_json_fault(HbContext *context, const char *start, const char *end,
                            HbJsonFault *fault) {
    JsonScan scan = {.at = start, .end = end};
    while (scan.at < scan.end && scan_json_token(&scan))
        HB_TRY(hb_tick(context, 1));
    *fault = (HbJsonFault){scan.at < scan.end || scan.depth > 0 ? scan.at : NULL, scan.too_deep};
    return HB_OK;
}
