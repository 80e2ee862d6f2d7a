/* Geometry onto cells, and sets and edges out as GeoJSON. */
#include "functions/table.h"
#include "geometry/chains.h"
#include "geometry/cover.h"
#include "geometry/fill.h"
#include "geometry/json/argument.h"
#include "geometry/outline.h"

static HbStatus run_hex_geojson(HbCall *call) {
    const HbPacked *packed = call->args[0].packed;
    const HbPlane plane = hb_arg_plane(call, 1);
    HbBuffer json = {0};
    HB_TRY(packed->kind == HB_EDGES ? hb_chains_geojson(&call->context, packed, plane, &json)
                                    : hb_outline_geojson(&call->context, packed, plane, &json));
    return hb_return_text(call, &json);
}

static const char *const fill_mode_names[] = {"centre", "center", "overlap", "within", NULL};
static const HbFillMode fill_modes[] = {HB_FILL_CENTRE, HB_FILL_CENTRE, HB_FILL_OVERLAP,
                                        HB_FILL_WITHIN};

static HbStatus run_hex_polygon_fill(HbCall *call) {
    HbGeometry geometry = hb_geometry(&call->context, hb_arg_plane(call, 1), true);
    HB_TRY(hb_read_geometry(call, 0, &geometry.sink));
    if (geometry.has_marks && !geometry.borders.count)
        return HB_FAIL(&call->context,
                       "geojson has no polygon, only points or lines; hex_cover gives their cells");
    HbPacked set;
    HB_TRY(hb_fill_polygons(&geometry, fill_modes[call->args[3].integer], &set));
    return hb_return_packed(call, &set);
}

typedef struct CoverRows {
    HbCover *cover;
    HbCoverRun run; /* what is left of it */
} CoverRows;

static HbStatus next_cover_row(void *state, HbField *row) {
    CoverRows *rows = state;
    HbCoverRun *run = &rows->run;
    if (run->rows.first > run->rows.last) HB_TRY(hb_next_cover_run(rows->cover, run));
    row[0] = hb_integer_field(run->q);
    row[1] = hb_integer_field(run->rows.first++);
    row[2] = hb_real_field(run->share);
    row[3] = hb_real_field(run->length);
    return HB_OK;
}

static HbStatus run_hex_cover(HbCall *call) {
    HbGeometry geometry = hb_geometry(&call->context, hb_arg_plane(call, 1), false);
    HB_TRY(hb_read_geometry(call, 0, &geometry.sink));
    CoverRows *rows = NULL;
    HB_TRY(HB_NEW(&call->context, rows, 1));
    rows->run.rows = (HbCellSpan){.first = 1, .last = 0};
    HB_TRY(hb_start_cover(&geometry, &rows->cover));
    return hb_return_rows(call, next_cover_row, rows);
}

static const HbFunction geojson_functions[] = {
    {.name = "hex_geojson",
     .params = {HB_PACKED("set", HB_SET, .or_edges = true), HB_PLANE_PARAMS},
     .result = HB_RESULT_JSON,
     .help = "The set's outline as a GeoJSON MultiPolygon, or packed edges as a MultiLineString.",
     .run = run_hex_geojson},
    {.name = "hex_polygon_fill",
     .params = {HB_TEXT("geojson"), HB_PLANE_PARAMS,
                HB_KEYWORD("mode", fill_mode_names, .optional = true)},
     .result = HB_RESULT_SET,
     .help = "The cells of a geometry's polygons: by 'centre', 'overlap' or wholly 'within'.",
     .run = run_hex_polygon_fill},
    {.name = "hex_cover",
     .params = {HB_TEXT("geometry"), HB_PLANE_PARAMS},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "share REAL", "length REAL"},
     .order = "q, r",
     .help = "Each cell that a geometry enters: its share under polygons, and its length of lines.",
     .run = run_hex_cover},
};

const HbSection hb_geojson_section = HB_SECTION(geojson_functions);
