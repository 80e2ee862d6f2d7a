#include "import/raster/extent.h"

#include "core/base/short_text.h"

#include <inttypes.h>
#include <math.h>

enum {
    BORDER_STEPS = 64,      /* along each side of a raster in degrees */
    CELLS_PER_COLUMN = 100, /* about what the search of one column costs */
    COLUMNS_ALWAYS_ALLOWED = 10000
};

#define RASTER_DEGREE (HB_PI / 180)

/* The same longitude, from the raster's west side up to a full turn east of it. */
static double longitude_in_raster(const HbRaster *raster, double longitude) {
    return longitude - 360 * floor((longitude - raster->low.x) / 360);
}

bool hb_raster_position(const HbRaster *raster, HbPlane plane, HbPoint point, HbPoint *position) {
    if (!hb_position_of(plane, point, position)) return false;
    if (plane.projection) position->x = longitude_in_raster(raster, position->x);
    return true;
}

/* A grid of the whole globe may centre its outer pixels on the poles, and overhang them. */
static HbStatus check_raster_degrees(HbContext *context, const HbRaster *raster) {
    const double overhang = fmin(raster->pixel.y, 90);
    if (raster->low.y >= -90 - overhang && raster->high.y <= 90 + overhang &&
        raster->low.x >= -720 && raster->high.x <= 720)
        return HB_OK;
    return HB_FAIL(
        context,
        "with a geogrid, %s must be in degrees, but its x is %s to %s and its y is %s "
        "to %s; if it is in metres, give size as a number, or else x and y may be swapped",
        raster->name, hb_real_text(raster->low.x).text, hb_real_text(raster->high.x).text,
        hb_real_text(raster->low.y).text, hb_real_text(raster->high.y).text);
}

/* The part of a raster in degrees that is on the globe, once. */
static HbRasterExtent degrees_covered(const HbRaster *raster) {
    return (HbRasterExtent){
        {raster->low.x, fmin(fmax(raster->low.y, -90), 90)},
        {fmin(raster->high.x, raster->low.x + 360), fmax(fmin(raster->high.y, 90), -90)}};
}

/* In square metres, on the sphere: within 1% of the truth. */
static double area_on_globe(HbRasterExtent degrees) {
    return HB_GLOBE_RADIUS * HB_GLOBE_RADIUS * (degrees.high.x - degrees.low.x) * RASTER_DEGREE *
           (sin(degrees.high.y * RASTER_DEGREE) - sin(degrees.low.y * RASTER_DEGREE));
}

static HbPoint border_position(HbRasterExtent box, int32_t step) {
    const HbPoint corners[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
    const HbPoint from = corners[step / BORDER_STEPS % 4];
    const HbPoint to = corners[(step / BORDER_STEPS + 1) % 4];
    const double part = (double)(step % BORDER_STEPS) / BORDER_STEPS;
    return (HbPoint){from.x + (to.x - from.x) * part,
                     fmax(-90, fmin(90, from.y + (to.y - from.y) * part))};
}

/* The box of the projected border, padded by its longest step for the curves between. A raster that
 * holds the position opposite the centre reaches the rim all round. */
static HbRasterExtent projected_extent(const HbRaster *raster, const HbProjection *projection) {
    const HbRasterExtent degrees = degrees_covered(raster);
    const HbPoint rim = {2 * projection->radii.x, 2 * projection->radii.y};
    const HbRasterExtent globe = {{-rim.x, -rim.y}, rim};
    if (longitude_in_raster(raster, projection->centre.x + 180) <= degrees.high.x &&
        -projection->centre.y >= degrees.low.y && -projection->centre.y <= degrees.high.y)
        return globe;
    HbRasterExtent box = {globe.high, globe.low};
    HbPoint last = {0, 0};
    double pad = 0;
    for (int32_t step = 0; step <= 4 * BORDER_STEPS; step++) {
        HbPoint point;
        if (!hb_project(projection, border_position(degrees, step), &point)) return globe;
        box = (HbRasterExtent){{fmin(box.low.x, point.x), fmin(box.low.y, point.y)},
                               {fmax(box.high.x, point.x), fmax(box.high.y, point.y)}};
        if (step > 0) pad = fmax(pad, hypot(point.x - last.x, point.y - last.y));
        last = point;
    }
    return (HbRasterExtent){{fmax(box.low.x - pad, -rim.x), fmax(box.low.y - pad, -rim.y)},
                            {fmin(box.high.x + pad, rim.x), fmin(box.high.y + pad, rim.y)}};
}

static HbStatus check_raster_area(HbContext *context, const char *name, double area, double size) {
    const double cells = area / (1.5 * HB_SQRT3) / size / size;
    if (cells <= (double)context->host->cell_limit) return HB_OK;
    return HB_FAIL_LIMIT(context,
                         "with cells of side %s, %s is over the limit of %" PRId64
                         " cells for one call; give a larger size (see also hex_limit)",
                         hb_real_text(size).text, name, context->host->cell_limit);
}

/* Each column of cells costs a search, even if it misses the raster. Only a raster that is drawn
 * out into a thread has so many columns and few enough cells. */
static HbStatus check_projected_width(HbContext *context, const char *name, HbRasterExtent extent,
                                      double size) {
    const int64_t most =
        hb_max(context->host->cell_limit / CELLS_PER_COLUMN, COLUMNS_ALWAYS_ALLOWED);
    const double width = fmax(extent.high.x - extent.low.x, extent.high.y - extent.low.y);
    if (width / (HB_SQRT3 * size) <= (double)most) return HB_OK;
    return HB_FAIL_LIMIT(context,
                         "on this geogrid, %s is spread over more than the limit of %" PRId64
                         " cells across; move the centre toward it, or give larger cells",
                         name, most);
}

HbStatus hb_raster_extent(HbContext *context, const HbRaster *raster, HbPlane plane,
                          HbRasterExtent *extent) {
    *extent = (HbRasterExtent){raster->low, raster->high};
    double area = (raster->high.x - raster->low.x) * (raster->high.y - raster->low.y);
    if (plane.projection) {
        HB_TRY(check_raster_degrees(context, raster));
        *extent = projected_extent(raster, plane.projection);
        area = area_on_globe(degrees_covered(raster));
    }
    HB_TRY(check_raster_area(context, raster->name, area, plane.size));
    if (plane.projection) HB_TRY(check_projected_width(context, raster->name, *extent, plane.size));
    for (int32_t corner = 0; corner < 4; corner++) {
        const HbPoint point = {corner % 2 ? extent->high.x : extent->low.x,
                               corner / 2 ? extent->high.y : extent->low.y};
        HbCell cell;
        HB_TRY(hb_cell_at(context, plane, point, &cell));
    }
    return HB_OK;
}

/* At most the angle, in radians, from a position to the raster. */
static double angle_to_raster(const HbRaster *raster, HbPoint position) {
    const double north_south = fmax(raster->low.y - position.y, position.y - raster->high.y);
    const double east_west = fmin(position.x - raster->high.x, raster->low.x + 360 - position.x);
    const double to_meridian =
        cos(position.y * RASTER_DEGREE) * sin(fmin(fmax(east_west, 0), 90) * RASTER_DEGREE);
    return fmax(north_south * RASTER_DEGREE, to_meridian);
}

/* In units of the globe's radius, the rim is at 2 from the centre. At a distance d, the projection
 * shortens no way on the ground to less than sqrt(1 - d^2 / 4) of its length. So a stride of at
 * most half the way to the rim is safe with that factor taken at its far end. */
double hb_raster_clearance(const HbRaster *raster, HbPlane plane, HbPoint point) {
    const double radius = 0.95 * HB_GLOBE_RADIUS; /* less a margin for the ellipsoid */
    const HbPoint radii = plane.projection->radii;
    const double out = hypot(point.x / radii.x, point.y / radii.y);
    HbPoint position;
    if (!hb_raster_position(raster, plane, point, &position)) return (out - 2) * radius;
    const double halfway = (out + 2) / 2;
    const double shortening = sqrt(fmax(0, 1 - halfway * halfway / 4));
    return fmin(halfway - out, angle_to_raster(raster, position) * shortening) * radius;
}
