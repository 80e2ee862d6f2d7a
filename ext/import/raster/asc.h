/* An ESRI ASCII grid: a few lines of header, and then a number for each pixel. */
#ifndef HB_IMPORT_ASC_H
#define HB_IMPORT_ASC_H

#include "import/file/map_file.h"
#include "import/raster/raster.h"

/* Reads and checks every pixel, and keeps them in the file's context. */
HbStatus hb_read_asc_grid(const HbMapFile *file, HbRaster *raster);

#endif
