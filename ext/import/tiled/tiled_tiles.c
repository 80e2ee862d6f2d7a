/* The rows of tiled_tiles: each tile's class and custom properties. */
#include "core/base/hash.h"
#include "import/tiled/gid.h"
#include "import/tiled/tiled.h"
#include "import/tiled/tiled_properties.h"

/* Tiled 1.9 wrote "class"; every other version writes "type". */
HbStatus hb_read_tiled_class(HbContext *context, const HbNode *node, HbField *name) {
    *name = hb_null_field();
    HB_TRY(hb_text_member(context, node, "class", name));
    if (name->size == 0) HB_TRY(hb_text_member(context, node, "type", name));
    if (name->size == 0) *name = hb_null_field();
    return HB_OK;
}

/* `tile` and `properties` may each be NULL. */
static HbStatus add_tile_row(HbPropertyReader *reader, const HbTileset *tileset, int64_t id,
                             const HbNode *tile, const HbNode *properties) {
    HbCall *call = reader->call;
    HbField class_name = hb_null_field(), object;
    if (tile) HB_TRY(hb_read_tiled_class(&call->context, tile, &class_name));
    HB_TRY(hb_read_properties(reader, properties, &object));
    if (class_name.type == HB_FIELD_NULL && hb_text_is(object, "{}")) return HB_OK;
    return hb_add_row(call, (HbField[]){tileset->name, hb_integer_field(id), class_name, object});
}

static HbStatus add_listed_tiles(HbPropertyReader *reader, const HbTileset *tileset) {
    HbCall *call = reader->call;
    HbChildren tiles;
    HB_TRY(hb_open_children(&call->context, tileset->node, "tile", "tiles", &tiles));
    for (;;) {
        const HbNode *tile;
        HB_TRY(hb_next_child(&call->context, &tiles, &tile));
        if (!tile) return HB_OK;
        int64_t id = 0;
        HB_TRY(hb_require_member(&call->context, tile, "id"));
        HB_TRY(hb_integer_member(&call->context, tile, "id", 0, HB_GID_ID, &id));
        HB_TRY(add_tile_row(reader, tileset, id, tile, hb_part(tile, "properties")));
    }
}

/* Before Tiled 1.2, JSON kept tiles and their properties in two objects, both keyed by id. */
typedef struct KeyedTile {
    int64_t id;
    const HbNode *tile, *properties;
    struct KeyedTile *next;
} KeyedTile;

typedef struct KeyedTiles {
    HbHash by_id;
    KeyedTile *first, **end;
} KeyedTiles;

static HbStatus find_keyed_tile(HbContext *context, KeyedTiles *tiles, const HbNode *node,
                                KeyedTile **tile) {
    int64_t id;
    if (!hb_whole_number(HB_JSON_STRING, node->key, 0, HB_GID_ID, &id))
        return HB_FAIL(context, "the key at %s must be a tile's id", hb_node_position(node).text);
    *tile = hb_hash_get(&tiles->by_id, id);
    if (*tile) return HB_OK;
    HB_TRY(HB_NEW(context, *tile, 1));
    (*tile)->id = id;
    *tiles->end = *tile;
    tiles->end = &(*tile)->next;
    return hb_hash_put(context, &tiles->by_id, id, *tile);
}

static HbStatus add_keyed_tiles(HbPropertyReader *reader, const HbTileset *tileset,
                                const HbNode *const objects[2]) {
    HbCall *call = reader->call;
    KeyedTiles tiles = {.end = &tiles.first};
    for (int32_t i = 0; i < 2; i++) {
        for (const HbNode *node = objects[i] ? objects[i]->first : NULL; node; node = node->next) {
            if (node->type != HB_JSON_OBJECT)
                return hb_fail_node(&call->context, node, "the tile", "an object");
            KeyedTile *tile;
            HB_TRY(find_keyed_tile(&call->context, &tiles, node, &tile));
            *(i == 0 ? &tile->tile : &tile->properties) = node;
            HB_TRY(hb_tick(&call->context, 8));
        }
    }
    for (const KeyedTile *tile = tiles.first; tile; tile = tile->next) {
        HB_TRY(add_tile_row(reader, tileset, tile->id, tile->tile, tile->properties));
        HB_TRY(hb_tick(&call->context, 8));
    }
    return HB_OK;
}

HbStatus hb_return_tiled_tiles(HbCall *call, const HbTiled *tiled) {
    HbPropertyReader reader = {.call = call};
    for (size_t i = 0; i < tiled->tilesets.count; i++) {
        const HbTileset *tileset = &tiled->tilesets.items[i];
        const HbNode *const objects[] = {hb_member(tileset->node, "tiles"),
                                         hb_member(tileset->node, "tileproperties")};
        const bool keyed = objects[0] ? objects[0]->type == HB_JSON_OBJECT : objects[1] != NULL;
        HB_TRY(keyed ? add_keyed_tiles(&reader, tileset, objects)
                     : add_listed_tiles(&reader, tileset));
    }
    return HB_OK;
}
