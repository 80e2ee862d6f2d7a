/* Shapes whose sides run along q and r from a corner. Sizes are any from 0 up. */
#ifndef HB_CORE_PARALLELOGRAM_H
#define HB_CORE_PARALLELOGRAM_H

#include "core/packed/packed.h"

HbStatus hb_parallelogram(HbContext *context, HbCell corner, int64_t width, int64_t height,
                          HbPacked *set);

/* The half of a parallelogram of `side` by `side` that holds the corner, with the diagonal. */
HbStatus hb_triangle(HbContext *context, HbCell corner, int64_t side, HbPacked *set);

#endif
