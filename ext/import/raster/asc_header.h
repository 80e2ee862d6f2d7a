/* The header of an ESRI ASCII grid: keywords, in any order and letter case, each with a number. */
#ifndef HB_IMPORT_ASC_HEADER_H
#define HB_IMPORT_ASC_HEADER_H

#include "import/raster/asc_grid.h"
#include "import/raster/asc_words.h"

/* What stands for a pixel without data. */
typedef struct HbNoData {
    HbField word; /* empty if the header has none */
    double value; /* NAN unless the word is a finite number */
} HbNoData;

/* Fills all of the raster but its values, and leaves `words` on the first of those. */
HbStatus hb_read_asc_header(HbAscWords *words, HbRaster *raster, HbNoData *no_data);

#endif
