/* Reads a GeoJSON document (RFC 7946). */
#ifndef HB_GEOMETRY_GEOJSON_H
#define HB_GEOMETRY_GEOJSON_H

#include "bind/call/call.h"
#include "geometry/sink.h"

/* `subject` names the text in messages. Members may come in any order. "Type" is a foreign member,
 * like "title"; but a document that has it in place of "type" is read again with keys in any letter
 * case. A Feature is its geometry, or nothing, and a FeatureCollection is a collection. */
HbStatus hb_read_geojson(HbCall *call, const char *subject, HbField text, HbGeometrySink *sink);

#endif
