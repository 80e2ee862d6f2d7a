#include "core/search/goal_search.h"

enum {
    /* The probe first runs when the search has settled this many nodes, and more for each goal. */
    NODES_BEFORE_PROBE = 64,
    NODES_FOR_EACH_GOAL = 8,
    /* On a board that has an end, the probe gets one node for so many of the search's. */
    NODES_FOR_EACH_PROBED = 16,
    /* Aiming takes time for every goal, and very many may tie. */
    MOST_AIMS = 8
};

/* The node's index among the goals that are still wanted, or their count if it is none of them. */
static size_t index_of_goal(const HbErrand *errand, HbGraphNode node) {
    const HbCell cell = hb_axial_cell(hb_node_cell(node));
    const size_t index = hb_seek_listed(&errand->goals, cell);
    const bool faces_right =
        errand->last_facing == HB_NO_DIR || errand->last_facing == hb_node_state(node);
    return faces_right && hb_lists_at(&errand->goals, index, cell) ? index : errand->goals.count;
}

/* Settles nodes until one is a goal. Each time that it has doubled its work, the probe gets more.
 */
static HbStatus settle_next_goal(HbGoalSearch *run, size_t *next_probe, HbGraphNode *node) {
    HbPlainSearch *search = &run->search;
    HbBoard *board = run->outlook.board;
    for (;;) {
        const size_t count = search->settled_count;
        run->gave_up = count >= run->most_nodes;
        if (run->gave_up) return HB_DONE;
        if (count >= *next_probe) {
            const size_t share = hb_is_endless(&board->rules) ? 1 : NODES_FOR_EACH_PROBED;
            HB_TRY(hb_widen_outlook(&run->outlook, count / share + run->errand.goals.count));
            *next_probe = 2 * count;
        }
        HB_TRY(hb_settle_next(search, node));
        if (index_of_goal(&run->errand, *node) < run->errand.goals.count) return HB_OK;
        if (run->outlook.ahead.terms.step == 0 && count % HB_TILE_CELLS == 0)
            hb_forecast_flood(board, run->errand.start, run->outlook.lead.to,
                              hb_axial_cell(hb_node_cell(*node)), (int64_t)count);
        HB_TRY(hb_leave_node(search, *node));
    }
}

/* After the first goal, the search goes on for those that sort before it and cost no more. */
static HbStatus settle_goals(HbGoalSearch *run, HbContext *context, HbBoard *board) {
    HbErrand *errand = &run->errand;
    HbPlainSearch *search = &run->search;
    size_t next_probe = NODES_BEFORE_PROBE + NODES_FOR_EACH_GOAL * errand->goals.count;
    for (int32_t aims = 1;; aims++) {
        HbGraphNode node;
        HB_TRY(settle_next_goal(run, &next_probe, &node));
        const double total = hb_label(node)->total;
        if (run->goal.tile && !hb_is_as_cheap(total, hb_label(run->goal)->total)) return HB_OK;
        run->goal = node;
        run->goal_index = index_of_goal(errand, node);
        if (!run->wants_first || run->goal_index == 0) return HB_OK;
        errand->goals.count = run->goal_index;
        search->budget = fmin(search->budget, total + total * HB_ROUNDING);
        if (aims < MOST_AIMS) HB_TRY(hb_aim_outlook(&run->outlook, context, board, *errand));
        HB_TRY(hb_leave_node(search, node));
    }
}

HbStatus hb_search_for_goal(HbGoalSearch *run, HbContext *context, HbBoard *board) {
    const HbErrand *errand = &run->errand;
    HbPlainSearch *search = &run->search;
    const HbGraphKind kind = {.has_facing = errand->facing != HB_NO_DIR};
    HB_TRY(hb_aim_outlook(&run->outlook, context, board, *errand));
    HB_TRY(hb_start_plain_search(search, hb_graph(context, board, kind), &run->outlook.lead, 0,
                                 run->budget));
    HB_TRY(hb_read_node(&search->graph, errand->start, errand->facing, &run->goal));
    run->goal_index = index_of_goal(errand, run->goal);
    if (run->goal_index < errand->goals.count) {
        *hb_label(run->goal) = (HbLabel){.total = board->rules.spent, .via = HB_VIA_START};
        return HB_OK;
    }
    run->goal = (HbGraphNode){0};
    HB_TRY(hb_add_start(search, errand->start, errand->facing, board->rules.spent));
    const HbStatus status = settle_goals(run, context, board);
    if (status != HB_DONE) return status;
    if (run->goal.tile || run->gave_up) return HB_OK;
    /* Within a budget, a total that overflows is merely too high. */
    if (isinf(run->budget) && run->outlook.probe.has_overflowed) return hb_refuse_overflow(context);
    return hb_check_overflow(search);
}
