/* The dissolved outline of a set. */
#ifndef HB_GEOMETRY_OUTLINE_H
#define HB_GEOMETRY_OUTLINE_H

#include "core/packed/packed.h"
#include "geometry/corner_writer.h"

/* A MultiPolygon with a polygon for each connected part, in the order of their first cells. With
 * y upward, outer rings run anticlockwise and holes clockwise. */
HbStatus hb_write_outline(HbCornerWriter *writer, const HbPacked *set);

/* The polygon that the outline of this cell alone would have. */
HbStatus hb_write_hexagon(HbCornerWriter *writer, HbCell cell);

#endif
