/* Walks JSON text in document order, with SQLite's parser. */
#ifndef HB_BIND_JSON_H
#define HB_BIND_JSON_H

#include "bind/call/sql.h"
#include "bind/json/json_fault.h"
#include "core/base/short_text.h"

typedef enum HbJsonType {
    HB_JSON_NULL,
    HB_JSON_BOOLEAN,
    HB_JSON_NUMBER,
    HB_JSON_STRING,
    HB_JSON_ARRAY,
    HB_JSON_OBJECT
} HbJsonType;

static inline bool hb_is_json_container(HbJsonType type) {
    return type == HB_JSON_ARRAY || type == HB_JSON_OBJECT;
}

/* What comes after any byte-order mark, white space and comments: its place or `end`, and its
 * character or NUL. */
const char *hb_json_first_token(const char *at, const char *end);
char hb_json_first_char(HbField text);

/* '[' or '{' if this SQLite has JSONB and the bytes might be its array or object; else NUL. */
char hb_jsonb_first_char(HbField bytes);

/* If the field's bytes are a JSONB array or object, replaces them by its text, in the call's
 * context. Any other bytes are left as they are. */
HbStatus hb_decode_jsonb(HbCall *call, HbField *field);

/* Older versions of SQLite write an infinite cost as Inf, which they cannot read back. */
HbStatus hb_respell_infinity(HbContext *context, HbField *text);

/* Its bytes last until the next node is read. */
typedef struct HbJsonNode {
    HbJsonType type;
    int32_t depth; /* 0 at the root; a container comes before its members */
    HbField key;   /* text in an object, the index in an array, NULL at the root */
    HbField value; /* NULL for a container, 0 or 1 for a boolean */
} HbJsonNode;

typedef struct HbJsonWalk {
    HbCall *call;
    const char *subject, *start, *end;
    sqlite3_stmt *statement;
    sqlite3_stmt *conversion; /* of numeric text; NULL until there is some */
    int32_t depth;
    int64_t open_ids[HB_JSON_MAX_DEPTH];
} HbJsonWalk;

/* `subject` names the text in messages: "geojson". The text outlives the walk. A byte-order mark
 * is skipped. Text too long to parse within the memory budget is HB_LIMIT. */
HbStatus hb_json_open(HbCall *call, const char *subject, const char *text, size_t size,
                      HbJsonWalk *walk);

/* HB_OK with a node, HB_DONE after the last. Malformed text is HB_INVALID at the first node. */
HbStatus hb_json_next(HbJsonWalk *walk, HbJsonNode *node);

/* For "got ..." in a message: the value, "an array" or "an object". */
HbShortText hb_describe_json(HbJsonType type, HbField value);

/* Turns the last node's value into its number if it is numeric text, as in a table's column. */
HbStatus hb_json_number(HbJsonWalk *walk, HbField *value);

/* The same walk over just the root's own members. A container's value is its JSON text. */
HbStatus hb_json_open_members(HbCall *call, const char *subject, HbField text, HbJsonWalk *walk);
HbStatus hb_json_next_member(HbJsonWalk *walk, HbJsonNode *node);

#endif
