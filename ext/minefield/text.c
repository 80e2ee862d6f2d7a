#include "minefield/text.h"

#include "core/base/utf8.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Reading -------------------------------------------------------------------------------------- */

typedef struct MineLine {
    const char *start;
    size_t size;
    uint64_t number; /* from 1, counting the blank lines before the field */
    bool blank;
} MineLine;

typedef struct MineLines {
    const char *next, *end;
    uint64_t taken;
} MineLines;

/* The lines from the first that is not blank to the last. */
typedef struct MineExtent {
    MineLines first;
    uint64_t width, height;
} MineExtent;

/* Anything but plain ASCII goes by its number, since it may be invisible or look like a tile. */
HbMineCharacter hb_mine_name_character(const char *text, size_t size) {
    HbMineCharacter name;
    uint32_t code = 0;
    if (hb_utf8_decode(text, size, &code) == 0)
        (void)snprintf(name.text, sizeof name.text, "byte 0x%02X", (unsigned)(uint8_t)text[0]);
    else if (code >= ' ' && code <= '~')
        (void)snprintf(name.text, sizeof name.text, "'%c'", text[0]);
    else
        (void)snprintf(name.text, sizeof name.text, "U+%04" PRIX32, code);
    return name;
}

static HbStatus take_mine_line(HbContext *context, MineLines *lines, MineLine *line) {
    const char *at = lines->next;
    *line = (MineLine){.start = at, .number = ++lines->taken, .blank = true};
    for (; at < lines->end && *at != '\n' && *at != '\r'; at++) {
        if (*at != ' ' && *at != '\t') line->blank = false;
        HB_TRY(hb_tick(context, 1));
    }
    line->size = (size_t)(at - line->start);
    /* CR CR LF is a CRLF that was converted twice. As two endings it would add a row of exits. */
    if (lines->end - at >= 3 && memcmp(at, "\r\r\n", 3) == 0) at++;
    if (at < lines->end && *at == '\r') at++;
    if (at < lines->end && *at == '\n') at++;
    lines->next = at;
    return hb_tick(context, 1);
}

static HbStatus measure_mine_text(HbContext *context, MineLines lines, MineExtent *extent) {
    *extent = (MineExtent){.first = lines};
    uint64_t widest = 0;
    while (lines.next < lines.end) {
        MineLine line;
        HB_TRY(take_mine_line(context, &lines, &line));
        if (line.blank && extent->height == 0) {
            extent->first = lines;
            continue;
        }
        if (line.size > widest) widest = line.size;
        if (line.blank) continue;
        extent->width = widest;
        extent->height = line.number - extent->first.taken;
    }
    return HB_OK;
}

static HbStatus copy_mine_line(HbContext *context, MineLine line, char *row, HbMinefield *field) {
    for (size_t x = 0; x < line.size; x++) {
        row[x] = line.start[x];
        if (!hb_mine_is_tile(row[x]))
            return HB_FAIL(context,
                           "field has an unknown tile %s at line %" PRIu64 ", column %" PRIu64
                           "; a tile is " HB_MINE_TILE_LIST,
                           hb_mine_name_character(line.start + x, line.size - x).text, line.number,
                           (uint64_t)x + 1);
        if (row[x] == HB_MINE_ROBOT) {
            if (field->entrance != HB_MINE_NOWHERE)
                return HB_FAIL(context,
                               "field must have exactly one R (the robot), got a second at line "
                               "%" PRIu64 ", column %" PRIu64,
                               line.number, (uint64_t)x + 1);
            field->entrance = (int32_t)(row + x - field->tiles);
        }
        HB_TRY(hb_tick(context, 1));
    }
    return HB_OK;
}

static bool has_utf16_mark(const char *text, size_t size) {
    return size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0);
}

HbStatus hb_mine_read(HbContext *context, const char *text, size_t size, HbMinefield *field) {
    if (has_utf16_mark(text, size))
        return HB_FAIL(context, "field is UTF-16 text; save it as UTF-8");
    MineExtent extent = {0};
    if (size > 0) {
        const MineLines lines = {text + hb_bom_size(text, size), text + size, 0};
        HB_TRY(measure_mine_text(context, lines, &extent));
    }
    if (extent.height == 0)
        return HB_FAIL(context, "field must have exactly one R (the robot), got blank text");
    HB_TRY(hb_mine_fill(context, extent.width, extent.height, HB_MINE_EXIT, field));
    for (uint64_t y = 0; y < extent.height; y++) {
        MineLine line;
        HB_TRY(take_mine_line(context, &extent.first, &line));
        HB_TRY(copy_mine_line(context, line, &field->tiles[y * extent.width], field));
    }
    return hb_mine_find_entrance(context, field);
}

/* Writing -------------------------------------------------------------------------------------- */

typedef struct MineMargins {
    int32_t last_row; /* blank rows after it would only add a final newline */
    int32_t full_row; /* written whole, to keep the field's width */
} MineMargins;

static const char *mine_row(const HbMinefield *field, int32_t y) {
    return &field->tiles[(ptrdiff_t)y * field->width];
}

/* The row's length without its trailing spaces. */
static int32_t trimmed_row_size(const HbMinefield *field, int32_t y) {
    const char *row = mine_row(field, y);
    int32_t size = field->width;
    while (size > 0 && row[size - 1] == HB_MINE_EXIT)
        size--;
    return size;
}

/* Trailing spaces are dropped from all rows but one, which keeps the field's width when the text is
 * read again. The longest row is chosen, and among equals one that does not end in a wall, since
 * a space after it is a real way out. */
static HbStatus find_mine_margins(HbContext *context, const HbMinefield *field,
                                  MineMargins *margins) {
    *margins = (MineMargins){0};
    int32_t best_rank = 0;
    for (int32_t y = 0; y < field->height; y++) {
        HB_TRY(hb_tick(context, field->width));
        const int32_t size = trimmed_row_size(field, y);
        if (size == 0) continue;
        margins->last_row = y;
        const int32_t rank = 2 * size + (mine_row(field, y)[size - 1] != HB_MINE_WALL);
        if (rank <= best_rank) continue;
        best_rank = rank;
        margins->full_row = y;
    }
    return HB_OK;
}

static HbStatus append_spaced_row(HbContext *context, const char *row, int32_t size, bool indented,
                                  HbBuffer *text) {
    for (int32_t x = 0; x < size; x++) {
        if (x > 0 || indented) HB_PUSH(context, *text, ' ');
        HB_PUSH(context, *text, row[x]);
        HB_TRY(hb_tick(context, 1));
    }
    return HB_OK;
}

HbStatus hb_mine_write(HbContext *context, const HbMinefield *field, HbMineGridKind grid,
                       HbBuffer *text) {
    MineMargins margins;
    HB_TRY(find_mine_margins(context, field, &margins));
    for (int32_t y = 0; y <= margins.last_row; y++) {
        if (y > 0) HB_PUSH(context, *text, '\n');
        const int32_t size = y == margins.full_row ? field->width : trimmed_row_size(field, y);
        if (grid == HB_MINE_HEX)
            HB_TRY(append_spaced_row(context, mine_row(field, y), size, y % 2 == 1, text));
        else
            HB_TRY(hb_append(context, text, mine_row(field, y), (size_t)size));
        HB_TRY(hb_tick(context, field->width));
    }
    return HB_OK;
}
