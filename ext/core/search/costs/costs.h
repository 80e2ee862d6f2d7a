/* The fast way to a cheapest route on a board that has costs: A*, led by core/guide. */
#ifndef HB_CORE_GUIDED_H
#define HB_CORE_GUIDED_H

#include "core/search/route.h"
#include "core/search/rules/rules.h"

/* True if the rules have `costs`, and beside them only `blocked`, `walls`, `exits`, `stops`,
 * `least_cost` and `spent`. */
bool hb_suits_guided_route(const HbRules *rules);

/* The totals leave out `spent`. Among routes that tie, it leans toward the straight line. */
HbStatus hb_guided_route(HbContext *context, const HbRules *rules, HbCell start, HbCell goal,
                         HbRoute *route);

#endif
