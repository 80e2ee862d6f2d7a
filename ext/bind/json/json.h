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

/* The last node's value, as SQLite holds it. */
sqlite3_value *hb_json_value(const HbJsonWalk *walk);

#endif
