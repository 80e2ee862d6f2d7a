/* Every edge of a wall advances along its direction, and along whichever of the axes at 30, 90 and
 * 150 degrees is nearest to that. So the wall's ends are the extreme corners on one such axis. */
#include "core/shapes/wall_read.h"

#include "core/grid/lattice.h"
#include "core/packed/reader.h"

enum {
    WALL_AXES = 3
};

typedef struct WallExtent {
    HbCell axis;
    HbCell first, last; /* corners, in thirds */
    int64_t low, high;  /* how far along the axis they are */
} WallExtent;

static void stretch_wall_extent(WallExtent *extent, HbCell corner) {
    const int64_t along = hb_lattice_dot(extent->axis, corner);
    if (along < extent->low) {
        extent->low = along;
        extent->first = corner;
    }
    if (along > extent->high) {
        extent->high = along;
        extent->last = corner;
    }
}

static HbStatus measure_wall_extents(HbContext *context, const HbPacked *edges,
                                     WallExtent *extents) {
    for (int32_t i = 0; i < WALL_AXES; i++)
        extents[i] =
            (WallExtent){.axis = hb_rotate((HbCell){1, 1}, i), .low = INT64_MAX, .high = INT64_MIN};
    HbItemReader items = hb_item_reader(context, edges);
    for (HbItem edge; hb_next_item(&items, &edge);) {
        for (int32_t i = 0; i < WALL_AXES; i++) {
            stretch_wall_extent(&extents[i], hb_corner_thirds(edge.cell, edge.dir));
            stretch_wall_extent(&extents[i], hb_corner_thirds(edge.cell, edge.dir + 1));
        }
    }
    return items.strips.status;
}

/* False unless a wall with `d24` below 12 leads from the one corner to the other. */
static bool wall_between(HbCell start, HbCell end, HbWall *wall) {
    const HbCell span = hb_subtract(end, start);
    for (int32_t d24 = 0; d24 < HB_WALL_DIRS / 2; d24++) {
        const HbCell period = hb_wall_period(d24);
        const int64_t periods = hb_lattice_dot(period, span) / hb_lattice_dot(period, period);
        *wall = (HbWall){start, d24, periods};
        if (periods > 0 && hb_same_cell(hb_wall_end(*wall), end)) return true;
    }
    return false;
}

/* For edges that lie between the wall's ends, as measured along its axis. */
static HbStatus wall_crosses_all(HbContext *context, HbWall wall, const HbPacked *edges,
                                 bool *crosses) {
    HbItemReader items = hb_item_reader(context, edges);
    *crosses = true;
    for (HbItem edge; *crosses && hb_next_item(&items, &edge);)
        *crosses = hb_beside_wall(wall, hb_scale(edge.cell, 3)) !=
                   hb_beside_wall(wall, hb_scale(hb_neighbour(edge.cell, edge.dir), 3));
    return items.strips.status;
}

HbStatus hb_read_wall(HbContext *context, const HbPacked *edges, bool *found, HbWall *wall) {
    WallExtent extents[WALL_AXES];
    HB_TRY(measure_wall_extents(context, edges, extents));
    *found = false;
    for (int32_t axis = 0; axis < WALL_AXES && !*found; axis++) {
        if (wall_between(extents[axis].first, extents[axis].last, wall) && wall->d24 / 4 == axis &&
            hb_wall_edge_count(*wall) == edges->count)
            HB_TRY(wall_crosses_all(context, *wall, edges, found));
    }
    return HB_OK;
}
