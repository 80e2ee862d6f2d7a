/* A cheapest route on any board, by whichever search suits it. */
#ifndef HB_CORE_PATH_H
#define HB_CORE_PATH_H

#include "core/search/general/outlook.h"
#include "core/search/route.h"

/* To the cheapest goal, and of equally cheap ones the first. The route is the straight line if that
 * is as cheap as any. Its totals include `spent`. */
HbStatus hb_find_path(HbBoard *board, HbErrand errand, HbRoute *route);

#endif
