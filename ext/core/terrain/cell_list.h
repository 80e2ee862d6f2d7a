/* The cells of a map or a set as a plain sorted array, and the way to a cell's neighbours in it.
 * Everything that works on whole maps starts here, so none of it pays for a bounding box. */
#ifndef HB_CORE_CELL_LIST_H
#define HB_CORE_CELL_LIST_H

#include "core/grid/wrap.h"
#include "core/packed/cursor.h"

typedef struct HbMapCell {
    int32_t q, r;
    double value; /* 0 in a set */
} HbMapCell;

typedef HB_ARRAY(HbMapCell) HbCellList;

/* The cells whose q and r are from `low` to `high`. */
typedef struct HbCellRange {
    HbCell low, high;
} HbCellRange;

static inline HbCell hb_listed_cell(const HbMapCell *cell) {
    return (HbCell){cell->q, cell->r};
}

static inline HbCellRange hb_widen_range(HbCellRange range, int64_t margin) {
    const HbCell corner = {margin, margin};
    return (HbCellRange){hb_subtract(range.low, corner), hb_add(range.high, corner)};
}

/* Here and below, cells outside a world that wraps are left out. */
HbStatus hb_list_cells(HbContext *context, const HbWrap *wrap, const HbPacked *packed,
                       HbCellList *list);

/* Replaces the list by the cells from the cursor on that lie in `range`, which may pass the rim of
 * the coordinate range. Leaves the cursor after them. It stops at the
 * end of a strip once it has `enough`. */
HbStatus hb_list_cells_in(HbStripCursor *cursor, const HbWrap *wrap, HbCellRange range,
                          uint64_t enough, HbCellList *list);

/* The index of the first listed cell that does not sort before this one. */
size_t hb_find_listed(const HbCellList *list, HbCell cell);

/* The same by walking on from index `*at`, for cells that come sorted. True if the cell is there.
 */
static inline bool hb_advance_to_cell(const HbCellList *list, HbCell cell, size_t *at) {
    while (*at < list->count && hb_sorts_before(hb_listed_cell(&list->items[*at]), cell))
        ++*at;
    return *at < list->count && hb_same_cell(hb_listed_cell(&list->items[*at]), cell);
}

/* Where the neighbours of the cell at index i are. Those in its own column are at i - 1 and i + 1,
 * and the two in a column beside it are next to each other.
 *
 *                   q - 1       q        q + 1
 *         r - 1               dir 2      dir 1  <- east
 *         r  west -> dir 3      i        dir 0
 *         r + 1      dir 4    dir 5
 */
typedef struct HbAdjacent {
    uint32_t west, east; /* the first cells that do not sort before those marked */
} HbAdjacent;

enum {
    HB_ALL_ADJACENT = (1 << HB_DIRS) - 1
};

/* Gives the indexes of cell `index`'s neighbours by direction, across a seam too, and returns a bit
 * for each direction that has one; the other indexes mean nothing. `adjacent` is zeroed or that of
 * an earlier cell, and is moved on to this one. */
uint32_t hb_find_neighbours(const HbCellList *list, const HbWrap *wrap, uint32_t index,
                            HbAdjacent *adjacent, uint32_t neighbours[HB_DIRS]);

#endif
