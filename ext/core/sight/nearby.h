/* Lists the part of a source that lies near a cell, at a cost that follows the smaller of the
 * two. */
#ifndef HB_CORE_NEARBY_H
#define HB_CORE_NEARBY_H

#include "core/packed/wrapped.h"

/* How many items a source has: 0 for NULL, and a guess for a table. */
int64_t hb_source_size(const HbSource *source);

/* At least the items whose cells have q and r from `low` to `high`. */
HbStatus hb_read_box(HbSource *source, HbCell low, HbCell high, HbPacked *packed);

/* At least the items whose cells lie within `radius`, which is at most HB_FARTHEST. `wrap` is NULL
 * unless the world wraps. A view without a source gives a value whose count is 0. */
HbStatus hb_read_around(HbView *view, const HbWrap *wrap, HbCell centre, int64_t radius,
                        HbPacked *packed);

#endif
