#include "core/shapes/wall.h"

#include "core/grid/lattice.h"
#include "core/shapes/motif.h"

#include <inttypes.h>

enum {
    WALL_FAMILIES = 4,      /* directions within each 60 degrees */
    WALL_FAMILY_BY_SIDE = 2 /* the one whose period is a cell's side */
};

static HbCell wall_vector(int32_t d24) {
    HB_ASSERT(d24 >= 0 && d24 < HB_WALL_DIRS);
    static const HbCell vectors[WALL_FAMILIES] = {{1, 0}, {3, 1}, {1, 1}, {1, 3}};
    return hb_rotate(vectors[d24 % WALL_FAMILIES], d24 / WALL_FAMILIES);
}

static int32_t edges_per_vector(int32_t d24) {
    static const int32_t edges[WALL_FAMILIES] = {2, 8, 4, 8};
    return edges[d24 % WALL_FAMILIES];
}

double hb_wall_angle_actual(int32_t d24) {
    /* The second is atan(sqrt(3) / 7), and the last 60 less that. */
    static const double angles[WALL_FAMILIES] = {0, 13.897886248013985, 30, 46.102113751986015};
    const int32_t turns = d24 / WALL_FAMILIES;
    return angles[d24 % WALL_FAMILIES] + 60.0 * turns;
}

HbStatus hb_wall_cells(HbContext *context, HbCell start, int32_t d24, int64_t length,
                       HbPacked *set) {
    const HbCell origin = {0, 0};
    HbMotif motif = {.shift = wall_vector(d24)};
    motif.size = (int32_t)hb_distance(origin, motif.shift);
    for (int32_t step = 0; step < motif.size; step++)
        motif.items[step].cell = hb_add(start, hb_line_cell(origin, motif.shift, step));
    return hb_repeat_motif(context, &motif, hb_capped_length(length) + 1, HB_SET, 0, set);
}

HbCell hb_wall_period(int32_t d24) {
    return hb_scale(wall_vector(d24), d24 % WALL_FAMILIES == WALL_FAMILY_BY_SIDE ? 1 : 3);
}

HbCell hb_wall_end(HbWall wall) {
    return hb_add(wall.start, hb_scale(hb_wall_period(wall.d24), wall.periods));
}

bool hb_wall_ends_on_centre(HbWall wall) {
    wall.periods %= 3;
    return hb_wall_end(wall).q % 3 == 0;
}

int64_t hb_wall_edge_count(HbWall wall) {
    if (wall.d24 % WALL_FAMILIES != WALL_FAMILY_BY_SIDE)
        return wall.periods * edges_per_vector(wall.d24);
    /* One period left over is a side, and two are the three sides that pass a centre. */
    static const int32_t left_over[3] = {0, 1, 3};
    return wall.periods / 3 * edges_per_vector(wall.d24) + left_over[wall.periods % 3];
}

bool hb_beside_wall(HbWall wall, HbCell centre) {
    HB_ASSERT(wall.d24 < HB_WALL_DIRS / 2);
    return hb_lattice_cross(wall_vector(wall.d24), hb_subtract(centre, wall.start)) >= 0;
}

/* The edge by which a wall with `d24` below 12 leaves the corner, which moves to its far end.
 * Of the three cells at a corner, each pair has an edge that points away from the third. */
static HbEdge follow_wall(HbWall wall, HbCell *corner) {
    HbCell side = hb_floor_mod(corner->q, 3) == 1 ? (HbCell){1, 1} : (HbCell){-1, -1};
    for (;; side = hb_rotate(side, 2)) {
        const HbCell left = hb_add(*corner, hb_rotate(side, 1));
        const HbCell right = hb_add(*corner, hb_rotate(side, 5));
        if (!hb_beside_wall(wall, left) || hb_beside_wall(wall, right)) continue;
        *corner = hb_add(*corner, side);
        const HbCell cell = hb_cell_of_thirds(left);
        return hb_edge(cell, hb_direction_to(cell, hb_cell_of_thirds(right)));
    }
}

static HbStatus fail_wall_on_centre(HbContext *context, int64_t periods) {
    if (periods == 1)
        return HB_FAIL(context, "periods must end the wall on a corner, got 1, which ends it on a "
                                "cell centre; the nearest legal length is 2");
    return HB_FAIL(context,
                   "periods must end the wall on a corner, got %" PRId64 ", which ends it on a "
                   "cell centre; the nearest legal lengths are %" PRId64 " and %" PRIu64,
                   periods, periods - 1, (uint64_t)periods + 1);
}

HbStatus hb_wall_edges(HbContext *context, HbWall wall, int64_t material, HbPacked *edges) {
    HB_ASSERT(wall.periods >= 1);
    HB_TRY(hb_check_cells(context, wall.periods));
    if (hb_wall_ends_on_centre(wall)) return fail_wall_on_centre(context, wall.periods);
    if (wall.periods > hb_capped_length(wall.periods)) {
        wall.periods = hb_capped_length(wall.periods);
        return hb_check_cell(context, hb_cell_of_thirds(hb_wall_end(wall)));
    }
    if (wall.d24 >= HB_WALL_DIRS / 2)
        wall = (HbWall){hb_wall_end(wall), wall.d24 - HB_WALL_DIRS / 2, wall.periods};

    HbMotif motif = {.shift = wall_vector(wall.d24), .size = edges_per_vector(wall.d24)};
    HbCell corner = wall.start;
    for (int32_t i = 0; i < motif.size; i++)
        motif.items[i] = follow_wall(wall, &corner);
    return hb_repeat_motif(context, &motif, hb_wall_edge_count(wall), HB_EDGES, (double)material,
                           edges);
}
