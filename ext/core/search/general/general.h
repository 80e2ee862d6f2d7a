/* The general engine, which serves every rule because it knows none: it takes its moves from
 * rules/graph.h.
 *
 *     astar.c      Dijkstra's search and A* over the graph's nodes, and the search for a goal
 *     heuristic.c  lower bounds from geometry
 *     reach.c      every node within a budget, and the source that each belongs to
 *     route.c      which of the cheapest routes is the one to give
 *
 * A node's *score* is its least total and then, of the ways that have it, the least number of free
 * moves: those that add nothing. A node is *open* from when a way to it is found until it is
 * *settled*, when its moves are offered to other nodes. */
#ifndef HB_CORE_GENERAL_H
#define HB_CORE_GENERAL_H

#include "core/search/general/heuristic.h"
#include "core/search/index/bounds.h"
#include "core/search/rules/graph.h"
#include "core/search/rules/queue.h"

/* What search.c calls -------------------------------------------------------------------------- */

/* Each source's total has the board's `spent` added. `facing` is HB_NO_DIR, or that of the only
 * source. */
HbStatus hb_general_reach(HbReach *reach, HbBoard *board, const HbSortedCells *sources,
                          int32_t facing, double steps, bool names_sources);

/* The trip has one goal, and does not end where it starts. `least` is the route's last total if
 * that is known, and otherwise NaN. */
HbStatus hb_general_route(HbContext *context, HbBoard *board, HbTrip trip, double least,
                          HbRoute *route);

/* Dijkstra's search and A* --------------------------------------------------------------------- */

typedef struct HbSearch HbSearch;

/* For each node, a lower bound on the total of any route through it. astar.c says how. */
typedef struct HbHeuristic {
    HbTrip trip;
    HbGeometricBound geometry;
    HbIndexBounds index;
    double index_share; /* of the index's bound that holds for this board */
    /* What the last step is known to cost above the least that any does, and so is a step from a
     * cell that has no road. */
    double last_step_excess, off_road_excess;
    bool ends_with_turn; /* every route ends just as a turn does */
    HbSearch *backward;  /* from the goals; NULL until it is consulted */
    double backward_level;
    uint32_t revision; /* raised whenever bounds may have risen */
    HbCell aim, line;  /* among tied nodes, A* keeps to the line that ends at `aim` */
} HbHeuristic;

struct HbSearch {
    HbGraph graph;
    HbQueue queue;
    HbHeuristic *heuristic; /* may be NULL in Dijkstra's search, which only prunes by it */
    /* Dijkstra's search finds each node's score, and the directions of the moves that give it. A*
     * finds only totals, and may settle a node again. */
    bool is_astar;
    bool wants_only_totals; /* Dijkstra's search, without facing, may then pass over ties */
    bool counts_origins;    /* in A*, a node's count is then that of the start that it came from */
    HbHeap plateau;         /* nodes that tie with the level, by their numbers of free moves */
    double budget;      /* the highest total or bound. It may be infinite, and may be lowered. */
    double least_move;  /* no move adds less */
    double ceiling;     /* a total above this has overflowed */
    double level;       /* no open node has a lower total or, in A*, bound */
    HbGraphNode latest; /* settled last */
    size_t settled_count;
    bool has_overflowed; /* a move was left out, which matters only if the nodes run out */
};

/* For a search whose graph is open, and whose `heuristic` and `is_astar` are set. No source will
 * have a total below `lowest`. */
HbStatus hb_start_search(HbSearch *search, double lowest, double budget);

/* For Dijkstra's search, before any node is settled. A source is reached whatever the budget. */
HbStatus hb_add_source(HbSearch *search, HbCell cell, int32_t state, double total);

/* Settles the next node, or gives HB_DONE if none is left within the budget. */
HbStatus hb_settle_next(HbSearch *search, HbGraphNode *node);

/* Offers the moves from the node just settled. */
HbStatus hb_expand_node(HbSearch *search, HbGraphNode node);

/* In A*, gives a node a lower total that was found some other way, and opens it. */
HbStatus hb_open_node(HbSearch *search, HbGraphNode node, double total);

/* Settles and expands nodes, until `count` nodes have been settled in all. */
HbStatus hb_settle_until(HbSearch *search, size_t count);

/* For a search that has given HB_DONE: an error if that was because totals overflowed. */
static inline HbStatus hb_check_overflow(const HbSearch *search) {
    return search->has_overflowed ? hb_refuse_overflow(search->graph.tiles.context) : HB_OK;
}

/* In Dijkstra's search, the node's number of free moves. */
static inline uint32_t hb_node_count(HbGraphNode node) {
    const uint32_t *counts = hb_graph_tile(node.tile)->counts;
    return counts ? counts[node.index] : 0;
}

/* That number after a move from a node at `total`. */
static inline uint32_t hb_count_after(HbGraphNode from, double total, const HbMove *move) {
    /* A crossing, which has no count of its own, goes with rules that forbid a cost of 0. */
    const bool is_free = hb_is_as_cheap(move->total, total) && !from.crossing && !move->to.crossing;
    return hb_node_count(from) + is_free;
}

/* The lower bound for a node that is reached at `total`; infinite if it has no route. */
HbStatus hb_node_bound(HbHeuristic *heuristic, HbGraphNode node, double total, double *bound);

/* The search for a goal ------------------------------------------------------------------------ */

/* It points into itself, so it cannot be copied. */
typedef struct HbGoalSearch {
    /* The caller sets these, and zeroes the rest. */
    HbContext *context;
    HbBoard *board;
    HbTrip trip;            /* not one that ends where it starts */
    double budget;          /* the highest total; may be infinite */
    size_t most_nodes;      /* it gives up after settling so many */
    bool wants_first;       /* of equally cheap goals, the one that sorts first, not just any */
    bool is_brief;          /* too little searching will follow to repay a look through all costs */
    double free_price;      /* as a graph takes it */
    bool keeps_all_targets; /* as a geometric bound takes it */
    const HbRules *true_rules; /* for a route's totals, if the board's were changed; else NULL */

    HbSearch forward, backward;
    HbHeuristic ahead, behind; /* for those two */
    HbGraphNode goal;          /* has no tile if none was found */
    size_t goal_index;
    bool gave_up;
} HbGoalSearch;

HbStatus hb_search_for_goal(HbGoalSearch *run);

/* The steps of that which route.c needs apart: the kind of its forward graph; setting up `ahead`;
 * setting up `behind`, unless that is done; and letting the backward search settle so many nodes in
 * all, after which `ahead` consults it if it shows a route to cost more than `known`. */
HbGraphKind hb_goal_graph_kind(const HbGoalSearch *run);
HbStatus hb_aim_ahead(HbGoalSearch *run);
HbStatus hb_aim_behind(HbGoalSearch *run);
HbStatus hb_search_backward(HbGoalSearch *run, size_t nodes, double known);

#endif
