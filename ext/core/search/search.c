#include "core/search/search.h"

#include "core/grid/lattice.h"

#include <float.h>

HbStatus hb_search_start(HbSearch *search, HbBoard *board, HbSearchRules rules) {
    *search = (HbSearch){.board = board, .rules = rules};
    search->tiles = (HbTiles){.board = board,
                              .counts_steps = hb_has_unit_costs(board) && !rules.guided,
                              .least_cost = board->costs.source ? DBL_MAX : !rules.guided};
    return hb_queue_start(&search->queue, board->context, rules.guided);
}

static inline HbTileSpot move_spot(const HbVisit *move) {
    return (HbTileSpot){move->tile, move->place};
}

/* Costs --------------------------------------------------------------------------------------- */

static inline bool step_crosses_wall(HbTileSpot from, int32_t dir, HbTileSpot to) {
    const HbTileSpot owner = dir < 3 ? from : to;
    return owner.tile->terrain.walls[dir % 3] >> owner.place & 1;
}

/* How much nearer the target than the origin a cell is. */
static inline int64_t guided_progress(const HbSearchRules *rules, HbCell cell) {
    return hb_distance(cell, rules->origin) - hb_distance(cell, rules->target);
}

static inline double cost_of_entering(const HbSearchRules *rules, HbCell to, int32_t dir) {
    const HbCell from = hb_subtract(to, hb_direction(dir));
    return 1 - 0.5 * (double)(guided_progress(rules, to) - guided_progress(rules, from));
}

double hb_guided_cost(const HbSearchRules *rules, HbCell to, int32_t dir) {
    return cost_of_entering(rules, to, dir);
}

static inline HbStatus find_extra_cost(HbSearch *search, HbTileSpot from, int32_t dir,
                                       HbTileSpot to, double *extra) {
    *extra = step_crosses_wall(from, dir, to) ? HUGE_VAL : 0;
    const bool backward = search->rules.backward;
    const HbTileSpot left = backward ? to : from;
    if (*extra != 0 || !(left.tile->terrain.has_exit >> left.place & 1)) return HB_OK;
    bool found = false;
    return hb_view_get(&search->board->exits, hb_spot_cell(left), backward ? hb_opposite(dir) : dir,
                       &found, extra);
}

HbStatus hb_extra_cost(HbSearch *search, HbTileSpot from, int32_t dir, HbTileSpot to,
                       double *extra) {
    return find_extra_cost(search, from, dir, to, extra);
}

/* Twice the area between a cell and the straight line. */
static int64_t guided_drift(const HbSearchRules *rules, const HbVisit *move) {
    const HbCell line = hb_subtract(rules->target, rules->origin);
    const HbCell cell = hb_subtract(hb_spot_cell(move_spot(move)), rules->origin);
    return hb_abs(hb_lattice_cross(cell, line));
}

/* A guided search goes on with its newest free move. Of a cell's moves at most two are free, and
 * this puts last the one that best keeps to the straight line. So the search runs down a strip, and
 * the two of a pair meet. */
static void steer_moves(const HbSearchRules *rules, double total, HbVisit *moves, HbVisit *end) {
    HbVisit *first = NULL;
    for (HbVisit *move = moves; move < end; move++) {
        if (move->key != total) continue;
        if (first && guided_drift(rules, first) < guided_drift(rules, move)) {
            const HbVisit better = *first;
            *first = *move;
            *move = better;
        }
        first = move;
    }
}

/* Settling ---------------------------------------------------------------------------------------
 * No branch can predict how many open neighbours a cell has. So cells are settled in batches, too
 * close in cost for any to come between them: one loop finds the open neighbours of each, and
 * the next ones list, price and queue those moves. */

/* What the inner loops ask about every cell. Where these are constants, the questions vanish. */
typedef struct SearchTerms {
    bool has_costs, keeps_totals, guided;
    bool has_barriers; /* walls or exits */
} SearchTerms;

static SearchTerms search_terms(const HbSearch *search) {
    const HbBoard *board = search->board;
    return (SearchTerms){board->costs.source != NULL, search->rules.keeps_totals,
                         search->rules.guided, board->walls.source || board->exits.source};
}

/* Entering a cell then costs the same from every side, so the first move into it is the best. */
static inline bool has_plain_moves(SearchTerms terms) {
    return !terms.has_barriers && !terms.guided;
}

/* A settled cell, and the places of the neighbours to move to. */
typedef struct Departure {
    HbTileSpot from;
    double total;
    uint64_t places;
} Departure;

static HB_ALWAYS_INLINE HbStatus take_open_places(HbSearch *search, SearchTerms terms, HbTile *tile,
                                                  int32_t link, uint64_t wanted, uint64_t *places) {
    if (!tile->links[link]) HB_TRY(hb_link_tile(&search->tiles, tile, link));
    HbTile *linked = tile->links[link];
    *places |= linked->open & wanted;
    if (has_plain_moves(terms)) linked->open &= ~wanted;
    return HB_OK;
}

static HB_ALWAYS_INLINE HbStatus find_open_places(HbSearch *search, SearchTerms terms, HbTile *tile,
                                                  const HbSurroundings *around, uint64_t *places) {
    *places = tile->open & around->places[HB_OWN_TILE];
    if (has_plain_moves(terms)) tile->open ^= *places;
    if (!around->is_corner)
        return take_open_places(search, terms, tile, around->side_link,
                                around->places[around->side_link], places);
    for (int32_t link = 0; link < HB_OWN_TILE; link++)
        if (around->places[link])
            HB_TRY(take_open_places(search, terms, tile, link, around->places[link], places));
    return HB_OK;
}

/* Lists the moves, each with the total before it. Every departure has a place, and one with none
 * follows the last. */
static HB_ALWAYS_INLINE size_t list_moves(const Departure *departure, HbVisit *moves) {
    HbVisit *move = moves;
    for (uint64_t places = departure->places; places; move++) {
        const uint32_t place = (uint32_t)hb_lowest_bit(places);
        const HbTileSpot from = departure->from;
        const int32_t dir = hb_dir_between_places(from.place, place);
        move->key = departure->total;
        move->tile = from.tile->links[hb_surroundings[from.place].links[dir]];
        move->place = (uint16_t)place;
        move->dir = (int16_t)dir;
        places &= places - 1;
        const uint64_t is_done = places == 0;
        places |= departure[1].places & (0 - is_done);
        departure += is_done;
    }
    return (size_t)(move - moves);
}

/* A guided search comes to a cell from several sides, so it notes the least total yet offered. */
static HbStatus add_guided_totals(HbSearch *search, HbTile *tile) {
    HB_TRY(hb_add_tile_values(&search->tiles, tile));
    for (int32_t place = 0; place < HB_TILE_CELLS; place++)
        tile->values->real[place] = HUGE_VAL;
    return HB_OK;
}

/* Queues the moves that fit the budget. */
static HB_ALWAYS_INLINE HbStatus offer_moves(HbSearch *search, SearchTerms terms,
                                             const Departure *departures) {
    HbVisit moves[HB_DIRS * HB_LARGEST_BATCH];
    const HbVisit *end = moves + list_moves(departures, moves);
    const HbSearchRules *rules = &search->rules;
    const double budget = rules->budget < DBL_MAX ? rules->budget : DBL_MAX;
    HbVisit *kept = moves;
    for (HbVisit *move = moves; move < end; move++) {
        const HbTileSpot to = move_spot(move);
        double extra = 0;
        if (terms.has_barriers) {
            if (!(to.tile->open >> to.place & 1)) continue;
            const HbTileSpot from = hb_linked_spot(to, hb_opposite(move->dir));
            HB_TRY(find_extra_cost(search, from, move->dir, to, &extra));
            if (isinf(extra)) continue;
            /* No later move can beat one with no extra. */
            if (!terms.guided && !(extra > 0)) to.tile->open &= ~hb_bit((int32_t)to.place);
        }
        const double cost = terms.guided      ? cost_of_entering(rules, hb_spot_cell(to), move->dir)
                            : terms.has_costs ? to.tile->values->real[to.place]
                                              : 1;
        if (cost < 0)
            return hb_refuse_negative_cost(search->board->context, hb_spot_cell(to), cost);
        double key = move->key + (terms.has_barriers ? cost + extra : cost);
        /* A detour must count for something after a huge exit, or it would go on for ever. */
        if (terms.guided && terms.has_barriers && cost > 0 && key == move->key + extra)
            key = nextafter(key, HUGE_VAL);
        if (key > budget) {
            search->has_overflowed |= isinf(rules->budget) != 0;
            continue;
        }
        if (terms.guided) {
            if (!to.tile->values) HB_TRY(add_guided_totals(search, to.tile));
            if (key >= to.tile->values->real[to.place]) continue;
            to.tile->values->real[to.place] = key;
        }
        if (kept != move) *kept = *move;
        kept++->key = key;
    }
    if (terms.guided && search->batch_count == 1)
        steer_moves(rules, departures->total, moves, kept);
    return hb_queue_push(&search->queue, moves, (size_t)(kept - moves));
}

static inline void mark_settled(HbTileSpot spot, int32_t dir) {
    spot.tile->settled |= hb_bit((int32_t)spot.place);
    spot.tile->dirs[spot.place] = (int8_t)dir;
}

static HB_ALWAYS_INLINE HbStatus note_total(HbSearch *search, SearchTerms terms, HbTileSpot spot,
                                            double total) {
    HbTile *tile = spot.tile;
    if (terms.guided) return HB_OK; /* it is there already */
    if (!terms.keeps_totals) {
        if (!(tile->terrain.passable & ~tile->settled) && tile->values)
            hb_spare_tile_values(&search->tiles, tile);
        return HB_OK;
    }
    if (!tile->values) HB_TRY(hb_add_tile_values(&search->tiles, tile));
    if (search->tiles.counts_steps)
        tile->steps[spot.place] = (uint32_t)total;
    else
        tile->values->real[spot.place] = total;
    return HB_OK;
}

/* Where the budget allows no further move, the tiles around need not be read. */
static inline bool can_leave(const HbSearch *search, SearchTerms terms, double total) {
    return terms.has_costs || total + 1 <= search->rules.budget;
}

/* Batches widen the last strip to the target, so they grow only with the work already done. */
static size_t guided_batch_size(const HbSearch *search) {
    const int64_t worth = 2 * hb_distance(search->rules.origin, search->rules.target) + 4096;
    return (size_t)hb_min(1 + (int64_t)search->settled_count / worth, HB_LARGEST_BATCH);
}

static HB_ALWAYS_INLINE HbStatus settle_batch_on(HbSearch *search, SearchTerms terms,
                                                 HbTileSpot goal) {
    const HbVisit *first = NULL;
    size_t count = terms.guided ? guided_batch_size(search) : HB_LARGEST_BATCH;
    HB_TRY(hb_queue_peek(&search->queue, search->tiles.least_cost, &first, &count));
    const HbVisit *end = first + count;
    search->batch_count = 0;
    const double least_total = first->key;

    Departure departures[HB_LARGEST_BATCH + 1];
    Departure *next = departures;
    const HbVisit *visit = first;
    size_t repeats = 0;
    do {
        const HbTileSpot spot = {visit->tile, visit->place};
        if (!has_plain_moves(terms)) {
            repeats += hb_is_settled(spot);
            if (hb_is_settled(spot)) continue;
            spot.tile->open &= ~hb_bit((int32_t)spot.place);
        }
        mark_settled(spot, visit->dir);
        if (terms.guided) search->batch[search->batch_count++] = spot;
        HB_TRY(note_total(search, terms, spot, visit->key));
        uint64_t places = 0;
        if (can_leave(search, terms, visit->key))
            HB_TRY(
                find_open_places(search, terms, spot.tile, &hb_surroundings[spot.place], &places));
        *next = (Departure){spot, visit->key, places};
        next += places != 0;
    } while (++visit < end && visit->key <= least_total + search->tiles.least_cost);

    search->last = move_spot(visit - 1);
    search->last_total = visit[-1].key;
    search->settled_count += (size_t)(visit - first) - repeats;
    hb_queue_drop(&search->queue, (size_t)(visit - first));
    HB_TRY(hb_check_cells(search->board->context, (int64_t)search->settled_count));
    HB_TRY(hb_tick(search->board->context, visit - first));
    if (next == departures || hb_is_settled(goal)) return HB_OK;
    next->places = 0;
    return offer_moves(search, terms, departures);
}

/* The same code, compiled apart for the commonest terms. */
static HbStatus settle_batch(HbSearch *search, HbTileSpot goal) {
    const SearchTerms terms = search_terms(search);
    if (terms.guided)
        return settle_batch_on(search, (SearchTerms){false, true, true, terms.has_barriers}, goal);
    if (terms.has_barriers)
        return settle_batch_on(
            search, (SearchTerms){terms.has_costs, terms.keeps_totals, false, true}, goal);
    if (!terms.has_costs)
        return settle_batch_on(search, (SearchTerms){false, true, false, false}, goal);
    return settle_batch_on(search, (SearchTerms){true, terms.keeps_totals, false, false}, goal);
}

HbStatus hb_settle_start(HbSearch *search, HbTileSpot start) {
    start.tile->open &= ~hb_bit((int32_t)start.place);
    mark_settled(start, HB_NO_DIR);
    search->last = search->batch[0] = start;
    search->batch_count = 1;
    return hb_check_cells(search->board->context, (int64_t)++search->settled_count);
}

HbStatus hb_leave_start(HbSearch *search, HbTileSpot start) {
    const SearchTerms terms = search_terms(search);
    Departure departures[2] = {{.from = start}};
    HB_TRY(hb_tick(search->board->context, 1));
    if (can_leave(search, terms, 0))
        HB_TRY(find_open_places(search, terms, start.tile, &hb_surroundings[start.place],
                                &departures->places));
    return offer_moves(search, terms, departures);
}

HbStatus hb_search_from(HbSearch *search, HbCell start) {
    HbTileSpot spot;
    HB_TRY(hb_read_spot(&search->tiles, start, &spot));
    HB_TRY(hb_settle_start(search, spot));
    return hb_leave_start(search, spot);
}

HbStatus hb_search_on(HbSearch *search, HbTileSpot goal) {
    HbStatus status = HB_OK;
    for (const size_t before = search->settled_count;
         status == HB_OK && search->settled_count == before;)
        status = settle_batch(search, goal);
    if (status != HB_DONE || !search->has_overflowed) return status;
    return HB_FAIL(search->board->context, "costs add up to more than a REAL can hold");
}
