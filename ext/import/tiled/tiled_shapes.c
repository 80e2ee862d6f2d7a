#include "import/tiled/tiled_shapes.h"

#include "core/base/number.h"

HbStatus hb_pixel_members(HbContext *context, const HbNode *node, const char *x, const char *y,
                          HbPixel *pixel) {
    HB_TRY(hb_real_member(context, node, x, &pixel->x));
    return hb_real_member(context, node, y, &pixel->y);
}

/* Tiles ---------------------------------------------------------------------------------------- */

static HbStatus read_object_alignment(HbContext *context, const HbNode *tileset, HbPixel *anchor) {
    static const struct {
        const char *name;
        HbPixel anchor;
    } alignments[] = {{"topleft", {0, 0}},    {"top", {0.5, 0}},      {"topright", {1, 0}},
                      {"left", {0, 0.5}},     {"center", {0.5, 0.5}}, {"right", {1, 0.5}},
                      {"bottomleft", {0, 1}}, {"bottom", {0.5, 1}},   {"bottomright", {1, 1}}};
    const HbNode *member = hb_member(tileset, "objectalignment");
    if (!member || hb_keyword_is(member->value, "unspecified")) return HB_OK;
    for (size_t i = 0; i < HB_COUNT_OF(alignments); i++) {
        if (!hb_keyword_is(member->value, alignments[i].name)) continue;
        *anchor = alignments[i].anchor;
        return HB_OK;
    }
    return hb_fail_node(context, member, "objectalignment",
                        "unspecified, topleft, top, topright, left, center, right, bottomleft, "
                        "bottom or bottomright");
}

HbStatus hb_read_tileset_image(HbContext *context, const HbTiled *map, const HbNode *tileset,
                               HbTileImage *image) {
    *image =
        (HbTileImage){.size = {(double)map->tile_width.integer, (double)map->tile_height.integer},
                      .anchor = {0, 1}};
    if (!tileset) return HB_OK;
    HB_TRY(hb_pixel_members(context, tileset, "tilewidth", "tileheight", &image->size));
    const HbNode *offset = hb_part(tileset, "tileoffset");
    if (offset) HB_TRY(hb_pixel_members(context, offset, "x", "y", &image->offset));
    return read_object_alignment(context, tileset, &image->anchor);
}

HbStatus hb_read_tile_image(HbContext *context, const HbNode *tile, HbTileImage *image) {
    const HbNode *element = hb_is_xml(tile) ? hb_part(tile, "image") : NULL;
    if (element) HB_TRY(hb_pixel_members(context, element, "width", "height", &image->size));
    HB_TRY(hb_pixel_members(context, tile, "imagewidth", "imageheight", &image->size));
    /* It may show just a part of that image. */
    return hb_pixel_members(context, tile, "width", "height", &image->size);
}

/* Along one axis. An object with no size has its image's. */
static double tile_object_middle(double size, double image_size, double offset, double anchor) {
    if (size == 0) size = image_size;
    return size * (0.5 - anchor) + (image_size > 0 ? offset * size / image_size : 0);
}

/* Polygons ------------------------------------------------------------------------------------- */

typedef struct PixelBounds {
    bool has_points;
    HbPixel low, high;
} PixelBounds;

static void include_pixel(PixelBounds *bounds, HbPixel point) {
    if (!bounds->has_points) *bounds = (PixelBounds){true, point, point};
    bounds->low = (HbPixel){fmin(bounds->low.x, point.x), fmin(bounds->low.y, point.y)};
    bounds->high = (HbPixel){fmax(bounds->high.x, point.x), fmax(bounds->high.y, point.y)};
}

/* XML has the points as text: "0,0 8,-2.5". */
static HbStatus bound_point_text(HbContext *context, const HbNode *points, PixelBounds *bounds) {
    const char *end = points->value.bytes + points->value.size;
    for (const char *at = points->value.bytes; at < end;) {
        HB_TRY(hb_tick(context, 1));
        if (hb_is_white(*at)) {
            at++;
            continue;
        }
        HbPixel point = {0, 0};
        at = hb_scan_number(at, end, &point.x);
        at = at && at < end && *at == ',' ? hb_scan_number(at + 1, end, &point.y) : NULL;
        if (!at || (at < end && !hb_is_white(*at)))
            return hb_fail_node(context, points, "points", "like '0,0 8,-2.5'");
        include_pixel(bounds, point);
    }
    return HB_OK;
}

static HbStatus bound_points(HbContext *context, const HbNode *object, const char *shape,
                             PixelBounds *bounds) {
    if (hb_is_xml(object)) {
        const HbNode *points = hb_member(hb_part(object, shape), "points");
        return points ? bound_point_text(context, points, bounds) : HB_OK;
    }
    HbChildren points;
    HB_TRY(hb_open_children(context, object, NULL, shape, &points));
    for (;;) {
        const HbNode *node;
        HB_TRY(hb_next_child(context, &points, &node));
        if (!node) return HB_OK;
        HbPixel point = {0, 0};
        HB_TRY(hb_pixel_members(context, node, "x", "y", &point));
        include_pixel(bounds, point);
    }
}

/* Any object ----------------------------------------------------------------------------------- */

static bool is_point_object(const HbNode *object) {
    const HbNode *point = hb_part(object, "point");
    bool truth = false;
    return point && (hb_is_xml(point) || (hb_truth_value(point->value, &truth) && truth));
}

/* A rectangle, an ellipse and a text all hang by their top left corners. */
static HbStatus unturned_middle(HbContext *context, const HbNode *object, const HbTileImage *image,
                                HbPixel *middle) {
    HbPixel size = {0, 0};
    HB_TRY(hb_pixel_members(context, object, "width", "height", &size));
    const char *shape = hb_part(object, "polygon") ? "polygon" : "polyline";
    if (image) {
        *middle =
            (HbPixel){tile_object_middle(size.x, image->size.x, image->offset.x, image->anchor.x),
                      tile_object_middle(size.y, image->size.y, image->offset.y, image->anchor.y)};
    } else if (hb_part(object, shape)) {
        PixelBounds bounds = {0};
        HB_TRY(bound_points(context, object, shape, &bounds));
        *middle = (HbPixel){(bounds.low.x + bounds.high.x) / 2, (bounds.low.y + bounds.high.y) / 2};
    } else {
        *middle = is_point_object(object) ? (HbPixel){0, 0} : (HbPixel){size.x / 2, size.y / 2};
    }
    return HB_OK;
}

/* Clockwise on the screen. Quarter turns are exact, so that a middle on a border stays on it. */
static HbPixel turned_pixel(HbPixel pixel, double degrees) {
    const double radians_a_degree = 0.017453292519943295;
    const double rest = fmod(degrees, 90);
    const int64_t quarters = hb_floor_mod(llround((fmod(degrees, 360) - rest) / 90), 4);
    for (int64_t i = 0; i < quarters; i++)
        pixel = (HbPixel){-pixel.y, pixel.x};
    const double cosine = cos(rest * radians_a_degree), sine = sin(rest * radians_a_degree);
    return (HbPixel){pixel.x * cosine - pixel.y * sine, pixel.x * sine + pixel.y * cosine};
}

HbStatus hb_object_middle(HbContext *context, const HbNode *object, const HbTileImage *image,
                          HbPixel *middle) {
    double degrees = 0;
    HB_TRY(hb_real_member(context, object, "rotation", &degrees));
    HB_TRY(unturned_middle(context, object, image, middle));
    *middle = turned_pixel(*middle, degrees);
    return HB_OK;
}
