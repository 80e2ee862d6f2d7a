/* The squares that a guided route has come near, with what it knows of each cell. */
#ifndef HB_CORE_GUIDED_BOARD_H
#define HB_CORE_GUIDED_BOARD_H

#include "core/base/hash.h"
#include "core/base/pool.h"
#include "core/guide/index_bounds.h"
#include "core/search/rules.h"

/* A cell's state is these bits, and below them the direction of the move that entered it. */
enum {
    HB_ENTRY_DIR = 7,
    HB_REACHED = 8,
    HB_TO_LEAVE = 16, /* it has not been left since its total last fell */
    HB_WAS_LEFT = 32
};

/* The kinds of barrier. The first three are the walls in directions 0 to 2. */
enum {
    HB_STOP_BARRIER = 3,
    HB_EXIT_BARRIER,
    HB_BARRIER_KINDS
};

typedef struct HbGuidedSquare {
    HbSquare costs;
    /* The least total yet found for the way into a cell, leaving out its own cost: infinite at
     * first, and 0 for a cell that cannot be entered, which so needs no test of its own. They are
     * kept as bits, since doubles that are not negative sort as their bits do. */
    uint64_t arrivals[HB_SQUARE_CELLS];
    uint8_t states[HB_SQUARE_CELLS];
    int32_t *bounds; /* from the index, in its units; NULL if it is not in use */
    uint16_t barriers[HB_BARRIER_KINDS][HB_SQUARE_SIDE];
} HbGuidedSquare;

typedef struct HbGuidedBoard {
    HbContext *context;
    HbView costs, blocked, walls, stops, exits;
    bool has_barriers;
    HbIndexBounds index;
    HbHash squares; /* by the id of the corner */
    HbPool pool;
    void *spare_reals; /* for the next square that needs them */
} HbGuidedBoard;

HbGuidedBoard hb_guided_board(HbContext *context, const HbRules *rules);

static inline HbGuidedSquare *hb_guided_square(HbSquareCell cell) {
    return (HbGuidedSquare *)cell.square;
}

/* An HbFindSquare, whose owner is the board. */
HbStatus hb_find_guided_square(void *owner, HbCell corner, HbSquare **square);

HbStatus hb_find_guided_cell(HbGuidedBoard *board, HbCell cell, HbSquareCell *found);

/* Gives a square its `bounds`. It has a cost, and the board's index is open. */
HbStatus hb_add_index_bounds(HbGuidedBoard *board, HbGuidedSquare *square);

static inline bool hb_has_barrier(HbSquareCell cell, uint32_t kind) {
    const uint16_t *barriers = hb_guided_square(cell)->barriers[kind];
    return barriers[cell.index / HB_SQUARE_SIDE] >> cell.index % HB_SQUARE_SIDE & 1;
}

/* What the move between two neighbours costs beyond entering `to`; infinite if it is forbidden. */
HbStatus hb_barrier_cost(HbGuidedBoard *board, HbSquareCell from, uint32_t dir, HbSquareCell to,
                         double *extra);

#endif
