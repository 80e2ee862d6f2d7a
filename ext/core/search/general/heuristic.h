/* A lower bound on the cost between any cell and the nearest of some goals, from geometry alone: as
 * if nothing were in the way, and every step cost the least that any does. It allows for links,
 * facing and a world that wraps. */
#ifndef HB_CORE_ESTIMATE_H
#define HB_CORE_ESTIMATE_H

#include "core/search/rules/board.h"

/* A goal, or the near end of a link, and the least that is left to pay from there. */
typedef struct HbBeacon {
    HbCell cell;
    int32_t facing; /* HB_NO_DIR for any */
    double rest;
    double from_origin; /* the least that a route from the origin costs by way of it */
} HbBeacon;

enum {
    HB_NEAR_BEACONS = 8
};

/* The beacons that look best from the origin, and a summary of all the others. */
typedef struct HbBeacons {
    double step, pivot;
    HbBeacon best[HB_NEAR_BEACONS]; /* by `from_origin` */
    int32_t count;
    bool has_others;
    HbCell centre;
    double others_from_origin; /* the least of theirs */
    double others_at_centre;   /* the least of their rests, each less its way from the centre */
    int64_t others_radius;     /* the farthest that one is from the centre */
} HbBeacons;

typedef struct HbEstimateTerms {
    HbCell origin;    /* of the search that will ask */
    bool is_backward; /* the search runs against the moves, so its "goals" are where routes start */
    double step;      /* the least charge of a step */
    double pivot;     /* likewise: 0 without facing, and infinite if the unit cannot turn */
    double counted;   /* as hb_least_charge takes it */
    int32_t facing;   /* at the goals; HB_NO_DIR for any */
} HbEstimateTerms;

typedef struct HbEstimate {
    const HbRules *rules;
    HbEstimateTerms terms;
    int64_t sure_steps;
    HbBeacons beacons; /* the goals and the links */
    HbBeacons goals;   /* the goals alone, with a step as cheap as any link is for its length */
} HbEstimate;

/* There is at least one goal. */
HbStatus hb_start_estimate(HbEstimate *estimate, HbContext *context, const HbRules *rules,
                           HbEstimateTerms terms, const HbSortedCells *goals);

/* hb_estimate without its shortcut for a lone goal. */
double hb_estimate_in_full(const HbEstimate *estimate, HbCell cell, int32_t facing);

/* Infinite only if there is no route. `facing` is HB_NO_DIR for any. */
static inline double hb_estimate(const HbEstimate *estimate, HbCell cell, int32_t facing) {
    const HbBeacons *beacons = &estimate->beacons;
    if (beacons->count == 1 && beacons->pivot == 0) {
        const int64_t steps = hb_distance(cell, beacons->best->cell);
        if (steps <= estimate->sure_steps) return beacons->step * (double)steps;
    }
    return hb_estimate_in_full(estimate, cell, facing);
}

/* Weakens an estimate, if need be, so that no move lowers it by more than the move costs. */
void hb_make_consistent(HbEstimate *estimate);

#endif
