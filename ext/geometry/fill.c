/* The centres of a column lie on one line. The borders that cross it are sorted along it, and each
 * takes the line into or out of its polygon. Which side of a border a centre or a corner lies on is
 * decided exactly; rounded arithmetic only says which cells to try. */
#include "geometry/fill.h"

#include "core/packed/builder.h"
#include "geometry/clip.h"
#include "geometry/cover.h"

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
    const HbFinePoint crossing = hb_segment_at(segment, q * HB_FINE_CELL);
    const int64_t r = hb_floor_div(crossing.r + HB_FINE_CELL / 2, HB_FINE_CELL);
    const int32_t side = hb_side_of_segment(segment, hb_fine_centre((HbCell){q, r}));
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

static HbStatus fill_column(FillSweep *sweep, int64_t q, HbBuilder *builder) {
    int64_t depth = 0;
    int64_t first = 0;
    for (size_t i = 0; i < sweep->crossings.count; i++) {
        HB_TRY(hb_tick(sweep->context, 1));
        const HbPair crossing = sweep->crossings.items[i];
        const int64_t r = hb_key_number(crossing.key);
        bool *inside = &sweep->inside[sweep->segments[crossing.value].part];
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

static HbStatus add_inside_centres(const HbGeometry *geometry, HbBuilder *builder) {
    HbContext *context = geometry->sink.context;
    FillSweep sweep = {.context = context, .segments = geometry->borders.items};
    HB_TRY(HB_NEW(context, sweep.inside, geometry->polygon_count + 1));
    HB_TRY(queue_fill_segments(&sweep, geometry->borders.count));
    const HbPairs waiting = sweep.waiting;
    size_t next = 0;
    for (int64_t q = 0; next < waiting.count || sweep.crossings.count; q++) {
        if (!sweep.crossings.count) q = hb_key_number(waiting.items[next].key);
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
    const HbFinePoint centre = hb_fine_centre(cell);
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
    const HbCellSpan columns = hb_columns_near(segment);
    for (int64_t q = columns.first; q <= columns.last; q++) {
        const HbSegment part = hb_part_in_column(segment, q);
        const HbCellSpan rows = hb_rows_near(&part, q);
        for (int64_t r = rows.first; r <= rows.last; r++) {
            HB_TRY(hb_tick(context, 2));
            if (segment_enters_cell(segment, (HbCell){q, r}))
                HB_TRY(hb_add_cell(builder, (HbCell){q, r}));
        }
    }
    return HB_OK;
}

static HbStatus add_covered_cells(HbGeometry *geometry, HbBuilder *builder) {
    HbCover *cover = NULL;
    HB_TRY(hb_start_cover(geometry, &cover));
    for (;;) {
        HbCoverRun run;
        const HbStatus status = hb_next_cover_run(cover, &run);
        if (status != HB_OK) return status == HB_DONE ? HB_OK : status;
        if (run.share == 1) HB_TRY(hb_add_run(builder, run.q, run.rows.first, run.rows.last));
    }
}

HbStatus hb_fill_polygons(HbGeometry *geometry, HbFillMode mode, HbPacked *set) {
    HbContext *context = geometry->sink.context;
    HB_TRY(hb_check_length(context, &geometry->borders, mode != HB_FILL_CENTRE, "borders"));
    HbBuilder builder;
    hb_builder_start(&builder, context, HB_SET);
    HB_TRY(mode == HB_FILL_WITHIN ? add_covered_cells(geometry, &builder)
                                  : add_inside_centres(geometry, &builder));
    for (size_t i = 0; mode == HB_FILL_OVERLAP && i < geometry->borders.count; i++)
        HB_TRY(add_entered_cells(context, &geometry->borders.items[i], &builder));
    return hb_builder_finish(&builder, set);
}
