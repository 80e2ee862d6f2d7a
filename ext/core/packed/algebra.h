/* Union, intersection and difference of two packed values of one kind, in one pass. */
#ifndef HB_CORE_ALGEBRA_H
#define HB_CORE_ALGEBRA_H

#include "core/packed/packed.h"
#include "core/packed/repeat.h"

HbStatus hb_union(HbContext *context, const HbPacked *a, const HbPacked *b, HbRepeat repeat,
                  HbPacked *result);

/* These two keep the values of `a`, and jump over what cannot matter. So an intersection costs as
 * the smaller of the two does, and a difference as `a` does. */
HbStatus hb_intersect(HbContext *context, const HbPacked *a, const HbPacked *b, HbPacked *result);
HbStatus hb_except(HbContext *context, const HbPacked *a, const HbPacked *b, HbPacked *result);

#endif
