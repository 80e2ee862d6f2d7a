#include "core/search/tiles.h"

/* clang-format off */
#define PLACE_BIT(q, r) ((uint64_t)((uint32_t)((q) | (r)) < 8) << (uint32_t)(8 * (q) + (r)) % 64)
#define RING_BITS(q, r) (PLACE_BIT((q) + 1, r) | PLACE_BIT((q) + 1, (r) - 1) | PLACE_BIT(q, (r) - 1) | \
                         PLACE_BIT((q) - 1, r) | PLACE_BIT((q) - 1, (r) + 1) | PLACE_BIT(q, (r) + 1))
#define LINK_OF(q, r) ((q) > 7 ? ((r) < 0 ? 1 : 0) : (q) < 0 ? ((r) > 7 ? 4 : 3) : \
                       (r) < 0 ? 2 : (r) > 7 ? 5 : HB_OWN_TILE)
#define AROUND(q, r) { \
    {RING_BITS((q) - 8, r), RING_BITS((q) - 8, (r) + 8), RING_BITS(q, (r) + 8), \
     RING_BITS((q) + 8, r), RING_BITS((q) + 8, (r) - 8), RING_BITS(q, (r) - 8), RING_BITS(q, r)}, \
    {LINK_OF((q) + 1, r), LINK_OF((q) + 1, (r) - 1), LINK_OF(q, (r) - 1), \
     LINK_OF((q) - 1, r), LINK_OF((q) - 1, (r) + 1), LINK_OF(q, (r) + 1)}, \
    LINK_OF((q) + ((q) == 7) - ((q) == 0), (r) + ((r) == 7) - ((r) == 0)), \
    (q) % 7 + (r) % 7 == 0}
#define AROUND_COLUMN(q) AROUND(q, 0), AROUND(q, 1), AROUND(q, 2), AROUND(q, 3), \
                         AROUND(q, 4), AROUND(q, 5), AROUND(q, 6), AROUND(q, 7)
const HbSurroundings hb_surroundings[HB_TILE_CELLS] = {
    AROUND_COLUMN(0), AROUND_COLUMN(1), AROUND_COLUMN(2), AROUND_COLUMN(3),
    AROUND_COLUMN(4), AROUND_COLUMN(5), AROUND_COLUMN(6), AROUND_COLUMN(7)};
/* clang-format on */

static HbCell tile_corner(HbCell cell) {
    return (HbCell){cell.q - (int64_t)((uint64_t)cell.q % HB_TILE_SIDE),
                    cell.r - (int64_t)((uint64_t)cell.r % HB_TILE_SIDE)};
}

static uint32_t place_in_tile(HbCell cell) {
    return (uint32_t)cell.q % HB_TILE_SIDE * HB_TILE_SIDE + (uint32_t)cell.r % HB_TILE_SIDE;
}

HbTileSpot hb_find_spot(HbTiles *tiles, HbCell cell) {
    const HbCell corner = tile_corner(cell);
    const HbTile *recent = tiles->recent;
    if (!recent || recent->terrain.q != corner.q || recent->terrain.r != corner.r)
        tiles->recent = hb_hash_get(&tiles->by_corner, hb_cell_id(corner));
    return (HbTileSpot){tiles->recent, place_in_tile(cell)};
}

HbTileSpot hb_next_spot(HbTiles *tiles, HbTileSpot from, int32_t dir) {
    const HbTileSpot linked = hb_linked_spot(from, dir);
    return linked.tile ? linked : hb_find_spot(tiles, hb_neighbour(hb_spot_cell(from), dir));
}

HbStatus hb_add_tile_values(HbTiles *tiles, HbTile *tile) {
    const size_t size =
        tiles->counts_steps ? HB_TILE_CELLS * sizeof(uint32_t) : sizeof(HbTileValues);
    void *memory = tiles->spare_values;
    if (memory)
        tiles->spare_values = tiles->spare_values->next_spare;
    else
        HB_TRY(hb_pool_take(tiles->board->context, &tiles->pool, size, &memory));
    if (tiles->counts_steps)
        tile->steps = memory;
    else
        tile->values = memory;
    return HB_OK;
}

void hb_spare_tile_values(HbTiles *tiles, HbTile *tile) {
    tile->values->next_spare = tiles->spare_values;
    tiles->spare_values = tile->values;
    tile->values = NULL;
}

HbStatus hb_read_spot(HbTiles *tiles, HbCell cell, HbTileSpot *spot) {
    *spot = hb_find_spot(tiles, cell);
    if (spot->tile) return HB_OK;
    HbBoard *board = tiles->board;
    const HbCell corner = tile_corner(cell);
    void *memory = NULL;
    HB_TRY(hb_pool_take(board->context, &tiles->pool, sizeof(HbTile), &memory));
    HbTile *tile = memory;
    tile->values = NULL;
    if (board->costs.source) HB_TRY(hb_add_tile_values(tiles, tile));
    HB_TRY(hb_read_tile(board, (int32_t)corner.q, (int32_t)corner.r, &tile->terrain,
                        tile->values ? tile->values->real : NULL, &tiles->least_cost));
    if (tile->values && !tile->terrain.passable) hb_spare_tile_values(tiles, tile);
    tile->open = tile->terrain.passable;
    tile->settled = 0;
    tile->twin = NULL;
    for (int32_t link = 0; link < HB_OWN_TILE; link++)
        tile->links[link] = NULL;
    tile->links[HB_OWN_TILE] = tile;
    spot->tile = tile;
    HB_TRY(hb_tick(board->context, 32));
    return hb_hash_put(board->context, &tiles->by_corner, hb_cell_id(corner), tile);
}

static void join_tiles(HbTile *tile, int32_t link, HbTile *other) {
    tile->links[link] = other;
    other->links[hb_opposite(link)] = tile;
}

HbStatus hb_link_tile(HbTiles *tiles, HbTile *tile, int32_t link) {
    const HbCell corner = {tile->terrain.q, tile->terrain.r};
    HbTileSpot beside;
    HB_TRY(
        hb_read_spot(tiles, hb_add(corner, hb_scale(hb_direction(link), HB_TILE_SIDE)), &beside));
    join_tiles(tile, link, beside.tile);
    /* The two have two neighbours in common, which saves looking those up later. */
    const int32_t left = (link + 1) % HB_DIRS;
    const int32_t right = (link + HB_DIRS - 1) % HB_DIRS;
    if (tile->links[left]) join_tiles(tile->links[left], right, beside.tile);
    if (tile->links[right]) join_tiles(tile->links[right], left, beside.tile);
    return HB_OK;
}
