#include "import/hexjson/hexjson.h"

#include "core/grid/offset.h"
#include "import/file/json_file.h"
#include "import/file/scalar.h"

typedef struct HexjsonHex {
    int64_t coordinates[2]; /* the file's q and r */
    bool given[2];
    size_t id_at, properties_at; /* in the map's `text` */
    uint32_t id_size, properties_size;
} HexjsonHex;

typedef struct HexjsonMap {
    HbMapFile file;
    HbLayout layout; /* once rows grow downward */
    bool has_layout, has_hexes, in_hexes;
    HB_ARRAY(HexjsonHex) hexes;
    HbBuffer text;
    size_t next;
} HexjsonMap;

static const char *const hexjson_axes[] = {"q", "r"};

static HbField hexjson_text(const HexjsonMap *map, size_t at, uint32_t size) {
    return hb_text_field(size ? map->text.items + at : "", size);
}

static HbShortText hexjson_name(const HexjsonMap *map, const HexjsonHex *hex) {
    return hb_quoted(hexjson_text(map, hex->id_at, hex->id_size).bytes, hex->id_size);
}

static HbCell hexjson_cell(const HexjsonMap *map, const HexjsonHex *hex) {
    return hb_from_offset((HbOffset){hex->coordinates[0], -hex->coordinates[1]}, map->layout);
}

static HbStatus read_hexjson_layout(HexjsonMap *map, const HbJsonNode *node) {
    /* A q layout shifts its columns up the picture, so the other columns are the ones lower down.
     */
    static const HbLayout downward[] = {[HB_ODD_R] = HB_ODD_R,
                                        [HB_EVEN_R] = HB_EVEN_R,
                                        [HB_ODD_Q] = HB_EVEN_Q,
                                        [HB_EVEN_Q] = HB_ODD_Q};
    for (size_t i = 0; i < HB_COUNT_OF(downward); i++) {
        if (!hb_keyword_is(node->value, hb_layout_names[i])) continue;
        map->layout = downward[i];
        return HB_OK;
    }
    return HB_FAIL(map->file.context, "layout must be odd-r, even-r, odd-q or even-q, got %s",
                   hb_describe_json(node->type, node->value).text);
}

static HbStatus read_hexjson_member(HexjsonMap *map, const HbJsonNode *node) {
    map->in_hexes = hb_text_is(node->key, "hexes");
    if (!map->in_hexes && !hb_text_is(node->key, "layout")) return HB_OK;
    bool *seen = map->in_hexes ? &map->has_hexes : &map->has_layout;
    if (*seen)
        return HB_FAIL(map->file.context, "%s has %s twice", map->file.name,
                       hb_quoted(node->key.bytes, node->key.size).text);
    *seen = true;
    if (!map->in_hexes) return read_hexjson_layout(map, node);
    if (node->type == HB_JSON_OBJECT) return HB_OK;
    return HB_FAIL(map->file.context, "hexes must be an object keyed by id, got %s",
                   hb_describe_json(node->type, node->value).text);
}

static HbStatus add_hexjson_hex(HexjsonMap *map, const HbJsonNode *node) {
    HbContext *context = map->file.context;
    if (node->type != HB_JSON_OBJECT)
        return HB_FAIL(context, "hex %s must be an object with q and r, got %s",
                       hb_quoted(node->key.bytes, node->key.size).text,
                       hb_describe_json(node->type, node->value).text);
    HB_TRY(hb_check_cells(context, (int64_t)map->hexes.count + 1));
    HB_PUSH(context, map->hexes, (HexjsonHex){.id_at = map->text.count, .id_size = node->key.size});
    return hb_append(context, &map->text, node->key.bytes, node->key.size);
}

static HbStatus read_hexjson_coordinate(HexjsonMap *map, const HbJsonNode *node) {
    HexjsonHex *hex = &map->hexes.items[map->hexes.count - 1];
    for (size_t axis = 0; axis < 2; axis++) {
        if (!hb_text_is(node->key, hexjson_axes[axis])) continue;
        if (hex->given[axis])
            return HB_FAIL(map->file.context, "hex %s has %s twice", hexjson_name(map, hex).text,
                           hexjson_axes[axis]);
        hex->given[axis] = true;
        if (!hb_whole_number(node->type, node->value, INT32_MIN, INT32_MAX,
                             &hex->coordinates[axis]))
            return HB_FAIL(map->file.context,
                           "%s of hex %s must be a whole number in range, got %s",
                           hexjson_axes[axis], hexjson_name(map, hex).text,
                           hb_describe_json(node->type, node->value).text);
    }
    return HB_OK;
}

static HbStatus visit_hexjson_node(void *state, const HbJsonNode *node) {
    HexjsonMap *map = state;
    if (node->depth == 1) return read_hexjson_member(map, node);
    if (map->in_hexes && node->depth == 2) return add_hexjson_hex(map, node);
    if (map->in_hexes && node->depth == 3) return read_hexjson_coordinate(map, node);
    return HB_OK;
}

static HbStatus check_hexjson_map(const HexjsonMap *map) {
    HbContext *context = map->file.context;
    if (!map->has_hexes)
        return HB_FAIL(context, "%s must be HexJSON, got JSON with no hexes", map->file.name);
    if (!map->has_layout)
        return HB_FAIL(context, "%s has no layout: odd-r, even-r, odd-q or even-q", map->file.name);
    for (size_t i = 0; i < map->hexes.count; i++) {
        const HexjsonHex *hex = &map->hexes.items[i];
        if (!hex->given[0] || !hex->given[1])
            return HB_FAIL(context, "hex %s has no %s", hexjson_name(map, hex).text,
                           hexjson_axes[hex->given[0]]);
        if (!hb_in_range(hexjson_cell(map, hex)))
            return HB_FAIL(context, "hex %s lies outside the coordinate range, %d to %d",
                           hexjson_name(map, hex).text, -HB_COORD_MAX, HB_COORD_MAX);
        HB_TRY(hb_tick(context, 1));
    }
    return HB_OK;
}

/* The walk gives values, not text. A walk of members gives each object as it was spelt. */
static HbStatus read_hexjson_properties(HbCall *call, HexjsonMap *map) {
    HbJsonWalk root, hexes;
    HbJsonNode member, object;
    HB_TRY(hb_json_open_members(call, map->file.name, hb_file_text(&map->file), &root));
    do
        HB_TRY(hb_json_next_member(&root, &member));
    while (!hb_text_is(member.key, "hexes"));
    HB_TRY(hb_json_open_members(call, map->file.name, member.value, &hexes));
    for (size_t i = 0; i < map->hexes.count; i++) {
        HB_TRY(hb_json_next_member(&hexes, &object));
        map->hexes.items[i].properties_at = map->text.count;
        map->hexes.items[i].properties_size = object.value.size;
        HB_TRY(hb_append(&call->context, &map->text, object.value.bytes, object.value.size));
    }
    hb_sql_finalize(call, hexes.statement);
    hb_sql_finalize(call, root.statement);
    return HB_OK;
}

static HbStatus next_hexjson_cell(void *state, HbField *row) {
    HexjsonMap *map = state;
    if (map->next == map->hexes.count) return HB_DONE;
    const HexjsonHex *hex = &map->hexes.items[map->next++];
    const HbCell cell = hexjson_cell(map, hex);
    row[0] = hb_integer_field(cell.q);
    row[1] = hb_integer_field(cell.r);
    row[2] = hexjson_text(map, hex->id_at, hex->id_size);
    row[3] = hexjson_text(map, hex->properties_at, hex->properties_size);
    return HB_OK;
}

HbStatus hb_return_hexjson_cells(HbCall *call, const HbMapFile *file) {
    if (!hb_is_json_file(file)) return hb_fail_wrong_kind(file, "a HexJSON object");
    HexjsonMap *map;
    HB_TRY(HB_NEW(file->context, map, 1));
    map->file = *file;
    HB_TRY(hb_walk_json_file(call, file, visit_hexjson_node, map));
    HB_TRY(check_hexjson_map(map));
    HB_TRY(read_hexjson_properties(call, map));
    return hb_return_rows(call, next_hexjson_cell, map);
}
