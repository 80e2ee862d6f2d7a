/* The one route, as docs/reference/moving.md defines it: from the goal backward, each node's
 * predecessor is the first, in a fixed order, of those from which a move gives the node its score.
 *
 * That needs the least total of every predecessor that is tried. A* leaves many of them in doubt,
 * since on open ground it settles only a strip of the nodes that tie, and settling them all would
 * cover the whole parallelogram between the two ends. So each doubt is resolved as it comes up, by
 * a depth-first search backward from that node. It soon ends, because with a consistent heuristic
 * no way that A* has missed has a bound below A*'s last level.
 *
 * With facing, geometry is not enough to end it soon: one rock can cost a pivot to all the cells of
 * a wide area. Two things tell the search that early. A *gate* is a node, on a ring about the
 * start, that a cheapest route may pass: its total allows for all that lies inside. And a way with
 * no pivot to spare must have turned at one *corner*, which is asked about first.
 *
 * Most routes have no free move, and totals alone then decide. If the trace meets one, the search
 * is made again, by Dijkstra's method, which counts them. It leaves out every node whose bound is
 * above the route's total. That is still too many on an endless board, where it is first tried
 * whether a tiny price for each free move gives a route of the same total. */
#include "core/search/general/general.h"

#include "core/grid/lattice.h"

/* A question for the depth-first search: has this node a way, better than the one known, that comes
 * by `limit`? The answer is passed on along `move`, to the node of an earlier question. */
typedef struct Doubt {
    HbGraphNode node;
    double limit;
    double cost;    /* of that move */
    uint32_t asker; /* its own index if there is none */
    uint8_t kind;   /* of that move */
    bool is_expanded;
} Doubt;

typedef struct Gate {
    HbTarget place;
    double total;
} Gate;

typedef HB_ARRAY(HbMove) TracedMoves;

typedef struct Tracer {
    HbGoalSearch *run;
    HbSearch *search; /* whose totals it goes by */
    HbGraph *graph;
    const HbRules *rules;
    HbGraphNode start;
    bool has_doubts;
    size_t next_share;   /* the count of settled nodes at which A* next goes on */
    double level, grain; /* A*'s last level, and the least gap that counts at that size */
    HB_ARRAY(Doubt) doubts;
    bool has_corners;
    HB_ARRAY(Gate) gates;
    int64_t gate_radius;                    /* 0 until they are all known */
    TracedMoves before_doubt, before_route; /* predecessors, in order */
    TracedMoves route;                      /* from the goal backward; `to` is each move's end */
} Tracer;

/* The functions here give HB_DONE where totals alone cannot decide. */

/* Predecessors --------------------------------------------------------------------------------- */

/* Where a predecessor comes in the order: nearest the line, then by cell, facing and direction. */
typedef struct TraceRank {
    int64_t of[5];
} TraceRank;

static TraceRank rank_of_move(const Tracer *tracer, const HbMove *move) {
    const HbHeuristic *ahead = &tracer->run->ahead;
    const HbCell start = ahead->trip.start;
    const HbCell cell = hb_copy_near(&tracer->rules->wrap, ahead->geometry.sure_steps, start,
                                     hb_axial_cell(hb_node_cell(move->to)));
    return (TraceRank){{hb_abs(hb_lattice_cross(hb_subtract(cell, start), ahead->line)),
                        hb_cell_id(cell), hb_node_state(move->to),
                        move->dir == HB_NO_DIR ? HB_DIRS : move->dir,
                        (int64_t)(hb_double_bits(move->cost) & INT64_MAX)}};
}

static bool ranks_before(const TraceRank *rank, const TraceRank *other) {
    size_t i = 0;
    while (i + 1 < HB_COUNT_OF(rank->of) && rank->of[i] == other->of[i])
        i++;
    return rank->of[i] < other->of[i];
}

static void swap_moves(HbMove *a, HbMove *b) {
    const HbMove swapped = *a;
    *a = *b;
    *b = swapped;
}

/* Moves the first of the moves, by rank, to their front. */
static void put_first_in_front(const Tracer *tracer, HbMove *moves, size_t count) {
    if (count < 2) return;
    size_t first = 0;
    TraceRank best = rank_of_move(tracer, moves);
    for (size_t i = 1; i < count; i++) {
        const TraceRank rank = rank_of_move(tracer, &moves[i]);
        if (!ranks_before(&rank, &best)) continue;
        best = rank;
        first = i;
    }
    swap_moves(moves, &moves[first]);
}

/* Each move's `to` is where it starts. */
static HbStatus list_predecessors(Tracer *tracer, HbGraphNode node, TracedMoves *moves) {
    HbGraph *graph = tracer->graph;
    HB_TRY(hb_list_moves_into(graph, node));
    HB_TRY(HB_RESERVE(graph->tiles.context, *moves, graph->moves.count + 1));
    moves->count = graph->moves.count;
    memcpy(moves->items, graph->moves.items, moves->count * sizeof *moves->items);
    return hb_tick(graph->tiles.context, 4 + (int64_t)moves->count);
}

/* Sets `move->total` to the total at `to` after the move from a node at `total`, or to infinity. */
static HbStatus try_move(HbGraph *graph, HbGraphNode from, double total, HbGraphNode to,
                         HbMove *move) {
    move->total = HUGE_VAL;
    if (isinf(total)) return HB_OK;
    HB_TRY(hb_make_move(graph, from, total, to, move));
    for (size_t i = 0; i < graph->moves.count; i++)
        if (hb_same_node(graph->moves.items[i].to, to)) move->total = graph->moves.items[i].total;
    return HB_OK;
}

/* Resolving doubts ----------------------------------------------------------------------------- */

/* The latest total at which a move can start, and still come to `to` by `limit`. */
static HbStatus latest_start(Tracer *tracer, HbGraphNode to, double limit, HbMove move,
                             double *start) {
    const HbRules *rules = tracer->rules;
    *start = limit - (move.cost > 0 ? move.cost : tracer->graph->kind.free_price);
    if (rules->per_turn == 0 || move.cost == 0) return HB_OK;
    HbStance stance = 0;
    HB_TRY(hb_read_stance(tracer->graph, to, &stance));
    const bool is_held = stance & (move.kind == HB_PIVOT ? HB_PIVOTS_INTO_STOP : HB_IS_STOPPED);
    const double last_end = hb_turns_past(rules, limit) * rules->per_turn;
    if (!is_held && *start >= last_end - HB_TURN_MARGIN * rules->per_turn) return HB_OK;
    /* It must be made within the turn before. */
    *start =
        last_end - (rules->overspend == HB_OVERSPEND_ALWAYS ? tracer->grain
                                                            : hb_lower(move.cost, rules->per_turn));
    return HB_OK;
}

/* Whether every way is straight legs and pivots on a plane, as gates and corners need. */
static bool goes_by_legs(const Tracer *tracer) {
    const HbGoalSearch *run = tracer->run;
    return run->trip.facing != HB_NO_DIR && isfinite(run->behind.geometry.terms.pivot) &&
           !run->board->rules.link_count && !hb_wraps(&run->board->rules.wrap);
}

/* Whether a way that geometry allows, begun at `total`, may end by `limit`. */
static bool may_come_by(const Tracer *tracer, double total, double way, double limit) {
    return !isinf(way) && hb_least_total(tracer->rules, tracer->graph->kind.counted, total, way) <=
                              limit + tracer->grain / 2;
}

/* The same by any gate, for a cell beyond them. The one that served last is tried first. */
static bool may_come_by_gate(Tracer *tracer, HbCell cell, int32_t facing, double limit) {
    Gate *gates = tracer->gates.items;
    if (!tracer->gate_radius || hb_distance(tracer->run->trip.start, cell) <= tracer->gate_radius)
        return true;
    for (size_t i = 0; i < tracer->gates.count; i++) {
        const Gate gate = gates[i];
        const double way =
            hb_bound_by_target(&tracer->run->behind.geometry, cell, facing, &gate.place);
        if (!may_come_by(tracer, gate.total, way, limit)) continue;
        gates[i] = gates[0];
        gates[0] = gate;
        return true;
    }
    return false;
}

/* Lowers `*limit` to just below the node's known total, and says whether a way may come by then. */
static HbStatus is_in_doubt(Tracer *tracer, HbGraphNode node, double *limit, bool *in_doubt) {
    HbGoalSearch *run = tracer->run;
    *limit = hb_lower(*limit, *hb_node_total(tracer->graph, node) - tracer->grain);
    *in_doubt = false;
    const double *answered = node.tile->notes;
    if (*limit < tracer->rules->spent || (answered && *limit < answered[node.index])) return HB_OK;
    double bound = 0;
    HB_TRY(hb_node_bound(&run->ahead, node, *limit, &bound));
    if (bound < tracer->level - tracer->grain / 2 || isinf(bound)) return HB_OK;
    const int32_t facing = run->trip.facing == HB_NO_DIR ? HB_NO_DIR : hb_node_state(node);
    const HbCell cell = hb_axial_cell(hb_node_cell(node));
    const double way = hb_geometric_bound(&run->behind.geometry, cell, facing);
    *in_doubt = may_come_by(tracer, tracer->rules->spent, way, *limit) &&
                may_come_by_gate(tracer, cell, facing, *limit);
    return HB_OK;
}

/* Lowers the total of `to`, if the move from the other node gives less. */
static HbStatus relax_move(Tracer *tracer, HbGraphNode from, HbGraphNode to, HbMove move) {
    HbGraph *graph = tracer->graph;
    HB_TRY(try_move(graph, from, *hb_node_total(graph, from), to, &move));
    return move.total < *hb_node_total(graph, to) ? hb_open_node(tracer->search, to, move.total)
                                                  : HB_OK;
}

/* Keeps the moves into a node, which must come by `limit`, whose starts are in doubt. Each one's
 * total becomes its start's own limit. */
static HbStatus keep_doubtful_moves(Tracer *tracer, HbGraphNode node, double limit,
                                    TracedMoves *moves) {
    size_t kept = 0;
    for (size_t i = 0; i < moves->count; i++) {
        HbMove move = moves->items[i];
        bool in_doubt = false;
        HB_TRY(latest_start(tracer, node, limit, move, &move.total));
        const bool is_free = !(limit - move.total > tracer->grain / 2);
        HB_TRY(is_in_doubt(tracer, move.to, &move.total, &in_doubt));
        if (in_doubt && is_free) return HB_DONE;
        if (in_doubt) moves->items[kept++] = move;
    }
    moves->count = kept;
    return HB_OK;
}

/* Takes what the predecessors are known to give, and asks about those that might give less. The
 * first in order is asked first, since the route will probably go that way. */
static HbStatus expand_doubt(Tracer *tracer, uint32_t index) {
    HbContext *context = tracer->graph->tiles.context;
    const Doubt doubt = tracer->doubts.items[index];
    TracedMoves *moves = &tracer->before_doubt;
    HB_TRY(hb_check_cells(context, (int64_t)++tracer->search->settled_count));
    HB_TRY(list_predecessors(tracer, doubt.node, moves));
    for (size_t i = 0; i < moves->count; i++)
        HB_TRY(relax_move(tracer, moves->items[i].to, doubt.node, moves->items[i]));
    const double known = *hb_node_total(tracer->graph, doubt.node);
    HB_TRY(keep_doubtful_moves(tracer, doubt.node, hb_lower(doubt.limit, known - tracer->grain),
                               moves));
    put_first_in_front(tracer, moves->items, moves->count);
    /* A pivot can hide in a turn's spare points, but a route, with its least totals, seldom has
     * one. */
    for (size_t i = 1; tracer->rules->per_turn > 0 && i < moves->count; i++)
        if (moves->items[0].kind == HB_PIVOT) swap_moves(moves->items, &moves->items[i]);
    for (size_t i = moves->count; i > 0; i--) {
        const HbMove *move = &moves->items[i - 1];
        HB_PUSH(context, tracer->doubts,
                (Doubt){move->to, move->total, move->cost, index, (uint8_t)move->kind, false});
    }
    return HB_OK;
}

/* Doubts can fill a wide area that no cheapest way enters, and the nodes that do tie may then be
 * few. So A* gets as much work again as the doubts have had. If it runs out, no doubt is left. */
static HbStatus settle_some_ties(Tracer *tracer) {
    HbSearch *search = tracer->search;
    const HbStatus status =
        hb_settle_until(search, search->settled_count + search->settled_count / 3);
    tracer->next_share = search->settled_count + search->settled_count / 2;
    if (status != HB_DONE) return status;
    tracer->has_doubts = false;
    tracer->doubts.count = 0;
    return HB_OK;
}

/* The number of steps that any way must have made straight ahead, to come to a node by the doubt's
 * limit. If it could not have pivoted last on the node's cell, it could not on any before it
 * either, back to where the leg meets one from the start. */
static int64_t steps_from_corner(const Tracer *tracer, const Doubt *doubt) {
    const HbGeometricBound *behind = &tracer->run->behind.geometry;
    const HbCell cell = hb_axial_cell(hb_node_cell(doubt->node));
    const HbCell shift = hb_subtract(cell, tracer->run->trip.start);
    const int32_t facing = hb_node_state(doubt->node);
    const HbCell ahead = hb_direction(facing);
    int64_t steps = 0;
    for (int32_t turn = 1; turn < HB_DIRS; turn += HB_DIRS - 2) {
        const int32_t before = (facing + turn) % HB_DIRS;
        const double way = hb_geometric_bound(behind, cell, before) + behind->targets.pivot;
        if (tracer->rules->spent + way <= doubt->limit + tracer->grain) return 0;
        const int64_t sign = hb_lattice_cross(ahead, hb_direction(before));
        if (sign * hb_lattice_cross(ahead, shift) > 0)
            steps = hb_max(sign * hb_lattice_cross(shift, hb_direction(before)), 0);
    }
    return steps;
}

/* For a node in doubt: clears `is_expanded` if no way passes its corner in time. If that is itself
 * in doubt, it sets `*corner` to the question to ask first. */
static HbStatus check_corner(Tracer *tracer, Doubt *doubt, Doubt *corner) {
    const int64_t steps = tracer->has_corners ? steps_from_corner(tracer, doubt) : 0;
    if (!steps) return HB_OK;
    const int32_t facing = hb_node_state(doubt->node);
    const HbCell cell = hb_subtract(hb_axial_cell(hb_node_cell(doubt->node)),
                                    hb_scale(hb_direction(facing), steps));
    const double limit = doubt->limit - tracer->run->behind.geometry.targets.step * (double)steps;
    Doubt question = {.limit = limit, .asker = (uint32_t)tracer->doubts.count};
    HbStance stance = 0;
    bool in_doubt = false;
    HB_TRY(hb_read_node(tracer->graph, cell, facing, &question.node));
    if (*hb_node_total(tracer->graph, question.node) <= limit + tracer->grain) return HB_OK;
    HB_TRY(hb_read_stance(tracer->graph, question.node, &stance));
    if (stance & HB_HAS_ROOM)
        HB_TRY(is_in_doubt(tracer, question.node, &question.limit, &in_doubt));
    if (in_doubt) *corner = question;
    doubt->is_expanded = false;
    return HB_OK;
}

/* Gives a doubt's asker what is known so far, and lowers the doubt's limit to what could still help
 * that. */
static HbStatus report_to_asker(Tracer *tracer, uint32_t index) {
    Doubt *doubt = &tracer->doubts.items[index];
    if (doubt->asker == index) return HB_OK;
    const Doubt *asker = &tracer->doubts.items[doubt->asker];
    const HbMove move = {.cost = doubt->cost, .kind = (HbMoveKind)doubt->kind};
    HB_TRY(relax_move(tracer, doubt->node, asker->node, move));
    const double known = *hb_node_total(tracer->graph, asker->node);
    double latest = 0;
    HB_TRY(latest_start(tracer, asker->node, hb_lower(asker->limit, known - tracer->grain), move,
                        &latest));
    doubt->limit = hb_lower(doubt->limit, latest);
    return HB_OK;
}

/* Begins on the last doubt, or drops it if it has been settled in the meantime. */
static HbStatus begin_doubt(Tracer *tracer, uint32_t last) {
    Doubt *doubt = &tracer->doubts.items[last];
    Doubt corner = {0};
    HB_TRY(report_to_asker(tracer, last));
    HB_TRY(is_in_doubt(tracer, doubt->node, &doubt->limit, &doubt->is_expanded));
    if (doubt->is_expanded) HB_TRY(check_corner(tracer, doubt, &corner));
    if (corner.node.tile) {
        HB_PUSH(tracer->graph->tiles.context, tracer->doubts, corner);
    } else if (doubt->is_expanded) {
        HB_TRY(expand_doubt(tracer, last));
    } else {
        tracer->doubts.count--;
    }
    return tracer->search->settled_count >= tracer->next_share ? settle_some_ties(tracer) : HB_OK;
}

/* Afterwards the node's total is its least, unless that is above `limit`. A node's note is a limit
 * below which that is known to hold. */
static HbStatus resolve_doubt(Tracer *tracer, HbGraphNode node, double limit) {
    HB_PUSH(tracer->graph->tiles.context, tracer->doubts, (Doubt){.node = node, .limit = limit});
    while (tracer->doubts.count) {
        const uint32_t last = (uint32_t)tracer->doubts.count - 1;
        const Doubt *doubt = &tracer->doubts.items[last];
        if (!doubt->is_expanded) {
            HB_TRY(begin_doubt(tracer, last));
            continue;
        }
        void *answered = NULL;
        HB_TRY(hb_node_notes(tracer->graph, doubt->node, sizeof(double), &answered));
        *(double *)answered = hb_higher(*(double *)answered, doubt->limit + tracer->grain / 2);
        HB_TRY(report_to_asker(tracer, last));
        tracer->doubts.count--;
    }
    return HB_OK;
}

/* Tracing -------------------------------------------------------------------------------------- */

/* The highest total that ties with this one. */
static double highest_tie(const Tracer *tracer, double total) {
    const bool is_exact = total == floor(total) && hb_is_endless(tracer->rules);
    return total + hb_lower(total * HB_ROUNDING, is_exact ? 0.25 : HUGE_VAL);
}

/* Whether a move, whose `to` is where it starts, gives a node its score. */
static HbStatus gives_score(Tracer *tracer, HbGraphNode node, HbMove *move, bool *gives) {
    HbGraph *graph = tracer->graph;
    const HbRules *rules = tracer->rules;
    const double total = *hb_node_total(graph, node);
    *gives = false;
    /* A unit goes on from a crossing in the same turn. */
    if (graph->crossings.count && isinf(*hb_node_total(graph, move->to)))
        move->to = hb_node_in_turn(
            graph, move->to, hb_turns_past(rules, total - 3 * HB_TURN_MARGIN * rules->per_turn));
    if (!move->to.tile) return HB_OK;
    const double before = *hb_node_total(graph, move->to);
    const double least_added = rules->overspend == HB_OVERSPEND_NEVER ? move->cost : 0;
    if (before + least_added > total + hb_tie_margin(total) + 2 * HB_TURN_MARGIN * rules->per_turn)
        return HB_OK;
    HB_TRY(try_move(graph, move->to, before, node, move));
    if (!hb_is_as_cheap(move->total, total)) return HB_OK;
    const bool is_free = hb_is_as_cheap(move->total, before);
    if (tracer->search->is_astar && is_free) return HB_DONE;
    HbMove made = *move;
    made.to = node;
    const uint32_t count = hb_count_after(move->to, before, &made);
    *gives = count == hb_node_count(node) && (before < total || count > hb_node_count(move->to));
    return HB_OK;
}

/* Keeps the moves into a node that give it its score, or may do so. */
static HbStatus keep_likely_moves(Tracer *tracer, HbGraphNode node, TracedMoves *moves) {
    const double limit = highest_tie(tracer, *hb_node_total(tracer->graph, node));
    size_t kept = 0;
    for (size_t i = 0; i < moves->count; i++) {
        HbMove move = moves->items[i];
        bool is_likely = false;
        const HbStatus status = gives_score(tracer, node, &move, &is_likely);
        if (status != HB_DONE) HB_TRY(status);
        if (!is_likely && status == HB_OK && tracer->has_doubts) {
            HB_TRY(latest_start(tracer, node, limit, move, &move.total));
            HB_TRY(is_in_doubt(tracer, move.to, &move.total, &is_likely));
        }
        if (is_likely || status == HB_DONE) moves->items[kept++] = moves->items[i];
    }
    moves->count = kept;
    return HB_OK;
}

/* Adds the route's move into a node, and steps back to where that starts. */
static HbStatus trace_one_move(Tracer *tracer, HbGraphNode *node) {
    HbContext *context = tracer->graph->tiles.context;
    TracedMoves *moves = &tracer->before_route;
    const double limit = highest_tie(tracer, *hb_node_total(tracer->graph, *node));
    HB_TRY(list_predecessors(tracer, *node, moves));
    /* Among a few moves in doubt, the first that is tried usually serves. */
    if (!tracer->has_doubts || moves->count > HB_DIRS)
        HB_TRY(keep_likely_moves(tracer, *node, moves));
    for (size_t i = 0; i < moves->count; i++) {
        put_first_in_front(tracer, moves->items + i, moves->count - i);
        HB_TRY(hb_tick(context, (int64_t)(moves->count - i)));
        HbMove move = moves->items[i];
        if (tracer->has_doubts) {
            HB_TRY(latest_start(tracer, *node, limit, move, &move.total));
            HB_TRY(resolve_doubt(tracer, move.to, move.total));
        }
        bool gives = false;
        HB_TRY(gives_score(tracer, *node, &move, &gives));
        if (!gives) continue;
        const HbGraphNode before = move.to;
        move.to = *node;
        *node = before;
        HB_PUSH(context, tracer->route, move);
        return hb_check_cells(context, (int64_t)tracer->route.count);
    }
    return HB_DONE;
}

/* Where any last facing will do, it is the lowest that has the goal's score. */
static HbStatus choose_last_facing(Tracer *tracer, HbGraphNode *goal) {
    HbGraph *graph = tracer->graph;
    const double total = *hb_node_total(graph, *goal);
    if (tracer->run->trip.last_facing != HB_NO_DIR) return HB_OK;
    for (int32_t state = 0; state < hb_node_state(*goal); state++) {
        const HbGraphNode node = hb_node(hb_node_cell(*goal), state);
        HbStance stance = 0;
        HB_TRY(hb_read_stance(graph, node, &stance));
        if (stance & HB_CANNOT_STAY) continue;
        if (tracer->has_doubts) HB_TRY(resolve_doubt(tracer, node, highest_tie(tracer, total)));
        if (hb_is_as_cheap(*hb_node_total(graph, node), total) &&
            hb_node_count(node) == hb_node_count(*goal))
            *goal = node;
    }
    return HB_OK;
}

/* The latest total from which a way that geometry allows may end by `limit`, or a little more. */
static double latest_to_come_by(const Tracer *tracer, double way, double limit) {
    if (tracer->graph->kind.counted == 0) return limit - way + tracer->grain;
    double early = 0;
    double late = limit;
    for (int32_t i = 0; i < 40; i++) {
        const double middle = (early + late) / 2;
        *(may_come_by(tracer, middle, way, limit) ? &early : &late) = middle;
    }
    return late;
}

/* Lists a node as a gate, if a route of this total may pass it. */
static HbStatus try_gate(Tracer *tracer, HbCell cell, int32_t facing, double total) {
    const double way = hb_geometric_bound(&tracer->run->ahead.geometry, cell, facing);
    const double limit = latest_to_come_by(tracer, way, highest_tie(tracer, total));
    HbGraphNode node;
    HbStance stance = 0;
    HB_TRY(hb_read_node(tracer->graph, cell, facing, &node));
    HB_TRY(hb_read_stance(tracer->graph, node, &stance));
    if (tracer->has_doubts && stance & HB_HAS_ROOM) HB_TRY(resolve_doubt(tracer, node, limit));
    const Gate gate = {{.cell = cell, .facing = facing}, *hb_node_total(tracer->graph, node)};
    if (gate.total <= limit) HB_PUSH(tracer->graph->tiles.context, tracer->gates, gate);
    return HB_OK;
}

/* The ring holds about as many cells as the route is long, so this adds only a share to its work.
 */
static HbStatus find_gates(Tracer *tracer, double total) {
    enum {
        LEAST_GATE_RADIUS = 8
    };
    const HbCell start = tracer->run->trip.start;
    const int64_t radius = (int64_t)sqrt((double)hb_distance(start, tracer->run->ahead.aim) / 4);
    if (radius < LEAST_GATE_RADIUS || !goes_by_legs(tracer)) return HB_OK;
    HbCell cell = hb_add(start, hb_scale(hb_direction(4), radius));
    for (int64_t i = 0; i < HB_DIRS * radius; i++) {
        for (int32_t facing = 0; hb_in_range(cell) && facing < HB_DIRS; facing++)
            HB_TRY(try_gate(tracer, cell, facing, total));
        cell = hb_neighbour(cell, (int32_t)(i / radius));
    }
    tracer->gate_radius = radius;
    return HB_OK;
}

/* Adds up the route's true totals from the start. */
static HbStatus write_traced_route(Tracer *tracer, HbContext *context, HbRoute *route) {
    HbGraph *graph = tracer->graph;
    if (tracer->run->true_rules) graph->tiles.board->rules = *tracer->run->true_rules;
    graph->kind.free_price = 0;
    graph->kind.always_rises = false;
    HbGraphNode at = tracer->start;
    HbMove move = {.to = at, .total = tracer->rules->spent, .dir = HB_NO_DIR};
    HB_TRY(hb_resize(context, &route->steps, tracer->route.count + 1, sizeof *route->steps));
    for (size_t i = 0;; i++) {
        route->steps[i] =
            hb_route_step(hb_axial_cell(hb_node_cell(at)), hb_node_state(at), move.dir, move.total);
        if (i == tracer->route.count) break;
        const double total = move.total;
        move = tracer->route.items[tracer->route.count - 1 - i];
        HB_TRY(try_move(graph, at, total, move.to, &move));
        if (isinf(move.total)) return hb_refuse_overflow(context);
        HB_TRY(hb_tick(context, 2));
        at = move.to;
    }
    route->count = tracer->route.count + 1;
    return HB_OK;
}

static HbStatus trace_route(Tracer *tracer, HbGraphNode node, HbContext *context, HbRoute *route) {
    HbGraph *graph = tracer->graph = &tracer->search->graph;
    tracer->rules = &graph->tiles.board->rules;
    HB_TRY(hb_read_node(graph, graph->kind.start, graph->kind.facing, &tracer->start));
    if (tracer->has_doubts) HB_TRY(find_gates(tracer, *hb_node_total(graph, node)));
    HB_TRY(choose_last_facing(tracer, &node));
    while (!hb_same_node(node, tracer->start))
        HB_TRY(trace_one_move(tracer, &node));
    return write_traced_route(tracer, context, route);
}

/* The searches --------------------------------------------------------------------------------- */

/* A bound may be above the total that it bounds by this much, through rounding. On an endless board
 * a margin of several steps could be a vast area, so whole totals are taken at their word. */
static double rounding_of_bounds(const HbRules *rules, double total) {
    const bool is_exact = total == floor(total) && (total < 0x1p52 || hb_is_endless(rules));
    return hb_lower(total * 4 * HB_ROUNDING, is_exact ? 0.25 : HUGE_VAL);
}

/* Whether a route of this total might take a link that the heuristic measures badly: it is not
 * consistent along it, or on an endless board it misses the pivots there, which leaves a wide area
 * in doubt. */
static HbStatus may_take_odd_link(HbGoalSearch *run, double total, bool *may) {
    const HbRules *rules = &run->board->rules;
    const HbGeometricBound *ahead = &run->ahead.geometry;
    const double rounding = rounding_of_bounds(rules, total);
    const bool misses_pivots =
        ahead->terms.pivot > 0 && hb_is_endless(rules) && !ahead->terms.keeps_all;
    *may = false;
    if (hb_is_consistent(ahead) && !misses_pivots) return HB_OK;
    for (size_t i = 0; !*may && i < rules->link_count; i++) {
        const HbLink *link = &rules->links[i];
        const double rest = hb_geometric_bound(ahead, link->from, HB_NO_DIR);
        const double way = hb_geometric_bound(&run->behind.geometry, link->from, HB_NO_DIR);
        *may =
            rules->spent + way + rest <= total + rounding &&
            (ahead->terms.pivot > 0 || rest > hb_link_charge(ahead, link) + rounding +
                                                  hb_geometric_bound(ahead, link->to, HB_NO_DIR));
        HB_TRY(hb_tick(run->context, 8));
    }
    return HB_OK;
}

/* Readies the tracer to resolve doubts, or else has A* settle all that tie. */
static HbStatus prepare_to_trace(Tracer *tracer, double total, bool settles_ties) {
    HbGoalSearch *run = tracer->run;
    const HbRules *rules = &run->board->rules;
    run->forward.budget = total + rounding_of_bounds(rules, total);
    if (settles_ties) {
        const HbStatus status = hb_settle_until(&run->forward, SIZE_MAX);
        return status == HB_DONE ? HB_OK : status;
    }
    const HbBoundTerms *terms = &run->behind.geometry.terms;
    tracer->has_doubts = true;
    tracer->has_corners =
        goes_by_legs(tracer) && terms->pivot > 0 && terms->counted == 0 && rules->reverse == 0;
    tracer->level = run->forward.level;
    tracer->next_share = 3 * run->forward.settled_count;
    tracer->grain =
        hb_lower(total * HB_ROUNDING / 4 +
                     4 * HB_TURN_MARGIN * (total >= rules->per_turn ? rules->per_turn : 0),
                 0.25);
    /* Every key in the queue is at most what the heuristic gives with all that it has learnt. */
    run->ahead.ends_with_turn = false;
    return run->backward.heuristic ? hb_search_backward(run, 0, 0) : HB_OK;
}

/* Sets `*least` to the route's last total, unless there is none. */
static HbStatus route_by_totals(HbGoalSearch *run, HbContext *context, double *least,
                                HbRoute *route) {
    enum {
        MOST_MEASURED_TARGETS = 2048,
        MOST_MEASURES = 1 << 28
    };
    const HbRules *rules = &run->board->rules;
    const HbGoalSearch fresh = *run;
    HB_TRY(hb_search_for_goal(run));
    if (!run->goal.tile) return HB_OK;
    *least = *hb_node_total(&run->forward.graph, run->goal);
    /* Doubts cannot be resolved among crossings, or where a step is near the rounding of a total.
     */
    bool settles_ties = (rules->no_stop && rules->per_turn > 0) || *least >= 0x1p48;
    bool has_odd_link = false;
    if (!settles_ties) HB_TRY(hb_aim_behind(run));
    if (!settles_ties) HB_TRY(may_take_odd_link(run, *least, &has_odd_link));
    /* On an endless board the ties can be so many that a slower heuristic repays searching again.
     */
    const size_t targets = rules->link_count * (size_t)run->forward.graph.states;
    if (has_odd_link && hb_is_endless(rules) && targets <= MOST_MEASURED_TARGETS &&
        run->forward.settled_count < MOST_MEASURES / targets) {
        hb_context_close(run->context);
        *run = fresh;
        run->keeps_all_targets = true;
        return route_by_totals(run, context, least, route);
    }
    Tracer tracer = {.run = run, .search = &run->forward};
    HB_TRY(prepare_to_trace(&tracer, *least, settles_ties || has_odd_link));
    return trace_route(&tracer, run->goal, context, route);
}

static HbStatus route_by_scores(HbGoalSearch *run, HbContext *context, double least,
                                HbRoute *route) {
    enum {
        NODES_BEHIND_GOAL = 256
    };
    const HbRules *rules = &run->board->rules;
    const HbTrip *trip = &run->trip;
    HbSearch *search = &run->forward;
    HB_TRY(hb_aim_ahead(run));
    HB_TRY(hb_search_backward(run, NODES_BEHIND_GOAL, 0));
    run->ahead.ends_with_turn = false;
    search->heuristic = &run->ahead;
    HB_TRY(hb_open_graph(&search->graph, run->context, run->board, hb_goal_graph_kind(run)));
    /* Each move of a route may only tie with the best, and so add a little more than it. */
    const double margin = hb_is_endless(rules) ? rounding_of_bounds(rules, least) : least * 1e-6;
    HB_TRY(hb_start_search(search, 0, least + margin));
    HB_TRY(hb_add_source(search, trip->start, search->graph.kind.facing, rules->spent));
    for (;;) {
        HbGraphNode node;
        HbStance stance = 0;
        HB_TRY(hb_settle_next(search, &node));
        HB_TRY(hb_read_stance(&search->graph, node, &stance));
        if (!(stance & HB_CANNOT_STAY) &&
            hb_ends_trip(trip, hb_axial_cell(hb_node_cell(node)), hb_node_state(node)))
            return trace_route(&(Tracer){.run = run, .search = search}, node, context, route);
        HB_TRY(hb_expand_node(search, node));
    }
}

typedef enum RoutePass {
    BY_TOTALS,
    BY_PRICED_TOTALS,
    BY_SCORES
} RoutePass;

static HbStatus make_route_pass(HbContext *context, HbBoard *board, HbTrip trip, RoutePass pass,
                                double *least, HbRoute *route) {
    HbContext scratch = hb_scratch(context);
    HbGoalSearch run = {.context = &scratch,
                        .board = board,
                        .trip = trip,
                        .budget = HUGE_VAL,
                        .most_nodes = SIZE_MAX};
    const HbRules rules = board->rules;
    double priced = 0;
    if (pass == BY_PRICED_TOTALS) {
        /* A price would upset the fit of moves into turns, so the search goes without them. */
        run.true_rules = &rules;
        board->rules.per_turn = 0;
        board->rules.overspend = HB_OVERSPEND_NEVER;
        run.free_price = ldexp(1, ilogb(hb_higher(*least, 1)) - 26);
        /* A bound that missed a priced pivot at a link would leave a wide area tied. */
        run.keeps_all_targets =
            trip.facing != HB_NO_DIR && board->rules.link_count <= HB_NEAR_TARGETS;
    }
    const HbStatus status =
        pass == BY_SCORES
            ? route_by_scores(&run, context, *least, route)
            : route_by_totals(&run, context, pass == BY_TOTALS ? least : &priced, route);
    if (run.true_rules) board->rules = rules;
    return hb_close_scratch(context, &scratch, status);
}

static bool is_0_or_1(double cost) {
    return cost == 0 || cost == 1;
}

/* Whether an endless board's turns, if it has any, cannot change which route is best: where every
 * move costs 0 or 1, a total depends only on the number that cost 1. */
static bool has_idle_turns(const HbRules *rules) {
    bool is_idle = hb_has_only(rules, HB_RULE_BLOCKED | HB_RULE_WALLS | HB_RULE_SPENT |
                                          HB_RULE_LINKS | HB_RULE_TURNS | HB_RULE_WRAP) &&
                   is_0_or_1(rules->pivot) && is_0_or_1(rules->reverse);
    for (size_t i = 0; is_idle && i < rules->link_count; i++)
        is_idle = is_0_or_1(rules->links[i].cost);
    return is_idle || rules->per_turn == 0;
}

/* Gives HB_DONE unless the route has the least total. */
static HbStatus try_priced_route(HbContext *context, HbBoard *board, HbTrip trip, double least,
                                 HbRoute *route) {
    HB_TRY(make_route_pass(context, board, trip, BY_PRICED_TOTALS, &least, route));
    return route->count && hb_is_as_cheap(route->steps[route->count - 1].total, least) ? HB_OK
                                                                                       : HB_DONE;
}

HbStatus hb_general_route(HbContext *context, HbBoard *board, HbTrip trip, double least,
                          HbRoute *route) {
    HbStatus status = HB_DONE;
    if (isnan(least)) status = make_route_pass(context, board, trip, BY_TOTALS, &least, route);
    if (status == HB_DONE && hb_is_endless(&board->rules) && has_idle_turns(&board->rules))
        status = try_priced_route(context, board, trip, least, route);
    if (status == HB_DONE) status = make_route_pass(context, board, trip, BY_SCORES, &least, route);
    /* Only bounds that are too high, as from a forged index, can have left out the route. */
    least = HUGE_VAL;
    if (status == HB_DONE) status = make_route_pass(context, board, trip, BY_SCORES, &least, route);
    return status == HB_DONE ? HB_OK : status;
}
