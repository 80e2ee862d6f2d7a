/* Seen from a cell's centre, with x = q across its column and y = 2 r + q along it, both in ticks,
 * a cell is this hexagon of area 72. The next cell of the column is 12 further along y.
 *
 *        (-2, 6)  _______  (2, 6)
 *                /|     |\            Its upper outline is straight over each of three spans of x,
 *       (-4, 0) < |     | > (4, 0)    so the area between that and a segment is a sum of
 *                \|_____|/            trapezoids and triangles.
 *       (-2, -6)           (2, -6)
 */
#include "geometry/clip.h"

#include <math.h>

/* More than hb_segment_at can be out by. */
#define CLIP_MARGIN (HB_FINE_TICK / 1024)

/* A line is along a side if no more than the rounding of its ends parts them. */
#define ALONG_SIDE_TOLERANCE 8

HbCellSpan hb_columns_near(const HbSegment *segment) {
    return (HbCellSpan){hb_ceil_div(segment->from.q - HB_FINE_REACH, HB_FINE_CELL),
                        hb_floor_div(segment->to.q + HB_FINE_REACH, HB_FINE_CELL)};
}

HbSegment hb_part_in_column(const HbSegment *segment, int64_t q) {
    return hb_cut_segment(segment, q * HB_FINE_CELL - HB_FINE_REACH,
                          q * HB_FINE_CELL + HB_FINE_REACH);
}

static HbFinePoint seen_from_centre(HbFinePoint point, HbCell cell) {
    const HbFinePoint centre = hb_fine_centre(cell);
    return (HbFinePoint){point.q - centre.q, point.r - centre.r};
}

HbCellSpan hb_rows_near(const HbSegment *part, int64_t q) {
    const int64_t from = 2 * part->from.r + part->from.q - q * HB_FINE_CELL;
    const int64_t to = 2 * part->to.r + part->to.q - q * HB_FINE_CELL;
    const int64_t reach = HB_FINE_CELL + CLIP_MARGIN;
    return (HbCellSpan){hb_ceil_div(hb_min(from, to) - reach, 2 * HB_FINE_CELL),
                        hb_floor_div(hb_max(from, to) + reach, 2 * HB_FINE_CELL)};
}

/* Areas ---------------------------------------------------------------------------------------- */

static HbPoint in_cell_ticks(HbFinePoint point, HbCell cell) {
    const HbFinePoint arm = seen_from_centre(point, cell);
    return (HbPoint){(double)arm.q / HB_FINE_TICK, (double)(2 * arm.r + arm.q) / HB_FINE_TICK};
}

static int64_t whole_area(double square_ticks) {
    return (int64_t)(square_ticks * ((double)HB_CELL_AREA / 72) + 0.5);
}

/* The hexagon's area to the left of x. */
static int64_t area_left_of(double x) {
    if (x < -2) return whole_area(3 * (4 + x) * (4 + x));
    return whole_area(x <= 2 ? 36 + 12 * x : 72 - 3 * (4 - x) * (4 - x));
}

static double hexagon_top(double x) {
    return fabs(x) <= 2 ? 6 : 12 - 3 * fabs(x);
}

/* The mean of max(0, t), as t goes evenly from a to b. */
static double mean_above_zero(double a, double b) {
    if (a <= 0 && b <= 0) return 0;
    if (a >= 0 && b >= 0) return (a + b) / 2;
    const double peak = a > b ? a : b;
    return peak * peak / (2 * fabs(a - b));
}

/* The hexagon's area above a segment that stays within its span of y. */
static int64_t area_above(HbPoint left, HbPoint right) {
    static const double corners[] = {-4, -2, 2, 4};
    double area = 0;
    for (size_t i = 0; i + 1 < HB_COUNT_OF(corners); i++) {
        const double x0 = left.x > corners[i] ? left.x : corners[i];
        const double x1 = right.x < corners[i + 1] ? right.x : corners[i + 1];
        if (x0 >= x1) continue;
        const double slope = (right.y - left.y) / (right.x - left.x);
        const double y0 = left.y + slope * (x0 - left.x);
        const double y1 = left.y + slope * (x1 - left.x);
        area += (x1 - x0) * (mean_above_zero(hexagon_top(x0) - y0, hexagon_top(x1) - y1) -
                             mean_above_zero(-hexagon_top(x0) - y0, -hexagon_top(x1) - y1));
    }
    return whole_area(area);
}

static HbPoint point_at_height(HbPoint low, HbPoint high, double y) {
    return (HbPoint){low.x + (y - low.y) / (high.y - low.y) * (high.x - low.x), y};
}

int64_t hb_area_beyond(const HbSegment *part, HbCell cell) {
    const HbPoint from = in_cell_ticks(part->from, cell);
    const HbPoint to = in_cell_ticks(part->to, cell);
    const bool rises = from.y <= to.y;
    const HbPoint low = rises ? from : to;
    const HbPoint high = rises ? to : from;
    if (low.y >= 6) return 0;
    if (high.y <= -6) return area_left_of(to.x) - area_left_of(from.x);

    const HbPoint entry = low.y < -6 ? point_at_height(low, high, -6) : low;
    const HbPoint exit = high.y > 6 ? point_at_height(low, high, 6) : high;
    return hb_abs(area_left_of(entry.x) - area_left_of(low.x)) +
           (rises ? area_above(entry, exit) : area_above(exit, entry));
}

/* Lengths -------------------------------------------------------------------------------------- */

/* The part of a segment that is kept, where 0 is its start and 1 its end. */
typedef struct KeptPart {
    double start, end;
} KeptPart;

/* Keeps what lies between two opposite sides. The ends are measured across them, so that the sides
 * are at -HB_FINE_CELL and HB_FINE_CELL. */
static void keep_between_sides(KeptPart *kept, int64_t from, int64_t to) {
    const int64_t low = hb_min(from, to);
    const int64_t high = hb_max(from, to);
    if (high <= -HB_FINE_CELL + ALONG_SIDE_TOLERANCE) kept->end = 0;
    if (high <= HB_FINE_CELL + ALONG_SIDE_TOLERANCE && low >= HB_FINE_CELL - ALONG_SIDE_TOLERANCE)
        return;
    if (low > HB_FINE_CELL) kept->end = 0;
    if (from == to) return;
    const int64_t ahead = to > from ? HB_FINE_CELL : -HB_FINE_CELL;
    const double start = (double)(-ahead - from) / (double)(to - from);
    const double end = (double)(ahead - from) / (double)(to - from);
    if (start > kept->start) kept->start = start;
    if (end < kept->end) kept->end = end;
}

double hb_length_in_cell(const HbSegment *segment, HbCell cell) {
    const HbFinePoint a = seen_from_centre(segment->from, cell);
    const HbFinePoint b = seen_from_centre(segment->to, cell);
    KeptPart kept = {0, 1};
    keep_between_sides(&kept, 2 * a.q + a.r, 2 * b.q + b.r); /* toward direction 0 */
    keep_between_sides(&kept, a.q - a.r, b.q - b.r);         /* 1 */
    keep_between_sides(&kept, a.q + 2 * a.r, b.q + 2 * b.r); /* 5 */
    if (kept.start >= kept.end) return 0;
    const double q = (double)(b.q - a.q) / (double)HB_FINE_CELL;
    const double r = (double)(b.r - a.r) / (double)HB_FINE_CELL;
    return (kept.end - kept.start) * sqrt(3 * (q * q + q * r + r * r));
}
