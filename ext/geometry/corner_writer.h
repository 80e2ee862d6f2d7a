/* Writes rings and lines of cells' corners, or of any positions, as GeoJSON or as WKB. */
#ifndef HB_GEOMETRY_CORNER_WRITER_H
#define HB_GEOMETRY_CORNER_WRITER_H

#include "geometry/curve.h"
#include "geometry/wkb_writer.h"

typedef struct HbSpelling HbSpelling;

/* The caller sets the first three members, and zeroes the rest. */
typedef struct HbCornerWriter {
    HbContext *context;
    HbPlane plane;
    bool is_wkb;

    HbBuffer json;
    HbWkbWriter wkb;
    HbSpelling *spellings; /* of recent numbers, since a compact outline has few distinct ones */
    size_t spelling_slots;
    bool in_path;
    bool west; /* whether the path was last west of the plane's y axis, not east of it */
    HbPlacedPoint start, last; /* of the path, on a geogrid */
} HbCornerWriter;

/* Before the first corner. HB_LIMIT if so many, 1 or more, may not fit in memory. */
HbStatus hb_expect_corners(HbCornerWriter *writer, int64_t corners);

/* Round a MultiPolygon, a MultiLineString or a polygon. Only WKB may have a polygon on its own. */
HbStatus hb_start_shape(HbCornerWriter *writer, HbGeometryType type);
HbStatus hb_end_shape(HbCornerWriter *writer, HbGeometryType type);

/* Starts a line, or a polygon's ring. `west` is the side of the y axis that the path first goes to.
 * On a geogrid, that says whether a start on the meridian opposite the centre is 180 degrees west
 * of it, or east. */
HbStatus hb_start_path(HbCornerWriter *writer, HbGeometryType type, bool west);

/* On a geogrid, readers join positions by lines that are straight in degrees. Where that would bend
 * a side out of shape, positions along the side are written first. It is an error to leave the
 * globe or to cross the meridian opposite the centre. */
HbStatus hb_write_corner(HbCornerWriter *writer, HbCell cell, int32_t corner);

/* In place of a corner: a position that is written as it is. It needs no hb_expect_corners. */
HbStatus hb_write_position(HbCornerWriter *writer, HbPoint position);

/* After two or more corners or positions. */
HbStatus hb_end_path(HbCornerWriter *writer);

#endif
