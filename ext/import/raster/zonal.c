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
    void *patch = zones->last.value && zones->last.key == key ? zones->last.value
                                                              : hb_hash_get(&zones->patches, key);
    if (!patch) {
        const size_t size = sizeof(Zone) * ZONE_PATCH_SIDE * ZONE_PATCH_SIDE;
        HB_TRY(hb_pool_take(zones->context, &zones->pool, size, &patch));
        memset(patch, 0, size);
        HB_TRY(hb_hash_put(zones->context, &zones->patches, key, patch));
    }
    zones->last = (HbHashSlot){key, patch};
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

static HbPoint pixel_position(const HbRaster *raster, HbPixelRun run, int64_t index) {
    return (HbPoint){raster->low.x + ((double)(run.column + index) + 0.5) * raster->pixel.x,
                     raster->low.y +
                         ((double)hb_row_from_south(raster, run.row) + 0.5) * raster->pixel.y};
}

static HbStatus cell_of_pixel(const HbZones *zones, HbPoint position, HbCell *cell) {
    HbPoint point = position;
    if (zones->plane.projection) {
        position.y = fmax(-90, fmin(90, position.y));
        /* The position opposite the centre has no point, but the one 10 cm away has. */
        while (!hb_project(zones->plane.projection, position, &point))
            position.y -= copysign(1e-6, position.y);
    }
    return hb_cell_at(zones->context, zones->plane, point, cell);
}

/* Where a row of pixels crosses a cell on the plane. */
typedef struct Crossing {
    int64_t pixels; /* from the one asked about, that are surely inside; 0 if that one may not be */
    HbCell next;    /* that the row enters after it */
} Crossing;

/* A pixel that rounding could put on either side of a border is left for hb_cell_at to judge. */
static Crossing cross_cell(const HbZones *zones, HbPoint pixel, HbCell cell) {
    const HbPlane plane = zones->plane;
    const HbPoint centre = hb_centre(plane, cell);
    const double doubt =
        1e-12 * (plane.size + fabs(pixel.x) + fabs(pixel.y) + fabs(zones->raster->low.x));
    const double rise = fabs(pixel.y - centre.y) + doubt;
    const double apothem = plane.size * (HB_SQRT3 / 2);
    const bool is_above = pixel.y > centre.y;
    Crossing crossing = {.next = {cell.q + 1, cell.r - !is_above}};
    double half_width = 0;
    if (plane.orientation == HB_FLAT) {
        if (rise < apothem) half_width = plane.size - rise * (1 / HB_SQRT3);
    } else if (rise < plane.size / 2) {
        half_width = apothem;
        crossing.next.r = cell.r;
    } else {
        half_width = HB_SQRT3 * (plane.size - rise);
        if (is_above) crossing.next = (HbCell){cell.q, cell.r + 1};
    }
    if (fabs(pixel.x - centre.x) < half_width - doubt) {
        const double more = (centre.x + half_width - doubt - pixel.x) / zones->raster->pixel.x;
        crossing.pixels = more < LONGEST_PIXEL_RUN ? 1 + (int64_t)more : LONGEST_PIXEL_RUN;
    }
    return crossing;
}

/* On a geogrid rows are curves, so each pixel is placed by itself. */
static HbStatus summarise_run(HbZones *zones, HbPixelRun run, const double *values) {
    const bool is_straight = !zones->plane.projection;
    Crossing crossing = {0};
    for (int64_t first = 0, count = 1; first < run.count; first += count) {
        count = 1;
        if (isnan(values[first])) continue;
        const HbPoint pixel = pixel_position(zones->raster, run, first);
        HbCell cell = crossing.next;
        if (crossing.pixels > 0) crossing = cross_cell(zones, pixel, cell);
        if (crossing.pixels == 0) {
            HB_TRY(cell_of_pixel(zones, pixel, &cell));
            if (is_straight) crossing = cross_cell(zones, pixel, cell);
        }
        count = hb_min(hb_max(crossing.pixels, 1), run.count - first);
        HB_TRY(add_to_zone(zones, cell, values + first, count));
    }
    return HB_OK;
}

HbStatus hb_summarise_zones(HbZones *zones) {
    const HbRaster *raster = zones->raster;
    double values[LONGEST_PIXEL_RUN];
    for (HbPixelRun run = {0}; next_pixel_run(raster, &run);) {
        HB_TRY(hb_tick(zones->context, run.count));
        HB_TRY(raster->read(raster, run, values));
        HB_TRY(summarise_run(zones, run, values));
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
