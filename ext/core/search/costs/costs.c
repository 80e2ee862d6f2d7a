/* A* from both ends at once, with the balanced estimates of Ikeda and others.
 *
 *         .--.       .--.
 *        ( start >  < goal )      two fronts cover less than one would
 *         '--'       '--'
 *
 * A cell's key is its total plus an estimate. The forward estimate is half of the difference
 * between the least that the way to the goal and the way from the start can cost; with a route
 * index, it is the index's bound. The backward estimate is its negative. So keys never fall along
 * a route, and a cell's two keys add up to the cost of the route through it. Once the fronts have
 * met, the backward one halts, and the search ends when their lowest keys add up to the best route
 * known.
 *
 * A cell is *reached* when a way to it is found, and *left* when its neighbours are offered that
 * way. Cells come only nearly in order of key, and one that is reached by a better way is left
 * again. That costs time where it happens, but never makes the route dearer. */
#include "core/search/costs/costs.h"

#include "core/search/costs/guide.h"
#include "core/search/costs/guided_front.h"
#include "core/search/rules/move.h"

#include <math.h>

typedef struct GuidedSearch {
    HbJourney journey;
    HbFrontMeeting meeting;
    HbFront forward, backward;
} GuidedSearch;

bool hb_suits_guided_route(const HbRules *rules) {
    return rules->costs && !rules->link_count && !rules->heights && !(rules->per_turn > 0) &&
           !hb_wraps(&rules->wrap);
}

/* The least cost above 0 of a cell and its neighbours, as a sample of the board's. */
static double cheapest_near(HbSquareCell cell) {
    double cheapest = HUGE_VAL;
    for (int32_t dir = 0; dir <= HB_DIRS; dir++) {
        const HbSquareCell sample = dir < HB_DIRS ? hb_step_from(cell, dir) : cell;
        const double cost = hb_has_cost(sample) ? hb_guided_cell_cost(sample) : 0;
        if (cost > 0 && cost < cheapest) cheapest = cost;
    }
    return cheapest;
}

/* The functions that search give HB_DONE once the answer is known. */

static HbStatus begin_guided_search(GuidedSearch *search) {
    HbFront *forward = &search->forward;
    HbFront *backward = &search->backward;
    search->meeting = (HbFrontMeeting){.total = HUGE_VAL};
    *forward = (HbFront){.board = {.journey = &search->journey, .other = &backward->board},
                         .meeting = &search->meeting};
    *backward = (HbFront){
        .board = {.journey = &search->journey, .is_backward = true, .other = &forward->board},
        .meeting = &search->meeting};
    HB_TRY(hb_find_origin(backward));
    HB_TRY(hb_find_origin(forward));
    const double cheapest = fmin(cheapest_near(forward->origin), cheapest_near(backward->origin));
    const double width = (cheapest < HUGE_VAL ? cheapest : 1) / 8;
    HB_TRY(hb_start_front(forward, width));
    return hb_start_front(backward, width);
}

static int64_t cells_left(const GuidedSearch *search) {
    return search->forward.left_count + search->backward.left_count;
}

/* Turns grow, so that each front has the processor's cache to itself for a while. */
static HbStatus take_guided_turn(GuidedSearch *search, HbFront *front) {
    HB_TRY(hb_advance_front(front, hb_min(32 + front->left_count / 4, 4096)));
    return hb_check_cells(search->journey.context, cells_left(search));
}

/* The index's bound leads only the forward front. The other then gets a small share of the work,
 * which is enough to notice a goal that is shut in. */
static HbStatus search_until_meeting(GuidedSearch *search, int64_t most_cells) {
    const int64_t forward_share = search->journey.index.rows ? 64 : 1;
    HbFront *forward = &search->forward;
    HbFront *backward = &search->backward;
    while (search->meeting.total == HUGE_VAL && cells_left(search) < most_cells) {
        const bool is_forward_turn = forward->left_count <= forward_share * backward->left_count;
        HB_TRY(take_guided_turn(search, is_forward_turn ? forward : backward));
    }
    return HB_OK;
}

static HbStatus search_after_meeting(GuidedSearch *search) {
    HB_TRY(hb_halt_front(&search->backward, &search->forward.other_floor));
    for (;;)
        HB_TRY(take_guided_turn(search, &search->forward));
}

/* Starts again with the index, if it is ready. */
static HbStatus turn_to_index(GuidedSearch *search) {
    HbJourney *journey = &search->journey;
    HB_TRY(hb_open_index_bounds(&journey->index, journey->context, journey->costs.source,
                                search->backward.origin));
    if (!journey->index.rows) return HB_OK;
    bool is_cut_off = false;
    if (hb_has_cost(search->forward.origin))
        HB_TRY(hb_is_cut_off(&journey->index, journey->start, &is_cut_off));
    return is_cut_off ? HB_DONE : begin_guided_search(search);
}

/* Most short routes, and long ones on open ground, end sooner than the index could be read. So it
 * is opened only after a first try without it. */
static HbStatus run_guided_search(GuidedSearch *search) {
    const HbJourney *journey = &search->journey;
    HB_TRY(begin_guided_search(search));
    if (journey->costs.source->index) {
        HB_TRY(search_until_meeting(search, 512 + hb_distance(journey->start, journey->goal)));
        if (search->meeting.total == HUGE_VAL) HB_TRY(turn_to_index(search));
    }
    HB_TRY(search_until_meeting(search, INT64_MAX));
    return search_after_meeting(search);
}

typedef struct GuidedMove {
    double cost;
    int32_t dir;
} GuidedMove;

typedef HB_ARRAY(GuidedMove) GuidedMoves;

/* Lists the route's moves between the meeting and the front's end, from the meeting outward. */
static HbStatus trace_front(HbFront *front, GuidedMoves *moves) {
    HbContext *context = front->board.journey->context;
    const bool is_backward = front->board.is_backward;
    HbSquareCell cell;
    HB_TRY(hb_find_guided_cell(&front->board, front->meeting->cell, &cell));
    while (cell.square != front->origin.square || cell.index != front->origin.index) {
        const HbSquareCell outer = cell;
        int32_t dir = 0;
        double extra = 0;
        HB_TRY(hb_step_back(front, &cell, &dir, &extra));
        const double cost =
            hb_level_step_cost(hb_guided_cell_cost(is_backward ? cell : outer), extra);
        HB_PUSH(context, *moves, (GuidedMove){cost, is_backward ? hb_opposite(dir) : dir});
        HB_TRY(hb_tick(context, 2));
    }
    return HB_OK;
}

static HbStatus trace_guided_route(GuidedSearch *search, HbRoute *route) {
    HbContext *context = search->journey.context;
    GuidedMoves moves = {0};
    HB_TRY(trace_front(&search->forward, &moves));
    const size_t first_half = moves.count;
    HB_TRY(trace_front(&search->backward, &moves));
    HB_TRY(HB_RESERVE(context, route->dirs, moves.count));
    HB_TRY(HB_NEW(context, route->totals, moves.count));
    double total = 0;
    for (size_t i = 0; i < moves.count; i++) {
        const GuidedMove move = moves.items[i < first_half ? first_half - 1 - i : i];
        route->dirs.items[i] = (uint8_t)move.dir;
        route->totals[i] = total += move.cost;
    }
    route->dirs.count = moves.count;
    route->found = total < HUGE_VAL;
    search->meeting.has_overflowed = !route->found;
    return HB_OK;
}

HbStatus hb_guided_route(HbContext *context, const HbRules *rules, HbCell start, HbCell goal,
                         HbRoute *route) {
    HB_ASSERT(hb_suits_guided_route(rules));
    *route = (HbRoute){.found = hb_same_cell(start, goal)};
    if (route->found) return HB_OK;
    double least = 0;
    HB_TRY(hb_least_cost(context, rules->costs, rules->has_least_cost ? rules->least_cost : 0,
                         hb_distance(start, goal), &least));
    GuidedSearch search;
    search.journey = hb_journey(context, rules, start, goal, least);
    const HbStatus status = run_guided_search(&search);
    if (status != HB_DONE) return status;
    if (search.meeting.total < HUGE_VAL) HB_TRY(trace_guided_route(&search, route));
    if (route->found || !(search.meeting.has_overflowed || search.forward.queue.has_dropped ||
                          search.backward.queue.has_dropped))
        return HB_OK;
    return hb_refuse_overflow(context);
}
