/* The ground that hex_flow works on, and the filling of its hollows. */
#ifndef HB_CORE_BASIN_H
#define HB_CORE_BASIN_H

#include "core/terrain/cell_list.h"

/* The bits of a cell's flags. The lowest six say in which directions it has neighbours. */
enum {
    HB_BASIN_OUTLET = 1 << HB_DIRS,
    HB_BASIN_DRAINED = 2 << HB_DIRS /* some way leads from it to an outlet */
};

enum {
    HB_BASIN_GROUP = UINT8_MAX + 1 /* so few cells that a byte can count their runs */
};

/* Each neighbour's index less the cell's own, wrapping round at 2^32. */
typedef struct HbBasinOffsets {
    uint32_t by_dir[HB_DIRS];
} HbBasinOffsets;

/* Down a column without gaps, each cell's neighbours are as many places from it in the list. Such a
 * run of cells shares its offsets. So on most maps all this stays in the processor's cache, however
 * a search wanders. */
typedef struct HbBasinRuns {
    HB_ARRAY(HbBasinOffsets) offsets; /* for each run */
    uint32_t *of_group;               /* for every HB_BASIN_GROUP cells, the run of the first */
    uint8_t *in_group;                /* for each cell, how many runs after that its own is */
} HbBasinRuns;

typedef struct HbBasin {
    HbContext *context;
    HbCellList cells;
    HbBasinRuns runs;
    /* One of each for every cell. */
    uint8_t *flags;
    uint32_t *queue; /* room for a search to list the cells that it has reached */
} HbBasin;

/* Reads the heights, and raises each drained cell's value to the level at
 * which water leaves it. Without `outlets`, those are the cells on the outer border of each
 * connected part; on a world that wraps, which has no outside, all that lack a neighbour. */
HbStatus hb_fill_basin(HbBasin *basin, HbContext *context, const HbWrap *wrap,
                       const HbPacked *heights, const HbPacked *outlets);

/* Gives a cell's neighbours by direction, and returns a bit for each direction that has one. */
static inline uint32_t hb_basin_neighbours(const HbBasin *basin, uint32_t cell,
                                           uint32_t neighbours[HB_DIRS]) {
    const uint32_t dirs = basin->flags[cell] & HB_ALL_ADJACENT;
    const HbBasinRuns *runs = &basin->runs;
    const HbBasinOffsets *offsets =
        &runs->offsets.items[runs->of_group[cell / HB_BASIN_GROUP] + runs->in_group[cell]];
    for (int32_t dir = 0; dir < HB_DIRS; dir++)
        neighbours[dir] = cell + offsets->by_dir[dir];
    return dirs;
}

#endif
