/* How high one cell's ground stands as seen from the eye, against another's or a line of sight.
 *
 * On a ray, the elevation of ground is its rise above the eye, divided by how far along the ray its
 * centre lies. A cell is narrow, so that is nearly the same on every ray that meets it, and two
 * bounds on it settle almost every comparison. The rest are worked out for the rays in question:
 * along slope t, ground at (x, y) that rises h has elevation h / (3x + yt), up to a factor that all
 * ground on that ray shares. Two such curves cross at most once. */
#ifndef HB_CORE_STRETCH_H
#define HB_CORE_STRETCH_H

#include "core/sight/bearing.h"
#include "core/sight/scene.h"

#include <math.h>

/* Heights are scaled. */
typedef struct HbEye {
    HbSector sector;
    double height;
    double target; /* added to the ground of a cell that is looked at */
    /* The tolerance of hb_too_high, less and plus all that rounding a level could take or add. */
    double least_tolerance, most_tolerance;
} HbEye;

/* Its sector is yet to be set. */
HbEye hb_eye(double height, double target);

/* In a skyline, it holds from its bearing up to that of the next stretch. */
typedef struct HbStretch {
    int64_t bearing;
    double height;      /* scaled; INFINITY at bearings that are not swept, -INFINITY if open */
    double least, most; /* bounds on its elevation, with the tolerance taken off its height */
    int32_t x, y;       /* the centre of the ground */
} HbStretch;

/* A cell with ground, other than the viewer's. */
typedef struct HbSightedCell {
    HbRayPoint centre;
    double height;
    double nearness;  /* one over its distance */
    double elevation; /* of the line to its target */
} HbSightedCell;

static inline HbSightedCell hb_sighted_cell(const HbEye *eye, HbRayPoint centre, double height) {
    const double nearness = 1 / sqrt((double)hb_along(centre, centre));
    const double rise = height + eye->target - eye->height;
    return (HbSightedCell){centre, height, nearness, rise * nearness};
}

/* A ray that meets the cell passes within 2 of its centre, at a distance d of at least sqrt(12).
 * That changes the elevation by less than 3 / d^2 of itself. The 2^-17 is four times the most that
 * hb_close_verdict ever allows for rounding. */
static inline HbStretch hb_ground_stretch(const HbEye *eye, const HbSightedCell *cell) {
    const double least = (cell->height - eye->height - eye->most_tolerance) * cell->nearness;
    const double most = (cell->height - eye->height - eye->least_tolerance) * cell->nearness;
    const double slack = 3 * cell->nearness * cell->nearness + 0x1p-17;
    return (HbStretch){.height = cell->height,
                       .least = least - slack * fabs(least),
                       .most = most + slack * fabs(most),
                       .x = (int32_t)cell->centre.x,
                       .y = (int32_t)cell->centre.y};
}

/* For two stretches whose bounds overlap: the part of the range, which may be empty, where the
 * first is the higher. Rounding may sway this. */
HbBearingRange hb_higher_part(const HbEye *eye, const HbStretch *stretch, const HbStretch *old,
                              HbBearingRange range);

/* For a line whose elevation is within the stretch's bounds. */
HbVerdict hb_close_verdict(const HbEye *eye, const HbSightedCell *cell, const HbStretch *stretch);

/* Whether the cell is seen past a stretch on its ray, and all that this was found higher than. */
static inline HbVerdict hb_stretch_verdict(const HbEye *eye, const HbSightedCell *cell,
                                           const HbStretch *stretch) {
    const bool is_over = cell->elevation > stretch->most;
    const bool is_under = cell->elevation < stretch->least;
    if (is_over == is_under) /* neither, in one test: it cannot be both */
        return hb_close_verdict(eye, cell, stretch);
    return is_over ? HB_IN_VIEW : HB_HIDDEN;
}

#endif
