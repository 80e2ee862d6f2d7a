/* The fills of a layer of cells. */
#ifndef HB_DRAW_SVG_CELLS_H
#define HB_DRAW_SVG_CELLS_H

#include "draw/svg_pen.h"

/* At any size, each colour covers its cells' share of the board. */
HbStatus hb_draw_cells(const HbPen *pen);

#endif
