/* Axial cells, directions and edges. */
#ifndef HB_CORE_CELL_H
#define HB_CORE_CELL_H

#include "core/base/bits.h"
#include "core/base/context.h"

enum {
    HB_COORD_MAX = 30000000,
    HB_DIRS = 6,
    HB_NO_DIR = -1
};

/* Wide enough for intermediate results far outside the coordinate range. */
typedef struct HbCell {
    int64_t q, r;
} HbCell;

typedef struct HbEdge {
    HbCell cell;
    int32_t dir;
} HbEdge;

static inline bool hb_in_range(HbCell cell) {
    return cell.q >= -HB_COORD_MAX && cell.q <= HB_COORD_MAX && cell.r >= -HB_COORD_MAX &&
           cell.r <= HB_COORD_MAX;
}

/* An error that names the cell, if it is outside the coordinate range. */
HbStatus hb_check_cell(HbContext *context, HbCell cell);

static inline HbCell hb_add(HbCell a, HbCell b) {
    return (HbCell){a.q + b.q, a.r + b.r};
}

static inline HbCell hb_subtract(HbCell a, HbCell b) {
    return (HbCell){a.q - b.q, a.r - b.r};
}

static inline HbCell hb_scale(HbCell cell, int64_t factor) {
    return (HbCell){cell.q * factor, cell.r * factor};
}

static inline bool hb_same_cell(HbCell a, HbCell b) {
    return a.q == b.q && a.r == b.r;
}

static inline bool hb_sorts_before(HbCell a, HbCell b) {
    return a.q < b.q || (a.q == b.q && a.r < b.r);
}

/* The step in direction 0 to 5. */
static inline HbCell hb_direction(int32_t dir) {
    HB_ASSERT(dir >= 0 && dir < HB_DIRS);
    static const HbCell steps[HB_DIRS] = {{1, 0}, {1, -1}, {0, -1}, {-1, 0}, {-1, 1}, {0, 1}};
    return steps[dir];
}

static inline int32_t hb_opposite(int32_t dir) {
    return dir < 3 ? dir + 3 : dir - 3;
}

static inline HbCell hb_neighbour(HbCell cell, int32_t dir) {
    return hb_add(cell, hb_direction(dir));
}

static inline int64_t hb_distance(HbCell a, HbCell b) {
    const HbCell step = hb_subtract(a, b);
    return (hb_abs(step.q) + hb_abs(step.r) + hb_abs(step.q + step.r)) / 2;
}

/* HB_NO_DIR unless the two are neighbours. */
int32_t hb_direction_to(HbCell from, HbCell to);

/* The edge's name with `dir` 0 to 2. */
static inline HbEdge hb_edge(HbCell cell, int32_t dir) {
    return dir < 3 ? (HbEdge){cell, dir} : (HbEdge){hb_neighbour(cell, dir), dir - 3};
}

/* By 0 to 5 turns of 60 degrees about the origin: one turn takes (1, 0) to (0, 1). */
HbCell hb_rotate(HbCell cell, int32_t turns);

static inline HbCell hb_mirror(HbCell cell) {
    return (HbCell){-cell.q - cell.r, cell.r};
}

#define HB_ID_STRIDE ((int64_t)1 << 27)

static inline int64_t hb_cell_id(HbCell cell) {
    return cell.q * HB_ID_STRIDE + cell.r;
}

/* Any integer gives a cell, which may be out of range. */
static inline HbCell hb_id_cell(int64_t id) {
    const HbCell cell = {hb_floor_div(id, HB_ID_STRIDE), hb_floor_mod(id, HB_ID_STRIDE)};
    return cell.r < HB_ID_STRIDE / 2 ? cell : (HbCell){cell.q + 1, cell.r - HB_ID_STRIDE};
}

/* The cell nearest the point `scaled / denominator`, exactly; a tie goes to the cell that sorts
 * first. The denominator is from 1 to 2^30. */
HbCell hb_nearest_cell(HbCell scaled, int64_t denominator);

/* Cell `step` of the straight line between two cells in range, from 0 to their distance. */
HbCell hb_line_cell(HbCell from, HbCell to, int64_t step);

#endif
