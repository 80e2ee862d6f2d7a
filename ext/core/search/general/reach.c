/* Every node within a budget, by Dijkstra's search; and then, for hex_nearest, its source.
 *
 * Once the least totals are known, each source in turn spreads along the moves that keep up with
 * them. The first to come to a cell at its least total claims it, and the second marks it tied.
 * Later ones stop there, since all that lies beyond is tied too.
 *
 * With `per_turn`, a source that is behind can catch up while the other waits for a turn to end:
 *
 *     per_turn 3      cost 1   cost 3
 *         A at 0  ->  at 1  ->  at 6
 *         B at 1  ->  at 2  ->  at 6, tied
 *
 * So there a source goes on while it is less than a turn behind, unless two before it have done as
 * well at that cell. */
#include "core/search/general/general.h"

#include "core/base/short_text.h"

#include <inttypes.h>

/* A tile's notes. */
typedef struct TileClaims {
    HbClaim claims[HB_TILE_CELLS];
    HbClaim visitors[HB_TILE_CELLS]; /* of the last source to pass */
    uint64_t has_own_dirs;           /* its `dirs` are those from cells of the same source */
    double passes[][2]; /* only with slack: for each cell, the two least totals of those passing */
} TileClaims;

typedef struct Claiming {
    HbGraph *graph;
    double slack;  /* how far behind a source can be, and still catch up */
    HbClaim claim; /* of the source now spreading */
    HB_ARRAY(HbGraphNode) on_time;
    HbHeap late; /* nodes that it comes to after their least totals, by its own */
} Claiming;

static bool is_worth_passing(const Claiming *claiming, HbGraphNode node, double total) {
    const TileClaims *notes = node.tile->notes;
    if (notes->visitors[node.index] == claiming->claim || notes->claims[node.index] % 2)
        return false;
    return claiming->slack == 0 || total < notes->passes[node.index][1];
}

static void note_passing(const Claiming *claiming, HbGraphNode node, double total) {
    TileClaims *notes = node.tile->notes;
    notes->visitors[node.index] = claiming->claim;
    if (claiming->slack == 0) return;
    double *passes = notes->passes[node.index];
    passes[1] = hb_higher(passes[0], total);
    passes[0] = hb_lower(passes[0], total);
}

/* Keeps just the directions from cells of the same source, so that stepping back leads to it. */
static void note_own_dir(const HbMove *move) {
    TileClaims *notes = move->to.tile->notes;
    uint8_t *dirs = &move->to.tile->dirs[move->to.index];
    if (*dirs == HB_IS_START) return;
    if (!(notes->has_own_dirs >> move->to.index & 1)) *dirs = 0;
    notes->has_own_dirs |= hb_bit((int32_t)move->to.index);
    if (move->dir != HB_NO_DIR) *dirs |= (uint8_t)(1U << move->dir);
}

/* `is_own` if the node belongs to the spreading source, which is there at its least total. */
static HbStatus spread_from_node(Claiming *claiming, HbGraphNode from, double total, bool is_source,
                                 bool is_own) {
    HbGraph *graph = claiming->graph;
    HbContext *context = graph->tiles.context;
    HB_TRY(hb_list_moves(graph, from, total, claiming->slack + hb_tie_margin(total), is_source));
    for (size_t i = 0; i < graph->moves.count; i++) {
        const HbMove *move = &graph->moves.items[i];
        const HbGraphNode to = move->to;
        const double least = *hb_node_total(graph, to);
        if (isinf(least)) continue;
        if (!hb_is_as_cheap(move->total, least)) {
            if (move->total < least + claiming->slack &&
                is_worth_passing(claiming, to, move->total))
                HB_TRY(hb_heap_push(context, &claiming->late,
                                    (HbHeapItem){hb_real_key(move->total), to.tile, to.index}));
            continue;
        }
        HbClaim *claim = &((TileClaims *)to.tile->notes)->claims[to.index];
        if (is_worth_passing(claiming, to, move->total)) {
            note_passing(claiming, to, least);
            *claim = *claim ? *claim + 1 : claiming->claim;
            HB_PUSH(context, claiming->on_time, to);
        }
        if (is_own && *claim == claiming->claim &&
            hb_count_after(from, total, move) == hb_node_count(to))
            note_own_dir(move);
    }
    return hb_tick(context, 4);
}

static HbStatus spread_from_source(Claiming *claiming, HbCell cell, double total) {
    HbGraph *graph = claiming->graph;
    HbGraphNode node;
    HB_TRY(hb_read_node(graph, cell, 0, &node));
    ((TileClaims *)node.tile->notes)->visitors[node.index] = claiming->claim;
    HB_TRY(
        spread_from_node(claiming, node, total, true, node.tile->dirs[node.index] == HB_IS_START));
    for (;;) {
        while (claiming->on_time.count) {
            node = claiming->on_time.items[--claiming->on_time.count];
            const bool is_own =
                ((TileClaims *)node.tile->notes)->claims[node.index] == claiming->claim &&
                node.tile->dirs[node.index] != HB_IS_START;
            HB_TRY(spread_from_node(claiming, node, *hb_node_total(graph, node), false, is_own));
        }
        if (!claiming->late.count) return HB_OK;
        const HbHeapItem first = hb_heap_pop(&claiming->late);
        node = (HbGraphNode){first.pointer, (uint32_t)first.number, 0};
        total = hb_key_real(first.key);
        HB_TRY(hb_tick(graph->tiles.context, 2));
        if (!is_worth_passing(claiming, node, total)) continue;
        note_passing(claiming, node, total);
        HB_TRY(spread_from_node(claiming, node, total, false, false));
    }
}

static HbStatus claim_reached_cells(HbReach *reach, HbSearch *search,
                                    const HbSortedCells *sources) {
    HbTiles *tiles = &search->graph.tiles;
    const HbRules *rules = &tiles->board->rules;
    /* No source can catch up unless some cell lies beyond the end of the first turn. */
    const bool has_waiting = rules->per_turn > 0 && search->level >= hb_turn_end(rules, 0);
    Claiming claiming = {.graph = &search->graph, .slack = has_waiting ? rules->per_turn : 0};
    const size_t passes = has_waiting ? HB_TILE_CELLS : 0;
    for (size_t i = 0; i < reach->tile_count; i++) {
        HB_TRY(hb_pool_take(tiles->context, &tiles->pool,
                            sizeof(TileClaims) + passes * sizeof(double[2]),
                            &reach->tiles[i]->notes));
        TileClaims *notes = memset(reach->tiles[i]->notes, 0, sizeof *notes);
        for (size_t bit = 0; bit < passes; bit++)
            notes->passes[bit][0] = notes->passes[bit][1] = HUGE_VAL;
        HB_TRY(hb_tick(tiles->context, 8));
    }
    for (size_t i = 0; i < sources->count; i++) {
        claiming.claim += 2;
        HB_TRY(spread_from_source(&claiming, hb_sorted_cell(sources, i),
                                  hb_sorted_total(sources, i) + rules->spent));
    }
    reach->sources = *sources;
    return HB_OK;
}

/* The reach ------------------------------------------------------------------------------------ */

static HbStatus find_lowest_source(const HbBoard *board, const HbSortedCells *sources,
                                   double *lowest) {
    *lowest = 0;
    for (size_t i = 0; i < sources->count; i++) {
        const double total = hb_sorted_total(sources, i);
        const HbCell cell = hb_sorted_cell(sources, i);
        if (total < 0 && board->rules.per_turn > 0)
            return HB_FAIL(board->context,
                           "sources: with per_turn a starting total must be 0 or more, got %s at "
                           "(%" PRId64 ", %" PRId64 ")",
                           hb_real_text(total).text, cell.q, cell.r);
        if (isinf(total + board->rules.spent)) return hb_refuse_overflow(board->context);
        *lowest = fmin(*lowest, total);
        HB_TRY(hb_tick(board->context, 1));
    }
    return HB_OK;
}

/* The least that a move is known to add to a total, but for the margin of a turn's end. */
static HbStatus find_least_move(HbBoard *board, bool has_facing, double *least) {
    const HbRules *rules = &board->rules;
    *least = 0;
    if (rules->link_count || rules->link_reader || rules->overspend != HB_OVERSPEND_NEVER ||
        rules->toward)
        return HB_OK;
    double entry = 1;
    if (rules->costs) HB_TRY(hb_least_cost(board->context, rules, 0, &entry));
    *least = hb_lower(hb_least_step_cost(rules, entry), has_facing ? rules->pivot : HUGE_VAL) -
             2 * HB_TURN_MARGIN * rules->per_turn;
    return HB_OK;
}

/* Gives a tile the form that HbReach has, without the nodes at which the unit cannot stay. */
static HbStatus finish_reached_tile(HbGraph *graph, HbTile *tile) {
    HbGraphTile *more = hb_graph_tile(tile);
    tile->values = more->totals;
    if (!graph->tiles.board->rules.no_stop) return HB_OK;
    const uint64_t reached = tile->settled;
    tile->settled = 0;
    for (int32_t state = 0; state < graph->states; state++) {
        for (uint64_t bits = reached; bits; bits &= bits - 1) {
            const HbGraphNode node =
                hb_node((HbTileCell){tile, (uint32_t)hb_lowest_bit(bits)}, state);
            HbStance stance = 0;
            if (isinf(more->totals[node.index])) continue;
            HB_TRY(hb_read_stance(graph, node, &stance));
            if (stance & HB_CANNOT_STAY)
                more->totals[node.index] = HUGE_VAL;
            else
                tile->settled |= hb_bit(hb_lowest_bit(bits));
        }
    }
    return hb_tick(graph->tiles.context, HB_TILE_CELLS);
}

HbStatus hb_general_reach(HbReach *reach, HbBoard *board, const HbSortedCells *sources,
                          int32_t facing, double steps, bool names_sources) {
    HbSearch search = {0};
    HbGraphKind kind = {.has_facing = facing != HB_NO_DIR,
                        .is_backward = board->rules.toward,
                        .has_start = !names_sources && !board->rules.toward,
                        .facing = (int32_t)hb_max(facing, 0)};
    if (kind.has_start) kind.start = hb_sorted_cell(sources, 0);
    double lowest = 0;
    HB_TRY(find_lowest_source(board, sources, &lowest));
    HB_TRY(hb_open_graph(&search.graph, board->context, board, kind));
    HB_TRY(hb_start_search(&search, lowest, hb_budget(steps)));
    HB_TRY(find_least_move(board, kind.has_facing, &search.least_move));
    for (size_t i = 0; i < sources->count; i++)
        HB_TRY(hb_add_source(&search, hb_sorted_cell(sources, i), kind.facing,
                             hb_sorted_total(sources, i) + board->rules.spent));
    const HbStatus status = hb_settle_until(&search, SIZE_MAX);
    if (status != HB_DONE) return status;
    HB_TRY(hb_check_overflow(&search));
    hb_queue_free(&search.queue);
    HB_TRY(hb_order_tiles(&search.graph.tiles, reach));
    if (names_sources) HB_TRY(claim_reached_cells(reach, &search, sources));
    for (size_t i = 0; i < reach->tile_count; i++)
        HB_TRY(finish_reached_tile(&search.graph, reach->tiles[i]));
    return HB_OK;
}
