/* The one way from pixels to cells. */
#ifndef HB_IMPORT_RASTER_CELLS_H
#define HB_IMPORT_RASTER_CELLS_H

#include "bind/call/call.h"
#include "import/raster/raster.h"

/* Gives the call its sorted rows (q, r, value). The raster's reader lives in the call's context. */
HbStatus hb_return_raster_cells(HbCall *call, const HbRaster *raster, HbPlane plane,
                                HbRasterMethod method);

#endif
