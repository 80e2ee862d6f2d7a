#include "core/grid/cell_text.h"

#include "core/base/short_text.h"

#include <inttypes.h>

HbStatus hb_append_cell(HbContext *context, HbBuffer *text, HbCell cell) {
    return hb_append_format(context, text, "Hex(q=%" PRId64 ", r=%" PRId64 ")", cell.q, cell.r);
}

typedef struct CellScanner {
    const char *at, *end;
} CellScanner;

static void scan_blanks(CellScanner *scanner) {
    while (scanner->at < scanner->end && *scanner->at && strchr(" \t\r\n", *scanner->at))
        scanner->at++;
}

/* The pattern is in lower case, and a space in it stands for any white space or none. */
static bool scan_pattern(CellScanner *scanner, const char *pattern) {
    for (; *pattern; pattern++) {
        if (*pattern == ' ') {
            scan_blanks(scanner);
            continue;
        }
        if (scanner->at == scanner->end) return false;
        const int found = (unsigned char)*scanner->at;
        if ((found >= 'A' && found <= 'Z' ? found - 'A' + 'a' : found) != *pattern) return false;
        scanner->at++;
    }
    return true;
}

static bool scan_coordinate(CellScanner *scanner, int64_t *value) {
    enum {
        MOST_DIGITS = 18
    };
    const bool negative = scan_pattern(scanner, "-");
    int32_t digits = 0;
    for (*value = 0; scanner->at < scanner->end && *scanner->at >= '0' && *scanner->at <= '9';) {
        if (++digits > MOST_DIGITS) return false;
        *value = *value * 10 + (*scanner->at++ - '0');
    }
    if (negative) *value = -*value;
    return digits > 0;
}

HbStatus hb_parse_cell(HbContext *context, const char *text, size_t size, HbCell *cell) {
    CellScanner scanner = {text, text + size};
    if (scan_pattern(&scanner, " hex ( q = ") && scan_coordinate(&scanner, &cell->q) &&
        scan_pattern(&scanner, " , r = ") && scan_coordinate(&scanner, &cell->r) &&
        scan_pattern(&scanner, " ) ") && scanner.at == scanner.end)
        return HB_OK;
    return HB_FAIL(context, "text must look like 'Hex(q=1, r=-2)', got %s",
                   hb_quoted(text, size).text);
}
