#include "core/search/rules/graph.h"

#include "core/packed/wrapped.h"

#include <inttypes.h>

enum {
    /* The rules under which a step costs just what the cell entered does. */
    SIMPLE_STEPS_SERVE = HB_RULE_BLOCKED | HB_RULE_COSTS | HB_RULE_STOPS | HB_RULE_SPENT |
                         HB_RULE_LINKS | HB_RULE_TURNS | HB_RULE_WRAP | HB_RULE_TOWARD |
                         HB_RULE_NO_STOP,
    MOST_MOVES_BUT_LINKS = 32 /* 6 steps and 24 ways to stride, or 4 moves in two turns each */
};

static inline const HbRules *graph_rules(const HbGraph *graph) {
    return &graph->tiles.board->rules;
}

/* Tiles ---------------------------------------------------------------------------------------- */

static uint64_t cells_outside_world(const HbWrap *wrap, HbCell corner) {
    uint64_t outside = 0;
    for (int32_t column = 0; hb_wraps(wrap) && column < HB_TILE_SIDE; column++) {
        int64_t first = 0;
        int64_t last = 0;
        hb_world_rows(wrap, corner.q + column, &first, &last);
        first = hb_max(first - corner.r, 0);
        last = hb_min(last - corner.r, HB_TILE_SIDE - 1);
        const uint64_t inside = first <= last ? hb_bit_span((int32_t)first, (int32_t)last) : 0;
        outside |= (inside ^ 0xff) << HB_TILE_SIDE * column;
    }
    return outside;
}

/* Leaves `*values` NULL if the map has no cell in the tile. */
static HbStatus read_graph_map(HbTiles *tiles, HbView *view, HbCell corner, uint64_t *members,
                               double **values) {
    HB_TRY(hb_read_tile_members(view, corner, members));
    if (!*members) return HB_OK;
    void *memory = NULL;
    double least = 0;
    HB_TRY(hb_pool_take(tiles->context, &tiles->pool, HB_TILE_CELLS * sizeof(double), &memory));
    *values = memory;
    return hb_read_tile_values(view, corner, members, *values, &least);
}

/* A unit is no obstacle to itself. With `per_turn`, a stop holds a unit as it enters, so one at the
 * start is in the way only of coming back. */
static void free_start_in_tile(const HbGraph *graph, HbTile *tile) {
    HbGraphTile *more = hb_graph_tile(tile);
    const HbCell place = hb_subtract(graph->kind.start, hb_tile_corner(tile));
    const bool is_here = (uint64_t)(place.q | place.r) < HB_TILE_SIDE;
    const uint64_t own = is_here ? hb_bit((int32_t)(HB_TILE_SIDE * place.q + place.r)) : 0;
    const uint64_t covered = hb_listed_in_tile(&graph->covered, hb_tile_corner(tile));
    more->origins |= own;
    more->no_stop &= ~(own | covered);
    more->stops &= ~(graph_rules(graph)->per_turn > 0 ? covered : own | covered);
    tile->passable |= covered & tile->on_board;
}

static HbStatus prepare_graph_tile(HbTiles *tiles, HbTile *tile) {
    static const double no_costs[HB_TILE_CELLS];
    const HbGraph *graph = (HbGraph *)tiles;
    HbBoard *board = tiles->board;
    const HbRules *rules = &board->rules;
    HbGraphTile *more = hb_graph_tile(tile);
    const HbCell corner = hb_tile_corner(tile);
    *more = (HbGraphTile){.outside = cells_outside_world(&rules->wrap, corner),
                          .costs = tile->values ? tile->values : no_costs};
    for (int32_t i = 0; i < HB_TILE_CELLS * graph->states; i++)
        more->totals[i] = HUGE_VAL;
    const HbLinkEnds *ends = &rules->link_ends;
    if (rules->link_count)
        more->has_link =
            hb_listed_in_tile(graph->kind.is_backward ? &ends->to : &ends->from, corner);
    if (rules->link_reader) more->has_link = UINT64_MAX;
    if (graph->kind.origins) more->origins = hb_listed_in_tile(graph->kind.origins, corner);
    HB_TRY(hb_read_tile_members(&board->stops, corner, &more->stops));
    HB_TRY(hb_read_tile_members(&board->no_stop, corner, &more->no_stop));
    HB_TRY(hb_read_tile_members(&board->roads, corner, &more->roads));
    HB_TRY(read_graph_map(tiles, &board->extra, corner, &more->has_extra, &more->extra));
    HB_TRY(read_graph_map(tiles, &board->heights, corner, &more->has_height, &more->heights));
    if (graph->kind.has_start) free_start_in_tile(graph, tile);
    if (rules->heights) tile->passable &= more->has_height;
    tile->passable &= ~more->outside;
    tile->open = tile->passable | more->outside | more->origins;
    return HB_OK;
}

HbStatus hb_read_node(HbGraph *graph, HbCell cell, int32_t state, HbGraphNode *node) {
    HB_ASSERT(hb_in_world(&graph_rules(graph)->wrap, cell));
    HB_ASSERT(state >= 0 && state < graph->states);
    HbTileCell found;
    HB_TRY(hb_read_tile_cell(&graph->tiles, cell, &found));
    *node = hb_node(found, state);
    return HB_OK;
}

HbStatus hb_take_node_array(HbGraph *graph, size_t size, void **array) {
    size *= HB_TILE_CELLS * (size_t)graph->states;
    HB_TRY(hb_pool_take(graph->tiles.context, &graph->tiles.pool, size, array));
    memset(*array, 0, size);
    return HB_OK;
}

static inline bool is_passable_cell(HbTileCell cell) {
    return hb_is_among(cell.tile->passable, cell);
}

/* Footprints ----------------------------------------------------------------------------------- */

/* Where a cell of the footprint lies. It may be outside the coordinate range. */
static HbCell covered_cell(const HbGraph *graph, HbCell cell, int32_t facing, HbCell offset) {
    return hb_wrap(&graph_rules(graph)->wrap,
                   hb_add(cell, hb_rotate(offset, (HB_DIRS - facing) % HB_DIRS)));
}

static HbStatus read_footprint(HbGraph *graph) {
    HbContext *context = graph->tiles.context;
    HbSortedCells offsets;
    HB_TRY(hb_sorted_cells(context, &(HbWrap){0}, graph_rules(graph)->footprint, &offsets));
    for (size_t i = 0; i < offsets.count; i++) {
        HbFootprintCell part = {.offset = hb_sorted_cell(&offsets, i)};
        for (int32_t dir = 0; dir < HB_DIRS; dir++)
            part.inner_sides |= (uint32_t)hb_is_listed(&offsets, hb_neighbour(part.offset, dir))
                                << dir;
        HB_PUSH(context, graph->footprint, part);
        const HbCell cell = covered_cell(graph, graph->kind.start, graph->kind.facing, part.offset);
        if (hb_in_range(cell)) HB_PUSH(context, graph->covered, (HbPair){hb_cell_key(cell), 0});
        HB_TRY(hb_tick(context, 8));
    }
    hb_free(context, offsets.items);
    return hb_sort_cell_totals(context, &graph->covered);
}

static inline HbStance stance_of_one_cell(HbTileCell cell) {
    const HbGraphTile *more = hb_graph_tile(cell.tile);
    return (is_passable_cell(cell) ? HB_HAS_ROOM : 0U) |
           (hb_is_among(more->stops, cell) ? HB_IS_STOPPED : 0U) |
           (hb_is_among(more->no_stop, cell) ? HB_CANNOT_STAY : 0U);
}

/* Adds what one cell of the footprint meets to a node's stance. */
static HbStatus add_to_stance(HbGraph *graph, HbGraphNode node, HbFootprintCell part,
                              HbStance *stance) {
    HbBoard *board = graph->tiles.board;
    const int32_t facing = hb_node_state(node);
    const HbCell cell = covered_cell(graph, hb_axial_cell(hb_node_cell(node)), facing, part.offset);
    HbStance own = 0;
    if (hb_in_range(cell)) {
        HbTileCell found;
        HB_TRY(hb_read_tile_cell(&graph->tiles, cell, &found));
        own = stance_of_one_cell(found);
    }
    for (int32_t side = 0; board->rules.walls && side < HB_DIRS; side++) {
        const int32_t dir = (side + facing) % HB_DIRS;
        bool is_walled = false;
        HB_TRY(hb_wrapped_get(&board->walls, &board->rules.wrap, cell, dir, &is_walled, NULL));
        own |= (HbStance)is_walled << dir;
        if (is_walled && part.inner_sides >> side & 1) own &= ~(HbStance)HB_HAS_ROOM;
    }
    if (own & HB_IS_STOPPED && (part.offset.q || part.offset.r)) own |= HB_PIVOTS_INTO_STOP;
    const HbStance room = *stance & own & HB_HAS_ROOM;
    *stance = ((*stance | own) & ~(HbStance)HB_HAS_ROOM) | room;
    return hb_tick(graph->tiles.context, 2);
}

HbStatus hb_read_stance(HbGraph *graph, HbGraphNode node, HbStance *stance) {
    if (!graph->footprint.count) {
        *stance = stance_of_one_cell(hb_node_cell(node));
        return HB_OK;
    }
    HbGraphTile *more = hb_graph_tile(node.tile);
    if (!more->stances) {
        void *array = NULL;
        HB_TRY(hb_take_node_array(graph, sizeof *more->stances, &array));
        more->stances = array;
    }
    *stance = more->stances[node.index];
    if (*stance) return HB_OK;
    *stance = HB_STANCE_IS_KNOWN | HB_HAS_ROOM;
    for (size_t i = 0; i < graph->footprint.count; i++)
        HB_TRY(add_to_stance(graph, node, graph->footprint.items[i], stance));
    more->stances[node.index] = (uint16_t)*stance;
    return HB_OK;
}

static HB_ALWAYS_INLINE HbStatus read_stance(HbGraph *graph, HbGraphNode node, HbStance *stance) {
    if (graph->footprint.count) return hb_read_stance(graph, node, stance);
    *stance = stance_of_one_cell(hb_node_cell(node));
    return HB_OK;
}

HbStatus hb_open_graph(HbGraph *graph, HbContext *context, HbBoard *board, HbGraphKind kind) {
    const HbRules *rules = &board->rules;
    const int32_t states = kind.has_facing ? HB_DIRS : 1;
    HB_ASSERT(states <= HB_MOST_STATES && kind.facing >= 0 && kind.facing < states);
    HB_ASSERT(kind.has_start || !(rules->footprint || rules->no_stop));
    const bool may_pay_less = (kind.is_backward && rules->per_turn > 0) || rules->pace.count ||
                              rules->overspend != HB_OVERSPEND_NEVER;
    *graph = (HbGraph){
        .tiles = {.context = context,
                  .board = board,
                  .prepare = prepare_graph_tile,
                  .room = sizeof(HbGraphTile) + (size_t)states * HB_TILE_CELLS * sizeof(double)},
        .kind = kind,
        .states = states,
        .has_simple_steps = hb_has_only(rules, SIMPLE_STEPS_SERVE),
        .cost_caps = {may_pay_less ? 0 : 1e290,
                      may_pay_less ? 0 : hb_lower(rules->road_cost, 1e290)}};
    HB_TRY(HB_RESERVE(context, graph->moves, MOST_MOVES_BUT_LINKS));
    return rules->footprint ? read_footprint(graph) : HB_OK;
}

/* Turns of play -------------------------------------------------------------------------------- */

/* Where a unit stands in its turn. Index 0 is for a move made at once, and 1 for a move that does
 * not fit, which as a rule waits for the next turn. */
typedef struct TurnClock {
    double starts[2], ends[2];
    double margin;
} TurnClock;

static inline TurnClock turn_clock(const HbRules *rules, double total) {
    const double margin = HB_TURN_MARGIN * rules->per_turn;
    const double turns = hb_turns_past(rules, total);
    const double end = hb_higher((turns + 1) * rules->per_turn, total);
    const bool is_fresh = end - total >= rules->per_turn - margin;
    if (is_fresh || rules->overspend == HB_OVERSPEND_ALWAYS)
        return (TurnClock){{total, total}, {end, end}, margin};
    return (TurnClock){{total, end}, {end, hb_higher((turns + 2) * rules->per_turn, end)}, margin};
}

/* The node whose moves are being listed. */
typedef struct Standpoint {
    const HbRules *rules;
    HbTileCell cell;
    int32_t state;
    HbStance stance;
    double total;
    bool is_backward;
    TurnClock clock; /* going forward with `per_turn` */
} Standpoint;

static int64_t crossing_key(HbGraphNode node) {
    return hb_cell_id(hb_axial_cell(hb_node_cell(node))) * HB_MOST_STATES + hb_node_state(node);
}

HbGraphNode hb_node_in_turn(const HbGraph *graph, HbGraphNode node, double turn) {
    const HbCrossing *crossing = hb_hash_get(&graph->first_crossings, crossing_key(node));
    if (!crossing) return node;
    while (crossing && crossing->turn != turn)
        crossing = crossing->next;
    return crossing ? crossing->node : (HbGraphNode){0};
}

/* Lists a move into a place where the unit cannot stay, if that leaves it points to go on with. */
static HbStatus add_crossing(HbGraph *graph, HbMove move, double start, double end) {
    HbContext *context = graph->tiles.context;
    const HbRules *rules = graph_rules(graph);
    move.total = start + move.cost;
    if (!(end - move.total > HB_TURN_MARGIN * rules->per_turn)) return HB_OK;
    const double turn = hb_turns_past(rules, move.total);
    HbGraphNode node = hb_node_in_turn(graph, move.to, turn);
    if (!node.crossing) {
        void *memory = NULL;
        HB_TRY(hb_pool_take(context, &graph->tiles.pool, sizeof(HbCrossing), &memory));
        HB_PUSH(context, graph->crossings, memory);
        node = (HbGraphNode){move.to.tile, move.to.index, (uint32_t)graph->crossings.count};
        *(HbCrossing *)memory = (HbCrossing){
            node, turn, HUGE_VAL, .next = hb_hash_get(&graph->first_crossings, crossing_key(node))};
        HB_TRY(hb_hash_put(context, &graph->first_crossings, crossing_key(node), memory));
    }
    move.to = node;
    graph->moves.items[graph->moves.count++] = move;
    return HB_OK;
}

static HbStatus add_crossings(HbGraph *graph, const Standpoint *at, HbMove move) {
    const TurnClock *clock = &at->clock;
    const double turn = at->rules->per_turn;
    HB_TRY(add_crossing(graph, move, at->total, clock->ends[0]));
    const bool is_fresh = clock->ends[0] - at->total >= turn - clock->margin;
    if (is_fresh || at->stance & HB_CANNOT_STAY) return HB_OK;
    return add_crossing(graph, move, clock->ends[0], clock->ends[0] + turn);
}

/* A total at the end of a turn could not tell a unit that must halt there from one that is free to
 * make a move that costs 0. */
static HbStatus refuse_free_move(HbGraph *graph, const Standpoint *at) {
    const HbCell cell = hb_axial_cell(at->cell);
    return HB_FAIL(graph->tiles.context,
                   "with both per_turn and %s every move must cost more than 0, but one at "
                   "(%" PRId64 ", %" PRId64 ") costs 0",
                   at->rules->stops ? "stops" : "no_stop", cell.q, cell.r);
}

/* Indexes stand for branches here, which would be guessed wrong as often as right. */
static HB_ALWAYS_INLINE HbStatus add_move_in_turns(HbGraph *graph, const Standpoint *at,
                                                   HbMove move) {
    const HbRules *rules = at->rules;
    const TurnClock *clock = &at->clock;
    if (!hb_is_affordable(rules, move.cost)) return HB_OK;
    if (move.cost == 0 && (rules->stops || rules->no_stop)) return refuse_free_move(graph, at);
    if (at->is_backward) {
        move.total = at->total + hb_least_charge(rules, graph->kind.counted, move.cost);
    } else {
        HbStance stance = 0;
        HB_TRY(read_stance(graph, move.to, &stance));
        const bool is_held = stance & (move.kind == HB_PIVOT ? HB_PIVOTS_INTO_STOP : HB_IS_STOPPED);
        if (stance & HB_CANNOT_STAY) return is_held ? HB_OK : add_crossings(graph, at, move);
        const bool is_over = at->total + move.cost - clock->ends[0] > clock->margin;
        if (at->stance & HB_CANNOT_STAY && is_over && rules->overspend != HB_OVERSPEND_ALWAYS)
            return HB_OK;
        const double totals[2] = {clock->starts[is_over] + move.cost, clock->ends[is_over]};
        const bool uses_up_turn = totals[1] - totals[0] <= clock->margin;
        move.total = totals[(int)uses_up_turn | (int)is_held];
    }
    graph->moves.items[graph->moves.count++] = move;
    return HB_OK;
}

/* Moves ---------------------------------------------------------------------------------------- */

/* Lists a move, with the total after it, unless no turn allows it. There is room for it. */
static HB_ALWAYS_INLINE HbStatus add_move(HbGraph *graph, const Standpoint *at, HbMove move) {
    if (at->rules->per_turn > 0) return add_move_in_turns(graph, at, move);
    move.total = at->total + move.cost;
    if (move.total == at->total) {
        if (move.cost == 0)
            move.total += graph->kind.free_price;
        else if (graph->kind.always_rises)
            move.total = nextafter(move.total, HUGE_VAL);
    }
    graph->moves.items[graph->moves.count++] = move;
    return HB_OK;
}

/* The same, if the unit's whole footprint can make the move. A backward search also learns here
 * whether a stop holds the unit where the move would start. */
static HbStatus add_move_if_it_fits(HbGraph *graph, const Standpoint *at, HbMove move) {
    const HbRules *rules = at->rules;
    HbStance other = 0;
    HB_TRY(read_stance(graph, move.to, &other));
    const HbStance left = at->is_backward ? other : at->stance;
    const HbStance entered = at->is_backward ? at->stance : other;
    if (rules->footprint && !(entered & HB_HAS_ROOM)) return HB_OK;
    if (move.kind == HB_STEP && left >> move.dir & 1) return HB_OK;
    const bool is_held = left & HB_IS_STOPPED && rules->per_turn == 0 && graph->kind.has_start;
    return is_held && move.kind != HB_PIVOT ? HB_OK : add_move(graph, at, move);
}

static HB_ALWAYS_INLINE HbStatus add_checked_move(HbGraph *graph, const Standpoint *at,
                                                  HbMove move) {
    const HbRules *rules = at->rules;
    const bool needs_check =
        rules->footprint || (at->is_backward && rules->stops && rules->per_turn == 0);
    return needs_check ? add_move_if_it_fits(graph, at, move) : add_move(graph, at, move);
}

static HB_ALWAYS_INLINE HbStatus read_extra(HbGraph *graph, HbTileCell entered, double *extra) {
    const HbGraphTile *more = hb_graph_tile(entered.tile);
    *extra = 0;
    if (!hb_is_among(more->has_extra, entered)) return HB_OK;
    *extra = more->extra[entered.bit];
    if (*extra >= 0) return HB_OK;
    return hb_refuse_extra(graph->tiles.context, hb_axial_cell(entered), *extra);
}

/* What `costs` asks for entering a cell. Only the source of `toward` can be off the board. */
static HB_ALWAYS_INLINE HbStatus read_entry(HbGraph *graph, HbTileCell cell, double *entry) {
    const HbRules *rules = graph_rules(graph);
    *entry = rules->costs ? 0 : 1;
    if (!rules->costs || !hb_is_among(cell.tile->on_board, cell)) return HB_OK;
    *entry = hb_graph_tile(cell.tile)->costs[cell.bit];
    if (*entry >= rules->least_cost) return HB_OK;
    return hb_refuse_cost(graph->tiles.context, hb_axial_cell(cell), *entry, rules->least_cost);
}

static inline double rise_between(HbTileCell left, HbTileCell entered) {
    const HbGraphTile *low = hb_graph_tile(left.tile);
    const HbGraphTile *high = hb_graph_tile(entered.tile);
    if (!hb_is_among(low->has_height, left) || !hb_is_among(high->has_height, entered)) return 0;
    return high->heights[entered.bit] - low->heights[left.bit];
}

/* A step between neighbours, as the search takes it, and the parts of its cost. */
typedef struct GraphStep {
    HbTileCell next;
    double ground; /* the cell's cost times the pace */
    double extra, climb, exit;
} GraphStep;

/* costs.c adds in the same order, so that a route's totals agree to the last bit. */
static inline double cost_of_step(const GraphStep *step, double scale) {
    return step->ground * scale + step->extra + step->climb + step->exit;
}

/* For an open neighbour that is not passable: it is across the seam, and is replaced by its copy in
 * the world, or it is an origin. Gives HB_DONE unless the search can step there. */
static HbStatus step_to_unusual_cell(HbGraph *graph, HbTileCell from, int32_t dir, bool is_backward,
                                     HbTileCell *next) {
    HbBoard *board = graph->tiles.board;
    const HbWrap *wrap = &board->rules.wrap;
    bool is_walled = false;
    if (board->rules.walls)
        HB_TRY(hb_wrapped_get(&board->walls, wrap, hb_axial_cell(from), dir, &is_walled, NULL));
    HB_TRY(hb_read_tile_cell(&graph->tiles, hb_wrap(wrap, hb_axial_cell(*next)), next));
    const uint64_t origins = is_backward ? hb_graph_tile(next->tile)->origins : 0;
    return !is_walled && hb_is_among(next->tile->passable | origins, *next) ? HB_OK : HB_DONE;
}

/* Prices the step to step->next, the open neighbour in direction `dir`, or gives HB_DONE if a rule
 * forbids it. Where `is_simple` is the constant true, the tests for other rules vanish. */
static HB_ALWAYS_INLINE HbStatus price_step(HbGraph *graph, HbTileCell from, int32_t dir,
                                            bool is_backward, bool is_simple, GraphStep *step) {
    const HbRules *rules = graph_rules(graph);
    if (!is_passable_cell(step->next)) {
        HbTileCell copy = step->next;
        HB_TRY(step_to_unusual_cell(graph, from, dir, is_backward, &copy));
        step->next = copy;
    } else if (!is_simple && rules->walls && hb_crosses_wall(from, dir, step->next)) {
        return HB_DONE;
    }
    const HbTileCell left = is_backward ? step->next : from;
    const HbTileCell entered = is_backward ? from : step->next;
    if (is_simple) return read_entry(graph, entered, &step->ground);

    double exit = 0;
    HB_TRY(hb_exit_cost(&graph->tiles, left, is_backward ? hb_opposite(dir) : dir, &exit));
    if (isinf(exit)) return HB_DONE;
    step->exit = exit;
    HB_TRY(read_entry(graph, entered, &step->ground));
    HB_TRY(read_extra(graph, entered, &step->extra));
    if (hb_is_among(hb_graph_tile(left.tile)->roads, left) &&
        hb_is_among(hb_graph_tile(entered.tile)->roads, entered))
        step->ground = hb_lower(step->ground, rules->road_cost);
    if (!rules->heights) return HB_OK;
    const double rise = rise_between(left, entered);
    double pace = 1;
    double climb = 0;
    if (!hb_curve_value(&rules->pace, rise, &pace) || !hb_curve_value(&rules->climb, rise, &climb))
        return HB_DONE;
    step->ground *= pace;
    step->climb = climb;
    return HB_OK;
}

/* The same for any neighbour. */
static HB_ALWAYS_INLINE HbStatus take_step_by(HbGraph *graph, HbTileCell from, int32_t dir,
                                              bool is_backward, bool is_simple, GraphStep *step) {
    const int32_t side = hb_surroundings[from.bit].tiles[dir];
    if (!from.tile->beside[side]) HB_TRY(hb_join_tile(&graph->tiles, from.tile, side));
    *step = (GraphStep){.next = hb_joined_neighbour(from, dir)};
    if (!hb_is_among(step->next.tile->open, step->next)) return HB_DONE;
    return price_step(graph, from, dir, is_backward, is_simple, step);
}

static HbStatus take_step(HbGraph *graph, HbTileCell from, int32_t dir, bool is_backward,
                          GraphStep *step) {
    return take_step_by(graph, from, dir, is_backward, false, step);
}

/* A step that gave HB_DONE is merely left out. */
static inline HbStatus unless_forbidden(HbStatus status) {
    return status == HB_DONE ? HB_OK : status;
}

/* The bits of the neighbours whose totals are no more than `base`, plus a share of their costs as
 * far as `cap`. Their tiles are joined. */
static HB_ALWAYS_INLINE uint64_t neighbours_below(HbTileCell cell, double base, bool adds_costs,
                                                  double share, double cap) {
    uint64_t bits = 0;
#pragma GCC unroll 6
    for (int32_t dir = 0; dir < HB_DIRS; dir++) {
        const HbTileCell next = hb_joined_neighbour(cell, dir);
        const HbGraphTile *more = hb_graph_tile(next.tile);
        const double most = adds_costs ? base + share * hb_lower(more->costs[next.bit], cap) : base;
        bits |= (uint64_t)(more->totals[next.bit] <= most) << next.bit;
    }
    return bits;
}

/* Those that no step from here can reach in time. One test of all six without a branch is much
 * quicker than pricing each step. */
static HB_ALWAYS_INLINE uint64_t neighbours_missed(const HbGraph *graph, const Standpoint *at,
                                                   double margin, bool is_backward) {
    const HbRules *rules = at->rules;
    const HbGraphTile *more = hb_graph_tile(at->cell.tile);
    const bool keeps_ties = margin > 0;
    const double share = keeps_ties ? 1 - 2 * HB_ROUNDING : 1;
    const double base =
        at->total - (keeps_ties ? margin + 2 * HB_TURN_MARGIN * rules->per_turn : 0);
    const double cap = graph->cost_caps[hb_is_among(more->roads, at->cell)];
    if (rules->costs && !is_backward) return neighbours_below(at->cell, base, true, share, cap);
    /* Every step enters a cell of the same cost. */
    double entry = 1;
    if (rules->costs) entry = is_passable_cell(at->cell) ? more->costs[at->cell.bit] : 0;
    return neighbours_below(at->cell, base + share * hb_lower(entry, cap), false, 0, 0);
}

static HB_ALWAYS_INLINE HbStatus add_steps_to(HbGraph *graph, const Standpoint *at, uint64_t bits,
                                              bool is_backward, bool is_simple) {
    for (; bits; bits &= bits - 1) {
        int32_t dir = 0;
        GraphStep step = {.next =
                              hb_neighbour_at_bit(at->cell, (uint32_t)hb_lowest_bit(bits), &dir)};
        const HbStatus status = price_step(graph, at->cell, dir, is_backward, is_simple, &step);
        if (status == HB_DONE) continue;
        HB_TRY(status);
        const HbMove move = {.to = hb_node(step.next, 0),
                             .cost = is_simple ? step.ground : cost_of_step(&step, 1),
                             .dir = is_backward ? hb_opposite(dir) : dir};
        HB_TRY(is_simple && !is_backward ? add_move(graph, at, move)
                                         : add_checked_move(graph, at, move));
    }
    return HB_OK;
}

/* The loop is compiled apart for the commonest terms. */
static HB_ALWAYS_INLINE HbStatus add_steps_around(HbGraph *graph, const Standpoint *at,
                                                  double margin, bool is_backward) {
    uint64_t bits = 0;
    HB_TRY(hb_find_open_neighbours(&graph->tiles, at->cell, false, &bits));
    if (margin < HUGE_VAL) bits &= ~neighbours_missed(graph, at, margin, is_backward);
    return graph->has_simple_steps ? add_steps_to(graph, at, bits, is_backward, true)
                                   : add_steps_to(graph, at, bits, is_backward, false);
}

/* For a unit with facing: a step in direction `dir`, at so many times its cost. */
static HB_ALWAYS_INLINE HbStatus add_faced_step(HbGraph *graph, const Standpoint *at, int32_t dir,
                                                double times, bool is_backward) {
    GraphStep step;
    const int32_t way = is_backward ? hb_opposite(dir) : dir;
    HB_TRY(graph->has_simple_steps ? take_step_by(graph, at->cell, way, is_backward, true, &step)
                                   : take_step(graph, at->cell, way, is_backward, &step));
    const HbMove move = {
        .to = hb_node(step.next, at->state), .cost = cost_of_step(&step, 1) * times, .dir = dir};
    return add_checked_move(graph, at, move);
}

static HB_ALWAYS_INLINE HbStatus add_pivot(HbGraph *graph, const Standpoint *at, int32_t change) {
    const HbMove move = {.to =
                             hb_node(at->cell, (int32_t)((uint32_t)(at->state + change) % HB_DIRS)),
                         .cost = at->rules->pivot,
                         .dir = HB_NO_DIR,
                         .kind = HB_PIVOT};
    return add_checked_move(graph, at, move);
}

/* The strides that begin with a step in direction `dir` and turn to `turned`:
 *
 *        . s L        s is like (1, 1): dir, turned
 *       @ 1 .         L is like (2, 1): dir, turned, dir, as hex_line goes
 */
static HbStatus add_strides_by(HbGraph *graph, const Standpoint *at, const GraphStep *first,
                               int32_t dir, int32_t turned) {
    GraphStep second;
    GraphStep third;
    HB_TRY(take_step(graph, first->next, turned, at->is_backward, &second));
    HbMove move = {.to = hb_node(second.next, 0), .dir = HB_NO_DIR, .kind = HB_STRIDE};
    move.cost = cost_of_step(first, HB_SHORT_STRIDE) + cost_of_step(&second, HB_SHORT_STRIDE);
    HB_TRY(add_move(graph, at, move));
    if (at->rules->directions < 24 || !is_passable_cell(second.next)) return HB_OK;
    HB_TRY(take_step(graph, second.next, dir, at->is_backward, &third));
    move.to = hb_node(third.next, 0);
    move.cost = cost_of_step(first, HB_LONG_STRIDE) + cost_of_step(&third, HB_LONG_STRIDE) +
                cost_of_step(&second, HB_LONG_STRIDE);
    return add_move(graph, at, move);
}

static HbStatus add_strides(HbGraph *graph, const Standpoint *at, int32_t dir) {
    GraphStep first;
    HB_TRY(take_step(graph, at->cell, dir, at->is_backward, &first));
    if (!is_passable_cell(first.next)) return HB_OK;
    HB_TRY(unless_forbidden(add_strides_by(graph, at, &first, dir, (dir + 1) % HB_DIRS)));
    return add_strides_by(graph, at, &first, dir, (dir + HB_DIRS - 1) % HB_DIRS);
}

static HbStatus add_link(HbGraph *graph, const Standpoint *at, const HbLink *link) {
    const HbWrap *wrap = &at->rules->wrap;
    HB_TRY(hb_tick(graph->tiles.context, 1));
    const HbCell end = hb_copy_near(wrap, hb_sure_steps(wrap), link->from, link->to);
    const int32_t dir = hb_direction_to(link->from, end);
    if (graph->kind.has_facing && dir != HB_NO_DIR && dir != at->state) return HB_OK;
    HbTileCell next;
    HB_TRY(hb_read_tile_cell(&graph->tiles, at->is_backward ? link->from : link->to, &next));
    const uint64_t origins = at->is_backward ? hb_graph_tile(next.tile)->origins : 0;
    if (!hb_is_among(next.tile->passable | origins, next)) return HB_OK;
    double extra = 0;
    HB_TRY(read_extra(graph, at->is_backward ? at->cell : next, &extra));
    HB_TRY(HB_RESERVE(graph->tiles.context, graph->moves, graph->moves.count + 2));
    const HbMove move = {
        .to = hb_node(next, at->state), .cost = link->cost + extra, .dir = dir, .kind = HB_LINK};
    return add_checked_move(graph, at, move);
}

static HbStatus add_links(HbGraph *graph, const Standpoint *at) {
    const HbRules *rules = at->rules;
    const HbCell cell = hb_axial_cell(at->cell);
    if (rules->link_reader) {
        HB_ASSERT(!at->is_backward);
        const HbLink *links = NULL;
        size_t count = 0;
        HB_TRY(rules->link_reader->read_from(rules->link_reader, cell, &links, &count));
        for (size_t i = 0; i < count; i++)
            HB_TRY(add_link(graph, at, &links[i]));
        return HB_OK;
    }
    const HbSortedCells *ends = at->is_backward ? &rules->link_ends.to : &rules->link_ends.from;
    for (size_t i = hb_seek_listed(ends, cell); hb_lists_at(ends, i, cell); i++)
        HB_TRY(add_link(graph, at, &rules->links[ends->items[i].value]));
    return HB_OK;
}

/* Also empties the list of moves. */
static HB_ALWAYS_INLINE HbStatus stand_at(HbGraph *graph, HbGraphNode node, double total,
                                          bool is_backward, Standpoint *at) {
    at->rules = graph_rules(graph);
    at->cell = hb_node_cell(node);
    at->state = hb_node_state(node);
    at->total = total;
    at->is_backward = is_backward;
    at->clock =
        at->rules->per_turn > 0 && !is_backward ? turn_clock(at->rules, total) : (TurnClock){0};
    graph->moves.count = 0;
    return read_stance(graph, node, &at->stance);
}

/* Whether the search may go on from this cell to others. With `per_turn` a stop has already taken
 * the rest of the turn. Going backward, the question is whether a route may enter the cell, and
 * then leave it as the search came. */
static inline bool may_leave_cell(const HbGraph *graph, const Standpoint *at) {
    const bool is_held = at->stance & HB_IS_STOPPED && at->rules->per_turn == 0;
    if (!at->is_backward) return !is_held;
    return at->stance & HB_HAS_ROOM && (!is_held || graph->kind.has_start);
}

static HB_ALWAYS_INLINE HbStatus list_moves_by(HbGraph *graph, HbGraphNode node, double total,
                                               double margin, bool is_source, bool is_backward) {
    const HbRules *rules = graph_rules(graph);
    Standpoint standpoint;
    const Standpoint *at = &standpoint;
    HB_TRY(stand_at(graph, node, total, is_backward, &standpoint));
    if (graph->kind.has_facing) {
        HB_TRY(add_pivot(graph, at, 1));
        HB_TRY(add_pivot(graph, at, HB_DIRS - 1));
    }
    if (!is_source && !may_leave_cell(graph, at)) return HB_OK;
    if (graph->kind.has_facing) {
        HB_TRY(unless_forbidden(add_faced_step(graph, at, at->state, 1, is_backward)));
        if (rules->reverse > 0)
            HB_TRY(unless_forbidden(
                add_faced_step(graph, at, hb_opposite(at->state), rules->reverse, is_backward)));
    } else {
        HB_TRY(add_steps_around(graph, at, margin, is_backward));
    }
    for (int32_t dir = 0; rules->directions > HB_DIRS && dir < HB_DIRS; dir++)
        HB_TRY(unless_forbidden(add_strides(graph, at, dir)));
    /* `has_link` is for the graph's own direction. */
    const bool may_have_link = (is_backward != graph->kind.is_backward && rules->link_count) ||
                               hb_is_among(hb_graph_tile(at->cell.tile)->has_link, at->cell);
    return may_have_link ? add_links(graph, at) : HB_OK;
}

static HbStatus list_moves_backward(HbGraph *graph, HbGraphNode node, double total, double margin,
                                    bool is_source) {
    return list_moves_by(graph, node, total, margin, is_source, true);
}

HbStatus hb_list_moves(HbGraph *graph, HbGraphNode from, double total, double margin,
                       bool is_source) {
    if (graph->kind.is_backward) return list_moves_backward(graph, from, total, margin, is_source);
    return list_moves_by(graph, from, total, margin, is_source, false);
}

HbStatus hb_list_moves_into(HbGraph *graph, HbGraphNode node) {
    HB_ASSERT(graph->kind.has_start && !graph->kind.is_backward);
    return list_moves_backward(graph, node, 0, HUGE_VAL, false);
}

HbStatus hb_make_move(HbGraph *graph, HbGraphNode from, double total, HbGraphNode to,
                      const HbMove *move) {
    HbMove made = *move;
    made.to = (HbGraphNode){to.tile, to.index, 0};
    Standpoint at;
    HB_TRY(stand_at(graph, from, total, false, &at));
    return add_move(graph, &at, made);
}
