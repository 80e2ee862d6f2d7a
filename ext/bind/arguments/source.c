#include "bind/arguments/source.h"

#include "bind/json/json.h"
#include "bind/json/json_rows.h"
#include "bind/tables/cache.h"

typedef struct JsonList {
    HbSource source;
    HbCollected collected;
} JsonList;

/* '[' or '{' if the field is JSON text or JSONB that starts so. */
static char json_opening(HbField field) {
    if (field.type == HB_FIELD_TEXT) return hb_json_first_char(field);
    return (char)(field.type == HB_FIELD_BLOB ? hb_jsonb_first_char(field) : '\0');
}

static HbStatus parse_json_list(HbCall *call, const HbParam *param, HbField text, HbContext *owner,
                                void **parsed) {
    if (text.type == HB_FIELD_BLOB) HB_TRY(hb_decode_jsonb(call, &text));
    if (text.type == HB_FIELD_BLOB) return HB_OK;
    JsonList *list = NULL;
    HB_TRY(HB_NEW(owner, list, 1));
    HB_TRY(hb_collect_json(call, param, text, owner, &list->collected));
    list->source.packed = list->collected.packed;
    *parsed = list;
    return HB_OK;
}

/* Gives NULL if the field is no JSON array. */
static HbStatus open_json_list(HbCall *call, const HbParam *param, HbField field, JsonList **list) {
    void *parsed = NULL;
    if (json_opening(field) == '[')
        HB_TRY(hb_cached_parse(call, param, field, parse_json_list, &parsed));
    *list = parsed;
    return HB_OK;
}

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

static bool call_takes_names(const HbCall *call) {
    return call->in_from || call->function->reads_tables;
}

static HbStatus open_named_table(HbCall *call, const HbParam *param, HbField name,
                                 HbNamedTable **table) {
    if (name.size == 0)
        return HB_FAIL(&call->context, "%s is empty text, which names no table%s", param->name,
                       param->optional ? "; pass NULL to leave it out" : "");
    if (call_takes_names(call)) return hb_cached_table(call, param, name, table);
    return HB_FAIL(&call->context, "%s cannot be a table's name in an expression, got %s; pass %s",
                   param->name, hb_describe_field(name).text,
                   hb_packing_subquery(param, name).text);
}

HbStatus hb_open_source(HbCall *call, const HbParam *param, HbField field, HbSource *room,
                        HbSource **source) {
    JsonList *list = NULL;
    HB_TRY(open_json_list(call, param, field, &list));
    *source = list ? &list->source : room;
    if (list) return HB_OK;
    if (field.type == HB_FIELD_BLOB) return open_packed_source(call, param, field, room);
    if (field.type != HB_FIELD_TEXT)
        return HB_FAIL(&call->context, "%s must be a packed %s%s, got %s", param->name,
                       hb_kind_name(param->kind),
                       call_takes_names(call) ? ", JSON or a table's name" : " or JSON",
                       hb_describe_field(field).text);
    HbNamedTable *table = NULL;
    HB_TRY(open_named_table(call, param, field, &table));
    *source = &table->source;
    return HB_OK;
}

HbStatus hb_open_links(HbCall *call, const HbParam *param, HbField field, HbCollected *links) {
    JsonList *list = NULL;
    HB_TRY(open_json_list(call, param, field, &list));
    if (list) {
        *links = list->collected;
        return HB_OK;
    }
    if (field.type != HB_FIELD_TEXT)
        return HB_FAIL(&call->context,
                       "%s must be a table's name or JSON lists [q, r, to_q, to_r, cost], got %s",
                       param->name, hb_describe_field(field).text);
    HbNamedTable *table = NULL;
    HB_TRY(open_named_table(call, param, field, &table));
    *links = table->whole;
    return HB_OK;
}

/* Gives a pointer if there is such a table, and NULL if not. */
static HbStatus find_table_named(HbCall *call, const HbParam *param, HbField name, HbContext *owner,
                                 void **found) {
    (void)param;
    bool exists = false;
    HB_TRY(hb_table_exists(call, name, &exists));
    *found = exists ? owner : NULL;
    return HB_OK;
}

HbStatus hb_is_board(HbCall *call, const HbParam *param, HbField field, bool *is_board) {
    *is_board = json_opening(field) == '{';
    if (field.type == HB_FIELD_BLOB) {
        *is_board |= hb_is_stored(HB_STORED_BOARD, (const uint8_t *)field.bytes, field.size);
    } else if (*is_board && param->or_board) {
        void *table = NULL;
        HB_TRY(hb_cached_parse(call, param, field, find_table_named, &table));
        *is_board = !table;
    }
    return HB_OK;
}
