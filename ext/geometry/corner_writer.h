/* Writes rings and lines of cells' corners as GeoJSON positions. */
#ifndef HB_GEOMETRY_CORNER_WRITER_H
#define HB_GEOMETRY_CORNER_WRITER_H

#include "core/base/buffer.h"
#include "geometry/curve.h"

typedef struct HbSpelling HbSpelling;

typedef struct HbCornerWriter {
    HbContext *context;
    HbPlane plane;
    HbBuffer *json;

    HbSpelling *spellings; /* of recent numbers, since a compact outline has few distinct ones */
    size_t spelling_slots;
    bool in_path;
    bool west; /* whether the path was last west of the plane's y axis, not east of it */
    HbPlacedPoint start, last; /* of the path, on a geogrid */
} HbCornerWriter;

/* Once the first three members are set. HB_LIMIT if the text of so many corners, 1 or more, may not
 * fit in memory. */
HbStatus hb_expect_corners(HbCornerWriter *writer, int64_t corners);

/* `west` is the side of the y axis that the path first goes to. On a geogrid, that says whether a
 * start on the meridian opposite the centre is 180 degrees west of it, or east. */
static inline void hb_start_path(HbCornerWriter *writer, bool west) {
    writer->in_path = false;
    writer->west = west;
}

/* On a geogrid, readers join positions by lines that are straight in degrees. Where that would bend
 * a side out of shape, positions along the side are written first. It is an error to leave the
 * globe or to cross the meridian opposite the centre. */
HbStatus hb_write_corner(HbCornerWriter *writer, HbCell cell, int32_t corner);

/* After two or more corners. */
static inline HbStatus hb_end_path(HbCornerWriter *writer) {
    return hb_append_text(writer->context, writer->json, "]]");
}

#endif
