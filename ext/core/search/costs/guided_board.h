/* The squares that one end of a guided route has come near, with what it knows of each cell. */
#ifndef HB_CORE_GUIDED_BOARD_H
#define HB_CORE_GUIDED_BOARD_H

#include "core/base/hash.h"
#include "core/base/pool.h"
#include "core/search/index/bounds.h"
#include "core/search/rules/rules.h"

/* Blocked cells, walls, stops or exits, and how much of them has been met. */
typedef struct HbOverlay {
    HbView view;
    int64_t squares, members;
} HbOverlay;

/* What both ends share. */
typedef struct HbJourney {
    HbContext *context;
    HbView costs;
    HbOverlay blocked, walls, stops, exits;
    bool has_barriers; /* walls, stops or exits */
    HbCell start, goal;
    double least;        /* no cell may cost less */
    HbIndexBounds index; /* not in use if zeroed */
    HbPool pool;
    void *spare_reals; /* for the next square that needs them */
} HbJourney;

HbJourney hb_journey(HbContext *context, const HbRules *rules, HbCell start, HbCell goal,
                     double least);

/* Proportional to the cell's distance from the straight line, and negative on one side. */
static inline int64_t hb_across_line(const HbJourney *journey, HbCell cell) {
    const HbCell line = hb_subtract(journey->goal, journey->start);
    const HbCell out = hb_subtract(cell, journey->start);
    return line.q * out.r - line.r * out.q;
}

/* A side is 1 where hb_across_line is positive, and otherwise 0. */
enum {
    HB_BOTH_SIDES = 2
};

/* What an `estimate` of 1 is worth. */
double hb_estimate_unit(const HbJourney *journey);

enum {
    HB_TO_LEAVE = 8
};

typedef struct HbGuidedCell {
    /* The least total yet found for the way here, leaving out the cell's own cost: infinite at
     * first, and 0 for a cell that cannot be entered, which so needs no test of its own. */
    double arrival;
    int32_t estimate;
    uint16_t whole_cost;
    /* The direction that the search came in, plus HB_TO_LEAVE until it has gone on from there. */
    uint8_t entry;
    bool was_left;
} HbGuidedCell;

static inline bool hb_is_reached(const HbGuidedCell *cell) {
    return cell->entry || cell->was_left;
}

/* The kinds of barrier. The first three are the walls in directions 0 to 2. */
enum {
    HB_STOP_BARRIER = 3,
    HB_EXIT_BARRIER,
    HB_BARRIER_KINDS
};

typedef struct HbGuidedSquare HbGuidedSquare;
struct HbGuidedSquare {
    HbSquare costs;
    HbGuidedSquare *twin; /* the same cells on the other end's board, or NULL */
    int32_t side;         /* of the line, for all of its cells; HB_BOTH_SIDES if they differ */
    HbGuidedCell cells[HB_SQUARE_CELLS];
    uint16_t barriers[HB_BARRIER_KINDS][HB_SQUARE_SIDE]; /* only if the journey has any */
};

typedef struct HbGuidedBoard HbGuidedBoard;
struct HbGuidedBoard {
    HbJourney *journey;
    bool is_backward; /* it is searched from the goal */
    const HbGuidedBoard *other;
    HbHash squares; /* by the id of the corner */
};

/* An HbFindSquare, whose owner is the board. */
HbStatus hb_find_guided_square(void *owner, HbCell corner, HbSquare **square);

HbStatus hb_find_guided_cell(HbGuidedBoard *board, HbCell cell, HbSquareCell *found);

static inline HbGuidedSquare *hb_guided_square(HbSquareCell cell) {
    return (HbGuidedSquare *)cell.square;
}

static inline HbGuidedCell *hb_guided_cell(HbSquareCell cell) {
    return &hb_guided_square(cell)->cells[cell.index];
}

/* The start costs 0. */
static inline double hb_guided_cell_cost(HbSquareCell cell) {
    return cell.square->reals ? cell.square->reals[cell.index] : hb_guided_cell(cell)->whole_cost;
}

/* What it costs, beyond the cells' own costs, for the search to step between two neighbours;
 * infinite if that is forbidden. A backward search steps against the move. */
HbStatus hb_barrier_cost(const HbGuidedBoard *board, HbSquareCell from, int32_t dir,
                         HbSquareCell to, double *extra);

#endif
