#include "core/search/costs/guided_board.h"

#include <math.h>
#include <stdlib.h>

HbJourney hb_journey(HbContext *context, const HbRules *rules, HbCell start, HbCell goal,
                     double least) {
    return (HbJourney){.context = context,
                       .costs = hb_view(context, rules->costs),
                       .blocked.view = hb_view(context, rules->blocked),
                       .walls.view = hb_view(context, rules->walls),
                       .stops.view = hb_view(context, rules->stops),
                       .exits.view = hb_view(context, rules->exits),
                       .has_barriers = rules->walls || rules->stops || rules->exits,
                       .start = start,
                       .goal = goal,
                       .least = least};
}

/* Capped, so that no estimate is infinite. */
double hb_estimate_unit(const HbJourney *journey) {
    return journey->index.rows ? journey->index.unit : fmin(journey->least, 1e290) / 4;
}

/* Twice the steps to `to`, less twice those to `from`. Twice a distance is the sum of its sizes
 * along q, r and q + r, so a square needs just three short lists. */
static void estimate_by_steps(HbCell corner, HbCell from, HbCell to, int32_t *restrict estimates) {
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
            estimates[HB_SQUARE_SIDE * dq + dr] = along[0][dq] + along[1][dr] + along[2][dq + dr];
}

static HbStatus estimate_square(const HbGuidedBoard *board, const HbSquare *square,
                                int32_t *estimates) {
    const HbJourney *journey = board->journey;
    if (!journey->index.rows || hb_is_empty_square(square)) {
        estimate_by_steps((HbCell){square->q, square->r},
                          board->is_backward ? journey->goal : journey->start,
                          board->is_backward ? journey->start : journey->goal, estimates);
        return HB_OK;
    }
    HB_TRY(hb_bound_square(&journey->index, square, estimates));
    if (board->is_backward)
        for (size_t i = 0; i < HB_SQUARE_CELLS; i++)
            estimates[i] = -estimates[i];
    return HB_OK;
}

/* A table that has proved sparse costs more in statements than in rows, so it is read further
 * ahead. That stops in a huge search, since what was read ahead is slower to look up. */
static HbStatus read_overlay(HbOverlay *overlay, HbCell corner,
                             uint16_t members[][HB_SQUARE_SIDE]) {
    enum {
        FEWEST_SQUARES = 16,
        MOST_SQUARES = 4096,
        MOST_MEMBERS_PER_SQUARE = 8,
        ROWS_AHEAD = 160
    };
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

static HbStatus read_square_barriers(HbJourney *journey, HbCell corner, HbGuidedSquare *square) {
    memset(square->barriers, 0, sizeof square->barriers);
    if (journey->walls.view.source) HB_TRY(read_overlay(&journey->walls, corner, square->barriers));
    if (journey->stops.view.source)
        HB_TRY(read_overlay(&journey->stops, corner, &square->barriers[HB_STOP_BARRIER]));
    if (!journey->exits.view.source) return HB_OK;
    uint16_t exits[HB_DIRS][HB_SQUARE_SIDE];
    HB_TRY(read_overlay(&journey->exits, corner, exits));
    for (size_t dir = 0; dir < HB_DIRS; dir++)
        for (size_t dq = 0; dq < HB_SQUARE_SIDE; dq++)
            square->barriers[HB_EXIT_BARRIER][dq] |= exits[dir][dq];
    return HB_OK;
}

static HbStatus close_blocked_cells(HbJourney *journey, HbCell corner, HbGuidedSquare *square) {
    uint16_t blocked[1][HB_SQUARE_SIDE] = {{0}};
    if (journey->blocked.view.source && !hb_is_empty_square(&square->costs))
        HB_TRY(read_overlay(&journey->blocked, corner, blocked));
    for (size_t dq = 0; dq < HB_SQUARE_SIDE; dq++) {
        uint32_t closed = (uint16_t)~square->costs.members[dq] | blocked[0][dq];
        for (; closed; closed &= closed - 1)
            square->cells[HB_SQUARE_SIDE * dq + (size_t)hb_lowest_bit(closed)].arrival = 0;
    }
    return HB_OK;
}

/* Whatever the board says, the start is on it, costs nothing, and can be left. */
static void free_the_start(const HbJourney *journey, HbGuidedSquare *square) {
    const size_t index = hb_square_index(journey->start);
    square->cells[index].arrival = HUGE_VAL;
    square->cells[index].whole_cost = 0;
    if (square->costs.reals) square->costs.reals[index] = 0;
    if (journey->has_barriers)
        square->barriers[HB_STOP_BARRIER][index / HB_SQUARE_SIDE] &=
            (uint16_t) ~(1U << index % HB_SQUARE_SIDE);
}

static int32_t side_of_square(const HbJourney *journey, HbCell corner) {
    int32_t positive = 0;
    for (int32_t dq = 0; dq < HB_SQUARE_SIDE; dq += HB_SQUARE_SIDE - 1)
        for (int32_t dr = 0; dr < HB_SQUARE_SIDE; dr += HB_SQUARE_SIDE - 1)
            positive += hb_across_line(journey, hb_add(corner, (HbCell){dq, dr})) > 0;
    return positive % 4 ? HB_BOTH_SIDES : positive / 4;
}

static HbStatus read_guided_square(HbGuidedBoard *board, HbCell corner, HbGuidedSquare *square) {
    HbJourney *journey = board->journey;
    if (!journey->spare_reals)
        HB_TRY(hb_pool_take(journey->context, &journey->pool, HB_SQUARE_CELLS * sizeof(double),
                            &journey->spare_reals));
    HB_TRY(hb_read_square(&journey->costs, corner, &square->costs, journey->spare_reals));
    if (square->costs.reals) journey->spare_reals = NULL;
    int32_t estimates[HB_SQUARE_CELLS];
    HB_TRY(estimate_square(board, &square->costs, estimates));
    static const HbGuidedCell unreached = {.arrival = HUGE_VAL};
#pragma GCC unroll 8
    for (size_t i = 0; i < HB_SQUARE_CELLS; i++) {
        memcpy(&square->cells[i], &unreached, sizeof unreached);
        square->cells[i].estimate = estimates[i];
        square->cells[i].whole_cost = square->costs.wholes[i];
    }
    HB_TRY(close_blocked_cells(journey, corner, square));
    if (journey->has_barriers) HB_TRY(read_square_barriers(journey, corner, square));
    if (hb_same_cell(corner, hb_square_corner(journey->start))) free_the_start(journey, square);
    square->side = side_of_square(journey, corner);
    square->twin = hb_hash_get(&board->other->squares, hb_cell_id(corner));
    if (square->twin) square->twin->twin = square;
    return HB_OK;
}

HbStatus hb_find_guided_square(void *owner, HbCell corner, HbSquare **square) {
    HbGuidedBoard *board = owner;
    HbJourney *journey = board->journey;
    void *found = hb_hash_get(&board->squares, hb_cell_id(corner));
    if (!found) {
        HB_TRY(hb_pool_take(journey->context, &journey->pool, sizeof(HbGuidedSquare), &found));
        HB_TRY(read_guided_square(board, corner, found));
        HB_TRY(hb_hash_put(journey->context, &board->squares, hb_cell_id(corner), found));
    }
    *square = found;
    return HB_OK;
}

HbStatus hb_find_guided_cell(HbGuidedBoard *board, HbCell cell, HbSquareCell *found) {
    *found = (HbSquareCell){.index = hb_square_index(cell)};
    return hb_find_guided_square(board, hb_square_corner(cell), &found->square);
}

static inline bool has_barrier(HbSquareCell cell, int32_t kind) {
    const uint16_t *barriers = hb_guided_square(cell)->barriers[kind];
    return barriers[cell.index / HB_SQUARE_SIDE] >> cell.index % HB_SQUARE_SIDE & 1;
}

HbStatus hb_barrier_cost(const HbGuidedBoard *board, HbSquareCell from, int32_t dir,
                         HbSquareCell to, double *extra) {
    *extra = 0;
    if (!board->journey->has_barriers) return HB_OK;
    const HbSquareCell left = board->is_backward ? to : from;
    if ((dir < 3 ? has_barrier(from, dir) : has_barrier(to, dir - 3)) ||
        has_barrier(left, HB_STOP_BARRIER))
        *extra = HUGE_VAL;
    if (*extra > 0 || !has_barrier(left, HB_EXIT_BARRIER)) return HB_OK;
    bool found = false;
    return hb_view_get(&board->journey->exits.view, hb_cell_of(left),
                       board->is_backward ? hb_opposite(dir) : dir, &found, extra);
}
