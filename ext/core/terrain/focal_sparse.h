/* hex_focal's sums for cells that lie anyhow, in O(n log n). focal.h explains the method. */
#ifndef HB_CORE_FOCAL_SPARSE_H
#define HB_CORE_FOCAL_SPARSE_H

#include "core/base/sort.h"
#include "core/terrain/focal_batch.h"

/* Working memory, kept from batch to batch. Zeroed at first. */
typedef struct HbSparseFocal {
    HbPairs values, centres; /* a u and an index in the batch, sorted */
    /* The rest is for one block. */
    HbPairs values_by_v, centres_by_v; /* a v and a place in the block, sorted */
    HB_ARRAY(uint32_t) leaves;         /* of each value */
    HB_ARRAY(HbIndexRange) spans;      /* the leaves that each centre's rhombus covers */
    HbSummaries parts;                 /* what it has in the block */
    HbSummaries tree;            /* node n joins nodes 2 n and 2 n + 1; the leaves come last */
    uint32_t leaf_count, levels; /* no span needs a node above the lowest `levels` */
} HbSparseFocal;

/* Joins the batch's values to its results. */
HbStatus hb_sparse_focal(HbSparseFocal *sparse, HbFocalBatch *batch);

#endif
