/* The board that a search moves on: its rules, and views of their data. It is read by single cells
 * or by tiles of 8 by 8, the same whether they come from packed values or from tables. */
#ifndef HB_CORE_BOARD_H
#define HB_CORE_BOARD_H

#include "core/search/rules/move.h"
#include "core/search/rules/sorted_cells.h"

typedef struct HbBoard {
    HbContext *context;
    HbRules rules; /* with the ends of its links brought into the world */
    HbView blocked, walls, costs, exits, stops, heights;

    double least_allowed; /* a cell that costs less is an error */
} HbBoard;

HbStatus hb_open_board(HbBoard *board, HbContext *context, const HbRules *rules);

/* True if only `blocked`, `walls`, `costs` and `exits` have any effect, as the tile searches need.
 */
bool hb_suits_tile_search(const HbRules *rules);

/* No map says which cells there are, so a search cannot count on running out of them. */
static inline bool hb_is_endless(const HbRules *rules) {
    return !rules->costs && !rules->heights;
}

/* Every step costs 1. */
static inline bool hb_has_unit_steps(const HbRules *rules) {
    return hb_is_endless(rules) && !rules->exits;
}

/* Nothing but the rim of the coordinate range is in the way of a tile search. */
static inline bool hb_is_open_plain(const HbRules *rules) {
    return hb_has_unit_steps(rules) && !rules->blocked && !rules->walls;
}

/* A cell within so many steps of another is nearer to it than any of its copies is. */
static inline int64_t hb_sure_steps(const HbWrap *wrap) {
    if (wrap->radius) return wrap->radius;
    if (!hb_wraps(wrap)) return INT64_MAX;
    return ((wrap->cols && wrap->rows ? hb_min(wrap->cols, wrap->rows) : wrap->cols + wrap->rows) -
            1) /
           2;
}

/* hb_nearest_copy, spared its divisions where it can be. */
static inline HbCell hb_copy_near(const HbWrap *wrap, int64_t sure_steps, HbCell from, HbCell to) {
    return hb_distance(from, to) <= sure_steps ? to : hb_nearest_copy(wrap, from, to);
}

/* Lets tables read ahead of a search that has settled so many cells, the last of them `latest`,
 * and that has nothing to lead it to its goal. */
void hb_forecast_flood(HbBoard *board, HbCell start, HbCell goal, HbCell latest, int64_t cells);

/* Single cells --------------------------------------------------------------------------------- */

/* Whether the cell is on the board and not blocked, and if so its cost, unchecked. */
HbStatus hb_read_cell(HbBoard *board, HbCell cell, bool *is_passable, double *cost);

/* What it costs to enter a cell, and to step from one, on a board that suits the tile search.
 * Infinite where that is not allowed. */
HbStatus hb_entry_cost(HbBoard *board, HbCell cell, double *cost);
HbStatus hb_read_step_cost(HbBoard *board, HbCell from, int32_t dir, double *cost);

/* Tiles ------------------------------------------------------------------------------------------
 * A tile's corner is its lowest q and r, both multiples of 8. In a word of its cells, bit
 * 8 dq + dr stands for the cell that lies (dq, dr) from the corner. */

enum {
    HB_TILE_SIDE = 8,
    HB_TILE_CELLS = 64
};

typedef struct HbTerrain {
    int32_t q, r;      /* the corner */
    uint64_t passable; /* on the board and not blocked */
    uint64_t walls[3]; /* by dir */
    uint64_t has_exit;
} HbTerrain;

/* Reads `blocked`, `walls`, `exits` and, as hb_read_tile_values does, `costs`. */
HbStatus hb_read_tile(HbBoard *board, HbCell corner, HbTerrain *terrain, double *costs,
                      double *least_cost);

/* Adds a view's members to words[dir]. */
HbStatus hb_read_tile_members(HbView *view, HbCell corner, uint64_t *words);

/* Adds a map's members to `*members`, and writes their values in the order of the bits. Lowers
 * `*least`, but not below 0, to the least of them. */
HbStatus hb_read_tile_values(HbView *view, HbCell corner, uint64_t *members, double *values,
                             double *least);

/* The cells of the list that lie in a tile. */
uint64_t hb_listed_in_tile(const HbSortedCells *list, HbCell corner);

#endif
