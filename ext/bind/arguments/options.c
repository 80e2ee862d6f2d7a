#include "bind/arguments/options.h"

#include "bind/call/value.h"
#include "bind/json/json.h"
#include "core/base/number.h"

static const char *const truth_words[] = {"false", "true", NULL};

HbStatus hb_find_option(HbContext *context, const HbOptionKeys *keys, HbField name,
                        int32_t *index) {
    for (*index = 0; *index < keys->count; ++*index)
        if (hb_keyword_index(name, (const char *[]){keys->keys[*index].name, NULL}) == 0)
            return HB_OK;
    HbBuffer known = {0};
    for (int32_t i = 0; i < keys->count; i++) {
        if (i > 0) HB_TRY(hb_append_text(context, &known, i + 1 < keys->count ? ", " : " and "));
        HB_TRY(hb_append_text(context, &known, keys->keys[i].name));
    }
    return HB_FAIL(context, "unknown %s %s; the %ss are %.*s", keys->noun,
                   hb_describe_field(name).text, keys->noun, (int)known.count, known.items);
}

static HbStatus refuse_other_root(HbCall *call, const char *subject, HbField json) {
    HbJsonWalk walk;
    HbJsonNode root;
    HB_TRY(hb_json_open(call, subject, json.bytes, json.size, &walk));
    HB_TRY(hb_json_next(&walk, &root));
    return HB_FAIL(&call->context, "%s must be a JSON object, got %s", subject,
                   hb_describe_json(root.type, root.value).text);
}

static HbStatus take_option(HbContext *context, const HbJsonNode *node, HbArg *value) {
    *value = (HbArg){.given = node->type != HB_JSON_NULL,
                     .is_json = node->type != HB_JSON_NUMBER && node->type != HB_JSON_STRING,
                     .field = node->value};
    if (node->type != HB_JSON_BOOLEAN) return hb_copy_field(context, &value->field);
    value->field = hb_string_field(truth_words[node->value.integer != 0]);
    return HB_OK;
}

HbStatus hb_split_options(HbCall *call, const HbOptionKeys *keys, HbField json, HbArg *values) {
    HbContext *context = &call->context;
    for (int32_t i = 0; i < keys->count; i++)
        values[i] = (HbArg){.field = hb_null_field()};
    if (json.type == HB_FIELD_BLOB) HB_TRY(hb_decode_jsonb(call, &json));
    if (!hb_has_bytes(json))
        return HB_FAIL(context, "%s must be a JSON object, got %s", keys->subject,
                       hb_describe_field(json).text);
    if (hb_json_first_char(json) != '{') return refuse_other_root(call, keys->subject, json);

    HbJsonWalk walk;
    HB_TRY(hb_respell_infinity(context, &json));
    HB_TRY(hb_json_open_members(call, keys->subject, json, &walk));
    HbJsonNode node;
    HbStatus status = HB_OK;
    while ((status = hb_json_next_member(&walk, &node)) == HB_OK) {
        int32_t index = 0;
        HB_TRY(hb_tick(context, 16));
        HB_TRY(hb_find_option(context, keys, node.key, &index));
        HB_TRY(take_option(context, &node, &values[index]));
    }
    if (status != HB_DONE) return status;
    hb_sql_finalize(call, walk.statement);
    return HB_OK;
}

HbStatus hb_refuse_option(HbContext *context, const HbParam *key, const char *wanted, HbArg value) {
    HbShortText got = hb_describe_field(value.field);
    if (value.is_json && value.given) {
        const char first = value.field.bytes[0];
        got = hb_describe_json(first == '['   ? HB_JSON_ARRAY
                               : first == '{' ? HB_JSON_OBJECT
                                              : HB_JSON_BOOLEAN,
                               hb_integer_field(first == 't'));
    }
    return HB_FAIL(context, "%s must be %s, got %s", key->name, wanted, got.text);
}

/* Numeric text as its number, and anything else as it is. */
static HbField option_number(HbField field) {
    double number = 0;
    const bool parsed =
        field.type == HB_FIELD_TEXT && hb_parse_number(field.bytes, field.size, &number);
    return parsed ? hb_real_field(number) : field;
}

static HbStatus check_truth_option(HbContext *context, const HbParam *key, HbArg *value) {
    const HbField field = option_number(value->field);
    const double number = field.type == HB_FIELD_REAL      ? field.real
                          : field.type == HB_FIELD_INTEGER ? (double)field.integer
                                                           : hb_keyword_index(field, truth_words);
    if (number != 0 && number != 1) return hb_refuse_option(context, key, "true or false", *value);
    *value = (HbArg){.given = true, .integer = number == 1};
    return HB_OK;
}

static HbStatus check_text_option(HbContext *context, const HbParam *key, HbArg *value) {
    if (value->is_json) return hb_refuse_option(context, key, "text", *value);
    if (value->field.type == HB_FIELD_TEXT) return HB_OK;
    const HbShortText spelt = hb_describe_field(value->field);
    value->field = hb_string_field(spelt.text);
    return hb_copy_field(context, &value->field);
}

HbStatus hb_check_option(HbContext *context, const HbParam *key, HbArg *value) {
    if (!value->given) {
        hb_default_arg(key, value);
        return HB_OK;
    }
    if (key->type == HB_PARAM_BOOLEAN) return check_truth_option(context, key, value);
    if (key->type == HB_PARAM_TEXT) return check_text_option(context, key, value);
    if (key->type == HB_PARAM_KEYWORD) return hb_check_number(context, key, value->field, value);
    if (hb_takes_number(key->type))
        return value->is_json ? hb_refuse_option(context, key, "a number", *value)
                              : hb_check_number(context, key, option_number(value->field), value);
    const int32_t truth = value->is_json ? hb_keyword_index(value->field, truth_words) : -1;
    if (truth >= 0) *value = (HbArg){.given = true, .field = hb_integer_field(truth)};
    return HB_OK;
}

HbStatus hb_read_options(HbCall *call, const HbOptionKeys *keys, HbField json, HbArg *values) {
    HB_TRY(hb_split_options(call, keys, json, values));
    for (int32_t i = 0; i < keys->count; i++)
        HB_TRY(hb_check_option(&call->context, &keys->keys[i], &values[i]));
    return HB_OK;
}
