/* The least total from each of some cells to each of some others.
 *
 * Each source floods the board until it has settled every target. A flood is the quickest way to
 * targets that lie close together, but not to one that is far off on open ground, dear to enter or
 * cut off. So each time that the flood has doubled, A* gets a small share of its work, to head for
 * the targets that remain.
 *
 * Where there are many more sources than targets, each target first floods backward, and only the
 * sources that those floods leave over search for themselves. */
#include "core/search/search.h"

#include "core/search/flood/flood.h"
#include "core/search/general/general.h"

enum {
    FIRST_FLOOD_CELLS = 4096,
    FLOOD_CELLS_FOR_EACH_TARGET = 16,
    /* For so many cells of the flood, A* may settle one. */
    FLOOD_SHARE_IF_ENDLESS = 32,
    FLOOD_SHARE = 128,
    /* On an endless board, a flood this large leaves the rest to A*. */
    LARGEST_ENDLESS_FLOOD = 1 << 22,
    SOURCES_FOR_EACH_TARGET = 3 /* above this, the targets flood first */
};

/* The search from one cell to a list of others. */
typedef struct MatrixRow {
    HbBoard *board;
    HbCell origin;
    const HbSortedCells *ends;
    bool is_backward;
    double budget;
    HbContext scratch;
    bool uses_flood_engine;
    HbFlood flood;
    HbSearch general;
    HbTiles *tiles;        /* of whichever floods */
    size_t next_end;       /* those before it are settled or impassable */
    HbSortedCells pending; /* the ends that neither way has dealt with */
    HbSortedCells found;   /* with their totals */
} MatrixRow;

/* The flood ------------------------------------------------------------------------------------ */

static HbStatus start_matrix_flood(MatrixRow *row) {
    HbPair room;
    const HbSortedCells origin = hb_only_cell(row->origin, &room);
    row->uses_flood_engine = !row->is_backward && hb_picks_flood(&row->board->rules);
    row->tiles = row->uses_flood_engine ? &row->flood.tiles : &row->general.graph.tiles;
    if (row->uses_flood_engine)
        return hb_start_flood(&row->flood, &row->scratch, row->board, &origin, row->budget);
    const HbGraphKind kind = {.is_backward = row->is_backward,
                              .has_start = !row->is_backward,
                              .start = row->origin,
                              .origins = row->is_backward ? row->ends : NULL};
    HB_TRY(hb_open_graph(&row->general.graph, &row->scratch, row->board, kind));
    HB_TRY(hb_start_search(&row->general, 0, row->budget));
    row->general.wants_only_totals = true;
    HbGraphNode node;
    HB_TRY(hb_read_node(&row->general.graph, row->origin, 0, &node));
    /* No route enters a target that is impassable. */
    if (row->is_backward && !hb_is_among(node.tile->passable, hb_node_cell(node))) {
        if (hb_is_listed(row->ends, row->origin))
            HB_PUSH(&row->scratch, row->found,
                    (HbPair){room.key, hb_double_bits(row->board->rules.spent)});
        return HB_DONE;
    }
    return hb_add_source(&row->general, row->origin, 0, row->board->rules.spent);
}

static bool is_end_pending(MatrixRow *row, size_t index) {
    const HbCell end = hb_sorted_cell(row->ends, index);
    const HbTileCell cell = hb_find_tile_cell(row->tiles, end);
    if (hb_is_settled(cell)) return false;
    return !cell.tile || row->is_backward || hb_is_among(cell.tile->passable, cell) ||
           hb_same_cell(end, row->origin);
}

/* Floods until so many cells are settled. Gives HB_DONE if no end is left for it to reach. */
static HbStatus flood_for_ends(MatrixRow *row, size_t cells) {
    for (;;) {
        while (row->next_end < row->ends->count && !is_end_pending(row, row->next_end)) {
            row->next_end++;
            HB_TRY(hb_tick(&row->scratch, 1));
        }
        if (row->next_end == row->ends->count) return HB_DONE;
        const size_t settled =
            row->uses_flood_engine ? row->flood.settled_count : row->general.settled_count;
        if (settled >= cells) return HB_OK;
        const HbStatus status = row->uses_flood_engine
                                    ? hb_flood_on(&row->flood)
                                    : hb_settle_until(&row->general, settled + 1 + settled / 64);
        if (status == HB_DONE) HB_TRY(hb_check_overflow(&row->general));
        HB_TRY(status);
    }
}

static HbStatus gather_flooded_ends(MatrixRow *row) {
    const HbHash *hash = &row->tiles->by_corner;
    for (size_t slot = 0; slot < hash->capacity; slot++) {
        HbTile *tile = hash->slots[slot].value;
        HB_TRY(hb_tick(&row->scratch, 4));
        if (!tile || !tile->settled) continue;
        uint64_t bits = row->is_backward ? hb_graph_tile(tile)->origins
                                         : hb_listed_in_tile(row->ends, hb_tile_corner(tile));
        for (bits &= tile->settled; bits; bits &= bits - 1) {
            const HbTileCell cell = {tile, (uint32_t)hb_lowest_bit(bits)};
            const double total = row->uses_flood_engine ? hb_flooded_total(&row->flood, cell)
                                                        : hb_graph_tile(tile)->totals[cell.bit];
            HB_PUSH(&row->scratch, row->found,
                    (HbPair){hb_cell_key(hb_axial_cell(cell)), hb_double_bits(total)});
        }
    }
    return hb_sort_cell_totals(&row->scratch, &row->found);
}

static HbStatus list_pending_ends(MatrixRow *row) {
    HB_TRY(hb_sort_cell_totals(&row->scratch, &row->found));
    row->pending.count = 0;
    for (size_t i = row->next_end; i < row->ends->count; i++) {
        HB_TRY(hb_tick(&row->scratch, 1));
        if (is_end_pending(row, i) && !hb_is_listed(&row->found, hb_sorted_cell(row->ends, i)))
            HB_PUSH(&row->scratch, row->pending, row->ends->items[i]);
    }
    return HB_OK;
}

/* From a source -------------------------------------------------------------------------------- */

/* Deals with the cheapest pending target, or with them all if none has a route. Takes what it
 * settles from `*nodes`, all of which it spends if it gives up. */
static HbStatus head_for_target(MatrixRow *row, HbContext *context, size_t *nodes) {
    HbGoalSearch run = {.context = context,
                        .board = row->board,
                        .trip = {row->origin, HB_NO_DIR, row->pending, HB_NO_DIR},
                        .budget = row->budget,
                        .most_nodes = *nodes,
                        .is_brief = true};
    HB_TRY(hb_search_for_goal(&run));
    const size_t work = run.forward.settled_count + row->pending.count;
    *nodes -= work < *nodes ? work : *nodes;
    if (!run.goal.tile) {
        if (!run.gave_up) row->pending.count = 0;
        return HB_OK;
    }
    HbPair *target = &row->pending.items[run.goal_index];
    HB_PUSH(&row->scratch, row->found,
            (HbPair){target->key, hb_double_bits(*hb_node_total(&run.forward.graph, run.goal))});
    memmove(target, target + 1, (--row->pending.count - run.goal_index) * sizeof *target);
    return HB_OK;
}

/* Gives HB_DONE if no target is left. */
static HbStatus head_for_targets(MatrixRow *row, size_t nodes) {
    HB_TRY(list_pending_ends(row));
    /* A search takes time for each link before it starts. */
    while (row->pending.count && nodes > row->board->rules.link_count) {
        nodes -= row->board->rules.link_count;
        HbContext context = hb_scratch(&row->scratch);
        HB_TRY(hb_close_scratch(&row->scratch, &context, head_for_target(row, &context, &nodes)));
    }
    return row->pending.count ? HB_OK : HB_DONE;
}

/* From a target -------------------------------------------------------------------------------- */

/* Gives HB_DONE once the sources that are left would be quicker to search from, one by one, than
 * this flood is to go on with. It has settled so many cells, and there are so many like it. */
static HbStatus weigh_pending_sources(MatrixRow *row, size_t cells, size_t floods, bool is_last) {
    HB_TRY(list_pending_ends(row));
    const double size = (double)cells;
    const double each =
        hb_is_endless(&row->board->rules) ? FIRST_FLOOD_CELLS + 64 * sqrt(size) : 2 * size;
    const bool repays = (double)row->pending.count * each > size * (double)floods;
    return repays && !is_last ? HB_OK : HB_DONE;
}

/* Rows ----------------------------------------------------------------------------------------- */

/* Fills `found`. Going backward, it may leave some ends in `pending`. Gives HB_DONE. */
static HbStatus search_matrix_row(MatrixRow *row, size_t target_count) {
    const bool is_endless = hb_is_endless(&row->board->rules);
    const size_t share = is_endless ? FLOOD_SHARE_IF_ENDLESS : FLOOD_SHARE;
    const size_t largest = (size_t)hb_min(LARGEST_ENDLESS_FLOOD, row->scratch.host->cell_limit / 2);
    HB_TRY(start_matrix_flood(row));
    for (size_t cells = FIRST_FLOOD_CELLS + FLOOD_CELLS_FOR_EACH_TARGET * row->ends->count;;
         cells *= 2) {
        const bool is_last = (is_endless || row->is_backward) && cells >= largest;
        row->pending.count = 0;
        HB_TRY(flood_for_ends(row, is_last ? largest : cells));
        HB_TRY(row->is_backward ? weigh_pending_sources(row, cells, target_count, is_last)
                                : head_for_targets(row, is_last ? SIZE_MAX : cells / share));
    }
}

/* Adds the pairs of one source, or going backward of one target. `is_left` has a flag for each
 * source that must search for itself. */
static HbStatus add_matrix_row(HbMatrix *matrix, MatrixRow *row, uint64_t index, bool *is_left) {
    HbContext *context = row->board->context;
    const HbStatus status = search_matrix_row(row, matrix->targets.count);
    if (status != HB_DONE) return status;
    HB_TRY(gather_flooded_ends(row));
    HB_TRY(hb_check_cells(context, (int64_t)(matrix->pairs.count + row->found.count)));
    for (size_t i = 0; i < row->found.count; i++) {
        const uint64_t end = hb_seek_listed(row->ends, hb_sorted_cell(&row->found, i));
        HB_PUSH(context, matrix->pairs,
                (HbPair){row->is_backward ? end << 32 | index : index << 32 | end,
                         row->found.items[i].value});
        HB_TRY(hb_tick(context, 2));
    }
    for (size_t i = 0; is_left && row->is_backward && i < row->pending.count; i++)
        is_left[hb_seek_listed(row->ends, hb_sorted_cell(&row->pending, i))] = true;
    return HB_OK;
}

static HbStatus add_matrix_rows(HbMatrix *matrix, HbBoard *board, double steps, bool is_backward,
                                bool *is_left) {
    const HbSortedCells *origins = is_backward ? &matrix->targets : &matrix->sources;
    for (size_t i = 0; i < origins->count; i++) {
        if (!is_backward && is_left && !is_left[i]) continue;
        MatrixRow row = {.board = board,
                         .origin = hb_sorted_cell(origins, i),
                         .ends = is_backward ? &matrix->sources : &matrix->targets,
                         .is_backward = is_backward,
                         .budget = hb_budget(steps),
                         .scratch = hb_scratch(board->context)};
        const HbStatus status = add_matrix_row(matrix, &row, i, is_left);
        HB_TRY(hb_close_scratch(board->context, &row.scratch, status));
    }
    return HB_OK;
}

HbStatus hb_fill_matrix(HbMatrix *matrix, HbBoard *board, double steps) {
    if (!matrix->targets.count) return HB_OK;
    /* With `per_turn`, what a move adds depends on all the moves before it. */
    if (board->rules.per_turn > 0 ||
        matrix->sources.count <= SOURCES_FOR_EACH_TARGET * matrix->targets.count)
        return add_matrix_rows(matrix, board, steps, false, NULL);

    bool *is_left = NULL;
    HbPairs *pairs = &matrix->pairs;
    HB_TRY(HB_NEW(board->context, is_left, matrix->sources.count));
    HB_TRY(add_matrix_rows(matrix, board, steps, true, is_left));
    size_t kept = 0;
    for (size_t i = 0; i < pairs->count; i++)
        if (!is_left[pairs->items[i].key >> 32]) pairs->items[kept++] = pairs->items[i];
    pairs->count = kept;
    HB_TRY(add_matrix_rows(matrix, board, steps, false, is_left));
    return hb_sort_pairs(board->context, pairs->items, pairs->count);
}
