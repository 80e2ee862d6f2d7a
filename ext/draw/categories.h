/* The distinct text values of a picture, and their colours. */
#ifndef HB_DRAW_CATEGORIES_H
#define HB_DRAW_CATEGORIES_H

#include "core/base/hash.h"
#include "draw/colour.h"
#include "draw/latest.h"

typedef struct HbCategory {
    HbText name;
    uint64_t uses;
    HbColour colour;
} HbCategory;

/* Empty when zeroed. */
typedef struct HbCategories {
    HbHash by_name;
    HB_ARRAY(HbCategory *) list;
} HbCategories;

/* Finds the category of this name, which is not empty, or adds it with a copy of the name. */
HbStatus hb_category(HbContext *context, HbCategories *categories, HbText name,
                     HbCategory **category);

/* Gives out colours and puts `list` in the legend's order: by name while there are safe colours
 * for all, and otherwise with the most used first. */
HbStatus hb_colour_categories(HbContext *context, HbCategories *categories);

#endif
