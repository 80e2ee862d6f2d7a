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
 * column, and the inside of a polygon costs nothing until it is listed. */
#include "geometry/cover.h"

#include "geometry/clip.h"
#include "geometry/even_odd.h"

/* An entry is an HbPair whose key holds its row and its kind. */
typedef enum CoverEntryKind {
    COVER_AREA,   /* its value is the change of area, in two's complement */
    COVER_LENGTH, /* the bits of a length in sides */
    COVER_POINT
} CoverEntryKind;

enum {
    COVER_KIND_BITS = 2
};

struct HbCover {
    HbContext *context;
    double side;
    HbSegments segments; /* floors, ceilings, lines and points */
    HbPairs waiting;     /* their indexes, by their first columns */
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

/* Takes the entries of the next cell, and with it the cells up to the next entry if they are like
 * it. False if the geometry does not enter them. */
static bool take_cover_run(HbCover *cover, HbCoverRun *run) {
    const HbPair *entries = cover->entries.items;
    const int64_t r = cover->cell.r;
    double length = 0;
    bool has_point = false;
    size_t next = cover->next_entry;
    for (; next < cover->entries.count && cover_entry_row(entries[next]) == r; next++) {
        const CoverEntryKind kind = (CoverEntryKind)(entries[next].key % (1 << COVER_KIND_BITS));
        if (kind == COVER_AREA) cover->area += (int64_t)entries[next].value;
        if (kind == COVER_LENGTH) length += hb_bits_double(entries[next].value);
        has_point |= kind == COVER_POINT;
    }
    const bool marked = has_point || length >= HB_SLIVER;
    cover->next_entry = next;
    cover->cell.r = marked || next == cover->entries.count ? r + 1 : cover_entry_row(entries[next]);

    const double share = (double)cover->area / (double)HB_CELL_AREA;
    *run = (HbCoverRun){.q = cover->cell.q, .rows = {r, cover->cell.r - 1}};
    if (share >= HB_SLIVER) run->share = share < 1 - HB_SLIVER ? share : 1;
    if (length >= HB_SLIVER) run->length = length * cover->side;
    return marked || run->share > 0;
}

HbStatus hb_next_cover_run(HbCover *cover, HbCoverRun *run) {
    do {
        HB_TRY(hb_tick(cover->context, 1));
        while (cover->next_entry == cover->entries.count)
            HB_TRY(enter_next_column(cover));
    } while (!take_cover_run(cover, run));
    HB_TRY(hb_check_cell(cover->context, (HbCell){run->q, run->rows.first}));
    HB_TRY(hb_check_cell(cover->context, (HbCell){run->q, run->rows.last}));
    cover->given += run->rows.last - run->rows.first + 1;
    return hb_check_cells(cover->context, cover->given);
}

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

static HbStatus add_floors_and_ceilings(HbCover *cover, const HbSegments *borders) {
    for (size_t first = 0, end = 0; first < borders->count; first = end) {
        while (end < borders->count && borders->items[end].polygon == borders->items[first].polygon)
            end++;
        const size_t before = cover->segments.count;
        HB_TRY(hb_orient_borders(cover->context, borders->items + first, end - first,
                                 &cover->segments));
        HB_TRY(check_polygon_area(cover->context, &cover->segments, before));
    }
    return HB_OK;
}

HbStatus hb_start_cover(HbGeometry *geometry, HbCover **started) {
    HbContext *context = geometry->sink.context;
    HB_TRY(hb_check_length(context, &geometry->borders, true, "borders"));
    HB_TRY(hb_check_length(context, &geometry->marks, true, "lines"));
    HbCover *cover = NULL;
    HB_TRY(HB_NEW(context, cover, 1));
    *cover =
        (HbCover){.context = context, .side = geometry->plane.size, .segments = geometry->marks};
    geometry->marks = (HbSegments){0};
    HB_TRY(add_floors_and_ceilings(cover, &geometry->borders));
    hb_empty_geometry(geometry);

    HB_TRY(HB_RESERVE(context, cover->waiting, cover->segments.count));
    for (size_t i = 0; i < cover->segments.count; i++) {
        HB_TRY(hb_tick(context, 1));
        const int64_t first = hb_columns_near(&cover->segments.items[i]).first;
        cover->waiting.items[cover->waiting.count++] = (HbPair){hb_sort_key(first), i};
    }
    *started = cover;
    return hb_sort_pairs(context, cover->waiting.items, cover->waiting.count);
}
