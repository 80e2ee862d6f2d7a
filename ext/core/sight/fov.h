/* A field of view: all the cells that a viewer has a line of sight to.
 *
 * Trying each line would cost the radius for every cell. So the board is swept outward once: over
 * the ground where there are heights (fov_heights.h), and else past opaque cells and tall walls
 * (fov_flat.h). Any other obstacles are then tried against what is left (screen.h). */
#ifndef HB_CORE_FOV_H
#define HB_CORE_FOV_H

#include "core/sight/scene.h"

/* The cells in range, within any radius from 0 up, for which hb_line_of_sight is true. On a world
 * that wraps, the viewer is in the world and the radius is measured the short way. */
HbStatus hb_fov(HbScene *scene, HbCell viewer, int64_t radius, HbPacked *set);

#endif
