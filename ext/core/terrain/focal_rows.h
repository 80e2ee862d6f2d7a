/* hex_focal's sums where a disk reaches round the world and meets itself. */
#ifndef HB_CORE_FOCAL_ROWS_H
#define HB_CORE_FOCAL_ROWS_H

#include "core/terrain/focal_batch.h"

/* On a cylinder or a torus. A world that is a disk is itself the largest neighbourhood. */
static inline bool hb_disk_meets_itself(const HbWrap *wrap, int64_t radius) {
    return (wrap->cols && 2 * radius >= wrap->cols) || (wrap->rows && 2 * radius >= wrap->rows);
}

typedef struct HbFocalRows HbFocalRows;

HbStatus hb_focal_rows_start(HbFocalRows **rows, HbContext *context, const HbWrap *wrap,
                             const HbPacked *map);

/* Sets the batch's results. It may pass over all the values, so batches should be large. */
HbStatus hb_focal_by_rows(HbFocalRows *rows, HbFocalBatch *batch);

#endif
