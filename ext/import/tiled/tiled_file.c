/* What kind of Tiled file this is, its header and its tilesets. */
#include "import/file/json_file.h"
#include "import/tiled/gid.h"
#include "import/tiled/tiled.h"

/* The root element's name, or the JSON "type". Early JSON files have none. */
static HbField tiled_file_kind(const HbNode *root) {
    if (hb_is_xml(root)) return root->key;
    const HbNode *type = hb_member(root, "type");
    if (type && type->type == HB_JSON_STRING) return type->value;
    if (hb_member(root, "orientation") || hb_member(root, "layers")) return hb_string_field("map");
    if (hb_member(root, "tiles") || hb_member(root, "tileproperties") ||
        hb_member(root, "tilecount"))
        return hb_string_field("tileset");
    return hb_null_field();
}

static HbStatus fail_tiled_kind(const HbMapFile *file, const HbNode *root, const char *wanted) {
    const HbField kind = tiled_file_kind(root);
    if (hb_text_is(kind, "tileset"))
        return HB_FAIL(file->context, "%s must be %s, got a tileset, which tiled_tiles reads",
                       file->name, wanted);
    if (hb_member(root, "hexes"))
        return HB_FAIL(file->context, "%s must be %s, got HexJSON, which hexjson_cells reads",
                       file->name, wanted);
    if (kind.type == HB_FIELD_NULL)
        return HB_FAIL(file->context, "%s must be %s, got JSON with no orientation or layers",
                       file->name, wanted);
    return HB_FAIL(file->context, "%s must be %s, got %s %s", file->name, wanted,
                   hb_is_xml(root) ? "XML whose root is" : "JSON whose type is",
                   hb_quoted(kind.bytes, kind.size).text);
}

/* Whether a member that has two legal values has the second. The first is Tiled's default. */
static HbStatus read_stagger(HbContext *context, const HbNode *root, const char *name,
                             const char *const values[3], bool *second) {
    const HbNode *member = hb_member(root, name);
    *second = member && hb_keyword_is(member->value, values[1]);
    if (!member || *second || hb_keyword_is(member->value, values[0])) return HB_OK;
    return hb_fail_node(context, member, name, values[2]);
}

static HbStatus read_tiled_layout(HbContext *context, const HbNode *root, HbLayout *layout) {
    HB_TRY(hb_require_member(context, root, "orientation"));
    const HbNode *orientation = hb_member(root, "orientation");
    if (!hb_keyword_is(orientation->value, "hexagonal"))
        return HB_FAIL(context, "the map is not hexagonal: its orientation is %s",
                       hb_describe_json(orientation->type, orientation->value).text);
    bool flat, even;
    HB_TRY(read_stagger(context, root, "staggeraxis", (const char *[]){"y", "x", "x or y"}, &flat));
    HB_TRY(read_stagger(context, root, "staggerindex",
                        (const char *[]){"odd", "even", "odd or even"}, &even));
    *layout = flat ? (even ? HB_EVEN_Q : HB_ODD_Q) : (even ? HB_EVEN_R : HB_ODD_R);
    return HB_OK;
}

static HbStatus read_map_size(HbContext *context, const HbNode *root, const char *name,
                              int64_t *size) {
    HB_TRY(hb_require_member(context, root, name));
    return hb_integer_member(context, root, name, 0, INT32_MAX, size);
}

static HbStatus read_tile_size(HbContext *context, const HbNode *root, const char *name,
                               HbField *size) {
    *size = hb_member(root, name) ? hb_integer_field(0) : hb_null_field();
    return hb_integer_member(context, root, name, 0, INT32_MAX, &size->integer);
}

static HbStatus add_tileset(HbContext *context, const HbNode *node, HbTiled *tiled) {
    HbTileset tileset = {.node = node};
    HB_TRY(hb_text_member(context, node, "name", &tileset.name));
    HB_TRY(hb_text_member(context, node, "source", &tileset.name));
    if (node->parent) {
        HB_TRY(hb_require_member(context, node, "firstgid"));
        HB_TRY(hb_integer_member(context, node, "firstgid", 1, HB_GID_ID, &tileset.first_gid));
    }
    HB_PUSH(context, tiled->tilesets, tileset);
    return HB_OK;
}

static HbStatus read_tilesets(HbContext *context, const HbNode *root, HbTiled *map) {
    HbChildren items;
    HB_TRY(hb_open_children(context, root, "tileset", "tilesets", &items));
    for (size_t i = 0;; i++) {
        const HbNode *node;
        HB_TRY(hb_next_child(context, &items, &node));
        if (!node) return hb_sort_pairs(context, map->first_gids.items, i);
        HB_TRY(add_tileset(context, node, map));
        HB_PUSH(context, map->first_gids, (HbPair){(uint64_t)map->tilesets.items[i].first_gid, i});
    }
}

const HbTileset *hb_tileset_of(const HbTiled *map, int64_t id) {
    const HbPair *firsts = map->first_gids.items;
    size_t low = 0, high = map->first_gids.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if ((int64_t)firsts[middle].key <= id)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &map->tilesets.items[firsts[low - 1].value] : NULL;
}

static HbStatus read_tiled_map(HbContext *context, HbTiledParts wanted, HbTiled *map) {
    const HbNode *root = map->root;
    HB_TRY(read_tiled_layout(context, root, &map->layout));
    HB_TRY(read_map_size(context, root, "width", &map->width));
    HB_TRY(read_map_size(context, root, "height", &map->height));
    HB_TRY(read_tile_size(context, root, "tilewidth", &map->tile_width));
    HB_TRY(read_tile_size(context, root, "tileheight", &map->tile_height));
    HB_TRY(read_tilesets(context, root, map));
    if (wanted == HB_TILED_HEADER) return HB_OK;
    HB_TRY(hb_find_tile_blocks(context, map));
    return hb_decode_tile_blocks(context, map);
}

HbStatus hb_read_tiled(HbCall *call, const HbMapFile *file, HbTiledParts wanted, HbTiled *tiled) {
    const char *wanted_text =
        wanted == HB_TILED_MAP_OR_TILESET ? "a Tiled map or tileset" : "a Tiled map";
    const HbNode *root;
    if (*file->start != '<' && !hb_is_json_file(file)) return hb_fail_wrong_kind(file, wanted_text);
    HB_TRY(*file->start == '<' ? hb_read_xml_tree(file, &root)
                               : hb_read_json_tree(call, file, &root));
    *tiled = (HbTiled){.root = root};
    const HbField kind = tiled_file_kind(root);
    if (hb_text_is(kind, "map")) return read_tiled_map(file->context, wanted, tiled);
    if (hb_text_is(kind, "tileset") && wanted == HB_TILED_MAP_OR_TILESET)
        return add_tileset(file->context, root, tiled);
    return fail_tiled_kind(file, root, wanted_text);
}
