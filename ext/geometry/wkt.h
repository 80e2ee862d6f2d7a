/* Reads geometry in well-known text. */
#ifndef HB_GEOMETRY_WKT_H
#define HB_GEOMETRY_WKT_H

#include "geometry/sink.h"

/* Whether the text starts with a letter, as no JSON object does, or is WKB in hex digits. */
bool hb_looks_like_wkt(const char *text, size_t size);

/* Letter case, a byte-order mark, PostGIS's `SRID=4326;` and a last semicolon make no difference.
 * After HB_INVALID, `fault` is the offset of what is wrong. */
HbStatus hb_read_wkt(HbGeometrySink *sink, const char *text, size_t size, size_t *fault);

#endif
