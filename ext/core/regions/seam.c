#include "core/regions/seam.h"

#include "core/regions/regions.h"
#include "core/regions/union_find.h"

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
