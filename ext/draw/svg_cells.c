/* A renderer smooths each shape's border on its own, by blending it with what is already there. So
 * the page shows through where two cells meet, and the colour drawn last gets more than its share.
 * Large cells hide that under a thin white line. Small ones turn smoothing off (crispEdges): every
 * pixel then takes the colour of the one cell under its centre, whatever the order.
 *
 * Cairo, which librsvg and Inkscape draw with, then fills any gap of one pixel within a path,
 * unless all its sides are level or upright. So the smallest cells are drawn as bricks. */
#include "draw/svg_cells.h"

#include "draw/svg_joined.h"

#include <math.h>

/* In page units. */
enum {
    SMALLEST_LINED_SIDE = 10,
    WIDEST_DOT = 2,
    THINNEST_BOARD = 8 /* a thinner one counts as this thick, when room is found for dots */
};

#define CELL_LINE_WIDTH 0.8  /* in board units */
#define SMALLEST_HEXAGON 2.0 /* its side, in pixels */
#define DOTS_SHARE 0.02      /* of the board, for all of a layer's dots together */

/* How much wider than they are to draw cells, in board units, so that a few specks on a vast board
 * can be seen. It is 0 or less unless they are both tiny and few. */
static double dot_growth(const HbPen *pen) {
    const HbSvgBoard *board = pen->board;
    const double thinnest = THINNEST_BOARD / board->unit;
    const double area =
        fmax((double)board->extent.x, thinnest) * fmax((double)board->extent.y, thinnest);
    const double room = sqrt(DOTS_SHARE * area / (double)pen->layer->layer.count);
    return fmin(room, WIDEST_DOT / board->unit) - 2 * HB_BOARD_SIDE;
}

static HbStatus draw_small_cells(const HbPen *pen) {
    const double growth = dot_growth(pen);
    const double side = pen->board->unit * pen->board->zoom * HB_BOARD_SIDE;
    const HbCellShape shape = side < SMALLEST_HEXAGON ? HB_BRICKS : HB_HEXAGONS;
    if (growth <= 0)
        return pen->layer->layer.style.hover ? hb_append_mark_paths(pen, HB_PAINT_FILL, 0)
                                             : hb_append_joined_cells(pen, shape);
    HB_TRY(hb_open_stroke_group(pen, HB_WHITE, growth));
    HB_TRY(hb_append_mark_paths(pen, HB_PAINT_BOTH, growth));
    return hb_append_text(pen->context, pen->svg, "</g>\n");
}

HbStatus hb_draw_cells(const HbPen *pen) {
    if (pen->board->unit * HB_BOARD_SIDE >= SMALLEST_LINED_SIDE) {
        HB_TRY(hb_open_stroke_group(pen, HB_WHITE, CELL_LINE_WIDTH));
        HB_TRY(hb_append_mark_paths(pen, HB_PAINT_FILL, 0));
    } else {
        HB_TRY(hb_append_text(pen->context, pen->svg, "<g shape-rendering=\"crispEdges\">\n"));
        HB_TRY(draw_small_cells(pen));
    }
    return hb_append_text(pen->context, pen->svg, "</g>\n");
}
