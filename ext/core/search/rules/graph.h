/* A board as a graph. Every rule that says which moves there are, and what they cost, is applied in
 * graph.c, so a search that goes by it serves them all.
 *
 * A *node* is a cell and a state. The state is the unit's facing, or always 0 where it has none.
 * With `per_turn`, a place where the unit may not stay has a node of its own for each turn in which
 * it is crossed: a unit that comes later, but earlier in its turn, may get further. */
#ifndef HB_CORE_GRAPH_H
#define HB_CORE_GRAPH_H

#include "core/search/rules/tiles.h"

enum {
    HB_MOST_STATES = HB_DIRS
};

typedef struct HbGraphNode {
    HbTile *tile;
    uint32_t index;    /* HB_TILE_CELLS * state + the cell's bit */
    uint32_t crossing; /* 0, or 1 + its place in the graph's `crossings` */
} HbGraphNode;

typedef enum HbMoveKind {
    HB_STEP,
    HB_STRIDE,
    HB_LINK,
    HB_PIVOT
} HbMoveKind;

typedef struct HbMove {
    HbGraphNode to; /* where the search comes to, which going backward is where the move starts */
    double total;   /* once it is there; infinite if that overflows */
    double cost;
    int32_t dir; /* in which the unit moves; HB_NO_DIR unless that is to a neighbour */
    HbMoveKind kind;
} HbMove;

/* The node of one turn's crossing. */
typedef struct HbCrossing HbCrossing;
struct HbCrossing {
    HbGraphNode node;
    double turn, total;
    bool is_settled;
    HbCrossing *next; /* of the same cell and state */
};

/* What follows each tile of a graph. */
typedef struct HbGraphTile {
    uint64_t stops, no_stop, roads, has_link, has_height, has_extra;
    uint64_t outside; /* of the world. These cells are open, and stand for their copies in it. */
    uint64_t origins; /* cells that a route may start on, though they are impassable */
    const double *costs;
    double *heights, *extra;
    uint16_t *stances; /* with a footprint, what is known of each node's */

    /* The rest is the search's, and starts as 0 but for the totals, which start infinite. */
    uint32_t *counts;
    HbTile *twin;
    uint32_t twin_revision;
    uint64_t settled[HB_MOST_STATES];
    double totals[]; /* for each state, one for each cell */
} HbGraphTile;

typedef struct HbGraphKind {
    bool has_facing;
    /* Moves are followed from their ends to their starts. The points that a unit has left are then
     * not known, so with `per_turn` a total is a sum of hb_least_charge, with this `counted`. */
    bool is_backward;
    double counted;

    /* Where the unit stands at first, if there is just one. Otherwise a route may start anywhere
     * that is passable, or listed in `origins`. */
    bool has_start;
    HbCell start;
    int32_t facing; /* 0 without facing */
    const HbSortedCells *origins;

    /* These two keep a search of an endless board from spreading for ever at one total. */
    double free_price; /* stands for a cost of 0 */
    bool always_rises; /* a cost that a huge total would swallow gives the next REAL */
} HbGraphKind;

/* A cell of the footprint at facing 0, and a bit for each side of it that touches another. */
typedef struct HbFootprintCell {
    HbCell offset;
    uint32_t inner_sides;
} HbFootprintCell;

typedef struct HbGraph {
    HbTiles tiles; /* first, so that a graph can be found from it */
    HbGraphKind kind;
    int32_t states;
    bool has_simple_steps; /* a step costs just what the cell entered does */
    /* A step adds at least the cost of the cell entered, or one of these if it is less: from a cell
     * without a road, and from one with. */
    double cost_caps[2];
    HB_ARRAY(HbMove) moves; /* the last that were listed */
    HB_ARRAY(HbFootprintCell) footprint;
    HbSortedCells covered; /* by the footprint at the start */
    HB_ARRAY(HbCrossing *) crossings;
    HbHash first_crossings; /* by cell and state */
} HbGraph;

/* The graph's memory is the context's. */
HbStatus hb_open_graph(HbGraph *graph, HbContext *context, HbBoard *board, HbGraphKind kind);

static inline HbTileCell hb_node_cell(HbGraphNode node) {
    return (HbTileCell){node.tile, node.index % HB_TILE_CELLS};
}

static inline int32_t hb_node_state(HbGraphNode node) {
    return (int32_t)(node.index / HB_TILE_CELLS);
}

static inline HbGraphNode hb_node(HbTileCell cell, int32_t state) {
    return (HbGraphNode){cell.tile, HB_TILE_CELLS * (uint32_t)state + cell.bit, 0};
}

static inline bool hb_same_node(HbGraphNode a, HbGraphNode b) {
    return a.tile == b.tile && a.index == b.index && a.crossing == b.crossing;
}

static inline HbGraphTile *hb_graph_tile(HbTile *tile) {
    return (HbGraphTile *)(tile + 1);
}

/* Where a search keeps the least total that it has found for a node. */
static inline double *hb_node_total(const HbGraph *graph, HbGraphNode node) {
    HB_ASSERT(hb_node_state(node) < graph->states);
    if (node.crossing) return &graph->crossings.items[node.crossing - 1]->total;
    return &hb_graph_tile(node.tile)->totals[node.index];
}

/* The cell is in the world, and the state is below graph->states. */
HbStatus hb_read_node(HbGraph *graph, HbCell cell, int32_t state, HbGraphNode *node);

/* Zeroed memory with `size` bytes for each node of a tile. */
HbStatus hb_take_node_array(HbGraph *graph, size_t size, void **array);

/* `size` bytes of the caller's own for a node that is no crossing, zeroed at first. Every call for
 * one graph gives the same size. */
static inline HbStatus hb_node_notes(HbGraph *graph, HbGraphNode node, size_t size, void **notes) {
    if (!node.tile->notes) HB_TRY(hb_take_node_array(graph, size, &node.tile->notes));
    *notes = (char *)node.tile->notes + size * node.index;
    return HB_OK;
}

/* What holds for a unit at a node. Bits 0 to 5 are the directions in which a wall is in the way of
 * its footprint. */
typedef uint32_t HbStance;
enum {
    HB_HAS_ROOM = 1 << 6,
    HB_IS_STOPPED = 1 << 7,
    HB_PIVOTS_INTO_STOP = 1 << 8, /* a cell other than its own is one of `stops` */
    HB_CANNOT_STAY = 1 << 9,
    HB_STANCE_IS_KNOWN = 1 << 10
};

HbStatus hb_read_stance(HbGraph *graph, HbGraphNode node, HbStance *stance);

/* A margin for hb_list_moves that keeps every move that ties with the best. */
static inline double hb_tie_margin(double total) {
    return 2 * HB_ROUNDING * fabs(total) + 1e-300;
}

/* Fills graph->moves with those from a node, for a search that has come there at `total`. A step
 * may be left out if it comes `margin` or more after the total that its node has. Where the node
 * `is_source`, it can be left whatever is on it. */
HbStatus hb_list_moves(HbGraph *graph, HbGraphNode from, double total, double margin,
                       bool is_source);

/* For tracing a route in a forward graph that has a start. Lists the moves that end at a node's
 * cell and state, each with its cost. None of their nodes is a crossing. */
HbStatus hb_list_moves_into(HbGraph *graph, HbGraphNode node);

/* Lists what comes of making one such move, from a node at `total` into the cell and state of `to`:
 * nothing if no turn allows it, and two crossings if it may be made in this turn or the next. */
HbStatus hb_make_move(HbGraph *graph, HbGraphNode from, double total, HbGraphNode to,
                      const HbMove *move);

/* The node of that cell and state in a turn, which is the node itself unless it has crossings. It
 * has no tile if the search has not crossed there in that turn. */
HbGraphNode hb_node_in_turn(const HbGraph *graph, HbGraphNode node, double turn);

#endif
