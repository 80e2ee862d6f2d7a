/* A field of view: all the cells that a viewer has a line of sight to.
 *
 * Trying each line would cost the radius for every cell. So each of six sectors (sector.h) is swept
 * outward once: by fov_flat.c where there are no heights, and by fov_heights.c where there are. */
#ifndef HB_CORE_FOV_H
#define HB_CORE_FOV_H

#include "core/sight/scene.h"

/* The cells in range, within any radius from 0 up, for which hb_line_of_sight is true. On a world
 * that wraps, the viewer is in the world and the radius is measured the short way. */
HbStatus hb_fov(HbScene *scene, HbCell viewer, int64_t radius, HbPacked *set);

#endif
