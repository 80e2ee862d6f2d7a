/* Which of many sources is nearest to each cell that they reach, by the plain search. */
#ifndef HB_CORE_CLAIMS_H
#define HB_CORE_CLAIMS_H

#include "core/search/general/reach.h"

/* Finds the sources of all the cells that hb_plain_reach reached from them, without facing. */
HbStatus hb_claim_cells(HbPlainReach *reach, const HbSortedCells *sources);

/* Of a cell that was reached. A source is its own nearest, and not tied, unless another is cheaper.
 */
HbCell hb_nearest_source(const HbSortedCells *sources, HbTileCell cell, bool *tied);

#endif
