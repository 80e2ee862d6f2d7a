#include "core/sight/horizon.h"

#include <float.h>
#include <math.h>

/* Stretches ------------------------------------------------------------------------------------ */

/* How high one cell's ground stands as seen from the eye, against another's or a line of sight.
 *
 * On a ray, the elevation of ground is its rise above the eye, divided by how far along the ray its
 * centre lies. A cell is narrow, so that is nearly the same on every ray that meets it, and two
 * bounds on it settle almost every comparison. The rest are worked out for the rays in question:
 * along slope t, ground at (x, y) that rises h has elevation h / (3x + yt), up to a factor that all
 * ground on that ray shares. Two such curves cross at most once. */

/* A cell with ground, other than the viewer's. */
typedef struct SightedCell {
    HbRayPoint centre;
    double height;
    double nearness;  /* one over its distance */
    double elevation; /* of the line to its target */
} SightedCell;

static inline SightedCell sighted_cell(const HbEye *eye, HbRayPoint centre, double height) {
    const double nearness = 1 / sqrt((double)hb_along(centre, centre));
    const double rise = height + eye->target - eye->height;
    return (SightedCell){centre, height, nearness, rise * nearness};
}

/* A ray that meets the cell passes within 2 of its centre, at a distance d of at least sqrt(12).
 * That changes the elevation by less than 3 / d^2 of itself. The 2^-17 is four times the most that
 * close_verdict ever allows for rounding. */
static inline HbStretch ground_stretch(const HbEye *eye, const SightedCell *cell) {
    const double least = (cell->height - eye->height - eye->most_tolerance) * cell->nearness;
    const double most = (cell->height - eye->height - eye->least_tolerance) * cell->nearness;
    const double slack = 3 * cell->nearness * cell->nearness + 0x1p-17;
    return (HbStretch){.height = cell->height,
                       .least = least - slack * fabs(least),
                       .most = most + slack * fabs(most),
                       .x = (int32_t)cell->centre.x,
                       .y = (int32_t)cell->centre.y};
}

HbEye hb_eye(double height, double target) {
    const double rounding = HB_HEIGHT_TOLERANCE * 0x1p-20 + 2 * DBL_EPSILON * fabs(height);
    return (HbEye){.height = height,
                   .target = target,
                   .least_tolerance = fmax(0, HB_HEIGHT_TOLERANCE - rounding),
                   .most_tolerance = HB_HEIGHT_TOLERANCE + rounding};
}

static double rise_of(const HbEye *eye, const HbStretch *ground) {
    return ground->height - eye->height - eye->least_tolerance;
}

static double depth_of(const HbStretch *ground, double slope) {
    return 3.0 * ground->x + ground->y * slope;
}

/* Positive where the first stretch is the higher. NaN for two solids. */
static double lead_at(const HbEye *eye, const HbStretch *stretch, const HbStretch *old,
                      int64_t bearing) {
    const double slope = hb_bearing_slope(bearing);
    return rise_of(eye, stretch) * depth_of(old, slope) -
           rise_of(eye, old) * depth_of(stretch, slope);
}

/* For two stretches whose bounds overlap: the part of the range, which may be empty, where the
 * first is the higher. Rounding may sway this. */
static HbBearingRange higher_part(const HbEye *eye, const HbStretch *stretch, const HbStretch *old,
                                  HbBearingRange range) {
    const double first_lead = lead_at(eye, stretch, old, range.first);
    const double last_lead = lead_at(eye, stretch, old, range.end);
    if ((first_lead > 0) == (last_lead > 0)) return first_lead > 0 ? range : (HbBearingRange){0};
    const double share = first_lead / (first_lead - last_lead);
    const int64_t crossing =
        hb_min(range.first + (int64_t)(share * (double)(range.end - range.first)), range.end);
    return first_lead > 0 ? (HbBearingRange){range.first, crossing}
                          : (HbBearingRange){crossing, range.end};
}

/* Whether the line clears this ground, and so all that it was found higher than, by more than
 * rounding could explain. That grows with the columns: each paint may misjudge by a few units in
 * the last place, and so may hb_too_high, relative to a rise up to `end.x` times the one here. */
static bool surely_clears(const HbEye *eye, const HbSightLine *line, const HbStretch *ground) {
    const HbRayPoint end = line->end;
    const double ours = (line->end_height - eye->height) *
                        (double)hb_along((HbRayPoint){ground->x, ground->y}, end);
    const double theirs = rise_of(eye, ground) * (double)hb_along(end, end);
    const double doubt = 32 * DBL_EPSILON * (double)(end.x + 2);
    return ours - theirs >= doubt * (fabs(ours) + fabs(theirs));
}

/* For a line whose elevation is within the stretch's bounds. */
static HbVerdict close_verdict(const HbEye *eye, const SightedCell *cell,
                               const HbStretch *stretch) {
    const HbCell end = hb_sector_cell(&eye->sector, cell->centre.x, cell->centre.y / 3);
    const HbSightLine line = {cell->centre, eye->height, cell->height + eye->target,
                              hb_sorts_before(end, eye->sector.origin)};
    if (surely_clears(eye, &line, stretch)) return HB_IN_VIEW;
    const bool hides = hb_too_high(&line, (HbRayPoint){stretch->x, stretch->y}, stretch->height);
    return hides ? HB_HIDDEN : HB_TOO_CLOSE_TO_CALL;
}

/* Whether the cell is seen past a stretch on its ray, and all that this was found higher than. */
static inline HbVerdict stretch_verdict(const HbEye *eye, const SightedCell *cell,
                                        const HbStretch *stretch) {
    const bool is_over = cell->elevation > stretch->most;
    const bool is_under = cell->elevation < stretch->least;
    if (is_over == is_under) /* neither, in one test: it cannot be both */
        return close_verdict(eye, cell, stretch);
    return is_over ? HB_IN_VIEW : HB_HIDDEN;
}

/* Skylines ------------------------------------------------------------------------------------- */

enum {
    SKYLINE_RATIO = 16,       /* a skyline is painted on unless it is this many times the longer */
    BUDGET_PER_STRETCH = 500, /* bytes, which leaves room for a few skylines and all else */
    MOST_SECTOR_PARTS = 64    /* so narrow a part may take what memory there is */
};

/* Their depths are positive, like those of real ground, so comparing needs no case for them. */
static const HbStretch open_stretch = {
    .height = -INFINITY, .x = 1, .least = -INFINITY, .most = -INFINITY};
static const HbStretch solid_stretch = {
    .height = INFINITY, .x = 1, .least = INFINITY, .most = INFINITY};
static const HbStretch end_stretch = {.bearing = HB_BEARING_END};

void hb_horizon_enter(HbHorizon *horizon, HbSector sector, HbBearingRange bearings) {
    const bool is_narrow = bearings.end - bearings.first <= HB_BEARING_END / MOST_SECTOR_PARTS;
    horizon->eye.sector = sector;
    horizon->bearings = bearings;
    horizon->most_stretches =
        is_narrow ? SIZE_MAX : (size_t)(hb_memory_budget(horizon->context) / BUDGET_PER_STRETCH);
    horizon->count = 0;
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
                                               const HbStretch *stretch, int64_t from) {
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
    *next = *stretch;
    next++->bearing = from;
    painted->count = (size_t)(next - painted->items);
    return HB_OK;
}

/* Puts the stretch on the skyline wherever it is the higher, in a range that is not empty. Each
 * paint lies beyond the last. */
static HB_ALWAYS_INLINE HbStatus paint_stretch(HbHorizon *horizon, const HbStretch *stretch,
                                               HbBearingRange range) {
    const HbStretch *old = horizon->under;
    while (old[1].bearing <= range.first)
        old++;
    int64_t started_to = -1; /* where the stretch last ended, if it has begun */
    for (int64_t from = range.first;; old++) {
        const int64_t to = hb_min(old[1].bearing, range.end);
        if (stretch->most >= old->least) {
            HbBearingRange part = {from, to};
            if (stretch->least <= old->most) part = higher_part(&horizon->eye, stretch, old, part);
            if (part.first < part.end) {
                if (part.first != started_to)
                    HB_TRY(start_stretch(horizon, old, stretch, part.first));
                horizon->painted_to = started_to = part.end;
                horizon->unpainted = old;
            }
        }
        if (to == range.end) break;
        from = to;
    }
    horizon->under = old;
    return HB_OK;
}

static HbStatus paint_any_stretch(HbHorizon *horizon, const HbStretch *stretch, int64_t first,
                                  int64_t end) {
    if (first >= end || stretch->height == -INFINITY) return HB_OK;
    return paint_stretch(horizon, stretch, (HbBearingRange){first, end});
}

static HbStatus finish_painting(HbHorizon *horizon) {
    HbSkyline *top = top_skyline(horizon);
    const HbStretches old = top->stretches;
    if (horizon->painted.count > 0) {
        HB_TRY(start_stretch(horizon, &old.items[old.count - 1], &end_stretch, HB_BEARING_END));
        top->stretches = horizon->painted;
        horizon->painted = old;
    }
    if (top->stretches.count > horizon->most_stretches) return HB_DONE;
    return hb_tick(horizon->context, (int64_t)old.count);
}

static HbStatus paint_top_skyline_down(HbHorizon *horizon) {
    const HbStretch *stretch = top_skyline(horizon)->stretches.items;
    horizon->count--;
    start_painting(horizon);
    for (; stretch->bearing < HB_BEARING_END; stretch++) {
        HB_TRY(hb_tick(horizon->context, 1));
        HB_TRY(paint_any_stretch(horizon, stretch, stretch->bearing, stretch[1].bearing));
    }
    return finish_painting(horizon);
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

/* For the chain at one bearing, against all the skylines. */
static HbVerdict chain_verdict(HbHorizon *horizon, const SightedCell *cell, int64_t bearing) {
    if (bearing < 0 || bearing == HB_BEARING_END) return HB_HIDDEN;
    HbVerdict worst = HB_IN_VIEW;
    for (int32_t i = 0; i < horizon->count && worst != HB_HIDDEN; i++) {
        HbSkyline *skyline = &horizon->skylines[i];
        skyline->cursor = distant_stretch_at(skyline, bearing);
        const HbVerdict verdict = stretch_verdict(&horizon->eye, cell, skyline->cursor);
        if (verdict != HB_IN_VIEW) worst = verdict;
    }
    return worst;
}

static HbVerdict better_chain_verdict(HbHorizon *horizon, const SightedCell *cell,
                                      int64_t bearing) {
    const HbVerdict below = chain_verdict(horizon, cell, bearing - 1);
    if (below == HB_IN_VIEW) return below;
    const HbVerdict above = chain_verdict(horizon, cell, bearing);
    return above == HB_HIDDEN ? below : above;
}

/* Nearly always there is one skyline, and both chains meet the same stretch of it. */
static HB_ALWAYS_INLINE HbVerdict line_verdict(HbHorizon *horizon, const SightedCell *cell,
                                               int64_t bearing) {
    if (horizon->count == 1) {
        const HbStretch *stretch = horizon->under;
        while (stretch[1].bearing < bearing)
            stretch++;
        if (stretch->bearing < bearing && stretch[1].bearing > bearing)
            return stretch_verdict(&horizon->eye, cell, stretch);
        horizon->skylines[0].cursor = horizon->under;
    }
    return better_chain_verdict(horizon, cell, bearing);
}

/* Columns -------------------------------------------------------------------------------------- */

static HbStatus append_stretch(HbHorizon *horizon, HbStretch stretch, int64_t bearing) {
    stretch.bearing = bearing;
    HB_PUSH(horizon->context, top_skyline(horizon)->stretches, stretch);
    return HB_OK;
}

/* Open at the horizon's bearings, and solid on either side. */
static HbStatus add_fresh_skyline(HbHorizon *horizon) {
    HB_ASSERT(horizon->count < HB_MAX_SKYLINES);
    const HbBearingRange open = horizon->bearings;
    horizon->skylines[horizon->count++].stretches.count = 0;
    if (open.first > 0) HB_TRY(append_stretch(horizon, solid_stretch, 0));
    HB_TRY(append_stretch(horizon, open_stretch, open.first));
    if (open.end < HB_BEARING_END) HB_TRY(append_stretch(horizon, solid_stretch, open.end));
    return append_stretch(horizon, end_stretch, HB_BEARING_END);
}

HbStatus hb_horizon_begin_column(HbHorizon *horizon, size_t cells) {
    if (horizon->count == 0 || top_skyline(horizon)->stretches.count / SKYLINE_RATIO > cells)
        HB_TRY(add_fresh_skyline(horizon));
    for (int32_t i = 0; i < horizon->count; i++)
        horizon->skylines[i].cursor = horizon->skylines[i].stretches.items;
    start_painting(horizon);
    return HB_OK;
}

HbStatus hb_horizon_sweep(HbHorizon *horizon, int64_t x, HbSweptCell *cells, size_t count) {
    const HbBearingSteps steps = hb_bearing_steps(x);
    for (HbSweptCell *cell = cells; cell < cells + count; cell++) {
        const HbRayPoint centre = {x, cell->y};
        if (cell->height == -INFINITY) {
            cell->verdict = HB_HIDDEN;
            continue;
        }
        const HbCellBearings bearings = hb_cell_bearings(&steps, cell->y);
        const SightedCell sighted = sighted_cell(&horizon->eye, centre, cell->height);
        const HbStretch ground = ground_stretch(&horizon->eye, &sighted);
        cell->verdict = line_verdict(horizon, &sighted, bearings.centre);
        HB_TRY(paint_stretch(horizon, &ground, bearings.range));
    }
    if (horizon->painted.count > horizon->most_stretches) return HB_DONE;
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
