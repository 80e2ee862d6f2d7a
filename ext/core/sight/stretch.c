#include "core/sight/stretch.h"

#include <float.h>

HbEye hb_eye(double height, double target) {
    const double rounding = HB_HEIGHT_TOLERANCE * 0x1p-20 + 2 * DBL_EPSILON * fabs(height);
    return (HbEye){.height = height,
                   .target = target,
                   .least_tolerance = fmax(0, HB_HEIGHT_TOLERANCE - rounding),
                   .most_tolerance = HB_HEIGHT_TOLERANCE + rounding};
}

static double rise_of(const HbEye *eye, const HbStretch *ground) {
    return ground->height - eye->height - eye->least_tolerance;
}

static double depth_of(const HbStretch *ground, double slope) {
    return 3.0 * ground->x + ground->y * slope;
}

/* Positive where the first stretch is the higher. NaN for two solids. */
static double lead_at(const HbEye *eye, const HbStretch *stretch, const HbStretch *old,
                      int64_t bearing) {
    const double slope = hb_bearing_slope(bearing);
    return rise_of(eye, stretch) * depth_of(old, slope) -
           rise_of(eye, old) * depth_of(stretch, slope);
}

HbBearingRange hb_higher_part(const HbEye *eye, const HbStretch *stretch, const HbStretch *old,
                              HbBearingRange range) {
    const double first_lead = lead_at(eye, stretch, old, range.first);
    const double last_lead = lead_at(eye, stretch, old, range.end);
    if ((first_lead > 0) == (last_lead > 0)) return first_lead > 0 ? range : (HbBearingRange){0};
    const double share = first_lead / (first_lead - last_lead);
    const int64_t crossing =
        hb_min(range.first + (int64_t)(share * (double)(range.end - range.first)), range.end);
    return first_lead > 0 ? (HbBearingRange){range.first, crossing}
                          : (HbBearingRange){crossing, range.end};
}

/* Whether the line clears this ground, and so all that it was found higher than, by more than
 * rounding could explain. That grows with the columns: each paint may misjudge by a few units in
 * the last place, and so may hb_too_high, relative to a rise up to `end.x` times the one here. */
static bool surely_clears(const HbEye *eye, const HbSightLine *line, const HbStretch *ground) {
    const HbRayPoint end = line->end;
    const double ours = (line->end_height - eye->height) *
                        (double)hb_along((HbRayPoint){ground->x, ground->y}, end);
    const double theirs = rise_of(eye, ground) * (double)hb_along(end, end);
    const double doubt = 32 * DBL_EPSILON * (double)(end.x + 2);
    return ours - theirs >= doubt * (fabs(ours) + fabs(theirs));
}

HbVerdict hb_close_verdict(const HbEye *eye, const HbSightedCell *cell, const HbStretch *stretch) {
    const HbCell end = hb_sector_cell(&eye->sector, cell->centre.x, cell->centre.y / 3);
    const HbSightLine line = {cell->centre, eye->height, cell->height + eye->target,
                              hb_sorts_before(end, eye->sector.origin)};
    if (surely_clears(eye, &line, stretch)) return HB_IN_VIEW;
    const bool hides = hb_too_high(&line, (HbRayPoint){stretch->x, stretch->y}, stretch->height);
    return hides ? HB_HIDDEN : HB_TOO_CLOSE_TO_CALL;
}
