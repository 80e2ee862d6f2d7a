#include "draw/categories.h"

#include "core/base/bits.h"
#include "core/base/number.h"
#include "core/base/short_text.h"
#include "draw/name_order.h"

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
        for (; at > 0 && hb_compare_names(list[at - 1]->name, moved->name) > 0; at--)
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
