/* Walks a Tiled map's groups and layers down to rectangles of tiles. */
#include "core/base/sort.h"
#include "import/tiled.h"

typedef struct LayerWalk {
    HbContext *context;
    HbTiled *map;
    int64_t cells; /* in all blocks so far, empty ones too */
} LayerWalk;

/* Adds the node's `x, y` to the block's origin, and takes its size if it gives one. */
static HbStatus read_block_place(HbContext *context, const HbNode *node, HbTileBlock *block) {
    int64_t x = 0, y = 0;
    HB_TRY(hb_integer_member(context, node, "x", INT32_MIN, INT32_MAX, &x));
    HB_TRY(hb_integer_member(context, node, "y", INT32_MIN, INT32_MAX, &y));
    block->node = node;
    block->origin = (HbOffset){block->origin.col + x, block->origin.row + y};
    HB_TRY(hb_integer_member(context, node, "width", 0, INT32_MAX, &block->width));
    return hb_integer_member(context, node, "height", 0, INT32_MAX, &block->height);
}

static HbStatus fail_layer(HbContext *context, const HbTileBlock *block, const char *fault) {
    return HB_FAIL(context, "layer %s at %s %s",
                   hb_quoted(block->layer.bytes, block->layer.size).text,
                   hb_node_place(block->node).text, fault);
}

static HbStatus add_tile_block(LayerWalk *walk, const HbTileBlock *block) {
    if (!block->data) return fail_layer(walk->context, block, "has no data");
    const int64_t cells = block->width * block->height;
    HB_TRY(hb_check_cells(walk->context, cells));
    walk->cells = cells > INT64_MAX - walk->cells ? INT64_MAX : walk->cells + cells;
    HB_TRY(hb_check_cells(walk->context, walk->cells));
    /* q and r are monotonic along rows and columns, so the corners hold their extremes. */
    for (int32_t corner = 0; corner < 4 && cells > 0; corner++) {
        const HbOffset offset = {block->origin.col + corner % 2 * (block->width - 1),
                                 block->origin.row + corner / 2 * (block->height - 1)};
        if (!hb_in_range(hb_from_offset(offset, walk->map->layout)))
            return fail_layer(walk->context, block,
                              "reaches outside the coordinate range, -30000000 to 30000000");
    }
    HB_PUSH(walk->context, walk->map->blocks, *block);
    return HB_OK;
}

/* Sorts the rows of a layer's chunks, which start at block `first`, to find a cell given twice. */
static HbStatus check_chunks_apart(LayerWalk *walk, size_t first) {
    const int64_t bias = (int64_t)1 << 30; /* makes a column or row in range positive */
    const HbTileBlock *blocks = walk->map->blocks.items;
    HbPairs rows = {0};
    for (size_t i = first; i < walk->map->blocks.count; i++) {
        const HbOffset origin = blocks[i].origin;
        for (int64_t row = 0; blocks[i].width > 0 && row < blocks[i].height; row++) {
            const int64_t key = ((origin.row + row + bias) << 32) + origin.col + bias;
            HB_PUSH(walk->context, rows, (HbPair){(uint64_t)key, i});
            HB_TRY(hb_tick(walk->context, 1));
        }
    }
    HB_TRY(hb_sort_pairs(walk->context, rows.items, rows.count));
    for (size_t i = 1; i < rows.count; i++) {
        const HbPair before = rows.items[i - 1], row = rows.items[i];
        if (row.key - before.key < (uint64_t)blocks[before.value].width)
            return fail_layer(walk->context, &blocks[row.value], "has chunks that overlap");
        HB_TRY(hb_tick(walk->context, 1));
    }
    hb_free(walk->context, rows.items);
    return HB_OK;
}

static HbStatus add_chunks(LayerWalk *walk, const HbTileBlock *layer) {
    static const char *const needed[] = {"x", "y", "width", "height"};
    const size_t first = walk->map->blocks.count;
    HbChildren chunks;
    HB_TRY(hb_open_children(walk->context, layer->format, "chunk", "chunks", &chunks));
    for (;;) {
        const HbNode *node;
        HB_TRY(hb_next_child(walk->context, &chunks, &node));
        if (!node) return check_chunks_apart(walk, first);
        for (size_t i = 0; i < HB_COUNT_OF(needed); i++)
            HB_TRY(hb_require_member(walk->context, node, needed[i]));
        HbTileBlock block = *layer;
        block.data = hb_is_xml(node) ? node : hb_member(node, "data");
        HB_TRY(read_block_place(walk->context, node, &block));
        HB_TRY(add_tile_block(walk, &block));
    }
}

/* An empty layer of an infinite map has no chunk, and in XML is just an empty <data>. */
static bool holds_chunks(const HbTileBlock *layer, bool infinite) {
    if (!hb_is_xml(layer->node))
        return hb_member(layer->node, "chunks") || (infinite && !layer->data);
    if (!layer->data) return false;
    return hb_find_element(layer->data->first, "chunk") ||
           (infinite && hb_is_blank(layer->data->value));
}

static HbStatus add_tile_layer(LayerWalk *walk, const HbNode *node, HbField path, bool infinite) {
    HbTileBlock layer = {.layer = path, .width = walk->map->width, .height = walk->map->height};
    HB_TRY(read_block_place(walk->context, node, &layer));
    layer.data = hb_is_xml(node) ? hb_find_element(node->first, "data") : hb_member(node, "data");
    layer.format = hb_is_xml(node) ? layer.data : node;
    if (layer.data && hb_is_xml(node) && hb_find_element(layer.data->next, "data"))
        return fail_layer(walk->context, &layer, "has its data twice");
    return holds_chunks(&layer, infinite) ? add_chunks(walk, &layer) : add_tile_block(walk, &layer);
}

typedef enum LayerKind {
    LAYER_OF_TILES,
    LAYER_GROUP,
    LAYER_OTHER /* objects, an image, or in XML any other element */
} LayerKind;

static LayerKind layer_kind(const HbNode *node) {
    if (hb_is_xml(node)) {
        if (hb_text_is(node->key, "layer")) return LAYER_OF_TILES;
        return hb_text_is(node->key, "group") ? LAYER_GROUP : LAYER_OTHER;
    }
    const HbNode *type = hb_member(node, "type");
    if (hb_member(node, "data") || hb_member(node, "chunks") ||
        (type && hb_text_is(type->value, "tilelayer")))
        return LAYER_OF_TILES;
    return hb_member(node, "layers") ? LAYER_GROUP : LAYER_OTHER;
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

static bool is_infinite_map(const HbNode *root) {
    const HbNode *member = hb_member(root, "infinite");
    bool infinite;
    return member && hb_truth_value(member->value, &infinite) && infinite;
}

HbStatus hb_find_tile_blocks(HbContext *context, const HbNode *root, HbTiled *map) {
    LayerWalk walk = {.context = context, .map = map};
    const bool infinite = is_infinite_map(root);
    struct {
        HbChildren layers;
        HbField path;
    } groups[HB_JSON_MAX_DEPTH]; /* no tree is deeper */
    groups[0].path = hb_null_field();
    if (!hb_is_xml(root)) HB_TRY(hb_require_member(context, root, "layers"));
    HB_TRY(hb_open_children(context, root, NULL, "layers", &groups[0].layers));
    for (int32_t depth = 0; depth >= 0;) {
        const HbNode *node;
        HB_TRY(hb_next_child(context, &groups[depth].layers, &node));
        if (!node) depth--;
        const LayerKind kind = node ? layer_kind(node) : LAYER_OTHER;
        if (kind == LAYER_OTHER) continue;
        HbField path;
        HB_TRY(read_layer_path(context, groups[depth].path, node, &path));
        if (kind == LAYER_OF_TILES) {
            HB_TRY(add_tile_layer(&walk, node, path, infinite));
        } else {
            groups[++depth].path = path;
            HB_TRY(hb_open_children(context, node, NULL, "layers", &groups[depth].layers));
        }
    }
    return HB_OK;
}
