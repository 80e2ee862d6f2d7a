#include "core/search/general/route_walk.h"

HbRouteWalk hb_route_walk(HbGraph *graph, HbGraphNode start) {
    HB_ASSERT(!graph->kind.is_backward);
    return (HbRouteWalk){
        .graph = graph, .start = start, .at = start, .total = graph->tiles.board->rules.spent};
}

static HbStatus record_walked_move(HbRouteWalk *walk, const HbMove *move) {
    HbContext *context = walk->graph->tiles.context;
    int32_t code = hb_dir_of_via(walk->graph, move->via);
    if (move->via == HB_VIA_PIVOT_UP) {
        code = HB_ROUTE_PIVOT_UP;
    } else if (move->via == HB_VIA_PIVOT_DOWN) {
        code = HB_ROUTE_PIVOT_DOWN;
    } else if (code == HB_NO_DIR) {
        code = HB_ROUTE_JUMP;
        HB_PUSH(context, walk->route.jumps, hb_axial_cell(hb_node_cell(move->to)));
    }
    HB_PUSH(context, walk->route.dirs, (uint8_t)code);
    HB_PUSH(context, walk->totals, move->total);
    walk->at = move->to;
    walk->total = move->total;
    HB_TRY(hb_check_cells(context, (int64_t)walk->totals.count));
    return hb_tick(context, 4);
}

static HbStatus walk_one_move(HbRouteWalk *walk, HbGraphNode to) {
    HbGraph *graph = walk->graph;
    if (walk->is_stuck) return HB_OK;
    HB_TRY(hb_list_moves(graph, walk->at, walk->total, hb_share_cell(walk->at, walk->start),
                         HB_ALL_MOVES));
    HbMove best = {.total = HUGE_VAL};
    for (size_t i = 0; i < graph->moves.count; i++) {
        const HbMove *move = &graph->moves.items[i];
        if (move->to.tile == to.tile && move->to.index == to.index && move->total < best.total)
            best = *move;
    }
    walk->is_stuck = !best.to.tile;
    return walk->is_stuck ? HB_OK : record_walked_move(walk, &best);
}

HbStatus hb_walk_round_to(HbRouteWalk *walk, int32_t state) {
    while (!walk->is_stuck && hb_node_state(walk->at) != state) {
        const int32_t now = hb_node_state(walk->at);
        const bool goes_up = (state - now + HB_DIRS) % HB_DIRS <= HB_DIRS / 2;
        const int32_t next = (now + (goes_up ? 1 : HB_DIRS - 1)) % HB_DIRS;
        HB_TRY(walk_one_move(walk, hb_node(hb_node_cell(walk->at), next)));
    }
    return HB_OK;
}

HbStatus hb_walk_into(HbRouteWalk *walk, HbGraphNode node) {
    HB_TRY(hb_walk_round_to(walk, hb_node_state(node)));
    return walk_one_move(walk, node);
}

HbRoute hb_walked_route(const HbRouteWalk *walk) {
    HbRoute route = walk->route;
    route.found = true;
    route.totals = walk->totals.items;
    return route;
}
