#include "bind/call/item_row.h"

#include <stdio.h>

HbRowShape hb_row_shape(const HbParam *param) {
    if (param->type == HB_PARAM_LINKS)
        return (HbRowShape){.is_links = true,
                            .count = 5,
                            .columns = {HB_COORD("q"), HB_COORD("r"), HB_COORD("to_q"),
                                        HB_COORD("to_r"), HB_REAL("cost", 0, INFINITY)}};
    HbRowShape shape = {.kind = param->kind, .count = 2, .columns = {HB_COORD("q"), HB_COORD("r")}};
    if (param->kind == HB_SET) return shape;
    if (param->kind != HB_MAP) shape.columns[shape.count++] = (HbParam)HB_DIR("dir");
    shape.columns[shape.count++] =
        param->kind == HB_MAP     ? (HbParam)HB_FINITE(param->column ? param->column : "value")
        : param->kind == HB_EDGES ? (HbParam)HB_MATERIAL("material", .optional = true)
                                  : (HbParam)HB_REAL("cost", 0, INFINITY);
    return shape;
}

HbRowShape hb_column_row_shape(HbKind kind, const char *column, const HbLookup *lookup) {
    return (HbRowShape){.kind = kind,
                        .count = 3,
                        .columns = {HB_COORD("q"), HB_COORD("r"), HB_FINITE(column)},
                        .is_chosen = true,
                        .has_code = lookup || kind == HB_SET,
                        .lookup = lookup};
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
    (void)snprintf(subquery.text, sizeof subquery.text, "(SELECT %s(%s)%s FROM %s%.*s%s)%s",
                   shape.is_links ? "json_group_array(json_array" : hb_kind_name(param->kind),
                   hb_row_columns(&shape).text, shape.is_links ? ")" : "", bracketed ? "[" : "",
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

void hb_read_column_field(HbContext *context, const HbRowShape *shape, int32_t column,
                          HbField field, HbItemRow *row) {
    const HbParam *param = &shape->columns[column];
    if (field.type == HB_FIELD_NULL || (field.type == HB_FIELD_TEXT && field.size == 0)) {
        row->skipped |= !param->optional;
        hb_default_arg(param, &row->args[column]);
    } else if (row->status == HB_OK) {
        row->status = hb_check_number(context, param, field, &row->args[column]);
    }
}

void hb_start_collecting(HbRowCollector *collector, HbContext *context, const HbRowShape *shape) {
    *collector = (HbRowCollector){.context = context, .shape = shape};
    hb_builder_start(&collector->builder, context, shape->kind);
}

/* An infinite cost forbids a link, as it does an exit. */
static HbStatus collect_link(HbRowCollector *collector, const HbArg *args) {
    const HbCell from = {args[0].integer, args[1].integer};
    const HbArg *rest = args + 2;
    const HbLink link = {from, {rest[0].integer, rest[1].integer}, rest[2].real};
    if (isfinite(link.cost)) HB_PUSH(collector->context, collector->links, link);
    HB_TRY(hb_check_cells(collector->context, (int64_t)collector->links.count));
    return hb_tick(collector->context, 1);
}

HbStatus hb_collect_row(HbRowCollector *collector, const HbArg *args) {
    if (collector->shape->is_links) return collect_link(collector, args);
    const HbItem item = hb_args_item(collector->shape->kind, args);
    return hb_add_item(&collector->builder, item.cell, item.dir, item.value);
}

HbStatus hb_finish_collecting(HbRowCollector *collector, HbCollected *collected) {
    collected->links = collector->links.items;
    collected->link_count = collector->links.count;
    HB_TRY(hb_sort_link_ends(collector->context, collected->links, collected->link_count,
                             &collected->link_ends));
    return hb_builder_finish(&collector->builder, &collected->packed);
}
