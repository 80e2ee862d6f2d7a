/* Whole maps: neighbourhoods, slopes, surfaces, water, proximity and spacing. */
#include "board/board.h"
#include "core/base/short_text.h"
#include "core/packed/wrapped.h"
#include "core/terrain/focal.h"
#include "core/terrain/isolines.h"
#include "core/terrain/proximity.h"
#include "core/terrain/slope.h"
#include "core/terrain/smooth.h"
#include "core/terrain/spaced.h"
#include "core/terrain/streams.h"
#include "functions/table.h"
#include "geometry/corner_writer.h"

/* Reads the wrap of the function's board, and brings each of its sets into that world. A map cannot
 * be, since two of its values could meet, so the core leaves out those that lie outside. */
static HbStatus enter_world(HbCall *call, int32_t board, HbWrap *wrap) {
    HB_TRY(hb_board_wrap(call, board, wrap));
    for (int32_t i = 0; hb_wraps(wrap) && i < board; i++) {
        const HbParam *param = &call->function->params[i];
        if (param->type != HB_PARAM_PACKED || param->kind != HB_SET || !call->args[i].packed)
            continue;
        HbPacked *wrapped = NULL;
        HB_TRY(HB_NEW(&call->context, wrapped, 1));
        HB_TRY(hb_wrap_set(&call->context, wrap, call->args[i].packed, wrapped));
        call->args[i].packed = wrapped;
    }
    return HB_OK;
}

/* Fills two columns, and returns the one after them. */
static HbField *put_cell_columns(HbField *row, HbCell cell) {
    row[0] = hb_integer_field(cell.q);
    row[1] = hb_integer_field(cell.r);
    return row + 2;
}

static HbField real_if(bool is_known, double value) {
    return is_known ? hb_real_field(value) : hb_null_field();
}

static HbStatus next_focal_row(void *state, HbField *row) {
    HbCell centre;
    HbSummary near;
    HB_TRY(hb_focal_next(state, &centre, &near));
    const bool has_values = near.count > 0;
    row = put_cell_columns(row, centre);
    *row++ = hb_integer_field((int64_t)near.count);
    *row++ = real_if(has_values, near.sum);
    *row++ = has_values ? hb_real_field(hb_summary_mean(near)) : hb_null_field();
    *row++ = real_if(has_values, near.min);
    *row = real_if(has_values, near.max);
    return HB_OK;
}

static HbStatus run_hex_focal(HbCall *call) {
    HbWrap wrap;
    HB_TRY(enter_world(call, 3, &wrap));
    const HbPacked *map = call->args[0].packed;
    const HbPacked *cells = call->args[2].packed;
    HbFocal *focal = NULL;
    HB_TRY(HB_NEW(&call->context, focal, 1));
    HB_TRY(hb_focal_start(focal, &call->context, &wrap, map, call->args[1].integer,
                          cells ? cells : map));
    return hb_return_rows(call, next_focal_row, focal);
}

static HbStatus next_smooth_row(void *state, HbField *row) {
    HbSmoothed smoothed;
    HB_TRY(hb_smooth_next(state, &smoothed));
    row = put_cell_columns(row, smoothed.cell);
    *row++ = real_if(!isnan(smoothed.sum), smoothed.sum);
    *row++ = real_if(!isnan(smoothed.density), smoothed.density);
    *row = real_if(!isnan(smoothed.mean), smoothed.mean);
    return HB_OK;
}

static HbStatus run_hex_smooth(HbCall *call) {
    HbWrap wrap;
    HB_TRY(enter_world(call, 4, &wrap));
    const HbKernel kernel = {(HbKernelShape)call->args[2].integer, call->args[1].real};
    HbSmooth *smooth = NULL;
    HB_TRY(hb_smooth_start(&smooth, &call->context, &wrap, call->args[0].packed, kernel,
                           call->args[3].packed));
    return hb_return_rows(call, next_smooth_row, smooth);
}

static HbStatus next_slope_row(void *state, HbField *row) {
    HbSlope ground;
    HB_TRY(hb_slopes_next(state, &ground));
    row = put_cell_columns(row, ground.cell);
    *row++ = real_if(!isnan(ground.slope), ground.slope);
    *row = real_if(!isnan(ground.aspect), ground.aspect);
    return HB_OK;
}

static HbStatus run_hex_slope(HbCall *call) {
    HbWrap wrap;
    HB_TRY(enter_world(call, 3, &wrap));
    HbSlopes *slopes = NULL;
    HB_TRY(HB_NEW(&call->context, slopes, 1));
    HB_TRY(hb_slopes_start(slopes, &call->context, &wrap, call->args[0].packed,
                           hb_arg_plane(call, 1)));
    return hb_return_rows(call, next_slope_row, slopes);
}

static HbField flow_dir_field(int32_t dir) {
    return dir == HB_NO_DIR ? hb_null_field() : hb_integer_field(dir);
}

static HbStatus next_flow_row(void *state, HbField *row) {
    HbDrainedCell drained;
    HB_TRY(hb_drainage_next(state, &drained));
    row = put_cell_columns(row, drained.cell);
    *row++ = hb_real_field(drained.filled);
    *row++ = flow_dir_field(drained.dir);
    *row++ = hb_real_field(drained.flow);
    (void)put_cell_columns(row, drained.outlet);
    return HB_OK;
}

static HbStatus run_hex_flow(HbCall *call) {
    HbWrap wrap;
    HB_TRY(enter_world(call, 3, &wrap));
    HbDrainage *drainage = NULL;
    HB_TRY(HB_NEW(&call->context, drainage, 1));
    HB_TRY(hb_drainage_start(drainage, &call->context, &wrap, call->args[0].packed,
                             call->args[1].packed));
    HB_TRY(hb_pour_rain(drainage, call->args[2].packed));
    return hb_return_rows(call, next_flow_row, drainage);
}

static HbStatus next_stream_row(void *state, HbField *row) {
    HbStreamCell stream;
    HB_TRY(hb_streams_next(state, &stream));
    row = put_cell_columns(row, stream.cell);
    *row++ = flow_dir_field(stream.dir);
    *row++ = hb_real_field(stream.flow);
    *row++ = hb_integer_field(stream.strahler);
    *row = hb_integer_field(stream.link);
    return HB_OK;
}

static HbStatus run_hex_streams(HbCall *call) {
    HbWrap wrap;
    HB_TRY(enter_world(call, 4, &wrap));
    HbStreams *streams = NULL;
    HB_TRY(HB_NEW(&call->context, streams, 1));
    HB_TRY(hb_drainage_start(&streams->drainage, &call->context, &wrap, call->args[0].packed,
                             call->args[2].packed));
    HB_TRY(hb_pour_rain(&streams->drainage, call->args[3].packed));
    HB_TRY(hb_order_streams(streams, call->args[1].real));
    return hb_return_rows(call, next_stream_row, streams);
}

static HbStatus next_watershed_row(void *state, HbField *row) {
    HbWatershedCell found;
    HB_TRY(hb_watersheds_next(state, &found));
    row = put_cell_columns(row, found.cell);
    *put_cell_columns(row, found.mouth) = hb_real_field(found.above);
    return HB_OK;
}

static HbStatus run_hex_basins(HbCall *call) {
    HbWrap wrap;
    HB_TRY(enter_world(call, 3, &wrap));
    HbWatersheds *watersheds = NULL;
    HB_TRY(HB_NEW(&call->context, watersheds, 1));
    HB_TRY(hb_watersheds_start(watersheds, &call->context, &wrap, call->args[0].packed,
                               call->args[1].packed, call->args[2].packed));
    return hb_return_rows(call, next_watershed_row, watersheds);
}

typedef struct ProximityRows {
    HbProximity proximity;
    double size;
} ProximityRows;

static HbStatus next_proximity_row(void *state, HbField *row) {
    ProximityRows *rows = state;
    HbNearestSource found;
    HB_TRY(hb_proximity_next(&rows->proximity, &found));
    row = put_cell_columns(row, found.cell);
    *row++ = hb_real_field(found.distance * rows->size);
    (void)put_cell_columns(row, found.source);
    return HB_OK;
}

static HbStatus run_hex_proximity(HbCall *call) {
    HbWrap wrap;
    HB_TRY(enter_world(call, 3, &wrap));
    ProximityRows *rows = NULL;
    HB_TRY(HB_NEW(&call->context, rows, 1));
    rows->size = call->args[2].real;
    HB_TRY(hb_proximity_start(&rows->proximity, &call->context, &wrap, call->args[0].packed,
                              call->args[1].packed));
    return hb_return_rows(call, next_proximity_row, rows);
}

static HbStatus run_hex_spaced(HbCall *call) {
    HbWrap wrap;
    HB_TRY(enter_world(call, 2, &wrap));
    HbPacked kept;
    HB_TRY(hb_spaced(&call->context, &wrap, call->args[0].packed, call->args[1].integer, &kept));
    return hb_return_packed(call, &kept);
}

/* As a GeoJSON MultiPolygon, or MultiLineString. */
static HbStatus return_isolines(HbCall *call, const HbIsolines *lines, bool are_rings) {
    HbCornerWriter writer = {.context = &call->context};
    const HbGeometryType whole = are_rings ? HB_GEOMETRY_MULTI_POLYGON : HB_GEOMETRY_MULTI_LINE;
    const HbGeometryType part = are_rings ? HB_GEOMETRY_POLYGON : HB_GEOMETRY_LINE;
    const HbIsoline *paths = lines->paths.items;
    HB_TRY(hb_start_shape(&writer, whole));
    for (size_t i = 0, at = 0; i < lines->paths.count; i++) {
        if (paths[i].is_outer) HB_TRY(hb_start_shape(&writer, part));
        HB_TRY(hb_start_path(&writer, part, false));
        for (; at < paths[i].end; at++)
            HB_TRY(hb_write_position(&writer, lines->positions.items[at]));
        HB_TRY(hb_end_path(&writer));
        if (are_rings && (i + 1 == lines->paths.count || paths[i + 1].is_outer))
            HB_TRY(hb_end_shape(&writer, part));
    }
    HB_TRY(hb_end_shape(&writer, whole));
    return hb_return_text(call, &writer.json);
}

static HbStatus run_hex_contour(HbCall *call) {
    HbIsolines lines;
    HB_TRY(hb_contour(&call->context, call->args[0].packed, call->args[1].real,
                      hb_arg_plane(call, 2), &lines));
    return return_isolines(call, &lines, false);
}

static HbStatus run_hex_band(HbCall *call) {
    const double low = call->args[1].real, high = call->args[2].real;
    if (low > high)
        return HB_FAIL(&call->context, "low must be at most high, got %s and %s",
                       hb_real_text(low).text, hb_real_text(high).text);
    HbIsolines rings;
    HB_TRY(hb_band(&call->context, call->args[0].packed, low, high, hb_arg_plane(call, 3), &rings));
    return return_isolines(call, &rings, true);
}

#define HEIGHTS_PARAM HB_PACKED("heights", HB_MAP, .column = "height")
#define OUTLETS_PARAM HB_PACKED("outlets", HB_SET, .optional = true)
#define WORLD_PARAM HB_BOARD("board", .optional = true, .wrap_only = true)

static const HbFunction terrain_functions[] = {
    {.name = "hex_focal",
     .params = {HB_PACKED("map", HB_MAP), HB_INTEGER("radius", 0, INT64_MAX),
                HB_PACKED("cells", HB_SET, .optional = true), WORLD_PARAM},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "count INTEGER", "sum REAL", "mean REAL", "min REAL",
                 "max REAL"},
     .order = "q, r",
     .help = "For each cell, a summary of the map's values within some steps of it.",
     .run = run_hex_focal},
    {.name = "hex_smooth",
     .params = {HB_PACKED("map", HB_MAP), HB_REAL("radius", 0, DBL_MAX, .above_low = true),
                HB_KEYWORD("kernel", hb_kernel_names, .optional = true),
                HB_PACKED("cells", HB_SET, .optional = true), WORLD_PARAM},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "sum REAL", "density REAL", "mean REAL"},
     .order = "q, r",
     .help = "For each cell, the map's values within a radius, weighed by their distance.",
     .run = run_hex_smooth},
    {.name = "hex_slope",
     .params = {HEIGHTS_PARAM, HB_PLANE_PARAMS, WORLD_PARAM},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "slope REAL", "aspect REAL"},
     .order = "q, r",
     .help = "How steep the ground is at each cell, and which way is down, in degrees.",
     .run = run_hex_slope},
    {.name = "hex_flow",
     .params = {HEIGHTS_PARAM, OUTLETS_PARAM, HB_PACKED("rain", HB_MAP, .optional = true),
                WORLD_PARAM},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "filled REAL", "dir INTEGER", "flow REAL",
                 "outlet_q INTEGER", "outlet_r INTEGER"},
     .order = "q, r",
     .help = "Drainage: lakes filled, the way out of each cell, its water and where that ends.",
     .run = run_hex_flow},
    {.name = "hex_streams",
     .params = {HEIGHTS_PARAM, HB_FINITE("least_flow"), OUTLETS_PARAM,
                HB_PACKED("rain", HB_MAP, .optional = true), WORLD_PARAM},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "dir INTEGER", "flow REAL", "strahler INTEGER",
                 "link INTEGER"},
     .order = "q, r",
     .help = "The cells with at least that flow, with their stream's order and link.",
     .run = run_hex_streams},
    {.name = "hex_basins",
     .params = {HEIGHTS_PARAM, HB_PACKED("mouths", HB_SET), OUTLETS_PARAM, WORLD_PARAM},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "mouth_q INTEGER", "mouth_r INTEGER", "above REAL"},
     .order = "q, r",
     .help = "The first of the mouths that each cell's water meets, and its height above that.",
     .run = run_hex_basins},
    {.name = "hex_proximity",
     .params = {HB_PACKED("sources", HB_SET), HB_PACKED("cells", HB_SET), HB_SIZE_PARAM,
                WORLD_PARAM},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "distance REAL", "source_q INTEGER", "source_r INTEGER"},
     .order = "q, r",
     .help = "Each cell's nearest source in a straight line, and how far that is.",
     .run = run_hex_proximity},
    {.name = "hex_spaced",
     .params = {HB_PACKED("map", HB_MAP), HB_INTEGER("spacing", 0, INT64_MAX), WORLD_PARAM},
     .result = HB_RESULT_SET,
     .help = "From the highest value down, each cell at least that many steps from those kept.",
     .run = run_hex_spaced},
    {.name = "hex_contour",
     .params = {HB_PACKED("map", HB_MAP), HB_FINITE("level"), HB_PLANE_PARAMS},
     .result = HB_RESULT_JSON,
     .help = "Where the map's surface crosses a level, as a GeoJSON MultiLineString.",
     .run = run_hex_contour,
     .reads_tables = true},
    {.name = "hex_band",
     .params = {HB_PACKED("map", HB_MAP), HB_REAL("low", -INFINITY, INFINITY),
                HB_REAL("high", -INFINITY, INFINITY), HB_PLANE_PARAMS},
     .result = HB_RESULT_JSON,
     .help = "Where the map's surface is from low up to high, as a GeoJSON MultiPolygon.",
     .run = run_hex_band,
     .reads_tables = true},
};

const HbSection hb_terrain_section = HB_SECTION(terrain_functions);
