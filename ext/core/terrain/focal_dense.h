/* hex_focal's sums for centres that lie close together. focal.h explains the method. */
#ifndef HB_CORE_FOCAL_DENSE_H
#define HB_CORE_FOCAL_DENSE_H

#include "core/terrain/focal_batch.h"

/* Working memory, kept from batch to batch. Zeroed at first. */
typedef struct HbDenseFocal {
    HbSummaries values, lines, rhombi, running;
    HB_ARRAY(HbIndexRange) columns;
} HbDenseFocal;

/* Whether the batch fills enough of its bounds for arrays to be the quicker way, and they fit in
 * the memory budget. */
bool hb_suits_dense_focal(const HbFocalBatch *batch);

/* Joins the batch's values to its results. */
HbStatus hb_dense_focal(HbDenseFocal *dense, HbFocalBatch *batch);

#endif
