/* Zonal statistics: for each cell, a summary of the pixels with data whose centres lie in it. */
#ifndef HB_IMPORT_ZONAL_H
#define HB_IMPORT_ZONAL_H

#include "core/base/hash.h"
#include "core/base/pool.h"
#include "import/raster/raster.h"

/* The caller sets the first four, and zeroes the rest. */
typedef struct HbZones {
    HbContext *context;
    const HbRaster *raster;
    HbPlane plane;
    HbRasterMethod method;
    HbHash patches;  /* of the cells that have pixels */
    HbHashSlot last; /* the patch of the latest pixel */
    HbHash codes;    /* how often a value occurs in a cell, for the mode */
    HbPool pool;
    int64_t cell_count;
} HbZones;

/* Reads every pixel once. The raster has passed hb_raster_extent. */
HbStatus hb_summarise_zones(HbZones *zones);

/* NAN for a cell without pixels. An error if they add up to more than a REAL holds. */
HbStatus hb_zone_value(const HbZones *zones, HbCell cell, double *value);

/* Reads up to the first pixel with data. */
HbStatus hb_raster_has_data(HbContext *context, const HbRaster *raster, bool *has_data);

#endif
