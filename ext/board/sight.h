/* The keys of a board that say what hides a view. */
#ifndef HB_BOARD_SIGHT_H
#define HB_BOARD_SIGHT_H

#include "board/board.h"

typedef struct HbSightKeys {
    HbSource *opaque, *walls, *heights; /* each may be NULL */
    double eye, target;
    HbWrap wrap;
} HbSightKeys;

HbStatus hb_board_sight(HbCall *call, int32_t index, HbSightKeys *sight);

#endif
