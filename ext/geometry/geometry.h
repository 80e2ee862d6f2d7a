/* The one form that every format of geometry is read into: straight segments on the plane. */
#ifndef HB_GEOMETRY_GEOMETRY_H
#define HB_GEOMETRY_GEOMETRY_H

#include "geometry/segment.h"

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

/* A reader's caller sets the first three members, and zeroes the rest. */
typedef struct HbGeometry {
    HbContext *context;
    HbPlane plane;
    bool skips_marks;

    /* A point is inside a polygon if an odd number of its rings go round it. */
    HbSegments borders;     /* polygon after polygon */
    uint32_t polygon_count; /* of those that are ended, and so the number of the one being read */
    HbSegments marks;       /* lines and points */
    bool has_marks;         /* even if they were skipped */
    uint32_t antipodes;     /* those that the polygon being read holds so far (see curve.h) */
} HbGeometry;

/* Adds points, a line, or a ring of a polygon, as `type` says. No positions add nothing. */
HbStatus hb_add_positions(HbGeometry *geometry, HbGeometryType type, const HbPoint *positions,
                          size_t count);

/* After a polygon's last ring. */
HbStatus hb_end_polygon(HbGeometry *geometry);

/* Frees all that has been read. */
void hb_empty_geometry(HbGeometry *geometry);

/* An error if `depth` collections, one inside another, are too many. */
HbStatus hb_check_nesting(HbContext *context, int32_t depth);

#endif
