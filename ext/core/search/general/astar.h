/* The search that serves every rule: Dijkstra's over the nodes of graph.h, or A* if it has a lead.
 * It knows no rule itself. */
#ifndef HB_CORE_PLAIN_SEARCH_H
#define HB_CORE_PLAIN_SEARCH_H

#include "core/grid/lattice.h"
#include "core/search/rules/graph.h"
#include "core/search/rules/queue.h"

/* What makes a search head for a goal. */
typedef struct HbLead {
    /* A total below which no route can reach the goal, if it comes to this node at `total`.
     * Infinite if there is no such route. At a goal, it is above the cost of any cheaper route. */
    HbStatus (*bound)(void *owner, HbGraphNode node, double total, double *bound);
    void *owner;
    uint32_t edition; /* raise it whenever bounds may have risen */
    HbCell to, shift; /* ties go to the straight line that ends at `to` after this shift */
} HbLead;

/* The shift from a node to the end of the lead's line. */
static inline HbCell hb_way_along(const HbLead *lead, const HbWrap *wrap, HbGraphNode node) {
    const HbCell cell = hb_axial_cell(hb_node_cell(node));
    if (!hb_wraps(wrap)) return hb_subtract(lead->to, cell);
    return hb_subtract(hb_copy_near(wrap, hb_sure_steps(wrap), cell, lead->to), cell);
}

/* Twice the area between the line and a cell that has this way to its end. */
static inline int64_t hb_drift(const HbLead *lead, HbCell way) {
    return hb_abs(hb_lattice_cross(way, lead->shift));
}

typedef struct HbPlainSearch {
    HbGraph graph;
    HbQueue queue;
    const HbLead *lead; /* may be NULL */
    double budget;      /* the highest total or bound. It may be infinite, and may be lowered. */
    double ceiling;     /* a total above this has overflowed */
    double level;       /* no node that is still to be settled has a lower total or bound */
    HbGraphNode home;   /* the start, of a search that has one */
    HbGraphNode latest; /* settled last */
    size_t settled_count;
    bool has_overflowed; /* a move was left out, which matters only if the nodes run out */
} HbPlainSearch;

/* `lowest` is the first level: no move from a start will have a lower total or bound. */
HbStatus hb_start_plain_search(HbPlainSearch *search, HbGraph graph, const HbLead *lead,
                               double lowest, double budget);

/* Settles a start, whatever is on its cell and whatever the budget, and offers its moves. All
 * starts come before any other node, and in a graph with facing all are in one cell. A start is
 * settled again if a route from another comes to it for less. */
HbStatus hb_add_start(HbPlainSearch *search, HbCell cell, int32_t facing, double total);

/* Settles the next node, or gives HB_DONE if none is left within the budget. Without a lead, its
 * label then holds its least total. With one, that is certain only at a goal. */
HbStatus hb_settle_next(HbPlainSearch *search, HbGraphNode *node);

/* Offers the moves from the node just settled. */
HbStatus hb_leave_node(HbPlainSearch *search, HbGraphNode node);

/* Both of those, until `count` nodes have been settled in all. */
HbStatus hb_settle_until(HbPlainSearch *search, size_t count);

/* For a search that has given HB_DONE: an error if that was because totals overflowed. */
static inline HbStatus hb_check_overflow(const HbPlainSearch *search) {
    return search->has_overflowed ? hb_refuse_overflow(search->graph.tiles.context) : HB_OK;
}

#endif
