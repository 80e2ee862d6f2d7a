#include "core/search/rules/rules.h"

#include "core/base/short_text.h"

#include <inttypes.h>

/* Sorted cells --------------------------------------------------------------------------------- */

size_t hb_seek_listed(const HbSortedCells *list, HbCell cell) {
    const uint64_t key = hb_cell_key(cell);
    size_t first = 0;
    for (size_t count = list->count; count > 0; count /= 2)
        first += list->items[first + count / 2].key < key ? count - count / 2 : 0;
    return first;
}

HbStatus hb_sort_cell_totals(HbContext *context, HbSortedCells *list) {
    HB_TRY(hb_sort_pairs(context, list->items, list->count));
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        HB_TRY(hb_tick(context, 1));
        if (kept == 0 || list->items[i].key != list->items[kept - 1].key)
            list->items[kept++] = list->items[i];
        else if (hb_sorted_total(list, i) < hb_sorted_total(list, kept - 1))
            list->items[kept - 1] = list->items[i];
    }
    list->count = kept;
    return HB_OK;
}

HbStatus hb_bring_into_world(HbContext *context, const HbWrap *wrap, HbCell *cell) {
    *cell = hb_wrap(wrap, *cell);
    return hb_check_cell(context, *cell);
}

HbStatus hb_sorted_cells(HbContext *context, const HbWrap *wrap, const HbPacked *cells,
                         HbSortedCells *list) {
    *list = (HbSortedCells){0};
    HbItemReader items = hb_item_reader(context, cells);
    HbItem item;
    while (hb_next_item(&items, &item)) {
        HB_TRY(hb_bring_into_world(context, wrap, &item.cell));
        HB_PUSH(context, *list, (HbPair){hb_cell_key(item.cell), hb_double_bits(item.value)});
    }
    HB_TRY(items.strips.status);
    return hb_wraps(wrap) ? hb_sort_cell_totals(context, list) : HB_OK;
}

/* Links ---------------------------------------------------------------------------------------- */

HbStatus hb_sort_link_ends(HbContext *context, const HbLink *links, size_t count,
                           HbLinkEnds *ends) {
    *ends = (HbLinkEnds){0};
    for (size_t i = 0; i < count; i++) {
        HB_PUSH(context, ends->from, (HbPair){hb_cell_key(links[i].from), i});
        HB_PUSH(context, ends->to, (HbPair){hb_cell_key(links[i].to), i});
        HB_TRY(hb_tick(context, 1));
    }
    HB_TRY(hb_sort_pairs(context, ends->from.items, count));
    return hb_sort_pairs(context, ends->to.items, count);
}

HbStatus hb_wrap_links(HbContext *context, HbRules *rules) {
    const HbWrap *wrap = &rules->wrap;
    const size_t count = rules->link_count;
    if (!hb_wraps(wrap)) return HB_OK;
    const HbLink *given = rules->links;
    size_t inside = 0;
    for (; inside < count; inside++) {
        if (!hb_in_world(wrap, given[inside].from) || !hb_in_world(wrap, given[inside].to)) break;
        HB_TRY(hb_tick(context, 1));
    }
    if (inside == count) return HB_OK;

    HbLink *wrapped = NULL;
    HB_TRY(HB_NEW(context, wrapped, count));
    for (size_t i = 0; i < count; i++) {
        wrapped[i] = given[i];
        HB_TRY(hb_bring_into_world(context, wrap, &wrapped[i].from));
        HB_TRY(hb_bring_into_world(context, wrap, &wrapped[i].to));
        HB_TRY(hb_tick(context, 1));
    }
    rules->links = wrapped;
    return hb_sort_link_ends(context, wrapped, count, &rules->link_ends);
}

/* Costs ---------------------------------------------------------------------------------------- */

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
    if (rules->roads) entry = hb_lower(entry, rules->road_cost);
    return entry * lowest_curve_value(&rules->pace, 1) + lowest_curve_value(&rules->climb, 0);
}

/* Whole values are stored as offsets from their least. */
static double least_in_strip(const HbStrip *strip) {
    if (strip->form != HB_VALUES_F32 && strip->form != HB_VALUES_F64) return strip->base;
    double least = HUGE_VAL;
    for (int32_t first = 0; first < HB_STRIP_CELLS; first += 8) {
        double values[8];
        if (!(strip->bits >> first & UINT8_MAX)) continue;
        const double least_of_eight = hb_eight_values(strip, first, values);
        least = least_of_eight < least ? least_of_eight : least;
    }
    return least;
}

HbStatus hb_least_value(HbContext *context, const HbPacked *map, double *least) {
    HbReader reader = hb_reader(context, map);
    reader.status = HB_OK; /* the limit on cells is for those searched */
    HbStrip strip;
    *least = map->count ? HUGE_VAL : 0;
    while (hb_next_strip(&reader, &strip))
        *least = fmin(*least, least_in_strip(&strip));
    return reader.status;
}

HbStatus hb_least_cost(HbContext *context, const HbRules *rules, int64_t steps, double *least) {
    HbSource *costs = rules->costs;
    /* With no heuristic a search visits about 3 steps^2 cells, each as slow as reading 32 bytes. */
    if (!costs->knows_least && !costs->read_window && rules->least_cost == 0 &&
        3 * 32 * (double)steps * (double)steps >= (double)costs->packed.size) {
        HB_TRY(hb_least_value(context, &costs->packed, &costs->least));
        costs->knows_least = true;
    }
    *least = hb_higher(rules->least_cost, costs->knows_least ? costs->least : 0);
    return HB_OK;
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

HbStatus hb_refuse_extra(HbContext *context, HbCell cell, double extra) {
    return HB_FAIL(context, "extra: cost must be 0 or more, got %s at (%" PRId64 ", %" PRId64 ")",
                   hb_real_text(extra).text, cell.q, cell.r);
}

HbStatus hb_refuse_overflow(HbContext *context) {
    return HB_FAIL(context, "costs add up to more than a REAL can hold");
}

/* Lower bounds --------------------------------------------------------------------------------- */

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
