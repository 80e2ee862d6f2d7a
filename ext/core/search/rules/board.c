#include "core/search/rules/board.h"

HbStatus hb_open_board(HbBoard *board, HbContext *context, const HbRules *rules) {
    *board =
        (HbBoard){.context = context,
                  .rules = *rules,
                  .blocked = hb_view(context, rules->blocked),
                  .walls = hb_view(context, rules->walls),
                  .costs = hb_view(context, rules->costs),
                  .exits = hb_view(context, rules->exits),
                  .stops = hb_view(context, rules->stops),
                  .heights = hb_view(context, rules->heights),
                  .least_allowed = rules->costs && rules->has_least_cost ? rules->least_cost : 0};
    return hb_wrap_links(context, &rules->wrap, &board->rules.links, rules->link_count,
                         &board->rules.link_ends);
}

bool hb_suits_tile_search(const HbRules *rules) {
    return !rules->stops && !rules->heights && !rules->link_count && rules->per_turn == 0 &&
           rules->spent == 0 && !rules->toward && !hb_wraps(&rules->wrap);
}

/* A search that has spread as a disk will probably go on to the goal's distance. One that follows
 * a corridor or a road will not, and the cap bounds what is read in vain if it turns into one. */
void hb_forecast_flood(HbBoard *board, HbCell start, HbCell goal, HbCell latest, int64_t cells) {
    enum {
        FEWEST_CELLS_TO_JUDGE = 1024,
        MOST_GROWTH = 8
    };
    const int64_t radius = hb_distance(start, latest);
    HbForecast forecast = {0};
    if (cells >= FEWEST_CELLS_TO_JUDGE && 5 * cells >= radius * radius)
        forecast = (HbForecast){start, hb_min(hb_distance(start, goal), MOST_GROWTH * radius)};
    board->blocked.forecast = board->walls.forecast = board->costs.forecast = forecast;
    board->exits.forecast = board->stops.forecast = board->heights.forecast = forecast;
}

/* Single cells --------------------------------------------------------------------------------- */

HbStatus hb_read_cell(HbBoard *board, HbCell cell, bool *is_passable, double *cost) {
    bool is_blocked = false;
    bool has_cost = true;
    bool has_height = true;
    *is_passable = false;
    *cost = 1;
    HB_TRY(hb_view_get(&board->blocked, cell, 0, &is_blocked, NULL));
    if (is_blocked) return HB_OK;
    if (board->rules.costs) HB_TRY(hb_view_get(&board->costs, cell, 0, &has_cost, cost));
    if (board->rules.heights) HB_TRY(hb_view_get(&board->heights, cell, 0, &has_height, NULL));
    *is_passable = has_cost && has_height && hb_in_range(cell);
    return HB_OK;
}

HbStatus hb_entry_cost(HbBoard *board, HbCell cell, double *cost) {
    bool is_passable = false;
    HB_TRY(hb_read_cell(board, cell, &is_passable, cost));
    if (!is_passable) *cost = HUGE_VAL;
    if (*cost >= board->least_allowed) return HB_OK;
    return hb_refuse_cost(board->context, cell, *cost, board->least_allowed);
}

HbStatus hb_read_step_cost(HbBoard *board, HbCell from, int32_t dir, double *cost) {
    bool found = false;
    *cost = HUGE_VAL;
    HB_TRY(hb_view_get(&board->walls, from, dir, &found, NULL));
    if (found) return HB_OK;
    double entry = 0;
    double exit = 0;
    HB_TRY(hb_view_get(&board->exits, from, dir, &found, &exit));
    HB_TRY(hb_entry_cost(board, hb_neighbour(from, dir), &entry));
    *cost = hb_level_step_cost(entry, exit);
    return HB_OK;
}

/* Tiles ---------------------------------------------------------------------------------------- */

HbStatus hb_read_tile_members(HbView *view, HbCell corner, uint64_t *words) {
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

HbStatus hb_read_tile_values(HbView *view, HbCell corner, uint64_t *members, double *values,
                             double *least) {
    const int32_t shift = (int32_t)corner.r - hb_strip_start(corner.r);
    for (int32_t column = 0; column < HB_TILE_SIDE; column++, values += HB_TILE_SIDE) {
        const HbStrip *strip = NULL;
        HB_TRY(hb_view_window(view, (HbCell){corner.q + column, corner.r}, &strip));
        const uint64_t rows = strip->bits >> shift & 0xff;
        if (!rows) continue;
        *members |= rows << (HB_TILE_SIDE * column);
        const double lowest = hb_eight_values(strip, shift, values);
        if (lowest < *least) *least = lowest > 0 ? lowest : 0;
    }
    return HB_OK;
}

/* The highest coordinate is a multiple of 8, so it is the first row or column of its tile. */
static uint64_t tile_cells_in_range(HbCell corner) {
    if (!hb_in_range(corner)) return 0;
    return (corner.q == HB_COORD_MAX ? 0xff : UINT64_MAX) &
           (corner.r == HB_COORD_MAX ? 0x0101010101010101U : UINT64_MAX);
}

HbStatus hb_read_tile(HbBoard *board, HbCell corner, HbTerrain *terrain, double *costs,
                      double *least_cost) {
    *terrain = (HbTerrain){.q = (int32_t)corner.q, .r = (int32_t)corner.r};
    uint64_t on_board = board->costs.source ? 0 : tile_cells_in_range(corner);
    uint64_t blocked = 0;
    uint64_t exits[HB_DIRS] = {0};
    if (board->costs.source)
        HB_TRY(hb_read_tile_values(&board->costs, corner, &on_board, costs, least_cost));
    HB_TRY(hb_read_tile_members(&board->blocked, corner, &blocked));
    HB_TRY(hb_read_tile_members(&board->walls, corner, terrain->walls));
    HB_TRY(hb_read_tile_members(&board->exits, corner, exits));
    terrain->passable = on_board & ~blocked;
    for (int32_t dir = 0; dir < HB_DIRS; dir++)
        terrain->has_exit |= exits[dir];
    return HB_OK;
}

uint64_t hb_listed_in_tile(const HbSortedCells *list, HbCell corner) {
    uint64_t cells = 0;
    for (int32_t column = 0; column < HB_TILE_SIDE; column++) {
        const HbCell first = {corner.q + column, corner.r};
        for (size_t i = hb_seek_listed(list, first); i < list->count; i++) {
            const uint64_t row = list->items[i].key - hb_cell_key(first);
            if (row >= HB_TILE_SIDE) break;
            cells |= hb_bit(HB_TILE_SIDE * column + (int32_t)row);
        }
    }
    return cells;
}
