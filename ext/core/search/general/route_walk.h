/* Makes a route by walking it, move by move, with the totals that the rules give. */
#ifndef HB_CORE_ROUTE_WALK_H
#define HB_CORE_ROUTE_WALK_H

#include "core/search/rules/graph.h"
#include "core/search/route.h"

typedef struct HbRouteWalk {
    HbGraph *graph;
    HbGraphNode start, at;
    double total;
    bool is_stuck; /* a move could not be made, and no later one is */
    HbRoute route;
    HB_ARRAY(double) totals;
} HbRouteWalk;

/* The graph is a forward one, in which no cell has been closed. */
HbRouteWalk hb_route_walk(HbGraph *graph, HbGraphNode start);

/* Pivots to a state, the short way round. */
HbStatus hb_walk_round_to(HbRouteWalk *walk, int32_t state);

/* Pivots to the node's state, then takes the cheapest step or link into its cell. */
HbStatus hb_walk_into(HbRouteWalk *walk, HbGraphNode node);

HbRoute hb_walked_route(const HbRouteWalk *walk);

#endif
