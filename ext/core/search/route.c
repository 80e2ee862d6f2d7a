#include "core/search/route.h"

#include "core/search/flood/flood.h"
#include "core/search/two_ends.h"

/* Without costs nothing beats the straight line, if it is clear. It is tried from both ends, so
 * that a wall about either one is met at once. */
static HbStatus try_straight_route(HbBoard *board, HbCell start, HbCell goal, HbRoute *route) {
    const int64_t length = hb_distance(start, goal);
    if (hb_is_open_plain(&board->rules)) HB_TRY(hb_check_cells(board->context, length + 1));
    HB_TRY(HB_RESERVE(board->context, route->dirs, (uint64_t)length));
    HbCell ends[2] = {start, goal};
    for (int64_t tried = 0; tried < length; tried++) {
        const bool forward = tried % 2 == 0;
        const int64_t move = forward ? tried / 2 : length - 1 - tried / 2;
        const HbCell from = forward ? ends[0] : hb_line_cell(start, goal, move);
        const HbCell to = forward ? hb_line_cell(start, goal, move + 1) : ends[1];
        const int32_t dir = hb_direction_to(from, to);
        double cost = 0;
        HB_TRY(hb_read_step_cost(board, from, dir, &cost));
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

/* Appends the steps that lead from a settled cell back to where its search began. */
static HbStatus trace_back(HbTiles *tiles, HbTileCell cell, HbRoute *route) {
    while (hb_entered_by(cell) != HB_NO_DIR) {
        const int32_t back = hb_opposite(hb_entered_by(cell));
        HB_PUSH(tiles->context, route->dirs, (uint8_t)back);
        HB_TRY(hb_tick(tiles->context, 1));
        cell = hb_find_neighbour(tiles, cell, back);
    }
    return HB_OK;
}

/* Starts the route with the steps from where the search began to a settled cell. */
static HbStatus trace_from_start(HbTiles *tiles, HbTileCell cell, HbRoute *route) {
    HB_TRY(trace_back(tiles, cell, route));
    uint8_t *dirs = route->dirs.items;
    for (size_t low = 0, end = route->dirs.count; low < end; low++, end--) {
        const uint8_t first = dirs[low];
        dirs[low] = (uint8_t)hb_opposite(dirs[end - 1]);
        dirs[end - 1] = (uint8_t)hb_opposite(first);
    }
    route->found = true;
    return HB_OK;
}

/* A dear goal waits in the queue while every cheaper cell is settled. This settles it as soon as
 * no step from a cell that is still to come can match the best on offer. Between tied offers only
 * the queue can choose as it always has. */
static HbStatus settle_goal_early(HbTileSearch *search) {
    const HbGoalOffer offer = search->offer;
    if (isinf(offer.total) || offer.is_tied || hb_is_settled(search->goal)) return HB_OK;
    HbBoard *board = search->tiles.board;
    for (int32_t dir = 0; dir < HB_DIRS && hb_is_open(search->goal); dir++) {
        const HbCell from = hb_neighbour(hb_axial_cell(search->goal), hb_opposite(dir));
        bool is_passable = false;
        double cost = 0;
        HB_TRY(hb_read_cell(board, from, &is_passable, &cost));
        if (!is_passable || hb_is_settled(hb_find_tile_cell(&search->tiles, from))) continue;
        HB_TRY(hb_read_step_cost(board, from, dir, &cost));
        if (search->last_total + cost <= offer.total) return HB_OK;
    }
    hb_mark_settled(search->goal, offer.dir);
    return HB_OK;
}

/* A cell that has not been read may cost nothing, so no estimate leads this search. */
static HbStatus search_from_start(HbBoard *board, HbCell start, HbCell goal, HbRoute *route) {
    HbTileSearch search;
    HB_TRY(hb_start_tile_search(&search, board->context, board, HUGE_VAL));
    HB_TRY(hb_read_tile_cell(&search.tiles, goal, &search.goal));
    HB_TRY(hb_search_from(&search, start));
    HB_TRY(settle_goal_early(&search));
    while (!hb_is_settled(search.goal)) {
        hb_forecast_flood(board, start, goal, hb_axial_cell(search.last),
                          (int64_t)search.settled_count);
        const HbStatus status = hb_search_on(&search);
        if (status != HB_OK) return status == HB_DONE ? HB_OK : status;
        HB_TRY(settle_goal_early(&search));
    }
    return trace_from_start(&search.tiles, search.goal, route);
}

static HbStatus search_from_both_ends(HbBoard *board, HbCell start, HbCell goal, HbRoute *route) {
    HbMeeting meeting;
    HB_TRY(hb_search_from_two_ends(board, start, goal, &meeting));
    if (!meeting.cells[0].tile) return HB_OK;
    HB_TRY(trace_from_start(&meeting.tiles[0], meeting.cells[0], route));
    HB_PUSH(board->context, route->dirs, (uint8_t)meeting.dir);
    return trace_back(&meeting.tiles[1], meeting.cells[1], route);
}

static HbStatus add_up_route(HbBoard *board, HbCell cell, HbRoute *route) {
    HB_TRY(HB_NEW(board->context, route->totals, route->dirs.count));
    double total = 0;
    for (size_t move = 0; move < route->dirs.count; move++) {
        double cost = 0;
        HB_TRY(hb_read_step_cost(board, cell, route->dirs.items[move], &cost));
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

    if (board->rules.costs) {
        HB_TRY(search_from_start(board, start, goal, route));
    } else {
        HB_TRY(try_straight_route(board, start, goal, route));
        if (!route->found) HB_TRY(search_from_both_ends(board, start, goal, route));
    }
    return hb_has_unit_steps(&board->rules) ? HB_OK : add_up_route(board, start, route);
}
