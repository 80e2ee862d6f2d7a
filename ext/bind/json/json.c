#include "bind/json/json.h"

#include "bind/call/quirks.h"
#include "bind/call/value.h"
#include "core/base/utf8.h"

#include <inttypes.h>

enum {
    JSON_TYPE,
    JSON_KEY,
    JSON_VALUE,
    JSON_ID,
    JSON_PARENT
};

enum {
    FIRST_SQLITE_WITH_JSONB = 3045000
};

static const char *json_comment_end(const char *at, const char *end) {
    const bool is_line = at[1] == '/';
    for (at += 2; at < end; at++) {
        if (is_line && (*at == '\n' || *at == '\r')) return at;
        if (!is_line && *at == '*' && end - at > 1 && at[1] == '/') return at + 2;
    }
    return end;
}

const char *hb_json_first_token(const char *at, const char *end) {
    for (at += hb_bom_size(at, (size_t)(end - at)); at < end;) {
        if (*at == '/' && end - at > 1 && (at[1] == '/' || at[1] == '*'))
            at = json_comment_end(at, end);
        else if (*at == ' ' || (*at >= '\t' && *at <= '\r'))
            at++;
        else
            break;
    }
    return at;
}

char hb_json_first_char(HbField text) {
    const char *end = text.bytes + text.size;
    const char *first = hb_json_first_token(text.bytes, end);
    return (char)(first < end ? *first : '\0');
}

/* The low four bits of JSONB's first byte are its type. */
char hb_jsonb_first_char(HbField bytes) {
    if (!bytes.size || sqlite3_libversion_number() < FIRST_SQLITE_WITH_JSONB) return '\0';
    const int type = bytes.bytes[0] & 15;
    return (char)(type == 11 ? '[' : type == 12 ? '{' : '\0');
}

HbStatus hb_decode_jsonb(HbCall *call, HbField *field) {
    if (!hb_jsonb_first_char(*field)) return HB_OK;
    sqlite3_stmt *statement = NULL;
    HB_TRY(hb_sql_prepare(call, "SELECT json(?1) WHERE json_valid(?1, 8)", &statement));
    HB_TRY(hb_sql_status(
        call, sqlite3_bind_blob64(statement, 1, field->bytes, field->size, SQLITE_STATIC)));
    const HbStatus status = hb_sql_step(call, statement);
    if (status != HB_DONE) {
        HB_TRY(status);
        HB_TRY(hb_column_field(statement, 0, field));
        HB_TRY(hb_copy_field(&call->context, field));
    }
    hb_sql_finalize(call, statement);
    return HB_OK;
}

HbStatus hb_respell_infinity(HbContext *context, HbField *text) {
    if (!memchr(text->bytes, 'I', text->size)) return HB_OK;
    HbBuffer copy = {0};
    bool in_string = false;
    for (size_t at = 0; at < text->size;) {
        in_string ^= text->bytes[at] == '"';
        const bool found = !in_string && text->size - at > 3 &&
                           memcmp(text->bytes + at, "Inf", 3) == 0 && text->bytes[at + 3] != 'i';
        HB_TRY(found ? hb_append_text(context, &copy, "9e999")
                     : hb_append(context, &copy, text->bytes + at, 1));
        HB_TRY(hb_tick(context, 1));
        at += found ? 3 : 1;
    }
    *text = hb_text_field(copy.items, copy.count);
    return HB_OK;
}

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
    return HB_FAIL_LIMIT(context, "%s is too much JSON to parse in the memory limit of %s", subject,
                         hb_bytes_text(hb_memory_budget(context)).text);
}

/* `format` has a %s for the schema's name. */
static HbStatus prepare_json_table(HbCall *call, const char *format, sqlite3_stmt **statement) {
    const HbStatus status = hb_sql_prepare_format(call, statement, format, "main");
    if (status != HB_HOST_ERROR) return status;
    return hb_sql_prepare_format(call, statement, format, HB_ABSENT_SCHEMA);
}

static HbStatus open_json_walk(HbCall *call, const char *subject, const char *text, size_t size,
                               const char *format, HbJsonWalk *walk) {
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
    walk->conversion = NULL;
    HB_TRY(prepare_json_table(call, format, &walk->statement));
    return hb_sql_status(call, sqlite3_bind_text64(walk->statement, 1, text + mark, size - mark,
                                                   SQLITE_STATIC, SQLITE_UTF8));
}

HbStatus hb_json_open(HbCall *call, const char *subject, const char *text, size_t size,
                      HbJsonWalk *walk) {
    return open_json_walk(call, subject, text, size,
                          "SELECT type, key, atom, id, parent FROM %s.json_tree(?1)", walk);
}

HbStatus hb_json_open_members(HbCall *call, const char *subject, HbField text, HbJsonWalk *walk) {
    return open_json_walk(call, subject, text.bytes, text.size,
                          "SELECT type, key, value FROM %s.json_each(?1)", walk);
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

/* The comparison turns the text into a number only if all of it is one. */
HbStatus hb_json_number(HbJsonWalk *walk, HbField *value) {
    if (value->type != HB_FIELD_TEXT || memchr(value->bytes, '\0', value->size)) return HB_OK;
    HbCall *call = walk->call;
    if (!walk->conversion)
        HB_TRY(hb_sql_prepare(call, "SELECT CAST(?1 AS NUMERIC) WHERE ?1 = CAST(?1 AS NUMERIC)",
                              &walk->conversion));
    sqlite3_reset(walk->conversion);
    HB_TRY(hb_sql_status(call, sqlite3_bind_text64(walk->conversion, 1, value->bytes, value->size,
                                                   SQLITE_STATIC, SQLITE_UTF8)));
    const HbStatus status = hb_sql_step(call, walk->conversion);
    if (status == HB_DONE) return HB_OK;
    HB_TRY(status);
    return hb_column_field(walk->conversion, 0, value);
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

HbStatus hb_json_next_member(HbJsonWalk *walk, HbJsonNode *node) {
    sqlite3_stmt *statement = walk->statement;
    const HbStatus status = hb_sql_step(walk->call, statement);
    if (hb_was_malformed_json(walk->call, status)) return refuse_malformed_json(walk);
    HB_TRY(status);
    const char *type = (const char *)sqlite3_column_text(statement, JSON_TYPE);
    if (!type) return HB_NOMEM;
    node->type = json_type_named(type);
    node->depth = 1;
    HB_TRY(hb_column_field(statement, JSON_KEY, &node->key));
    return hb_column_field(statement, JSON_VALUE, &node->value);
}

HbStatus hb_json_next(HbJsonWalk *walk, HbJsonNode *node) {
    HB_TRY(hb_json_next_member(walk, node));
    const int64_t parent = sqlite3_column_int64(walk->statement, JSON_PARENT);
    while (walk->depth > 1 && walk->open_ids[walk->depth - 1] != parent)
        walk->depth--;
    node->depth = walk->depth;
    if (!hb_is_json_container(node->type)) return HB_OK;
    if (walk->depth == HB_JSON_MAX_DEPTH) return refuse_deep_json(walk);
    walk->open_ids[walk->depth++] = sqlite3_column_int64(walk->statement, JSON_ID);
    return HB_OK;
}
