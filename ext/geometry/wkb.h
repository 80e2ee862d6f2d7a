/* Reads geometry in well-known binary, bare or as a GeoPackage stores it. */
#ifndef HB_GEOMETRY_WKB_H
#define HB_GEOMETRY_WKB_H

#include "geometry/sink.h"

/* Whether the bytes start as either form does, and so as no text does. */
bool hb_looks_like_wkb(const uint8_t *bytes, size_t size);

/* Takes either byte order, and both ISO's and PostGIS's ways to mark Z and M, which it ignores.
 * After HB_INVALID, `fault` is the offset of what is wrong. */
HbStatus hb_read_wkb(HbGeometrySink *sink, const uint8_t *bytes, size_t size, size_t *fault);

/* The same bytes as hex digits, perhaps among white space and after PostgreSQL's \x or a 0x. */
bool hb_looks_like_hex_wkb(const char *text, size_t size);
HbStatus hb_read_hex_wkb(HbGeometrySink *sink, const char *text, size_t size, size_t *fault);

#endif
