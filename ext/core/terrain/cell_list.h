/* The cells of a map or a set as a plain sorted array, and the way to a cell's neighbours in it.
 * Everything that works on whole maps starts here, so none of it pays for a bounding box. */
#ifndef HB_CORE_CELL_LIST_H
#define HB_CORE_CELL_LIST_H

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

HbStatus hb_list_cells(HbContext *context, const HbPacked *packed, HbCellList *list);

/* Replaces the list by the cells from the cursor on that lie in `range`, which may pass the rim of
 * the coordinate range but holds some cell within it. Leaves the cursor after them. It stops at the
 * end of a strip once it has `enough`. */
HbStatus hb_list_cells_in(HbStripCursor *cursor, HbCellRange range, uint64_t enough,
                          HbCellList *list);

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

/* Moves `adjacent`, which is zeroed or that of an earlier cell, on to cell `index`. Returns a bit
 * for each direction in which the list has a neighbour. */
uint32_t hb_find_adjacent(const HbCellList *list, uint32_t index, HbAdjacent *adjacent);

/* The neighbours' indexes by direction, which mean something only where `dirs` has a bit. */
static inline void hb_adjacent_indexes(uint32_t index, HbAdjacent adjacent, uint32_t dirs,
                                       uint32_t indexes[HB_DIRS]) {
    indexes[0] = adjacent.east + (dirs >> 1 & 1);
    indexes[1] = adjacent.east;
    indexes[2] = index - 1;
    indexes[3] = adjacent.west;
    indexes[4] = adjacent.west + (dirs >> 3 & 1);
    indexes[5] = index + 1;
}

#endif
