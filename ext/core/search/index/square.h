/* Squares of 16 by 16 cells, in which the costs engine and the route index hold a board.
 *
 * Cell (q + dq, r + dr) of a square has the index 16 dq + dr. A square is linked to those around
 * it as it comes to need them, so that a step to a neighbour takes no search and no branch:
 *
 *     around[0]  around[1]  around[2]      q - 16
 *     around[3]   itself    around[5]      q
 *     around[6]  around[7]  around[8]      q + 16
 *      r - 16        r       r + 16
 */
#ifndef HB_CORE_SQUARE_H
#define HB_CORE_SQUARE_H

#include "core/packed/view.h"

enum {
    HB_SQUARE_SIDE = 16,
    HB_SQUARE_CELLS = 256,
    HB_OWN_SQUARE = 4,
    HB_SQUARES_AROUND = 9
};

/* A user of squares makes this the first member of a struct of its own. */
typedef struct HbSquare HbSquare;
struct HbSquare {
    HbSquare *around[HB_SQUARES_AROUND];
    double *reals;   /* the cells' costs, or NULL if `wholes` holds them */
    uint32_t linked; /* a bit for each of `around` that is set */
    int32_t q, r;
    uint16_t members[HB_SQUARE_SIDE]; /* the cells that have a cost: bit dr of word dq */
    uint16_t wholes[HB_SQUARE_CELLS];
};

typedef struct HbSquareCell {
    HbSquare *square;
    size_t index;
} HbSquareCell;

static inline HbCell hb_square_corner(HbCell cell) {
    return (HbCell){cell.q - (int64_t)((uint64_t)cell.q % HB_SQUARE_SIDE),
                    cell.r - (int64_t)((uint64_t)cell.r % HB_SQUARE_SIDE)};
}

static inline size_t hb_square_index(HbCell cell) {
    return (uint32_t)cell.q % HB_SQUARE_SIDE * HB_SQUARE_SIDE + (uint32_t)cell.r % HB_SQUARE_SIDE;
}

static inline HbCell hb_cell_of(HbSquareCell cell) {
    return (HbCell){cell.square->q + (int32_t)(cell.index / HB_SQUARE_SIDE),
                    cell.square->r + (int32_t)(cell.index % HB_SQUARE_SIDE)};
}

static inline bool hb_has_cost(HbSquareCell cell) {
    return cell.square->members[cell.index / HB_SQUARE_SIDE] >> cell.index % HB_SQUARE_SIDE & 1;
}

static inline bool hb_is_empty_square(const HbSquare *square) {
    uint32_t members = 0;
    for (size_t dq = 0; dq < HB_SQUARE_SIDE; dq++)
        members |= square->members[dq];
    return !members;
}

static inline double hb_cost_at(HbSquareCell cell) {
    return cell.square->reals ? cell.square->reals[cell.index] : cell.square->wholes[cell.index];
}

/* Fills a square, linked to nothing but itself, from a map. `reals` has room for each cell's cost,
 * and becomes the square's if it needs that. */
HbStatus hb_read_square(HbView *costs, HbCell corner, HbSquare *square, double *reals);

/* The members of any source in a square: `members[dir]` is like a square's own. */
HbStatus hb_read_square_members(HbView *view, HbCell corner, uint16_t members[][HB_SQUARE_SIDE]);

/* Where the neighbours of one index are. Direction `dir` is item `dir + 1`, and the two ends repeat
 * directions 5 and 0, so that any direction has those on either side of it beside it. */
typedef struct HbSquareSteps {
    uint8_t squares[HB_DIRS + 2], indexes[HB_DIRS + 2];
} HbSquareSteps;

/* A bit for each of the squares that hold an index's neighbours. */
extern const uint16_t hb_square_links[HB_SQUARE_CELLS];
extern const HbSquareSteps hb_square_steps[HB_SQUARE_CELLS];

/* Gives the square at a corner, reading it if need be. */
typedef HbStatus HbFindSquare(void *owner, HbCell corner, HbSquare **square);

HbStatus hb_link_squares(HbSquareCell cell, HbFindSquare *find, void *owner);

/* Links the squares that hold the cell's neighbours. */
static inline HbStatus hb_link_neighbours(HbSquareCell cell, HbFindSquare *find, void *owner) {
    const bool is_linked = !(hb_square_links[cell.index] & ~cell.square->linked);
    return is_linked ? HB_OK : hb_link_squares(cell, find, owner);
}

/* After hb_link_neighbours. `dir` may also be -1 for 5, or 6 for 0. */
static inline HbSquareCell hb_step_from(HbSquareCell cell, int64_t dir) {
    const HbSquareSteps *steps = &hb_square_steps[cell.index];
    return (HbSquareCell){cell.square->around[steps->squares[dir + 1]], steps->indexes[dir + 1]};
}

/* A direction from -1 to 6, as one from 0 to 5. */
static inline uint8_t hb_wrapped_dir(int64_t dir) {
    static const uint8_t dirs[HB_DIRS + 2] = {5, 0, 1, 2, 3, 4, 5, 0};
    return dirs[dir + 1];
}

#endif
