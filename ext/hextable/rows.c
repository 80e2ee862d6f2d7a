#include "hextable/rows.h"

#include "core/base/short_text.h"

#include <inttypes.h>

static HbStatus start_editing_chunk(HbStore *store, int64_t key, HbEditedChunk **edited) {
    HbRecord record;
    HbChunk cells;
    HB_TRY(hb_read_record(&store->shadow, hb_chunk_id(HB_CELL_LAYER, key), &record));
    HB_TRY(hb_record_chunk(&store->shadow, &record, &cells, NULL));
    return hb_add_edited_chunk(&store->edits, key, cells.map.members, store->declaration.count,
                               edited);
}

/* With room for a row to leave and one to arrive, so that neither can fail half way. */
static HbStatus chunk_to_edit(HbStore *store, HbCell cell, HbEditedChunk **found) {
    HbEdits *edits = &store->edits;
    HbEditedChunk *edited = hb_edited_chunk(edits, hb_chunk_key(cell));
    if (!edited) HB_TRY(start_editing_chunk(store, hb_chunk_key(cell), &edited));
    for (int32_t i = 0; i < store->declaration.count; i++)
        HB_TRY(HB_RESERVE(&edits->context, edited->columns[i], edited->columns[i].count + 2));
    *found = edits->latest = edited;
    return HB_OK;
}

static void edit_value(HbStore *store, HbEditedChunk *edited, int32_t column, HbCell cell,
                       double value) {
    HbEdits *edits = &store->edits;
    HbEditList *list = &edited->columns[column];
    list->items[list->count++] = (HbEdit){value, hb_chunk_position(cell)};
    if (list->count > edits->longest_list) edits->longest_list = list->count;
    if (column + 1 != store->declaration.cost_layer || isnan(value)) return;
    if (!edits->sets_costs || value < edits->least_cost) edits->least_cost = value;
    edits->sets_costs = true;
}

static void toggle_cell(HbStore *store, HbEditedChunk *edited, HbCell cell) {
    store->edits.cells_added += hb_is_member(edited->cells, cell) ? -1 : 1;
    edited->cells[hb_chunk_offset(cell.q)] ^= 1U << hb_chunk_offset(cell.r);
}

static HbStatus find_current_value(HbStore *store, const HbEditedChunk *edited, int32_t column,
                                   HbCell cell, double *value) {
    const HbEditList *list = &edited->columns[column];
    for (size_t i = list->count; i-- > 0;) {
        *value = list->items[i].value;
        if (list->items[i].position == hb_chunk_position(cell)) return HB_OK;
    }
    HbRecord record;
    HbChunk chunk;
    uint8_t values[8 * HB_CHUNK_CELLS];
    HB_TRY(hb_read_record(&store->shadow, hb_chunk_id(column + 1, edited->key), &record));
    HB_TRY(hb_record_chunk(&store->shadow, &record, &chunk, values));
    *value = hb_chunk_value(&chunk, cell);
    return HB_OK;
}

/* A row that moves takes its values along. */
static HbStatus fetch_kept_values(HbStore *store, const HbEditedChunk *from, HbRowChange *change) {
    for (; change->kept; change->kept &= change->kept - 1) {
        const int32_t column = hb_lowest_bit(change->kept);
        HB_TRY(find_current_value(store, from, column, change->old_cell, &change->values[column]));
    }
    return HB_OK;
}

static HbStatus refuse_repeated_cell(HbShadow *shadow, HbCell cell) {
    return HB_FAIL_WITH(shadow, SQLITE_CONSTRAINT_PRIMARYKEY,
                        "%s already has the cell (%" PRId64 ", %" PRId64 ")",
                        hb_quoted(shadow->name, strlen(shadow->name)).text, cell.q, cell.r);
}

HbStatus hb_change_row(HbStore *store, HbRowChange *change) {
    HbEditedChunk *from = NULL;
    HbEditedChunk *to = NULL;
    if (change->has_old) HB_TRY(chunk_to_edit(store, change->old_cell, &from));
    if (from && !hb_is_member(from->cells, change->old_cell)) return HB_OK;
    if (change->has_new) HB_TRY(chunk_to_edit(store, change->new_cell, &to));
    const bool stays = from && to && hb_same_cell(change->old_cell, change->new_cell);
    const bool is_taken = to && hb_is_member(to->cells, change->new_cell);
    if (is_taken && !stays && !change->replaces)
        return refuse_repeated_cell(&store->shadow, change->new_cell);
    if (from && !stays) HB_TRY(fetch_kept_values(store, from, change));

    store->version++;
    if (from && !stays) {
        toggle_cell(store, from, change->old_cell);
        for (int32_t i = 0; i < store->declaration.count; i++)
            edit_value(store, from, i, change->old_cell, NAN);
    }
    if (!to) return HB_OK;
    if (!is_taken) toggle_cell(store, to, change->new_cell);
    for (int32_t i = 0; i < store->declaration.count; i++)
        if (!(change->kept >> i & 1) && (is_taken || !isnan(change->values[i])))
            edit_value(store, to, i, change->new_cell, change->values[i]);
    return HB_OK;
}
