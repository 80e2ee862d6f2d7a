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
#include "core/search/rules/rules.h"

/* A board's rules, and views of their data. */
typedef struct HbBoard {
    HbContext *context;
    HbRules rules; /* with the ends of its links brought into the world */
    HbView blocked, walls, costs, exits, stops, heights, extra, roads, no_stop;
} HbBoard;

HbStatus hb_open_board(HbBoard *board, HbContext *context, const HbRules *rules);

/* Lets tables read ahead of a search that has no heuristic. It has settled so many cells, the last
 * of them `latest`. */
void hb_forecast_flood(HbBoard *board, HbCell start, HbCell goal, HbCell latest, int64_t cells);

/* A context for a search's own work. Its blocks count against the same budget, and hb_close_scratch
 * frees them, passing on `status`. */
static inline HbContext hb_scratch(HbContext *context) {
    return (HbContext){.host = context->host, .payer = context->payer ? context->payer : context};
}

HbStatus hb_close_scratch(HbContext *context, HbContext *scratch, HbStatus status);

/* Tiles ---------------------------------------------------------------------------------------- */

enum {
    HB_TILE_SIDE = 8,
    HB_TILE_CELLS = 64,
    /* The tiles near a tile are the one in each direction, and then itself. */
    HB_OWN_TILE = HB_DIRS,
    HB_NEAR_TILES
};

typedef struct HbTile HbTile;
struct HbTile {
    uint64_t open;    /* the cells that a step may still be offered to */
    uint64_t settled; /* those whose least total is known */
    /* NULL until needed. Each cell's cost, which a reach replaces by its total. Where every step
     * costs 1, totals are counted in `steps`, which take half the room. */
    union {
        double *values;
        uint32_t *steps;
    };
    HbTile *beside[HB_NEAR_TILES]; /* NULL until needed */
    int32_t q, r;                  /* the corner: its lowest q and r, both multiples of 8 */
    uint64_t on_board, passable;   /* it has a cost, if the board has any; and is not blocked */
    uint64_t walls[3];             /* by dir */
    uint64_t has_exit;
    uint8_t dirs[HB_TILE_CELLS]; /* of a reach: bit d for each best move in direction d */
    void *notes;                 /* whatever else the search keeps for the tile; NULL at first */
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
    double *spare_values; /* of a tile that turned out to be off the board */
    HbTile *recent;       /* the last that was found */
};

typedef struct HbTileCell {
    HbTile *tile;
    uint32_t bit;
} HbTileCell;

static inline HbCell hb_axial_cell(HbTileCell cell) {
    return (HbCell){cell.tile->q + (int32_t)(cell.bit / HB_TILE_SIDE),
                    cell.tile->r + (int32_t)(cell.bit % HB_TILE_SIDE)};
}

static inline HbCell hb_tile_corner(const HbTile *tile) {
    return (HbCell){tile->q, tile->r};
}

static inline bool hb_is_among(uint64_t cells, HbTileCell cell) {
    return cells >> cell.bit & 1;
}

/* False for a cell that has no tile. */
static inline bool hb_is_settled(HbTileCell cell) {
    return cell.tile && hb_is_among(cell.tile->settled, cell);
}

/* The cell, with no tile if that has not been read. */
HbTileCell hb_find_tile_cell(HbTiles *tiles, HbCell cell);

/* The cell, reading its tile if need be. */
HbStatus hb_read_tile_cell(HbTiles *tiles, HbCell cell, HbTileCell *found);

/* Fills a `beside` that is NULL, reading the tile there if need be. */
HbStatus hb_join_tile(HbTiles *tiles, HbTile *tile, int32_t dir);

HbStatus hb_add_tile_values(HbTiles *tiles, HbTile *tile);

/* Adds a view's members to words[dir]. */
HbStatus hb_read_tile_members(HbView *view, HbCell corner, uint64_t *words);

/* Adds a map's members to `*members`, and writes their values in the order of the bits. Lowers
 * `*least`, but not below 0, to the least of them. */
HbStatus hb_read_tile_values(HbView *view, HbCell corner, uint64_t *members, double *values,
                             double *least);

/* The cells of the list that lie in a tile. */
uint64_t hb_listed_in_tile(const HbSortedCells *list, HbCell corner);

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
    if (!(from.tile->has_exit >> from.bit & 1)) return HB_OK;
    return hb_view_get(&tiles->board->exits, hb_axial_cell(from), dir, &found, cost);
}

static inline bool hb_crosses_wall(HbTileCell from, int32_t dir, HbTileCell to) {
    const HbTileCell owner = dir < 3 ? from : to;
    return owner.tile->walls[dir % 3] >> owner.bit & 1;
}

/* What a step costs besides entering `to`; infinite if a wall or an exit forbids it. */
static inline HbStatus hb_crossing_cost(HbTiles *tiles, HbTileCell from, int32_t dir, HbTileCell to,
                                        double *cost) {
    *cost = HUGE_VAL;
    return hb_crosses_wall(from, dir, to) ? HB_OK : hb_exit_cost(tiles, from, dir, cost);
}

/* The result of a reach ------------------------------------------------------------------------ */

enum {
    HB_IS_START = 1 << 7 /* in `dirs`, alone */
};

/* Cells with their totals, in the same form from either engine. It needs the board no more. */
typedef struct HbReach {
    bool counts_steps;
    /* Of hex_nearest. A tile's `notes` then start with an HbClaim for each cell. */
    HbSortedCells sources;

    /* Sorted, each with a settled cell. Those from `first` to `end` share their q. */
    HbTile **tiles;
    size_t tile_count, first, end, next;
    uint32_t column;
    uint64_t bits; /* left in tiles[next - 1] */
} HbReach;

/* Twice (1 + the index of a cell's source), plus 1 if another source ties with it; 0 for none. */
typedef uint32_t HbClaim;

/* Gives the reach the tiles that have settled cells. */
HbStatus hb_order_tiles(const HbTiles *tiles, HbReach *reach);

bool hb_next_reached_column(HbReach *reach);

/* The settled cells in sorted order. False after the last. */
static inline bool hb_next_reached(HbReach *reach, HbTileCell *cell) {
    if (!reach->bits && !hb_next_reached_column(reach)) return false;
    *cell = (HbTileCell){reach->tiles[reach->next - 1], (uint32_t)hb_lowest_bit(reach->bits)};
    reach->bits &= reach->bits - 1;
    return true;
}

/* `facing` is 0 for a unit that has none. Infinite for a facing that was not reached. */
static inline double hb_reached_total(const HbReach *reach, HbTileCell cell, int32_t facing) {
    if (reach->counts_steps) return cell.tile->steps[cell.bit];
    return cell.tile->values[HB_TILE_CELLS * (uint32_t)facing + cell.bit];
}

/* The lowest direction of a best move into the cell, or HB_NO_DIR. */
static inline int32_t hb_reached_dir(HbTileCell cell) {
    const uint32_t dirs = cell.tile->dirs[cell.bit] % (1U << HB_DIRS);
    return dirs ? hb_lowest_bit(dirs) : HB_NO_DIR;
}

/* A source that no other beats is its own nearest, and is not tied. */
static inline HbCell hb_reached_source(const HbReach *reach, HbTileCell cell, bool *is_tied) {
    const HbClaim claim = ((const HbClaim *)cell.tile->notes)[cell.bit];
    const bool is_own = cell.tile->dirs[cell.bit] == HB_IS_START;
    *is_tied = !is_own && claim % 2;
    return is_own ? hb_axial_cell(cell) : hb_sorted_cell(&reach->sources, claim / 2 - 1);
}

#endif
