/* One tree for XML and JSON, so that one Tiled reader serves both. An element is an object whose
 * members are its attributes, as strings, and then its child elements. */
#ifndef HB_IMPORT_TREE_H
#define HB_IMPORT_TREE_H

#include "bind/json/json.h"
#include "import/file/map_file.h"
#include "import/file/scalar.h"

typedef struct HbNode HbNode;
struct HbNode {
    HbJsonType type;
    uint32_t line; /* in XML; 0 in JSON */
    HbField key;   /* a name, or an index in an array */
    /* A scalar's value, or the text of an element with no child elements. A layer's array of
     * tiles, or its <tile> elements, are not nodes but a BLOB here: four bytes a tile, low first.
     */
    HbField value;
    const HbNode *parent, *first, *next;
};

/* The tree lives in the call's context. */
HbStatus hb_read_xml_tree(const HbMapFile *file, const HbNode **root);
HbStatus hb_read_json_tree(HbCall *call, const HbMapFile *file, const HbNode **root);

static inline bool hb_is_xml(const HbNode *node) {
    return node->line != 0;
}

static inline bool hb_is_element(const HbNode *node, const char *name) {
    return node->type == HB_JSON_OBJECT && hb_text_is(node->key, name);
}

/* The attribute or JSON member of that name, else NULL. A JSON null counts as absent. */
const HbNode *hb_member(const HbNode *object, const char *name);

/* The first element of that name among `node` and those after it, else NULL. */
const HbNode *hb_find_element(const HbNode *node, const char *name);

/* What XML holds as a child element, and JSON as a member: <properties> and "properties". */
const HbNode *hb_part(const HbNode *object, const char *name);

/* Where a node is, for messages: "line 12" or "$.layers[0]". */
HbShortText hb_node_position(const HbNode *node);

/* The error "NAME at POSITION must be WANTED, got VALUE". */
HbStatus hb_fail_node(HbContext *context, const HbNode *node, const char *name, const char *wanted);

/* These leave the result as it is where the member is absent. */
HbStatus hb_text_member(HbContext *context, const HbNode *object, const char *name, HbField *text);
HbStatus hb_integer_member(HbContext *context, const HbNode *object, const char *name, int64_t min,
                           int64_t max, int64_t *integer);
HbStatus hb_real_member(HbContext *context, const HbNode *object, const char *name, double *real);

/* An error where the member is absent. */
HbStatus hb_require_member(HbContext *context, const HbNode *object, const char *name);

/* What XML repeats as elements and JSON lists in an array: <tileset> and "tilesets". With a NULL
 * `element`, elements of any name. */
typedef struct HbChildren {
    const HbNode *next;
    const char *element;
} HbChildren;

HbStatus hb_open_children(HbContext *context, const HbNode *object, const char *element,
                          const char *array, HbChildren *items);

/* Gives an object, or NULL after the last. */
HbStatus hb_next_child(HbContext *context, HbChildren *items, const HbNode **item);

#endif
