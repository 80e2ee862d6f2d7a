/* The ground that hex_flow works on, and the filling of its hollows. */
#ifndef HB_CORE_BASIN_H
#define HB_CORE_BASIN_H

#include "core/terrain/cell_list.h"

/* The bits of a cell's flags. The lowest six say in which directions it has neighbours. */
enum {
    HB_BASIN_OUTLET = 1 << HB_DIRS,
    HB_BASIN_DRAINED = 2 << HB_DIRS /* some way leads from it to an outlet */
};

typedef struct HbBasin {
    HbContext *context;
    HbCellList cells;
    /* One of each for every cell. */
    HbAdjacent *adjacent;
    uint8_t *flags;
    uint32_t *queue; /* room for a search to list the cells that it has reached */
} HbBasin;

/* Reads the heights, and raises each drained cell's value to the level at
 * which water leaves it. Without `outlets`, those are the cells that lack a neighbour. */
HbStatus hb_fill_basin(HbBasin *basin, HbContext *context, const HbPacked *heights,
                       const HbPacked *outlets);

/* Gives a cell's neighbours by direction, and returns a bit for each direction that has one. */
static inline uint32_t hb_basin_neighbours(const HbBasin *basin, uint32_t cell,
                                           uint32_t neighbours[HB_DIRS]) {
    const uint32_t dirs = basin->flags[cell] & HB_ALL_ADJACENT;
    hb_adjacent_indexes(cell, basin->adjacent[cell], dirs, neighbours);
    return dirs;
}

#endif
