#include "core/search/general/goal_search.h"

#include <float.h>

enum {
    /* The probe first runs when the search has settled this many nodes, and more for each goal. */
    NODES_BEFORE_PROBE = 64,
    NODES_FOR_EACH_GOAL = 8,
    /* On a board that has an end, the probe gets one node for so many of the search's. */
    NODES_FOR_EACH_PROBED = 32,
    /* Aiming takes time for every goal, and very many may tie. */
    MOST_AIMS = 8
};

static bool is_goal_node(const HbErrand *errand, HbGraphNode node) {
    return hb_ends_errand(errand, hb_axial_cell(hb_node_cell(node)), hb_node_state(node));
}

/* Starts the search, or starts it over. Its first level is the least bound of any first move, so
 * that those are steered like all later ones. */
static HbStatus set_out_for_goal(HbGoalSearch *run) {
    const HbErrand *errand = &run->errand;
    HbOutlook *outlook = &run->outlook;
    const double spent = outlook->board->rules.spent;
    HbGraph graph = hb_graph(outlook->context, outlook->board,
                             (HbGraphKind){.has_facing = errand->facing != HB_NO_DIR});
    HbGraphNode start;
    double lowest = DBL_MAX;
    HB_TRY(hb_read_node(&graph, errand->start, errand->facing, &start));
    HB_TRY(hb_list_moves(&graph, start, spent, true, HB_ALL_MOVES));
    for (const HbMove *move = graph.moves.items; move < graph.moves.items + graph.moves.count;
         move++) {
        double bound = 0;
        HB_TRY(outlook->lead.bound(outlook, move->to, move->total, &bound));
        lowest = fmin(lowest, bound);
    }
    const size_t settled_before = run->search.settled_count;
    HB_TRY(hb_start_plain_search(&run->search, graph, &outlook->lead, lowest, run->budget));
    run->search.settled_count = settled_before;
    return hb_add_start(&run->search, errand->start, errand->facing, spent);
}

/* A search on open ground that has run toward the wrong goal does best to start over. */
static HbStatus probe_from_goals(HbGoalSearch *run) {
    HbOutlook *outlook = &run->outlook;
    const bool is_endless = hb_is_endless(&outlook->board->rules);
    const int64_t settled = (int64_t)run->search.settled_count;
    /* The two count against one limit. */
    const size_t nodes = (size_t)hb_min(settled / (is_endless ? 1 : NODES_FOR_EACH_PROBED),
                                        outlook->context->host->cell_limit - settled);
    const HbCell aim = outlook->lead.to;
    /* Asking the probe about every node takes time, which a board with an end seldom repays. */
    const double known = is_endless ? 0 : run->search.level - outlook->board->rules.spent;
    HB_TRY(hb_widen_outlook(outlook, nodes + run->errand.goals.count, known));
    if (!is_endless || run->goal.tile || hb_same_cell(aim, outlook->lead.to)) return HB_OK;
    return set_out_for_goal(run);
}

/* Settles nodes until one is a goal. The probe gets more work each time that this has doubled. */
static HbStatus settle_next_goal(HbGoalSearch *run, size_t *next_probe, HbGraphNode *node) {
    HbPlainSearch *search = &run->search;
    HbBoard *board = run->outlook.board;
    for (;;) {
        const size_t count = search->settled_count;
        run->gave_up = count >= run->most_nodes;
        if (run->gave_up) return HB_DONE;
        HB_TRY(hb_check_cells(run->outlook.context,
                              (int64_t)(count + run->outlook.probe.settled_count)));
        if (count >= *next_probe) {
            HB_TRY(probe_from_goals(run));
            *next_probe = 2 * count;
        }
        HB_TRY(hb_settle_next(search, node));
        if (is_goal_node(&run->errand, *node)) return HB_OK;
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
        run->goal_index = hb_seek_listed(&errand->goals, hb_axial_cell(hb_node_cell(node)));
        if (!run->wants_first || run->goal_index == 0) return HB_OK;
        errand->goals.count = run->goal_index;
        search->budget = fmin(search->budget, total + total * HB_ROUNDING);
        if (aims < MOST_AIMS) HB_TRY(hb_aim_outlook(&run->outlook, context, board, *errand));
        HB_TRY(hb_leave_node(search, node));
    }
}

HbStatus hb_search_for_goal(HbGoalSearch *run, HbContext *context, HbBoard *board) {
    HbPlainSearch *search = &run->search;
    HB_ASSERT(!hb_ends_errand(&run->errand, run->errand.start, run->errand.facing));
    HB_TRY(hb_aim_outlook(&run->outlook, context, board, run->errand));
    HB_TRY(set_out_for_goal(run));
    const HbStatus status = settle_goals(run, context, board);
    if (status != HB_DONE) return status;
    if (run->goal.tile || run->gave_up) return HB_OK;
    /* Within a budget, a total that overflows is merely too high. */
    if (isinf(run->budget) && run->outlook.probe.has_overflowed) return hb_refuse_overflow(context);
    return hb_check_overflow(search);
}
