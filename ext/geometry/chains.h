/* Edges joined into lines, as GeoJSON. */
#ifndef HB_GEOMETRY_CHAINS_H
#define HB_GEOMETRY_CHAINS_H

#include "core/base/buffer.h"
#include "core/grid/plane.h"
#include "core/packed/packed.h"

/* A MultiLineString with a line for each chain, in the order of their first edges. A chain ends
 * where no other edge meets it, or two do. One with no end is closed. */
HbStatus hb_chains_geojson(HbContext *context, const HbPacked *edges, HbPlane plane,
                           HbBuffer *json);

#endif
