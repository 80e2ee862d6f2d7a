/* A descent with one node of lookahead. Both kinds of nesting, objects and coordinates, stop at a
 * fixed depth. An object's type may follow its contents, so coordinates are gathered by their shape
 * alone, and go to the sink at the object's end. */
#include "geometry/json/geojson.h"

#include "bind/call/value.h"
#include "bind/json/json.h"

#include <inttypes.h>

typedef enum GeoMember {
    GEO_FEATURES,
    GEO_GEOMETRY,
    GEO_GEOMETRIES,
    GEO_COORDINATES,
    GEO_TYPE,
    GEO_MEMBERS
} GeoMember;

static const char *const geo_member_names[] = {
    [GEO_FEATURES] = "features",       [GEO_GEOMETRY] = "geometry", [GEO_GEOMETRIES] = "geometries",
    [GEO_COORDINATES] = "coordinates", [GEO_TYPE] = "type",         [GEO_MEMBERS] = NULL};

/* How many arrays deep the numbers lie. */
typedef enum GeoRank {
    GEO_RANK_EMPTY = 0,
    GEO_RANK_POSITION = 1,
    GEO_RANK_PATH = 2,
    GEO_RANK_PATHS = 3,
    GEO_RANK_POLYGONS = 4
} GeoRank;

typedef struct GeoType {
    const char *name;
    GeoMember content;
    GeoRank rank;         /* of its coordinates */
    HbGeometryType makes; /* from them */
} GeoType;

static const GeoType geo_types[] = {
    {.name = "FeatureCollection", .content = GEO_FEATURES},
    {.name = "Feature", .content = GEO_GEOMETRY},
    {.name = "GeometryCollection", .content = GEO_GEOMETRIES},
    {"Polygon", GEO_COORDINATES, GEO_RANK_PATHS, HB_GEOMETRY_POLYGON},
    {"MultiPolygon", GEO_COORDINATES, GEO_RANK_POLYGONS, HB_GEOMETRY_MULTI_POLYGON},
    {"LineString", GEO_COORDINATES, GEO_RANK_PATH, HB_GEOMETRY_LINE},
    {"MultiLineString", GEO_COORDINATES, GEO_RANK_PATHS, HB_GEOMETRY_MULTI_LINE},
    {"Point", GEO_COORDINATES, GEO_RANK_POSITION, HB_GEOMETRY_POINT},
    {"MultiPoint", GEO_COORDINATES, GEO_RANK_PATH, HB_GEOMETRY_MULTI_POINT}};

enum {
    GEO_DEEPEST_OBJECT = 16
};

/* A ring, a line, or the points of a MultiPoint. */
typedef struct GeoPath {
    size_t end; /* among the positions */
    bool ends_polygon;
} GeoPath;

typedef struct GeoReader {
    HbContext *context;
    HbGeometrySink *sink;
    HbJsonWalk walk;
    HbJsonNode node;       /* the next to be read; its depth is -1 at the end */
    HbPositions positions; /* of the object being read */
    HB_ARRAY(GeoPath) paths;
    int64_t feature;     /* from 1 inside a FeatureCollection, else 0 */
    bool broken;         /* the walk itself has failed */
    bool any_case;       /* "Type" stands for "type", and so on */
    bool needs_any_case; /* an object has failed for the want of that */
} GeoReader;

typedef struct GeoObject {
    const GeoType *type; /* or NULL */
    int32_t content;     /* a GeoMember, or -1 */
    GeoRank rank;
    HbStatus coordinates; /* a fault in them waits, since a wrong type explains it better */
    bool in_other_case[GEO_MEMBERS]; /* passed over, as "Type" is */
} GeoObject;

static HbStatus next_geo_node(GeoReader *reader) {
    const HbStatus status = hb_json_next(&reader->walk, &reader->node);
    reader->broken = status != HB_OK && status != HB_DONE;
    if (status != HB_DONE) return status;
    reader->node.depth = -1;
    return HB_OK;
}

/* Moves past the current node, and past all that lie deeper than `depth`. */
static HbStatus skip_geo_nodes(GeoReader *reader, int32_t depth) {
    do
        HB_TRY(next_geo_node(reader));
    while (reader->node.depth > depth);
    return HB_OK;
}

static HbStatus fail_geo_node(GeoReader *reader, const char *rule) {
    return HB_FAIL(reader->context, "%s, got %s", rule,
                   hb_describe_json(reader->node.type, reader->node.value).text);
}

/* The current node is the position's first number. Any after the second are ignored. */
static HbStatus read_geo_position(GeoReader *reader) {
    const int32_t depth = reader->node.depth;
    HbPoint position = {0, 0};
    int64_t count = 0;
    for (; reader->node.depth == depth; count++) {
        const HbField value = reader->node.value;
        if (count < 2) {
            if (reader->node.type != HB_JSON_NUMBER)
                return fail_geo_node(reader, "a position must hold numbers");
            *(count ? &position.y : &position.x) =
                value.type == HB_FIELD_REAL ? value.real : (double)value.integer;
        }
        HB_TRY(skip_geo_nodes(reader, depth));
    }
    if (count < 2) return HB_FAIL(reader->context, "a position needs 2 numbers, got 1");
    HB_PUSH(reader->context, reader->positions, position);
    return HB_OK;
}

static HbStatus end_geo_path(GeoReader *reader) {
    HB_PUSH(reader->context, reader->paths, (GeoPath){.end = reader->positions.count});
    return HB_OK;
}

/* Reads an array of at most rank `highest`. */
static HbStatus read_geo_array(GeoReader *reader, GeoRank highest, GeoRank *rank) {
    if (reader->node.type != HB_JSON_ARRAY)
        return fail_geo_node(reader, "coordinates must be nested arrays");
    if (highest == GEO_RANK_EMPTY)
        return HB_FAIL(reader->context, "coordinates are nested too deep");
    const int32_t depth = reader->node.depth;
    HB_TRY(next_geo_node(reader));
    *rank = GEO_RANK_EMPTY;
    if (reader->node.depth > depth && reader->node.type != HB_JSON_ARRAY) {
        *rank = GEO_RANK_POSITION;
        return read_geo_position(reader);
    }
    bool has_empty = false;
    while (reader->node.depth > depth) {
        GeoRank inner = GEO_RANK_EMPTY;
        HB_TRY(read_geo_array(reader, (GeoRank)(highest - 1), &inner));
        has_empty |= inner == GEO_RANK_EMPTY;
        if (inner == GEO_RANK_EMPTY) continue;
        if (*rank != GEO_RANK_EMPTY && *rank != inner + 1)
            return HB_FAIL(reader->context, "coordinates are nested unevenly");
        *rank = (GeoRank)(inner + 1);
    }
    if (*rank == GEO_RANK_PATHS) reader->paths.items[reader->paths.count - 1].ends_polygon = true;
    if (*rank != GEO_RANK_PATH) return HB_OK;
    if (has_empty) return HB_FAIL(reader->context, "a position needs 2 numbers, got 0");
    return end_geo_path(reader);
}

static HbStatus read_geo_coordinates(GeoReader *reader, GeoObject *object) {
    const int32_t depth = reader->node.depth;
    const bool is_array = reader->node.type == HB_JSON_ARRAY;
    reader->positions.count = reader->paths.count = 0;
    object->coordinates = read_geo_array(reader, GEO_RANK_POLYGONS, &object->rank);
    if (object->coordinates != HB_INVALID || reader->broken) return object->coordinates;
    return !is_array || reader->node.depth > depth ? skip_geo_nodes(reader, depth) : HB_OK;
}

static HbStatus read_geo_object(GeoReader *reader);

static HbStatus read_geo_list(GeoReader *reader, GeoMember member) {
    const bool features = member == GEO_FEATURES;
    if (reader->node.type != HB_JSON_ARRAY)
        return fail_geo_node(reader, features ? "features must be an array"
                                              : "geometries must be an array");
    const int32_t depth = reader->node.depth;
    HB_TRY(next_geo_node(reader));
    HB_TRY(hb_sink_open(reader->sink, HB_GEOMETRY_COLLECTION));
    while (reader->node.depth > depth) {
        reader->feature += features;
        HB_TRY(read_geo_object(reader));
    }
    if (features) reader->feature = 0;
    return hb_sink_close(reader->sink, HB_GEOMETRY_COLLECTION);
}

static HbStatus read_geo_type(GeoReader *reader, GeoObject *object) {
    for (size_t i = 0; i < HB_COUNT_OF(geo_types); i++) {
        if (hb_keyword_index(reader->node.value, (const char *const[]){geo_types[i].name, NULL}) <
            0)
            continue;
        object->type = &geo_types[i];
        return next_geo_node(reader);
    }
    return fail_geo_node(reader, "type must be Polygon, LineString, Point, one of their Multi "
                                 "forms, GeometryCollection, Feature or FeatureCollection");
}

static HbStatus read_geo_member(GeoReader *reader, GeoObject *object) {
    const HbField key = reader->node.key;
    const int32_t member = hb_keyword_index(key, geo_member_names);
    if (member < 0) return skip_geo_nodes(reader, reader->node.depth);
    if (!reader->any_case && memcmp(key.bytes, geo_member_names[member], key.size) != 0) {
        object->in_other_case[member] = true;
        return skip_geo_nodes(reader, reader->node.depth);
    }
    if (member == GEO_TYPE) return read_geo_type(reader, object);
    if (object->content >= 0)
        return HB_FAIL(reader->context, "an object has both \"%s\" and \"%s\"",
                       geo_member_names[object->content], geo_member_names[member]);
    object->content = member;
    if (member == GEO_COORDINATES) return read_geo_coordinates(reader, object);
    if (member != GEO_GEOMETRY) return read_geo_list(reader, (GeoMember)member);
    return reader->node.type == HB_JSON_NULL ? next_geo_node(reader) : read_geo_object(reader);
}

static HbStatus add_geo_paths(GeoReader *reader, HbGeometryType type) {
    HbGeometrySink *sink = reader->sink;
    size_t start = 0;
    for (size_t i = 0; i < reader->paths.count; i++) {
        const GeoPath path = reader->paths.items[i];
        if (type == HB_GEOMETRY_POLYGON && (i == 0 || reader->paths.items[i - 1].ends_polygon))
            HB_TRY(hb_sink_open(sink, type));
        HB_TRY(sink->path(sink, type, reader->positions.items + start, path.end - start));
        if (type == HB_GEOMETRY_POLYGON && path.ends_polygon) HB_TRY(hb_sink_close(sink, type));
        start = path.end;
    }
    return HB_OK;
}

static HbStatus add_geo_coordinates(GeoReader *reader, HbGeometryType type, bool is_empty) {
    const HbGeometryType single = hb_single_type(type);
    if (single == type && !is_empty) return add_geo_paths(reader, type);
    if (type < HB_GEOMETRY_POLYGON) return reader->sink->path(reader->sink, type, NULL, 0);
    HB_TRY(hb_sink_open(reader->sink, type));
    HB_TRY(add_geo_paths(reader, single));
    return hb_sink_close(reader->sink, type);
}

static HbStatus end_geo_object(GeoReader *reader, const GeoObject *object) {
    const GeoType *type = object->type;
    if (!type || object->content != (int32_t)type->content) {
        reader->needs_any_case = object->in_other_case[type ? type->content : GEO_TYPE];
        if (!type) return HB_FAIL(reader->context, "an object has no \"type\"");
        return HB_FAIL(reader->context, "a %s needs \"%s\"", type->name,
                       geo_member_names[type->content]);
    }
    HB_TRY(object->coordinates);
    if (type->content != GEO_COORDINATES) return HB_OK;
    const bool is_empty = object->rank == GEO_RANK_EMPTY;
    if (!is_empty && object->rank != type->rank)
        return HB_FAIL(reader->context, "the coordinates of a %s must be %d array%s deep, got %d",
                       type->name, (int)type->rank, type->rank == GEO_RANK_POSITION ? "" : "s",
                       (int)object->rank);
    if (object->rank == GEO_RANK_POSITION) HB_TRY(end_geo_path(reader));
    return add_geo_coordinates(reader, type->makes, is_empty);
}

static HbStatus read_geo_object(GeoReader *reader) {
    if (reader->node.type != HB_JSON_OBJECT)
        return fail_geo_node(reader, "expected a GeoJSON object");
    const int32_t depth = reader->node.depth;
    if (depth > GEO_DEEPEST_OBJECT)
        return HB_FAIL(reader->context,
                       "collections are nested past the limit of %d levels of JSON",
                       GEO_DEEPEST_OBJECT);
    GeoObject object = {.content = -1};
    HB_TRY(next_geo_node(reader));
    while (reader->node.depth > depth)
        HB_TRY(read_geo_member(reader, &object));
    return end_geo_object(reader, &object);
}

static HbStatus read_geo_document(HbCall *call, const char *subject, HbField text,
                                  GeoReader *reader) {
    HB_TRY(hb_json_open(call, subject, text.bytes, text.size, &reader->walk));
    HB_TRY(next_geo_node(reader));
    const HbStatus status = read_geo_object(reader);
    hb_sql_finalize(call, reader->walk.statement);
    hb_free(reader->context, reader->positions.items);
    hb_free(reader->context, reader->paths.items);
    if (status != HB_INVALID || reader->broken) return status;
    if (!reader->feature) return hb_explain(call, status, "%s", subject);
    return hb_explain(call, status, "%s, feature %" PRId64, subject, reader->feature);
}

HbStatus hb_read_geojson(HbCall *call, const char *subject, HbField text, HbGeometrySink *sink) {
    GeoReader reader = {.context = &call->context, .sink = sink};
    const HbStatus status = read_geo_document(call, subject, text, &reader);
    if (!reader.needs_any_case) return status;
    sink->restart(sink);
    reader = (GeoReader){.context = &call->context, .sink = sink, .any_case = true};
    return read_geo_document(call, subject, text, &reader);
}
