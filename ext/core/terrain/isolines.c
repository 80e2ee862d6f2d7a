/* Marching triangles. One pass over the cells gives directed segments, which are then joined up.
 *
 *              2 --- 1        A cell and its neighbours, by direction, with y downward. Triangle k
 *             / \ 1 / \       lies between directions k and k + 1. A cell owns triangles 5 and 0,
 *            3 --- * --- 0    and the edges toward 5, 0 and 1, whose other ends sort after it.
 *             \ 4 / 5 \ /
 *              4 --- 5
 *
 * A segment's ends are named by their edge and how far along it they lie, so joining compares no
 * coordinates, and two bands get the very same positions for a level that they share.
 *
 * A band covers a convex piece of each triangle. Its border is the pieces' sides, less what two
 * pieces share, and pieces that share some length make one polygon. Rings can touch, as at a
 * centre that lies exactly on a level. A walk along one polygon's border may leave such a place by
 * any segment, as long as it cuts off a ring whenever it comes back to a place: a polygon whose
 * inside is connected has only one way to be cut into rings. */
#include "core/terrain/isolines.h"

#include "core/base/sort.h"
#include "core/regions/union_find.h"
#include "core/terrain/cell_list.h"

#include <inttypes.h>
#include <math.h>

#define NO_SEGMENT UINT32_MAX

enum {
    /* Crossings are rounded to this many bits of their coordinates, of a double's 53. So two that
     * differ stay apart, and in order, through the rounding on the way to x and y. */
    CROSSING_BITS = 44,
    /* The last of those bits is a tick. A gap of this part of one still survives that rounding. */
    LEAST_GAPS_PER_TICK = 32,
    TRIANGLE_SIDES = 3
};

/* The place a fraction `along` of the way from one listed cell's centre to a later one's. */
typedef struct SurfaceSpot {
    uint32_t from, to;
    double along;
} SurfaceSpot;

typedef enum SegmentState {
    SEGMENT_FREE,
    SEGMENT_FOLLOWS, /* free, and another leads into it */
    SEGMENT_WALKED,  /* part of the walk that is under way */
    SEGMENT_DONE
} SegmentState;

typedef struct SurfaceSegment {
    SurfaceSpot start, end;
    uint32_t triangle; /* on its left; once all are listed, its polygon's first */
    uint32_t sibling;  /* the next segment with the same `start.from` */
    SegmentState state;
} SurfaceSegment;

typedef struct Surface {
    HbContext *context;
    HbPlane plane;
    double levels[2]; /* low and high */
    HbCellList cells;
    HB_ARRAY(SurfaceSegment) segments;
    uint32_t *first_segment; /* for each cell */
    uint32_t *polygons;      /* a union-find of the triangles, two for each cell */
    HbIsolines *lines;
} Surface;

/* Its corners run anticlockwise with y upward, and side i leads from corner i to the next. */
typedef struct SurfaceTriangle {
    uint32_t corners[TRIANGLE_SIDES];
    uint32_t number;
} SurfaceTriangle;

/* Places --------------------------------------------------------------------------------------- */

/* 0 below the low level, 1 in the band, and 2 at the high level or above. */
static inline int32_t zone_of(const Surface *surface, uint32_t cell) {
    const double value = surface->cells.items[cell].value;
    return (value >= surface->levels[0]) + (value >= surface->levels[1]);
}

static SurfaceSpot find_crossing(const Surface *surface, uint32_t a, uint32_t b, double level) {
    const SurfaceSpot edge = {a < b ? a : b, a < b ? b : a, 0};
    const HbMapCell *from = &surface->cells.items[edge.from], *to = &surface->cells.items[edge.to];
    const double scale = isfinite(to->value - from->value) ? 1 : 0.5;
    const double along =
        (level * scale - from->value * scale) / (to->value * scale - from->value * scale);
    /* Degrees are as coarse as the coordinates of a cell one turn of the globe away. */
    const double turn =
        surface->plane.projection ? 2 * HB_PI * HB_GLOBE_RADIUS / surface->plane.size : 0;
    const int64_t extent = hb_max(hb_max(hb_abs(from->q), hb_abs(from->r)), (int64_t)turn + 8);
    const double ticks = (double)hb_bit(CROSSING_BITS - 1 - hb_highest_bit((uint64_t)extent));
    /* A segment that ends near a centre can run almost along an edge, and pass a crossing there by
     * the product of two small fractions. Where rounding could undo that, it ends at the centre. */
    const double to_centre = along < 0.5 ? along : 1 - along;
    if (to_centre * to_centre * ticks * LEAST_GAPS_PER_TICK < 1)
        return (SurfaceSpot){edge.from, edge.to, along < 0.5 ? 0 : 1};
    return (SurfaceSpot){edge.from, edge.to, (double)(int64_t)(along * ticks + 0.5) / ticks};
}

static SurfaceSpot centre_spot(uint32_t cell) {
    return (SurfaceSpot){cell, cell, 0};
}

/* Gives a centre its one name, whichever edge it was found on. */
static SurfaceSpot plain_spot(SurfaceSpot spot) {
    return spot.along == 0 ? centre_spot(spot.from) : spot.along == 1 ? centre_spot(spot.to) : spot;
}

static bool same_spot(SurfaceSpot a, SurfaceSpot b) {
    return a.from == b.from && a.to == b.to && a.along == b.along;
}

static bool find_surface_centre(const Surface *surface, uint32_t cell, HbPoint *position) {
    const HbPoint point = hb_centre(surface->plane, hb_listed_cell(&surface->cells.items[cell]));
    return hb_position_of(surface->plane, point, position);
}

/* On a geogrid a triangle is flat in degrees, where readers join positions by straight lines. That
 * keeps every polygon valid, provided that no triangle is torn or turned over. */
static HbStatus check_triangle_on_globe(const Surface *surface, const SurfaceTriangle *triangle) {
    HbPoint at[TRIANGLE_SIDES] = {0};
    bool is_on_globe = true, is_torn = false;
    for (int32_t i = 0; i < TRIANGLE_SIDES; i++)
        is_on_globe = is_on_globe && find_surface_centre(surface, triangle->corners[i], &at[i]);
    for (int32_t i = 0; i < TRIANGLE_SIDES; i++)
        is_torn = is_torn || fabs(at[i].x - at[(i + 1) % TRIANGLE_SIDES].x) > 180;
    const double area =
        (at[1].x - at[0].x) * (at[2].y - at[0].y) - (at[2].x - at[0].x) * (at[1].y - at[0].y);
    if (is_on_globe && !is_torn && area > 0) return HB_OK;
    const HbMapCell *cell = &surface->cells.items[triangle->corners[0]];
    return HB_FAIL(surface->context,
                   "the surface cannot be drawn in degrees at cell (%" PRId32 ", %" PRId32
                   "), which is %s",
                   cell->q, cell->r,
                   is_on_globe && is_torn ? "on the meridian opposite the geogrid's centre"
                                          : "too near a pole or the rim of the globe");
}

static HbStatus add_surface_position(Surface *surface, SurfaceSpot spot) {
    HbPoint from, to;
    (void)find_surface_centre(surface, spot.from, &from);
    (void)find_surface_centre(surface, spot.to, &to);
    HB_PUSH(
        surface->context, surface->lines->positions,
        (HbPoint){from.x + spot.along * (to.x - from.x), from.y + spot.along * (to.y - from.y)});
    return hb_tick(surface->context, 4);
}

/* Segments ------------------------------------------------------------------------------------- */

static HbStatus start_surface(Surface *surface, const HbPacked *map) {
    HbContext *context = surface->context;
    *surface->lines = (HbIsolines){0};
    HB_TRY(hb_list_cells(context, &(HbWrap){0}, map, &surface->cells));
    HB_TRY(hb_resize(context, &surface->first_segment, surface->cells.count, sizeof(uint32_t)));
    for (size_t cell = 0; cell < surface->cells.count; cell++) {
        surface->first_segment[cell] = NO_SEGMENT;
        HB_TRY(hb_tick(context, 1));
    }
    return HB_OK;
}

/* Triangle `k` of a cell, which is 4, 5, 0 or 1. False if a corner has no value. */
static inline bool find_triangle(uint32_t cell, uint32_t dirs, const uint32_t neighbours[HB_DIRS],
                                 int32_t k, SurfaceTriangle *triangle) {
    const int32_t next = (k + 1) % HB_DIRS;
    const uint32_t owner = k == 4 ? neighbours[4] : k == 1 ? neighbours[2] : cell;
    *triangle =
        (SurfaceTriangle){{cell, neighbours[next], neighbours[k]}, 2 * owner + (k % 2 == 0)};
    return dirs >> k & dirs >> next & 1;
}

static HbStatus add_surface_segment(Surface *surface, const SurfaceTriangle *triangle,
                                    SurfaceSpot start, SurfaceSpot end) {
    if (surface->plane.projection) HB_TRY(check_triangle_on_globe(surface, triangle));
    HB_TRY(hb_check_cells(surface->context, (int64_t)surface->segments.count + 1));
    HB_PUSH(surface->context, surface->segments,
            (SurfaceSegment){start, end, triangle->number, surface->first_segment[start.from],
                             SEGMENT_FREE});
    surface->first_segment[start.from] = (uint32_t)surface->segments.count - 1;
    return hb_tick(surface->context, 4);
}

/* Contours ------------------------------------------------------------------------------------- */

/* Its ends keep the names of their edges even at a centre, so each has one segment to follow it. */
static HbStatus add_contour_segment(Surface *surface, const SurfaceTriangle *triangle) {
    const uint32_t *corners = triangle->corners;
    const int32_t above =
        zone_of(surface, corners[0]) + zone_of(surface, corners[1]) + zone_of(surface, corners[2]);
    if (above == 0 || above == TRIANGLE_SIDES) return HB_OK;
    SurfaceSpot ends[2] = {0};
    for (int32_t i = 0; i < TRIANGLE_SIDES; i++) {
        const uint32_t a = corners[i], b = corners[(i + 1) % TRIANGLE_SIDES];
        if (zone_of(surface, a) != zone_of(surface, b))
            ends[zone_of(surface, b)] = find_crossing(surface, a, b, surface->levels[0]);
    }
    return add_surface_segment(surface, triangle, ends[0], ends[1]);
}

static SurfaceSegment *next_contour_segment(const Surface *surface, const SurfaceSegment *segment) {
    SurfaceSegment *segments = surface->segments.items;
    for (uint32_t i = surface->first_segment[segment->end.from]; i != NO_SEGMENT;
         i = segments[i].sibling)
        if (segments[i].start.to == segment->end.to) return &segments[i];
    return NULL;
}

static HbStatus add_contour_line(Surface *surface, SurfaceSegment *segment) {
    HbIsolines *lines = surface->lines;
    bool has_length = false;
    for (; segment && segment->state != SEGMENT_DONE;
         segment = next_contour_segment(surface, segment)) {
        segment->state = SEGMENT_DONE;
        const SurfaceSpot start = plain_spot(segment->start), end = plain_spot(segment->end);
        if (same_spot(start, end)) continue;
        if (!has_length) HB_TRY(add_surface_position(surface, start));
        HB_TRY(add_surface_position(surface, end));
        has_length = true;
    }
    if (has_length)
        HB_PUSH(surface->context, lines->paths, (HbIsoline){lines->positions.count, false});
    return HB_OK;
}

HbStatus hb_contour(HbContext *context, const HbPacked *map, double level, HbPlane plane,
                    HbIsolines *lines) {
    Surface surface = {
        .context = context, .plane = plane, .levels = {level, HUGE_VAL}, .lines = lines};
    HB_TRY(start_surface(&surface, map));
    HbAdjacent adjacent = {0};
    for (uint32_t cell = 0; cell < surface.cells.count; cell++) {
        uint32_t neighbours[HB_DIRS];
        const uint32_t dirs =
            hb_find_neighbours(&surface.cells, &(HbWrap){0}, cell, &adjacent, neighbours);
        SurfaceTriangle triangle;
        if (find_triangle(cell, dirs, neighbours, 5, &triangle))
            HB_TRY(add_contour_segment(&surface, &triangle));
        if (find_triangle(cell, dirs, neighbours, 0, &triangle))
            HB_TRY(add_contour_segment(&surface, &triangle));
        HB_TRY(hb_tick(context, 1));
    }
    SurfaceSegment *segments = surface.segments.items;
    for (size_t i = 0; i < surface.segments.count; i++) {
        SurfaceSegment *next = next_contour_segment(&surface, &segments[i]);
        if (next) next->state = SEGMENT_FOLLOWS;
        HB_TRY(hb_tick(context, 1));
    }
    /* First the lines that have ends. What is left is closed. */
    for (SegmentState first = SEGMENT_FREE; first <= SEGMENT_FOLLOWS; first++) {
        for (size_t i = 0; i < surface.segments.count; i++) {
            if (segments[i].state == first) HB_TRY(add_contour_line(&surface, &segments[i]));
            HB_TRY(hb_tick(context, 1));
        }
    }
    return HB_OK;
}

/* The border of a band ------------------------------------------------------------------------- */

/* The part of a triangle that is in the band, with its corners in the triangle's order. */
typedef struct BandPiece {
    SurfaceTriangle triangle;
    int32_t count; /* 0 if it has no area */
    SurfaceSpot corners[6];
    uint32_t sides[6]; /* a bit for each side of the triangle that the corner lies on */
} BandPiece;

/* Fractions of the way along an edge, from the cell that owns it. Empty unless `low` is below. */
typedef struct EdgeStretch {
    double low, high;
} EdgeStretch;

static void add_piece_corner(BandPiece *piece, int32_t side, SurfaceSpot spot) {
    spot = plain_spot(spot);
    if (piece->count > 0 &&
        (same_spot(spot, piece->corners[piece->count - 1]) || same_spot(spot, piece->corners[0])))
        return;
    const bool is_first = spot.from == piece->triangle.corners[side];
    const int32_t other_side =
        spot.from != spot.to ? side : (side + (is_first ? 2 : 1)) % TRIANGLE_SIDES;
    piece->corners[piece->count] = spot;
    piece->sides[piece->count++] = 1U << side | 1U << other_side;
}

static void cut_band_piece(const Surface *surface, BandPiece *piece) {
    for (int32_t side = 0; side < TRIANGLE_SIDES; side++) {
        const uint32_t a = piece->triangle.corners[side],
                       b = piece->triangle.corners[(side + 1) % TRIANGLE_SIDES];
        int32_t zone = zone_of(surface, a);
        if (zone == 1) add_piece_corner(piece, side, centre_spot(a));
        for (const int32_t last = zone_of(surface, b); zone != last;) {
            const double level = zone < last ? surface->levels[zone++] : surface->levels[--zone];
            add_piece_corner(piece, side, find_crossing(surface, a, b, level));
        }
    }
    uint32_t shared_sides = UINT32_MAX;
    for (int32_t i = 0; i < piece->count; i++)
        shared_sides &= piece->sides[i];
    if (piece->count < 3 || shared_sides) piece->count = 0;
}

/* What the piece covers of side 0 or 2, which have the triangle's first corner at one end. */
static EdgeStretch covered_stretch(const BandPiece *piece, int32_t side) {
    EdgeStretch stretch = {1, 0};
    for (int32_t i = 0; i < piece->count; i++) {
        if (!(piece->sides[i] >> side & 1)) continue;
        const SurfaceSpot spot = piece->corners[i];
        const double along = spot.from == piece->triangle.corners[0] ? spot.along : 1;
        if (along < stretch.low) stretch.low = along;
        if (along > stretch.high) stretch.high = along;
    }
    return stretch;
}

/* Adds what a piece covers of side 0 or 2, less what the piece across it covers. */
static HbStatus add_unshared_stretch(Surface *surface, const BandPiece *piece, int32_t side,
                                     EdgeStretch own, EdgeStretch across) {
    const uint32_t from = piece->triangle.corners[0],
                   to = piece->triangle.corners[side == 0 ? 1 : 2];
    if (across.low >= across.high) across = (EdgeStretch){1, 1};
    const EdgeStretch rests[] = {{own.low, own.high < across.low ? own.high : across.low},
                                 {own.low > across.high ? own.low : across.high, own.high}};
    for (size_t i = 0; i < HB_COUNT_OF(rests); i++) {
        if (rests[i].low >= rests[i].high) continue;
        const SurfaceSpot low = plain_spot((SurfaceSpot){from, to, rests[i].low});
        const SurfaceSpot high = plain_spot((SurfaceSpot){from, to, rests[i].high});
        HB_TRY(add_surface_segment(surface, &piece->triangle, side == 0 ? low : high,
                                   side == 0 ? high : low));
    }
    return HB_OK;
}

/* The edge between triangles k and k + 1 of a cell. */
static HbStatus join_band_pieces(Surface *surface, const BandPiece *left, const BandPiece *right) {
    const EdgeStretch a = covered_stretch(left, 0), b = covered_stretch(right, 2);
    if (a.low < a.high && b.low < b.high && a.low < b.high && b.low < a.high)
        hb_unite(surface->polygons, left->triangle.number, right->triangle.number);
    HB_TRY(add_unshared_stretch(surface, left, 0, a, b));
    return add_unshared_stretch(surface, right, 2, b, a);
}

/* The sides of a piece that cross its triangle. */
static HbStatus add_piece_chords(Surface *surface, const BandPiece *piece) {
    for (int32_t i = 0; i < piece->count; i++) {
        const int32_t next = i + 1 < piece->count ? i + 1 : 0;
        if (!(piece->sides[i] & piece->sides[next]))
            HB_TRY(add_surface_segment(surface, &piece->triangle, piece->corners[i],
                                       piece->corners[next]));
    }
    return HB_OK;
}

static HbStatus add_band_border(Surface *surface, uint32_t cell, uint32_t dirs,
                                const uint32_t neighbours[HB_DIRS]) {
    const int32_t zone = zone_of(surface, cell);
    bool is_even = dirs == HB_ALL_ADJACENT;
    for (int32_t dir = 0; is_even && dir < HB_DIRS; dir++)
        is_even = zone_of(surface, neighbours[dir]) == zone;
    if (is_even && zone != 1) return HB_OK;

    BandPiece pieces[4]; /* of triangles 4, 5, 0 and 1 */
    for (int32_t i = 0; i < 4; i++) {
        pieces[i].count = 0;
        const bool exists =
            find_triangle(cell, dirs, neighbours, (i + 4) % HB_DIRS, &pieces[i].triangle);
        if (is_even && i > 0)
            hb_unite(surface->polygons, pieces[i - 1].triangle.number, pieces[i].triangle.number);
        if (exists && !is_even) cut_band_piece(surface, &pieces[i]);
    }
    if (is_even) return HB_OK;
    for (int32_t i = 0; i < 3; i++)
        HB_TRY(join_band_pieces(surface, &pieces[i], &pieces[i + 1]));
    HB_TRY(add_piece_chords(surface, &pieces[1]));
    return add_piece_chords(surface, &pieces[2]);
}

/* The rings of a band -------------------------------------------------------------------------- */

typedef struct BandRing {
    size_t start, end; /* in BandRings.order */
    double width;      /* along q. A hole touches its outer ring once at most, so is narrower */
} BandRing;

typedef struct BandRings {
    HB_ARRAY(uint32_t) walk, order; /* segments: those under way, and those of finished rings */
    HB_ARRAY(BandRing) rings;
    HbPairs by_polygon; /* a polygon, and an index in `rings` */
} BandRings;

/* A segment of the same polygon, in this state, that starts where `segment` ends. */
static uint32_t next_band_segment(const Surface *surface, const SurfaceSegment *segment,
                                  SegmentState state) {
    const SurfaceSegment *segments = surface->segments.items;
    uint32_t i = surface->first_segment[segment->end.from];
    while (i != NO_SEGMENT &&
           (segments[i].state != state || segments[i].triangle != segment->triangle ||
            !same_spot(segments[i].start, segment->end)))
        i = segments[i].sibling;
    return i;
}

/* Takes the end of the walk, from segment `first` on, as a ring. */
static HbStatus cut_off_ring(Surface *surface, BandRings *work, uint32_t first) {
    const HbMapCell *cells = surface->cells.items;
    size_t start = work->walk.count - 1;
    while (work->walk.items[start] != first)
        start--;
    const size_t ring_start = work->order.count;
    double west = HUGE_VAL, east = -HUGE_VAL;
    for (size_t i = start; i < work->walk.count; i++) {
        SurfaceSegment *segment = &surface->segments.items[work->walk.items[i]];
        const SurfaceSpot spot = segment->start;
        const double q = cells[spot.from].q + spot.along * (cells[spot.to].q - cells[spot.from].q);
        if (q < west) west = q;
        if (q > east) east = q;
        segment->state = SEGMENT_DONE;
        HB_PUSH(surface->context, work->order, work->walk.items[i]);
        HB_TRY(hb_tick(surface->context, 1));
    }
    work->walk.count = start;
    HB_PUSH(surface->context, work->by_polygon,
            (HbPair){surface->segments.items[first].triangle, work->rings.count});
    HB_PUSH(surface->context, work->rings, (BandRing){ring_start, work->order.count, east - west});
    return HB_OK;
}

/* As many of a polygon's segments leave a place as reach it, so the walk always comes home. */
static HbStatus walk_band_border(Surface *surface, BandRings *work, uint32_t at) {
    SurfaceSegment *segments = surface->segments.items;
    while (at != NO_SEGMENT) {
        segments[at].state = SEGMENT_WALKED;
        HB_PUSH(surface->context, work->walk, at);
        const uint32_t met = next_band_segment(surface, &segments[at], SEGMENT_WALKED);
        if (met != NO_SEGMENT) HB_TRY(cut_off_ring(surface, work, met));
        at = next_band_segment(surface, &segments[at], SEGMENT_FREE);
        HB_TRY(hb_tick(surface->context, 2));
    }
    HB_ASSERT(work->walk.count == 0);
    return HB_OK;
}

static HbStatus add_band_ring(Surface *surface, const BandRings *work, const BandRing *ring,
                              bool is_outer) {
    const SurfaceSegment *segments = surface->segments.items;
    HB_TRY(add_surface_position(surface, segments[work->order.items[ring->start]].start));
    for (size_t i = ring->start; i < ring->end; i++)
        HB_TRY(add_surface_position(surface, segments[work->order.items[i]].end));
    HB_PUSH(surface->context, surface->lines->paths,
            (HbIsoline){surface->lines->positions.count, is_outer});
    return HB_OK;
}

static HbStatus add_band_polygons(Surface *surface, const BandRings *work) {
    const HbPair *sorted = work->by_polygon.items;
    const BandRing *rings = work->rings.items;
    for (size_t start = 0, end = 0; start < work->rings.count; start = end) {
        const BandRing *outer = &rings[sorted[start].value];
        for (; end < work->rings.count && sorted[end].key == sorted[start].key; end++)
            if (rings[sorted[end].value].width > outer->width) outer = &rings[sorted[end].value];
        HB_TRY(add_band_ring(surface, work, outer, true));
        for (size_t i = start; i < end; i++)
            if (&rings[sorted[i].value] != outer)
                HB_TRY(add_band_ring(surface, work, &rings[sorted[i].value], false));
    }
    return HB_OK;
}

HbStatus hb_band(HbContext *context, const HbPacked *map, double low, double high, HbPlane plane,
                 HbIsolines *rings) {
    HB_ASSERT(low <= high);
    Surface surface = {.context = context, .plane = plane, .levels = {low, high}, .lines = rings};
    HB_TRY(start_surface(&surface, map));
    const size_t triangles = 2 * surface.cells.count;
    HB_TRY(hb_resize(context, &surface.polygons, triangles, sizeof *surface.polygons));
    HB_TRY(hb_make_roots(context, surface.polygons, 0, triangles));
    HbAdjacent adjacent = {0};
    for (uint32_t cell = 0; cell < surface.cells.count; cell++) {
        uint32_t neighbours[HB_DIRS];
        const uint32_t dirs =
            hb_find_neighbours(&surface.cells, &(HbWrap){0}, cell, &adjacent, neighbours);
        HB_TRY(add_band_border(&surface, cell, dirs, neighbours));
        HB_TRY(hb_tick(context, 2));
    }
    SurfaceSegment *segments = surface.segments.items;
    for (size_t i = 0; i < surface.segments.count; i++) {
        segments[i].triangle = hb_find_root(surface.polygons, segments[i].triangle);
        HB_TRY(hb_tick(context, 1));
    }
    hb_free(context, surface.polygons);
    BandRings work = {0};
    for (uint32_t i = 0; i < surface.segments.count; i++) {
        if (segments[i].state == SEGMENT_FREE) HB_TRY(walk_band_border(&surface, &work, i));
        HB_TRY(hb_tick(context, 1));
    }
    HB_TRY(hb_sort_pairs(context, work.by_polygon.items, work.by_polygon.count));
    return add_band_polygons(&surface, &work);
}
