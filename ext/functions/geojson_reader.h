/* Reads the polygons of a GeoJSON document (RFC 7946). */
#ifndef HB_FUNCTIONS_GEOJSON_READER_H
#define HB_FUNCTIONS_GEOJSON_READER_H

#include "bind/call/call.h"
#include "geometry/polygon.h"

/* Members may come in any order. Any geometry that is not a polygon is an error. */
HbStatus hb_read_geojson(HbCall *call, HbField text, HbPlane plane, HbPolygons *polygons);

#endif
