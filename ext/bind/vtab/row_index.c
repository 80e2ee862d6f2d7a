#include "bind/vtab/row_index.h"

#include "bind/call/columns.h"
#include "bind/call/field.h"

static bool same_field(HbField a, HbField b) {
    if (a.type != b.type) return false;
    if (a.type < HB_FIELD_TEXT) return a.type == HB_FIELD_NULL || a.integer == b.integer;
    return a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}

HbStatus hb_note_arguments(HbRowIndex *index, const HbField *arguments, int32_t count,
                           bool *repeated) {
    *repeated = index->has_arguments;
    for (int32_t i = 0; i < count && *repeated; i++)
        *repeated = same_field(index->arguments[i], arguments[i]);
    if (*repeated) return HB_OK;

    hb_context_close(&index->context);
    *index = (HbRowIndex){.context = index->context};
    for (int32_t i = 0; i < count; i++) {
        index->arguments[i] = arguments[i];
        HB_TRY(hb_copy_field(&index->context, &index->arguments[i]));
    }
    index->has_arguments = true;
    return HB_OK;
}

static HbStatus index_row(HbRowIndex *index, HbField *row) {
    HbContext *context = &index->context;
    const HbCell cell = {row[0].integer, row[1].integer};
    HB_PUSH(context, index->cells, (HbPair){hb_sort_key(hb_cell_id(cell)), index->cells.count});
    for (size_t i = 0; i < index->width; i++) {
        HB_TRY(hb_copy_field(context, &row[i]));
        HB_PUSH(context, index->fields, row[i]);
    }
    return hb_tick(context, 4);
}

HbStatus hb_build_row_index(HbRowIndex *index, HbCall *call) {
    index->width = (size_t)hb_column_count(call->function);
    HbField row[HB_MAX_COLUMNS];
    while (call->next_row) {
        const HbStatus status = call->next_row(call->state, row);
        if (status == HB_DONE) break;
        HB_TRY(status);
        HB_TRY(index_row(index, row));
        index->is_too_large = index->context.bytes > hb_memory_budget(&index->context) / 4;
        if (!index->is_too_large) continue;
        hb_free(&index->context, index->fields.items);
        hb_free(&index->context, index->cells.items);
        return HB_OK;
    }
    HB_TRY(hb_sort_pairs(&index->context, index->cells.items, index->cells.count));
    index->is_built = true;
    return HB_OK;
}

void hb_seek_cell(HbRowIndex *index, HbCell cell) {
    index->next = index->end = 0;
    if (!hb_in_range(cell)) return;
    const uint64_t key = hb_sort_key(hb_cell_id(cell));
    for (size_t high = index->cells.count; index->next < high;) {
        const size_t middle = index->next + (high - index->next) / 2;
        if (index->cells.items[middle].key < key)
            index->next = middle + 1;
        else
            high = middle;
    }
    index->end = index->next;
    while (index->end < index->cells.count && index->cells.items[index->end].key == key)
        index->end++;
}

HbStatus hb_next_indexed_row(HbRowIndex *index, HbField *row, uint64_t *number) {
    if (index->next == index->end) return HB_DONE;
    const size_t place = (size_t)index->cells.items[index->next++].value;
    memcpy(row, index->fields.items + place * index->width, index->width * sizeof *row);
    *number = place + 1;
    return HB_OK;
}
