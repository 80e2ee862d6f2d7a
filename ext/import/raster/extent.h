/* Where a raster lies on the world plane, so that only the cells near it are tried. */
#ifndef HB_IMPORT_RASTER_EXTENT_H
#define HB_IMPORT_RASTER_EXTENT_H

#include "import/raster/raster.h"

typedef struct HbRasterExtent {
    HbPoint low, high;
} HbRasterExtent;

/* A box of points that holds the whole raster. An error if the raster has room for more cells than
 * the limit, reaches past the coordinate range, or is on a geogrid and not in degrees. */
HbStatus hb_raster_extent(HbContext *context, const HbRaster *raster, HbPlane plane,
                          HbRasterExtent *extent);

/* The position of a point, with a longitude that suits the raster. False beyond the globe's rim. */
bool hb_raster_position(const HbRaster *raster, HbPlane plane, HbPoint point, HbPoint *position);

/* On a geogrid: no point within this many metres of `point` is on the raster. A raster can be a
 * thin curve in a large box, and this lets a walk through the box stride over the rest. */
double hb_raster_clearance(const HbRaster *raster, HbPlane plane, HbPoint point);

#endif
