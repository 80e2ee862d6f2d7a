#include "geometry/geometry.h"

#include "core/base/short_text.h"
#include "geometry/curve.h"

#include <float.h>
#include <math.h>

static HbStatus refuse_far_position(const HbGeometry *geometry, HbPoint position) {
    return HB_FAIL(geometry->sink.context,
                   "position [%s, %s] is outside the coordinate range at size %s",
                   hb_real_text(position.x).text, hb_real_text(position.y).text,
                   hb_real_text(geometry->plane.size).text);
}

/* A position that the geometry passes through, with its point in both forms. */
typedef struct Vertex {
    HbPlacedPoint at;
    HbFinePoint fine;
} Vertex;

static HbStatus find_vertex(const HbGeometry *geometry, HbPoint position, Vertex *vertex) {
    HB_TRY(hb_tick(geometry->sink.context, 2));
    if (geometry->plane.projection) HB_TRY(hb_check_degrees(geometry->sink.context, position));
    vertex->at.position = position;
    HB_TRY(hb_point_of(geometry->sink.context, geometry->plane, position, &vertex->at.point));
    if (hb_fine_point(geometry->plane, vertex->at.point, &vertex->fine)) return HB_OK;
    return refuse_far_position(geometry, position);
}

static HbStatus add_segment(HbGeometry *geometry, HbSegmentRole role, HbFinePoint a,
                            HbFinePoint b) {
    HbSegments *segments = role == HB_SEGMENT_BORDER ? &geometry->borders : &geometry->marks;
    const bool forward = a.q <= b.q;
    HB_PUSH(geometry->sink.context, *segments,
            (HbSegment){forward ? a : b, forward ? b : a, geometry->polygon_count, role});
    return HB_OK;
}

static HbStatus add_point(HbGeometry *geometry, HbPoint position) {
    Vertex vertex;
    HbCell cell;
    HB_TRY(find_vertex(geometry, position, &vertex));
    HB_TRY(hb_cell_at(geometry->sink.context, geometry->plane, vertex.at.point, &cell));
    return add_segment(geometry, HB_SEGMENT_POINT, hb_fine_centre(cell), hb_fine_centre(cell));
}

static HbStatus add_measured_step(HbGeometry *geometry, HbSegmentRole role, const Vertex *a,
                                  const Vertex *b, bool is_reversed) {
    HbPartMeasures *measures = &geometry->measures;
    const double size = geometry->plane.size;
    const HbPoint arm = {(a->at.point.x - measures->origin.x) / size,
                         (a->at.point.y - measures->origin.y) / size};
    const HbPoint step = {(b->at.point.x - a->at.point.x) / size,
                          (b->at.point.y - a->at.point.y) / size};
    measures->length += sqrt(step.x * step.x + step.y * step.y);
    measures->swept += (arm.x * step.y - arm.y * step.x) / (is_reversed ? -2 : 2);
    return add_segment(geometry, role, a->fine, b->fine);
}

/* One long curve can make millions of segments, so each time that they have doubled, this refuses
 * what no function would take. */
static HbStatus check_length_so_far(const HbGeometry *geometry, HbSegmentRole role) {
    enum {
        FEWEST_TO_CHECK = 1 << 16
    };
    const bool is_border = role == HB_SEGMENT_BORDER;
    const HbSegments *segments = is_border ? &geometry->borders : &geometry->marks;
    if (segments->count < FEWEST_TO_CHECK || segments->count & (segments->count - 1)) return HB_OK;
    return hb_check_length(geometry->sink.context, segments, !is_border,
                           is_border ? "borders" : "lines");
}

typedef struct CurveTrace {
    HbGeometry *geometry;
    HbSegmentRole role;
    Vertex last;
    bool is_reversed;
} CurveTrace;

static HbStatus trace_curve_to(void *state, HbPlacedPoint next) {
    CurveTrace *trace = state;
    const Vertex from = trace->last;
    trace->last.at = next;
    if (!hb_fine_point(trace->geometry->plane, next.point, &trace->last.fine))
        return refuse_far_position(trace->geometry, next.position);
    HB_TRY(
        add_measured_step(trace->geometry, trace->role, &from, &trace->last, trace->is_reversed));
    return check_length_so_far(trace->geometry, trace->role);
}

static HbStatus join_vertices(HbGeometry *geometry, HbSegmentRole role, const Vertex *a,
                              const Vertex *b) {
    if (!geometry->plane.projection) return add_measured_step(geometry, role, a, b, false);
    if (role == HB_SEGMENT_BORDER)
        geometry->antipodes ^=
            hb_antipodes_west_of(geometry->plane.projection, a->at.position, b->at.position);
    /* From the same end whichever way it is given, so that neighbours share the very same curve. */
    const bool forward = a->at.position.x != b->at.position.x ? a->at.position.x < b->at.position.x
                                                              : a->at.position.y < b->at.position.y;
    const Vertex *from = forward ? a : b;
    const Vertex *to = forward ? b : a;
    CurveTrace trace = {geometry, role, *from, !forward};
    const HbCurveWalk curve = {geometry->sink.context, geometry->plane, trace_curve_to, &trace};
    return hb_follow_curve(&curve, from->at, to->at);
}

/* On the globe, two longitudes a whole turn apart are one point, but do not close a ring. */
static bool closes_ring(const HbGeometry *geometry, const Vertex *first, const Vertex *last) {
    if (!geometry->plane.projection)
        return first->fine.q == last->fine.q && first->fine.r == last->fine.r;
    return fabs(first->at.position.x - last->at.position.x) <= 1e-12 &&
           fabs(first->at.position.y - last->at.position.y) <= 1e-12;
}

/* A ring of under four positions has no area, so it is only checked. */
static HbStatus add_path(HbGeometry *geometry, HbSegmentRole role, const HbPoint *positions,
                         size_t count) {
    const bool is_ring = role == HB_SEGMENT_BORDER;
    Vertex first;
    HB_TRY(find_vertex(geometry, positions[0], &first));
    Vertex last = first;
    HbPartMeasures *measures = &geometry->measures;
    measures->origin = first.at.point;
    measures->swept = 0;
    for (size_t i = 1; i < count; i++) {
        Vertex next;
        HB_TRY(find_vertex(geometry, positions[i], &next));
        if (is_ring && i == count - 1) {
            if (!closes_ring(geometry, &first, &next))
                return hb_refuse_open_ring(geometry->sink.context, positions[0], positions[i]);
            next = first;
        }
        if (!is_ring || count >= 4) HB_TRY(join_vertices(geometry, role, &last, &next));
        last = next;
    }
    measures->outer = fmax(measures->outer, fabs(measures->swept));
    measures->all_rings += fabs(measures->swept);
    return HB_OK;
}

/* A line that is in over three cells is longer than a side. */
static HbStatus add_line(HbGeometry *geometry, const HbPoint *positions, size_t count) {
    HbContext *context = geometry->sink.context;
    geometry->measures = (HbPartMeasures){.first_segment = geometry->marks.count};
    HB_TRY(add_path(geometry, HB_SEGMENT_LINE, positions, count));
    const HbPartMeasures *line = &geometry->measures;
    if (line->length > 0 && line->length < 4 * HB_SLIVER)
        HB_PUSH(context, geometry->slight_lines,
                (HbSlightPart){line->first_segment, geometry->marks.count, 0, line->length});
    return hb_check_line(context, count);
}

static HbStatus note_slight_polygon(HbGeometry *geometry) {
    const HbPartMeasures *rings = &geometry->measures;
    double area = (2 * rings->outer - rings->all_rings) / (1.5 * HB_SQRT3);
    const double most_cells =
        3 * rings->length + 7 * (double)(geometry->borders.count - rings->first_segment);
    if (area >= most_cells * HB_SLIVER) return HB_OK;
    /* Positions on one straight line seem to have this much between them, from rounding. */
    const double reach = (fabs(rings->origin.x) + fabs(rings->origin.y)) / geometry->plane.size;
    if (area <= DBL_EPSILON * (reach + rings->length) * rings->length) area = 0;
    if (rings->length > 0)
        HB_PUSH(geometry->sink.context, geometry->slight_polygons,
                (HbSlightPart){rings->first_segment, geometry->borders.count, area, rings->length});
    return HB_OK;
}

static HbStatus take_geometry_path(HbGeometrySink *sink, HbGeometryType type,
                                   const HbPoint *positions, size_t count) {
    HbGeometry *geometry = (HbGeometry *)sink;
    if (count == 0) return HB_OK;
    if (type == HB_GEOMETRY_POLYGON) return add_path(geometry, HB_SEGMENT_BORDER, positions, count);
    geometry->has_marks = true;
    if (geometry->skips_marks) return HB_OK;
    if (type == HB_GEOMETRY_LINE) return add_line(geometry, positions, count);
    for (size_t i = 0; i < count; i++)
        HB_TRY(add_point(geometry, positions[i]));
    return HB_OK;
}

static HbStatus open_geometry_part(HbGeometrySink *sink, HbGeometryType type) {
    HbGeometry *geometry = (HbGeometry *)sink;
    if (type == HB_GEOMETRY_POLYGON)
        geometry->measures = (HbPartMeasures){.first_segment = geometry->borders.count};
    return HB_OK;
}

static HbStatus close_geometry_part(HbGeometrySink *sink, HbGeometryType type) {
    HbGeometry *geometry = (HbGeometry *)sink;
    if (type != HB_GEOMETRY_POLYGON) return HB_OK;
    geometry->polygon_count++;
    if (!geometry->antipodes) return note_slight_polygon(geometry);
    return hb_refuse_antipode(geometry->sink.context, geometry->plane.projection,
                              "a polygon holds");
}

static void restart_geometry(HbGeometrySink *sink) {
    hb_empty_geometry((HbGeometry *)sink);
}

HbGeometry hb_geometry(HbContext *context, HbPlane plane, bool skips_marks) {
    return (HbGeometry){.sink = {.context = context,
                                 .path = take_geometry_path,
                                 .open = open_geometry_part,
                                 .close = close_geometry_part,
                                 .restart = restart_geometry},
                        .plane = plane,
                        .skips_marks = skips_marks};
}

void hb_empty_geometry(HbGeometry *geometry) {
    hb_free(geometry->sink.context, geometry->borders.items);
    hb_free(geometry->sink.context, geometry->marks.items);
    hb_free(geometry->sink.context, geometry->slight_polygons.items);
    hb_free(geometry->sink.context, geometry->slight_lines.items);
    *geometry = hb_geometry(geometry->sink.context, geometry->plane, geometry->skips_marks);
}
