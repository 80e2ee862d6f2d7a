/* The queue holds nodes by their totals or, with a lead, by their bounds. A node's label has the
 * least total offered so far, and a node is queued again for each lower one. A bound need not rise
 * along every move, so even a settled node can get a lower total, and is then settled again.
 *
 * On open ground every node between the start and the goal has the same bound. A search with a lead
 * therefore takes the newest of tied nodes first, and queues last the one that best heads for the
 * goal, so that it runs straight there. */
#include "core/search/plain_search.h"

#include "core/grid/lattice.h"

#include <float.h>

/* A visit's item is the node's tile. Its detail is the node's index, and above that the edition of
 * the lead that gave its key. */
enum {
    NODE_INDEXES = 512
};

static inline HbVisit visit_to_node(HbGraphNode node, double key, uint32_t edition) {
    return (HbVisit){.key = key, .item = node.tile, .detail = NODE_INDEXES * edition + node.index};
}

static inline HbGraphNode node_of_visit(const HbVisit *visit) {
    return (HbGraphNode){visit->item, visit->detail % NODE_INDEXES};
}

HbStatus hb_start_plain_search(HbPlainSearch *search, HbGraph graph, const HbLead *lead,
                               double lowest, double budget) {
    const HbRules *rules = &graph.tiles.board->rules;
    /* Where a step's cost depends only on the cell entered, no later step can beat the first. */
    const bool first_step_wins = !lead && !graph.kind.has_facing && !graph.kind.is_backward &&
                                 !rules->exits && !rules->heights;
    *search = (HbPlainSearch){.graph = graph,
                              .lead = lead,
                              .budget = budget,
                              .ceiling = lowest < 0 ? DBL_MAX / 2 + lowest / 2 : DBL_MAX,
                              .level = lowest,
                              .first_step_wins = first_step_wins};
    return hb_queue_start(&search->queue, graph.tiles.context, lowest,
                          lead ? HB_NEWEST_TIE_FIRST : HB_OLDEST_TIE_FIRST);
}

/* Following a lead ----------------------------------------------------------------------------- */

/* The shift from a node to the end of the lead's line. */
static HbCell way_to_line_end(const HbPlainSearch *search, HbGraphNode node) {
    const HbWrap *wrap = &search->graph.tiles.board->rules.wrap;
    const HbCell cell = hb_axial_cell(hb_node_cell(node));
    return hb_subtract(hb_copy_near(wrap, hb_sure_steps(wrap), cell, search->lead->to), cell);
}

/* Twice the area between the line and a cell that has this way to its end. */
static int64_t drift_from_line(const HbPlainSearch *search, HbCell way) {
    return hb_abs(hb_lattice_cross(way, search->lead->shift));
}

/* Puts last the visit at the present level that is nearest the goal, and then nearest the line. */
static void steer_visits(const HbPlainSearch *search, HbVisit *visits, size_t count) {
    size_t tied = 0;
    for (size_t i = 0; i < count; i++)
        tied += visits[i].key == search->level;
    if (tied < 2) return;
    HbVisit *best = visits;
    int64_t least_steps = INT64_MAX;
    int64_t least_drift = 0;
    for (HbVisit *visit = visits; visit < visits + count; visit++) {
        if (visit->key != search->level) continue;
        const HbCell way = way_to_line_end(search, node_of_visit(visit));
        const int64_t steps = hb_distance(way, (HbCell){0, 0});
        const int64_t drift = drift_from_line(search, way);
        if (steps > least_steps || (steps == least_steps && drift >= least_drift)) continue;
        best = visit;
        least_steps = steps;
        least_drift = drift;
    }
    const HbVisit last = visits[count - 1];
    visits[count - 1] = *best;
    *best = last;
}

/* Of two steps that give a node the same total, keeps the one from nearer the line. */
static void keep_straighter_step(const HbPlainSearch *search, const HbMove *move) {
    HbLabel *label = hb_label(move->to);
    if (label->via >= HB_DIRS || move->via >= HB_DIRS) return;
    const HbCell way = way_to_line_end(search, move->to);
    const int64_t drift = drift_from_line(search, hb_neighbour(way, (int32_t)move->via));
    const int64_t rival = drift_from_line(search, hb_neighbour(way, (int32_t)label->via));
    label->via = drift < rival ? move->via : label->via;
}

/* A bound that is above the level only by rounding must tie with it. */
static HbStatus key_by_lead(const HbPlainSearch *search, HbGraphNode node, double total,
                            double *key) {
    HB_TRY(search->lead->bound(search->lead->owner, node, total, key));
    if (hb_is_as_cheap(*key, search->level)) *key = search->level;
    return HB_OK;
}

static inline bool is_key_in_budget(const HbPlainSearch *search, double key) {
    return key <= search->budget && key <= DBL_MAX;
}

/* The search ----------------------------------------------------------------------------------- */

static HB_ALWAYS_INLINE HbStatus offer_moves(HbPlainSearch *search, const HbLead *lead,
                                             HbGraphNode from, double total, bool is_start) {
    HbGraph *graph = &search->graph;
    const bool is_home = graph->kind.has_facing && hb_share_cell(from, search->home);
    /* Without a lead, the cells that are of no use have been closed. */
    HB_TRY(hb_list_moves(graph, from, total, is_start || is_home, lead ? total : -HUGE_VAL));
    if (!graph->moves.count) return HB_OK;
    HB_TRY(HB_RESERVE(graph->tiles.context, search->visits, graph->moves.count));
    /* Starts are left in any order, so a step from one need not be the best. */
    const bool closes = search->first_step_wins && !is_start;
    const HbMove *end = graph->moves.items + graph->moves.count;
    size_t count = 0;
    for (const HbMove *move = graph->moves.items; move < end; move++) {
        HbLabel *label = hb_label(move->to);
        if (closes && move->via < HB_DIRS) hb_close_cell(hb_node_cell(move->to));
        if (move->total > search->budget) continue;
        if (move->total > search->ceiling) {
            search->has_overflowed |= isinf(label->total) != 0;
            continue;
        }
        /* Only moves that cost something may replace each other, or routes could form a loop. */
        if (lead && move->total == label->total && total < move->total)
            keep_straighter_step(search, move);
        if (move->total >= label->total) continue;
        if (label->is_settled && hb_is_as_cheap(label->total, move->total)) continue;
        double key = move->total;
        if (lead) HB_TRY(key_by_lead(search, move->to, move->total, &key));
        *label = (HbLabel){.total = move->total, .via = move->via};
        search->visits.items[count] = visit_to_node(move->to, key, lead ? lead->edition : 0);
        count += !lead || is_key_in_budget(search, key);
    }
    if (lead) steer_visits(search, search->visits.items, count);
    return count ? hb_queue_push(&search->queue, search->visits.items, count) : HB_OK;
}

static inline HbStatus settle_node(HbPlainSearch *search, HbGraphNode node) {
    const HbTileCell cell = hb_node_cell(node);
    hb_label(node)->is_settled = true;
    search->latest = node;
    cell.tile->settled |= hb_bit((int32_t)cell.bit);
    return hb_check_cells(search->graph.tiles.context, (int64_t)++search->settled_count);
}

HbStatus hb_add_start(HbPlainSearch *search, HbCell cell, int32_t facing, double total) {

    HB_TRY(hb_read_node(&search->graph, cell, facing, &search->home));
    HB_TRY(hb_tick(search->graph.tiles.context, 4));
    HbLabel *label = hb_label(search->home);
    if (hb_is_as_cheap(total, label->total)) {
        *label = (HbLabel){.total = total, .via = HB_VIA_START};
        HB_TRY(settle_node(search, search->home));
    }
    return offer_moves(search, search->lead, search->home, total, true);
}

/* Queues a node anew if its bound has risen since it was queued. */
static HbStatus renew_key(HbPlainSearch *search, HbGraphNode node, bool *has_risen) {
    double key = 0;
    HB_TRY(key_by_lead(search, node, hb_label(node)->total, &key));
    *has_risen = key > search->level;
    if (!*has_risen || !is_key_in_budget(search, key)) return HB_OK;
    const HbVisit visit = visit_to_node(node, key, search->lead->edition);
    return hb_queue_push(&search->queue, &visit, 1);
}

static HB_ALWAYS_INLINE HbStatus settle_next_node(HbPlainSearch *search, const HbLead *lead,
                                                  HbGraphNode *node) {
    for (;;) {
        const HbVisit *next = NULL;
        size_t count = 1;
        HB_TRY(hb_queue_peek(&search->queue, 0, &next, &count));
        if (next->key > search->budget) return HB_DONE;
        const bool is_outdated = lead && next->detail / NODE_INDEXES != lead->edition;
        *node = node_of_visit(next);
        search->level = next->key;
        hb_queue_drop(&search->queue, 1);
        HB_TRY(hb_tick(search->graph.tiles.context, 2));
        if (hb_label(*node)->is_settled) continue;
        bool has_risen = false;
        if (is_outdated) HB_TRY(renew_key(search, *node, &has_risen));
        if (has_risen) continue;
        if (!lead && !search->graph.kind.has_facing) hb_close_cell(hb_node_cell(*node));
        return settle_node(search, *node);
    }
}

HbStatus hb_settle_next(HbPlainSearch *search, HbGraphNode *node) {
    return settle_next_node(search, search->lead, node);
}

HbStatus hb_leave_node(HbPlainSearch *search, HbGraphNode node) {
    return offer_moves(search, search->lead, node, hb_label(node)->total, false);
}

HbStatus hb_settle_until(HbPlainSearch *search, size_t count) {
    HbGraphNode node;
    while (search->lead && search->settled_count < count) {
        HB_TRY(hb_settle_next(search, &node));
        HB_TRY(hb_leave_node(search, node));
    }
    /* The same, compiled apart for a search with no lead. */
    while (search->settled_count < count) {
        HB_TRY(settle_next_node(search, NULL, &node));
        HB_TRY(offer_moves(search, NULL, node, hb_label(node)->total, false));
    }
    return HB_OK;
}
