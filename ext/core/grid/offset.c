#include "core/grid/offset.h"

#define STAGGERED_LAYOUT_NAMES                                                                     \
    [HB_ODD_R] = "odd-r", [HB_EVEN_R] = "even-r", [HB_ODD_Q] = "odd-q", [HB_EVEN_Q] = "even-q"

const char *const hb_layout_names[] = {STAGGERED_LAYOUT_NAMES, [HB_DOUBLE_WIDTH] = "double-width",
                                       [HB_DOUBLE_HEIGHT] = "double-height", NULL};
const char *const hb_staggered_layout_names[] = {STAGGERED_LAYOUT_NAMES, NULL};

HbCell hb_from_offset(HbOffset offset, HbLayout layout) {
    if (layout == HB_DOUBLE_WIDTH) return (HbCell){(offset.col - offset.row) / 2, offset.row};
    if (layout == HB_DOUBLE_HEIGHT) return (HbCell){offset.col, (offset.row - offset.col) / 2};
    if (hb_staggers_rows(layout))
        return (HbCell){offset.col - hb_stagger(offset.row, layout), offset.row};
    return (HbCell){offset.col, offset.row - hb_stagger(offset.col, layout)};
}

HbOffset hb_to_offset(HbCell cell, HbLayout layout) {
    if (layout == HB_DOUBLE_WIDTH) return (HbOffset){2 * cell.q + cell.r, cell.r};
    if (layout == HB_DOUBLE_HEIGHT) return (HbOffset){cell.q, cell.q + 2 * cell.r};
    return hb_to_staggered(cell, layout);
}
