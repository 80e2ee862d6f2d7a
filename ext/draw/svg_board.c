#include "draw/svg_board.h"

#include "draw/svg_cells.h"
#include "draw/svg_lines.h"
#include "draw/svg_text.h"

#include <inttypes.h>

/* All labels share a font size, except that a long one takes no others below the usual. */
enum {
    LABEL_LARGEST_FONT = 22,
    LABEL_USUAL_FONT = 12,
    LABEL_CUT_FONT = 8,
    LABEL_SMALLEST_FONT = 6
};

/* Lowers the font size until the label fits in a cell, on one line or several, with its words
 * whole. If none will do, it is cut at a size that can still be read. */
static HbLines fit_label(HbText label, int32_t *font_size) {
    const double width = 2 * HB_BOARD_HALF_WIDTH - 5;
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
    HbBoardPoint low = {INT64_MAX, INT64_MAX};
    HbBoardPoint high = {INT64_MIN, INT64_MIN};
    for (size_t i = 0; i < painting->count; i++) {
        const HbLayer *layer = &painting->layers[i].layer;
        const int32_t corners = layer->kind == HB_LAYER_EDGES ? 2 : HB_DIRS;
        board->has_hover |= layer->style.hover;
        HbMark mark;
        for (HbText rest = layer->marks; hb_take_mark(&rest, &mark);) {
            HB_TRY(hb_tick(context, mark.label.size ? 64 : corners));
            measure_label(mark.label, board);
            for (int32_t corner = 0; corner < corners; corner++) {
                const HbBoardPoint point = hb_board_corner(board, mark.cell, mark.dir + corner);
                low = (HbBoardPoint){hb_min(low.x, point.x), hb_min(low.y, point.y)};
                high = (HbBoardPoint){hb_max(high.x, point.x), hb_max(high.y, point.y)};
            }
        }
    }
    if (low.x > high.x) return HB_OK;
    board->origin = low;
    board->extent = (HbBoardPoint){high.x - low.x, high.y - low.y};
    return HB_OK;
}

static HbStatus draw_label(const HbPen *pen, const HbMark *mark) {
    HbColour ground = 0;
    HB_TRY(hb_mark_colour(pen->context, pen->layer, mark, &ground));
    int32_t font_size = (int32_t)hb_max(pen->board->label_font, LABEL_USUAL_FONT);
    const HbLines lines = fit_label(mark->label, &font_size);
    HB_TRY(hb_append_format(pen->context, pen->svg, "<text font-size=\"%" PRId32 "\"", font_size));
    /* With no solid fill of its own the ground is unknown, so the label gets a halo. */
    if (ground == HB_NO_COLOUR || pen->layer->layer.style.opacity < 1)
        HB_TRY(hb_append_text(pen->context, pen->svg,
                              " stroke=\"#ffffff\" stroke-width=\"3\" paint-order=\"stroke\""));
    else if (hb_contrasting_colour(ground) == HB_WHITE)
        HB_TRY(hb_append_text(pen->context, pen->svg, " fill=\"#ffffff\""));
    if (lines.cut && pen->board->has_hover)
        HB_TRY(hb_append_text(pen->context, pen->svg, " pointer-events=\"all\""));
    const HbBoardPoint centre = hb_board_centre(pen->board, mark->cell);
    return hb_finish_text_element(pen->context, pen->svg, &lines, centre.x, centre.y, font_size);
}

static HbStatus draw_labels(const HbPen *pen) {
    HbMark mark;
    for (HbText rest = pen->layer->layer.marks; hb_take_mark(&rest, &mark);) {
        HB_TRY(hb_tick(pen->context, mark.label.size ? 64 : 1));
        if (mark.label.size) HB_TRY(draw_label(pen, &mark));
    }
    return HB_OK;
}

static HbStatus draw_layer(const HbPen *pen) {
    const HbLayer *layer = &pen->layer->layer;
    if (layer->kind == HB_LAYER_PATH) return hb_draw_route(pen);
    HB_TRY(hb_open_opacity(pen->context, pen->svg, layer->style.opacity));
    HB_TRY(layer->kind == HB_LAYER_CELLS ? hb_draw_cells(pen) : hb_draw_edges(pen));
    HB_TRY(hb_close_opacity(pen->context, pen->svg, layer->style.opacity));
    return draw_labels(pen);
}

HbStatus hb_draw_board(HbContext *context, const HbPainting *painting, const HbSvgBoard *board,
                       HbBuffer *svg) {
    for (size_t i = 0; i < painting->count; i++) {
        const HbPen pen = {context, board, &painting->layers[i], svg};
        if (pen.layer->layer.count) HB_TRY(draw_layer(&pen));
    }
    return HB_OK;
}
