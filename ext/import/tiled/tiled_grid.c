/* The sizes are those of Tiled's HexagonalRenderer, which rounds each half down. The editor itself
 * picks the cell with the nearest centre, which near the corners of a stretched tile is not the one
 * drawn there. This follows the drawn outlines. */
#include "import/tiled/tiled_grid.h"

#include <inttypes.h>

/* Whether a Tiled before 1.10.1 saved the map. Its early snapshots have a date for a version. */
static bool has_even_tiles(const HbNode *root) {
    const HbNode *member = hb_member(root, "tiledversion");
    if (!member || member->type != HB_JSON_STRING) return false;
    const HbField text = hb_trimmed(member->value);
    if (text.size == 0 || !hb_is_digit(text.bytes[0])) return false;
    int32_t parts[3] = {0};
    for (size_t at = 0, part = 0; at < text.size && part < HB_COUNT_OF(parts); at++) {
        if (text.bytes[at] == '.')
            part++;
        else if (hb_is_digit(text.bytes[at]) && parts[part] < 10000)
            parts[part] = 10 * parts[part] + text.bytes[at] - '0';
        else
            break;
    }
    if (parts[0] != 1) return parts[0] == 0 || (parts[0] > 2000 && parts[0] < 2023);
    return parts[1] < 10 || (parts[1] == 10 && parts[2] == 0);
}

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
    const int64_t length = rows ? height : width;
    const int64_t tip = (length - (has_even_tiles(map->root) ? length % 2 : 0) - side) / 2;
    *grid = (HbTiledGrid){map->layout, (double)half, (double)tip, (double)(tip + side)};
    return HB_OK;
}

/* From here on, x runs along a row of the picture in tiled_grid.h, and y from row to row. */
static HbPixel along_rows(const HbTiledGrid *grid, HbPixel pixel) {
    return hb_staggers_rows(grid->layout) ? pixel : (HbPixel){pixel.y, pixel.x};
}

static HbCell tiled_grid_cell(const HbTiledGrid *grid, int64_t column, int64_t row) {
    const bool rows = hb_staggers_rows(grid->layout);
    return hb_from_offset(rows ? (HbOffset){column, row} : (HbOffset){row, column}, grid->layout);
}

/* True of every cell in the coordinate range, and only of rows and columns that fit in 28 bits. */
static bool is_near_pixel(const HbTiledGrid *grid, HbPixel pixel) {
    const double far = 4.0 * HB_COORD_MAX;
    return fabs(pixel.x) < far * grid->half && fabs(pixel.y) < far * grid->pitch;
}

static double tiled_row_shift(const HbTiledGrid *grid, int64_t row) {
    const bool odd_shifted = grid->layout == HB_ODD_R || grid->layout == HB_ODD_Q;
    return (row % 2 != 0) == odd_shifted ? grid->half : 0;
}

/* The first column of the row whose cell holds x, and how far x is from that cell's middle. */
static double tiled_column_at(const HbTiledGrid *grid, int64_t row, double x, double *from_middle) {
    const double shift = tiled_row_shift(grid, row);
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
    pixel = along_rows(grid, pixel);
    if (!is_near_pixel(grid, pixel)) return false;
    const int64_t near = (int64_t)floor(pixel.y / grid->pitch);
    *cell = (HbCell){INT64_MAX, 0};
    for (int64_t row = near - 2; row <= near + 1; row++) {
        if (depth_below_row_top(grid, row, pixel) < 0 ||
            depth_below_row_top(grid, row + 1, pixel) > 0)
            continue;
        double from_middle = 0;
        const int64_t column = (int64_t)tiled_column_at(grid, row, pixel.x, &from_middle);
        const HbCell found = tiled_grid_cell(grid, column, row);
        if (hb_sorts_before(found, *cell)) *cell = found;
    }
    return hb_in_range(*cell);
}

/* Quarter turns are exact, so that a middle on a border stays on it. */
HbPixel hb_turned_pixel(HbPixel pixel, double degrees) {
    const double radians_a_degree = 0.017453292519943295;
    const double rest = fmod(degrees, 90);
    const int64_t quarters = hb_floor_mod(llround((fmod(degrees, 360) - rest) / 90), 4);
    for (int64_t i = 0; i < quarters; i++)
        pixel = (HbPixel){-pixel.y, pixel.x};
    const double cosine = cos(rest * radians_a_degree), sine = sin(rest * radians_a_degree);
    return (HbPixel){pixel.x * cosine - pixel.y * sine, pixel.x * sine + pixel.y * cosine};
}

/* Zones ---------------------------------------------------------------------------------------- */

static double row_centre_y(const HbTiledGrid *grid, int64_t row) {
    return (double)row * grid->pitch + (grid->pitch + grid->tip) / 2;
}

/* The first row whose centres are at y or past it. */
static int64_t first_row_from(const HbTiledGrid *grid, double y) {
    return (int64_t)ceil((y - row_centre_y(grid, 0)) / grid->pitch);
}

static HbStatus count_zone_work(HbZone *zone, int64_t work) {
    zone->work += work;
    HB_TRY(hb_tick(zone->context, 1));
    return hb_check_cells(zone->context, zone->work / 2);
}

/* A crossing is where a border meets the line through a row's centres. Its key holds the row, and
 * under that the first column whose centre is there or past it, both made positive. */
enum {
    CROSSING_BIAS = 1 << 30
};

static HbStatus add_row_crossing(HbZone *zone, HbPairs *crossings, int64_t row, double x) {
    const HbTiledGrid *grid = zone->grid;
    const int64_t column =
        (int64_t)ceil((x - tiled_row_shift(grid, row) - grid->half) / (2 * grid->half));
    const int64_t key = ((row + CROSSING_BIAS) << 32) + column + CROSSING_BIAS;
    HB_PUSH(zone->context, *crossings, (HbPair){.key = (uint64_t)key});
    return hb_tick(zone->context, 1);
}

/* Adds the cells from the first crossing to the second, the third to the fourth, and so on. */
static HbStatus fill_between_crossings(HbZone *zone, const HbPairs *crossings) {
    const HbPair *items = crossings->items;
    int64_t cells = 0;
    for (size_t i = 1; i < crossings->count; i += 2) {
        cells += (int64_t)(items[i].key - items[i - 1].key);
        HB_TRY(hb_check_cells(zone->context, cells));
        HB_TRY(hb_tick(zone->context, 1));
    }
    for (size_t i = 1; i < crossings->count; i += 2) {
        for (uint64_t key = items[i - 1].key; key < items[i].key; key++)
            HB_TRY(
                hb_add_cell(&zone->cells,
                            tiled_grid_cell(zone->grid, (int64_t)(key & UINT32_MAX) - CROSSING_BIAS,
                                            (int64_t)(key >> 32) - CROSSING_BIAS)));
        HB_TRY(hb_tick(zone->context, 1));
    }
    hb_free(zone->context, items);
    return HB_OK;
}

static HbStatus check_zone_points(HbZone *zone, const HbPixel *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!is_near_pixel(zone->grid, along_rows(zone->grid, points[i]))) return HB_DONE;
        HB_TRY(count_zone_work(zone, 1));
    }
    return HB_OK;
}

HbStatus hb_add_zone_polygon(HbZone *zone, const HbPixel *points, size_t count) {
    const HbTiledGrid *grid = zone->grid;
    HB_TRY(check_zone_points(zone, points, count));
    for (size_t i = 0; i < count; i++) {
        const HbPixel a = along_rows(grid, points[i]),
                      b = along_rows(grid, points[(i + 1) % count]);
        HB_TRY(
            count_zone_work(zone, imaxabs(first_row_from(grid, a.y) - first_row_from(grid, b.y))));
    }
    HbPairs crossings = {0};
    for (size_t i = 0; i < count; i++) {
        const HbPixel a = along_rows(grid, points[i]),
                      b = along_rows(grid, points[(i + 1) % count]);
        /* Always downward, so that a side rounds alike in the two polygons that share it. */
        const HbPixel top = a.y < b.y ? a : b, bottom = a.y < b.y ? b : a;
        const int64_t end = first_row_from(grid, bottom.y);
        for (int64_t row = first_row_from(grid, top.y); row < end; row++) {
            const double down = fmax(row_centre_y(grid, row) - top.y, 0);
            const double x =
                top.x + fmin(down, bottom.y - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
            HB_TRY(add_row_crossing(zone, &crossings, row, x));
        }
        HB_TRY(hb_tick(zone->context, 1));
    }
    HB_TRY(hb_sort_pairs(zone->context, crossings.items, crossings.count));
    return fill_between_crossings(zone, &crossings);
}

/* The ellipse is centre + a cos t + b sin t. Its chords along the rows have their middles on a
 * straight line, and shrink toward its top and bottom as a circle's do. */
HbStatus hb_add_zone_ellipse(HbZone *zone, HbPixel centre, HbPixel radii, double degrees) {
    const HbTiledGrid *grid = zone->grid;
    const HbPixel a = along_rows(grid, hb_turned_pixel((HbPixel){radii.x, 0}, degrees));
    const HbPixel b = along_rows(grid, hb_turned_pixel((HbPixel){0, radii.y}, degrees));
    centre = along_rows(grid, centre);
    const double squared = a.y * a.y + b.y * b.y;
    const HbPixel reach = {sqrt(a.x * a.x + b.x * b.x), sqrt(squared)};
    if (!is_near_pixel(grid, (HbPixel){fabs(centre.x) + reach.x, fabs(centre.y) + reach.y}))
        return HB_DONE;
    const int64_t first = first_row_from(grid, centre.y - reach.y);
    const int64_t end = first_row_from(grid, centre.y + reach.y);
    HB_TRY(count_zone_work(zone, 2 * (end - first)));
    HbPairs crossings = {0};
    for (int64_t row = first; row < end; row++) {
        const double down = row_centre_y(grid, row) - centre.y;
        if (down * down >= squared) continue;
        const double middle = centre.x + down * (a.x * a.y + b.x * b.y) / squared;
        const double half = fabs(radii.x * radii.y) * sqrt(squared - down * down) / squared;
        HB_TRY(add_row_crossing(zone, &crossings, row, middle - half));
        HB_TRY(add_row_crossing(zone, &crossings, row, middle + half));
    }
    return fill_between_crossings(zone, &crossings);
}

/* For a piece of line within one strip, half a cell wide, whose middle is at `x`. The tops of the
 * rows are straight there, so the ends of the piece show which rows it enters. */
static HbStatus add_strip_piece(HbZone *zone, double x, HbPixel from, HbPixel to) {
    const HbTiledGrid *grid = zone->grid;
    const int64_t last = (int64_t)floor(fmax(from.y, to.y) / grid->pitch) + 1;
    for (int64_t row = (int64_t)floor(fmin(from.y, to.y) / grid->pitch) - 1; row <= last; row++) {
        const double top_from = depth_below_row_top(grid, row, from);
        const double top_to = depth_below_row_top(grid, row, to);
        double from_middle = 0;
        HbCell cell =
            tiled_grid_cell(grid, (int64_t)tiled_column_at(grid, row, x, &from_middle), row);
        if (top_from == 0 && top_to == 0) {
            const HbPixel middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
            if (!hb_tiled_cell_at(grid, along_rows(grid, middle), &cell)) return HB_DONE;
        } else if (fmax(top_from, top_to) <= 0 ||
                   fmin(depth_below_row_top(grid, row + 1, from),
                        depth_below_row_top(grid, row + 1, to)) >= 0) {
            continue;
        }
        HB_TRY(hb_add_cell(&zone->cells, cell));
    }
    return hb_tick(zone->context, 8);
}

static HbStatus add_zone_segment(HbZone *zone, HbPixel left, HbPixel right) {
    const HbTiledGrid *grid = zone->grid;
    const int64_t last = (int64_t)ceil(right.x / grid->half) - 1;
    const int64_t first = left.x == right.x ? last : (int64_t)floor(left.x / grid->half);
    HB_TRY(
        count_zone_work(zone, last - first + 2 * (int64_t)(fabs(right.y - left.y) / grid->pitch)));
    HbPixel from = left;
    for (int64_t strip = first; strip <= last; strip++) {
        HbPixel to = right;
        if (strip < last) {
            to.x = (double)(strip + 1) * grid->half;
            to.y = left.y + (to.x - left.x) * (right.y - left.y) / (right.x - left.x);
        }
        HB_TRY(add_strip_piece(zone, ((double)strip + 0.5) * grid->half, from, to));
        from = to;
    }
    return HB_OK;
}

HbStatus hb_add_zone_polyline(HbZone *zone, const HbPixel *points, size_t count) {
    HB_TRY(check_zone_points(zone, points, count));
    for (size_t i = 1; i < count; i++) {
        const HbPixel a = along_rows(zone->grid, points[i - 1]),
                      b = along_rows(zone->grid, points[i]);
        if (a.x != b.x || a.y != b.y)
            HB_TRY(a.x < b.x ? add_zone_segment(zone, a, b) : add_zone_segment(zone, b, a));
    }
    return HB_OK;
}
