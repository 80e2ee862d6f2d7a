/* Each cell asks the raster for the value at its centre. Putting each pixel into a cell instead
 * would leave holes wherever the cells are not much larger than the pixels. */
#include "import/raster/raster_functions.h"

#include "bind/register.h"
#include "import/raster/asc_extent.h"

typedef enum AscMethod {
    ASC_BILINEAR,
    ASC_NEAREST
} AscMethod;

static const char *const asc_method_names[] = {
    [ASC_BILINEAR] = "bilinear", [ASC_NEAREST] = "nearest", NULL};

/* By column and row from the lower left. NAN off the raster too. */
static double raster_pixel(const HbRaster *raster, int64_t column, int64_t row) {
    if (column < 0 || column >= raster->columns || row < 0 || row >= raster->rows) return NAN;
    return raster->values[(raster->rows - 1 - row) * raster->columns + column];
}

/* `at` is in pixels from the lower left corner, on a pixel with data. */
static double blend_pixels(const HbRaster *raster, HbPoint at) {
    const HbPoint first = {floor(at.x - 0.5), floor(at.y - 0.5)};
    const HbPoint part = {at.x - 0.5 - first.x, at.y - 0.5 - first.y};
    double sum = 0;
    double weights = 0;
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (int32_t corner = 0; corner < 4; corner++) {
        const int32_t east = corner % 2;
        const int32_t north = corner / 2;
        const double value =
            raster_pixel(raster, (int64_t)first.x + east, (int64_t)first.y + north);
        if (isnan(value)) continue;
        const double weight = (east ? part.x : 1 - part.x) * (north ? part.y : 1 - part.y);
        sum += weight * value;
        weights += weight;
        low = value < low ? value : low;
        high = value > high ? value : high;
    }
    /* Rounding must not ripple a level lake, which would give it slopes and streams. */
    const double mean = sum / weights;
    return mean < low ? low : mean > high ? high : mean;
}

/* NAN unless the position is on a pixel with data. */
static double sample_raster(const HbRaster *raster, AscMethod method, HbPoint position) {
    const HbPoint at = {(position.x - raster->low.x) / raster->pixel.x,
                        (position.y - raster->low.y) / raster->pixel.y};
    if (!(at.x >= 0 && at.x < (double)raster->columns && at.y >= 0 && at.y < (double)raster->rows))
        return NAN;
    const double own = raster_pixel(raster, (int64_t)at.x, (int64_t)at.y);
    return isnan(own) || method == ASC_NEAREST ? own : blend_pixels(raster, at);
}

typedef struct RasterRows {
    HbContext *context;
    HbRaster raster;
    HbPlane plane;
    AscMethod method;
    HbRasterExtent box; /* in units of the distance between neighbours */
    HbCell next, last;  /* `last` has the last column, and the last row of the current one */
    int64_t given;
} RasterRows;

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
    const HbRasterExtent box = {{extent.low.x / unit, extent.low.y / unit},
                                {extent.high.x / unit, extent.high.y / unit}};
    const bool is_flat = rows->plane.orientation == HB_FLAT;
    const double first = is_flat ? box.low.x * 2 / HB_SQRT3 : box.low.x - box.high.y / HB_SQRT3;
    const double last = is_flat ? box.high.x * 2 / HB_SQRT3 : box.high.x - box.low.y / HB_SQRT3;
    rows->box = box;
    rows->last.q = (int64_t)ceil(last);
    start_raster_column(rows, (int64_t)floor(first));
}

static HbStatus next_raster_row(void *state, HbField *row) {
    RasterRows *rows = state;
    for (;;) {
        HB_TRY(hb_tick(rows->context, 2));
        if (rows->next.r > rows->last.r) {
            if (rows->next.q >= rows->last.q) return HB_DONE;
            start_raster_column(rows, rows->next.q + 1);
            continue;
        }
        const HbCell cell = rows->next;
        const HbPoint centre = hb_centre(rows->plane, cell);
        rows->next.r++;
        HbPoint position;
        const double value = hb_raster_position(&rows->raster, rows->plane, centre, &position)
                                 ? sample_raster(&rows->raster, rows->method, position)
                                 : NAN;
        if (!isnan(value)) {
            HB_TRY(hb_check_cell(rows->context, cell));
            row[0] = hb_integer_field(cell.q);
            row[1] = hb_integer_field(cell.r);
            row[2] = hb_real_field(value);
            return hb_check_cells(rows->context, ++rows->given);
        }
        if (rows->plane.projection) {
            const double clear = hb_raster_clearance(&rows->raster, rows->plane, centre);
            rows->next.r +=
                (int64_t)fmin(fmax(clear, 0) / (HB_SQRT3 * rows->plane.size), 4.0 * HB_COORD_MAX);
        }
    }
}

static HbStatus run_asc_cells(HbCall *call) {
    HbContext *context = &call->context;
    RasterRows *rows = NULL;
    HB_TRY(HB_NEW(context, rows, 1));
    *rows = (RasterRows){.context = context,
                         .plane = hb_arg_plane(call, 1),
                         .method = (AscMethod)call->args[3].integer};
    HbMapFile file;
    HbRasterExtent extent;
    HB_TRY(hb_adopt_limits(call));
    HB_TRY(hb_open_map_file(call, "grid", call->args[0].field, &file));
    HB_TRY(hb_read_asc_grid(&file, &rows->raster));
    HB_TRY(hb_raster_extent(context, &rows->raster, rows->plane, &extent));
    start_raster_rows(rows, extent);
    return hb_return_rows(call, next_raster_row, rows);
}

static const HbFunction asc_functions[] = {
    {.name = "asc_cells",
     .params = {HB_TEXT("grid"), HB_PLANE_PARAMS,
                HB_KEYWORD("method", asc_method_names, .optional = true)},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "value REAL"},
     .order = "q, r",
     .help = "An ESRI ASCII grid's value at the centre of each cell, given the file's contents.",
     .run = run_asc_cells},
};

const HbSection hb_raster_section = HB_SECTION(asc_functions);
