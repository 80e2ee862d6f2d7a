#include "core/search/guided.h"

bool hb_suits_guided_route(const HbRules *rules) {
    return rules->costs && !rules->stops && !rules->has_least_cost && !rules->link_count &&
           !rules->heights && rules->per_turn == 0 && !hb_wraps(&rules->wrap);
}

HbStatus hb_guided_route(HbContext *context, const HbRules *rules, HbCell start, HbCell goal,
                         HbRoute *route) {
    HbBoard board = hb_board(context, rules->blocked, rules->walls, rules->costs, rules->exits);
    return hb_find_route(&board, start, goal, route);
}
