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

/* A visit is a step into a cell: its item is the tile, and its detail the bit and the dir. */
static inline HbTileCell cell_of_step(const HbVisit *step) {
    return (HbTileCell){step->item, step->detail & 0xff};
}

static inline int32_t dir_of_step(const HbVisit *step) {
    return (int32_t)(step->detail >> 8);
}

/* What the inner loops ask about every cell. Where these are constants, the questions vanish. */
typedef struct FloodTerms {
    bool has_costs;
    bool has_barriers; /* walls or exits */
} FloodTerms;

static FloodTerms flood_terms(const HbFlood *flood) {
    const HbRules *rules = &flood->tiles.board->rules;
    return (FloodTerms){.has_costs = rules->costs, .has_barriers = rules->walls || rules->exits};
}

static inline void close_flooded(HbTileCell cell) {
    cell.tile->open &= ~hb_bit((int32_t)cell.bit);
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

/* Queues the steps that fit the budget. */
static HB_ALWAYS_INLINE HbStatus offer_steps(HbFlood *flood, FloodTerms terms,
                                             const Departure *departures) {
    HbVisit steps[HB_DIRS * CELLS_PER_BATCH];
    const HbVisit *end = steps + list_steps(departures, steps);
    const double budget = flood->budget < DBL_MAX ? flood->budget : DBL_MAX;
    const double least_allowed = flood->tiles.board->rules.least_cost;
    HbVisit *kept = steps;
    for (HbVisit *step = steps; step < end; step++) {
        const HbTileCell to = cell_of_step(step);
        double exit = 0;
        if (terms.has_barriers) {
            if (!hb_is_among(to.tile->open, to)) continue;
            const HbTileCell from = hb_joined_neighbour(to, hb_opposite(dir_of_step(step)));
            HB_TRY(hb_crossing_cost(&flood->tiles, from, dir_of_step(step), to, &exit));
            if (isinf(exit)) continue;
            /* No later step can beat one that pays for no exit. */
            if (!(exit > 0)) close_flooded(to);
        }
        const double entry = terms.has_costs ? to.tile->values[to.bit] : 1;
        if (terms.has_costs && entry < least_allowed)
            return hb_refuse_cost(flood->tiles.context, hb_axial_cell(to), entry, least_allowed);
        const double key = step->key + (terms.has_barriers ? entry + exit : entry);
        if (key > budget) {
            flood->has_overflowed |= isinf(flood->budget) != 0;
            continue;
        }
        if (kept != step) *kept = *step;
        kept++->key = key;
    }
    return hb_queue_push(&flood->queue, steps, (size_t)(kept - steps));
}

/* Settling cells ------------------------------------------------------------------------------- */

/* Until the flood is over, `dirs` holds just the direction of the step that settled a cell. */
static HB_ALWAYS_INLINE HbStatus settle_flooded(HbFlood *flood, HbTileCell cell, uint8_t dir,
                                                double total) {
    HbTile *tile = cell.tile;
    tile->settled |= hb_bit((int32_t)cell.bit);
    tile->dirs[cell.bit] = dir;
    if (!tile->values) HB_TRY(hb_add_tile_values(&flood->tiles, tile));
    if (flood->tiles.counts_steps)
        tile->steps[cell.bit] = (uint32_t)total;
    else
        tile->values[cell.bit] = total;
    return HB_OK;
}

/* Where the budget allows no further step, the tiles around are not read. */
static HB_ALWAYS_INLINE HbStatus plan_departure(HbFlood *flood, FloodTerms terms, HbTileCell from,
                                                double total, Departure *departure) {
    uint64_t bits = 0;
    if (terms.has_costs || total + 1 <= flood->budget)
        HB_TRY(hb_find_open_neighbours(&flood->tiles, from, !terms.has_barriers, &bits));
    *departure = (Departure){from, total, bits};
    return HB_OK;
}

static HB_ALWAYS_INLINE HbStatus settle_batch_on(HbFlood *flood, FloodTerms terms) {
    const HbVisit *first = NULL;
    size_t count = CELLS_PER_BATCH;
    HB_TRY(hb_queue_peek(&flood->queue, flood->tiles.least_cost, &first, &count));
    const HbVisit *end = first + count;
    const double least_total = first->key;

    Departure departures[CELLS_PER_BATCH + 1];
    Departure *next = departures;
    const HbVisit *visit = first;
    size_t repeats = 0;
    do {
        const HbTileCell cell = cell_of_step(visit);
        if (terms.has_barriers) {
            repeats += hb_is_settled(cell);
            if (hb_is_settled(cell)) continue;
            close_flooded(cell);
        }
        HB_TRY(settle_flooded(flood, cell, (uint8_t)dir_of_step(visit), visit->key));
        HB_TRY(plan_departure(flood, terms, cell, visit->key, next));
        next += next->bits != 0;
    } while (++visit < end && visit->key <= least_total + flood->tiles.least_cost);

    flood->level = visit[-1].key;
    flood->settled_count += (size_t)(visit - first) - repeats;
    hb_queue_drop(&flood->queue, (size_t)(visit - first));
    HB_TRY(hb_check_cells(flood->tiles.context, (int64_t)flood->settled_count));
    HB_TRY(hb_tick(flood->tiles.context, visit - first));
    if (next == departures) return HB_OK;
    next->bits = 0;
    return offer_steps(flood, terms, departures);
}

/* The same code, compiled apart for the commonest terms. */
static HbStatus settle_batch(HbFlood *flood) {
    const FloodTerms terms = flood_terms(flood);
    if (terms.has_barriers)
        return settle_batch_on(flood,
                               (FloodTerms){.has_costs = terms.has_costs, .has_barriers = true});
    if (terms.has_costs) return settle_batch_on(flood, (FloodTerms){.has_costs = true});
    return settle_batch_on(flood, (FloodTerms){.has_costs = false});
}

HbStatus hb_start_flood(HbFlood *flood, HbContext *context, HbBoard *board,
                        const HbSortedCells *sources, double budget) {
    HB_ASSERT(hb_has_only(&board->rules, HB_FLOOD_SERVES));
    *flood = (HbFlood){.tiles = {.context = context,
                                 .board = board,
                                 .counts_steps = hb_has_unit_steps(&board->rules),
                                 .least_cost = board->rules.costs ? DBL_MAX : 1},
                       .budget = budget,
                       .settled_count = sources->count};
    HB_TRY(hb_queue_start(&flood->queue, context, 0, HB_OLDEST_TIE_FIRST));
    HB_TRY(hb_check_cells(context, (int64_t)sources->count));
    for (size_t i = 0; i < sources->count; i++) {
        HbTileCell cell;
        HB_TRY(hb_read_tile_cell(&flood->tiles, hb_sorted_cell(sources, i), &cell));
        close_flooded(cell);
        HB_TRY(settle_flooded(flood, cell, HB_IS_START, 0));
        HB_TRY(hb_tick(context, 1));
    }
    const FloodTerms terms = flood_terms(flood);
    for (size_t i = 0; i < sources->count; i++) {
        const HbTileCell cell = hb_find_tile_cell(&flood->tiles, hb_sorted_cell(sources, i));
        Departure departures[2] = {{.bits = 0}};
        HB_TRY(plan_departure(flood, terms, cell, 0, departures));
        HB_TRY(offer_steps(flood, terms, departures));
        HB_TRY(hb_tick(context, 1));
    }
    return HB_OK;
}

HbStatus hb_flood_on(HbFlood *flood) {
    HbStatus status = HB_OK;
    for (const size_t before = flood->settled_count;
         status == HB_OK && flood->settled_count == before;)
        status = settle_batch(flood);
    if (status != HB_DONE || !flood->has_overflowed) return status;
    return hb_refuse_overflow(flood->tiles.context);
}

/* Best moves ----------------------------------------------------------------------------------- */

enum {
    RIMMED_SIDE = HB_TILE_SIDE + 2
};

static inline int32_t rimmed_index(uint32_t bit) {
    return (int32_t)(bit + 2 * (bit / HB_TILE_SIDE)) + RIMMED_SIDE + 1;
}

/* Lays out the totals of a tile, and of a rim of cells around it, by column. They are infinite
 * where no cell is settled. */
static void copy_rimmed_totals(const HbFlood *flood, const HbTile *tile, double *totals) {
    static const uint64_t rims[HB_NEAR_TILES] = {
        0x00000000000000ff, 0x0000000000000080, 0x8080808080808080, 0xff00000000000000,
        0x0100000000000000, 0x0101010101010101, UINT64_MAX};
    for (int32_t i = 0; i < RIMMED_SIDE * RIMMED_SIDE; i++)
        totals[i] = HUGE_VAL;
    for (int32_t side = 0; side < HB_NEAR_TILES; side++) {
        HbTile *near = tile->beside[side];
        if (!near) continue;
        const int32_t shift = (near->q - tile->q) * RIMMED_SIDE + near->r - tile->r;
        for (uint64_t bits = near->settled & rims[side]; bits; bits &= bits - 1) {
            const HbTileCell cell = {near, (uint32_t)hb_lowest_bit(bits)};
            totals[shift + rimmed_index(cell.bit)] = hb_flooded_total(flood, cell);
        }
    }
}

/* Gives each settled cell of a tile the directions of all the moves that tie for its total.
 * Entering a cell costs the same from every side, so moves are compared by what they have cost
 * before that: the neighbour's total, and any exit. */
static HB_ALWAYS_INLINE HbStatus find_best_moves(HbFlood *flood, HbTile *tile, bool has_barriers) {
    static const int8_t behind[HB_DIRS] = {-RIMMED_SIDE, 1 - RIMMED_SIDE, 1,
                                           RIMMED_SIDE,  RIMMED_SIDE - 1, -1};
    double totals[RIMMED_SIDE * RIMMED_SIDE];
    copy_rimmed_totals(flood, tile, totals);
    for (uint64_t bits = tile->settled; bits; bits &= bits - 1) {
        const HbTileCell cell = {tile, (uint32_t)hb_lowest_bit(bits)};
        const double *total = &totals[rimmed_index(cell.bit)];
        const uint8_t entry = tile->dirs[cell.bit];
        if (entry == HB_IS_START) continue;
        double exits[HB_DIRS] = {0};
        for (int32_t dir = 0; has_barriers && dir < HB_DIRS; dir++)
            if (total[behind[dir]] < *total)
                HB_TRY(hb_crossing_cost(&flood->tiles, hb_joined_neighbour(cell, hb_opposite(dir)),
                                        dir, cell, &exits[dir]));
        const double most =
            total[behind[entry]] + (has_barriers ? exits[entry] : 0) + HB_ROUNDING * *total;
        uint32_t best = 0;
#pragma GCC unroll 6
        for (int32_t dir = HB_DIRS - 1; dir >= 0; dir--)
            best = 2 * best +
                   (most >= (has_barriers ? total[behind[dir]] + exits[dir] : total[behind[dir]]));
        tile->dirs[cell.bit] = (uint8_t)best;
    }
    return hb_tick(flood->tiles.context, HB_TILE_CELLS);
}

/* Sources -----------------------------------------------------------------------------------------
 * Each source in turn spreads along the best moves. The first to come to a cell claims it and the
 * second marks it tied; later ones stop there, since all that lies beyond is tied too. So each cell
 * is passed at most twice. */

/* A tile's notes. */
typedef struct FloodClaims {
    HbClaim claims[HB_TILE_CELLS];
    uint8_t own_dirs[HB_TILE_CELLS]; /* the best moves from cells of the same source */
} FloodClaims;

typedef HB_ARRAY(HbTileCell) FloodCells;

static HbStatus claim_neighbours(HbContext *context, HbTileCell from, HbClaim claim,
                                 FloodCells *waiting) {
    const bool is_own = ((FloodClaims *)from.tile->notes)->claims[from.bit] == claim;
    for (int32_t dir = 0; dir < HB_DIRS; dir++) {
        const HbTileCell to = hb_joined_neighbour(from, dir);
        /* The `dirs` of a cell that is not settled are 0. */
        if (!to.tile || !(to.tile->dirs[to.bit] >> dir & 1)) continue;
        FloodClaims *notes = to.tile->notes;
        HbClaim *held = &notes->claims[to.bit];
        if (*held != claim && *held % 2 == 0) {
            *held = *held ? *held + 1 : claim;
            HB_PUSH(context, *waiting, to);
        }
        if (is_own && *held == claim) notes->own_dirs[to.bit] |= (uint8_t)(1U << dir);
    }
    return hb_tick(context, 4);
}

static HbStatus claim_flooded_cells(HbReach *reach, HbFlood *flood, const HbSortedCells *sources) {
    HbContext *context = flood->tiles.context;
    FloodClaims *notes = NULL;
    FloodCells waiting = {0};
    HB_TRY(HB_NEW(context, notes, reach->tile_count));
    for (size_t i = 0; i < reach->tile_count; i++)
        reach->tiles[i]->notes = &notes[i];
    for (size_t i = 0; i < sources->count; i++) {
        const HbTileCell source = hb_find_tile_cell(&flood->tiles, hb_sorted_cell(sources, i));
        const HbClaim claim = 2 * ((HbClaim)i + 1);
        ((FloodClaims *)source.tile->notes)->claims[source.bit] = claim;
        ((FloodClaims *)source.tile->notes)->own_dirs[source.bit] = HB_IS_START;
        HB_PUSH(context, waiting, source);
        while (waiting.count)
            HB_TRY(claim_neighbours(context, waiting.items[--waiting.count], claim, &waiting));
    }
    for (size_t i = 0; i < reach->tile_count; i++)
        memcpy(reach->tiles[i]->dirs, notes[i].own_dirs, HB_TILE_CELLS);
    reach->sources = *sources;
    return HB_OK;
}

/* The reach ------------------------------------------------------------------------------------ */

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

/* Replaces the board's tables by just what lies around the start, if a reach of `steps` is sure to
 * stay within that. It is a few dozen rows, where windows would fetch a thousand. */
static HbStatus narrow_board(HbBoard *board, HbCell start, double steps) {
    enum {
        LARGEST_SMALL_REACH = 12
    };
    HbContext *context = board->context;
    const HbRules *rules = &board->rules;
    const double budget = hb_budget(steps) * (1 + 1e-12); /* a sum may round below a product */
    const double likely_cost = rules->least_cost > 0 ? rules->least_cost : 1;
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

/* On an open plain the budget gives the size away. At the rim a sixth of the disk remains. */
static HbStatus check_plain_reach(HbContext *context, HbCell start, double steps) {
    const int64_t radius = steps < HB_COORD_MAX ? (int64_t)steps : HB_COORD_MAX;
    const bool whole_disk = hb_max(hb_abs(start.q), hb_abs(start.r)) + radius <= HB_COORD_MAX;
    return hb_check_cells(context, (whole_disk ? 6 : 1) * (radius * (radius + 1) / 2) + 1);
}

/* Whether entering some cell that has been read could add nothing to the totals reached, or those
 * are so large that find_best_moves would take different whole numbers for a tie. */
static bool needs_scores(const HbFlood *flood) {
    return hb_lower(flood->tiles.least_cost, 1) <= 2 * HB_ROUNDING * flood->level;
}

HbStatus hb_flood_reach(HbReach *reach, HbBoard *board, const HbSortedCells *sources, double steps,
                        bool names_sources) {
    if (!sources->count) return HB_OK;
    const HbCell start = hb_sorted_cell(sources, 0);
    if (!board->rules.in_use) HB_TRY(check_plain_reach(board->context, start, steps));
    if (sources->count == 1) HB_TRY(narrow_board(board, start, steps));
    HbFlood flood;
    HbStatus status = hb_start_flood(&flood, board->context, board, sources, hb_budget(steps));
    while (status == HB_OK && !needs_scores(&flood))
        status = hb_flood_on(&flood);
    if (status != HB_DONE) HB_TRY(status);
    hb_queue_free(&flood.queue);
    if (needs_scores(&flood)) return HB_DONE;
    HB_TRY(hb_order_tiles(&flood.tiles, reach));
    for (size_t i = 0; i < reach->tile_count; i++)
        HB_TRY(flood_terms(&flood).has_barriers ? find_best_moves(&flood, reach->tiles[i], true)
                                                : find_best_moves(&flood, reach->tiles[i], false));
    return names_sources ? claim_flooded_cells(reach, &flood, sources) : HB_OK;
}
