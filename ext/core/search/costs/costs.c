/* A* from both ends at once, with the balanced heuristics of Ikeda and others.
 *
 *         .--.       .--.
 *        ( start >  < goal )      two fronts cover less than one would
 *         '--'       '--'
 *
 * A cell's key is its total plus a heuristic. The forward heuristic is half of the difference
 * between the least that the way to the goal and the way from the start can cost; with a route
 * index, it is the index's bound. The backward heuristic is its negative. So keys never fall along
 * a route, and a cell's two keys add up to the cost of the route through it.
 *
 * A cell is *reached* when a way to it is found, and *expanded* when its neighbours are offered
 * that way. Cells come only nearly in order of key, and one that is reached by a better way is
 * expanded again. That costs time where it happens, but never makes the route dearer.
 *
 * Once the fronts have met, the backward one halts. The forward one goes on through the cells that
 * may lie on a cheapest route, and then the route is traced back from the goal. */
#include "core/search/costs/costs.h"

#include "core/grid/lattice.h"
#include "core/search/index/bounds.h"
#include "core/search/index/buckets.h"

#include <stdlib.h>

/* A set, map, edges or exits that lies over the costs, and how much of it has been met. */
typedef struct Overlay {
    HbView view;
    int64_t squares, members;
} Overlay;

enum {
    IS_OPEN = 8, /* in a cell's `entry` */
    /* The kinds of barrier. The first three are the walls in directions 0 to 2. */
    STOP_BARRIER = 3,
    EXIT_BARRIER,
    BARRIER_KINDS,
    BOTH_SIDES = 2
};

typedef struct FrontCell {
    /* The least total yet found for the way here, leaving out the cell's own cost: infinite at
     * first, and 0 for a cell that cannot be entered, which so needs no test of its own. */
    double arrival;
    int32_t heuristic; /* in the front's units */
    uint16_t whole_cost;
    uint8_t entry; /* the direction that the search came in, plus IS_OPEN until it is expanded */
    bool was_expanded;
} FrontCell;

typedef struct FrontSquare FrontSquare;
struct FrontSquare {
    HbSquare costs;
    FrontSquare *twin; /* the same cells in the other front, or NULL */
    int32_t side;      /* of the straight line, 0 or 1, for all of its cells; or BOTH_SIDES */
    FrontCell cells[HB_SQUARE_CELLS];
    uint16_t barriers[BARRIER_KINDS][HB_SQUARE_SIDE]; /* only if the board has any */
    uint16_t closed[HB_SQUARE_SIDE];                  /* blocked, or off the board */
};

typedef struct CostsSearch CostsSearch;
typedef struct Front Front;

/* The search from one end. */
struct Front {
    CostsSearch *search;
    Front *other;
    bool is_backward;
    HbHash squares; /* by the id of the corner */
    HbSquareCell origin;
    double unit, least;  /* of the heuristic; and no cell may cost less */
    double margin;       /* totals no further apart than this differ only by rounding */
    int64_t count, last; /* cells expanded so far, and by the end of the present batch */
    int64_t patience;    /* runs down as cells are expanded a second time; then buckets narrow */
    /* For each side of the straight line, the directions, with the one that keeps best to the line
     * last: all six, and the three that lead onward from each `entry`. */
    uint8_t preferred[2][HB_DIRS], onward[2][HB_DIRS][4];
    HbBuckets queue;
};

struct CostsSearch {
    HbContext *context;
    HbView costs;
    Overlay blocked, walls, stops, exits, extra;
    bool has_barriers; /* walls, stops or exits */
    HbCell start, goal;
    double least, spent;
    HbIndexBounds index; /* not in use if zeroed */
    HbPool pool;
    void *spare_reals; /* for the next square that needs them */

    double best;         /* the cheapest route yet known, through a cell that both fronts reached */
    bool has_overflowed; /* some way was given up, since its total was infinite */
    /* Once the backward front has halted. It has the least total of each cell whose key is below
     * its floor. Cells whose forward keys just complete that to `best` are *tied*, and may be very
     * many. Only so many of them are expanded at a time, and the others are put off. */
    double backward_floor;
    int64_t tied_allowance;
    HB_ARRAY(HbSquareCell) put_off;
    bool has_doubts;    /* the trace may come to cells that the search has not */
    int64_t tries_left; /* of the trace */
    Front forward, backward;
};

static inline FrontSquare *front_square(HbSquareCell cell) {
    return (FrontSquare *)cell.square;
}

static inline FrontCell *front_cell(HbSquareCell cell) {
    return &front_square(cell)->cells[cell.index];
}

static inline bool is_reached(const FrontCell *cell) {
    return cell->entry || cell->was_expanded;
}

/* With any `extra`. The start costs 0. */
static inline double front_cell_cost(HbSquareCell cell) {
    return cell.square->reals ? cell.square->reals[cell.index] : front_cell(cell)->whole_cost;
}

/* Proportional to the cell's distance from the straight line, and positive on side 1. */
static inline int64_t across_line(const CostsSearch *search, HbCell cell) {
    return hb_lattice_cross(hb_subtract(search->goal, search->start),
                            hb_subtract(cell, search->start));
}

/* Reading squares ------------------------------------------------------------------------------ */

/* Twice the steps to `to`, less twice those to `from`. Twice a distance is the sum of its sizes
 * along q, r and q + r, so a square needs just three short lists. */
static void balance_steps(HbCell corner, HbCell from, HbCell to, int32_t *restrict units) {
    const HbCell ahead = hb_subtract(corner, to);
    const HbCell behind = hb_subtract(corner, from);
    const int32_t starts[3][2] = {{(int32_t)ahead.q, (int32_t)behind.q},
                                  {(int32_t)ahead.r, (int32_t)behind.r},
                                  {(int32_t)(ahead.q + ahead.r), (int32_t)(behind.q + behind.r)}};
    int32_t along[3][2 * HB_SQUARE_SIDE];
    for (size_t axis = 0; axis < 3; axis++)
        for (int32_t i = 0; i < 2 * HB_SQUARE_SIDE; i++)
            along[axis][i] = abs(starts[axis][0] + i) - abs(starts[axis][1] + i);
    for (size_t dq = 0; dq < HB_SQUARE_SIDE; dq++)
        for (size_t dr = 0; dr < HB_SQUARE_SIDE; dr++)
            units[HB_SQUARE_SIDE * dq + dr] = along[0][dq] + along[1][dr] + along[2][dq + dr];
}

static HbStatus find_square_heuristics(const Front *front, const HbSquare *square, int32_t *units) {
    const CostsSearch *search = front->search;
    if (!search->index.rows || hb_is_empty_square(square)) {
        balance_steps((HbCell){square->q, square->r},
                      front->is_backward ? search->goal : search->start,
                      front->is_backward ? search->start : search->goal, units);
        return HB_OK;
    }
    HB_TRY(hb_bound_square(&search->index, square, units));
    if (front->is_backward)
        for (size_t i = 0; i < HB_SQUARE_CELLS; i++)
            units[i] = -units[i];
    return HB_OK;
}

/* A table that has proved sparse costs more in statements than in rows, so it is read further
 * ahead. That stops in a huge search, since what was read ahead is slower to look up. */
static HbStatus read_overlay(Overlay *overlay, HbCell corner, uint16_t members[][HB_SQUARE_SIDE]) {
    enum {
        FEWEST_SQUARES = 16,
        MOST_SQUARES = 4096,
        MOST_MEMBERS_PER_SQUARE = 8,
        ROWS_AHEAD = 160
    };
    if (!overlay->view.source) return HB_OK;
    const bool is_sparse = overlay->squares >= FEWEST_SQUARES && overlay->squares < MOST_SQUARES &&
                           overlay->members < MOST_MEMBERS_PER_SQUARE * overlay->squares;
    overlay->view.forecast = (HbForecast){corner, is_sparse ? ROWS_AHEAD : 0};
    HB_TRY(hb_read_square_members(&overlay->view, corner, members));
    overlay->squares++;
    for (int32_t dir = 0; dir < hb_kind_dirs(overlay->view.source->packed.kind); dir++)
        for (size_t dq = 0; dq < HB_SQUARE_SIDE; dq++)
            overlay->members += hb_bit_count(members[dir][dq]);
    return HB_OK;
}

static HbStatus read_square_barriers(CostsSearch *search, HbCell corner, FrontSquare *square) {
    uint16_t exits[HB_DIRS][HB_SQUARE_SIDE] = {{0}};
    memset(square->barriers, 0, sizeof square->barriers);
    HB_TRY(read_overlay(&search->walls, corner, square->barriers));
    HB_TRY(read_overlay(&search->stops, corner, &square->barriers[STOP_BARRIER]));
    HB_TRY(read_overlay(&search->exits, corner, exits));
    for (size_t dir = 0; dir < HB_DIRS; dir++)
        for (size_t dq = 0; dq < HB_SQUARE_SIDE; dq++)
            square->barriers[EXIT_BARRIER][dq] |= exits[dir][dq];
    return HB_OK;
}

/* A cost that is too low is left as it is, to be refused if the search meets it. */
static HbStatus add_square_extra(CostsSearch *search, HbCell corner, HbSquare *square) {
    uint16_t members[1][HB_SQUARE_SIDE] = {{0}};
    HB_TRY(read_overlay(&search->extra, corner, members));
    for (size_t dq = 0; dq < HB_SQUARE_SIDE; dq++) {
        for (uint32_t bits = members[0][dq] & square->members[dq]; bits; bits &= bits - 1) {
            const HbSquareCell cell = {square, HB_SQUARE_SIDE * dq + (size_t)hb_lowest_bit(bits)};
            bool found = false;
            double extra = 0;
            HB_TRY(hb_view_get(&search->extra.view, hb_cell_of(cell), 0, &found, &extra));
            if (extra < 0) return hb_refuse_extra(search->context, hb_cell_of(cell), extra);
            if (!square->reals) {
                square->reals = search->spare_reals;
                for (size_t i = 0; i < HB_SQUARE_CELLS; i++)
                    square->reals[i] = square->wholes[i];
            }
            if (square->reals[cell.index] >= search->least) square->reals[cell.index] += extra;
        }
    }
    return HB_OK;
}

/* Whatever the board says, the start is on it, costs nothing, and can be left. */
static void free_the_start(const CostsSearch *search, FrontSquare *square) {
    const size_t index = hb_square_index(search->start);
    const uint16_t others = (uint16_t) ~(1U << index % HB_SQUARE_SIDE);
    square->costs.wholes[index] = 0;
    if (square->costs.reals) square->costs.reals[index] = 0;
    square->closed[index / HB_SQUARE_SIDE] &= others;
    if (search->has_barriers) square->barriers[STOP_BARRIER][index / HB_SQUARE_SIDE] &= others;
}

static int32_t side_of_square(const CostsSearch *search, HbCell corner) {
    int32_t positive = 0;
    for (int32_t dq = 0; dq < HB_SQUARE_SIDE; dq += HB_SQUARE_SIDE - 1)
        for (int32_t dr = 0; dr < HB_SQUARE_SIDE; dr += HB_SQUARE_SIDE - 1)
            positive += across_line(search, hb_add(corner, (HbCell){dq, dr})) > 0;
    return positive % 4 ? BOTH_SIDES : positive / 4;
}

/* Fills all but the square's cells, whose heuristics it gives. */
static HbStatus read_front_square(Front *front, HbCell corner, FrontSquare *square,
                                  int32_t *units) {
    CostsSearch *search = front->search;
    if (!search->spare_reals)
        HB_TRY(hb_pool_take(search->context, &search->pool, HB_SQUARE_CELLS * sizeof(double),
                            &search->spare_reals));
    HB_TRY(hb_read_square(&search->costs, corner, &square->costs, search->spare_reals));
    HB_TRY(find_square_heuristics(front, &square->costs, units));
    uint16_t blocked[1][HB_SQUARE_SIDE] = {{0}};
    if (!hb_is_empty_square(&square->costs)) {
        HB_TRY(read_overlay(&search->blocked, corner, blocked));
        HB_TRY(add_square_extra(search, corner, &square->costs));
    }
    if (square->costs.reals) search->spare_reals = NULL;
    for (size_t dq = 0; dq < HB_SQUARE_SIDE; dq++)
        square->closed[dq] = (uint16_t)~square->costs.members[dq] | blocked[0][dq];
    if (search->has_barriers) HB_TRY(read_square_barriers(search, corner, square));
    if (hb_same_cell(corner, hb_square_corner(search->start))) free_the_start(search, square);
    square->side = side_of_square(search, corner);
    return HB_OK;
}

/* The same from the other front's square, which is quicker. */
static void copy_front_square(const FrontSquare *twin, FrontSquare *square, int32_t *units) {
    square->costs = twin->costs;
    square->costs.around[HB_OWN_SQUARE] = &square->costs;
    square->costs.linked = 1U << HB_OWN_SQUARE;
    square->side = twin->side;
    memcpy(square->barriers, twin->barriers, sizeof square->barriers);
    memcpy(square->closed, twin->closed, sizeof square->closed);
    for (size_t i = 0; i < HB_SQUARE_CELLS; i++)
        units[i] = -twin->cells[i].heuristic;
}

static HbStatus fill_front_square(Front *front, HbCell corner, FrontSquare *square) {
    int32_t units[HB_SQUARE_CELLS];
    square->twin = hb_hash_get(&front->other->squares, hb_cell_id(corner));
    if (square->twin) {
        square->twin->twin = square;
        copy_front_square(square->twin, square, units);
    } else {
        HB_TRY(read_front_square(front, corner, square, units));
    }
    static const FrontCell unreached = {.arrival = HUGE_VAL};
#pragma GCC unroll 8
    for (size_t i = 0; i < HB_SQUARE_CELLS; i++) {
        memcpy(&square->cells[i], &unreached, sizeof unreached);
        square->cells[i].heuristic = units[i];
        square->cells[i].whole_cost = square->costs.wholes[i];
    }
    for (size_t dq = 0; dq < HB_SQUARE_SIDE; dq++)
        for (uint32_t bits = square->closed[dq]; bits; bits &= bits - 1)
            square->cells[HB_SQUARE_SIDE * dq + (size_t)hb_lowest_bit(bits)].arrival = 0;
    return HB_OK;
}

/* An HbFindSquare, whose owner is a front. */
static HbStatus find_front_square(void *owner, HbCell corner, HbSquare **square) {
    Front *front = owner;
    CostsSearch *search = front->search;
    void *found = hb_hash_get(&front->squares, hb_cell_id(corner));
    if (!found) {
        HB_TRY(hb_pool_take(search->context, &search->pool, sizeof(FrontSquare), &found));
        HB_TRY(fill_front_square(front, corner, found));
        HB_TRY(hb_hash_put(search->context, &front->squares, hb_cell_id(corner), found));
    }
    *square = found;
    return HB_OK;
}

static HbStatus find_front_cell(Front *front, HbCell cell, HbSquareCell *found) {
    found->index = hb_square_index(cell);
    return find_front_square(front, hb_square_corner(cell), &found->square);
}

static inline bool has_barrier(HbSquareCell cell, int32_t kind) {
    const uint16_t *barriers = front_square(cell)->barriers[kind];
    return barriers[cell.index / HB_SQUARE_SIDE] >> cell.index % HB_SQUARE_SIDE & 1;
}

/* The exit that a unit pays to step between two neighbours; infinite if it may not. */
static inline HbStatus barrier_cost(CostsSearch *search, HbSquareCell from, int32_t dir,
                                    HbSquareCell to, double *exit) {
    *exit = 0;
    if (!search->has_barriers) return HB_OK;
    if ((dir < 3 ? has_barrier(from, dir) : has_barrier(to, dir - 3)) ||
        has_barrier(from, STOP_BARRIER))
        *exit = HUGE_VAL;
    if (*exit > 0 || !has_barrier(from, EXIT_BARRIER)) return HB_OK;
    bool found = false;
    return hb_view_get(&search->exits.view, hb_cell_of(from), dir, &found, exit);
}

/* Expanding cells ------------------------------------------------------------------------------ */

enum {
    FIRST_PATIENCE = 4096,
    PATIENCE_PER_REPEAT = 8
};

/* Sums of the same costs in another order differ in their last bits. Taken for differences, those
 * would have all the ways that tie searched over and over. The margin follows the size of the
 * totals, but never hides a difference between whole numbers. */
static void set_rounding_margin(Front *front, double total) {
    front->margin = total < 0x1p40 ? total * 0x1p-46 : 0x1p-6;
}

/* Every total that ties with one on a cheapest route is within this of it. */
static inline double tie_slack(const CostsSearch *search) {
    return 2 * HB_ROUNDING * (search->best + search->spent);
}

static inline int32_t side_of_line(const Front *front, HbSquareCell cell) {
    const int32_t side = front_square(cell)->side;
    return side != BOTH_SIDES ? side : across_line(front->search, hb_cell_of(cell)) > 0;
}

/* A forward key counts the cell's own cost and a backward one does not, so that the two add up to
 * the cost of the route through the cell. */
static inline double front_key(const Front *front, const FrontCell *cell, double cost) {
    return cell->arrival + ((front->is_backward ? 0 : cost) + front->unit * cell->heuristic);
}

/* The other front's arrival at a cell; infinite if it has not reached it. */
static inline double arrival_of_other(HbSquareCell cell) {
    const FrontSquare *twin = front_square(cell)->twin;
    return twin && is_reached(&twin->cells[cell.index]) ? twin->cells[cell.index].arrival
                                                        : HUGE_VAL;
}

static void meet_other_front(Front *front, HbSquareCell cell, double total) {
    CostsSearch *search = front->search;
    if (!is_reached(&front_square(cell)->twin->cells[cell.index])) return;
    total += arrival_of_other(cell);
    search->has_overflowed |= total == HUGE_VAL;
    if (total >= search->best) return;
    /* The first meeting ends the batch. */
    if (search->best == HUGE_VAL) front->last = 0;
    search->best = total;
}

static HbStatus refuse_cheap_cell(const CostsSearch *search, HbSquareCell cell) {
    if (hb_same_cell(hb_cell_of(cell), search->start)) return HB_OK;
    return hb_refuse_cost(search->context, hb_cell_of(cell), front_cell_cost(cell), search->least);
}

/* Notes a better way to a cell. */
static HB_ALWAYS_INLINE HbStatus arrive_at(Front *front, HbSquareCell to, int32_t dir,
                                           double arrival) {
    FrontCell *cell = front_cell(to);
    const double cost = front_cell_cost(to);
    if (cost < front->least) HB_TRY(refuse_cheap_cell(front->search, to));
    cell->arrival = arrival;
    cell->entry = (uint8_t)(IS_OPEN + dir);
    if (front_square(to)->twin) meet_other_front(front, to, arrival + cost);
    return hb_queue_cell(&front->queue, to, front_key(front, cell, cost));
}

/* With no barriers only the three moves onward can help, since the cell before has offered a way
 * that is no dearer to the two cells at the sides:
 *
 *            side   onward
 *       before   cell   onward
 *            side   onward
 */
static inline HbStatus expand_onward(Front *front, HbSquareCell cell, int32_t entry, double total) {
    const uint8_t *dirs = front->onward[side_of_line(front, cell)][entry];
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++) {
        const HbSquareCell to = hb_step_from(cell, dirs[i]);
        if (total + front->margin < front_cell(to)->arrival)
            HB_TRY(arrive_at(front, to, dirs[i], total));
    }
    return HB_OK;
}

static HbStatus expand_all_sides(Front *front, HbSquareCell cell, double total) {
    CostsSearch *search = front->search;
    const uint8_t *dirs = front->preferred[side_of_line(front, cell)];
    for (size_t i = 0; i < HB_DIRS; i++) {
        const HbSquareCell to = hb_step_from(cell, dirs[i]);
        if (total + front->margin >= front_cell(to)->arrival) continue;
        double exit = 0;
        HB_TRY(front->is_backward ? barrier_cost(search, to, hb_opposite(dirs[i]), cell, &exit)
                                  : barrier_cost(search, cell, dirs[i], to, &exit));
        const double arrival = total + exit;
        search->has_overflowed |= arrival == HUGE_VAL && exit < HUGE_VAL;
        if (arrival + front->margin < front_cell(to)->arrival)
            HB_TRY(arrive_at(front, to, dirs[i], arrival));
    }
    return HB_OK;
}

/* After the meeting, gives HB_DONE for a cell of the forward front that lies on no cheapest route,
 * or that it puts off. */
static inline HbStatus check_worth_expanding(Front *front, HbSquareCell cell, double cost) {
    CostsSearch *search = front->search;
    const FrontCell *known = front_cell(cell);
    const double excess = front_key(front, known, cost) + search->backward_floor - search->best;
    if (excess < -4 * front->margin ||
        known->arrival + cost + arrival_of_other(cell) <= search->best + tie_slack(search))
        return HB_OK;
    if (excess > tie_slack(search)) return HB_DONE;
    if (--search->tied_allowance >= 0) return HB_OK;
    HB_PUSH(search->context, search->put_off, cell);
    return HB_DONE;
}

/* Expands cells until the batch ends, or the current bucket is empty. A cell is in the queue once
 * for each time that its arrival fell. On even ground a front leans toward the straight line, so
 * that the two meet there. */
static HbStatus expand_bucket(Front *front) {
    const bool has_met = front->search->best < HUGE_VAL;
    HbSquareCell cell = {0};
    while (hb_take_cell(&front->queue, &cell)) {
        FrontCell *known = front_cell(cell);
        const int32_t entry = known->entry - IS_OPEN;
        if (entry < 0) continue;
        const double cost = front_cell_cost(cell);
        const HbStatus status = has_met ? check_worth_expanding(front, cell, cost) : HB_OK;
        if (status == HB_DONE) continue;
        HB_TRY(status);
        if (known->was_expanded) front->patience -= PATIENCE_PER_REPEAT;
        known->entry = (uint8_t)entry;
        known->was_expanded = true;
        HB_TRY(hb_link_neighbours(cell, find_front_square, front));
        const double total = known->arrival + cost;
        HB_TRY(front->search->has_barriers ? expand_all_sides(front, cell, total)
                                           : expand_onward(front, cell, entry, total));
        if (++front->count >= front->last) break;
    }
    return HB_OK;
}

/* A step whose arrival is better than its cell had. */
typedef struct FrontOffer {
    HbSquare *square;
    uint32_t index, dir;
    double arrival;
} FrontOffer;

/* The same for a front without barriers that has spread far, and has not met the other. The
 * processor cannot predict which cells are still open, or which steps help, and a wrong guess costs
 * more than the rest of a step. So each stage lists those for the next without a branch. */
static HbStatus expand_bucket_in_stages(Front *front) {
    enum {
        MOST_CELLS = 64
    };
    HbSquareCell cells[MOST_CELLS];
    HbSquareCell taken = {0};
    FrontOffer offers[3 * MOST_CELLS];
    size_t count = 0;
    while (count < MOST_CELLS && hb_take_cell(&front->queue, &taken)) {
        FrontCell *known = front_cell(taken);
        cells[count] = taken;
        count += known->entry >= IS_OPEN;
        known->entry %= IS_OPEN;
    }
    const double margin = front->margin;
    FrontOffer *end = offers;
    int64_t repeats = 0;
    for (const HbSquareCell *cell = cells; cell < cells + count; cell++) {
        HB_TRY(hb_link_neighbours(*cell, find_front_square, front));
        FrontCell *known = front_cell(*cell);
        const double total = known->arrival + front_cell_cost(*cell);
        const uint32_t entry = known->entry;
        repeats += known->was_expanded;
        known->was_expanded = true;
#pragma GCC unroll 3
        for (uint32_t turn = 0; turn < 3; turn++) {
            const HbSquareCell to = hb_step_from(*cell, (int64_t)(entry + turn) - 1);
            *end = (FrontOffer){to.square, (uint32_t)to.index, entry + turn, total};
            end += total + margin < front_cell(to)->arrival;
        }
    }
    front->patience -= PATIENCE_PER_REPEAT * repeats;
    front->count += (int64_t)count;
    for (const FrontOffer *offer = offers; offer < end; offer++) {
        const HbSquareCell to = {offer->square, offer->index};
        if (offer->arrival + margin < front_cell(to)->arrival)
            HB_TRY(arrive_at(front, to, hb_wrapped_dir((int64_t)offer->dir - 1), offer->arrival));
    }
    return HB_OK;
}

/* Expands a batch of cells, which the first meeting cuts short. Batches grow, so that each front
 * has the processor's cache to itself for a while. Gives HB_DONE if no cell is left that could lie
 * on a cheapest route. */
static HbStatus advance_front(Front *front) {
    CostsSearch *search = front->search;
    const int64_t cells = hb_min(32 + front->count / 4, 4096);
    const int64_t steps = hb_distance(search->start, search->goal);
    const double least_total = search->index.rows ? 0 : 2 * front->unit * (double)steps;
    const double lowest_other_key = front_key(front->other, front_cell(front->other->origin), 0);
    front->last = front->count + cells;
    while (front->count < front->last) {
        if (!front->queue.lists[front->queue.current]) HB_TRY(hb_next_bucket(&front->queue));
        if (front->queue.floor + lowest_other_key > search->best + tie_slack(search))
            return HB_DONE;
        /* A floor below 0 tells how wide the buckets are, not how large the totals. */
        set_rounding_margin(front, fmax(front->queue.floor, 0) + least_total);
        const bool is_wide =
            front->count >= 8 * steps && !search->has_barriers && search->best == HUGE_VAL;
        HB_TRY(is_wide ? expand_bucket_in_stages(front) : expand_bucket(front));
    }
    front->patience = hb_min(front->patience + cells, FIRST_PATIENCE);
    if (front->patience < 0) {
        hb_narrow_buckets(&front->queue);
        front->patience = FIRST_PATIENCE;
    }
    HB_TRY(hb_check_cells(search->context, search->forward.count + search->backward.count));
    return hb_tick(search->context, cells);
}

/* Finds the lowest key of a cell that is still open, or a little less. The front cannot go on. */
static HbStatus halt_front(Front *front, double *floor) {
    HbBuckets *queue = &front->queue;
    const HbStatus status = queue->lists[queue->current] ? HB_OK : hb_next_bucket(queue);
    *floor = HUGE_VAL;
    if (status != HB_OK) return status == HB_DONE ? HB_OK : status;
    *floor = hb_bucket_ceiling(queue);
    HbSquareCell cell = {0};
    while (hb_take_cell(queue, &cell))
        if (front_cell(cell)->entry >= IS_OPEN)
            *floor = fmin(*floor, front_key(front, front_cell(cell), 0));
    return HB_OK;
}

/* The search ----------------------------------------------------------------------------------- */

static bool heads_to_side_0(HbCell line, int32_t dir) {
    return hb_lattice_cross(line, hb_direction(dir % HB_DIRS)) < 0;
}

/* The queue gives the newest of equal keys first, so a search follows the direction offered last.
 * Two directions lead toward the other end, `first` and the next, one to each side of the line.
 * The last offered is the one that leads back to the line. */
static void rank_directions(Front *front) {
    const CostsSearch *search = front->search;
    const HbCell line =
        hb_scale(hb_subtract(search->goal, search->start), front->is_backward ? -1 : 1);
    int32_t first = 0;
    while (heads_to_side_0(line, first) || !heads_to_side_0(line, first + 1))
        first++;
    static const uint8_t turns[2][HB_DIRS] = {{3, 4, 2, 5, 1, 0}, {4, 3, 5, 2, 0, 1}};
    for (size_t side = 0; side < 2; side++) {
        size_t counts[HB_DIRS] = {0};
        for (size_t rank = 0; rank < HB_DIRS; rank++) {
            const int32_t dir = (first + turns[side != front->is_backward][rank]) % HB_DIRS;
            front->preferred[side][rank] = (uint8_t)dir;
            for (int32_t turn = HB_DIRS - 1; turn <= HB_DIRS + 1; turn++) {
                const int32_t entry = (dir + turn) % HB_DIRS;
                front->onward[side][entry][counts[entry]++] = (uint8_t)dir;
            }
        }
    }
}

/* Reads the front's end and its neighbours, and lowers `*cheapest` to the least of their costs that
 * is above 0. Gives HB_DONE if the end is a goal that cannot be entered. */
static HbStatus find_front_origin(Front *front, double *cheapest) {
    const CostsSearch *search = front->search;
    HB_TRY(
        find_front_cell(front, front->is_backward ? search->goal : search->start, &front->origin));
    FrontCell *origin = front_cell(front->origin);
    if (origin->arrival == 0) return HB_DONE;
    HB_TRY(hb_link_neighbours(front->origin, find_front_square, front));
    origin->arrival = 0;
    origin->was_expanded = true;
    for (int32_t dir = 0; dir <= HB_DIRS; dir++) {
        const HbSquareCell near = dir < HB_DIRS ? hb_step_from(front->origin, dir) : front->origin;
        const double cost = hb_has_cost(near) ? front_cell_cost(near) : 0;
        if (cost > 0 && cost < *cheapest) *cheapest = cost;
    }
    if (front_cell_cost(front->origin) >= search->least) return HB_OK;
    return refuse_cheap_cell(search, front->origin);
}

/* Once both fronts have their origins. `width` is that of its buckets. */
static HbStatus start_front(Front *front, double width) {
    const CostsSearch *search = front->search;
    rank_directions(front);
    front->least = search->least;
    /* Capped, so that no heuristic is infinite. */
    front->unit = search->index.rows ? search->index.unit : fmin(search->least, 1e290) / 4;
    front->patience = FIRST_PATIENCE;
    front->count = 1;
    /* The index has no bound for a start that is off the board. */
    const double first_key =
        search->index.rows ? 0 : front->unit * front_cell(front->origin)->heuristic;
    hb_start_buckets(&front->queue, search->context, first_key, width);
    return expand_all_sides(front, front->origin, front_cell_cost(front->origin));
}

/* The functions that search give HB_DONE once the least total is known, or that there is none. */

static HbStatus start_both_fronts(CostsSearch *search) {
    Front *forward = &search->forward;
    Front *backward = &search->backward;
    *forward = (Front){.search = search, .other = backward};
    *backward = (Front){.search = search, .other = forward, .is_backward = true};
    double cheapest = HUGE_VAL;
    HB_TRY(find_front_origin(backward, &cheapest));
    HB_TRY(find_front_origin(forward, &cheapest));
    const double width = (cheapest < HUGE_VAL ? cheapest : 1) / 8;
    HB_TRY(start_front(forward, width));
    return start_front(backward, width);
}

/* The index's bound leads only the forward front. The other then gets a small share of the work,
 * which is enough to notice a goal that is shut in. */
static HbStatus search_until_meeting(CostsSearch *search, int64_t most_cells) {
    const int64_t forward_share = search->index.rows ? 64 : 1;
    Front *forward = &search->forward;
    Front *backward = &search->backward;
    while (search->best == HUGE_VAL && forward->count + backward->count < most_cells)
        HB_TRY(
            advance_front(forward->count <= forward_share * backward->count ? forward : backward));
    return HB_OK;
}

/* Starts again with the index, if it is ready. */
static HbStatus turn_to_index(CostsSearch *search) {
    HB_TRY(
        hb_open_index_bounds(&search->index, search->context, search->costs.source, search->goal));
    if (!search->index.rows) return HB_OK;
    HbIndexVerdict verdict = HB_LANDMARK_BEHIND;
    if (hb_has_cost(search->forward.origin))
        HB_TRY(hb_judge_start(&search->index, search->start, &verdict));
    /* Ways toward a landmark run together, so few cells then tie, and tracing among them would fan
     * out. */
    if (verdict == HB_LANDMARK_BEYOND)
        search->tied_allowance = 64 * hb_distance(search->start, search->goal);
    return verdict == HB_CUT_OFF ? HB_DONE : start_both_fronts(search);
}

static HbStatus run_costs_search(CostsSearch *search) {
    const int64_t steps = hb_distance(search->start, search->goal);
    /* Most short routes, and long ones on open ground, end sooner than the index could be read. */
    if (search->costs.source->index) {
        HB_TRY(search_until_meeting(search, 512 + steps));
        if (search->best == HUGE_VAL) HB_TRY(turn_to_index(search));
    }
    HB_TRY(search_until_meeting(search, INT64_MAX));
    HB_TRY(halt_front(&search->backward, &search->backward_floor));
    /* Tied cells that are put off make the trace search much of the backward front again. On even
     * ground, that is only a strip. */
    search->tied_allowance += hb_max(search->backward.count - 4 * steps, 0) / 4;
    for (;;)
        HB_TRY(advance_front(&search->forward));
}

/* Tracing -----------------------------------------------------------------------------------------
 * From the goal, the trace steps to the first predecessor in the route's order that has the total
 * which the step needs. Where the search has put off a tied cell, it cannot always tell. It then
 * tries each cell that could have that total, depth first, and closes those that lead nowhere. */

typedef struct TracedCell {
    HbSquareCell cell;
    double total;
    double cost;  /* of the step into it, once that is chosen */
    int32_t dir;  /* of that step */
    bool is_sure; /* the forward front has found a way to it at this total */
} TracedCell;

/* Whether a cell that the forward front has not reached at this total may still have it. */
static bool may_have_total(const CostsSearch *search, HbSquareCell cell, double total) {
    const double slack = tie_slack(search);
    const double excess = total + search->forward.unit * front_cell(cell)->heuristic +
                          search->backward_floor - search->best;
    const double through = total + arrival_of_other(cell) - search->best;
    return excess >= -slack && through >= -slack && (excess <= slack || through <= slack) &&
           total + slack >= search->least * (double)hb_distance(search->start, hb_cell_of(cell));
}

/* A total that the trace has worked back from the goal has the rounding of the goal's. */
static bool gives_traced_total(const CostsSearch *search, const TracedCell *traced, double total) {
    if (hb_is_as_cheap(search->spent + total, search->spent + traced->total)) return true;
    return !traced->is_sure && total - traced->total <= tie_slack(search) / 2 &&
           (total != floor(total) || traced->total != floor(traced->total));
}

/* Chooses the step into a cell. `before` has no square if there is none. */
static HbStatus choose_predecessor(CostsSearch *search, TracedCell *traced, TracedCell *before) {
    static const uint8_t sorted_sides[HB_DIRS] = {3, 4, 2, 5, 1, 0};
    HB_TRY(hb_link_neighbours(traced->cell, find_front_square, &search->forward));
    const double entry = front_cell_cost(traced->cell);
    if (entry < search->least) HB_TRY(refuse_cheap_cell(search, traced->cell));
    int64_t nearest = INT64_MAX;
    *before = (TracedCell){0};
    for (size_t i = 0; i < HB_DIRS; i++) {
        const HbSquareCell from = hb_step_from(traced->cell, sorted_sides[i]);
        const FrontCell *known = front_cell(from);
        const int64_t distance = hb_abs(across_line(search, hb_cell_of(from)));
        if (distance >= nearest || (known->arrival == 0 && !is_reached(known))) continue;
        const int32_t dir = hb_opposite(sorted_sides[i]);
        double exit = 0;
        HB_TRY(barrier_cost(search, from, dir, traced->cell, &exit));
        const double cost = entry + exit;
        TracedCell other = {from, known->arrival + front_cell_cost(from), .is_sure = true};
        if (!gives_traced_total(search, traced, other.total + cost)) {
            other = (TracedCell){from, traced->total - cost, .is_sure = false};
            if (!search->has_doubts || !may_have_total(search, from, other.total)) continue;
        }
        nearest = distance;
        *before = other;
        traced->cost = cost;
        traced->dir = dir;
    }
    return HB_OK;
}

/* Gives HB_DONE if it finds no route, or runs out of tries. */
static HbStatus trace_costs_route(CostsSearch *search, HbContext *context, HbRoute *route) {
    HB_ARRAY(TracedCell) way = {0};
    TracedCell next = {.total = search->best};
    HB_TRY(find_front_cell(&search->forward, search->goal, &next.cell));
    HB_TRY(HB_RESERVE(search->context, way,
                      (uint64_t)hb_min(2 * hb_distance(search->start, search->goal), 4096)));
    while (!hb_same_cell(hb_cell_of(next.cell), search->start)) {
        HB_PUSH(search->context, way, next);
        for (;;) {
            TracedCell *last = &way.items[way.count - 1];
            if (--search->tries_left < 0) return HB_DONE;
            HB_TRY(choose_predecessor(search, last, &next));
            HB_TRY(hb_tick(search->context, 4));
            if (next.cell.square) break;
            *front_cell(last->cell) = (FrontCell){0};
            if (--way.count == 0) return HB_DONE;
        }
        /* Beside totals so much larger, a step could be free, or its rounding could decide. */
        if (way.items[way.count - 1].cost <= 0x1p-24 * (search->best + search->spent))
            return HB_DONE;
    }
    HB_TRY(hb_resize(context, &route->steps, way.count + 1, sizeof *route->steps));
    double total = search->spent;
    route->steps[route->count++] = hb_route_step(search->start, 0, HB_NO_DIR, total);
    for (size_t i = way.count; i > 0; i--) {
        const TracedCell *traced = &way.items[i - 1];
        total += traced->cost;
        route->steps[route->count++] =
            hb_route_step(hb_cell_of(traced->cell), 0, traced->dir, total);
    }
    return isinf(total) ? hb_refuse_overflow(context) : HB_OK;
}

static HbStatus expand_cells_put_off(CostsSearch *search) {
    Front *front = &search->forward;
    const double key = search->best - search->backward_floor;
    hb_start_buckets(&front->queue, search->context, key, 1 / front->queue.scale);
    for (size_t i = 0; i < search->put_off.count; i++)
        HB_TRY(hb_queue_cell(&front->queue, search->put_off.items[i], key));
    search->put_off.count = 0;
    for (;;)
        HB_TRY(advance_front(front));
}

/* The cells that tie may be few forward from the start but very many backward from the goal, or the
 * other way about. So the trace and the search take ever longer turns, until either is done. */
static HbStatus trace_among_ties(CostsSearch *search, HbContext *context, HbRoute *route) {
    for (int64_t tries = 16 + 3 * hb_distance(search->start, search->goal);; tries *= 4) {
        search->has_doubts = search->put_off.count > 0;
        search->tries_left = search->has_doubts ? tries : INT64_MAX;
        HbStatus status = trace_costs_route(search, context, route);
        if (status != HB_DONE || search->tries_left >= 0) return status;
        search->tied_allowance = 8 * tries;
        status = expand_cells_put_off(search);
        if (status != HB_DONE) return status;
    }
}

/* A long route on open ground can often keep to the cheapest cells, without a detour. The trace
 * alone finds such a route, and no search is needed to prove it cheapest. Otherwise this gives
 * HB_OK with no route, and leaves the fronts as they were. */
static HbStatus try_even_route(CostsSearch *search, HbContext *context, HbRoute *route) {
    enum {
        FEWEST_STEPS = 64,
        TRIES_FOR_EACH_STEP = 3
    };
    const int64_t steps = hb_distance(search->start, search->goal);
    if (steps < FEWEST_STEPS || !(search->least > 0 && search->least < 1e290)) return HB_OK;
    for (int32_t i = 0; i < 2 * HB_DIRS; i++) {
        const Front *front = i < HB_DIRS ? &search->forward : &search->backward;
        const HbSquareCell near = hb_step_from(front->origin, i % HB_DIRS);
        if (hb_has_cost(near) && front_cell_cost(near) != search->least) return HB_OK;
    }
    search->best = search->least * (double)steps;
    search->backward_floor = search->best / 2;
    search->has_doubts = true;
    search->tries_left = TRIES_FOR_EACH_STEP * steps;
    const HbStatus status = trace_costs_route(search, context, route);
    if (status != HB_DONE) return status == HB_OK ? hb_check_cells(context, steps) : status;
    search->best = HUGE_VAL;
    return start_both_fronts(search);
}

HbStatus hb_costs_route(HbContext *context, HbContext *scratch, const HbRules *rules, HbCell start,
                        HbCell goal, double *least, HbRoute *route) {
    HB_ASSERT(rules->costs && hb_has_only(rules, HB_COSTS_ENGINE_SERVES));
    CostsSearch search = {.context = scratch,
                          .costs = hb_view(scratch, rules->costs),
                          .blocked.view = hb_view(scratch, rules->blocked),
                          .walls.view = hb_view(scratch, rules->walls),
                          .stops.view = hb_view(scratch, rules->stops),
                          .exits.view = hb_view(scratch, rules->exits),
                          .extra.view = hb_view(scratch, rules->extra),
                          .has_barriers = rules->walls || rules->stops || rules->exits,
                          .start = start,
                          .goal = goal,
                          .spent = rules->spent,
                          .best = HUGE_VAL};
    HB_TRY(hb_least_cost(scratch, rules, hb_distance(start, goal), &search.least));
    HbStatus status = start_both_fronts(&search);
    if (status == HB_OK) status = try_even_route(&search, context, route);
    if (status == HB_OK && !route->count) status = run_costs_search(&search);
    if (status != HB_DONE) return status;
    *least = search.best + search.spent;
    if (*least < HUGE_VAL) return trace_among_ties(&search, context, route);
    const bool has_overflowed = search.best < HUGE_VAL || search.has_overflowed ||
                                search.forward.queue.has_dropped ||
                                search.backward.queue.has_dropped;
    return has_overflowed ? hb_refuse_overflow(context) : HB_OK;
}
