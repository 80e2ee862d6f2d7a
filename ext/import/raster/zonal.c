#include "import/raster/zonal.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    ZONE_PATCH_SIDE = 4, /* small, so that a raster one cell thick wastes little */
    LONGEST_PIXEL_RUN = 1024
};

/* For the mode, `low` is the commonest value so far and `count` its number of pixels. */
typedef struct Zone {
    double sum, low, high;
    int64_t count;
} Zone;

typedef struct ZoneCode {
    const Zone *zone;
    double value;
    int64_t count;
} ZoneCode;

/* Moves a zeroed run to the raster's first pixels, and any other to the next, block by block. */
static bool next_pixel_run(const HbRaster *raster, HbPixelRun *run) {
    const int64_t left = run->column - run->column % raster->block_columns;
    const int64_t top = run->row - run->row % raster->block_rows;
    const int64_t right = hb_min(left + raster->block_columns, raster->columns);
    const int64_t bottom = hb_min(top + raster->block_rows, raster->rows);
    if (run->column + run->count < right)
        run->column += run->count;
    else if (run->row + 1 < bottom)
        *run = (HbPixelRun){.row = run->row + 1, .column = left};
    else if (right < raster->columns)
        *run = (HbPixelRun){.row = top, .column = right};
    else
        *run = (HbPixelRun){.row = bottom};
    run->count = hb_min(hb_min(raster->block_columns - run->column % raster->block_columns,
                               raster->columns - run->column),
                        LONGEST_PIXEL_RUN);
    return run->row < raster->rows;
}

HbStatus hb_raster_has_data(HbContext *context, const HbRaster *raster, bool *has_data) {
    double values[LONGEST_PIXEL_RUN];
    *has_data = false;
    for (HbPixelRun run = {0}; !*has_data && next_pixel_run(raster, &run);) {
        HB_TRY(hb_tick(context, 1 + run.count / 8));
        HB_TRY(raster->read(raster, run, values));
        for (int64_t i = 0; i < run.count; i++)
            *has_data |= !isnan(values[i]);
    }
    return HB_OK;
}

/* The key of the patch that holds a cell, and the cell's place in it. */
static int64_t zone_patch(HbCell cell, size_t *place) {
    const HbCell patch = {hb_floor_div(cell.q, ZONE_PATCH_SIDE),
                          hb_floor_div(cell.r, ZONE_PATCH_SIDE)};
    *place = (size_t)((cell.q - patch.q * ZONE_PATCH_SIDE) * ZONE_PATCH_SIDE + cell.r -
                      patch.r * ZONE_PATCH_SIDE);
    return hb_cell_id(patch);
}

static HbStatus open_zone(HbZones *zones, HbCell cell, Zone **zone) {
    size_t place = 0;
    const int64_t key = zone_patch(cell, &place);
    void *patch = hb_hash_get(&zones->patches, key);
    if (!patch) {
        const size_t size = sizeof(Zone) * ZONE_PATCH_SIDE * ZONE_PATCH_SIDE;
        HB_TRY(hb_pool_take(zones->context, &zones->pool, size, &patch));
        memset(patch, 0, size);
        HB_TRY(hb_hash_put(zones->context, &zones->patches, key, patch));
    }
    *zone = (Zone *)patch + place;
    if ((*zone)->count > 0) return HB_OK;
    **zone = (Zone){.low = HUGE_VAL, .high = -HUGE_VAL};
    return hb_check_cells(zones->context, ++zones->cell_count);
}

/* A cell and a value do not fit in one key, so a pair whose key is taken tries the next. */
static HbStatus count_zone_code(HbZones *zones, HbCell cell, Zone *zone, double value,
                                int64_t count) {
    value += 0.0; /* -0 is 0 */
    uint64_t key = 0;
    memcpy(&key, &value, sizeof key);
    key = (key >> 32 | key << 32) + (uint64_t)hb_cell_id(cell) * 0x9e3779b97f4a7c15U;
    ZoneCode *code = hb_hash_get(&zones->codes, (int64_t)key);
    while (code && (code->zone != zone || code->value != value))
        code = hb_hash_get(&zones->codes, (int64_t)++key);
    if (!code) {
        void *memory = NULL;
        HB_TRY(hb_pool_take(zones->context, &zones->pool, sizeof *code, &memory));
        code = memory;
        *code = (ZoneCode){.zone = zone, .value = value};
        HB_TRY(hb_hash_put(zones->context, &zones->codes, (int64_t)key, code));
    }
    code->count += count;
    if (code->count > zone->count || (code->count == zone->count && value < zone->low))
        *zone = (Zone){.low = value, .count = code->count};
    return hb_tick(zones->context, 2);
}

/* The first of the values has data. */
static HbStatus add_to_zone(HbZones *zones, HbCell cell, const double *values, int64_t count) {
    Zone *zone = NULL;
    HB_TRY(open_zone(zones, cell, &zone));
    if (zones->method == HB_RASTER_MODE) {
        for (int64_t first = 0, end = 1; first < count; first = end++) {
            while (end < count && values[end] == values[first])
                end++;
            if (!isnan(values[first]))
                HB_TRY(count_zone_code(zones, cell, zone, values[first], end - first));
        }
        return HB_OK;
    }
    Zone total = *zone;
    for (const double *value = values; value < values + count; value++) {
        if (isnan(*value)) continue;
        total.sum += *value;
        total.low = *value < total.low ? *value : total.low;
        total.high = *value > total.high ? *value : total.high;
        total.count++;
    }
    *zone = total;
    return HB_OK;
}

static HbStatus cell_of_pixel(const HbZones *zones, HbPixelRun run, int64_t index, HbCell *cell) {
    const HbRaster *raster = zones->raster;
    HbPoint position = {raster->low.x + ((double)(run.column + index) + 0.5) * raster->pixel.x,
                        raster->low.y +
                            ((double)hb_row_from_south(raster, run.row) + 0.5) * raster->pixel.y};
    HbPoint point = position;
    if (zones->plane.projection) {
        position.y = fmax(-90, fmin(90, position.y));
        /* The position opposite the centre has no point, but the one 10 cm away has. */
        while (!hb_project(zones->plane.projection, position, &point))
            position.y -= copysign(1e-6, position.y);
    }
    return hb_cell_at(zones->context, zones->plane, point, cell);
}

/* How far from `first` the pixels of a run stay in its cell. On the plane a row enters a cell only
 * once, so the end is found by doubling and halving. On a geogrid rows are curves. */
static HbStatus end_of_cell(const HbZones *zones, HbPixelRun run, int64_t first, HbCell cell,
                            int64_t *end) {
    int64_t inside = first;
    *end = zones->plane.projection ? first + 1 : run.count;
    while (*end - inside > 1) {
        const int64_t tried = inside + hb_min(inside - first + 1, (*end - inside) / 2);
        HbCell other;
        HB_TRY(cell_of_pixel(zones, run, tried, &other));
        if (hb_same_cell(other, cell))
            inside = tried;
        else
            *end = tried;
    }
    return HB_OK;
}

HbStatus hb_summarise_zones(HbZones *zones) {
    const HbRaster *raster = zones->raster;
    double values[LONGEST_PIXEL_RUN];
    for (HbPixelRun run = {0}; next_pixel_run(raster, &run);) {
        HB_TRY(hb_tick(zones->context, run.count));
        HB_TRY(raster->read(raster, run, values));
        for (int64_t first = 0, end = 1; first < run.count; first = end++) {
            if (isnan(values[first])) continue;
            HbCell cell;
            HB_TRY(cell_of_pixel(zones, run, first, &cell));
            HB_TRY(end_of_cell(zones, run, first, cell, &end));
            HB_TRY(add_to_zone(zones, cell, values + first, end - first));
        }
    }
    return HB_OK;
}

HbStatus hb_zone_value(const HbZones *zones, HbCell cell, double *value) {
    size_t place = 0;
    const Zone *patch = hb_hash_get(&zones->patches, zone_patch(cell, &place));
    *value = NAN;
    if (!patch || patch[place].count == 0) return HB_OK;
    const Zone zone = patch[place];
    const bool is_mean = zones->method == HB_RASTER_MEAN;
    if (zones->method != HB_RASTER_SUM && (!is_mean || zone.low == zone.high)) {
        *value = zones->method == HB_RASTER_MAX ? zone.high : zone.low;
        return HB_OK;
    }
    *value = is_mean ? zone.sum / (double)zone.count : zone.sum;
    if (isfinite(*value)) return HB_OK;
    return HB_FAIL(zones->context,
                   "the pixels of cell (%" PRId64 ", %" PRId64
                   ") add up to more than the largest REAL; does %s declare its value for no data?",
                   cell.q, cell.r, zones->raster->name);
}
