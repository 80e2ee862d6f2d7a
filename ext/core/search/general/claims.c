/* Once the least totals are known, each source in turn spreads along the moves that keep up with
 * them. The first to come to a cell at its least total claims it, and the second marks it tied.
 * Later ones stop there, since all that lies beyond is tied too. A source spreads in the order of
 * its totals, so that where all steps into a cell cost the same, it need try only the first.
 *
 * With `per_turn`, a source that is behind can catch up while the other waits for a turn to end:
 *
 *     per_turn 3      cost 1   cost 3
 *         A at 0  ->  at 1  ->  at 6
 *         B at 1  ->  at 2  ->  at 6, tied
 *
 * So there a source goes on while it is less than a turn behind, unless two before it have done as
 * well at that cell. */
#include "core/search/general/claims.h"

/* Sources count from 1 here, so that 0 is none. */
typedef struct Claim {
    uint32_t owner;   /* the first source to come at the least total */
    uint32_t visitor; /* the last source to pass */
} Claim;

typedef struct TileClaims {
    Claim of[HB_TILE_CELLS];
    uint64_t tied;
    uint64_t closed;    /* for the source now spreading */
    double passes[][2]; /* only with slack: for each cell, the two least totals of those passing */
} TileClaims;

typedef struct Claiming {
    HbGraph *graph;
    double slack; /* how far behind a source can be, and still catch up */
    uint32_t source;
    HbQueue queue;
    double level;
    HB_ARRAY(HbTile *) closed_tiles; /* those in which it has closed cells */
} Claiming;

/* Set in the detail of a visit that comes later than the cell's least total. */
enum {
    COMES_LATE = HB_TILE_CELLS
};

static TileClaims *tile_claims(HbGraphNode node) {
    return hb_graph_tile(node.tile)->claims;
}

static bool is_tied_node(HbGraphNode node) {
    return tile_claims(node)->tied >> node.index & 1;
}

static bool is_worth_passing(const Claiming *claiming, HbGraphNode node, double total) {
    const Claim *claim = &tile_claims(node)->of[node.index];
    if (claim->visitor == claiming->source || is_tied_node(node)) return false;
    return claiming->slack == 0 || total < tile_claims(node)->passes[node.index][1];
}

static void note_passing(const Claiming *claiming, HbGraphNode node, double total) {
    tile_claims(node)->of[node.index].visitor = claiming->source;
    if (claiming->slack == 0) return;
    double *passes = tile_claims(node)->passes[node.index];
    passes[1] = hb_higher(passes[0], total);
    passes[0] = hb_lower(passes[0], total);
}

/* Spares the present source any more steps into a cell. */
static inline HbStatus close_for_source(Claiming *claiming, HbGraphNode node) {
    TileClaims *claims = tile_claims(node);
    if (!claims->closed) HB_PUSH(claiming->graph->tiles.context, claiming->closed_tiles, node.tile);
    claims->closed |= hb_bit((int32_t)node.index);
    hb_close_cell(hb_node_cell(node));
    return HB_OK;
}

/* Tied cells stay closed, since no source has more to do there. */
static void reopen_closed_cells(Claiming *claiming) {
    for (size_t i = 0; i < claiming->closed_tiles.count; i++) {
        HbTile *tile = claiming->closed_tiles.items[i];
        TileClaims *claims = hb_graph_tile(tile)->claims;
        tile->open |= claims->closed & ~claims->tied;
        claims->closed = 0;
    }
    claiming->closed_tiles.count = 0;
}

static void claim_by_move(const Claiming *claiming, const HbMove *move) {
    HbLabel *label = hb_label(move->to);
    TileClaims *claims = tile_claims(move->to);
    Claim *claim = &claims->of[move->to.index];
    note_passing(claiming, move->to, label->total);
    if (claim->owner) {
        claims->tied |= hb_bit((int32_t)move->to.index);
        return;
    }
    claim->owner = claiming->source;
    /* Stepping back along `dir` then leads to the source that the row names. */
    if (label->via != HB_VIA_START) hb_set_label(label, label->total, move->via);
}

static HbStatus follow_claiming_moves(Claiming *claiming, HbGraphNode from, double total,
                                      bool is_start) {
    HbGraph *graph = claiming->graph;
    HB_TRY(hb_list_moves(graph, from, total, is_start, HB_ALL_MOVES));
    for (size_t i = 0; i < graph->moves.count; i++) {
        const HbMove *move = &graph->moves.items[i];
        const double least = hb_label(move->to)->total;
        if (isinf(least)) continue;
        const bool keeps_up = hb_is_as_cheap(move->total, least);
        if (keeps_up || (graph->has_like_steps && move->via < HB_DIRS))
            HB_TRY(close_for_source(claiming, move->to));
        if (!keeps_up && move->total >= least + claiming->slack) continue;
        if (!is_worth_passing(claiming, move->to, move->total)) continue;
        if (keeps_up) claim_by_move(claiming, move);
        HB_TRY(hb_queue_put(&claiming->queue,
                            hb_higher(keeps_up ? least : move->total, claiming->level),
                            move->to.tile, move->to.index + (keeps_up ? 0 : COMES_LATE)));
    }
    return hb_tick(graph->tiles.context, 4);
}

static HbStatus spread_claims(Claiming *claiming) {
    for (;;) {
        HbVisit next;
        HB_TRY(hb_queue_take(&claiming->queue, &next));
        const HbGraphNode node = {next.item, next.detail % COMES_LATE};
        const bool is_late = next.detail >= COMES_LATE;
        const double total = is_late ? next.key : hb_label(node)->total;
        claiming->level = next.key;
        if (is_late && !is_worth_passing(claiming, node, total)) continue;
        if (is_late) note_passing(claiming, node, total);
        /* A source that keeps up takes on the cell's least total, which by rounding may be below
         * those that it has left at already. Its first steps into cells were then not its best. */
        if (total < claiming->level) reopen_closed_cells(claiming);
        HB_TRY(follow_claiming_moves(claiming, node, total, false));
    }
}

static HbStatus claim_from_source(Claiming *claiming, HbCell cell, double total) {
    HbGraphNode start;
    HB_TRY(hb_read_node(claiming->graph, cell, HB_NO_DIR, &start));
    tile_claims(start)->of[start.index].visitor = claiming->source;
    claiming->level = total;
    HB_TRY(hb_queue_start(&claiming->queue, claiming->graph->tiles.context, total,
                          HB_OLDEST_TIE_FIRST));
    HB_TRY(follow_claiming_moves(claiming, start, total, true));
    const HbStatus status = spread_claims(claiming);
    hb_queue_free(&claiming->queue);
    reopen_closed_cells(claiming);
    return status == HB_DONE ? HB_OK : status;
}

/* Also opens again the cells that the search closed. */
static HbStatus add_tile_claims(const Claiming *claiming, HbTile *tile) {
    HbTiles *tiles = &claiming->graph->tiles;
    HbGraphTile *more = hb_graph_tile(tile);
    const size_t passes = claiming->slack > 0 ? HB_TILE_CELLS : 0;
    HB_TRY(hb_pool_take(tiles->context, &tiles->pool,
                        sizeof(TileClaims) + passes * sizeof(double[2]), &more->claims));
    TileClaims *claims = more->claims;
    memset(claims, 0, sizeof *claims);
    for (size_t bit = 0; bit < passes; bit++)
        claims->passes[bit][0] = claims->passes[bit][1] = HUGE_VAL;
    tile->open = tile->terrain.passable | more->outside;
    return hb_tick(tiles->context, 8);
}

HbStatus hb_claim_cells(HbPlainReach *reach, const HbSortedCells *sources) {
    HbGraph *graph = &reach->search.graph;
    HB_ASSERT(!graph->kind.has_facing);
    const HbRules *rules = &graph->tiles.board->rules;
    /* No source can catch up unless some cell lies beyond the end of the first turn. */
    const bool has_waiting = rules->per_turn > 0 && reach->search.level >= hb_turn_end(rules, 0);
    Claiming claiming = {.graph = graph, .slack = has_waiting ? rules->per_turn : 0};
    for (size_t i = 0; i < reach->order.tile_count; i++)
        HB_TRY(add_tile_claims(&claiming, reach->order.tiles[i]));
    for (size_t i = 0; i < sources->count; i++) {
        claiming.source++;
        HB_TRY(claim_from_source(&claiming, hb_sorted_cell(sources, i),
                                 hb_sorted_total(sources, i) + rules->spent));
    }
    return HB_OK;
}

HbCell hb_nearest_source(const HbSortedCells *sources, HbTileCell cell, bool *tied) {
    const HbGraphNode node = hb_node(cell, 0);
    const Claim *claim = &tile_claims(node)->of[node.index];
    const bool is_own = hb_label(node)->via == HB_VIA_START;
    HB_ASSERT(is_own || claim->owner);
    *tied = !is_own && is_tied_node(node);
    return is_own ? hb_axial_cell(cell) : hb_sorted_cell(sources, claim->owner - 1);
}
