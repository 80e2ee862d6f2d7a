/* A board as a graph, for the plain search: every rule that says which moves there are is applied
 * in graph.c, and move.h prices them.
 *
 * A node is a cell and a state. The state is the unit's facing, or always 0 where it has none. */
#ifndef HB_CORE_GRAPH_H
#define HB_CORE_GRAPH_H

#include "core/search/rules/tiles.h"

#include <float.h>

typedef struct HbGraphNode {
    HbTile *tile;
    uint32_t index; /* HB_TILE_CELLS * state + the cell's bit */
} HbGraphNode;

/* How a search comes to a node. 0 to 5 are steps, by the direction in which the search goes. */
enum {
    HB_VIA_PIVOT_UP = HB_DIRS, /* to the next higher facing */
    HB_VIA_PIVOT_DOWN,
    HB_VIA_START,
    HB_VIA_LINK /* plus the link's index */
};

typedef struct HbMove {
    HbGraphNode to;
    uint32_t via;
    double total; /* after the move; infinite if that overflows */
} HbMove;

/* What a search notes at a node. */
typedef struct HbLabel {
    double total; /* the least so far; infinite at first */
    /* A step that sets out at this total or later cannot lower `total`. It is rounded up. */
    float too_late;
    uint32_t via : 31;
    uint32_t is_settled : 1;
} HbLabel;

/* What follows each tile of a graph. */
typedef struct HbGraphTile {
    uint64_t stops, has_link, has_height;
    uint64_t outside; /* of the world. These cells are open, and stand for their copies in it. */
    double *heights;
    void *claims;   /* for claims.c */
    HbTile *probed; /* for outlook.c: the probe's tile of the same cells, as of this edition */
    uint32_t edition;
    HbLabel labels[];
} HbGraphTile;

typedef struct HbGraphKind {
    bool has_facing;
    /* Moves are followed from their ends to their starts. The points that a unit has left are then
     * not known, so with `per_turn` a total is a sum of hb_least_charge, with this `counted`. */
    bool is_backward;
    double counted;
} HbGraphKind;

typedef struct HbGraph {
    HbTiles tiles; /* first, so that a graph can be found from it */
    HbGraphKind kind;
    bool has_simple_steps;  /* it is forward, and a step costs just what the cell entered does */
    bool has_like_steps;    /* all steps to a node cost the same, so the first to set out is best */
    HB_ARRAY(HbMove) moves; /* the last that were listed */
} HbGraph;

HbGraph hb_graph(HbContext *context, HbBoard *board, HbGraphKind kind);

static inline HbTileCell hb_node_cell(HbGraphNode node) {
    return (HbTileCell){node.tile, node.index % HB_TILE_CELLS};
}

static inline int32_t hb_node_state(HbGraphNode node) {
    return (int32_t)(node.index / HB_TILE_CELLS);
}

static inline HbGraphNode hb_node(HbTileCell cell, int32_t state) {
    return (HbGraphNode){cell.tile, HB_TILE_CELLS * (uint32_t)state + cell.bit};
}

static inline HbGraphNode hb_pivoted_node(HbTileCell cell, int32_t facing, bool goes_up) {
    static const uint8_t facings[] = {5, 0, 1, 2, 3, 4, 5, 0};
    return hb_node(cell, facings[facing + (goes_up ? 2 : 0)]);
}

static inline bool hb_share_cell(HbGraphNode a, HbGraphNode b) {
    return a.tile == b.tile && a.index % HB_TILE_CELLS == b.index % HB_TILE_CELLS;
}

static inline HbGraphTile *hb_graph_tile(HbTile *tile) {
    return (HbGraphTile *)(tile + 1);
}

static inline HbLabel *hb_label(HbGraphNode node) {
    return &hb_graph_tile(node.tile)->labels[node.index];
}

/* A large search does not fit the processor's cache. This asks early for the labels that leaving a
 * node will need, as far as they lie in its tile. */
static HB_ALWAYS_INLINE void hb_prefetch_node(const HbGraph *graph, HbGraphNode node) {
#if defined(__GNUC__)
    const HbTileCell cell = hb_node_cell(node);
    const int32_t state = hb_node_state(node);
    const HbTileCell left = {node.tile, (cell.bit - HB_TILE_SIDE) % HB_TILE_CELLS};
    const HbTileCell right = {node.tile, (cell.bit + HB_TILE_SIDE) % HB_TILE_CELLS};
    __builtin_prefetch(node.tile);
    __builtin_prefetch(&node.tile->terrain);
    __builtin_prefetch(hb_graph_tile(node.tile));
    __builtin_prefetch(hb_label(node));
    __builtin_prefetch(hb_label(hb_node(left, state)));
    __builtin_prefetch(hb_label(hb_node(right, state)));
    if (!graph->kind.has_facing) return;
    __builtin_prefetch(hb_label(hb_pivoted_node(cell, state, true)));
    __builtin_prefetch(hb_label(hb_pivoted_node(cell, state, false)));
#else
    (void)graph;
    (void)node;
#endif
}

/* The cell is in the world. `facing` is HB_NO_DIR in a graph that has none. */
HbStatus hb_read_node(HbGraph *graph, HbCell cell, int32_t facing, HbGraphNode *node);

/* Also unsettles the label. */
static inline void hb_set_label(HbLabel *label, double total, uint32_t via) {
    *label = (HbLabel){.total = total, .too_late = HUGE_VALF, .via = via & INT32_MAX};
}

/* Sets `too_late`, for a label whose move set out at the total `before`, which is 0 or more. */
static inline void hb_note_departure(const HbGraph *graph, HbLabel *label, double before) {
    const double late = graph->has_like_steps && label->via < HB_DIRS ? before : label->total;
    const float rounded = (float)late;
    label->too_late = rounded == late ? rounded : rounded * (1 + FLT_EPSILON) + FLT_MIN;
}

typedef enum HbWantedMoves {
    HB_ALL_MOVES,
    HB_TIMELY_MOVES /* steps that are too late for their labels may be left out */
} HbWantedMoves;

/* Fills graph->moves with those from a node, for a unit that has come there at `total`. Where the
 * node `is_start`, stops do not hold it. It may leave out steps into cells that are not open. */
HbStatus hb_list_moves(HbGraph *graph, HbGraphNode from, double total, bool is_start,
                       HbWantedMoves wanted);

/* The node that a search came from, by the node's label, which is not that of a start. */
HbGraphNode hb_node_before(HbGraph *graph, HbGraphNode node);

/* The direction in which a unit makes a step or takes a link; else HB_NO_DIR. */
int32_t hb_dir_of_via(const HbGraph *graph, uint32_t via);

#endif
