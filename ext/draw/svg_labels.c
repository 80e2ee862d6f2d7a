#include "draw/svg_labels.h"

#include "draw/svg_figures.h"
#include "draw/svg_text.h"

#include <inttypes.h>
#include <math.h>

#define LABEL_HALO "stroke=\"#ffffff\" stroke-width=\"3\" paint-order=\"stroke\""

/* In cells ------------------------------------------------------------------------------------- */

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

void hb_measure_cell_label(HbText label, HbSvgBoard *board) {
    if (!label.size) return;
    board->label_count++;
    if (!board->label_font) board->label_font = LABEL_LARGEST_FONT;
    if (board->label_font > LABEL_CUT_FONT) (void)fit_label(label, &board->label_font);
}

static HbStatus draw_label(const HbPen *pen, const HbMark *mark) {
    HbColour ground = 0;
    HB_TRY(hb_mark_colour(pen->context, pen->layer, mark, &ground));
    int32_t font_size = (int32_t)hb_max(pen->board->label_font, LABEL_USUAL_FONT);
    const HbLines lines = fit_label(mark->label, &font_size);
    HB_TRY(hb_append_format(pen->context, pen->svg, "<text font-size=\"%" PRId32 "\"", font_size));
    /* With no solid fill of its own the ground is unknown, so the label gets a halo. */
    if (ground == HB_NO_COLOUR || pen->layer->layer.style.opacity < 1)
        HB_TRY(hb_append_text(pen->context, pen->svg, " " LABEL_HALO));
    else if (hb_contrasting_colour(ground) == HB_WHITE)
        HB_TRY(hb_append_text(pen->context, pen->svg, " fill=\"#ffffff\""));
    if (lines.cut && pen->board->has_hover)
        HB_TRY(hb_append_text(pen->context, pen->svg, " pointer-events=\"all\""));
    const HbBoardPoint centre = hb_board_centre(pen->board, mark->cell);
    return hb_finish_text_element(pen->context, pen->svg, &lines, centre.x, centre.y, font_size);
}

HbStatus hb_draw_cell_labels(const HbPen *pen, const HbFloatingLabels *floating) {
    size_t floated = 0;
    HbMark mark;
    for (HbText rest = pen->layer->layer.marks; hb_take_mark(&rest, &mark);) {
        HB_TRY(hb_tick(pen->context, mark.label.size ? 64 : 1));
        if (floated < floating->count && floating->items[floated].text.bytes == mark.label.bytes)
            floated++;
        else if (mark.label.size)
            HB_TRY(draw_label(pen, &mark));
    }
    return HB_OK;
}

/* Floating ------------------------------------------------------------------------------------- */

/* In page units, but for FLOATING_EMS. */
enum {
    FLOATING_FONT = HB_MARKER_FONT,
    FLOATING_EMS = 14,
    READABLE_FONT = 8,
    LABEL_GRID_SIDE = 2,
    LABEL_GRID_RIM = 400 /* room beyond the board for the widest marker and its label */
};

/* What lies on a square of the page. */
typedef enum LabelGround {
    GROUND_FREE,
    GROUND_MARKER,
    GROUND_LABEL
} LabelGround;

typedef struct LabelPlacer {
    HbContext *context;
    HbSvgBoard *board;
    uint8_t *squares; /* a LabelGround for each, row by row */
    int64_t columns, rows;
} LabelPlacer;

bool hb_has_few_labels(const HbSvgBoard *board) {
    const double cell_area = 3.0 * HB_BOARD_SIDE * HB_BOARD_HALF_WIDTH;
    const double cells = (double)board->extent.x * (double)board->extent.y / cell_area;
    return board->label_count <= 2000 && (double)board->label_count * 10 <= cells;
}

static int64_t label_grid_line(double at, int64_t lines) {
    return hb_min(hb_max(llround((at + LABEL_GRID_RIM) / LABEL_GRID_SIDE), 0), lines);
}

/* Whether nothing under the box is as much in the way as `ground`; with `takes`, puts that there.
 */
static bool cover_squares(const LabelPlacer *placer, HbPageBox box, LabelGround ground,
                          bool takes) {
    const int64_t left = label_grid_line(box.low.x, placer->columns);
    const int64_t right = label_grid_line(box.high.x, placer->columns);
    const int64_t bottom = label_grid_line(box.high.y, placer->rows);
    for (int64_t row = label_grid_line(box.low.y, placer->rows); row < bottom; row++) {
        uint8_t *squares = placer->squares + row * placer->columns;
        if (takes) memset(squares + left, (int)ground, (size_t)(right - left));
        for (int64_t column = left; !takes && column < right; column++)
            if (squares[column] >= ground) return false;
    }
    return true;
}

static HbPageBox box_around(HbPoint centre, double half_width, double half_height) {
    return (HbPageBox){{centre.x - half_width, centre.y - half_height},
                       {centre.x + half_width, centre.y + half_height}};
}

static HbStatus keep_markers_clear(const LabelPlacer *placer, const HbLayer *layer) {
    const double radius = hb_marker_width(placer->board, layer) / 2;
    HbMark mark;
    for (HbText rest = layer->marks; hb_take_mark(&rest, &mark);) {
        HB_TRY(hb_tick(placer->context, 2 + (int64_t)radius));
        const HbPoint at = hb_page_point(placer->board, hb_mark_node(&mark, 0));
        (void)cover_squares(placer, box_around(at, radius, radius), GROUND_MARKER, true);
    }
    return HB_OK;
}

static bool is_over_board(const HbSvgBoard *board, HbPageBox box) {
    const HbPoint size = hb_board_page_size(board);
    return box.low.x >= 0 && box.low.y >= 0 && box.high.x <= size.x && box.high.y <= size.y;
}

/* Tries the places round a thing of this radius, or on it if that is 0. Best is one over the board
 * and clear of markers, then one clear of markers, then any that is clear of labels. */
static HbStatus float_label(const LabelPlacer *placer, HbText text, HbPoint at, double radius,
                            HbFloatingLabels *labels) {
    static const int32_t sides[][2] = {{0, 0},  {1, 0}, {-1, 0},  {0, -1}, {0, 1},
                                       {1, -1}, {1, 1}, {-1, -1}, {-1, 1}};
    const HbLines lines = hb_wrap_text(text, FLOATING_EMS, HB_MAX_LINES);
    const HbPoint half = {lines.width * FLOATING_FONT / 2,
                          (double)(lines.count * hb_line_height(FLOATING_FONT)) / 2};
    for (int32_t choice = 0; choice < 3; choice++)
        for (size_t i = radius > 0; i < HB_COUNT_OF(sides); i++) {
            const int32_t across = sides[i][0], down = sides[i][1];
            const double gap = (radius + 3) * (across && down ? 0.8 : 1);
            const HbPoint centre = {at.x + across * (gap + half.x), at.y + down * (gap + half.y)};
            const HbPageBox box = box_around(centre, half.x, half.y);
            if (choice == 0 && !is_over_board(placer->board, box)) continue;
            if (!cover_squares(placer, box, choice < 2 ? GROUND_MARKER : GROUND_LABEL, false))
                continue;
            (void)cover_squares(placer, box_around(centre, half.x + 1, half.y), GROUND_LABEL, true);
            hb_widen_box(&placer->board->inked, box);
            HB_PUSH(
                placer->context, *labels,
                (HbFloatingLabel){text, llround(at.x + across * gap), llround(centre.y), across});
            return HB_OK;
        }
    return HB_OK;
}

static HbStatus float_layer_labels(const LabelPlacer *placer, const HbLayer *layer,
                                   HbFloatingLabels *labels) {
    const HbSvgBoard *board = placer->board;
    const bool of_markers = layer->kind == HB_LAYER_MARKERS;
    /* A label goes beside a cell that stands out, and on one of many. */
    const bool is_sparse = layer->count <= 10 * board->label_count;
    const double radius =
        of_markers ? hb_marker_width(board, layer) / 2 : HB_BOARD_SIDE * board->unit;
    HbMark mark;
    for (HbText rest = layer->marks; hb_take_mark(&rest, &mark);) {
        HB_TRY(hb_tick(placer->context, mark.label.size ? 256 : 1));
        if (!mark.label.size ||
            (of_markers && hb_marker_holds_label(&layer->style, 2 * radius, mark.label)))
            continue;
        const HbAxial at = of_markers ? hb_mark_node(&mark, 0) : hb_axial(mark.cell);
        const bool shows = of_markers || (is_sparse && (mark.is_number || mark.text.size));
        HB_TRY(
            float_label(placer, mark.label, hb_page_point(board, at), shows ? radius : 0, labels));
    }
    return HB_OK;
}

HbStatus hb_float_labels(HbContext *context, const HbPainting *painting, HbSvgBoard *board) {
    HB_TRY(HB_NEW(context, board->floating, painting->count));
    const bool frees_cells = board->label_count && hb_has_few_labels(board) &&
                             board->label_font * board->unit < READABLE_FONT;
    if (!frees_cells && !board->has_marker_labels) return HB_OK;
    const HbPoint size = hb_board_page_size(board);
    LabelPlacer placer = {context, board, NULL, label_grid_line(size.x + LABEL_GRID_RIM, INT32_MAX),
                          label_grid_line(size.y + LABEL_GRID_RIM, INT32_MAX)};
    HB_TRY(HB_NEW(context, placer.squares, (uint64_t)(placer.columns * placer.rows)));
    for (size_t i = 0; i < painting->count; i++)
        if (painting->layers[i].layer.kind == HB_LAYER_MARKERS)
            HB_TRY(keep_markers_clear(&placer, &painting->layers[i].layer));
    for (size_t i = painting->count; i-- > 0;) {
        const HbLayer *layer = &painting->layers[i].layer;
        if (layer->kind == HB_LAYER_MARKERS || (frees_cells && layer->kind == HB_LAYER_CELLS))
            HB_TRY(float_layer_labels(&placer, layer, &board->floating[i]));
    }
    hb_free(context, placer.squares);
    return HB_OK;
}

HbStatus hb_draw_floating_labels(const HbPen *pen, const HbFloatingLabels *floating) {
    static const char *const anchors[] = {"end", "middle", "start"};
    if (!floating->count) return HB_OK;
    HB_TRY(hb_open_page_group(pen, LABEL_HALO));
    for (size_t i = 0; i < floating->count; i++) {
        const HbFloatingLabel *label = &floating->items[i];
        const HbLines lines = hb_wrap_text(label->text, FLOATING_EMS, HB_MAX_LINES);
        HB_TRY(hb_append_format(pen->context, pen->svg, "<text font-size=\"%d\" text-anchor=\"%s\"",
                                FLOATING_FONT, anchors[label->side + 1]));
        HB_TRY(hb_finish_text_element(pen->context, pen->svg, &lines, label->x, label->y,
                                      FLOATING_FONT));
    }
    return hb_append_text(pen->context, pen->svg, "</g>\n");
}
