/* A lower bound on what the rest of a route costs, which lets a search head for its goal. */
#ifndef HB_CORE_GUIDE_H
#define HB_CORE_GUIDE_H

#include "core/search/rules/rules.h"

/* The least that a cell of `costs` is known to cost: 0 or more, and at least `promised`. A packed
 * map is read through for it only if a route of `steps` is long enough to repay that. */
HbStatus hb_least_cost(HbContext *context, HbSource *costs, double promised, int64_t steps,
                       double *least);

typedef struct HbGuide HbGuide;

/* For boards on which every move goes to a neighbour and costs at least what `costs` asks for the
 * cell entered. `least` is from hb_least_cost. The guide lasts as long as the context. */
HbStatus hb_start_guide(HbContext *context, HbSource *costs, double least, HbCell goal,
                        HbGuide **guide);

/* No route from the cell to the goal costs less, and one move lowers the bound by no more than it
 * costs, up to rounding. Infinite if the cell is known to have no route. The cell is one of
 * `costs`: take 0 for a start that is not. */
HbStatus hb_guide_bound(HbGuide *guide, HbCell cell, double *bound);

#endif
