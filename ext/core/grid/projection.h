/* The Lambert azimuthal equal-area projection of WGS 84. */
#ifndef HB_CORE_PROJECTION_H
#define HB_CORE_PROJECTION_H

#include <stdbool.h>

#define HB_PI 3.14159265358979323846

/* The radius, in metres, of the sphere that has the area of the WGS 84 ellipsoid. */
#define HB_GLOBE_RADIUS 6371007.180918474

typedef struct HbPoint {
    double x, y;
} HbPoint;

typedef struct HbAngle {
    double sin, cos;
} HbAngle;

/* A position has longitude in x and latitude in y, in degrees. A point is in metres east and
 * north of the centre. */
typedef struct HbProjection {
    HbPoint centre;   /* a position */
    HbAngle latitude; /* of the centre, on the sphere */
    HbPoint radii;    /* the sphere's radius, stretched so that shapes are true at the centre */
} HbProjection;

HbProjection hb_projection(HbPoint centre);

/* False within a millimetre of the position opposite the centre, which the projection spreads
 * round its whole rim. The longitude is finite, and the latitude within 90 degrees. Every platform
 * gives the same bits. */
bool hb_project(const HbProjection *projection, HbPoint position, HbPoint *point);

/* False beyond the rim. The longitude is within 180 degrees of the centre's. */
bool hb_unproject(const HbProjection *projection, HbPoint point, HbPoint *position);

#endif
