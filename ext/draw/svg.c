#include "draw/svg.h"

#include "draw/svg_labels.h"
#include "draw/svg_legend.h"
#include "draw/svg_pen.h"
#include "draw/svg_text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* In page units. One is a pixel, unless the board is longer than PAGE_BOARD_SPAN: then the whole
 * page is magnified, so that the title and legend keep their proportion to it. */
enum {
    PAGE_BOARD_SPAN = 1000,
    PAGE_FAIR_BREADTH = 40,
    PAGE_MARGIN = 20,
    PAGE_TITLE_FONT = 20,
    PAGE_NOTE_FONT = 12,
    PAGE_BAR_HEIGHT = 26,  /* with the gap above it */
    PAGE_TITLE_WIDTH = 560 /* that a title may claim beside a small board */
};

typedef struct SvgPage {
    HbSvgBoard board;
    HbLegend legend;
    HbLines title, caption;
    double bar_length; /* 0 without a scale bar */
    HbShortText bar_label;
    int64_t body_top, board_left, board_top, legend_left, bar_top, caption_top, width, height;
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
 * to sample its rows fairly. A few labels float instead. */
static double suitable_cell_side(const HbSvgBoard *board, double span_in_sides) {
    const double fitted = fmin(PAGE_BOARD_SPAN / span_in_sides, HB_BOARD_SIDE);
    const bool fits_labels = board->label_font && !hb_has_few_labels(board);
    const double legible = fits_labels ? 10.0 * HB_BOARD_SIDE / board->label_font : 1.5;
    const double most = 4 * PAGE_BOARD_SPAN / span_in_sides;
    if (most >= legible / 2) return fmax(fitted, fmin(legible, most));
    const double breadth = (double)hb_min(board->extent.x, board->extent.y) / HB_BOARD_SIDE;
    if (most * breadth < 1) return side_out_of_step(fitted);
    return side_out_of_step(fmax(fitted, fmin(PAGE_FAIR_BREADTH / breadth, most)));
}

static void scale_board(HbSvgBoard *board, const HbSvgOptions *options) {
    const double span = (double)hb_max(hb_max(board->extent.x, board->extent.y), 1) / HB_BOARD_SIDE;
    const double side = options->size > 0 ? options->size : suitable_cell_side(board, span);
    board->zoom = fmax(fmax(side * span / PAGE_BOARD_SPAN, side / (4 * HB_BOARD_SIDE)), 1);
    board->unit = side / board->zoom / HB_BOARD_SIDE;
}

/* The longest bar of 1, 2 or 5 times a power of ten metres that fits a quarter of the board. */
static void choose_scale_bar(SvgPage *page, double side_metres) {
    const double unit_metres = side_metres / HB_BOARD_SIDE / page->board.unit;
    const double most = fmax(hb_board_page_size(&page->board).x / 4, 100) * unit_metres;
    double power = 1;
    while (power > most)
        power /= 10;
    while (power * 10 <= most)
        power *= 10;
    const double metres = power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
    const bool in_km = metres >= 1000;
    page->bar_length = metres / unit_metres;
    (void)snprintf(page->bar_label.text, sizeof page->bar_label.text, "%.40s %s",
                   hb_rounded_text(in_km ? metres / 1000 : metres, 1).text, in_km ? "km" : "m");
}

/* The room to add for ink that goes this far beyond the board. The margin holds a little. */
static int64_t overhang_room(double overhang) {
    return hb_max((int64_t)ceil(overhang) - PAGE_MARGIN / 2, 0);
}

static void lay_out_page(SvgPage *page, const HbSvgOptions *options) {
    const HbPoint size = hb_board_page_size(&page->board);
    const HbPageBox inked = page->board.inked;
    const int64_t left = overhang_room(-inked.low.x), top = overhang_room(-inked.low.y);
    int64_t width = left + llround(size.x) + overhang_room(inked.high.x - size.x);
    int64_t height = top + llround(size.y) + overhang_room(inked.high.y - size.y);
    const int64_t bar_top = height;
    if (options->metres > 0) {
        choose_scale_bar(page, options->metres);
        const double ems = hb_wrap_text(hb_text_of(page->bar_label.text), INFINITY, 1).width;
        width = hb_max(width, llround(page->bar_length + (ems + 0.5) * PAGE_NOTE_FONT));
        height += PAGE_BAR_HEIGHT;
    }
    page->board_left = PAGE_MARGIN + left;
    page->legend_left = PAGE_MARGIN + width + PAGE_MARGIN;

    const int64_t body = width + (page->legend.width ? PAGE_MARGIN + page->legend.width : 0);
    const double room = (double)hb_max(body, PAGE_TITLE_WIDTH);
    page->title = hb_wrap_text(options->title, room / PAGE_TITLE_FONT, HB_MAX_LINES);
    page->caption = hb_wrap_text(options->caption, room / PAGE_NOTE_FONT, HB_MAX_LINES);
    const double text_width =
        fmax(page->title.width * PAGE_TITLE_FONT, page->caption.width * PAGE_NOTE_FONT);
    page->width = hb_max(body, llround(text_width)) + 2 * (int64_t)PAGE_MARGIN;

    const int64_t title_height = page->title.count * hb_line_height(PAGE_TITLE_FONT);
    page->body_top = PAGE_MARGIN + (title_height ? title_height + PAGE_MARGIN * 3 / 4 : 0);
    page->board_top = page->body_top + top;
    page->bar_top = page->body_top + bar_top;
    page->caption_top = page->body_top + hb_max(height, page->legend.height) +
                        (page->caption.count ? PAGE_MARGIN * 3 / 4 : 0);
    page->height =
        page->caption_top + page->caption.count * hb_line_height(PAGE_NOTE_FONT) + PAGE_MARGIN;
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

static HbStatus append_page_text(HbContext *context, const HbLines *lines, int64_t left,
                                 int64_t top, int32_t font_size, HbBuffer *svg) {
    if (!lines->count) return HB_OK;
    HB_TRY(hb_append_format(context, svg, "<text font-size=\"%" PRId32 "\"", font_size));
    return hb_finish_text_element(context, svg, lines, left,
                                  top + lines->count * hb_line_height(font_size) / 2, font_size);
}

static HbStatus append_scale_bar(HbContext *context, const SvgPage *page, HbBuffer *svg) {
    if (page->bar_length == 0) return HB_OK;
    const int64_t top = page->bar_top + PAGE_BAR_HEIGHT - hb_line_height(PAGE_NOTE_FONT);
    HB_TRY(hb_append_format(context, svg,
                            "<path d=\"M%d %" PRId64 "v7h%sv-7\" fill=\"none\" stroke=\"#%06x\""
                            " stroke-width=\"1.5\"/>\n",
                            PAGE_MARGIN, top + 3, hb_rounded_text(page->bar_length, 4).text,
                            HB_INK));
    const HbLines label = hb_wrap_text(hb_text_of(page->bar_label.text), INFINITY, 1);
    return append_page_text(context, &label,
                            PAGE_MARGIN + llround(page->bar_length) + PAGE_NOTE_FONT / 2, top,
                            PAGE_NOTE_FONT, svg);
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
                            board_start(page, page->board_left, board->extent.x).text,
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
        page->legend_left, page->body_top, HB_LEGEND_FONT_SIZE));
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
    SvgPage page = {.board = {.orientation = options->orientation,
                              .y_up = options->y_up,
                              .wrap = options->wrap}};
    HB_TRY(hb_paint(context, layers, count, options->logarithmic, &painting));
    HB_TRY(hb_measure_board(context, &painting, &page.board));
    scale_board(&page.board, options);
    HB_TRY(hb_measure_ink(context, &painting, &page.board));
    HB_TRY(hb_draw_legend(context, &painting, &page.legend));
    lay_out_page(&page, options);

    HB_TRY(open_svg_page(context, &page, svg));
    HB_TRY(append_page_text(context, &page.title, PAGE_MARGIN, PAGE_MARGIN, PAGE_TITLE_FONT, svg));
    HB_TRY(append_page_board(context, &page, &painting, svg));
    HB_TRY(append_page_legend(context, &page, svg));
    HB_TRY(append_scale_bar(context, &page, svg));
    HB_TRY(append_page_text(context, &page.caption, PAGE_MARGIN, page.caption_top, PAGE_NOTE_FONT,
                            svg));
    return hb_append_text(context, svg, "</svg>\n");
}
