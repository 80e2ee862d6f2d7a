/* What a viewer sees over ground with heights. */
#ifndef HB_CORE_FOV_HEIGHTS_H
#define HB_CORE_FOV_HEIGHTS_H

#include "core/sight/marker.h"
#include "core/sight/scene.h"

/* Marks every cell in view, the viewer's own included. The radius is at most HB_FARTHEST. The work
 * follows the heights, opaque cells and walls within it, not the ground between them. */
HbStatus hb_fov_heights(HbScene *scene, HbCell viewer, int64_t radius, HbMarker *marker);

#endif
