/* What stands in the way of sight.
 *
 * Sight is always worked out on the plane. On a world that wraps, the scene shows every copy of a
 * cell as the cell itself. */
#ifndef HB_CORE_SCENE_H
#define HB_CORE_SCENE_H

#include "core/packed/wrapped.h"
#include "core/sight/sector.h"

/* Heights are scaled by a power of two as they are read. That changes no rounding, and keeps every
 * sum of them finite, even when multiplied by a squared distance. */
#define HB_HEIGHT_SCALE 0x1p-64
#define HB_HEIGHT_TOLERANCE (1e-9 * HB_HEIGHT_SCALE)

typedef struct HbScene {
    HbContext *context;
    HbView opaque, walls, heights; /* each may have no source */
    double eye, target;            /* scaled */
    HbWrap wrap;
    bool wraps;
    int64_t cells_walked; /* by lines of sight, so far */
} HbScene;

/* A source may be NULL. `eye` and `target` are finite. */
HbScene hb_scene(HbContext *context, HbSource *opaque, HbSource *walls, HbSource *heights,
                 double eye, double target, HbWrap wrap);

static inline bool hb_scene_is_empty(const HbScene *scene) {
    return !scene->opaque.source && !scene->walls.source && !scene->heights.source;
}

/* hb_view_get on one of the scene's views. */
static inline HbStatus hb_scene_get(const HbScene *scene, HbView *view, HbCell cell, int32_t dir,
                                    bool *found, double *value) {
    return scene->wraps ? hb_wrapped_get(view, &scene->wrap, cell, dir, found, value)
                        : hb_view_get(view, cell, dir, found, value);
}

/* The scaled height of a cell; 0 in a scene without heights. */
HbStatus hb_scene_height(HbScene *scene, HbCell cell, bool *found, double *height);

/* A sight line in a sector, from its origin to `end`. Heights are scaled. */
typedef struct HbSightLine {
    HbRayPoint end;
    double start_height, end_height;
    bool end_sorts_first;
} HbSightLine;

/* Whether ground this high, at a cell between the ends, hides them from each other. This is the
 * one place that decides it, and it gives the same answer from either end. */
static inline bool hb_too_high(const HbSightLine *line, HbRayPoint centre, double height) {
    const int64_t whole = hb_along(line->end, line->end);
    const int64_t part = hb_along(centre, line->end);
    const bool backward = line->end_sorts_first;
    const double first = backward ? line->end_height : line->start_height;
    const double last = backward ? line->start_height : line->end_height;
    const double share = (double)(backward ? whole - part : part) / (double)whole;
    const double level = first + (last - first) * share;
    return height - level > HB_HEIGHT_TOLERANCE;
}

#endif
