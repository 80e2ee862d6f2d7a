/* XML to a tree, with expat. It has no handler for external entities, so it opens nothing. */
#include "import/tiled/tree_builder.h"

#include <expat.h>
#include <inttypes.h>

enum {
    XML_SLICE_SIZE = 1 << 20,
    /* expat scans an unfinished tag again with each slice, so a tag's length needs a bound. */
    XML_MAX_TAG_SLICES = 8
};

typedef struct XmlReader {
    const HbMapFile *file;
    XML_Parser parser;
    HbStatus status;      /* the first failure of a handler */
    int32_t quiet_slices; /* since the last event */
    bool in_tile;         /* a <tile> of layer data, which has no node */
    bool has_doctype;
    HbBuffer *markup; /* collects the text of a tag, while that is asked for */
    HbTreeBuilder builder;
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

static bool in_layer_data(const HbTreeBuilder *builder) {
    if (builder->depth == 0) return false;
    const HbNode *node = builder->open[builder->depth - 1];
    return hb_is_element(node, "data") || hb_is_element(node, "chunk");
}

static HbStatus add_tile_element(XmlReader *xml, const char **attributes) {
    const char *gid = "0";
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], "gid") == 0) gid = attributes[1];
    xml->in_tile = true;
    return hb_add_tile(&xml->builder, HB_JSON_STRING, hb_string_field(gid), xml_line(xml));
}

static HbStatus open_element(XmlReader *xml, const char *name, const char **attributes) {
    HbTreeBuilder *builder = &xml->builder;
    if (!xml->in_tile && strcmp(name, "tile") == 0 && in_layer_data(builder))
        return add_tile_element(xml, attributes);
    const uint32_t line = xml_line(xml);
    if (xml->in_tile || builder->tiles.count > 0)
        return HB_FAIL(builder->context,
                       "the element %s at line %" PRIu32 " does not belong among a layer's tiles",
                       hb_quoted(name, strlen(name)).text, line);
    HB_TRY(hb_add_node(builder, (HbNode){HB_JSON_OBJECT, line, .key = hb_string_field(name)}));
    for (; *attributes; attributes += 2)
        HB_TRY(hb_add_node(builder, (HbNode){HB_JSON_STRING, line, hb_string_field(attributes[0]),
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
    if (xml->status == HB_OK && xml->has_doctype && *attributes)
        xml_settle(xml, check_tag_entities(xml));
    if (xml->status == HB_OK) xml_settle(xml, open_element(xml, name, attributes));
}

static void XMLCALL on_xml_end(void *state, const char *name) {
    XmlReader *xml = state;
    (void)name;
    if (xml->status != HB_OK) return;
    xml_settle(xml, xml->in_tile ? HB_OK : hb_close_node(&xml->builder));
    xml->in_tile = false;
}

static void XMLCALL on_xml_text(void *state, const char *text, int size) {
    XmlReader *xml = state;
    if (xml->status != HB_OK) return;
    HbTreeBuilder *builder = &xml->builder;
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

HbStatus hb_read_xml_tree(const HbMapFile *file, const HbNode **root) {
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
