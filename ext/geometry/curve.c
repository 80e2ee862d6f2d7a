/* A line is halved, in degrees, until each piece is near enough straight on the plane. Three inner
 * points are tried, since the middle alone misses a piece that is bent like an S. */
#include "geometry/curve.h"

#include "core/base/short_text.h"
#include "core/grid/geogrid.h"

#include <math.h>

enum {
    LONGITUDE_MAX = 3600
};

/* In sides. It leaves room for the curve to stray further between the points that are tried. */
#define CURVE_TOLERANCE 0.8e-4

HbStatus hb_check_degrees(HbContext *context, HbPoint position) {
    HB_TRY(hb_check_latitude(context, position));
    if (fabs(position.x) <= LONGITUDE_MAX) return HB_OK;
    return HB_FAIL(context, "longitude must be within the limit of %d degrees, got %s",
                   LONGITUDE_MAX, hb_real_text(position.x).text);
}

HbStatus hb_refuse_antipode(HbContext *context, const HbProjection *projection, const char *what) {
    const HbPoint centre = projection->centre;
    return HB_FAIL(context,
                   "%s [%s, %s], the point opposite the geogrid's centre; move the centre, or "
                   "leave that part out",
                   what, hb_real_text(centre.x + (centre.x > 0 ? -180 : 180)).text,
                   hb_real_text(0 - centre.y).text);
}

uint32_t hb_antipodes_west_of(const HbProjection *projection, HbPoint a, HbPoint b) {
    enum {
        TURNS_WEST = (LONGITUDE_MAX + HB_CENTRE_LONGITUDE_MAX) / 360 + 1
    };
    const double latitude = -projection->centre.y;
    if ((a.y > latitude) == (b.y > latitude)) return 0;
    const double crossing = a.x + (latitude - a.y) / (b.y - a.y) * (b.x - a.x);
    const double westmost = projection->centre.x + 180 - 360 * TURNS_WEST;
    return ((uint32_t)1 << (int32_t)ceil((crossing - westmost) / 360)) - 1;
}

/* False if it is the antipode. */
static bool place_middle(HbPlane plane, HbPlacedPoint a, HbPlacedPoint b, HbPlacedPoint *middle) {
    middle->position = hb_halfway(a.position, b.position);
    return hb_project(plane.projection, middle->position, &middle->point);
}

static HbStatus find_curve_middle(const HbCurveWalk *curve, HbPlacedPoint a, HbPlacedPoint b,
                                  HbPlacedPoint *middle) {
    if (place_middle(curve->plane, a, b, middle)) return HB_OK;
    return hb_refuse_antipode(curve->context, curve->plane.projection, "a line touches");
}

static bool is_near_chord(HbPoint from, HbPoint to, HbPoint point, double tolerance) {
    const HbPoint chord = {to.x - from.x, to.y - from.y};
    const HbPoint arm = {point.x - from.x, point.y - from.y};
    const double along = arm.x * chord.x + arm.y * chord.y;
    const double squared = chord.x * chord.x + chord.y * chord.y;
    const double part = along <= 0 ? 0 : along >= squared ? 1 : along / squared;
    const HbPoint off = {arm.x - part * chord.x, arm.y - part * chord.y};
    return off.x * off.x + off.y * off.y <= tolerance * tolerance;
}

/* Three points say nothing of a piece that may loop round the globe, or that leaps across the plane
 * as one through the antipode does. */
static bool is_short_piece(HbPlacedPoint from, HbPlacedPoint to) {
    return fabs(to.position.x - from.position.x) + fabs(to.position.y - from.position.y) <= 30 &&
           fabs(to.point.x - from.point.x) + fabs(to.point.y - from.point.y) <= HB_GLOBE_RADIUS / 2;
}

/* `inner` has the points at a quarter, a half and three quarters of the way. */
static bool is_straight_piece(HbPlacedPoint from, HbPlacedPoint to, const HbPoint inner[3],
                              double tolerance) {
    return is_near_chord(from.point, to.point, inner[1], tolerance) &&
           is_near_chord(from.point, to.point, inner[0], tolerance) &&
           is_near_chord(from.point, to.point, inner[2], tolerance);
}

/* Halving ends: at the latest, no double lies between the ends, and the middle is one of them. */
static HbStatus follow_curve_piece(const HbCurveWalk *curve, HbPlacedPoint from,
                                   HbPlacedPoint middle, HbPlacedPoint to) {
    HB_TRY(hb_tick(curve->context, 8));
    HbPlacedPoint early;
    HbPlacedPoint late;
    HB_TRY(find_curve_middle(curve, from, middle, &early));
    HB_TRY(find_curve_middle(curve, middle, to, &late));
    const HbPoint inner[] = {early.point, middle.point, late.point};
    if (is_short_piece(from, to) &&
        is_straight_piece(from, to, inner, CURVE_TOLERANCE * curve->plane.size))
        return curve->reach(curve->state, to);
    HB_TRY(follow_curve_piece(curve, from, early, middle));
    return follow_curve_piece(curve, middle, late, to);
}

HbStatus hb_follow_curve(const HbCurveWalk *curve, HbPlacedPoint from, HbPlacedPoint to) {
    HbPlacedPoint middle;
    HB_TRY(find_curve_middle(curve, from, to, &middle));
    return follow_curve_piece(curve, from, middle, to);
}

bool hb_curve_is_near_chord(HbPlane plane, HbPlacedPoint from, HbPlacedPoint to, double sides) {
    HbPlacedPoint middle;
    HbPlacedPoint early;
    HbPlacedPoint late;
    return place_middle(plane, from, to, &middle) && place_middle(plane, from, middle, &early) &&
           place_middle(plane, middle, to, &late) &&
           is_straight_piece(from, to, (HbPoint[]){early.point, middle.point, late.point},
                             sides * plane.size);
}
