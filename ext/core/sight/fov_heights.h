/* What a viewer sees over ground with heights, were nothing standing on it. */
#ifndef HB_CORE_FOV_HEIGHTS_H
#define HB_CORE_FOV_HEIGHTS_H

#include "core/sight/marker.h"
#include "core/sight/relief.h"

typedef struct HbViewshed {
    HbScene *scene;
    HbCell viewer;
    double eye;       /* the scaled height that it looks from */
    int64_t radius;   /* at most HB_FARTHEST */
    HbPacked heights; /* at least those within the radius */
    HbRelief relief;  /* the same unpacked, unless they have many gaps or the world wraps */
    HbMarker *marker;
} HbViewshed;

/* These note the cells in view in the relief if there is one, and else mark them. They leave out
 * the viewer's own, and may leave out any that an obstacle hides. Their work follows the heights,
 * not the gaps between them. */
HbStatus hb_sweep_smooth(HbViewshed *viewshed);
HbStatus hb_sweep_steps(HbViewshed *viewshed);

#endif
