/* The dissolved outline of a set, as GeoJSON. */
#ifndef HB_GEOMETRY_OUTLINE_H
#define HB_GEOMETRY_OUTLINE_H

#include "core/base/buffer.h"
#include "core/grid/plane.h"
#include "core/packed/packed.h"

/* A MultiPolygon with a polygon for each connected part, in the order of their first cells. With
 * y upward, outer rings run anticlockwise and holes clockwise. */
HbStatus hb_outline_geojson(HbContext *context, const HbPacked *set, HbPlane plane, HbBuffer *json);

#endif
