/* A line sweeps across the map from the west, and gives each cell that it meets the nearest of the
 * sources that it has passed (beach.h). A second sweep from the east gives the nearest of the rest.
 * Only columns that have cells are visited, so empty ground costs neither time nor memory.
 *
 * On a world that wraps, the cells are swept again in each copy of the world around it.
 *
 * Millions of sources are swept a batch at a time, to keep within the memory budget. */
#include "core/terrain/proximity.h"

#include "core/packed/reader.h"

#include <math.h>

/* Ranking the sources -------------------------------------------------------------------------- */

/* The order of hex_proximity's sources along y, by which the beach keeps them. */

/* A rank is the place of a y among all the sources' distinct ones, from 1. */
typedef struct SourceRanks {
    uint32_t *of_source;
    uint32_t highest;
    /* For guessing: the first rank at or above each y = low_y + (i << shift). */
    uint32_t *at_mark;
    int32_t low_y, high_y, shift;
} SourceRanks;

/* Some rank, which is near that of `y` unless the sources crowd together. */
static inline uint32_t guess_rank(const SourceRanks *ranks, int32_t y) {
    return ranks
        ->at_mark[(hb_max(hb_min(y, ranks->high_y), ranks->low_y) - ranks->low_y) >> ranks->shift];
}

enum {
    RANK_Y_BIAS = 3 * HB_COORD_MAX, /* makes every y positive, which shortens the sort */
    SOURCES_PER_MARK = 32           /* at the least, on average */
};

static HbStatus space_rank_marks(HbContext *context, const HbPair *order, size_t count,
                                 SourceRanks *ranks) {
    ranks->low_y = (int32_t)order[0].key - RANK_Y_BIAS;
    ranks->high_y = (int32_t)order[count - 1].key - RANK_Y_BIAS;
    const uint64_t extent = order[count - 1].key - order[0].key;
    while (extent >> ranks->shift > count / SOURCES_PER_MARK)
        ranks->shift++;
    return HB_NEW(context, ranks->at_mark, (extent >> ranks->shift) + 1);
}

/* There is at least one source. */
static HbStatus rank_sources(HbContext *context, const HbSquarePoint *sources, size_t count,
                             SourceRanks *ranks) {
    HB_ASSERT(count > 0);
    HbPair *order = NULL;
    HB_TRY(hb_resize(context, &order, count, sizeof *order));
    for (size_t i = 0; i < count; i++) {
        order[i] = (HbPair){(uint64_t)((int64_t)sources[i].y + RANK_Y_BIAS), i};
        HB_TRY(hb_tick(context, 1));
    }
    HB_TRY(hb_sort_pairs(context, order, count));
    *ranks = (SourceRanks){0};
    HB_TRY(space_rank_marks(context, order, count, ranks));
    HB_TRY(hb_resize(context, &ranks->of_source, count, sizeof *ranks->of_source));
    uint64_t mark = 0;
    for (size_t i = 0; i < count; i++) {
        ranks->highest += i == 0 || order[i].key != order[i - 1].key;
        ranks->of_source[order[i].value] = ranks->highest;
        for (; mark <= (order[i].key - order[0].key) >> ranks->shift; mark++)
            ranks->at_mark[mark] = ranks->highest;
        HB_TRY(hb_tick(context, 1));
    }
    hb_free(context, order);
    return HB_OK;
}

static void free_source_ranks(HbContext *context, SourceRanks *ranks) {
    hb_free(context, ranks->of_source);
    hb_free(context, ranks->at_mark);
}

/* The sweep ------------------------------------------------------------------------------------ */

#define NO_SOURCE_YET UINT32_MAX

enum {
    BUDGET_PER_SWEPT_SOURCE = 250 /* bytes, so that a batch's sweep takes about a third of it */
};

static HbSquarePoint square_point(HbCell cell) {
    return (HbSquarePoint){(int32_t)cell.q, (int32_t)(2 * cell.r + cell.q)};
}

static HbStatus read_square_points(HbContext *context, const HbPacked *set,
                                   HbSquarePoints *points) {
    HbReader reader = hb_reader(context, set);
    HB_TRY(reader.status);
    HB_TRY(HB_RESERVE(context, *points, (uint64_t)set->count));
    HbStrip strip;
    while (hb_next_strip(&reader, &strip))
        for (uint64_t bits = strip.bits; bits; bits &= bits - 1)
            points->items[points->count++] =
                square_point((HbCell){strip.q, strip.r + hb_lowest_bit(bits)});
    return reader.status;
}

/* A point as a sweep meets it. From the east, x is negated, so that it ascends either way. */
typedef struct MetPoint {
    HbSquarePoint point;
    uint32_t index;
} MetPoint;

static HbSquarePoint shifted_point(HbSquarePoint point, HbSquarePoint shift) {
    return (HbSquarePoint){point.x + shift.x, point.y + shift.y};
}

static MetPoint met_point(const HbSquarePoint *points, size_t count, HbSquarePoint shift,
                          bool from_west, size_t position) {
    const size_t index = from_west ? position : count - 1 - position;
    const HbSquarePoint point = shifted_point(points[index], shift);
    return (MetPoint){{from_west ? point.x : -point.x, point.y}, (uint32_t)index};
}

static int64_t gap_to_source(const HbProximity *proximity, size_t cell, uint8_t shift,
                             uint32_t source) {
    return hb_square_gap(shifted_point(proximity->cells.items[cell], proximity->shifts[shift]),
                         proximity->sources.items[source]);
}

static void offer_source(HbProximity *proximity, uint32_t cell, uint8_t shift, uint32_t source) {
    const uint32_t kept = proximity->nearest[cell];
    const uint8_t kept_shift = proximity->shift_of[cell];
    const int64_t kept_gap =
        kept == NO_SOURCE_YET ? INT64_MAX : gap_to_source(proximity, cell, kept_shift, kept);
    const int64_t gap = gap_to_source(proximity, cell, shift, source);
    /* Gaps are whole, so taking 1 off lets the source that sorts first win a tie. */
    const bool wins = gap - (source < kept) < kept_gap;
    proximity->nearest[cell] = wins ? source : kept;
    proximity->shift_of[cell] = wins ? shift : kept_shift;
}

typedef struct SourceBatch {
    size_t first, count; /* among all the sources */
    SourceRanks ranks;
} SourceBatch;

static HbStatus sweep_sources(HbProximity *proximity, const SourceBatch *batch, uint8_t shift,
                              bool from_west) {
    const HbSquarePoint *sources = proximity->sources.items + batch->first;
    HbBeach beach;
    HB_TRY(hb_beach_start(&beach, proximity->context, batch->ranks.highest));
    size_t passed = 0;
    for (size_t i = 0; i < proximity->cells.count; i++) {
        const MetPoint cell = met_point(proximity->cells.items, proximity->cells.count,
                                        proximity->shifts[shift], from_west, i);
        if (cell.point.x > beach.x) HB_TRY(hb_beach_move(&beach, cell.point.x));
        for (; passed < batch->count; passed++) {
            const MetPoint source =
                met_point(sources, batch->count, (HbSquarePoint){0, 0}, from_west, passed);
            if (source.point.x > beach.x) break;
            HB_TRY(hb_beach_add(&beach, source.point, batch->ranks.of_source[source.index],
                                (uint32_t)batch->first + source.index));
        }
        if (passed > 0) {
            const uint32_t guess = guess_rank(&batch->ranks, cell.point.y);
            offer_source(proximity, cell.index, shift,
                         hb_beach_nearest(&beach, cell.point.y, guess));
        }
        HB_TRY(hb_tick(proximity->context, 2));
    }
    hb_beach_free(&beach);
    return HB_OK;
}

static HbStatus sweep_source_batches(HbProximity *proximity) {
    HbContext *context = proximity->context;
    const HbSquarePoints *sources = &proximity->sources;
    const int64_t most = (int64_t)(hb_memory_budget(context) / BUDGET_PER_SWEPT_SOURCE) + 1;
    for (SourceBatch batch = {0}; batch.first < sources->count; batch.first += batch.count) {
        batch.count = (size_t)hb_min(most, (int64_t)(sources->count - batch.first));
        HB_TRY(rank_sources(context, sources->items + batch.first, batch.count, &batch.ranks));
        for (int32_t shift = 0; shift < proximity->shift_count; shift++) {
            HB_TRY(sweep_sources(proximity, &batch, (uint8_t)shift, true));
            HB_TRY(sweep_sources(proximity, &batch, (uint8_t)shift, false));
        }
        free_source_ranks(context, &batch.ranks);
    }
    return HB_OK;
}

HbStatus hb_proximity_start(HbProximity *proximity, HbContext *context, const HbWrap *wrap,
                            const HbPacked *sources, const HbPacked *cells) {
    *proximity = (HbProximity){.context = context};
    if (sources->count == 0) return HB_OK;
    HB_TRY(read_square_points(context, sources, &proximity->sources));
    HB_TRY(read_square_points(context, cells, &proximity->cells));
    HB_TRY(hb_resize(context, &proximity->nearest, proximity->cells.count, sizeof(uint32_t)));
    for (size_t i = 0; i < proximity->cells.count; i++)
        proximity->nearest[i] = NO_SOURCE_YET;
    HB_TRY(HB_NEW(context, proximity->shift_of, proximity->cells.count));
    const HbWorldShifts shifts = hb_world_shifts(wrap);
    proximity->shift_count = shifts.count;
    for (int32_t i = 0; i < shifts.count; i++)
        proximity->shifts[i] = square_point(shifts.items[i]);
    return sweep_source_batches(proximity);
}

static HbCell square_point_cell(HbSquarePoint point) {
    return (HbCell){point.x, (point.y - point.x) / 2};
}

HbStatus hb_proximity_next(HbProximity *proximity, HbNearestSource *found) {
    if (proximity->next == proximity->cells.count) return HB_DONE;
    const size_t cell = proximity->next++;
    const uint32_t source = proximity->nearest[cell];
    const int64_t distance_squared =
        gap_to_source(proximity, cell, proximity->shift_of[cell], source) / 4 * 3;
    *found = (HbNearestSource){square_point_cell(proximity->cells.items[cell]),
                               square_point_cell(proximity->sources.items[source]),
                               sqrt((double)distance_squared)};
    return hb_tick(proximity->context, 1);
}
