/* A minefield as text, one line a row. */
#ifndef HB_MINEFIELD_TEXT_H
#define HB_MINEFIELD_TEXT_H

#include "core/base/buffer.h"
#include "minefield/field.h"

/* Takes any line ending, a byte-order mark, and blank lines around the field. */
HbStatus hb_mine_read(HbContext *context, const char *text, size_t size, HbMinefield *field);

/* Appends the tiles, spaced and staggered if the grid is hex. There is no final newline, and
 * trailing spaces stay on one row only, if the text would be narrower without them. */
HbStatus hb_mine_write(HbContext *context, const HbMinefield *field, HbMineGridKind grid,
                       HbBuffer *text);

typedef struct HbMineCharacter {
    char text[16];
} HbMineCharacter;

/* The first character of some text, for a message: 'Q', U+00A0 or byte 0xFF. */
HbMineCharacter hb_mine_name_character(const char *text, size_t size);

#endif
