/* What a move costs, and what it does to a route's total. Every search takes both from here.
 *
 * A move is a step to a neighbour, a link or a pivot. Which moves a cell has is graph.c's business.
 * No move lowers a total, and a later start never arrives earlier: the searches rely on both. */
#ifndef HB_CORE_MOVE_H
#define HB_CORE_MOVE_H

#include "core/search/rules/rules.h"

#include <math.h>

/* fmin and fmax are calls, which an inner loop cannot afford. These give `b` if either is NaN. */
static inline double hb_lower(double a, double b) {
    return a < b ? a : b;
}

static inline double hb_higher(double a, double b) {
    return a > b ? a : b;
}

/* Costs -----------------------------------------------------------------------------------------
 */

/* A step on a board that has no curves: what the cell entered costs, and the exit taken. */
static inline double hb_level_step_cost(double entry, double exit) {
    return entry + exit;
}

/* False if the rise is beyond the curve's ends. A curve with no points leaves `*value` alone. */
bool hb_curve_value(const HbCurve *curve, double rise, double *value);

/* Any step. False if its rise forbids it. */
static inline bool hb_step_cost(const HbRules *rules, double entry, double rise, double exit,
                                double *cost) {
    double pace = 1;
    double climb = 0;
    if (rules->heights) {
        if (!hb_curve_value(&rules->pace, rise, &pace)) return false;
        if (!hb_curve_value(&rules->climb, rise, &climb)) return false;
        entry = entry * pace + climb;
    }
    *cost = hb_level_step_cost(entry, exit);
    return true;
}

/* No step into a cell that costs `entry` or more is cheaper than this. */
double hb_least_step_cost(const HbRules *rules, double entry);

/* The error for a cell that costs less than `least`, which is 0 or the board's `least_cost`. A
 * search checks each cost as it comes to use it. */
HbStatus hb_refuse_cost(HbContext *context, HbCell cell, double cost, double least);

/* Turns of play, on a board with `per_turn` -----------------------------------------------------
 */

/* A total within this share of a turn from the turn's end is at it. */
#define HB_TURN_MARGIN 1e-9

/* How many turns have ended at this total. After some ten million, the division can be off by more
 * than the margin, and a turn that has just ended must still be counted. */
static inline double hb_turns_past(const HbRules *rules, double total) {
    const double turns = floor(total / rules->per_turn + HB_TURN_MARGIN);
    return (turns + 1) * rules->per_turn > total ? turns : turns + 1;
}

/* The total at which the turn now under way ends. At the end of one turn, that is the next. */
static inline double hb_turn_end(const HbRules *rules, double total) {
    return hb_higher((hb_turns_past(rules, total) + 1) * rules->per_turn, total);
}

static inline bool hb_exceeds_turn(const HbRules *rules, double cost) {
    return cost - rules->per_turn > HB_TURN_MARGIN * rules->per_turn;
}

static inline bool hb_is_affordable(const HbRules *rules, double cost) {
    return rules->overspend != HB_OVERSPEND_NEVER || !hb_exceeds_turn(rules, cost);
}

/* Where a unit stands in its turn. Index 0 is for a move made at once, and 1 for a move that does
 * not fit, which as a rule waits for the next turn. */
typedef struct HbTurnClock {
    double starts[2], ends[2];
    double margin;
} HbTurnClock;

static inline HbTurnClock hb_turn_clock(const HbRules *rules, double total) {
    const double margin = HB_TURN_MARGIN * rules->per_turn;
    const double end = hb_turn_end(rules, total);
    const bool is_fresh = end - total >= rules->per_turn - margin;
    if (is_fresh || rules->overspend == HB_OVERSPEND_ALWAYS)
        return (HbTurnClock){{total, total}, {end, end}, margin};
    const double next_end = (hb_turns_past(rules, total) + 2) * rules->per_turn;
    return (HbTurnClock){{total, end}, {end, hb_higher(next_end, end)}, margin};
}

/* The total after a move that is affordable. Indexes stand for branches, which would be guessed
 * wrong as often as right. */
static inline double hb_total_in_turns(const HbTurnClock *clock, double cost, bool enters_stop) {
    const bool is_over = clock->starts[0] + cost - clock->ends[0] > clock->margin;
    const double totals[2] = {clock->starts[is_over] + cost, clock->ends[is_over]};
    const bool uses_up_turn = totals[1] - totals[0] <= clock->margin;
    return totals[(int)uses_up_turn | (int)enters_stop];
}

/* The error for a move from this cell that costs 0, on a board with both `per_turn` and `stops`. A
 * total at the end of a turn could not tell a unit that a stop holds from one that is free to go.
 */
HbStatus hb_refuse_free_move(HbContext *context, HbCell cell);

/* Bounds ------------------------------------------------------------------------------------------
 * A lower bound on the rest of a route is a sum of charges. As a rule a move's charge is the least
 * that it adds to a total. But where turns waste points, the number of steps tells more. So if
 * `counted` is above 0, a charge is a whole number of steps that cost so much, and no move that is
 * possible does better than those steps would. `counted` is no more than a turn. */

/* Infinite if the move cannot be made. */
double hb_least_charge(const HbRules *rules, double counted, double cost);

/* hb_least_total where `counted` is above 0. */
double hb_least_counted_total(const HbRules *rules, double counted, double total, double charges);

/* The least total after moves whose charges add up to `charges`, which is finite. */
static inline double hb_least_total(const HbRules *rules, double counted, double total,
                                    double charges) {
    return counted > 0 ? hb_least_counted_total(rules, counted, total, charges) : total + charges;
}

/* Totals ----------------------------------------------------------------------------------------
 */

/* The highest total within `steps`. The margin lets three moves of 0.1 fit in 0.3. */
static inline double hb_budget(double steps) {
    return steps + 1e-9 * (steps > 1 ? steps : 1);
}

/* Totals closer than this share of their size differ only by rounding. */
#define HB_ROUNDING 0x1p-44

/* True if `total` is no more than `least`, but for rounding: 0.1 + 0.2 is as cheap as 0.3. Two
 * whole totals are compared exactly. */
static inline bool hb_is_as_cheap(double total, double least) {
    return total <= least || (total - least <= fabs(least) * HB_ROUNDING &&
                              (total != floor(total) || least != floor(least)));
}

/* The error for a search that ran out of cells after leaving out a move whose total overflowed. */
HbStatus hb_refuse_overflow(HbContext *context);

#endif
