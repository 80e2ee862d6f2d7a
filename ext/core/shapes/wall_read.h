/* Recognising a thin wall from its edges. */
#ifndef HB_CORE_WALL_READ_H
#define HB_CORE_WALL_READ_H

#include "core/shapes/wall.h"

/* Finds the wall, with `d24` below 12, that has exactly these edges. Takes linear time. */
HbStatus hb_read_wall(HbContext *context, const HbPacked *edges, bool *found, HbWall *wall);

#endif
