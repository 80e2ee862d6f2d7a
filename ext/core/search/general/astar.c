/* The queue holds nodes by their totals or, with a lead, by their bounds. A node's label has the
 * least total offered so far, and a node is queued again for each lower one. A bound need not rise
 * along every move, so even a settled node can get a lower total, and is then settled again.
 *
 * On open ground every node between the start and the goal has the same bound. A search with a lead
 * therefore takes the newest of tied nodes first, and queues last the one that best heads for the
 * goal, so that it runs straight there. */
#include "core/search/general/astar.h"

#include <float.h>

/* A visit's item is the node's tile. Its detail is the node's index, and above that the edition of
 * the lead that gave its key. */
enum {
    NODE_INDEXES = 512
};

static inline HbStatus queue_node(HbPlainSearch *search, HbGraphNode node, double key,
                                  uint32_t edition) {
    return hb_queue_put(&search->queue, key, node.tile, NODE_INDEXES * edition + node.index);
}

static inline HbGraphNode node_of_visit(const HbVisit *visit) {
    return (HbGraphNode){visit->item, visit->detail % NODE_INDEXES};
}

HbStatus hb_start_plain_search(HbPlainSearch *search, HbGraph graph, const HbLead *lead,
                               double lowest, double budget) {
    *search = (HbPlainSearch){.graph = graph,
                              .lead = lead,
                              .budget = budget,
                              .ceiling = lowest < 0 ? DBL_MAX / 2 + lowest / 2 : DBL_MAX,
                              .level = lowest};
    return hb_queue_start(&search->queue, graph.tiles.context, lowest,
                          lead ? HB_NEWEST_TIE_FIRST : HB_OLDEST_TIE_FIRST);
}

/* Following a lead ----------------------------------------------------------------------------- */

/* Whether a node is nearer the end of the lead's line than its rival, or else nearer the line. */
static bool heads_better(const HbPlainSearch *search, HbGraphNode node, HbGraphNode rival) {
    const HbWrap *wrap = &search->graph.tiles.board->rules.wrap;
    const HbCell way = hb_way_along(search->lead, wrap, node);
    const HbCell other = hb_way_along(search->lead, wrap, rival);
    const int64_t gain = hb_distance(other, (HbCell){0, 0}) - hb_distance(way, (HbCell){0, 0});
    return gain ? gain > 0 : hb_drift(search->lead, way) < hb_drift(search->lead, other);
}

/* A bound that is above the level only by rounding must tie with it. */
static inline HbStatus key_by_lead(const HbPlainSearch *search, HbGraphNode node, double total,
                                   double *key) {
    HB_TRY(search->lead->bound(search->lead->owner, node, total, key));
    if (hb_is_as_cheap(*key, search->level)) *key = search->level;
    return HB_OK;
}

static inline bool is_key_in_budget(const HbPlainSearch *search, double key) {
    return key <= search->budget && key <= DBL_MAX;
}

/* Of the nodes at the present level, holds back the one that heads best, to be queued last. */
static inline HbStatus queue_led_node(HbPlainSearch *search, HbGraphNode node, double total,
                                      HbGraphNode *held) {
    double key = 0;
    HB_TRY(key_by_lead(search, node, total, &key));
    if (!is_key_in_budget(search, key)) return HB_OK;
    if (key == search->level && (!held->tile || heads_better(search, node, *held))) {
        const HbGraphNode worse = *held;
        *held = node;
        node = worse;
    }
    return node.tile ? queue_node(search, node, key, search->lead->edition) : HB_OK;
}

/* The search ----------------------------------------------------------------------------------- */

static HB_ALWAYS_INLINE HbStatus offer_moves(HbPlainSearch *search, const HbLead *lead,
                                             HbGraphNode from, double total, bool is_start) {
    HbGraph *graph = &search->graph;
    const bool is_home = graph->kind.has_facing && hb_share_cell(from, search->home);
    /* Without a lead, the cells that are of no use have been closed. */
    HB_TRY(hb_list_moves(graph, from, total, is_start || is_home,
                         lead ? HB_TIMELY_MOVES : HB_ALL_MOVES));
    /* Nodes are then left in the order of their totals, but starts in any order. */
    const bool closes = !lead && graph->has_like_steps && !is_start;
    const HbMove *end = graph->moves.items + graph->moves.count;
    HbGraphNode held = {0};
    for (const HbMove *move = graph->moves.items; move < end; move++) {
        HbLabel *label = hb_label(move->to);
        if (closes && move->via < HB_DIRS) hb_close_cell(hb_node_cell(move->to));
        if (move->total > search->budget) continue;
        if (move->total > search->ceiling) {
            search->has_overflowed |= isinf(label->total) != 0;
            continue;
        }
        if (move->total >= label->total) continue;
        if (label->is_settled && hb_is_as_cheap(label->total, move->total)) continue;
        hb_set_label(label, move->total, move->via);
        if (lead) hb_note_departure(graph, label, total);
        HB_TRY(lead ? queue_led_node(search, move->to, move->total, &held)
                    : queue_node(search, move->to, move->total, 0));
    }
    return held.tile ? queue_node(search, held, search->level, lead->edition) : HB_OK;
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
        hb_set_label(label, total, HB_VIA_START);
        if (search->lead) hb_note_departure(&search->graph, label, total);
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
    return queue_node(search, node, key, search->lead->edition);
}

static HB_ALWAYS_INLINE HbStatus settle_next_node(HbPlainSearch *search, const HbLead *lead,
                                                  HbGraphNode *node) {
    for (;;) {
        HbVisit next;
        HB_TRY(hb_queue_take(&search->queue, &next));
        if (next.key > search->budget) return HB_DONE;
        const bool is_outdated = lead && next.detail / NODE_INDEXES != lead->edition;
        *node = node_of_visit(&next);
        search->level = next.key;
        const HbVisit *upcoming = hb_upcoming_visit(&search->queue);
        if (upcoming) hb_prefetch_node(&search->graph, node_of_visit(upcoming));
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
