#include "import/file/scalar.h"

#include "bind/call/value.h"
#include "core/base/number.h"
#include "core/base/sort.h"

HbField hb_trimmed(HbField text) {
    while (text.size > 0 && hb_is_white(text.bytes[text.size - 1]))
        text.size--;
    for (; text.size > 0 && hb_is_white(text.bytes[0]); text.size--)
        text.bytes++;
    return text;
}

bool hb_is_blank(HbField field) {
    return field.type == HB_FIELD_TEXT && hb_trimmed(field).size == 0;
}

bool hb_keyword_is(HbField field, const char *keyword) {
    return field.type == HB_FIELD_TEXT &&
           hb_keyword_index(hb_trimmed(field), (const char *[]){keyword, NULL}) == 0;
}

bool hb_finite_number(HbJsonType type, HbField value, double *number) {
    if (type == HB_JSON_STRING) {
        const HbField text = hb_trimmed(value);
        return text.size > 0 &&
               hb_scan_number(text.bytes, text.bytes + text.size, number) == text.bytes + text.size;
    }
    if (type != HB_JSON_NUMBER) return false;
    *number = value.type == HB_FIELD_INTEGER ? (double)value.integer : value.real;
    return isfinite(*number);
}

bool hb_whole_number(HbJsonType type, HbField value, int64_t min, int64_t max, int64_t *number) {
    HB_ASSERT(min >= -HB_EXACT_WHOLE && max <= HB_EXACT_WHOLE);
    double real = 0;
    if (!hb_finite_number(type, value, &real) || real < (double)min || real > (double)max ||
        (double)(int64_t)real != real)
        return false;
    *number = (int64_t)real;
    return true;
}

bool hb_truth_value(HbField value, bool *truth) {
    if (value.type == HB_FIELD_INTEGER) {
        *truth = value.integer != 0;
        return true;
    }
    *truth = hb_keyword_is(value, "true") || hb_keyword_is(value, "1");
    return *truth || hb_keyword_is(value, "false") || hb_keyword_is(value, "0");
}

HbStatus hb_append_next_text(HbCall *call, sqlite3_stmt *statement, HbBuffer *text) {
    HB_TRY(hb_sql_step(call, statement));
    const unsigned char *bytes = sqlite3_column_text(statement, 0);
    if (!bytes) return HB_NOMEM;
    return hb_append(&call->context, text, bytes, (size_t)sqlite3_column_bytes(statement, 0));
}

HbShortText hb_quoted_line(HbField text) {
    size_t size = 0;
    while (size < text.size && size < sizeof(HbShortText) && !hb_is_line_end(text.bytes[size]))
        size++;
    return hb_quoted(text.bytes, size);
}

HbStatus hb_find_name(HbContext *context, HbNames *names, HbField text, HbName **name) {
    uint64_t key = 0xCBF29CE484222325u; /* FNV-1a */
    for (uint32_t i = 0; i < text.size; i++)
        key = (key ^ (uint8_t)text.bytes[i]) * 0x100000001B3u;
    /* Names whose hashes are equal take the keys that follow. */
    for (;; key++) {
        HB_TRY(hb_tick(context, 1 + text.size / 8));
        *name = hb_hash_get(&names->by_hash, hb_key_number(key));
        if (!*name) break;
        if (hb_same_text((*name)->text, text)) return HB_OK;
    }
    void *memory;
    HB_TRY(hb_pool_take(context, &names->pool, sizeof(HbName), &memory));
    *name = memory;
    **name = (HbName){.text = text};
    return hb_hash_put(context, &names->by_hash, hb_key_number(key), *name);
}
