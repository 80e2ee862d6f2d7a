/* Rasters as cells. */
#ifndef HB_IMPORT_RASTER_FUNCTIONS_H
#define HB_IMPORT_RASTER_FUNCTIONS_H

#include "bind/call/function.h"

extern const HbSection hb_raster_section;

#endif
