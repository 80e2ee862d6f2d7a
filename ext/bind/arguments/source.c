#include "bind/arguments/source.h"

#include "bind/json/json.h"
#include "bind/tables/cache.h"
#include "bind/tables/link_table.h"
#include "core/packed/merged.h"

#include <inttypes.h>

enum {
    MOST_SETS_IN_A_UNION = 32
};

/* '[' or '{' if the field is JSON text or JSONB that starts so. */
static char json_opening(HbField field) {
    if (field.type == HB_FIELD_TEXT) return hb_json_first_char(field);
    return (char)(field.type == HB_FIELD_BLOB ? hb_jsonb_first_char(field) : '\0');
}

bool hb_is_board(HbField field) {
    return json_opening(field) == '{' ||
           (field.type == HB_FIELD_BLOB &&
            hb_is_stored(HB_STORED_BOARD, (const uint8_t *)field.bytes, field.size));
}

static HbStatus parse_jsonb(HbCall *call, const HbParam *param, HbField bytes, HbContext *owner,
                            void **parsed) {
    (void)param;
    HbField *text = NULL;
    HB_TRY(hb_decode_jsonb(call, &bytes));
    if (bytes.type == HB_FIELD_BLOB) return HB_OK;
    HB_TRY(HB_NEW(owner, text, 1));
    *parsed = text;
    *text = bytes;
    return hb_copy_field(owner, text);
}

/* Replaces JSONB by its text, and leaves anything else. */
static HbStatus spell_jsonb(HbCall *call, const HbParam *param, HbField *field) {
    void *text = NULL;
    if (field->type == HB_FIELD_BLOB && hb_jsonb_first_char(*field))
        HB_TRY(hb_cached_parse(call, param, *field, parse_jsonb, &text));
    if (text) *field = *(const HbField *)text;
    return HB_OK;
}

/* Lists of rows ---------------------------------------------------------------------------------*/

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

/* The result is made of blocks of `owner`. A set that may be a map is one if its first row is. */
static HbStatus collect_json(HbCall *call, const HbParam *param, HbField text, HbContext *owner,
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

typedef struct JsonList {
    HbSource source;
    HbCollected collected;
} JsonList;

static HbStatus parse_json_list(HbCall *call, const HbParam *param, HbField text, HbContext *owner,
                                void **parsed) {
    JsonList *list = NULL;
    HB_TRY(HB_NEW(owner, list, 1));
    HB_TRY(collect_json(call, param, text, owner, &list->collected));
    list->source.packed = list->collected.packed;
    *parsed = list;
    return HB_OK;
}

static HbStatus open_json_list(HbCall *call, const HbParam *param, HbField text, JsonList **list) {
    void *parsed = NULL;
    HB_TRY(hb_cached_parse(call, param, text, parse_json_list, &parsed));
    *list = parsed;
    return HB_OK;
}

/* Tables ----------------------------------------------------------------------------------------*/

static bool call_takes_names(const HbCall *call) {
    return call->links->binding->takes_names && (call->in_from || call->function->reads_tables);
}

static HbStatus open_named_table(HbCall *call, const HbParam *param, HbField text,
                                 HbNamedTable **table) {
    if (text.size == 0)
        return HB_FAIL(&call->context, "%s is empty text, which names no table%s", param->name,
                       param->optional ? "; pass NULL to leave it out" : "");
    if (call_takes_names(call)) return hb_cached_table(call, param, text, table);
    if (hb_json_first_char(text) == '{')
        return HB_FAIL(&call->context,
                       "%s cannot come from a table in an expression; pass a subquery such as %s",
                       param->name, hb_packing_subquery(param, hb_string_field("t")).text);
    return HB_FAIL(&call->context, "%s cannot be a table's name in an expression, got %s; pass %s",
                   param->name, hb_describe_field(text).text,
                   hb_packing_subquery(param, text).text);
}

/* Each is a name, or the text of an object. */
typedef HB_ARRAY(HbField) UnionMembers;

static bool is_list_of_tables(HbField list) {
    const char *end = list.bytes + list.size;
    const char *first = hb_json_first_token(hb_json_first_token(list.bytes, end) + 1, end);
    return first < end && (*first == '"' || *first == '\'' || *first == '{');
}

static HbStatus parse_union(HbCall *call, const HbParam *param, HbField text, HbContext *owner,
                            void **parsed) {
    UnionMembers *members = NULL;
    HB_TRY(HB_NEW(owner, members, 1));
    *parsed = members;
    HbJsonWalk walk;
    HbJsonNode node;
    HbStatus status = HB_OK;
    HB_TRY(hb_json_open_members(call, param->name, text, &walk));
    while ((status = hb_json_next_member(&walk, &node)) == HB_OK) {
        if (node.type != HB_JSON_STRING && node.type != HB_JSON_OBJECT)
            return HB_FAIL(owner,
                           "%s is a list of tables, so each member must be a name or an object "
                           "with table, column and values, got %s",
                           param->name, hb_describe_json(node.type, node.value).text);
        if (members->count == MOST_SETS_IN_A_UNION)
            return HB_FAIL_LIMIT(owner, "%s lists more than the limit of %d tables", param->name,
                                 MOST_SETS_IN_A_UNION);
        HB_TRY(hb_copy_field(owner, &node.value));
        HB_PUSH(owner, *members, node.value);
    }
    hb_sql_finalize(call, walk.statement);
    return status == HB_DONE ? HB_OK : status;
}

static HbStatus open_union(HbCall *call, const HbParam *param, HbField text, HbSource **source) {
    void *parsed = NULL;
    HB_TRY(hb_cached_parse(call, param, text, parse_union, &parsed));
    const UnionMembers *members = parsed;
    HbSource *sets[MOST_SETS_IN_A_UNION];
    for (size_t i = 0; i < members->count; i++) {
        HbNamedTable *table = NULL;
        HB_TRY(open_named_table(call, param, members->items[i], &table));
        sets[i] = hb_table_source(table);
        if (sets[i]->packed.kind != HB_SET)
            return HB_FAIL(&call->context,
                           "%s is a union of sets, so values must be a list of codes", param->name);
    }
    return hb_merge_sets(&call->context, sets, members->count, !hb_is_read_nearby(param), source);
}

/* Any form --------------------------------------------------------------------------------------*/

static HbStatus open_packed_source(HbCall *call, const HbParam *param, HbField field,
                                   HbSource *source) {
    const uint8_t *bytes = (const uint8_t *)field.bytes;
    HbKind kind = param->kind;
    if (param->or_map && hb_is_stored(HB_STORED_MAP, bytes, field.size)) kind = HB_MAP;
    if (param->or_edges && hb_is_stored(HB_STORED_EDGES, bytes, field.size)) kind = HB_EDGES;
    *source = (HbSource){0};
    const HbStatus status =
        hb_packed_open(&call->context, kind, bytes, field.size, &source->packed);
    return status == HB_OK ? HB_OK : hb_explain(call, status, "%s", param->name);
}

HbStatus hb_open_source(HbCall *call, const HbParam *param, HbField field, HbSource *room,
                        HbSource **source) {
    HB_TRY(spell_jsonb(call, param, &field));
    *source = room;
    if (field.type == HB_FIELD_BLOB) return open_packed_source(call, param, field, room);
    if (field.type != HB_FIELD_TEXT)
        return HB_FAIL(&call->context, "%s must be a packed %s%s, got %s", param->name,
                       hb_kind_name(param->kind),
                       call_takes_names(call) ? ", JSON or a table's name" : " or JSON",
                       hb_describe_field(field).text);
    if (hb_json_first_char(field) != '[') {
        HbNamedTable *table = NULL;
        HB_TRY(open_named_table(call, param, field, &table));
        *source = hb_table_source(table);
        return HB_OK;
    }
    if (param->kind == HB_SET && is_list_of_tables(field))
        return open_union(call, param, field, source);
    JsonList *list = NULL;
    HB_TRY(open_json_list(call, param, field, &list));
    *source = &list->source;
    return HB_OK;
}

HbStatus hb_open_links(HbCall *call, const HbParam *param, HbField field, HbCollected *links) {
    HB_TRY(spell_jsonb(call, param, &field));
    if (field.type != HB_FIELD_TEXT)
        return HB_FAIL(&call->context,
                       "%s must be a table's name or JSON lists [q, r, to_q, to_r, cost], got %s",
                       param->name, hb_describe_field(field).text);
    if (hb_json_first_char(field) == '[') {
        JsonList *list = NULL;
        HB_TRY(open_json_list(call, param, field, &list));
        *links = list->collected;
        return HB_OK;
    }
    HbNamedTable *table = NULL;
    HB_TRY(open_named_table(call, param, field, &table));
    *links = table->whole;
    return HB_OK;
}

HbStatus hb_open_link_reader(HbCall *call, const HbParam *param, HbField field, const HbWrap *wrap,
                             HbLinkReader **reader) {
    *reader = NULL;
    if (field.type != HB_FIELD_TEXT || hb_json_first_char(field) == '[') return HB_OK;
    HbNamedTable *table = NULL;
    HB_TRY(open_named_table(call, param, field, &table));
    return hb_table_link_reader(table, wrap, reader);
}
