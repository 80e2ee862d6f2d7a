/* Cells are walked in sorted order, and one that has no summary of pixels asks the raster for the
 * value at its centre. So there are no holes where the cells are smaller than the pixels.
 *
 * That order cuts across the raster's blocks. So cells are gathered in batches, and each batch is
 * sampled in the order of the blocks, which are then decoded about once a batch. */
#include "import/raster/cells.h"

#include "core/base/short_text.h"
#include "core/base/sort.h"
#include "import/raster/extent.h"
#include "import/raster/zonal.h"

enum {
    SMALL_RASTER_BATCH = 256,     /* for a raster of one block, where order does not matter */
    BUDGET_PER_BATCHED_CELL = 256 /* bytes, of which a batch uses up to about a quarter */
};

typedef struct RasterCell {
    int32_t q, r;
    double value;
} RasterCell;

typedef struct RasterRows {
    HbContext *context;
    HbRaster raster;
    HbPlane plane;
    HbRasterMethod method;
    HbZones zones;
    double margin;      /* how far off the raster the centre of a cell with a value can be */
    HbRasterExtent box; /* in units of the distance between neighbours */
    HbCell next, last;  /* `last` has the last column, and the last row of the current one */
    HB_ARRAY(RasterCell) batch;
    size_t taken;   /* from the batch */
    HbPairs wanted; /* for each cell of the batch to be sampled: its block, and its index */
    int64_t given;
} RasterRows;

/* Sampling ------------------------------------------------------------------------------------- */

/* A cell's centre, in pixels from the lower left corner. False off the raster. */
static bool centre_in_pixels(const RasterRows *rows, HbCell cell, HbPoint *at) {
    const HbRaster *raster = &rows->raster;
    HbPoint position;
    if (!hb_raster_position(raster, rows->plane, hb_centre(rows->plane, cell), &position))
        return false;
    *at = (HbPoint){(position.x - raster->low.x) / raster->pixel.x,
                    (position.y - raster->low.y) / raster->pixel.y};
    return at->x >= 0 && at->x < (double)raster->columns && at->y >= 0 &&
           at->y < (double)raster->rows;
}

/* By column and row from the lower left. NAN off the raster too. */
static HbStatus raster_pixel(const HbRaster *raster, int64_t column, int64_t row, double *value) {
    *value = NAN;
    if (column < 0 || column >= raster->columns || row < 0 || row >= raster->rows) return HB_OK;
    return raster->read(raster, (HbPixelRun){hb_row_from_south(raster, row), column, 1}, value);
}

/* The number of the first block that a sample at this place reads. */
static uint64_t first_block_sampled(const RasterRows *rows, HbPoint at) {
    const HbRaster *raster = &rows->raster;
    const double reach = rows->method == HB_RASTER_BILINEAR ? 0.5 : 0;
    const int64_t column = (int64_t)(at.x - reach);
    const int64_t row =
        hb_row_from_south(raster, (int64_t)(at.y + (raster->is_south_up ? -reach : reach)));
    return (uint64_t)(hb_max(row, 0) / raster->block_rows) << 32 |
           (uint64_t)(column / raster->block_columns);
}

/* NAN unless the pixel at this place has data. */
static HbStatus blend_pixels(const HbRaster *raster, HbPoint at, double *blend) {
    const HbPoint first = {floor(at.x - 0.5), floor(at.y - 0.5)};
    const HbPoint part = {at.x - 0.5 - first.x, at.y - 0.5 - first.y};
    double values[4];
    for (int32_t i = 0; i < 4; i++) {
        const int32_t corner = raster->is_south_up ? i : i ^ 2; /* in the order of the file */
        HB_TRY(raster_pixel(raster, (int64_t)first.x + corner % 2, (int64_t)first.y + corner / 2,
                            &values[corner]));
    }
    *blend = NAN;
    if (isnan(values[(floor(at.x) > first.x) + 2 * (floor(at.y) > first.y)])) return HB_OK;
    double sum = 0;
    double weights = 0;
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (int32_t corner = 0; corner < 4; corner++) {
        const double value = values[corner];
        if (isnan(value)) continue;
        const double weight =
            (corner % 2 ? part.x : 1 - part.x) * (corner / 2 ? part.y : 1 - part.y);
        sum += weight * value;
        weights += weight;
        low = value < low ? value : low;
        high = value > high ? value : high;
    }
    /* Rounding must not ripple a level lake, which would give it slopes and streams. */
    const double mean = sum / weights;
    *blend = mean < low ? low : mean > high ? high : mean;
    return HB_OK;
}

static HbStatus sample_raster(const RasterRows *rows, HbPoint at, double *value) {
    if (rows->method == HB_RASTER_BILINEAR) return blend_pixels(&rows->raster, at, value);
    return raster_pixel(&rows->raster, (int64_t)at.x, (int64_t)at.y, value);
}

/* The walk ------------------------------------------------------------------------------------- */

/* The cells whose centres are in the box, and perhaps one more at each end. In its units a pointy
 * cell is at (q + r / 2, r sqrt(3) / 2), and a flat one at (q sqrt(3) / 2, r + q / 2). */
static void start_raster_column(RasterRows *rows, int64_t q) {
    const HbRasterExtent box = rows->box;
    const double column = (double)q;
    const bool is_flat = rows->plane.orientation == HB_FLAT;
    const double first =
        is_flat ? box.low.y - column / 2 : fmax(box.low.y * 2 / HB_SQRT3, 2 * (box.low.x - column));
    const double last = is_flat ? box.high.y - column / 2
                                : fmin(box.high.y * 2 / HB_SQRT3, 2 * (box.high.x - column));
    rows->next = (HbCell){q, (int64_t)floor(first)};
    rows->last.r = (int64_t)ceil(last);
}

static void start_raster_rows(RasterRows *rows, HbRasterExtent extent) {
    const double unit = HB_SQRT3 * rows->plane.size;
    const double margin = rows->margin;
    const HbRasterExtent box = {{(extent.low.x - margin) / unit, (extent.low.y - margin) / unit},
                                {(extent.high.x + margin) / unit, (extent.high.y + margin) / unit}};
    const bool is_flat = rows->plane.orientation == HB_FLAT;
    const double first = is_flat ? box.low.x * 2 / HB_SQRT3 : box.low.x - box.high.y / HB_SQRT3;
    const double last = is_flat ? box.high.x * 2 / HB_SQRT3 : box.high.x - box.low.y / HB_SQRT3;
    rows->box = box;
    rows->last.q = (int64_t)ceil(last);
    start_raster_column(rows, (int64_t)floor(first));
}

static bool raster_walk_is_over(const RasterRows *rows) {
    return rows->next.r > rows->last.r && rows->next.q >= rows->last.q;
}

static bool is_one_block(const HbRaster *raster) {
    return raster->block_columns >= raster->columns && raster->block_rows >= raster->rows;
}

/* Puts the next cell in the batch if it may have a value, and else strides on. */
static HbStatus visit_raster_cell(RasterRows *rows) {
    const HbCell cell = {rows->next.q, rows->next.r++};
    double value = NAN;
    if (rows->method >= HB_RASTER_MEAN) HB_TRY(hb_zone_value(&rows->zones, cell, &value));
    HbPoint at = {0, 0};
    if (isnan(value) && !centre_in_pixels(rows, cell, &at)) {
        if (!rows->plane.projection) return HB_OK;
        const double clear =
            hb_raster_clearance(&rows->raster, rows->plane, hb_centre(rows->plane, cell)) -
            rows->margin;
        rows->next.r +=
            (int64_t)fmin(fmax(clear, 0) / (HB_SQRT3 * rows->plane.size), 4.0 * HB_COORD_MAX);
        return HB_OK;
    }
    if (isnan(value) && rows->method != HB_RASTER_SUM) {
        if (is_one_block(&rows->raster))
            HB_TRY(sample_raster(rows, at, &value));
        else
            HB_PUSH(rows->context, rows->wanted,
                    (HbPair){first_block_sampled(rows, at), rows->batch.count});
    }
    HB_PUSH(rows->context, rows->batch, (RasterCell){(int32_t)cell.q, (int32_t)cell.r, value});
    return HB_OK;
}

static HbStatus fill_raster_batch(RasterRows *rows) {
    const uint64_t most = is_one_block(&rows->raster)
                              ? SMALL_RASTER_BATCH
                              : 1 + hb_memory_budget(rows->context) / BUDGET_PER_BATCHED_CELL;
    rows->batch.count = rows->wanted.count = rows->taken = 0;
    while (rows->batch.count < most && !raster_walk_is_over(rows)) {
        HB_TRY(hb_tick(rows->context, 2));
        if (rows->next.r > rows->last.r)
            start_raster_column(rows, rows->next.q + 1);
        else
            HB_TRY(visit_raster_cell(rows));
    }
    HB_TRY(hb_sort_pairs(rows->context, rows->wanted.items, rows->wanted.count));
    for (size_t i = 0; i < rows->wanted.count; i++) {
        RasterCell *cell = &rows->batch.items[rows->wanted.items[i].value];
        HbPoint at = {0, 0};
        (void)centre_in_pixels(rows, (HbCell){cell->q, cell->r}, &at);
        HB_TRY(sample_raster(rows, at, &cell->value));
        HB_TRY(hb_tick(rows->context, 2));
    }
    return HB_OK;
}

static HbStatus explain_no_cells(const RasterRows *rows) {
    const HbRaster *raster = &rows->raster;
    bool has_data = false;
    HB_TRY(hb_raster_has_data(rows->context, raster, &has_data));
    if (!has_data) return HB_DONE;
    return HB_FAIL(
        rows->context, "no cell of side %s has its centre on the data of %s, which is %s by %s; %s",
        hb_real_text(rows->plane.size).text, raster->name,
        hb_real_text(raster->pixel.x * (double)raster->columns).text,
        hb_real_text(raster->pixel.y * (double)raster->rows).text,
        rows->plane.projection
            ? "is that in degrees, and the geogrid's size in metres?"
            : "is size in the same units? For degrees and a size in metres, give a geogrid");
}

static HbStatus find_raster_row(RasterRows *rows, HbField *row) {
    for (;;) {
        while (rows->taken < rows->batch.count) {
            const RasterCell cell = rows->batch.items[rows->taken++];
            if (isnan(cell.value)) continue;
            HB_TRY(hb_check_cell(rows->context, (HbCell){cell.q, cell.r}));
            row[0] = hb_integer_field(cell.q);
            row[1] = hb_integer_field(cell.r);
            row[2] = hb_real_field(cell.value);
            return hb_check_cells(rows->context, ++rows->given);
        }
        if (raster_walk_is_over(rows)) return rows->given > 0 ? HB_DONE : explain_no_cells(rows);
        HB_TRY(fill_raster_batch(rows));
    }
}

/* A statement may be dropped between any two rows, when only the context is freed. */
static HbStatus close_raster(const RasterRows *rows, HbStatus status) {
    if (rows->raster.close) rows->raster.close(&rows->raster);
    return status;
}

static HbStatus next_raster_row(void *rows, HbField *row) {
    return close_raster(rows, find_raster_row(rows, row));
}

HbStatus hb_return_raster_cells(HbCall *call, const HbRaster *raster, HbPlane plane,
                                HbRasterMethod method) {
    HbContext *context = &call->context;
    HbRasterExtent extent;
    HB_TRY(hb_raster_extent(context, raster, plane, &extent));
    RasterRows *rows = NULL;
    HB_TRY(HB_NEW(context, rows, 1));
    *rows = (RasterRows){.context = context, .raster = *raster, .plane = plane, .method = method};
    rows->raster.is_blended = method == HB_RASTER_BILINEAR;
    if (method >= HB_RASTER_MEAN) {
        rows->margin = plane.size;
        rows->zones = (HbZones){
            .context = context, .raster = &rows->raster, .plane = plane, .method = method};
        HB_TRY(close_raster(rows, hb_summarise_zones(&rows->zones)));
    }
    start_raster_rows(rows, extent);
    return hb_return_rows(call, next_raster_row, rows);
}
