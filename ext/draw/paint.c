#include "draw/paint.h"

#include "core/base/number.h"

static bool mark_number(const HbMark *mark, double *number) {
    *number = mark->number;
    return mark->is_number || hb_parse_number(mark->text.bytes, mark->text.size, number);
}

/* By its name, or else by its number: a CSV file's '-9999.0' is the "-9999" of `colours`. */
static HbStatus find_mark_category(HbContext *context, const HbPaintedLayer *layer,
                                   const HbMark *mark, HbCategory **category) {
    double number = 0;
    if (!mark->is_number)
        HB_TRY(hb_find_category(context, layer->categories, mark->text, category));
    if (!*category && mark_number(mark, &number))
        *category = hb_find_number_category(layer->categories, number);
    return HB_OK;
}

/* Gives the colour of a mark that needs no scale: it has no value (HB_NO_COLOUR), or its value is a
 * colour or a known category. Otherwise `*known` is false. */
static HbStatus find_known_colour(HbContext *context, const HbPaintedLayer *layer,
                                  const HbMark *mark, HbColour *colour, bool *known) {
    *colour = HB_NO_COLOUR;
    *known = !mark->is_number && !mark->text.size;
    if (*known) return HB_OK;
    HbCategory *category = NULL;
    if (layer->categories->list.count) HB_TRY(find_mark_category(context, layer, mark, &category));
    *known = category || (!mark->is_number && hb_parse_colour(mark->text, colour));
    if (category) *colour = category->colour;
    return HB_OK;
}

HbStatus hb_mark_colour(HbContext *context, const HbPaintedLayer *layer, const HbMark *mark,
                        HbColour *colour) {
    bool known = false;
    double number = 0;
    HB_TRY(find_known_colour(context, layer, mark, colour, &known));
    if (known) return HB_OK;
    HB_ASSERT(layer->numeric);
    (void)mark_number(mark, &number);
    if (!hb_on_scale(&layer->scale, number))
        *colour = HB_OFF_SCALE_GREY;
    else if (layer->layer.style.breaks_kind != HB_BREAKS_NONE)
        *colour = layer->classes.colours[hb_class_of(&layer->classes.breaks, number)];
    else
        *colour = hb_ramp_colour(layer->ramp, hb_scale_fraction(&layer->scale, number));
    return HB_OK;
}

/* Numbers -------------------------------------------------------------------------------------- */

/* The key of the style that only numbers can follow, or NULL. */
static const char *key_for_numbers(const HbStyle *style) {
    if (style->breaks_kind != HB_BREAKS_NONE) return "breaks";
    return style->has_domain ? "a domain" : NULL;
}

/* Sets `numeric` and `scale` if the values are numbers, and keeps them if the breaks need them. */
static HbStatus gather_numbers(HbContext *context, HbPaintedLayer *layer, bool logarithmic,
                               HbPairs *values) {
    const HbStyle *style = &layer->layer.style;
    HbScale scale = {.logarithmic = logarithmic};
    HbMark mark;
    for (HbText rest = layer->layer.marks; hb_take_mark(&rest, &mark);) {
        HB_TRY(hb_tick(context, 4));
        HbColour colour = 0;
        bool known = false;
        double number = 0;
        HB_TRY(find_known_colour(context, layer, &mark, &colour, &known));
        if (known) continue;
        if (!mark_number(&mark, &number)) {
            if (!key_for_numbers(style)) return HB_OK;
            return HB_FAIL(context,
                           "a layer with %s needs numbers, got %s; list such values in colours",
                           key_for_numbers(style), hb_quoted(mark.text.bytes, mark.text.size).text);
        }
        hb_scale_include(&scale, number);
        if (hb_breaks_need_values(style) && hb_on_scale(&scale, number))
            HB_TRY(hb_add_class_value(context, values, number));
    }
    layer->numeric = true;
    layer->scale = scale;
    return HB_OK;
}

/* `ramps` counts the layers so far that have taken a default ramp. */
static HbStatus fit_layer_scale(HbContext *context, HbPaintedLayer *layer, bool logarithmic,
                                size_t *ramps) {
    const HbStyle *style = &layer->layer.style;
    /* Chosen colours alone make every value a category, numbers too. */
    if (style->colours.count && !style->ramp.count && !key_for_numbers(style)) return HB_OK;
    HbPairs values = {0};
    HB_TRY(gather_numbers(context, layer, logarithmic, &values));
    if (layer->scale.has_values) {
        layer->ramp = style->ramp.count ? style->ramp : hb_default_ramp((*ramps)++);
        HB_TRY(hb_scale_set_ends(context, &layer->scale, style));
        if (style->breaks_kind != HB_BREAKS_NONE)
            HB_TRY(hb_find_classes(context, style, &layer->scale, layer->ramp, &values,
                                   &layer->classes));
    }
    hb_free(context, values.items);
    return HB_OK;
}

/* Categories ----------------------------------------------------------------------------------- */

static HbStatus count_layer_categories(HbContext *context, const HbPaintedLayer *layer) {
    HbMark mark;
    for (HbText rest = layer->layer.marks; hb_take_mark(&rest, &mark);) {
        HB_TRY(hb_tick(context, 1));
        HbColour colour = 0;
        HbCategory *category = NULL;
        if (mark.is_number)
            HB_TRY(hb_number_category(context, layer->categories, mark.number, &category));
        else if (mark.text.size && !hb_parse_colour(mark.text, &colour))
            HB_TRY(hb_category(context, layer->categories, mark.text, &category));
        if (category) category->uses++;
    }
    return HB_OK;
}

/* For names that have an order, such as ranges. */
static HbStatus spread_along_ramp(HbContext *context, HbCategories *categories, HbRamp ramp) {
    const size_t count = categories->list.count - categories->chosen;
    HbCategory **list = categories->list.items + categories->chosen;
    HB_TRY(hb_sort_categories(context, categories, HB_LISTED_CATEGORIES));
    for (size_t i = 0; i < count; i++) {
        HB_TRY(hb_tick(context, 1));
        const HbText name = list[i]->name;
        double number = 0;
        if (count > HB_LISTED_CATEGORIES && !hb_parse_number(name.bytes, name.size, &number))
            return HB_FAIL(context,
                           "a layer with a ramp needs numbers, or at most %d categories, got %s "
                           "among more; list such values in colours",
                           HB_LISTED_CATEGORIES, hb_quoted(name.bytes, name.size).text);
        list[i]->colour = hb_ramp_rank(ramp, i, count);
    }
    return HB_OK;
}

/* Figures are, for the sake of their swatches. */
static bool is_listed_apart(const HbLayer *layer) {
    const HbStyle *style = &layer->style;
    return hb_holds_figures(layer->kind) || style->colours.count || style->ramp.count ||
           style->legend_title.size || style->hides_legend || style->opacity < 1;
}

static HbStatus paint_layer(HbContext *context, HbPaintedLayer *layer, HbCategories *common,
                            bool logarithmic, size_t *ramps) {
    const HbStyle *style = &layer->layer.style;
    HB_TRY(hb_choose_categories(context, layer->categories, style));
    HB_TRY(fit_layer_scale(context, layer, logarithmic, ramps));
    if (layer->numeric) return HB_OK;
    if (!is_listed_apart(&layer->layer)) layer->categories = common;
    HB_TRY(count_layer_categories(context, layer));
    return style->ramp.count ? spread_along_ramp(context, layer->categories, style->ramp) : HB_OK;
}

/* For each category with no colour yet, adds its uses to the palette's of the same name, and takes
 * that one's colour if it has any. */
static HbStatus match_with_palette(HbContext *context, const HbCategories *categories,
                                   HbCategories *palette) {
    for (size_t i = 0; i < categories->list.count; i++) {
        HbCategory *category = categories->list.items[i], *match = NULL;
        if (category->colour != HB_NO_COLOUR) continue;
        HB_TRY(hb_category(context, palette, category->name, &match));
        match->uses += category->uses;
        category->colour = match->colour;
    }
    return HB_OK;
}

/* Colours what is left from one palette, so that no two lists disagree, and orders each list. */
static HbStatus share_colours(HbContext *context, const HbPainting *painting, HbCategories *lists,
                              size_t count) {
    HbCategories palette = {0};
    for (size_t i = 0; i < painting->count; i++)
        HB_TRY(hb_choose_categories(context, &palette, &painting->layers[i].layer.style));
    for (size_t i = 0; i < count; i++)
        HB_TRY(match_with_palette(context, &lists[i], &palette));
    HB_TRY(hb_colour_categories(context, &palette));
    for (size_t i = 0; i < count; i++) {
        HB_TRY(match_with_palette(context, &lists[i], &palette));
        HB_TRY(hb_sort_categories(context, &lists[i], HB_LISTED_CATEGORIES));
    }
    return HB_OK;
}

HbStatus hb_paint(HbContext *context, const HbLayer *layers, size_t count, bool logarithmic,
                  HbPainting *painting) {
    HbCategories *lists = NULL; /* one for each layer, and then the common one */
    HB_TRY(HB_NEW(context, lists, count + 1));
    *painting = (HbPainting){.count = count, .common = &lists[count]};
    HB_TRY(HB_NEW(context, painting->layers, count));
    size_t ramps = 0;
    size_t routes = 0;
    for (size_t i = 0; i < count; i++) {
        HbPaintedLayer *layer = &painting->layers[i];
        layer->layer = layers[i];
        layer->categories = &lists[i];
        if (layers[i].kind == HB_LAYER_PATH)
            layer->route_colour = hb_route_colour(routes++);
        else
            HB_TRY(paint_layer(context, layer, painting->common, logarithmic, &ramps));
    }
    return share_colours(context, painting, lists, count + 1);
}
