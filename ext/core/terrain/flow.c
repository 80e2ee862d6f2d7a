/* Once basin.c has filled the hollows, each cell points to its lowest neighbour. Cells on a flat
 * have none lower, and a breadth-first search from the flat's ways out finds how far those are. The
 * pointers then make a tree for each outlet, down which the rain is summed. */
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
} FlatSearch;

static bool has_way_on(const HbBasin *basin, uint32_t cell) {
    return (basin->flags[cell] & (HB_BASIN_DRAINED | HB_BASIN_OUTLET)) == HB_BASIN_DRAINED;
}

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

/* The direction of a cell's first level neighbour with this many steps, or HB_NO_DIR. */
static int8_t dir_along_flat(const FlatSearch *search, uint32_t cell, int32_t steps) {
    const HbMapCell *cells = search->basin->cells.items;
    uint32_t neighbours[HB_DIRS];
    const uint32_t dirs = hb_basin_neighbours(search->basin, cell, neighbours);
    uint32_t ways = 0;
#pragma GCC unroll 6
    for (int32_t dir = 0; dir < HB_DIRS; dir++) {
        const uint32_t next = dirs >> dir & 1 ? neighbours[dir] : cell;
        ways |=
            (uint32_t)((search->steps[next] == steps) & (cells[next].value == cells[cell].value))
            << dir;
    }
    return (int8_t)(ways ? hb_lowest_bit(ways) : HB_NO_DIR);
}

/* Points the cells that have a lower neighbour, and marks those that are on a flat. */
static HbStatus point_down_slopes(FlatSearch *search) {
    const HbBasin *basin = search->basin;
    for (uint32_t cell = 0; cell < basin->cells.count; cell++) {
        const bool goes_on = has_way_on(basin, cell);
        search->dirs[cell] = (int8_t)(goes_on ? lowest_dir(basin, cell) : HB_NO_DIR);
        search->steps[cell] = goes_on && search->dirs[cell] == HB_NO_DIR ? FLAT_UNREACHED : 0;
        HB_TRY(hb_tick(basin->context, 1));
    }
    return HB_OK;
}

/* The search wanders over the map, so it reads no levels, which would not stay in the processor's
 * cache. It needs none: two neighbours that both lack a lower neighbour are level with each other.
 */
static HbStatus count_flat_steps(FlatSearch *search) {
    const HbBasin *basin = search->basin;
    uint8_t *steps = search->steps;
    size_t reached = 0;
    for (uint32_t cell = 0; cell < basin->cells.count; cell++) {
        if (steps[cell] == FLAT_UNREACHED && dir_along_flat(search, cell, 0) != HB_NO_DIR) {
            steps[cell] = 1;
            basin->queue[reached++] = cell;
        }
        HB_TRY(hb_tick(basin->context, 1));
    }
    for (size_t i = 0; i < reached; i++) {
        const uint32_t cell = basin->queue[i];
        const uint8_t further = (uint8_t)((steps[cell] + 1) % FLAT_STEP_CYCLE);
        uint32_t neighbours[HB_DIRS];
        const uint32_t dirs = hb_basin_neighbours(basin, cell, neighbours);
#pragma GCC unroll 6
        for (int32_t dir = 0; dir < HB_DIRS; dir++) {
            const uint32_t next = dirs >> dir & 1 ? neighbours[dir] : cell;
            const bool is_new = steps[next] == FLAT_UNREACHED;
            steps[next] = is_new ? further : steps[next];
            basin->queue[reached] = next; /* there is room, since no outlet is ever queued */
            reached += is_new;
        }
        HB_TRY(hb_tick(basin->context, 2));
    }
    return HB_OK;
}

static HbStatus point_downstream(const HbBasin *basin, int8_t *dirs) {
    FlatSearch search = {.basin = basin, .dirs = dirs};
    HB_TRY(hb_resize(basin->context, &search.steps, basin->cells.count, sizeof *search.steps));
    HB_TRY(point_down_slopes(&search));
    HB_TRY(count_flat_steps(&search));
    for (uint32_t cell = 0; cell < basin->cells.count; cell++) {
        if (dirs[cell] == HB_NO_DIR && has_way_on(basin, cell))
            dirs[cell] = dir_along_flat(
                &search, cell, (search.steps[cell] + FLAT_STEP_CYCLE - 1) % FLAT_STEP_CYCLE);
        HB_TRY(hb_tick(basin->context, 1));
    }
    hb_free(basin->context, search.steps);
    return HB_OK;
}

static HbStatus link_downstream(HbDrainage *drainage) {
    const HbBasin *basin = &drainage->basin;
    for (uint32_t cell = 0; cell < basin->cells.count; cell++) {
        uint32_t neighbours[HB_DIRS];
        (void)hb_basin_neighbours(basin, cell, neighbours);
        const bool ends = drainage->dirs[cell] == HB_NO_DIR;
        drainage->downstream[cell] = ends ? cell : neighbours[drainage->dirs[cell]];
        HB_TRY(hb_tick(basin->context, 1));
    }
    return HB_OK;
}

HbStatus hb_drainage_start(HbDrainage *drainage, HbContext *context, const HbWrap *wrap,
                           const HbPacked *heights, const HbPacked *outlets) {
    *drainage = (HbDrainage){0};
    HbBasin *basin = &drainage->basin;
    HB_TRY(hb_fill_basin(basin, context, wrap, heights, outlets));
    HB_TRY(hb_resize(context, &drainage->dirs, basin->cells.count, sizeof *drainage->dirs));
    HB_TRY(point_downstream(basin, drainage->dirs));

    /* The searches are over, so their memory is used again or freed. */
    drainage->downstream = basin->queue;
    HB_TRY(link_downstream(drainage));
    hb_free(context, basin->runs.offsets.items);
    hb_free(context, basin->runs.in_group);
    basin->runs = (HbBasinRuns){0};
    return HB_OK;
}

static HbStatus read_rain(HbDrainage *drainage, const HbPacked *rain) {
    HbItemReader items = hb_item_reader(drainage->basin.context, rain);
    HbItem item;
    for (size_t at = 0; hb_next_item(&items, &item);)
        if (hb_advance_to_cell(&drainage->basin.cells, item.cell, &at))
            drainage->flows[at] = item.value;
    return items.strips.status;
}

/* A cell passes its water on once all its inflows have come. */
static HbStatus sum_flows(HbDrainage *drainage, uint8_t *inflows) {
    enum {
        PASSED_ON = UINT8_MAX
    };
    const HbBasin *basin = &drainage->basin;
    const uint32_t *downstream = drainage->downstream;
    double *flows = drainage->flows;
    for (uint32_t start = 0; start < basin->cells.count; start++) {
        for (uint32_t cell = start; inflows[cell] == 0 && downstream[cell] != cell;
             cell = downstream[cell]) {
            const uint32_t next = downstream[cell];
            inflows[cell] = PASSED_ON;
            inflows[next]--;
            flows[next] += flows[cell];
            if (!isfinite(flows[next]))
                return HB_FAIL(basin->context,
                               "the flow at (%" PRId32 ", %" PRId32 ") is too large for a REAL",
                               basin->cells.items[next].q, basin->cells.items[next].r);
            HB_TRY(hb_tick(basin->context, 1));
        }
    }
    return HB_OK;
}

HbStatus hb_pour_rain(HbDrainage *drainage, const HbPacked *rain) {
    HbContext *context = drainage->basin.context;
    const size_t count = drainage->basin.cells.count;
    uint8_t *inflows = NULL;
    HB_TRY(HB_NEW(context, inflows, count));
    HB_TRY(hb_resize(context, &drainage->flows, count, sizeof *drainage->flows));
    for (uint32_t cell = 0; cell < count; cell++) {
        drainage->flows[cell] = rain ? 0 : 1;
        if (drainage->downstream[cell] != cell) inflows[drainage->downstream[cell]]++;
        HB_TRY(hb_tick(context, 1));
    }
    if (rain) HB_TRY(read_rain(drainage, rain));
    HB_TRY(sum_flows(drainage, inflows));
    hb_free(context, inflows);
    return HB_OK;
}

/* Points every cell on the way straight to the outlet, so that no way is followed twice. */
HbStatus hb_find_outlet(HbDrainage *drainage, uint32_t cell, uint32_t *outlet) {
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
    HB_TRY(hb_find_outlet(drainage, cell, &outlet));
    const HbMapCell *cells = basin->cells.items;
    *drained = (HbDrainedCell){.cell = hb_listed_cell(&cells[cell]),
                               .outlet = hb_listed_cell(&cells[outlet]),
                               .filled = cells[cell].value,
                               .flow = drainage->flows[cell],
                               .dir = drainage->dirs[cell]};
    return HB_OK;
}
