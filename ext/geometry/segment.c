#include "geometry/segment.h"

#include <inttypes.h>
#include <math.h>

/* `steps` is a coordinate in the units in which centres and corners are whole numbers. */
static bool fine_coordinate(double steps, int64_t *fine) {
    if (!(fabs(steps) < 0x1p27)) return false;
    /* Far from the origin a double is coarser than the fixed point, and so is one that was printed
     * with 15 digits. */
    const double whole = round(steps);
    *fine = llround((fabs(steps - whole) <= 1e-14 * fabs(steps) ? whole : steps) * HB_FINE_TICK);
    return true;
}

bool hb_fine_point(HbPlane plane, HbPoint point, HbFinePoint *fine) {
    /* A flat plane is a pointy one with x and y swapped, and q and r. */
    const bool pointy = plane.orientation == HB_POINTY;
    int64_t across = 0;
    int64_t along = 0;
    if (!fine_coordinate((pointy ? point.x : point.y) / (plane.size * HB_SQRT3 / 2), &across) ||
        !fine_coordinate((pointy ? point.y : point.x) / (plane.size / 2), &along))
        return false;
    *fine = pointy ? (HbFinePoint){3 * across - along, 2 * along}
                   : (HbFinePoint){2 * along, 3 * across - along};
    return true;
}

/* A number as two digits in base 2^31, the low one never negative. */
typedef struct FineDigits {
    int64_t high, low;
} FineDigits;

static FineDigits fine_digits(int64_t value) {
    const int64_t base = (int64_t)1 << 31;
    const int64_t low = (int64_t)((uint64_t)value % (uint64_t)base);
    return (FineDigits){(value - low) / base, low};
}

/* The sign of a b - c d, by long multiplication. The factors are within 2^60 + 2^59. */
static int32_t compare_fine_products(FineDigits a, FineDigits b, FineDigits c, FineDigits d) {
    const FineDigits low = fine_digits(a.low * b.low - c.low * d.low);
    const FineDigits middle =
        fine_digits(a.high * b.low + a.low * b.high - c.high * d.low - c.low * d.high + low.high);
    const int64_t high = a.high * b.high - c.high * d.high + middle.high;
    if (high != 0) return high > 0 ? 1 : -1;
    return middle.low != 0 || low.low != 0;
}

int32_t hb_side_of_segment(const HbSegment *segment, HbFinePoint point) {
    const HbFinePoint from = segment->from;
    return compare_fine_products(fine_digits(segment->to.q - from.q), fine_digits(point.r - from.r),
                                 fine_digits(segment->to.r - from.r),
                                 fine_digits(point.q - from.q));
}

HbFinePoint hb_segment_at(const HbSegment *segment, int64_t q) {
    const HbFinePoint from = segment->from;
    const HbFinePoint to = segment->to;
    HB_ASSERT(from.q < to.q && from.q <= q && q <= to.q);
    const double part = (double)(q - from.q) / (double)(to.q - from.q);
    return (HbFinePoint){q, from.r + (int64_t)(part * (double)(to.r - from.r))};
}

HbSegment hb_cut_segment(const HbSegment *segment, int64_t low, int64_t high) {
    HbSegment part = *segment;
    if (low > segment->from.q) part.from = hb_segment_at(segment, low);
    if (high < segment->to.q) part.to = hb_segment_at(segment, high);
    return part;
}

HbStatus hb_check_length(HbContext *context, const HbSegments *segments, bool cell_by_cell,
                         const char *what) {
    const int64_t most = hb_border_allowance(context) * (cell_by_cell ? 2 : 4);
    int64_t length = 0;
    for (size_t i = 0; i < segments->count; i++) {
        HB_TRY(hb_tick(context, 1));
        const HbSegment *segment = &segments->items[i];
        const int64_t columns =
            hb_ceil_div(segment->to.q, HB_FINE_CELL) - hb_ceil_div(segment->from.q, HB_FINE_CELL);
        const int64_t rows = hb_abs(segment->to.r - segment->from.r) / HB_FINE_CELL;
        length += hb_max(columns, cell_by_cell ? rows : 0);
        if (length > most)
            return HB_FAIL_LIMIT(
                context, "the %s are longer than the limit of %" PRId64 " cells; use a larger size",
                what, most);
    }
    return HB_OK;
}
