#include "bind/tables/selection.h"

#include "bind/call/value.h"
#include "bind/json/json.h"
#include "bind/tables/cache.h"
#include "core/base/number.h"

enum {
    SELECTION_TABLE,
    SELECTION_COLUMN,
    SELECTION_VALUES
};

static const char *const selection_keys[] = {"table", "column", "values", NULL};

/* What the object says, whichever parameter it is for. */
typedef struct ParsedSelection {
    HbField table, column; /* the column with a NUL after it */
    HbJsonType values;     /* an array, an object or null */
    HbLookup lookup;
} ParsedSelection;

bool hb_starts_as_selection(HbField object) {
    const char *end = object.bytes + object.size;
    const char *at = hb_json_first_token(hb_json_first_token(object.bytes, end) + 1, end);
    if (at < end && (*at == '"' || *at == '\'')) at++;
    const char *start = at;
    while (at < end && ((*at | ' ') >= 'a' && (*at | ' ') <= 'z'))
        at++;
    return hb_keyword_index(hb_text_field(start, (size_t)(at - start)), selection_keys) >= 0;
}

static HbStatus take_identifier(HbContext *owner, const HbJsonNode *node, const char *key,
                                HbField *name) {
    *name = node->value;
    if (node->type == HB_JSON_NULL) return HB_OK;
    if (node->type != HB_JSON_STRING || !name->size || memchr(name->bytes, '\0', name->size))
        return HB_FAIL(owner, "%s must be a %s's name, got %s", key, key,
                       hb_describe_json(node->type, *name).text);
    HbBuffer copy = {0};
    HB_TRY(hb_append(owner, &copy, name->bytes, name->size));
    HB_TRY(hb_append(owner, &copy, "", 1));
    name->bytes = copy.items;
    return HB_OK;
}

static HbStatus take_selection_key(HbContext *owner, const HbJsonNode *node,
                                   ParsedSelection *parsed) {
    const int32_t key = hb_keyword_index(node->key, selection_keys);
    if (key == SELECTION_TABLE) return take_identifier(owner, node, "table", &parsed->table);
    if (key == SELECTION_COLUMN) return take_identifier(owner, node, "column", &parsed->column);
    if (key != SELECTION_VALUES)
        return HB_FAIL(owner, "unknown key %s; the keys are table, column and values",
                       hb_describe_field(node->key).text);
    parsed->values = node->type;
    parsed->lookup.codes.count = 0;
    if (node->type == HB_JSON_NULL || hb_is_json_container(node->type)) return HB_OK;
    return HB_FAIL(owner,
                   "values must be a list of codes for a set, or an object from code to number for "
                   "a map, got %s",
                   hb_describe_json(node->type, node->value).text);
}

static HbStatus take_listed_code(HbContext *owner, const HbJsonNode *node, HbLookup *lookup) {
    const HbField code = node->value;
    if (node->type == HB_JSON_NULL || hb_is_json_container(node->type))
        return HB_FAIL(owner, "a code in values must be text or a number, got %s",
                       hb_describe_json(node->type, code).text);
    if (code.type == HB_FIELD_TEXT) return hb_add_code(owner, lookup, code.bytes, code.size, 0);
    const HbCodeText spelt =
        code.type == HB_FIELD_INTEGER ? hb_integer_code(code.integer) : hb_real_code(code.real);
    return hb_add_code(owner, lookup, spelt.text, strlen(spelt.text), 0);
}

static HbStatus take_code_and_value(HbContext *owner, const HbJsonNode *node, HbLookup *lookup) {
    const HbField given = node->value;
    double value = NAN;
    if (node->type == HB_JSON_NUMBER)
        value = given.type == HB_FIELD_INTEGER ? (double)given.integer : given.real;
    else if (node->type == HB_JSON_STRING && !hb_parse_number(given.bytes, given.size, &value))
        value = NAN;
    const bool is_left_out =
        node->type == HB_JSON_NULL || (node->type == HB_JSON_STRING && !given.size);
    if (!is_left_out && !isfinite(value))
        return HB_FAIL(owner,
                       "the value of the code %s must be a finite number, or null to leave its "
                       "cells out, got %s",
                       hb_describe_field(node->key).text, hb_describe_json(node->type, given).text);
    return hb_add_code(owner, lookup, node->key.bytes, node->key.size, value);
}

static HbStatus take_selection_node(HbContext *owner, const HbJsonNode *node,
                                    ParsedSelection *parsed) {
    if (node->depth == 0) return HB_OK;
    if (node->depth == 1) return take_selection_key(owner, node, parsed);
    return parsed->values == HB_JSON_ARRAY ? take_listed_code(owner, node, &parsed->lookup)
                                           : take_code_and_value(owner, node, &parsed->lookup);
}

static HbStatus parse_selection(HbCall *call, const HbParam *param, HbField text, HbContext *owner,
                                void **result) {
    ParsedSelection *parsed = NULL;
    HB_TRY(HB_NEW(owner, parsed, 1));
    *result = parsed;
    HbJsonWalk walk;
    HbJsonNode node;
    HbStatus status = HB_OK;
    HB_TRY(hb_respell_infinity(&call->context, &text));
    HB_TRY(hb_json_open(call, param->name, text.bytes, text.size, &walk));
    while ((status = hb_json_next(&walk, &node)) == HB_OK)
        HB_TRY(hb_explain(call, take_selection_node(owner, &node, parsed), "%s", param->name));
    if (status != HB_DONE) return status;
    hb_sql_finalize(call, walk.statement);
    return hb_finish_lookup(owner, &parsed->lookup);
}

static HbStatus refuse_negative_code(HbContext *context, const HbLookup *lookup) {
    const HbCode *code = lookup->codes.items;
    while (code->value != lookup->least)
        code++;
    return HB_FAIL(context, "the value of the code %s must be 0 or more, got %s",
                   hb_quoted(lookup->texts.items + code->start, code->size).text,
                   hb_real_text(code->value).text);
}

static HbStatus check_selection(HbContext *context, const HbParam *param, HbKind kind,
                                const ParsedSelection *parsed) {
    if (parsed->table.type == HB_FIELD_NULL)
        return HB_FAIL(context, "the object needs the key table, and may have column and values");
    if (parsed->values == HB_JSON_NULL) return HB_OK;
    if (parsed->column.type == HB_FIELD_NULL)
        return HB_FAIL(context, "values needs column, the name of the column that holds the codes");
    if (kind == HB_SET && parsed->values == HB_JSON_OBJECT)
        return HB_FAIL(context, "it is a set, so values must be a list of codes, got an object");
    if (kind == HB_MAP && parsed->values == HB_JSON_ARRAY)
        return HB_FAIL(context,
                       "it is a map, so values must be an object from code to number, got a list");
    const bool is_negative = param->never_negative && parsed->lookup.least < 0;
    return is_negative ? refuse_negative_code(context, &parsed->lookup) : HB_OK;
}

HbStatus hb_read_selection(HbCall *call, const HbParam *param, HbField text, HbContext *owner,
                           HbSelection *selection) {
    *selection = (HbSelection){.kind = param->kind, .table = text};
    if (hb_json_first_char(text) != '{') return HB_OK;
    if (param->type == HB_PARAM_LINKS || (param->kind != HB_SET && param->kind != HB_MAP))
        return HB_FAIL(owner, "%s must be a table's name or a JSON list, got an object",
                       param->name);
    void *result = NULL;
    HB_TRY(hb_cached_parse(call, param, text, parse_selection, &result));
    const ParsedSelection *parsed = result;
    if (param->or_map && parsed->values == HB_JSON_OBJECT) selection->kind = HB_MAP;
    HB_TRY(hb_explain(call, check_selection(owner, param, selection->kind, parsed), "%s",
                      param->name));

    selection->table = parsed->table;
    HB_TRY(hb_copy_field(owner, &selection->table));
    if (parsed->column.type == HB_FIELD_NULL) return HB_OK;
    HbField column = hb_text_field(parsed->column.bytes, parsed->column.size + 1);
    HB_TRY(hb_copy_field(owner, &column));
    selection->column = column.bytes;
    HbLookup *lookup = NULL;
    if (parsed->values != HB_JSON_NULL) HB_TRY(hb_copy_lookup(owner, &parsed->lookup, &lookup));
    selection->lookup = lookup;
    return HB_OK;
}
