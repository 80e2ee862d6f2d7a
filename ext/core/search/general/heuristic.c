/* A route ends at a goal or goes by a link, and those cells are the *targets*. The bound is the
 * least, over all targets, of the straight way to one plus what is left to pay from there.
 *
 * Only a few targets are measured for each cell. For all the others together, the triangle
 * inequality gives two bounds: one from how far they are from the search's origin, and one from the
 * ball that holds them. */
#include "core/search/general/heuristic.h"

#include "core/grid/lattice.h"

/* Costs are capped at this, so that no sum of them overflows. */
#define DEAREST_BOUNDED 1e280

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

/* A weaker bound, for a unit that can also step backward: it must turn, unless the shift lies along
 * the way that it faces. */
static int32_t fewest_pivots_reversing(int32_t first, HbCell shift, int32_t last) {
    const bool must_turn = first != HB_NO_DIR && hb_lattice_cross(shift, hb_direction(first)) != 0;
    return (int32_t)hb_max(must_turn, pivots_between(first, last));
}

/* Where `wraps` is the constant false, here and below, all that a wrap needs vanishes. */
static HB_ALWAYS_INLINE int64_t steps_apart(const HbGeometricBound *bound, HbCell a, HbCell b,
                                            bool wraps) {
    const int64_t steps = hb_distance(a, b);
    return !wraps || steps <= bound->sure_steps ? steps
                                                : hb_wrap_distance(&bound->rules->wrap, a, b);
}

static int64_t steps_between(const HbGeometricBound *bound, HbCell a, HbCell b) {
    return steps_apart(bound, a, b, true);
}

static HB_ALWAYS_INLINE double way_with_pivots(const HbGeometricBound *bound,
                                               const HbTargets *targets, HbCell cell,
                                               int32_t facing, const HbTarget *target, bool wraps) {
    const HbWrap *wrap = &bound->rules->wrap;
    const HbCell end =
        wraps ? hb_copy_near(wrap, bound->sure_steps, cell, target->cell) : target->cell;
    const int64_t steps = hb_distance(cell, end);
    const HbCell shift = bound->terms.is_backward ? hb_subtract(cell, end) : hb_subtract(end, cell);
    const int32_t pivots = bound->rules->reverse > 0
                               ? fewest_pivots_reversing(facing, shift, target->facing)
                               : fewest_pivots(facing, shift, target->facing);
    const double way = targets->step * (double)steps + (pivots ? targets->pivot * pivots : 0);
    if (!wraps) return way;
    /* Another copy may be farther but need fewer pivots. */
    return hb_lower(way, targets->step * (double)hb_max(steps, 2 * bound->sure_steps + 1 - steps));
}

/* The length of the shortest way in steps and strides, which is made of the two of them that lie on
 * either side of the shift. */
static double strided_length(HbCell shift, int32_t directions) {
    const int64_t steps = hb_distance(shift, (HbCell){0, 0});
    /* It is `most` steps in one direction, and `fewest` in the next. */
    const int64_t fewest =
        hb_min(hb_min(hb_abs(shift.q), hb_abs(shift.r)), hb_abs(shift.q + shift.r));
    const int64_t most = steps - fewest;
    const int64_t longs = directions < 24 ? 0 : hb_min(fewest, most - fewest);
    const int64_t shorts = fewest - longs;
    return 3 * HB_LONG_STRIDE * (double)longs + 2 * HB_SHORT_STRIDE * (double)shorts +
           (double)(steps - 3 * longs - 2 * shorts);
}

static double way_in_strides(const HbGeometricBound *bound, const HbTargets *targets, HbCell cell,
                             HbCell target) {
    const HbCell end = hb_copy_near(&bound->rules->wrap, bound->sure_steps, cell, target);
    const int64_t steps = hb_distance(cell, end);
    const double length = strided_length(hb_subtract(end, cell), targets->directions);
    const double way = targets->step / HB_SHORT_STRIDE * length;
    if (bound->sure_steps == INT64_MAX) return way;
    /* Another copy may be more steps away, but lie straighter. */
    return hb_lower(way, targets->step * (double)hb_max(steps, 2 * bound->sure_steps + 1 - steps));
}

/* `behind` is the straight way from the origin to the cell. */
static double bound_by_others(const HbGeometricBound *bound, const HbTargets *targets, HbCell cell,
                              int32_t facing, double behind) {
    const int64_t to_centre = steps_between(bound, cell, targets->centre);
    /* A unit that cannot turn never comes back to the ball, once it is outside and not closing. */
    if (isinf(targets->pivot) && facing != HB_NO_DIR && !bound->terms.is_backward &&
        !hb_wraps(&bound->rules->wrap) && to_centre > targets->others_radius &&
        hb_distance(hb_neighbour(cell, facing), targets->centre) >= to_centre &&
        (bound->rules->reverse == 0 ||
         hb_distance(hb_neighbour(cell, hb_opposite(facing)), targets->centre) >= to_centre))
        return HUGE_VAL;
    const double by_origin = targets->others_from_origin - behind;
    const double by_ball = targets->others_at_centre + targets->step * (double)to_centre;
    return hb_higher(hb_higher(by_origin, by_ball), 0);
}

static HB_ALWAYS_INLINE double bound_by_target(const HbGeometricBound *bound,
                                               const HbTargets *targets, HbCell cell,
                                               int32_t facing, const HbTarget *target, bool wraps) {
    if (targets->directions > HB_DIRS) return way_in_strides(bound, targets, cell, target->cell);
    if (targets->pivot > 0)
        return way_with_pivots(bound, targets, cell, facing, target, wraps) + target->rest;
    return targets->step * (double)steps_apart(bound, cell, target->cell, wraps) + target->rest;
}

static HB_ALWAYS_INLINE double bound_by_targets(const HbGeometricBound *bound,
                                                const HbTargets *targets, HbCell cell,
                                                int32_t facing, bool wraps) {
    double least = bound_by_target(bound, targets, cell, facing, targets->best, wraps);
    if (targets->count == 1) return least;
    const double behind =
        targets->step * (double)steps_apart(bound, bound->terms.origin, cell, wraps);
    for (int32_t i = 1; i < targets->count; i++) {
        if (targets->best[i].from_origin - behind >= least) return least;
        least = hb_lower(least,
                         bound_by_target(bound, targets, cell, facing, &targets->best[i], wraps));
    }
    if (!targets->has_others) return least;
    return hb_lower(least, bound_by_others(bound, targets, cell, facing, behind));
}

static double bound_from(const HbGeometricBound *bound, const HbTargets *targets, HbCell cell,
                         int32_t facing) {
    if (!targets->count) return 0;
    return bound->sure_steps == INT64_MAX ? bound_by_targets(bound, targets, cell, facing, false)
                                          : bound_by_targets(bound, targets, cell, facing, true);
}

double hb_full_geometric_bound(const HbGeometricBound *bound, HbCell cell, int32_t facing) {
    if (!bound->goals.count) return bound_from(bound, &bound->targets, cell, facing);
    return hb_higher(bound_from(bound, &bound->targets, cell, facing),
                     bound_from(bound, &bound->goals, cell, facing));
}

double hb_bound_by_target(const HbGeometricBound *bound, HbCell cell, int32_t facing,
                          const HbTarget *target) {
    return bound_by_target(bound, &bound->targets, cell, facing, target, false);
}

/* Setting up ----------------------------------------------------------------------------------- */

/* A link keeps the unit's facing, so to measure it well takes a target for each. */
static int32_t targets_for_each_link(const HbGeometricBound *bound) {
    return bound->terms.keeps_all && bound->terms.pivot > 0 ? HB_DIRS : 1;
}

static void add_other_target(const HbGeometricBound *bound, HbTargets *targets, HbTarget target) {
    if (!targets->has_others) {
        targets->has_others = true;
        targets->centre = target.cell;
        targets->others_from_origin = targets->others_at_centre = HUGE_VAL;
    }
    const int64_t steps = steps_between(bound, targets->centre, target.cell);
    targets->others_from_origin = fmin(targets->others_from_origin, target.from_origin);
    targets->others_at_centre =
        fmin(targets->others_at_centre, target.rest - targets->step * (double)steps);
    targets->others_radius = hb_max(targets->others_radius, steps);
}

static void add_target(const HbGeometricBound *bound, HbTargets *targets, HbCell cell,
                       int32_t facing, double rest) {
    const double way = targets->step * (double)steps_between(bound, bound->terms.origin, cell);
    HbTarget target = {cell, facing, rest, way + rest};
    for (int32_t i = 0; i < targets->count; i++) {
        if (targets->best[i].from_origin <= target.from_origin) continue;
        const HbTarget worse = targets->best[i];
        targets->best[i] = target;
        target = worse;
    }
    if (targets->count < targets->capacity)
        targets->best[targets->count++] = target;
    else
        add_other_target(bound, targets, target);
}

static HbStatus add_goal_targets(const HbGeometricBound *bound, HbContext *context,
                                 HbTargets *targets, const HbSortedCells *goals) {
    if (targets->step == 0 && targets->pivot == 0) return HB_OK;
    const size_t all =
        goals->count + bound->rules->link_count * (size_t)targets_for_each_link(bound);
    targets->capacity =
        (int32_t)(all < HB_NEAR_TARGETS || bound->terms.keeps_all ? all : HB_NEAR_TARGETS);
    HB_TRY(hb_resize(context, &targets->best, (uint64_t)targets->capacity, sizeof *targets->best));
    for (size_t i = 0; i < goals->count; i++) {
        add_target(bound, targets, hb_sorted_cell(goals, i), bound->terms.facing, 0);
        HB_TRY(hb_tick(context, 1));
    }
    return HB_OK;
}

double hb_link_charge(const HbGeometricBound *bound, const HbLink *link) {
    /* A free link has its price only if the cell that it enters has no `extra`. */
    if (link->cost == 0) return bound->rules->extra ? 0 : bound->terms.free_price;
    return hb_least_charge(bound->rules, bound->terms.counted, link->cost);
}

/* A link as the search would meet it. */
typedef struct LinkTarget {
    HbCell in, out;
    int32_t facing; /* with which it is taken; HB_NO_DIR for any */
    double charge, rest;
    double on_foot; /* the rest from `in` without links. A link that cannot beat it is no target. */
} LinkTarget;

typedef HB_ARRAY(LinkTarget) LinkTargets;

/* Lists the links that can be taken, each with its rest if no further link is. Lowers `*rate` to
 * the least that any costs for each step of its length. */
static HbStatus list_link_targets(const HbGeometricBound *bound, HbContext *context,
                                  LinkTargets *shortcuts, double *rate) {
    const HbRules *rules = bound->rules;
    for (const HbLink *link = rules->links; link < rules->links + rules->link_count; link++) {
        HB_TRY(hb_tick(context, 4));
        const double charge = hb_link_charge(bound, link);
        if (isinf(charge) || hb_same_cell(link->from, link->to)) continue;
        const bool is_backward = bound->terms.is_backward;
        LinkTarget shortcut = {.in = is_backward ? link->to : link->from,
                               .out = is_backward ? link->from : link->to,
                               .charge = fmin(charge, DEAREST_BOUNDED)};

        /* A unit that must pivot may gain by a link that is no shorter. */
        shortcut.on_foot =
            bound->targets.pivot > 0 ? HUGE_VAL : hb_geometric_bound(bound, shortcut.in, HB_NO_DIR);
        *rate = fmin(*rate, charge / (double)steps_between(bound, link->from, link->to));
        for (int32_t i = 0; i < targets_for_each_link(bound); i++) {
            shortcut.facing = targets_for_each_link(bound) > 1 ? i : HB_NO_DIR;
            shortcut.rest =
                shortcut.charge + hb_geometric_bound(bound, shortcut.out, shortcut.facing);
            HB_PUSH(context, *shortcuts, shortcut);
        }
    }
    return HB_OK;
}

/* Of the links that beat going on foot, the one with the least rest; else NULL. */
static LinkTarget *best_link_target(const LinkTargets *shortcuts) {
    LinkTarget *best = NULL;
    for (size_t i = 0; i < shortcuts->count; i++) {
        LinkTarget *other = &shortcuts->items[i];
        if (other->rest < other->on_foot && (!best || other->rest < best->rest)) best = other;
    }
    return best;
}

/* Dijkstra's search over the links, from the goals. Each round takes time for every link. So among
 * many it stops early, and gives each that is left the least rest that it can have. */
static HbStatus add_link_targets(HbGeometricBound *bound, HbContext *context, LinkTargets left) {
    enum {
        MOST_LINK_WORK = 1 << 15
    };
    HbTargets *targets = &bound->targets;
    const bool are_many = left.count > HB_NEAR_TARGETS && !bound->terms.keeps_all;
    double level = 0;
    for (size_t work = 0; left.count; work += left.count) {
        LinkTarget *best = best_link_target(&left);
        if (!best) return HB_OK;
        const LinkTarget taken = *best;
        level = taken.rest;
        if (are_many && (work > MOST_LINK_WORK || level >= targets->best->from_origin)) break;
        *best = left.items[--left.count];
        add_target(bound, targets, taken.in, taken.facing, level);
        const HbTarget next = {taken.in, taken.facing, level, 0};
        for (LinkTarget *other = left.items; other < left.items + left.count; other++) {
            const double rest = bound_by_target(bound, targets, other->out, other->facing, &next,
                                                hb_wraps(&bound->rules->wrap));
            other->rest = fmin(other->rest, other->charge + rest);
            HB_TRY(hb_tick(context, 1));
        }
    }
    for (size_t i = 0; i < left.count; i++) {
        const LinkTarget *other = &left.items[i];
        const double rest = fmin(other->rest, other->charge + level);
        if (rest < other->on_foot) add_target(bound, targets, other->in, other->facing, rest);
        HB_TRY(hb_tick(context, 1));
    }
    return HB_OK;
}

HbStatus hb_start_geometric_bound(HbGeometricBound *bound, HbContext *context, const HbRules *rules,
                                  HbBoundTerms terms, const HbSortedCells *goals) {
    HB_ASSERT(goals->count > 0);
    const double step =
        fmin(terms.step, DEAREST_BOUNDED) * (rules->directions > HB_DIRS ? HB_SHORT_STRIDE : 1);
    const double pivot = isinf(terms.pivot) ? HUGE_VAL : fmin(terms.pivot, DEAREST_BOUNDED);
    *bound = (HbGeometricBound){.rules = rules,
                                .terms = terms,
                                .sure_steps = hb_sure_steps(&rules->wrap),
                                .targets = {.step = step, .pivot = pivot}};
    if (!rules->link_count && goals->count <= HB_NEAR_TARGETS)
        bound->targets.directions = rules->directions;
    HB_TRY(add_goal_targets(bound, context, &bound->targets, goals));
    if (!bound->targets.count || !rules->link_count) return HB_OK;

    LinkTargets shortcuts = {0};
    double rate = step;
    HB_TRY(list_link_targets(bound, context, &shortcuts, &rate));
    HB_TRY(add_link_targets(bound, context, shortcuts));
    hb_free(context, shortcuts.items);
    bound->goals.step = rate;
    if (!bound->targets.has_others) return HB_OK;
    return add_goal_targets(bound, context, &bound->goals, goals);
}
