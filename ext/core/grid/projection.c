/* A position reaches the plane in three steps, each of which keeps areas.
 *
 *   1. From the ellipsoid to a sphere of the same area: only the latitude changes.
 *   2. The sphere is turned to put the centre on top, which gives a unit vector (east, north, up).
 *   3. The vector is laid flat in its own direction, as far out as its chord from the top is long.
 *
 *            top ______________ point         The bottom is a diameter from the top in every
 *              /   |  `-.  \                  direction, so it becomes the rim: an oval of about
 *             |    |     `-.| vector          two radii.
 *              \   |       /
 *               `--+------'
 *
 * The way there calls only sqrt, which rounds alike everywhere, so a position is in the same cell
 * on every platform. */
#include "core/grid/projection.h"

#include "core/base/assert.h"

#include <math.h>
#include <stdint.h>

#define WGS84_EQUATOR_RADIUS 6378137.0
#define WGS84_ECCENTRICITY_SQUARED 0.006694379990141317

enum {
    SERIES_TERMS = 8
};

/* c[0] + c[1] t + ... + c[7] t^7, grouped so that the processor works on the parts at once. */
static inline double sum_series(const double c[SERIES_TERMS], double t) {
    const double t2 = t * t;
    return (c[0] + c[1] * t + t2 * (c[2] + c[3] * t)) +
           t2 * t2 * (c[4] + c[5] * t + t2 * (c[6] + c[7] * t));
}

/* Taylor's series, within 45 degrees of the nearest right angle. So right angles are exact. */
static inline HbAngle angle_of_degrees(double degrees) {
    static const double sine[SERIES_TERMS] = {1,
                                              -1.0 / 6,
                                              1.0 / 120,
                                              -1.0 / 5040,
                                              1.0 / 362880,
                                              -1.0 / 39916800,
                                              1.0 / 6227020800,
                                              -1.0 / 1307674368000};
    static const double versine[SERIES_TERMS] = {
        1.0 / 2,       -1.0 / 24,        1.0 / 720,         -1.0 / 40320,
        1.0 / 3628800, -1.0 / 479001600, 1.0 / 87178291200, -1.0 / 20922789888000};
    HB_ASSERT(fabs(degrees) <= 1440);
    const int32_t quarters = (int32_t)(degrees * (1.0 / 90) + 16.5) - 16;
    const double x = (degrees - 90.0 * quarters) * (HB_PI / 180);
    const double sin = x * sum_series(sine, x * x);
    const double cos = 1 - x * x * sum_series(versine, x * x);
    const double turning[] = {sin, cos, -sin, -cos, sin};
    const uint32_t quarter = (uint32_t)quarters % 4;
    return (HbAngle){turning[quarter], turning[quarter + 1]};
}

/* What the sine and cosine of a latitude are multiplied by on the sphere, as series in its squared
 * sine t. The first follows the area from the equator: term k is (2k + 2) / (2k + 1) e^2k, scaled
 * so that the terms add up to 1. The second is the series of sqrt((1 - t first^2) / (1 - t)), a
 * form that would lose its digits at the poles. The terms left out are below 1e-17. */
static inline HbAngle sphere_factors(double squared_sine) {
    static const double of_sine[SERIES_TERMS] = {0.9955300884366168,     0.004442971135742469,
                                                 2.6768643361100843e-05, 1.7066616236169782e-07,
                                                 1.1107679161331268e-09, 7.300704283971617e-12,
                                                 4.824710292034629e-14,  3.199083980829953e-16};
    static const double of_cosine[SERIES_TERMS] = {1.0,
                                                   0.004459921508690888,
                                                   2.6864611072009937e-05,
                                                   1.712607979837267e-07,
                                                   1.1145818404164619e-09,
                                                   7.325570013410844e-12,
                                                   4.841065558725616e-14,
                                                   3.209897454747905e-16};
    return (HbAngle){sum_series(of_sine, squared_sine), sum_series(of_cosine, squared_sine)};
}

static inline HbAngle latitude_on_sphere(HbAngle latitude) {
    const HbAngle factors = sphere_factors(latitude.sin * latitude.sin);
    return (HbAngle){latitude.sin * factors.sin, latitude.cos * factors.cos};
}

/* The ratio of the two factors hardly changes with latitude, so each round gains five digits. */
static double degrees_on_ellipsoid(HbAngle on_sphere) {
    HbAngle latitude = on_sphere;
    for (int32_t round = 0; round < 3; round++) {
        const double squared = latitude.sin * latitude.sin;
        const HbAngle factors = sphere_factors(squared / (squared + latitude.cos * latitude.cos));
        latitude = (HbAngle){on_sphere.sin * factors.cos, on_sphere.cos * factors.sin};
    }
    return atan2(latitude.sin, latitude.cos) * (180 / HB_PI);
}

HbProjection hb_projection(HbPoint centre) {
    const HbAngle latitude = angle_of_degrees(centre.y);
    const double squared_sine = latitude.sin * latitude.sin;
    /* The centre's parallel is this many times as long on the sphere as on the ellipsoid. */
    const double stretch = HB_GLOBE_RADIUS / WGS84_EQUATOR_RADIUS *
                           sphere_factors(squared_sine).cos *
                           sqrt(1 - WGS84_ECCENTRICITY_SQUARED * squared_sine);
    return (HbProjection){.centre = centre,
                          .latitude = latitude_on_sphere(latitude),
                          .radii = {HB_GLOBE_RADIUS / stretch, HB_GLOBE_RADIUS * stretch}};
}

bool hb_project(const HbProjection *projection, HbPoint position, HbPoint *point) {
    HB_ASSERT(isfinite(position.x) && fabs(position.y) <= 90);
    const double longitude = fabs(position.x) <= 720 ? position.x : fmod(position.x, 360);
    const HbAngle turn = angle_of_degrees(longitude - projection->centre.x);
    const HbAngle latitude = latitude_on_sphere(angle_of_degrees(position.y));
    const HbAngle centre = projection->latitude;

    const double toward = latitude.cos * turn.cos; /* the centre's meridian */
    const double east = latitude.cos * turn.sin;
    const double north = centre.cos * latitude.sin - centre.sin * toward;
    const double up = centre.sin * latitude.sin + centre.cos * toward;

    double height = 1 + up; /* above the bottom */
    if (height < 0.01) {
        /* That sum has lost its digits. */
        const double off_axis = east * east + north * north;
        if (off_axis < 1e-6 / (HB_GLOBE_RADIUS * HB_GLOBE_RADIUS)) return false;
        height = off_axis / (1 - up);
    }
    const double to_chord = sqrt(2 / height);
    *point =
        (HbPoint){projection->radii.x * east * to_chord, projection->radii.y * north * to_chord};
    return true;
}

bool hb_unproject(const HbProjection *projection, HbPoint point, HbPoint *position) {
    const HbPoint chord = {point.x / projection->radii.x, point.y / projection->radii.y};
    const double squared = chord.x * chord.x + chord.y * chord.y;
    if (!(squared <= 4)) return false;
    *position = projection->centre;
    if (squared == 0) return true;

    const double from_chord = sqrt(1 - squared / 4);
    const double east = chord.x * from_chord;
    const double north = chord.y * from_chord;
    const double up = 1 - squared / 2;

    const HbAngle centre = projection->latitude;
    const double toward = centre.cos * up - centre.sin * north;
    const HbAngle latitude = {centre.sin * up + centre.cos * north,
                              sqrt(east * east + toward * toward)};
    position->x += atan2(east, toward) * (180 / HB_PI);
    position->y = degrees_on_ellipsoid(latitude);
    return true;
}
