#include "draw/svg_lines.h"

#include <inttypes.h>
#include <math.h>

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

HbStatus hb_draw_edges(const HbPen *pen) {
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

HbStatus hb_draw_route(const HbPen *pen) {
    const double width = line_width(pen, 7, 2.5);
    HB_TRY(stroke_route(pen, HB_WHITE, width * 1.7, width * 1.4));
    return stroke_route(pen, pen->layer->route_colour, width, width * 1.4);
}
