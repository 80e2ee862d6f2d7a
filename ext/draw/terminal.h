/* A board as staggered text. */
#ifndef HB_DRAW_TERMINAL_H
#define HB_DRAW_TERMINAL_H

#include "core/grid/offset.h"
#include "core/grid/plane.h"
#include "draw/latest.h"
#include "draw/unicode.h"

/* Empty when zeroed. */
typedef struct HbTextBoard {
    HbOrientation orientation;
    HbLatest cells; /* from a position in the picture to where its glyph is in `glyphs` */
    HbBuffer glyphs;
    uint64_t last_glyph;
    HbOffset low, high; /* the corners of the picture, in doubled coordinates */
} HbTextBoard;

HbStatus hb_text_board_add(HbContext *context, HbTextBoard *board, HbCell cell, HbText glyph,
                           HbOrientation orientation);

/* Lines have no padding at their ends, and the last has no newline. */
HbStatus hb_text_board_draw(HbContext *context, HbTextBoard *board, HbBuffer *picture);

#endif
