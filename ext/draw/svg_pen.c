#include "draw/svg_pen.h"

#include "core/grid/corner.h"
#include "draw/svg_text.h"

#include <inttypes.h>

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

HbStatus hb_append_path_step(const HbPen *pen, char command, HbBoardPoint point) {
    return hb_append_format(pen->context, pen->svg, "%c%" PRId64 " %" PRId64, command, point.x,
                            point.y);
}

HbStatus hb_append_mark_shape(const HbPen *pen, HbEdge mark) {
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

/* "3, -2: forest (Elm Wood)", and for an edge "3, -2, dir 1: door". */
static HbStatus append_tooltip(const HbPen *pen, const HbMark *mark) {
    HbContext *context = pen->context;
    HB_TRY(hb_append_format(context, pen->svg, "<title>%" PRId64 ", %" PRId64, mark->cell.q,
                            mark->cell.r));
    if (pen->layer->layer.kind == HB_LAYER_EDGES)
        HB_TRY(hb_append_format(context, pen->svg, ", dir %" PRId32, mark->dir));
    if (mark->is_number || mark->text.size) HB_TRY(hb_append_text(context, pen->svg, ": "));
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
        HB_TRY(hb_append_mark_shape(pen, (HbEdge){mark.cell, mark.dir}));
        HB_TRY(hb_append_text(pen->context, pen->svg, "\">"));
        HB_TRY(append_tooltip(pen, &mark));
        HB_TRY(hb_append_text(pen->context, pen->svg, "</path>\n"));
    }
    return hb_append_text(pen->context, pen->svg, "</g>\n");
}

HbStatus hb_append_mark_paths(const HbPen *pen, HbPaintParts parts) {
    if (pen->layer->layer.style.hover && parts != HB_PAINT_NOTHING)
        return append_hover_paths(pen, parts);
    HbPairs marks = {0};
    HB_TRY(hb_list_coloured_marks(pen, &marks));
    HB_TRY(hb_sort_pairs(pen->context, marks.items, marks.count));
    for (size_t i = 0; i < marks.count;) {
        const HbColour colour = (HbColour)marks.items[i].key;
        HB_TRY(hb_open_path(pen, colour, parts));
        const size_t end = i + HB_MARKS_PER_PATH;
        for (; i < marks.count && i < end && marks.items[i].key == colour; i++) {
            HB_TRY(hb_tick(pen->context, 8));
            HB_TRY(hb_append_mark_shape(pen, hb_id_mark(marks.items[i].value)));
        }
        HB_TRY(hb_append_text(pen->context, pen->svg, "\"/>\n"));
    }
    hb_free(pen->context, marks.items);
    return HB_OK;
}
