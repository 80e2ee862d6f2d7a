/* The nearest of many sources to each of many cells, as the crow flies. */
#ifndef HB_CORE_PROXIMITY_H
#define HB_CORE_PROXIMITY_H

#include "core/grid/wrap.h"
#include "core/packed/packed.h"
#include "core/terrain/beach.h"

typedef HB_ARRAY(HbSquarePoint) HbSquarePoints;

typedef struct HbProximity {
    HbContext *context;
    HbSquarePoints sources, cells; /* sorted */
    uint32_t *nearest;             /* for each cell, the index of a source */
    HbSquarePoint shifts[9];       /* those of hb_world_shifts */
    int32_t shift_count;
    uint8_t *shift_of; /* for each cell, the one that brings it nearest that source */
    size_t next;
} HbProximity;

typedef struct HbNearestSource {
    HbCell cell, source; /* of sources equally near, the one that sorts first */
    double distance;     /* for cells of side 1 */
} HbNearestSource;

/* Both sets lie in the world. */
HbStatus hb_proximity_start(HbProximity *proximity, HbContext *context, const HbWrap *wrap,
                            const HbPacked *sources, const HbPacked *cells);

/* The cells come sorted, and then HB_DONE. Without sources, none come. */
HbStatus hb_proximity_next(HbProximity *proximity, HbNearestSource *found);

#endif
