#include "core/search/board.h"

#include "core/base/short_text.h"

#include <inttypes.h>

HbBoard hb_board(HbContext *context, HbSource *blocked, HbSource *walls, HbSource *costs,
                 HbSource *exits) {
    return (HbBoard){context, hb_view(context, blocked), hb_view(context, walls),
                     hb_view(context, costs), hb_view(context, exits)};
}

HbStatus hb_refuse_negative_cost(HbContext *context, HbCell cell, double cost) {
    return HB_FAIL(context, "costs: cost must be 0 or more, got %s at (%" PRId64 ", %" PRId64 ")",
                   hb_real_text(cost).text, cell.q, cell.r);
}

HbStatus hb_entry_cost(HbBoard *board, HbCell cell, double *cost) {
    bool found = false;
    HB_TRY(hb_view_get(&board->blocked, cell, 0, &found, NULL));
    *cost = found || board->costs.source || !hb_in_range(cell) ? HUGE_VAL : 1;
    if (found) return HB_OK;
    HB_TRY(hb_view_get(&board->costs, cell, 0, &found, cost));
    return *cost < 0 ? hb_refuse_negative_cost(board->context, cell, *cost) : HB_OK;
}

HbStatus hb_move_cost(HbBoard *board, HbCell from, int32_t dir, double *cost) {
    bool found = false;
    *cost = HUGE_VAL;
    HB_TRY(hb_view_get(&board->walls, from, dir, &found, NULL));
    if (found) return HB_OK;
    double extra = 0;
    HB_TRY(hb_view_get(&board->exits, from, dir, &found, &extra));
    HB_TRY(hb_entry_cost(board, hb_neighbour(from, dir), cost));
    *cost += extra;
    return HB_OK;
}

/* Adds the view's members in this tile to words[dir]. */
static HbStatus read_tile_layer(HbView *view, HbCell corner, uint64_t *words) {
    if (!view->source) return HB_OK;
    const int32_t dirs = hb_kind_dirs(view->source->packed.kind);
    const int32_t shift = (int32_t)corner.r - hb_strip_start(corner.r);
    for (int32_t column = 0; column < HB_TILE_SIDE; column++) {
        const HbStrip *strips = NULL;
        HB_TRY(hb_view_window(view, (HbCell){corner.q + column, corner.r}, &strips));
        for (int32_t dir = 0; dir < dirs; dir++)
            words[dir] |= (strips[dir].bits >> shift & 0xff) << (HB_TILE_SIDE * column);
    }
    return HB_OK;
}

static HbStatus read_tile_costs(HbView *view, HbCell corner, uint64_t *on_board, double *costs,
                                double *least_cost) {
    const int32_t shift = (int32_t)corner.r - hb_strip_start(corner.r);
    for (int32_t column = 0; column < HB_TILE_SIDE; column++, costs += HB_TILE_SIDE) {
        const HbStrip *strip = NULL;
        HB_TRY(hb_view_window(view, (HbCell){corner.q + column, corner.r}, &strip));
        const uint64_t members = strip->bits >> shift & 0xff;
        if (!members) continue;
        *on_board |= members << (HB_TILE_SIDE * column);
        const double least = hb_eight_values(strip, shift, costs);
        if (least < *least_cost) *least_cost = least > 0 ? least : 0;
    }
    return HB_OK;
}

/* The highest coordinate is a multiple of 8, so it is the first row or column of its tile. */
static uint64_t tile_cells_in_range(HbCell corner) {
    if (!hb_in_range(corner)) return 0;
    return (corner.q == HB_COORD_MAX ? 0xff : UINT64_MAX) &
           (corner.r == HB_COORD_MAX ? 0x0101010101010101U : UINT64_MAX);
}

HbStatus hb_read_tile(HbBoard *board, int32_t q, int32_t r, HbTerrain *terrain, double *costs,
                      double *least_cost) {
    const HbCell corner = {q, r};
    *terrain = (HbTerrain){.q = q, .r = r};
    uint64_t on_board = board->costs.source ? 0 : tile_cells_in_range(corner);
    uint64_t blocked = 0;
    uint64_t exits[HB_DIRS] = {0};
    if (board->costs.source)
        HB_TRY(read_tile_costs(&board->costs, corner, &on_board, costs, least_cost));
    HB_TRY(read_tile_layer(&board->blocked, corner, &blocked));
    HB_TRY(read_tile_layer(&board->walls, corner, terrain->walls));
    HB_TRY(read_tile_layer(&board->exits, corner, exits));
    terrain->passable = on_board & ~blocked;
    for (int32_t dir = 0; dir < HB_DIRS; dir++)
        terrain->has_exit |= exits[dir];
    return HB_OK;
}
