/* Rasters as cells. A reader (asc.h, tiff.h) only places an HbRaster and hands out its pixels, and
 * cells.h turns any of them into rows: it walks the cells that extent.h allows, and gives each a
 * summary of its pixels (zonal.h) or a sample at its centre. */
#ifndef HB_IMPORT_RASTER_H
#define HB_IMPORT_RASTER_H

#include "core/grid/plane.h"

typedef enum HbRasterMethod {
    HB_RASTER_NEAREST,
    HB_RASTER_BILINEAR,
    /* The rest summarise the pixels whose centres lie in a cell. */
    HB_RASTER_MEAN,
    HB_RASTER_MIN,
    HB_RASTER_MAX,
    HB_RASTER_MODE,
    HB_RASTER_SUM
} HbRasterMethod;

/* Pixels of one row of one block. Rows count in the order of the file. */
typedef struct HbPixelRun {
    int64_t row, column, count;
} HbPixelRun;

typedef struct HbRaster HbRaster;
struct HbRaster {
    const char *name;      /* of the argument, for messages */
    int64_t columns, rows; /* 1 or more */
    HbPoint low, high;     /* the outer corners, finite */
    HbPoint pixel;         /* its width and height, above 0 */
    bool is_south_up;      /* its first row has the lowest y, not the highest */

    /* Pixels are decoded a block at a time. Reading is cheap if it takes the blocks in order, row
     * by row, and looks no further ahead than the next block across and the next one down. */
    int64_t block_columns, block_rows;
    bool is_blended; /* it does look ahead, so up to four blocks are worth keeping */
    void *reader;
    /* Gives finite values, and NAN where there is no data. */
    HbStatus (*read)(const HbRaster *raster, HbPixelRun run, double *values);
    /* Optional. Lets go of what `read` holds outside the context, until it is next called. */
    void (*close)(const HbRaster *raster);
};

/* Turns a row of the file into one counted from the lowest y, and back. */
static inline int64_t hb_row_from_south(const HbRaster *raster, int64_t row) {
    return raster->is_south_up ? row : raster->rows - 1 - row;
}

#endif
