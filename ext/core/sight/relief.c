#include "core/sight/relief.h"

enum {
    RELIEF_ROOM = 2,   /* heights and gaps stored, at most, for each cell of the map */
    RELIEF_PROBES = 24 /* cells in the six bounds, at most, for each cell of the map */
};

/* Adds columns up to the strip's, unless that leaves too many for the map's cells. */
static HbStatus reach_relief_column(HbContext *context, HbRelief *relief, const HbStrip *strip,
                                    size_t most, bool *fits) {
    if (relief->columns.count == 0) relief->first_q = strip->q;
    const size_t count = (size_t)(strip->q - relief->first_q) + 1;
    *fits = count <= most;
    while (*fits && relief->columns.count < count) {
        HbReliefColumn column = {.first = strip->r + hb_lowest_bit(strip->bits), .start = 1};
        if (relief->columns.count > 0) {
            const HbReliefColumn *last = &relief->columns.items[relief->columns.count - 1];
            column.start = last->start + last->size;
        }
        HB_PUSH(context, relief->columns, column);
        HB_TRY(hb_tick(context, 1));
    }
    return HB_OK;
}

/* Adds the strip to the last column. False if there is no room. */
static bool store_relief_strip(HbRelief *relief, const HbStrip *strip, size_t room) {
    HbReliefColumn *column = &relief->columns.items[relief->columns.count - 1];
    const int32_t offset = strip->r - column->first;
    const uint32_t size = (uint32_t)(offset + hb_highest_bit(strip->bits) + 1);
    if (column->start + size > room) return false;
    double *heights = relief->heights + column->start;
    double values[HB_STRIP_CELLS];
    hb_strip_values(strip, strip->bits, values);
    for (int32_t row = (int32_t)column->size; row < (int32_t)size; row++) {
        const int32_t bit = row - offset;
        heights[row] =
            bit >= 0 && strip->bits >> bit & 1 ? values[bit] * HB_HEIGHT_SCALE : -INFINITY;
    }
    column->size = size;
    return true;
}

static void widen_relief_bounds(HbRelief *relief, HbCell viewer, HbCell cell) {
    for (int32_t dir = 0; dir < HB_DIRS; dir++) {
        const HbSector sector = hb_sector(viewer, dir);
        const HbRayPoint point = hb_sector_point(&sector, cell);
        HbReliefBounds *bounds = &relief->bounds[dir];
        *bounds = (HbReliefBounds){hb_max(bounds->last_x, point.x),
                                   hb_min(bounds->first_row, point.y / 3),
                                   hb_max(bounds->last_row, point.y / 3)};
    }
}

static HbStatus bound_relief(HbContext *context, HbRelief *relief, HbCell viewer, int64_t *probes) {
    for (size_t i = 0; i < relief->columns.count; i++) {
        const HbReliefColumn *column = &relief->columns.items[i];
        const HbCell first = {relief->first_q + (int64_t)i, column->first};
        HB_TRY(hb_tick(context, HB_DIRS));
        if (column->size == 0) continue;
        widen_relief_bounds(relief, viewer, first);
        widen_relief_bounds(relief, viewer, (HbCell){first.q, first.r + column->size - 1});
    }
    for (int32_t dir = 0; dir < HB_DIRS; dir++) {
        const HbReliefBounds *bounds = &relief->bounds[dir];
        const int64_t rows = hb_min(bounds->last_row - bounds->first_row, 2 * bounds->last_x / 3);
        *probes += bounds->last_x * (rows / 2 + 1);
    }
    return HB_OK;
}

HbStatus hb_unpack_relief(HbContext *context, const HbPacked *map, HbCell viewer,
                          HbRelief *relief) {
    *relief = (HbRelief){0};
    HB_TRY(hb_check_cells(context, map->count));
    const size_t room = 1 + RELIEF_ROOM * (size_t)map->count;
    HB_TRY(hb_resize(context, &relief->heights, room, sizeof *relief->heights));
    relief->heights[0] = -INFINITY;
    HbReader reader = hb_reader(context, map);
    bool fits = true;
    for (HbStrip strip; fits && hb_next_strip(&reader, &strip);) {
        HB_TRY(reach_relief_column(context, relief, &strip, (size_t)map->count / 4, &fits));
        fits = fits && store_relief_strip(relief, &strip, room);
        HB_TRY(hb_tick(context, HB_STRIP_CELLS));
    }
    HB_TRY(reader.status);
    int64_t probes = 0;
    if (fits) HB_TRY(bound_relief(context, relief, viewer, &probes));
    if (fits && probes <= RELIEF_PROBES * map->count)
        return HB_NEW(context, relief->seen, room / 64 + 1);
    hb_free(context, relief->heights);
    hb_free(context, relief->columns.items);
    *relief = (HbRelief){0};
    return HB_OK;
}

HbStatus hb_add_seen(HbContext *context, const HbRelief *relief, HbBuilder *builder) {
    for (size_t i = 0; i < relief->columns.count; i++) {
        const HbReliefColumn *column = &relief->columns.items[i];
        for (int64_t done = 0; done < column->size;) {
            const size_t index = column->start + (size_t)done;
            const int32_t count = (int32_t)hb_min(64 - (int64_t)(index % 64), column->size - done);
            const uint64_t bits =
                relief->seen[index / 64] >> index % 64 & hb_bit_span(0, count - 1);
            HB_TRY(hb_add_bits(builder, relief->first_q + (int64_t)i, column->first + done, bits));
            HB_TRY(hb_tick(context, 1));
            done += count;
        }
    }
    return HB_OK;
}
