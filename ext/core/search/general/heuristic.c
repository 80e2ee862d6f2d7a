/* A route ends at a goal or goes by a link, and those cells are the beacons. The estimate is the
 * least, over all beacons, of the straight way to one plus what is left to pay from there.
 *
 * Only a few beacons are measured for each cell. For all the others together, the triangle
 * inequality gives two bounds: one from how far they are from the search's origin, and one from the
 * ball that holds them. */
#include "core/search/general/heuristic.h"

#include "core/grid/lattice.h"

/* Costs are capped at this, so that no sum of them overflows. */
#define DEAREST_ESTIMATED 1e280

static inline int32_t pivots_between(int32_t from, int32_t to) {
    /* Row and column 0 are for HB_NO_DIR. */
    static const uint8_t pivots[HB_DIRS + 1][8] = {{0},
                                                   {0, 0, 1, 2, 3, 2, 1},
                                                   {0, 1, 0, 1, 2, 3, 2},
                                                   {0, 2, 1, 0, 1, 2, 3},
                                                   {0, 3, 2, 1, 0, 1, 2},
                                                   {0, 2, 3, 2, 1, 0, 1},
                                                   {0, 1, 2, 3, 2, 1, 0}};
    return pivots[from - HB_NO_DIR][to - HB_NO_DIR];
}

/* 0, 1 or 2 for a number below, at or above zero. */
static inline int32_t sign_index(int64_t number) {
    return (number >= 0) + (number > 0);
}

/* The fewest pivots of a unit that goes by `shift`, between these two facings. It must face each of
 * the one or two directions that the shift is made of. */
static inline int32_t fewest_pivots(int32_t first, HbCell shift, int32_t last) {
    /* Those directions, by the signs of q, r and q + r. A shift along one has it twice. */
    static const uint8_t dirs_by_signs[3][3][3][2] = {
        {{{2, 3}}, {{3, 3}}, {{3, 4}, {4, 4}, {4, 5}}},
        {{{2, 2}}, {{0}}, {[2] = {5, 5}}},
        {{{1, 2}, {1, 1}, {0, 1}}, {[2] = {0, 0}}, {[2] = {5, 0}}}};
    if (!shift.q && !shift.r) return pivots_between(first, last);
    const uint8_t *dirs =
        dirs_by_signs[sign_index(shift.q)][sign_index(shift.r)][sign_index(shift.q + shift.r)];
    return (dirs[0] != dirs[1]) +
           (int32_t)hb_min(pivots_between(first, dirs[0]) + pivots_between(dirs[1], last),
                           pivots_between(first, dirs[1]) + pivots_between(dirs[0], last));
}

/* Where `wraps` is the constant false, here and below, all that a wrap needs vanishes. */
static HB_ALWAYS_INLINE int64_t steps_apart(const HbEstimate *estimate, HbCell a, HbCell b,
                                            bool wraps) {
    const int64_t steps = hb_distance(a, b);
    return !wraps || steps <= estimate->sure_steps ? steps
                                                   : hb_wrap_distance(&estimate->rules->wrap, a, b);
}

static int64_t steps_between(const HbEstimate *estimate, HbCell a, HbCell b) {
    return steps_apart(estimate, a, b, true);
}

static HB_ALWAYS_INLINE double way_with_pivots(const HbEstimate *estimate, const HbBeacons *beacons,
                                               HbCell cell, int32_t facing, const HbBeacon *beacon,
                                               bool wraps) {
    const HbWrap *wrap = &estimate->rules->wrap;
    const HbCell end =
        wraps ? hb_copy_near(wrap, estimate->sure_steps, cell, beacon->cell) : beacon->cell;
    const int64_t steps = hb_distance(cell, end);
    const HbCell shift =
        estimate->terms.is_backward ? hb_subtract(cell, end) : hb_subtract(end, cell);
    const int32_t pivots = fewest_pivots(facing, shift, beacon->facing);
    const double way = beacons->step * (double)steps + (pivots ? beacons->pivot * pivots : 0);
    if (!wraps) return way;
    /* Another copy may be farther but need fewer pivots. */
    return hb_lower(way,
                    beacons->step * (double)hb_max(steps, 2 * estimate->sure_steps + 1 - steps));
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
    return hb_higher(hb_higher(by_origin, by_ball), 0);
}

static HB_ALWAYS_INLINE double estimate_by_beacon(const HbEstimate *estimate,
                                                  const HbBeacons *beacons, HbCell cell,
                                                  int32_t facing, const HbBeacon *beacon,
                                                  bool wraps) {
    if (beacons->pivot > 0)
        return way_with_pivots(estimate, beacons, cell, facing, beacon, wraps) + beacon->rest;
    return beacons->step * (double)steps_apart(estimate, cell, beacon->cell, wraps) + beacon->rest;
}

static HB_ALWAYS_INLINE double estimate_by_beacons(const HbEstimate *estimate,
                                                   const HbBeacons *beacons, HbCell cell,
                                                   int32_t facing, bool wraps) {
    double least = estimate_by_beacon(estimate, beacons, cell, facing, beacons->best, wraps);
    if (beacons->count == 1) return least;
    const double behind =
        beacons->step * (double)steps_apart(estimate, estimate->terms.origin, cell, wraps);
    for (int32_t i = 1; i < beacons->count; i++) {
        if (beacons->best[i].from_origin - behind >= least) return least;
        least = hb_lower(
            least, estimate_by_beacon(estimate, beacons, cell, facing, &beacons->best[i], wraps));
    }
    if (!beacons->has_others) return least;
    return hb_lower(least, estimate_by_others(estimate, beacons, cell, facing, behind));
}

static double estimate_from(const HbEstimate *estimate, const HbBeacons *beacons, HbCell cell,
                            int32_t facing) {
    if (!beacons->count) return 0;
    return estimate->sure_steps == INT64_MAX
               ? estimate_by_beacons(estimate, beacons, cell, facing, false)
               : estimate_by_beacons(estimate, beacons, cell, facing, true);
}

double hb_estimate_in_full(const HbEstimate *estimate, HbCell cell, int32_t facing) {
    if (!estimate->goals.count) return estimate_from(estimate, &estimate->beacons, cell, facing);
    return hb_higher(estimate_from(estimate, &estimate->beacons, cell, facing),
                     estimate_from(estimate, &estimate->goals, cell, facing));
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
    double on_foot; /* the rest from `in` without links. A link that cannot beat it is no beacon. */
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
        /* A unit that must pivot may gain by a link that is no shorter. */
        shortcut.on_foot =
            estimate->beacons.pivot > 0 ? HUGE_VAL : hb_estimate(estimate, shortcut.in, HB_NO_DIR);
        *rate = fmin(*rate, charge / (double)steps_between(estimate, link->from, link->to));
        HB_PUSH(context, *shortcuts, shortcut);
    }
    return HB_OK;
}

/* Of the links that beat going on foot, the one with the least rest; else NULL. */
static Shortcut *best_shortcut(const Shortcuts *shortcuts) {
    Shortcut *best = NULL;
    for (size_t i = 0; i < shortcuts->count; i++) {
        Shortcut *other = &shortcuts->items[i];
        if (other->rest < other->on_foot && (!best || other->rest < best->rest)) best = other;
    }
    return best;
}

/* Dijkstra's search over the links, from the goals. Each round takes time for every link. So among
 * many it stops early, and gives each that is left the least rest that it can have. */
static HbStatus add_link_beacons(HbEstimate *estimate, HbContext *context, Shortcuts left) {
    enum {
        MOST_LINK_WORK = 1 << 15
    };
    HbBeacons *beacons = &estimate->beacons;
    const bool are_many = left.count > HB_NEAR_BEACONS;
    double level = 0;
    for (size_t work = 0; left.count; work += left.count) {
        Shortcut *best = best_shortcut(&left);
        if (!best) return HB_OK;
        const Shortcut taken = *best;
        level = taken.rest;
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
        const Shortcut *other = &left.items[i];
        const double rest = fmin(other->rest, other->charge + level);
        if (rest < other->on_foot) add_beacon(estimate, beacons, other->in, HB_NO_DIR, rest);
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
