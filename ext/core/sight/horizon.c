#include "core/sight/horizon.h"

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
            if (stretch->least <= old->most)
                part = hb_higher_part(&horizon->eye, stretch, old, part);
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
static HbVerdict chain_verdict(HbHorizon *horizon, const HbSightedCell *cell, int64_t bearing) {
    if (bearing < 0 || bearing == HB_BEARING_END) return HB_HIDDEN;
    HbVerdict worst = HB_IN_VIEW;
    for (int32_t i = 0; i < horizon->count && worst != HB_HIDDEN; i++) {
        HbSkyline *skyline = &horizon->skylines[i];
        skyline->cursor = distant_stretch_at(skyline, bearing);
        const HbVerdict verdict = hb_stretch_verdict(&horizon->eye, cell, skyline->cursor);
        if (verdict != HB_IN_VIEW) worst = verdict;
    }
    return worst;
}

static HbVerdict better_chain_verdict(HbHorizon *horizon, const HbSightedCell *cell,
                                      int64_t bearing) {
    const HbVerdict below = chain_verdict(horizon, cell, bearing - 1);
    if (below == HB_IN_VIEW) return below;
    const HbVerdict above = chain_verdict(horizon, cell, bearing);
    return above == HB_HIDDEN ? below : above;
}

/* Nearly always there is one skyline, and both chains meet the same stretch of it. */
static HB_ALWAYS_INLINE HbVerdict line_verdict(HbHorizon *horizon, const HbSightedCell *cell,
                                               int64_t bearing) {
    if (horizon->count == 1) {
        const HbStretch *stretch = horizon->under;
        while (stretch[1].bearing < bearing)
            stretch++;
        if (stretch->bearing < bearing && stretch[1].bearing > bearing)
            return hb_stretch_verdict(&horizon->eye, cell, stretch);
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
        const HbSightedCell sighted = hb_sighted_cell(&horizon->eye, centre, cell->height);
        const HbStretch ground = hb_ground_stretch(&horizon->eye, &sighted);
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
