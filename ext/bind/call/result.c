/* A function's result, as a value in an expression or as rows in FROM. */
#include "bind/call/columns.h"
#include "bind/call/connection.h"
#include "core/packed/reader.h"

HbStatus hb_return_real(HbCall *call, double value) {
    if (!isfinite(value)) return HB_FAIL(&call->context, "the result is too large for a REAL");
    return hb_return(call, hb_real_field(value));
}

static HbStatus return_bytes(HbCall *call, HbFieldType type, const void *bytes, size_t size) {
    const int longest = sqlite3_limit(hb_connection(call)->db, SQLITE_LIMIT_LENGTH, -1);
    if (size > (size_t)longest)
        return HB_FAIL_LIMIT(&call->context, "the result is over SQLite's limit of %d bytes",
                             longest);
    return hb_return(call, (HbField){.type = type, .size = (uint32_t)size, .bytes = bytes});
}

HbStatus hb_return_text(HbCall *call, const HbBuffer *text) {
    return return_bytes(call, HB_FIELD_TEXT, text->items, text->count);
}

HbStatus hb_return_blob(HbCall *call, const void *bytes, size_t size) {
    return return_bytes(call, HB_FIELD_BLOB, bytes, size);
}

typedef struct StoredRows {
    HB_ARRAY(HbField) fields;
    size_t width, next;
} StoredRows;

static HbStatus next_stored_row(void *state, HbField *row) {
    StoredRows *rows = state;
    if (rows->next == rows->fields.count) return HB_DONE;
    memcpy(row, rows->fields.items + rows->next, rows->width * sizeof *row);
    rows->next += rows->width;
    return HB_OK;
}

HbStatus hb_add_row(HbCall *call, const HbField *row) {
    StoredRows *rows = call->state;
    if (!rows) {
        HB_TRY(HB_NEW(&call->context, rows, 1));
        rows->width = (size_t)hb_column_count(call->function);
        HB_TRY(hb_return_rows(call, next_stored_row, rows));
    }
    HB_TRY(HB_RESERVE(&call->context, rows->fields, rows->fields.count + rows->width));
    memcpy(rows->fields.items + rows->fields.count, row, rows->width * sizeof *row);
    rows->fields.count += rows->width;
    return HB_OK;
}

HbStatus hb_return_cell(HbCall *call, HbCell cell) {
    HB_TRY(hb_check_cell(&call->context, cell));
    if (!call->in_from) return hb_return_integer(call, hb_cell_id(cell));
    return hb_add_row(call, (HbField[]){hb_integer_field(cell.q), hb_integer_field(cell.r)});
}

static HbStatus next_set_row(void *state, HbField *row) {
    HbRunReader *cells = state;
    HbStrip *strip = &cells->strip;
    if (!strip->bits && !hb_next_strip(&cells->strips, strip))
        return cells->strips.status == HB_OK ? HB_DONE : cells->strips.status;
    row[0] = hb_integer_field(strip->q);
    row[1] = hb_integer_field(strip->r + hb_lowest_bit(strip->bits));
    strip->bits &= strip->bits - 1;
    return HB_OK;
}

static HbStatus next_item_row(void *state, HbField *row) {
    HbItemReader *items = state;
    HbItem item;
    if (!hb_next_item(items, &item))
        return items->strips.status == HB_OK ? HB_DONE : items->strips.status;
    const HbKind kind = items->strips.packed.kind;
    *row++ = hb_integer_field(item.cell.q);
    *row++ = hb_integer_field(item.cell.r);
    if (kind != HB_MAP) *row++ = hb_integer_field(item.dir);
    *row = kind == HB_EDGES ? hb_integer_field((int64_t)item.value) : hb_real_field(item.value);
    return HB_OK;
}

HbStatus hb_return_packed(HbCall *call, const HbPacked *packed) {
    if (!call->in_from) return hb_return_blob(call, packed->bytes, packed->size);
    if (packed->kind == HB_SET) {
        HbRunReader *cells = NULL;
        HB_TRY(HB_NEW(&call->context, cells, 1));
        *cells = hb_run_reader(&call->context, packed);
        return hb_return_rows(call, next_set_row, cells);
    }
    HbItemReader *items = NULL;
    HB_TRY(HB_NEW(&call->context, items, 1));
    *items = hb_item_reader(&call->context, packed);
    return hb_return_rows(call, next_item_row, items);
}

void hb_result_text_column(sqlite3_context *sql, const HbField *text, const HbFunction *function,
                           int32_t column) {
    hb_result_field(sql, text);
    if (strstr(hb_column(function, column), " JSON")) sqlite3_result_subtype(sql, 'J');
}
