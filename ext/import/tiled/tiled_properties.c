#include "import/tiled/tiled_properties.h"

#include <inttypes.h>

typedef enum PropertyForm {
    PROPERTIES_NAMED, /* each has a name, a type and a value */
    PROPERTIES_KEYED, /* a plain JSON object */
    PROPERTIES_LISTED /* each has a type and a value */
} PropertyForm;

typedef struct PropertyLevel {
    PropertyForm form;
    const HbNode *next;
    bool started;
} PropertyLevel;

typedef struct PropertyWriter {
    HbContext *context;
    HbPropertyReader *reader;
    HbBuffer *json;
    int32_t depth;
    PropertyLevel *levels; /* HB_JSON_MAX_DEPTH of them, as no tree is deeper */
} PropertyWriter;

static HbStatus put_json(PropertyWriter *writer, const char *text) {
    return hb_append_text(writer->context, writer->json, text);
}

static HbStatus put_json_string(PropertyWriter *writer, HbField text) {
    HbCall *call = writer->reader->call;
    sqlite3_stmt **quote = &writer->reader->quote;
    if (!*quote) HB_TRY(hb_sql_prepare(call, "SELECT json_quote(?1)", quote));
    HB_TRY(hb_sql_status(call, sqlite3_reset(*quote)));
    HB_TRY(hb_sql_status(
        call, sqlite3_bind_text64(*quote, 1, text.bytes, text.size, SQLITE_STATIC, SQLITE_UTF8)));
    HB_TRY(hb_tick(writer->context, 16 + text.size / 8));
    return hb_append_next_text(call, *quote, writer->json);
}

/* Takes the digits off the front of `text`. */
static HbField take_digits(HbField *text) {
    HbField digits = hb_text_field(text->bytes, 0);
    for (; text->size > 0 && hb_is_digit(*text->bytes); text->bytes++, text->size--)
        digits.size++;
    return digits;
}

/* Takes one of the characters off the front of `text`, and gives it, else 0. */
static char take_one_of(HbField *text, const char *choices) {
    if (text->size == 0 || !*text->bytes || !strchr(choices, *text->bytes)) return '\0';
    text->size--;
    return *text->bytes++;
}

/* Respells a decimal as JSON wants it, keeping its digits. HB_DONE if it is not one. */
static HbStatus put_json_decimal(PropertyWriter *writer, HbField text) {
    const bool negative = take_one_of(&text, "+-") == '-';
    /* Tiled's own JSON has null for these. */
    if (hb_keyword_is(text, "inf") || hb_keyword_is(text, "nan")) return put_json(writer, "null");
    HbField whole = take_digits(&text);
    (void)take_one_of(&text, ".");
    const HbField fraction = take_digits(&text), exponent = text;
    if (take_one_of(&text, "eE")) {
        (void)take_one_of(&text, "+-");
        if (take_digits(&text).size == 0) return HB_DONE;
    }
    if (text.size > 0 || (whole.size == 0 && fraction.size == 0)) return HB_DONE;
    while (take_one_of(&whole, "0"))
        continue;
    if (negative) HB_TRY(put_json(writer, "-"));
    if (whole.size == 0) whole = hb_string_field("0");
    HB_TRY(hb_append(writer->context, writer->json, whole.bytes, whole.size));
    if (fraction.size > 0) HB_TRY(put_json(writer, "."));
    HB_TRY(hb_append(writer->context, writer->json, fraction.bytes, fraction.size));
    return hb_append(writer->context, writer->json, exponent.bytes, exponent.size);
}

/* A value spelt as text, which its type may turn into a number or a truth value. */
static HbStatus put_typed_text(PropertyWriter *writer, const HbNode *property, HbField type,
                               HbField text) {
    const HbNode value = {HB_JSON_STRING, property->line, property->key, text,
                          .parent = property->parent};
    /* Tiled reads an empty value as its type's default. */
    const HbField word = hb_is_blank(text) ? hb_string_field("0") : hb_trimmed(text);
    if (hb_text_is(type, "bool")) {
        bool truth;
        if (hb_truth_value(word, &truth)) return put_json(writer, truth ? "true" : "false");
        return hb_fail_node(writer->context, &value, "the bool property", "true or false");
    }
    if (hb_text_is(type, "int") || hb_text_is(type, "object")) {
        double number = 0;
        if (!hb_finite_number(HB_JSON_STRING, word, &number) || number != floor(number))
            return hb_fail_node(writer->context, &value, "the int property", "a whole number");
        if (fabs(number) > (double)HB_EXACT_WHOLE) return put_json_decimal(writer, word);
        return hb_append_format(writer->context, writer->json, "%" PRId64, (int64_t)number);
    }
    if (!hb_text_is(type, "float")) return put_json_string(writer, text);
    const HbStatus status = put_json_decimal(writer, word);
    if (status != HB_DONE) return status;
    return hb_fail_node(writer->context, &value, "the float property", "a number");
}

static HbStatus open_property_level(PropertyWriter *writer, PropertyForm form,
                                    const HbNode *parent) {
    writer->levels[writer->depth++] = (PropertyLevel){form, .next = parent ? parent->first : NULL};
    return put_json(writer, form == PROPERTIES_LISTED ? "[" : "{");
}

static HbStatus put_json_value(PropertyWriter *writer, const HbNode *node) {
    if (node->type == HB_JSON_OBJECT) return open_property_level(writer, PROPERTIES_KEYED, node);
    if (node->type == HB_JSON_ARRAY) return open_property_level(writer, PROPERTIES_LISTED, node);
    if (node->type == HB_JSON_STRING) return put_json_string(writer, node->value);
    if (node->value.type == HB_FIELD_REAL && !isfinite(node->value.real))
        return put_json(writer, "null");
    return put_json(writer, hb_describe_json(node->type, node->value).text);
}

static HbStatus put_typed_value(PropertyWriter *writer, const HbNode *property) {
    HbField type = hb_null_field();
    HB_TRY(hb_text_member(writer->context, property, "type", &type));
    const HbNode *value = hb_member(property, "value");
    if (hb_is_xml(property)) {
        const HbNode *members = hb_find_element(property->first, "properties");
        if (members || hb_text_is(type, "class"))
            return open_property_level(writer, PROPERTIES_NAMED, members);
        if (hb_text_is(type, "list"))
            return open_property_level(writer, PROPERTIES_LISTED, property);
        /* A string of several lines is the element's text. */
        if (property->value.type == HB_FIELD_TEXT &&
            (!value || (value->value.size == 0 && !hb_is_blank(property->value))))
            return put_typed_text(writer, property, type, property->value);
    }
    if (!value) return put_json(writer, "null");
    if (value->type == HB_JSON_STRING) return put_typed_text(writer, property, type, value->value);
    return put_json_value(writer, value);
}

static HbStatus put_property(PropertyWriter *writer, PropertyForm form, const HbNode *node) {
    if (form == PROPERTIES_LISTED)
        return hb_is_xml(node) || hb_member(node, "value") ? put_typed_value(writer, node)
                                                           : put_json_value(writer, node);
    HbField name = node->key;
    if (form == PROPERTIES_NAMED) {
        HB_TRY(hb_require_member(writer->context, node, "name"));
        HB_TRY(hb_text_member(writer->context, node, "name", &name));
    }
    HB_TRY(put_json_string(writer, name));
    HB_TRY(put_json(writer, ":"));
    return form == PROPERTIES_NAMED ? put_typed_value(writer, node) : put_json_value(writer, node);
}

/* Writes the innermost level's next member, or closes the level. */
static HbStatus put_next_property(PropertyWriter *writer) {
    PropertyLevel *level = &writer->levels[writer->depth - 1];
    const bool listed = level->form == PROPERTIES_LISTED;
    const HbNode *node = level->next;
    if (node && hb_is_xml(node)) node = hb_find_element(node, listed ? "item" : "property");
    if (!node) {
        writer->depth--;
        return put_json(writer, listed ? "]" : "}");
    }
    if (level->started) HB_TRY(put_json(writer, ","));
    level->started = true;
    level->next = node->next;
    return put_property(writer, level->form, node);
}

HbStatus hb_read_properties(HbPropertyReader *reader, const HbNode *list, HbField *object) {
    *object = hb_string_field("{}");
    if (!list) return HB_OK;
    HbContext *context = &reader->call->context;
    PropertyLevel levels[HB_JSON_MAX_DEPTH];
    PropertyWriter writer = {context, reader, &reader->json, .levels = levels};
    const bool named = hb_is_xml(list) || list->type == HB_JSON_ARRAY;
    if (!named && list->type != HB_JSON_OBJECT)
        return hb_fail_node(context, list, "properties", "an array");
    reader->json.count = 0;
    HB_TRY(open_property_level(&writer, named ? PROPERTIES_NAMED : PROPERTIES_KEYED, list));
    while (writer.depth > 0) {
        HB_TRY(put_next_property(&writer));
        HB_TRY(hb_tick(context, 8));
    }
    void *copy;
    HB_TRY(hb_pool_take(context, &reader->results, reader->json.count, &copy));
    *object =
        hb_text_field(memcpy(copy, reader->json.items, reader->json.count), reader->json.count);
    return HB_OK;
}
