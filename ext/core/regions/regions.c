#include "core/regions/regions.h"

#include "core/packed/algebra.h"
#include "core/packed/builder.h"
#include "core/packed/sides.h"
#include "core/regions/union_find.h"

static const HbRowSpan endless_column = {-HB_ENDLESS, HB_ENDLESS};

/* Reading near the cells ----------------------------------------------------------------------- */

/* A packed value no larger than the cells is quicker to read whole than to look up beside each. */
static bool is_quicker_whole(const HbSource *source, const HbPacked *cells) {
    return !source->read_window && source->packed.count <= cells->count;
}

static HbStatus add_touching_walls(HbBuilder *builder, HbView *walls, const HbSides *sides) {
    const HbStrip *strips = NULL;
    HB_TRY(hb_view_window(walls, (HbCell){sides->q, sides->r}, &strips));
    for (int32_t dir = 0; dir < HB_EDGE_DIRS; dir++) {
        uint64_t bits = strips[dir].bits & (sides->own | sides->across[dir]);
        for (; bits; bits &= bits - 1)
            HB_TRY(
                hb_add_item(builder, (HbCell){sides->q, sides->r + hb_lowest_bit(bits)}, dir, 1));
    }
    return HB_OK;
}

/* Starts a sweep with the walls that have one of the cells on either side. */
static HbStatus start_sweep_near(HbLabeller *labeller, HbContext *context, const HbPacked *cells,
                                 HbSource *walls, bool has_outside) {
    if (!walls) return hb_labeller_start(labeller, context, NULL, has_outside);
    if (is_quicker_whole(walls, cells))
        return hb_labeller_start(labeller, context, &walls->packed, has_outside);
    HbView view = hb_view(context, walls);
    HbBuilder builder;
    hb_builder_start(&builder, context, HB_EDGES);
    HbSidesReader reader;
    hb_sides_start(&reader, context, cells);
    HbSides sides;
    while (hb_next_sides(&reader, &sides))
        HB_TRY(add_touching_walls(&builder, &view, &sides));
    HB_TRY(hb_sides_status(&reader));
    HbPacked touching;
    HB_TRY(hb_builder_finish(&builder, &touching));
    return hb_labeller_start(labeller, context, &touching, has_outside);
}

static HbStatus unblocked_cells(HbContext *context, const HbPacked *window, HbSource *blocked,
                                HbPacked *unblocked) {
    if (is_quicker_whole(blocked, window))
        return hb_except(context, window, &blocked->packed, unblocked);
    HbView view = hb_view(context, blocked);
    HbBuilder builder;
    hb_builder_start(&builder, context, HB_SET);
    HbReader reader = hb_reader(context, window);
    HbStrip strip;
    while (hb_next_strip(&reader, &strip)) {
        const HbStrip *taken = NULL;
        HB_TRY(hb_view_window(&view, (HbCell){strip.q, strip.r}, &taken));
        HB_TRY(hb_add_bits(&builder, strip.q, strip.r, strip.bits & ~taken->bits));
    }
    HB_TRY(reader.status);
    return hb_builder_finish(&builder, unblocked);
}

/* Results -------------------------------------------------------------------------------------- */

/* Ends the sweep, and packs the pieces that have a way out, or else those that have none. */
static HbStatus pack_swept_pieces(HbLabeller *labeller, bool with_way_out, HbPacked *set) {
    HbContext *context = labeller->context;
    HbRegions regions;
    HB_TRY(hb_labeller_finish(labeller, &regions));
    HbBuilder builder;
    hb_builder_start(&builder, context, HB_SET);
    const HbPieceColumn *column = regions.columns.items;
    for (size_t piece = 1; piece < regions.pieces.count; piece++) {
        if (piece == column->end) column++;
        const HbRowSpan span = regions.pieces.items[piece];
        if ((regions.labels.items[piece] == HB_OUTSIDE) == with_way_out)
            HB_TRY(hb_add_run(&builder, column->q, span.first, span.last));
        HB_TRY(hb_tick(context, 1));
    }
    return hb_builder_finish(&builder, set);
}

HbStatus hb_find_regions(HbContext *context, const HbPacked *cells, HbSource *walls,
                         HbRegions *regions) {
    HbLabeller labeller;
    HB_TRY(start_sweep_near(&labeller, context, cells, walls, false));
    HbColumnReader columns;
    HB_TRY(hb_columns_start(&columns, context, cells));
    for (int32_t q = columns.ahead.q; q != HB_ENDLESS; q = columns.ahead.q) {
        HB_TRY(hb_begin_column(&labeller, q));
        HB_TRY(hb_read_column_runs(&columns, q, &labeller.regions.pieces));
        HB_TRY(hb_end_column(&labeller));
    }
    return hb_labeller_finish(&labeller, regions);
}

HbStatus hb_flood_outside(HbContext *context, HbSource *blocked, const HbPacked *window,
                          HbSource *walls, HbPacked *flooded) {
    HbPacked unblocked;
    HB_TRY(unblocked_cells(context, window, blocked, &unblocked));
    HbLabeller labeller;
    HB_TRY(start_sweep_near(&labeller, context, &unblocked, walls, true));
    HbColumnReader frame;
    HbColumnReader ground;
    HB_TRY(hb_columns_start(&frame, context, window));
    HB_TRY(hb_columns_start(&ground, context, &unblocked));
    for (int32_t q = frame.ahead.q; q != HB_ENDLESS; q = frame.ahead.q) {
        HB_TRY(hb_begin_column(&labeller, q));
        HB_TRY(hb_read_column_runs(&ground, q, &labeller.regions.pieces));
        HB_TRY(hb_read_column_runs(&frame, q, &labeller.here.outside));
        HB_TRY(hb_invert_spans(context, &labeller.here.outside, 0, endless_column));
        HB_TRY(hb_end_column(&labeller));
    }
    hb_free(context, unblocked.bytes);
    return pack_swept_pieces(&labeller, true, flooded);
}

/* The rows between the column's first and last obstacle, once its blocked runs stand as its
 * pieces. From any other row a straight walk leads out. May be empty. */
static HbRowSpan obstructed_rows(const HbLabeller *labeller) {
    const HbRowSpans *blocked = &labeller->regions.pieces;
    const HbWallRows *cuts = &labeller->here.walls.cuts;
    HbRowSpan rows = {HB_ENDLESS, -HB_ENDLESS};
    if (blocked->count > labeller->here.start)
        rows = (HbRowSpan){blocked->items[labeller->here.start].first,
                           blocked->items[blocked->count - 1].last};
    if (cuts->count == 0) return rows;
    return (HbRowSpan){(int32_t)hb_min(rows.first, cuts->items[0]),
                       (int32_t)hb_max(rows.last, cuts->items[cuts->count - 1] - 1)};
}

static HbStatus sweep_gaps(HbLabeller *labeller, HbColumnReader *blocked, int32_t q) {
    HbContext *context = labeller->context;
    HB_TRY(hb_begin_column(labeller, q));
    HB_TRY(hb_read_column_runs(blocked, q, &labeller->regions.pieces));
    const HbRowSpan rows = obstructed_rows(labeller);
    HB_TRY(hb_invert_spans(context, &labeller->regions.pieces, labeller->here.start, rows));
    if (rows.first <= rows.last) HB_PUSH(context, labeller->here.outside, rows);
    HB_TRY(hb_invert_spans(context, &labeller->here.outside, 0, endless_column));
    return hb_end_column(labeller);
}

HbStatus hb_enclosed(HbContext *context, const HbPacked *blocked, const HbPacked *walls,
                     HbPacked *enclosed) {
    HbLabeller labeller;
    HB_TRY(hb_labeller_start(&labeller, context, walls, true));
    HbColumnReader columns;
    HB_TRY(hb_columns_start(&columns, context, blocked));
    for (;;) {
        const int32_t q = (int32_t)hb_min(columns.ahead.q, labeller.walls.ahead.q);
        if (q == HB_ENDLESS) return pack_swept_pieces(&labeller, false, enclosed);
        HB_TRY(sweep_gaps(&labeller, &columns, q));
    }
}

/* Across the seams ----------------------------------------------------------------------------- */

typedef struct Seams {
    const HbWrap *wrap;
    const HbRegions *regions;
    HbView walls;
    uint32_t *parents; /* of the plane's labels */
} Seams;

/* The label of a cell, or HB_OUTSIDE if no region has it. */
static uint32_t label_of_cell(const HbRegions *regions, HbCell cell) {
    const HbPieceColumn *columns = regions->columns.items;
    size_t low = 0;
    for (size_t high = regions->columns.count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        *(columns[middle].q <= cell.q ? &low : &high) = middle;
    }
    if (columns[low].q != cell.q) return HB_OUTSIDE;

    const HbRowSpan *pieces = regions->pieces.items;
    size_t high = columns[low].end;
    for (low = low ? columns[low - 1].end : 1; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        *(pieces[middle].first <= cell.r ? &low : &high) = middle;
    }
    const bool holds = pieces[low].first <= cell.r && cell.r <= pieces[low].last;
    return holds ? regions->labels.items[low] : HB_OUTSIDE;
}

/* Each edge is met from both sides, so three directions are enough. */
static HbStatus join_cell_across_seams(Seams *seams, HbCell cell, uint32_t label, bool *on_seam) {
    *on_seam = false;
    for (int32_t dir = 0; dir < hb_kind_dirs(HB_EDGES); dir++) {
        const HbCell across = hb_neighbour(cell, dir);
        if (hb_in_world(seams->wrap, across)) continue;
        *on_seam = true;
        const uint32_t other = label_of_cell(seams->regions, hb_wrap(seams->wrap, across));
        if (other == HB_OUTSIDE) continue;
        bool walled = false;
        HB_TRY(hb_wrapped_get(&seams->walls, seams->wrap, cell, dir, &walled, NULL));
        if (!walled) hb_unite(seams->parents, label, other);
    }
    return hb_tick(seams->walls.context, 4);
}

/* The world is convex, so the cells of a piece that lie on a seam are at its ends. */
static HbStatus join_piece_across_seams(Seams *seams, int32_t q, size_t piece) {
    HbRowSpan rest = seams->regions->pieces.items[piece];
    const uint32_t label = seams->regions->labels.items[piece];
    for (bool on_seam = true; on_seam && rest.first <= rest.last;)
        HB_TRY(join_cell_across_seams(seams, (HbCell){q, rest.first++}, label, &on_seam));
    for (bool on_seam = true; on_seam && rest.first <= rest.last;)
        HB_TRY(join_cell_across_seams(seams, (HbCell){q, rest.last--}, label, &on_seam));
    return HB_OK;
}

static HbStatus join_across_seams(HbContext *context, const HbWrap *wrap, HbSource *walls,
                                  HbRegions *regions) {
    Seams seams = {.wrap = wrap, .regions = regions, .walls = hb_view(context, walls)};
    const size_t label_count = (size_t)regions->count + 1;
    HB_TRY(HB_NEW(context, seams.parents, label_count));
    HB_TRY(hb_make_roots(context, seams.parents, 0, label_count));
    const HbPieceColumn *column = regions->columns.items;
    for (size_t piece = 1; piece < regions->pieces.count; piece++) {
        if (piece == column->end) column++;
        HB_TRY(join_piece_across_seams(&seams, column->q, piece));
    }
    HB_TRY(hb_number_groups(context, seams.parents, label_count, &regions->count));
    for (size_t piece = 1; piece < regions->pieces.count; piece++) {
        regions->labels.items[piece] = seams.parents[regions->labels.items[piece]];
        HB_TRY(hb_tick(context, 1));
    }
    hb_free(context, seams.parents);
    return HB_OK;
}

HbStatus hb_find_world_regions(HbContext *context, const HbWrap *wrap, const HbPacked *cells,
                               HbSource *walls, HbRegions *regions) {
    if (!hb_wraps(wrap)) return hb_find_regions(context, cells, walls, regions);
    HbPacked inside;
    HB_TRY(hb_clip_to_world(context, wrap, cells, &inside));
    HB_TRY(hb_find_regions(context, &inside, walls, regions));
    return join_across_seams(context, wrap, walls, regions);
}

/* Reading the cells ---------------------------------------------------------------------------- */

/* A counting sort of the pieces. */
HbStatus hb_order_by_label(HbContext *context, HbRegionCursor *cursor, bool descending) {
    const HbRegions *regions = &cursor->regions;
    const uint32_t *labels = regions->labels.items;
    uint32_t *starts = NULL;
    HB_TRY(HB_NEW(context, starts, (uint64_t)regions->count + 1));
    for (size_t piece = 1; piece < regions->pieces.count; piece++) {
        starts[labels[piece]]++;
        HB_TRY(hb_tick(context, 1));
    }
    for (uint32_t turn = 0, start = 1; turn < regions->count; turn++) {
        const uint32_t label = descending ? regions->count - turn : turn + 1;
        const uint32_t size = starts[label];
        starts[label] = start;
        start += size;
        HB_TRY(hb_tick(context, 1));
    }
    HB_TRY(hb_resize(context, &cursor->by_label, regions->pieces.count, sizeof *cursor->by_label));
    const HbPieceColumn *column = regions->columns.items;
    for (uint32_t piece = 1; piece < regions->pieces.count; piece++) {
        if (piece == column->end) column++;
        cursor->by_label[starts[labels[piece]]++] = (HbColumnPiece){piece, column->q};
        HB_TRY(hb_tick(context, 1));
    }
    hb_free(context, starts);
    return HB_OK;
}
