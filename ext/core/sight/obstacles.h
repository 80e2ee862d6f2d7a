/* Which of a line's two chains (chain.h) one cell or wall stands on, and what that does to them.
 * Cells are given as offsets from the start of the line. */
#ifndef HB_CORE_OBSTACLES_H
#define HB_CORE_OBSTACLES_H

#include "core/grid/corner.h"
#include "core/sight/chain.h"
#include "core/sight/scene.h"

/* The chains of one line, as obstacles are met in any order. */
typedef struct HbTries {
    HbCell end;
    int64_t steps;
    int64_t
        reach; /* of a cell to either side of its centre, as a cross product with `end`, times 3 */
    uint32_t clear;    /* the chains that nothing has blocked so far */
    uint64_t cover[2]; /* on each of them */
} HbTries;

static inline int64_t hb_ring_of(HbCell offset) {
    return hb_distance(offset, (HbCell){0, 0});
}

static inline HbTries hb_tries(HbCell end) {
    const int64_t reach =
        hb_max(hb_max(hb_abs(2 * end.q + end.r), hb_abs(end.q + 2 * end.r)), hb_abs(end.q - end.r));
    return (HbTries){end, hb_ring_of(end), reach, HB_BOTH_CHAINS, {0, 0}};
}

/* The chains that pass between two corners, given by their cross products with the line. */
static inline uint32_t hb_chains_between(int64_t low, int64_t high) {
    return (low < 0 && high >= 0 ? HB_CHAIN_BELOW : 0U) |
           (low <= 0 && high > 0 ? HB_CHAIN_ABOVE : 0U);
}

/* This and the next take the line to be endless: the caller checks that the cell lies between. */
static inline uint32_t hb_chains_through_cell(const HbTries *tries, HbCell cell) {
    const int64_t side = 3 * hb_lattice_cross(tries->end, cell);
    return hb_chains_between(side - tries->reach, side + tries->reach);
}

static inline uint32_t hb_chains_through_wall(const HbTries *tries, HbEdge wall) {
    const int64_t a = hb_lattice_cross(tries->end, hb_corner_thirds(wall.cell, wall.dir));
    const int64_t b =
        hb_lattice_cross(tries->end, hb_corner_thirds(wall.cell, wall.dir == 5 ? 0 : wall.dir + 1));
    return hb_chains_between(hb_min(a, b), hb_max(a, b));
}

/* Names a wall from whichever of its cells is fewer steps from the start. */
static inline HbEdge hb_facing_outward(HbEdge wall) {
    const HbCell other = hb_neighbour(wall.cell, wall.dir);
    return hb_ring_of(other) < hb_ring_of(wall.cell) ? (HbEdge){other, hb_opposite(wall.dir)}
                                                     : wall;
}

/* Twice the offset of a wall's middle. */
static inline HbCell hb_wall_middle(HbEdge wall) {
    return hb_neighbour(hb_scale(wall.cell, 2), wall.dir);
}

static inline void hb_add_cover(HbTries *tries, uint32_t chains, uint64_t cover) {
    for (uint32_t i = 0; i < 2; i++) {
        if (!((chains & tries->clear) >> i & 1)) continue;
        tries->cover[i] += cover;
        if (tries->cover[i] >= HB_BLOCKING_COVER) tries->clear &= ~(1U << i);
    }
}

/* Whether a wall that a chain crosses, with its top this high, blocks it. */
static inline bool hb_wall_blocks(const HbSightLine *line, HbCell end, HbEdge wall, double top) {
    /* The wall is where its two cells' centres are equally far. */
    const int64_t part = hb_lattice_dot(wall.cell, hb_direction(wall.dir)) + 1;
    const int64_t whole = hb_abs(hb_lattice_dot(end, hb_direction(wall.dir)));
    return hb_over_line(line, hb_abs(part), whole, top) > HB_HEIGHT_TOLERANCE * (double)whole;
}

#endif
