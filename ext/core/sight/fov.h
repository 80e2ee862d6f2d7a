/* A viewer's field of view. */
#ifndef HB_CORE_FOV_H
#define HB_CORE_FOV_H

#include "core/sight/line_of_sight.h"

/* The cells in range, within any radius from 0 up, for which hb_line_of_sight is true. */
HbStatus hb_fov(HbScene *scene, HbCell viewer, int64_t radius, HbPacked *set);

#endif
