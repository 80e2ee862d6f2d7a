/* Makes the plain search head for a goal. An outlook is its lead (plain_search.h): for each node, a
 * lower bound on the total of any route through it. outlook.c says where the bounds come from. */
#ifndef HB_CORE_OUTLOOK_H
#define HB_CORE_OUTLOOK_H

#include "core/search/costs/guide.h"
#include "core/search/general/heuristic.h"
#include "core/search/general/astar.h"

/* The two ends of a route that is wanted. All cells are in the world. */
typedef struct HbErrand {
    HbCell start;
    int32_t facing;      /* HB_NO_DIR for a unit that has none */
    HbSortedCells goals; /* at least one; any will do */
    int32_t last_facing; /* HB_NO_DIR for any */
    bool is_brief;       /* too little searching will follow to repay a look through all costs */
} HbErrand;

static inline bool hb_ends_errand(const HbErrand *errand, HbCell cell, int32_t facing) {
    return (errand->last_facing == HB_NO_DIR || errand->last_facing == facing) &&
           hb_is_listed(&errand->goals, cell);
}

/* It must not move. */
typedef struct HbOutlook {
    HbLead lead;
    HbContext *context;
    HbBoard *board;
    HbErrand errand;
    HbEstimate ahead;
    HbGuide *guide;      /* may be NULL */
    bool ends_with_turn; /* every route ends just as a turn does */

    HbPlainSearch probe; /* from the goals, backward */
    HbLead probe_lead;
    HbEstimate behind;
    double probe_level; /* 0 while it is not consulted, and infinite once it has run out */
} HbOutlook;

/* Raises the lead's edition, which is 0 in a zeroed outlook. */
HbStatus hb_aim_outlook(HbOutlook *outlook, HbContext *context, HbBoard *board, HbErrand errand);

/* Lets the probe settle this many nodes in all. The lead's line may then end at another goal. The
 * lead consults the probe, in a new edition, only if that shows a route to cost more than `known`.
 */
HbStatus hb_widen_outlook(HbOutlook *outlook, size_t nodes, double known);

#endif
