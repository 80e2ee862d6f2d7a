/* A cell as text: Hex(q=1, r=-2). */
#ifndef HB_CORE_CELL_TEXT_H
#define HB_CORE_CELL_TEXT_H

#include "core/base/buffer.h"
#include "core/grid/cell.h"

HbStatus hb_append_cell(HbContext *context, HbBuffer *text, HbCell cell);

/* Ignores letter case, and white space between the parts. The cell may be out of range. */
HbStatus hb_parse_cell(HbContext *context, const char *text, size_t size, HbCell *cell);

#endif
