/* The part of a board that a search has come near, in tiles of 8 by 8 cells.
 *
 * A tile is read when the search first looks into it, and is then found by a hash of its corner.
 * It also points to the six tiles beside it, so that a step never needs the hash. A set of a tile's
 * cells is one word, with this bit for each cell (in octal, so that the digits are dq and dr):
 *
 *       dq = 0  1  2     7
 *     dr = 0  00 10 20 .. 70           the neighbours of 11 are 21 20 10 01 02 12
 *          1   01 11 21 .. 71          those of 71 are 70 61 62 72,
 *          2    02 12 22 .. 72           and 01 00 in the tile beside it
 *          7      07 17 27 .. 77
 *
 * A cell's six neighbours always have six different bits, even where they lie in different tiles.
 * So one word holds them all, and a few masks find those that are still open. */
#ifndef HB_CORE_TILES_H
#define HB_CORE_TILES_H

#include "core/base/hash.h"
#include "core/base/pool.h"
#include "core/search/rules/board.h"

/* The tiles near a tile are the one in each direction, and then itself. */
enum {
    HB_OWN_TILE = HB_DIRS,
    HB_NEAR_TILES
};

/* For each cell of a tile, the cost of entering it. The tile searches put its total there later. */
typedef union HbTileValues HbTileValues;
union HbTileValues {
    double real[HB_TILE_CELLS];
    HbTileValues *next_spare;
};

typedef struct HbTile HbTile;
struct HbTile {
    uint64_t open;    /* passable, and a step into it may yet be the cheapest */
    uint64_t settled; /* its least cost is known */
    /* NULL until needed. Where every move costs 1, the totals take half the room. */
    union {
        HbTileValues *values;
        uint32_t *steps;
    };
    HbTile *beside[HB_NEAR_TILES]; /* NULL until needed */
    HbTerrain terrain;
    int8_t dirs[HB_TILE_CELLS]; /* the step that entered a settled cell; HB_NO_DIR at a start */
    void *more;                 /* whatever else the search keeps for the tile; NULL at first */
};

typedef struct HbTiles HbTiles;
struct HbTiles {
    HbContext *context; /* holds the tiles, and may close before the board's */
    HbBoard *board;
    HbStatus (*prepare)(HbTiles *tiles, HbTile *tile); /* sees each new tile, unless NULL */
    size_t room; /* bytes that follow each tile, for `prepare` to fill */
    bool counts_steps;
    double least_cost; /* no cell of a tile read so far costs less to enter */
    HbHash by_corner;
    HbPool pool;
    HbTileValues *spare_values; /* of tiles that have no more use for theirs */
    HbTile *recent;             /* the last that was found */
};

typedef struct HbTileCell {
    HbTile *tile;
    uint32_t bit;
} HbTileCell;

static inline HbCell hb_axial_cell(HbTileCell cell) {
    return (HbCell){cell.tile->terrain.q + (int32_t)(cell.bit / HB_TILE_SIDE),
                    cell.tile->terrain.r + (int32_t)(cell.bit % HB_TILE_SIDE)};
}

static inline HbCell hb_tile_corner(const HbTile *tile) {
    return (HbCell){tile->terrain.q, tile->terrain.r};
}

static inline bool hb_is_open(HbTileCell cell) {
    return cell.tile->open >> cell.bit & 1;
}

static inline void hb_close_cell(HbTileCell cell) {
    cell.tile->open &= ~hb_bit((int32_t)cell.bit);
}

/* False for a cell that has no tile. */
static inline bool hb_is_settled(HbTileCell cell) {
    return cell.tile && cell.tile->settled >> cell.bit & 1;
}

static inline void hb_mark_settled(HbTileCell cell, int32_t dir) {
    cell.tile->settled |= hb_bit((int32_t)cell.bit);
    cell.tile->dirs[cell.bit] = (int8_t)dir;
}

static inline int32_t hb_entered_by(HbTileCell cell) {
    return cell.tile->dirs[cell.bit];
}

/* The cell, with no tile if that has not been read. */
HbTileCell hb_find_tile_cell(HbTiles *tiles, HbCell cell);

/* The same for a neighbour. */
HbTileCell hb_find_neighbour(HbTiles *tiles, HbTileCell from, int32_t dir);

/* The cell, reading its tile if need be. */
HbStatus hb_read_tile_cell(HbTiles *tiles, HbCell cell, HbTileCell *found);

/* Fills a `beside` that is NULL, reading the tile there if need be. */
HbStatus hb_join_tile(HbTiles *tiles, HbTile *tile, int32_t dir);

HbStatus hb_add_tile_values(HbTiles *tiles, HbTile *tile);
void hb_spare_tile_values(HbTiles *tiles, HbTile *tile);

/* Neighbours ----------------------------------------------------------------------------------- */

/* What lies around one cell of a tile. */
typedef struct HbSurroundings {
    _Alignas(64) uint64_t cells[HB_NEAR_TILES]; /* the neighbours in each near tile */
    uint8_t tiles[HB_DIRS]; /* the near tile of the neighbour in each direction */
    uint8_t side_tile;      /* holds those outside the own tile, except at a corner */
    bool is_corner;
} HbSurroundings;

extern const HbSurroundings hb_surroundings[HB_TILE_CELLS];

/* A neighbour; it has no tile until the two are joined. */
static inline HbTileCell hb_joined_neighbour(HbTileCell from, int32_t dir) {
    const HbCell step = hb_direction(dir);
    const uint32_t bit =
        ((from.bit + 8 * (uint32_t)step.q) & 070) | ((from.bit + (uint32_t)step.r) & 007);
    return (HbTileCell){from.tile->beside[hb_surroundings[from.bit].tiles[dir]], bit};
}

/* The same for the neighbour that has this bit, whose direction it gives. */
static inline HbTileCell hb_neighbour_at_bit(HbTileCell from, uint32_t bit, int32_t *dir) {
    /* In octal, the digits are the steps in q and r, modulo 8. */
    static const uint8_t dirs[HB_TILE_CELLS] = {
        [010] = 0, [017] = 1, [007] = 2, [070] = 3, [071] = 4, [001] = 5};
    *dir = dirs[((bit - (from.bit & 070)) & 070) | ((bit - from.bit) & 007)];
    return (HbTileCell){from.tile->beside[hb_surroundings[from.bit].tiles[*dir]], bit};
}

static HB_ALWAYS_INLINE HbStatus hb_add_open_beside(HbTiles *tiles, HbTile *tile, int32_t dir,
                                                    uint64_t wanted, bool closes, uint64_t *bits) {
    if (!tile->beside[dir]) HB_TRY(hb_join_tile(tiles, tile, dir));
    HbTile *other = tile->beside[dir];
    *bits |= other->open & wanted;
    if (closes) other->open &= ~wanted;
    return HB_OK;
}

/* The bits of a cell's open neighbours, which it `closes` if asked to. Joins all their tiles. */
static HB_ALWAYS_INLINE HbStatus hb_find_open_neighbours(HbTiles *tiles, HbTileCell cell,
                                                         bool closes, uint64_t *bits) {
    const HbSurroundings *around = &hb_surroundings[cell.bit];
    *bits = cell.tile->open & around->cells[HB_OWN_TILE];
    if (closes) cell.tile->open ^= *bits;
    if (!around->is_corner)
        return hb_add_open_beside(tiles, cell.tile, around->side_tile,
                                  around->cells[around->side_tile], closes, bits);
    for (int32_t dir = 0; dir < HB_DIRS; dir++)
        if (around->cells[dir])
            HB_TRY(hb_add_open_beside(tiles, cell.tile, dir, around->cells[dir], closes, bits));
    return HB_OK;
}

/* Walls and exits ------------------------------------------------------------------------------ */

static inline HbStatus hb_exit_cost(HbTiles *tiles, HbTileCell from, int32_t dir, double *cost) {
    bool found = false;
    *cost = 0;
    if (!(from.tile->terrain.has_exit >> from.bit & 1)) return HB_OK;
    return hb_view_get(&tiles->board->exits, hb_axial_cell(from), dir, &found, cost);
}

static inline bool hb_crosses_wall(HbTileCell from, int32_t dir, HbTileCell to) {
    const HbTileCell owner = dir < 3 ? from : to;
    return owner.tile->terrain.walls[dir % 3] >> owner.bit & 1;
}

/* What a step costs besides entering `to`; infinite if a wall or an exit forbids it. */
static inline HbStatus hb_crossing_cost(HbTiles *tiles, HbTileCell from, int32_t dir, HbTileCell to,
                                        double *cost) {
    *cost = HUGE_VAL;
    return hb_crosses_wall(from, dir, to) ? HB_OK : hb_exit_cost(tiles, from, dir, cost);
}

#endif
