#include "draw/categories.h"

#include "core/base/bits.h"
#include "core/base/number.h"
#include "core/base/short_text.h"
#include "draw/unicode.h"

/* The order of names in a legend --------------------------------------------------------------- */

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

/* As memcmp, but a number in a name counts as its value: -5, <0, 0-5, 5-10, 10-1,000, >1,000, a2,
 * a10. Only equal bytes give 0. */
static int compare_legend_names(HbText a, HbText b) {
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

/* Categories ----------------------------------------------------------------------------------- */

/* FNV-1a. */
static uint64_t hash_category_name(HbText name) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < name.size; i++)
        hash = (hash ^ (uint8_t)name.bytes[i]) * 0x100000001b3U;
    return hash;
}

/* Gives the key that the name has, or would have. One whose hash is taken moves on to the next. */
static HbStatus seek_category(HbContext *context, const HbCategories *categories, HbText name,
                              int64_t *key, HbCategory **category) {
    HB_ASSERT(name.size > 0);
    for (*key = (int64_t)(hash_category_name(name) >> 2);; ++*key) {
        HB_TRY(hb_tick(context, 4 + (int64_t)(name.size / 8)));
        *category = hb_hash_get(&categories->by_name, *key);
        if (!*category || hb_same_text((*category)->name, name)) return HB_OK;
    }
}

HbStatus hb_find_category(HbContext *context, const HbCategories *categories, HbText name,
                          HbCategory **category) {
    int64_t key = 0;
    return seek_category(context, categories, name, &key, category);
}

HbStatus hb_category(HbContext *context, HbCategories *categories, HbText name,
                     HbCategory **category) {
    int64_t key = 0;
    HB_TRY(seek_category(context, categories, name, &key, category));
    if (*category) return HB_OK;
    HB_TRY(hb_allocate_zeroed(context, category, sizeof **category + (uint64_t)name.size, 1));
    (*category)->name = (HbText){memcpy(*category + 1, name.bytes, name.size), name.size};
    (*category)->colour = HB_NO_COLOUR;
    HB_PUSH(context, categories->list, *category);
    return hb_hash_put(context, &categories->by_name, key, *category);
}

static int64_t category_number_key(double number) {
    return (int64_t)hb_double_bits(number + 0.0);
}

HbCategory *hb_find_number_category(const HbCategories *categories, double number) {
    return hb_hash_get(&categories->by_number, category_number_key(number));
}

HbStatus hb_number_category(HbContext *context, HbCategories *categories, double number,
                            HbCategory **category) {
    *category = hb_find_number_category(categories, number);
    if (*category) return HB_OK;
    HB_TRY(hb_category(context, categories, hb_text_of(hb_real_text(number).text), category));
    return hb_hash_put(context, &categories->by_number, category_number_key(number), *category);
}

HbStatus hb_choose_categories(HbContext *context, HbCategories *categories, const HbStyle *style) {
    HB_ASSERT(categories->chosen == categories->list.count);
    for (size_t i = 0; i < style->colours.count; i++) {
        const HbNamedColour chosen = style->colours.items[i];
        HbCategory *category = NULL;
        double number = 0;
        HB_TRY(hb_category(context, categories, chosen.name, &category));
        if (category->colour == HB_NO_COLOUR) category->colour = chosen.colour;
        if (hb_parse_number(chosen.name.bytes, chosen.name.size, &number) &&
            !hb_find_number_category(categories, number))
            HB_TRY(hb_hash_put(context, &categories->by_number, category_number_key(number),
                               category));
    }
    categories->chosen = categories->list.count;
    return HB_OK;
}

static void sort_categories_by_name(HbCategory **list, size_t count) {
    for (size_t i = 1; i < count; i++) {
        HbCategory *moved = list[i];
        size_t at = i;
        for (; at > 0 && compare_legend_names(list[at - 1]->name, moved->name) > 0; at--)
            list[at] = list[at - 1];
        list[at] = moved;
    }
}

static HbStatus sort_categories_by_use(HbContext *context, HbCategory **list, size_t count) {
    HbPair *order = NULL;
    HbCategory **unsorted = NULL;
    HB_TRY(HB_NEW(context, order, count));
    HB_TRY(HB_NEW(context, unsorted, count));
    for (size_t i = 0; i < count; i++) {
        HB_TRY(hb_tick(context, 1));
        order[i] = (HbPair){~list[i]->uses, i};
        unsorted[i] = list[i];
    }
    HB_TRY(hb_sort_pairs(context, order, count));
    for (size_t i = 0; i < count; i++) {
        HB_TRY(hb_tick(context, 1));
        list[i] = unsorted[order[i].value];
    }
    hb_free(context, order);
    hb_free(context, unsorted);
    return HB_OK;
}

HbStatus hb_sort_categories(HbContext *context, HbCategories *categories, size_t few) {
    const size_t count = categories->list.count - categories->chosen;
    if (count == 0) return HB_OK;
    HbCategory **list = categories->list.items + categories->chosen;
    if (count > few) return sort_categories_by_use(context, list, count);
    sort_categories_by_name(list, count);
    return HB_OK;
}

HbStatus hb_colour_categories(HbContext *context, HbCategories *categories) {
    HB_TRY(hb_sort_categories(context, categories, HB_SAFE_CATEGORIES));
    HbHash taken = {0};
    for (size_t i = 0, rank = 0; i < categories->list.count; i++) {
        HB_TRY(hb_tick(context, 1));
        HbCategory *category = categories->list.items[i];
        if (i >= categories->chosen) {
            do
                category->colour = hb_category_colour(rank++);
            while (hb_hash_get(&taken, category->colour));
        } else if (!hb_hash_get(&taken, category->colour)) {
            HB_TRY(hb_hash_put(context, &taken, category->colour, category));
        }
    }
    return HB_OK;
}
