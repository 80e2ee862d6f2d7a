/* Classes and custom properties, and the two functions that list them. Properties become one JSON
 * object, the same from XML and from JSON: a class becomes an object, and a list an array. */
#include "import/tiled/tiled.h"

#include <inttypes.h>

/* Properties as JSON --------------------------------------------------------------------------- */

typedef enum PropertyForm {
    PROPERTIES_NAMED, /* each has a name, a type and a value */
    PROPERTIES_KEYED, /* a plain JSON object */
    PROPERTIES_LISTED /* each has a type and a value */
} PropertyForm;

typedef struct PropertyLevel {
    PropertyForm form;
    const HbNode *next;
} PropertyLevel;

typedef struct PropertyWriter {
    HbContext *context;
    HbPropertyReader *reader;
    HbBuffer *json;
    int32_t depth;
    PropertyLevel *levels; /* HB_JSON_MAX_DEPTH of them, as no tree is deeper */
    bool is_inherited;     /* the list is a template's, and gives way to the object's own */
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

/* Notes the name of an own property, and tells whether an inherited one has such a name. */
static HbStatus check_overridden(PropertyWriter *writer, HbField text, bool *is_overridden) {
    HbPropertyReader *reader = writer->reader;
    HbName *name;
    HB_TRY(hb_find_name(writer->context, &reader->names, text, &name));
    if (!writer->is_inherited) name->value = (void *)reader->overriding;
    *is_overridden = writer->is_inherited && name->value == reader->overriding;
    return HB_OK;
}

static HbStatus put_json_comma(PropertyWriter *writer) {
    const char last = writer->json->items[writer->json->count - 1];
    return last == '{' || last == '[' ? HB_OK : put_json(writer, ",");
}

static HbStatus put_property(PropertyWriter *writer, PropertyForm form, const HbNode *node) {
    if (form == PROPERTIES_LISTED) {
        HB_TRY(put_json_comma(writer));
        return hb_is_xml(node) || hb_member(node, "value") ? put_typed_value(writer, node)
                                                           : put_json_value(writer, node);
    }
    HbField name = node->key;
    if (form == PROPERTIES_NAMED) {
        HB_TRY(hb_require_member(writer->context, node, "name"));
        HB_TRY(hb_text_member(writer->context, node, "name", &name));
    }
    bool is_overridden = false;
    if (writer->depth == 1 && writer->reader->overriding)
        HB_TRY(check_overridden(writer, name, &is_overridden));
    if (is_overridden) return HB_OK;
    HB_TRY(put_json_comma(writer));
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
    level->next = node->next;
    return put_property(writer, level->form, node);
}

/* Writes the members of an object that has been opened, and closes it. */
static HbStatus put_property_list(HbPropertyReader *reader, const HbNode *list, bool is_inherited) {
    HbContext *context = &reader->call->context;
    const bool named = hb_is_xml(list) || list->type == HB_JSON_ARRAY;
    if (!named && list->type != HB_JSON_OBJECT)
        return hb_fail_node(context, list, "properties", "an array");
    PropertyLevel levels[HB_JSON_MAX_DEPTH];
    levels[0] = (PropertyLevel){named ? PROPERTIES_NAMED : PROPERTIES_KEYED, list->first};
    PropertyWriter writer = {context, reader, &reader->json, 1, levels, is_inherited};
    while (writer.depth > 0) {
        HB_TRY(put_next_property(&writer));
        HB_TRY(hb_tick(context, 8));
    }
    return HB_OK;
}

HbStatus hb_read_properties(HbPropertyReader *reader, const HbNode *list, const HbNode *inherited,
                            HbField *object) {
    *object = hb_string_field("{}");
    if (!list) return HB_OK;
    HbContext *context = &reader->call->context;
    reader->overriding = inherited ? list : NULL;
    reader->json.count = 0;
    HB_TRY(hb_append_text(context, &reader->json, "{"));
    HB_TRY(put_property_list(reader, list, false));
    if (inherited) {
        reader->json.count--; /* opens the object again */
        HB_TRY(put_property_list(reader, inherited, true));
    }
    void *copy;
    HB_TRY(hb_pool_take(context, &reader->results, reader->json.count, &copy));
    *object =
        hb_text_field(memcpy(copy, reader->json.items, reader->json.count), reader->json.count);
    return HB_OK;
}

/* The rows of tiled_tiles ---------------------------------------------------------------------- */

/* Tiled 1.9 wrote "class"; every other version writes "type". */
HbStatus hb_read_tiled_class(HbContext *context, const HbNode *node, HbField *name) {
    *name = hb_null_field();
    HB_TRY(hb_text_member(context, node, "class", name));
    if (name->size == 0) HB_TRY(hb_text_member(context, node, "type", name));
    if (name->size == 0) *name = hb_null_field();
    return HB_OK;
}

/* `tile` and `properties` may each be NULL. */
static HbStatus add_tile_row(HbPropertyReader *reader, const HbTileset *tileset, int64_t id,
                             const HbNode *tile, const HbNode *properties) {
    HbCall *call = reader->call;
    HbField class_name = hb_null_field(), object;
    if (tile) HB_TRY(hb_read_tiled_class(&call->context, tile, &class_name));
    HB_TRY(hb_read_properties(reader, properties, NULL, &object));
    if (class_name.type == HB_FIELD_NULL && hb_text_is(object, "{}")) return HB_OK;
    return hb_add_row(call, (HbField[]){tileset->name, hb_integer_field(id), class_name, object});
}

static HbStatus add_listed_tiles(HbPropertyReader *reader, const HbTileset *tileset) {
    HbCall *call = reader->call;
    HbChildren tiles;
    HB_TRY(hb_open_children(&call->context, tileset->node, "tile", "tiles", &tiles));
    for (;;) {
        const HbNode *tile;
        HB_TRY(hb_next_child(&call->context, &tiles, &tile));
        if (!tile) return HB_OK;
        int64_t id = 0;
        HB_TRY(hb_require_member(&call->context, tile, "id"));
        HB_TRY(hb_integer_member(&call->context, tile, "id", 0, HB_GID_ID, &id));
        HB_TRY(add_tile_row(reader, tileset, id, tile, hb_part(tile, "properties")));
    }
}

/* Before Tiled 1.2, JSON kept tiles and their properties in two objects, both keyed by id. */
typedef struct KeyedTile {
    int64_t id;
    const HbNode *tile, *properties;
    struct KeyedTile *next;
} KeyedTile;

typedef struct KeyedTiles {
    HbHash by_id;
    KeyedTile *first, **end;
} KeyedTiles;

static HbStatus find_keyed_tile(HbContext *context, KeyedTiles *tiles, const HbNode *node,
                                KeyedTile **tile) {
    int64_t id;
    if (!hb_whole_number(HB_JSON_STRING, node->key, 0, HB_GID_ID, &id))
        return HB_FAIL(context, "the key at %s must be a tile's id", hb_node_position(node).text);
    *tile = hb_hash_get(&tiles->by_id, id);
    if (*tile) return HB_OK;
    HB_TRY(HB_NEW(context, *tile, 1));
    (*tile)->id = id;
    *tiles->end = *tile;
    tiles->end = &(*tile)->next;
    return hb_hash_put(context, &tiles->by_id, id, *tile);
}

static HbStatus add_keyed_tiles(HbPropertyReader *reader, const HbTileset *tileset,
                                const HbNode *const objects[2]) {
    HbCall *call = reader->call;
    KeyedTiles tiles = {.end = &tiles.first};
    for (int32_t i = 0; i < 2; i++) {
        for (const HbNode *node = objects[i] ? objects[i]->first : NULL; node; node = node->next) {
            if (node->type != HB_JSON_OBJECT)
                return hb_fail_node(&call->context, node, "the tile", "an object");
            KeyedTile *tile;
            HB_TRY(find_keyed_tile(&call->context, &tiles, node, &tile));
            *(i == 0 ? &tile->tile : &tile->properties) = node;
            HB_TRY(hb_tick(&call->context, 8));
        }
    }
    for (const KeyedTile *tile = tiles.first; tile; tile = tile->next) {
        HB_TRY(add_tile_row(reader, tileset, tile->id, tile->tile, tile->properties));
        HB_TRY(hb_tick(&call->context, 8));
    }
    return HB_OK;
}

static HbStatus add_tileset_rows(HbPropertyReader *reader, const HbTileset *tileset) {
    const HbNode *const objects[] = {hb_member(tileset->node, "tiles"),
                                     hb_member(tileset->node, "tileproperties")};
    const bool keyed = objects[0] ? objects[0]->type == HB_JSON_OBJECT : objects[1] != NULL;
    return keyed ? add_keyed_tiles(reader, tileset, objects) : add_listed_tiles(reader, tileset);
}

HbStatus hb_return_tiled_tiles(HbCall *call, HbTiled *tiled) {
    HbPropertyReader reader = {.call = call};
    HB_TRY(hb_name_tilesets(call, tiled));
    for (size_t i = 0; i < tiled->tilesets.count; i++) {
        HbTileset *tileset = &tiled->tilesets.items[i];
        if (tiled->files.given) HB_TRY(hb_open_tileset(call, tiled, tileset));
        if (tileset->node)
            HB_TRY(hb_explain_tiled_file(call, add_tileset_rows(&reader, tileset), tileset->file));
    }
    return HB_OK;
}

/* The rows of tiled_layers --------------------------------------------------------------------- */

HbStatus hb_return_tiled_layers(HbCall *call, const HbTiled *map) {
    HbContext *context = &call->context;
    HbPropertyReader reader = {.call = call};
    HB_TRY(hb_check_cells(context, (int64_t)map->layers.count));
    for (size_t i = 0; i < map->layers.count; i++) {
        const HbTiledLayer *layer = &map->layers.items[i];
        HbField class_name = hb_null_field(), properties;
        bool visible = true;
        HB_TRY(hb_text_member(context, layer->node, "class", &class_name));
        HB_TRY(hb_truth_member(context, layer->node, "visible", &visible));
        HB_TRY(hb_read_properties(&reader, hb_part(layer->node, "properties"), NULL, &properties));
        HB_TRY(hb_add_row(call, (HbField[]){hb_tiled_id_field(layer->id), layer->path,
                                            hb_string_field(hb_tiled_layer_kinds[layer->kind]),
                                            class_name.size ? class_name : hb_null_field(),
                                            hb_integer_field(visible), properties}));
        HB_TRY(hb_tick(context, 16));
    }
    return HB_OK;
}
