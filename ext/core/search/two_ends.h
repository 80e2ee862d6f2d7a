/* The search for a route on an endless board that has only `blocked`, `walls` and `exits`. */
#ifndef HB_CORE_TWO_ENDS_H
#define HB_CORE_TWO_ENDS_H

#include "core/search/rules/tiles.h"

/* A cheapest route goes from the start to cells[0], steps by `dir` to cells[1], and goes on to the
 * goal. In tiles[i], the dirs lead back from cells[i] to that end of the route. */
typedef struct HbMeeting {
    HbTiles tiles[2];
    HbTileCell cells[2]; /* with no tiles if there is no route */
    int32_t dir;
} HbMeeting;

/* The two cells differ, and the goal is passable. */
HbStatus hb_search_from_two_ends(HbBoard *board, HbCell start, HbCell goal, HbMeeting *meeting);

#endif
