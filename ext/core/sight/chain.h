/* The cells that a line between two centres passes through.
 *
 * Where the line touches a corner or runs along an edge, that is in doubt. So it is shifted a hair
 * to one side, and then to the other, and each shifted line crosses a chain of neighbours:
 *
 *      A a        From A to B the line runs along the edge between a and b.
 *       b B       One chain is A a B, and the other A b B.
 *
 * Each cell of a chain lies on a shortest route between the ends. */
#ifndef HB_CORE_CHAIN_H
#define HB_CORE_CHAIN_H

#include "core/sight/sector.h"

/* Which way the line is shifted, in the y of its sector. Above is toward growing angle. These are
 * bits, so that a mask can hold both. */
typedef enum HbChainSide {
    HB_CHAIN_BELOW = 1,
    HB_CHAIN_ABOVE = 2,
    HB_BOTH_CHAINS = HB_CHAIN_BELOW | HB_CHAIN_ABOVE
} HbChainSide;

/* A walk along one chain. */
typedef struct HbChain {
    HbSector sector;
    HbRayPoint end;
    HbChainSide side;
    HbCell cell;       /* where the walk has got to */
    HbRayPoint centre; /* of that cell */
    bool has_parted;   /* it has met a corner, where the other chain went another way */
} HbChain;

static inline HbChain hb_chain(HbSector sector, HbRayPoint end, HbChainSide side) {
    return (HbChain){.sector = sector, .end = end, .side = side, .cell = sector.origin};
}

static inline bool hb_chain_ended(const HbChain *chain) {
    return chain->centre.x >= chain->end.x;
}

/* Moves on to the next cell, and returns the direction of the move. */
static inline int32_t hb_chain_step(HbChain *chain) {
    const int64_t over_low = hb_compare_slopes(chain->end, hb_far_corner(chain->centre, 1));
    const int64_t over_high = hb_compare_slopes(chain->end, hb_far_corner(chain->centre, 2));
    const int64_t hair = chain->side == HB_CHAIN_ABOVE;
    const int32_t edge = (over_low + hair > 0) + (over_high + hair > 0);
    const int32_t dir = hb_far_edge_dir(&chain->sector, edge);
    if (over_low == 0 || over_high == 0) chain->has_parted = true;
    chain->cell = hb_neighbour(chain->cell, dir);
    chain->centre.x += edge == 1 ? 2 : 1;
    chain->centre.y += 3 * (int64_t)(edge - 1);
    return dir;
}

/* Lists the cells of both chains, by their distance along the line and then from below to above. */
typedef struct HbChainPair {
    HbChain below, above;
    int64_t step;
    bool is_done;
} HbChainPair;

typedef struct HbChainCell {
    HbCell cell;
    int64_t step;
    int32_t side; /* -1 if only the chain below has it, 1 if only that above, else 0 */
} HbChainCell;

/* An error if there are more cells than the limit. */
HbStatus hb_chain_pair(HbContext *context, HbCell from, HbCell to, HbChainPair *pair);
bool hb_next_chain_cell(HbChainPair *pair, HbChainCell *next);

#endif
