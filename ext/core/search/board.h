/* The board that a search moves on. It hands out tiles of 8 by 8 cells, the same whether they come
 * from packed values or from tables. */
#ifndef HB_CORE_BOARD_H
#define HB_CORE_BOARD_H

#include "core/packed/view.h"

#include <math.h>

typedef struct HbBoard {
    HbContext *context;
    HbView blocked, walls, costs, exits;
} HbBoard;

/* Any source may be NULL. */
HbBoard hb_board(HbContext *context, HbSource *blocked, HbSource *walls, HbSource *costs,
                 HbSource *exits);

/* Every move costs 1. */
static inline bool hb_has_unit_costs(const HbBoard *board) {
    return !board->costs.source && !board->exits.source;
}

/* An endless plain, but for the rim of the coordinate range. */
static inline bool hb_is_open_plain(const HbBoard *board) {
    return hb_has_unit_costs(board) && !board->blocked.source && !board->walls.source;
}

static inline void hb_forecast_reads(HbBoard *board, HbForecast forecast) {
    board->blocked.forecast = board->walls.forecast = forecast;
    board->costs.forecast = board->exits.forecast = forecast;
}

/* What it costs to enter a cell, and to move from one; infinite where that is not allowed. */
HbStatus hb_entry_cost(HbBoard *board, HbCell cell, double *cost);
HbStatus hb_move_cost(HbBoard *board, HbCell from, int32_t dir, double *cost);

/* A search checks each cost as it comes to use it. */
HbStatus hb_refuse_negative_cost(HbContext *context, HbCell cell, double cost);

enum {
    HB_TILE_SIDE = 8,
    HB_TILE_CELLS = 64
};

/* Bit 8 dq + dr of each word stands for the cell (q + dq, r + dr). */
typedef struct HbTerrain {
    int32_t q, r;      /* multiples of 8 */
    uint64_t passable; /* on the board and not blocked */
    uint64_t walls[3]; /* by dir */
    uint64_t has_exit;
} HbTerrain;

/* If the board has costs, writes those of the passable cells, in the order of the bits, and
 * lowers `*least_cost`, but not below 0, to the least in the tile. */
HbStatus hb_read_tile(HbBoard *board, int32_t q, int32_t r, HbTerrain *terrain, double *costs,
                      double *least_cost);

#endif
