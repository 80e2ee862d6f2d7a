/* Sets to GeoJSON, and back. */
#include "functions/geojson_reader.h"
#include "functions/table.h"
#include "geometry/fill.h"
#include "geometry/outline.h"

static HbStatus run_hex_geojson(HbCall *call) {
    HbBuffer json = {0};
    HB_TRY(hb_outline_geojson(&call->context, call->args[0].packed, hb_arg_plane(call, 1), &json));
    return hb_return_text(call, &json);
}

static const char *const fill_mode_names[] = {"centre", "center", "overlap", NULL};
static const HbFillMode fill_modes[] = {HB_FILL_CENTRE, HB_FILL_CENTRE, HB_FILL_OVERLAP};

static HbStatus run_hex_polygon_fill(HbCall *call) {
    HbPolygons polygons = {0};
    HbPacked set;
    HB_TRY(hb_read_geojson(call, call->args[0].field, hb_arg_plane(call, 1), &polygons));
    HB_TRY(hb_fill_polygons(&call->context, &polygons, fill_modes[call->args[3].integer], &set));
    return hb_return_packed(call, &set);
}

static const HbFunction geojson_functions[] = {
    {.name = "hex_geojson",
     .params = {HB_PACKED("set", HB_SET), HB_PLANE_PARAMS},
     .result = HB_RESULT_JSON,
     .help = "The set's outline as a GeoJSON MultiPolygon.",
     .run = run_hex_geojson},
    {.name = "hex_polygon_fill",
     .params = {HB_TEXT("geojson"), HB_PLANE_PARAMS,
                HB_KEYWORD("mode", fill_mode_names, .optional = true)},
     .result = HB_RESULT_SET,
     .help = "The cells of GeoJSON polygons: by 'centre', or all that they 'overlap'.",
     .run = run_hex_polygon_fill},
};

const HbSection hb_geojson_section = HB_SECTION(geojson_functions);
