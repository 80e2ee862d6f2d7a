/* A slice of a disk between two bearings. */
#ifndef HB_CORE_WEDGE_H
#define HB_CORE_WEDGE_H

#include "core/packed/packed.h"

/* The centre, and the cells within `radius` (any from 0 up) whose bearing lies from `from` on to
 * `to`, both included. These are finite, in degrees. */
HbStatus hb_wedge(HbContext *context, HbCell centre, int64_t radius, double from, double to,
                  HbPacked *set);

#endif
