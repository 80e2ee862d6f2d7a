#include "import/wesnoth/wesnoth.h"

#include "core/grid/offset.h"
#include "import/file/scalar.h"

#include <inttypes.h>

typedef struct WesnothCursor {
    HbMapFile file;
    const char *at;
    int64_t line;
    HbOffset next;
    int64_t cols, rows; /* known once the map has been checked */
} WesnothCursor;

typedef struct WesnothCell {
    HbOffset offset;
    HbField text;                       /* all of it, without padding */
    HbField terrain, overlay, location; /* its parts, not yet checked */
    bool ends_row;
} WesnothCell;

/* Moves over white space and blank lines. HB_DONE at the end of the file. */
static HbStatus skip_to_wesnoth_line(WesnothCursor *cursor) {
    for (; cursor->at < cursor->file.end; cursor->at++) {
        if (!hb_is_white(*cursor->at)) return HB_OK;
        cursor->line += hb_ends_line(cursor->at, cursor->file.end);
        HB_TRY(hb_tick(cursor->file.context, 1));
    }
    return HB_DONE;
}

/* Moves to the next `stop` or the end of the line, and gives the text on the way. */
static HbStatus read_wesnoth_text(WesnothCursor *cursor, char stop, HbField *text) {
    const char *start = cursor->at, *at = start;
    for (; at < cursor->file.end && *at != stop && !hb_is_line_end(*at); at++)
        HB_TRY(hb_tick(cursor->file.context, 1));
    cursor->at = at;
    *text = hb_trimmed(hb_text_field(start, (size_t)(at - start)));
    return HB_OK;
}

static bool is_header_line(HbField line) {
    uint32_t size = 0;
    while (size < line.size && (hb_is_letter(line.bytes[size]) || line.bytes[size] == '_' ||
                                (size > 0 && hb_is_digit(line.bytes[size]))))
        size++;
    const HbField rest = hb_trimmed(hb_text_field(line.bytes + size, line.size - size));
    if (size == 0 || rest.size == 0 || rest.bytes[0] != '=') return false;
    /* A quote left open before a comma is a scenario's map_data, with its first row on that line.
     */
    const char *quote = memchr(rest.bytes, '"', rest.size);
    const size_t after = quote ? (size_t)(rest.bytes + rest.size - quote) - 1 : 0;
    return !quote || memchr(quote + 1, '"', after) || !memchr(quote + 1, ',', after);
}

static HbStatus skip_wesnoth_header(WesnothCursor *cursor) {
    for (;;) {
        const HbStatus status = skip_to_wesnoth_line(cursor);
        if (status == HB_DONE)
            return HB_FAIL(cursor->file.context,
                           "%s is cut short: it ends at line %" PRId64 " with no row of terrain",
                           cursor->file.name, cursor->line);
        HB_TRY(status);
        WesnothCursor ahead = *cursor;
        HbField line;
        HB_TRY(read_wesnoth_text(&ahead, '\n', &line));
        if (!is_header_line(line)) return HB_OK;
        *cursor = ahead;
    }
}

static void split_wesnoth_cell(WesnothCell *cell) {
    const char *start = cell->text.bytes, *end = start + cell->text.size, *code = end;
    while (code > start && !hb_is_white(code[-1]))
        code--;
    const char *caret = code;
    while (caret < end && *caret != '^')
        caret++;
    cell->location =
        code > start ? hb_trimmed(hb_text_field(start, (size_t)(code - start))) : hb_null_field();
    cell->terrain = hb_text_field(code, (size_t)(caret - code));
    cell->overlay =
        caret < end ? hb_text_field(caret + 1, (size_t)(end - caret - 1)) : hb_null_field();
}

/* HB_DONE after the last. */
static HbStatus read_wesnoth_cell(WesnothCursor *cursor, WesnothCell *cell) {
    if (cursor->next.col == 0) HB_TRY(skip_to_wesnoth_line(cursor));
    HB_TRY(read_wesnoth_text(cursor, ',', &cell->text));
    split_wesnoth_cell(cell);
    cell->offset = cursor->next;
    cell->ends_row = cursor->at == cursor->file.end || *cursor->at != ',';
    if (cell->ends_row) {
        cursor->next = (HbOffset){0, cursor->next.row + 1};
    } else {
        cursor->next.col++;
        cursor->at++;
    }
    return HB_OK;
}

/* The game's reader takes any bytes as a code, up to four, and its maps use small letters and
 * signs. Its terrains have at least two, so a single one is more likely a file cut short. */
static bool is_terrain_code(HbField code) {
    if (code.size < 2 || code.size > 4) return false;
    for (uint32_t i = 0; i < code.size; i++) {
        const uint8_t c = (uint8_t)code.bytes[i];
        if (c <= ' ' || c == 0x7F || c == '^') return false;
    }
    return true;
}

/* From a spreadsheet, or the end of a scenario's map_data. The quote would pass for part of a code.
 */
static bool ends_in_quote(HbField text) {
    return text.size > 0 && text.bytes[text.size - 1] == '"';
}

static bool has_inner_space(HbField text) {
    return text.size > 0 &&
           (memchr(text.bytes, ' ', text.size) || memchr(text.bytes, '\t', text.size));
}

/* From a web page. It looks like padding, and would pass for part of a code. */
static bool has_no_break_space(HbField text) {
    for (uint32_t i = 1; i < text.size; i++)
        if (memcmp(text.bytes + i - 1, "\xC2\xA0", 2) == 0) return true;
    return false;
}

static HbStatus check_wesnoth_cell(const WesnothCursor *cursor, const WesnothCell *cell) {
    if (has_no_break_space(cell->terrain) || has_no_break_space(cell->overlay))
        return HB_FAIL(cursor->file.context,
                       "cell %" PRId64 " of line %" PRId64
                       " has a no-break space; use plain spaces",
                       cell->offset.col + 1, cursor->line);
    /* Several locations may share a cell, but a whole line of words is a row without commas. */
    const bool no_commas =
        cell->offset.col == 0 && cell->ends_row && has_inner_space(cell->location);
    const bool first = cell->text.bytes == cursor->file.start;
    const bool markup = first && strchr("<{[", *cursor->file.start);
    if (is_terrain_code(cell->terrain) && !no_commas && !markup && !ends_in_quote(cell->text) &&
        (cell->overlay.type == HB_FIELD_NULL || is_terrain_code(cell->overlay)))
        return hb_check_cell(cursor->file.context, hb_from_offset(cell->offset, HB_EVEN_Q));
    if (cell->text.size == 0)
        return HB_FAIL(cursor->file.context,
                       "cell %" PRId64 " of line %" PRId64
                       " is empty: a comma too many, or a file cut short",
                       cell->offset.col + 1, cursor->line);
    if (markup || (first && cell->ends_row))
        return hb_fail_wrong_kind(&cursor->file, "a Wesnoth map (terrain codes between commas)");
    return HB_FAIL(
        cursor->file.context,
        "cell %" PRId64 " of line %" PRId64 " must be like 'Gg', 'Gg^Fp' or '1 Kh', with "
        "codes of 2 to 4 characters, got %s",
        cell->offset.col + 1, cursor->line, hb_quoted(cell->text.bytes, cell->text.size).text);
}

/* Reads ahead on a copy of the cursor, and sets its `cols` and `rows`. */
static HbStatus check_wesnoth_map(WesnothCursor *map) {
    WesnothCursor cursor = *map;
    for (int64_t cells = 1;; cells++) {
        WesnothCell cell;
        const HbStatus status = read_wesnoth_cell(&cursor, &cell);
        if (status == HB_DONE) return HB_OK;
        HB_TRY(status);
        HB_TRY(check_wesnoth_cell(&cursor, &cell));
        HB_TRY(hb_check_cells(map->file.context, cells));
        if (!cell.ends_row) continue;
        if (map->rows++ == 0) map->cols = cell.offset.col + 1;
        if (cell.offset.col + 1 != map->cols)
            return HB_FAIL(map->file.context,
                           "%s is ragged or cut short: line %" PRId64 " (row %" PRId64
                           ") has %" PRId64 " cells, where line %" PRId64 " has %" PRId64,
                           map->file.name, cursor.line, cell.offset.row, cell.offset.col + 1,
                           map->line, map->cols);
    }
}

static HbStatus next_wesnoth_cell(void *state, HbField *row) {
    WesnothCursor *cursor = state;
    WesnothCell cell;
    HB_TRY(read_wesnoth_cell(cursor, &cell));
    const HbOffset at = cell.offset;
    const HbCell axial = hb_from_offset(at, HB_EVEN_Q);
    const bool border = at.col == 0 || at.row == 0 || cell.ends_row || at.row == cursor->rows - 1;
    const HbField fields[] = {hb_integer_field(axial.q),
                              hb_integer_field(axial.r),
                              hb_integer_field(at.col),
                              hb_integer_field(at.row),
                              cell.terrain,
                              cell.overlay,
                              cell.location,
                              hb_integer_field(border)};
    memcpy(row, fields, sizeof fields);
    return HB_OK;
}

HbStatus hb_return_wesnoth_cells(HbCall *call, const HbMapFile *file) {
    HB_TRY(hb_require_utf8(file));
    WesnothCursor *cursor;
    HB_TRY(HB_NEW(file->context, cursor, 1));
    *cursor = (WesnothCursor){.file = *file, .at = file->start, .line = file->first_line};
    HB_TRY(skip_wesnoth_header(cursor));
    HB_TRY(check_wesnoth_map(cursor));
    return hb_return_rows(call, next_wesnoth_cell, cursor);
}
