#include "draw/paint.h"

#include "core/base/number.h"

/* True for a mark with no value, and for one whose value is a colour. */
static bool mark_own_colour(const HbMark *mark, HbColour *colour) {
    *colour = HB_NO_COLOUR;
    return !mark->is_number && (!mark->text.size || hb_parse_colour(mark->text, colour));
}

static bool mark_number(const HbMark *mark, double *number) {
    *number = mark->number;
    return mark->is_number || hb_parse_number(mark->text.bytes, mark->text.size, number);
}

static HbStatus mark_category(HbContext *context, HbPainting *painting, const HbMark *mark,
                              HbCategory **category) {
    if (!mark->is_number) return hb_category(context, &painting->categories, mark->text, category);
    const HbShortText name = hb_real_text(mark->number);
    return hb_category(context, &painting->categories, (HbText){name.text, strlen(name.text)},
                       category);
}

static HbStatus fit_layer_scale(HbContext *context, HbPaintedLayer *layer, bool logarithmic) {
    HbScale scale = {.logarithmic = logarithmic};
    HbMark mark;
    for (HbText rest = layer->layer.marks; hb_take_mark(&rest, &mark);) {
        HB_TRY(hb_tick(context, 4));
        HbColour colour = 0;
        double number = 0;
        if (mark_own_colour(&mark, &colour)) continue;
        if (!mark_number(&mark, &number)) return HB_OK;
        hb_scale_include(&scale, number);
    }
    layer->numeric = true;
    layer->scale = scale;
    return HB_OK;
}

static HbStatus count_layer_categories(HbContext *context, HbPainting *painting,
                                       const HbLayer *layer) {
    HbMark mark;
    for (HbText rest = layer->marks; hb_take_mark(&rest, &mark);) {
        HB_TRY(hb_tick(context, 1));
        HbColour colour = 0;
        HbCategory *category = NULL;
        if (mark_own_colour(&mark, &colour)) continue;
        HB_TRY(mark_category(context, painting, &mark, &category));
        category->uses++;
    }
    return HB_OK;
}

HbStatus hb_paint(HbContext *context, const HbLayer *layers, size_t count, bool logarithmic,
                  HbPainting *painting) {
    *painting = (HbPainting){.count = count};
    HB_TRY(HB_NEW(context, painting->layers, count));
    size_t ramps = 0;
    size_t routes = 0;
    for (size_t i = 0; i < count; i++) {
        HbPaintedLayer *layer = &painting->layers[i];
        layer->layer = layers[i];
        if (layers[i].kind == HB_LAYER_PATH) {
            layer->style = routes++;
            continue;
        }
        HB_TRY(fit_layer_scale(context, layer, logarithmic));
        if (!layer->numeric) HB_TRY(count_layer_categories(context, painting, &layers[i]));
        if (layer->scale.has_values) layer->style = ramps++;
    }
    return hb_colour_categories(context, &painting->categories);
}

HbStatus hb_mark_colour(HbContext *context, HbPainting *painting, const HbPaintedLayer *layer,
                        const HbMark *mark, HbColour *colour) {
    if (mark_own_colour(mark, colour)) return HB_OK;
    double number = 0;
    if (layer->numeric && mark_number(mark, &number)) {
        *colour = hb_on_scale(&layer->scale, number)
                      ? hb_ramp_colour(layer->style, hb_scale_fraction(&layer->scale, number))
                      : HB_OFF_SCALE_GREY;
        return HB_OK;
    }
    HbCategory *category = NULL;
    HB_TRY(mark_category(context, painting, mark, &category));
    *colour = category->colour;
    return HB_OK;
}
