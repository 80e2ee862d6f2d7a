#include "core/search/rules/tiles.h"

/* clang-format off */
#define CELL_BIT(q, r) ((uint64_t)((uint32_t)((q) | (r)) < 8) << (uint32_t)(8 * (q) + (r)) % 64)
#define RING_BITS(q, r) (CELL_BIT((q) + 1, r) | CELL_BIT((q) + 1, (r) - 1) | CELL_BIT(q, (r) - 1) | \
                         CELL_BIT((q) - 1, r) | CELL_BIT((q) - 1, (r) + 1) | CELL_BIT(q, (r) + 1))
#define TILE_OF(q, r) ((q) > 7 ? ((r) < 0 ? 1 : 0) : (q) < 0 ? ((r) > 7 ? 4 : 3) : \
                       (r) < 0 ? 2 : (r) > 7 ? 5 : HB_OWN_TILE)
#define AROUND(q, r) { \
    {RING_BITS((q) - 8, r), RING_BITS((q) - 8, (r) + 8), RING_BITS(q, (r) + 8), \
     RING_BITS((q) + 8, r), RING_BITS((q) + 8, (r) - 8), RING_BITS(q, (r) - 8), RING_BITS(q, r)}, \
    {TILE_OF((q) + 1, r), TILE_OF((q) + 1, (r) - 1), TILE_OF(q, (r) - 1), \
     TILE_OF((q) - 1, r), TILE_OF((q) - 1, (r) + 1), TILE_OF(q, (r) + 1)}, \
    TILE_OF((q) + ((q) == 7) - ((q) == 0), (r) + ((r) == 7) - ((r) == 0)), \
    (q) % 7 + (r) % 7 == 0}
#define AROUND_COLUMN(q) AROUND(q, 0), AROUND(q, 1), AROUND(q, 2), AROUND(q, 3), \
                         AROUND(q, 4), AROUND(q, 5), AROUND(q, 6), AROUND(q, 7)
const HbSurroundings hb_surroundings[HB_TILE_CELLS] = {
    AROUND_COLUMN(0), AROUND_COLUMN(1), AROUND_COLUMN(2), AROUND_COLUMN(3),
    AROUND_COLUMN(4), AROUND_COLUMN(5), AROUND_COLUMN(6), AROUND_COLUMN(7)};
/* clang-format on */

static HbCell corner_of_tile_at(HbCell cell) {
    return (HbCell){cell.q - (int64_t)((uint64_t)cell.q % HB_TILE_SIDE),
                    cell.r - (int64_t)((uint64_t)cell.r % HB_TILE_SIDE)};
}

static uint32_t bit_in_tile(HbCell cell) {
    return (uint32_t)cell.q % HB_TILE_SIDE * HB_TILE_SIDE + (uint32_t)cell.r % HB_TILE_SIDE;
}

HbTileCell hb_find_tile_cell(HbTiles *tiles, HbCell cell) {
    const HbCell corner = corner_of_tile_at(cell);
    const HbTile *recent = tiles->recent;
    if (!recent || recent->terrain.q != corner.q || recent->terrain.r != corner.r)
        tiles->recent = hb_hash_get(&tiles->by_corner, hb_cell_id(corner));
    return (HbTileCell){tiles->recent, bit_in_tile(cell)};
}

HbTileCell hb_find_neighbour(HbTiles *tiles, HbTileCell from, int32_t dir) {
    const HbTileCell joined = hb_joined_neighbour(from, dir);
    return joined.tile ? joined : hb_find_tile_cell(tiles, hb_neighbour(hb_axial_cell(from), dir));
}

HbStatus hb_add_tile_values(HbTiles *tiles, HbTile *tile) {
    const size_t size =
        tiles->counts_steps ? HB_TILE_CELLS * sizeof(uint32_t) : sizeof(HbTileValues);
    void *memory = tiles->spare_values;
    if (memory)
        tiles->spare_values = tiles->spare_values->next_spare;
    else
        HB_TRY(hb_pool_take(tiles->context, &tiles->pool, size, &memory));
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

HbStatus hb_read_tile_cell(HbTiles *tiles, HbCell cell, HbTileCell *found) {
    *found = hb_find_tile_cell(tiles, cell);
    if (found->tile) return HB_OK;
    HbBoard *board = tiles->board;
    const HbCell corner = corner_of_tile_at(cell);
    void *memory = NULL;
    HB_TRY(hb_pool_take(tiles->context, &tiles->pool, sizeof(HbTile) + tiles->room, &memory));
    HbTile *tile = memory;
    tile->values = NULL;
    if (board->costs.source) HB_TRY(hb_add_tile_values(tiles, tile));
    HB_TRY(hb_read_tile(board, corner, &tile->terrain, tile->values ? tile->values->real : NULL,
                        &tiles->least_cost));
    if (tile->values && !tile->terrain.passable) hb_spare_tile_values(tiles, tile);
    tile->open = tile->terrain.passable;
    tile->settled = 0;
    tile->more = NULL;
    for (int32_t dir = 0; dir < HB_OWN_TILE; dir++)
        tile->beside[dir] = NULL;
    tile->beside[HB_OWN_TILE] = tile;
    found->tile = tile;
    if (tiles->prepare) HB_TRY(tiles->prepare(tiles, tile));
    HB_TRY(hb_tick(tiles->context, 32));
    return hb_hash_put(tiles->context, &tiles->by_corner, hb_cell_id(corner), tile);
}

static void join_tiles(HbTile *tile, int32_t dir, HbTile *other) {
    tile->beside[dir] = other;
    other->beside[hb_opposite(dir)] = tile;
}

HbStatus hb_join_tile(HbTiles *tiles, HbTile *tile, int32_t dir) {
    HB_ASSERT(!tile->beside[dir]);
    const HbCell corner = hb_tile_corner(tile);
    HbTileCell other;
    HB_TRY(hb_read_tile_cell(tiles, hb_add(corner, hb_scale(hb_direction(dir), HB_TILE_SIDE)),
                             &other));
    join_tiles(tile, dir, other.tile);
    /* The two have two neighbours in common, which saves looking those up later. */
    const int32_t left = (dir + 1) % HB_DIRS;
    const int32_t right = (dir + HB_DIRS - 1) % HB_DIRS;
    if (tile->beside[left]) join_tiles(tile->beside[left], right, other.tile);
    if (tile->beside[right]) join_tiles(tile->beside[right], left, other.tile);
    return HB_OK;
}
