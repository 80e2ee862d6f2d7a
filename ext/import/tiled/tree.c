#include "import/tiled/tree.h"

#include "core/base/pool.h"
#include "import/file/json_file.h"

#include <expat.h>
#include <inttypes.h>
#include <stdio.h>

/* Looking into a tree -------------------------------------------------------------------------- */

const HbNode *hb_member(const HbNode *object, const char *name) {
    const HbNode *found = NULL;
    for (const HbNode *node = object->first; node; node = node->next) {
        if (hb_is_xml(node) && node->type == HB_JSON_OBJECT) break;
        if (node->type != HB_JSON_NULL && hb_text_is(node->key, name)) found = node;
    }
    return found;
}

const HbNode *hb_find_element(const HbNode *node, const char *name) {
    while (node && !hb_is_element(node, name))
        node = node->next;
    return node;
}

const HbNode *hb_part(const HbNode *object, const char *name) {
    return hb_is_xml(object) ? hb_find_element(object->first, name) : hb_member(object, name);
}

static HbShortText path_step(HbField key) {
    HbShortText step;
    if (key.type == HB_FIELD_INTEGER) {
        (void)snprintf(step.text, sizeof step.text, "[%" PRId64 "]", key.integer);
    } else {
        step = hb_quoted(key.bytes, key.size);
        step.text[0] = '.';
        *strrchr(step.text, '\'') = '\0';
    }
    return step;
}

HbShortText hb_node_position(const HbNode *node) {
    HbShortText position = {"the top level"};
    if (hb_is_xml(node))
        (void)snprintf(position.text, sizeof position.text, "line %" PRIu32, node->line);
    if (hb_is_xml(node) || !node->parent) return position;
    /* The path is built backward, so that a long one loses its start. */
    char *start = position.text + sizeof position.text - 1;
    for (; node->parent; node = node->parent) {
        const HbShortText step = path_step(node->key);
        const size_t size = strlen(step.text);
        if (size + 3 > (size_t)(start - position.text)) break;
        start -= size;
        memcpy(start, step.text, size);
    }
    for (int32_t i = 0; i < (node->parent ? 3 : 1); i++)
        *--start = node->parent ? '.' : '$';
    memmove(position.text, start, strlen(start) + 1);
    return position;
}

HbStatus hb_fail_node(HbContext *context, const HbNode *node, const char *name,
                      const char *wanted) {
    return HB_FAIL(context, "%s at %s must be %s, got %s", name, hb_node_position(node).text,
                   wanted, hb_describe_json(node->type, node->value).text);
}

HbStatus hb_text_member(HbContext *context, const HbNode *object, const char *name, HbField *text) {
    const HbNode *member = hb_member(object, name);
    if (!member) return HB_OK;
    if (member->type != HB_JSON_STRING) return hb_fail_node(context, member, name, "text");
    *text = member->value;
    return HB_OK;
}

HbStatus hb_integer_member(HbContext *context, const HbNode *object, const char *name, int64_t min,
                           int64_t max, int64_t *integer) {
    const HbNode *member = hb_member(object, name);
    if (!member || hb_whole_number(member->type, member->value, min, max, integer)) return HB_OK;
    char wanted[80];
    (void)snprintf(wanted, sizeof wanted, "a whole number from %" PRId64 " to %" PRId64, min, max);
    return hb_fail_node(context, member, name, wanted);
}

HbStatus hb_real_member(HbContext *context, const HbNode *object, const char *name, double *real) {
    const HbNode *member = hb_member(object, name);
    if (!member || hb_finite_number(member->type, member->value, real)) return HB_OK;
    return hb_fail_node(context, member, name, "a number");
}

HbStatus hb_truth_member(HbContext *context, const HbNode *object, const char *name, bool *truth) {
    const HbNode *member = hb_member(object, name);
    if (!member || hb_truth_value(member->value, truth)) return HB_OK;
    return hb_fail_node(context, member, name, "1, 0, true or false");
}

HbStatus hb_require_member(HbContext *context, const HbNode *object, const char *name) {
    if (hb_member(object, name)) return HB_OK;
    return HB_FAIL(context, "%s is missing at %s", name, hb_node_position(object).text);
}

HbStatus hb_open_children(HbContext *context, const HbNode *object, const char *element,
                          const char *array, HbChildren *items) {
    *items = (HbChildren){.element = element};
    const HbNode *list = hb_is_xml(object) ? object : hb_member(object, array);
    if (!list) return HB_OK;
    if (!hb_is_xml(list) && list->type != HB_JSON_ARRAY)
        return hb_fail_node(context, list, array, "an array");
    items->next = list->first;
    return HB_OK;
}

HbStatus hb_next_child(HbContext *context, HbChildren *items, const HbNode **item) {
    while ((*item = items->next) != NULL) {
        const HbNode *node = *item;
        items->next = node->next;
        HB_TRY(hb_tick(context, 4));
        const bool object = node->type == HB_JSON_OBJECT;
        if (!hb_is_xml(node))
            return object ? HB_OK : hb_fail_node(context, node, "the item", "an object");
        if (object && (!items->element || hb_text_is(node->key, items->element))) break;
    }
    return HB_OK;
}

/* Building one from the events of a parser ----------------------------------------------------- */

/* Ready when zeroed but for `context`. The root is `open[0]`. */
typedef struct TreeBuilder {
    HbContext *context;
    int32_t depth; /* how many containers are open */
    HbNode *open[HB_JSON_MAX_DEPTH + 1];
    HbNode *last[HB_JSON_MAX_DEPTH + 1]; /* the latest member of each */
    HbBuffer text, tiles;                /* of the innermost */
    HbPool pool;
} TreeBuilder;

/* Points a field at a copy of its bytes. */
static HbStatus keep_field(TreeBuilder *builder, HbField *field) {
    if (field->type != HB_FIELD_TEXT && field->type != HB_FIELD_BLOB) return HB_OK;
    if (field->size == 0) {
        field->bytes = "";
        return HB_OK;
    }
    void *copy;
    HB_TRY(hb_pool_take(builder->context, &builder->pool, field->size, &copy));
    field->bytes = memcpy(copy, field->bytes, field->size);
    return hb_tick(builder->context, field->size / 16);
}

/* Adds a copy of the node to the innermost container. A container is left open. */
static HbStatus add_tree_node(TreeBuilder *builder, HbNode node) {
    const int32_t depth = builder->depth;
    const bool container = node.type == HB_JSON_OBJECT || node.type == HB_JSON_ARRAY;
    if (container && depth == HB_JSON_MAX_DEPTH)
        return HB_FAIL_LIMIT(builder->context, "the nesting at %s passes the limit of %d levels",
                             hb_node_position(builder->open[depth - 1]).text, HB_JSON_MAX_DEPTH);
    HB_TRY(keep_field(builder, &node.key));
    HB_TRY(keep_field(builder, &node.value));
    void *memory;
    HB_TRY(hb_pool_take(builder->context, &builder->pool, sizeof node, &memory));
    HbNode *added = memory;
    *added = node;
    if (depth > 0) {
        HbNode *parent = builder->open[depth - 1], *before = builder->last[depth - 1];
        *(before ? &before->next : &parent->first) = added;
        added->parent = parent;
        builder->last[depth - 1] = added;
    }
    if (container) {
        builder->open[depth] = added;
        builder->last[depth] = NULL;
        builder->depth++;
        builder->text.count = 0;
    }
    return hb_tick(builder->context, 4);
}

/* Adds a tile to the innermost container, or fails naming it, at `line` if that is not 0. */
static HbStatus add_tree_tile(TreeBuilder *builder, HbJsonType type, HbField gid, uint32_t line) {
    const int64_t count = (int64_t)(builder->tiles.count / 4);
    int64_t number;
    if (!hb_whole_number(type, gid, 0, UINT32_MAX, &number)) {
        const HbNode node = {type, line, hb_integer_field(count), gid,
                             .parent = builder->open[builder->depth - 1]};
        return hb_fail_node(builder->context, &node, "the tile", HB_GID_RANGE);
    }
    HB_TRY(hb_check_cells(builder->context, count + 1));
    HB_TRY(HB_RESERVE(builder->context, builder->tiles, builder->tiles.count + 4));
    hb_store_gid(builder->tiles.items + builder->tiles.count, (uint32_t)number);
    builder->tiles.count += 4;
    return hb_tick(builder->context, 1);
}

/* A large buffer is handed over, and a small one copied and used again. */
static HbStatus keep_buffer(TreeBuilder *builder, HbBuffer *buffer, HbFieldType type,
                            HbField *field) {
    enum {
        LARGEST_COPIED = 16384
    };
    *field = (HbField){.type = type, .size = (uint32_t)buffer->count, .bytes = buffer->items};
    if (buffer->count <= LARGEST_COPIED) return keep_field(builder, field);
    HB_TRY(hb_resize(builder->context, &buffer->items, buffer->count, 1));
    field->bytes = buffer->items;
    *buffer = (HbBuffer){0};
    return HB_OK;
}

/* Closes the innermost container, whose value becomes its tiles, or else its text. */
static HbStatus close_tree_node(TreeBuilder *builder) {
    builder->depth--;
    HbNode *node = builder->open[builder->depth];
    const HbNode *last = builder->last[builder->depth];
    if (builder->tiles.count > 0)
        HB_TRY(keep_buffer(builder, &builder->tiles, HB_FIELD_BLOB, &node->value));
    else if (hb_is_xml(node) && (!last || last->type != HB_JSON_OBJECT))
        HB_TRY(keep_buffer(builder, &builder->text, HB_FIELD_TEXT, &node->value));
    builder->text.count = builder->tiles.count = 0;
    return HB_OK;
}

/* From JSON ------------------------------------------------------------------------------------ */

/* Whether the innermost container is the "data" array of a layer or a chunk. */
static bool in_tile_array(const TreeBuilder *builder) {
    if (builder->depth < 4) return false;
    const HbNode *array = builder->open[builder->depth - 1];
    const HbField list = builder->open[builder->depth - 3]->key;
    return array->type == HB_JSON_ARRAY && hb_text_is(array->key, "data") &&
           (hb_text_is(list, "layers") || hb_text_is(list, "chunks"));
}

static HbStatus close_nodes_to(TreeBuilder *builder, int32_t depth) {
    while (builder->depth > depth)
        HB_TRY(close_tree_node(builder));
    return HB_OK;
}

static HbStatus add_json_node(void *state, const HbJsonNode *node) {
    TreeBuilder *builder = state;
    HB_TRY(close_nodes_to(builder, node->depth));
    if (in_tile_array(builder)) return add_tree_tile(builder, node->type, node->value, 0);
    return add_tree_node(builder,
                         (HbNode){.type = node->type, .key = node->key, .value = node->value});
}

static HbStatus read_json_tree(HbCall *call, const HbMapFile *file, const HbNode **root) {
    TreeBuilder builder = {.context = file->context};
    HB_TRY(hb_walk_json_file(call, file, add_json_node, &builder));
    *root = builder.open[0];
    return close_nodes_to(&builder, 0);
}

/* From XML ------------------------------------------------------------------------------------- */

enum {
    XML_SLICE_SIZE = 1 << 20,
    /* expat scans an unfinished tag again with each slice, so a tag's length needs a bound. */
    XML_MAX_TAG_SLICES = 8
};

/* expat is given no handler for external entities, so it opens nothing. */
typedef struct XmlReader {
    const HbMapFile *file;
    XML_Parser parser;
    HbStatus status;      /* the first failure of a handler */
    int32_t quiet_slices; /* since the last event */
    bool in_tile;         /* a <tile> of layer data, which has no node */
    bool has_doctype;
    HbBuffer *markup; /* collects the text of a tag, while that is asked for */
    TreeBuilder builder;
} XmlReader;

/* expat's allocator takes no user pointer, so it uses SQLite's and not the call's context. */
static void *xml_reallocate(void *memory, size_t size) {
    return sqlite3_realloc64(memory, size ? size : 1);
}

static void *xml_allocate(size_t size) {
    return xml_reallocate(NULL, size);
}

static void xml_release(void *memory) {
    sqlite3_free(memory);
}

static uint32_t xml_line(const XmlReader *xml) {
    return (uint32_t)XML_GetCurrentLineNumber(xml->parser) + (uint32_t)xml->file->first_line - 1;
}

/* Ends an event. expat may still report a few more after it is stopped. */
static void xml_settle(XmlReader *xml, HbStatus status) {
    xml->quiet_slices = 0;
    xml->status = status;
    if (status != HB_OK) (void)XML_StopParser(xml->parser, XML_FALSE);
}

static bool in_layer_data(const TreeBuilder *builder) {
    if (builder->depth == 0) return false;
    const HbNode *node = builder->open[builder->depth - 1];
    return hb_is_element(node, "data") || hb_is_element(node, "chunk");
}

static HbStatus add_tile_element(XmlReader *xml, const char **attributes) {
    const char *gid = "0";
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], "gid") == 0) gid = attributes[1];
    xml->in_tile = true;
    return add_tree_tile(&xml->builder, HB_JSON_STRING, hb_string_field(gid), xml_line(xml));
}

static HbStatus open_element(XmlReader *xml, const char *name, const char **attributes,
                             uint32_t start) {
    TreeBuilder *builder = &xml->builder;
    if (!xml->in_tile && strcmp(name, "tile") == 0 && in_layer_data(builder))
        return add_tile_element(xml, attributes);
    const uint32_t line = xml_line(xml);
    if (xml->in_tile || builder->tiles.count > 0)
        return HB_FAIL(builder->context,
                       "the element %s at line %" PRIu32 " does not belong among a layer's tiles",
                       hb_quoted(name, strlen(name)).text, line);
    HB_TRY(add_tree_node(
        builder, (HbNode){HB_JSON_OBJECT, line, .key = hb_string_field(name), .start = start}));
    for (; *attributes; attributes += 2)
        HB_TRY(add_tree_node(builder, (HbNode){HB_JSON_STRING, line, hb_string_field(attributes[0]),
                                               .value = hb_string_field(attributes[1])}));
    return HB_OK;
}

static HbStatus refuse_entity(const XmlReader *xml, const char *name, size_t size) {
    return HB_FAIL(xml->file->context, "%s uses the undefined entity %s at line %" PRIu32,
                   xml->file->name, hb_quoted(name, size).text, xml_line(xml));
}

/* Under a DOCTYPE, expat drops an undefined entity from an attribute without a word. */
static HbStatus check_tag_entities(XmlReader *xml) {
    static const char *const defined[] = {"#", "amp;", "lt;", "gt;", "quot;", "apos;"};
    HbBuffer tag = {0};
    xml->markup = &tag;
    XML_DefaultCurrent(xml->parser);
    xml->markup = NULL;
    HB_TRY(xml->status);
    HB_TRY(hb_append(xml->file->context, &tag, "", 1));
    for (const char *at = strchr(tag.items, '&'); at; at = strchr(at, '&')) {
        at++;
        bool is_defined = false;
        for (size_t i = 0; i < HB_COUNT_OF(defined); i++)
            is_defined |= strncmp(at, defined[i], strlen(defined[i])) == 0;
        if (!is_defined) return refuse_entity(xml, at, strcspn(at, ";"));
    }
    hb_free(xml->file->context, tag.items);
    return HB_OK;
}

static void XMLCALL on_xml_start(void *state, const char *name, const char **attributes) {
    XmlReader *xml = state;
    const uint32_t start = (uint32_t)XML_GetCurrentByteIndex(xml->parser);
    if (xml->status == HB_OK && xml->has_doctype && *attributes)
        xml_settle(xml, check_tag_entities(xml));
    if (xml->status == HB_OK) xml_settle(xml, open_element(xml, name, attributes, start));
}

static void XMLCALL on_xml_end(void *state, const char *name) {
    XmlReader *xml = state;
    (void)name;
    if (xml->status != HB_OK) return;
    xml->builder.open[xml->builder.depth - 1]->end =
        (uint32_t)(XML_GetCurrentByteIndex(xml->parser) + XML_GetCurrentByteCount(xml->parser));
    xml_settle(xml, xml->in_tile ? HB_OK : close_tree_node(&xml->builder));
    xml->in_tile = false;
}

static void XMLCALL on_xml_text(void *state, const char *text, int size) {
    XmlReader *xml = state;
    if (xml->status != HB_OK) return;
    TreeBuilder *builder = &xml->builder;
    const size_t kept = builder->tiles.count > 0 ? 0 : (size_t)size;
    xml_settle(xml, hb_append(builder->context, &builder->text, text, kept));
}

/* Comments, declarations and the white space around the root. */
static void XMLCALL on_xml_other(void *state, const char *text, int size) {
    XmlReader *xml = state;
    xml->quiet_slices = 0;
    if (xml->markup && xml->status == HB_OK)
        xml->status = hb_append(xml->file->context, xml->markup, text, (size_t)size);
}

/* Old maps name a DTD, which is harmless. Declarations in the file are how entity bombs work. */
static void XMLCALL on_xml_doctype(void *state, const char *name, const char *system_id,
                                   const char *public_id, int has_declarations) {
    XmlReader *xml = state;
    (void)name, (void)system_id, (void)public_id;
    xml->has_doctype = true;
    if (!has_declarations) return;
    xml_settle(xml, HB_FAIL(xml->file->context,
                            "%s has its own DTD or entity declarations at line %" PRIu32
                            ", which are never read; remove the DOCTYPE",
                            xml->file->name, xml_line(xml)));
}

static void XMLCALL on_xml_unknown_entity(void *state, const char *name, int is_parameter) {
    XmlReader *xml = state;
    (void)is_parameter;
    if (xml->status != HB_OK) return;
    xml_settle(xml, refuse_entity(xml, name, strlen(name)));
}

static HbStatus explain_xml_error(const XmlReader *xml) {
    const HbMapFile *file = xml->file;
    const enum XML_Error error = XML_GetErrorCode(xml->parser);
    if (xml->status != HB_OK) return xml->status;
    if (error == XML_ERROR_NO_MEMORY) return HB_NOMEM;
    if (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN ||
        error == XML_ERROR_PARTIAL_CHAR || error == XML_ERROR_UNCLOSED_CDATA_SECTION)
        return HB_FAIL(file->context, "%s is cut short: its XML stops unfinished at line %" PRIu32,
                       file->name, xml_line(xml));
    if (error == XML_ERROR_INVALID_TOKEN || error == XML_ERROR_UNKNOWN_ENCODING)
        HB_TRY(hb_require_utf8(file));
    return HB_FAIL(file->context, "%s is malformed XML at line %" PRIu32 ", column %" PRIu32 ": %s",
                   file->name, xml_line(xml), (uint32_t)XML_GetCurrentColumnNumber(xml->parser) + 1,
                   XML_ErrorString(error));
}

static HbStatus feed_xml(XmlReader *xml) {
    const HbMapFile *file = xml->file;
    for (const char *at = file->start; at < file->end;) {
        const bool last = file->end - at <= XML_SLICE_SIZE;
        const int size = last ? (int)(file->end - at) : XML_SLICE_SIZE;
        if (XML_Parse(xml->parser, at, size, last) != XML_STATUS_OK) return explain_xml_error(xml);
        if (xml->quiet_slices++ > XML_MAX_TAG_SLICES)
            return HB_FAIL_LIMIT(file->context,
                                 "the tag or comment at line %" PRIu32 " passes the limit of %d MB",
                                 xml_line(xml), XML_MAX_TAG_SLICES);
        HB_TRY(hb_tick(file->context, size));
        at += size;
    }
    return HB_OK;
}

static HbStatus read_xml_tree(const HbMapFile *file, const HbNode **root) {
    static const XML_Memory_Handling_Suite memory = {xml_allocate, xml_reallocate, xml_release};
    /* Text that a host has already decoded is UTF-8, whatever its declaration still says. */
    XML_Parser parser = XML_ParserCreate_MM(file->not_utf8 ? NULL : "UTF-8", &memory, NULL);
    if (!parser) return HB_NOMEM;
    XmlReader xml = {.file = file, .parser = parser, .builder.context = file->context};
    XML_SetUserData(parser, &xml);
    XML_SetElementHandler(parser, on_xml_start, on_xml_end);
    XML_SetCharacterDataHandler(parser, on_xml_text);
    XML_SetDefaultHandlerExpand(parser, on_xml_other);
    XML_SetStartDoctypeDeclHandler(parser, on_xml_doctype);
    XML_SetSkippedEntityHandler(parser, on_xml_unknown_entity);
    const HbStatus status = feed_xml(&xml);
    XML_ParserFree(parser);
    *root = xml.builder.open[0];
    return status;
}

HbStatus hb_read_tree(HbCall *call, const HbMapFile *file, const char *wanted,
                      const HbNode **root) {
    if (*file->start == '<') return read_xml_tree(file, root);
    if (hb_is_json_file(file)) return read_json_tree(call, file, root);
    (void)hb_fail_wrong_kind(file, wanted);
    return HB_INVALID;
}
