/* Where Tiled draws a map's cells, in pixels. */
#ifndef HB_IMPORT_TILED_GRID_H
#define HB_IMPORT_TILED_GRID_H

#include "import/tiled/tiled.h"

/* For a map whose rows are staggered. One whose columns are is the same with x and y swapped.
 *
 *      |<->| half
 *          ^            ---  ---
 *        /   \          tip
 *      |       |        ---  pitch
 *      |       |
 *        \   /   \           ---
 *          v       |
 */
typedef struct HbTiledGrid {
    HbLayout layout;
    double half, tip, pitch; /* whole numbers */
} HbTiledGrid;

typedef struct HbPixel {
    double x, y;
} HbPixel;

/* An error if the map gives no tile size, or one that leaves a cell no room. */
HbStatus hb_read_tiled_grid(HbContext *context, const HbTiled *map, HbTiledGrid *grid);

/* On a border, the cell that sorts first. False if it is outside the coordinate range. */
bool hb_tiled_cell_at(const HbTiledGrid *grid, HbPixel pixel, HbCell *cell);

#endif
