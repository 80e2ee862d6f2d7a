#include "core/search/guided_board.h"

#include <math.h>

HbGuidedBoard hb_guided_board(HbContext *context, const HbRules *rules) {
    return (HbGuidedBoard){.context = context,
                           .costs = hb_view(context, rules->costs),
                           .blocked = hb_view(context, rules->blocked),
                           .walls = hb_view(context, rules->walls),
                           .stops = hb_view(context, rules->stops),
                           .exits = hb_view(context, rules->exits),
                           .has_barriers = rules->walls || rules->stops || rules->exits};
}

static HbStatus read_square_barriers(HbGuidedBoard *board, HbCell corner, HbGuidedSquare *square) {
    if (board->walls.source)
        HB_TRY(hb_read_square_members(&board->walls, corner, square->barriers));
    if (board->stops.source)
        HB_TRY(hb_read_square_members(&board->stops, corner, &square->barriers[HB_STOP_BARRIER]));
    if (!board->exits.source) return HB_OK;
    uint16_t exits[HB_DIRS][HB_SQUARE_SIDE];
    HB_TRY(hb_read_square_members(&board->exits, corner, exits));
    for (size_t dir = 0; dir < HB_DIRS; dir++)
        for (size_t dq = 0; dq < HB_SQUARE_SIDE; dq++)
            square->barriers[HB_EXIT_BARRIER][dq] |= exits[dir][dq];
    return HB_OK;
}

static HbStatus read_guided_square(HbGuidedBoard *board, HbCell corner, HbGuidedSquare *square) {
    if (!board->spare_reals)
        HB_TRY(hb_pool_take(board->context, &board->pool, HB_SQUARE_CELLS * sizeof(double),
                            &board->spare_reals));
    HB_TRY(hb_read_square(&board->costs, corner, &square->costs, board->spare_reals));
    if (square->costs.reals) board->spare_reals = NULL;
    uint16_t blocked[1][HB_SQUARE_SIDE] = {{0}};
    if (board->blocked.source && !hb_is_empty_square(&square->costs))
        HB_TRY(hb_read_square_members(&board->blocked, corner, blocked));
    for (size_t i = 0; i < HB_SQUARE_CELLS; i++)
        square->arrivals[i] = hb_double_bits(HUGE_VAL);
    for (size_t dq = 0; dq < HB_SQUARE_SIDE; dq++) {
        uint32_t closed = (uint16_t)~square->costs.members[dq] | blocked[0][dq];
        for (; closed; closed &= closed - 1)
            square->arrivals[HB_SQUARE_SIDE * dq + (size_t)hb_lowest_bit(closed)] = 0;
    }
    memset(square->states, 0, sizeof square->states);
    square->bounds = NULL;
    if (!board->has_barriers) return HB_OK;
    memset(square->barriers, 0, sizeof square->barriers);
    return read_square_barriers(board, corner, square);
}

HbStatus hb_find_guided_square(void *owner, HbCell corner, HbSquare **square) {
    HbGuidedBoard *board = owner;
    void *found = hb_hash_get(&board->squares, hb_cell_id(corner));
    if (!found) {
        HB_TRY(hb_pool_take(board->context, &board->pool, sizeof(HbGuidedSquare), &found));
        HB_TRY(read_guided_square(board, corner, found));
        HB_TRY(hb_hash_put(board->context, &board->squares, hb_cell_id(corner), found));
    }
    *square = found;
    return HB_OK;
}

HbStatus hb_find_guided_cell(HbGuidedBoard *board, HbCell cell, HbSquareCell *found) {
    *found = (HbSquareCell){.index = hb_square_index(cell)};
    return hb_find_guided_square(board, hb_square_corner(cell), &found->square);
}

HbStatus hb_add_index_bounds(HbGuidedBoard *board, HbGuidedSquare *square) {
    void *bounds = NULL;
    HB_TRY(hb_pool_take(board->context, &board->pool, HB_SQUARE_CELLS * sizeof(int32_t), &bounds));
    square->bounds = bounds;
    return hb_bound_square(&board->index, &square->costs, square->bounds);
}

HbStatus hb_barrier_cost(HbGuidedBoard *board, HbSquareCell from, uint32_t dir, HbSquareCell to,
                         double *extra) {
    const bool has_wall = dir < 3 ? hb_has_barrier(from, dir) : hb_has_barrier(to, dir - 3);
    *extra = has_wall || hb_has_barrier(from, HB_STOP_BARRIER) ? HUGE_VAL : 0;
    if (*extra > 0 || !hb_has_barrier(from, HB_EXIT_BARRIER)) return HB_OK;
    bool found = false;
    return hb_view_get(&board->exits, hb_cell_of(from), (int32_t)dir, &found, extra);
}
