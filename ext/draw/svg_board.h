/* The board itself: all its layers, and their labels.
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

typedef struct HbPageBox {
    HbPoint low, high;
} HbPageBox;

/* In page units from the board's corner. */
typedef struct HbFloatingLabel {
    HbText text;
    int64_t x, y;
    int32_t side; /* -1 if it ends at x, 0 if it is centred there, 1 if it starts there */
} HbFloatingLabel;

typedef HB_ARRAY(HbFloatingLabel) HbFloatingLabels;

typedef struct HbSvgBoard {
    HbOrientation orientation;
    bool y_up;
    HbWrap wrap;

    /* From hb_measure_board. */
    bool has_hover, has_marker_labels; /* in any layer */
    HbBoardPoint origin, extent;       /* of the box round all cells and nodes */
    int64_t label_count;               /* of cells */
    int32_t label_font;                /* about the smallest of those, in board units; or 0 */

    /* The caller then chooses these. */
    double unit; /* the page units in one board unit */
    double zoom; /* the pixels in one page unit */

    /* From hb_measure_ink. */
    HbFloatingLabels *floating; /* for each layer, in the order of its marks */
    HbPageBox
        inked; /* with markers, wide lines and labels, in page units from the board's corner */
} HbSvgBoard;

HbStatus hb_measure_board(HbContext *context, const HbPainting *painting, HbSvgBoard *board);
HbStatus hb_measure_ink(HbContext *context, const HbPainting *painting, HbSvgBoard *board);

HbStatus hb_draw_board(HbContext *context, const HbPainting *painting, const HbSvgBoard *board,
                       HbBuffer *svg);

#endif
