#include "core/sight/horizon.h"

#include <float.h>
#include <math.h>

/* A bearing is (slope + 1) * 2^60, rounded down. Different slopes are at least 16 bearings apart,
 * so a slope's own bearing stands for a hair above it, and the one before for a hair below. */
#define BEARING_END ((int64_t)1 << 61)

enum {
    SKYLINE_RATIO = 16
};

static int64_t bearing_of(HbRayPoint point) {
    if (point.y <= -point.x) return 0;
    if (point.y >= point.x) return BEARING_END;
    const uint64_t x = (uint64_t)point.x, upper = (uint64_t)(point.y + point.x) << 30;
    return (int64_t)((upper / x << 30) + (upper % x << 30) / x);
}

static double slope_of(int64_t bearing) {
    return (double)bearing * 0x1p-60 - 1;
}

/* The allowance is the tolerance, less all that rounding the sight line's level could take. */
void hb_horizon_clear(HbHorizon *horizon, double eye_height) {
    horizon->base = eye_height;
    horizon->allowance =
        fmax(0, HB_HEIGHT_TOLERANCE * (1 - 0x1p-20) - 2 * DBL_EPSILON * fabs(eye_height));
    horizon->count = 0;
}

static double rise_of(const HbHorizon *horizon, const HbStretch *ground) {
    return ground->height - horizon->base - horizon->allowance;
}

static double depth_of(const HbStretch *ground, double slope) {
    return 3.0 * ground->x + ground->y * slope;
}

/* The skyline has room. */
static void extend_skyline(HbSkyline *skyline, const HbStretch *stretch, int64_t bearing) {
    HbStretch *next = skyline->stretches.items + skyline->stretches.count;
    if (skyline->stretches.count > 0 && next[-1].x == stretch->x && next[-1].y == stretch->y)
        return;
    *next = *stretch;
    next->bearing = bearing;
    skyline->stretches.count++;
}

/* No ground has x below 1, so these three differ from all ground and from each other. */
static const HbStretch open_stretch = {.height = -INFINITY, .x = 0};
static const HbStretch solid_stretch = {.height = INFINITY, .x = -1};
static const HbStretch end_stretch = {.bearing = BEARING_END, .x = -2};

/* Merging -------------------------------------------------------------------------------------- */

/* Adds the higher of two stretches between two bearings: one of them, or one and then the other. */
static void extend_with_higher(const HbHorizon *horizon, HbSkyline *merged, const HbStretch *a,
                               const HbStretch *b, int64_t from, int64_t to) {
    if (a->x <= 0 || b->x <= 0) {
        extend_skyline(merged, a->height > b->height ? a : b, from);
        return;
    }
    const double rise_a = rise_of(horizon, a), rise_b = rise_of(horizon, b);
    const double low = slope_of(from), high = slope_of(to);
    const double first_lead = rise_a * depth_of(b, low) - rise_b * depth_of(a, low);
    const double last_lead = rise_a * depth_of(b, high) - rise_b * depth_of(a, high);
    if ((first_lead > 0) == (last_lead > 0)) {
        extend_skyline(merged, first_lead > 0 ? a : b, from);
        return;
    }
    const double share = first_lead / (first_lead - last_lead);
    const int64_t crossing = from + (int64_t)(share * (double)(to - from));
    if (crossing > from) extend_skyline(merged, first_lead > 0 ? a : b, from);
    if (crossing < to) extend_skyline(merged, last_lead > 0 ? a : b, crossing);
}

static void swap_skylines(HbSkyline *a, HbSkyline *b) {
    const HbSkyline kept = *a;
    *a = *b;
    *b = kept;
}

static HbStatus merge_skylines(HbHorizon *horizon, HbSkyline *into, const HbSkyline *other) {
    HbSkyline *merged = &horizon->spare;
    merged->stretches.count = merged->cursor = 0;
    const HbStretch *a = into->stretches.items, *b = other->stretches.items;
    for (int64_t from = 0; from < BEARING_END;) {
        HB_TRY(hb_tick(horizon->context, 1));
        HB_TRY(HB_RESERVE(horizon->context, merged->stretches, merged->stretches.count + 3));
        const int64_t to = hb_min(a[1].bearing, b[1].bearing);
        extend_with_higher(horizon, merged, a, b, from, to);
        a += a[1].bearing == to;
        b += b[1].bearing == to;
        from = to;
    }
    extend_skyline(merged, &end_stretch, BEARING_END);
    swap_skylines(into, merged);
    return HB_OK;
}

/* Columns -------------------------------------------------------------------------------------- */

/* The column so far always ends with an open stretch. */
static HbStatus cover_bearings(HbHorizon *horizon, const HbStretch *stretch, HbRayPoint low,
                               HbRayPoint high) {
    const int64_t from = bearing_of(low), to = bearing_of(high);
    if (from >= to) return HB_OK;
    HbSkyline *column = &horizon->column;
    HB_TRY(HB_RESERVE(horizon->context, column->stretches, column->stretches.count + 4));
    if (column->stretches.count == 0) extend_skyline(column, &open_stretch, 0);
    if (column->stretches.items[column->stretches.count - 1].bearing == from)
        column->stretches.count--;
    extend_skyline(column, stretch, from);
    extend_skyline(column, &open_stretch, to);
    return HB_OK;
}

HbStatus hb_horizon_add(HbHorizon *horizon, HbRayPoint centre, double height, uint32_t shut) {
    const HbStretch ground = {0, height, (int32_t)centre.x, (int32_t)centre.y};
    const int32_t edges_at_once = shut == 0 || shut == HB_ALL_FAR_EDGES ? HB_FAR_EDGES : 1;
    for (int32_t edge = 0; edge < HB_FAR_EDGES; edge += edges_at_once) {
        const HbStretch *stretch = shut >> edge & 1 ? &solid_stretch : &ground;
        if (stretch->height > -INFINITY)
            HB_TRY(cover_bearings(horizon, stretch, hb_far_corner(centre, edge),
                                  hb_far_corner(centre, edge + edges_at_once)));
    }
    return HB_OK;
}

HbStatus hb_horizon_end_column(HbHorizon *horizon) {
    HbSkyline *column = &horizon->column;
    if (column->stretches.count == 0) return HB_OK;
    if (column->stretches.items[column->stretches.count - 1].bearing == BEARING_END)
        column->stretches.count--;
    extend_skyline(column, &end_stretch, BEARING_END);

    HbSkyline *top = &horizon->skylines[horizon->count++];
    swap_skylines(top, column);
    top->cursor = column->stretches.count = 0;
    while (horizon->count > 1 && top->stretches.count >= top[-1].stretches.count / SKYLINE_RATIO) {
        HB_TRY(merge_skylines(horizon, top - 1, top));
        horizon->count--;
        top--;
    }
    return HB_OK;
}

/* Verdicts ------------------------------------------------------------------------------------- */

/* Gallops on from the last look-up, since bearings mostly ascend. */
static const HbStretch *stretch_at(HbSkyline *skyline, int64_t bearing) {
    const HbStretch *items = skyline->stretches.items;
    const size_t end = skyline->stretches.count - 1;
    size_t at = items[skyline->cursor].bearing <= bearing ? skyline->cursor : 0, stride = 1;
    for (; at + stride < end && items[at + stride].bearing <= bearing; stride *= 2)
        at += stride;
    while ((stride /= 2) > 0)
        if (at + stride < end && items[at + stride].bearing <= bearing) at += stride;
    skyline->cursor = at;
    return &items[at];
}

/* Whether the line clears this ground, and so all that it was found higher than, by more than
 * rounding could explain. That grows with the columns: each merge may misjudge by a few units in
 * the last place, and so may hb_too_high, relative to a rise up to `end.x` times the one here. */
static bool surely_clears(const HbHorizon *horizon, const HbSightLine *line,
                          const HbStretch *ground) {
    const HbRayPoint end = line->end;
    const double ours =
        (line->end_height - horizon->base) * (double)(3 * end.x * ground->x + end.y * ground->y);
    const double theirs = rise_of(horizon, ground) * (double)(3 * end.x * end.x + end.y * end.y);
    const double doubt = 32 * DBL_EPSILON * (double)(end.x + 2);
    return ours - theirs >= doubt * (fabs(ours) + fabs(theirs));
}

static HbVerdict chain_verdict(HbHorizon *horizon, const HbSightLine *line, int64_t bearing) {
    HbVerdict verdict = HB_IN_VIEW;
    for (int32_t i = 0; i < horizon->count; i++) {
        const HbStretch *stretch = stretch_at(&horizon->skylines[i], bearing);
        if (stretch->height == INFINITY) return HB_HIDDEN;
        if (stretch->height == -INFINITY || surely_clears(horizon, line, stretch)) continue;
        if (hb_too_high(line, (HbRayPoint){stretch->x, stretch->y}, stretch->height))
            return HB_HIDDEN;
        verdict = HB_TOO_CLOSE_TO_CALL;
    }
    return verdict;
}

HbVerdict hb_horizon_verdict(HbHorizon *horizon, const HbSightLine *line) {
    const int64_t bearing = bearing_of(line->end);
    const HbVerdict below = bearing > 0 ? chain_verdict(horizon, line, bearing - 1) : HB_HIDDEN;
    if (below == HB_IN_VIEW || bearing == BEARING_END) return below;
    const HbVerdict above = chain_verdict(horizon, line, bearing);
    return above > below ? above : below;
}
