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

/* Arrivals -------------------------------------------------------------------------------------
 * SQLite works out all the rows of an UPDATE before it writes any. With OR REPLACE, one may arrive
 * in the cell of another that has yet to move. That one must then leave the cell alone. */

static HbStatus note_arrival(HbStore *store, HbCell cell) {
    uint32_t *cells = hb_hash_get(&store->arrivals, hb_chunk_key(cell));
    if (!cells) {
        HB_TRY(HB_NEW(&store->arrivals_context, cells, HB_CHUNK_SIDE));
        HB_TRY(hb_hash_put(&store->arrivals_context, &store->arrivals, hb_chunk_key(cell), cells));
    }
    cells[hb_chunk_offset(cell.q)] |= 1U << hb_chunk_offset(cell.r);
    return HB_OK;
}

static bool has_arrival(const HbStore *store, HbCell cell) {
    const uint32_t *cells = hb_hash_get(&store->arrivals, hb_chunk_key(cell));
    return cells && hb_is_member(cells, cell);
}

void hb_forget_arrivals(HbStore *store) {
    hb_context_close(&store->arrivals_context);
    store->arrivals = (HbHash){0};
}

/* Changes -------------------------------------------------------------------------------------- */

static HbStatus refuse_repeated_cell(HbShadow *shadow, HbCell cell) {
    return HB_FAIL_WITH(shadow, SQLITE_CONSTRAINT_PRIMARYKEY,
                        "%s already has the cell (%" PRId64 ", %" PRId64 ")",
                        hb_quoted(shadow->name, strlen(shadow->name)).text, cell.q, cell.r);
}

HbStatus hb_change_row(HbStore *store, const HbRowChange *change) {
    HbEditedChunk *from = NULL;
    HbEditedChunk *to = NULL;
    if (change->has_old) HB_TRY(chunk_to_edit(store, change->old_cell, &from));
    if (from && !hb_is_member(from->cells, change->old_cell)) return HB_OK;
    if (change->has_new) HB_TRY(chunk_to_edit(store, change->new_cell, &to));
    const bool stays = from && to && hb_same_cell(change->old_cell, change->new_cell);
    const bool is_taken = to && hb_is_member(to->cells, change->new_cell);
    if (is_taken && !stays && !change->replaces)
        return refuse_repeated_cell(&store->shadow, change->new_cell);
    HB_ASSERT(stays || !change->kept);
    if (from && is_taken && !stays) HB_TRY(note_arrival(store, change->new_cell));

    store->version++;
    store->edits.rows++;
    if (from && !stays && !(to && has_arrival(store, change->old_cell))) {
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
