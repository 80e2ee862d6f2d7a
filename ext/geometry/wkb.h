/* Reads geometry in well-known binary, bare or as a GeoPackage stores it. */
#ifndef HB_GEOMETRY_WKB_H
#define HB_GEOMETRY_WKB_H

#include "geometry/geometry.h"

/* Whether the bytes start as either form does, and so as no text does. */
bool hb_looks_like_wkb(const uint8_t *bytes, size_t size);

/* Takes either byte order, and both ISO's and PostGIS's ways to mark Z and M, which it ignores.
 * After HB_INVALID, `fault` is the offset of what is wrong. */
HbStatus hb_read_wkb(HbGeometry *geometry, const uint8_t *bytes, size_t size, size_t *fault);

#endif
