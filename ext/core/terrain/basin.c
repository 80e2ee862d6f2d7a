/* The sea rises from the outlets (Priority-Flood, by Barnes, Lehman and Mulla). Ground that climbs
 * away from a settled cell keeps its own height, whatever happens elsewhere, so a plain queue
 * settles it at once. Only a cell on the brink of lower, unsettled ground has to wait, in a heap,
 * until the sea has risen to it and spills over.
 *
 *                   brink        /
 *                  ,--*~~~~~~~~~/       ~~~ filled to the level of the brink
 *           ,-----'    `-.___.-'
 *     outlet
 */
#include "core/terrain/basin.h"

#include "core/terrain/radix_heap.h"

#include <math.h>

typedef struct RisingSea {
    HbBasin *basin;
    double level;
    size_t settled;     /* cells in the basin's queue */
    HbRadixHeap brinks; /* of a level and a cell */
    size_t waiting;     /* in that heap */
} RisingSea;

static void settle_basin_cell(RisingSea *sea, uint32_t cell) {
    sea->basin->flags[cell] |= HB_BASIN_DRAINED;
    sea->basin->queue[sea->settled++] = cell;
}

/* The directions of the neighbours that are not settled. */
static inline uint32_t unsettled_dirs(const HbBasin *basin, uint32_t cell,
                                      uint32_t neighbours[HB_DIRS]) {
    const uint32_t dirs = hb_basin_neighbours(basin, cell, neighbours);
    uint32_t unsettled = 0;
#pragma GCC unroll 6
    for (int32_t dir = 0; dir < HB_DIRS; dir++)
        if (dirs >> dir & 1)
            unsettled |= (uint32_t) !(basin->flags[neighbours[dir]] & HB_BASIN_DRAINED) << dir;
    return unsettled;
}

/* Settles the neighbours that are no lower than the cell, or all if the sea has reached it. */
static inline void spread_sea(RisingSea *sea, uint32_t cell) {
    HbMapCell *cells = sea->basin->cells.items;
    const double level = cells[cell].value;
    uint32_t neighbours[HB_DIRS];
    for (uint32_t dirs = unsettled_dirs(sea->basin, cell, neighbours); dirs; dirs &= dirs - 1) {
        const uint32_t next = neighbours[hb_lowest_bit(dirs)];
        if (cells[next].value < level) {
            if (level > sea->level) continue;
            cells[next].value = level;
        }
        settle_basin_cell(sea, next);
    }
}

static HbStatus add_brink(RisingSea *sea, uint32_t cell) {
    const HbBasin *basin = sea->basin;
    sea->waiting++;
    return hb_radix_push(basin->context, &sea->brinks,
                         (HbPair){hb_real_key(basin->cells.items[cell].value + 0.0), cell});
}

/* Adds the brinks among the cells in the queue from `first` on. */
static HbStatus add_new_brinks(RisingSea *sea, size_t first) {
    const HbBasin *basin = sea->basin;
    for (; first < sea->settled; first++) {
        uint32_t neighbours[HB_DIRS];
        if (unsettled_dirs(basin, basin->queue[first], neighbours))
            HB_TRY(add_brink(sea, basin->queue[first]));
        HB_TRY(hb_tick(basin->context, 1));
    }
    return HB_OK;
}

/* Starts the heap afresh, with only the lowest brink of each unsettled cell. */
static HbStatus renew_brinks(RisingSea *sea) {
    const HbBasin *basin = sea->basin;
    const HbMapCell *cells = basin->cells.items;
    hb_radix_free(basin->context, &sea->brinks);
    sea->waiting = 0;
    for (uint32_t cell = 0; cell < basin->cells.count; cell++) {
        HB_TRY(hb_tick(basin->context, 1));
        if (basin->flags[cell] & HB_BASIN_DRAINED) continue;
        uint32_t neighbours[HB_DIRS], lowest = cell;
        const uint32_t unsettled = unsettled_dirs(basin, cell, neighbours);
        for (uint32_t dirs = basin->flags[cell] & HB_ALL_ADJACENT & ~unsettled; dirs;
             dirs &= dirs - 1) {
            const uint32_t next = neighbours[hb_lowest_bit(dirs)];
            if (lowest == cell || cells[next].value < cells[lowest].value) lowest = next;
        }
        if (lowest != cell) HB_TRY(add_brink(sea, lowest));
    }
    return HB_OK;
}

static HbStatus raise_sea(RisingSea *sea) {
    const HbBasin *basin = sea->basin;
    const size_t count = basin->cells.count;
    for (size_t first = 0;;) {
        for (size_t i = first; i < sea->settled; i++) {
            spread_sea(sea, basin->queue[i]);
            HB_TRY(hb_tick(basin->context, 2));
        }
        /* Most brinks have their lower neighbours settled from another side. So they are looked for
         * only now, and dropped once they far outnumber the cells that are left. */
        const size_t candidates = sea->waiting + sea->settled - first;
        const size_t most = 2 * (count - sea->settled) + count / 32;
        HB_TRY(candidates > most ? renew_brinks(sea) : add_new_brinks(sea, first));
        first = sea->settled;
        uint64_t brink = 0;
        const HbStatus taken = hb_radix_take(basin->context, &sea->brinks, UINT64_MAX, &brink);
        if (taken != HB_OK) return taken == HB_DONE ? HB_OK : taken;
        sea->waiting--;
        sea->level = basin->cells.items[brink].value;
        spread_sea(sea, (uint32_t)brink);
        HB_TRY(hb_tick(basin->context, 4));
    }
}

/* The cells come in order. A run's offset may be anything in a direction that a cell lacks. */
static HbStatus add_to_runs(HbContext *context, HbBasinRuns *runs, uint32_t cell, uint32_t dirs,
                            const uint32_t neighbours[HB_DIRS]) {
    HbBasinOffsets offsets;
    const HbBasinOffsets *last =
        cell > 0 ? &runs->offsets.items[runs->offsets.count - 1] : &offsets;
    uint32_t changed = 0;
#pragma GCC unroll 6
    for (int32_t dir = 0; dir < HB_DIRS; dir++) {
        offsets.by_dir[dir] = neighbours[dir] - cell;
        changed |= (uint32_t)(offsets.by_dir[dir] != last->by_dir[dir]) << dir;
    }
    if (cell == 0 || changed & dirs) HB_PUSH(context, runs->offsets, offsets);
    const uint32_t run = (uint32_t)runs->offsets.count - 1;
    if (cell % HB_BASIN_GROUP == 0) runs->of_group[cell / HB_BASIN_GROUP] = run;
    runs->in_group[cell] = (uint8_t)(run - runs->of_group[cell / HB_BASIN_GROUP]);
    return HB_OK;
}

static HbStatus link_basin_cells(HbBasin *basin, const HbWrap *wrap, bool gaps_are_outlets) {
    HbAdjacent adjacent = {0};
    for (uint32_t cell = 0; cell < basin->cells.count; cell++) {
        uint32_t neighbours[HB_DIRS];
        const uint32_t dirs = hb_find_neighbours(&basin->cells, wrap, cell, &adjacent, neighbours);
        const bool is_outlet = gaps_are_outlets && dirs != HB_ALL_ADJACENT;
        HB_TRY(add_to_runs(basin->context, &basin->runs, cell, dirs, neighbours));
        basin->flags[cell] = (uint8_t)(dirs | (is_outlet ? HB_BASIN_OUTLET : 0));
        HB_TRY(hb_tick(basin->context, 1));
    }
    return HB_OK;
}

/* Every border passes along some cell's side in direction 2, and is first met at its lowest q. The
 * outer border of a part has nothing of the part west of there, and a hole's border has. */
enum {
    BORDER_START_DIR = 2,
    BORDER_WEST_DIR = 3
};

/* Walks side by side round the border that starts at this cell, and flags the cells along it. */
static HbStatus walk_basin_border(HbBasin *basin, uint32_t cell, uint8_t flag, bool *walked) {
    for (int32_t dir = BORDER_START_DIR; dir != BORDER_START_DIR || !walked[cell];) {
        if (dir == BORDER_START_DIR) walked[cell] = true;
        basin->flags[cell] |= flag;
        uint32_t neighbours[HB_DIRS];
        const int32_t onward = (dir + 1) % HB_DIRS;
        if (hb_basin_neighbours(basin, cell, neighbours) >> onward & 1) {
            cell = neighbours[onward];
            dir = (dir + HB_DIRS - 1) % HB_DIRS;
        } else {
            dir = onward;
        }
        HB_TRY(hb_tick(basin->context, 1));
    }
    return HB_OK;
}

static HbStatus mark_outer_borders(HbBasin *basin) {
    bool *walked = NULL;
    HB_TRY(HB_NEW(basin->context, walked, basin->cells.count));
    for (uint32_t cell = 0; cell < basin->cells.count; cell++) {
        const uint8_t dirs = basin->flags[cell];
        if (!(dirs >> BORDER_START_DIR & 1))
            HB_TRY(walk_basin_border(basin, cell, dirs >> BORDER_WEST_DIR & 1 ? 0 : HB_BASIN_OUTLET,
                                     walked));
        HB_TRY(hb_tick(basin->context, 1));
    }
    hb_free(basin->context, walked);
    return HB_OK;
}

static HbStatus mark_outlets(HbBasin *basin, const HbPacked *outlets) {
    HbItemReader items = hb_item_reader(basin->context, outlets);
    HbItem item;
    for (size_t at = 0; hb_next_item(&items, &item);)
        if (hb_advance_to_cell(&basin->cells, item.cell, &at)) basin->flags[at] |= HB_BASIN_OUTLET;
    return items.strips.status;
}

HbStatus hb_fill_basin(HbBasin *basin, HbContext *context, const HbWrap *wrap,
                       const HbPacked *heights, const HbPacked *outlets) {
    *basin = (HbBasin){.context = context};
    HB_TRY(hb_list_cells(context, wrap, heights, &basin->cells));
    const size_t count = basin->cells.count;
    HB_TRY(HB_NEW(context, basin->runs.of_group, count / HB_BASIN_GROUP + 1));
    HB_TRY(hb_resize(context, &basin->runs.in_group, count, sizeof *basin->runs.in_group));
    HB_TRY(hb_resize(context, &basin->flags, count, sizeof *basin->flags));
    HB_TRY(hb_resize(context, &basin->queue, count, sizeof *basin->queue));
    HB_TRY(link_basin_cells(basin, wrap, !outlets && hb_wraps(wrap)));
    if (outlets)
        HB_TRY(mark_outlets(basin, outlets));
    else if (!hb_wraps(wrap))
        HB_TRY(mark_outer_borders(basin));

    RisingSea sea = {.basin = basin, .level = -HUGE_VAL};
    for (uint32_t cell = 0; cell < count; cell++)
        if (basin->flags[cell] & HB_BASIN_OUTLET) settle_basin_cell(&sea, cell);
    HB_TRY(raise_sea(&sea));
    hb_radix_free(context, &sea.brinks);
    return HB_OK;
}
