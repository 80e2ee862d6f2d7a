/* Whether two cells see each other: whether either chain between them (chain.h) is clear, and
 * smooth ground, if there is any, stays below the line itself. */
#ifndef HB_CORE_LINE_OF_SIGHT_H
#define HB_CORE_LINE_OF_SIGHT_H

#include "core/sight/scene.h"

/* Between two cells in range. On a world that wraps, a clear line to any nearest copy will do. */
HbStatus hb_line_of_sight(HbScene *scene, HbCell from, HbCell to, bool *sees);

/* The same for just this copy of `to`. */
HbStatus hb_line_of_sight_to_copy(HbScene *scene, HbCell from, HbCell to, bool *sees);

#endif
