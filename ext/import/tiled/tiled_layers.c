/* Finds the rectangles of tiles in a Tiled map's layers. */
#include "import/tiled/tiled.h"
#include "import/tiled/tiled_groups.h"

typedef struct LayerWalk {
    HbContext *context;
    HbTiled *map;
    int64_t cells; /* in all blocks so far, empty ones too */
} LayerWalk;

/* Adds the node's `x, y` to the block's origin, and takes its size if it gives one. */
static HbStatus read_block_bounds(HbContext *context, const HbNode *node, HbTileBlock *block) {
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
                   hb_node_position(block->node).text, fault);
}

/* As in Tiled: one with no data, or in XML with blank data. An empty JSON array is too short. */
static bool is_empty_block(const HbTileBlock *block) {
    return !block->data || (hb_is_xml(block->data) && hb_is_blank(block->data->value));
}

static HbStatus add_tile_block(LayerWalk *walk, const HbTileBlock *block) {
    if (is_empty_block(block)) return HB_OK;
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
        HB_TRY(read_block_bounds(walk->context, node, &block));
        HB_TRY(add_tile_block(walk, &block));
    }
}

/* A JSON layer with no chunks has its first tile at `startx, starty`. */
static HbStatus add_layer_start(HbContext *context, HbTileBlock *layer) {
    HbOffset start = {0, 0};
    HB_TRY(hb_integer_member(context, layer->node, "startx", INT32_MIN, INT32_MAX, &start.col));
    HB_TRY(hb_integer_member(context, layer->node, "starty", INT32_MIN, INT32_MAX, &start.row));
    layer->origin = (HbOffset){layer->origin.col + start.col, layer->origin.row + start.row};
    return HB_OK;
}

static HbStatus visit_tile_layer(void *state, const HbTiledLayer *found) {
    if (found->kind == HB_TILED_GROUP) return HB_OK;
    LayerWalk *walk = state;
    const HbNode *node = found->node;
    HbTileBlock layer = {.data = hb_part(node, "data"),
                         .layer = found->path,
                         .width = walk->map->width,
                         .height = walk->map->height};
    layer.format = hb_is_xml(node) ? layer.data : node;
    HB_TRY(read_block_bounds(walk->context, node, &layer));
    if (!hb_is_xml(node)) {
        if (hb_member(node, "chunks")) return add_chunks(walk, &layer);
        HB_TRY(add_layer_start(walk->context, &layer));
    } else if (layer.data) {
        if (hb_find_element(layer.data->next, "data"))
            return fail_layer(walk->context, &layer, "has its data twice");
        if (hb_part(layer.data, "chunk")) return add_chunks(walk, &layer);
    }
    return add_tile_block(walk, &layer);
}

HbStatus hb_find_tile_blocks(HbContext *context, HbTiled *map) {
    LayerWalk walk = {.context = context, .map = map};
    return hb_walk_tiled_layers(context, map->root, HB_TILED_TILE_LAYER, visit_tile_layer, &walk);
}
