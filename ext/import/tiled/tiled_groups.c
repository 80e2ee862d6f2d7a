#include "import/tiled/tiled_groups.h"

static HbTiledLayerKind tiled_layer_kind(const HbNode *node) {
    if (hb_is_xml(node)) {
        if (hb_text_is(node->key, "layer")) return HB_TILED_TILE_LAYER;
        if (hb_text_is(node->key, "objectgroup")) return HB_TILED_OBJECT_LAYER;
        return hb_text_is(node->key, "group") ? HB_TILED_GROUP : HB_TILED_OTHER;
    }
    const HbNode *type = hb_member(node, "type");
    if (hb_member(node, "data") || hb_member(node, "chunks") ||
        (type && hb_text_is(type->value, "tilelayer")))
        return HB_TILED_TILE_LAYER;
    if (hb_member(node, "layers")) return HB_TILED_GROUP;
    return hb_member(node, "objects") ? HB_TILED_OBJECT_LAYER : HB_TILED_OTHER;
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

HbStatus hb_walk_tiled_layers(HbContext *context, const HbNode *root, HbTiledLayerKind wanted,
                              HbVisitTiledLayer visit, void *state) {
    struct {
        HbChildren layers;
        HbField path;
    } groups[HB_JSON_MAX_DEPTH]; /* no tree is deeper */
    groups[0].path = hb_null_field();
    if (!hb_is_xml(root)) HB_TRY(hb_require_member(context, root, "layers"));
    HB_TRY(hb_open_children(context, root, NULL, "layers", &groups[0].layers));
    for (int32_t depth = 0; depth >= 0;) {
        HbTiledLayer layer = {.depth = depth};
        HB_TRY(hb_next_child(context, &groups[depth].layers, &layer.node));
        if (!layer.node) {
            depth--;
            continue;
        }
        layer.kind = tiled_layer_kind(layer.node);
        if (layer.kind != wanted && layer.kind != HB_TILED_GROUP) continue;
        HB_TRY(read_layer_path(context, groups[depth].path, layer.node, &layer.path));
        HB_TRY(visit(state, &layer));
        if (layer.kind != HB_TILED_GROUP) continue;
        groups[++depth].path = layer.path;
        HB_TRY(hb_open_children(context, layer.node, NULL, "layers", &groups[depth].layers));
    }
    return HB_OK;
}
