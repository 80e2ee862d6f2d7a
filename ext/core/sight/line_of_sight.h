/* Line of sight between two cells. */
#ifndef HB_CORE_LINE_OF_SIGHT_H
#define HB_CORE_LINE_OF_SIGHT_H

#include "core/packed/view.h"
#include "core/sight/sector.h"

/* Heights are scaled by a power of two as they are read. That changes no rounding, and keeps every
 * sum of them finite, even when multiplied by a squared distance. */
#define HB_HEIGHT_SCALE 0x1p-64
#define HB_HEIGHT_TOLERANCE (1e-9 * HB_HEIGHT_SCALE)

typedef struct HbScene {
    HbContext *context;
    HbView opaque, walls, heights; /* each may have no source */
    double eye, target;            /* scaled */
} HbScene;

/* A source may be NULL. `eye` and `target` are finite. */
HbScene hb_scene(HbContext *context, HbSource *opaque, HbSource *walls, HbSource *heights,
                 double eye, double target);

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
    const int64_t whole = 3 * line->end.x * line->end.x + line->end.y * line->end.y;
    const int64_t part = 3 * centre.x * line->end.x + centre.y * line->end.y;
    const bool backward = line->end_sorts_first;
    const double first = backward ? line->end_height : line->start_height;
    const double last = backward ? line->start_height : line->end_height;
    const double share = (double)(backward ? whole - part : part) / (double)whole;
    const double level = first + (last - first) * share;
    return height - level > HB_HEIGHT_TOLERANCE;
}

/* Both cells are in range. */
HbStatus hb_line_of_sight(HbScene *scene, HbCell from, HbCell to, bool *sees);

#endif
