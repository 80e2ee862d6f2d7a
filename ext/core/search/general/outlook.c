/* A route from a node costs at least the highest of three bounds:
 *
 *  - the estimate, from geometry;
 *  - the guide's, from a hextable's route index;
 *  - the probe's, which knows what lies about the goals.
 *
 * The probe is a second search, backward from the goals toward the start. It has the exact cost
 * from each node that it has settled. Any other node's cost plus its estimate from the start is at
 * least the probe's level, or the probe would have settled it. So the search learns at the start
 * what a dear or hidden goal will cost it, and does not flood the board before paying. And if the
 * probe runs out, the goals are cut off: every other bound is infinite, and the search ends. */
#include "core/search/general/outlook.h"

#include <float.h>

enum {
    LINKS_FOR_EACH_CELL = 16,
    STEPS_TO_REPAY_INDEX = 100 /* a brief errand that is shorter does not open a route index */
};

static int32_t facing_at_node(const HbOutlook *outlook, HbGraphNode node) {
    return outlook->errand.facing == HB_NO_DIR ? HB_NO_DIR : hb_node_state(node);
}

/* The probe grows only between editions. */
static inline HbTile *probed_tile(HbOutlook *outlook, HbTile *tile) {
    HbGraphTile *more = hb_graph_tile(tile);
    if (more->edition != outlook->lead.edition) {
        more->probed = hb_find_tile_cell(&outlook->probe.graph.tiles, hb_tile_corner(tile)).tile;
        more->edition = outlook->lead.edition;
    }
    return more->probed;
}

static double bound_by_probe(HbOutlook *outlook, HbCell cell, HbGraphNode node) {
    const HbGraphNode probed = {probed_tile(outlook, node.tile), node.index};
    const double known = probed.tile ? hb_label(probed)->total : HUGE_VAL;
    if (isinf(outlook->probe_level)) return known;
    const double beyond =
        outlook->probe_level - hb_estimate(&outlook->behind, cell, facing_at_node(outlook, node));
    return hb_lower(known, beyond);
}

/* Where routes end with turns, one that beats this total is a whole turn cheaper. So the search
 * need not wait for the nodes whose bounds lie within the last turn, which can be very many. */
static double bound_at_turn_end(const HbRules *rules, double total) {
    return hb_lower(total + HB_TURN_MARGIN * total - rules->per_turn, total);
}

static HbStatus bound_by_outlook(void *owner, HbGraphNode node, double total, double *bound) {
    HbOutlook *outlook = owner;
    const HbCell cell = hb_axial_cell(hb_node_cell(node));
    const HbRules *rules = &outlook->board->rules;
    if (outlook->ends_with_turn && hb_is_listed(&outlook->errand.goals, cell)) {
        *bound = bound_at_turn_end(rules, total);
        return HB_OK;
    }
    const double estimated = hb_estimate(&outlook->ahead, cell, facing_at_node(outlook, node));
    double guided = 0;
    double probed = 0;
    /* The start may be blocked or off the board, and those two know nothing of such cells. */
    if (!hb_same_cell(cell, outlook->errand.start)) {
        if (outlook->guide) HB_TRY(hb_guide_bound(outlook->guide, cell, &guided));
        if (outlook->probe_level > 0) probed = bound_by_probe(outlook, cell, node);
    }
    const double rest = hb_higher(estimated, hb_higher(guided, probed));
    *bound = rest;
    if (isinf(rest)) return HB_OK;
    *bound = hb_lower(hb_least_total(rules, outlook->ahead.terms.counted, total, rest), DBL_MAX);
    return HB_OK;
}

/* Aiming --------------------------------------------------------------------------------------- */

/* Of the nearest goals, the one that sorts first. */
static HbStatus find_nearest_goal(HbOutlook *outlook, HbCell *nearest, int64_t *steps) {
    const HbErrand *errand = &outlook->errand;
    *steps = INT64_MAX;
    for (size_t i = 0; i < errand->goals.count; i++) {
        const HbCell goal = hb_sorted_cell(&errand->goals, i);
        const int64_t way = hb_wrap_distance(&outlook->board->rules.wrap, errand->start, goal);
        HB_TRY(hb_tick(outlook->context, 1));
        if (way >= *steps) continue;
        *nearest = goal;
        *steps = way;
    }
    return HB_OK;
}

/* The search and the probe keep to the same line, so that they meet. */
static void lead_toward(HbOutlook *outlook, HbCell goal) {
    const HbCell start = outlook->errand.start;
    const HbCell end = hb_nearest_copy(&outlook->board->rules.wrap, start, goal);
    outlook->lead.to = goal;
    outlook->lead.shift = hb_subtract(end, start);
    outlook->probe_lead.to = start;
    outlook->probe_lead.shift = hb_subtract(start, end);
}

/* The route index serves one goal, on a board whose other rules only add to `costs`. */
static HbStatus start_outlook_guide(HbOutlook *outlook, double least_entry) {
    const HbRules *rules = &outlook->board->rules;
    if (!rules->costs->index || outlook->errand.goals.count > 1 || rules->link_count ||
        rules->pace.count || rules->overspend != HB_OVERSPEND_NEVER || hb_wraps(&rules->wrap))
        return HB_OK;
    const int64_t steps = hb_distance(outlook->errand.start, outlook->lead.to);
    if (outlook->errand.is_brief && steps < STEPS_TO_REPAY_INDEX) return HB_OK;
    bool is_passable = false;
    double cost = 0;
    HB_TRY(hb_read_cell(outlook->board, outlook->lead.to, &is_passable, &cost));
    if (!is_passable) return HB_OK;
    return hb_start_guide(outlook->context, rules->costs, least_entry, outlook->lead.to,
                          &outlook->guide);
}

/* Entering a stop uses up the turn. */
static HbStatus note_if_goals_are_stops(HbOutlook *outlook) {
    const HbErrand *errand = &outlook->errand;
    HbBoard *board = outlook->board;
    outlook->ends_with_turn = board->rules.per_turn > 0 && errand->last_facing == HB_NO_DIR;
    for (size_t i = 0; outlook->ends_with_turn && i < errand->goals.count; i++) {
        HB_TRY(hb_view_get(&board->stops, hb_sorted_cell(&errand->goals, i), 0,
                           &outlook->ends_with_turn, NULL));
        HB_TRY(hb_tick(outlook->context, 1));
    }
    return HB_OK;
}

/* Steps are counted where overspending makes their costs no bound, and on an endless board where
 * they leave the same points unused in every turn. */
static double step_to_count(const HbRules *rules, double step) {
    const bool wastes = hb_is_endless(rules) && rules->per_turn != floor(rules->per_turn);
    return wastes || rules->overspend == HB_OVERSPEND_ALWAYS ? fmin(step, rules->per_turn) : 0;
}

HbStatus hb_aim_outlook(HbOutlook *outlook, HbContext *context, HbBoard *board, HbErrand errand) {
    const HbRules *rules = &board->rules;
    const uint32_t edition = outlook->lead.edition + 1;
    *outlook =
        (HbOutlook){.lead = {.bound = bound_by_outlook, .owner = outlook, .edition = edition},
                    .context = context,
                    .board = board,
                    .errand = errand};
    int64_t steps = 0;
    double least_entry = 1;
    HbCell nearest = errand.start;
    HB_TRY(find_nearest_goal(outlook, &nearest, &steps));
    lead_toward(outlook, nearest);
    HB_TRY(note_if_goals_are_stops(outlook));
    if (rules->costs) {
        HB_TRY(hb_least_cost(context, rules->costs, board->least_allowed,
                             errand.is_brief ? 0 : steps, &least_entry));
        HB_TRY(start_outlook_guide(outlook, least_entry));
    }
    const double step = hb_least_step_cost(rules, least_entry);
    const double counted = step_to_count(rules, step);
    HbEstimateTerms terms = {
        .origin = errand.start,
        .step = fmin(step, hb_least_charge(rules, counted, step)),
        .pivot = errand.facing == HB_NO_DIR ? 0 : hb_least_charge(rules, counted, rules->pivot),
        .counted = counted,
        .facing = errand.last_facing};
    /* An estimate takes time for every link, which among very many a short route does not repay. */
    if ((int64_t)rules->link_count / LINKS_FOR_EACH_CELL > (steps + 1) * (steps + 1) &&
        isfinite(terms.pivot))
        terms.step = terms.pivot = 0;
    return hb_start_estimate(&outlook->ahead, context, rules, terms, &errand.goals);
}

/* The probe ------------------------------------------------------------------------------------ */

static HbStatus bound_toward_start(void *owner, HbGraphNode node, double total, double *bound) {
    const HbOutlook *outlook = owner;
    const double rest = hb_estimate(&outlook->behind, hb_axial_cell(hb_node_cell(node)),
                                    facing_at_node(outlook, node));
    *bound = isinf(rest) || total + rest < DBL_MAX ? total + rest : DBL_MAX;
    return HB_OK;
}

static HbStatus add_probe_goal(HbOutlook *outlook, HbCell goal) {
    const HbErrand *errand = &outlook->errand;
    bool is_passable = false;
    double cost = 0;
    HB_TRY(hb_tick(outlook->context, 1));
    HB_TRY(hb_read_cell(outlook->board, goal, &is_passable, &cost));
    if (!is_passable) return HB_OK;
    if (errand->facing == HB_NO_DIR || errand->last_facing != HB_NO_DIR)
        return hb_add_start(&outlook->probe, goal, errand->last_facing, 0);
    for (int32_t facing = 0; facing < HB_DIRS; facing++)
        HB_TRY(hb_add_start(&outlook->probe, goal, facing, 0));
    return HB_OK;
}

static HbStatus start_probe(HbOutlook *outlook) {
    const HbErrand *errand = &outlook->errand;
    const HbRules *rules = &outlook->board->rules;
    HbEstimateTerms terms = outlook->ahead.terms;
    terms.origin = outlook->lead.to;
    terms.is_backward = true;
    terms.facing = errand->facing;
    const HbGraphKind kind = {
        .has_facing = errand->facing != HB_NO_DIR, .is_backward = true, .counted = terms.counted};
    HbPair room;
    const HbSortedCells start = hb_only_cell(errand->start, &room);
    HB_TRY(hb_start_estimate(&outlook->behind, outlook->context, rules, terms, &start));
    hb_make_consistent(&outlook->behind);
    outlook->probe_lead.bound = bound_toward_start;
    outlook->probe_lead.owner = outlook;
    HB_TRY(hb_start_plain_search(&outlook->probe, hb_graph(outlook->context, outlook->board, kind),
                                 &outlook->probe_lead, 0, HUGE_VAL));
    for (size_t i = 0; i < errand->goals.count; i++)
        HB_TRY(add_probe_goal(outlook, hb_sorted_cell(&errand->goals, i)));
    return HB_OK;
}

/* The goal that the probe has come from most lately is the one that looks best. */
static HbStatus head_for_probed_goal(HbOutlook *outlook) {
    HbGraphNode node = outlook->probe.latest;
    while (hb_label(node)->via != HB_VIA_START) {
        node = hb_node_before(&outlook->probe.graph, node);
        HB_TRY(hb_tick(outlook->context, 1));
    }
    lead_toward(outlook, hb_axial_cell(hb_node_cell(node)));
    return HB_OK;
}

HbStatus hb_widen_outlook(HbOutlook *outlook, size_t nodes, double known) {
    if (!outlook->probe.lead) HB_TRY(start_probe(outlook));
    const HbStatus status = hb_settle_until(&outlook->probe, nodes);
    const double level = status == HB_DONE ? HUGE_VAL : outlook->probe.level;
    outlook->probe_level = level > known ? level : 0;
    outlook->lead.edition += level > known;
    if (status != HB_OK) return status == HB_DONE ? HB_OK : status;
    return outlook->errand.goals.count > 1 ? head_for_probed_goal(outlook) : HB_OK;
}
