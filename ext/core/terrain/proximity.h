/* The nearest of many sources to each of many cells, as the crow flies. */
#ifndef HB_CORE_PROXIMITY_H
#define HB_CORE_PROXIMITY_H

#include "core/packed/reader.h"

/* A cell's centre in whole numbers: x = q and y = 2 r + q. The axes are at right angles, and such
 * points sort as their cells do. */
typedef struct HbSquarePoint {
    int32_t x, y;
} HbSquarePoint;

typedef struct HbProximity {
    HbItemReader cells;
    HbSquarePoint *nearest; /* for each cell; NULL if there are no rows */
    size_t next;
} HbProximity;

typedef struct HbNearestSource {
    HbCell cell, source; /* of sources equally near, the one that sorts first */
    double distance;     /* for cells of side 1 */
} HbNearestSource;

HbStatus hb_proximity_start(HbProximity *proximity, HbContext *context, const HbPacked *sources,
                            const HbPacked *cells);

/* The cells come sorted, and then HB_DONE. Without sources, none come. */
HbStatus hb_proximity_next(HbProximity *proximity, HbNearestSource *found);

#endif
