#include "core/terrain/cell_list.h"

static HbStatus list_strip(const HbStripCursor *cursor, const HbWrap *wrap, HbCellRange range,
                           HbCellList *list) {
    HbContext *context = cursor->reader.context;
    const HbStrip *strip = &cursor->strip;
    int64_t first = 0, last = 0;
    hb_world_rows(wrap, strip->q, &first, &last);
    first = hb_max(hb_max(first, range.low.r), strip->r);
    last = hb_min(hb_min(last, range.high.r), strip->r + HB_STRIP_CELLS - 1);
    uint64_t wanted = first <= last ? strip->bits & hb_strip_rows(strip->r, first, last) : 0;
    if (!wanted) return HB_OK;

    const bool has_values = cursor->reader.packed.kind == HB_MAP;
    const int32_t count = hb_bit_count(wanted);
    HB_TRY(HB_RESERVE(context, *list, list->count + (size_t)count));
    double values[HB_STRIP_CELLS];
    if (has_values) hb_strip_values(strip, wanted, values);
    HbMapCell *cell = list->items + list->count;
    for (; wanted; wanted &= wanted - 1) {
        const int32_t bit = hb_lowest_bit(wanted);
        *cell++ = (HbMapCell){strip->q, strip->r + bit, has_values ? values[bit] : 0};
    }
    list->count += (size_t)count;
    return hb_tick(context, count);
}

HbStatus hb_list_cells(HbContext *context, const HbWrap *wrap, const HbPacked *packed,
                       HbCellList *list) {
    HbStripCursor cursor;
    HB_TRY(hb_cursor_start(&cursor, context, packed));
    *list = (HbCellList){0};
    HB_TRY(HB_RESERVE(context, *list, (uint64_t)packed->count));
    return hb_list_cells_in(&cursor, wrap, hb_widen_range((HbCellRange){0}, HB_COORD_MAX),
                            UINT64_MAX, list);
}

HbStatus hb_list_cells_in(HbStripCursor *cursor, const HbWrap *wrap, HbCellRange range,
                          uint64_t enough, HbCellList *list) {
    const HbStrip *strip = &cursor->strip;
    const int64_t first_row = hb_max(range.low.r, -HB_COORD_MAX);
    list->count = 0;
    if (range.low.q > HB_COORD_MAX || first_row > HB_COORD_MAX) return HB_OK;
    while (cursor->key != HB_KEY_END && strip->q <= range.high.q && list->count < enough) {
        if (strip->q < range.low.q || strip->r + HB_STRIP_CELLS <= first_row) {
            const int64_t q = hb_max(strip->q, range.low.q);
            HB_TRY(hb_cursor_seek(cursor, hb_strip_key(HB_SET, q, first_row, 0)));
        } else if (strip->r > range.high.r) {
            HB_TRY(hb_cursor_seek(cursor, hb_strip_key(HB_SET, strip->q + 1, first_row, 0)));
        } else {
            HB_TRY(list_strip(cursor, wrap, range, list));
            HB_TRY(hb_cursor_next(cursor));
        }
    }
    return HB_OK;
}

size_t hb_find_listed(const HbCellList *list, HbCell cell) {
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (hb_sorts_before(hb_listed_cell(&list->items[middle]), cell))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Past the end of the list, an id above all. */
static inline int64_t listed_id(const HbCellList *list, uint32_t index) {
    return index < list->count ? hb_cell_id(hb_listed_cell(&list->items[index])) : INT64_MAX;
}

/* Moves `at` on to the cell with this id. Bit 0 says that it is listed, bit 1 that the next is. */
static inline uint32_t find_listed_pair(const HbCellList *list, int64_t id, uint32_t *at) {
    while (listed_id(list, *at) < id)
        ++*at;
    const uint32_t has_first = listed_id(list, *at) == id;
    return has_first | (uint32_t)(listed_id(list, *at + has_first) == id + 1) << 1;
}

static uint32_t find_across_seams(const HbCellList *list, const HbWrap *wrap, uint32_t index,
                                  uint32_t neighbours[HB_DIRS]) {
    uint32_t dirs = 0;
    for (int32_t dir = 0; dir < HB_DIRS; dir++) {
        const HbCell next = hb_neighbour(hb_listed_cell(&list->items[index]), dir);
        if (hb_in_world(wrap, next)) continue;
        const HbCell wrapped = hb_wrap_from_outside(wrap, next);
        neighbours[dir] = (uint32_t)hb_find_listed(list, wrapped);
        dirs |= (uint32_t)(listed_id(list, neighbours[dir]) == hb_cell_id(wrapped)) << dir;
    }
    return dirs;
}

uint32_t hb_find_neighbours(const HbCellList *list, const HbWrap *wrap, uint32_t index,
                            HbAdjacent *adjacent, uint32_t neighbours[HB_DIRS]) {
    HB_ASSERT(index < list->count);
    const int64_t id = listed_id(list, index);
    const uint32_t east = find_listed_pair(list, id + HB_ID_STRIDE - 1, &adjacent->east);
    const uint32_t west = find_listed_pair(list, id - HB_ID_STRIDE, &adjacent->west);
    const uint32_t above = index > 0 && listed_id(list, index - 1) == id - 1;
    const uint32_t below = listed_id(list, index + 1) == id + 1;
    const uint32_t dirs = east >> 1 | (east & 1) << 1 | above << 2 | west << 3 | below << 5;
    neighbours[0] = adjacent->east + (east & 1);
    neighbours[1] = adjacent->east;
    neighbours[2] = index - 1;
    neighbours[3] = adjacent->west;
    neighbours[4] = adjacent->west + (west & 1);
    neighbours[5] = index + 1;
    if (dirs == HB_ALL_ADJACENT || !hb_wraps(wrap)) return dirs;
    return dirs | find_across_seams(list, wrap, index, neighbours);
}
