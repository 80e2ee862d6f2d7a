/* A viewer's field of view. */
#ifndef HB_CORE_VISIBLE_H
#define HB_CORE_VISIBLE_H

#include "core/sight/sight.h"

/* The cells in range, within any radius from 0 up, for which hb_sees is true. */
HbStatus hb_visible(HbScene *scene, HbCell viewer, int64_t radius, HbPacked *set);

#endif
