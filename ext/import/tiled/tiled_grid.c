/* The sizes are those of Tiled's HexagonalRenderer, which rounds each half down. The editor itself
 * picks the cell with the nearest centre, which near the corners of a stretched tile is not the one
 * drawn there. This follows the drawn outlines. */
#include "import/tiled/tiled_grid.h"

#include <inttypes.h>

HbStatus hb_read_tiled_grid(HbContext *context, const HbTiled *map, HbTiledGrid *grid) {
    HB_TRY(hb_require_member(context, map->root, "tilewidth"));
    HB_TRY(hb_require_member(context, map->root, "tileheight"));
    int64_t side = 0;
    HB_TRY(hb_integer_member(context, map->root, "hexsidelength", 0, INT32_MAX, &side));
    const int64_t width = map->tile_width.integer, height = map->tile_height.integer;
    if (width < 2 || height < 2)
        return HB_FAIL(context,
                       "tilewidth and tileheight must be 2 or more, got %" PRId64 " and %" PRId64,
                       width, height);
    const bool rows = hb_staggers_rows(map->layout);
    const int64_t half = (rows ? width : height) / 2;
    const int64_t tip = ((rows ? height : width) - side) / 2;
    *grid = (HbTiledGrid){map->layout, (double)half, (double)tip, (double)(tip + side)};
    return HB_OK;
}

/* The first column of the row whose cell holds x, and how far x is from that cell's middle. */
static double tiled_column_at(const HbTiledGrid *grid, int64_t row, double x, double *from_middle) {
    const bool odd_shifted = grid->layout == HB_ODD_R || grid->layout == HB_ODD_Q;
    const double shift = (row % 2 != 0) == odd_shifted ? grid->half : 0;
    const double column = ceil((x - shift) / (2 * grid->half)) - 1;
    *from_middle = fabs(x - (shift + (2 * column + 1) * grid->half));
    return column;
}

/* Above 0 below the zigzag along the top of the row, and 0 on it. */
static double depth_below_row_top(const HbTiledGrid *grid, int64_t row, HbPixel pixel) {
    double from_middle = 0;
    (void)tiled_column_at(grid, row, pixel.x, &from_middle);
    return (pixel.y - (double)row * grid->pitch) * grid->half - grid->tip * from_middle;
}

bool hb_tiled_cell_at(const HbTiledGrid *grid, HbPixel pixel, HbCell *cell) {
    const bool rows = hb_staggers_rows(grid->layout);
    if (!rows) pixel = (HbPixel){pixel.y, pixel.x};
    const double far = 4.0 * HB_COORD_MAX;
    if (!(fabs(pixel.x) < far * grid->half && fabs(pixel.y) < far * grid->pitch)) return false;
    const int64_t near = (int64_t)floor(pixel.y / grid->pitch);
    *cell = (HbCell){INT64_MAX, 0};
    for (int64_t row = near - 2; row <= near + 1; row++) {
        if (depth_below_row_top(grid, row, pixel) < 0 ||
            depth_below_row_top(grid, row + 1, pixel) > 0)
            continue;
        double from_middle = 0;
        const int64_t column = (int64_t)tiled_column_at(grid, row, pixel.x, &from_middle);
        const HbCell found =
            hb_from_offset(rows ? (HbOffset){column, row} : (HbOffset){row, column}, grid->layout);
        if (hb_sorts_before(found, *cell)) *cell = found;
    }
    return hb_in_range(*cell);
}
