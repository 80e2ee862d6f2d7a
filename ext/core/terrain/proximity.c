/* A line sweeps across the map from the west, and gives each cell that it meets the nearest of the
 * sources that it has passed (beach.h). A second sweep from the east gives the nearest of the rest.
 * Only columns that have cells are visited, so empty ground costs neither time nor memory. */
#include "core/terrain/proximity.h"

#include "core/packed/reader.h"

#include <math.h>

#define NO_SOURCE_YET UINT32_MAX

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

/* Of each source's y among all their distinct ones, from 1. */
typedef struct SourceRanks {
    uint32_t *of_source;
    uint32_t highest;
} SourceRanks;

static HbStatus rank_sources(HbContext *context, const HbSquarePoints *sources,
                             SourceRanks *ranks) {
    enum {
        Y_BIAS = 3 * HB_COORD_MAX
    };
    HbPair *order = NULL;
    HB_TRY(hb_resize(context, &order, sources->count, sizeof *order));
    for (size_t i = 0; i < sources->count; i++) {
        order[i] = (HbPair){(uint64_t)((int64_t)sources->items[i].y + Y_BIAS), i};
        HB_TRY(hb_tick(context, 1));
    }
    HB_TRY(hb_sort_pairs(context, order, sources->count));
    *ranks = (SourceRanks){0};
    HB_TRY(hb_resize(context, &ranks->of_source, sources->count, sizeof *ranks->of_source));
    for (size_t i = 0; i < sources->count; i++) {
        ranks->highest += i == 0 || order[i].key != order[i - 1].key;
        ranks->of_source[order[i].value] = ranks->highest;
        HB_TRY(hb_tick(context, 1));
    }
    hb_free(context, order);
    return HB_OK;
}

/* A point as a sweep meets it. From the east, x is negated, so that it ascends either way. */
typedef struct MetPoint {
    HbSquarePoint point;
    uint32_t index;
} MetPoint;

static MetPoint met_point(const HbSquarePoints *points, bool from_west, size_t position) {
    const size_t index = from_west ? position : points->count - 1 - position;
    const HbSquarePoint point = points->items[index];
    return (MetPoint){{from_west ? point.x : -point.x, point.y}, (uint32_t)index};
}

static void offer_source(HbProximity *proximity, uint32_t cell, uint32_t source) {
    const HbSquarePoint *sources = proximity->sources.items;
    const uint32_t kept = proximity->nearest[cell];
    const HbSquarePoint point = proximity->cells.items[cell];
    const int64_t kept_gap =
        kept == NO_SOURCE_YET ? INT64_MAX : hb_square_gap(point, sources[kept]);
    const int64_t gap = hb_square_gap(point, sources[source]);
    proximity->nearest[cell] = gap - (source < kept) < kept_gap ? source : kept;
}

static HbStatus sweep_sources(HbProximity *proximity, SourceRanks ranks, bool from_west) {
    HbBeach beach;
    HB_TRY(hb_beach_start(&beach, proximity->context, ranks.highest));
    size_t passed = 0;
    for (size_t i = 0; i < proximity->cells.count; i++) {
        const MetPoint cell = met_point(&proximity->cells, from_west, i);
        if (cell.point.x > beach.x) HB_TRY(hb_beach_move(&beach, cell.point.x));
        for (; passed < proximity->sources.count; passed++) {
            const MetPoint source = met_point(&proximity->sources, from_west, passed);
            if (source.point.x > beach.x) break;
            HB_TRY(hb_beach_add(&beach, source.point, ranks.of_source[source.index], source.index));
        }
        if (passed > 0)
            offer_source(proximity, cell.index, hb_beach_nearest(&beach, cell.point.y)->index);
        HB_TRY(hb_tick(proximity->context, 2));
    }
    hb_beach_free(&beach);
    return HB_OK;
}

HbStatus hb_proximity_start(HbProximity *proximity, HbContext *context, const HbPacked *sources,
                            const HbPacked *cells) {
    *proximity = (HbProximity){.context = context};
    if (sources->count == 0) return HB_OK;
    SourceRanks ranks;
    HB_TRY(read_square_points(context, sources, &proximity->sources));
    HB_TRY(rank_sources(context, &proximity->sources, &ranks));
    HB_TRY(read_square_points(context, cells, &proximity->cells));
    HB_TRY(hb_resize(context, &proximity->nearest, proximity->cells.count, sizeof(uint32_t)));
    for (size_t i = 0; i < proximity->cells.count; i++)
        proximity->nearest[i] = NO_SOURCE_YET;
    HB_TRY(sweep_sources(proximity, ranks, true));
    return sweep_sources(proximity, ranks, false);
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
