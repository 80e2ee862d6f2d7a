#include "core/sight/horizon.h"

#include <float.h>
#include <math.h>

/* A bearing is (slope + 1) * 2^60, rounded down. Different slopes are at least 16 bearings apart,
 * so a slope's own bearing stands for a hair above it, and the one before for a hair below. */
#define BEARING_END ((int64_t)1 << 61)

enum {
    SKYLINE_RATIO = 16 /* a skyline is painted on unless it is this many times the longer */
};

/* Their depths are positive, like those of real ground, so comparing needs no case for them. */
static const HbStretch open_stretch = {.height = -INFINITY, .x = 1};
static const HbStretch solid_stretch = {.height = INFINITY, .x = 1};
static const HbStretch end_stretch = {.bearing = BEARING_END};

static inline int64_t bearing_of(HbRayPoint point) {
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

static HbSkyline *top_skyline(HbHorizon *horizon) {
    return &horizon->skylines[horizon->count - 1];
}

/* Painting ------------------------------------------------------------------------------------- */

static void start_painting(HbHorizon *horizon) {
    horizon->painted.count = 0;
    horizon->painted_to = 0;
    horizon->unpainted = horizon->under = top_skyline(horizon)->stretches.items;
}

/* Carries the old skyline over as far as `from`, and starts a new stretch there. `old` is the one
 * that holds at that bearing. */
static HB_ALWAYS_INLINE HbStatus start_stretch(HbHorizon *horizon, const HbStretch *old,
                                               HbStretch stretch, int64_t from) {
    HbStretches *painted = &horizon->painted;
    const HbStretch *kept = horizon->unpainted;
    HB_TRY(HB_RESERVE(horizon->context, *painted, painted->count + (size_t)(old - kept) + 2));
    HbStretch *next = painted->items + painted->count;
    if (horizon->painted_to < from) {
        kept += kept[1].bearing == horizon->painted_to;
        *next = *kept++;
        next++->bearing = horizon->painted_to;
        while (kept->bearing < from)
            *next++ = *kept++;
    }
    *next++ = (HbStretch){from, stretch.height, stretch.x, stretch.y};
    painted->count = (size_t)(next - painted->items);
    return HB_OK;
}

/* Puts the stretch on the skyline wherever it is the higher, between two bearings. Each paint lies
 * beyond the last. */
static HB_ALWAYS_INLINE HbStatus paint_stretch(HbHorizon *horizon, HbStretch stretch, int64_t from,
                                               int64_t end) {
    const HbStretch *old = horizon->under;
    while (old[1].bearing <= from)
        old++;
    const double rise = rise_of(horizon, &stretch);
    int64_t started_to = -1; /* where the stretch last ended, if it has begun */
    for (double low = slope_of(from);; old++) {
        /* How far it is above the old one at each end. NaN, for two solids, leaves the old. */
        const int64_t to = hb_min(old[1].bearing, end);
        const double high = slope_of(to), old_rise = rise_of(horizon, old);
        const double first_lead = rise * depth_of(old, low) - old_rise * depth_of(&stretch, low);
        const double last_lead = rise * depth_of(old, high) - old_rise * depth_of(&stretch, high);
        if (first_lead > 0 || last_lead > 0) {
            int64_t first = from, last = to;
            if (first_lead <= 0 || last_lead <= 0) {
                const double share = first_lead / (first_lead - last_lead);
                const int64_t crossing = hb_min(from + (int64_t)(share * (double)(to - from)), to);
                first = first_lead > 0 ? from : crossing;
                last = first_lead > 0 ? crossing : to;
            }
            if (first < last) {
                if (first != started_to) HB_TRY(start_stretch(horizon, old, stretch, first));
                horizon->painted_to = started_to = last;
                horizon->unpainted = old;
            }
        }
        if (to == end) break;
        from = to;
        low = high;
    }
    horizon->under = old;
    return HB_OK;
}

static HbStatus paint_any_stretch(HbHorizon *horizon, HbStretch stretch, int64_t from,
                                  int64_t end) {
    return from < end && stretch.height > -INFINITY ? paint_stretch(horizon, stretch, from, end)
                                                    : HB_OK;
}

static HbStatus finish_painting(HbHorizon *horizon) {
    HbSkyline *top = top_skyline(horizon);
    const HbStretches old = top->stretches;
    if (horizon->painted.count > 0) {
        HB_TRY(start_stretch(horizon, &old.items[old.count - 1], end_stretch, BEARING_END));
        top->stretches = horizon->painted;
        horizon->painted = old;
    }
    return hb_tick(horizon->context, (int64_t)old.count);
}

static HbStatus paint_top_skyline_down(HbHorizon *horizon) {
    const HbStretch *stretch = top_skyline(horizon)->stretches.items;
    horizon->count--;
    start_painting(horizon);
    for (; stretch->bearing < BEARING_END; stretch++) {
        HB_TRY(hb_tick(horizon->context, 1));
        HB_TRY(paint_any_stretch(horizon, *stretch, stretch->bearing, stretch[1].bearing));
    }
    return finish_painting(horizon);
}

static HbStatus paint_shut_cell(HbHorizon *horizon, HbRayPoint centre, HbStretch ground,
                                uint32_t shut) {
    const int32_t edges_at_once = shut == HB_ALL_FAR_EDGES ? HB_FAR_EDGES : 1;
    for (int32_t edge = 0; edge < HB_FAR_EDGES; edge += edges_at_once)
        HB_TRY(paint_any_stretch(horizon, shut >> edge & 1 ? solid_stretch : ground,
                                 bearing_of(hb_far_corner(centre, edge)),
                                 bearing_of(hb_far_corner(centre, edge + edges_at_once))));
    return HB_OK;
}

/* Verdicts ------------------------------------------------------------------------------------- */

/* Gallops on from the last look-up, whose bearing was no greater. */
static const HbStretch *distant_stretch_at(const HbSkyline *skyline, int64_t bearing) {
    const HbStretch *at = skyline->cursor;
    const HbStretch *end = skyline->stretches.items + skyline->stretches.count;
    ptrdiff_t stride = 1;
    for (; stride < end - at && at[stride].bearing <= bearing; stride *= 2)
        at += stride;
    while ((stride /= 2) > 0)
        if (stride < end - at && at[stride].bearing <= bearing) at += stride;
    return at;
}

/* Whether the line clears this ground, and so all that it was found higher than, by more than
 * rounding could explain. That grows with the columns: each paint may misjudge by a few units in
 * the last place, and so may hb_too_high, relative to a rise up to `end.x` times the one here. */
static inline bool surely_clears(const HbHorizon *horizon, const HbSightLine *line,
                                 const HbStretch *ground) {
    const HbRayPoint end = line->end;
    const double ours = (line->end_height - horizon->base) *
                        (double)hb_along((HbRayPoint){ground->x, ground->y}, end);
    const double theirs = rise_of(horizon, ground) * (double)hb_along(end, end);
    const double doubt = 32 * DBL_EPSILON * (double)(end.x + 2);
    return ours - theirs >= doubt * (fabs(ours) + fabs(theirs));
}

static HB_ALWAYS_INLINE HbVerdict stretch_verdict(const HbHorizon *horizon, const HbSightLine *line,
                                                  const HbStretch *stretch) {
    if (isinf(stretch->height)) return stretch->height > 0 ? HB_HIDDEN : HB_IN_VIEW;
    if (surely_clears(horizon, line, stretch)) return HB_IN_VIEW;
    const bool hides = hb_too_high(line, (HbRayPoint){stretch->x, stretch->y}, stretch->height);
    return hides ? HB_HIDDEN : HB_TOO_CLOSE_TO_CALL;
}

/* For the chain at one bearing, against all the skylines. */
static HbVerdict chain_verdict(HbHorizon *horizon, const HbSightLine *line, int64_t bearing) {
    if (bearing < 0 || bearing == BEARING_END) return HB_HIDDEN;
    HbVerdict worst = HB_IN_VIEW;
    for (int32_t i = 0; i < horizon->count && worst != HB_HIDDEN; i++) {
        HbSkyline *skyline = &horizon->skylines[i];
        skyline->cursor = distant_stretch_at(skyline, bearing);
        const HbVerdict verdict = stretch_verdict(horizon, line, skyline->cursor);
        if (verdict != HB_IN_VIEW) worst = verdict;
    }
    return worst;
}

static HbVerdict better_chain_verdict(HbHorizon *horizon, HbSightLine line, int64_t bearing) {
    const HbVerdict below = chain_verdict(horizon, &line, bearing - 1);
    if (below == HB_IN_VIEW) return below;
    const HbVerdict above = chain_verdict(horizon, &line, bearing);
    return above == HB_HIDDEN ? below : above;
}

/* Nearly always there is one skyline, and both chains meet the same stretch of it. */
static HB_ALWAYS_INLINE HbVerdict line_verdict(HbHorizon *horizon, const HbSightLine *line) {
    const int64_t bearing = bearing_of(line->end);
    if (horizon->count == 1) {
        const HbStretch *stretch = horizon->under;
        while (stretch[1].bearing < bearing)
            stretch++;
        if (stretch->bearing < bearing && stretch[1].bearing > bearing)
            return stretch_verdict(horizon, line, stretch);
        horizon->skylines[0].cursor = horizon->under;
    }
    return better_chain_verdict(horizon, *line, bearing);
}

/* Columns -------------------------------------------------------------------------------------- */

HbStatus hb_horizon_begin_column(HbHorizon *horizon, size_t cells) {
    if (horizon->count == 0 || top_skyline(horizon)->stretches.count / SKYLINE_RATIO > cells) {
        HB_ASSERT(horizon->count < HB_MAX_SKYLINES);
        HbStretches *fresh = &horizon->skylines[horizon->count++].stretches;
        fresh->count = 0;
        HB_PUSH(horizon->context, *fresh, open_stretch);
        HB_PUSH(horizon->context, *fresh, end_stretch);
    }
    for (int32_t i = 0; i < horizon->count; i++)
        horizon->skylines[i].cursor = horizon->skylines[i].stretches.items;
    start_painting(horizon);
    return HB_OK;
}

HbStatus hb_horizon_sweep(HbHorizon *horizon, HbCell viewer, double target, int64_t x,
                          HbSweptCell *cells, size_t count) {
    for (HbSweptCell *cell = cells; cell < cells + count; cell++) {
        const HbRayPoint centre = {x, cell->y};
        const HbSightLine line = {centre, horizon->base, cell->height + target,
                                  hb_sorts_before(cell->cell, viewer)};
        const bool has_ground = cell->height > -INFINITY;
        cell->verdict = has_ground ? line_verdict(horizon, &line) : HB_HIDDEN;
        const HbStretch ground = {0, cell->height, (int32_t)x, (int32_t)cell->y};
        if (cell->shut)
            HB_TRY(paint_shut_cell(horizon, centre, ground, cell->shut));
        else if (has_ground)
            HB_TRY(paint_stretch(horizon, ground, bearing_of(hb_far_corner(centre, 0)),
                                 bearing_of(hb_far_corner(centre, HB_FAR_EDGES))));
    }
    return hb_tick(horizon->context, 4 * (int64_t)count);
}

HbStatus hb_horizon_end_column(HbHorizon *horizon) {
    HB_TRY(finish_painting(horizon));
    for (const HbSkyline *top = top_skyline(horizon);
         horizon->count > 1 && top->stretches.count >= top[-1].stretches.count / SKYLINE_RATIO;
         top--)
        HB_TRY(paint_top_skyline_down(horizon));
    return HB_OK;
}
