#include "core/regions/labeller.h"

#include "core/regions/union_find.h"

/* Joining ---------------------------------------------------------------------------------------
 * The edges between two columns are numbered in order down the zigzag between them, as in
 * HbColumnWalls.fences. A cell in row r touches edges 2r - 1 and 2r on its east side, and 2r and
 * 2r + 1 on its west side. Two runs of cells are neighbours where those ranges overlap. */

typedef struct WallCursor {
    const HbWallRows *rows;
    size_t next;
} WallCursor;

/* Whether every row from `first` to `last` has a wall. `first` never goes back. */
static bool is_walled_off(WallCursor *cursor, int64_t first, int64_t last) {
    const HbWallRows *rows = cursor->rows;
    while (cursor->next < rows->count && rows->items[cursor->next] < first)
        cursor->next++;
    const size_t end = cursor->next + (size_t)(last - first);
    return end < rows->count && rows->items[end] == last;
}

/* Spans `next` to `end` of one column: pieces, or rows that are outside. */
typedef struct JoinSide {
    const HbRowSpan *spans;
    size_t next, end;
    uint32_t piece_mask; /* turns an index into its piece */
} JoinSide;

static JoinSide pieces_side(const HbLabeller *labeller, const HbSweptColumn *column) {
    return (JoinSide){labeller->regions.pieces.items, column->start, column->end, UINT32_MAX};
}

static JoinSide outside_side(const HbSweptColumn *column) {
    return (JoinSide){column->outside.items, 0, column->outside.count, HB_OUTSIDE};
}

/* Unites the spans of two columns that share an edge without a wall. Which span ends first is
 * anyone's guess on a noisy board, so the loop does not branch on it. */
static HbStatus join_columns(HbLabeller *labeller, JoinSide west, JoinSide east) {
    uint32_t *parents = labeller->regions.labels.items;
    WallCursor fences = {&labeller->west.walls.fences, 0};
    const bool has_fences = fences.rows->count > 0;
    for (uint32_t steps = 1; west.next < west.end && east.next < east.end; steps++) {
        const HbRowSpan a = west.spans[west.next];
        const HbRowSpan b = east.spans[east.next];
        const int64_t first = hb_max(2 * (int64_t)a.first - 1, 2 * (int64_t)b.first);
        const int64_t last = hb_min(2 * (int64_t)a.last, 2 * (int64_t)b.last + 1);
        bool joined = first <= last;
        if (has_fences && joined) joined = !is_walled_off(&fences, first, last);

        const uint32_t mask = joined ? UINT32_MAX : HB_OUTSIDE; /* else outside joins itself */
        hb_unite(parents, (uint32_t)west.next & west.piece_mask & mask,
                 (uint32_t)east.next & east.piece_mask & mask);
        const bool west_ends_first = a.last <= b.last;
        west.next += west_ends_first;
        east.next += !west_ends_first;
        if (steps % HB_ITEMS_PER_TICK == 0) HB_TRY(hb_tick(labeller->context, HB_ITEMS_PER_TICK));
    }
    return HB_OK;
}

/* Lets out each piece that ends beside the outside rows of its own column, with no wall between. */
static HbStatus join_piece_ends(HbLabeller *labeller) {
    const HbSweptColumn *here = &labeller->here;
    WallCursor cuts = {&here->walls.cuts, 0};
    JoinSide pieces = pieces_side(labeller, here);
    JoinSide outside = outside_side(here);
    while (pieces.next < pieces.end && outside.next < outside.end) {
        const HbRowSpan piece = pieces.spans[pieces.next];
        const HbRowSpan open = outside.spans[outside.next];
        const int64_t later_first = hb_max(piece.first, open.first);
        if (later_first == hb_min(piece.last, open.last) + 1 &&
            !is_walled_off(&cuts, later_first, later_first))
            hb_unite(labeller->regions.labels.items, (uint32_t)pieces.next, HB_OUTSIDE);
        (piece.first < open.first ? &pieces : &outside)->next++;
        HB_TRY(hb_tick(labeller->context, 1));
    }
    return HB_OK;
}

/* The sweep ------------------------------------------------------------------------------------ */

/* Splits the column's runs at its cuts, in place: they move up, and are written back down. */
static HbStatus split_runs_at_cuts(HbLabeller *labeller) {
    HbRowSpans *pieces = &labeller->regions.pieces;
    const HbWallRows *cuts = &labeller->here.walls.cuts;
    const size_t start = labeller->here.start;
    const size_t run_count = pieces->count - start;
    if (cuts->count == 0) return HB_OK;
    HB_TRY(HB_RESERVE(labeller->context, *pieces, pieces->count + cuts->count));
    HbRowSpan *runs = pieces->items + start + cuts->count;
    memmove(runs, pieces->items + start, run_count * sizeof *runs);

    pieces->count = start;
    for (size_t i = 0, cut = 0; i < run_count; i++) {
        HbRowSpan rest = runs[i];
        for (; cut < cuts->count && cuts->items[cut] <= rest.last; cut++) {
            HB_TRY(hb_tick(labeller->context, 1));
            if (cuts->items[cut] <= rest.first) continue;
            pieces->items[pieces->count++] = (HbRowSpan){rest.first, cuts->items[cut] - 1};
            rest.first = cuts->items[cut];
        }
        pieces->items[pieces->count++] = rest;
        HB_TRY(hb_tick(labeller->context, 1));
    }
    return HB_OK;
}

/* Records the column's pieces, each as a region of its own. */
static HbStatus record_column_pieces(HbLabeller *labeller) {
    HbRegions *regions = &labeller->regions;
    HbSweptColumn *here = &labeller->here;
    here->end = regions->pieces.count;
    if (here->end == here->start) return HB_OK;
    if (here->end > INT32_MAX)
        return HB_FAIL_LIMIT(labeller->context, "over the limit of %d runs of cells", INT32_MAX);
    HB_PUSH(labeller->context, regions->columns, (HbPieceColumn){here->q, (uint32_t)here->end});
    HB_TRY(HB_RESERVE(labeller->context, regions->labels, here->end));
    HB_TRY(hb_make_roots(labeller->context, regions->labels.items, here->start, here->end));
    regions->labels.count = here->end;
    return HB_OK;
}

HbStatus hb_end_column(HbLabeller *labeller) {
    const HbSweptColumn *west = &labeller->west;
    const HbSweptColumn *here = &labeller->here;
    HB_TRY(split_runs_at_cuts(labeller));
    HB_TRY(record_column_pieces(labeller));
    HB_TRY(join_columns(labeller, pieces_side(labeller, west), pieces_side(labeller, here)));
    if (!labeller->has_outside) return HB_OK;
    HB_TRY(join_columns(labeller, pieces_side(labeller, west), outside_side(here)));
    HB_TRY(join_columns(labeller, outside_side(west), pieces_side(labeller, here)));
    return join_piece_ends(labeller);
}

static HbStatus enter_column(HbLabeller *labeller, int32_t q) {
    const HbSweptColumn spare = labeller->west;
    HbSweptColumn *here = &labeller->here;
    labeller->west = *here;
    *here = spare;
    here->q = q;
    here->start = here->end = labeller->regions.pieces.count;
    here->outside.count = 0;
    return hb_read_column_walls(&labeller->walls, q, &here->walls);
}

static HbStatus sweep_empty_column(HbLabeller *labeller, int32_t q) {
    HB_TRY(enter_column(labeller, q));
    if (!labeller->has_outside) return HB_OK;
    HB_PUSH(labeller->context, labeller->here.outside, (HbRowSpan){-HB_ENDLESS, HB_ENDLESS});
    return hb_end_column(labeller);
}

/* Of the columns that are left out, only the first and the last touch any piece. */
HbStatus hb_begin_column(HbLabeller *labeller, int32_t q) {
    HB_ASSERT(q > labeller->here.q);
    if (labeller->here.q + 1 < q) HB_TRY(sweep_empty_column(labeller, labeller->here.q + 1));
    if (labeller->here.q + 1 < q) HB_TRY(sweep_empty_column(labeller, q - 1));
    return enter_column(labeller, q);
}

HbStatus hb_labeller_start(HbLabeller *labeller, HbContext *context, const HbPacked *walls,
                           bool has_outside) {
    *labeller = (HbLabeller){.context = context, .has_outside = has_outside, .here.q = -HB_ENDLESS};
    HB_PUSH(context, labeller->regions.pieces, (HbRowSpan){0, 0});
    HB_PUSH(context, labeller->regions.labels, HB_OUTSIDE);
    return hb_columns_start(&labeller->walls, context, walls);
}

static void free_swept_column(HbContext *context, const HbSweptColumn *column) {
    hb_free(context, column->outside.items);
    hb_free(context, column->walls.cuts.items);
    hb_free(context, column->walls.fences.items);
}

HbStatus hb_labeller_finish(HbLabeller *labeller, HbRegions *regions) {
    HB_TRY(sweep_empty_column(labeller, labeller->here.q + 1));
    free_swept_column(labeller->context, &labeller->west);
    free_swept_column(labeller->context, &labeller->here);

    *regions = labeller->regions;
    return hb_number_groups(labeller->context, regions->labels.items, regions->labels.count,
                            &regions->count);
}
