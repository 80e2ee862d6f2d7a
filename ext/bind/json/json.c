#include "bind/json/json.h"

#include "bind/call/connection.h"
#include "bind/call/value.h"
#include "core/base/utf8.h"

#include <inttypes.h>

enum {
    JSON_ID,
    JSON_PARENT,
    JSON_TYPE,
    JSON_KEY,
    JSON_ATOM
};

/* SQLite's parser holds a copy of the text, and a growing array with a node for each value. */
static HbStatus check_json_size(HbContext *context, const char *subject, const char *text,
                                size_t size) {
    enum {
        BYTES_PER_NODE = 40,
        CHUNK = 1 << 16
    };
    uint64_t bytes = 2 * (uint64_t)size;
    for (size_t start = 0; start < size && bytes <= hb_memory_budget(context); start += CHUNK) {
        const size_t end = size - start < CHUNK ? size : start + CHUNK;
        for (size_t at = start; at < end; at++)
            if (text[at] == ',' || text[at] == ':' || text[at] == '[' || text[at] == '{')
                bytes += BYTES_PER_NODE;
        HB_TRY(hb_tick(context, (int64_t)(end - start) / 16));
    }
    if (bytes <= hb_memory_budget(context)) return HB_OK;
    return HB_FAIL_LIMIT(context,
                         "%s is too much JSON to parse in the memory limit of %" PRIu64 " MB",
                         subject, hb_memory_budget(context) / 1000000);
}

HbStatus hb_json_open(HbCall *call, const char *subject, const char *text, size_t size,
                      HbJsonWalk *walk) {
    const size_t mark = hb_bom_size(text, size);
    HB_TRY(check_json_size(&call->context, subject, text, size));
    /* SQLite would stop at a NUL, and take what came before it for the whole. */
    if (size == mark || memchr(text, '\0', size))
        return HB_FAIL(&call->context, "%s is not well-formed JSON: %s", subject,
                       hb_quoted(text, size).text);
    walk->call = call;
    walk->subject = subject;
    walk->start = text + mark;
    walk->end = text + size;
    walk->depth = 0;
    HB_TRY(hb_sql_prepare(call, "SELECT id, parent, type, key, atom FROM json_tree(?1)",
                          &walk->statement));
    return hb_sql_status(call, sqlite3_bind_text64(walk->statement, 1, text + mark, size - mark,
                                                   SQLITE_STATIC, SQLITE_UTF8));
}

static HbJsonType json_type_named(const char *name) {
    switch (name[0]) {
    case 'n':
        return HB_JSON_NULL;
    case 'a':
        return HB_JSON_ARRAY;
    case 'o':
        return HB_JSON_OBJECT;
    case 'i':
    case 'r':
        return HB_JSON_NUMBER;
    default:
        return strcmp(name, "text") == 0 ? HB_JSON_STRING : HB_JSON_BOOLEAN;
    }
}

HbShortText hb_describe_json(HbJsonType type, HbField value) {
    if (type == HB_JSON_NULL) return (HbShortText){"null"};
    if (type == HB_JSON_ARRAY) return (HbShortText){"an array"};
    if (type == HB_JSON_OBJECT) return (HbShortText){"an object"};
    if (type == HB_JSON_BOOLEAN)
        return value.integer ? (HbShortText){"true"} : (HbShortText){"false"};
    return hb_describe_field(value);
}

sqlite3_value *hb_json_value(const HbJsonWalk *walk) {
    return sqlite3_column_value(walk->statement, JSON_ATOM);
}

static HbStatus refuse_deep_json(const HbJsonWalk *walk) {
    return HB_FAIL_LIMIT(&walk->call->context, "%s nests deeper than the limit of %d",
                         walk->subject, HB_JSON_MAX_DEPTH);
}

static HbStatus refuse_malformed_json(const HbJsonWalk *walk) {
    HbContext *context = &walk->call->context;
    HbJsonFault fault;
    HB_TRY(hb_find_json_fault(context, walk->start, walk->end, &fault));
    if (fault.too_deep) return refuse_deep_json(walk);
    if (fault.at == walk->end)
        return HB_FAIL(context, "%s is not well-formed JSON: it is cut short", walk->subject);
    const char *at = fault.at ? fault.at : walk->start;
    return HB_FAIL(context, "%s is not well-formed JSON: at byte %" PRId64 ", got %s",
                   walk->subject, (int64_t)(at - walk->start) + 1,
                   hb_quoted(at, (size_t)(walk->end - at)).text);
}

HbStatus hb_json_next(HbJsonWalk *walk, HbJsonNode *node) {
    HbCall *call = walk->call;
    sqlite3_stmt *statement = walk->statement;
    const HbStatus status = hb_sql_step(call, statement);
    if (status == HB_HOST_ERROR && strstr(call->context.host->message, "malformed JSON"))
        return refuse_malformed_json(walk);
    HB_TRY(status);

    const int64_t parent = sqlite3_column_int64(statement, JSON_PARENT);
    while (walk->depth > 1 && walk->open_ids[walk->depth - 1] != parent)
        walk->depth--;
    const char *type = (const char *)sqlite3_column_text(statement, JSON_TYPE);
    if (!type) return HB_NOMEM;
    node->type = json_type_named(type);
    node->depth = walk->depth;
    if (node->type >= HB_JSON_ARRAY) {
        if (walk->depth == HB_JSON_MAX_DEPTH) return refuse_deep_json(walk);
        walk->open_ids[walk->depth++] = sqlite3_column_int64(statement, JSON_ID);
    }
    HB_TRY(hb_value_field(sqlite3_column_value(statement, JSON_KEY), &node->key));
    return hb_value_field(hb_json_value(walk), &node->value);
}
