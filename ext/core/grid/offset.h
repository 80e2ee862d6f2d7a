/* Offset and doubled coordinates. */
#ifndef HB_CORE_OFFSET_H
#define HB_CORE_OFFSET_H

#include "core/grid/cell.h"

typedef enum HbLayout {
    HB_ODD_R,
    HB_EVEN_R,
    HB_ODD_Q,
    HB_EVEN_Q,
    HB_DOUBLE_WIDTH,
    HB_DOUBLE_HEIGHT
} HbLayout;

/* Indexed by HbLayout, and ended by NULL. */
extern const char *const hb_layout_names[];

/* The same for just the four odd and even layouts. */
extern const char *const hb_staggered_layout_names[];

typedef struct HbOffset {
    int64_t col, row;
} HbOffset;

/* One of the four odd and even layouts. */
static inline bool hb_is_staggered(HbLayout layout) {
    return layout != HB_DOUBLE_WIDTH && layout != HB_DOUBLE_HEIGHT;
}

/* Whether every other row is shifted, as in odd-r and even-r. */
static inline bool hb_staggers_rows(HbLayout layout) {
    return layout == HB_ODD_R || layout == HB_EVEN_R;
}

/* How far the cells of this row, or column, are shifted from their axial coordinate. */
static inline int64_t hb_stagger(int64_t line, HbLayout layout) {
    const int64_t odd = (int64_t)((uint64_t)line & 1);
    return (layout == HB_ODD_R || layout == HB_ODD_Q ? line - odd : line + odd) / 2;
}

/* hb_to_offset for the four odd and even layouts. */
static inline HbOffset hb_to_staggered(HbCell cell, HbLayout layout) {
    HB_ASSERT(hb_is_staggered(layout));
    if (hb_staggers_rows(layout)) return (HbOffset){cell.q + hb_stagger(cell.r, layout), cell.r};
    return (HbOffset){cell.q, cell.r + hb_stagger(cell.q, layout)};
}

/* In a doubled layout, col + row is even. */
HbCell hb_from_offset(HbOffset offset, HbLayout layout);
HbOffset hb_to_offset(HbCell cell, HbLayout layout);

#endif
