/* A* (Hart, Nilsson and Raphael), arranged for the processor.
 *
 * A cell's key is its total plus a lower bound on the rest. Cells are taken from the queue in
 * batches, and each step of the work is a loop of its own over the batch, with almost no branch
 * that depends on the board. So cells come only nearly in order, and one that is reached by a
 * better way is left again. The search ends when no key below the goal's total remains, which
 * makes the route a cheapest one whatever the order was. */
#include "core/search/guided.h"

#include "core/guide/buckets.h"
#include "core/guide/guide.h"
#include "core/search/guided_board.h"

#include <math.h>

enum {
    GUIDED_BATCH = 64,
    GUIDED_MOVES = HB_DIRS * GUIDED_BATCH
};

typedef struct GuidedSearch {
    HbGuidedBoard board;
    HbCell from, to;
    HbSquareCell start, goal;
    double least;
    int64_t left_count, repeat_count; /* cells left, and left again */
    bool has_overflowed;
    HbBuckets queue;
} GuidedSearch;

bool hb_suits_guided_route(const HbRules *rules) {
    return rules->costs && !rules->link_count && !rules->heights && !(rules->per_turn > 0) &&
           !hb_wraps(&rules->wrap);
}

static inline uint64_t *arrival_at(HbSquareCell cell) {
    return &hb_guided_square(cell)->arrivals[cell.index];
}

static inline uint8_t *state_at(HbSquareCell cell) {
    return &hb_guided_square(cell)->states[cell.index];
}

static inline double total_at(HbSquareCell cell) {
    return hb_bits_double(*arrival_at(cell)) + hb_cost_at(cell);
}

/* Sums of the same costs in another order differ in their last bits. Totals this many steps of a
 * double apart count as equal, or all that tie would be searched, over and over. It is 0 where it
 * could hide a difference between whole numbers. */
static uint64_t rounding_slack(double total) {
    return total < 0x1p40 ? 64 : 0;
}

/* Grows with the cell's distance from the straight line. */
static double off_the_line(const GuidedSearch *search, HbSquareCell cell) {
    const HbCell along = hb_subtract(search->to, search->from);
    const HbCell out = hb_subtract(hb_cell_of(cell), search->from);
    return (double)hb_abs(along.q * out.r - along.r * out.q);
}

static inline double distance_bound(HbSquareCell cell, HbCell goal, double least) {
    return least * (double)hb_distance(hb_cell_of(cell), goal);
}

/* The cell's square has its bounds, if the index is in use. */
static inline double key_of(const GuidedSearch *search, HbSquareCell cell) {
    const int32_t *bounds = hb_guided_square(cell)->bounds;
    const double by_distance = distance_bound(cell, search->to, search->least);
    const double by_index = bounds ? search->board.index.unit * bounds[cell.index] : 0;
    return total_at(cell) + (by_index > by_distance ? by_index : by_distance);
}

/* The steps of a batch ------------------------------------------------------------------------- */

/* Keeps the cells that are still to be left: one is queued again whenever its total falls. */
static size_t keep_fresh_cells(GuidedSearch *search, HbSquareCell *cells, size_t count) {
    size_t kept = 0;
    uint32_t repeats = 0;
    for (size_t i = 0; i < count; i++) {
        const HbSquareCell cell = cells[i];
        const uint32_t state = *state_at(cell);
        *state_at(cell) = (uint8_t)((state & ~(uint32_t)HB_TO_LEAVE) | HB_WAS_LEFT);
        repeats += (state & (HB_TO_LEAVE | HB_WAS_LEFT)) == (HB_TO_LEAVE | HB_WAS_LEFT);
        cells[kept] = cell;
        kept += (state & HB_TO_LEAVE) != 0;
    }
    search->left_count += (int64_t)kept;
    search->repeat_count += repeats;
    return kept;
}

/* Keeps the cells that could still lead to the goal for less. */
static size_t keep_hopeful_cells(const GuidedSearch *search, HbSquareCell *cells, size_t count) {
    const double best = total_at(search->goal);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        cells[kept] = cells[i];
        kept += hb_double_bits(key_of(search, cells[i])) + 4 * rounding_slack(best) <
                hb_double_bits(best);
    }
    return kept;
}

/* Notes a way into `to`, and lists the move if it is the best yet. */
static inline HbSquareCell *offer_arrival(HbSquareCell to, uint64_t arrival, uint64_t slack,
                                          HbSquareCell *move) {
    const uint64_t known = *arrival_at(to);
    const uint64_t is_better = arrival + slack < known;
    *arrival_at(to) = known ^ ((known ^ arrival) & (0 - is_better));
    *move = to;
    return move + is_better;
}

static HbStatus leave_past_barriers(GuidedSearch *search, HbSquareCell cell, uint64_t slack,
                                    HbSquareCell **move) {
    const double total = total_at(cell);
    for (uint32_t dir = 0; dir < HB_DIRS; dir++) {
        const HbSquareCell to = hb_step_from(cell, dir);
        if (hb_double_bits(total) >= *arrival_at(to)) continue;
        double extra = 0;
        HB_TRY(hb_barrier_cost(&search->board, cell, dir, to, &extra));
        search->has_overflowed |= isinf(total + extra) && !isinf(extra);
        *move = offer_arrival(to, hb_double_bits(total + extra), slack, *move);
    }
    return HB_OK;
}

static HbStatus leave_cells(GuidedSearch *search, const HbSquareCell *cells, size_t count,
                            HbSquareCell *moves, size_t *move_count) {
    const uint64_t slack = rounding_slack(hb_bucket_floor(&search->queue));
    const bool has_barriers = search->board.has_barriers;
    HbSquareCell *move = moves;
    for (size_t i = 0; i < count; i++) {
        const HbSquareCell cell = cells[i];
        HB_TRY(hb_link_neighbours(cell, hb_find_guided_square, &search->board));
        if (has_barriers) {
            HbSquareCell *next = move;
            HB_TRY(leave_past_barriers(search, cell, slack, &next));
            move = next;
            continue;
        }
        const uint64_t total = hb_double_bits(total_at(cell));
#pragma GCC unroll 6
        for (uint32_t dir = 0; dir < HB_DIRS; dir++)
            move = offer_arrival(hb_step_from(cell, dir), total, slack, move);
    }
    *move_count = (size_t)(move - moves);
    return HB_OK;
}

/* The queue gives the last of equal keys first, so that is where the move nearest the line goes. */
static void lean_toward_line(const GuidedSearch *search, HbSquareCell *moves, double *keys,
                             size_t count) {
    size_t best = count - 1;
    for (size_t i = 0; i + 1 < count; i++) {
        const double margin = 0x1p-40 * keys[best];
        if (keys[i] < keys[best] - margin ||
            (keys[i] <= keys[best] + margin &&
             off_the_line(search, moves[i]) < off_the_line(search, moves[best])))
            best = i;
    }
    const HbSquareCell move = moves[best];
    const double key = keys[best];
    moves[best] = moves[count - 1];
    keys[best] = keys[count - 1];
    moves[count - 1] = move;
    keys[count - 1] = key;
}

static HbStatus queue_moves(GuidedSearch *search, HbSquareCell *moves, size_t count, bool leans) {
    double keys[GUIDED_MOVES];
    const double least = search->least;
    const bool has_index = search->board.index.rows;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const HbSquareCell move = moves[i];
        if (hb_cost_at(move) < least)
            return hb_refuse_negative_cost(search->board.context, hb_cell_of(move),
                                           hb_cost_at(move));
        if (has_index && !hb_guided_square(move)->bounds)
            HB_TRY(hb_add_index_bounds(&search->board, hb_guided_square(move)));
        const double key = key_of(search, move);
        *state_at(move) =
            (uint8_t)((*state_at(move) & HB_WAS_LEFT) | HB_REACHED | HB_TO_LEAVE | move.note);
        if (key == HUGE_VAL) {
            search->has_overflowed = true;
            continue;
        }
        moves[kept] = move;
        keys[kept++] = key;
    }
    if (leans && kept > 1) lean_toward_line(search, moves, keys, kept);
    return hb_queue_cells(&search->queue, moves, keys, kept);
}

/* The search ----------------------------------------------------------------------------------- */

static bool has_reached_goal(const GuidedSearch *search) {
    return *state_at(search->goal) & HB_REACHED && total_at(search->goal) < HUGE_VAL;
}

/* Gives HB_DONE once the answer is known, and HB_OK if it has left `most` cells before that. */
static HbStatus run_guided_search(GuidedSearch *search, int64_t most) {
    HbContext *context = search->board.context;
    /* On the last stretch a batch follows as many routes as it has cells, where one would do. So
     * batches grow only with the work that came before the current bucket. */
    const double worth = 1 / (double)(hb_distance(search->from, search->to) + 16);
    int64_t earlier = 0;
    int64_t bucket = search->queue.current;
    int64_t left_at_narrowing = 0;
    while (search->left_count < most) {
        HbSquareCell cells[GUIDED_BATCH];
        HbSquareCell moves[GUIDED_MOVES + 1];
        const int64_t size = 1 + (int64_t)((double)(earlier + search->left_count / 16) * worth);
        size_t count = (size_t)hb_min(size, GUIDED_BATCH);
        HB_TRY(hb_take_cells(&search->queue, cells, &count));
        HB_TRY(hb_tick(context, (int64_t)count));
        if (search->queue.current != bucket) earlier = search->left_count;
        bucket = search->queue.current;
        if (has_reached_goal(search)) {
            if (hb_bucket_floor(&search->queue) >= total_at(search->goal)) return HB_DONE;
            count = keep_hopeful_cells(search, cells, count);
        }
        count = keep_fresh_cells(search, cells, count);
        HB_TRY(hb_check_cells(context, search->left_count));
        size_t move_count = 0;
        HB_TRY(leave_cells(search, cells, count, moves, &move_count));
        HB_TRY(queue_moves(search, moves, move_count, count == 1));
        if (8 * search->repeat_count > 512 + search->left_count - left_at_narrowing) {
            hb_narrow_buckets(&search->queue);
            search->repeat_count = 0;
            left_at_narrowing = search->left_count;
        }
    }
    return HB_OK;
}

/* The start costs nothing, whatever the board says, and can be left even if it is a stop. */
static void free_the_start(HbGuidedBoard *board, HbSquareCell start) {
    start.square->wholes[start.index] = 0;
    if (start.square->reals) start.square->reals[start.index] = 0;
    *arrival_at(start) = 0;
    *state_at(start) = HB_REACHED | HB_TO_LEAVE;
    if (board->has_barriers)
        hb_guided_square(start)->barriers[HB_STOP_BARRIER][start.index / HB_SQUARE_SIDE] &=
            (uint16_t) ~(1U << start.index % HB_SQUARE_SIDE);
}

/* Gives HB_DONE if it is already plain that there is no route. */
static HbStatus begin_guided_search(GuidedSearch *search, bool uses_index) {
    HbGuidedBoard *board = &search->board;
    HB_TRY(hb_find_guided_cell(board, search->to, &search->goal));
    if (!*arrival_at(search->goal)) return HB_DONE;
    const double goal_cost = hb_cost_at(search->goal);
    if (goal_cost < search->least)
        return hb_refuse_negative_cost(board->context, search->to, goal_cost);
    HB_TRY(hb_find_guided_cell(board, search->from, &search->start));
    if (uses_index && hb_has_cost(search->start)) {
        bool is_cut_off = false;
        HB_TRY(hb_is_cut_off(&board->index, search->from, &is_cut_off));
        if (is_cut_off) return HB_DONE;
        HB_TRY(hb_add_index_bounds(board, hb_guided_square(search->start)));
    }
    free_the_start(board, search->start);
    const double key = 0;
    hb_start_buckets(&search->queue, board->context, key, (goal_cost > 0 ? goal_cost : 1) / 32);
    return hb_queue_cells(&search->queue, &search->start, &key, 1);
}

/* Most short routes, and long ones on open ground, end sooner than the index could be read. So it
 * is opened only after a first try without it. */
static HbStatus finish_guided_search(GuidedSearch *search, const HbRules *rules) {
    HbContext *context = search->board.context;
    HB_TRY(begin_guided_search(search, false));
    if (rules->costs->index) {
        HB_TRY(run_guided_search(search, 1024 + hb_distance(search->from, search->to)));
        HbIndexBounds index;
        HB_TRY(hb_open_index_bounds(&index, context, rules->costs, search->goal));
        if (index.rows) {
            *search = (GuidedSearch){hb_guided_board(context, rules), search->from, search->to,
                                     .least = search->least};
            search->board.index = index;
            HB_TRY(begin_guided_search(search, true));
        }
    }
    return run_guided_search(search, INT64_MAX);
}

/* The route ------------------------------------------------------------------------------------ */

/* Of the moves that enter a cell as cheaply as any, the one from nearest the line. Only the move
 * that the search noted may come from a cell that costs nothing, or they could go in a circle. */
static HbStatus choose_entry(GuidedSearch *search, HbSquareCell cell, uint32_t *dir) {
    HB_TRY(hb_link_neighbours(cell, hb_find_guided_square, &search->board));
    const uint64_t arrival = *arrival_at(cell);
    const uint64_t most = arrival + rounding_slack(hb_bits_double(arrival));
    const uint32_t noted = *dir = *state_at(cell) & HB_ENTRY_DIR;
    double nearest = off_the_line(search, hb_step_from(cell, (noted + 3) % HB_DIRS));
    for (uint32_t other = 0; other < HB_DIRS; other++) {
        const HbSquareCell from = hb_step_from(cell, (other + 3) % HB_DIRS);
        if (hb_double_bits(total_at(from)) > most || other == noted ||
            !(*state_at(from) & HB_REACHED) || *arrival_at(from) >= arrival)
            continue;
        double extra = 0;
        if (search->board.has_barriers)
            HB_TRY(hb_barrier_cost(&search->board, from, other, cell, &extra));
        const double off = off_the_line(search, from);
        if (hb_double_bits(total_at(from) + extra) > most || off >= nearest) continue;
        nearest = off;
        *dir = other;
    }
    return HB_OK;
}

static HbStatus trace_guided_route(GuidedSearch *search, HbRoute *route) {
    HbContext *context = search->board.context;
    HbSquareCell cell = search->goal;
    while (cell.square != search->start.square || cell.index != search->start.index) {
        uint32_t dir = 0;
        HB_TRY(choose_entry(search, cell, &dir));
        HB_PUSH(context, route->dirs, (uint8_t)dir);
        HB_TRY(hb_tick(context, 2));
        cell = hb_step_from(cell, (dir + 3) % HB_DIRS);
    }
    uint8_t *dirs = route->dirs.items;
    for (size_t low = 0, high = route->dirs.count - 1; low < high; low++, high--) {
        const uint8_t first = dirs[low];
        dirs[low] = dirs[high];
        dirs[high] = first;
    }
    return HB_OK;
}

static HbStatus total_guided_route(GuidedSearch *search, HbRoute *route) {
    HB_TRY(HB_NEW(search->board.context, route->totals, route->dirs.count));
    HbSquareCell cell = search->start;
    double total = 0;
    for (size_t move = 0; move < route->dirs.count; move++) {
        const HbSquareCell to = hb_step_from(cell, route->dirs.items[move]);
        double extra = 0;
        if (search->board.has_barriers)
            HB_TRY(hb_barrier_cost(&search->board, cell, to.note, to, &extra));
        HB_TRY(hb_tick(search->board.context, 1));
        route->totals[move] = total += hb_cost_at(to) + extra;
        cell = to;
    }
    return HB_OK;
}

HbStatus hb_guided_route(HbContext *context, const HbRules *rules, HbCell start, HbCell goal,
                         HbRoute *route) {
    HB_ASSERT(hb_suits_guided_route(rules));
    *route = (HbRoute){.found = hb_same_cell(start, goal)};
    if (route->found) return HB_OK;
    GuidedSearch search = {hb_guided_board(context, rules), start, goal, .least = 0};
    HB_TRY(hb_least_cost(context, rules->costs, rules->has_least_cost ? rules->least_cost : 0,
                         hb_distance(start, goal), &search.least));
    const HbStatus status = finish_guided_search(&search, rules);
    if (status != HB_DONE) return status;
    route->found = has_reached_goal(&search);
    if (!route->found)
        return search.has_overflowed ? HB_FAIL(context, "costs add up to more than a REAL can hold")
                                     : HB_OK;
    HB_TRY(trace_guided_route(&search, route));
    return total_guided_route(&search, route);
}
