#include "core/grid/offset.h"

const char *const hb_layout_names[] = {"odd-r",        "even-r",        "odd-q", "even-q",
                                       "double-width", "double-height", NULL};

/* How far the cells of this row, or column, are shifted from their axial place. */
static int64_t stagger(int64_t line, HbLayout layout) {
    return layout == HB_ODD_R || layout == HB_ODD_Q ? hb_floor_div(line, 2) : hb_ceil_div(line, 2);
}

HbCell hb_from_offset(HbOffset offset, HbLayout layout) {
    if (layout == HB_DOUBLE_WIDTH) return (HbCell){(offset.col - offset.row) / 2, offset.row};
    if (layout == HB_DOUBLE_HEIGHT) return (HbCell){offset.col, (offset.row - offset.col) / 2};
    if (layout <= HB_EVEN_R) return (HbCell){offset.col - stagger(offset.row, layout), offset.row};
    return (HbCell){offset.col, offset.row - stagger(offset.col, layout)};
}

HbOffset hb_to_offset(HbCell cell, HbLayout layout) {
    if (layout == HB_DOUBLE_WIDTH) return (HbOffset){2 * cell.q + cell.r, cell.r};
    if (layout == HB_DOUBLE_HEIGHT) return (HbOffset){cell.q, cell.q + 2 * cell.r};
    if (layout <= HB_EVEN_R) return (HbOffset){cell.q + stagger(cell.r, layout), cell.r};
    return (HbOffset){cell.q, cell.r + stagger(cell.q, layout)};
}
