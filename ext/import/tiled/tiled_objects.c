/* Objects as Tiled draws them, with their templates and tiles: tiled_objects and tiled_zones. */
#include "core/base/number.h"
#include "core/packed/reader.h"
#include "import/tiled/tiled_grid.h"

typedef HB_ARRAY(HbPixel) Pixels;

/* What an object takes from the tile that it shows. */
typedef struct ShownTile {
    HbPixel size;   /* before the object stretches it */
    HbPixel offset; /* the tileset's, which is stretched with it */
    HbPixel anchor; /* from 0 to 1 across and down it: the point at the object's position */
    HbField class_name;
} ShownTile;

typedef enum ObjectShape {
    OBJECT_POLYGON,
    OBJECT_POLYLINE,
    OBJECT_POINT,
    OBJECT_ELLIPSE,
    OBJECT_CAPSULE,
    OBJECT_TEXT,
    OBJECT_RECTANGLE
} ObjectShape;

/* What a template may give. An object starts as a copy of its template's. */
typedef struct ObjectTraits {
    HbField name, class_name;
    ObjectShape shape;
    HbPixel size;
    double degrees;
    Pixels points;         /* of a polygon or polyline, from its position */
    HbPixel points_middle; /* of the box round them */
    const ShownTile *tile; /* or NULL */
    int64_t gid;           /* of that tile in the map, without flags; else 0 */
    const HbNode *property_list;
    HbField properties;
} ObjectTraits;

typedef struct TiledObject {
    ObjectTraits traits;
    const HbNode *node;
    const HbTiledLayer *layer;
    int64_t id;       /* -1 if it has none */
    HbPixel position; /* as the file has it */
    HbPixel start;    /* the same, moved by the offsets of its layer and groups */
    HbCell cell;      /* under its middle */
} TiledObject;

typedef struct ObjectWalk {
    HbCall *call;
    HbTiled *map;
    HbTiledGrid grid; /* read at the first object, since a map without any needs no tile size */
    HbPropertyReader properties;
    ShownTile plain_tile; /* for what a tileset leaves unsaid, and a gid that is in none */
    HbHash tilesets;      /* from the address of its node to its TilesetLooks */
    HbHash templates;     /* from the address of its file to its ObjectTraits */
    Pixels points;        /* room for those of the object in hand */
    int64_t count;
} ObjectWalk;

/* Each is left as it is where its member is absent. */
static HbStatus read_pixel(HbContext *context, const HbNode *node, const char *x, const char *y,
                           HbPixel *pixel) {
    HB_TRY(hb_real_member(context, node, x, &pixel->x));
    return hb_real_member(context, node, y, &pixel->y);
}

/* Tiles ---------------------------------------------------------------------------------------- */

typedef struct TilesetLooks {
    ShownTile usual;
    HbHash listed; /* by id, the tiles that the tileset says more of */
} TilesetLooks;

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

static HbStatus read_listed_tile(HbContext *context, const HbNode *node, TilesetLooks *looks) {
    int64_t id = -1;
    /* Before Tiled 1.2, JSON keyed tiles by their ids. */
    if (node->key.type == HB_FIELD_TEXT)
        (void)hb_whole_number(HB_JSON_STRING, node->key, 0, HB_GID_ID, &id);
    HB_TRY(hb_integer_member(context, node, "id", 0, HB_GID_ID, &id));
    if (id < 0 || hb_hash_get(&looks->listed, id)) return HB_OK;
    ShownTile *tile;
    HB_TRY(HB_NEW(context, tile, 1));
    *tile = looks->usual;
    const HbNode *image = hb_is_xml(node) ? hb_part(node, "image") : NULL;
    if (image) HB_TRY(read_pixel(context, image, "width", "height", &tile->size));
    HB_TRY(read_pixel(context, node, "imagewidth", "imageheight", &tile->size));
    /* It may show just a part of that image. */
    HB_TRY(read_pixel(context, node, "width", "height", &tile->size));
    HB_TRY(hb_read_tiled_class(context, node, &tile->class_name));
    return hb_hash_put(context, &looks->listed, id, tile);
}

static HbStatus read_tileset_looks(HbContext *context, const HbNode *tileset, TilesetLooks *looks) {
    HB_TRY(read_pixel(context, tileset, "tilewidth", "tileheight", &looks->usual.size));
    const HbNode *offset = hb_part(tileset, "tileoffset");
    if (offset) HB_TRY(read_pixel(context, offset, "x", "y", &looks->usual.offset));
    HB_TRY(read_object_alignment(context, tileset, &looks->usual.anchor));
    const HbNode *list = hb_is_xml(tileset) ? tileset : hb_member(tileset, "tiles");
    for (const HbNode *node = list ? list->first : NULL; node; node = node->next) {
        HB_TRY(hb_tick(context, 16));
        if (!hb_is_xml(node) || hb_is_element(node, "tile"))
            HB_TRY(read_listed_tile(context, node, looks));
    }
    return HB_OK;
}

/* `tileset` is the one that holds the gid, or NULL. */
static HbStatus find_shown_tile(ObjectWalk *walk, HbTileset *tileset, int64_t gid,
                                const ShownTile **tile) {
    HbContext *context = &walk->call->context;
    *tile = &walk->plain_tile;
    if (!tileset) return HB_OK;
    HB_TRY(hb_open_tileset(walk->call, walk->map, tileset));
    TilesetLooks *looks = hb_hash_get(&walk->tilesets, (intptr_t)tileset->node);
    if (!looks) {
        HB_TRY(HB_NEW(context, looks, 1));
        looks->usual = walk->plain_tile;
        HB_TRY(hb_explain_tiled_file(walk->call, read_tileset_looks(context, tileset->node, looks),
                                     tileset->file));
        HB_TRY(hb_hash_put(context, &walk->tilesets, (intptr_t)tileset->node, looks));
    }
    *tile = hb_hash_get(&looks->listed, gid - tileset->first_gid);
    if (!*tile) *tile = &looks->usual;
    return HB_OK;
}

/* Shapes --------------------------------------------------------------------------------------- */

/* XML has the points as text: "0,0 8,-2.5". */
static HbStatus read_point_text(HbContext *context, const HbNode *text, Pixels *points) {
    const char *end = text->value.bytes + text->value.size;
    for (const char *at = text->value.bytes; at < end;) {
        HB_TRY(hb_tick(context, 1));
        if (hb_is_white(*at)) {
            at++;
            continue;
        }
        HbPixel point = {0, 0};
        at = hb_scan_number(at, end, &point.x);
        at = at && at < end && *at == ',' ? hb_scan_number(at + 1, end, &point.y) : NULL;
        if (!at || (at < end && !hb_is_white(*at)))
            return hb_fail_node(context, text, "points", "like '0,0 8,-2.5'");
        HB_PUSH(context, *points, point);
    }
    return HB_OK;
}

static HbStatus read_object_points(HbContext *context, const HbNode *object, const char *shape,
                                   Pixels *points) {
    points->count = 0;
    if (hb_is_xml(object)) {
        const HbNode *text = hb_member(hb_part(object, shape), "points");
        return text ? read_point_text(context, text, points) : HB_OK;
    }
    HbChildren list;
    HB_TRY(hb_open_children(context, object, NULL, shape, &list));
    for (;;) {
        const HbNode *node;
        HB_TRY(hb_next_child(context, &list, &node));
        if (!node) return HB_OK;
        HbPixel point = {0, 0};
        HB_TRY(read_pixel(context, node, "x", "y", &point));
        HB_PUSH(context, *points, point);
    }
}

static HbPixel middle_of_points(const Pixels *points) {
    if (points->count == 0) return (HbPixel){0, 0};
    HbPixel low = points->items[0], high = low;
    for (size_t i = 1; i < points->count; i++) {
        low = (HbPixel){fmin(low.x, points->items[i].x), fmin(low.y, points->items[i].y)};
        high = (HbPixel){fmax(high.x, points->items[i].x), fmax(high.y, points->items[i].y)};
    }
    return (HbPixel){(low.x + high.x) / 2, (low.y + high.y) / 2};
}

/* Leaves the shape as it is if the object names none. Its points go in `room`. */
static HbStatus read_object_shape(HbContext *context, const HbNode *object, Pixels *room,
                                  ObjectTraits *traits) {
    static const char *const names[] = {"polygon", "polyline", "point",
                                        "ellipse", "capsule",  "text"};
    for (size_t shape = 0; shape < HB_COUNT_OF(names); shape++) {
        const HbNode *part = hb_part(object, names[shape]);
        bool is_set = true;
        if (!part || (!hb_is_xml(part) && hb_truth_value(part->value, &is_set) && !is_set))
            continue;
        traits->shape = (ObjectShape)shape;
        if (shape > OBJECT_POLYLINE) return HB_OK;
        HB_TRY(read_object_points(context, object, names[shape], room));
        traits->points = *room;
        traits->points_middle = middle_of_points(room);
        return HB_OK;
    }
    return HB_OK;
}

/* Along one axis. An object with no size has its image's. */
static double tile_object_middle(double size, double image_size, double offset, double anchor) {
    if (size == 0) size = image_size;
    return size * (0.5 - anchor) + (image_size > 0 ? offset * size / image_size : 0);
}

/* From the object's position to the centre of its bounds, before it is turned. */
static HbPixel unturned_middle(const ObjectTraits *traits) {
    const ShownTile *tile = traits->tile;
    const HbPixel size = traits->size;
    if (tile)
        return (HbPixel){tile_object_middle(size.x, tile->size.x, tile->offset.x, tile->anchor.x),
                         tile_object_middle(size.y, tile->size.y, tile->offset.y, tile->anchor.y)};
    if (traits->shape <= OBJECT_POLYLINE) return traits->points_middle;
    return traits->shape == OBJECT_POINT ? (HbPixel){0, 0} : (HbPixel){size.x / 2, size.y / 2};
}

/* Where a point of the unturned object is drawn. */
static HbPixel drawn_pixel(const TiledObject *object, HbPixel point) {
    point = hb_turned_pixel(point, object->traits.degrees);
    return (HbPixel){object->start.x + point.x, object->start.y + point.y};
}

/* Objects and templates ------------------------------------------------------------------------ */

static const ObjectTraits plain_traits = {
    .shape = OBJECT_RECTANGLE, .properties = {.type = HB_FIELD_TEXT, .size = 2, .bytes = "{}"}};

/* Lays what the node says over `base`, by Tiled's rules: an empty name or class, or a size with no
 * area, does not replace a template's. The caller looks up the tile of `gid`, if that is not 0. */
static HbStatus read_object_traits(ObjectWalk *walk, const HbNode *node, const ObjectTraits *base,
                                   Pixels *room, ObjectTraits *traits, int64_t *gid) {
    HbContext *context = &walk->call->context;
    HbField name = hb_null_field(), class_name;
    HbPixel size = {0, 0};
    *traits = *base;
    *gid = 0;
    HB_TRY(hb_integer_member(context, node, "gid", 0, UINT32_MAX, gid));
    *gid &= HB_GID_ID;
    HB_TRY(hb_text_member(context, node, "name", &name));
    if (name.size > 0) traits->name = name;
    HB_TRY(hb_read_tiled_class(context, node, &class_name));
    if (class_name.size > 0) traits->class_name = class_name;
    HB_TRY(read_pixel(context, node, "width", "height", &size));
    if (base == &plain_traits || (size.x > 0 && size.y > 0)) traits->size = size;
    HB_TRY(hb_real_member(context, node, "rotation", &traits->degrees));
    HB_TRY(read_object_shape(context, node, room, traits));
    traits->property_list = hb_part(node, "properties");
    if (!traits->property_list) return HB_OK;
    return hb_read_properties(&walk->properties, traits->property_list, base->property_list,
                              &traits->properties);
}

/* A template numbers its tile by a tileset of its own, which the map numbers differently. */
static HbStatus read_template(ObjectWalk *walk, const HbNode *root, ObjectTraits *traits) {
    HbContext *context = &walk->call->context;
    const HbNode *object = hb_part(root, "object"), *entry = hb_part(root, "tileset");
    if (!object || object->type != HB_JSON_OBJECT)
        return HB_FAIL(context, "the template has no object");
    const HbNode *other = hb_member(object, "template");
    if (other && !hb_text_is(other->value, ""))
        return HB_FAIL(context, "a template may not name a template, and this one names %s",
                       hb_describe_json(other->type, other->value).text);
    Pixels points = {0};
    int64_t gid;
    HB_TRY(read_object_traits(walk, object, &plain_traits, &points, traits, &gid));
    if (gid == 0) return HB_OK;
    HbTileset tileset;
    if (entry) HB_TRY(hb_read_tileset(context, entry, &tileset));
    if (!entry || gid < tileset.first_gid)
        return HB_FAIL(context, "the template has no tileset for the gid of its object");
    HB_TRY(find_shown_tile(walk, &tileset, gid, &traits->tile));
    if (tileset.file && tileset.file->first_gid)
        traits->gid = tileset.file->first_gid + gid - tileset.first_gid;
    return HB_OK;
}

/* `plain_traits` if the object has no template. */
static HbStatus find_template(ObjectWalk *walk, const HbNode *object, const ObjectTraits **found) {
    HbContext *context = &walk->call->context;
    HbField path = hb_null_field();
    *found = &plain_traits;
    HB_TRY(hb_text_member(context, object, "template", &path));
    if (path.size == 0) return HB_OK;
    HbTiledFile *file;
    HB_TRY(hb_open_tiled_file(walk->call, &walk->map->files, path, "template", &file));
    ObjectTraits *traits = hb_hash_get(&walk->templates, (intptr_t)file);
    if (!traits) {
        HB_TRY(HB_NEW(context, traits, 1));
        HB_TRY(hb_explain_tiled_file(walk->call, read_template(walk, file->root, traits), file));
        HB_TRY(hb_hash_put(context, &walk->templates, (intptr_t)file, traits));
    }
    *found = traits;
    return HB_OK;
}

static HbStatus fail_far_object(HbContext *context, const TiledObject *object) {
    return HB_FAIL(context, "the object at %s lies outside the coordinate range, %d to %d",
                   hb_node_position(object->node).text, -HB_COORD_MAX, HB_COORD_MAX);
}

/* Fills in an object that has its node. */
static HbStatus read_tiled_object(ObjectWalk *walk, HbPixel offset, TiledObject *object) {
    HbContext *context = &walk->call->context;
    ObjectTraits *traits = &object->traits;
    const ObjectTraits *base;
    int64_t gid;
    HB_TRY(hb_integer_member(context, object->node, "id", 0, INT32_MAX, &object->id));
    HB_TRY(read_pixel(context, object->node, "x", "y", &object->position));
    HB_TRY(find_template(walk, object->node, &base));
    HB_TRY(read_object_traits(walk, object->node, base, &walk->points, traits, &gid));
    if (gid != 0) {
        traits->gid = gid;
        HB_TRY(find_shown_tile(walk, hb_tileset_of(walk->map, gid), gid, &traits->tile));
    }
    if (traits->tile && traits->class_name.size == 0) traits->class_name = traits->tile->class_name;
    if (walk->grid.half == 0) HB_TRY(hb_read_tiled_grid(context, walk->map, &walk->grid));
    object->start = (HbPixel){object->position.x + offset.x, object->position.y + offset.y};
    if (hb_tiled_cell_at(&walk->grid, drawn_pixel(object, unturned_middle(traits)), &object->cell))
        return HB_OK;
    return fail_far_object(context, object);
}

typedef HbStatus (*VisitObject)(ObjectWalk *walk, const TiledObject *object, void *state);

static HbStatus walk_object_layer(ObjectWalk *walk, const HbTiledLayer *layer, HbPixel offset,
                                  VisitObject visit, void *state) {
    HbContext *context = &walk->call->context;
    HbChildren objects;
    HB_TRY(hb_open_children(context, layer->node, "object", "objects", &objects));
    for (;;) {
        TiledObject object = {.layer = layer, .id = -1};
        HB_TRY(hb_next_child(context, &objects, &object.node));
        if (!object.node) return HB_OK;
        HB_TRY(hb_check_cells(context, ++walk->count));
        HB_TRY(hb_tick(context, 32));
        HB_TRY(read_tiled_object(walk, offset, &object));
        HB_TRY(visit(walk, &object, state));
    }
}

static HbStatus walk_objects(HbCall *call, HbTiled *map, VisitObject visit, void *state) {
    ObjectWalk walk = {
        .call = call,
        .map = map,
        .properties.call = call,
        .plain_tile = {.size = {(double)map->tile_width.integer, (double)map->tile_height.integer},
                       .anchor = {0, 1}}};
    HbPixel offsets[HB_JSON_MAX_DEPTH] = {{0, 0}}; /* at each depth, from the groups round it */
    for (size_t i = 0; i < map->layers.count; i++) {
        const HbTiledLayer *layer = &map->layers.items[i];
        if (layer->kind != HB_TILED_OBJECT_LAYER && layer->kind != HB_TILED_GROUP) continue;
        HB_TRY(hb_tick(&call->context, 8));
        /* A group that moves tiles too leaves its objects on the tiles that they were on. */
        HbPixel own = {0, 0};
        if (!layer->holds_tiles)
            HB_TRY(read_pixel(&call->context, layer->node, "offsetx", "offsety", &own));
        const HbPixel offset = {offsets[layer->depth].x + own.x, offsets[layer->depth].y + own.y};
        if (layer->kind == HB_TILED_GROUP)
            offsets[layer->depth + 1] = offset;
        else
            HB_TRY(walk_object_layer(&walk, layer, offset, visit, state));
    }
    return HB_OK;
}

/* The rows of tiled_objects -------------------------------------------------------------------- */

static HbStatus add_object_row(ObjectWalk *walk, const TiledObject *object, void *state) {
    (void)state;
    const ObjectTraits *traits = &object->traits;
    return hb_add_row(
        walk->call, (HbField[]){hb_integer_field(object->cell.q), hb_integer_field(object->cell.r),
                                object->layer->path, hb_tiled_id_field(object->id), traits->name,
                                traits->class_name, hb_real_field(object->position.x),
                                hb_real_field(object->position.y),
                                traits->gid ? hb_integer_field(traits->gid) : hb_null_field(),
                                traits->properties});
}

HbStatus hb_return_tiled_objects(HbCall *call, HbTiled *map) {
    return walk_objects(call, map, add_object_row, NULL);
}

/* The rows of tiled_zones ---------------------------------------------------------------------- */

typedef struct ZoneRows {
    HbZone zone;
    Pixels drawn; /* room for the points of the object in hand */
    int64_t cell_count;
    HB_ARRAY(HbPacked) sets; /* of each object */
    HbPairs ids;             /* each object's id, with its index in `sets` */
    size_t started;          /* how many of those have begun to give rows */
    HbItemReader reader;     /* of the last of them */
} ZoneRows;

static HbStatus add_zone_box(HbZone *zone, const TiledObject *object, HbPixel low, HbPixel high) {
    const HbPixel corners[] = {
        drawn_pixel(object, low), drawn_pixel(object, (HbPixel){high.x, low.y}),
        drawn_pixel(object, high), drawn_pixel(object, (HbPixel){low.x, high.y})};
    return hb_add_zone_polygon(zone, corners, HB_COUNT_OF(corners));
}

/* A circle at each end, and the box between their centres. */
static HbStatus add_zone_capsule(HbZone *zone, const TiledObject *object) {
    const HbPixel size = object->traits.size;
    const double radius = fmin(fabs(size.x), fabs(size.y)) / 2;
    const HbPixel first = {copysign(radius, size.x), copysign(radius, size.y)};
    const HbPixel second = {size.x - first.x, size.y - first.y}, radii = {radius, radius};
    HB_TRY(hb_add_zone_ellipse(zone, drawn_pixel(object, first), radii, 0));
    HB_TRY(hb_add_zone_ellipse(zone, drawn_pixel(object, second), radii, 0));
    if (fabs(size.x) > fabs(size.y))
        return add_zone_box(zone, object, (HbPixel){first.x, 0}, (HbPixel){second.x, size.y});
    return add_zone_box(zone, object, (HbPixel){0, first.y}, (HbPixel){size.x, second.y});
}

/* A point, a text and a tile add nothing. */
static HbStatus add_zone_shape(ZoneRows *rows, const TiledObject *object) {
    HbZone *zone = &rows->zone;
    const ObjectTraits *traits = &object->traits;
    if (traits->tile || traits->shape == OBJECT_POINT || traits->shape == OBJECT_TEXT) return HB_OK;
    if (traits->shape == OBJECT_RECTANGLE)
        return add_zone_box(zone, object, (HbPixel){0, 0}, traits->size);
    if (traits->shape == OBJECT_CAPSULE) return add_zone_capsule(zone, object);
    if (traits->shape == OBJECT_ELLIPSE) {
        const HbPixel radii = unturned_middle(traits);
        return hb_add_zone_ellipse(zone, drawn_pixel(object, radii), radii, traits->degrees);
    }
    rows->drawn.count = 0;
    for (size_t i = 0; i < traits->points.count; i++) {
        HB_PUSH(zone->context, rows->drawn, drawn_pixel(object, traits->points.items[i]));
        HB_TRY(hb_tick(zone->context, 4));
    }
    if (traits->shape == OBJECT_POLYGON)
        return hb_add_zone_polygon(zone, rows->drawn.items, rows->drawn.count);
    return hb_add_zone_polyline(zone, rows->drawn.items, rows->drawn.count);
}

static HbStatus add_object_zone(ObjectWalk *walk, const TiledObject *object, void *state) {
    ZoneRows *rows = state;
    HbContext *context = rows->zone.context;
    HbBuilder *cells = &rows->zone.cells;
    HbPacked set;
    rows->zone.grid = &walk->grid;
    hb_builder_start(cells, context, HB_SET);
    const HbStatus status = add_zone_shape(rows, object);
    if (status == HB_DONE) return fail_far_object(context, object);
    HB_TRY(status);
    HB_TRY(hb_builder_finish(cells, &set));
    if (set.count == 0) {
        hb_free(context, set.bytes);
        hb_builder_start(cells, context, HB_SET);
        HB_TRY(hb_add_cell(cells, object->cell));
        HB_TRY(hb_builder_finish(cells, &set));
    }
    rows->cell_count += set.count;
    HB_PUSH(context, rows->ids, (HbPair){hb_sort_key(object->id), rows->sets.count});
    HB_PUSH(context, rows->sets, set);
    return hb_check_cells(context, rows->cell_count);
}

static HbStatus next_zone_row(void *state, HbField *row) {
    ZoneRows *rows = state;
    HbItem item;
    while (rows->started == 0 || !hb_next_item(&rows->reader, &item)) {
        HB_TRY(rows->reader.strips.status);
        if (rows->started == rows->ids.count) return HB_DONE;
        const HbPacked *set = &rows->sets.items[rows->ids.items[rows->started++].value];
        rows->reader = hb_item_reader(rows->zone.context, set);
    }
    row[0] = hb_tiled_id_field(hb_key_number(rows->ids.items[rows->started - 1].key));
    row[1] = hb_integer_field(item.cell.q);
    row[2] = hb_integer_field(item.cell.r);
    return HB_OK;
}

HbStatus hb_return_tiled_zones(HbCall *call, HbTiled *map) {
    ZoneRows *rows;
    HB_TRY(HB_NEW(&call->context, rows, 1));
    rows->zone.context = &call->context;
    HB_TRY(walk_objects(call, map, add_object_zone, rows));
    HB_TRY(hb_sort_pairs(&call->context, rows->ids.items, rows->ids.count));
    return hb_return_rows(call, next_zone_row, rows);
}
