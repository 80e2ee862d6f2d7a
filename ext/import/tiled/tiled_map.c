/* What kind of Tiled file this is, the files that it names, its tilesets, layers and header. */
#include "bind/call/field.h"
#include "import/tiled/tiled.h"

#include <stdio.h>

/* Kinds of file -------------------------------------------------------------------------------- */

/* The root element's name, or the JSON "type". Early JSON files have none. */
static HbField tiled_file_kind(const HbNode *root) {
    if (hb_is_xml(root)) return root->key;
    const HbNode *type = hb_member(root, "type");
    if (type && type->type == HB_JSON_STRING) return type->value;
    if (hb_member(root, "orientation") || hb_member(root, "layers")) return hb_string_field("map");
    if (hb_member(root, "tiles") || hb_member(root, "tileproperties") ||
        hb_member(root, "tilecount"))
        return hb_string_field("tileset");
    return hb_string_field(hb_member(root, "object") ? "template" : NULL);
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

/* The argument `files` ------------------------------------------------------------------------- */

static HbField last_part_of(HbField path) {
    size_t start = path.size;
    while (start > 0 && path.bytes[start - 1] != '/' && path.bytes[start - 1] != '\\')
        start--;
    return hb_text_field(path.bytes + start, path.size - start);
}

static HbStatus add_tiled_file(HbContext *context, HbTiledFiles *files, const HbJsonNode *member) {
    if (member->type != HB_JSON_STRING && member->type != HB_JSON_OBJECT &&
        member->type != HB_JSON_NULL)
        return HB_FAIL(context, "files must have the text of %s, got %s",
                       hb_quoted_field(member->key).text,
                       hb_describe_json(member->type, member->value).text);
    HbTiledFile *file;
    HB_TRY(HB_NEW(context, file, 1));
    *file = (HbTiledFile){.path = member->key, .text = member->value};
    HB_TRY(hb_copy_field(context, &file->path));
    HB_TRY(hb_copy_field(context, &file->text));
    HbName *name;
    HB_TRY(hb_find_name(context, &files->by_path, file->path, &name));
    file->same_path = name->value;
    name->value = file;
    HB_TRY(hb_find_name(context, &files->by_last_part, last_part_of(file->path), &name));
    file->same_last_part = name->value;
    name->value = file;
    return hb_tick(context, 16 + file->text.size / 16);
}

/* `file` is NULL if no key fits the path, and `rival` is NULL unless several do. */
static HbStatus find_tiled_file(HbContext *context, HbTiledFiles *files, HbField path,
                                HbTiledFile **file, const HbTiledFile **rival) {
    HbName *name;
    HB_TRY(hb_find_name(context, &files->by_path, path, &name));
    const bool as_written = name->value != NULL;
    if (!as_written) HB_TRY(hb_find_name(context, &files->by_last_part, last_part_of(path), &name));
    *file = name->value;
    *rival = !*file ? NULL : as_written ? (*file)->same_path : (*file)->same_last_part;
    return HB_OK;
}

HbStatus hb_read_tiled_files(HbCall *call, HbField json, HbTiled *map) {
    HbContext *context = &call->context;
    HB_TRY(hb_decode_jsonb(call, &json));
    if (hb_json_first_char(json) != '{')
        return HB_FAIL(context,
                       "files must be a JSON object from each path to that file's text, got %s",
                       hb_quoted_line(json).text);
    HbJsonWalk walk;
    HB_TRY(hb_json_open_members(call, "files", json, &walk));
    for (;;) {
        HbJsonNode member;
        const HbStatus status = hb_json_next_member(&walk, &member);
        if (status == HB_DONE) break;
        HB_TRY(status);
        HB_TRY(add_tiled_file(context, &map->files, &member));
    }
    map->files.given = true;
    for (size_t i = 0; i < map->tilesets.count; i++) {
        HbTileset *tileset = &map->tilesets.items[i];
        if (tileset->source.type == HB_FIELD_NULL) continue;
        const HbTiledFile *rival;
        HB_TRY(find_tiled_file(context, &map->files, tileset->source, &tileset->file, &rival));
        if (rival) tileset->file = NULL;
        if (tileset->file) tileset->file->first_gid = tileset->first_gid;
    }
    return HB_OK;
}

HbStatus hb_open_tiled_file(HbCall *call, HbTiledFiles *files, HbField path, const char *kind,
                            HbTiledFile **opened) {
    HbContext *context = &call->context;
    const HbTiledFile *rival;
    HB_TRY(find_tiled_file(context, files, path, opened, &rival));
    HbTiledFile *file = *opened;
    if (!file)
        return HB_FAIL(context,
                       "the %s %s is needed: pass it in files, a JSON object from each path to "
                       "that file's text",
                       kind, hb_quoted_field(path).text);
    if (rival)
        return HB_FAIL(context,
                       "the %s %s could be %s or %s in files; give it once, under that very path",
                       kind, hb_quoted_field(path).text, hb_quoted_field(rival->path).text,
                       hb_quoted_field(file->path).text);
    if (file->text.type == HB_FIELD_NULL)
        return HB_FAIL(context,
                       "the %s %s is null in files: it seems that readfile() did not find it", kind,
                       hb_quoted_field(file->path).text);
    if (file->root && hb_text_is(file->kind, kind)) return HB_OK;
    char name[128], wanted[32];
    (void)snprintf(name, sizeof name, "the file %s", hb_quoted_field(file->path).text);
    (void)snprintf(wanted, sizeof wanted, "a Tiled %s", kind);
    HbMapFile text;
    HB_TRY(hb_open_map_file(call, name, file->text, &text));
    HB_TRY(hb_read_tree(call, &text, wanted, &file->root));
    file->kind = tiled_file_kind(file->root);
    if (!hb_text_is(file->kind, kind)) return fail_tiled_kind(&text, file->root, wanted);
    if (!hb_member(file->root, "source")) return HB_OK;
    return HB_FAIL(context, "%s must be %s, got only the name of one", name, wanted);
}

HbStatus hb_explain_tiled_file(HbCall *call, HbStatus status, const HbTiledFile *file) {
    if (status == HB_OK || !file) return status;
    (void)hb_explain(call, status, "in %s", hb_quoted_field(file->path).text);
    return status;
}

/* Tilesets ------------------------------------------------------------------------------------- */

HbStatus hb_read_tileset(HbContext *context, const HbNode *node, HbTileset *tileset) {
    *tileset = (HbTileset){.node = node};
    HB_TRY(hb_text_member(context, node, "name", &tileset->name));
    if (!node->parent) return HB_OK;
    HB_TRY(hb_text_member(context, node, "source", &tileset->source));
    if (tileset->source.type != HB_FIELD_NULL) {
        tileset->node = NULL;
        tileset->name = tileset->source;
    }
    HB_TRY(hb_require_member(context, node, "firstgid"));
    return hb_integer_member(context, node, "firstgid", 1, HB_GID_ID, &tileset->first_gid);
}

static HbStatus add_tileset(HbContext *context, const HbNode *node, HbTiled *tiled) {
    HbTileset tileset;
    HB_TRY(hb_read_tileset(context, node, &tileset));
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

HbTileset *hb_tileset_of(const HbTiled *map, int64_t id) {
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

HbStatus hb_open_tileset(HbCall *call, HbTiled *map, HbTileset *tileset) {
    if (tileset->node) return HB_OK;
    HB_TRY(hb_open_tiled_file(call, &map->files, tileset->source, "tileset", &tileset->file));
    tileset->node = tileset->file->root;
    return HB_OK;
}

HbStatus hb_name_tilesets(HbCall *call, HbTiled *map) {
    HbContext *context = &call->context;
    HbNames names = {0}; /* each to the first tileset that has it */
    for (size_t i = 0; i < map->tilesets.count; i++) {
        HbTileset *tileset = &map->tilesets.items[i];
        HbField own = hb_null_field();
        if (tileset->file && tileset->file->text.type != HB_FIELD_NULL)
            HB_TRY(hb_open_tileset(call, map, tileset));
        if (tileset->node)
            HB_TRY(hb_explain_tiled_file(call, hb_text_member(context, tileset->node, "name", &own),
                                         tileset->file));
        if (own.size == 0) continue;
        HbName *name;
        HB_TRY(hb_find_name(context, &names, own, &name));
        HbTileset *first = name->value;
        if (!first) {
            name->value = tileset;
            tileset->name = own;
        } else if (first->file) {
            first->name = first->source;
        }
    }
    return HB_OK;
}

/* Layers --------------------------------------------------------------------------------------- */

const char *const hb_tiled_layer_kinds[] = {"tile", "object", "image", "group"};

/* False for what is no layer. JSON may leave out the type, which then shows in what it holds. */
static bool find_layer_kind(const HbNode *node, HbTiledLayerKind *kind) {
    static const struct {
        const char *element, *type, *member;
    } signs[] = {[HB_TILED_TILE_LAYER] = {"layer", "tilelayer", "data"},
                 [HB_TILED_OBJECT_LAYER] = {"objectgroup", "objectgroup", "objects"},
                 [HB_TILED_IMAGE_LAYER] = {"imagelayer", "imagelayer", "image"},
                 [HB_TILED_GROUP] = {"group", "group", "layers"}};
    const HbNode *type = hb_member(node, "type");
    for (size_t i = 0; i < HB_COUNT_OF(signs); i++) {
        *kind = (HbTiledLayerKind)i;
        if (hb_is_xml(node) ? hb_text_is(node->key, signs[i].element)
                            : (type && hb_text_is(type->value, signs[i].type)) ||
                                  hb_member(node, signs[i].member) || hb_member(node, "chunks"))
            return true;
    }
    return false;
}

/* `group` is NULL at the top. */
static HbStatus read_layer_path(HbContext *context, HbField group, const HbNode *node,
                                HbField *path) {
    *path = hb_string_field("");
    HB_TRY(hb_text_member(context, node, "name", path));
    if (group.type == HB_FIELD_NULL) return HB_OK;
    HbBuffer text = {0};
    HB_TRY(hb_append(context, &text, group.bytes, group.size));
    HB_TRY(hb_append_text(context, &text, "/"));
    HB_TRY(hb_append(context, &text, path->bytes, path->size));
    *path = hb_text_field(text.items, text.count);
    return hb_tick(context, path->size / 16);
}

static HbStatus read_tiled_layers(HbContext *context, HbTiled *map) {
    struct {
        HbChildren layers;
        HbField path;
        size_t index;
        bool holds_tiles;
    } groups[HB_JSON_MAX_DEPTH]; /* the map, and the groups that are open; no tree is deeper */
    groups[0].path = hb_null_field();
    groups[0].holds_tiles = false;
    if (!hb_is_xml(map->root)) HB_TRY(hb_require_member(context, map->root, "layers"));
    HB_TRY(hb_open_children(context, map->root, NULL, "layers", &groups[0].layers));
    for (int32_t depth = 0;;) {
        HbTiledLayer layer = {.depth = depth, .id = -1};
        HB_TRY(hb_next_child(context, &groups[depth].layers, &layer.node));
        if (!layer.node) {
            if (depth == 0) return HB_OK;
            map->layers.items[groups[depth].index].holds_tiles = groups[depth].holds_tiles;
            groups[depth - 1].holds_tiles |= groups[depth].holds_tiles;
            depth--;
            continue;
        }
        if (!find_layer_kind(layer.node, &layer.kind)) continue;
        HB_TRY(hb_integer_member(context, layer.node, "id", 0, INT32_MAX, &layer.id));
        HB_TRY(read_layer_path(context, groups[depth].path, layer.node, &layer.path));
        HB_PUSH(context, map->layers, layer);
        groups[depth].holds_tiles |= layer.kind == HB_TILED_TILE_LAYER;
        if (layer.kind != HB_TILED_GROUP) continue;
        groups[++depth].path = layer.path;
        groups[depth].index = map->layers.count - 1;
        groups[depth].holds_tiles = false;
        HB_TRY(hb_open_children(context, layer.node, NULL, "layers", &groups[depth].layers));
    }
}

/* The whole ------------------------------------------------------------------------------------ */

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

static HbStatus read_tiled_map(HbContext *context, HbTiledParts wanted, HbTiled *map) {
    const HbNode *root = map->root;
    HB_TRY(read_tiled_layout(context, root, &map->layout));
    HB_TRY(read_map_size(context, root, "width", &map->width));
    HB_TRY(read_map_size(context, root, "height", &map->height));
    HB_TRY(read_tile_size(context, root, "tilewidth", &map->tile_width));
    HB_TRY(read_tile_size(context, root, "tileheight", &map->tile_height));
    HB_TRY(read_tilesets(context, root, map));
    if (wanted == HB_TILED_HEADER) return HB_OK;
    HB_TRY(read_tiled_layers(context, map));
    return wanted == HB_TILED_LAYERS ? HB_OK : hb_read_tile_blocks(context, map);
}

HbStatus hb_read_tiled(HbCall *call, const HbMapFile *file, HbTiledParts wanted, HbTiled *tiled) {
    const char *wanted_text =
        wanted == HB_TILED_MAP_OR_TILESET ? "a Tiled map or tileset" : "a Tiled map";
    const HbNode *root;
    HB_TRY(hb_read_tree(call, file, wanted_text, &root));
    *tiled = (HbTiled){.root = root};
    const HbField kind = tiled_file_kind(root);
    if (hb_text_is(kind, "map")) return read_tiled_map(file->context, wanted, tiled);
    if (hb_text_is(kind, "tileset") && wanted == HB_TILED_MAP_OR_TILESET)
        return add_tileset(file->context, root, tiled);
    return fail_tiled_kind(file, root, wanted_text);
}
