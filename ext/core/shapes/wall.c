#include "core/shapes/wall.h"

#include "core/grid/lattice.h"
#include "core/packed/builder.h"
#include "core/packed/reader.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

/* Motifs --------------------------------------------------------------------------------------- */

/* A few cells or edges that repeat along a straight line.
 *
 * Packed edges are ordered by strip and then by dir, which is not their order along a line. So each
 * dir has a cursor of its own, and they take turns. That spares the builder nearly all sorting. */

enum {
    MOTIF_MAX = 8
};

/* Each repeat of the items lies `shift` further on. */
typedef struct Motif {
    HbCell shift;
    int32_t size;            /* a power of two */
    HbEdge items[MOTIF_MAX]; /* in order along the line; cells have dir 0, edges 0 to 2 */
} Motif;

enum {
    MOTIF_DIRS = 3
};

#define MOTIF_SPENT INT64_MAX

typedef struct MotifCursor {
    int32_t dir;
    int64_t index, stop, step;
    HbCell cell;
    int64_t strip; /* the id of the cell that starts its strip, or MOTIF_SPENT */
} MotifCursor;

static const HbEdge *motif_item(const Motif *motif, int64_t index) {
    return &motif->items[index & (motif->size - 1)];
}

static HbCell motif_cell(const Motif *motif, int64_t index) {
    const int64_t repeats = index >> hb_lowest_bit((uint64_t)motif->size);
    return hb_add(motif_item(motif, index)->cell, hb_scale(motif->shift, repeats));
}

static void advance_motif_cursor(const Motif *motif, MotifCursor *cursor) {
    cursor->strip = MOTIF_SPENT;
    while ((cursor->index += cursor->step) != cursor->stop) {
        if (motif_item(motif, cursor->index)->dir != cursor->dir) continue;
        cursor->cell = motif_cell(motif, cursor->index);
        cursor->strip = hb_cell_id((HbCell){cursor->cell.q, hb_strip_start(cursor->cell.r)});
        return;
    }
}

static bool motif_has_dir(const Motif *motif, int32_t dir) {
    for (int32_t i = 0; i < motif->size; i++)
        if (motif->items[i].dir == dir) return true;
    return false;
}

/* It starts from the end that sorts first. */
static MotifCursor motif_cursor(const Motif *motif, int64_t count, int32_t dir) {
    if (!motif_has_dir(motif, dir)) return (MotifCursor){.strip = MOTIF_SPENT};
    MotifCursor cursor = {.dir = dir, .index = -1, .stop = count, .step = 1};
    if (hb_sorts_before(motif->shift, (HbCell){0, 0}))
        cursor = (MotifCursor){.dir = dir, .index = count, .stop = -1, .step = -1};
    advance_motif_cursor(motif, &cursor);
    return cursor;
}

/* Packs the first `count` items (1 to 2^40) as a set, or as edges that all have `value`. */
static HbStatus repeat_motif(HbContext *context, const Motif *motif, int64_t count, HbKind kind,
                             double value, HbPacked *packed) {
    HB_ASSERT(hb_bit_count((uint64_t)motif->size) == 1 && count >= 1);
    HB_TRY(hb_check_cells(context, count));
    HB_TRY(hb_check_cell(context, motif_cell(motif, 0)));
    HB_TRY(hb_check_cell(context, motif_cell(motif, count - 1)));

    MotifCursor cursors[MOTIF_DIRS];
    for (int32_t dir = 0; dir < MOTIF_DIRS; dir++)
        cursors[dir] = motif_cursor(motif, count, dir);
    HbBuilder builder;
    hb_builder_start(&builder, context, kind);
    for (int64_t i = 0; i < count; i++) {
        MotifCursor *first = &cursors[0];
        for (int32_t dir = 1; dir < MOTIF_DIRS; dir++)
            if (cursors[dir].strip < first->strip) first = &cursors[dir];
        HB_TRY(hb_add_item(&builder, first->cell, first->dir, value));
        advance_motif_cursor(motif, first);
    }
    return hb_builder_finish(&builder, packed);
}

/* Making a wall -------------------------------------------------------------------------------- */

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
    Motif motif = {.shift = wall_vector(d24)};
    motif.size = (int32_t)hb_distance(origin, motif.shift);
    for (int32_t step = 0; step < motif.size; step++)
        motif.items[step].cell = hb_add(start, hb_line_cell(origin, motif.shift, step));
    return repeat_motif(context, &motif, hb_capped_length(length) + 1, HB_SET, 0, set);
}

/* This and the next give thirds. */
static HbCell wall_period(int32_t d24) {
    return hb_scale(wall_vector(d24), d24 % WALL_FAMILIES == WALL_FAMILY_BY_SIDE ? 1 : 3);
}

static HbCell wall_end(HbWall wall) {
    return hb_add(wall.start, hb_scale(wall_period(wall.d24), wall.periods));
}

static bool wall_ends_on_centre(HbWall wall) {
    wall.periods %= 3;
    return wall_end(wall).q % 3 == 0;
}

/* Of a wall that ends on a corner. */
static int64_t wall_edge_count(HbWall wall) {
    if (wall.d24 % WALL_FAMILIES != WALL_FAMILY_BY_SIDE)
        return wall.periods * edges_per_vector(wall.d24);
    /* One period left over is a side, and two are the three sides that pass a centre. */
    static const int32_t left_over[3] = {0, 1, 3};
    return wall.periods / 3 * edges_per_vector(wall.d24) + left_over[wall.periods % 3];
}

/* Whether a centre, in thirds, counts as lying on the side of growing angle. `d24` is below 12. */
static bool beside_wall(HbWall wall, HbCell centre) {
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
        if (!beside_wall(wall, left) || beside_wall(wall, right)) continue;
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
    if (wall_ends_on_centre(wall)) return fail_wall_on_centre(context, wall.periods);
    if (wall.periods > hb_capped_length(wall.periods)) {
        wall.periods = hb_capped_length(wall.periods);
        return hb_check_cell(context, hb_cell_of_thirds(wall_end(wall)));
    }
    if (wall.d24 >= HB_WALL_DIRS / 2)
        wall = (HbWall){wall_end(wall), wall.d24 - HB_WALL_DIRS / 2, wall.periods};

    Motif motif = {.shift = wall_vector(wall.d24), .size = edges_per_vector(wall.d24)};
    HbCell corner = wall.start;
    for (int32_t i = 0; i < motif.size; i++)
        motif.items[i] = follow_wall(wall, &corner);
    return repeat_motif(context, &motif, wall_edge_count(wall), HB_EDGES, (double)material, edges);
}

/* Recognising a wall --------------------------------------------------------------------------- */

/* Every edge of a wall advances along its direction, and along whichever of the axes at 30, 90 and
 * 150 degrees is nearest to that. So the wall's ends are the extreme corners on one such axis. */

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
        const HbCell period = wall_period(d24);
        const int64_t periods = hb_lattice_dot(period, span) / hb_lattice_dot(period, period);
        *wall = (HbWall){start, d24, periods};
        if (periods > 0 && hb_same_cell(wall_end(*wall), end)) return true;
    }
    return false;
}

/* For edges that lie between the wall's ends, as measured along its axis. */
static HbStatus wall_crosses_all(HbContext *context, HbWall wall, const HbPacked *edges,
                                 bool *crosses) {
    HbItemReader items = hb_item_reader(context, edges);
    *crosses = true;
    for (HbItem edge; *crosses && hb_next_item(&items, &edge);)
        *crosses = beside_wall(wall, hb_scale(edge.cell, 3)) !=
                   beside_wall(wall, hb_scale(hb_neighbour(edge.cell, edge.dir), 3));
    return items.strips.status;
}

HbStatus hb_read_wall(HbContext *context, const HbPacked *edges, bool *found, HbWall *wall) {
    WallExtent extents[WALL_AXES];
    HB_TRY(measure_wall_extents(context, edges, extents));
    *found = false;
    for (int32_t axis = 0; axis < WALL_AXES && !*found; axis++) {
        if (wall_between(extents[axis].first, extents[axis].last, wall) && wall->d24 / 4 == axis &&
            wall_edge_count(*wall) == edges->count)
            HB_TRY(wall_crosses_all(context, *wall, edges, found));
    }
    return HB_OK;
}

/* Snapping ------------------------------------------------------------------------------------- */

/* A point with x in units of sqrt(3) / 2 and y in halves. Every corner is whole in these, so
 * sqrt(3) drops out of comparisons, and four times a squared distance is 3 u^2 + v^2. */
typedef struct SnapPoint {
    double u, v;
} SnapPoint;

/* No double is a multiple of sqrt(3). One that is the rounded x of a centre, a corner or the
 * middle of an edge is taken to mean it, so that ties fall the same way all over the board. */
static SnapPoint snap_point(HbPoint point) {
    const double u = point.x / (HB_SQRT3 / 2);
    const double meant = round(2 * u) / 2;
    return (SnapPoint){fabs(u - meant) <= 2 * DBL_EPSILON * fabs(u) ? meant : u, 2 * point.y};
}

static SnapPoint thirds_point(HbCell thirds) {
    return (SnapPoint){(double)(2 * thirds.q + thirds.r) / 3, (double)thirds.r};
}

static double snap_error(SnapPoint point, HbCell corner) {
    const SnapPoint at = thirds_point(corner);
    const double du = point.u - at.u, dv = point.v - at.v;
    return sqrt(3 * du * du + dv * dv) / 2;
}

/* Positive if corner `a` is nearer the point than `b`. The difference of the squared distances is
 * factored, so that at a tie both products are the same number and round alike. */
static double nearer_by(SnapPoint point, HbCell a, HbCell b) {
    const SnapPoint near = thirds_point(a), far = thirds_point(b);
    const double across = 3 * (near.u - far.u) * (2 * point.u - (near.u + far.u));
    const double down = (near.v - far.v) * (2 * point.v - (near.v + far.v));
    return across + down;
}

/* The nearest corners to a point are all corners of the cell that it lies in. */
static HbCell nearest_corner_of(HbCell cell, SnapPoint point) {
    static const int32_t by_name[HB_DIRS] = {4, 3, 5, 2, 0, 1};
    HbCell best = hb_corner_thirds(cell, by_name[0]);
    for (int32_t i = 1; i < HB_DIRS; i++) {
        const HbCell corner = hb_corner_thirds(cell, by_name[i]);
        if (nearer_by(point, corner, best) > 0) best = corner;
    }
    return best;
}

/* How many whole periods fit before the point's foot on the line. */
static int64_t periods_before(HbCell start, int32_t d24, SnapPoint point) {
    const SnapPoint from = thirds_point(start), period = thirds_point(wall_period(d24));
    const double along = 3 * period.u * (point.u - from.u) + period.v * (point.v - from.v);
    return (int64_t)floor(along / (3 * period.u * period.u + period.v * period.v));
}

static HbWall nearest_wall_from(HbCell start, SnapPoint point) {
    HbWall best = {start, 0, 1};
    for (int32_t d24 = 0; d24 < HB_WALL_DIRS; d24++) {
        /* The length on either side of the foot may end on a centre, so try two on each. */
        const int64_t fewest = hb_max(1, periods_before(start, d24, point) - 1);
        for (HbWall wall = {start, d24, fewest}; wall.periods < fewest + 4; wall.periods++) {
            if (wall_ends_on_centre(wall)) continue;
            if (nearer_by(point, wall_end(wall), wall_end(best)) > 0) best = wall;
        }
    }
    return best;
}

HbStatus hb_snap_wall(HbContext *context, HbPoint from, HbPoint to, HbSnappedWall *snapped) {
    const HbPlane plane = {.size = 1, .orientation = HB_POINTY};
    HbCell first_cell, last_cell;
    HB_TRY(hb_cell_at(context, plane, from, &first_cell));
    HB_TRY(hb_cell_at(context, plane, to, &last_cell));
    const SnapPoint start = snap_point(from), end = snap_point(to);
    const HbWall wall = nearest_wall_from(nearest_corner_of(first_cell, start), end);
    *snapped =
        (HbSnappedWall){wall, snap_error(start, wall.start), snap_error(end, wall_end(wall))};
    return HB_OK;
}
