#include "draw/svg_pen.h"

#include "core/base/bits.h"
#include "core/grid/corner.h"
#include "draw/svg_text.h"

#include <inttypes.h>
#include <math.h>

HbBoardPoint hb_board_steps(const HbSvgBoard *board) {
    return board->orientation == HB_POINTY ? (HbBoardPoint){HB_BOARD_HALF_WIDTH, HB_BOARD_SIDE / 2}
                                           : (HbBoardPoint){HB_BOARD_SIDE / 2, HB_BOARD_HALF_WIDTH};
}

/* A point given in thirds of a cell, in which corners are whole numbers too. */
static HbBoardPoint board_point(const HbSvgBoard *board, HbCell thirds) {
    const bool pointy = board->orientation == HB_POINTY;
    const HbBoardPoint step = hb_board_steps(board);
    const int64_t x = step.x * (pointy ? (2 * thirds.q + thirds.r) / 3 : thirds.q);
    const int64_t y = step.y * (pointy ? thirds.r : (2 * thirds.r + thirds.q) / 3);
    return (HbBoardPoint){x - board->origin.x, (board->y_up ? -y : y) - board->origin.y};
}

HbBoardPoint hb_board_centre(const HbSvgBoard *board, HbCell cell) {
    return board_point(board, hb_scale(cell, 3));
}

HbBoardPoint hb_board_corner(const HbSvgBoard *board, HbCell cell, int32_t corner) {
    return board_point(board, hb_corner_thirds(cell, corner % HB_DIRS));
}

HbPoint hb_axial_on_board(const HbSvgBoard *board, HbAxial at) {
    const bool pointy = board->orientation == HB_POINTY;
    const HbBoardPoint step = hb_board_steps(board);
    const double x = (double)step.x * (pointy ? 2 * at.q + at.r : 3 * at.q);
    const double y = (double)step.y * (pointy ? 3 * at.r : 2 * at.r + at.q);
    return (HbPoint){x - (double)board->origin.x, (board->y_up ? -y : y) - (double)board->origin.y};
}

HbPoint hb_page_point(const HbSvgBoard *board, HbAxial at) {
    const HbPoint point = hb_axial_on_board(board, at);
    return (HbPoint){point.x * board->unit, point.y * board->unit};
}

HbPoint hb_board_page_size(const HbSvgBoard *board) {
    return (HbPoint){(double)board->extent.x * board->unit, (double)board->extent.y * board->unit};
}

void hb_widen_box(HbPageBox *box, HbPageBox other) {
    if (other.low.x < box->low.x) box->low.x = other.low.x;
    if (other.low.y < box->low.y) box->low.y = other.low.y;
    if (other.high.x > box->high.x) box->high.x = other.high.x;
    if (other.high.y > box->high.y) box->high.y = other.high.y;
}

HbStatus hb_open_page_group(const HbPen *pen, const char *attributes) {
    return hb_append_format(pen->context, pen->svg, "<g transform=\"scale(%s)\" %s>\n",
                            hb_rounded_text(1 / pen->board->unit, 6).text, attributes);
}

HbStatus hb_append_path_step(const HbPen *pen, char command, HbBoardPoint point) {
    return hb_append_format(pen->context, pen->svg, "%c%" PRId64 " %" PRId64, command, point.x,
                            point.y);
}

/* Path data for the whole shape of a cell or an edge. */
static HbStatus append_mark_shape(const HbPen *pen, HbEdge mark) {
    const HbSvgBoard *board = pen->board;
    if (pen->layer->layer.kind == HB_LAYER_EDGES) {
        HB_TRY(hb_append_path_step(pen, 'M', hb_board_corner(board, mark.cell, mark.dir)));
        return hb_append_path_step(pen, 'L', hb_board_corner(board, mark.cell, mark.dir + 1));
    }
    const HbBoardPoint centre = hb_board_centre(board, mark.cell);
    const bool pointy = board->orientation == HB_POINTY;
    HB_TRY(hb_append_path_step(pen, 'M',
                               pointy ? (HbBoardPoint){centre.x, centre.y - HB_BOARD_SIDE}
                                      : (HbBoardPoint){centre.x - HB_BOARD_SIDE, centre.y}));
    return hb_append_text(pen->context, pen->svg,
                          pointy ? "l26 15v30l-26 15l-26-15v-30z" : "l15-26h30l15 26l-15 26h-30z");
}

HbStatus hb_open_stroke_group(const HbPen *pen, HbColour colour, double width) {
    return hb_append_format(pen->context, pen->svg,
                            "<g fill=\"none\" stroke=\"#%06" PRIx32 "\" stroke-width=\"%s\">\n",
                            colour, hb_rounded_text(width, 3).text);
}

HbStatus hb_open_path(const HbPen *pen, HbColour colour, HbPaintParts parts) {
    HB_TRY(hb_append_text(pen->context, pen->svg, "<path"));
    if (parts & HB_PAINT_FILL)
        HB_TRY(hb_append_format(pen->context, pen->svg, " fill=\"#%06" PRIx32 "\"", colour));
    if (parts & HB_PAINT_STROKE)
        HB_TRY(hb_append_format(pen->context, pen->svg, " stroke=\"#%06" PRIx32 "\"", colour));
    return hb_append_text(pen->context, pen->svg, " d=\"");
}

/* An edge with no value is ink, and a cell with none is HB_NO_COLOUR. */
static HbStatus shown_colour(const HbPen *pen, const HbMark *mark, HbColour *colour) {
    HB_TRY(hb_mark_colour(pen->context, pen->layer, mark, colour));
    if (*colour == HB_NO_COLOUR && pen->layer->layer.kind == HB_LAYER_EDGES) *colour = HB_INK;
    return hb_tick(pen->context, 4);
}

HbStatus hb_list_coloured_marks(const HbPen *pen, HbPairs *marks) {
    HbMark mark;
    for (HbText rest = pen->layer->layer.marks; hb_take_mark(&rest, &mark);) {
        HbColour colour = 0;
        HB_TRY(shown_colour(pen, &mark, &colour));
        if (colour == HB_NO_COLOUR) continue;
        HB_PUSH(pen->context, *marks, (HbPair){colour, hb_mark_id((HbEdge){mark.cell, mark.dir})});
    }
    return HB_OK;
}

/* "3, -2" for a cell or a marker, "3, -2, dir 1" for an edge, and "3, -2 to 4, 0" for a line. */
static HbStatus append_mark_place(const HbPen *pen, const HbMark *mark) {
    const HbLayerKind kind = pen->layer->layer.kind;
    if (!hb_holds_figures(kind)) {
        HB_TRY(hb_append_format(pen->context, pen->svg, "%" PRId64 ", %" PRId64, mark->cell.q,
                                mark->cell.r));
        if (kind == HB_LAYER_CELLS) return HB_OK;
        return hb_append_format(pen->context, pen->svg, ", dir %" PRId32, mark->dir);
    }
    for (size_t i = 0; i < (kind == HB_LAYER_LINES ? 2U : 1U); i++) {
        const HbAxial at = hb_mark_node(mark, i);
        HB_TRY(hb_append_format(pen->context, pen->svg, "%s%s, %s", i ? " to " : "",
                                hb_real_text(round(at.q * 100) / 100 + 0.0).text,
                                hb_real_text(round(at.r * 100) / 100 + 0.0).text));
    }
    return HB_OK;
}

/* "3, -2: forest (Elm Wood)". A shape has only its value. */
HbStatus hb_append_tooltip(const HbPen *pen, const HbMark *mark) {
    HbContext *context = pen->context;
    HB_TRY(hb_append_text(context, pen->svg, "<title>"));
    if (pen->layer->layer.kind != HB_LAYER_SHAPES) {
        HB_TRY(append_mark_place(pen, mark));
        if (mark->is_number || mark->text.size) HB_TRY(hb_append_text(context, pen->svg, ": "));
    }
    HB_TRY(mark->is_number ? hb_append_text(context, pen->svg, hb_real_text(mark->number).text)
                           : hb_append_xml_text(context, pen->svg, mark->text));
    if (mark->label.size) {
        HB_TRY(hb_append_text(context, pen->svg, " ("));
        HB_TRY(hb_append_xml_text(context, pen->svg, mark->label));
        HB_TRY(hb_append_text(context, pen->svg, ")"));
    }
    return hb_append_text(context, pen->svg, "</title>");
}

static HbStatus append_hover_paths(const HbPen *pen, HbPaintParts parts) {
    HB_TRY(hb_append_text(pen->context, pen->svg, "<g pointer-events=\"all\">\n"));
    HbMark mark;
    for (HbText rest = pen->layer->layer.marks; hb_take_mark(&rest, &mark);) {
        HbColour colour = 0;
        HB_TRY(shown_colour(pen, &mark, &colour));
        if (colour == HB_NO_COLOUR) continue;
        HB_TRY(hb_tick(pen->context, 32));
        HB_TRY(hb_open_path(pen, colour, parts));
        HB_TRY(append_mark_shape(pen, (HbEdge){mark.cell, mark.dir}));
        HB_TRY(hb_append_text(pen->context, pen->svg, "\">"));
        HB_TRY(hb_append_tooltip(pen, &mark));
        HB_TRY(hb_append_text(pen->context, pen->svg, "</path>\n"));
    }
    return hb_append_text(pen->context, pen->svg, "</g>\n");
}

/* Marks that overlap cannot be drawn colour by colour, or the last colour would cover the rest.
 * This deals them into rounds by chance and position alone, so that no two of a round overlap, and
 * puts the round above the colour in each key. The board is cut into squares as wide as a mark, and
 * a round takes one mark from every second square each way. */
static HbStatus deal_into_rounds(const HbPen *pen, double widening, HbPairs *marks) {
    enum {
        CHANCE_BITS = 24,
        MOST_IN_A_SQUARE = 32 /* any more would lie hidden under these */
    };
    const int64_t side = (int64_t)widening + 2 * (int64_t)HB_BOARD_SIDE;
    const uint64_t columns = (uint64_t)(pen->board->extent.x / side) + 1;
    HbPair *order = NULL, *dealt = NULL;
    HB_TRY(HB_NEW(pen->context, order, marks->count));
    HB_TRY(HB_NEW(pen->context, dealt, marks->count));
    for (size_t i = 0; i < marks->count; i++) {
        HB_TRY(hb_tick(pen->context, 2));
        const uint64_t id = marks->items[i].value;
        const HbEdge mark = hb_id_mark(id);
        const HbBoardPoint at = hb_board_corner(pen->board, mark.cell, mark.dir);
        const uint64_t square = (uint64_t)(at.y / side) * columns + (uint64_t)(at.x / side);
        order[i] = (HbPair){square << CHANCE_BITS | hb_mix(id) >> (64 - CHANCE_BITS), i};
    }
    HB_TRY(hb_sort_pairs(pen->context, order, marks->count));
    size_t count = 0;
    for (size_t i = 0, rank = 0; i < marks->count; i++) {
        HB_TRY(hb_tick(pen->context, 1));
        const uint64_t square = order[i].key >> CHANCE_BITS;
        rank = i > 0 && square == order[i - 1].key >> CHANCE_BITS ? rank + 1 : 0;
        if (rank >= MOST_IN_A_SQUARE) continue;
        const uint64_t round =
            (MOST_IN_A_SQUARE - rank) * 4 + square / columns % 2 * 2 + square % columns % 2;
        const HbPair mark = marks->items[order[i].value];
        dealt[count++] = (HbPair){round << 32 | mark.key, mark.value};
    }
    for (size_t i = 0; i < count; i++)
        marks->items[i] = dealt[i];
    marks->count = count;
    hb_free(pen->context, dealt);
    hb_free(pen->context, order);
    return HB_OK;
}

HbStatus hb_append_mark_paths(const HbPen *pen, HbPaintParts parts, double widening) {
    if (pen->layer->layer.style.hover && parts != HB_PAINT_NOTHING)
        return append_hover_paths(pen, parts);
    HbPairs marks = {0};
    HB_TRY(hb_list_coloured_marks(pen, &marks));
    if (widening > 0) HB_TRY(deal_into_rounds(pen, widening, &marks));
    HB_TRY(hb_sort_pairs(pen->context, marks.items, marks.count));
    for (size_t i = 0; i < marks.count;) {
        const uint64_t key = marks.items[i].key;
        HB_TRY(hb_open_path(pen, (HbColour)key, parts));
        const size_t end = i + HB_MARKS_PER_PATH;
        for (; i < marks.count && i < end && marks.items[i].key == key; i++) {
            HB_TRY(hb_tick(pen->context, 8));
            HB_TRY(append_mark_shape(pen, hb_id_mark(marks.items[i].value)));
        }
        HB_TRY(hb_append_text(pen->context, pen->svg, "\"/>\n"));
    }
    hb_free(pen->context, marks.items);
    return HB_OK;
}
