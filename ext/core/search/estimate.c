/* A route ends at a goal or goes by a link, and those cells are the beacons. The estimate is the
 * least, over all beacons, of the straight way to one plus what is left to pay from there.
 *
 * Only a few beacons are measured for each cell. For all the others together, the triangle
 * inequality gives two bounds: one from how far they are from the search's origin, and one from the
 * ball that holds them. */
#include "core/search/estimate.h"

#include "core/grid/lattice.h"

/* Costs are capped at this, so that no sum of them overflows. */
#define DEAREST_ESTIMATED 1e280

static int32_t pivots_between(int32_t from, int32_t to) {
    if (from == HB_NO_DIR || to == HB_NO_DIR) return 0;
    const int32_t up = (to - from + HB_DIRS) % HB_DIRS;
    return up <= HB_DIRS / 2 ? up : HB_DIRS - up;
}

/* The fewest pivots of a unit that goes by `shift`, between these two facings. It must face each of
 * the one or two directions that the shift is made of. */
static int32_t fewest_pivots(int32_t first, HbCell shift, int32_t last) {
    for (int32_t dir = 0; dir < HB_DIRS; dir++) {
        const int32_t next = (dir + 1) % HB_DIRS;
        const int64_t along_dir = hb_lattice_cross(hb_direction(next), shift);
        const int64_t along_next = hb_lattice_cross(shift, hb_direction(dir));
        if (along_dir <= 0 || along_next < 0) continue;
        if (along_next == 0) return pivots_between(first, dir) + pivots_between(dir, last);
        return 1 + (int32_t)hb_min(pivots_between(first, dir) + pivots_between(next, last),
                                   pivots_between(first, next) + pivots_between(dir, last));
    }
    return pivots_between(first, last);
}

static inline int64_t steps_between(const HbEstimate *estimate, HbCell a, HbCell b) {
    const HbWrap *wrap = &estimate->rules->wrap;
    const int64_t steps = hb_distance(a, b);
    return steps <= estimate->sure_steps ? steps : hb_wrap_distance(wrap, a, b);
}

static double way_with_pivots(const HbEstimate *estimate, const HbBeacons *beacons, HbCell cell,
                              int32_t facing, const HbBeacon *beacon) {
    const HbWrap *wrap = &estimate->rules->wrap;
    const HbCell end = hb_copy_near(wrap, estimate->sure_steps, cell, beacon->cell);
    const int64_t steps = hb_distance(cell, end);
    const HbCell shift =
        estimate->terms.is_backward ? hb_subtract(cell, end) : hb_subtract(end, cell);
    const int32_t pivots = fewest_pivots(facing, shift, beacon->facing);
    const double way = beacons->step * (double)steps + (pivots ? beacons->pivot * pivots : 0);
    if (!hb_wraps(wrap)) return way;
    /* Another copy may be farther but need fewer pivots. */
    return fmin(way, beacons->step * (double)hb_max(steps, 2 * estimate->sure_steps + 1 - steps));
}

/* `behind` is the straight way from the origin to the cell. */
static double estimate_by_others(const HbEstimate *estimate, const HbBeacons *beacons, HbCell cell,
                                 int32_t facing, double behind) {
    const int64_t to_centre = steps_between(estimate, cell, beacons->centre);
    /* A unit that cannot turn never comes back to the ball, once it is outside and not closing. */
    if (isinf(beacons->pivot) && facing != HB_NO_DIR && !estimate->terms.is_backward &&
        !hb_wraps(&estimate->rules->wrap) && to_centre > beacons->others_radius &&
        hb_distance(hb_neighbour(cell, facing), beacons->centre) >= to_centre)
        return HUGE_VAL;
    const double by_origin = beacons->others_from_origin - behind;
    const double by_ball = beacons->others_at_centre + beacons->step * (double)to_centre;
    const double bound = by_origin > by_ball ? by_origin : by_ball;
    return bound > 0 ? bound : 0;
}

static inline double estimate_by_beacon(const HbEstimate *estimate, const HbBeacons *beacons,
                                        HbCell cell, int32_t facing, const HbBeacon *beacon) {
    if (beacons->pivot > 0)
        return way_with_pivots(estimate, beacons, cell, facing, beacon) + beacon->rest;
    return beacons->step * (double)steps_between(estimate, cell, beacon->cell) + beacon->rest;
}

static inline double estimate_by_beacons(const HbEstimate *estimate, const HbBeacons *beacons,
                                         HbCell cell, int32_t facing) {
    double least = estimate_by_beacon(estimate, beacons, cell, facing, beacons->best);
    if (beacons->count == 1) return least;
    const double behind =
        beacons->step * (double)steps_between(estimate, estimate->terms.origin, cell);
    for (int32_t i = 1; i < beacons->count; i++) {
        if (beacons->best[i].from_origin - behind >= least) return least;
        const double by_beacon =
            estimate_by_beacon(estimate, beacons, cell, facing, &beacons->best[i]);
        if (by_beacon < least) least = by_beacon;
    }
    if (!beacons->has_others) return least;
    return fmin(least, estimate_by_others(estimate, beacons, cell, facing, behind));
}

double hb_estimate(const HbEstimate *estimate, HbCell cell, int32_t facing) {
    double bound = 0;
    if (estimate->beacons.count)
        bound = estimate_by_beacons(estimate, &estimate->beacons, cell, facing);
    if (!estimate->goals.count) return bound;
    return fmax(bound, estimate_by_beacons(estimate, &estimate->goals, cell, facing));
}

/* Setting up ----------------------------------------------------------------------------------- */

static void add_other_beacon(const HbEstimate *estimate, HbBeacons *beacons, HbBeacon beacon) {
    if (!beacons->has_others) {
        beacons->has_others = true;
        beacons->centre = beacon.cell;
        beacons->others_from_origin = beacons->others_at_centre = HUGE_VAL;
    }
    const int64_t steps = steps_between(estimate, beacons->centre, beacon.cell);
    beacons->others_from_origin = fmin(beacons->others_from_origin, beacon.from_origin);
    beacons->others_at_centre =
        fmin(beacons->others_at_centre, beacon.rest - beacons->step * (double)steps);
    beacons->others_radius = hb_max(beacons->others_radius, steps);
}

static void add_beacon(const HbEstimate *estimate, HbBeacons *beacons, HbCell cell, int32_t facing,
                       double rest) {
    const double way =
        beacons->step * (double)steps_between(estimate, estimate->terms.origin, cell);
    HbBeacon beacon = {cell, facing, rest, way + rest};
    for (int32_t i = 0; i < beacons->count; i++) {
        if (beacons->best[i].from_origin <= beacon.from_origin) continue;
        const HbBeacon worse = beacons->best[i];
        beacons->best[i] = beacon;
        beacon = worse;
    }
    if (beacons->count < HB_NEAR_BEACONS)
        beacons->best[beacons->count++] = beacon;
    else
        add_other_beacon(estimate, beacons, beacon);
}

static HbStatus add_goal_beacons(const HbEstimate *estimate, HbContext *context, HbBeacons *beacons,
                                 const HbSortedCells *goals) {
    if (beacons->step == 0 && beacons->pivot == 0) return HB_OK;
    for (size_t i = 0; i < goals->count; i++) {
        add_beacon(estimate, beacons, hb_sorted_cell(goals, i), estimate->terms.facing, 0);
        HB_TRY(hb_tick(context, 1));
    }
    return HB_OK;
}

/* A link as the search would meet it. */
typedef struct Shortcut {
    HbCell in, out;
    double charge, rest;
} Shortcut;

typedef HB_ARRAY(Shortcut) Shortcuts;

/* Lists the links that can be taken, each with its rest if no further link is. Lowers `*rate` to
 * the least that any costs for each step of its length. */
static HbStatus list_shortcuts(const HbEstimate *estimate, HbContext *context, Shortcuts *shortcuts,
                               double *rate) {
    const HbRules *rules = estimate->rules;
    for (const HbLink *link = rules->links; link < rules->links + rules->link_count; link++) {
        HB_TRY(hb_tick(context, 4));
        const double charge = hb_least_charge(rules, estimate->terms.counted, link->cost);
        if (isinf(charge) || hb_same_cell(link->from, link->to)) continue;
        const bool is_backward = estimate->terms.is_backward;
        Shortcut shortcut = {.in = is_backward ? link->to : link->from,
                             .out = is_backward ? link->from : link->to,
                             .charge = fmin(charge, DEAREST_ESTIMATED)};
        shortcut.rest = shortcut.charge + hb_estimate(estimate, shortcut.out, HB_NO_DIR);
        *rate = fmin(*rate, charge / (double)steps_between(estimate, link->from, link->to));
        HB_PUSH(context, *shortcuts, shortcut);
    }
    return HB_OK;
}

/* Dijkstra's search over the links, from the goals. Each round takes time for every link. So among
 * many it stops early, and gives those that are left the least rest that any of them can have. */
static HbStatus add_link_beacons(HbEstimate *estimate, HbContext *context, Shortcuts left) {
    enum {
        MOST_LINK_WORK = 1 << 15
    };
    HbBeacons *beacons = &estimate->beacons;
    const bool are_many = left.count > HB_NEAR_BEACONS;
    double level = 0;
    for (size_t work = 0; left.count; work += left.count) {
        Shortcut *best = left.items;
        for (Shortcut *other = best; other < left.items + left.count; other++)
            if (other->rest < best->rest) best = other;
        const Shortcut taken = *best;
        level = taken.rest;
        if (isinf(level)) return HB_OK;
        if (are_many && (work > MOST_LINK_WORK || level >= beacons->best->from_origin)) break;
        *best = left.items[--left.count];
        add_beacon(estimate, beacons, taken.in, HB_NO_DIR, level);
        for (Shortcut *other = left.items; other < left.items + left.count; other++) {
            const double way =
                beacons->step * (double)steps_between(estimate, other->out, taken.in);
            other->rest = fmin(other->rest, other->charge + way + level);
            HB_TRY(hb_tick(context, 1));
        }
    }
    for (size_t i = 0; i < left.count; i++) {
        add_beacon(estimate, beacons, left.items[i].in, HB_NO_DIR, level);
        HB_TRY(hb_tick(context, 1));
    }
    return HB_OK;
}

HbStatus hb_start_estimate(HbEstimate *estimate, HbContext *context, const HbRules *rules,
                           HbEstimateTerms terms, const HbSortedCells *goals) {
    HB_ASSERT(goals->count > 0);
    const double step = fmin(terms.step, DEAREST_ESTIMATED);
    const double pivot = isinf(terms.pivot) ? HUGE_VAL : fmin(terms.pivot, DEAREST_ESTIMATED);
    *estimate = (HbEstimate){.rules = rules,
                             .terms = terms,
                             .sure_steps = hb_sure_steps(&rules->wrap),
                             .beacons = {.step = step, .pivot = pivot}};
    HB_TRY(add_goal_beacons(estimate, context, &estimate->beacons, goals));
    if (!estimate->beacons.count || !rules->link_count) return HB_OK;

    Shortcuts shortcuts = {0};
    double rate = step;
    HB_TRY(list_shortcuts(estimate, context, &shortcuts, &rate));
    HB_TRY(add_link_beacons(estimate, context, shortcuts));
    hb_free(context, shortcuts.items);
    estimate->goals.step = rate;
    if (!estimate->beacons.has_others) return HB_OK;
    return add_goal_beacons(estimate, context, &estimate->goals, goals);
}

/* The bound for the others does not know where their links lead. */
void hb_make_consistent(HbEstimate *estimate) {
    if (estimate->rules->link_count && estimate->beacons.has_others) estimate->beacons.count = 0;
}
