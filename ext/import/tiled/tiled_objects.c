/* The rows of tiled_objects. */
#include "core/base/hash.h"
#include "import/tiled/gid.h"
#include "import/tiled/tiled_groups.h"
#include "import/tiled/tiled_properties.h"
#include "import/tiled/tiled_shapes.h"

/* What an object takes from the tile that it shows. */
typedef struct ShownTile {
    HbTileImage image;
    HbField class_name;
} ShownTile;

typedef struct ObjectWalk {
    HbCall *call;
    const HbTiled *map;
    HbTiledGrid grid; /* read at the first object, since a map without any needs no tile size */
    HbPropertyReader properties;
    ShownTile *usual_tiles;             /* for each tileset, and then for a gid that is in none */
    HbHash listed_tiles;                /* by gid, those that their tilesets say more of */
    HbPixel offsets[HB_JSON_MAX_DEPTH]; /* of a layer at each depth, from the groups round it */
    int64_t count;
} ObjectWalk;

/* Before Tiled 1.2, JSON keyed tiles by their ids. */
static HbStatus keep_listed_tile(ObjectWalk *walk, const HbTileset *tileset, const HbNode *node) {
    HbContext *context = &walk->call->context;
    int64_t id = -1;
    if (node->key.type == HB_FIELD_TEXT)
        (void)hb_whole_number(HB_JSON_STRING, node->key, 0, HB_GID_ID, &id);
    HB_TRY(hb_integer_member(context, node, "id", 0, HB_GID_ID, &id));
    const int64_t gid = tileset->first_gid + id;
    if (id < 0 || hb_tileset_of(walk->map, gid) != tileset || hb_hash_get(&walk->listed_tiles, gid))
        return HB_OK;
    ShownTile *tile;
    HB_TRY(HB_NEW(context, tile, 1));
    *tile = walk->usual_tiles[tileset - walk->map->tilesets.items];
    HB_TRY(hb_read_tile_image(context, node, &tile->image));
    HB_TRY(hb_read_tiled_class(context, node, &tile->class_name));
    return hb_hash_put(context, &walk->listed_tiles, gid, tile);
}

static HbStatus read_shown_tiles(ObjectWalk *walk) {
    HbContext *context = &walk->call->context;
    const HbTiled *map = walk->map;
    const size_t count = map->tilesets.count;
    HB_TRY(HB_NEW(context, walk->usual_tiles, count + 1));
    for (size_t i = 0; i < count; i++) {
        const HbNode *tileset = map->tilesets.items[i].node;
        HB_TRY(hb_read_tileset_image(context, map, tileset, &walk->usual_tiles[i].image));
        const HbNode *list = hb_is_xml(tileset) ? tileset : hb_member(tileset, "tiles");
        for (const HbNode *node = list ? list->first : NULL; node; node = node->next) {
            HB_TRY(hb_tick(context, 16));
            if (!hb_is_xml(node) || hb_is_element(node, "tile"))
                HB_TRY(keep_listed_tile(walk, &map->tilesets.items[i], node));
        }
    }
    return hb_read_tileset_image(context, map, NULL, &walk->usual_tiles[count].image);
}

static const ShownTile *shown_tile(const ObjectWalk *walk, int64_t gid) {
    const ShownTile *listed = hb_hash_get(&walk->listed_tiles, gid);
    if (listed) return listed;
    const HbTiled *map = walk->map;
    const HbTileset *tileset = hb_tileset_of(map, gid);
    return &walk->usual_tiles[tileset ? (size_t)(tileset - map->tilesets.items)
                                      : map->tilesets.count];
}

/* `start` is the object's position, with the offsets of its layer and groups. */
static HbStatus find_object_cell(ObjectWalk *walk, const HbNode *object, HbPixel start,
                                 const ShownTile *tile, HbCell *cell) {
    HbContext *context = &walk->call->context;
    if (walk->grid.half == 0) HB_TRY(hb_read_tiled_grid(context, walk->map, &walk->grid));
    HbPixel middle;
    HB_TRY(hb_object_middle(context, object, tile ? &tile->image : NULL, &middle));
    if (hb_tiled_cell_at(&walk->grid, (HbPixel){start.x + middle.x, start.y + middle.y}, cell))
        return HB_OK;
    return HB_FAIL(context, "the object at %s lies outside the coordinate range, %d to %d",
                   hb_node_position(object).text, -HB_COORD_MAX, HB_COORD_MAX);
}

static HbStatus add_object_row(ObjectWalk *walk, const HbNode *object, HbField layer,
                               HbPixel offset) {
    HbContext *context = &walk->call->context;
    int64_t id = -1, gid = 0;
    HbPixel at = {0, 0};
    HbField name = hb_null_field(), class_name, properties;
    HB_TRY(hb_integer_member(context, object, "id", 0, INT32_MAX, &id));
    HB_TRY(hb_integer_member(context, object, "gid", 0, UINT32_MAX, &gid));
    HB_TRY(hb_pixel_members(context, object, "x", "y", &at));
    HB_TRY(hb_text_member(context, object, "name", &name));
    HB_TRY(hb_read_tiled_class(context, object, &class_name));
    HB_TRY(hb_read_properties(&walk->properties, hb_part(object, "properties"), &properties));

    gid &= HB_GID_ID;
    const ShownTile *tile = gid ? shown_tile(walk, gid) : NULL;
    if (tile && class_name.type == HB_FIELD_NULL) class_name = tile->class_name;
    HbCell cell;
    HB_TRY(
        find_object_cell(walk, object, (HbPixel){at.x + offset.x, at.y + offset.y}, tile, &cell));
    return hb_add_row(walk->call,
                      (HbField[]){hb_integer_field(cell.q), hb_integer_field(cell.r), layer,
                                  id < 0 ? hb_null_field() : hb_integer_field(id),
                                  name.size ? name : hb_null_field(), class_name,
                                  hb_real_field(at.x), hb_real_field(at.y),
                                  gid ? hb_integer_field(gid) : hb_null_field(), properties});
}

static HbStatus visit_object_layer(void *state, const HbTiledLayer *layer) {
    ObjectWalk *walk = state;
    HbContext *context = &walk->call->context;
    const HbPixel outer = walk->offsets[layer->depth];
    HbPixel offset = {0, 0};
    HB_TRY(hb_pixel_members(context, layer->node, "offsetx", "offsety", &offset));
    offset = (HbPixel){outer.x + offset.x, outer.y + offset.y};
    if (layer->kind == HB_TILED_GROUP) {
        walk->offsets[layer->depth + 1] = offset;
        return HB_OK;
    }
    HbChildren objects;
    HB_TRY(hb_open_children(context, layer->node, "object", "objects", &objects));
    for (;;) {
        const HbNode *object;
        HB_TRY(hb_next_child(context, &objects, &object));
        if (!object) return HB_OK;
        HB_TRY(hb_check_cells(context, ++walk->count));
        HB_TRY(hb_tick(context, 32));
        HB_TRY(add_object_row(walk, object, layer->path, offset));
    }
}

HbStatus hb_return_tiled_objects(HbCall *call, const HbTiled *map) {
    ObjectWalk walk = {.call = call, .map = map, .properties.call = call};
    HB_TRY(read_shown_tiles(&walk));
    return hb_walk_tiled_layers(&call->context, map->root, HB_TILED_OBJECT_LAYER,
                                visit_object_layer, &walk);
}
