/* One tree for XML and JSON, so that one Tiled reader serves both. An element is an object whose
 * members are its attributes, as strings, and then its child elements. */
#ifndef HB_IMPORT_TREE_H
#define HB_IMPORT_TREE_H

#include "bind/json/json.h"
#include "core/base/bits.h"
#include "import/file/map_file.h"

/* Tiled's global tile ids: 28 bits of id under 4 flags, stored in four bytes, low first. */
#define HB_GID_FLIP_X 0x80000000u
#define HB_GID_FLIP_Y 0x40000000u
#define HB_GID_ONE_TURN 0x20000000u
#define HB_GID_TWO_TURNS 0x10000000u
#define HB_GID_ID 0x0FFFFFFFu

#define HB_GID_RANGE "a whole number from 0 to 4294967295"

static inline uint32_t hb_load_gid(const char *bytes) {
    return hb_load_u32((const uint8_t *)bytes);
}

static inline void hb_store_gid(char *bytes, uint32_t gid) {
    hb_store((uint8_t *)bytes, gid, 4);
}

typedef struct HbNode HbNode;
struct HbNode {
    HbJsonType type;
    uint32_t line; /* in XML; 0 in JSON */
    HbField key;   /* a name, or an index in an array */
    /* A scalar's value, or the text of an element with no child elements. A layer's array of
     * tiles, or its <tile> elements, are not nodes but a BLOB here: its gids. */
    HbField value;
    const HbNode *parent, *first, *next;
    uint32_t start, end; /* of an XML element, tags and all, in bytes from the file's `start` */
};

/* The tree lives in the call's context. `wanted` is for the error if the file is neither XML nor
 * JSON: "a Tiled map". */
HbStatus hb_read_tree(HbCall *call, const HbMapFile *file, const char *wanted, const HbNode **root);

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
HbStatus hb_truth_member(HbContext *context, const HbNode *object, const char *name, bool *truth);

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
