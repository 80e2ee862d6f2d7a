/* An ESRI ASCII grid: a few lines of header, and then a number for each pixel. */
#ifndef HB_IMPORT_ASC_GRID_H
#define HB_IMPORT_ASC_GRID_H

#include "core/grid/plane.h"
#include "import/file/map_file.h"

typedef struct HbRaster {
    int64_t columns, rows; /* 1 or more */
    HbPoint low, high;     /* the outer corners, finite */
    HbPoint pixel;         /* its width and height, above 0 */
    double *values;        /* row by row from the top; NAN where there is no data */
} HbRaster;

HbStatus hb_read_asc_grid(const HbMapFile *file, HbRaster *raster);

#endif
