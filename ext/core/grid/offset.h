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

typedef struct HbOffset {
    int64_t col, row;
} HbOffset;

/* In a doubled layout, col + row is even. */
HbCell hb_from_offset(HbOffset offset, HbLayout layout);
HbOffset hb_to_offset(HbCell cell, HbLayout layout);

#endif
