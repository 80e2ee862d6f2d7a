/* A GeoTIFF in memory, read through libtiff. Only its first image counts, with that image's mask.
 */
#ifndef HB_IMPORT_TIFF_H
#define HB_IMPORT_TIFF_H

#include "bind/call/call.h"
#include "import/raster/raster.h"

typedef enum HbTiffUnits {
    HB_TIFF_UNSTATED,
    HB_TIFF_DEGREES, /* from Greenwich */
    HB_TIFF_OTHER_UNITS
} HbTiffUnits;

typedef struct HbGeoTiff {
    HbRaster raster;
    int64_t bands;
    int64_t epsg; /* 0 if it names no code */
    HbTiffUnits units;
} HbGeoTiff;

/* With a `band` from 1, the raster's pixels can be read, for as long as `contents` lasts. With 0 it
 * is only placed. */
HbStatus hb_open_geotiff(HbContext *context, HbField contents, int64_t band, HbGeoTiff *tiff);

#endif
