#include "draw/svg_legend.h"

#include "draw/svg_figures.h"
#include "draw/svg_text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#define AT_MOST_SIGN "\xE2\x89\xA4"
#define AT_LEAST_SIGN "\xE2\x89\xA5"
#define RANGE_DASH "\xE2\x80\x93"

enum {
    LEGEND_ROW = 20,
    LEGEND_GAP = 12,
    LEGEND_SWATCH = 14,
    LEGEND_TEXT_LEFT = 22,
    LEGEND_TEXT_EMS = 30,
    LEGEND_TITLE_EMS = 16,
    LEGEND_BAR_SHADES = 64,
    LEGEND_SHADE_HEIGHT = 3,
    LEGEND_LABEL_SIZE = 2 * sizeof(HbShortText) + 8
};

/* Writes one layer's part of the legend, or the part that layers share. */
typedef struct LegendPen {
    HbContext *context;
    HbLegend *legend;
    HbLayerKind kind;
    const HbStyle *style;
} LegendPen;

static HbStatus add_legend_text(const LegendPen *pen, HbText text, int64_t y) {
    HbLegend *legend = pen->legend;
    const HbLines lines = hb_wrap_text(text, LEGEND_TEXT_EMS, 1);
    legend->width =
        hb_max(legend->width, LEGEND_TEXT_LEFT + (int64_t)ceil(lines.width * HB_LEGEND_FONT_SIZE));
    HB_TRY(hb_append_text(pen->context, &legend->svg, "<text"));
    return hb_finish_text_element(pen->context, &legend->svg, &lines, LEGEND_TEXT_LEFT, y,
                                  HB_LEGEND_FONT_SIZE);
}

static HbStatus add_legend_title(const LegendPen *pen, HbText title) {
    const double bold = 1.05; /* how much wider its letters are */
    HbLegend *legend = pen->legend;
    const HbLines lines = hb_wrap_text(title, LEGEND_TITLE_EMS, HB_MAX_LINES);
    const int64_t height = LEGEND_ROW + (lines.count - 1) * hb_line_height(HB_LEGEND_FONT_SIZE);
    legend->width = hb_max(legend->width, (int64_t)ceil(lines.width * bold * HB_LEGEND_FONT_SIZE));
    legend->height += height;
    HB_TRY(hb_append_text(pen->context, &legend->svg, "<text font-weight=\"bold\""));
    return hb_finish_text_element(pen->context, &legend->svg, &lines, 0,
                                  legend->height - height / 2 - 2, HB_LEGEND_FONT_SIZE);
}

static HbStatus add_legend_box(const LegendPen *pen, HbColour colour, int64_t top, int32_t height) {
    return hb_append_format(pen->context, &pen->legend->svg,
                            "<rect y=\"%" PRId64 "\" width=\"%d\" height=\"%" PRId32
                            "\" fill=\"#%06" PRIx32 "\"/>\n",
                            top, LEGEND_SWATCH, height, colour);
}

/* A marker's symbol, a bar for anything that is drawn as a line, or else a square. */
static HbStatus add_legend_swatch(const LegendPen *pen, HbColour colour, int64_t middle) {
    if (pen->kind == HB_LAYER_MARKERS) {
        const char *element = NULL;
        const HbSymbol symbol = pen->style->symbol;
        HB_TRY(hb_open_symbol(pen->context, &pen->legend->svg, symbol,
                              (HbPoint){LEGEND_SWATCH / 2.0, (double)middle},
                              symbol <= HB_SYMBOL_SQUARE ? 11 : LEGEND_SWATCH, colour, &element));
        return hb_append_text(pen->context, &pen->legend->svg, "/>\n");
    }
    const bool is_area = pen->kind == HB_LAYER_CELLS || hb_shape_fill(pen->style, colour) == colour;
    const int32_t height = is_area ? LEGEND_SWATCH : 4;
    return add_legend_box(pen, colour, middle - height / 2, height);
}

static HbStatus add_legend_row(const LegendPen *pen, HbColour colour, HbText text) {
    const int64_t middle = pen->legend->height + LEGEND_ROW / 2;
    pen->legend->height += LEGEND_ROW;
    if (colour != HB_NO_COLOUR) {
        HB_TRY(hb_open_opacity(pen->context, &pen->legend->svg, pen->style->opacity));
        HB_TRY(add_legend_swatch(pen, colour, middle));
        HB_TRY(hb_close_opacity(pen->context, &pen->legend->svg, pen->style->opacity));
    }
    return add_legend_text(pen, text, middle);
}

/* Boxes in place of a gradient, whose id could clash with another picture's on the same page.
 * Each reaches under the next, so that no seam shows. */
static HbStatus add_legend_shades(const LegendPen *pen, HbRamp ramp, int64_t top) {
    HB_TRY(hb_open_opacity(pen->context, &pen->legend->svg, pen->style->opacity));
    for (int32_t shade = 0; shade < LEGEND_BAR_SHADES; shade++) {
        const HbColour colour = hb_ramp_colour(ramp, 1 - shade / (LEGEND_BAR_SHADES - 1.0));
        HB_TRY(add_legend_box(pen, colour, top + (int64_t)shade * LEGEND_SHADE_HEIGHT,
                              LEGEND_SHADE_HEIGHT * (shade + 1 < LEGEND_BAR_SHADES ? 2 : 1)));
    }
    return hb_close_opacity(pen->context, &pen->legend->svg, pen->style->opacity);
}

/* An end of the bar says so if values lie beyond it. */
static HbStatus add_legend_bar(const LegendPen *pen, const HbPaintedLayer *layer) {
    const HbScale *scale = &layer->scale;
    HbTicks ticks;
    hb_scale_ticks(scale, &ticks);
    if (ticks.count == 1)
        return add_legend_row(pen, hb_ramp_colour(layer->ramp, 0.5),
                              hb_text_of(ticks.labels[0].text));
    const int64_t top = pen->legend->height + LEGEND_ROW / 2;
    const int64_t length = (int64_t)LEGEND_BAR_SHADES * LEGEND_SHADE_HEIGHT;
    HB_TRY(add_legend_shades(pen, layer->ramp, top));
    for (size_t i = 0; i < ticks.count; i++) {
        const int64_t y = top + llround((1 - ticks.fractions[i]) * (double)length);
        const char *sign = i == 0 && scale->least < scale->low ? AT_MOST_SIGN " " : "";
        if (i + 1 == ticks.count && scale->most > scale->high) sign = AT_LEAST_SIGN " ";
        char label[LEGEND_LABEL_SIZE];
        (void)snprintf(label, sizeof label, "%s%s", sign, ticks.labels[i].text);
        HB_TRY(hb_append_format(pen->context, &pen->legend->svg,
                                "<path d=\"M%d %" PRId64 "h4\" stroke=\"#666666\"/>\n",
                                LEGEND_SWATCH, y));
        HB_TRY(add_legend_text(pen, hb_text_of(label), y));
    }
    pen->legend->height += length + LEGEND_ROW;
    return HB_OK;
}

/* Whether every value is whole, and every class between two breaks has room for one. */
static bool has_whole_classes(const HbPaintedLayer *layer) {
    const HbBreaks *breaks = &layer->classes.breaks;
    for (size_t i = 1; i < breaks->count; i++)
        if (ceil(breaks->at[i - 1]) >= breaks->at[i]) return false;
    return !layer->scale.has_fractions;
}

/* "< 5", "5 - 10" and ">= 10", with the proper signs. Where every value is whole, a class is named
 * by the first and last whole numbers in it, so that none seems to be in two. Breaks that were
 * found from the values end at the least and the most of them. */
static void write_class_label(const HbPaintedLayer *layer, size_t index, char *label) {
    const HbBreaks *breaks = &layer->classes.breaks;
    const HbScale *scale = &layer->scale;
    const bool first = index == 0, last = index == breaks->count;
    const bool open = !hb_breaks_need_values(&layer->layer.style) && breaks->count > 0;
    const bool whole = has_whole_classes(layer);
    if (open && (first || last)) {
        const double at = breaks->at[first ? 0 : index - 1];
        const bool rounds = whole && layer->layer.style.breaks_kind == HB_BREAKS_EQUAL;
        (void)snprintf(label, LEGEND_LABEL_SIZE, first ? "< %s" : AT_LEAST_SIGN " %s",
                       hb_real_text(rounds ? ceil(at) + 0.0 : at).text);
        return;
    }
    double from = first ? scale->least : breaks->at[index - 1];
    double to = last ? scale->most : breaks->at[index];
    if (whole && !last && ceil(from) < to) {
        from = ceil(from);
        to = ceil(to) - 1;
    }
    const HbShortText start = first ? hb_scale_label(scale, from) : hb_real_text(from + 0.0);
    const HbShortText end = last ? hb_scale_label(scale, to) : hb_real_text(to);
    /* A dash would be hard to read beside a minus sign. */
    const bool negatives = scale->least < 0 || (breaks->count > 0 && breaks->at[0] < 0);
    if (to == (last ? from : ceil(from)) && (last || whole))
        (void)snprintf(label, LEGEND_LABEL_SIZE, "%s", start.text);
    else
        (void)snprintf(label, LEGEND_LABEL_SIZE, negatives ? "%s to %s" : "%s " RANGE_DASH " %s",
                       start.text, end.text);
}

static HbStatus add_legend_classes(const LegendPen *pen, const HbPaintedLayer *layer) {
    for (size_t i = 0; i <= layer->classes.breaks.count; i++) {
        char label[LEGEND_LABEL_SIZE];
        write_class_label(layer, i, label);
        HB_TRY(add_legend_row(pen, layer->classes.colours[i], hb_text_of(label)));
    }
    return HB_OK;
}

static HbStatus add_legend_categories(const LegendPen *pen, const HbCategories *categories) {
    const size_t count = categories->list.count;
    const size_t most = categories->chosen + HB_LISTED_CATEGORIES;
    const size_t listed = count <= most ? count : most - 1;
    for (size_t i = 0; i < listed; i++) {
        const HbCategory *category = categories->list.items[i];
        HB_TRY(add_legend_row(pen, category->colour, category->name));
    }
    if (listed == count) return HB_OK;
    char more[40];
    (void)snprintf(more, sizeof more, "and %" PRIu64 " more", (uint64_t)(count - listed));
    return add_legend_row(pen, HB_NO_COLOUR, hb_text_of(more));
}

/* Figures with no values to list get one row, like the first of them, named by the title. */
static HbStatus add_legend_sample(const LegendPen *pen, const HbPaintedLayer *layer) {
    HbText marks = layer->layer.marks;
    HbMark mark;
    if (!hb_holds_figures(pen->kind) || !pen->style->legend_title.size ||
        !hb_take_mark(&marks, &mark))
        return HB_OK;
    HbColour colour = 0;
    HB_TRY(hb_mark_colour(pen->context, layer, &mark, &colour));
    const HbColour fill = hb_shape_fill(pen->style, colour);
    if (pen->legend->height) pen->legend->height += LEGEND_GAP / 2;
    if (fill != HB_NO_COLOUR) colour = fill;
    return add_legend_row(pen, colour == HB_NO_COLOUR ? HB_INK : colour, pen->style->legend_title);
}

static HbStatus add_layer_legend(HbContext *context, HbLegend *legend,
                                 const HbPaintedLayer *layer) {
    static const char *const kind_names[] = {[HB_LAYER_EDGES] = "Edges",
                                             [HB_LAYER_MARKERS] = "Marks",
                                             [HB_LAYER_LINES] = "Lines",
                                             [HB_LAYER_SHAPES] = "Shapes"};
    const HbStyle *style = &layer->layer.style;
    const HbScale *scale = &layer->scale;
    const LegendPen pen = {context, legend, layer->layer.kind, style};
    const bool has_scale = scale->has_values || scale->has_off_scale;
    if (style->hides_legend) return HB_OK;
    if (!has_scale && !layer->categories->list.count) return add_legend_sample(&pen, layer);
    if (legend->height) legend->height += LEGEND_GAP;
    if (style->legend_title.size)
        HB_TRY(add_legend_title(&pen, style->legend_title));
    else if (kind_names[pen.kind] && has_scale)
        HB_TRY(add_legend_row(&pen, HB_NO_COLOUR, hb_text_of(kind_names[pen.kind])));
    if (scale->has_values)
        HB_TRY(style->breaks_kind == HB_BREAKS_NONE ? add_legend_bar(&pen, layer)
                                                    : add_legend_classes(&pen, layer));
    if (scale->has_off_scale)
        HB_TRY(add_legend_row(&pen, HB_OFF_SCALE_GREY, hb_text_of("0 or less")));
    return add_legend_categories(&pen, layer->categories);
}

HbStatus hb_draw_legend(HbContext *context, const HbPainting *painting, HbLegend *legend) {
    *legend = (HbLegend){0};
    for (size_t i = 0; i < painting->count; i++)
        if (painting->layers[i].categories != painting->common)
            HB_TRY(add_layer_legend(context, legend, &painting->layers[i]));
    if (painting->common->list.count && legend->height) legend->height += LEGEND_GAP;
    const HbStyle plain = hb_plain_style();
    return add_legend_categories(&(LegendPen){context, legend, HB_LAYER_CELLS, &plain},
                                 painting->common);
}
