#include "minefield/text.h"

#include "core/base/utf8.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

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
