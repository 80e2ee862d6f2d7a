#include "core/search/rules/move.h"

#include "core/base/short_text.h"

#include <inttypes.h>

bool hb_curve_value(const HbCurve *curve, double rise, double *value) {
    if (!curve->count) return true;
    const HbCurvePoint *low = curve->points;
    const HbCurvePoint *high = low + curve->count - 1;
    if (rise < low->rise || rise > high->rise) return false;
    while (high - low > 1) {
        const HbCurvePoint *middle = low + (high - low) / 2;
        *(middle->rise <= rise ? &low : &high) = middle;
    }
    /* Halves of the largest rises can be subtracted without overflow. */
    const double scale = isinf(high->rise - low->rise) ? 0.5 : 1;
    const double along =
        (scale * rise - scale * low->rise) / (scale * high->rise - scale * low->rise);
    *value = rise == high->rise ? high->value : low->value + (high->value - low->value) * along;
    return true;
}

static double lowest_curve_value(const HbCurve *curve, double if_absent) {
    double lowest = curve->count ? HUGE_VAL : if_absent;
    for (size_t i = 0; i < curve->count; i++)
        lowest = fmin(lowest, curve->points[i].value);
    return lowest;
}

double hb_least_step_cost(const HbRules *rules, double entry) {
    return entry * lowest_curve_value(&rules->pace, 1) + lowest_curve_value(&rules->climb, 0);
}

HbStatus hb_refuse_cost(HbContext *context, HbCell cell, double cost, double least) {
    HB_ASSERT(cost < least);
    if (cost < 0)
        return HB_FAIL(context,
                       "costs: cost must be 0 or more, got %s at (%" PRId64 ", %" PRId64 ")",
                       hb_real_text(cost).text, cell.q, cell.r);
    return HB_FAIL(context,
                   "least_cost promises that no cell costs less than %s, but (%" PRId64 ", %" PRId64
                   ") costs %s; lower least_cost or leave it out",
                   hb_real_text(least).text, cell.q, cell.r, hb_real_text(cost).text);
}

HbStatus hb_refuse_free_move(HbContext *context, HbCell cell) {
    return HB_FAIL(context,
                   "with both per_turn and stops every move must cost more than 0, but one at "
                   "(%" PRId64 ", %" PRId64 ") costs 0",
                   cell.q, cell.r);
}

double hb_least_charge(const HbRules *rules, double counted, double cost) {
    if (rules->per_turn == 0) return cost;
    if (!hb_is_affordable(rules, cost)) return HUGE_VAL;
    if (rules->overspend == HB_OVERSPEND_ALWAYS) return cost >= counted ? counted : 0;
    cost = hb_lower(cost, rules->per_turn);
    return counted > 0 ? floor(cost / counted) * counted : cost;
}

/* How many moves of this cost are made in what is left of a turn. */
static double moves_in_points(const HbRules *rules, double points, double cost) {
    const double margin = HB_TURN_MARGIN * rules->per_turn;
    if (rules->overspend != HB_OVERSPEND_ALWAYS) return floor((points + margin) / cost);
    return points > margin ? ceil((points - margin) / cost) : 0;
}

double hb_least_counted_total(const HbRules *rules, double counted, double total, double charges) {
    HB_ASSERT(counted <= rules->per_turn);
    const double steps = ceil(charges / counted - 1e-6);
    const double end = hb_turn_end(rules, total);
    const double later = steps - moves_in_points(rules, end - total, counted);
    if (later <= 0 || steps <= 0) return hb_lower(total + charges, end);
    const double each_turn = moves_in_points(rules, rules->per_turn, counted);
    const double whole_turns = floor((later - 1) / each_turn);
    const double last_steps = whole_turns > 0 ? later - whole_turns * each_turn : later;
    const double last_turn = hb_lower(last_steps * counted, rules->per_turn);
    return end + whole_turns * rules->per_turn + last_turn;
}

HbStatus hb_refuse_overflow(HbContext *context) {
    return HB_FAIL(context, "costs add up to more than a REAL can hold");
}
