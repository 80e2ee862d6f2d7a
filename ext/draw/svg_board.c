#include "draw/svg_board.h"

#include "draw/svg_cells.h"
#include "draw/svg_figures.h"
#include "draw/svg_labels.h"
#include "draw/svg_pen.h"
#include "draw/svg_text.h"

#include <inttypes.h>
#include <math.h>

/* Edges and routes ----------------------------------------------------------------------------- */

/* A white casing shows these lines up on any ground. */

#define EDGE_WIDTH 6.0 /* in board units */

/* A width in board units that is no thinner on the page than `least`. */
static double line_width(const HbPen *pen, double width, double least) {
    return fmax(width, least / pen->board->unit);
}

static HbStatus stroke_edges(const HbPen *pen, HbColour colour, double width, HbPaintParts parts) {
    const bool colours_overlap = parts == HB_PAINT_STROKE && width > EDGE_WIDTH;
    HB_TRY(hb_open_stroke_group(pen, colour, width));
    HB_TRY(hb_append_mark_paths(pen, parts, colours_overlap ? width : 0));
    return hb_append_text(pen->context, pen->svg, "</g>\n");
}

static HbStatus draw_edge_layer(const HbPen *pen) {
    const double width = line_width(pen, EDGE_WIDTH, 1.2);
    HB_TRY(stroke_edges(pen, HB_WHITE, width * 1.5, HB_PAINT_NOTHING));
    return stroke_edges(pen, HB_INK, width, HB_PAINT_STROKE);
}

static HbBoardPoint route_point(const HbPen *pen, HbAxial at) {
    const HbPoint point = hb_axial_on_board(pen->board, at);
    return (HbBoardPoint){llround(point.x), llround(point.y)};
}

static HbStatus append_route_leg(const HbPen *pen, HbCell from, HbCell to) {
    const HbLineParts pieces = hb_cut_at_seams(&pen->board->wrap, hb_axial(from), hb_axial(to));
    for (int32_t i = 0; i < pieces.count; i++) {
        HB_TRY(hb_tick(pen->context, 16));
        if (i) HB_TRY(hb_append_path_step(pen, 'M', route_point(pen, pieces.from[i])));
        HB_TRY(hb_append_path_step(pen, 'L', route_point(pen, pieces.to[i])));
    }
    return HB_OK;
}

/* The line through a route's stops, then a ring on the first and a dot on the last. */
static HbStatus stroke_route(const HbPen *pen, HbColour colour, double width, double radius) {
    HB_TRY(hb_open_stroke_group(pen, colour, width));
    HB_TRY(hb_append_text(pen->context, pen->svg, "<path d=\""));
    HbBoardPoint ends[2] = {{0, 0}, {0, 0}};
    HbCell last = {0, 0};
    HbMark mark;
    HbText rest = pen->layer->layer.marks;
    for (size_t i = 0; hb_take_mark(&rest, &mark); i++) {
        ends[1] = hb_board_centre(pen->board, hb_wrap(&pen->board->wrap, mark.cell));
        if (i == 0) ends[0] = ends[1];
        HB_TRY(i ? append_route_leg(pen, last, mark.cell) : hb_append_path_step(pen, 'M', ends[0]));
        last = mark.cell;
        if (i % HB_MARKS_PER_PATH != HB_MARKS_PER_PATH - 1) continue;
        HB_TRY(hb_append_text(pen->context, pen->svg, "\"/>\n<path d=\""));
        HB_TRY(hb_append_path_step(pen, 'M', ends[1]));
    }
    HB_TRY(hb_append_text(pen->context, pen->svg, "\"/>\n"));
    for (size_t end = 0; end < 2; end++)
        HB_TRY(hb_append_format(
            pen->context, pen->svg,
            "<circle cx=\"%" PRId64 "\" cy=\"%" PRId64 "\" r=\"%s\" fill=\"#%06" PRIx32 "\"/>\n",
            ends[end].x, ends[end].y, hb_rounded_text(radius, 3).text, end ? colour : HB_WHITE));
    return hb_append_text(pen->context, pen->svg, "</g>\n");
}

static HbStatus draw_route_layer(const HbPen *pen) {
    const double width = line_width(pen, 7, 2.5);
    HB_TRY(stroke_route(pen, HB_WHITE, width * 1.7, width * 1.4));
    return stroke_route(pen, pen->layer->route_colour, width, width * 1.4);
}

/* The board ------------------------------------------------------------------------------------ */

static void include_axial(const HbSvgBoard *board, HbAxial at, HbPageBox *box) {
    const HbPoint point = hb_axial_on_board(board, at);
    hb_widen_box(box, (HbPageBox){point, point});
}

static HbStatus include_figure(HbContext *context, const HbSvgBoard *board, HbLayerKind kind,
                               const HbMark *mark, HbPageBox *box) {
    if (kind == HB_LAYER_LINES) {
        const HbLineParts pieces =
            hb_cut_at_seams(&board->wrap, hb_mark_node(mark, 0), hb_mark_node(mark, 1));
        for (int32_t i = 0; i < pieces.count; i++) {
            include_axial(board, pieces.from[i], box);
            include_axial(board, pieces.to[i], box);
        }
        return hb_tick(context, 16 * (int64_t)pieces.count);
    }
    HbNode node;
    for (HbText rest = mark->figure; hb_take_node(&rest, &node);) {
        HB_TRY(hb_tick(context, 2));
        include_axial(board, node.at, box);
    }
    return HB_OK;
}

static void include_corners(const HbSvgBoard *board, HbEdge first, int32_t count, HbPageBox *box) {
    for (int32_t i = 0; i < count; i++) {
        const HbBoardPoint corner = hb_board_corner(board, first.cell, first.dir + i);
        const HbPoint point = {(double)corner.x, (double)corner.y};
        hb_widen_box(box, (HbPageBox){point, point});
    }
}

/* On a world that wraps, a route also reaches the seams that it crosses. */
static HbStatus include_route(HbContext *context, const HbSvgBoard *board, const HbLayer *layer,
                              HbPageBox *box) {
    HbMark mark;
    HbCell last = {0, 0};
    HbText rest = layer->marks;
    for (bool first = true; hb_take_mark(&rest, &mark); first = false) {
        include_corners(board, (HbEdge){hb_wrap(&board->wrap, mark.cell), 0}, HB_DIRS, box);
        const HbLineParts pieces =
            hb_cut_at_seams(&board->wrap, hb_axial(first ? mark.cell : last), hb_axial(mark.cell));
        for (int32_t i = 1; i < pieces.count; i++) {
            include_axial(board, pieces.to[i - 1], box);
            include_axial(board, pieces.from[i], box);
        }
        last = mark.cell;
        HB_TRY(hb_tick(context, 16 * (int64_t)pieces.count));
    }
    return HB_OK;
}

static HbStatus measure_layer(HbContext *context, HbSvgBoard *board, const HbLayer *layer,
                              HbPageBox *box) {
    board->has_hover |= layer->style.hover;
    if (layer->kind == HB_LAYER_PATH) return include_route(context, board, layer, box);
    const int32_t corners = layer->kind == HB_LAYER_EDGES ? 2 : HB_DIRS;
    HbMark mark;
    for (HbText rest = layer->marks; hb_take_mark(&rest, &mark);) {
        if (hb_holds_figures(layer->kind)) {
            board->has_marker_labels |= mark.label.size > 0;
            HB_TRY(include_figure(context, board, layer->kind, &mark, box));
        } else {
            HB_TRY(hb_tick(context, mark.label.size ? 64 : corners));
            hb_measure_cell_label(mark.label, board);
            include_corners(board, (HbEdge){mark.cell, mark.dir}, corners, box);
        }
    }
    return HB_OK;
}

HbStatus hb_measure_board(HbContext *context, const HbPainting *painting, HbSvgBoard *board) {
    HbPageBox box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < painting->count; i++)
        HB_TRY(measure_layer(context, board, &painting->layers[i].layer, &box));
    if (box.low.x > box.high.x) return HB_OK;
    const double slack = 1e-6; /* so that rounding adds no unit */
    board->origin =
        (HbBoardPoint){(int64_t)floor(box.low.x + slack), (int64_t)floor(box.low.y + slack)};
    board->extent = (HbBoardPoint){(int64_t)ceil(box.high.x - slack) - board->origin.x,
                                   (int64_t)ceil(box.high.y - slack) - board->origin.y};
    return HB_OK;
}

HbStatus hb_measure_ink(HbContext *context, const HbPainting *painting, HbSvgBoard *board) {
    double reach = 0;
    for (size_t i = 0; i < painting->count; i++) {
        const HbLayer *layer = &painting->layers[i].layer;
        HbMark mark;
        for (HbText rest = layer->marks;
             hb_holds_figures(layer->kind) && hb_take_mark(&rest, &mark);) {
            HB_TRY(hb_tick(context, 2));
            reach = fmax(reach, hb_figure_reach(board, layer, &mark));
        }
    }
    const HbPoint size = hb_board_page_size(board);
    board->inked = (HbPageBox){{-reach, -reach}, {size.x + reach, size.y + reach}};
    return hb_float_labels(context, painting, board);
}

static HbStatus draw_layer(const HbPen *pen, const HbFloatingLabels *floating) {
    const HbLayer *layer = &pen->layer->layer;
    if (layer->kind == HB_LAYER_PATH) return draw_route_layer(pen);
    HB_TRY(hb_open_opacity(pen->context, pen->svg, layer->style.opacity));
    HB_TRY(layer->kind == HB_LAYER_CELLS   ? hb_draw_cells(pen)
           : layer->kind == HB_LAYER_EDGES ? draw_edge_layer(pen)
                                           : hb_draw_figures(pen));
    HB_TRY(hb_close_opacity(pen->context, pen->svg, layer->style.opacity));
    return layer->kind == HB_LAYER_CELLS ? hb_draw_cell_labels(pen, floating) : HB_OK;
}

HbStatus hb_draw_board(HbContext *context, const HbPainting *painting, const HbSvgBoard *board,
                       HbBuffer *svg) {
    HbPen pen = {.context = context, .board = board, .svg = svg};
    for (size_t i = 0; i < painting->count; i++) {
        pen.layer = &painting->layers[i];
        if (pen.layer->layer.count) HB_TRY(draw_layer(&pen, &board->floating[i]));
    }
    for (size_t i = 0; i < painting->count; i++)
        HB_TRY(hb_draw_floating_labels(&pen, &board->floating[i]));
    return HB_OK;
}
