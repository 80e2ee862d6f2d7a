#include "import/raster/raster_functions.h"

#include "bind/register.h"
#include "import/raster/asc.h"
#include "import/raster/cells.h"
#include "import/raster/tiff.h"

/* Indexed by HbRasterMethod. */
static const char *const raster_method_names[] = {"nearest", "bilinear", "mean", "min",
                                                  "max",     "mode",     "sum",  NULL};

enum {
    RASTER_FILE,
    RASTER_SIZE,
    RASTER_ORIENTATION,
    RASTER_METHOD,
    RASTER_BAND
};

static HbStatus return_raster(HbCall *call, const HbRaster *raster) {
    return hb_return_raster_cells(call, raster, hb_arg_plane(call, RASTER_SIZE),
                                  (HbRasterMethod)call->args[RASTER_METHOD].integer);
}

static HbStatus run_asc_cells(HbCall *call) {
    HbMapFile file;
    HbRaster raster;
    HB_TRY(hb_adopt_limits(call));
    HB_TRY(hb_open_map_file(call, "grid", call->args[RASTER_FILE].field, &file));
    HB_TRY(hb_read_asc_grid(&file, &raster));
    return return_raster(call, &raster);
}

static HbStatus run_tiff_cells(HbCall *call) {
    HbGeoTiff tiff;
    HB_TRY(hb_adopt_limits(call));
    HB_TRY(hb_open_geotiff(&call->context, call->args[RASTER_FILE].field,
                           call->args[RASTER_BAND].integer, &tiff));
    if (call->args[RASTER_SIZE].projection && tiff.units == HB_TIFF_OTHER_UNITS)
        return HB_FAIL(
            &call->context,
            "a geogrid needs degrees from Greenwich, and tiff is in another system; give "
            "size as a number in its own units, or convert it with gdalwarp -t_srs EPSG:4326");
    return return_raster(call, &tiff.raster);
}

static HbStatus run_tiff_info(HbCall *call) {
    HbGeoTiff tiff;
    HB_TRY(hb_open_geotiff(&call->context, call->args[RASTER_FILE].field, 0, &tiff));
    const HbRaster *raster = &tiff.raster;
    const HbField row[] = {hb_integer_field(raster->columns),
                           hb_integer_field(raster->rows),
                           hb_integer_field(tiff.bands),
                           hb_real_field(raster->low.x),
                           hb_real_field(raster->low.y),
                           hb_real_field(raster->high.x),
                           hb_real_field(raster->high.y),
                           tiff.epsg ? hb_integer_field(tiff.epsg) : hb_null_field(),
                           tiff.units == HB_TIFF_UNSTATED
                               ? hb_null_field()
                               : hb_integer_field(tiff.units == HB_TIFF_DEGREES)};
    return hb_add_row(call, row);
}

#define RASTER_PARAMS HB_PLANE_PARAMS, HB_KEYWORD("method", raster_method_names, .optional = true)

static const HbFunction raster_functions[] = {
    {.name = "asc_cells",
     .params = {HB_TEXT("grid"), RASTER_PARAMS},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "value REAL"},
     .order = "q, r",
     .help = "An ESRI ASCII grid's value in each cell, given the file's contents.",
     .run = run_asc_cells},
    {.name = "tiff_cells",
     .params = {HB_ANY("tiff"), RASTER_PARAMS,
                HB_INTEGER("band", 1, UINT16_MAX, .optional = true, .fallback = 1)},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "value REAL"},
     .order = "q, r",
     .help = "A GeoTIFF's value in each cell, given the file's contents.",
     .run = run_tiff_cells},
    {.name = "tiff_info",
     .params = {HB_ANY("tiff")},
     .result = HB_RESULT_ROWS,
     .columns = {"width INTEGER", "height INTEGER", "bands INTEGER", "min_x REAL", "min_y REAL",
                 "max_x REAL", "max_y REAL", "epsg INTEGER", "degrees INTEGER"},
     .help = "A GeoTIFF's size, outer bounds and coordinate system.",
     .run = run_tiff_info},
};

const HbSection hb_raster_section = HB_SECTION(raster_functions);
