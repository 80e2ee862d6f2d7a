/* The flood engine: Dijkstra's search without a goal, over tiles, many cells at a time. */
#ifndef HB_CORE_FLOOD_H
#define HB_CORE_FLOOD_H

#include "core/search/rules/queue.h"
#include "core/search/rules/tiles.h"

enum {
    HB_FLOOD_SERVES = HB_RULE_BLOCKED | HB_RULE_WALLS | HB_RULE_COSTS | HB_RULE_EXITS
};

/* Every source starts at 0. Gives HB_DONE if it meets a cell that may be free to enter, since it
 * does not count free moves. */
HbStatus hb_flood_reach(HbReach *reach, HbBoard *board, const HbSortedCells *sources, double steps,
                        bool names_sources);

/* The search itself, for a caller that wants only totals. */
typedef struct HbFlood {
    HbTiles tiles;
    HbQueue queue;
    double budget; /* the highest total; may be infinite */
    double level;  /* of the cell settled last */
    size_t settled_count;
    bool has_overflowed; /* a move was left out, which matters only if the cells run out */
} HbFlood;

HbStatus hb_start_flood(HbFlood *flood, HbContext *context, HbBoard *board,
                        const HbSortedCells *sources, double budget);

/* Settles more cells, or gives HB_DONE if none is left. */
HbStatus hb_flood_on(HbFlood *flood);

/* Of a settled cell. */
static inline double hb_flooded_total(const HbFlood *flood, HbTileCell cell) {
    return flood->tiles.counts_steps ? cell.tile->steps[cell.bit] : cell.tile->values[cell.bit];
}

#endif
