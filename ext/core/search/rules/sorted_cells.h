/* A sorted list of cells, each with a number: the sources, goals or link ends of a search. */
#ifndef HB_CORE_SORTED_CELLS_H
#define HB_CORE_SORTED_CELLS_H

#include "core/base/sort.h"
#include "core/grid/wrap.h"
#include "core/packed/packed.h"

/* Each key is an hb_cell_key. */
typedef HbPairs HbSortedCells;

static inline uint64_t hb_cell_key(HbCell cell) {
    return hb_sort_key(hb_cell_id(cell));
}

static inline HbCell hb_sorted_cell(const HbSortedCells *list, size_t index) {
    return hb_id_cell(hb_key_number(list->items[index].key));
}

/* The number of an entry that holds a double's bits. */
static inline double hb_sorted_total(const HbSortedCells *list, size_t index) {
    return hb_bits_double(list->items[index].value);
}

static inline bool hb_lists_at(const HbSortedCells *list, size_t index, HbCell cell) {
    return index < list->count && list->items[index].key == hb_cell_key(cell);
}

/* A list of just this cell, with a total of 0, that is kept in `room`. */
static inline HbSortedCells hb_only_cell(HbCell cell, HbPair *room) {
    *room = (HbPair){hb_cell_key(cell), hb_double_bits(0)};
    return (HbSortedCells){.items = room, .count = 1};
}

/* The index of the first entry that does not sort before the cell. */
size_t hb_seek_listed(const HbSortedCells *list, HbCell cell);

static inline bool hb_is_listed(const HbSortedCells *list, HbCell cell) {
    const uint64_t key = hb_cell_key(cell);
    if (!list->count || key < list->items[0].key || key > list->items[list->count - 1].key)
        return false;
    return hb_lists_at(list, hb_seek_listed(list, cell), cell);
}

/* Sorts entries that hold totals, and keeps each cell's lowest. */
HbStatus hb_sort_cell_totals(HbContext *context, HbSortedCells *list);

/* The cell's copy in the world; an error if that is outside the coordinate range. */
HbStatus hb_bring_into_world(HbContext *context, const HbWrap *wrap, HbCell *cell);

/* The cells of a set or map, brought into the world. Each one's total is its value, or 0. */
HbStatus hb_sorted_cells(HbContext *context, const HbWrap *wrap, const HbPacked *cells,
                         HbSortedCells *list);

#endif
