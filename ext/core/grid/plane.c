/* Every centre and corner is a whole number of half widths along a line of cells, and of half
 * sides across it. Lines run along x for pointy cells; flat ones swap x with y, and q with r.
 *
 *            (0, -2)
 *    (-1, -1)  / \  (1, -1)       Centres are 2 half widths apart along a line, and lines are
 *             |   |               3 half sides apart. So a point's nearest centre is in one of
 *    (-1, 1)   \ /  (1, 1)        the two lines that it lies between.
 *            (0, 2)
 */
#include "core/grid/plane.h"

#include "core/base/short_text.h"

#include <math.h>

const char *const hb_orientation_names[] = {"pointy", "flat", NULL};

static HbCell swap_if_flat(HbPlane plane, HbCell cell) {
    return plane.orientation == HB_FLAT ? (HbCell){cell.r, cell.q} : cell;
}

static HbPoint lattice_point(HbPlane plane, HbCell cell, int32_t half_widths, int32_t half_sides) {
    cell = swap_if_flat(plane, cell);
    const double along = (double)(2 * cell.q + cell.r + half_widths) * (HB_SQRT3 / 2) * plane.size;
    const double across = (double)(3 * cell.r + half_sides) * 0.5 * plane.size;
    return plane.orientation == HB_FLAT ? (HbPoint){across, along} : (HbPoint){along, across};
}

HbPoint hb_centre(HbPlane plane, HbCell cell) {
    return lattice_point(plane, cell, 0, 0);
}

HbPoint hb_corner(HbPlane plane, HbCell cell, int32_t corner) {
    HB_ASSERT(corner >= 0 && corner < HB_DIRS);
    static const int32_t arms[HB_DIRS][2] = {{1, 1}, {1, -1}, {0, -2}, {-1, -1}, {-1, 1}, {0, 2}};
    const int32_t *arm = arms[plane.orientation == HB_FLAT ? (HB_DIRS - corner) % HB_DIRS : corner];
    return lattice_point(plane, cell, arm[0], arm[1]);
}

/* The nearest cell of one line, and four times its squared distance in sides. */
static HbCell nearest_in_line(double half_widths, double half_sides, int64_t line,
                              double *squared) {
    const int64_t index = hb_floor_div((int64_t)ceil(half_widths) - line, 2);
    const double along = half_widths - (double)(2 * index + line);
    const double across = half_sides - (double)(3 * line);
    *squared = 3 * along * along + across * across;
    return (HbCell){index, line};
}

HbStatus hb_cell_at(HbContext *context, HbPlane plane, HbPoint point, HbCell *cell) {
    const bool flat = plane.orientation == HB_FLAT;
    const double half_widths = (flat ? point.y : point.x) / plane.size / (HB_SQRT3 / 2);
    const double half_sides = (flat ? point.x : point.y) / plane.size * 2;
    const double bound = 4.0 * HB_COORD_MAX;
    if (!(fabs(half_widths) < bound && fabs(half_sides) < bound))
        return HB_FAIL(context, "point (%s, %s) is outside the coordinate range",
                       hb_real_text(point.x).text, hb_real_text(point.y).text);

    const int64_t line = (int64_t)floor(half_sides / 3);
    double to_a = 0;
    double to_b = 0;
    const HbCell a = swap_if_flat(plane, nearest_in_line(half_widths, half_sides, line, &to_a));
    const HbCell b = swap_if_flat(plane, nearest_in_line(half_widths, half_sides, line + 1, &to_b));
    *cell = to_a < to_b || (to_a == to_b && hb_sorts_before(a, b)) ? a : b;
    return hb_check_cell(context, *cell);
}

HbStatus hb_check_latitude(HbContext *context, HbPoint position) {
    if (fabs(position.y) <= 90) return HB_OK;
    return HB_FAIL(context,
                   "latitude must be -90 to 90, got longitude %s and latitude %s; are the two "
                   "swapped%s?",
                   hb_real_text(position.x).text, hb_real_text(position.y).text,
                   fabs(position.y) > 360 ? ", or not in degrees" : "");
}

HbStatus hb_point_of(HbContext *context, HbPlane plane, HbPoint position, HbPoint *point) {
    *point = position;
    if (!plane.projection) return HB_OK;
    HB_TRY(hb_check_latitude(context, position));
    if (hb_project(plane.projection, position, point)) return HB_OK;
    return HB_FAIL(
        context,
        "longitude %s and latitude %s are opposite the geogrid's centre, where it has no "
        "cell; move the centre",
        hb_real_text(position.x).text, hb_real_text(position.y).text);
}
