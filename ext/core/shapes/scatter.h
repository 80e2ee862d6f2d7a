/* Seeded random cells. */
#ifndef HB_CORE_SCATTER_H
#define HB_CORE_SCATTER_H

#include "core/packed/packed.h"

/* Each cell within `radius` of the origin, but not the origin, with chance `density` (0 to 1). */
HbStatus hb_scatter(HbContext *context, int64_t radius, double density, int64_t seed,
                    HbPacked *set);

#endif
