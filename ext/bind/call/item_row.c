#include "bind/call/item_row.h"

#include <stdio.h>

HbRowShape hb_row_shape(const HbParam *param) {
    HbRowShape shape = {param->kind, 2, {HB_COORD("q"), HB_COORD("r")}};
    if (param->kind == HB_SET) return shape;
    if (param->kind != HB_MAP) shape.columns[shape.count++] = (HbParam)HB_DIR("dir");
    shape.columns[shape.count++] =
        param->kind == HB_MAP     ? (HbParam)HB_FINITE(param->column ? param->column : "value")
        : param->kind == HB_EDGES ? (HbParam)HB_MATERIAL("material", .optional = true)
                                  : (HbParam)HB_REAL("cost", 0, INFINITY);
    return shape;
}

HbShortText hb_row_columns(const HbRowShape *shape) {
    HbShortText list = {""};
    for (int32_t i = 0; i < shape->count && !shape->columns[i].optional; i++) {
        const size_t size = strlen(list.text);
        (void)snprintf(list.text + size, sizeof list.text - size, "%s%s", i ? ", " : "",
                       shape->columns[i].name);
    }
    return list;
}

static bool needs_quotes(const char *name, size_t size) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
    return strspn(name, plain) < size || (*name >= '0' && *name <= '9') ||
           sqlite3_keyword_check(name, (int)size);
}

HbSubqueryText hb_packing_subquery(const HbParam *param, HbField name) {
    const HbRowShape shape = hb_row_shape(param);
    const HbShortText quoted = hb_quoted(name.bytes, name.size);
    const size_t size = strlen(quoted.text) - 2;
    const bool bracketed = needs_quotes(quoted.text + 1, size);
    HbSubqueryText subquery;
    (void)snprintf(subquery.text, sizeof subquery.text, "(SELECT %s(%s) FROM %s%.*s%s)%s",
                   hb_kind_name(param->kind), hb_row_columns(&shape).text, bracketed ? "[" : "",
                   (int)size, quoted.text + 1, bracketed ? "]" : "",
                   param->kind == HB_EDGES ? ", with material after dir if it has one" : "");
    return subquery;
}

void hb_read_other_column(HbContext *context, const HbRowShape *shape, int32_t column,
                          sqlite3_value *value, HbItemRow *row) {
    const HbParam *param = &shape->columns[column];
    if (!param->optional && hb_is_left_out(param, value, true))
        row->skipped = true;
    else if (row->status == HB_OK)
        row->status = hb_read_any_number(context, param, value, true, &row->args[column]);
}
