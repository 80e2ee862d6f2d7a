/* JSON to a tree. */
#include "import/file/json_file.h"
#include "import/tiled/tree_builder.h"

/* Whether the innermost container is the "data" array of a layer or a chunk. */
static bool in_tile_array(const HbTreeBuilder *builder) {
    if (builder->depth < 4) return false;
    const HbNode *array = builder->open[builder->depth - 1];
    const HbField list = builder->open[builder->depth - 3]->key;
    return array->type == HB_JSON_ARRAY && hb_text_is(array->key, "data") &&
           (hb_text_is(list, "layers") || hb_text_is(list, "chunks"));
}

static HbStatus close_nodes_to(HbTreeBuilder *builder, int32_t depth) {
    while (builder->depth > depth)
        HB_TRY(hb_close_node(builder));
    return HB_OK;
}

static HbStatus add_json_node(void *state, const HbJsonNode *node) {
    HbTreeBuilder *builder = state;
    HB_TRY(close_nodes_to(builder, node->depth));
    if (in_tile_array(builder)) return hb_add_tile(builder, node->type, node->value, 0);
    return hb_add_node(builder,
                       (HbNode){.type = node->type, .key = node->key, .value = node->value});
}

HbStatus hb_read_json_tree(HbCall *call, const HbMapFile *file, const HbNode **root) {
    HbTreeBuilder builder = {.context = file->context};
    HB_TRY(hb_walk_json_file(call, file, add_json_node, &builder));
    *root = builder.open[0];
    return close_nodes_to(&builder, 0);
}
