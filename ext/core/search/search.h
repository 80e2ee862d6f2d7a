/* The one search behind reach, routes and nearest sources: Dijkstra's, over tiles that are read
 * as it comes to them. It depends only on the board's contents, never on their form. */
#ifndef HB_CORE_SEARCH_H
#define HB_CORE_SEARCH_H

#include "core/search/queue.h"
#include "core/search/tiles.h"

static inline bool hb_is_settled(HbTileSpot spot) {
    return spot.tile && spot.tile->settled >> spot.place & 1;
}

static inline int32_t hb_entered_by(HbTileSpot spot) {
    return spot.tile->dirs[spot.place];
}

typedef struct HbSearchRules {
    double budget; /* the highest total; may be infinite */
    bool keeps_totals;

    /* One of a pair of searches from the two ends of a route on a board without costs. A move
     * costs less by half of what it gains on each end, so a total counts only detours and exits. */
    bool guided;
    bool backward; /* from the goal, against the moves */
    HbCell origin, target;
} HbSearchRules;

enum {
    HB_LARGEST_BATCH = 64
};

typedef struct HbSearch {
    HbBoard *board;
    HbSearchRules rules;
    HbTiles tiles;
    HbQueue queue;
    size_t settled_count;
    bool has_overflowed; /* a move was left out, which matters only if the cells run out */
    HbTileSpot last;     /* the cell settled last, and its total */
    double last_total;
    HbTileSpot
        batch[HB_LARGEST_BATCH]; /* the cells that a guided search settled last, at that total */
    size_t batch_count;
} HbSearch;

/* Of a settled cell, if the search keeps totals. */
static inline double hb_settled_total(const HbSearch *search, HbTileSpot spot) {
    if (hb_entered_by(spot) == HB_NO_DIR) return 0;
    if (search->tiles.counts_steps) return spot.tile->steps[spot.place];
    return spot.tile->values->real[spot.place];
}

HbStatus hb_search_start(HbSearch *search, HbBoard *board, HbSearchRules rules);

/* First settle every start at cost 0, whatever is on it; then leave each. */
HbStatus hb_settle_start(HbSearch *search, HbTileSpot start);
HbStatus hb_leave_start(HbSearch *search, HbTileSpot start);

/* Both of those for a search with one start. */
HbStatus hb_search_from(HbSearch *search, HbCell start);

/* Settles more cells, or gives HB_DONE if none is left. Once it has
 * settled `goal`, which may have no tile, the search is over. */
HbStatus hb_search_on(HbSearch *search, HbTileSpot goal);

/* What a step costs besides entering `to`, which has a tile; infinite if it is not allowed. */
HbStatus hb_extra_cost(HbSearch *search, HbTileSpot from, int32_t dir, HbTileSpot to,
                       double *extra);

/* What a guided search pays to enter a cell by this move. */
double hb_guided_cost(const HbSearchRules *rules, HbCell to, int32_t dir);

#endif
