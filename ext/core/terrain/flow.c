/* Once basin.c has filled the hollows, each cell points to its lowest neighbour. Cells on a flat
 * have none lower, and a breadth-first search from the flat's ways out points them. The pointers
 * then make a tree for each outlet, down which the rain is summed. */
#include "core/terrain/flow.h"

#include <inttypes.h>
#include <math.h>

/* What the search of the flats knows of a cell: its steps from a way out, modulo 3. That is enough,
 * since a neighbour on the same flat is at most one step nearer or farther. */
enum {
    FLAT_STEP_CYCLE = 3,
    FLAT_UNREACHED = FLAT_STEP_CYCLE
};

typedef struct FlatSearch {
    const HbBasin *basin;
    int8_t *dirs;
    uint8_t *steps;
    size_t reached; /* cells in the basin's queue */
} FlatSearch;

static int8_t lowest_dir(const HbBasin *basin, uint32_t cell) {
    const HbMapCell *cells = basin->cells.items;
    uint32_t neighbours[HB_DIRS];
    const uint32_t dirs = hb_basin_neighbours(basin, cell, neighbours);
    double lowest = cells[cell].value;
    int32_t best = HB_NO_DIR;
#pragma GCC unroll 6
    for (int32_t dir = 0; dir < HB_DIRS; dir++) {
        const double level = dirs >> dir & 1 ? cells[neighbours[dir]].value : HUGE_VAL;
        best = level < lowest ? dir : best;
        lowest = level < lowest ? level : lowest;
    }
    return (int8_t)best;
}

/* Points a cell of a flat to its first level neighbour with this many steps, if there is one. */
static bool point_along_flat(FlatSearch *search, uint32_t cell, int32_t steps) {
    const HbMapCell *cells = search->basin->cells.items;
    uint32_t neighbours[HB_DIRS];
    for (uint32_t dirs = hb_basin_neighbours(search->basin, cell, neighbours); dirs;
         dirs &= dirs - 1) {
        const int32_t dir = hb_lowest_bit(dirs);
        const uint32_t next = neighbours[dir];
        if (search->steps[next] != steps || cells[next].value != cells[cell].value) continue;
        search->dirs[cell] = (int8_t)dir;
        return true;
    }
    return false;
}

static void reach_flat_cell(FlatSearch *search, uint32_t cell, int32_t steps_before) {
    if (search->steps[cell] != FLAT_UNREACHED || !point_along_flat(search, cell, steps_before))
        return;
    search->steps[cell] = (uint8_t)((steps_before + 1) % FLAT_STEP_CYCLE);
    search->basin->queue[search->reached++] = cell;
}

static HbStatus point_downstream(const HbBasin *basin, int8_t *dirs) {
    HbContext *context = basin->context;
    const size_t count = basin->cells.count;
    FlatSearch search = {.basin = basin, .dirs = dirs};
    HB_TRY(hb_resize(context, &search.steps, count, sizeof *search.steps));
    for (uint32_t cell = 0; cell < count; cell++) {
        const bool has_way_on =
            (basin->flags[cell] & (HB_BASIN_DRAINED | HB_BASIN_OUTLET)) == HB_BASIN_DRAINED;
        dirs[cell] = (int8_t)(has_way_on ? lowest_dir(basin, cell) : HB_NO_DIR);
        search.steps[cell] = has_way_on && dirs[cell] == HB_NO_DIR ? FLAT_UNREACHED : 0;
        HB_TRY(hb_tick(context, 1));
    }
    for (uint32_t cell = 0; cell < count; cell++) {
        reach_flat_cell(&search, cell, 0);
        HB_TRY(hb_tick(context, 1));
    }
    for (size_t i = 0; i < search.reached; i++) {
        const uint32_t cell = basin->queue[i];
        uint32_t neighbours[HB_DIRS];
        /* Two neighbours that both lack a lower neighbour are level with each other. */
        for (uint32_t left = hb_basin_neighbours(basin, cell, neighbours); left; left &= left - 1)
            reach_flat_cell(&search, neighbours[hb_lowest_bit(left)], search.steps[cell]);
        HB_TRY(hb_tick(context, 2));
    }
    hb_free(context, search.steps);
    return HB_OK;
}

/* Gives each cell's next cell downstream, or itself, and counts the cells that drain into it. */
static HbStatus link_downstream(const HbDrainage *drainage, uint32_t *downstream,
                                uint8_t *inflows) {
    const HbBasin *basin = &drainage->basin;
    for (uint32_t cell = 0; cell < basin->cells.count; cell++) {
        uint32_t neighbours[HB_DIRS];
        (void)hb_basin_neighbours(basin, cell, neighbours);
        const bool ends = drainage->dirs[cell] == HB_NO_DIR;
        downstream[cell] = ends ? cell : neighbours[drainage->dirs[cell]];
        if (!ends) inflows[downstream[cell]]++;
        HB_TRY(hb_tick(basin->context, 1));
    }
    return HB_OK;
}

static HbStatus pour_rain(HbDrainage *drainage, const HbPacked *rain) {
    HbContext *context = drainage->basin.context;
    const HbCellList *cells = &drainage->basin.cells;
    HB_TRY(HB_NEW(context, drainage->flows, cells->count));
    if (!rain) {
        for (size_t cell = 0; cell < cells->count; cell++)
            drainage->flows[cell] = 1;
        return HB_OK;
    }
    HbItemReader items = hb_item_reader(context, rain);
    HbItem item;
    for (size_t at = 0; hb_next_item(&items, &item);)
        if (hb_advance_to_cell(cells, item.cell, &at)) drainage->flows[at] = item.value;
    return items.strips.status;
}

/* A cell passes its water on once all its inflows have come. */
static HbStatus sum_flows(HbDrainage *drainage, const uint32_t *downstream, uint8_t *inflows) {
    enum {
        PASSED_ON = UINT8_MAX
    };
    const HbBasin *basin = &drainage->basin;
    for (uint32_t start = 0; start < basin->cells.count; start++) {
        for (uint32_t cell = start; inflows[cell] == 0 && downstream[cell] != cell;
             cell = downstream[cell]) {
            inflows[cell] = PASSED_ON;
            inflows[downstream[cell]]--;
            drainage->flows[downstream[cell]] += drainage->flows[cell];
            HB_TRY(hb_tick(basin->context, 1));
        }
    }
    return HB_OK;
}

HbStatus hb_drainage_start(HbDrainage *drainage, HbContext *context, const HbPacked *heights,
                           const HbPacked *outlets, const HbPacked *rain) {
    *drainage = (HbDrainage){0};
    HbBasin *basin = &drainage->basin;
    HB_TRY(hb_fill_basin(basin, context, heights, outlets));
    HB_TRY(hb_resize(context, &drainage->dirs, basin->cells.count, sizeof *drainage->dirs));
    HB_TRY(point_downstream(basin, drainage->dirs));

    /* The searches are over, so their memory is used again or freed. */
    uint8_t *inflows = NULL;
    HB_TRY(HB_NEW(context, inflows, basin->cells.count));
    drainage->downstream = basin->queue;
    HB_TRY(link_downstream(drainage, drainage->downstream, inflows));
    hb_free(context, basin->adjacent);
    basin->adjacent = NULL;
    HB_TRY(pour_rain(drainage, rain));
    return sum_flows(drainage, drainage->downstream, inflows);
}

/* Points every cell on the way straight to the outlet, so that no way is followed twice. */
static HbStatus find_outlet(HbDrainage *drainage, uint32_t cell, uint32_t *outlet) {
    uint32_t *downstream = drainage->downstream;
    for (*outlet = cell; downstream[*outlet] != *outlet; *outlet = downstream[*outlet])
        HB_TRY(hb_tick(drainage->basin.context, 1));
    while (cell != *outlet) {
        const uint32_t next = downstream[cell];
        downstream[cell] = *outlet;
        cell = next;
    }
    return HB_OK;
}

HbStatus hb_drainage_next(HbDrainage *drainage, HbDrainedCell *drained) {
    const HbBasin *basin = &drainage->basin;
    uint32_t cell = 0;
    do {
        if (drainage->next == basin->cells.count) return HB_DONE;
        cell = drainage->next++;
        HB_TRY(hb_tick(basin->context, 1));
    } while (!(basin->flags[cell] & HB_BASIN_DRAINED));
    uint32_t outlet = 0;
    HB_TRY(find_outlet(drainage, cell, &outlet));
    const HbMapCell *cells = basin->cells.items;
    *drained = (HbDrainedCell){.cell = hb_listed_cell(&cells[cell]),
                               .outlet = hb_listed_cell(&cells[outlet]),
                               .filled = cells[cell].value,
                               .flow = drainage->flows[cell],
                               .dir = drainage->dirs[cell]};
    if (isfinite(drained->flow)) return HB_OK;
    return HB_FAIL(basin->context, "the flow at (%" PRId64 ", %" PRId64 ") is too large for a REAL",
                   drained->cell.q, drained->cell.r);
}
