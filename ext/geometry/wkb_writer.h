/* Writes little-endian WKB in two dimensions, bare or as a GeoPackage stores it. wkb.c shows the
 * bytes. */
#ifndef HB_GEOMETRY_WKB_WRITER_H
#define HB_GEOMETRY_WKB_WRITER_H

#include "core/base/buffer.h"
#include "geometry/sink.h"

/* Empty when zeroed. */
typedef struct HbWkbWriter {
    HbBuffer bytes;
    /* Where each open part keeps its count: collections, a multi form, a polygon and a ring. */
    size_t counts[HB_DEEPEST_COLLECTION + 3];
    int32_t depth;
} HbWkbWriter;

/* Starts a geometry other than a point, or a ring, in the part that is open. */
HbStatus hb_open_wkb(HbContext *context, HbWkbWriter *writer, HbGeometryType type);
HbStatus hb_open_wkb_ring(HbContext *context, HbWkbWriter *writer);

/* In a line or a ring. */
HbStatus hb_add_wkb_position(HbContext *context, HbWkbWriter *writer, HbPoint position);

static inline void hb_close_wkb(HbWkbWriter *writer) {
    HB_ASSERT(writer->depth > 0);
    writer->depth--;
}

/* Copies what is read into its sink. */
typedef struct HbGeoPackageWriter {
    HbGeometrySink sink;
    HbWkbWriter wkb;
    HbPoint low, high; /* the envelope; `low` is above `high` until there is a position */
} HbGeoPackageWriter;

HbGeoPackageWriter hb_geopackage_writer(HbContext *context);

/* Puts the header in front of `wkb.bytes`, which hold a geometry. */
HbStatus hb_finish_geopackage(HbGeoPackageWriter *writer, int32_t system);

#endif
