/* Connected parts on a world that wraps. They are found on the plane, and then joined across the
 * seams. */
#ifndef HB_CORE_SEAM_H
#define HB_CORE_SEAM_H

#include "core/packed/wrapped.h"
#include "core/regions/labeller.h"

/* hb_find_regions of those cells that are in the world, which need not wrap. */
HbStatus hb_find_world_regions(HbContext *context, const HbWrap *wrap, const HbPacked *cells,
                               HbSource *walls, HbRegions *regions);

#endif
