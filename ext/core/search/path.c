#include "core/search/path.h"

#include "core/search/general/goal_search.h"
#include "core/search/costs/costs.h"
#include "core/search/general/route_walk.h"

/* Whether a step in this direction, from a neighbour that the search has labelled, comes to the
 * node for no more than its total. The step must cost something, or routes could form a loop. */
static HbStatus is_as_good_a_step(HbGraph *graph, HbGraphNode node, int32_t dir, bool *is_good) {
    const HbCell back = hb_neighbour(hb_axial_cell(hb_node_cell(node)), hb_opposite(dir));
    const HbGraphNode from = hb_node(
        hb_find_tile_cell(&graph->tiles, hb_wrap(&graph->tiles.board->rules.wrap, back)), 0);
    const double total = hb_label(node)->total;
    *is_good = false;
    if (!from.tile || hb_label(from)->total >= total) return HB_OK;
    HB_TRY(hb_list_moves(graph, from, hb_label(from)->total, hb_label(from)->via == HB_VIA_START,
                         HB_ALL_MOVES));
    for (size_t i = 0; i < graph->moves.count; i++)
        *is_good |=
            graph->moves.items[i].via == (uint32_t)dir && graph->moves.items[i].total <= total;
    return HB_OK;
}

/* Of the steps that tie for a node's total, labels it with the one from nearest the line. */
static HbStatus straighten_step(HbGraph *graph, const HbLead *lead, HbGraphNode node) {
    HbLabel *label = hb_label(node);
    if (graph->kind.has_facing || label->via >= HB_DIRS) return HB_OK;
    const HbCell way = hb_way_along(lead, &graph->tiles.board->rules.wrap, node);
    for (int32_t dir = 0; dir < HB_DIRS; dir++) {
        bool is_good = false;
        const int64_t drift = hb_drift(lead, hb_neighbour(way, (int32_t)label->via));
        if (hb_drift(lead, hb_neighbour(way, dir)) < drift)
            HB_TRY(is_as_good_a_step(graph, node, dir, &is_good));
        if (is_good) hb_set_label(label, label->total, (uint32_t)dir);
    }
    return HB_OK;
}

/* The label of a node on the route may be out of date, so the totals come from walking it. */
static HbStatus walk_found_route(HbGoalSearch *run, HbRoute *route) {
    HbGraph *graph = &run->search.graph;
    HB_ARRAY(HbGraphNode) entered = {0};
    HbGraphNode node = run->goal;
    while (hb_label(node)->via != HB_VIA_START) {
        HB_TRY(straighten_step(graph, &run->outlook.lead, node));
        const HbGraphNode before = hb_node_before(graph, node);
        if (!hb_share_cell(before, node)) HB_PUSH(graph->tiles.context, entered, node);
        HB_TRY(hb_tick(graph->tiles.context, 4));
        node = before;
    }
    HbRouteWalk walk = hb_route_walk(graph, node);
    for (size_t i = entered.count; i > 0; i--)
        HB_TRY(hb_walk_into(&walk, entered.items[i - 1]));
    HB_TRY(hb_walk_round_to(&walk, hb_node_state(run->goal)));
    HB_ASSERT(!walk.is_stuck);
    *route = hb_walked_route(&walk);
    return HB_OK;
}

/* Leaves just the goal that it finds in the errand. */
static HbStatus find_plain_path(HbBoard *board, HbErrand *errand, HbRoute *route) {
    HbGoalSearch *run = NULL;
    HB_TRY(HB_NEW(board->context, run, 1));
    run->errand = *errand;
    run->budget = HUGE_VAL;
    run->most_nodes = SIZE_MAX;
    run->wants_first = true;
    HB_TRY(hb_search_for_goal(run, board->context, board));
    if (!run->goal.tile) return HB_OK;
    errand->goals = (HbSortedCells){.items = errand->goals.items + run->goal_index, .count = 1};
    return walk_found_route(run, route);
}

static HbStatus find_guided_path(HbBoard *board, HbCell start, HbCell goal, HbRoute *route) {
    HB_TRY(hb_guided_route(board->context, &board->rules, start, goal, route));
    for (size_t move = 0; route->found && move < route->dirs.count; move++) {
        route->totals[move] += board->rules.spent;
        if (isinf(route->totals[move])) return hb_refuse_overflow(board->context);
    }
    return HB_OK;
}

/* The straight line ---------------------------------------------------------------------------- */

static HbStatus is_straight_route(HbContext *context, const HbRoute *route, HbCell start,
                                  HbCell end, bool *is_straight) {
    *is_straight = (int64_t)route->dirs.count == hb_distance(start, end);
    HbCell cell = start;
    for (size_t move = 0; *is_straight && move < route->dirs.count; move++) {
        const HbCell next = hb_line_cell(start, end, (int64_t)move + 1);
        *is_straight = route->dirs.items[move] == hb_direction_to(cell, next);
        cell = next;
        HB_TRY(hb_tick(context, 1));
    }
    return HB_OK;
}

/* Gets stuck as soon as the outlook shows that the line must cost more than `most`. */
static HbStatus walk_straight_line(HbRouteWalk *walk, HbOutlook *outlook, HbCell end, double most) {
    const HbErrand *errand = &outlook->errand;
    const HbWrap *wrap = &outlook->board->rules.wrap;
    HbCell cell = errand->start;
    for (int64_t step = 1; !walk->is_stuck && !hb_same_cell(cell, end); step++) {
        const HbCell next = hb_line_cell(errand->start, end, step);
        const int32_t facing =
            errand->facing == HB_NO_DIR ? HB_NO_DIR : hb_direction_to(cell, next);
        HbGraphNode node;
        double bound = 0;
        HB_TRY(hb_read_node(walk->graph, hb_wrap(wrap, next), facing, &node));
        HB_TRY(hb_walk_into(walk, node));
        if (!walk->is_stuck) HB_TRY(outlook->lead.bound(outlook, node, walk->total, &bound));
        walk->is_stuck |= bound > most;
        cell = next;
    }
    return errand->last_facing == HB_NO_DIR ? HB_OK : hb_walk_round_to(walk, errand->last_facing);
}

/* Replaces a route to the errand's only goal by the straight line, if that is as cheap. */
static HbStatus prefer_straight_line(HbBoard *board, HbErrand errand, HbRoute *route) {
    HbContext *context = board->context;
    const HbCell end =
        hb_nearest_copy(&board->rules.wrap, errand.start, hb_sorted_cell(&errand.goals, 0));
    bool is_straight = false;
    HB_TRY(is_straight_route(context, route, errand.start, end, &is_straight));
    if (is_straight) return HB_OK;

    HbOutlook *outlook = NULL;
    errand.is_brief = true;
    HB_TRY(HB_NEW(context, outlook, 1));
    HB_TRY(hb_aim_outlook(outlook, context, board, errand));
    HbGraph graph =
        hb_graph(context, board, (HbGraphKind){.has_facing = errand.facing != HB_NO_DIR});
    HbGraphNode start;
    HB_TRY(hb_read_node(&graph, errand.start, errand.facing, &start));
    HbRouteWalk walk = hb_route_walk(&graph, start);
    const double least = route->totals[route->dirs.count - 1];
    /* A bound may be too high by rounding. */
    HB_TRY(walk_straight_line(&walk, outlook, end, least + 1e-6 * least));
    if (!walk.is_stuck && hb_is_as_cheap(walk.total, least)) *route = hb_walked_route(&walk);
    return HB_OK;
}

HbStatus hb_find_path(HbBoard *board, HbErrand errand, HbRoute *route) {
    const HbRules *rules = &board->rules;
    *route = (HbRoute){.found = hb_ends_errand(&errand, errand.start, errand.facing)};
    if (route->found || !errand.goals.count) return HB_OK;
    const HbCell goal = hb_sorted_cell(&errand.goals, 0);
    const bool is_simple = errand.goals.count == 1 && errand.facing == HB_NO_DIR;
    if (is_simple && hb_suits_guided_route(rules))
        HB_TRY(find_guided_path(board, errand.start, goal, route));
    else if (is_simple && hb_suits_tile_search(rules))
        HB_TRY(hb_find_route(board, errand.start, goal, route));
    else
        HB_TRY(find_plain_path(board, &errand, route));
    /* Where hb_find_route gives no totals, it has tried the line already. */
    if (!route->found || !route->totals) return HB_OK;
    return prefer_straight_line(board, errand, route);
}
