/* Layers of markers, straight lines and shapes. They are drawn in page units, so that their sizes
 * do not depend on the cells'. */
#ifndef HB_DRAW_SVG_FIGURES_H
#define HB_DRAW_SVG_FIGURES_H

#include "draw/svg_pen.h"

enum {
    HB_MARKER_FONT = 13 /* in page units */
};

HbStatus hb_draw_figures(const HbPen *pen);

/* How wide a layer's markers are, in page units. */
double hb_marker_width(const HbSvgBoard *board, const HbLayer *layer);

/* Whether a label is written on its marker, as on a game's counter, and so does not float. */
bool hb_marker_holds_label(const HbStyle *style, double width, HbText label);

/* How far one of a layer's figures reaches beyond its nodes, in page units. */
double hb_figure_reach(const HbSvgBoard *board, const HbLayer *layer, const HbMark *mark);

/* An element for one marker, up to the end of its attributes. Gives the element's name. */
HbStatus hb_open_symbol(HbContext *context, HbBuffer *svg, HbSymbol symbol, HbPoint centre,
                        double width, HbColour colour, const char **element);

/* HB_NO_COLOUR for a shape with no fill. `colour` is its value's, or HB_NO_COLOUR. */
HbColour hb_shape_fill(const HbStyle *style, HbColour colour);

#endif
