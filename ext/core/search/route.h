/* A cheapest route between two cells, on a board that suits the tile search. Calls without a board
 * get their routes here, and which of tied routes that is must never change. */
#ifndef HB_CORE_ROUTE_H
#define HB_CORE_ROUTE_H

#include "core/search/board.h"

typedef struct HbRoute {
    bool found;
    HB_ARRAY(uint8_t) dirs; /* of each move */
    double *totals;         /* after each move; NULL where every move costs 1 */
} HbRoute;

HbStatus hb_find_route(HbBoard *board, HbCell start, HbCell goal, HbRoute *route);

#endif
