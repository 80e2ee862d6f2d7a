/* A minefield: a rectangle of tiles, and the moves that its grid allows. */
#ifndef HB_MINEFIELD_FIELD_H
#define HB_MINEFIELD_FIELD_H

#include "core/base/context.h"

/* Each tile is its own character in the text. */
typedef enum HbMineTile {
    HB_MINE_WALL = '+',
    HB_MINE_SAFE = '0',
    HB_MINE_MINE = '*',
    HB_MINE_HOLE = '#',
    HB_MINE_UNKNOWN = '?',
    HB_MINE_ROBOT = 'R',
    HB_MINE_EXIT = ' '
} HbMineTile;

#define HB_MINE_TILE_LIST "+ 0 * # ? R or a space"

enum {
    HB_MINE_NOWHERE = -1,
    HB_MINE_MAX_MOVES = 6
};

/* A tile's position is its index, y * width + x. */
typedef struct HbMinefield {
    int32_t width, height;
    int32_t entrance; /* the position of the R */
    char *tiles;      /* by position */
} HbMinefield;

typedef enum HbMineGridKind {
    HB_MINE_SQUARE,
    HB_MINE_HEX
} HbMineGridKind;

typedef struct HbMineMove {
    char key;
    int32_t dx[2]; /* from an even row, and from an odd one */
    int32_t dy;
} HbMineMove;

typedef struct HbMineGrid {
    HbMineGridKind kind;
    const char *key_list; /* for messages */
    int32_t move_count;
    HbMineMove moves[HB_MINE_MAX_MOVES];
} HbMineGrid;

/* Both are indexed by HbMineGridKind. The names end with NULL. */
extern const char *const hb_mine_grid_names[];
extern const HbMineGrid hb_mine_grids[];

static inline bool hb_mine_is_ground(char tile) {
    return tile == HB_MINE_SAFE || tile == HB_MINE_MINE || tile == HB_MINE_HOLE ||
           tile == HB_MINE_UNKNOWN;
}

static inline bool hb_mine_is_tile(char tile) {
    return hb_mine_is_ground(tile) || tile == HB_MINE_WALL || tile == HB_MINE_ROBOT ||
           tile == HB_MINE_EXIT;
}

static inline int32_t hb_mine_area(const HbMinefield *field) {
    return field->width * field->height;
}

/* The position that a move leads to, or HB_MINE_NOWHERE past the rim. */
static inline int32_t hb_mine_beside(const HbMinefield *field, int32_t position,
                                     const HbMineMove *move) {
    const int32_t row = position / field->width;
    const int32_t x = position % field->width + move->dx[row & 1];
    const int32_t y = row + move->dy;
    const bool inside = x >= 0 && x < field->width && y >= 0 && y < field->height;
    return inside ? y * field->width + x : HB_MINE_NOWHERE;
}

/* HB_LIMIT if a field may not be this large. */
HbStatus hb_mine_check_size(HbContext *context, uint64_t width, uint64_t height);

/* A field of one tile throughout, with no entrance yet. */
HbStatus hb_mine_fill(HbContext *context, uint64_t width, uint64_t height, HbMineTile tile,
                      HbMinefield *field);

/* Sets `entrance`. An error unless exactly one tile is an R. */
HbStatus hb_mine_find_entrance(HbContext *context, HbMinefield *field);

/* That much safe ground inside a wall, with an entrance and an exit at opposite corners. */
HbStatus hb_mine_new(HbContext *context, int64_t width, int64_t height, HbMinefield *field);

#endif
