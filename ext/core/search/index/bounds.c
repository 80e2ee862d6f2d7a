#include "core/search/index/bounds.h"

#include <math.h>

/* A search's own messages do not say where its costs come from. */
static HbStatus blame_hextable(const HbIndexBounds *bounds, HbStatus status) {
    if (status != HB_INVALID) return status;
    char reason[HB_MESSAGE_SIZE];
    memcpy(reason, bounds->context->host->message, sizeof reason);
    return HB_FAIL(bounds->context, "costs: hextable: %.500s", reason);
}

/* For a square that has costs, and so must have a row. */
static HbStatus read_needed_row(const HbIndexBounds *bounds, HbCell corner, HbDistances *entries) {
    HbStatus status =
        hb_read_index_row(bounds->context, bounds->rows, &bounds->header, corner, entries);
    if (status == HB_DONE) status = hb_fail_index_row(bounds->context, corner, "a row is missing");
    return blame_hextable(bounds, status);
}

static HbStatus check_needed_offsets(const HbIndexBounds *bounds, HbCell corner,
                                     const HbDistances *entry) {
    return blame_hextable(bounds, hb_check_offsets(bounds->context, corner, entry));
}

static HbStatus read_cell_distances(const HbIndexBounds *bounds, HbCell cell, uint32_t *distances) {
    HbDistances entries[HB_MOST_LANDMARKS] = {0};
    HB_TRY(read_needed_row(bounds, hb_square_corner(cell), entries));
    for (uint32_t i = 0; i < bounds->header.landmarks; i++) {
        HB_TRY(check_needed_offsets(bounds, hb_square_corner(cell), &entries[i]));
        uint32_t in_square[HB_SQUARE_CELLS];
        hb_unpack_distances(&entries[i], in_square);
        distances[i] = in_square[hb_square_index(cell)];
    }
    return HB_OK;
}

HbStatus hb_open_index_bounds(HbIndexBounds *bounds, HbContext *context, HbSource *costs,
                              HbCell goal) {
    *bounds = (HbIndexBounds){.context = context, .costs = hb_view(context, costs)};
    if (!costs->index) return HB_OK;
    HbSquare square;
    double reals[HB_SQUARE_CELLS];
    HB_TRY(hb_read_square(&bounds->costs, hb_square_corner(goal), &square, reals));
    if (!hb_has_cost((HbSquareCell){&square, hb_square_index(goal)})) return HB_OK;
    HB_TRY(blame_hextable(bounds, hb_read_index_header(context, costs->index, &bounds->header)));
    if (!bounds->header.is_ready) return HB_OK;
    bounds->rows = costs->index;
    bounds->unit = ldexp(1, bounds->header.exponent);
    uint16_t weights[HB_SQUARE_CELLS];
    hb_weigh_square(&bounds->header, &square, weights);
    bounds->goal_weight = weights[hb_square_index(goal)];
    return read_cell_distances(bounds, goal, bounds->goal_distances);
}

HbStatus hb_judge_start(const HbIndexBounds *bounds, HbCell cell, HbIndexVerdict *verdict) {
    uint32_t distances[HB_MOST_LANDMARKS] = {0};
    HB_TRY(read_cell_distances(bounds, cell, distances));
    int64_t widest = 0;
    *verdict = HB_CUT_OFF;
    for (uint32_t i = 0; i < bounds->header.landmarks; i++) {
        if ((distances[i] == HB_UNREACHED) != (bounds->goal_distances[i] == HB_UNREACHED))
            return HB_OK;
        const int64_t gap = (int64_t)distances[i] - bounds->goal_distances[i];
        if (hb_abs(gap) > hb_abs(widest)) widest = gap;
    }
    *verdict = widest > 0 ? HB_LANDMARK_BEYOND : HB_LANDMARK_BEHIND;
    return HB_OK;
}

/* The lowest and highest that one landmark's two bounds can be within a square. */
typedef struct BoundRanges {
    int32_t ahead_low, ahead_high, behind_low, behind_high;
} BoundRanges;

static BoundRanges bound_ranges(const HbIndexBounds *bounds, const HbDistances *entry,
                                uint32_t landmark, int32_t heaviest) {
    if (!entry->width || bounds->goal_distances[landmark] == HB_UNREACHED) return (BoundRanges){0};
    const int32_t ahead = (int32_t)bounds->goal_distances[landmark] - (int32_t)entry->base;
    const int32_t behind = bounds->goal_weight - ahead;
    const int32_t span = (int32_t)entry->span;
    return (BoundRanges){ahead - span, ahead, behind - heaviest, behind + span};
}

static void raise_by_ahead(const uint32_t *restrict distances, int32_t at_goal,
                           int32_t *restrict units) {
    for (size_t i = 0; i < HB_SQUARE_CELLS; i++) {
        const int32_t bound = at_goal - (int32_t)distances[i];
        units[i] = bound > units[i] ? bound : units[i];
    }
}

static void raise_by_behind(const uint32_t *restrict distances, const uint16_t *restrict weights,
                            int32_t before_goal, int32_t *restrict units) {
    for (size_t i = 0; i < HB_SQUARE_CELLS; i++) {
        const int32_t bound = (int32_t)distances[i] - weights[i] - before_goal;
        units[i] = bound > units[i] ? bound : units[i];
    }
}

/* Most landmarks give less in the whole square than another gives anywhere in it, and are passed
 * over without a look at their offsets. A cell that the goal's landmarks do not reach has no route,
 * so any bound will do for it. */
HbStatus hb_bound_square(const HbIndexBounds *bounds, const HbSquare *square, int32_t *units) {
    const HbCell corner = {square->q, square->r};
    HbDistances entries[HB_MOST_LANDMARKS] = {0};
    HB_TRY(read_needed_row(bounds, corner, entries));
    uint16_t weights[HB_SQUARE_CELLS];
    hb_weigh_square(&bounds->header, square, weights);
    int32_t heaviest = 0;
    for (size_t i = 0; i < HB_SQUARE_CELLS; i++)
        heaviest = weights[i] > heaviest ? weights[i] : heaviest;

    BoundRanges ranges[HB_MOST_LANDMARKS];
    int64_t floor = 0;
    for (uint32_t i = 0; i < bounds->header.landmarks; i++) {
        ranges[i] = bound_ranges(bounds, &entries[i], i, heaviest);
        floor = hb_max(floor, hb_max(ranges[i].ahead_low, ranges[i].behind_low));
    }
    for (size_t i = 0; i < HB_SQUARE_CELLS; i++)
        units[i] = (int32_t)floor;
    for (uint32_t i = 0; i < bounds->header.landmarks; i++) {
        if (ranges[i].ahead_high <= floor && ranges[i].behind_high <= floor) continue;
        uint32_t distances[HB_SQUARE_CELLS];
        HB_TRY(check_needed_offsets(bounds, corner, &entries[i]));
        hb_unpack_distances(&entries[i], distances);
        const int32_t at_goal = (int32_t)bounds->goal_distances[i];
        if (ranges[i].ahead_high > floor) raise_by_ahead(distances, at_goal, units);
        if (ranges[i].behind_high > floor)
            raise_by_behind(distances, weights, at_goal - bounds->goal_weight, units);
    }
    return HB_OK;
}

HbStatus hb_index_bound(HbIndexBounds *bounds, HbCell cell, double *bound) {
    *bound = HUGE_VAL;
    if (!bounds->may_have_route) {
        HbIndexVerdict verdict = HB_CUT_OFF;
        HB_TRY(hb_judge_start(bounds, cell, &verdict));
        if (verdict == HB_CUT_OFF) return HB_OK;
        bounds->may_have_route = true;
    }
    const HbCell corner = hb_square_corner(cell);
    void *units = hb_hash_get(&bounds->squares, hb_cell_id(corner));
    if (!units) {
        HbSquare square;
        double reals[HB_SQUARE_CELLS];
        HB_TRY(hb_read_square(&bounds->costs, corner, &square, reals));
        HB_TRY(hb_pool_take(bounds->context, &bounds->pool, HB_SQUARE_CELLS * sizeof(int32_t),
                            &units));
        HB_TRY(hb_bound_square(bounds, &square, units));
        HB_TRY(hb_hash_put(bounds->context, &bounds->squares, hb_cell_id(corner), units));
    }
    *bound = bounds->unit * ((int32_t *)units)[hb_square_index(cell)];
    return HB_OK;
}
