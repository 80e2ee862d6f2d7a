#include "draw/name_order.h"

#include "core/base/number.h"

/* A number or one other byte. Numbers come before the rest. */
typedef struct NamePiece {
    bool is_number;
    double value;
    int32_t lean; /* -1 after a sign for "less than", 1 after one for "more than" */
} NamePiece;

static bool take_name_prefix(HbText *name, const char *prefix) {
    const size_t size = strlen(prefix);
    if (name->size < size || memcmp(name->bytes, prefix, size) != 0) return false;
    *name = hb_text_after(*name, size);
    return true;
}

static size_t leading_digits(HbText text) {
    size_t count = 0;
    while (count < text.size && text.bytes[count] >= '0' && text.bytes[count] <= '9')
        count++;
    return count;
}

static int32_t take_name_lean(HbText *name) {
    static const struct {
        const char *sign;
        int32_t lean;
    } signs[] = {{"<=", -1}, {"<", -1}, {"\xE2\x89\xA4", -1},
                 {">=", 1},  {">", 1},  {"\xE2\x89\xA5", 1}};
    for (size_t i = 0; i < HB_COUNT_OF(signs); i++) {
        if (!take_name_prefix(name, signs[i].sign)) continue;
        (void)take_name_prefix(name, " ");
        return signs[i].lean;
    }
    return 0;
}

/* Digits, perhaps with commas between thousands, and any fraction and exponent. */
static bool take_name_number(HbText *name, double *value) {
    if (!leading_digits(*name)) return false;
    for (*value = 0;;) {
        double part = 0;
        const char *end = hb_scan_number(name->bytes, name->bytes + name->size, &part);
        if (!end) return false;
        *value = *value * 1000 + part;
        *name = hb_text_after(*name, (size_t)(end - name->bytes));
        HbText rest = *name;
        if (!take_name_prefix(&rest, ",") || leading_digits(rest) != 3) return true;
        *name = rest;
    }
}

/* A dash is a minus sign only at the start of a word: not in "5-10" or "zone-2". */
static NamePiece take_name_piece(HbText *name, const char *start) {
    HbText rest = *name;
    NamePiece piece = {.is_number = true, .lean = take_name_lean(&rest)};
    const bool starts_word = rest.bytes == start || strchr(" ([<=>", rest.bytes[-1]) || piece.lean;
    const bool negative =
        starts_word && (take_name_prefix(&rest, "-") || take_name_prefix(&rest, "\xE2\x88\x92"));
    if (starts_word && !negative) (void)take_name_prefix(&rest, "+");
    if (!take_name_number(&rest, &piece.value)) {
        piece = (NamePiece){.value = (uint8_t)*name->bytes};
        rest = hb_text_after(*name, 1);
    } else if (negative) {
        piece.value = -piece.value;
    }
    *name = rest;
    return piece;
}

static int compare_name_pieces(NamePiece a, NamePiece b) {
    if (a.is_number != b.is_number) return a.is_number ? -1 : 1;
    if (a.value != b.value) return a.value < b.value ? -1 : 1;
    return a.lean - b.lean;
}

/* As much as a legend can show, which keeps a comparison quick. */
static HbText name_start(HbText name) {
    enum {
        MOST_BYTES = 200
    };
    return (HbText){name.bytes, name.size < MOST_BYTES ? name.size : MOST_BYTES};
}

int hb_compare_names(HbText a, HbText b) {
    HbText rest_a = name_start(a), rest_b = name_start(b);
    while (rest_a.size && rest_b.size) {
        const NamePiece piece = take_name_piece(&rest_a, a.bytes);
        const int order = compare_name_pieces(piece, take_name_piece(&rest_b, b.bytes));
        if (order) return order;
    }
    if (rest_a.size || rest_b.size) return rest_a.size ? 1 : -1;
    const int order = memcmp(a.bytes, b.bytes, a.size < b.size ? a.size : b.size);
    return order ? order : (a.size > b.size) - (a.size < b.size);
}
