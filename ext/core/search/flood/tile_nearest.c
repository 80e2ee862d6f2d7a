/* Once the least costs are known, each source in turn floods along the moves that lie on cheapest
 * routes. The first flood to come to a cell claims it and the second marks it tied; later ones
 * stop there, since all that lies beyond is tied too. So each cell is passed at most twice. */
#include "core/search/flood/tile_nearest.h"

#include "core/packed/reader.h"

typedef HB_ARRAY(HbTileCell) NearestFront;

/* Whether a move that has cost `before` when it comes to enter `to` is as cheap as any. Entering
 * costs the same from every side, so it is enough to compare with the move that did enter. */
static HbStatus is_cheapest_move(HbTileSearch *search, double before, HbTileCell to,
                                 bool *cheapest) {
    double least = 0;
    if (hb_entered_by(to) == HB_NO_DIR) {
        if (before == 0) HB_TRY(hb_entry_cost(search->tiles.board, hb_axial_cell(to), &least));
        *cheapest = before == 0 && least == 0;
        return HB_OK;
    }
    const HbTileCell parent = hb_joined_neighbour(to, hb_opposite(hb_entered_by(to)));
    if (search->tiles.board->rules.exits)
        HB_TRY(hb_crossing_cost(&search->tiles, parent, hb_entered_by(to), to, &least));
    least += hb_settled_total(search, parent);
    *cheapest = hb_is_as_cheap(before, least);
    return HB_OK;
}

static bool is_claimable(HbTileCell cell, uint32_t claim) {
    const uint32_t held = *hb_tile_claim(cell);
    return held != claim && held % 2 == 0;
}

static HbStatus claim_cell(HbContext *context, HbTileCell cell, uint32_t claim, int32_t dir,
                           NearestFront *front) {
    uint32_t *held = hb_tile_claim(cell);
    /* Stepping back along `dir` then leads to the source that the row names. */
    if (*held == 0 && hb_entered_by(cell) != HB_NO_DIR) cell.tile->dirs[cell.bit] = (int8_t)dir;
    *held = *held ? *held + 1 : claim;
    HB_PUSH(context, *front, cell);
    return HB_OK;
}

static HbStatus claim_neighbours(HbTileSearch *search, HbTileCell from, uint32_t claim,
                                 NearestFront *front) {
    HbContext *context = search->tiles.context;
    const double total = hb_settled_total(search, from);
    for (int32_t dir = 0; dir < HB_DIRS; dir++) {
        const HbTileCell to = hb_joined_neighbour(from, dir);
        if (!hb_is_settled(to) || !is_claimable(to, claim)) continue;
        bool cheapest = hb_entered_by(to) == dir;
        double extra = 0;
        if (!cheapest) {
            HB_TRY(hb_crossing_cost(&search->tiles, from, dir, to, &extra));
            HB_TRY(is_cheapest_move(search, total + extra, to, &cheapest));
        }
        if (cheapest) HB_TRY(claim_cell(context, to, claim, dir, front));
    }
    return hb_tick(context, 4);
}

static HbStatus flood_from_source(HbTileSearch *search, HbCell source, uint32_t claim,
                                  NearestFront fronts[2]) {
    const HbTileCell cell = hb_find_tile_cell(&search->tiles, source);
    if (is_claimable(cell, claim))
        HB_TRY(claim_cell(search->tiles.context, cell, claim, HB_NO_DIR, fronts));
    for (int32_t now = 0; fronts[now].count; now = 1 - now) {
        for (size_t i = 0; i < fronts[now].count; i++)
            HB_TRY(claim_neighbours(search, fronts[now].items[i], claim, &fronts[1 - now]));
        fronts[now].count = 0;
    }
    return HB_OK;
}

HbStatus hb_tile_nearest(HbTileNearest *nearest, HbBoard *board, const HbPacked *sources,
                         double steps) {
    HbContext *context = board->context;
    HB_TRY(hb_tile_reach_from_set(&nearest->reach, board, sources, steps));
    uint32_t *claims = NULL;
    HB_TRY(HB_NEW(context, claims, (uint64_t)nearest->reach.order.tile_count * HB_TILE_CELLS));
    for (size_t i = 0; i < nearest->reach.order.tile_count; i++)
        nearest->reach.order.tiles[i]->more = claims + i * HB_TILE_CELLS;
    HB_TRY(HB_NEW(context, nearest->source_ids, (uint64_t)sources->count));

    NearestFront fronts[2] = {{0}, {0}};
    HbItemReader items = hb_item_reader(context, sources);
    HbItem item;
    for (uint32_t index = 0; hb_next_item(&items, &item); index++) {
        nearest->source_ids[index] = hb_cell_id(item.cell);
        HB_TRY(flood_from_source(&nearest->reach.search, item.cell, 2 * (index + 1), fronts));
    }
    return items.strips.status;
}
