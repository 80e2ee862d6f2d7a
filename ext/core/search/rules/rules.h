/* What a board says about moving, and the arithmetic of totals that every engine shares.
 * docs/reference/boards.md gives each rule's meaning, and graph.c applies it.
 *
 * No move lowers a total, and a later start never arrives earlier: the searches rely on both. */
#ifndef HB_CORE_RULES_H
#define HB_CORE_RULES_H

#include "core/base/sort.h"
#include "core/grid/wrap.h"
#include "core/packed/link_reader.h"
#include "core/packed/view.h"

#include <math.h>

/* Sorted cells --------------------------------------------------------------------------------- */

/* Sources, goals or the ends of links: each key is an hb_cell_key, and each value a number. */
typedef HbPairs HbSortedCells;

static inline uint64_t hb_cell_key(HbCell cell) {
    return hb_sort_key(hb_cell_id(cell));
}

static inline HbCell hb_sorted_cell(const HbSortedCells *list, size_t index) {
    return hb_id_cell(hb_key_number(list->items[index].key));
}

/* The number of an entry that holds a double's bits. */
static inline double hb_sorted_total(const HbSortedCells *list, size_t index) {
    return hb_bits_double(list->items[index].value);
}

static inline bool hb_lists_at(const HbSortedCells *list, size_t index, HbCell cell) {
    return index < list->count && list->items[index].key == hb_cell_key(cell);
}

/* A list of just this cell, with a total of 0, that is kept in `room`. */
static inline HbSortedCells hb_only_cell(HbCell cell, HbPair *room) {
    *room = (HbPair){hb_cell_key(cell), hb_double_bits(0)};
    return (HbSortedCells){.items = room, .count = 1};
}

/* The index of the first entry that does not sort before the cell. */
size_t hb_seek_listed(const HbSortedCells *list, HbCell cell);

static inline bool hb_is_listed(const HbSortedCells *list, HbCell cell) {
    const uint64_t key = hb_cell_key(cell);
    if (!list->count || key < list->items[0].key || key > list->items[list->count - 1].key)
        return false;
    return hb_lists_at(list, hb_seek_listed(list, cell), cell);
}

/* Sorts entries that hold totals, and keeps each cell's lowest. */
HbStatus hb_sort_cell_totals(HbContext *context, HbSortedCells *list);

/* The cell's copy in the world; an error if that is outside the coordinate range. */
HbStatus hb_bring_into_world(HbContext *context, const HbWrap *wrap, HbCell *cell);

/* The cells of a set or map, brought into the world. Each one's total is its value, or 0. */
HbStatus hb_sorted_cells(HbContext *context, const HbWrap *wrap, const HbPacked *cells,
                         HbSortedCells *list);

/* The rules ------------------------------------------------------------------------------------ */

/* An extra one-way move between any two cells. */
typedef struct HbLink {
    HbCell from, to;
    double cost; /* finite, 0 or more */
} HbLink;

/* Finds links by either end. Each entry's number is its link's index. */
typedef struct HbLinkEnds {
    HbSortedCells from, to;
} HbLinkEnds;

HbStatus hb_sort_link_ends(HbContext *context, const HbLink *links, size_t count, HbLinkEnds *ends);

typedef struct HbCurvePoint {
    double rise, value;
} HbCurvePoint;

/* No points, or two or more by strictly ascending rise. All is finite, and values are 0 or more. */
typedef struct HbCurve {
    const HbCurvePoint *points;
    size_t count;
} HbCurve;

typedef enum HbOverspend {
    HB_OVERSPEND_NEVER,
    HB_OVERSPEND_ALWAYS,
    HB_OVERSPEND_FIRST
} HbOverspend;

/* A bit for each rule that some fast path serves, and one for all the others. */
typedef uint32_t HbRuleMask;
enum {
    HB_RULE_BLOCKED = 1 << 0,
    HB_RULE_WALLS = 1 << 1,
    HB_RULE_COSTS = 1 << 2,
    HB_RULE_EXITS = 1 << 3,
    HB_RULE_STOPS = 1 << 4,
    HB_RULE_SPENT = 1 << 5,
    HB_RULE_EXTRA = 1 << 6,
    HB_RULE_LINKS = 1 << 7,
    HB_RULE_TURNS = 1 << 8,
    HB_RULE_WRAP = 1 << 9,
    HB_RULE_TOWARD = 1 << 10,
    HB_RULE_NO_STOP = 1 << 11,
    HB_RULE_OTHER = 1 << 12
};

typedef struct HbRules {
    HbRuleMask in_use;
    HbSource *blocked, *walls, *costs, *exits, *stops, *extra, *roads, *no_stop; /* or NULL */
    HbSource *heights;         /* NULL unless there is a curve */
    const HbPacked *footprint; /* NULL for a unit of one cell */
    const HbLink *links;       /* in any order */
    size_t link_count;
    HbLinkEnds link_ends;
    HbLinkReader *link_reader; /* stands for those three, in a search that only goes forward */
    HbCurve climb, pace;
    double per_turn; /* 0 for no turns */
    HbOverspend overspend;
    double spent, pivot, road_cost;
    double reverse;     /* 0 if the unit cannot step backward */
    double least_cost;  /* a cell of `costs` that is cheaper is an error */
    int32_t directions; /* there are strides if it is above 6 */
    bool toward;
    HbWrap wrap;
    bool has_real_costs; /* a key was given that makes the column `cost` a REAL */
} HbRules;

static inline bool hb_has_only(const HbRules *rules, HbRuleMask served) {
    return !(rules->in_use & ~served);
}

/* No map says which cells there are, so a search cannot count on running out of them. */
static inline bool hb_is_endless(const HbRules *rules) {
    return !rules->costs && !rules->heights;
}

/* Every step costs 1. */
static inline bool hb_has_unit_steps(const HbRules *rules) {
    return hb_has_only(rules, HB_RULE_BLOCKED | HB_RULE_WALLS);
}

/* Brings the ends of the links into the world, in a copy if any lies outside it. */
HbStatus hb_wrap_links(HbContext *context, HbRules *rules);

/* A cell within so many steps of another is nearer to it than any of its copies is. */
static inline int64_t hb_sure_steps(const HbWrap *wrap) {
    if (wrap->radius) return wrap->radius;
    if (!hb_wraps(wrap)) return INT64_MAX;
    return ((wrap->cols && wrap->rows ? hb_min(wrap->cols, wrap->rows) : wrap->cols + wrap->rows) -
            1) /
           2;
}

/* hb_nearest_copy, spared its divisions where it can be. */
static inline HbCell hb_copy_near(const HbWrap *wrap, int64_t sure_steps, HbCell from, HbCell to) {
    return hb_distance(from, to) <= sure_steps ? to : hb_nearest_copy(wrap, from, to);
}

/* Costs ---------------------------------------------------------------------------------------- */

/* fmin and fmax are calls, which an inner loop cannot afford. These give `b` if either is NaN. */
static inline double hb_lower(double a, double b) {
    return a < b ? a : b;
}

static inline double hb_higher(double a, double b) {
    return a > b ? a : b;
}

/* So is floor, on most processors. */
static inline double hb_floor(double number) {
    return number >= 0 && number < 0x1p52 ? (double)(int64_t)number : floor(number);
}

/* A stride's straight length over its number of steps, for those like (1, 1) and (2, 1). */
#define HB_SHORT_STRIDE 0.8660254037844386
#define HB_LONG_STRIDE 0.8819171036881969

/* False if the rise is beyond the curve's ends. A curve with no points leaves `*value` alone. */
bool hb_curve_value(const HbCurve *curve, double rise, double *value);

/* No step into a cell that costs `entry` or more is cheaper than this. */
double hb_least_step_cost(const HbRules *rules, double entry);

/* Reads the whole map for its least value. */
HbStatus hb_least_value(HbContext *context, const HbPacked *map, double *least);

/* The least that a cell of `costs` is known to cost, which is 0 or more. A packed map is read
 * through for it only if a route of `steps` is long enough to repay that. */
HbStatus hb_least_cost(HbContext *context, const HbRules *rules, int64_t steps, double *least);

/* The error for a cell that costs less than `least`, which is 0 or the board's `least_cost`. A
 * search checks each cost as it comes to use it. */
HbStatus hb_refuse_cost(HbContext *context, HbCell cell, double cost, double least);

/* The error for a cell whose `extra` is below 0. */
HbStatus hb_refuse_extra(HbContext *context, HbCell cell, double extra);

/* Turns of play, on a board with `per_turn` ---------------------------------------------------- */

/* A total within this share of a turn from the turn's end is at it. */
#define HB_TURN_MARGIN 1e-9

/* How many turns have ended at this total. After some ten million, the division can be off by more
 * than the margin, and a turn that has just ended must still be counted. */
static inline double hb_turns_past(const HbRules *rules, double total) {
    const double turns = hb_floor(total / rules->per_turn + HB_TURN_MARGIN);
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

/* Lower bounds -----------------------------------------------------------------------------------
 * A lower bound on the rest of a route is a sum of *charges*. A move's charge is usually the least
 * that it adds to a total. But where each turn wastes some points, it is better to count steps, and
 * then work out how many turns they take. `counted` is the cost of such a step, at most a turn, or
 * 0 where steps are not counted. A charge is then a whole number of those steps, and the move that
 * it stands for gets no further in a turn than they would. */

/* Infinite if the move cannot be made. */
double hb_least_charge(const HbRules *rules, double counted, double cost);

/* hb_least_total where `counted` is above 0. */
double hb_least_counted_total(const HbRules *rules, double counted, double total, double charges);

/* The least total after moves whose charges add up to `charges`, which is finite. */
static inline double hb_least_total(const HbRules *rules, double counted, double total,
                                    double charges) {
    return counted > 0 ? hb_least_counted_total(rules, counted, total, charges) : total + charges;
}

/* Totals --------------------------------------------------------------------------------------- */

/* The highest total within `steps`. The margin lets three moves of 0.1 fit in 0.3. */
static inline double hb_budget(double steps) {
    return steps + 1e-9 * (steps > 1 ? steps : 1);
}

/* Totals closer than this share of their size tie, so that the order of adding does not decide. */
#define HB_ROUNDING 0x1p-36

/* True if `total` is no more than `least`, but for rounding: 0.1 + 0.2 is as cheap as 0.3. Two
 * whole totals are compared exactly. */
static inline bool hb_is_as_cheap(double total, double least) {
    return total <= least || (total - least <= fabs(least) * HB_ROUNDING &&
                              (total != hb_floor(total) || least != hb_floor(least)));
}

static inline bool hb_totals_tie(double a, double b) {
    return a < b ? hb_is_as_cheap(b, a) : hb_is_as_cheap(a, b);
}

/* The error for a search that ran out of cells after leaving out a move whose total overflowed. */
HbStatus hb_refuse_overflow(HbContext *context);

/* Routes --------------------------------------------------------------------------------------- */

/* The two ends of a route that is wanted. All cells are in the world. */
typedef struct HbTrip {
    HbCell start;
    int32_t facing;      /* HB_NO_DIR for a unit that has none */
    HbSortedCells goals; /* any will do */
    int32_t last_facing; /* HB_NO_DIR for any */
} HbTrip;

static inline bool hb_ends_trip(const HbTrip *trip, HbCell cell, int32_t facing) {
    return (trip->last_facing == HB_NO_DIR || trip->last_facing == facing) &&
           hb_is_listed(&trip->goals, cell);
}

/* Where a unit is after a move, or at the start. */
typedef struct HbRouteStep {
    int32_t q, r;
    int32_t facing;
    int32_t dir; /* of the move; HB_NO_DIR unless it was to a neighbour */
    double total;
} HbRouteStep;

static inline HbRouteStep hb_route_step(HbCell cell, int32_t facing, int32_t dir, double total) {
    return (HbRouteStep){(int32_t)cell.q, (int32_t)cell.r, facing, dir, total};
}

/* Read it with hb_next_route_step. */
typedef struct HbRoute {
    size_t count;       /* of steps, with the start; 0 if there is no route */
    HbRouteStep *steps; /* NULL for the straight line between the ends, at 1 a step */
    HbCell ends[2];
    size_t taken; /* steps read so far */
    HbCell last;
} HbRoute;

#endif
