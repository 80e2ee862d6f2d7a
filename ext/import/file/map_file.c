#include "import/file/map_file.h"

#include "core/base/utf8.h"

#include <inttypes.h>

static uint32_t utf16_unit(const uint8_t *bytes, bool big_endian) {
    return (uint32_t)(big_endian ? bytes[0] << 8 | bytes[1] : bytes[1] << 8 | bytes[0]);
}

/* SQLite would join half a character to whatever follows it, without a word. */
static HbStatus check_utf16_is_whole(const HbMapFile *file, bool big_endian) {
    const size_t size = (size_t)(file->end - file->start);
    if (size % 2 != 0)
        return HB_FAIL(file->context,
                       "%s is cut short: its UTF-16 text ends inside a character, at byte %" PRId64,
                       file->name, (int64_t)size);
    bool after_first_half = false;
    for (size_t at = 0; at <= size; at += 2) {
        const uint32_t kind =
            at < size ? utf16_unit((const uint8_t *)file->start + at, big_endian) & 0xFC00 : 0;
        if ((kind == 0xDC00) != after_first_half)
            return HB_FAIL(file->context, "%s has half a UTF-16 character at byte %" PRId64,
                           file->name, (int64_t)at + (after_first_half ? -1 : 1));
        after_first_half = kind == 0xD800;
        HB_TRY(hb_tick(file->context, 1));
    }
    return HB_OK;
}

static HbStatus convert_utf16(HbCall *call, HbMapFile *file, bool big_endian) {
    HB_TRY(check_utf16_is_whole(file, big_endian));
    sqlite3_stmt *statement;
    HbBuffer text = {0};
    HB_TRY(hb_sql_prepare(call, "SELECT ?1", &statement));
    HB_TRY(hb_sql_status(call, sqlite3_bind_text64(statement, 1, file->start,
                                                   (sqlite3_uint64)(file->end - file->start),
                                                   SQLITE_STATIC,
                                                   big_endian ? SQLITE_UTF16BE : SQLITE_UTF16LE)));
    HB_TRY(hb_append_next_text(call, statement, &text));
    hb_sql_finalize(call, statement);
    file->start = text.count ? text.items : "";
    file->end = file->start + text.count;
    return HB_OK;
}

/* Every format starts with an ASCII character, so UTF-16 shows even without a byte-order mark. */
static HbStatus convert_if_utf16(HbCall *call, HbMapFile *file) {
    if (file->end - file->start < 2) return HB_OK;
    for (int32_t big_endian = 0; big_endian < 2; big_endian++) {
        const uint32_t first = utf16_unit((const uint8_t *)file->start, big_endian);
        if (first == 0xFEFF || (first >= '\t' && first < 0x80))
            return convert_utf16(call, file, big_endian);
    }
    return HB_OK;
}

static HbStatus scan_characters(HbMapFile *file) {
    enum {
        BYTES_PER_TICK = 4096
    };
    for (const char *at = file->start; at < file->end;) {
        const char *stop = file->end - at > BYTES_PER_TICK ? at + BYTES_PER_TICK : file->end;
        while (at < stop) {
            if (*at == '\0')
                return HB_FAIL(file->context,
                               "%s must be UTF-8 or UTF-16 text, got binary data: byte %" PRId64
                               " is 0",
                               file->name, (int64_t)(at - file->start) + 1);
            uint32_t point;
            const size_t size =
                (uint8_t)*at < 0x80 ? 1 : hb_utf8_decode(at, (size_t)(file->end - at), &point);
            if (size == 0 && !file->not_utf8) file->not_utf8 = at;
            at += size ? size : 1;
        }
        HB_TRY(hb_tick(file->context, BYTES_PER_TICK / 8));
    }
    return HB_OK;
}

static HbStatus skip_file_lead(HbMapFile *file) {
    file->lead = file->start;
    while (file->start < file->end) {
        const size_t mark = hb_bom_size(file->start, (size_t)(file->end - file->start));
        if (mark > 0) {
            file->start += mark;
        } else if (hb_is_white(*file->start)) {
            file->first_line += hb_ends_line(file->start, file->end);
            file->start++;
        } else {
            return HB_OK;
        }
        HB_TRY(hb_tick(file->context, 1));
    }
    return HB_FAIL(file->context, "%s is empty", file->name);
}

HbStatus hb_open_map_file(HbCall *call, const char *name, HbField contents, HbMapFile *file) {
    const char *bytes = contents.size ? contents.bytes : "";
    *file = (HbMapFile){&call->context, name, bytes, bytes + contents.size, .first_line = 1};
    HB_TRY(convert_if_utf16(call, file));
    HB_TRY(scan_characters(file));
    return skip_file_lead(file);
}

HbStatus hb_find_position(const HbMapFile *file, const char *at, HbPosition *position) {
    *position = (HbPosition){file->first_line, 1};
    for (const char *byte = file->start; byte < at; byte++) {
        position->column += ((uint8_t)*byte & 0xC0) != 0x80;
        if (hb_ends_line(byte, file->end)) *position = (HbPosition){position->line + 1, 1};
        HB_TRY(hb_tick(file->context, 1));
    }
    return HB_OK;
}

HbStatus hb_require_utf8(const HbMapFile *file) {
    if (!file->not_utf8) return HB_OK;
    HbPosition position;
    HB_TRY(hb_find_position(file, file->not_utf8, &position));
    return HB_FAIL(file->context,
                   "%s is not UTF-8: line %" PRId64 ", column %" PRId64
                   " has the byte 0x%02X; save it as UTF-8",
                   file->name, position.line, position.column, (uint8_t)*file->not_utf8);
}

/* One short line that ends in a dot and a few letters. */
static bool looks_like_file_name(const HbMapFile *file) {
    const size_t size = (size_t)(file->end - file->start);
    if (size > 1024 || memchr(file->start, '\n', size)) return false;
    const char *at = file->end - 1;
    while (at > file->start && hb_is_letter(*at))
        at--;
    return *at == '.' && at < file->end - 1;
}

HbStatus hb_fail_wrong_kind(const HbMapFile *file, const char *wanted) {
    const HbShortText start = hb_quoted_line(hb_file_text(file));
    if (looks_like_file_name(file))
        return HB_FAIL(file->context,
                       "%s must be the contents of %s, got the file name %s; in the shell, wrap it "
                       "in readfile()",
                       file->name, wanted, start.text);
    return HB_FAIL(file->context, "%s must be %s, got text that starts on line %" PRId64 " with %s",
                   file->name, wanted, file->first_line, start.text);
}
