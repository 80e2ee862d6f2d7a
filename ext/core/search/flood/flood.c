/* The processor cannot predict how many open neighbours a cell has, and a wrong guess costs more
 * than the rest of a step. So cells are settled in batches, each too close in cost for any other
 * cell to come between them, and every stage is a short loop over the whole batch:
 *
 *     queue -> settle cells, -> list the steps -> price them, and -> queue
 *              find open        into those        drop those over
 *              neighbours       neighbours        the budget
 *
 * Without walls and exits, entering a cell costs the same from every side. The first step into it
 * is then the best, so the cell is closed at once and queued just once. */
#include "core/search/flood/flood.h"

#include <float.h>

enum {
    CELLS_PER_BATCH = 64
};

HbStatus hb_start_tile_search(HbTileSearch *search, HbContext *context, HbBoard *board,
                              double budget) {
    HB_ASSERT(hb_suits_tile_search(&board->rules));
    *search = (HbTileSearch){.tiles = {.context = context,
                                       .board = board,
                                       .counts_steps = hb_has_unit_steps(&board->rules),
                                       .least_cost = board->rules.costs ? DBL_MAX : 1},
                             .budget = budget,
                             .offer.total = HUGE_VAL};
    return hb_queue_start(&search->queue, context, 0, HB_OLDEST_TIE_FIRST);
}

/* A visit is a step into a cell: its item is the tile, and its detail the bit and the dir. */
static inline HbTileCell cell_of_step(const HbVisit *step) {
    return (HbTileCell){step->item, step->detail & 0xff};
}

static inline int32_t dir_of_step(const HbVisit *step) {
    return (int32_t)(step->detail >> 8);
}

/* What the inner loops ask about every cell. Where these are constants, the questions vanish. */
typedef struct SearchTerms {
    bool has_costs;
    bool has_barriers; /* walls or exits */
} SearchTerms;

static SearchTerms search_terms(const HbTileSearch *search) {
    const HbRules *rules = &search->tiles.board->rules;
    return (SearchTerms){.has_costs = rules->costs, .has_barriers = rules->walls || rules->exits};
}

/* Offering steps ------------------------------------------------------------------------------- */

/* A settled cell, and the bits of the neighbours to step to. */
typedef struct Departure {
    HbTileCell from;
    double total;
    uint64_t bits;
} Departure;

/* Lists the steps, each with the total before it. Every departure has a bit, and one with none
 * follows the last. */
static HB_ALWAYS_INLINE size_t list_steps(const Departure *departure, HbVisit *steps) {
    HbVisit *step = steps;
    for (uint64_t bits = departure->bits; bits; step++) {
        int32_t dir = 0;
        const HbTileCell to =
            hb_neighbour_at_bit(departure->from, (uint32_t)hb_lowest_bit(bits), &dir);
        step->key = departure->total;
        step->item = to.tile;
        step->detail = to.bit | (uint32_t)dir << 8;
        /* Goes on to the next departure without a branch. */
        bits &= bits - 1;
        const uint64_t is_done = bits == 0;
        bits |= departure[1].bits & (0 - is_done);
        departure += is_done;
    }
    return (size_t)(step - steps);
}

static void note_goal_offers(HbTileSearch *search, const HbVisit *step, const HbVisit *end) {
    HbGoalOffer *best = &search->offer;
    for (; step < end; step++) {
        const HbTileCell to = cell_of_step(step);
        if (to.tile != search->goal.tile || to.bit != search->goal.bit) continue;
        if (step->key <= best->total)
            *best = (HbGoalOffer){step->key, dir_of_step(step), step->key == best->total};
    }
}

/* Queues the steps that fit the budget. */
static HB_ALWAYS_INLINE HbStatus offer_steps(HbTileSearch *search, SearchTerms terms,
                                             const Departure *departures) {
    HbVisit steps[HB_DIRS * CELLS_PER_BATCH];
    const HbVisit *end = steps + list_steps(departures, steps);
    const double budget = search->budget < DBL_MAX ? search->budget : DBL_MAX;
    const double least_allowed = search->tiles.board->least_allowed;
    HbVisit *kept = steps;
    for (HbVisit *step = steps; step < end; step++) {
        const HbTileCell to = cell_of_step(step);
        double exit = 0;
        if (terms.has_barriers) {
            if (!hb_is_open(to)) continue;
            const HbTileCell from = hb_joined_neighbour(to, hb_opposite(dir_of_step(step)));
            HB_TRY(hb_crossing_cost(&search->tiles, from, dir_of_step(step), to, &exit));
            if (isinf(exit)) continue;
            /* No later step can beat one that pays for no exit. */
            if (!(exit > 0)) hb_close_cell(to);
        }
        const double entry = terms.has_costs ? to.tile->values->real[to.bit] : 1;
        if (terms.has_costs && entry < least_allowed)
            return hb_refuse_cost(search->tiles.context, hb_axial_cell(to), entry, least_allowed);
        const double key =
            step->key + (terms.has_barriers ? hb_level_step_cost(entry, exit) : entry);
        if (key > budget) {
            search->has_overflowed |= isinf(search->budget) != 0;
            continue;
        }
        if (kept != step) *kept = *step;
        kept++->key = key;
    }
    if (search->goal.tile && (terms.has_barriers || !hb_is_open(search->goal)))
        note_goal_offers(search, steps, kept);
    return hb_queue_push(&search->queue, steps, (size_t)(kept - steps));
}

/* Settling cells ------------------------------------------------------------------------------- */

static HB_ALWAYS_INLINE HbStatus note_total(HbTileSearch *search, bool has_goal, HbTileCell cell,
                                            double total) {
    HbTile *tile = cell.tile;
    if (has_goal) {
        if (!(tile->terrain.passable & ~tile->settled) && tile->values)
            hb_spare_tile_values(&search->tiles, tile);
        return HB_OK;
    }
    if (!tile->values) HB_TRY(hb_add_tile_values(&search->tiles, tile));
    if (search->tiles.counts_steps)
        tile->steps[cell.bit] = (uint32_t)total;
    else
        tile->values->real[cell.bit] = total;
    return HB_OK;
}

/* Where the budget allows no further step, the tiles around are not read. */
static HB_ALWAYS_INLINE HbStatus plan_departure(HbTileSearch *search, SearchTerms terms,
                                                HbTileCell from, double total,
                                                Departure *departure) {
    uint64_t bits = 0;
    if (terms.has_costs || total + 1 <= search->budget)
        HB_TRY(hb_find_open_neighbours(&search->tiles, from, !terms.has_barriers, &bits));
    *departure = (Departure){from, total, bits};
    return HB_OK;
}

static HB_ALWAYS_INLINE HbStatus settle_batch_on(HbTileSearch *search, SearchTerms terms) {
    const HbVisit *first = NULL;
    size_t count = CELLS_PER_BATCH;
    HB_TRY(hb_queue_peek(&search->queue, search->tiles.least_cost, &first, &count));
    const HbVisit *end = first + count;
    const double least_total = first->key;
    const bool has_goal = terms.has_costs && search->goal.tile;

    Departure departures[CELLS_PER_BATCH + 1];
    Departure *next = departures;
    const HbVisit *visit = first;
    size_t repeats = 0;
    do {
        const HbTileCell cell = cell_of_step(visit);
        if (terms.has_barriers) {
            repeats += hb_is_settled(cell);
            if (hb_is_settled(cell)) continue;
            hb_close_cell(cell);
        }
        hb_mark_settled(cell, dir_of_step(visit));
        HB_TRY(note_total(search, has_goal, cell, visit->key));
        HB_TRY(plan_departure(search, terms, cell, visit->key, next));
        next += next->bits != 0;
    } while (++visit < end && visit->key <= least_total + search->tiles.least_cost);

    search->last = cell_of_step(visit - 1);
    search->last_total = visit[-1].key;
    search->settled_count += (size_t)(visit - first) - repeats;
    hb_queue_drop(&search->queue, (size_t)(visit - first));
    HB_TRY(hb_check_cells(search->tiles.context, (int64_t)search->settled_count));
    HB_TRY(hb_tick(search->tiles.context, visit - first));
    if (next == departures || hb_is_settled(search->goal)) return HB_OK;
    next->bits = 0;
    return offer_steps(search, terms, departures);
}

/* The same code, compiled apart for the commonest terms. */
static HbStatus settle_batch(HbTileSearch *search) {
    const SearchTerms terms = search_terms(search);
    if (terms.has_barriers)
        return settle_batch_on(search,
                               (SearchTerms){.has_costs = terms.has_costs, .has_barriers = true});
    if (terms.has_costs) return settle_batch_on(search, (SearchTerms){.has_costs = true});
    return settle_batch_on(search, (SearchTerms){.has_costs = false});
}

HbStatus hb_settle_start(HbTileSearch *search, HbTileCell start) {
    hb_close_cell(start);
    hb_mark_settled(start, HB_NO_DIR);
    search->last = start;
    return hb_check_cells(search->tiles.context, (int64_t)++search->settled_count);
}

HbStatus hb_leave_start(HbTileSearch *search, HbTileCell start) {
    const SearchTerms terms = search_terms(search);
    Departure departures[2] = {{.bits = 0}};
    HB_TRY(hb_tick(search->tiles.context, 1));
    HB_TRY(plan_departure(search, terms, start, 0, departures));
    return offer_steps(search, terms, departures);
}

HbStatus hb_search_from(HbTileSearch *search, HbCell start) {
    HbTileCell cell;
    HB_TRY(hb_read_tile_cell(&search->tiles, start, &cell));
    HB_TRY(hb_settle_start(search, cell));
    return hb_leave_start(search, cell);
}

HbStatus hb_search_on(HbTileSearch *search) {
    HbStatus status = HB_OK;
    for (const size_t before = search->settled_count;
         status == HB_OK && search->settled_count == before;)
        status = settle_batch(search);
    if (status != HB_DONE || !search->has_overflowed) return status;
    return hb_refuse_overflow(search->tiles.context);
}
