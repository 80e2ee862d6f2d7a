/* The costs engine: a route to one goal over a map of costs, by A* from both ends. */
#ifndef HB_CORE_COSTS_H
#define HB_CORE_COSTS_H

#include "core/search/rules/rules.h"

enum {
    HB_COSTS_ENGINE_NEEDS = HB_RULE_COSTS,
    HB_COSTS_ENGINE_SERVES = HB_RULE_COSTS | HB_RULE_BLOCKED | HB_RULE_WALLS | HB_RULE_EXITS |
                             HB_RULE_STOPS | HB_RULE_SPENT | HB_RULE_EXTRA
};

/* The two cells differ. It works in `scratch`, and the route is the context's. It does not count
 * free moves: if the route has one, or one that is all but free, it gives HB_DONE, and sets just
 * `*least`, the route's last total. */
HbStatus hb_costs_route(HbContext *context, HbContext *scratch, const HbRules *rules, HbCell start,
                        HbCell goal, double *least, HbRoute *route);

#endif
