/* Reads just the rows around the start of a short reach. That is a few dozen rows of a table,
 * where reading by windows (core/packed/view.h) would fetch a thousand. */
#ifndef HB_CORE_SMALL_REACH_H
#define HB_CORE_SMALL_REACH_H

#include "core/search/rules/board.h"

/* Replaces the board's tables by just what lies around the start, if a reach of `steps` is sure to
 * stay within that. The board suits the tile search, and has not been read yet. */
HbStatus hb_narrow_board(HbBoard *board, HbCell start, double steps);

#endif
