#include "core/search/costs/guided_front.h"

#include "core/search/rules/move.h"

#include <math.h>

enum {
    FIRST_PATIENCE = 4096,
    PATIENCE_PER_REPEAT = 8
};

/* Sums of the same costs in another order differ in their last bits. Taken for differences, those
 * would have all the ways that tie searched over and over. The margin follows the size of the
 * totals, but never hides a difference between whole numbers. */
static void set_rounding_margin(HbFront *front, double total) {
    front->margin = total < 0x1p40 ? total * 0x1p-46 : 0x1p-6;
}

static inline int32_t side_of_line(const HbFront *front, HbSquareCell cell) {
    const int32_t side = hb_guided_square(cell)->side;
    return side != HB_BOTH_SIDES ? side
                                 : hb_across_line(front->board.journey, hb_cell_of(cell)) > 0;
}

/* A forward key counts the cell's own cost and a backward one does not, so that the two add up to
 * the cost of the route through the cell. */
static inline double guided_key(const HbFront *front, const HbGuidedCell *cell, double cost,
                                bool is_backward) {
    const double estimate = front->unit * cell->estimate;
    return cell->arrival + (is_backward ? estimate : cost + estimate);
}

/* Wide fronts meet in many cells at the same total, and the route can lean no nearer the line than
 * the one that is kept. Its halves could cross on their way to a cell that costs nothing. */
static bool is_straighter_meeting(const HbFront *front, HbSquareCell cell, double total) {
    const HbJourney *journey = front->board.journey;
    const HbFrontMeeting *meeting = front->meeting;
    return total - meeting->total <= front->margin &&
           hb_guided_cell_cost(cell) > 4 * front->margin &&
           hb_abs(hb_across_line(journey, hb_cell_of(cell))) <
               hb_abs(hb_across_line(journey, meeting->cell));
}

static void meet_other_front(HbFront *front, HbSquareCell cell, double total) {
    const HbGuidedCell *theirs = &hb_guided_square(cell)->twin->cells[cell.index];
    if (!hb_is_reached(theirs)) return;
    HbFrontMeeting *meeting = front->meeting;
    total += theirs->arrival;
    meeting->has_overflowed |= total == HUGE_VAL;
    if (total + front->margin >= meeting->total && !is_straighter_meeting(front, cell, total))
        return;
    /* The first meeting ends the front's turn. */
    if (meeting->total == HUGE_VAL) front->turn_end = 0;
    meeting->total = fmin(meeting->total, total);
    meeting->cell = hb_cell_of(cell);
}

static HbStatus refuse_cheap_cell(const HbJourney *journey, HbSquareCell cell) {
    if (hb_same_cell(hb_cell_of(cell), journey->start)) return HB_OK;
    return hb_refuse_cost(journey->context, hb_cell_of(cell), hb_guided_cell_cost(cell),
                          journey->least);
}

/* Notes a better way to a cell. */
static HB_ALWAYS_INLINE HbStatus arrive_at(HbFront *front, HbSquareCell to, int32_t dir,
                                           double arrival, bool is_backward) {
    HbGuidedCell *cell = hb_guided_cell(to);
    const double cost = hb_guided_cell_cost(to);
    if (cost < front->least) HB_TRY(refuse_cheap_cell(front->board.journey, to));
    cell->arrival = arrival;
    cell->entry = (uint8_t)(HB_TO_LEAVE + dir);
    if (hb_guided_square(to)->twin) meet_other_front(front, to, arrival + cost);
    return hb_queue_cell(&front->queue, to, guided_key(front, cell, cost, is_backward));
}

/* The same code is compiled apart for the commonest terms. */
typedef struct FrontTerms {
    bool is_backward, has_barriers, has_met, leans;
} FrontTerms;

/* With no barriers only the three moves onward can help, since the cell before has offered a way
 * that is no dearer to the two cells at the sides:
 *
 *            side   onward
 *       before   cell   onward
 *            side   onward
 */
static HB_ALWAYS_INLINE HbStatus leave_onward(HbFront *front, HbSquareCell cell, int64_t entry,
                                              double total, FrontTerms terms) {
    static const int8_t turns[3] = {-1, 1, 0};
    const double with_margin = total + front->margin;
    const uint8_t *dirs = terms.leans ? front->onward[side_of_line(front, cell)][entry] : NULL;
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++) {
        const int64_t dir = terms.leans ? dirs[i] : entry + turns[i];
        const HbSquareCell to = hb_step_from(cell, dir);
        if (with_margin < hb_guided_cell(to)->arrival)
            HB_TRY(arrive_at(front, to, hb_wrapped_dir(dir), total, terms.is_backward));
    }
    return HB_OK;
}

static HbStatus leave_by_all_sides(HbFront *front, HbSquareCell cell, double total) {
    const uint8_t *dirs = front->preferred[side_of_line(front, cell)];
    for (size_t i = 0; i < HB_DIRS; i++) {
        const HbSquareCell to = hb_step_from(cell, dirs[i]);
        if (total + front->margin >= hb_guided_cell(to)->arrival) continue;
        double extra = 0;
        HB_TRY(hb_barrier_cost(&front->board, cell, dirs[i], to, &extra));
        const double arrival = total + extra;
        front->meeting->has_overflowed |= arrival == HUGE_VAL && extra < HUGE_VAL;
        if (arrival + front->margin < hb_guided_cell(to)->arrival)
            HB_TRY(arrive_at(front, to, dirs[i], arrival, front->board.is_backward));
    }
    return HB_OK;
}

/* A large front does not fit the processor's cache, so ask early for what is needed next. */
static HB_ALWAYS_INLINE void prefetch_next_cell(const HbBuckets *queue) {
#if defined(__GNUC__)
    const uint32_t item = queue->lists[queue->current];
    if (!item) return;
    const HbListedCell *next = &queue->listed.items[item];
    const HbGuidedSquare *square = (const HbGuidedSquare *)next->square;
    __builtin_prefetch(&square->costs.reals);
    __builtin_prefetch(&square->twin);
    __builtin_prefetch(&square->cells[next->index]);
    __builtin_prefetch(&square->cells[(uint8_t)(next->index - HB_SQUARE_SIDE)]);
    __builtin_prefetch(&square->cells[(uint8_t)(next->index + HB_SQUARE_SIDE)]);
#else
    (void)queue;
#endif
}

/* Leaves cells until the turn ends, or the current bucket is empty. A cell is in the queue once for
 * each time that its arrival fell. */
static HB_ALWAYS_INLINE HbStatus leave_bucket(HbFront *front, FrontTerms terms) {
    HbSquareCell cell = {0};
    while (hb_take_cell(&front->queue, &cell)) {
        HbGuidedCell *known = hb_guided_cell(cell);
        const int32_t entry = known->entry - HB_TO_LEAVE;
        prefetch_next_cell(&front->queue);
        if (entry < 0) continue;
        const double cost = hb_guided_cell_cost(cell);
        if (terms.has_met && guided_key(front, known, cost, terms.is_backward) +
                                     front->other_floor + 4 * front->margin >=
                                 front->meeting->total)
            continue;
        if (known->was_left) front->patience -= PATIENCE_PER_REPEAT;
        known->entry = (uint8_t)entry;
        known->was_left = true;
        HB_TRY(hb_link_neighbours(cell, hb_find_guided_square, &front->board));
        const double total = known->arrival + cost;
        HB_TRY(terms.has_barriers ? leave_by_all_sides(front, cell, total)
                                  : leave_onward(front, cell, entry, total, terms));
        if (++front->left_count >= front->turn_end) break;
    }
    return HB_OK;
}

/* A front that has spread far needs no leaning: the way back through it is chosen by hb_step_back.
 */
static HbStatus leave_any_bucket(HbFront *front) {
    const FrontTerms terms = {.is_backward = front->board.is_backward,
                              .has_barriers = front->board.journey->has_barriers,
                              .has_met = front->meeting->total < HUGE_VAL,
                              .leans = true};
    if (terms.has_barriers || terms.has_met || front->left_count < front->leaning_count)
        return leave_bucket(front, terms);
    return terms.is_backward ? leave_bucket(front, (FrontTerms){.is_backward = true})
                             : leave_bucket(front, (FrontTerms){.is_backward = false});
}

HbStatus hb_advance_front(HbFront *front, int64_t cells) {
    const HbJourney *journey = front->board.journey;
    const double least_total = 2 * front->unit * (double)hb_distance(journey->start, journey->goal);
    front->turn_end = front->left_count + cells;
    while (front->left_count < front->turn_end) {
        if (!front->queue.lists[front->queue.current]) HB_TRY(hb_next_bucket(&front->queue));
        if (front->meeting->total < HUGE_VAL &&
            front->queue.floor + front->other_floor >= front->meeting->total)
            return HB_DONE;
        /* A floor below 0 tells how wide the buckets are, not how large the totals. */
        set_rounding_margin(front,
                            fmax(front->queue.floor, 0) + (journey->index.rows ? 0 : least_total));
        HB_TRY(leave_any_bucket(front));
    }
    front->patience = hb_min(front->patience + cells, FIRST_PATIENCE);
    if (front->patience < 0) {
        hb_narrow_buckets(&front->queue);
        front->patience = FIRST_PATIENCE;
    }
    return hb_tick(journey->context, cells);
}

HbStatus hb_halt_front(HbFront *front, double *floor) {
    HbBuckets *queue = &front->queue;
    HB_TRY(queue->lists[queue->current] ? HB_OK : hb_next_bucket(queue));
    *floor = hb_bucket_ceiling(queue);
    HbSquareCell cell = {0};
    while (hb_take_cell(queue, &cell)) {
        const HbGuidedCell *known = hb_guided_cell(cell);
        const double cost = hb_guided_cell_cost(cell);
        if (known->entry >= HB_TO_LEAVE)
            *floor = fmin(*floor, guided_key(front, known, cost, front->board.is_backward));
    }
    return HB_OK;
}

/* Starting ------------------------------------------------------------------------------------- */

static bool heads_to_negative_side(HbCell line, int32_t dir) {
    const HbCell step = hb_direction(dir % HB_DIRS);
    return line.q * step.r - line.r * step.q < 0;
}

/* The queue gives the newest of equal keys first, so a search follows the direction offered last.
 * Two directions lead toward the other end, `first` and the next, one to each side of the line.
 * The last offered is the one that leads back to the line. */
static void rank_directions(HbFront *front) {
    const HbJourney *journey = front->board.journey;
    const bool is_backward = front->board.is_backward;
    const HbCell line = hb_scale(hb_subtract(journey->goal, journey->start), is_backward ? -1 : 1);
    int32_t first = 0;
    while (heads_to_negative_side(line, first) || !heads_to_negative_side(line, first + 1))
        first++;
    static const uint8_t turns[2][HB_DIRS] = {{3, 4, 2, 5, 1, 0}, {4, 3, 5, 2, 0, 1}};
    for (size_t side = 0; side < 2; side++) {
        size_t counts[HB_DIRS] = {0};
        for (size_t rank = 0; rank < HB_DIRS; rank++) {
            const int32_t dir = (first + turns[side != is_backward][rank]) % HB_DIRS;
            front->preferred[side][rank] = (uint8_t)dir;
            for (int32_t turn = HB_DIRS - 1; turn <= HB_DIRS + 1; turn++) {
                const int32_t entry = (dir + turn) % HB_DIRS;
                front->onward[side][entry][counts[entry]++] = (uint8_t)dir;
            }
        }
    }
}

HbStatus hb_find_origin(HbFront *front) {
    const HbJourney *journey = front->board.journey;
    const bool is_backward = front->board.is_backward;
    HB_TRY(hb_find_guided_cell(&front->board, is_backward ? journey->goal : journey->start,
                               &front->origin));
    HbGuidedCell *origin = hb_guided_cell(front->origin);
    if (origin->arrival == 0) return HB_DONE;
    HB_TRY(hb_link_neighbours(front->origin, hb_find_guided_square, &front->board));
    origin->arrival = 0;
    origin->was_left = true;
    return hb_guided_cell_cost(front->origin) < journey->least
               ? refuse_cheap_cell(journey, front->origin)
               : HB_OK;
}

HbStatus hb_start_front(HbFront *front, double width) {
    const HbJourney *journey = front->board.journey;
    rank_directions(front);
    front->least = journey->least;
    front->unit = hb_estimate_unit(journey);
    front->patience = FIRST_PATIENCE;
    front->leaning_count = 8 * hb_distance(journey->start, journey->goal);
    front->left_count = 1;
    /* The index has no estimate for a start that is off the board. */
    const double first_key =
        journey->index.rows ? 0 : front->unit * hb_guided_cell(front->origin)->estimate;
    hb_start_buckets(&front->queue, journey->context, first_key, width);
    return leave_by_all_sides(front, front->origin, hb_guided_cell_cost(front->origin));
}

/* Tracing -------------------------------------------------------------------------------------- */

/* Of the ways in that tie, the one from nearest the line. Any but the one that the search noted
 * must lower the arrival, or cells that cost nothing could lead in a circle. */
HbStatus hb_step_back(HbFront *front, HbSquareCell *cell, int32_t *dir, double *extra) {
    const HbJourney *journey = front->board.journey;
    const HbSquareCell to = *cell;
    HB_TRY(hb_link_neighbours(to, hb_find_guided_square, &front->board));
    const double arrival = hb_guided_cell(to)->arrival;
    const double most = arrival + front->margin;
    const int32_t noted = *dir = hb_guided_cell(to)->entry % HB_TO_LEAVE;
    *cell = hb_step_from(to, hb_opposite(noted));
    HB_TRY(hb_barrier_cost(&front->board, *cell, noted, to, extra));
    for (int32_t other = 0; other < HB_DIRS; other++) {
        const HbSquareCell from = hb_step_from(to, hb_opposite(other));
        const HbGuidedCell *known = hb_guided_cell(from);
        const double total = known->arrival + hb_guided_cell_cost(from);
        if (total > most || !hb_is_reached(known) || known->arrival >= arrival ||
            hb_abs(hb_across_line(journey, hb_cell_of(from))) >=
                hb_abs(hb_across_line(journey, hb_cell_of(*cell))))
            continue;
        double other_extra = 0;
        HB_TRY(hb_barrier_cost(&front->board, from, other, to, &other_extra));
        if (total + other_extra > most) continue;
        *cell = from;
        *dir = other;
        *extra = other_extra;
    }
    return HB_OK;
}
