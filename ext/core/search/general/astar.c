/* The queue holds the open nodes: by total in Dijkstra's search, and by lower bound in A*. A node
 * is queued again for each better way to it.
 *
 * On open ground every node between the start and the goal has the same bound. So A* takes the
 * newest of tied nodes first, and queues last the one that best heads for the goal. It then runs
 * straight there, and the rest stay open.
 *
 * The heuristic is the highest of three bounds on the rest of a route: that of geometry, that of a
 * hextable's route index, and that of a second A*, which runs backward from the goals. The backward
 * search has the exact cost from each node that it has settled. For any other node, that cost plus
 * its bound from the start is at least the backward search's level. So the forward search learns
 * early what a dear or hidden goal will cost, and does not flood the board before paying. And if
 * the backward search runs out, the goals are cut off: every other bound is infinite. */
#include "core/search/general/general.h"

#include "core/grid/lattice.h"

#include <float.h>

/* The heuristic -------------------------------------------------------------------------------- */

static double bound_by_backward(const HbHeuristic *heuristic, HbCell cell, int32_t facing,
                                HbGraphNode node) {
    HbSearch *backward = heuristic->backward;
    HbGraphTile *more = hb_graph_tile(node.tile);
    /* The backward search reads tiles only between revisions. */
    if (more->twin_revision != heuristic->revision) {
        more->twin = hb_find_tile_cell(&backward->graph.tiles, cell).tile;
        more->twin_revision = heuristic->revision;
    }
    const double known = more->twin ? hb_graph_tile(more->twin)->totals[node.index] : HUGE_VAL;
    if (isinf(heuristic->backward_level)) return known;
    return hb_lower(known, heuristic->backward_level -
                               hb_geometric_bound(&backward->heuristic->geometry, cell, facing));
}

static HB_ALWAYS_INLINE HbStatus bound_of_node(HbHeuristic *heuristic, HbGraphNode node,
                                               double total, double *bound) {
    const HbRules *rules = heuristic->geometry.rules;
    const HbBoundTerms *terms = &heuristic->geometry.terms;
    const HbTileCell place = hb_node_cell(node);
    const HbCell cell = hb_axial_cell(place);
    /* A route that beats this one is then a whole turn cheaper. So the search need not wait for the
     * nodes whose bounds lie within the last turn, which can be very many. */
    if (heuristic->ends_with_turn && hb_is_listed(&heuristic->trip.goals, cell)) {
        *bound = hb_lower(total + HB_TURN_MARGIN * total - rules->per_turn, total);
        return HB_OK;
    }
    const int32_t facing = heuristic->trip.facing == HB_NO_DIR ? HB_NO_DIR : hb_node_state(node);
    double rest = hb_geometric_bound(&heuristic->geometry, cell, facing);
    if (rest > terms->step && !hb_is_among(hb_graph_tile(node.tile)->roads, place))
        rest += heuristic->off_road_excess;
    if (rest > 0) rest += heuristic->last_step_excess;
    if (heuristic->index.rows && hb_is_among(node.tile->on_board, place)) {
        double indexed = 0;
        HB_TRY(hb_index_bound(&heuristic->index, cell, &indexed));
        rest = hb_higher(rest, heuristic->index_share * indexed);
    }
    if (heuristic->backward)
        rest = hb_higher(rest, bound_by_backward(heuristic, cell, facing, node));
    *bound = rest;
    if (isinf(rest)) return HB_OK;
    *bound = hb_lower(hb_least_total(rules, terms->is_backward ? 0 : terms->counted, total, rest),
                      DBL_MAX);
    return HB_OK;
}

HbStatus hb_node_bound(HbHeuristic *heuristic, HbGraphNode node, double total, double *bound) {
    return bound_of_node(heuristic, node, total, bound);
}

/* The shift from a node to the end of the heuristic's line. */
static HbCell way_to_aim(const HbHeuristic *heuristic, HbGraphNode node) {
    const HbCell cell = hb_axial_cell(hb_node_cell(node));
    return hb_subtract(hb_copy_near(&heuristic->geometry.rules->wrap,
                                    heuristic->geometry.sure_steps, cell, heuristic->aim),
                       cell);
}

/* Whether a node is nearer the end of the line than its rival, or else nearer the line. */
static bool heads_better(const HbHeuristic *heuristic, HbGraphNode node, HbGraphNode rival) {
    const HbCell way = way_to_aim(heuristic, node);
    const HbCell other = way_to_aim(heuristic, rival);
    const int64_t gain = hb_distance(other, (HbCell){0, 0}) - hb_distance(way, (HbCell){0, 0});
    if (gain) return gain > 0;
    return hb_abs(hb_lattice_cross(way, heuristic->line)) <
           hb_abs(hb_lattice_cross(other, heuristic->line));
}

/* Open nodes ----------------------------------------------------------------------------------- */

/* A visit's item is the node's tile, and its detail the node's index and, above that, the revision
 * of the heuristic that gave its key. For a crossing, they are the HbCrossing and a mark. */
enum {
    NODE_INDEXES = 512,
    CROSSING_INDEX = NODE_INDEXES - 1
};

_Static_assert(HB_TILE_CELLS *HB_MOST_STATES <= CROSSING_INDEX, "a visit holds any node's index");

static inline HbStatus queue_node(HbSearch *search, HbGraphNode node, double key,
                                  uint32_t revision) {
    void *item = node.tile;
    if (node.crossing) item = search->graph.crossings.items[node.crossing - 1];
    return hb_queue_put(&search->queue, key, item,
                        NODE_INDEXES * revision + (node.crossing ? CROSSING_INDEX : node.index));
}

static inline HbGraphNode node_of_visit(void *item, uint64_t detail) {
    const uint32_t index = (uint32_t)(detail % NODE_INDEXES);
    return index == CROSSING_INDEX ? ((const HbCrossing *)item)->node
                                   : (HbGraphNode){item, index, 0};
}

static inline bool is_node_settled(const HbGraph *graph, HbGraphNode node) {
    if (node.crossing) return graph->crossings.items[node.crossing - 1]->is_settled;
    return hb_is_among(hb_graph_tile(node.tile)->settled[hb_node_state(node)], hb_node_cell(node));
}

static inline void mark_node(const HbGraph *graph, HbGraphNode node, bool is_settled) {
    if (node.crossing) {
        graph->crossings.items[node.crossing - 1]->is_settled = is_settled;
        return;
    }
    const uint64_t bit = hb_bit((int32_t)hb_node_cell(node).bit);
    uint64_t *settled = &hb_graph_tile(node.tile)->settled[hb_node_state(node)];
    *settled = is_settled ? *settled | bit : *settled & ~bit;
    node.tile->settled |= is_settled ? bit : 0;
}

static HbStatus set_node_count(HbGraph *graph, HbGraphNode node, uint32_t count) {
    HbGraphTile *more = hb_graph_tile(node.tile);
    if (!more->counts) {
        void *array = NULL;
        HB_TRY(hb_take_node_array(graph, sizeof *more->counts, &array));
        more->counts = array;
    }
    more->counts[node.index] = count;
    return HB_OK;
}

/* A large search does not fit the processor's cache. This asks early for what expanding a node will
 * need, as far as that lies in its tile. */
static HB_ALWAYS_INLINE void prefetch_upcoming_node(const HbSearch *search) {
#if defined(__GNUC__)
    const HbVisit *visit = hb_upcoming_visit(&search->queue);
    if (!visit || visit->detail % NODE_INDEXES == CROSSING_INDEX) return;
    HbTile *tile = visit->item;
    const HbGraphTile *more = hb_graph_tile(tile);
    const uint32_t index = visit->detail % NODE_INDEXES;
    const uint32_t first = index - index % HB_TILE_CELLS;
    __builtin_prefetch(tile);
    __builtin_prefetch(&tile->passable);
    __builtin_prefetch(more);
    __builtin_prefetch(&more->costs);
    __builtin_prefetch(more->settled);
    __builtin_prefetch(&more->totals[index]);
    __builtin_prefetch(&more->totals[first + (index - HB_TILE_SIDE) % HB_TILE_CELLS]);
    __builtin_prefetch(&more->totals[first + (index + HB_TILE_SIDE) % HB_TILE_CELLS]);
#else
    (void)search;
#endif
}

HbStatus hb_start_search(HbSearch *search, double lowest, double budget) {
    search->budget = budget;
    search->ceiling = lowest < 0 ? DBL_MAX / 2 + lowest / 2 : DBL_MAX;
    search->level = lowest;
    return hb_queue_start(&search->queue, search->graph.tiles.context, lowest,
                          search->is_astar ? HB_NEWEST_TIE_FIRST : HB_OLDEST_TIE_FIRST);
}

/* False for a move that is over the budget, or whose total overflows. */
static inline bool is_move_in_range(HbSearch *search, const HbMove *move, double known) {
    if (move->total > search->budget) return false;
    if (move->total <= search->ceiling) return true;
    search->has_overflowed |= isinf(known) != 0;
    return false;
}

static inline HbStatus settle_node(HbSearch *search, HbGraphNode node) {
    mark_node(&search->graph, node, true);
    search->latest = node;
    return hb_check_cells(search->graph.tiles.context, (int64_t)++search->settled_count);
}

/* Dijkstra's search ---------------------------------------------------------------------------- */

static inline HbStatus queue_by_total(HbSearch *search, HbGraphNode node, double total) {
    return queue_node(search, node, hb_higher(total, search->queue.last_key), 0);
}

/* Gives a node the move's score if that is better, and notes the direction if it is as good. */
static HB_ALWAYS_INLINE HbStatus offer_scored_move(HbSearch *search, const HbMove *move,
                                                   uint32_t count) {
    HbGraph *graph = &search->graph;
    const HbGraphNode to = move->to;
    double *total = hb_node_total(graph, to);
    if (!is_move_in_range(search, move, *total)) return HB_OK;
    uint8_t *dirs = &to.tile->dirs[hb_node_cell(to).bit];
    const uint8_t dir = (uint8_t)(1U << (move->dir - HB_NO_DIR) >> 1);
    const uint32_t known_count = hb_node_count(to);
    if (!isinf(*total)) {
        if (!hb_is_as_cheap(move->total, *total) || is_node_settled(graph, to)) return HB_OK;
        const bool ties = hb_is_as_cheap(*total, move->total);
        if (ties && (count > known_count || (*dirs == HB_IS_START && graph->states == 1)))
            return HB_OK;
        *dirs = ties && count == known_count ? *dirs | dir : dir;
        if (count == known_count && move->total >= *total) return HB_OK;
    } else {
        double bound = 0;
        if (search->heuristic) HB_TRY(hb_node_bound(search->heuristic, to, move->total, &bound));
        if (search->heuristic && bound > search->budget) return HB_OK;
        *dirs = dir;
    }
    *total = move->total;
    if (count != known_count) HB_TRY(set_node_count(graph, to, count));
    return queue_by_total(search, to, move->total);
}

static HB_ALWAYS_INLINE HbStatus expand_by_score(HbSearch *search, HbGraphNode from, double total,
                                                 bool is_source) {
    HbGraph *graph = &search->graph;
    /* The tiles around the rim of a reach are then not read. */
    if (total + search->least_move > search->budget) return HB_OK;
    HB_TRY(hb_list_moves(graph, from, total, hb_tie_margin(total), is_source));
    const uint32_t not_its_own = is_source ? hb_node_count(from) : 0;
    const HbMove *end = graph->moves.items + graph->moves.count;
    for (const HbMove *move = graph->moves.items; move < end; move++)
        HB_TRY(offer_scored_move(search, move, hb_count_after(from, total, move) - not_its_own));
    return HB_OK;
}

static inline HbStatus expand_by_total(HbSearch *search, HbGraphNode from) {
    HbGraph *graph = &search->graph;
    HB_TRY(hb_list_moves(graph, from, *hb_node_total(graph, from), 0, false));
    /* Where all steps into a cell cost the same, none can beat the first. */
    const bool closes = graph->has_simple_steps && !graph->kind.is_backward;
    const HbMove *end = graph->moves.items + graph->moves.count;
    for (const HbMove *move = graph->moves.items; move < end; move++) {
        double *total = hb_node_total(graph, move->to);
        if (closes && move->kind == HB_STEP)
            move->to.tile->open &= ~hb_bit((int32_t)move->to.index);
        if (move->total >= *total && !isinf(*total)) continue;
        if (!is_move_in_range(search, move, *total)) continue;
        *total = move->total;
        HB_TRY(queue_by_total(search, move->to, move->total));
    }
    return HB_OK;
}

HbStatus hb_add_source(HbSearch *search, HbCell cell, int32_t state, double total) {
    HbGraph *graph = &search->graph;
    HbGraphNode node;
    HbStance stance = 0;
    HB_TRY(hb_read_node(graph, cell, state, &node));
    HB_TRY(hb_read_stance(graph, node, &stance));
    HB_TRY(hb_tick(graph->tiles.context, 4));
    if (hb_is_as_cheap(total, *hb_node_total(graph, node))) {
        *hb_node_total(graph, node) = total;
        node.tile->dirs[hb_node_cell(node).bit] = HB_IS_START;
        if (hb_node_count(node)) HB_TRY(set_node_count(graph, node, 0));
        node.tile->settled |= hb_bit((int32_t)hb_node_cell(node).bit);
        if (total <= search->budget && total <= search->ceiling)
            HB_TRY(queue_by_total(search, node, total));
    }
    /* Its own routes can leave it, though others that come to its cell could not. */
    if ((stance & (HB_HAS_ROOM | HB_IS_STOPPED)) == HB_HAS_ROOM) return HB_OK;
    return expand_by_score(search, node, total, true);
}

/* Nodes of one total are settled in the order of their counts: those above 0 wait in the heap until
 * the queue has no more of that total. */
static HB_ALWAYS_INLINE HbStatus settle_by_score(HbSearch *search, HbGraphNode *node) {
    HbContext *context = search->graph.tiles.context;
    for (;;) {
        HB_TRY(hb_tick(context, 2));
        if (search->plateau.count) {
            const HbVisit *next = NULL;
            size_t one = 1;
            const HbStatus status = hb_queue_peek(&search->queue, 0, &next, &one);
            if (status != HB_DONE) HB_TRY(status);
            if (status == HB_DONE || !hb_is_as_cheap(next->key, search->level)) {
                const HbHeapItem first = hb_heap_pop(&search->plateau);
                *node = node_of_visit(first.pointer, first.number);
                if (is_node_settled(&search->graph, *node)) continue;
                return settle_node(search, *node);
            }
        }
        HbVisit visit;
        HB_TRY(hb_queue_take(&search->queue, &visit));
        prefetch_upcoming_node(search);
        if (!search->plateau.count) search->level = visit.key;
        *node = node_of_visit(visit.item, visit.detail);
        if (is_node_settled(&search->graph, *node)) continue;
        const uint32_t count = hb_node_count(*node);
        if (!count) return settle_node(search, *node);
        HB_TRY(
            hb_heap_push(context, &search->plateau, (HbHeapItem){count, visit.item, visit.detail}));
    }
}

/* A* ------------------------------------------------------------------------------------------- */

/* Gives an infinite key to a node that is over the budget. A bound that is above the level only by
 * rounding must tie with it, but whole totals are exact, even where bounds have fractions. */
static HB_ALWAYS_INLINE HbStatus key_of_node(const HbSearch *search, HbGraphNode node, double total,
                                             double *key) {
    HB_TRY(bound_of_node(search->heuristic, node, total, key));
    if (hb_is_as_cheap(*key, search->level) &&
        (*key - search->level <= 0.25 || total != hb_floor(total)))
        *key = search->level;
    if (*key > search->budget) *key = HUGE_VAL;
    return HB_OK;
}

static HbStatus expand_by_bound(HbSearch *search, HbGraphNode from) {
    HbGraph *graph = &search->graph;
    const uint32_t revision = search->heuristic->revision;
    HB_TRY(hb_list_moves(graph, from, *hb_node_total(graph, from), 0, false));
    const HbMove *end = graph->moves.items + graph->moves.count;
    HbGraphNode best = {0}; /* of those at the level, held back to be queued last */
    for (const HbMove *move = graph->moves.items; move < end; move++) {
        HbGraphNode node = move->to;
        double *total = hb_node_total(graph, node);
        if (!is_move_in_range(search, move, *total) || hb_is_as_cheap(*total, move->total))
            continue;
        *total = move->total;
        mark_node(graph, node, false);
        if (search->counts_origins) HB_TRY(set_node_count(graph, node, hb_node_count(from)));
        double key = 0;
        HB_TRY(key_of_node(search, node, move->total, &key));
        if (isinf(key)) continue;
        if (key == search->level && (!best.tile || heads_better(search->heuristic, node, best))) {
            node = best;
            best = move->to;
        }
        if (node.tile) HB_TRY(queue_node(search, node, key, revision));
    }
    return best.tile ? queue_node(search, best, search->level, revision) : HB_OK;
}

HbStatus hb_open_node(HbSearch *search, HbGraphNode node, double total) {
    double key = 0;
    *hb_node_total(&search->graph, node) = total;
    mark_node(&search->graph, node, false);
    HB_TRY(key_of_node(search, node, total, &key));
    return isinf(key) ? HB_OK : queue_node(search, node, key, search->heuristic->revision);
}

static HbStatus settle_by_bound(HbSearch *search, HbGraphNode *node) {
    const uint32_t revision = search->heuristic->revision;
    for (;;) {
        HbVisit visit;
        HB_TRY(hb_queue_take(&search->queue, &visit));
        if (visit.key > search->budget) return HB_DONE;
        prefetch_upcoming_node(search);
        search->level = visit.key;
        *node = node_of_visit(visit.item, visit.detail);
        HB_TRY(hb_tick(search->graph.tiles.context, 2));
        if (is_node_settled(&search->graph, *node)) continue;
        double key = visit.key;
        if (visit.detail / NODE_INDEXES != revision)
            HB_TRY(key_of_node(search, *node, *hb_node_total(&search->graph, *node), &key));
        if (key == visit.key) return settle_node(search, *node);
        if (!isinf(key)) HB_TRY(queue_node(search, *node, key, revision));
    }
}

HbStatus hb_settle_next(HbSearch *search, HbGraphNode *node) {
    return search->is_astar ? settle_by_bound(search, node) : settle_by_score(search, node);
}

HbStatus hb_expand_node(HbSearch *search, HbGraphNode node) {
    if (search->is_astar) return expand_by_bound(search, node);
    return expand_by_score(search, node, *hb_node_total(&search->graph, node), false);
}

HbStatus hb_settle_until(HbSearch *search, size_t count) {
    HbGraphNode node;
    while (search->is_astar && search->settled_count < count) {
        HB_TRY(settle_by_bound(search, &node));
        HB_TRY(expand_by_bound(search, node));
    }
    while (search->settled_count < count) {
        HB_TRY(settle_by_score(search, &node));
        HB_TRY(search->wants_only_totals
                   ? expand_by_total(search, node)
                   : expand_by_score(search, node, *hb_node_total(&search->graph, node), false));
    }
    return HB_OK;
}

/* Aiming at goals ------------------------------------------------------------------------------ */

/* Both searches keep to the same line, so that they meet. */
static void aim_at_goal(HbGoalSearch *run, HbCell goal) {
    const HbCell start = run->trip.start;
    const HbCell end = hb_nearest_copy(&run->board->rules.wrap, start, goal);
    run->ahead.aim = goal;
    run->behind.aim = start;
    run->ahead.line = run->behind.line = hb_subtract(end, start);
}

/* Of the nearest goals, at the one that sorts first. Also sees whether entering each goal uses up
 * the turn. */
static HbStatus aim_at_nearest_goal(HbGoalSearch *run, int64_t *steps) {
    const HbRules *rules = &run->board->rules;
    const HbTrip *trip = &run->trip;
    bool are_stops = rules->per_turn > 0 && trip->last_facing == HB_NO_DIR && !rules->footprint;
    HbCell nearest = trip->start;
    *steps = INT64_MAX;
    for (size_t i = 0; i < trip->goals.count; i++) {
        const HbCell goal = hb_sorted_cell(&trip->goals, i);
        const int64_t way = hb_wrap_distance(&rules->wrap, trip->start, goal);
        if (are_stops) HB_TRY(hb_view_get(&run->board->stops, goal, 0, &are_stops, NULL));
        HB_TRY(hb_tick(run->context, 1));
        if (way >= *steps) continue;
        nearest = goal;
        *steps = way;
    }
    run->ahead.ends_with_turn = are_stops;
    aim_at_goal(run, nearest);
    return HB_OK;
}

/* The route index bounds the way to one goal, where no rule makes a step cheaper than its cell. */
static HbStatus open_route_index(HbGoalSearch *run, int64_t steps) {
    enum {
        STEPS_TO_REPAY_INDEX = 100
    };
    const HbRules *rules = &run->board->rules;
    if (!rules->costs->index || run->trip.goals.count > 1 || rules->link_count || rules->roads ||
        rules->pace.count || rules->overspend != HB_OVERSPEND_NEVER || hb_wraps(&rules->wrap) ||
        (run->is_brief && steps < STEPS_TO_REPAY_INDEX))
        return HB_OK;
    run->ahead.index_share = rules->directions > HB_DIRS ? HB_SHORT_STRIDE : 1;
    return hb_open_index_bounds(&run->ahead.index, run->context, rules->costs, run->ahead.aim);
}

/* The least step may be one along a road, or on far cheaper ground than the goal's. Where a route
 * is all steps that cost at least their cells, two of them can be bounded better. */
static HbStatus find_step_excesses(HbGoalSearch *run, double least_entry, double step) {
    const HbRules *rules = &run->board->rules;
    HbHeuristic *ahead = &run->ahead;
    ahead->last_step_excess = ahead->off_road_excess = 0;
    if (run->trip.goals.count > 1 || run->trip.facing != HB_NO_DIR || rules->link_count ||
        rules->heights || rules->directions > HB_DIRS || ahead->geometry.terms.counted > 0 ||
        rules->overspend != HB_OVERSPEND_NEVER)
        return HB_OK;
    bool has_road = false;
    bool has_cost = false;
    double cost = least_entry;
    HB_TRY(hb_view_get(&run->board->roads, ahead->aim, 0, &has_road, NULL));
    HB_TRY(hb_view_get(&run->board->costs, ahead->aim, 0, &has_cost, &cost));
    ahead->off_road_excess = least_entry - step;
    ahead->last_step_excess = has_road ? 0 : hb_lower(hb_higher(cost - step, 0), 1e280);
    return HB_OK;
}

/* Steps are counted where overspending makes their costs no bound, and on an endless board where
 * they leave the same points unused in every turn. */
static double step_to_count(const HbRules *rules, double step) {
    const bool wastes = hb_is_endless(rules) && rules->per_turn != floor(rules->per_turn);
    return wastes || rules->overspend == HB_OVERSPEND_ALWAYS ? fmin(step, rules->per_turn) : 0;
}

HbStatus hb_aim_ahead(HbGoalSearch *run) {
    enum {
        LINKS_FOR_EACH_CELL = 16
    };
    const HbRules *rules = &run->board->rules;
    const HbTrip *trip = &run->trip;
    HbHeuristic *ahead = &run->ahead;
    ahead->trip = *trip;
    ahead->index.rows = NULL;
    ahead->backward = NULL;
    ahead->revision++;
    run->behind.geometry.rules = NULL;
    run->backward.heuristic = NULL;

    int64_t steps = 0;
    double least_entry = 1;
    HB_TRY(aim_at_nearest_goal(run, &steps));
    if (rules->costs) {
        HB_TRY(hb_least_cost(run->context, rules, run->is_brief ? 0 : steps, &least_entry));
        HB_TRY(open_route_index(run, steps));
    }
    const double step = hb_least_step_cost(rules, least_entry);
    const double counted = step_to_count(rules, step);
    HbBoundTerms terms = {.origin = trip->start,
                          .step = fmin(step, hb_least_charge(rules, counted, step)),
                          .counted = counted,
                          .free_price = run->free_price,
                          .keeps_all = run->keeps_all_targets,
                          .facing = trip->last_facing};
    if (trip->facing != HB_NO_DIR)
        terms.pivot =
            rules->pivot > 0 ? hb_least_charge(rules, counted, rules->pivot) : run->free_price;
    /* Setting up takes time for every link, which among very many a short route does not repay. */
    if ((int64_t)rules->link_count / LINKS_FOR_EACH_CELL > (steps + 1) * (steps + 1) &&
        isfinite(terms.pivot))
        terms.step = terms.pivot = 0;
    HB_TRY(hb_start_geometric_bound(&ahead->geometry, run->context, rules, terms, &trip->goals));
    return find_step_excesses(run, least_entry, step);
}

HbStatus hb_aim_behind(HbGoalSearch *run) {
    if (run->behind.geometry.rules) return HB_OK;
    HbBoundTerms terms = run->ahead.geometry.terms;
    terms.origin = run->ahead.aim;
    terms.is_backward = true;
    terms.facing = run->trip.facing;
    run->behind.trip = run->trip;
    HbPair room;
    const HbSortedCells start = hb_only_cell(run->trip.start, &room);
    HB_TRY(hb_start_geometric_bound(&run->behind.geometry, run->context, &run->board->rules, terms,
                                    &start));
    hb_make_consistent(&run->behind.geometry);
    return HB_OK;
}

HbGraphKind hb_goal_graph_kind(const HbGoalSearch *run) {
    return (HbGraphKind){.has_facing = run->trip.facing != HB_NO_DIR,
                         .counted = run->ahead.geometry.terms.counted,
                         .has_start = true,
                         .start = run->trip.start,
                         .facing = (int32_t)hb_max(run->trip.facing, 0),
                         .free_price = run->free_price,
                         .always_rises = hb_is_endless(&run->board->rules)};
}

/* The backward search -------------------------------------------------------------------------- */

/* Whether a route may end at a node of a goal's cell. */
static HbStatus can_end_at(const HbTrip *trip, HbGraph *graph, HbGraphNode node, bool *can_end) {
    HbStance stance = 0;
    HB_TRY(hb_read_stance(graph, node, &stance));
    /* A unit of one cell may turn where it starts, whatever is there. */
    if (!graph->footprint.count && hb_same_cell(hb_axial_cell(hb_node_cell(node)), trip->start))
        stance |= HB_HAS_ROOM;
    *can_end = (stance & (HB_HAS_ROOM | HB_CANNOT_STAY)) == HB_HAS_ROOM &&
               (trip->last_facing == HB_NO_DIR || trip->last_facing == hb_node_state(node));
    return HB_OK;
}

static HbStatus start_backward_search(HbGoalSearch *run) {
    HbSearch *search = &run->backward;
    const HbSortedCells *goals = &run->trip.goals;
    HbGraphKind kind = hb_goal_graph_kind(run);
    kind.is_backward = true;
    HB_TRY(hb_aim_behind(run));
    *search =
        (HbSearch){.heuristic = &run->behind, .is_astar = true, .counts_origins = goals->count > 1};
    HB_TRY(hb_open_graph(&search->graph, run->context, run->board, kind));
    HB_TRY(hb_start_search(search, 0, HUGE_VAL));
    for (size_t i = 0; i < goals->count; i++) {
        for (int32_t state = 0; state < search->graph.states; state++) {
            HbGraphNode node;
            bool can_end = false;
            HB_TRY(hb_read_node(&search->graph, hb_sorted_cell(goals, i), state, &node));
            HB_TRY(can_end_at(&run->trip, &search->graph, node, &can_end));
            HB_TRY(hb_tick(run->context, 4));
            if (!can_end) continue;
            *hb_node_total(&search->graph, node) = 0;
            if (search->counts_origins) HB_TRY(set_node_count(&search->graph, node, (uint32_t)i));
            HB_TRY(settle_node(search, node));
            HB_TRY(expand_by_bound(search, node));
        }
    }
    return HB_OK;
}

HbStatus hb_search_backward(HbGoalSearch *run, size_t nodes, double known) {
    HbSearch *search = &run->backward;
    HbHeuristic *ahead = &run->ahead;
    if (!search->heuristic) HB_TRY(start_backward_search(run));
    const HbStatus status = hb_settle_until(search, nodes);
    if (status != HB_DONE) HB_TRY(status);
    ahead->backward_level = status == HB_DONE ? HUGE_VAL : search->level;
    ahead->backward = ahead->backward_level > known ? search : NULL;
    ahead->revision += ahead->backward != NULL;
    /* The goal that it has come from most lately is the one that looks best. */
    if (status == HB_OK && search->counts_origins && search->latest.tile)
        aim_at_goal(run, hb_sorted_cell(&run->trip.goals, hb_node_count(search->latest)));
    return HB_OK;
}

/* The search for a goal ------------------------------------------------------------------------ */

enum {
    /* The backward search first runs when so many nodes are settled, and more for each goal. */
    NODES_BEFORE_BACKWARD = 64,
    NODES_FOR_EACH_GOAL = 8,
    /* On a board that has an end it starts later, unless the search is brief, and gets one node for
     * so many of the forward search's. */
    NODES_BEFORE_BACKWARD_IF_BOUNDED = 512,
    NODES_FOR_EACH_BACKWARD = 32,
    /* Aiming takes time for every goal, and very many may tie. */
    MOST_AIMS = 8
};

/* Starts the forward search, or starts it over. Its first level is the least bound of any first
 * move, so that those are steered like all later ones. */
static HbStatus set_out_for_goal(HbGoalSearch *run) {
    HbSearch *search = &run->forward;
    HbGraph *graph = &search->graph;
    const double spent = run->board->rules.spent;
    *search = (HbSearch){
        .heuristic = &run->ahead, .is_astar = true, .settled_count = search->settled_count};
    HB_TRY(hb_open_graph(graph, run->context, run->board, hb_goal_graph_kind(run)));
    HbGraphNode start;
    double lowest = DBL_MAX;
    HB_TRY(hb_read_node(graph, run->trip.start, graph->kind.facing, &start));
    HB_TRY(hb_list_moves(graph, start, spent, HUGE_VAL, false));
    for (size_t i = 0; i < graph->moves.count; i++) {
        double bound = 0;
        const HbMove *move = &graph->moves.items[i];
        HB_TRY(hb_node_bound(&run->ahead, move->to, move->total, &bound));
        lowest = fmin(lowest, bound);
    }
    HB_TRY(hb_start_search(search, hb_higher(lowest, 0), run->budget));
    *hb_node_total(graph, start) = spent;
    HB_TRY(settle_node(search, start));
    return expand_by_bound(search, start);
}

static HbStatus give_backward_its_share(HbGoalSearch *run) {
    const bool is_endless = hb_is_endless(&run->board->rules);
    const int64_t settled = (int64_t)run->forward.settled_count;
    /* The two count against one limit. */
    const size_t nodes = (size_t)hb_min(settled / (is_endless ? 1 : NODES_FOR_EACH_BACKWARD),
                                        run->context->host->cell_limit - settled);
    const HbCell aim = run->ahead.aim;
    /* Consulting it for every node takes time, which a board with an end seldom repays. */
    const double known = is_endless ? 0 : run->forward.level - run->board->rules.spent;
    HB_TRY(hb_search_backward(run, nodes + run->trip.goals.count, known));
    /* A search on open ground that has run toward the wrong goal does best to start over. */
    if (!is_endless || run->goal.tile || hb_same_cell(aim, run->ahead.aim)) return HB_OK;
    return set_out_for_goal(run);
}

/* Settles nodes until one is a goal. The backward search goes on each time that they have doubled.
 */
static HbStatus settle_next_goal(HbGoalSearch *run, size_t *next_share, HbGraphNode *node) {
    HbSearch *search = &run->forward;
    for (;;) {
        const size_t count = search->settled_count;
        run->gave_up = count >= run->most_nodes;
        if (run->gave_up) return HB_DONE;
        HB_TRY(hb_check_cells(run->context, (int64_t)(count + run->backward.settled_count)));
        if (count >= *next_share) {
            HB_TRY(give_backward_its_share(run));
            *next_share = 2 * count;
        }
        HB_TRY(settle_by_bound(search, node));
        const HbCell cell = hb_axial_cell(hb_node_cell(*node));
        bool is_goal = hb_is_listed(&run->trip.goals, cell);
        if (is_goal) HB_TRY(can_end_at(&run->trip, &search->graph, *node, &is_goal));
        if (is_goal) return HB_OK;
        if (run->ahead.geometry.terms.step == 0 && count % HB_TILE_CELLS == 0)
            hb_forecast_flood(run->board, run->trip.start, run->ahead.aim, cell, (int64_t)count);
        HB_TRY(expand_by_bound(search, *node));
    }
}

/* After the first goal, the search goes on for those that sort before it and cost no more. */
static HbStatus settle_goals(HbGoalSearch *run) {
    HbSortedCells *goals = &run->trip.goals;
    HbSearch *search = &run->forward;
    size_t next_share = hb_is_endless(&run->board->rules) || run->is_brief
                            ? NODES_BEFORE_BACKWARD
                            : NODES_BEFORE_BACKWARD_IF_BOUNDED;
    next_share += NODES_FOR_EACH_GOAL * goals->count;
    for (int32_t aims = 1;; aims++) {
        HbGraphNode node;
        HB_TRY(settle_next_goal(run, &next_share, &node));
        const double total = *hb_node_total(&search->graph, node);
        if (run->goal.tile && !hb_is_as_cheap(total, *hb_node_total(&search->graph, run->goal)))
            return HB_OK;
        run->goal = node;
        run->goal_index = hb_seek_listed(goals, hb_axial_cell(hb_node_cell(node)));
        if (!run->wants_first || run->goal_index == 0) return HB_OK;
        goals->count = run->goal_index;
        search->budget = fmin(search->budget, total + total * HB_ROUNDING);
        /* The backward search may still come from goals that have been dropped. */
        run->backward.counts_origins = false;
        if (aims < MOST_AIMS) HB_TRY(hb_aim_ahead(run));
        HB_TRY(expand_by_bound(search, node));
    }
}

HbStatus hb_search_for_goal(HbGoalSearch *run) {
    HB_TRY(hb_aim_ahead(run));
    HB_TRY(set_out_for_goal(run));
    const HbStatus status = settle_goals(run);
    if (status != HB_DONE) return status;
    if (run->goal.tile || run->gave_up) return HB_OK;
    /* Within a budget, a total that overflows is merely too high. */
    if (isinf(run->budget) && run->backward.has_overflowed) return hb_refuse_overflow(run->context);
    return hb_check_overflow(&run->forward);
}
