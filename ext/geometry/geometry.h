/* A geometry as it is laid on cells: straight segments on the plane. */
#ifndef HB_GEOMETRY_GEOMETRY_H
#define HB_GEOMETRY_GEOMETRY_H

#include "geometry/segment.h"
#include "geometry/sink.h"

/* Less of a cell than this is none of it, and that much short of the whole is all of it. Less of a
 * side is no length. */
#define HB_SLIVER 1e-7

/* A polygon or line so slight that it may leave only a sliver in every cell. Its measures come from
 * its own positions, since those of its segments are rounded. */
typedef struct HbSlightPart {
    size_t first, end; /* among the borders, or the marks */
    double area;       /* in cells, if no rings cross */
    double length;     /* in sides */
} HbSlightPart;

typedef HB_ARRAY(HbSlightPart) HbSlightParts;

/* Of the polygon or line being read, in sides. */
typedef struct HbPartMeasures {
    size_t first_segment;
    HbPoint origin;   /* the start of the path, from which areas are swept */
    double length;    /* of all its paths */
    double swept;     /* by this path, with a sign */
    double outer;     /* the area of its largest ring */
    double all_rings; /* and the sum of them all */
} HbPartMeasures;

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
    HbSlightParts slight_polygons, slight_lines;
    HbPartMeasures measures;
} HbGeometry;

/* An empty one, to be read into through its sink. */
HbGeometry hb_geometry(HbContext *context, HbPlane plane, bool skips_marks);

/* Frees all that has been read. */
void hb_empty_geometry(HbGeometry *geometry);

#endif
