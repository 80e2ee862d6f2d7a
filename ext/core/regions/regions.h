/* Connected parts, floods and enclosures. Beyond the coordinate range lies open ground, so the
 * rim is a way out. `walls` may be NULL. */
#ifndef HB_CORE_REGIONS_H
#define HB_CORE_REGIONS_H

#include "core/packed/view.h"
#include "core/packed/wrapped.h"
#include "core/regions/labeller.h"

/* Work follows the cells, however many walls lie elsewhere. */
HbStatus hb_find_regions(HbContext *context, const HbPacked *cells, HbSource *walls,
                         HbRegions *regions);

/* The cells of the window that a walk reaches from any cell not in it, blocked or not. Work
 * follows the window, however much is blocked or walled elsewhere. */
HbStatus hb_flood_outside(HbContext *context, HbSource *blocked, const HbPacked *window,
                          HbSource *walls, HbPacked *flooded);

/* The free cells with no way out. `blocked` may be NULL. */
HbStatus hb_enclosed(HbContext *context, const HbPacked *blocked, const HbPacked *walls,
                     HbPacked *enclosed);

/* Across the seams ----------------------------------------------------------------------------- */

/* Connected parts on a world that wraps. They are found on the plane, and then joined across the
 * seams. */

/* hb_find_regions of those cells that are in the world, which need not wrap. */
HbStatus hb_find_world_regions(HbContext *context, const HbWrap *wrap, const HbPacked *cells,
                               HbSource *walls, HbRegions *regions);

/* Reading the cells ---------------------------------------------------------------------------- */

typedef struct HbColumnPiece {
    uint32_t piece;
    int32_t q;
} HbColumnPiece;

/* Reads labelled cells one by one. */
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
