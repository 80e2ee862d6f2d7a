/* The searches: the only way in, and the only place that picks an engine.
 *
 *     rules/    what a board says, its tiles, and the graph of moves that its rules allow
 *     general/  Dijkstra's search and A* over that graph, for every rule
 *     flood/    a faster reach and nearest
 *     costs/    a faster route over a map of costs
 *     index/    a hextable's route index
 *
 * Each fast engine has a mask of the rules that it serves, and a board with any other goes to the
 * general one. All three give the same rows. */
#ifndef HB_CORE_SEARCH_H
#define HB_CORE_SEARCH_H

#include "core/search/rules/tiles.h"

/* Every cell here is in the board's world, and `steps` is from 0 to infinity. */

/* `facing` is HB_NO_DIR for a unit that has none. The reach starts zeroed. */
HbStatus hb_find_reach(HbReach *reach, HbBoard *board, HbCell start, int32_t facing, double steps);

/* The reach of many sources, each with its starting total. It keeps the list. */
HbStatus hb_find_nearest(HbReach *reach, HbBoard *board, const HbSortedCells *sources,
                         double steps);

/* The one route to the cheapest goal, and of equally cheap goals the first. It leaves nothing in
 * the context but route->steps. */
HbStatus hb_find_route(HbContext *context, HbBoard *board, HbTrip trip, HbRoute *route);

/* The start, and then where each move ends. False after the last. */
bool hb_next_route_step(HbRoute *route, HbRouteStep *step);

typedef struct HbMatrix {
    HbSortedCells sources, targets; /* the caller's */
    /* The pairs that have a route, sorted. Each key is the source's index << 32 and the target's,
     * and each value the bits of the least total. */
    HbPairs pairs;
} HbMatrix;

HbStatus hb_fill_matrix(HbMatrix *matrix, HbBoard *board, double steps);

/* For matrix.c: whether the flood engine is the one for this board. */
bool hb_picks_flood(const HbRules *rules);

#endif
