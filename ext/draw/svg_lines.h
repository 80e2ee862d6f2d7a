/* Layers that are lines: edges and routes. A white casing shows them up on any ground. */
#ifndef HB_DRAW_SVG_LINES_H
#define HB_DRAW_SVG_LINES_H

#include "draw/svg_pen.h"

HbStatus hb_draw_edges(const HbPen *pen);
HbStatus hb_draw_route(const HbPen *pen);

#endif
