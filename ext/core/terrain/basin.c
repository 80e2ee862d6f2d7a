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

/* A key that sorts as levels do. */
static uint64_t level_key(double level) {
    const uint64_t bits = hb_double_bits(level);
    return level < 0 ? ~bits : bits | hb_bit(63);
}

static HbStatus add_brink(RisingSea *sea, uint32_t cell) {
    const HbBasin *basin = sea->basin;
    sea->waiting++;
    return hb_radix_push(basin->context, &sea->brinks,
                         (HbPair){level_key(basin->cells.items[cell].value), cell});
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

/* The cells come in order. */
static HbStatus add_to_runs(HbContext *context, HbBasinRuns *runs, uint32_t cell,
                            HbAdjacent adjacent) {
    const HbAdjacent offsets = {adjacent.west - cell, adjacent.east - cell};
    const HbAdjacent *last = cell > 0 ? &runs->offsets.items[runs->offsets.count - 1] : NULL;
    if (!last || last->west != offsets.west || last->east != offsets.east)
        HB_PUSH(context, runs->offsets, offsets);
    const uint32_t run = (uint32_t)runs->offsets.count - 1;
    if (cell % HB_BASIN_GROUP == 0) runs->of_group[cell / HB_BASIN_GROUP] = run;
    runs->in_group[cell] = (uint8_t)(run - runs->of_group[cell / HB_BASIN_GROUP]);
    return HB_OK;
}

static HbStatus link_basin_cells(HbBasin *basin, bool rim_is_outlet) {
    HbAdjacent adjacent = {0};
    for (uint32_t cell = 0; cell < basin->cells.count; cell++) {
        const uint32_t dirs = hb_find_adjacent(&basin->cells, cell, &adjacent);
        const bool is_outlet = rim_is_outlet && dirs != HB_ALL_ADJACENT;
        HB_TRY(add_to_runs(basin->context, &basin->runs, cell, adjacent));
        basin->flags[cell] = (uint8_t)(dirs | (is_outlet ? HB_BASIN_OUTLET : 0));
        HB_TRY(hb_tick(basin->context, 1));
    }
    return HB_OK;
}

static HbStatus mark_outlets(HbBasin *basin, const HbPacked *outlets) {
    HbItemReader items = hb_item_reader(basin->context, outlets);
    HbItem item;
    for (size_t at = 0; hb_next_item(&items, &item);)
        if (hb_advance_to_cell(&basin->cells, item.cell, &at)) basin->flags[at] |= HB_BASIN_OUTLET;
    return items.strips.status;
}

HbStatus hb_fill_basin(HbBasin *basin, HbContext *context, const HbPacked *heights,
                       const HbPacked *outlets) {
    *basin = (HbBasin){.context = context};
    HB_TRY(hb_list_cells(context, heights, &basin->cells));
    const size_t count = basin->cells.count;
    HB_TRY(HB_NEW(context, basin->runs.of_group, count / HB_BASIN_GROUP + 1));
    HB_TRY(hb_resize(context, &basin->runs.in_group, count, sizeof *basin->runs.in_group));
    HB_TRY(hb_resize(context, &basin->flags, count, sizeof *basin->flags));
    HB_TRY(hb_resize(context, &basin->queue, count, sizeof *basin->queue));
    HB_TRY(link_basin_cells(basin, !outlets));
    if (outlets) HB_TRY(mark_outlets(basin, outlets));

    RisingSea sea = {.basin = basin, .level = -HUGE_VAL};
    for (uint32_t cell = 0; cell < count; cell++)
        if (basin->flags[cell] & HB_BASIN_OUTLET) settle_basin_cell(&sea, cell);
    HB_TRY(raise_sea(&sea));
    hb_radix_free(context, &sea.brinks);
    return HB_OK;
}
