#include "core/grid/offset.h"

const char *const hb_layout_names[] = {"odd-r",        "even-r",        "odd-q", "even-q",
                                       "double-width", "double-height", NULL};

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
