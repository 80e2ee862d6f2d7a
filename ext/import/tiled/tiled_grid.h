/* Where Tiled draws a map's cells, in pixels, and which of them a shape holds. */
#ifndef HB_IMPORT_TILED_GRID_H
#define HB_IMPORT_TILED_GRID_H

#include "core/packed/builder.h"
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

/* Clockwise on the screen, about (0, 0). */
HbPixel hb_turned_pixel(HbPixel pixel, double degrees);

/* Collects the cells of shapes. A centre on a border counts as lying a hair to the right and below,
 * so shapes that share a border share no cell. */
typedef struct HbZone {
    HbContext *context;
    const HbTiledGrid *grid;
    HbBuilder cells;
    int64_t work; /* corners and lines of cells met so far, which the cell limit bounds too */
} HbZone;

/* Each of these gives HB_DONE if the shape reaches far outside the coordinate range. */

/* The cells whose centres are inside, by the even-odd rule. */
HbStatus hb_add_zone_polygon(HbZone *zone, const HbPixel *points, size_t count);
HbStatus hb_add_zone_ellipse(HbZone *zone, HbPixel centre, HbPixel radii, double degrees);

/* The cells that it enters. Where it runs along a border, the one that hb_tiled_cell_at gives. */
HbStatus hb_add_zone_polyline(HbZone *zone, const HbPixel *points, size_t count);

#endif
