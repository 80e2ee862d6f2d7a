#include "draw/svg_board.h"

#include "draw/svg_cells.h"
#include "draw/svg_figures.h"
#include "draw/svg_labels.h"
#include "draw/svg_lines.h"
#include "draw/svg_text.h"

#include <math.h>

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
    if (layer->kind == HB_LAYER_PATH) return hb_draw_route(pen);
    HB_TRY(hb_open_opacity(pen->context, pen->svg, layer->style.opacity));
    HB_TRY(layer->kind == HB_LAYER_CELLS   ? hb_draw_cells(pen)
           : layer->kind == HB_LAYER_EDGES ? hb_draw_edges(pen)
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
