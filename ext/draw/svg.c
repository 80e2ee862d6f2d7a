#include "draw/svg.h"

#include "draw/svg_legend.h"
#include "draw/svg_pen.h"
#include "draw/svg_text.h"

#include <inttypes.h>
#include <math.h>

/* In page units. One is a pixel, unless the board is longer than PAGE_BOARD_SPAN: then the whole
 * page is magnified, so that the title and legend keep their proportion to it. */
enum {
    PAGE_BOARD_SPAN = 1000,
    PAGE_FAIR_BREADTH = 40,
    PAGE_MARGIN = 20,
    PAGE_TITLE_FONT = 20,
    PAGE_TITLE_WIDTH = 560 /* that a title may claim beside a small board */
};

typedef struct SvgPage {
    HbSvgBoard board;
    HbLegend legend;
    HbLines title;
    int64_t board_top, legend_left, width, height;
} SvgPage;

/* A pixel shows the cell under its centre. If pixels were a whole or simple number of cells apart,
 * they could all land on one colour of a regular pattern. This shrinks a side a little, to where
 * that number is far from every simple fraction. */
static double side_out_of_step(double side) {
    const double golden = 0.6180339887;
    const double sides_across = 2.0 * HB_BOARD_HALF_WIDTH / HB_BOARD_SIDE;
    const double cells_a_pixel = 1 / (side * sides_across);
    if (cells_a_pixel < 1) return side;
    return 4 / (ceil(4 * cells_a_pixel - golden) + golden) / sides_across;
}

/* In pixels: what fits the page, but more where cells would blur or labels be too small. Where no
 * size would part the cells, a long thin board may still grow, so that enough pixels lie across it
 * to sample its rows fairly. */
static double suitable_cell_side(const HbSvgBoard *board, double span_in_sides) {
    const double fitted = fmin(PAGE_BOARD_SPAN / span_in_sides, HB_BOARD_SIDE);
    const double legible = board->label_font ? 10.0 * HB_BOARD_SIDE / board->label_font : 1.5;
    const double most = 4 * PAGE_BOARD_SPAN / span_in_sides;
    if (most >= legible / 2) return fmax(fitted, fmin(legible, most));
    const double breadth = (double)hb_min(board->extent.x, board->extent.y) / HB_BOARD_SIDE;
    if (most * breadth < 1) return side_out_of_step(fitted);
    return side_out_of_step(fmax(fitted, fmin(PAGE_FAIR_BREADTH / breadth, most)));
}

static void lay_out_page(SvgPage *page, const HbSvgOptions *options) {
    HbSvgBoard *board = &page->board;
    const double span = (double)hb_max(hb_max(board->extent.x, board->extent.y), 1) / HB_BOARD_SIDE;
    const double side = options->size > 0 ? options->size : suitable_cell_side(board, span);
    board->zoom = fmax(fmax(side * span / PAGE_BOARD_SPAN, side / (4 * HB_BOARD_SIDE)), 1);
    board->unit = side / board->zoom / HB_BOARD_SIDE;

    const int64_t board_width = llround((double)board->extent.x * board->unit);
    const int64_t board_height = llround((double)board->extent.y * board->unit);
    page->legend_left = PAGE_MARGIN + board_width + PAGE_MARGIN;
    const int64_t body = board_width + (page->legend.width ? PAGE_MARGIN + page->legend.width : 0);
    page->title = hb_wrap_text(
        options->title, (double)hb_max(body, PAGE_TITLE_WIDTH) / PAGE_TITLE_FONT, HB_MAX_LINES);
    const int64_t title_height = page->title.count * hb_line_height(PAGE_TITLE_FONT);
    page->board_top = PAGE_MARGIN + (title_height ? title_height + PAGE_MARGIN * 3 / 4 : 0);
    page->width =
        hb_max(body, llround(page->title.width * PAGE_TITLE_FONT)) + 2 * (int64_t)PAGE_MARGIN;
    page->height = page->board_top + hb_max(board_height, page->legend.height) + PAGE_MARGIN;
}

/* Rounded up: a page too narrow by part of a pixel would be shrunk along all of its length. */
static int64_t page_pixels(const SvgPage *page, int64_t units) {
    return (int64_t)ceil((double)units * page->board.zoom - 1e-6);
}

static HbStatus open_svg_page(HbContext *context, const SvgPage *page, HbBuffer *svg) {
    HB_TRY(hb_append_format(context, svg,
                            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%" PRId64
                            "\" height=\"%" PRId64 "\" viewBox=\"0 0 %" PRId64 " %" PRId64
                            "\" role=\"img\""
                            " font-family=\"Helvetica, Arial, sans-serif\" fill=\"#%06x\">\n",
                            page_pixels(page, page->width), page_pixels(page, page->height),
                            page->width, page->height, HB_INK));
    if (page->title.count) {
        HB_TRY(hb_append_text(context, svg, "<title>"));
        HB_TRY(hb_append_xml_text(context, svg, page->title.whole));
        HB_TRY(hb_append_text(context, svg, "</title>\n"));
    }
    return hb_append_text(context, svg,
                          "<rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>\n");
}

static HbStatus append_page_title(HbContext *context, const SvgPage *page, HbBuffer *svg) {
    if (!page->title.count) return HB_OK;
    const int64_t middle = PAGE_MARGIN + page->title.count * hb_line_height(PAGE_TITLE_FONT) / 2;
    HB_TRY(hb_append_format(context, svg, "<text font-size=\"%d\"", PAGE_TITLE_FONT));
    return hb_finish_text_element(context, svg, &page->title, PAGE_MARGIN, middle, PAGE_TITLE_FONT);
}

/* Where the board starts along one axis. One thinner than a pixel is moved onto the centres of a
 * line of pixels, or it could fall between two and not be seen. */
static HbShortText board_start(const SvgPage *page, int64_t start, int64_t extent) {
    const double gap = fmax(1 / page->board.zoom - (double)extent * page->board.unit, 0);
    if (gap == 0) return hb_real_text((double)start);
    return hb_rounded_text(round((double)start * page->board.zoom) / page->board.zoom + gap / 2,
                           12);
}

/* From (q, r) to the centre of that cell, for a web page that turns a click into a cell. */
static HbStatus append_axial_matrix(HbContext *context, const HbSvgBoard *board, HbBuffer *svg) {
    const HbBoardPoint zero = hb_board_centre(board, (HbCell){0, 0});
    const HbBoardPoint q = hb_board_centre(board, (HbCell){1, 0});
    const HbBoardPoint r = hb_board_centre(board, (HbCell){0, 1});
    return hb_append_format(context, svg,
                            " data-axial=\"%" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64
                            " %" PRId64 "\"",
                            q.x - zero.x, q.y - zero.y, r.x - zero.x, r.y - zero.y, zero.x, zero.y);
}

static HbStatus append_page_board(HbContext *context, const SvgPage *page,
                                  const HbPainting *painting, HbBuffer *svg) {
    const HbSvgBoard *board = &page->board;
    /* Only what has a tooltip takes the pointer, so that other layers do not cover it. */
    const char *pointer = board->has_hover ? " pointer-events=\"none\"" : "";
    HB_TRY(hb_append_format(context, svg,
                            "<g transform=\"translate(%s %s) scale(%s)\" text-anchor=\"middle\""
                            " stroke-linecap=\"round\" stroke-linejoin=\"round\"%s",
                            board_start(page, PAGE_MARGIN, board->extent.x).text,
                            board_start(page, page->board_top, board->extent.y).text,
                            hb_rounded_text(board->unit, 6).text, pointer));
    HB_TRY(append_axial_matrix(context, board, svg));
    HB_TRY(hb_append_text(context, svg, ">\n"));
    HB_TRY(hb_draw_board(context, painting, &page->board, svg));
    return hb_append_text(context, svg, "</g>\n");
}

static HbStatus append_page_legend(HbContext *context, const SvgPage *page, HbBuffer *svg) {
    if (!page->legend.height) return HB_OK;
    HB_TRY(hb_append_format(
        context, svg, "<g transform=\"translate(%" PRId64 " %" PRId64 ")\" font-size=\"%d\">\n",
        page->legend_left, page->board_top, HB_LEGEND_FONT_SIZE));
    HB_TRY(hb_append(context, svg, page->legend.svg.items, page->legend.svg.count));
    return hb_append_text(context, svg, "</g>\n");
}

HbStatus hb_draw_svg(HbContext *context, const HbLayer *layers, size_t count,
                     const HbSvgOptions *options, HbBuffer *svg) {
    int64_t marks = 0;
    for (size_t i = 0; i < count; i++)
        marks += layers[i].count;
    HB_TRY(hb_check_cells(context, marks));

    HbPainting painting;
    SvgPage page = {.board = {.orientation = options->orientation, .y_up = options->y_up}};
    HB_TRY(hb_paint(context, layers, count, options->logarithmic, &painting));
    HB_TRY(hb_measure_board(context, &painting, &page.board));
    HB_TRY(hb_draw_legend(context, &painting, &page.legend));
    lay_out_page(&page, options);

    HB_TRY(open_svg_page(context, &page, svg));
    HB_TRY(append_page_title(context, &page, svg));
    HB_TRY(append_page_board(context, &page, &painting, svg));
    HB_TRY(append_page_legend(context, &page, svg));
    return hb_append_text(context, svg, "</svg>\n");
}
