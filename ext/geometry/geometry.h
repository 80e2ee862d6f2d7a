/* A geometry as it is laid on cells: straight segments on the plane. */
#ifndef HB_GEOMETRY_GEOMETRY_H
#define HB_GEOMETRY_GEOMETRY_H

#include "geometry/segment.h"
#include "geometry/sink.h"

typedef struct HbGeometry {
    HbGeometrySink sink;
    HbPlane plane;
    bool skips_marks;

    /* A point is inside a polygon if an odd number of its rings go round it. */
    HbSegments borders;     /* polygon after polygon */
    uint32_t polygon_count; /* of those that are ended, and so the number of the one being read */
    HbSegments marks;       /* lines and points */
    bool has_marks;         /* even if they were skipped */
    uint32_t antipodes;     /* those that the polygon being read holds so far (see curve.h) */
} HbGeometry;

/* An empty one, to be read into through its sink. */
HbGeometry hb_geometry(HbContext *context, HbPlane plane, bool skips_marks);

/* Frees all that has been read. */
void hb_empty_geometry(HbGeometry *geometry);

#endif
