/* A lower bound on the cost between any cell and the nearest of some goals, from geometry alone: as
 * if nothing were in the way, and every step cost the least that any does. It allows for links,
 * facing, strides and a world that wraps. */
#ifndef HB_CORE_HEURISTIC_H
#define HB_CORE_HEURISTIC_H

#include "core/search/rules/rules.h"

/* A goal, or the near end of a link, and the least that is left to pay from there. */
typedef struct HbTarget {
    HbCell cell;
    int32_t facing; /* HB_NO_DIR for any */
    double rest;
    double from_origin; /* the least that a route from the origin costs by way of it */
} HbTarget;

enum {
    HB_NEAR_TARGETS = 8
};

/* The targets that look best from the origin, and a summary of all the others. */
typedef struct HbTargets {
    double step, pivot;
    int32_t directions; /* above 6 if a way is measured in strides */
    HbTarget *best;     /* by `from_origin` */
    int32_t count, capacity;
    bool has_others;
    HbCell centre;
    double others_from_origin; /* the least of theirs */
    double others_at_centre;   /* the least of their rests, each less its way from the centre */
    int64_t others_radius;     /* the farthest that one is from the centre */
} HbTargets;

typedef struct HbBoundTerms {
    HbCell origin;    /* of the search that will ask */
    bool is_backward; /* the search runs against the moves, so its "goals" are where routes start */
    double step;      /* the least charge of a step */
    double pivot;     /* likewise: 0 without facing, and infinite if the unit cannot turn */
    double counted;   /* as hb_least_charge takes it */
    double free_price; /* as a graph takes it */
    bool keeps_all;    /* measures every target, which is slow among many, but consistent */
    int32_t facing;    /* at the goals; HB_NO_DIR for any */
} HbBoundTerms;

typedef struct HbGeometricBound {
    const HbRules *rules;
    HbBoundTerms terms;
    int64_t sure_steps;
    HbTargets targets; /* the goals and the links */
    HbTargets goals;   /* the goals alone, with a step as cheap as any link is for its length */
} HbGeometricBound;

/* There is at least one goal. */
HbStatus hb_start_geometric_bound(HbGeometricBound *bound, HbContext *context, const HbRules *rules,
                                  HbBoundTerms terms, const HbSortedCells *goals);

/* hb_geometric_bound without its shortcut for a lone goal. */
double hb_full_geometric_bound(const HbGeometricBound *bound, HbCell cell, int32_t facing);

/* Infinite only if there is no route. `facing` is HB_NO_DIR for any. */
static inline double hb_geometric_bound(const HbGeometricBound *bound, HbCell cell,
                                        int32_t facing) {
    const HbTargets *targets = &bound->targets;
    if (targets->count == 1 && targets->pivot == 0 && targets->directions <= HB_DIRS) {
        const int64_t steps = hb_distance(cell, targets->best->cell);
        if (steps <= bound->sure_steps) return targets->step * (double)steps;
    }
    return hb_full_geometric_bound(bound, cell, facing);
}

/* The bound by way of one target alone, on a world that does not wrap. */
double hb_bound_by_target(const HbGeometricBound *bound, HbCell cell, int32_t facing,
                          const HbTarget *target);

/* The least that taking a link adds to a bound; infinite if no turn allows it. */
double hb_link_charge(const HbGeometricBound *bound, const HbLink *link);

/* A bound is consistent if no move lowers it by more than the move costs. The summary of the other
 * targets does not know where their links lead. */
static inline bool hb_is_consistent(const HbGeometricBound *bound) {
    return !bound->rules->link_count || !bound->targets.has_others;
}

/* Weakens a bound, if need be, until it is. */
static inline void hb_make_consistent(HbGeometricBound *bound) {
    if (!hb_is_consistent(bound)) bound->targets = (HbTargets){0};
}

#endif
