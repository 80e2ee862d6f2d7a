/* Geometry onto cells, and sets and edges out as geometry. */
#include "bind/arguments/source.h"
#include "bind/call/value.h"
#include "functions/table.h"
#include "geometry/chains.h"
#include "geometry/cover.h"
#include "geometry/fill.h"
#include "geometry/json/argument.h"
#include "geometry/outline.h"

static HbStatus write_packed_shape(HbCornerWriter *writer, const HbPacked *packed) {
    return packed->kind == HB_EDGES ? hb_write_chains(writer, packed)
                                    : hb_write_outline(writer, packed);
}

static HbStatus run_hex_geojson(HbCall *call) {
    HbCornerWriter writer = {.context = &call->context, .plane = hb_arg_plane(call, 1)};
    HB_TRY(write_packed_shape(&writer, call->args[0].packed));
    return hb_return_text(call, &writer.json);
}

static HbStatus write_cell_or_packed(HbCall *call, HbCornerWriter *writer) {
    static const HbParam as_cell = HB_CELL_ID("shape");
    static const HbParam as_packed = HB_PACKED("shape", HB_SET, .or_edges = true);
    HbField shape;
    HB_TRY(hb_numeric_argument(call, 0, &shape));
    if (!hb_has_bytes(shape)) {
        HbArg id;
        HB_TRY(hb_check_number(&call->context, &as_cell, shape, &id));
        return hb_write_hexagon(writer, hb_id_cell(id.integer));
    }
    HbSource room;
    HbSource *source = NULL;
    HB_TRY(hb_open_source(call, &as_packed, shape, &room, &source));
    return write_packed_shape(writer, &source->packed);
}

static HbStatus run_hex_wkb(HbCall *call) {
    HbCornerWriter writer = {
        .context = &call->context, .plane = hb_arg_plane(call, 1), .is_wkb = true};
    HB_TRY(write_cell_or_packed(call, &writer));
    return hb_return_blob(call, writer.wkb.bytes.items, writer.wkb.bytes.count);
}

static HbStatus run_gpkg_geometry(HbCall *call) {
    HbGeoPackageWriter writer = hb_geopackage_writer(&call->context);
    HB_TRY(hb_read_geometry(call, 0, &writer.sink));
    if (writer.wkb.bytes.count == 0) return HB_OK; /* a Feature whose geometry is null */
    HB_TRY(hb_finish_geopackage(&writer, (int32_t)call->args[1].integer));
    return hb_return_blob(call, writer.wkb.bytes.items, writer.wkb.bytes.count);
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
    {.name = "hex_wkb",
     .params = {HB_ANY("shape"), HB_PLANE_PARAMS},
     .result = HB_RESULT_BLOB,
     .help = "A cell's id as a Polygon in WKB, or a set or edges as hex_geojson has them.",
     .run = run_hex_wkb},
    {.name = "gpkg_geometry",
     .params = {HB_TEXT("geometry"), HB_INTEGER("srs_id", INT32_MIN, INT32_MAX)},
     .result = HB_RESULT_BLOB,
     .help = "Any geometry as a GeoPackage stores it, labelled with a coordinate system.",
     .run = run_gpkg_geometry},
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
