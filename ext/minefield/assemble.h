/* Puts a minefield together from tiles that come in any order. */
#ifndef HB_MINEFIELD_ASSEMBLE_H
#define HB_MINEFIELD_ASSEMBLE_H

#include "minefield/field.h"

/* Empty when zeroed. */
typedef struct HbMineAssembly {
    size_t width, height; /* enough for the tiles so far, from (0, 0) */
    size_t columns, rows; /* allocated */
    char *tiles;          /* 0 where none has been given */
} HbMineAssembly;

/* `x` and `y` are 0 or more. A position may be given twice, but only with the same tile. */
HbStatus hb_mine_assemble_tile(HbContext *context, HbMineAssembly *assembly, int64_t x, int64_t y,
                               const char *tile, size_t size);

/* The assembly is not empty. Gaps become spaces. */
HbStatus hb_mine_assembled(HbContext *context, const HbMineAssembly *assembly, HbMinefield *field);

#endif
