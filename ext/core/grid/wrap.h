/* Worlds that wrap: a cylinder or torus of offset cells, or a disk that tiles the plane. */
#ifndef HB_CORE_WRAP_H
#define HB_CORE_WRAP_H

#include "core/grid/offset.h"

/* Zeroed, the world does not wrap. It has `cols`, `rows` or both, or else a `radius`. */
typedef struct HbWrap {
    int64_t cols, rows; /* 0, or 3 to HB_COORD_MAX; even where the layout staggers them */
    HbLayout layout;    /* one of the four odd and even ones */
    int64_t radius;     /* 0 to HB_COORD_MAX */
} HbWrap;

static inline bool hb_wraps(const HbWrap *wrap) {
    return wrap->cols || wrap->rows || wrap->radius;
}

#endif
