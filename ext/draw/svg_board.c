#include "draw/svg_board.h"

#include "core/shapes/wall.h"
#include "draw/svg_text.h"

#include <inttypes.h>

enum {
    BOARD_HALF_WIDTH = 26,
    /* XML parsers refuse an attribute of many megabytes. */
    MARKS_PER_PATH = 500,
    /* All labels share a font size, except that a long one takes no others below the usual. */
    LABEL_LARGEST_FONT = 22,
    LABEL_USUAL_FONT = 12,
    LABEL_CUT_FONT = 8,
    LABEL_SMALLEST_FONT = 6
};

typedef struct BoardPen {
    HbContext *context;
    HbPainting *painting;
    const HbSvgBoard *board;
    const HbPaintedLayer *layer;
    HbBuffer *svg;
} BoardPen;

/* A point given in thirds of a cell, in which corners are whole numbers too. */
static HbSpot spot_of_thirds(const HbSvgBoard *board, HbCell thirds) {
    const int64_t half_side = HB_BOARD_SIDE / 2;
    const HbSpot spot =
        board->orientation == HB_POINTY
            ? (HbSpot){(2 * thirds.q + thirds.r) / 3 * BOARD_HALF_WIDTH, thirds.r * half_side}
            : (HbSpot){thirds.q * half_side, (2 * thirds.r + thirds.q) / 3 * BOARD_HALF_WIDTH};
    return (HbSpot){spot.x - board->origin.x, (board->y_up ? -spot.y : spot.y) - board->origin.y};
}

static HbSpot centre_spot(const HbSvgBoard *board, HbCell cell) {
    return spot_of_thirds(board, hb_scale(cell, 3));
}

static HbSpot corner_spot(const HbSvgBoard *board, HbCell cell, int32_t corner) {
    return spot_of_thirds(board, hb_corner_thirds(cell, corner));
}

/* Lowers the font size until the label fits in a cell, on one line or several, with its words
 * whole. If none will do, it is cut at a size that can still be read. */
static HbLines fit_label(HbText label, int32_t *font_size) {
    const double width = 2 * BOARD_HALF_WIDTH - 5;
    const int64_t height = 34;
    for (; *font_size >= LABEL_SMALLEST_FONT; *font_size -= 1 + *font_size / 12) {
        const int64_t most = hb_min(height / hb_line_height(*font_size), HB_MAX_LINES);
        const HbLines lines = hb_wrap_text(label, width / *font_size, (int32_t)most);
        if (!lines.cut && !lines.splits_word) return lines;
    }
    *font_size = LABEL_CUT_FONT;
    return hb_wrap_text(label, width / *font_size, HB_MAX_LINES);
}

static void measure_label(HbText label, HbSvgBoard *board) {
    if (!label.size) return;
    if (!board->label_font) board->label_font = LABEL_LARGEST_FONT;
    if (board->label_font > LABEL_CUT_FONT) (void)fit_label(label, &board->label_font);
}

HbStatus hb_measure_board(HbContext *context, const HbPainting *painting, HbSvgBoard *board) {
    HbSpot low = {INT64_MAX, INT64_MAX};
    HbSpot high = {INT64_MIN, INT64_MIN};
    for (size_t i = 0; i < painting->count; i++) {
        const HbLayer *layer = &painting->layers[i].layer;
        const int32_t corners = layer->kind == HB_LAYER_EDGES ? 2 : HB_DIRS;
        HbMark mark;
        for (HbText rest = layer->marks; hb_take_mark(&rest, &mark);) {
            HB_TRY(hb_tick(context, mark.label.size ? 64 : corners));
            measure_label(mark.label, board);
            for (int32_t corner = 0; corner < corners; corner++) {
                const HbSpot spot = corner_spot(board, mark.cell, mark.dir + corner);
                low = (HbSpot){hb_min(low.x, spot.x), hb_min(low.y, spot.y)};
                high = (HbSpot){hb_max(high.x, spot.x), hb_max(high.y, spot.y)};
            }
        }
    }
    if (low.x > high.x) return HB_OK;
    board->origin = low;
    board->extent = (HbSpot){high.x - low.x, high.y - low.y};
    return HB_OK;
}

/* A width in board units that is no thinner on the page than `least`. */
static double pen_width(const BoardPen *pen, double width, double least) {
    const double floor_width = least / pen->board->unit;
    return width > floor_width ? width : floor_width;
}

static HbStatus append_path_step(const BoardPen *pen, char command, HbSpot spot) {
    return hb_append_format(pen->context, pen->svg, "%c%" PRId64 " %" PRId64, command, spot.x,
                            spot.y);
}

static HbStatus append_mark_shape(const BoardPen *pen, HbEdge place) {
    const HbSvgBoard *board = pen->board;
    if (pen->layer->layer.kind == HB_LAYER_EDGES) {
        HB_TRY(append_path_step(pen, 'M', corner_spot(board, place.cell, place.dir)));
        return append_path_step(pen, 'L', corner_spot(board, place.cell, place.dir + 1));
    }
    const HbSpot centre = centre_spot(board, place.cell);
    const bool pointy = board->orientation == HB_POINTY;
    HB_TRY(append_path_step(pen, 'M',
                            pointy ? (HbSpot){centre.x, centre.y - HB_BOARD_SIDE}
                                   : (HbSpot){centre.x - HB_BOARD_SIDE, centre.y}));
    return hb_append_text(pen->context, pen->svg,
                          pointy ? "l26 15v30l-26 15l-26-15v-30z" : "l15-26h30l15 26l-15 26h-30z");
}

/* Pairs of a colour and a place (four times the cell's id, plus dir), sorted by colour. */
static HbStatus sort_marks_by_colour(const BoardPen *pen, HbPairs *marks) {
    HbMark mark;
    for (HbText rest = pen->layer->layer.marks; hb_take_mark(&rest, &mark);) {
        HB_TRY(hb_tick(pen->context, 4));
        HbColour colour = 0;
        HB_TRY(hb_mark_colour(pen->context, pen->painting, pen->layer, &mark, &colour));
        if (colour == HB_NO_COLOUR && pen->layer->layer.kind == HB_LAYER_CELLS) continue;
        HB_PUSH(pen->context, *marks,
                (HbPair){colour == HB_NO_COLOUR ? HB_INK : colour,
                         (uint64_t)(hb_cell_id(mark.cell) * 4 + mark.dir)});
    }
    return hb_sort_pairs(pen->context, marks->items, marks->count);
}

/* Paths for the marks, each with its colour as `fill`, `stroke`, both or neither; then "</g>". */
static HbStatus append_mark_paths(const BoardPen *pen, const HbPairs *marks, bool fill,
                                  bool stroke) {
    for (size_t i = 0; i < marks->count;) {
        const HbColour colour = (HbColour)marks->items[i].key;
        HB_TRY(hb_append_text(pen->context, pen->svg, "<path"));
        if (fill)
            HB_TRY(hb_append_format(pen->context, pen->svg, " fill=\"#%06" PRIx32 "\"", colour));
        if (stroke)
            HB_TRY(hb_append_format(pen->context, pen->svg, " stroke=\"#%06" PRIx32 "\"", colour));
        HB_TRY(hb_append_text(pen->context, pen->svg, " d=\""));
        const size_t end = i + MARKS_PER_PATH;
        for (; i < marks->count && i < end && marks->items[i].key == colour; i++) {
            const int64_t place = (int64_t)marks->items[i].value;
            HB_TRY(hb_tick(pen->context, 8));
            HB_TRY(append_mark_shape(pen, (HbEdge){hb_id_cell(hb_floor_div(place, 4)),
                                                   (int32_t)hb_floor_mod(place, 4)}));
        }
        HB_TRY(hb_append_text(pen->context, pen->svg, "\"/>\n"));
    }
    return hb_append_text(pen->context, pen->svg, "</g>\n");
}

static HbStatus open_stroke_group(const BoardPen *pen, HbColour colour, double width) {
    return hb_append_format(pen->context, pen->svg,
                            "<g fill=\"none\" stroke=\"#%06" PRIx32 "\" stroke-width=\"%s\">\n",
                            colour, hb_rounded_text(width, 3).text);
}

/* Large cells are parted by white lines. Small ones are outlined in their own colour, which hides
 * the seams between them and keeps a lone cell visible however far the picture is zoomed out. */
static HbStatus draw_cell_marks(const BoardPen *pen, const HbPairs *marks) {
    const double side = pen->board->unit * HB_BOARD_SIDE;
    const bool large = side >= 7;
    HB_TRY(open_stroke_group(pen, HB_WHITE, pen_width(pen, 1, side < 0.5 ? 2 : large ? 0.5 : 0.8)));
    return append_mark_paths(pen, marks, true, !large);
}

/* A white casing shows a line up on any ground. */
static HbStatus draw_edge_marks(const BoardPen *pen, const HbPairs *marks) {
    const double width = pen_width(pen, 6, 1.2);
    HB_TRY(open_stroke_group(pen, HB_WHITE, width * 1.5));
    HB_TRY(append_mark_paths(pen, marks, false, false));
    HB_TRY(open_stroke_group(pen, HB_INK, width));
    return append_mark_paths(pen, marks, false, true);
}

static HbStatus draw_label(const BoardPen *pen, const HbMark *mark) {
    HbColour ground = 0;
    HB_TRY(hb_mark_colour(pen->context, pen->painting, pen->layer, mark, &ground));
    int32_t font_size = (int32_t)hb_max(pen->board->label_font, LABEL_USUAL_FONT);
    const HbLines lines = fit_label(mark->label, &font_size);
    HB_TRY(hb_append_format(pen->context, pen->svg, "<text font-size=\"%" PRId32 "\"", font_size));
    /* With no fill of its own the ground is unknown, so the label gets a halo. */
    if (ground == HB_NO_COLOUR)
        HB_TRY(hb_append_text(pen->context, pen->svg,
                              " stroke=\"#ffffff\" stroke-width=\"3\" paint-order=\"stroke\""));
    else if (hb_contrasting_colour(ground) == HB_WHITE)
        HB_TRY(hb_append_text(pen->context, pen->svg, " fill=\"#ffffff\""));
    const HbSpot centre = centre_spot(pen->board, mark->cell);
    return hb_finish_text_element(pen->context, pen->svg, &lines, centre.x, centre.y, font_size);
}

static HbStatus draw_marks(const BoardPen *pen) {
    HbPairs marks = {0};
    HB_TRY(sort_marks_by_colour(pen, &marks));
    HB_TRY(pen->layer->layer.kind == HB_LAYER_CELLS ? draw_cell_marks(pen, &marks)
                                                    : draw_edge_marks(pen, &marks));
    hb_free(pen->context, marks.items);
    HbMark mark;
    for (HbText rest = pen->layer->layer.marks; hb_take_mark(&rest, &mark);) {
        HB_TRY(hb_tick(pen->context, mark.label.size ? 64 : 1));
        if (mark.label.size) HB_TRY(draw_label(pen, &mark));
    }
    return HB_OK;
}

/* The line through a route's stops, then a ring on the first and a dot on the last. */
static HbStatus stroke_route(const BoardPen *pen, HbColour colour, double width, double radius) {
    HB_TRY(open_stroke_group(pen, colour, width));
    HB_TRY(hb_append_text(pen->context, pen->svg, "<path d=\""));
    HbSpot ends[2] = {{0, 0}, {0, 0}};
    HbMark mark;
    HbText rest = pen->layer->layer.marks;
    for (size_t i = 0; hb_take_mark(&rest, &mark); i++) {
        HB_TRY(hb_tick(pen->context, 8));
        ends[1] = centre_spot(pen->board, mark.cell);
        if (i == 0) ends[0] = ends[1];
        HB_TRY(append_path_step(pen, i ? 'L' : 'M', ends[1]));
        if (i % MARKS_PER_PATH != MARKS_PER_PATH - 1) continue;
        HB_TRY(hb_append_text(pen->context, pen->svg, "\"/>\n<path d=\""));
        HB_TRY(append_path_step(pen, 'M', ends[1]));
    }
    HB_TRY(hb_append_text(pen->context, pen->svg, "\"/>\n"));
    for (size_t end = 0; end < 2; end++)
        HB_TRY(hb_append_format(
            pen->context, pen->svg,
            "<circle cx=\"%" PRId64 "\" cy=\"%" PRId64 "\" r=\"%s\" fill=\"#%06" PRIx32 "\"/>\n",
            ends[end].x, ends[end].y, hb_rounded_text(radius, 3).text, end ? colour : HB_WHITE));
    return hb_append_text(pen->context, pen->svg, "</g>\n");
}

static HbStatus draw_route(const BoardPen *pen) {
    const double width = pen_width(pen, 7, 2.5);
    HB_TRY(stroke_route(pen, HB_WHITE, width * 1.7, width * 1.4));
    return stroke_route(pen, hb_route_colour(pen->layer->style), width, width * 1.4);
}

HbStatus hb_draw_board(HbContext *context, HbPainting *painting, const HbSvgBoard *board,
                       HbBuffer *svg) {
    for (size_t i = 0; i < painting->count; i++) {
        const BoardPen pen = {context, painting, board, &painting->layers[i], svg};
        if (!pen.layer->layer.count) continue;
        HB_TRY(pen.layer->layer.kind == HB_LAYER_PATH ? draw_route(&pen) : draw_marks(&pen));
    }
    return HB_OK;
}
