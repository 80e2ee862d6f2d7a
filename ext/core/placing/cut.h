/* Joining footprints, and cutting one outline around them all. */
#ifndef HB_CORE_CUT_H
#define HB_CORE_CUT_H

#include "core/packed/builder.h"

typedef struct HbCut {
    HbContext *context;
    HbBuilder materials; /* a map of the lowest material that holds each cell */
} HbCut;

void hb_cut_start(HbCut *cut, HbContext *context);
HbStatus hb_cut_add(HbCut *cut, const HbPacked *footprint, int64_t material);

/* The edges with a footprint on just one side, each of the material on that side. */
HbStatus hb_cut_finish(HbCut *cut, HbPacked *outline);

/* How many of the edges have a cell of `a` on one side and a cell of `b` on the other. */
HbStatus hb_count_shared(HbContext *context, const HbPacked *a, const HbPacked *b,
                         const HbPacked *edges, int64_t *count);

#endif
