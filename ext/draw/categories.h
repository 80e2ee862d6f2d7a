/* The distinct values that a part of the legend lists, and their colours. */
#ifndef HB_DRAW_CATEGORIES_H
#define HB_DRAW_CATEGORIES_H

#include "core/base/hash.h"
#include "draw/latest.h"
#include "draw/style.h"

enum {
    HB_LISTED_CATEGORIES = 30 /* the most that a legend lists, beside those chosen */
};

typedef struct HbCategory {
    HbText name;
    uint64_t uses;
    HbColour colour; /* HB_NO_COLOUR until it is given one */
} HbCategory;

/* Empty when zeroed. */
typedef struct HbCategories {
    HbHash by_name, by_number;
    HB_ARRAY(HbCategory *) list;
    size_t chosen; /* how many, at the head of the list, have colours that the user chose */
} HbCategories;

/* Gives the category of this name, which is not empty, or NULL. */
HbStatus hb_find_category(HbContext *context, const HbCategories *categories, HbText name,
                          HbCategory **category);

/* Finds the category, or adds it with a copy of the name. */
HbStatus hb_category(HbContext *context, HbCategories *categories, HbText name,
                     HbCategory **category);

/* The same two for a number, which also finds a chosen name that spells it otherwise: "1.0". */
HbCategory *hb_find_number_category(const HbCategories *categories, double number);
HbStatus hb_number_category(HbContext *context, HbCategories *categories, double number,
                            HbCategory **category);

/* Adds the style's colours, before any other category is added. A name keeps its first colour. */
HbStatus hb_choose_categories(HbContext *context, HbCategories *categories, const HbStyle *style);

/* Orders those that were not chosen: by name if there are at most `few`, else commonest first. */
HbStatus hb_sort_categories(HbContext *context, HbCategories *categories, size_t few);

/* Gives those that were not chosen colours that no other has: the safe ones to the commonest. */
HbStatus hb_colour_categories(HbContext *context, HbCategories *categories);

#endif
