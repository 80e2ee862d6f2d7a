/* What the parts that draw a layer share: where cells lie on the board, and paths by colour. */
#ifndef HB_DRAW_SVG_PEN_H
#define HB_DRAW_SVG_PEN_H

#include "draw/svg_board.h"

/* Draws one layer. */
typedef struct HbPen {
    HbContext *context;
    const HbSvgBoard *board;
    const HbPaintedLayer *layer;
    HbBuffer *svg;
} HbPen;

/* Every centre and corner is a whole number of these steps across and down from every other. */
HbBoardPoint hb_board_steps(const HbSvgBoard *board);

HbBoardPoint hb_board_centre(const HbSvgBoard *board, HbCell cell);
HbBoardPoint hb_board_corner(const HbSvgBoard *board, HbCell cell, int32_t corner);

/* Any point in board units, and in page units from the board's corner. */
HbPoint hb_axial_on_board(const HbSvgBoard *board, HbAxial at);
HbPoint hb_page_point(const HbSvgBoard *board, HbAxial at);

HbPoint hb_board_page_size(const HbSvgBoard *board);
void hb_widen_box(HbPageBox *box, HbPageBox other);

/* Opens a group, with these attributes, in which lengths are page units. */
HbStatus hb_open_page_group(const HbPen *pen, const char *attributes);

/* A title element that says where a mark is, and gives its value and label. */
HbStatus hb_append_tooltip(const HbPen *pen, const HbMark *mark);

/* Path data: a command such as 'M', with its point. */
HbStatus hb_append_path_step(const HbPen *pen, char command, HbBoardPoint point);

/* Opens a group of unfilled lines. The width is in board units. */
HbStatus hb_open_stroke_group(const HbPen *pen, HbColour colour, double width);

/* What a mark's colour is used for. */
typedef enum HbPaintParts {
    HB_PAINT_NOTHING = 0,
    HB_PAINT_FILL = 1,
    HB_PAINT_STROKE = 2,
    HB_PAINT_BOTH = HB_PAINT_FILL | HB_PAINT_STROKE
} HbPaintParts;

/* Opens a path element, up to the start of its data. */
HbStatus hb_open_path(const HbPen *pen, HbColour colour, HbPaintParts parts);

/* The layer's marks that show, in its order, as pairs of a colour and an hb_mark_id. */
HbStatus hb_list_coloured_marks(const HbPen *pen, HbPairs *marks);

/* The shape of every mark that shows, in a few paths for each colour. If the layer has `hover`
 * and is painted, each mark is instead a path of its own, with a tooltip. `widening` is the
 * width of a stroke that makes marks overlap their neighbours, in board units, or else 0. */
HbStatus hb_append_mark_paths(const HbPen *pen, HbPaintParts parts, double widening);

enum {
    /* XML parsers refuse an attribute of many megabytes. */
    HB_MARKS_PER_PATH = 500
};

#endif
