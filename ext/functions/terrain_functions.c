/* Whole maps: neighbourhoods, slopes, water and proximity. */
#include "core/terrain/flow.h"
#include "core/terrain/focal.h"
#include "core/terrain/proximity.h"
#include "core/terrain/slope.h"
#include "functions/table.h"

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
    const HbPacked *map = call->args[0].packed;
    const HbPacked *cells = call->args[2].packed;
    HbFocal *focal = NULL;
    HB_TRY(HB_NEW(&call->context, focal, 1));
    HB_TRY(hb_focal_start(focal, &call->context, map, call->args[1].integer, cells ? cells : map));
    return hb_return_rows(call, next_focal_row, focal);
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
    HbSlopes *slopes = NULL;
    HB_TRY(HB_NEW(&call->context, slopes, 1));
    HB_TRY(hb_slopes_start(slopes, &call->context, call->args[0].packed, hb_arg_plane(call, 1)));
    return hb_return_rows(call, next_slope_row, slopes);
}

static HbStatus next_flow_row(void *state, HbField *row) {
    HbDrainedCell drained;
    HB_TRY(hb_drainage_next(state, &drained));
    row = put_cell_columns(row, drained.cell);
    *row++ = hb_real_field(drained.filled);
    *row++ = drained.dir == HB_NO_DIR ? hb_null_field() : hb_integer_field(drained.dir);
    *row++ = hb_real_field(drained.flow);
    (void)put_cell_columns(row, drained.outlet);
    return HB_OK;
}

static HbStatus run_hex_flow(HbCall *call) {
    HbDrainage *drainage = NULL;
    HB_TRY(HB_NEW(&call->context, drainage, 1));
    HB_TRY(hb_drainage_start(drainage, &call->context, call->args[0].packed, call->args[1].packed,
                             call->args[2].packed));
    return hb_return_rows(call, next_flow_row, drainage);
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
    ProximityRows *rows = NULL;
    HB_TRY(HB_NEW(&call->context, rows, 1));
    rows->size = call->args[2].real;
    HB_TRY(hb_proximity_start(&rows->proximity, &call->context, call->args[0].packed,
                              call->args[1].packed));
    return hb_return_rows(call, next_proximity_row, rows);
}

static const HbFunction terrain_functions[] = {
    {.name = "hex_focal",
     .params = {HB_PACKED("map", HB_MAP), HB_INTEGER("radius", 0, INT64_MAX),
                HB_PACKED("cells", HB_SET, .optional = true)},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "count INTEGER", "sum REAL", "mean REAL", "min REAL",
                 "max REAL"},
     .order = "q, r",
     .help = "For each cell, a summary of the map's values within some steps of it.",
     .run = run_hex_focal},
    {.name = "hex_slope",
     .params = {HB_PACKED("heights", HB_MAP, .column = "height"), HB_PLANE_PARAMS},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "slope REAL", "aspect REAL"},
     .order = "q, r",
     .help = "How steep the ground is at each cell, and which way is down, in degrees.",
     .run = run_hex_slope},
    {.name = "hex_flow",
     .params = {HB_PACKED("heights", HB_MAP, .column = "height"),
                HB_PACKED("outlets", HB_SET, .optional = true),
                HB_PACKED("rain", HB_MAP, .optional = true)},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "filled REAL", "dir INTEGER", "flow REAL",
                 "outlet_q INTEGER", "outlet_r INTEGER"},
     .order = "q, r",
     .help = "Drainage: lakes filled, the way out of each cell, its water and where that ends.",
     .run = run_hex_flow},
    {.name = "hex_proximity",
     .params = {HB_PACKED("sources", HB_SET), HB_PACKED("cells", HB_SET), HB_SIZE_PARAM},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "distance REAL", "source_q INTEGER", "source_r INTEGER"},
     .order = "q, r",
     .help = "Each cell's nearest source in a straight line, and how far that is.",
     .run = run_hex_proximity},
};

const HbSection hb_terrain_section = HB_SECTION(terrain_functions);
