/* A polygon is all that lies beyond its floors, toward +r, less all that lies beyond its ceilings.
 * So a cell's area under it is a sum over borders, and from one cell of a column to the next that
 * sum changes only where a border passes:
 *
 *     along a column, toward +r    |    |  / |####|####|##\ |    |      / a floor   \ a ceiling
 *     change                          0   +.3  +.7    0   -.4  -.6
 *     share, the running sum          0    .3    1    1    .6    0
 *
 * One column at a time, the segments near it list their changes, which are sorted and added up.
 * Lines and points add entries of their own to that list. Memory follows the segments and one
 * column, and the inside of a polygon costs nothing until it is listed.
 *
 * A slight polygon or line is first swept on its own. If it leaves only slivers, a speck in its
 * fullest cell takes its place. */
#include "geometry/cover.h"

#include "geometry/clip.h"
#include "geometry/even_odd.h"

#include <math.h>

/* An entry is an HbPair whose key holds its row and its kind. */
typedef enum CoverEntryKind {
    COVER_AREA,   /* its value is the change of area, in two's complement */
    COVER_LENGTH, /* the bits of a length in sides */
    COVER_POINT,
    COVER_SPECK /* its index */
} CoverEntryKind;

enum {
    COVER_KIND_BITS = 2
};

/* A part of a cell's area, and a length in sides. */
typedef struct CoverAmount {
    double share, length;
} CoverAmount;

struct HbCover {
    HbContext *context;
    double side;
    HbSegments segments; /* floors, ceilings, lines, points and specks */
    HB_ARRAY(CoverAmount) specks;
    HbPairs waiting; /* their indexes, by their first columns */
    size_t next_waiting;
    HB_ARRAY(size_t) near; /* those that reach the next column */

    HbPairs entries; /* of the column of `cell` */
    size_t next_entry;
    HbCell cell;   /* the next to be given */
    int64_t area;  /* of the cell before it */
    int64_t given; /* cells so far */
};

static HbStatus add_cover_entry(HbCover *cover, int64_t r, CoverEntryKind kind, uint64_t value) {
    const uint64_t key = (uint64_t)(r - INT32_MIN) << COVER_KIND_BITS | kind;
    HB_PUSH(cover->context, cover->entries, (HbPair){key, value});
    return HB_OK;
}

static int64_t cover_entry_row(HbPair entry) {
    return (int64_t)(entry.key >> COVER_KIND_BITS) + INT32_MIN;
}

static HbStatus enter_border(HbCover *cover, const HbSegment *part, HbCellSpan rows) {
    const int64_t sign = part->role == HB_SEGMENT_FLOOR ? 1 : -1;
    int64_t before = 0;
    for (int64_t r = rows.first; r <= rows.last + 1; r++) {
        HB_TRY(hb_tick(cover->context, 4));
        const int64_t area = sign * hb_area_beyond(part, (HbCell){cover->cell.q, r});
        if (area != before)
            HB_TRY(add_cover_entry(cover, r, COVER_AREA, (uint64_t)(area - before)));
        before = area;
    }
    return HB_OK;
}

static HbStatus enter_line(HbCover *cover, const HbSegment *line, HbCellSpan rows) {
    for (int64_t r = rows.first; r <= rows.last; r++) {
        HB_TRY(hb_tick(cover->context, 4));
        const double length = hb_length_in_cell(line, (HbCell){cover->cell.q, r});
        if (length > 0) HB_TRY(add_cover_entry(cover, r, COVER_LENGTH, hb_double_bits(length)));
    }
    return HB_OK;
}

static HbStatus enter_segment(HbCover *cover, const HbSegment *segment) {
    const HbSegment part = hb_part_in_column(segment, cover->cell.q);
    const HbCellSpan rows = hb_rows_near(&part, cover->cell.q);
    if (segment->role == HB_SEGMENT_POINT)
        return add_cover_entry(cover, rows.first, COVER_POINT, 0);
    if (segment->role == HB_SEGMENT_SPECK)
        return add_cover_entry(cover, rows.first, COVER_SPECK, segment->part);
    if (segment->role == HB_SEGMENT_LINE) return enter_line(cover, segment, rows);
    return enter_border(cover, &part, rows);
}

/* Lists the entries of the next column that a segment reaches, or gives HB_DONE. */
static HbStatus enter_next_column(HbCover *cover) {
    HB_ASSERT(cover->area == 0);
    const HbPairs waiting = cover->waiting;
    if (!cover->near.count && cover->next_waiting == waiting.count) return HB_DONE;
    const int64_t q = cover->near.count ? cover->cell.q + 1
                                        : hb_key_number(waiting.items[cover->next_waiting].key);
    cover->cell = (HbCell){q, INT32_MIN};
    for (; cover->next_waiting < waiting.count &&
           waiting.items[cover->next_waiting].key == hb_sort_key(q);
         cover->next_waiting++)
        HB_PUSH(cover->context, cover->near, (size_t)waiting.items[cover->next_waiting].value);

    cover->entries.count = cover->next_entry = 0;
    size_t kept = 0;
    for (size_t i = 0; i < cover->near.count; i++) {
        HB_TRY(hb_tick(cover->context, 1));
        const HbSegment *segment = &cover->segments.items[cover->near.items[i]];
        HB_TRY(enter_segment(cover, segment));
        if (hb_columns_near(segment).last > q) cover->near.items[kept++] = cover->near.items[i];
    }
    cover->near.count = kept;
    return hb_sort_pairs(cover->context, cover->entries.items, cover->entries.count);
}

/* Cells that are covered alike, slivers and all. */
typedef struct SweptRun {
    HbCellSpan rows;
    CoverAmount swept, specks;
    bool has_point;
} SweptRun;

/* Takes the entries of the next cell, and with it the cells up to the next entry if they are like
 * it. Or gives HB_DONE. */
static HbStatus sweep_next_run(HbCover *cover, SweptRun *run) {
    HB_TRY(hb_tick(cover->context, 1));
    while (cover->next_entry == cover->entries.count)
        HB_TRY(enter_next_column(cover));
    const HbPair *entries = cover->entries.items;
    const int64_t r = cover->cell.r;
    *run = (SweptRun){.rows = {r, r}};
    bool is_marked = false;
    size_t next = cover->next_entry;
    for (; next < cover->entries.count && cover_entry_row(entries[next]) == r; next++) {
        const CoverEntryKind kind = (CoverEntryKind)(entries[next].key % (1 << COVER_KIND_BITS));
        if (kind == COVER_AREA) cover->area += (int64_t)entries[next].value;
        if (kind == COVER_LENGTH) run->swept.length += hb_bits_double(entries[next].value);
        if (kind == COVER_SPECK) {
            run->specks.share += cover->specks.items[entries[next].value].share;
            run->specks.length += cover->specks.items[entries[next].value].length;
        }
        run->has_point |= kind >= COVER_POINT;
        is_marked |= kind != COVER_AREA;
    }
    if (!is_marked && next < cover->entries.count)
        run->rows.last = cover_entry_row(entries[next]) - 1;
    run->swept.share = (double)cover->area / (double)HB_CELL_AREA;
    cover->next_entry = next;
    cover->cell.r = run->rows.last + 1;
    return HB_OK;
}

static double without_sliver(double amount) {
    return amount >= HB_SLIVER ? amount : 0;
}

HbStatus hb_next_cover_run(HbCover *cover, HbCoverRun *run) {
    SweptRun next;
    do {
        HB_TRY(sweep_next_run(cover, &next));
        const double share = without_sliver(next.swept.share) + next.specks.share;
        const double length = without_sliver(next.swept.length) + next.specks.length;
        *run = (HbCoverRun){cover->cell.q, next.rows, share < 1 - HB_SLIVER ? share : 1,
                            length * cover->side};
    } while (!next.has_point && run->share == 0 && run->length == 0);
    HB_TRY(hb_check_cell(cover->context, (HbCell){run->q, run->rows.first}));
    HB_TRY(hb_check_cell(cover->context, (HbCell){run->q, run->rows.last}));
    cover->given += run->rows.last - run->rows.first + 1;
    return hb_check_cells(cover->context, cover->given);
}

static HbStatus queue_cover_segments(HbCover *cover) {
    HB_TRY(HB_RESERVE(cover->context, cover->waiting, cover->segments.count));
    for (size_t i = 0; i < cover->segments.count; i++) {
        HB_TRY(hb_tick(cover->context, 1));
        const int64_t first = hb_columns_near(&cover->segments.items[i]).first;
        cover->waiting.items[cover->waiting.count++] = (HbPair){hb_sort_key(first), i};
    }
    return hb_sort_pairs(cover->context, cover->waiting.items, cover->waiting.count);
}

/* Specks --------------------------------------------------------------------------------------- */

/* Amounts are shares for a polygon, and lengths for a line. */
typedef struct SlightSweep {
    HbCell fullest;
    double most, total;
} SlightSweep;

/* Stops at the first cell that has more than a sliver. `found->fullest` is kept if none has any. */
static HbStatus sweep_slight_part(HbContext *context, HbSegments segments, SlightSweep *found) {
    HbCover alone = {.context = context, .segments = segments};
    HB_TRY(queue_cover_segments(&alone));
    while (found->most < HB_SLIVER) {
        SweptRun run;
        const HbStatus status = sweep_next_run(&alone, &run);
        if (status == HB_DONE) break;
        HB_TRY(status);
        const double amount = run.swept.share + run.swept.length;
        found->total += amount * (double)(run.rows.last - run.rows.first + 1);
        if (amount <= found->most) continue;
        found->most = amount;
        found->fullest = (HbCell){alone.cell.q, run.rows.first};
    }
    hb_free(context, alone.waiting.items);
    hb_free(context, alone.near.items);
    hb_free(context, alone.entries.items);
    return HB_OK;
}

/* For a part so small that its segments were rounded away. A tie goes to the cell that sorts first.
 */
static HbCell cell_of_fine_point(HbFinePoint point) {
    const HbCell corner = {hb_floor_div(point.q, HB_FINE_CELL),
                           hb_floor_div(point.r, HB_FINE_CELL)};
    HbCell nearest = corner;
    double least = HUGE_VAL;
    for (int32_t i = 0; i < 4; i++) {
        const HbCell cell = {corner.q + i / 2, corner.r + i % 2};
        const double q = (double)(point.q - hb_fine_centre(cell).q);
        const double r = (double)(point.r - hb_fine_centre(cell).r);
        if (q * q + q * r + r * r >= least) continue;
        least = q * q + q * r + r * r;
        nearest = cell;
    }
    return nearest;
}

/* The cover's segments from `first` on are those of a slight part, which starts at `start`. */
static HbStatus settle_slight_part(HbCover *cover, size_t first, HbFinePoint start,
                                   const HbSlightPart *part, bool is_line) {
    SlightSweep found = {.fullest = cell_of_fine_point(start)};
    const size_t count = cover->segments.count - first;
    if (count > 0)
        HB_TRY(sweep_slight_part(
            cover->context, (HbSegments){cover->segments.items + first, count, count}, &found));
    if (found.most >= HB_SLIVER) return HB_OK;

    /* The swept area is rounded, and the other is wrong if rings cross. */
    const double rounding = 2e-9 * part->length + 1e-10 * (double)count;
    const double area = fabs(found.total - part->area) <= rounding ? part->area : found.total;
    cover->segments.count = first;
    if (!is_line && area <= 0) return HB_OK;
    const HbFinePoint centre = hb_fine_centre(found.fullest);
    HB_PUSH(cover->context, cover->segments,
            (HbSegment){centre, centre, (uint32_t)cover->specks.count, HB_SEGMENT_SPECK});
    HB_PUSH(cover->context, cover->specks,
            is_line ? (CoverAmount){0, part->length} : (CoverAmount){area, 0});
    return HB_OK;
}

/* Starting ------------------------------------------------------------------------------------- */

/* A polygon covers at least as many cells as its area, so a huge one is refused before any row. */
static HbStatus check_polygon_area(HbContext *context, const HbSegments *segments, size_t first) {
    double area = 0;
    for (size_t i = first; i < segments->count; i++) {
        HB_TRY(hb_tick(context, 1));
        const HbSegment *border = &segments->items[i];
        const int64_t heights = border->from.r + border->to.r - 2 * segments->items[first].from.r;
        const double under = (double)(border->to.q - border->from.q) * (double)heights / 2;
        area += border->role == HB_SEGMENT_CEILING ? under : -under;
    }
    return hb_check_cells(context, (int64_t)(area / (double)HB_FINE_CELL / (double)HB_FINE_CELL));
}

static HbStatus add_floors_and_ceilings(HbCover *cover, const HbGeometry *geometry) {
    const HbSegments *borders = &geometry->borders;
    const HbSlightParts *slight = &geometry->slight_polygons;
    size_t next_slight = 0;
    for (size_t first = 0, end = 0; first < borders->count; first = end) {
        while (end < borders->count && borders->items[end].part == borders->items[first].part)
            end++;
        const size_t before = cover->segments.count;
        HB_TRY(hb_orient_borders(cover->context, borders->items + first, end - first,
                                 &cover->segments));
        HB_TRY(check_polygon_area(cover->context, &cover->segments, before));
        if (next_slight < slight->count && slight->items[next_slight].first == first)
            HB_TRY(settle_slight_part(cover, before, borders->items[first].from,
                                      &slight->items[next_slight++], false));
    }
    return HB_OK;
}

/* The cover takes the marks over, and closes up the gaps that slight lines leave among them. */
static HbStatus add_cover_marks(HbCover *cover, HbGeometry *geometry) {
    const HbSegments marks = geometry->marks;
    const HbSlightParts *slight = &geometry->slight_lines;
    geometry->marks = (HbSegments){0};
    cover->segments = (HbSegments){marks.items, 0, marks.capacity};
    for (size_t i = 0, next_slight = 0; i < marks.count; i++) {
        HB_TRY(hb_tick(cover->context, 1));
        cover->segments.items[cover->segments.count++] = marks.items[i];
        if (next_slight == slight->count || slight->items[next_slight].end != i + 1) continue;
        const HbSlightPart *line = &slight->items[next_slight++];
        HB_TRY(settle_slight_part(cover, cover->segments.count - (line->end - line->first),
                                  marks.items[i].from, line, true));
    }
    return HB_OK;
}

HbStatus hb_start_cover(HbGeometry *geometry, HbCover **started) {
    HbContext *context = geometry->sink.context;
    HB_TRY(hb_check_length(context, &geometry->borders, true, "borders"));
    HB_TRY(hb_check_length(context, &geometry->marks, true, "lines"));
    HbCover *cover = NULL;
    HB_TRY(HB_NEW(context, cover, 1));
    *cover = (HbCover){.context = context, .side = geometry->plane.size};
    HB_TRY(add_cover_marks(cover, geometry));
    HB_TRY(add_floors_and_ceilings(cover, geometry));
    hb_empty_geometry(geometry);
    *started = cover;
    return queue_cover_segments(cover);
}
