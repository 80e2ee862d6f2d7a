#include "bind/json/json_rows.h"

#include "bind/call/connection.h"
#include "bind/call/item_row.h"
#include "bind/json/json.h"
#include "core/packed/builder.h"

#include <inttypes.h>

typedef struct JsonRows {
    HbContext *context;
    HbRowShape shape;
    HbBuilder builder;
    int64_t row_number;
    int32_t size; /* of the row so far */
    HbItemRow row;
} JsonRows;

static HbStatus refuse_json_row(const JsonRows *rows) {
    return HB_FAIL(rows->context, "a row must be an array [%s]%s",
                   hb_row_columns(&rows->shape).text,
                   rows->shape.kind == HB_EDGES ? " or [q, r, dir, material]" : "");
}

static HbStatus end_json_row(JsonRows *rows) {
    if (rows->row_number == 0) return HB_OK;
    for (int32_t i = rows->size; i < rows->shape.count; i++) {
        if (!rows->shape.columns[i].optional) return refuse_json_row(rows);
        hb_default_arg(&rows->shape.columns[i], &rows->row.args[i]);
    }
    if (rows->row.skipped) return HB_OK;
    HB_TRY(rows->row.status);
    const HbItem item = hb_args_item(rows->shape.kind, rows->row.args);
    return hb_add_item(&rows->builder, item.cell, item.dir, item.value);
}

static HbStatus take_json_node(JsonRows *rows, const HbJsonWalk *walk, const HbJsonNode *node) {
    if (node->depth == 0) return HB_OK;
    if (node->depth == 1) {
        HB_TRY(end_json_row(rows));
        rows->row_number++;
        rows->size = 0;
        rows->row = (HbItemRow){0};
        return node->type == HB_JSON_ARRAY ? HB_OK : refuse_json_row(rows);
    }
    if (node->type >= HB_JSON_ARRAY || node->type == HB_JSON_BOOLEAN ||
        rows->size == rows->shape.count)
        return refuse_json_row(rows);
    hb_read_column(rows->context, &rows->shape, rows->size++, hb_json_value(walk), &rows->row);
    return HB_OK;
}

/* Older versions of SQLite write an infinite cost as Inf, which they cannot read back. */
static HbStatus respell_infinity(HbContext *context, HbField *text) {
    if (!memchr(text->bytes, 'I', text->size)) return HB_OK;
    HbBuffer copy = {0};
    bool in_string = false;
    for (size_t at = 0; at < text->size;) {
        in_string ^= text->bytes[at] == '"';
        const bool found = !in_string && text->size - at > 3 &&
                           memcmp(text->bytes + at, "Inf", 3) == 0 && text->bytes[at + 3] != 'i';
        HB_TRY(found ? hb_append_text(context, &copy, "9e999")
                     : hb_append(context, &copy, text->bytes + at, 1));
        HB_TRY(hb_tick(context, 1));
        at += found ? 3 : 1;
    }
    *text = hb_text_field(copy.items, copy.count);
    return HB_OK;
}

HbStatus hb_pack_json(HbCall *call, const HbParam *param, HbField text, HbContext *owner,
                      HbPacked *packed) {
    JsonRows rows = {.context = owner, .shape = hb_row_shape(param)};
    hb_builder_start(&rows.builder, owner, param->kind);
    HB_TRY(respell_infinity(owner, &text));
    HbJsonWalk walk;
    HB_TRY(hb_json_open(call, param->name, text.bytes, text.size, &walk));

    HbStatus status = HB_OK;
    do {
        HbJsonNode node;
        const HbStatus walked = hb_json_next(&walk, &node);
        if (walked == HB_DONE) break;
        HB_TRY(walked);
        status = take_json_node(&rows, &walk, &node);
    } while (status == HB_OK);
    if (status == HB_OK) status = end_json_row(&rows);
    HB_TRY(hb_explain(call, status, "%s, JSON row %" PRId64, param->name, rows.row_number));
    hb_sql_finalize(call, walk.statement);
    return hb_explain(call, hb_builder_finish(&rows.builder, packed), "%s", param->name);
}
