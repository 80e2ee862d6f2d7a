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

/* Moves ----------------------------------------------------------------------------------------
 * SQLite works out all the rows of an UPDATE before it writes any, and names each by its old cell.
 * By its turn that cell may hold another row. With OR REPLACE, the other has taken its place, and
 * must be left there. With FROM, a row comes once for each match, and may have moved already. */

typedef struct ChunkMoves {
    uint32_t left[HB_CHUNK_SIDE], entered[HB_CHUNK_SIDE];
} ChunkMoves;

static HbStatus moves_to_edit(HbStore *store, HbCell cell, ChunkMoves **moves) {
    *moves = hb_hash_get(&store->moves, hb_chunk_key(cell));
    if (*moves) return HB_OK;
    HB_TRY(HB_NEW(&store->moves_context, *moves, 1));
    return hb_hash_put(&store->moves_context, &store->moves, hb_chunk_key(cell), *moves);
}

static HbStatus note_move(HbStore *store, HbCell old_cell, HbCell new_cell) {
    ChunkMoves *from = NULL;
    ChunkMoves *to = NULL;
    HB_TRY(moves_to_edit(store, old_cell, &from));
    HB_TRY(moves_to_edit(store, new_cell, &to));
    from->left[hb_chunk_offset(old_cell.q)] |= 1U << hb_chunk_offset(old_cell.r);
    to->entered[hb_chunk_offset(new_cell.q)] |= 1U << hb_chunk_offset(new_cell.r);
    return HB_OK;
}

void hb_forget_moves(HbStore *store) {
    hb_context_close(&store->moves_context);
    store->moves = (HbHash){0};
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
    const ChunkMoves *moves = from ? hb_hash_get(&store->moves, from->key) : NULL;
    if (moves && hb_is_member(moves->left, change->old_cell)) return HB_OK;
    if (change->has_new) HB_TRY(chunk_to_edit(store, change->new_cell, &to));
    const bool stays = from && to && hb_same_cell(change->old_cell, change->new_cell);
    const bool is_taken = to && hb_is_member(to->cells, change->new_cell);
    if (is_taken && !stays && !change->replaces)
        return refuse_repeated_cell(&store->shadow, change->new_cell);
    HB_ASSERT(stays || !change->kept);
    if (from && to && !stays) HB_TRY(note_move(store, change->old_cell, change->new_cell));

    store->version++;
    store->edits.rows++;
    if (from && !stays && !(moves && hb_is_member(moves->entered, change->old_cell))) {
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
