#include "geometry/fill.h"

#include "core/packed/builder.h"

#include <inttypes.h>
#include <math.h>

/* How far a cell reaches from its centre along q or r. */
#define CELL_REACH (4 * HB_FINE_TICK)

/* Centres: a sweep across the columns ---------------------------------------------------------- */

typedef struct FillSweep {
    HbContext *context;
    const HbSegment *segments;
    HbPairs waiting;   /* segments by their first column */
    HbPairs crossings; /* those that cross this column, by the first row past them */
    bool *inside;      /* of each polygon, part of the way along a column */
} FillSweep;

/* A segment crosses the columns from that of `from`, up to but not including that of `to`. */
static int64_t column_from(HbFinePoint point) {
    return hb_ceil_div(point.q, HB_FINE_CELL);
}

static int64_t first_row_past(const HbSegment *segment, int64_t q) {
    const int64_t r = (int64_t)floor(hb_segment_row(segment, q * HB_FINE_CELL) + 0.5);
    const int32_t side =
        hb_side_of_segment(segment, (HbFinePoint){q * HB_FINE_CELL, r * HB_FINE_CELL});
    return side > 0 || (side == 0 && segment->to.r <= segment->from.r) ? r : r + 1;
}

/* Drops the segments that have ended, and sorts the rest along column `q`. */
static HbStatus cross_fill_column(FillSweep *sweep, int64_t q) {
    HbPair *crossings = sweep->crossings.items;
    size_t kept = 0;
    bool sorted = true;
    for (size_t i = 0; i < sweep->crossings.count; i++) {
        HB_TRY(hb_tick(sweep->context, 2));
        const HbSegment *segment = &sweep->segments[crossings[i].value];
        if (segment->to.q <= q * HB_FINE_CELL) continue;
        crossings[kept] = (HbPair){hb_sort_key(first_row_past(segment, q)), crossings[i].value};
        sorted = sorted && (kept == 0 || crossings[kept - 1].key <= crossings[kept].key);
        kept++;
    }
    sweep->crossings.count = kept;
    return sorted ? HB_OK : hb_sort_pairs(sweep->context, crossings, kept);
}

static int64_t fill_key_number(uint64_t key) {
    return (int64_t)(key - hb_sort_key(0));
}

static HbStatus fill_column(FillSweep *sweep, int64_t q, HbBuilder *builder) {
    int64_t depth = 0;
    int64_t first = 0;
    for (size_t i = 0; i < sweep->crossings.count; i++) {
        HB_TRY(hb_tick(sweep->context, 1));
        const HbPair crossing = sweep->crossings.items[i];
        const int64_t r = fill_key_number(crossing.key);
        bool *inside = &sweep->inside[sweep->segments[crossing.value].polygon];
        *inside = !*inside;
        if (depth == 0) first = r;
        depth += *inside ? 1 : -1;
        if (depth == 0 && r > first) HB_TRY(hb_add_run(builder, q, first, r - 1));
    }
    return HB_OK;
}

static HbStatus queue_fill_segments(FillSweep *sweep, size_t count) {
    for (size_t i = 0; i < count; i++) {
        HB_TRY(hb_tick(sweep->context, 1));
        const int64_t first = column_from(sweep->segments[i].from);
        if (first < column_from(sweep->segments[i].to))
            HB_PUSH(sweep->context, sweep->waiting, (HbPair){hb_sort_key(first), i});
    }
    return hb_sort_pairs(sweep->context, sweep->waiting.items, sweep->waiting.count);
}

static HbStatus add_inside_centres(HbContext *context, const HbPolygons *polygons,
                                   HbBuilder *builder) {
    FillSweep sweep = {.context = context, .segments = polygons->segments.items};
    HB_TRY(HB_NEW(context, sweep.inside, polygons->count + 1));
    HB_TRY(queue_fill_segments(&sweep, polygons->segments.count));
    const HbPairs waiting = sweep.waiting;
    size_t next = 0;
    for (int64_t q = 0; next < waiting.count || sweep.crossings.count; q++) {
        if (!sweep.crossings.count) q = fill_key_number(waiting.items[next].key);
        for (; next < waiting.count && waiting.items[next].key == hb_sort_key(q); next++)
            HB_PUSH(context, sweep.crossings, waiting.items[next]);
        HB_TRY(cross_fill_column(&sweep, q));
        HB_TRY(fill_column(&sweep, q, builder));
    }
    return HB_OK;
}

/* Borders: the cells near each segment, tested one by one -------------------------------------- */

/* Whether both ends lie on or beyond one of a cell's two sides across an axis. */
static bool clear_of_slab(int64_t from, int64_t to) {
    return hb_min(from, to) >= HB_FINE_CELL || hb_max(from, to) <= -HB_FINE_CELL;
}

/* Two convex shapes are apart only if a line along one of their sides parts them. */
static bool segment_enters_cell(const HbSegment *segment, HbCell cell) {
    const HbFinePoint centre = {cell.q * HB_FINE_CELL, cell.r * HB_FINE_CELL};
    const HbFinePoint a = {segment->from.q - centre.q, segment->from.r - centre.r};
    const HbFinePoint b = {segment->to.q - centre.q, segment->to.r - centre.r};
    if (clear_of_slab(2 * a.q + a.r, 2 * b.q + b.r) ||
        clear_of_slab(a.q + 2 * a.r, b.q + 2 * b.r) || clear_of_slab(a.q - a.r, b.q - b.r))
        return false;
    const int32_t side = hb_side_of_segment(segment, centre);
    if (side == 0) return true;
    /* The corner that lies farthest across the line, by the cross product of the two. */
    static const HbCell arms[] = {{2, 2}, {4, -2}, {2, -4}};
    HbCell farthest = {0, 0};
    int64_t reach = 0;
    for (size_t i = 0; i < HB_COUNT_OF(arms); i++) {
        const int64_t cross = (b.q - a.q) * (arms[i].r / 2) - (b.r - a.r) * (arms[i].q / 2);
        if (hb_abs(cross) <= reach) continue;
        reach = hb_abs(cross);
        farthest = hb_scale(arms[i], (cross > 0) == (side > 0) ? -HB_FINE_TICK : HB_FINE_TICK);
    }
    return hb_side_of_segment(segment,
                              (HbFinePoint){centre.q + farthest.q, centre.r + farthest.r}) == -side;
}

static HbStatus add_entered_cells(HbContext *context, const HbSegment *segment,
                                  HbBuilder *builder) {
    const HbFinePoint from = segment->from;
    const HbFinePoint to = segment->to;
    const double margin = 0.67; /* CELL_REACH in cells, and a little for rounding */
    const int64_t last_column = hb_floor_div(to.q + CELL_REACH, HB_FINE_CELL);
    for (int64_t q = hb_ceil_div(from.q - CELL_REACH, HB_FINE_CELL); q <= last_column; q++) {
        double start = (double)from.r / (double)HB_FINE_CELL;
        double end = (double)to.r / (double)HB_FINE_CELL;
        if (from.q < to.q) {
            start = hb_segment_row(segment, hb_max(from.q, q * HB_FINE_CELL - CELL_REACH));
            end = hb_segment_row(segment, hb_min(to.q, q * HB_FINE_CELL + CELL_REACH));
        }
        const int64_t last_row = (int64_t)floor((start < end ? end : start) + margin);
        for (int64_t r = (int64_t)ceil((start < end ? start : end) - margin); r <= last_row; r++) {
            HB_TRY(hb_tick(context, 2));
            if (segment_enters_cell(segment, (HbCell){q, r}))
                HB_TRY(hb_add_cell(builder, (HbCell){q, r}));
        }
    }
    return HB_OK;
}

/* Slivers and stacked copies can have far more border than cells, and work follows the border. */
static HbStatus check_border_length(HbContext *context, const HbPolygons *polygons,
                                    HbFillMode mode) {
    enum {
        FEWEST_CELLS = 25000 /* so that a small limit still lets a winding border through */
    };
    const int64_t cells = hb_max(context->host->cell_limit, FEWEST_CELLS);
    const int64_t most = hb_min(cells, INT64_MAX / 8) * (mode == HB_FILL_CENTRE ? 4 : 2);
    int64_t length = 0;
    for (size_t i = 0; i < polygons->segments.count; i++) {
        HB_TRY(hb_tick(context, 1));
        const HbSegment *segment = &polygons->segments.items[i];
        const int64_t rows = hb_abs(segment->to.r - segment->from.r) / HB_FINE_CELL;
        length += hb_max(column_from(segment->to) - column_from(segment->from),
                         mode == HB_FILL_CENTRE ? 0 : rows);
        if (length > most)
            return HB_FAIL_LIMIT(context,
                                 "the borders are longer than the limit of %" PRId64
                                 " cells; use a larger size",
                                 most);
    }
    return HB_OK;
}

HbStatus hb_fill_polygons(HbContext *context, const HbPolygons *polygons, HbFillMode mode,
                          HbPacked *set) {
    HB_TRY(check_border_length(context, polygons, mode));
    HbBuilder builder;
    hb_builder_start(&builder, context, HB_SET);
    HB_TRY(add_inside_centres(context, polygons, &builder));
    for (size_t i = 0; mode == HB_FILL_OVERLAP && i < polygons->segments.count; i++)
        HB_TRY(add_entered_cells(context, &polygons->segments.items[i], &builder));
    return hb_builder_finish(&builder, set);
}
