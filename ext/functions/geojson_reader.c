/* A descent with one node of lookahead. Both kinds of nesting, objects and coordinates, stop at a
 * fixed depth. An object's type may follow its contents, so they are read by their shape and
 * checked against the type at its end. */
#include "functions/geojson_reader.h"

#include "bind/call/value.h"
#include "bind/json/json.h"

#include <inttypes.h>

typedef enum GeoType {
    GEO_FEATURE_COLLECTION,
    GEO_FEATURE,
    GEO_GEOMETRY_COLLECTION,
    GEO_POLYGON,
    GEO_MULTI_POLYGON
} GeoType;

typedef enum GeoMember {
    GEO_FEATURES,
    GEO_GEOMETRY,
    GEO_GEOMETRIES,
    GEO_COORDINATES,
    GEO_TYPE
} GeoMember;

static const char *const geo_type_names[] = {
    "FeatureCollection", "Feature", "GeometryCollection", "Polygon", "MultiPolygon", NULL};
static const char *const geo_member_names[] = {"features",    "geometry", "geometries",
                                               "coordinates", "type",     NULL};

/* How many arrays deep the numbers lie. */
typedef enum GeoRank {
    GEO_RANK_EMPTY,
    GEO_RANK_POSITION,
    GEO_RANK_RING,
    GEO_RANK_POLYGON,
    GEO_RANK_POLYGONS
} GeoRank;

enum {
    GEO_DEEPEST_OBJECT = 16
};

typedef struct GeoReader {
    HbContext *context;
    HbJsonWalk walk;
    HbJsonNode node; /* the next to be read; its depth is -1 at the end */
    HbPlane plane;
    HbPolygons *polygons;
    int64_t feature; /* from 1 inside a FeatureCollection, else 0 */
    bool broken;     /* the walk itself has failed */
} GeoReader;

typedef struct GeoObject {
    int32_t type, content; /* a GeoType and a GeoMember, or -1 */
    GeoRank rank;
    HbStatus coordinates; /* a fault in them waits, since a wrong type explains it better */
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
static HbStatus read_geo_position(GeoReader *reader, HbPoint *point) {
    const int32_t depth = reader->node.depth;
    int64_t count = 0;
    for (; reader->node.depth == depth; count++) {
        const HbField value = reader->node.value;
        if (count < 2) {
            if (reader->node.type != HB_JSON_NUMBER)
                return fail_geo_node(reader, "a position must hold numbers");
            *(count ? &point->y : &point->x) =
                value.type == HB_FIELD_REAL ? value.real : (double)value.integer;
        }
        HB_TRY(skip_geo_nodes(reader, depth));
    }
    return count >= 2 ? HB_OK : HB_FAIL(reader->context, "a position needs 2 numbers, got 1");
}

typedef struct GeoRing {
    int64_t count;
    HbPoint first, last;
    HbFinePoint fine_last;
} GeoRing;

static HbStatus extend_geo_ring(GeoReader *reader, GeoRing *ring, HbPoint point) {
    HbFinePoint fine;
    if (!hb_fine_point(reader->plane, point, &fine))
        return HB_FAIL(reader->context,
                       "position [%s, %s] is outside the coordinate range at size %s",
                       hb_real_text(point.x).text, hb_real_text(point.y).text,
                       hb_real_text(reader->plane.size).text);
    if (ring->count++ == 0)
        ring->first = point;
    else
        HB_TRY(hb_add_segment(reader->context, reader->polygons, ring->fine_last, fine));
    ring->last = point;
    ring->fine_last = fine;
    return HB_OK;
}

static HbStatus close_geo_ring(GeoReader *reader, const GeoRing *ring) {
    HbFinePoint start;
    (void)hb_fine_point(reader->plane, ring->first, &start);
    if (start.q != ring->fine_last.q || start.r != ring->fine_last.r)
        return HB_FAIL(reader->context,
                       "a ring must be closed: the one from [%s, %s] ends at [%s, %s]",
                       hb_real_text(ring->first.x).text, hb_real_text(ring->first.y).text,
                       hb_real_text(ring->last.x).text, hb_real_text(ring->last.y).text);
    if (ring->count >= 4) return HB_OK;
    return HB_FAIL(reader->context, "a ring needs 4 or more positions, got %" PRId64, ring->count);
}

/* Reads an array of at most rank `highest`. A position is left in `point`. */
static HbStatus read_geo_array(GeoReader *reader, GeoRank highest, GeoRank *rank, HbPoint *point) {
    if (reader->node.type != HB_JSON_ARRAY)
        return fail_geo_node(reader, "coordinates must be nested arrays");
    if (highest == GEO_RANK_EMPTY)
        return HB_FAIL(reader->context, "coordinates are nested too deep");
    const int32_t depth = reader->node.depth;
    HB_TRY(next_geo_node(reader));
    *rank = GEO_RANK_EMPTY;
    if (reader->node.depth > depth && reader->node.type != HB_JSON_ARRAY) {
        *rank = GEO_RANK_POSITION;
        return read_geo_position(reader, point);
    }
    GeoRing ring = {0};
    bool has_empty = false;
    while (reader->node.depth > depth) {
        GeoRank inner = GEO_RANK_EMPTY;
        HB_TRY(read_geo_array(reader, (GeoRank)(highest - 1), &inner, point));
        has_empty |= inner == GEO_RANK_EMPTY;
        if (inner == GEO_RANK_EMPTY) continue;
        if (*rank != GEO_RANK_EMPTY && *rank != inner + 1)
            return HB_FAIL(reader->context, "coordinates are nested unevenly");
        *rank = (GeoRank)(inner + 1);
        if (inner == GEO_RANK_POSITION) HB_TRY(extend_geo_ring(reader, &ring, *point));
    }
    if (*rank == GEO_RANK_POLYGON) reader->polygons->count++;
    if (*rank != GEO_RANK_RING) return HB_OK;
    if (has_empty) return HB_FAIL(reader->context, "a position needs 2 numbers, got 0");
    return close_geo_ring(reader, &ring);
}

static HbStatus read_geo_coordinates(GeoReader *reader, GeoObject *object) {
    const int32_t depth = reader->node.depth;
    const bool is_array = reader->node.type == HB_JSON_ARRAY;
    HbPoint point = {0, 0};
    object->coordinates = read_geo_array(reader, GEO_RANK_POLYGONS, &object->rank, &point);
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
    while (reader->node.depth > depth) {
        reader->feature += features;
        HB_TRY(read_geo_object(reader));
    }
    if (features) reader->feature = 0;
    return HB_OK;
}

static HbStatus read_geo_member(GeoReader *reader, GeoObject *object) {
    const int32_t member = hb_keyword_index(reader->node.key, geo_member_names);
    if (member < 0) return skip_geo_nodes(reader, reader->node.depth);
    if (member == GEO_TYPE) {
        object->type = hb_keyword_index(reader->node.value, geo_type_names);
        if (object->type >= 0) return next_geo_node(reader);
        return fail_geo_node(reader, "type must be Polygon, MultiPolygon, GeometryCollection, "
                                     "Feature or FeatureCollection");
    }
    if (object->content >= 0)
        return HB_FAIL(reader->context, "an object has both \"%s\" and \"%s\"",
                       geo_member_names[object->content], geo_member_names[member]);
    object->content = member;
    if (member == GEO_COORDINATES) return read_geo_coordinates(reader, object);
    if (member != GEO_GEOMETRY) return read_geo_list(reader, (GeoMember)member);
    return reader->node.type == HB_JSON_NULL ? next_geo_node(reader) : read_geo_object(reader);
}

static HbStatus check_geo_object(GeoReader *reader, const GeoObject *object) {
    if (object->type < 0) return HB_FAIL(reader->context, "an object has no \"type\"");
    const int32_t needed = (int32_t)hb_min(object->type, GEO_COORDINATES);
    if (object->content != needed)
        return HB_FAIL(reader->context, "a %s needs \"%s\"", geo_type_names[object->type],
                       geo_member_names[needed]);
    HB_TRY(object->coordinates);
    const GeoRank rank = object->type == GEO_POLYGON ? GEO_RANK_POLYGON : GEO_RANK_POLYGONS;
    if (object->rank == GEO_RANK_EMPTY || object->rank == rank) return HB_OK;
    return HB_FAIL(reader->context, "the coordinates of a %s must be %d arrays deep, got %d",
                   geo_type_names[object->type], (int)rank, (int)object->rank);
}

static HbStatus read_geo_object(GeoReader *reader) {
    if (reader->node.type != HB_JSON_OBJECT)
        return fail_geo_node(reader, "expected a GeoJSON object");
    const int32_t depth = reader->node.depth;
    if (depth > GEO_DEEPEST_OBJECT)
        return HB_FAIL(reader->context,
                       "collections are nested past the limit of %d levels of JSON",
                       GEO_DEEPEST_OBJECT);
    GeoObject object = {.type = -1, .content = -1};
    HB_TRY(next_geo_node(reader));
    while (reader->node.depth > depth)
        HB_TRY(read_geo_member(reader, &object));
    return check_geo_object(reader, &object);
}

HbStatus hb_read_geojson(HbCall *call, HbField text, HbPlane plane, HbPolygons *polygons) {
    GeoReader reader = {.context = &call->context, .plane = plane, .polygons = polygons};
    HB_TRY(hb_json_open(call, "geojson", text.bytes, text.size, &reader.walk));
    HB_TRY(next_geo_node(&reader));
    const HbStatus status = read_geo_object(&reader);
    if (status != HB_INVALID || reader.broken) return status;
    if (!reader.feature) return hb_explain(call, status, "geojson");
    return hb_explain(call, status, "geojson, feature %" PRId64, reader.feature);
}
