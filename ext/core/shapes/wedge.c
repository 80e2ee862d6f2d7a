/* A wedge is cut into slices, each within one sextant and turned back to lie between (1, 0) and
 * (0, 1). There a cell is q + r steps out, and its bearing is the fraction r / (q + r). So the
 * bearings that cells within a radius can have are the Farey sequence of that order, and once each
 * bound has been moved onto that sequence, all the rest is integers. */
#include "core/shapes/wedge.h"

#include "core/grid/lattice.h"
#include "core/grid/plane.h"
#include "core/shapes/convex.h"
#include "core/shapes/disk.h"

#include <inttypes.h>

#define SEXTANT_WHOLE ((int64_t)1 << 62)

enum {
    WEDGE_MAX_SLICES = HB_DIRS + 1,
    WEDGE_MAX_RADIUS = 4 * HB_COORD_MAX, /* the longest distance within the range */
    WEDGE_COLUMNS_PER_CELL = 4           /* the most at which scanning columns still pays */
};

typedef struct WedgeBearing {
    int32_t sextant;
    int64_t fraction; /* of SEXTANT_WHOLE; odd, and so no cell's, unless at 0 or 30 degrees */
} WedgeBearing;

/* Neighbours in the Farey sequence, each as the nearest cell that has that bearing. */
typedef struct WedgeRays {
    HbCell ray, next;
} WedgeRays;

typedef struct WedgeSlice {
    int32_t sextant;
    WedgeRays start;
    HbCell last_ray;
    int64_t cells;
} WedgeSlice;

static int64_t steps_out(HbCell ray) {
    return ray.q + ray.r;
}

static WedgeBearing wedge_bearing(double degrees) {
    const double turn = fmod(degrees, 360);
    const double rest = fmod(turn, 30);
    const int32_t twelfth = ((int32_t)((turn - rest) / 30) - (rest < 0) + 12) % 12;
    const int64_t start = twelfth % 2 * (SEXTANT_WHOLE / 2);
    if (rest == 0) return (WedgeBearing){twelfth / 2, start};

    const double angle = rest + 30 * (twelfth % 2 + (rest < 0));
    const double r = sin(angle * (HB_PI / 180));
    const double q = sin((60 - angle) * (HB_PI / 180));
    const int64_t fraction = (int64_t)ldexp(r / (q + r), 62);
    /* Rounding must not carry a bearing onto or across a multiple of 30 degrees. */
    const int64_t kept = hb_min(hb_max(fraction, start), start + SEXTANT_WHOLE / 2 - 1);
    return (WedgeBearing){twelfth / 2, kept | 1};
}

/* The last ray at or before the fraction and the one after it, by continued fractions. */
static WedgeRays rays_around(int64_t fraction, int64_t radius) {
    HbCell low = {1, 0}, high = {0, 1};
    int64_t low_gap = fraction, high_gap = SEXTANT_WHOLE - fraction;
    while (steps_out(low) + steps_out(high) <= radius) {
        if (low_gap >= high_gap) {
            const int64_t room = (radius - steps_out(low)) / steps_out(high);
            const int64_t times = hb_min(room, low_gap / high_gap);
            low = hb_add(low, hb_scale(high, times));
            low_gap -= times * high_gap;
        } else {
            const int64_t room = (radius - steps_out(high)) / steps_out(low);
            const int64_t times = low_gap == 0 ? room : hb_min(room, (high_gap - 1) / low_gap);
            high = hb_add(high, hb_scale(low, times));
            high_gap -= times * low_gap;
        }
    }
    return (WedgeRays){low, high};
}

static WedgeRays following_rays(WedgeRays rays, int64_t radius) {
    const int64_t times = (radius + steps_out(rays.ray)) / steps_out(rays.next);
    return (WedgeRays){rays.next, hb_subtract(hb_scale(rays.next, times), rays.ray)};
}

/* The sum of (slope * i + base) / divisor, each rounded down, for i from 0 to terms - 1. */
static int64_t sum_of_floors(int64_t terms, int64_t slope, int64_t base, int64_t divisor) {
    int64_t sum = 0;
    for (;;) {
        sum += terms * (terms - 1) / 2 * (slope / divisor) + terms * (base / divisor);
        const int64_t rise = slope % divisor;
        const int64_t top = rise * terms + base % divisor;
        if (top < divisor) return sum;
        terms = top / divisor;
        base = top % divisor;
        slope = divisor;
        divisor = rise;
    }
}

/* Ring n has the cells with r from n times the first fraction to n times the last. */
static int64_t cells_between_rays(HbCell first, HbCell last, int64_t radius) {
    if (hb_lattice_cross(first, last) < 0) return 0;
    return radius + sum_of_floors(radius + 1, last.r, 0, steps_out(last)) -
           sum_of_floors(radius + 1, first.r, steps_out(first) - 1, steps_out(first));
}

static WedgeSlice wedge_slice(int32_t sextant, int64_t from, int64_t to, int64_t radius) {
    const WedgeRays around = rays_around(from, radius);
    const bool on_ray = from == 0 || (from == SEXTANT_WHOLE / 2 && radius > 1);
    const WedgeRays start = on_ray ? around : following_rays(around, radius);
    const HbCell last = rays_around(to, radius).ray;
    return (WedgeSlice){sextant, start, last, cells_between_rays(start.ray, last, radius)};
}

/* Returns how many slices there are. The ray that ends a sextant belongs to the next one. */
static int32_t cut_wedge(int64_t radius, double from, double to, WedgeSlice *slices) {
    const WedgeBearing first = wedge_bearing(from), last = wedge_bearing(to);
    int32_t borders = (last.sextant - first.sextant + HB_DIRS) % HB_DIRS;
    if (borders == 0 && remainder(fmod(to, 360) - fmod(from, 360), 360) < 0) borders = HB_DIRS;
    for (int32_t i = 0; i <= borders; i++)
        slices[i] = wedge_slice((first.sextant + i) % HB_DIRS, i == 0 ? first.fraction : 0,
                                i == borders ? last.fraction : SEXTANT_WHOLE - 1, radius);
    return borders + 1;
}

static HbConvex slice_shape(const WedgeSlice *slice, HbCell centre, int64_t radius) {
    const HbCell first = hb_rotate(slice->start.ray, slice->sextant);
    const HbCell last = hb_rotate(slice->last_ray, slice->sextant);
    const int64_t first_tip = first.q * radius / steps_out(slice->start.ray);
    const int64_t last_tip = last.q * radius / steps_out(slice->last_ray);
    return (HbConvex){.origin = centre,
                      .slabs = {{hb_rotate((HbCell){1, -1}, slice->sextant), 1, radius},
                                {first, 0, HB_SLAB_ENDLESS},
                                {last, -HB_SLAB_ENDLESS, 0}},
                      .first_column = hb_min(0, hb_min(first_tip, last_tip)),
                      .last_column = hb_max(0, hb_max(first_tip, last_tip))};
}

static HbStatus add_slice_by_rays(HbBuilder *builder, const WedgeSlice *slice, HbCell centre,
                                  int64_t radius) {
    for (WedgeRays rays = slice->start; hb_lattice_cross(rays.ray, slice->last_ray) >= 0;
         rays = following_rays(rays, radius)) {
        const HbCell stride = hb_rotate(rays.ray, slice->sextant);
        for (int64_t i = 1; i * steps_out(rays.ray) <= radius; i++)
            HB_TRY(hb_add_cell(builder, hb_add(centre, hb_scale(stride, i))));
    }
    return HB_OK;
}

static HbStatus add_wedge_slice(HbBuilder *builder, const WedgeSlice *slice, HbCell centre,
                                int64_t radius) {
    if (slice->cells == 0) return HB_OK;
    const HbConvex shape = slice_shape(slice, centre, radius);
    if (shape.last_column - shape.first_column <= WEDGE_COLUMNS_PER_CELL * slice->cells)
        return hb_add_convex(builder, &shape);
    return add_slice_by_rays(builder, slice, centre, radius);
}

HbStatus hb_wedge(HbContext *context, HbCell centre, int64_t radius, double from, double to,
                  HbPacked *set) {
    HB_ASSERT(radius >= 0 && isfinite(from) && isfinite(to));
    if (radius == 0 || to - from >= 360) return hb_disk(context, centre, radius, set);
    WedgeSlice slices[WEDGE_MAX_SLICES];
    const int32_t slice_count = cut_wedge(hb_min(radius, WEDGE_MAX_RADIUS), from, to, slices);
    int64_t cells = 1;
    for (int32_t i = 0; i < slice_count; i++)
        cells += slices[i].cells;
    HB_TRY(hb_check_cells(context, cells));
    if (radius > WEDGE_MAX_RADIUS)
        return HB_FAIL(context, "radius must be at most %d, the limit of the range, got %" PRId64,
                       WEDGE_MAX_RADIUS, radius);

    HbBuilder builder;
    hb_builder_start(&builder, context, HB_SET);
    for (int32_t i = 0; i < slice_count; i++)
        HB_TRY(add_wedge_slice(&builder, &slices[i], centre, radius));
    HB_TRY(hb_add_cell(&builder, centre));
    return hb_builder_finish(&builder, set);
}
