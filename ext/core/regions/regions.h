/* Connected parts, floods and enclosures. Beyond the coordinate range lies open ground, so the
 * rim is a way out. `walls` may be NULL. */
#ifndef HB_CORE_REGIONS_H
#define HB_CORE_REGIONS_H

#include "core/packed/view.h"
#include "core/regions/labeller.h"

/* Work follows the cells, however many walls lie elsewhere. */
HbStatus hb_find_regions(HbContext *context, const HbPacked *cells, HbSource *walls,
                         HbRegions *regions);

/* The cells of the window that a walk reaches from any cell not in it, blocked or not. Work
 * follows the window, however much is blocked or walled elsewhere. */
HbStatus hb_flood_outside(HbContext *context, HbSource *blocked, const HbPacked *window,
                          HbSource *walls, HbPacked *flooded);

/* The free cells with no way out. `blocked` may be NULL. */
HbStatus hb_enclosed(HbContext *context, const HbPacked *blocked, const HbPacked *walls,
                     HbPacked *enclosed);

#endif
