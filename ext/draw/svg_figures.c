#include "draw/svg_figures.h"

#include "draw/svg_text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* In page units. */
#define USUAL_LINE_WIDTH 2.0
#define USUAL_OUTLINE_WIDTH 1.5

enum {
    /* Renderers refuse a million elements, so a layer of more figures than this shares them. */
    CROWDED_FIGURES = 20000,
    /* XML parsers refuse an attribute of 10 MB. */
    LINE_PATH_BYTES = 20000,
    POLYGON_PATH_BYTES = 4000000,
    PLAIN_SHAPE_FILL = 0xDDDDDD
};

/* Path data ------------------------------------------------------------------------------------ */

/* Page units to two places. */
static HbShortText hundredths_text(int64_t hundredths) {
    HbShortText text;
    int size =
        snprintf(text.text, sizeof text.text, "%s%" PRId64 ".%02" PRId64, hundredths < 0 ? "-" : "",
                 hb_abs(hundredths) / 100, hb_abs(hundredths) % 100);
    while (text.text[size - 1] == '0')
        size--;
    text.text[text.text[size - 1] == '.' ? size - 1 : size] = '\0';
    return text;
}

static HbShortText page_text(double length) {
    return hundredths_text(llround(length * 100));
}

/* Writes each point after the first as a step, which is short. */
typedef struct PagePath {
    HbContext *context;
    HbBuffer *svg;
    int64_t x, y; /* where it stands, in hundredths */
} PagePath;

/* `command` is 'M' or 'l'. */
static HbStatus page_path_to(PagePath *path, char command, HbPoint point) {
    const int64_t x = llround(point.x * 100), y = llround(point.y * 100);
    if (command == 'M') path->x = path->y = 0;
    HB_TRY(hb_tick(path->context, 16));
    HB_TRY(hb_append_format(path->context, path->svg, "%c%s %s", command,
                            hundredths_text(x - path->x).text, hundredths_text(y - path->y).text));
    path->x = x;
    path->y = y;
    return HB_OK;
}

/* Ends an element whose attributes are written, with the mark's tooltip if it has one. */
static HbStatus end_figure_element(const HbPen *pen, const HbMark *mark, const char *element) {
    /* A label that finds no room is kept in this way. */
    if (!pen->layer->layer.style.hover && !mark->label.size)
        return hb_append_text(pen->context, pen->svg, "/>\n");
    HB_TRY(hb_append_text(pen->context, pen->svg, " pointer-events=\"painted\">"));
    HB_TRY(hb_append_tooltip(pen, mark));
    return hb_append_format(pen->context, pen->svg, "</%s>\n", element);
}

static HbColour colour_or_ink(HbColour colour) {
    return colour == HB_NO_COLOUR ? HB_INK : colour;
}

/* Markers -------------------------------------------------------------------------------------- */

/* For a width of 1, and centred on 0. */
static const struct {
    int32_t count;
    HbPoint corners[10];
    double weight; /* how much wider than a circle it must be to look as large */
} symbol_outlines[] = {
    [HB_SYMBOL_CIRCLE] = {.weight = 1},
    [HB_SYMBOL_SQUARE] = {4, {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}, 0.9},
    [HB_SYMBOL_TRIANGLE] = {3, {{0, -0.577}, {0.5, 0.289}, {-0.5, 0.289}}, 1.25},
    /* clang-format off */
    [HB_SYMBOL_STAR] = {10, {{0, -0.526}, {0.135, -0.186}, {0.5, -0.162}, {0.219, 0.071},
                             {0.309, 0.425}, {0, 0.23}, {-0.309, 0.425}, {-0.219, 0.071},
                             {-0.5, -0.162}, {-0.135, -0.186}}, 1.5}};
/* clang-format on */

HbStatus hb_open_symbol(HbContext *context, HbBuffer *svg, HbSymbol symbol, HbPoint centre,
                        double width, HbColour colour, const char **element) {
    *element = symbol == HB_SYMBOL_CIRCLE ? "circle" : "path";
    HB_TRY(hb_append_format(context, svg, "<%s fill=\"#%06" PRIx32 "\"", *element, colour));
    /* A rim shows it up on a ground of its own colour, but would swamp a small one. */
    if (width >= 5)
        HB_TRY(hb_append_format(
            context, svg, " stroke=\"#%06" PRIx32 "\" stroke-width=\"2\" paint-order=\"stroke\"",
            hb_contrasting_colour(colour)));
    if (symbol == HB_SYMBOL_CIRCLE)
        return hb_append_format(context, svg, " cx=\"%s\" cy=\"%s\" r=\"%s\"",
                                page_text(centre.x).text, page_text(centre.y).text,
                                page_text(width / 2).text);
    PagePath path = {.context = context, .svg = svg};
    HB_TRY(hb_append_text(context, svg, " d=\""));
    for (int32_t i = 0; i < symbol_outlines[symbol].count; i++) {
        const HbPoint corner = symbol_outlines[symbol].corners[i];
        HB_TRY(page_path_to(&path, i ? 'l' : 'M',
                            (HbPoint){centre.x + corner.x * width, centre.y + corner.y * width}));
    }
    return hb_append_text(context, svg, "z\"");
}

/* By default about half a cell, but large enough to see, and smaller where there are many. */
double hb_marker_width(const HbSvgBoard *board, const HbLayer *layer) {
    if (layer->style.has_pixels) return layer->style.pixels / board->zoom;
    const HbPoint size = hb_board_page_size(board);
    const double room = sqrt(fmax(size.x, 100) * fmax(size.y, 100) / (double)(layer->count + 1));
    const double usual = fmin(fmax(0.7 * HB_BOARD_SIDE * board->unit, 10), 20);
    return fmax(fmin(usual, room / 2), 3) * symbol_outlines[layer->style.symbol].weight;
}

bool hb_marker_holds_label(const HbStyle *style, double width, HbText label) {
    if (!label.size || style->symbol > HB_SYMBOL_SQUARE || style->opacity < 1) return false;
    const double ems = width / HB_MARKER_FONT;
    const HbLines lines = hb_wrap_text(label, ems, 1);
    return !lines.cut && lines.width * lines.width + 0.7 <= ems * ems;
}

static HbStatus write_on_marker(const HbPen *pen, HbText label, HbPoint at, HbColour ground) {
    const HbLines lines = hb_wrap_text(label, INFINITY, 1);
    HB_TRY(hb_append_format(pen->context, pen->svg,
                            "<text font-size=\"%d\" fill=\"#%06" PRIx32 "\"", HB_MARKER_FONT,
                            hb_contrasting_colour(ground)));
    return hb_finish_text_element(pen->context, pen->svg, &lines, llround(at.x), llround(at.y),
                                  HB_MARKER_FONT);
}

/* Squares over the board, so small that a marker hides the earlier ones in its square. */
typedef struct MarkerSieve {
    double side;
    size_t columns;
    int64_t *last; /* the index of the last marker in each */
} MarkerSieve;

static int64_t *sieve_square(const MarkerSieve *sieve, HbPoint at) {
    return &sieve->last[(size_t)(at.y / sieve->side) * sieve->columns +
                        (size_t)(at.x / sieve->side)];
}

static HbStatus sift_markers(const HbPen *pen, double width, MarkerSieve *sieve) {
    const HbPoint size = hb_board_page_size(pen->board);
    sieve->side = fmax(width / 4, 1.5);
    sieve->columns = (size_t)(size.x / sieve->side) + 2;
    HB_TRY(
        HB_NEW(pen->context, sieve->last, sieve->columns * ((size_t)(size.y / sieve->side) + 2)));
    HbMark mark;
    HbText rest = pen->layer->layer.marks;
    for (int64_t i = 0; hb_take_mark(&rest, &mark); i++) {
        HB_TRY(hb_tick(pen->context, 2));
        *sieve_square(sieve, hb_page_point(pen->board, hb_mark_node(&mark, 0))) = i;
    }
    return HB_OK;
}

static HbStatus draw_markers(const HbPen *pen) {
    const HbLayer *layer = &pen->layer->layer;
    const double width = hb_marker_width(pen->board, layer);
    if (width == 0) return HB_OK;
    MarkerSieve sieve = {0};
    if (layer->count > CROWDED_FIGURES) HB_TRY(sift_markers(pen, width, &sieve));
    HbMark mark;
    HbText rest = layer->marks;
    for (int64_t i = 0; hb_take_mark(&rest, &mark); i++) {
        const HbPoint at = hb_page_point(pen->board, hb_mark_node(&mark, 0));
        const bool hidden = sieve.last && *sieve_square(&sieve, at) != i;
        HB_TRY(hb_tick(pen->context, hidden ? 2 : 32));
        if (hidden) continue;
        HbColour colour = 0;
        const char *element = NULL;
        HB_TRY(hb_mark_colour(pen->context, pen->layer, &mark, &colour));
        HB_TRY(hb_open_symbol(pen->context, pen->svg, layer->style.symbol, at, width,
                              colour_or_ink(colour), &element));
        HB_TRY(end_figure_element(pen, &mark, element));
        if (hb_marker_holds_label(&layer->style, width, mark.label))
            HB_TRY(write_on_marker(pen, mark.label, at, colour_or_ink(colour)));
    }
    hb_free(pen->context, sieve.last);
    return HB_OK;
}

/* Straight lines ------------------------------------------------------------------------------- */

static double straight_line_width(const HbSvgBoard *board, const HbMark *mark) {
    return mark->width < 0 ? USUAL_LINE_WIDTH : mark->width / board->zoom;
}

static double arrowhead_length(double width) {
    return 5 + 1.5 * width;
}

/* The line stops where its head starts, and the head's own stroke brings the tip to `to`. */
static HbStatus append_arrow(PagePath *path, HbPoint from, HbPoint to, double width) {
    const double dx = to.x - from.x, dy = to.y - from.y;
    const double length = sqrt(dx * dx + dy * dy);
    if (length <= width) return page_path_to(path, 'l', to);
    const double head = fmin(arrowhead_length(width), (length - width / 2) / 2) / length;
    const HbPoint tip = {to.x - dx * width / 2 / length, to.y - dy * width / 2 / length};
    const HbPoint base = {tip.x - dx * head, tip.y - dy * head};
    const HbPoint barb = {-dy * head * 0.4, dx * head * 0.4};
    HB_TRY(page_path_to(path, 'l', base));
    HB_TRY(page_path_to(path, 'M', tip));
    HB_TRY(page_path_to(path, 'l', (HbPoint){base.x + barb.x, base.y + barb.y}));
    HB_TRY(page_path_to(path, 'l', (HbPoint){base.x - barb.x, base.y - barb.y}));
    return hb_append_text(path->context, path->svg, "z");
}

static HbStatus append_straight_line(const HbPen *pen, const HbMark *mark) {
    const HbSvgBoard *board = pen->board;
    const HbLineParts pieces =
        hb_cut_at_seams(&board->wrap, hb_mark_node(mark, 0), hb_mark_node(mark, 1));
    PagePath path = {.context = pen->context, .svg = pen->svg};
    for (int32_t i = 0; i < pieces.count; i++) {
        const HbPoint from = hb_page_point(board, pieces.from[i]);
        const HbPoint to = hb_page_point(board, pieces.to[i]);
        HB_TRY(page_path_to(&path, 'M', from));
        HB_TRY(pen->layer->layer.style.arrows && i + 1 == pieces.count
                   ? append_arrow(&path, from, to, straight_line_width(board, mark))
                   : page_path_to(&path, 'l', to));
    }
    return HB_OK;
}

/* Pairs of how a line looks (its width in hundredths, then its colour) and its offset. */
static HbStatus list_straight_lines(const HbPen *pen, HbPairs *lines) {
    const HbText marks = pen->layer->layer.marks;
    HbMark mark;
    HbText rest = marks;
    for (size_t offset = 0; hb_take_mark(&rest, &mark); offset = marks.size - rest.size) {
        HbColour colour = 0;
        HB_TRY(hb_tick(pen->context, 4));
        HB_TRY(hb_mark_colour(pen->context, pen->layer, &mark, &colour));
        const uint64_t width = (uint64_t)llround(100 * straight_line_width(pen->board, &mark));
        if (width)
            HB_PUSH(pen->context, *lines, (HbPair){width << 32 | colour_or_ink(colour), offset});
    }
    if (lines->count <= CROWDED_FIGURES) return HB_OK;
    return hb_sort_pairs(pen->context, lines->items, lines->count);
}

/* Lines that follow each other and look alike share a path, unless each has a tooltip. */
static HbStatus draw_straight_lines(const HbPen *pen) {
    const HbLayer *layer = &pen->layer->layer;
    HbPairs lines = {0};
    HB_TRY(list_straight_lines(pen, &lines));
    for (size_t i = 0; i < lines.count;) {
        const uint64_t look = lines.items[i].key;
        const size_t full = pen->svg->count + LINE_PATH_BYTES;
        HB_TRY(hb_open_path(pen, (HbColour)look,
                            layer->style.arrows ? HB_PAINT_BOTH : HB_PAINT_STROKE));
        HbMark mark;
        do {
            HbText rest = hb_text_after(layer->marks, (size_t)lines.items[i++].value);
            (void)hb_take_mark(&rest, &mark);
            HB_TRY(append_straight_line(pen, &mark));
        } while (i < lines.count && lines.items[i].key == look && !layer->style.hover &&
                 pen->svg->count < full);
        HB_TRY(hb_append_format(pen->context, pen->svg, "\" stroke-width=\"%s\"",
                                hundredths_text((int64_t)(look >> 32)).text));
        HB_TRY(end_figure_element(pen, &mark, "path"));
    }
    hb_free(pen->context, lines.items);
    return HB_OK;
}

/* Shapes --------------------------------------------------------------------------------------- */

static double shape_outline_width(const HbSvgBoard *board, const HbStyle *style) {
    return style->has_pixels ? style->pixels / board->zoom : USUAL_OUTLINE_WIDTH;
}

static double shape_dot_radius(double outline_width) {
    return 1.5 + outline_width;
}

HbColour hb_shape_fill(const HbStyle *style, HbColour colour) {
    if (!style->fills) return HB_NO_COLOUR;
    if (style->fill != HB_NO_COLOUR) return style->fill;
    return colour == HB_NO_COLOUR ? PLAIN_SHAPE_FILL : colour;
}

/* The role of the first node; a point's if there is none. */
static HbNodeRole next_role(HbText nodes) {
    return nodes.size ? (HbNodeRole)nodes.bytes[0] : HB_NODE_POINT;
}

/* The data of a line or ring, which it takes off `nodes`. A node within `tolerance` of the last one
 * drawn is left out unless it is the end, and so is a hole that is as small. */
static HbStatus append_shape_chain(const HbPen *pen, HbText *nodes, double tolerance) {
    PagePath path = {.context = pen->context, .svg = pen->svg};
    const size_t start = pen->svg->count;
    HbNode node;
    (void)hb_take_node(nodes, &node);
    bool is_speck = node.role == HB_NODE_RING;
    HbPoint drawn = hb_page_point(pen->board, node.at);
    HB_TRY(page_path_to(&path, 'M', drawn));
    while (next_role(*nodes) == HB_NODE_NEXT && hb_take_node(nodes, &node)) {
        HB_TRY(hb_tick(pen->context, 2));
        const HbPoint at = hb_page_point(pen->board, node.at);
        const bool is_near = fabs(at.x - drawn.x) < tolerance && fabs(at.y - drawn.y) < tolerance;
        if (is_near && next_role(*nodes) == HB_NODE_NEXT) continue;
        HB_TRY(page_path_to(&path, 'l', at));
        drawn = at;
        is_speck &= is_near;
    }
    if (is_speck) pen->svg->count = start;
    return HB_OK;
}

/* A line, or a polygon with its holes, must be one path. One too long is drawn again, coarser. */
static HbStatus append_bounded_part(const HbPen *pen, HbText *nodes) {
    const HbText part = *nodes;
    const size_t start = pen->svg->count;
    double tolerance = 0.25 / pen->board->zoom;
    for (;;) {
        do
            HB_TRY(append_shape_chain(pen, nodes, tolerance));
        while (next_role(*nodes) == HB_NODE_RING);
        if (pen->svg->count - start <= POLYGON_PATH_BYTES || tolerance > 2) return HB_OK;
        tolerance = fmax(2 * tolerance, 0.25);
        *nodes = part;
        pen->svg->count = start;
    }
}

static HbStatus draw_shape(const HbPen *pen, const HbMark *mark) {
    const HbStyle *style = &pen->layer->layer.style;
    HbColour colour = 0;
    HB_TRY(hb_mark_colour(pen->context, pen->layer, mark, &colour));
    const HbColour fill = hb_shape_fill(style, colour);
    colour = colour_or_ink(colour);
    HbText nodes = mark->figure;
    HbNode node;
    for (HbText rest = nodes; hb_take_node(&rest, &node); rest = nodes) {
        const char *element = "path";
        if (node.role == HB_NODE_POINT) {
            nodes = rest;
            HB_TRY(hb_tick(pen->context, 32));
            HB_TRY(hb_open_symbol(
                pen->context, pen->svg, HB_SYMBOL_CIRCLE, hb_page_point(pen->board, node.at),
                2 * shape_dot_radius(shape_outline_width(pen->board, style)), colour, &element));
        } else {
            const bool filled = fill != HB_NO_COLOUR && node.role != HB_NODE_LINE;
            /* Darker than a fill of the same colour, so that neighbours are told apart. */
            const HbColour outline = filled && fill == colour ? (colour & 0xFEFEFE) / 2 : colour;
            HB_TRY(hb_open_path(pen, outline, HB_PAINT_STROKE));
            HB_TRY(append_bounded_part(pen, &nodes));
            HB_TRY(hb_append_text(pen->context, pen->svg, "\""));
            if (filled)
                HB_TRY(hb_append_format(pen->context, pen->svg, " fill=\"#%06" PRIx32 "\"", fill));
        }
        HB_TRY(end_figure_element(pen, mark, element));
    }
    return HB_OK;
}

static HbStatus draw_shapes(const HbPen *pen) {
    const HbLayer *layer = &pen->layer->layer;
    HB_TRY(hb_append_format(pen->context, pen->svg,
                            "<g fill-rule=\"evenodd\" stroke-width=\"%s\">\n",
                            page_text(shape_outline_width(pen->board, &layer->style)).text));
    HbMark mark;
    for (HbText rest = layer->marks; hb_take_mark(&rest, &mark);)
        HB_TRY(draw_shape(pen, &mark));
    return hb_append_text(pen->context, pen->svg, "</g>\n");
}

/* Any of the three ----------------------------------------------------------------------------- */

double hb_figure_reach(const HbSvgBoard *board, const HbLayer *layer, const HbMark *mark) {
    if (layer->kind == HB_LAYER_MARKERS) return 0.6 * hb_marker_width(board, layer) + 1;
    if (layer->kind == HB_LAYER_SHAPES)
        return shape_dot_radius(shape_outline_width(board, &layer->style));
    const double width = straight_line_width(board, mark);
    return width / 2 + (layer->style.arrows ? 0.4 * arrowhead_length(width) : 0);
}

HbStatus hb_draw_figures(const HbPen *pen) {
    const HbLayerKind kind = pen->layer->layer.kind;
    HB_TRY(hb_open_page_group(pen, "fill=\"none\""));
    HB_TRY(kind == HB_LAYER_MARKERS ? draw_markers(pen)
           : kind == HB_LAYER_LINES ? draw_straight_lines(pen)
                                    : draw_shapes(pen));
    return hb_append_text(pen->context, pen->svg, "</g>\n");
}
