/* The cells are halved again and again, and each half keeps only the sources that can still be
 * nearest to one of its cells (the filtering of Kanungo and others, from k-means).
 *
 *       +--------c     /           The leader L is the source nearest to the middle of the cells'
 *       |        |    /            box. Another source S is dropped if the whole box lies on L's
 *       |   L    |   /    S        side of the line halfway between them. One corner decides
 *       +--------+  /              that: c, the one farthest in the direction from L to S.
 *
 * Few cells or few sources are then compared pair by pair. All of it is in integers, and both
 * lists are rearranged in place, so empty ground costs neither time nor memory. */
#include "core/terrain/proximity.h"

#include <math.h>

enum {
    FEW_SEEKERS = 16,
    FEW_SOURCES = 4
};

/* A cell that looks for its source. */
typedef struct Seeker {
    HbSquarePoint point;
    uint32_t index; /* in sorted order */
} Seeker;

typedef struct SeekerBox {
    HbSquarePoint low, high;
} SeekerBox;

typedef struct SourceSearch {
    HbContext *context;
    HbSquarePoint *sources; /* those still in the running come first */
    HbSquarePoint *nearest;
} SourceSearch;

static HbSquarePoint square_point(HbCell cell) {
    return (HbSquarePoint){(int32_t)cell.q, (int32_t)(2 * cell.r + cell.q)};
}

/* 4/3 of the square of the distance. */
static inline int64_t square_gap(HbSquarePoint a, HbSquarePoint b) {
    const int64_t x = a.x - b.x;
    const int64_t y = a.y - b.y;
    return 3 * x * x + y * y;
}

static inline HbSquarePoint nearest_of(const HbSquarePoint *sources, size_t count,
                                       HbSquarePoint point) {
    int64_t least = INT64_MAX;
    int64_t least_key = 0;
    size_t best = 0;
    for (size_t i = 0; i < count; i++) {
        const int64_t key = hb_cell_id((HbCell){2 * (int64_t)sources[i].x, sources[i].y});
        const int64_t gap = square_gap(point, sources[i]);
        const bool is_better = gap - (key < least_key) < least;
        least = is_better ? gap : least;
        least_key = is_better ? key : least_key;
        best = is_better ? i : best;
    }
    return sources[best];
}

static SeekerBox box_of_seekers(const Seeker *seekers, size_t count) {
    SeekerBox box = {seekers[0].point, seekers[0].point};
    for (size_t i = 1; i < count; i++) {
        const HbSquarePoint point = seekers[i].point;
        box.low.x = point.x < box.low.x ? point.x : box.low.x;
        box.low.y = point.y < box.low.y ? point.y : box.low.y;
        box.high.x = point.x > box.high.x ? point.x : box.high.x;
        box.high.y = point.y > box.high.y ? point.y : box.high.y;
    }
    return box;
}

/* Rounded down, so that it is below `high` unless the box has no width. */
static HbSquarePoint middle_of_box(SeekerBox box) {
    return (HbSquarePoint){box.low.x + (box.high.x - box.low.x) / 2,
                           box.low.y + (box.high.y - box.low.y) / 2};
}

/* Moves the sources that may be nearest to some point of the box to the front, and counts them. */
static size_t keep_contenders(HbSquarePoint *sources, size_t count, SeekerBox box) {
    const HbSquarePoint leader = nearest_of(sources, count, middle_of_box(box));
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const HbSquarePoint source = sources[i];
        const HbSquarePoint corner = {source.x > leader.x ? box.high.x : box.low.x,
                                      source.y > leader.y ? box.high.y : box.low.y};
        sources[i] = sources[kept];
        sources[kept] = source;
        kept += square_gap(corner, source) <= square_gap(corner, leader);
    }
    return kept;
}

/* Cuts the box across its longer side, moves one half's seekers to the front, and counts them. */
static size_t halve_seekers(Seeker *seekers, size_t count, SeekerBox box) {
    const HbSquarePoint middle = middle_of_box(box);
    const bool is_wide = 2 * (box.high.x - box.low.x) > box.high.y - box.low.y;
    size_t first_half = 0;
    for (size_t i = 0; i < count; i++) {
        const Seeker seeker = seekers[i];
        seekers[i] = seekers[first_half];
        seekers[first_half] = seeker;
        first_half += is_wide ? seeker.point.x <= middle.x : seeker.point.y <= middle.y;
    }
    return first_half;
}

/* Each level halves a side of the box, so there are fewer than 60. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static HbStatus seek_sources(const SourceSearch *search, Seeker *seekers, size_t count,
                             size_t source_count) {
    const SeekerBox box = box_of_seekers(seekers, count);
    HB_TRY(hb_tick(search->context, (int64_t)(count + source_count)));
    source_count = keep_contenders(search->sources, source_count, box);
    if (count > FEW_SEEKERS && source_count > FEW_SOURCES) {
        const size_t half = halve_seekers(seekers, count, box);
        HB_TRY(seek_sources(search, seekers, half, source_count));
        return seek_sources(search, seekers + half, count - half, source_count);
    }
    for (size_t i = 0; i < count; i++) {
        search->nearest[seekers[i].index] =
            nearest_of(search->sources, source_count, seekers[i].point);
        HB_TRY(hb_tick(search->context, (int64_t)source_count));
    }
    return HB_OK;
}

HbStatus hb_proximity_start(HbProximity *proximity, HbContext *context, const HbPacked *sources,
                            const HbPacked *cells) {
    *proximity = (HbProximity){.cells = hb_item_reader(context, cells)};
    if (sources->count == 0 || cells->count == 0) return HB_OK;
    HB_TRY(hb_check_cells(context, hb_max(sources->count, cells->count)));
    SourceSearch search = {.context = context};
    Seeker *seekers = NULL;
    HB_TRY(hb_resize(context, &search.sources, (uint64_t)sources->count, sizeof *search.sources));
    HB_TRY(hb_resize(context, &search.nearest, (uint64_t)cells->count, sizeof *search.nearest));
    HB_TRY(hb_resize(context, &seekers, (uint64_t)cells->count, sizeof *seekers));

    /* A reader gives exactly `count` items, or fails. */
    HbItem item;
    HbItemReader items = hb_item_reader(context, sources);
    for (size_t i = 0; hb_next_item(&items, &item); i++)
        search.sources[i] = square_point(item.cell);
    HB_TRY(items.strips.status);
    items = hb_item_reader(context, cells);
    for (uint32_t i = 0; hb_next_item(&items, &item); i++)
        seekers[i] = (Seeker){square_point(item.cell), i};
    HB_TRY(items.strips.status);

    HB_TRY(seek_sources(&search, seekers, (size_t)cells->count, (size_t)sources->count));
    hb_free(context, seekers);
    hb_free(context, search.sources);
    proximity->nearest = search.nearest;
    return HB_OK;
}

HbStatus hb_proximity_next(HbProximity *proximity, HbNearestSource *found) {
    HbItem item;
    if (!proximity->nearest) return HB_DONE;
    if (!hb_next_item(&proximity->cells, &item)) {
        HB_TRY(proximity->cells.strips.status);
        return HB_DONE;
    }
    const HbSquarePoint source = proximity->nearest[proximity->next++];
    const int64_t distance_squared = square_gap(square_point(item.cell), source) / 4 * 3;
    *found = (HbNearestSource){
        item.cell, {source.x, (source.y - source.x) / 2}, sqrt((double)distance_squared)};
    return HB_OK;
}
