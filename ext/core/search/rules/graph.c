#include "core/search/rules/graph.h"

#include "core/packed/wrapped.h"

/* Tiles ---------------------------------------------------------------------------------------- */

static uint64_t cells_outside_world(const HbWrap *wrap, HbCell corner) {
    /* The world's border strays less than a cell from a convex outline. */
    bool is_inside = true;
    for (int32_t i = 0; i < 4; i++) {
        const HbCell beyond = {i / 2 ? HB_TILE_SIDE + 1 : -2, i % 2 ? HB_TILE_SIDE + 1 : -2};
        is_inside = is_inside && hb_in_world(wrap, hb_add(corner, beyond));
    }
    uint64_t outside = 0;
    for (int32_t bit = 0; !is_inside && bit < HB_TILE_CELLS; bit++)
        if (!hb_in_world(wrap, hb_add(corner, (HbCell){bit / HB_TILE_SIDE, bit % HB_TILE_SIDE})))
            outside |= hb_bit(bit);
    return outside;
}

static HbStatus read_graph_heights(HbTiles *tiles, HbTile *tile) {
    HbGraphTile *more = hb_graph_tile(tile);
    void *memory = NULL;
    double least = 0;
    HB_TRY(hb_pool_take(tiles->context, &tiles->pool, HB_TILE_CELLS * sizeof(double), &memory));
    more->heights = memory;
    HB_TRY(hb_read_tile_values(&tiles->board->heights, hb_tile_corner(tile), &more->has_height,
                               more->heights, &least));
    tile->terrain.passable &= more->has_height;
    return HB_OK;
}

/* The ends at which a search of this graph enters links. */
static const HbSortedCells *near_link_ends(const HbGraph *graph) {
    const HbLinkEnds *ends = &graph->tiles.board->rules.link_ends;
    return graph->kind.is_backward ? &ends->to : &ends->from;
}

static size_t nodes_in_tile(HbGraphKind kind) {
    return (size_t)HB_TILE_CELLS * (kind.has_facing ? HB_DIRS : 1);
}

static HbStatus prepare_graph_tile(HbTiles *tiles, HbTile *tile) {
    const HbGraph *graph = (HbGraph *)tiles;
    HbBoard *board = tiles->board;
    HbGraphTile *more = hb_graph_tile(tile);
    const HbCell corner = hb_tile_corner(tile);
    *more = (HbGraphTile){.has_link = hb_listed_in_tile(near_link_ends(graph), corner),
                          .outside = cells_outside_world(&board->rules.wrap, corner)};
    for (size_t i = 0; i < nodes_in_tile(graph->kind); i++)
        more->labels[i] = (HbLabel){.total = HUGE_VAL, .too_late = HUGE_VALF};
    HB_TRY(hb_read_tile_members(&board->stops, corner, &more->stops));
    if (board->rules.heights) HB_TRY(read_graph_heights(tiles, tile));
    tile->terrain.passable &= ~more->outside;
    tile->open = tile->terrain.passable | more->outside;
    return HB_OK;
}

HbGraph hb_graph(HbContext *context, HbBoard *board, HbGraphKind kind) {
    const HbRules *rules = &board->rules;
    return (HbGraph){.tiles = {.context = context,
                               .board = board,
                               .prepare = prepare_graph_tile,
                               .room = sizeof(HbGraphTile) + nodes_in_tile(kind) * sizeof(HbLabel)},
                     .kind = kind,
                     .has_simple_steps =
                         !kind.is_backward && !rules->walls && !rules->exits && !rules->heights,
                     .has_like_steps = !kind.has_facing && !rules->exits && !rules->heights &&
                                       !(kind.is_backward && rules->costs)};
}

HbStatus hb_read_node(HbGraph *graph, HbCell cell, int32_t facing, HbGraphNode *node) {
    HB_ASSERT(hb_in_world(&graph->tiles.board->rules.wrap, cell));
    HB_ASSERT(graph->kind.has_facing == (facing != HB_NO_DIR));
    HbTileCell found;
    HB_TRY(hb_read_tile_cell(&graph->tiles, cell, &found));
    *node = hb_node(found, graph->kind.has_facing ? facing : 0);
    return HB_OK;
}

static inline bool is_among(uint64_t cells, HbTileCell cell) {
    return cells >> cell.bit & 1;
}

static inline bool is_passable_cell(HbTileCell cell) {
    return is_among(cell.tile->terrain.passable, cell);
}

static inline bool is_stop_cell(HbTileCell cell) {
    return is_among(hb_graph_tile(cell.tile)->stops, cell);
}

/* Moves ---------------------------------------------------------------------------------------- */

/* The node whose moves are being listed. */
typedef struct Standpoint {
    const HbRules *rules;
    HbTileCell cell;
    int32_t state;
    double total;
    HbTurnClock clock; /* with `per_turn` */
} Standpoint;

/* Lists a move, unless no turn can pay for it. There is room in graph->moves. */
static HB_ALWAYS_INLINE HbStatus add_move(HbGraph *graph, const Standpoint *at, HbGraphNode to,
                                          uint32_t via, double cost) {
    const HbRules *rules = at->rules;
    double total = at->total + cost;
    if (rules->per_turn > 0) {
        if (!hb_is_affordable(rules, cost)) return HB_OK;
        if (rules->stops && cost == 0)
            return hb_refuse_free_move(graph->tiles.context, hb_axial_cell(at->cell));
        const bool is_pivot = via == HB_VIA_PIVOT_UP || via == HB_VIA_PIVOT_DOWN;
        total =
            graph->kind.is_backward
                ? at->total + hb_least_charge(rules, graph->kind.counted, cost)
                : hb_total_in_turns(&at->clock, cost, !is_pivot && is_stop_cell(hb_node_cell(to)));
    }
    graph->moves.items[graph->moves.count++] = (HbMove){to, via, total};
    return HB_OK;
}

/* What `costs` asks for entering a cell. Only a backward search's start may be impassable. */
static HB_ALWAYS_INLINE HbStatus read_entry(HbBoard *board, HbTileCell cell, double *entry) {
    *entry = 1;
    if (!board->rules.costs) return HB_OK;
    if (is_passable_cell(cell)) {
        *entry = cell.tile->values->real[cell.bit];
    } else {
        bool found = false;
        double cost = 0;
        HB_TRY(hb_view_get(&board->costs, hb_axial_cell(cell), 0, &found, &cost));
        *entry = cost;
        if (!found) return HB_OK;
    }
    if (*entry >= board->least_allowed) return HB_OK;
    return hb_refuse_cost(board->context, hb_axial_cell(cell), *entry, board->least_allowed);
}

static inline double rise_between(HbTileCell left, HbTileCell entered) {
    const HbGraphTile *low = hb_graph_tile(left.tile);
    const HbGraphTile *high = hb_graph_tile(entered.tile);
    if (!is_among(low->has_height, left) || !is_among(high->has_height, entered)) return 0;
    return high->heights[entered.bit] - low->heights[left.bit];
}

/* Finds the cell in the world that a neighbour outside it stands for. Gives HB_DONE if that is
 * impassable, or if a wall is on the seam. */
static HbStatus cross_seam(HbGraph *graph, HbTileCell from, int32_t dir, HbTileCell *next) {
    HbBoard *board = graph->tiles.board;
    const HbWrap *wrap = &board->rules.wrap;
    bool is_walled = false;
    HB_TRY(hb_wrapped_get(&board->walls, wrap, hb_axial_cell(from), dir, &is_walled, NULL));
    HB_TRY(hb_read_tile_cell(&graph->tiles, hb_wrap(wrap, hb_axial_cell(*next)), next));
    return is_walled || !is_passable_cell(*next) ? HB_DONE : HB_OK;
}

/* `next` is the open neighbour in direction `dir`. A step `is_simple` if it is taken forward, on a
 * board that has no walls, exits or curves; where that is a constant, the tests for them vanish. */
static HB_ALWAYS_INLINE HbStatus add_step(HbGraph *graph, const Standpoint *at, int32_t dir,
                                          HbTileCell next, bool is_simple) {
    const HbRules *rules = at->rules;
    if (!is_passable_cell(next)) {
        HbTileCell copy = next;
        const HbStatus status = cross_seam(graph, at->cell, dir, &copy);
        if (status != HB_OK) return status == HB_DONE ? HB_OK : status;
        next = copy;
    } else if (!is_simple && rules->walls && hb_crosses_wall(at->cell, dir, next)) {
        return HB_OK;
    }
    const bool is_backward = !is_simple && graph->kind.is_backward;
    const HbTileCell left = is_backward ? next : at->cell;
    const HbTileCell entered = is_backward ? at->cell : next;
    double exit = 0;
    double entry = 0;
    double cost = 0;
    if (!is_simple && rules->exits) {
        HB_TRY(hb_exit_cost(&graph->tiles, left, is_backward ? hb_opposite(dir) : dir, &exit));
        if (isinf(exit)) return HB_OK;
    }
    HB_TRY(read_entry(graph->tiles.board, entered, &entry));
    if (is_simple)
        cost = entry;
    else if (!hb_step_cost(rules, entry, rules->heights ? rise_between(left, entered) : 0, exit,
                           &cost))
        return HB_OK;
    return add_move(graph, at, hb_node(next, at->state), (uint32_t)dir, cost);
}

/* The bits of the neighbours for which `total` is too late. Their tiles are joined. */
static inline uint64_t neighbours_missed(HbTileCell cell, double total) {
    uint64_t bits = 0;
#pragma GCC unroll 6
    for (int32_t dir = 0; dir < HB_DIRS; dir++) {
        const HbTileCell next = hb_joined_neighbour(cell, dir);
        bits |= (uint64_t)(total >= hb_label(hb_node(next, 0))->too_late) << next.bit;
    }
    return bits;
}

static HbStatus add_steps_around(HbGraph *graph, const Standpoint *at, HbWantedMoves wanted) {
    uint64_t bits = 0;
    HB_TRY(hb_find_open_neighbours(&graph->tiles, at->cell, false, &bits));
    if (wanted == HB_TIMELY_MOVES) bits &= ~neighbours_missed(at->cell, at->total);
    for (; bits; bits &= bits - 1) {
        int32_t dir = 0;
        const HbTileCell next = hb_neighbour_at_bit(at->cell, (uint32_t)hb_lowest_bit(bits), &dir);
        HB_TRY(graph->has_simple_steps ? add_step(graph, at, dir, next, true)
                                       : add_step(graph, at, dir, next, false));
    }
    return HB_OK;
}

static HbStatus add_step_ahead(HbGraph *graph, const Standpoint *at) {
    const int32_t dir = graph->kind.is_backward ? hb_opposite(at->state) : at->state;
    const int32_t side = hb_surroundings[at->cell.bit].tiles[dir];
    if (!at->cell.tile->beside[side]) HB_TRY(hb_join_tile(&graph->tiles, at->cell.tile, side));
    const HbTileCell next = hb_joined_neighbour(at->cell, dir);
    return hb_is_open(next) ? add_step(graph, at, dir, next, false) : HB_OK;
}

static HbStatus add_links(HbGraph *graph, const Standpoint *at) {
    const HbSortedCells *ends = near_link_ends(graph);
    const HbCell cell = hb_axial_cell(at->cell);
    for (size_t i = hb_seek_listed(ends, cell); hb_lists_at(ends, i, cell); i++) {
        const uint32_t via = HB_VIA_LINK + (uint32_t)ends->items[i].value;
        const HbLink *link = &at->rules->links[ends->items[i].value];
        HB_TRY(hb_tick(graph->tiles.context, 1));
        const int32_t needed = graph->kind.has_facing ? hb_dir_of_via(graph, via) : HB_NO_DIR;
        if (needed != HB_NO_DIR && needed != at->state) continue;
        HbTileCell next;
        HB_TRY(hb_read_tile_cell(&graph->tiles, graph->kind.is_backward ? link->from : link->to,
                                 &next));
        if (!is_passable_cell(next)) continue;
        HB_TRY(HB_RESERVE(graph->tiles.context, graph->moves, graph->moves.count + 1));
        HB_TRY(add_move(graph, at, hb_node(next, at->state), via, link->cost));
    }
    return HB_OK;
}

static HbStatus add_pivots(HbGraph *graph, const Standpoint *at) {
    const double cost = at->rules->pivot;
    HB_TRY(add_move(graph, at, hb_pivoted_node(at->cell, at->state, true), HB_VIA_PIVOT_UP, cost));
    return add_move(graph, at, hb_pivoted_node(at->cell, at->state, false), HB_VIA_PIVOT_DOWN,
                    cost);
}

HbStatus hb_list_moves(HbGraph *graph, HbGraphNode from, double total, bool is_start,
                       HbWantedMoves wanted) {
    const HbRules *rules = &graph->tiles.board->rules;
    Standpoint at = {
        .rules = rules, .cell = hb_node_cell(from), .state = hb_node_state(from), .total = total};
    if (rules->per_turn > 0 && !graph->kind.is_backward) at.clock = hb_turn_clock(rules, total);
    graph->moves.count = 0;
    HB_TRY(HB_RESERVE(graph->tiles.context, graph->moves, HB_DIRS));
    if (graph->kind.has_facing) HB_TRY(add_pivots(graph, &at));
    /* With `per_turn`, a stop has already taken its toll, which is the rest of the turn. */
    if (is_stop_cell(at.cell) && !is_start && rules->per_turn == 0) return HB_OK;
    HB_TRY(graph->kind.has_facing ? add_step_ahead(graph, &at)
                                  : add_steps_around(graph, &at, wanted));
    return is_among(hb_graph_tile(from.tile)->has_link, at.cell) ? add_links(graph, &at) : HB_OK;
}

/* Looking back --------------------------------------------------------------------------------- */

HbGraphNode hb_node_before(HbGraph *graph, HbGraphNode node) {
    const HbRules *rules = &graph->tiles.board->rules;
    const uint32_t via = hb_label(node)->via;
    HB_ASSERT(via != HB_VIA_START);
    const HbTileCell cell = hb_node_cell(node);
    if (via == HB_VIA_PIVOT_UP || via == HB_VIA_PIVOT_DOWN)
        return hb_pivoted_node(cell, hb_node_state(node), via == HB_VIA_PIVOT_DOWN);
    HbCell before;
    if (via < HB_DIRS) {
        before =
            hb_wrap(&rules->wrap, hb_neighbour(hb_axial_cell(cell), hb_opposite((int32_t)via)));
    } else {
        const HbLink *link = &rules->links[via - HB_VIA_LINK];
        before = graph->kind.is_backward ? link->to : link->from;
    }
    return hb_node(hb_find_tile_cell(&graph->tiles, before), hb_node_state(node));
}

int32_t hb_dir_of_via(const HbGraph *graph, uint32_t via) {
    if (via < HB_DIRS) return graph->kind.is_backward ? hb_opposite((int32_t)via) : (int32_t)via;
    if (via < HB_VIA_LINK) return HB_NO_DIR;
    const HbRules *rules = &graph->tiles.board->rules;
    const HbLink *link = &rules->links[via - HB_VIA_LINK];
    return hb_wrap_direction_to(&rules->wrap, link->from, link->to);
}
