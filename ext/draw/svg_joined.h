/* Cells drawn as the outlines of areas of one colour. */
#ifndef HB_DRAW_SVG_JOINED_H
#define HB_DRAW_SVG_JOINED_H

#include "draw/svg_pen.h"

/* A brick is a cell with its two points flattened, which leaves its centre, area and neighbours.
 *
 *      / \ / \        ___ ___
 *     |   |   |      |   |   |
 *      \ / \ / \     |___|___|_
 *       |   |   |      |   |   |
 *        \ / \ /       |___|___|
 */
typedef enum HbCellShape {
    HB_HEXAGONS,
    HB_BRICKS
} HbCellShape;

/* Fills exactly what the layer's cells would one by one, in bytes that follow the length of the
 * borders between colours. */
HbStatus hb_append_joined_cells(const HbPen *pen, HbCellShape shape);

#endif
