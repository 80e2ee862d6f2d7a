/* The plane is fitted in axial coordinates, where the normal equations have whole coefficients. So
 * "in one line" is decided exactly, and whole heights that balance give a gradient of exactly 0. */
#include "core/terrain/slope.h"

#include <math.h>

/* Heights are divided by this power of two, so that no sum overflows. */
#define SLOPE_HEADROOM 65536.0
#define LEVEL_GRADIENT 1e-12
#define FULL_TURN_TOLERANCE 1e-9

HbStatus hb_slopes_start(HbSlopes *slopes, HbContext *context, const HbWrap *wrap,
                         const HbPacked *heights, HbPlane plane) {
    *slopes = (HbSlopes){.context = context, .plane = plane, .wrap = *wrap};
    return hb_list_cells(context, wrap, heights, &slopes->cells);
}

typedef struct AxialRise {
    double per_q, per_r;
} AxialRise;

/* False if the cell and its neighbours lie in one line. */
static HB_ALWAYS_INLINE bool fit_axial_rise(const HbMapCell *cells, uint32_t index,
                                            const uint32_t neighbours[HB_DIRS], uint32_t dirs,
                                            AxialRise *rise) {
    /* Sums over the cells, with the cell itself at (0, 0) and height 0. */
    struct {
        int64_t n, q, r, qq, qr, rr;
        double z, qz, rz;
    } sum = {.n = 1};
    const double own = cells[index].value / SLOPE_HEADROOM;
#pragma GCC unroll 6
    for (int32_t dir = 0; dir < HB_DIRS; dir++) {
        if (!(dirs >> dir & 1)) continue;
        const HbCell step = hb_direction(dir);
        const double z = cells[neighbours[dir]].value / SLOPE_HEADROOM - own;
        sum.n++;
        sum.q += step.q;
        sum.r += step.r;
        sum.qq += step.q * step.q;
        sum.qr += step.q * step.r;
        sum.rr += step.r * step.r;
        sum.z += z;
        if (step.q) sum.qz += (double)step.q * z;
        if (step.r) sum.rz += (double)step.r * z;
    }
    /* The same about their mean, times n. */
    const int64_t qq = sum.n * sum.qq - sum.q * sum.q;
    const int64_t qr = sum.n * sum.qr - sum.q * sum.r;
    const int64_t rr = sum.n * sum.rr - sum.r * sum.r;
    const double qz = (double)sum.n * sum.qz - (double)sum.q * sum.z;
    const double rz = (double)sum.n * sum.rz - (double)sum.r * sum.z;
    const int64_t determinant = qq * rr - qr * qr;
    if (determinant == 0) return false;
    *rise = (AxialRise){((double)rr * qz - (double)qr * rz) / (double)determinant,
                        ((double)qq * rz - (double)qr * qz) / (double)determinant};
    return true;
}

/* The rise along x and y, for cells of side 1. */
static HbPoint world_rise(HbOrientation orientation, AxialRise rise) {
    return orientation == HB_POINTY
               ? (HbPoint){rise.per_q * (1 / HB_SQRT3), (2 * rise.per_r - rise.per_q) * (1.0 / 3)}
               : (HbPoint){(2 * rise.per_q - rise.per_r) * (1.0 / 3), rise.per_r * (1 / HB_SQRT3)};
}

static double downhill_degrees(HbPoint rise) {
    const double degrees = 180 + atan2(rise.y, rise.x) * (180 / HB_PI);
    return degrees < 360 - FULL_TURN_TOLERANCE ? degrees : 0;
}

/* NAN if the cells lie in one line. */
static HbPoint rise_at(HbSlopes *slopes, uint32_t index) {
    const HbMapCell *cells = slopes->cells.items;
    uint32_t neighbours[HB_DIRS];
    const uint32_t dirs =
        hb_find_neighbours(&slopes->cells, &slopes->wrap, index, &slopes->adjacent, neighbours);
    AxialRise rise;
    /* Most cells have every neighbour, and for them the compiler works the equations out. */
    const bool fits = dirs == HB_ALL_ADJACENT
                          ? fit_axial_rise(cells, index, neighbours, HB_ALL_ADJACENT, &rise)
                          : fit_axial_rise(cells, index, neighbours, dirs, &rise);
    return fits ? world_rise(slopes->plane.orientation, rise) : (HbPoint){NAN, NAN};
}

/* A loop for each stage lets the processor overlap the slow steps of several cells. */
static HbStatus work_slopes_ahead(HbSlopes *slopes) {
    const uint32_t count =
        (uint32_t)hb_min(HB_SLOPES_AHEAD, (int64_t)slopes->cells.count - slopes->next);
    const double scale = SLOPE_HEADROOM / slopes->plane.size;
    HbPoint rises[HB_SLOPES_AHEAD];
    double gradients[HB_SLOPES_AHEAD];
    for (uint32_t i = 0; i < count; i++) {
        rises[i] = rise_at(slopes, slopes->next + i);
        const HbPoint scaled = {rises[i].x * scale, rises[i].y * scale};
        gradients[i] = sqrt(scaled.x * scaled.x + scaled.y * scaled.y);
        slopes->ahead[i].cell = hb_listed_cell(&slopes->cells.items[slopes->next + i]);
    }
    for (uint32_t i = 0; i < count; i++)
        slopes->ahead[i].slope = atan(gradients[i]) * (180 / HB_PI);
    for (uint32_t i = 0; i < count; i++)
        slopes->ahead[i].aspect = gradients[i] >= LEVEL_GRADIENT ? downhill_degrees(rises[i]) : NAN;
    return hb_tick(slopes->context, 2 * (int64_t)count);
}

HbStatus hb_slopes_next(HbSlopes *slopes, HbSlope *slope) {
    if (slopes->next == slopes->cells.count) return HB_DONE;
    if (slopes->next % HB_SLOPES_AHEAD == 0) HB_TRY(work_slopes_ahead(slopes));
    *slope = slopes->ahead[slopes->next++ % HB_SLOPES_AHEAD];
    return HB_OK;
}
