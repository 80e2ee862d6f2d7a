/* A renderer smooths each shape's border on its own, by blending it with what is already there. So
 * the page shows through where two cells meet, and the colour drawn last gets more than its share.
 * Large cells hide that under a thin white line. Small ones turn smoothing off (crispEdges): every
 * pixel then takes the colour of the one cell under its centre, whatever the order.
 *
 * Cairo, which librsvg and Inkscape draw with, then fills any gap of one pixel within a path,
 * unless all its sides are level or upright. So the smallest cells are drawn as bricks. */
#include "draw/svg_cells.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* Joined cells --------------------------------------------------------------------------------- */

/* Cells drawn as the outlines of areas of one colour.
 *
 * The board is cut into blocks of 256 by 256 cells. The cells of one colour in one block are marked
 * in an array, and each ring of sides between marked and unmarked cells is walked once. A hole is
 * walked the other way round, so it needs no more than to be in the same path. The blocks bound the
 * array, and the length of a path. */

/* A brick is a cell with its two points flattened, which leaves its centre, area and neighbours.
 *
 *      / \ / \        ___ ___
 *     |   |   |      |   |   |
 *      \ / \ / \     |___|___|_
 *       |   |   |      |   |   |
 *        \ / \ /       |___|___|
 */
typedef enum CellShape {
    SHAPE_HEXAGON,
    SHAPE_BRICK
} CellShape;

enum {
    JOIN_BLOCK_BITS = 8,
    JOIN_BLOCK = 1 << JOIN_BLOCK_BITS,
    JOIN_STRIDE = JOIN_BLOCK + 2,          /* with an unmarked rim */
    JOIN_AXIS_BITS = 26 - JOIN_BLOCK_BITS, /* that number the blocks along q or r */
    JOIN_MARKED = 1 << HB_DIRS,            /* bits 0 to 5 say which sides have been walked */
    JOIN_PATH_BYTES = 20000                /* after which a path takes no more blocks */
};

/* Path data is in the largest unit in which every corner is whole. */
typedef struct JoinedAxis {
    int64_t unit;
    int64_t zero; /* in board units; a flattened axis has its lines half a unit past this */
    bool flattened;
} JoinedAxis;

typedef struct CellJoiner {
    const HbPen *pen;
    CellShape shape;
    JoinedAxis x, y;
    uint8_t *flags; /* JOIN_STRIDE by JOIN_STRIDE */
    int64_t neighbour_offsets[HB_DIRS];
    HbBoardPoint sides[HB_DIRS]; /* the way from corner `dir` to the next */
    char side_texts[HB_DIRS][8];
    HbBoardPoint at; /* where the path stands */
} CellJoiner;

/* `step` is the board's, and `centre` any cell's. Rows of cells are three short steps apart. */
static JoinedAxis joined_axis(CellShape shape, int64_t step, int64_t centre) {
    if (shape == SHAPE_HEXAGON || step == HB_BOARD_HALF_WIDTH) return (JoinedAxis){.unit = step};
    return (JoinedAxis){3 * step, hb_floor_mod(centre, 3 * step), .flattened = true};
}

static HbShortText joined_axis_start(JoinedAxis axis) {
    return hb_real_text((double)axis.zero + (axis.flattened ? (double)axis.unit / 2 : 0));
}

static HbBoardPoint joined_corner(const CellJoiner *joiner, HbCell cell, int32_t corner) {
    const HbBoardPoint point = hb_board_corner(joiner->pen->board, cell, corner);
    return (HbBoardPoint){hb_floor_div(point.x - joiner->x.zero, joiner->x.unit),
                          hb_floor_div(point.y - joiner->y.zero, joiner->y.unit)};
}

static HbStatus start_joiner(const HbPen *pen, CellShape shape, CellJoiner *joiner) {
    const HbCell cell = {0, 0};
    const HbBoardPoint step = hb_board_steps(pen->board),
                       centre = hb_board_centre(pen->board, cell);
    *joiner = (CellJoiner){pen, shape, joined_axis(shape, step.x, centre.x),
                           .y = joined_axis(shape, step.y, centre.y)};
    for (int32_t dir = 0; dir < HB_DIRS; dir++) {
        const HbBoardPoint from = joined_corner(joiner, cell, dir);
        const HbBoardPoint to = joined_corner(joiner, cell, dir + 1);
        const int x = (int)(to.x - from.x), y = (int)(to.y - from.y);
        char *text = joiner->side_texts[dir];
        /* A minus sign parts two numbers as well as a space does. */
        if (shape == SHAPE_HEXAGON)
            (void)snprintf(text, sizeof joiner->side_texts[dir], "% d% d", x, y);
        else
            (void)snprintf(text, sizeof joiner->side_texts[dir], "%c%d", x ? 'h' : 'v', x + y);
        joiner->sides[dir] = (HbBoardPoint){x, y};
        joiner->neighbour_offsets[dir] = hb_direction(dir).q * JOIN_STRIDE + hb_direction(dir).r;
    }
    return HB_NEW(pen->context, joiner->flags, (uint64_t)JOIN_STRIDE * JOIN_STRIDE);
}

/* A coordinate counted from the rim of the range, so that it is never negative. */
static uint64_t from_rim(int64_t coordinate) {
    return (uint64_t)(coordinate + HB_COORD_MAX);
}

static uint8_t *flags_of(const CellJoiner *joiner, HbCell cell) {
    return joiner->flags + (from_rim(cell.q) % JOIN_BLOCK + 1) * JOIN_STRIDE +
           from_rim(cell.r) % JOIN_BLOCK + 1;
}

/* `count` sides that run the same way. Only bricks have more than one in line. */
static HbStatus append_joined_sides(const CellJoiner *joiner, int32_t dir, int64_t count) {
    const HbPen *pen = joiner->pen;
    const char *text = joiner->side_texts[dir];
    if (count == 1) return hb_append_text(pen->context, pen->svg, text);
    return hb_append_format(pen->context, pen->svg, "%c%" PRId64, text[0],
                            count * (joiner->sides[dir].x + joiner->sides[dir].y));
}

/* Walks from a side of a marked cell until it comes back, and leaves the last stretch to 'z'. */
static HbStatus append_joined_ring(CellJoiner *joiner, HbCell cell, int32_t dir) {
    const HbPen *pen = joiner->pen;
    const HbBoardPoint start = joined_corner(joiner, cell, dir);
    HB_TRY(hb_append_path_step(pen, 'm',
                               (HbBoardPoint){start.x - joiner->at.x, start.y - joiner->at.y}));
    joiner->at = start;
    uint8_t *flags = flags_of(joiner, cell);
    for (int64_t in_line = 1;; in_line++) {
        HB_TRY(hb_tick(pen->context, 1));
        const int32_t walked = dir;
        *flags |= (uint8_t)(1U << dir);
        /* Go on round this cell, unless the next side has a marked cell behind it. */
        dir = (dir + 1) % HB_DIRS;
        if (flags[joiner->neighbour_offsets[dir]]) {
            flags += joiner->neighbour_offsets[dir];
            dir = (dir + HB_DIRS - 2) % HB_DIRS;
        }
        if (*flags >> dir & 1) return hb_append_text(pen->context, pen->svg, "z");
        const HbBoardPoint last = joiner->sides[walked], next = joiner->sides[dir];
        if (last.x == next.x && last.y == next.y) continue;
        HB_TRY(append_joined_sides(joiner, walked, in_line));
        in_line = 0;
    }
}

/* The marks share a colour and a block. */
static HbStatus append_joined_block(CellJoiner *joiner, const HbPair *marks, size_t count) {
    for (size_t i = 0; i < count; i++)
        *flags_of(joiner, hb_id_mark(marks[i].value).cell) = JOIN_MARKED;
    for (size_t i = 0; i < count; i++) {
        HB_TRY(hb_tick(joiner->pen->context, 4));
        const HbCell cell = hb_id_mark(marks[i].value).cell;
        const uint8_t *flags = flags_of(joiner, cell);
        for (int32_t dir = 0; dir < HB_DIRS; dir++)
            if (!flags[joiner->neighbour_offsets[dir]] && !(*flags >> dir & 1))
                HB_TRY(append_joined_ring(joiner, cell, dir));
    }
    for (size_t i = 0; i < count; i++)
        *flags_of(joiner, hb_id_mark(marks[i].value).cell) = 0;
    return HB_OK;
}

/* Each key becomes the colour followed by the block. */
static HbStatus sort_by_colour_and_block(HbContext *context, HbPairs *marks) {
    for (size_t i = 0; i < marks->count; i++) {
        HB_TRY(hb_tick(context, 1));
        HbPair *mark = &marks->items[i];
        const HbCell cell = hb_id_mark(mark->value).cell;
        mark->key = mark->key << JOIN_AXIS_BITS | from_rim(cell.q) / JOIN_BLOCK;
        mark->key = mark->key << JOIN_AXIS_BITS | from_rim(cell.r) / JOIN_BLOCK;
    }
    return hb_sort_pairs(context, marks->items, marks->count);
}

static HbColour joined_colour(HbPair mark) {
    return (HbColour)(mark.key >> 2 * JOIN_AXIS_BITS);
}

/* One path, of the blocks from mark `*next` on that have its colour and fit. */
static HbStatus append_joined_path(CellJoiner *joiner, const HbPairs *marks, size_t *next) {
    const HbPen *pen = joiner->pen;
    const HbColour colour = joined_colour(marks->items[*next]);
    const size_t full = pen->svg->count + JOIN_PATH_BYTES;
    HB_TRY(hb_open_path(pen, colour, HB_PAINT_FILL));
    joiner->at = (HbBoardPoint){0, 0};
    do {
        const size_t first = *next;
        while (*next < marks->count && marks->items[*next].key == marks->items[first].key)
            ++*next;
        HB_TRY(append_joined_block(joiner, marks->items + first, *next - first));
    } while (*next < marks->count && joined_colour(marks->items[*next]) == colour &&
             pen->svg->count < full);
    return hb_append_text(pen->context, pen->svg, "\"/>\n");
}

/* Fills exactly what the layer's cells would one by one, in bytes that follow the length of the
 * borders between colours. */
static HbStatus append_joined_cells(const HbPen *pen, CellShape shape) {
    CellJoiner joiner;
    HbPairs marks = {0};
    HB_TRY(start_joiner(pen, shape, &joiner));
    HB_TRY(hb_list_coloured_marks(pen, &marks));
    HB_TRY(sort_by_colour_and_block(pen->context, &marks));
    HB_TRY(hb_append_format(pen->context, pen->svg,
                            "<g transform=\"matrix(%" PRId64 " 0 0 %" PRId64 " %s %s)\">\n",
                            joiner.x.unit, joiner.y.unit, joined_axis_start(joiner.x).text,
                            joined_axis_start(joiner.y).text));
    for (size_t next = 0; next < marks.count;)
        HB_TRY(append_joined_path(&joiner, &marks, &next));
    hb_free(pen->context, marks.items);
    hb_free(pen->context, joiner.flags);
    return hb_append_text(pen->context, pen->svg, "</g>\n");
}

/* Choosing by size ----------------------------------------------------------------------------- */

/* In page units. */
enum {
    SMALLEST_LINED_SIDE = 10,
    WIDEST_DOT = 2,
    THINNEST_BOARD = 8 /* a thinner one counts as this thick, when room is found for dots */
};

#define CELL_LINE_WIDTH 0.8  /* in board units */
#define SMALLEST_HEXAGON 2.0 /* its side, in pixels */
#define DOTS_SHARE 0.02      /* of the board, for all of a layer's dots together */

/* How much wider than they are to draw cells, in board units, so that a few specks on a vast board
 * can be seen. It is 0 or less unless they are both tiny and few. */
static double dot_growth(const HbPen *pen) {
    const HbSvgBoard *board = pen->board;
    const double thinnest = THINNEST_BOARD / board->unit;
    const double area =
        fmax((double)board->extent.x, thinnest) * fmax((double)board->extent.y, thinnest);
    const double room = sqrt(DOTS_SHARE * area / (double)pen->layer->layer.count);
    return fmin(room, WIDEST_DOT / board->unit) - 2 * HB_BOARD_SIDE;
}

static HbStatus draw_small_cells(const HbPen *pen) {
    const double growth = dot_growth(pen);
    const double side = pen->board->unit * pen->board->zoom * HB_BOARD_SIDE;
    const CellShape shape = side < SMALLEST_HEXAGON ? SHAPE_BRICK : SHAPE_HEXAGON;
    if (growth <= 0)
        return pen->layer->layer.style.hover ? hb_append_mark_paths(pen, HB_PAINT_FILL, 0)
                                             : append_joined_cells(pen, shape);
    HB_TRY(hb_open_stroke_group(pen, HB_WHITE, growth));
    HB_TRY(hb_append_mark_paths(pen, HB_PAINT_BOTH, growth));
    return hb_append_text(pen->context, pen->svg, "</g>\n");
}

HbStatus hb_draw_cells(const HbPen *pen) {
    if (pen->board->unit * HB_BOARD_SIDE >= SMALLEST_LINED_SIDE) {
        HB_TRY(hb_open_stroke_group(pen, HB_WHITE, CELL_LINE_WIDTH));
        HB_TRY(hb_append_mark_paths(pen, HB_PAINT_FILL, 0));
    } else {
        HB_TRY(hb_append_text(pen->context, pen->svg, "<g shape-rendering=\"crispEdges\">\n"));
        HB_TRY(draw_small_cells(pen));
    }
    return hb_append_text(pen->context, pen->svg, "</g>\n");
}
