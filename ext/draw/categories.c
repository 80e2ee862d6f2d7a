#include "draw/categories.h"

#include "core/base/bits.h"

/* FNV-1a. */
static uint64_t hash_category_name(HbText name) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < name.size; i++)
        hash = (hash ^ (uint8_t)name.bytes[i]) * 0x100000001b3U;
    return hash;
}

static int compare_category_names(HbText a, HbText b) {
    const int order = memcmp(a.bytes, b.bytes, a.size < b.size ? a.size : b.size);
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

HbStatus hb_category(HbContext *context, HbCategories *categories, HbText name,
                     HbCategory **category) {
    /* A name whose hash is taken by another moves on to the next key. */
    int64_t key = (int64_t)(hash_category_name(name) >> 2);
    for (;; key++) {
        HB_TRY(hb_tick(context, 4 + (int64_t)(name.size / 8)));
        *category = hb_hash_get(&categories->by_name, key);
        if (!*category) break;
        if (compare_category_names((*category)->name, name) == 0) return HB_OK;
    }
    HB_TRY(hb_allocate_zeroed(context, category, sizeof **category + (uint64_t)name.size, 1));
    (*category)->name = (HbText){memcpy(*category + 1, name.bytes, name.size), name.size};
    HB_PUSH(context, categories->list, *category);
    return hb_hash_put(context, &categories->by_name, key, *category);
}

static void sort_categories_by_name(HbCategory **list, size_t count) {
    for (size_t i = 1; i < count; i++) {
        HbCategory *moved = list[i];
        size_t at = i;
        for (; at > 0 && compare_category_names(list[at - 1]->name, moved->name) > 0; at--)
            list[at] = list[at - 1];
        list[at] = moved;
    }
}

static HbStatus sort_categories_by_use(HbContext *context, HbCategories *categories) {
    const size_t count = categories->list.count;
    HbPair *order = NULL;
    HbCategory **sorted = NULL;
    HB_TRY(HB_NEW(context, order, count));
    HB_TRY(HB_NEW(context, sorted, count));
    for (size_t i = 0; i < count; i++) {
        HB_TRY(hb_tick(context, 1));
        order[i] = (HbPair){~categories->list.items[i]->uses, i};
    }
    HB_TRY(hb_sort_pairs(context, order, count));
    for (size_t i = 0; i < count; i++) {
        HB_TRY(hb_tick(context, 1));
        sorted[i] = categories->list.items[order[i].value];
    }
    hb_free(context, order);
    hb_free(context, categories->list.items);
    categories->list.items = sorted;
    categories->list.capacity = count;
    return HB_OK;
}

HbStatus hb_colour_categories(HbContext *context, HbCategories *categories) {
    if (categories->list.count <= HB_SAFE_CATEGORIES)
        sort_categories_by_name(categories->list.items, categories->list.count);
    else
        HB_TRY(sort_categories_by_use(context, categories));
    for (size_t rank = 0; rank < categories->list.count; rank++) {
        HB_TRY(hb_tick(context, 1));
        categories->list.items[rank]->colour = hb_category_colour(rank);
    }
    return HB_OK;
}
