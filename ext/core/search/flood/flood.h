/* The fast search, for boards with only `blocked`, `walls`, `costs` and `exits`: Dijkstra's, over
 * tiles that are read as it comes to them. It depends only on the board's contents, never on their
 * form. plain_search.h serves every other board, and the tests hold the two to the same costs. */
#ifndef HB_CORE_TILE_SEARCH_H
#define HB_CORE_TILE_SEARCH_H

#include "core/search/rules/queue.h"
#include "core/search/rules/tiles.h"

/* The cheapest step yet queued into a search's goal. */
typedef struct HbGoalOffer {
    double total; /* infinite before the first */
    int32_t dir;
    bool is_tied;
} HbGoalOffer;

typedef struct HbTileSearch {
    HbTiles tiles;
    HbQueue queue;
    double budget; /* the highest total; may be infinite */
    /* It has no tile unless set after the start. A search with a goal keeps only dirs, not totals,
     * and is over once it has settled the goal. */
    HbTileCell goal;
    HbGoalOffer offer;
    size_t settled_count;
    bool has_overflowed; /* a move was left out, which matters only if the cells run out */
    HbTileCell last;     /* the cell settled last, and its total */
    double last_total;
} HbTileSearch;

/* Of a settled cell, in a search that has no goal. */
static inline double hb_settled_total(const HbTileSearch *search, HbTileCell cell) {
    HB_ASSERT(hb_is_settled(cell) && !search->goal.tile);
    if (hb_entered_by(cell) == HB_NO_DIR) return 0;
    if (search->tiles.counts_steps) return cell.tile->steps[cell.bit];
    return cell.tile->values->real[cell.bit];
}

HbStatus hb_start_tile_search(HbTileSearch *search, HbContext *context, HbBoard *board,
                              double budget);

/* First settle every start at cost 0, whatever is on it; then leave each. */
HbStatus hb_settle_start(HbTileSearch *search, HbTileCell start);
HbStatus hb_leave_start(HbTileSearch *search, HbTileCell start);

/* Both of those for a search with one start. */
HbStatus hb_search_from(HbTileSearch *search, HbCell start);

/* Settles more cells, or gives HB_DONE if none is left. */
HbStatus hb_search_on(HbTileSearch *search);

#endif
