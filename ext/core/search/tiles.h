/* The tiles that a search has come near, each linked to those around it. */
#ifndef HB_CORE_TILES_H
#define HB_CORE_TILES_H

#include "core/base/hash.h"
#include "core/base/pool.h"
#include "core/search/board.h"

/* A tile's links are the tile in each direction, and then itself. */
enum {
    HB_OWN_TILE = HB_DIRS,
    HB_TILE_LINKS
};

/* For each cell of a tile, the cost of entering it; and once it is settled, its total. */
typedef union HbTileValues HbTileValues;
union HbTileValues {
    double real[HB_TILE_CELLS];
    HbTileValues *next_spare;
};

typedef struct HbTile HbTile;
struct HbTile {
    uint64_t open;    /* passable, and a move into it may yet be the cheapest */
    uint64_t settled; /* its least cost is known */
    /* NULL until needed. Where every move costs 1, the totals take half the room. */
    union {
        HbTileValues *values;
        uint32_t *steps;
    };
    HbTile *links[HB_TILE_LINKS]; /* NULL until needed */
    HbTerrain terrain;
    int8_t dirs[HB_TILE_CELLS]; /* the move that entered a settled cell; HB_NO_DIR at a start */
    union {
        uint32_t *claims; /* for hb_nearest */
        HbTile *twin;     /* the same cells in the other search of a pair; NULL until found */
    };
};

typedef struct HbTiles {
    HbBoard *board;
    bool counts_steps;
    double least_cost; /* no cell of a tile read so far costs less to enter */
    HbHash by_corner;
    HbPool pool;
    HbTileValues *spare_values; /* of tiles that have no more use for theirs */
    HbTile *recent;             /* the last that was found */
} HbTiles;

/* A cell of a tile. */
typedef struct HbTileSpot {
    HbTile *tile;
    uint32_t place;
} HbTileSpot;

static inline HbCell hb_spot_cell(HbTileSpot spot) {
    return (HbCell){spot.tile->terrain.q + (int32_t)(spot.place / HB_TILE_SIDE),
                    spot.tile->terrain.r + (int32_t)(spot.place % HB_TILE_SIDE)};
}

/* The cell's spot, with no tile if that has not been read. */
HbTileSpot hb_find_spot(HbTiles *tiles, HbCell cell);

/* The same for the neighbour of a spot. */
HbTileSpot hb_next_spot(HbTiles *tiles, HbTileSpot from, int32_t dir);

/* The cell's spot, reading its tile if need be. */
HbStatus hb_read_spot(HbTiles *tiles, HbCell cell, HbTileSpot *spot);

/* Fills a link that is NULL, reading the tile there if need be. */
HbStatus hb_link_tile(HbTiles *tiles, HbTile *tile, int32_t link);

HbStatus hb_add_tile_values(HbTiles *tiles, HbTile *tile);
void hb_spare_tile_values(HbTiles *tiles, HbTile *tile);

/* What lies around one place of a tile. Its six neighbours have six different places, even where
 * they are in different tiles, so one word can hold them all. */
typedef struct HbSurroundings {
    _Alignas(64) uint64_t places[HB_TILE_LINKS]; /* of the neighbours in each linked tile */
    uint8_t links[HB_DIRS];                      /* the tile of the neighbour in each direction */
    uint8_t side_link; /* holds those outside the own tile, except at a corner */
    bool is_corner;
} HbSurroundings;

extern const HbSurroundings hb_surroundings[HB_TILE_CELLS];

/* The neighbour of a spot; it has no tile until the two are linked. */
static inline HbTileSpot hb_linked_spot(HbTileSpot from, int32_t dir) {
    const HbCell step = hb_direction(dir);
    const uint32_t place =
        ((from.place + 8 * (uint32_t)step.q) & 070) | ((from.place + (uint32_t)step.r) & 007);
    return (HbTileSpot){from.tile->links[hb_surroundings[from.place].links[dir]], place};
}

/* The direction from one place to a neighbour's. */
static inline int32_t hb_dir_between_places(uint32_t from, uint32_t to) {
    /* In octal, the digits are the steps in q and r, modulo 8. */
    static const uint8_t dirs[HB_TILE_CELLS] = {
        [010] = 0, [017] = 1, [007] = 2, [070] = 3, [071] = 4, [001] = 5};
    return dirs[((to - (from & 070)) & 070) | ((to - from) & 007)];
}

#endif
