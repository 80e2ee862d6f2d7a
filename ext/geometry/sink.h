/* What the readers of GeoJSON, WKT and WKB hand a geometry to, part by part, as it is written:
 *
 *     MULTIPOLYGON(((a, b, c, a)), EMPTY)      open(MULTI_POLYGON)
 *                                                  open(POLYGON)  path(POLYGON, a b c a)  close
 *                                                  open(POLYGON)  close
 *                                              close
 *
 * A sink is the first member of whatever it fills. */
#ifndef HB_GEOMETRY_SINK_H
#define HB_GEOMETRY_SINK_H

#include "core/base/short_text.h"
#include "core/grid/plane.h"

/* Numbered as in WKB. */
typedef enum HbGeometryType {
    HB_GEOMETRY_POINT = 1,
    HB_GEOMETRY_LINE = 2,
    HB_GEOMETRY_POLYGON = 3,
    HB_GEOMETRY_MULTI_POINT = 4,
    HB_GEOMETRY_MULTI_LINE = 5,
    HB_GEOMETRY_MULTI_POLYGON = 6,
    HB_GEOMETRY_COLLECTION = 7
} HbGeometryType;

/* What a MultiPoint, MultiLineString or MultiPolygon holds. Any other type is given back. */
static inline HbGeometryType hb_single_type(HbGeometryType type) {
    if (type == HB_GEOMETRY_MULTI_POINT) return HB_GEOMETRY_POINT;
    if (type == HB_GEOMETRY_MULTI_LINE) return HB_GEOMETRY_LINE;
    return type == HB_GEOMETRY_MULTI_POLYGON ? HB_GEOMETRY_POLYGON : type;
}

typedef HB_ARRAY(HbPoint) HbPositions;

typedef struct HbGeometrySink HbGeometrySink;
struct HbGeometrySink {
    HbContext *context;

    /* Points, a line, or a ring of a polygon, as `type` says. With no positions, it is one empty
     * point, line or ring. They are unchecked: a ring may be open, and a number infinite or NaN. */
    HbStatus (*path)(HbGeometrySink *sink, HbGeometryType type, const HbPoint *positions,
                     size_t count);

    /* Round the contents of a polygon, a multi form or a collection. Either may be NULL. */
    HbStatus (*open)(HbGeometrySink *sink, HbGeometryType type);
    HbStatus (*close)(HbGeometrySink *sink, HbGeometryType type);

    /* Forgets all that it was given, since the document is to be read again. */
    void (*restart)(HbGeometrySink *sink);
};

static inline HbStatus hb_sink_open(HbGeometrySink *sink, HbGeometryType type) {
    return sink->open ? sink->open(sink, type) : HB_OK;
}

static inline HbStatus hb_sink_close(HbGeometrySink *sink, HbGeometryType type) {
    return sink->close ? sink->close(sink, type) : HB_OK;
}

/* The faults that a sink looks for in a path. */

static inline HbStatus hb_refuse_open_ring(HbContext *context, HbPoint first, HbPoint last) {
    return HB_FAIL(context, "a ring must be closed: the one from [%s, %s] ends at [%s, %s]",
                   hb_real_text(first.x).text, hb_real_text(first.y).text,
                   hb_real_text(last.x).text, hb_real_text(last.y).text);
}

static inline HbStatus hb_check_line(HbContext *context, size_t positions) {
    return positions == 1 ? HB_FAIL(context, "a line needs 2 or more positions, got 1") : HB_OK;
}

enum {
    HB_DEEPEST_COLLECTION = 16
};

/* An error if `depth` collections, one inside another, are too many. */
static inline HbStatus hb_check_nesting(HbContext *context, int32_t depth) {
    if (depth <= HB_DEEPEST_COLLECTION) return HB_OK;
    return HB_FAIL(context, "collections are nested past the limit of %d levels",
                   HB_DEEPEST_COLLECTION);
}

#endif
