/* What stands in the way of sight.
 *
 * Sight is always worked out on the plane. On a world that wraps, the scene shows every copy of a
 * cell as the cell itself. */
#ifndef HB_CORE_SCENE_H
#define HB_CORE_SCENE_H

#include "core/base/sort.h"
#include "core/packed/wrapped.h"
#include "core/sight/sector.h"

/* Heights are scaled by a power of two as they are read. That changes no rounding, and keeps every
 * sum of them finite, even when multiplied by a squared distance. */
#define HB_HEIGHT_SCALE 0x1p-64
#define HB_HEIGHT_TOLERANCE (1e-9 * HB_HEIGHT_SCALE)

/* Cover is counted in whole parts, so that its sum is the same in any order. */
#define HB_FULL_COVER ((uint64_t)1 << 62)
#define HB_BLOCKING_COVER (HB_FULL_COVER - HB_FULL_COVER / 1000000000)

/* The defaults when zeroed. */
typedef struct HbSightRules {
    HbSource *opaque, *walls, *cover, *heights;
    double eye, target; /* finite */
    bool steps;         /* each cell's ground is level, not blended with its neighbours' */
    double earth;       /* a cell's side in metres, or 0 for a flat world */
    HbPairs low_walls;  /* ascending materials, each with the bits of its height */
    HbWrap wrap;
} HbSightRules;

typedef struct HbScene {
    HbContext *context;
    HbView opaque, walls, cover, heights; /* each may have no source */
    bool smooth;                          /* it has heights, and they are not steps */
    double eye, target;                   /* scaled */
    double curve;                         /* the scaled drop of the ground, for each squared step */
    HbPairs low_walls;
    HbWrap wrap;
    bool wraps;
    int64_t cells_walked; /* by lines of sight, so far */
} HbScene;

HbScene hb_scene(HbContext *context, const HbSightRules *rules);

static inline bool hb_scene_has_obstacles(const HbScene *scene) {
    return scene->opaque.source || scene->walls.source || scene->cover.source;
}

/* hb_view_get on one of the scene's views. */
static inline HbStatus hb_scene_get(const HbScene *scene, HbView *view, HbCell cell, int32_t dir,
                                    bool *found, double *value) {
    return scene->wraps ? hb_wrapped_get(view, &scene->wrap, cell, dir, found, value)
                        : hb_view_get(view, cell, dir, found, value);
}

/* The scaled height of a cell; 0 in a scene without heights. */
HbStatus hb_scene_height(HbScene *scene, HbCell cell, bool *found, double *height);

/* The scaled height of a wall of this material; INFINITY unless it is low. */
double hb_material_height(const HbScene *scene, double material);

/* The scaled height of a wall's top, on its ground; -INFINITY where there is no wall. */
HbStatus hb_scene_wall_top(HbScene *scene, HbEdge wall, double *top);

/* A cell's value of `cover` in whole parts; an error if it is negative. */
HbStatus hb_cover_amount(const HbScene *scene, HbCell cell, double value, uint64_t *cover);

/* What a sweep says of a line of sight. One that rounding could sway is settled by walking it. */
typedef enum HbVerdict {
    HB_HIDDEN,
    HB_TOO_CLOSE_TO_CALL,
    HB_IN_VIEW
} HbVerdict;

/* A sight line in a sector, from its origin to `end`. Heights are scaled. */
typedef struct HbSightLine {
    HbRayPoint end;
    double start_height, end_height;
    bool end_sorts_first;
} HbSightLine;

/* `whole` times how far a height is above the line, `part / whole` of the way along. With no
 * division, whole-number heights are judged exactly. It is measured from the nearer end, which
 * rounds least, and is the same whichever end is the start. */
static inline double hb_over_line(const HbSightLine *line, int64_t part, int64_t whole,
                                  double height) {
    const bool backward = 2 * part + line->end_sorts_first > whole;
    const double near = backward ? line->end_height : line->start_height;
    const double far = backward ? line->start_height : line->end_height;
    return (height - near) * (double)whole -
           (far - near) * (double)(backward ? whole - part : part);
}

/* Whether a step this high, at a cell between the ends, hides them from each other. This is the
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
