#include "core/sight/scene.h"

#include "core/sight/nearby.h"

#include <math.h>

HbScene hb_scene(HbContext *context, HbSource *opaque, HbSource *walls, HbSource *heights,
                 double eye, double target, HbWrap wrap) {
    HB_ASSERT(isfinite(eye) && isfinite(target));
    return (HbScene){.context = context,
                     .opaque = hb_view(context, hb_source_size(opaque) ? opaque : NULL),
                     .walls = hb_view(context, hb_source_size(walls) ? walls : NULL),
                     .heights = hb_view(context, heights),
                     .eye = eye * HB_HEIGHT_SCALE,
                     .target = target * HB_HEIGHT_SCALE,
                     .wrap = wrap,
                     .wraps = hb_wraps(&wrap)};
}

HbStatus hb_scene_height(HbScene *scene, HbCell cell, bool *found, double *height) {
    *found = true;
    *height = 0;
    if (scene->heights.source) HB_TRY(hb_scene_get(scene, &scene->heights, cell, 0, found, height));
    *height *= HB_HEIGHT_SCALE;
    return HB_OK;
}
