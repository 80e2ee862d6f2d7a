/* Exact shadow casting past opaque cells and endlessly tall walls. Nothing else plays a part. A
 * radius is at most HB_FARTHEST. */
#ifndef HB_CORE_FOV_FLAT_H
#define HB_CORE_FOV_FLAT_H

#include "core/sight/marker.h"
#include "core/sight/scene.h"

/* Marks every cell in view but the viewer's own. The work follows the cells that light falls on. */
HbStatus hb_fov_flat(HbScene *scene, HbCell viewer, int64_t radius, HbMarker *marker);

/* Lowers `*radius` to as far as light gets, if that shows within about `budget` cells. */
HbStatus hb_fov_flat_extent(HbScene *scene, HbCell viewer, int64_t budget, int64_t *radius);

#endif
