#include "bind/json/json_rows.h"

#include "bind/json/json.h"

#include <inttypes.h>

typedef struct JsonRows {
    HbContext *context;
    HbRowShape shape;
    bool may_be_map;
    HbRowCollector collector;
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
    return hb_collect_row(&rows->collector, rows->row.args);
}

static HbStatus take_json_node(JsonRows *rows, HbJsonWalk *walk, const HbJsonNode *node) {
    if (node->depth == 0) return HB_OK;
    if (node->depth == 1) {
        HB_TRY(end_json_row(rows));
        rows->row_number++;
        rows->size = 0;
        rows->row = (HbItemRow){0};
        return node->type == HB_JSON_ARRAY ? HB_OK : refuse_json_row(rows);
    }
    if (rows->may_be_map && rows->row_number == 1 && rows->size == rows->shape.count) {
        rows->shape = hb_row_shape(&(HbParam)HB_PACKED("", HB_MAP));
        hb_start_collecting(&rows->collector, rows->context, &rows->shape);
    }
    if (hb_is_json_container(node->type) || node->type == HB_JSON_BOOLEAN ||
        rows->size == rows->shape.count)
        return refuse_json_row(rows);
    HbField value = node->value;
    HB_TRY(hb_json_number(walk, &value));
    hb_read_column_field(rows->context, &rows->shape, rows->size++, value, &rows->row);
    return HB_OK;
}

HbStatus hb_collect_json(HbCall *call, const HbParam *param, HbField text, HbContext *owner,
                         HbCollected *collected) {
    JsonRows rows = {.context = owner, .shape = hb_row_shape(param), .may_be_map = param->or_map};
    hb_start_collecting(&rows.collector, owner, &rows.shape);
    HB_TRY(hb_respell_infinity(owner, &text));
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
    return hb_explain(call, hb_finish_collecting(&rows.collector, collected), "%s", param->name);
}
