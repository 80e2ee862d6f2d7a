#include "core/search/rules/sorted_cells.h"

#include "core/packed/reader.h"

size_t hb_seek_listed(const HbSortedCells *list, HbCell cell) {
    const uint64_t key = hb_cell_key(cell);
    size_t first = 0;
    for (size_t count = list->count; count > 0; count /= 2)
        first += list->items[first + count / 2].key < key ? count - count / 2 : 0;
    return first;
}

HbStatus hb_sort_cell_totals(HbContext *context, HbSortedCells *list) {
    HB_TRY(hb_sort_pairs(context, list->items, list->count));
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        HB_TRY(hb_tick(context, 1));
        if (kept == 0 || list->items[i].key != list->items[kept - 1].key)
            list->items[kept++] = list->items[i];
        else if (hb_sorted_total(list, i) < hb_sorted_total(list, kept - 1))
            list->items[kept - 1] = list->items[i];
    }
    list->count = kept;
    return HB_OK;
}

HbStatus hb_bring_into_world(HbContext *context, const HbWrap *wrap, HbCell *cell) {
    *cell = hb_wrap(wrap, *cell);
    return hb_check_cell(context, *cell);
}

HbStatus hb_sorted_cells(HbContext *context, const HbWrap *wrap, const HbPacked *cells,
                         HbSortedCells *list) {
    *list = (HbSortedCells){0};
    HbItemReader items = hb_item_reader(context, cells);
    HbItem item;
    while (hb_next_item(&items, &item)) {
        HB_TRY(hb_bring_into_world(context, wrap, &item.cell));
        HB_PUSH(context, *list, (HbPair){hb_cell_key(item.cell), hb_double_bits(item.value)});
    }
    HB_TRY(items.strips.status);
    return hb_wraps(wrap) ? hb_sort_cell_totals(context, list) : HB_OK;
}
