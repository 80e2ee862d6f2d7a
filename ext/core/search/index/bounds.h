/* Lower bounds from a route index, by the ALT method of Goldberg and Harrelson.
 *
 * Let D be one landmark's distances and w the weights. Along a route, D grows by no more than the
 * weight of each cell entered, so the way from a cell to the goal weighs at least
 *
 *     D(goal) - D(cell)                         and, walking the same cells backward,
 *     D(cell) - w(cell) - D(goal) + w(goal).
 *
 * The bound is the highest of these over all landmarks. Weights are costs rounded down, and all of
 * this is done in whole numbers, so a bound is never too high. */
#ifndef HB_CORE_INDEX_BOUNDS_H
#define HB_CORE_INDEX_BOUNDS_H

#include "core/base/hash.h"
#include "core/base/pool.h"
#include "core/search/index/index_format.h"

typedef struct HbIndexBounds {
    HbContext *context;
    HbIndexRows *rows; /* NULL if there is no index to use */
    HbIndexHeader header;
    double unit;
    int32_t goal_weight;
    uint32_t goal_distances[HB_MOST_LANDMARKS];

    /* For hb_index_bound. */
    HbView costs;
    HbHash squares; /* each one's bounds, by the id of its corner */
    HbPool pool;
    bool may_have_route; /* some cell was not cut off, so the search will run its course */
} HbIndexBounds;

HbStatus hb_open_index_bounds(HbIndexBounds *bounds, HbContext *context, HbSource *costs,
                              HbCell goal);

/* The rest need `rows`. */

/* For each cell of the square that has a cost, its bound in units. */
HbStatus hb_bound_square(const HbIndexBounds *bounds, const HbSquare *square, int32_t *units);

typedef enum HbIndexVerdict {
    HB_CUT_OFF,         /* no way joins the two */
    HB_LANDMARK_BEHIND, /* the best bound comes from a landmark nearer the cell than the goal */
    HB_LANDMARK_BEYOND
} HbIndexVerdict;

/* What the index says of the way to the goal from a cell that has a cost. */
HbStatus hb_judge_start(const HbIndexBounds *bounds, HbCell cell, HbIndexVerdict *verdict);

/* The bound of one cell that has a cost. Infinite if it is known to have no route. */
HbStatus hb_index_bound(HbIndexBounds *bounds, HbCell cell, double *bound);

#endif
