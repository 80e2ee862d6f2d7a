/* A cheapest route between two cells, on a board that suits the tile search. Calls without a board
 * get their routes here, and which of tied routes that is must never change. */
#ifndef HB_CORE_ROUTE_H
#define HB_CORE_ROUTE_H

#include "core/search/rules/board.h"

/* Moves other than those to a neighbour, which are 0 to 5. Only the plain search makes them. */
enum {
    HB_ROUTE_PIVOT_UP = HB_DIRS, /* to the next higher facing */
    HB_ROUTE_PIVOT_DOWN,
    HB_ROUTE_JUMP /* by a link, to the next of the route's `jumps` */
};

typedef struct HbRoute {
    bool found;
    HB_ARRAY(uint8_t) dirs; /* of each move */
    double *totals;         /* after each move; NULL where every move costs 1 */
    HB_ARRAY(HbCell) jumps;
} HbRoute;

HbStatus hb_find_route(HbBoard *board, HbCell start, HbCell goal, HbRoute *route);

#endif
