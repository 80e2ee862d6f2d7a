#include "core/search/search.h"

#include "core/search/costs/costs.h"
#include "core/search/flood/flood.h"
#include "core/search/general/general.h"

bool hb_picks_flood(const HbRules *rules) {
    return hb_has_only(rules, HB_FLOOD_SERVES);
}

/* Reaches -------------------------------------------------------------------------------------- */

static HbStatus find_any_reach(HbReach *reach, HbBoard *board, const HbSortedCells *sources,
                               int32_t facing, double steps, bool names_sources) {
    bool suits_flood = hb_picks_flood(&board->rules) && facing == HB_NO_DIR;
    for (size_t i = 0; suits_flood && i < sources->count; i++)
        suits_flood = hb_sorted_total(sources, i) == 0;
    const HbStatus status =
        suits_flood ? hb_flood_reach(reach, board, sources, steps, names_sources) : HB_DONE;
    if (status != HB_DONE) return status;
    return hb_general_reach(reach, board, sources, facing, steps, names_sources);
}

HbStatus hb_find_reach(HbReach *reach, HbBoard *board, HbCell start, int32_t facing, double steps) {
    HbPair room;
    const HbSortedCells sources = hb_only_cell(start, &room);
    return find_any_reach(reach, board, &sources, facing, steps, false);
}

HbStatus hb_find_nearest(HbReach *reach, HbBoard *board, const HbSortedCells *sources,
                         double steps) {
    return find_any_reach(reach, board, sources, HB_NO_DIR, steps, true);
}

/* Routes --------------------------------------------------------------------------------------- */

enum {
    LINE_SERVES = HB_RULE_BLOCKED | HB_RULE_WALLS | HB_RULE_EXITS
};

static HbStatus is_clear_step(HbBoard *board, HbCell from, HbCell to, bool *is_clear) {
    const int32_t dir = hb_direction_to(from, to);
    bool is_blocked = false;
    bool is_walled = false;
    bool has_exit = false;
    double exit = 0;
    HB_TRY(hb_view_get(&board->blocked, to, 0, &is_blocked, NULL));
    HB_TRY(hb_view_get(&board->walls, from, dir, &is_walled, NULL));
    HB_TRY(hb_view_get(&board->exits, from, dir, &has_exit, &exit));
    *is_clear = !is_blocked && !is_walled && exit == 0;
    return hb_tick(board->context, 4);
}

/* Where steps cost 1, a straight line that is clear is the route, and needs no search or memory. It
 * is tried from both ends, so that a wall about either is met at once. Gives HB_DONE if it is not.
 */
static HbStatus try_straight_line(HbBoard *board, HbCell start, HbCell goal, HbRoute *route) {
    const int64_t length = hb_distance(start, goal);
    HbCell ends[2] = {start, goal};
    for (int64_t tried = 0; board->rules.in_use && tried < length; tried++) {
        const int64_t side = tried % 2;
        const HbCell next =
            hb_line_cell(start, goal, side ? length - 1 - tried / 2 : tried / 2 + 1);
        bool is_clear = false;
        HB_TRY(is_clear_step(board, side ? next : ends[0], side ? ends[1] : next, &is_clear));
        if (!is_clear) return HB_DONE;
        HB_TRY(hb_check_cells(board->context, tried + 2));
        ends[side] = next;
    }
    *route = (HbRoute){.count = (size_t)length + 1, .ends = {start, goal}};
    return hb_check_cells(board->context, length + 1);
}

bool hb_next_route_step(HbRoute *route, HbRouteStep *step) {
    if (route->taken == route->count) return false;
    const size_t index = route->taken++;
    if (route->steps) {
        *step = route->steps[index];
        return true;
    }
    const HbCell cell = hb_line_cell(route->ends[0], route->ends[1], (int64_t)index);
    *step = hb_route_step(cell, 0, index ? hb_direction_to(route->last, cell) : HB_NO_DIR,
                          (double)index);
    route->last = cell;
    return true;
}

/* Leaves the trip with just the goal that it is to end at, or with none. */
static HbStatus choose_goal(HbContext *context, HbBoard *board, HbTrip *trip) {
    HbContext scratch = hb_scratch(context);
    HbGoalSearch run = {.context = &scratch,
                        .board = board,
                        .trip = *trip,
                        .budget = HUGE_VAL,
                        .most_nodes = SIZE_MAX,
                        .wants_first = true};
    const HbStatus status = hb_search_for_goal(&run);
    trip->goals = (HbSortedCells){.items = trip->goals.items + run.goal_index,
                                  .count = run.goal.tile != NULL};
    return hb_close_scratch(context, &scratch, status);
}

HbStatus hb_find_route(HbContext *context, HbBoard *board, HbTrip trip, HbRoute *route) {
    const HbRules *rules = &board->rules;
    *route = (HbRoute){0};
    if (hb_ends_trip(&trip, trip.start, trip.facing)) {
        HB_TRY(HB_NEW(context, route->steps, 1));
        route->steps[route->count++] =
            hb_route_step(trip.start, trip.facing, HB_NO_DIR, rules->spent);
        return HB_OK;
    }
    if (trip.goals.count > 1) HB_TRY(choose_goal(context, board, &trip));
    if (!trip.goals.count) return HB_OK;

    const HbCell goal = hb_sorted_cell(&trip.goals, 0);
    double least = NAN;
    HbStatus status = HB_DONE;
    if (trip.facing == HB_NO_DIR && hb_has_only(rules, LINE_SERVES)) {
        status = try_straight_line(board, trip.start, goal, route);
    } else if (trip.facing == HB_NO_DIR && rules->in_use & HB_COSTS_ENGINE_NEEDS &&
               hb_has_only(rules, HB_COSTS_ENGINE_SERVES)) {
        HbContext scratch = hb_scratch(context);
        status = hb_costs_route(context, &scratch, rules, trip.start, goal, &least, route);
        status = hb_close_scratch(context, &scratch, status);
    }
    return status == HB_DONE ? hb_general_route(context, board, trip, least, route) : status;
}
