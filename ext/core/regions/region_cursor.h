/* Reads labelled cells one by one. */
#ifndef HB_CORE_REGION_CURSOR_H
#define HB_CORE_REGION_CURSOR_H

#include "core/regions/labeller.h"

typedef struct HbColumnPiece {
    uint32_t piece;
    int32_t q;
} HbColumnPiece;

typedef struct HbRegionCursor {
    HbRegions regions;
    const HbPieceColumn *column;
    HbColumnPiece *by_label; /* NULL in sorted order; like the pieces, from index 1 */
    size_t next;
    int32_t offset; /* of the next cell in its piece */
} HbRegionCursor;

/* Gives the cells in sorted order. */
static inline HbRegionCursor hb_region_cursor(const HbRegions *regions) {
    return (HbRegionCursor){.regions = *regions, .column = regions->columns.items, .next = 1};
}

/* Makes a new cursor give them region by region instead, sorted within each. */
HbStatus hb_order_by_label(HbContext *context, HbRegionCursor *cursor, bool descending);

/* Where a piece ends is hard to predict, so this does not branch on it. */
static inline bool hb_next_region_cell(HbRegionCursor *cursor, HbCell *cell, uint32_t *label) {
    const size_t next = cursor->next;
    if (next == cursor->regions.pieces.count) return false;
    if (next == cursor->column->end) cursor->column++;
    const HbColumnPiece found = cursor->by_label
                                    ? cursor->by_label[next]
                                    : (HbColumnPiece){(uint32_t)next, cursor->column->q};
    const HbRowSpan span = cursor->regions.pieces.items[found.piece];
    *cell = (HbCell){found.q, span.first + cursor->offset};
    *label = cursor->regions.labels.items[found.piece];
    const bool is_last = cell->r == span.last;
    cursor->next += is_last;
    cursor->offset = (cursor->offset + 1) * !is_last;
    return true;
}

#endif
