#include "minefield/text.h"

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
