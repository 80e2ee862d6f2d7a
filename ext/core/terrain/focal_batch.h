/* The share of hex_focal's work that is in memory at one time. focal.h explains the method. */
#ifndef HB_CORE_FOCAL_BATCH_H
#define HB_CORE_FOCAL_BATCH_H

#include "core/terrain/cell_list.h"
#include "core/terrain/summary.h"

typedef struct HbFocalBatch {
    HbContext *context;
    int64_t radius;
    HbCellList centres;  /* not empty */
    HbCellRange bounds;  /* of the centres */
    HbCellList values;   /* some or all of the map's cells that are near the bounds in q and r */
    HbSummaries results; /* one for each centre, empty at first */
} HbFocalBatch;

/* From `first` up to but not including `end`. */
typedef struct HbIndexRange {
    uint32_t first, end;
} HbIndexRange;

/* A batch spans at most this many columns: enough that the margin of `radius` columns on each side,
 * which is read again for the next batch, is the smaller part of the work. */
static inline int64_t hb_focal_span(int64_t radius) {
    return hb_max(96, 4 * radius);
}

#endif
