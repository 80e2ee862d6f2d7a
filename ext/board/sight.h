/* The keys of a board that say what hides a view. */
#ifndef HB_BOARD_SIGHT_H
#define HB_BOARD_SIGHT_H

#include "board/board.h"
#include "core/sight/scene.h"

HbStatus hb_board_sight(HbCall *call, int32_t index, HbSightRules *sight);

#endif
