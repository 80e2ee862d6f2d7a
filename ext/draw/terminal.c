#include "draw/terminal.h"

#include <inttypes.h>

enum {
    POSITION_BIAS = 1 << 30,
    ESCAPE_BYTE = 0x1B
};

/* A cell's position is its doubled coordinates. The keys sort in reading order. */
static uint64_t text_position_key(HbOffset position) {
    return (uint64_t)(position.row + POSITION_BIAS) << 32 |
           (uint64_t)(position.col + POSITION_BIAS);
}

static HbOffset text_position(uint64_t key) {
    return (HbOffset){.col = (int64_t)(key & UINT32_MAX) - POSITION_BIAS,
                      .row = (int64_t)(key >> 32) - POSITION_BIAS};
}

/* A glyph's handle is its offset and its size, 32 bits each: no block of memory is larger. */
static HbText stored_glyph(const HbTextBoard *board, uint64_t handle) {
    const size_t size = (size_t)(handle & UINT32_MAX);
    return (HbText){size ? board->glyphs.items + (handle >> 32) : "", size};
}

static HbStatus store_glyph(HbContext *context, HbTextBoard *board, HbText glyph) {
    if (hb_same_text(glyph, stored_glyph(board, board->last_glyph))) return HB_OK;
    board->last_glyph = (uint64_t)board->glyphs.count << 32 | glyph.size;
    return hb_append(context, &board->glyphs, glyph.bytes, glyph.size);
}

static void widen_picture(HbTextBoard *board, HbOffset position) {
    if (board->cells.pairs.count == 0) board->low = board->high = position;
    board->low.col = hb_min(board->low.col, position.col);
    board->low.row = hb_min(board->low.row, position.row);
    board->high.col = hb_max(board->high.col, position.col);
    board->high.row = hb_max(board->high.row, position.row);
}

static HbStatus check_picture_size(HbContext *context, const HbTextBoard *board) {
    const bool is_pointy = board->orientation == HB_POINTY;
    const int64_t columns = board->high.col - board->low.col;
    const int64_t rows = board->high.row - board->low.row;
    const int64_t across = (is_pointy ? columns / 2 : columns) + 1;
    const int64_t down = (is_pointy ? rows : rows / 2) + 1;
    if (across * down <= context->host->cell_limit) return HB_OK;
    return HB_FAIL_LIMIT(context,
                         "the picture would span at least %" PRId64 " by %" PRId64
                         " cells, over the limit of %" PRId64 "; draw a smaller window",
                         across, down, context->host->cell_limit);
}

HbStatus hb_text_board_add(HbContext *context, HbTextBoard *board, HbCell cell, HbText glyph,
                           HbOrientation orientation) {
    if (board->cells.pairs.count && orientation != board->orientation)
        return HB_FAIL(context, "orientation must be the same in every row, got '%s' after '%s'",
                       hb_orientation_names[orientation], hb_orientation_names[board->orientation]);
    board->orientation = orientation;
    const HbOffset position =
        hb_to_offset(cell, orientation == HB_POINTY ? HB_DOUBLE_WIDTH : HB_DOUBLE_HEIGHT);
    widen_picture(board, position);
    HB_TRY(check_picture_size(context, board));
    HB_TRY(store_glyph(context, board, glyph));
    return hb_latest_put(context, &board->cells, text_position_key(position), board->last_glyph);
}

/* The length of the ANSI colour sequence, ESC [ ... m, that starts the text, or 0. */
static size_t colour_sequence_size(HbText text) {
    if (text.size < 3 || text.bytes[0] != ESCAPE_BYTE || text.bytes[1] != '[') return 0;
    size_t size = 2;
    while (size + 1 < text.size && text.bytes[size] >= '0' && text.bytes[size] <= ';')
        size++;
    return text.bytes[size] == 'm' ? size + 1 : 0;
}

static HbStatus measure_glyph(HbContext *context, HbText glyph, int64_t *columns) {
    *columns = 0;
    while (glyph.size) {
        HB_TRY(hb_tick(context, 1));
        const size_t colour = colour_sequence_size(glyph);
        glyph = hb_text_after(glyph, colour);
        if (!colour) *columns += hb_take_cluster(&glyph).columns;
    }
    return hb_tick(context, 1);
}

static HbStatus append_glyph(HbContext *context, HbBuffer *picture, HbText glyph) {
    while (glyph.size) {
        HB_TRY(hb_tick(context, 1));
        const size_t colour = colour_sequence_size(glyph);
        HB_TRY(colour ? hb_append(context, picture, glyph.bytes, colour)
                      : hb_append_character(context, picture, hb_take_character(&glyph)));
        glyph = hb_text_after(glyph, colour);
    }
    return HB_OK;
}

static HbStatus append_padding(HbContext *context, HbBuffer *picture, char byte, int64_t count) {
    char chunk[64];
    memset(chunk, byte, sizeof chunk);
    for (; count > 0; count -= (int64_t)sizeof chunk) {
        HB_TRY(hb_tick(context, 1));
        HB_TRY(hb_append(context, picture, chunk, (size_t)hb_min(count, sizeof chunk)));
    }
    return HB_OK;
}

/* In terminal columns. */
static HbStatus find_widest_glyph(HbContext *context, const HbTextBoard *board, int64_t *widest) {
    const HbPairs *cells = &board->cells.pairs;
    uint64_t bytes = 0;
    for (size_t i = 0; i < cells->count; i++) {
        HB_TRY(hb_tick(context, 1));
        const HbText glyph = stored_glyph(board, cells->items[i].value);
        bytes += glyph.size;
        if (bytes > hb_memory_budget(context))
            return HB_FAIL_LIMIT(context, "the glyphs are over the memory limit for one call");
        int64_t columns = 0;
        if (i == 0 || cells->items[i].value != cells->items[i - 1].value)
            HB_TRY(measure_glyph(context, glyph, &columns));
        *widest = hb_max(*widest, columns);
    }
    return HB_OK;
}

HbStatus hb_text_board_draw(HbContext *context, HbTextBoard *board, HbBuffer *picture) {
    const HbPairs *cells = &board->cells.pairs;
    if (!cells->count) return HB_OK;
    HB_TRY(hb_latest_settle(context, &board->cells));
    int64_t widest = 1;
    HB_TRY(find_widest_glyph(context, board, &widest));
    /* Terminal columns for each doubled column. Neighbours in a pointy row are two apart. */
    const int64_t pitch = board->orientation == HB_POINTY ? widest / 2 + 1 : widest + 2;
    int64_t row = board->low.row;
    int64_t cursor = 0;
    for (size_t i = 0; i < cells->count; i++) {
        const HbOffset position = text_position(cells->items[i].key);
        const HbText glyph = stored_glyph(board, cells->items[i].value);
        if (position.row > row) {
            HB_TRY(append_padding(context, picture, '\n', position.row - row));
            row = position.row;
            cursor = 0;
        }
        int64_t columns = 0;
        HB_TRY(measure_glyph(context, glyph, &columns));
        if (!glyph.size || (glyph.size == 1 && glyph.bytes[0] == ' ')) continue;
        const int64_t start = (position.col - board->low.col) * pitch + (widest - columns) / 2;
        HB_TRY(append_padding(context, picture, ' ', start - cursor));
        HB_TRY(append_glyph(context, picture, glyph));
        cursor = start + columns;
    }
    return HB_OK;
}
