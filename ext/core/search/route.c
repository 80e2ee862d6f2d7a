#include "core/search/route.h"

#include "core/search/search.h"

/* Without costs nothing beats the straight line, if it is clear. It is tried from both ends, so
 * that a wall about either one is met at once. */
static HbStatus try_straight_route(HbBoard *board, HbCell start, HbCell goal, HbRoute *route) {
    const int64_t length = hb_distance(start, goal);
    if (hb_is_open_plain(board)) HB_TRY(hb_check_cells(board->context, length + 1));
    HB_TRY(HB_RESERVE(board->context, route->dirs, (uint64_t)length));
    HbCell ends[2] = {start, goal};
    for (int64_t tried = 0; tried < length; tried++) {
        const bool forward = tried % 2 == 0;
        const int64_t move = forward ? tried / 2 : length - 1 - tried / 2;
        const HbCell from = forward ? ends[0] : hb_line_cell(start, goal, move);
        const HbCell to = forward ? hb_line_cell(start, goal, move + 1) : ends[1];
        const int32_t dir = hb_direction_to(from, to);
        double cost = 0;
        HB_TRY(hb_move_cost(board, from, dir, &cost));
        if (cost != 1) return HB_OK;
        HB_TRY(hb_check_cells(board->context, tried + 2));
        HB_TRY(hb_tick(board->context, 4));
        route->dirs.items[move] = (uint8_t)dir;
        ends[!forward] = forward ? to : from;
    }
    route->dirs.count = (size_t)length;
    route->found = true;
    return HB_OK;
}

/* Appends the moves that lead from a settled cell back to where its search began. */
static HbStatus trace_back(HbSearch *search, HbTileSpot spot, HbRoute *route) {
    HbContext *context = search->board->context;
    while (hb_entered_by(spot) != HB_NO_DIR) {
        const int32_t back = hb_opposite(hb_entered_by(spot));
        HB_PUSH(context, route->dirs, (uint8_t)back);
        HB_TRY(hb_tick(context, 1));
        spot = hb_next_spot(&search->tiles, spot, back);
    }
    return HB_OK;
}

/* Starts the route with the moves from where the search began to a settled cell. */
static HbStatus trace_from_start(HbSearch *search, HbTileSpot spot, HbRoute *route) {
    HB_TRY(trace_back(search, spot, route));
    uint8_t *dirs = route->dirs.items;
    for (size_t low = 0, end = route->dirs.count; low < end; low++, end--) {
        const uint8_t first = dirs[low];
        dirs[low] = (uint8_t)hb_opposite(dirs[end - 1]);
        dirs[end - 1] = (uint8_t)hb_opposite(first);
    }
    route->found = true;
    return HB_OK;
}

/* A search that has spread as a disk will probably go on to the goal's distance. One that follows
 * a corridor or a road will not, and the cap bounds what is read in vain if it turns into one. */
static HbForecast forecast_search(const HbSearch *search, HbCell start, HbCell goal) {
    enum {
        FEWEST_CELLS_TO_JUDGE = 1024,
        MOST_GROWTH = 8
    };
    const int64_t cells = (int64_t)search->settled_count;
    const int64_t radius = hb_distance(start, hb_spot_cell(search->last));
    if (cells < FEWEST_CELLS_TO_JUDGE || 5 * cells < radius * radius) return (HbForecast){0};
    return (HbForecast){start, hb_min(hb_distance(start, goal), MOST_GROWTH * radius)};
}

/* A cell that has not been read may cost nothing, so no estimate can guide this search. */
static HbStatus search_from_start(HbBoard *board, HbCell start, HbCell goal, HbRoute *route) {
    HbSearch search;
    HbTileSpot end;
    HB_TRY(hb_search_start(&search, board, (HbSearchRules){.budget = HUGE_VAL}));
    HB_TRY(hb_read_spot(&search.tiles, goal, &end));
    HB_TRY(hb_search_from(&search, start));
    while (!hb_is_settled(end)) {
        hb_forecast_reads(board, forecast_search(&search, start, goal));
        const HbStatus status = hb_search_on(&search, end);
        if (status != HB_OK) return status == HB_DONE ? HB_OK : status;
    }
    return trace_from_start(&search, end, route);
}

/* The cheapest move yet from a cell that one search has settled to one that the other has. */
typedef struct Meeting {
    double total;
    HbTileSpot spots[2]; /* the forward search's, and the backward one's */
    int32_t dir;
} Meeting;

/* Looks around a cell that one of the two searches has just settled. */
static HbStatus look_for_meeting(HbSearch searches[2], int32_t side, HbTileSpot spot,
                                 Meeting *best) {
    HbSearch *own = &searches[side];
    HbSearch *other = &searches[1 - side];
    /* A search has read the tiles around every cell that it has settled. */
    HbTile *tile = spot.tile;
    if (!tile->twin) tile->twin = hb_find_spot(&other->tiles, hb_spot_cell(spot)).tile;
    const HbTileSpot here = {tile->twin, spot.place};
    for (int32_t dir = 0; here.tile && dir < HB_DIRS; dir++) {
        const HbTileSpot theirs = hb_next_spot(&other->tiles, here, dir);
        if (!hb_is_settled(theirs)) continue;
        double extra = 0;
        HB_TRY(hb_extra_cost(own, spot, dir, theirs, &extra));
        const double total = own->last_total + extra +
                             hb_guided_cost(&own->rules, hb_spot_cell(theirs), dir) +
                             hb_settled_total(other, theirs);
        if (total >= best->total) continue;
        best->total = total;
        best->spots[side] = spot;
        best->spots[1 - side] = theirs;
        best->dir = side == 0 ? dir : hb_opposite(dir);
    }
    return HB_OK;
}

/* On an endless board, a search from one end alone would never learn that the other is walled in,
 * and would flood the plain before it paid for a detour there. */
static HbStatus search_from_both_ends(HbBoard *board, HbCell start, HbCell goal, HbRoute *route) {
    HbSearch searches[2];
    for (int32_t side = 0; side < 2; side++) {
        const HbSearchRules rules = {.budget = HUGE_VAL,
                                     .keeps_totals = true,
                                     .guided = true,
                                     .backward = side == 1,
                                     .origin = side ? goal : start,
                                     .target = side ? start : goal};
        HB_TRY(hb_search_start(&searches[side], board, rules));
        HB_TRY(hb_search_from(&searches[side], rules.origin));
    }
    Meeting best = {.total = HUGE_VAL};
    HB_TRY(look_for_meeting(searches, 0, searches[0].last, &best));
    for (int32_t side = 0; searches[0].last_total + searches[1].last_total < best.total;
         side = searches[1].settled_count < searches[0].settled_count) {
        const HbStatus status = hb_search_on(&searches[side], (HbTileSpot){0});
        if (status == HB_DONE) break;
        HB_TRY(status);
        HB_TRY(hb_check_cells(board->context,
                              (int64_t)(searches[0].settled_count + searches[1].settled_count)));
        for (size_t i = 0; i < searches[side].batch_count; i++)
            HB_TRY(look_for_meeting(searches, side, searches[side].batch[i], &best));
    }
    if (!best.spots[0].tile) return HB_OK;
    HB_TRY(trace_from_start(&searches[0], best.spots[0], route));
    HB_PUSH(board->context, route->dirs, (uint8_t)best.dir);
    return trace_back(&searches[1], best.spots[1], route);
}

static HbStatus add_up_route(HbBoard *board, HbCell cell, HbRoute *route) {
    HB_TRY(HB_NEW(board->context, route->totals, route->dirs.count));
    double total = 0;
    for (size_t move = 0; move < route->dirs.count; move++) {
        double cost = 0;
        HB_TRY(hb_move_cost(board, cell, route->dirs.items[move], &cost));
        HB_TRY(hb_tick(board->context, 2));
        total += cost;
        route->totals[move] = total;
        cell = hb_neighbour(cell, route->dirs.items[move]);
    }
    return HB_OK;
}

HbStatus hb_find_route(HbBoard *board, HbCell start, HbCell goal, HbRoute *route) {
    *route = (HbRoute){.found = hb_same_cell(start, goal)};
    if (route->found) return HB_OK;
    double cost = 0;
    HB_TRY(hb_entry_cost(board, goal, &cost));
    if (isinf(cost)) return HB_OK;

    if (board->costs.source) {
        HB_TRY(search_from_start(board, start, goal, route));
    } else {
        HB_TRY(try_straight_route(board, start, goal, route));
        if (!route->found) HB_TRY(search_from_both_ends(board, start, goal, route));
    }
    return hb_has_unit_costs(board) ? HB_OK : add_up_route(board, start, route);
}
