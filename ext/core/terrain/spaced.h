/* The best cells of a map that lie far enough apart. */
#ifndef HB_CORE_SPACED_H
#define HB_CORE_SPACED_H

#include "core/grid/wrap.h"
#include "core/packed/packed.h"

/* Takes the cells from the highest value down, ties in sorted order, and keeps each that is at
 * least `spacing` steps from all those kept. The spacing is 0 or more. */
HbStatus hb_spaced(HbContext *context, const HbWrap *wrap, const HbPacked *map, int64_t spacing,
                   HbPacked *kept);

#endif
