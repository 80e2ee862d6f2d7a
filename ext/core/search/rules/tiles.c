#include "core/search/rules/tiles.h"

static HbView open_board_view(HbContext *context, HbSource *source) {
    if (source && source->tile_memo && source->tile_memo->searches < UINT32_MAX)
        source->tile_memo->searches++;
    return hb_view(context, source);
}

HbStatus hb_open_board(HbBoard *board, HbContext *context, const HbRules *rules) {
    *board = (HbBoard){.context = context,
                       .rules = *rules,
                       .blocked = open_board_view(context, rules->blocked),
                       .walls = open_board_view(context, rules->walls),
                       .costs = open_board_view(context, rules->costs),
                       .exits = open_board_view(context, rules->exits),
                       .stops = open_board_view(context, rules->stops),
                       .heights = open_board_view(context, rules->heights),
                       .extra = open_board_view(context, rules->extra),
                       .roads = open_board_view(context, rules->roads),
                       .no_stop = open_board_view(context, rules->no_stop)};
    return hb_wrap_links(context, &board->rules);
}

/* A search that has spread as a disk will probably go on to the goal's distance. One that follows
 * a corridor or a road will not, and the cap bounds what is read in vain if it turns into one. */
void hb_forecast_flood(HbBoard *board, HbCell start, HbCell goal, HbCell latest, int64_t cells) {
    enum {
        FEWEST_CELLS_TO_JUDGE = 1024,
        MOST_GROWTH = 8
    };
    const int64_t radius = hb_distance(start, latest);
    HbForecast forecast = {0};
    if (cells >= FEWEST_CELLS_TO_JUDGE && 5 * cells >= radius * radius)
        forecast = (HbForecast){start, hb_min(hb_distance(start, goal), MOST_GROWTH * radius)};
    board->blocked.forecast = board->walls.forecast = board->costs.forecast = forecast;
    board->exits.forecast = board->stops.forecast = board->heights.forecast = forecast;
}

HbStatus hb_close_scratch(HbContext *context, HbContext *scratch, HbStatus status) {
    const int64_t unreported = scratch->work;
    hb_context_close(scratch);
    return status == HB_OK ? hb_tick(context, unreported) : status;
}

/* Reading tiles -------------------------------------------------------------------------------- */

static HbStatus cut_tile_members(HbView *view, HbCell corner, uint64_t *words) {
    const int32_t dirs = hb_kind_dirs(view->source->packed.kind);
    const int32_t shift = (int32_t)corner.r - hb_strip_start(corner.r);
    for (int32_t column = 0; column < HB_TILE_SIDE; column++) {
        const HbStrip *strips = NULL;
        HB_TRY(hb_view_window(view, (HbCell){corner.q + column, corner.r}, &strips));
        for (int32_t dir = 0; dir < dirs; dir++)
            words[dir] |= (strips[dir].bits >> shift & 0xff) << (HB_TILE_SIDE * column);
    }
    return HB_OK;
}

static HbStatus cut_tile_values(HbView *view, HbCell corner, uint64_t *members, double *values,
                                double *least) {
    const int32_t shift = (int32_t)corner.r - hb_strip_start(corner.r);
    for (int32_t column = 0; column < HB_TILE_SIDE; column++, values += HB_TILE_SIDE) {
        const HbStrip *strip = NULL;
        HB_TRY(hb_view_window(view, (HbCell){corner.q + column, corner.r}, &strip));
        const uint64_t rows = strip->bits >> shift & 0xff;
        if (!rows) continue;
        *members |= rows << (HB_TILE_SIDE * column);
        const double lowest = hb_eight_values(strip, shift, values);
        if (lowest < *least) *least = lowest > 0 ? lowest : 0;
    }
    return HB_OK;
}

/* A game makes thousands of small searches of the same tables, and cutting a tile from eight
 * windows of each takes longer than searching it. So a source that has been searched before keeps
 * its tiles.
 */
typedef struct KeptTile {
    uint64_t words[HB_DIRS];
    double least;
    double values[]; /* only in a map that has members here */
} KeptTile;

/* Gives NULL if the tile is not to be kept. */
static HbStatus find_kept_tile(HbView *view, HbCell corner, const KeptTile **found) {
    enum {
        MOST_KEPT_TILES = 1024
    };
    HbTileMemo *memo = view->source->tile_memo;
    *found = NULL;
    if (!memo || memo->searches < 2) return HB_OK;
    *found = hb_hash_get(&memo->tiles, hb_cell_id(corner));
    if (*found || memo->tiles.count >= MOST_KEPT_TILES) return HB_OK;

    KeptTile head = {.least = HUGE_VAL};
    double values[HB_TILE_CELLS] = {0};
    const bool is_map = view->source->packed.kind == HB_MAP;
    HB_TRY(is_map ? cut_tile_values(view, corner, head.words, values, &head.least)
                  : cut_tile_members(view, corner, head.words));
    const size_t size = is_map && head.words[0] ? sizeof values : 0;
    void *memory = NULL;
    HB_TRY(hb_pool_take(memo->owner, &memo->pool, sizeof head + size, &memory));
    KeptTile *kept = memcpy(memory, &head, sizeof head);
    memcpy(kept->values, values, size);
    *found = kept;
    return hb_hash_put(memo->owner, &memo->tiles, hb_cell_id(corner), kept);
}

HbStatus hb_read_tile_members(HbView *view, HbCell corner, uint64_t *words) {
    if (!view->source) return HB_OK;
    const KeptTile *kept = NULL;
    HB_TRY(find_kept_tile(view, corner, &kept));
    if (!kept) return cut_tile_members(view, corner, words);
    for (int32_t dir = 0; dir < hb_kind_dirs(view->source->packed.kind); dir++)
        words[dir] |= kept->words[dir];
    return HB_OK;
}

HbStatus hb_read_tile_values(HbView *view, HbCell corner, uint64_t *members, double *values,
                             double *least) {
    const KeptTile *kept = NULL;
    HB_TRY(find_kept_tile(view, corner, &kept));
    if (!kept) return cut_tile_values(view, corner, members, values, least);
    *members |= kept->words[0];
    *least = hb_lower(*least, kept->least);
    if (kept->words[0]) memcpy(values, kept->values, HB_TILE_CELLS * sizeof *values);
    return HB_OK;
}

/* The highest coordinate is a multiple of 8, so it is the first row or column of its tile. */
static uint64_t tile_cells_in_range(HbCell corner) {
    if (!hb_in_range(corner)) return 0;
    return (corner.q == HB_COORD_MAX ? 0xff : UINT64_MAX) &
           (corner.r == HB_COORD_MAX ? 0x0101010101010101U : UINT64_MAX);
}

uint64_t hb_listed_in_tile(const HbSortedCells *list, HbCell corner) {
    uint64_t cells = 0;
    for (int32_t column = 0; list->count && column < HB_TILE_SIDE; column++) {
        const HbCell first = {corner.q + column, corner.r};
        for (size_t i = hb_seek_listed(list, first); i < list->count; i++) {
            const uint64_t row = list->items[i].key - hb_cell_key(first);
            if (row >= HB_TILE_SIDE) break;
            cells |= hb_bit(HB_TILE_SIDE * column + (int32_t)row);
        }
    }
    return cells;
}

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
    if (!recent || recent->q != corner.q || recent->r != corner.r)
        tiles->recent = hb_hash_get(&tiles->by_corner, hb_cell_id(corner));
    return (HbTileCell){tiles->recent, bit_in_tile(cell)};
}

HbStatus hb_add_tile_values(HbTiles *tiles, HbTile *tile) {
    const size_t size = HB_TILE_CELLS * (tiles->counts_steps ? sizeof(uint32_t) : sizeof(double));
    void *memory = tiles->spare_values;
    tiles->spare_values = NULL;
    if (!memory) HB_TRY(hb_pool_take(tiles->context, &tiles->pool, size, &memory));
    if (tiles->counts_steps)
        tile->steps = memory;
    else
        tile->values = memory;
    return HB_OK;
}

/* Reads `costs`, `blocked`, `walls` and `exits`. A tile off the board takes no room for costs. */
static HbStatus read_tile(HbTiles *tiles, HbTile *tile) {
    HbBoard *board = tiles->board;
    const HbCell corner = hb_tile_corner(tile);
    uint64_t blocked = 0;
    uint64_t exits[HB_DIRS] = {0};
    if (board->costs.source) {
        HB_TRY(hb_add_tile_values(tiles, tile));
        HB_TRY(hb_read_tile_values(&board->costs, corner, &tile->on_board, tile->values,
                                   &tiles->least_cost));
        if (!tile->on_board) {
            tiles->spare_values = tile->values;
            tile->values = NULL;
        }
    } else {
        tile->on_board = tile_cells_in_range(corner);
    }
    if (tile->on_board) HB_TRY(hb_read_tile_members(&board->blocked, corner, &blocked));
    HB_TRY(hb_read_tile_members(&board->walls, corner, tile->walls));
    HB_TRY(hb_read_tile_members(&board->exits, corner, exits));
    tile->open = tile->passable = tile->on_board & ~blocked;
    for (int32_t dir = 0; dir < HB_DIRS; dir++)
        tile->has_exit |= exits[dir];
    return HB_OK;
}

HbStatus hb_read_tile_cell(HbTiles *tiles, HbCell cell, HbTileCell *found) {
    *found = hb_find_tile_cell(tiles, cell);
    if (found->tile) return HB_OK;
    const HbCell corner = corner_of_tile_at(cell);
    void *memory = NULL;
    HB_TRY(hb_pool_take(tiles->context, &tiles->pool, sizeof(HbTile) + tiles->room, &memory));
    HbTile *tile = found->tile = memory;
    *tile = (HbTile){.beside[HB_OWN_TILE] = tile, .q = (int32_t)corner.q, .r = (int32_t)corner.r};
    HB_TRY(read_tile(tiles, tile));
    if (tiles->prepare) HB_TRY(tiles->prepare(tiles, tile));
    HB_TRY(hb_tick(tiles->context, 32));
    return hb_hash_put(tiles->context, &tiles->by_corner, hb_cell_id(corner), tile);
}

/* Neighbours ----------------------------------------------------------------------------------- */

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

/* The result of a reach ------------------------------------------------------------------------ */

HbStatus hb_order_tiles(const HbTiles *tiles, HbReach *reach) {
    HbContext *context = tiles->context;
    const HbHash *hash = &tiles->by_corner;
    HbPairs corners = {.capacity = hash->count};
    HB_TRY(hb_resize(context, &corners.items, corners.capacity, sizeof *corners.items));
    for (size_t slot = 0; slot < hash->capacity; slot++) {
        if (hash->slots[slot].value)
            corners.items[corners.count++] = (HbPair){hb_sort_key(hash->slots[slot].key), slot};
        HB_TRY(hb_tick(context, 1));
    }
    HB_TRY(hb_sort_pairs(context, corners.items, corners.count));
    reach->counts_steps = tiles->counts_steps;
    reach->column = HB_TILE_SIDE - 1;
    HB_TRY(HB_NEW(context, reach->tiles, corners.count));
    for (size_t i = 0; i < corners.count; i++) {
        HbTile *tile = hash->slots[corners.items[i].value].value;
        if (tile->settled) reach->tiles[reach->tile_count++] = tile;
        HB_TRY(hb_tick(context, 4));
    }
    hb_free(context, corners.items);
    return HB_OK;
}

bool hb_next_reached_column(HbReach *reach) {
    if (!reach->tile_count) return false;
    while (!reach->bits) {
        if (reach->next == reach->end) {
            if (reach->column == HB_TILE_SIDE - 1) {
                if (reach->end == reach->tile_count) return false;
                reach->first = reach->end;
                while (reach->end < reach->tile_count &&
                       reach->tiles[reach->end]->q == reach->tiles[reach->first]->q)
                    reach->end++;
            }
            reach->column = (reach->column + 1) % HB_TILE_SIDE;
            reach->next = reach->first;
        }
        const uint64_t column = (uint64_t)0xff << (HB_TILE_SIDE * reach->column);
        reach->bits = reach->tiles[reach->next++]->settled & column;
    }
    return true;
}
