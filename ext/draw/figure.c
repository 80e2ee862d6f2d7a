#include "draw/figure.h"

#include "geometry/curve.h"

#include <math.h>

/* False for NaN. The corners of the outermost cells lie beyond their centres. */
static bool is_near_range(HbAxial at) {
    return fabs(at.q) <= HB_COORD_MAX + 1 && fabs(at.r) <= HB_COORD_MAX + 1;
}

HbStatus hb_append_node(HbContext *context, HbBuffer *figure, HbNode node) {
    uint8_t bytes[HB_NODE_SIZE] = {(uint8_t)node.role};
    hb_store(hb_store(bytes + 1, hb_double_bits(node.at.q), 8), hb_double_bits(node.at.r), 8);
    return hb_append(context, figure, bytes, sizeof bytes);
}

bool hb_take_node(HbText *figure, HbNode *node) {
    const uint8_t *bytes = (const uint8_t *)figure->bytes;
    if (figure->size < HB_NODE_SIZE || bytes[0] > HB_NODE_NEXT) return false;
    *node =
        (HbNode){(HbNodeRole)bytes[0],
                 {hb_bits_double(hb_load_u64(bytes + 1)), hb_bits_double(hb_load_u64(bytes + 9))}};
    if (!is_near_range(node->at)) return false;
    *figure = hb_text_after(*figure, HB_NODE_SIZE);
    return true;
}

/* Positions ------------------------------------------------------------------------------------ */

static HbStatus trace_figure_to(void *state, HbPlacedPoint next) {
    HbFigureSink *trace = state;
    HbContext *context = trace->sink.context;
    const bool pointy = trace->plane.orientation == HB_POINTY;
    const double row = (pointy ? next.point.y : next.point.x) / trace->plane.size / 1.5;
    const double along =
        (pointy ? next.point.x : next.point.y) / trace->plane.size / HB_SQRT3 - row / 2;
    const HbNode node = {trace->role, pointy ? (HbAxial){along, row} : (HbAxial){row, along}};
    if (!is_near_range(node.at))
        return HB_FAIL(context, "position [%s, %s] is outside the coordinate range at size %s",
                       hb_real_text(next.position.x).text, hb_real_text(next.position.y).text,
                       hb_real_text(trace->plane.size).text);
    if (trace->role != HB_NODE_POINT) trace->role = HB_NODE_NEXT;
    HB_TRY(hb_tick(context, 2));
    HB_TRY(hb_check_cells(context, (int64_t)(trace->figure->count / HB_NODE_SIZE) + 1));
    return hb_append_node(context, trace->figure, node);
}

static HbStatus add_figure_path(HbGeometrySink *sink, HbGeometryType type, const HbPoint *positions,
                                size_t count) {
    HbFigureSink *trace = (HbFigureSink *)sink;
    HbContext *context = sink->context;
    if (!count) return HB_OK;
    trace->role = type == HB_GEOMETRY_POINT ? HB_NODE_POINT : HB_NODE_LINE;
    if (type == HB_GEOMETRY_LINE) HB_TRY(hb_check_line(context, count));
    if (type == HB_GEOMETRY_POLYGON) {
        const HbPoint first = positions[0], end = positions[count - 1];
        const double slack = trace->plane.projection ? 1e-12 : 1e-9 * trace->plane.size;
        if (fabs(first.x - end.x) > slack || fabs(first.y - end.y) > slack)
            return hb_refuse_open_ring(context, first, end);
        if (count < 4) return HB_OK;
        trace->role = trace->in_polygon ? HB_NODE_RING : HB_NODE_POLYGON;
        trace->in_polygon = true;
    }
    const HbCurveWalk curve = {context, trace->plane, trace_figure_to, trace};
    HbPlacedPoint last = {{0, 0}, {0, 0}};
    for (size_t i = 0; i < count; i++) {
        HbPlacedPoint next = {.position = positions[i]};
        if (trace->plane.projection) HB_TRY(hb_check_degrees(context, next.position));
        HB_TRY(hb_point_of(context, trace->plane, next.position, &next.point));
        const bool curves = trace->plane.projection && trace->role == HB_NODE_NEXT;
        HB_TRY(curves ? hb_follow_curve(&curve, last, next) : trace_figure_to(trace, next));
        last = next;
    }
    return HB_OK;
}

static HbStatus open_figure_part(HbGeometrySink *sink, HbGeometryType type) {
    (void)type;
    ((HbFigureSink *)sink)->in_polygon = false;
    return HB_OK;
}

static void restart_figure(HbGeometrySink *sink) {
    ((HbFigureSink *)sink)->figure->count = 0;
}

HbFigureSink hb_figure_sink(HbContext *context, HbPlane plane, HbBuffer *figure) {
    return (HbFigureSink){
        .sink = {context, add_figure_path, open_figure_part, NULL, restart_figure},
        .plane = plane,
        .figure = figure};
}

/* Seams ---------------------------------------------------------------------------------------- */

/* In steps. What lies this near the world is in it, as a river along its outermost edges is. */
#define SEAM_SLACK 0.01

static HbAxial axial_plus(HbAxial at, HbCell shift, double times) {
    return (HbAxial){at.q + (double)shift.q * times, at.r + (double)shift.r * times};
}

static HbAxial axial_between(HbAxial from, HbAxial to, double part) {
    return (HbAxial){from.q + (to.q - from.q) * part, from.r + (to.r - from.r) * part};
}

static double axial_gap(HbAxial a, HbAxial b) {
    const double q = a.q - b.q, r = a.r - b.r;
    return sqrt(q * q + q * r + r * r);
}

static HbCell cell_under(HbAxial at) {
    const int64_t parts = 4096;
    return hb_nearest_cell((HbCell){llround(at.q * (double)parts), llround(at.r * (double)parts)},
                           parts);
}

/* What moves a point into the world. */
static HbCell shift_into_world(const HbWrap *wrap, HbAxial at) {
    for (int32_t dir = 0; dir < HB_DIRS; dir++)
        if (hb_in_world(wrap, cell_under(axial_plus(at, hb_direction(dir), SEAM_SLACK))))
            return (HbCell){0, 0};
    const HbCell cell = cell_under(at);
    return hb_subtract(hb_wrap(wrap, cell), cell);
}

/* Both points are in the world, so the nearest copy is there or in a world beside it. */
static HbAxial nearest_axial_copy(const HbWrap *wrap, HbAxial from, HbAxial to) {
    HbCell periods[2] = {{0, 0}, {0, 0}};
    (void)hb_wrap_periods(wrap, periods);
    HbAxial nearest = to;
    for (int32_t i = -1; i <= 1; i++)
        for (int32_t j = -1; j <= 1; j++) {
            const HbAxial copy = axial_plus(axial_plus(to, periods[0], i), periods[1], j);
            if (axial_gap(from, copy) < axial_gap(from, nearest)) nearest = copy;
        }
    return nearest;
}

/* By bisection, a point just past a seam. `from` has this shift, and `to` another. */
static HbAxial find_seam(const HbWrap *wrap, HbCell shift, HbAxial from, HbAxial to) {
    while (axial_gap(from, to) > SEAM_SLACK / 4) {
        const HbAxial middle = axial_between(from, to, 0.5);
        if (hb_same_cell(shift_into_world(wrap, middle), shift))
            from = middle;
        else
            to = middle;
    }
    return to;
}

HbLineParts hb_cut_at_seams(const HbWrap *wrap, HbAxial from, HbAxial to) {
    HbLineParts pieces = {1, {from}, {to}};
    if (!hb_wraps(wrap)) return pieces;
    from = axial_plus(from, shift_into_world(wrap, from), 1);
    to = nearest_axial_copy(wrap, from, axial_plus(to, shift_into_world(wrap, to), 1));
    const HbCell last_shift = shift_into_world(wrap, to);
    pieces.count = 0;
    for (int32_t turn = 1;; turn++) {
        const HbCell shift = shift_into_world(wrap, from);
        const bool is_last = hb_same_cell(shift, last_shift) || turn == HB_MOST_LINE_PARTS;
        const HbAxial end = is_last ? to : find_seam(wrap, shift, from, to);
        /* A line that only starts or ends on a seam leaves no speck on its other side. */
        if (axial_gap(from, end) > 4 * SEAM_SLACK || (is_last && !pieces.count)) {
            pieces.from[pieces.count] = axial_plus(from, shift, 1);
            pieces.to[pieces.count++] = axial_plus(end, shift, 1);
        }
        if (is_last) return pieces;
        from = end;
    }
}
