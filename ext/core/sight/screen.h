/* Takes out of a view the cells that obstacles hide: all that a sweep has left out of account. */
#ifndef HB_CORE_SCREEN_H
#define HB_CORE_SCREEN_H

#include "core/sight/scene.h"

/* The view lies within the radius. It has allowed for the ground if the scene has heights, and else
 * for opaque cells and endlessly tall walls. */
HbStatus hb_screen_view(HbScene *scene, HbCell viewer, int64_t radius, HbPacked *view);

#endif
