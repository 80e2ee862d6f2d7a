/* A reach of a few steps needs a few dozen rows of a table, and its windows would hold a thousand.
 */
#ifndef HB_CORE_SMALL_REACH_H
#define HB_CORE_SMALL_REACH_H

#include "core/search/board.h"

/* Replaces the board's tables by just what lies around the start, if a reach of `steps` is sure to
 * stay within that. The board suits the tile search, and has not been read yet. */
HbStatus hb_narrow_board(HbBoard *board, HbCell start, double steps);

#endif
