/* A line sweeps across the map from the west, and gives each cell that it meets the nearest of the
 * sources that it has passed (beach.h). A second sweep from the east gives the nearest of the rest.
 * Only columns that have cells are visited, so empty ground costs neither time nor memory.
 *
 * Millions of sources are swept a batch at a time, to keep within the memory budget. */
#include "core/terrain/proximity.h"

#include "core/packed/reader.h"
#include "core/terrain/source_ranks.h"

#include <math.h>

#define NO_SOURCE_YET UINT32_MAX

enum {
    BUDGET_PER_SWEPT_SOURCE = 250 /* bytes, so that a batch's sweep takes about a third of it */
};

static HbStatus read_square_points(HbContext *context, const HbPacked *set,
                                   HbSquarePoints *points) {
    HbReader reader = hb_reader(context, set);
    HB_TRY(reader.status);
    HB_TRY(HB_RESERVE(context, *points, (uint64_t)set->count));
    HbStrip strip;
    while (hb_next_strip(&reader, &strip))
        for (uint64_t bits = strip.bits; bits; bits &= bits - 1)
            points->items[points->count++] =
                (HbSquarePoint){strip.q, 2 * (strip.r + hb_lowest_bit(bits)) + strip.q};
    return reader.status;
}

/* A point as a sweep meets it. From the east, x is negated, so that it ascends either way. */
typedef struct MetPoint {
    HbSquarePoint point;
    uint32_t index;
} MetPoint;

static MetPoint met_point(const HbSquarePoint *points, size_t count, bool from_west,
                          size_t position) {
    const size_t index = from_west ? position : count - 1 - position;
    const HbSquarePoint point = points[index];
    return (MetPoint){{from_west ? point.x : -point.x, point.y}, (uint32_t)index};
}

static void offer_source(HbProximity *proximity, uint32_t cell, uint32_t source) {
    const HbSquarePoint *sources = proximity->sources.items;
    const uint32_t kept = proximity->nearest[cell];
    const HbSquarePoint point = proximity->cells.items[cell];
    const int64_t kept_gap =
        kept == NO_SOURCE_YET ? INT64_MAX : hb_square_gap(point, sources[kept]);
    const int64_t gap = hb_square_gap(point, sources[source]);
    /* Gaps are whole, so taking 1 off lets the source that sorts first win a tie. */
    proximity->nearest[cell] = gap - (source < kept) < kept_gap ? source : kept;
}

typedef struct SourceBatch {
    size_t first, count; /* among all the sources */
    HbSourceRanks ranks;
} SourceBatch;

static HbStatus sweep_sources(HbProximity *proximity, const SourceBatch *batch, bool from_west) {
    const HbSquarePoint *sources = proximity->sources.items + batch->first;
    HbBeach beach;
    HB_TRY(hb_beach_start(&beach, proximity->context, batch->ranks.highest));
    size_t passed = 0;
    for (size_t i = 0; i < proximity->cells.count; i++) {
        const MetPoint cell =
            met_point(proximity->cells.items, proximity->cells.count, from_west, i);
        if (cell.point.x > beach.x) HB_TRY(hb_beach_move(&beach, cell.point.x));
        for (; passed < batch->count; passed++) {
            const MetPoint source = met_point(sources, batch->count, from_west, passed);
            if (source.point.x > beach.x) break;
            HB_TRY(hb_beach_add(&beach, source.point, batch->ranks.of_source[source.index],
                                (uint32_t)batch->first + source.index));
        }
        if (passed > 0) {
            const uint32_t guess = hb_guess_rank(&batch->ranks, cell.point.y);
            offer_source(proximity, cell.index, hb_beach_nearest(&beach, cell.point.y, guess));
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
        HB_TRY(hb_rank_sources(context, sources->items + batch.first, batch.count, &batch.ranks));
        HB_TRY(sweep_sources(proximity, &batch, true));
        HB_TRY(sweep_sources(proximity, &batch, false));
        hb_free_source_ranks(context, &batch.ranks);
    }
    return HB_OK;
}

HbStatus hb_proximity_start(HbProximity *proximity, HbContext *context, const HbPacked *sources,
                            const HbPacked *cells) {
    *proximity = (HbProximity){.context = context};
    if (sources->count == 0) return HB_OK;
    HB_TRY(read_square_points(context, sources, &proximity->sources));
    HB_TRY(read_square_points(context, cells, &proximity->cells));
    HB_TRY(hb_resize(context, &proximity->nearest, proximity->cells.count, sizeof(uint32_t)));
    for (size_t i = 0; i < proximity->cells.count; i++)
        proximity->nearest[i] = NO_SOURCE_YET;
    return sweep_source_batches(proximity);
}

static HbCell square_point_cell(HbSquarePoint point) {
    return (HbCell){point.x, (point.y - point.x) / 2};
}

HbStatus hb_proximity_next(HbProximity *proximity, HbNearestSource *found) {
    if (proximity->next == proximity->cells.count) return HB_DONE;
    const HbSquarePoint cell = proximity->cells.items[proximity->next];
    const HbSquarePoint source = proximity->sources.items[proximity->nearest[proximity->next++]];
    const int64_t distance_squared = hb_square_gap(cell, source) / 4 * 3;
    *found = (HbNearestSource){square_point_cell(cell), square_point_cell(source),
                               sqrt((double)distance_squared)};
    return hb_tick(proximity->context, 1);
}
