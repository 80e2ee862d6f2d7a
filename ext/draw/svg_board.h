/* The board itself: cells, labels, edges and routes.
 *
 * It is drawn in whole board units. A side is 30 of them and half a cell's width is 26, which is
 * within a thousandth of a regular hexagon, so corners meet exactly and paths are short. */
#ifndef HB_DRAW_SVG_BOARD_H
#define HB_DRAW_SVG_BOARD_H

#include "core/grid/plane.h"
#include "draw/paint.h"

enum {
    HB_BOARD_SIDE = 30,
    HB_BOARD_HALF_WIDTH = 26
};

typedef struct HbBoardPoint {
    int64_t x, y;
} HbBoardPoint;

typedef struct HbSvgBoard {
    HbOrientation orientation;
    bool y_up;
    bool has_hover;              /* in any layer */
    HbBoardPoint origin, extent; /* of the box round everything drawn */
    int32_t label_font;          /* about the smallest, in board units; 0 without labels */
    double unit;                 /* the page units in one board unit */
    double zoom;                 /* the pixels in one page unit */
} HbSvgBoard;

/* Fills in `origin`, `extent`, `label_font` and `has_hover`. */
HbStatus hb_measure_board(HbContext *context, const HbPainting *painting, HbSvgBoard *board);

HbStatus hb_draw_board(HbContext *context, const HbPainting *painting, const HbSvgBoard *board,
                       HbBuffer *svg);

#endif
