#include "core/search/flood/small_reach.h"

enum {
    LARGEST_SMALL_REACH = 12
};

static bool can_narrow(const HbSource *source) {
    return source && source->read_window && source->read_near;
}

/* Gives NULL if the source is better left as it is. */
static HbStatus read_near_source(HbContext *context, HbSource *source, HbNearby *nearby,
                                 HbSource **near) {
    HbPacked packed;
    bool served = false;
    *near = NULL;
    if (can_narrow(source)) HB_TRY(source->read_near(source, nearby, &packed, &served));
    if (!served) return HB_OK;
    HB_TRY(HB_NEW(context, *near, 1));
    (*near)->packed = packed;
    return HB_OK;
}

HbStatus hb_narrow_board(HbBoard *board, HbCell start, double steps) {
    HbContext *context = board->context;
    const HbRules *rules = &board->rules;
    const double budget = hb_budget(steps) * (1 + 1e-12); /* a sum may round below a product */
    const double likely_cost = board->least_allowed > 0 ? board->least_allowed : 1;
    if (budget / likely_cost >= LARGEST_SMALL_REACH + 1) return HB_OK;

    /* The search looks at the cells on this rim, and must be unable to afford any of them. */
    const int32_t rim = (int32_t)(budget / likely_cost) + 1;
    if (!hb_in_range((HbCell){hb_abs(start.q) + rim + 1, hb_abs(start.r) + rim + 1})) return HB_OK;
    HbNearby nearby = {start, rim, {rim, rim}, .budget = budget};
    HbSource *near = NULL;
    if (rules->costs) {
        HB_TRY(read_near_source(context, rules->costs, &nearby, &near));
        if (!near || nearby.least * rim <= budget) return HB_OK;
        board->costs.source = near;
    }
    HbView *const others[] = {&board->blocked, &board->walls, &board->exits};
    for (size_t i = 0; i < HB_COUNT_OF(others); i++) {
        HB_TRY(read_near_source(context, others[i]->source, &nearby, &near));
        if (near) others[i]->source = near;
    }
    return HB_OK;
}
