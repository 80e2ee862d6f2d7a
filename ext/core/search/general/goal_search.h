/* The plain search, run from a start to the cheapest of some goals. */
#ifndef HB_CORE_GOAL_SEARCH_H
#define HB_CORE_GOAL_SEARCH_H

#include "core/search/general/outlook.h"

/* It must not move. */
typedef struct HbGoalSearch {
    /* The caller sets these, and zeroes the rest. */
    HbErrand errand;   /* not one that is done at its start */
    double budget;     /* the highest total; may be infinite */
    size_t most_nodes; /* it gives up after settling so many */
    bool wants_first;  /* of equally cheap goals, the one that sorts first, not just any */

    HbPlainSearch search;
    HbOutlook outlook;
    HbGraphNode
        goal; /* has no tile if none was found; else labels lead back from it to the start */
    size_t goal_index;
    bool gave_up;
} HbGoalSearch;

HbStatus hb_search_for_goal(HbGoalSearch *run, HbContext *context, HbBoard *board);

#endif
