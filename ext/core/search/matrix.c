/* Each source floods the board until it has settled every target.
 *
 * A flood is the quickest way to targets that lie close together, but not to one that is far off on
 * open ground, dear to enter or cut off. So each time that the flood has doubled, searches that
 * head for the remaining targets get a small share of its work. Whichever way ends first gives the
 * rows.
 */
#include "core/search/matrix.h"

#include "core/search/general/goal_search.h"
#include "core/search/flood/flood.h"

enum {
    FIRST_FLOOD_CELLS = 4096,
    FLOOD_CELLS_FOR_EACH_TARGET = 16,
    /* For so many cells of the flood, a search that heads for a target may settle one. */
    FLOOD_SHARE_IF_ENDLESS = 32,
    FLOOD_SHARE = 128,
    /* On an endless board, a flood this large leaves the rest to them. */
    LARGEST_ENDLESS_FLOOD = 1 << 22
};

typedef struct MatrixRow {
    HbBoard *board;
    const HbSortedCells *targets;
    HbCell source;
    double budget;
    HbContext scratch; /* closed after each source */
    bool uses_tiles;
    HbTileSearch fast;
    HbPlainSearch plain;
    HbTiles *tiles;        /* of whichever floods */
    size_t next_target;    /* those before it are settled or impassable */
    HbSortedCells pending; /* the targets that neither way has dealt with */
    HbSortedCells found;   /* with their totals */
} MatrixRow;

/* Its blocks count against the same budget, and can be freed sooner. */
static HbContext scratch_context(HbContext *context) {
    return (HbContext){.host = context->host, .payer = context->payer ? context->payer : context};
}

/* The flood ------------------------------------------------------------------------------------ */

static HbStatus start_matrix_flood(MatrixRow *row) {
    row->uses_tiles = hb_suits_tile_search(&row->board->rules);
    row->tiles = row->uses_tiles ? &row->fast.tiles : &row->plain.graph.tiles;
    if (row->uses_tiles) {
        HB_TRY(hb_start_tile_search(&row->fast, &row->scratch, row->board, row->budget));
        return hb_search_from(&row->fast, row->source);
    }
    HB_TRY(hb_start_plain_search(&row->plain, hb_graph(&row->scratch, row->board, (HbGraphKind){0}),
                                 NULL, 0, row->budget));
    return hb_add_start(&row->plain, row->source, HB_NO_DIR, row->board->rules.spent);
}

static bool is_target_pending(MatrixRow *row, size_t index) {
    const HbTileCell cell = hb_find_tile_cell(row->tiles, hb_sorted_cell(row->targets, index));
    return !cell.tile || (cell.tile->terrain.passable & ~cell.tile->settled) >> cell.bit & 1;
}

/* Floods until so many cells are settled. Gives HB_DONE if no target is left for it to reach. */
static HbStatus flood_for_targets(MatrixRow *row, size_t cells) {
    for (;;) {
        while (row->next_target < row->targets->count &&
               !is_target_pending(row, row->next_target)) {
            row->next_target++;
            HB_TRY(hb_tick(&row->scratch, 1));
        }
        if (row->next_target == row->targets->count) return HB_DONE;
        const size_t settled = row->uses_tiles ? row->fast.settled_count : row->plain.settled_count;
        if (settled >= cells) return HB_OK;
        const HbStatus status = row->uses_tiles
                                    ? hb_search_on(&row->fast)
                                    : hb_settle_until(&row->plain, settled + 1 + settled / 64);
        if (status == HB_DONE && !row->uses_tiles) HB_TRY(hb_check_overflow(&row->plain));
        HB_TRY(status);
    }
}

static HbStatus gather_flooded_targets(MatrixRow *row) {
    const HbHash *hash = &row->tiles->by_corner;
    for (size_t slot = 0; slot < hash->capacity; slot++) {
        HbTile *tile = hash->slots[slot].value;
        HB_TRY(hb_tick(&row->scratch, 4));
        if (!tile || !tile->settled) continue;
        uint64_t bits = tile->settled & hb_listed_in_tile(row->targets, hb_tile_corner(tile));
        for (; bits; bits &= bits - 1) {
            const HbTileCell cell = {tile, (uint32_t)hb_lowest_bit(bits)};
            const double total = row->uses_tiles ? hb_settled_total(&row->fast, cell)
                                                 : hb_label(hb_node(cell, 0))->total;
            HB_PUSH(&row->scratch, row->found,
                    (HbPair){hb_cell_key(hb_axial_cell(cell)), hb_double_bits(total)});
        }
    }
    return HB_OK;
}

/* Heading for targets -------------------------------------------------------------------------- */

static HbStatus list_pending_targets(MatrixRow *row) {
    HB_TRY(hb_sort_cell_totals(&row->scratch, &row->found));
    row->pending.count = 0;
    for (size_t i = row->next_target; i < row->targets->count; i++) {
        const HbCell cell = hb_sorted_cell(row->targets, i);
        HB_TRY(hb_tick(&row->scratch, 1));
        if (is_target_pending(row, i) && !hb_is_listed(&row->found, cell))
            HB_PUSH(&row->scratch, row->pending, row->targets->items[i]);
    }
    return HB_OK;
}

/* Deals with the cheapest pending target, or with them all if none has a route. Takes what it
 * settles from `*nodes`, all of which it spends if it gives up. */
static HbStatus head_for_target(MatrixRow *row, HbContext *context, size_t *nodes) {
    HbGoalSearch *run = NULL;
    HB_TRY(HB_NEW(context, run, 1));
    run->errand = (HbErrand){.start = row->source,
                             .facing = HB_NO_DIR,
                             .goals = row->pending,
                             .last_facing = HB_NO_DIR,
                             .is_brief = true};
    run->budget = row->budget;
    run->most_nodes = *nodes;
    HB_TRY(hb_search_for_goal(run, context, row->board));
    const size_t work = run->search.settled_count + row->pending.count;
    *nodes -= work < *nodes ? work : *nodes;
    if (!run->goal.tile) {
        if (!run->gave_up) row->pending.count = 0;
        return HB_OK;
    }
    HbPair *target = &row->pending.items[run->goal_index];
    HB_PUSH(&row->scratch, row->found,
            (HbPair){target->key, hb_double_bits(hb_label(run->goal)->total)});
    memmove(target, target + 1, (--row->pending.count - run->goal_index) * sizeof *target);
    return HB_OK;
}

/* Gives HB_DONE if no target is left. */
static HbStatus head_for_targets(MatrixRow *row, size_t nodes) {
    HB_TRY(list_pending_targets(row));
    /* A search takes time for each link before it starts. */
    while (row->pending.count && nodes > row->board->rules.link_count) {
        nodes -= row->board->rules.link_count;
        HbContext context = scratch_context(&row->scratch);
        const HbStatus status = head_for_target(row, &context, &nodes);
        const int64_t unreported = context.work;
        hb_context_close(&context);
        HB_TRY(status);
        HB_TRY(hb_tick(&row->scratch, unreported));
    }
    return row->pending.count ? HB_OK : HB_DONE;
}

/* Rows ----------------------------------------------------------------------------------------- */

static HbStatus search_matrix_row(MatrixRow *row) {
    const bool is_endless = hb_is_endless(&row->board->rules);
    const size_t share = is_endless ? FLOOD_SHARE_IF_ENDLESS : FLOOD_SHARE;
    const size_t largest = (size_t)hb_min(LARGEST_ENDLESS_FLOOD, row->scratch.host->cell_limit / 2);
    HB_TRY(start_matrix_flood(row));
    for (size_t cells = FIRST_FLOOD_CELLS + FLOOD_CELLS_FOR_EACH_TARGET * row->targets->count;;
         cells *= 2) {
        const bool is_last = is_endless && cells >= largest;
        HB_TRY(flood_for_targets(row, is_last ? largest : cells));
        HB_TRY(head_for_targets(row, is_last ? SIZE_MAX : cells / share));
    }
}

static HbStatus add_matrix_row(MatrixRow *row, HbSortedCells *reached) {
    HbContext *context = row->board->context;
    const HbStatus status = search_matrix_row(row);
    if (status != HB_DONE) return status;
    HB_TRY(gather_flooded_targets(row));
    HB_TRY(hb_sort_cell_totals(&row->scratch, &row->found));
    HB_TRY(hb_check_cells(context, (int64_t)(reached->count + row->found.count)));
    for (size_t i = 0; i < row->found.count; i++)
        HB_PUSH(context, *reached, row->found.items[i]);
    return hb_tick(context, row->scratch.work + (int64_t)row->found.count);
}

HbStatus hb_fill_matrix(HbMatrix *matrix, HbBoard *board, double steps) {
    HB_TRY(HB_NEW(board->context, matrix->ends, matrix->sources.count));
    for (size_t i = 0; matrix->targets.count && i < matrix->sources.count; i++) {
        MatrixRow row = {.board = board,
                         .targets = &matrix->targets,
                         .source = hb_sorted_cell(&matrix->sources, i),
                         .budget = hb_budget(steps),
                         .scratch = scratch_context(board->context)};
        const HbStatus status = add_matrix_row(&row, &matrix->reached);
        hb_context_close(&row.scratch);
        HB_TRY(status);
        matrix->ends[i] = matrix->reached.count;
    }
    return HB_OK;
}
