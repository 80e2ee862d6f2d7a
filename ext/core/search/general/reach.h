/* Every node within a budget of one start or of many, by the plain search. */
#ifndef HB_CORE_PLAIN_REACH_H
#define HB_CORE_PLAIN_REACH_H

#include "core/search/general/astar.h"
#include "core/search/rules/tile_order.h"

typedef struct HbPlainReach {
    HbPlainSearch search;
    HbTileOrder order; /* gives the cells. A node whose total is finite was reached. */
} HbPlainReach;

/* The starts are in the world, each with its total, to which the board's `spent` is added. `facing`
 * is HB_NO_DIR, or that of the only start. `steps` is from 0 to infinity. */
HbStatus hb_plain_reach(HbPlainReach *reach, HbBoard *board, const HbSortedCells *starts,
                        int32_t facing, double steps);

/* Sets hb_entered_by for each cell of a reach without facing, which then needs the board no more.
 */
HbStatus hb_note_reach_dirs(const HbPlainReach *reach);

#endif
