#include "import/tiled/tree_builder.h"

#include "import/tiled/gid.h"

/* Points a field at a copy of its bytes. */
static HbStatus keep_field(HbTreeBuilder *builder, HbField *field) {
    if (field->type != HB_FIELD_TEXT && field->type != HB_FIELD_BLOB) return HB_OK;
    if (field->size == 0) {
        field->bytes = "";
        return HB_OK;
    }
    void *copy;
    HB_TRY(hb_pool_take(builder->context, &builder->pool, field->size, &copy));
    field->bytes = memcpy(copy, field->bytes, field->size);
    return hb_tick(builder->context, field->size / 16);
}

HbStatus hb_add_node(HbTreeBuilder *builder, HbNode node) {
    const int32_t depth = builder->depth;
    const bool container = node.type == HB_JSON_OBJECT || node.type == HB_JSON_ARRAY;
    if (container && depth == HB_JSON_MAX_DEPTH)
        return HB_FAIL_LIMIT(builder->context, "the nesting at %s passes the limit of %d levels",
                             hb_node_position(builder->open[depth - 1]).text, HB_JSON_MAX_DEPTH);
    HB_TRY(keep_field(builder, &node.key));
    HB_TRY(keep_field(builder, &node.value));
    void *memory;
    HB_TRY(hb_pool_take(builder->context, &builder->pool, sizeof node, &memory));
    HbNode *added = memory;
    *added = node;
    if (depth > 0) {
        HbNode *parent = builder->open[depth - 1], *before = builder->last[depth - 1];
        *(before ? &before->next : &parent->first) = added;
        added->parent = parent;
        builder->last[depth - 1] = added;
    }
    if (container) {
        builder->open[depth] = added;
        builder->last[depth] = NULL;
        builder->depth++;
        builder->text.count = 0;
    }
    return hb_tick(builder->context, 4);
}

HbStatus hb_add_tile(HbTreeBuilder *builder, HbJsonType type, HbField gid, uint32_t line) {
    const int64_t count = (int64_t)(builder->tiles.count / 4);
    int64_t number;
    if (!hb_whole_number(type, gid, 0, UINT32_MAX, &number)) {
        const HbNode node = {type, line, hb_integer_field(count), gid,
                             .parent = builder->open[builder->depth - 1]};
        return hb_fail_node(builder->context, &node, "the tile", HB_GID_RANGE);
    }
    HB_TRY(hb_check_cells(builder->context, count + 1));
    HB_TRY(HB_RESERVE(builder->context, builder->tiles, builder->tiles.count + 4));
    hb_store_gid(builder->tiles.items + builder->tiles.count, (uint32_t)number);
    builder->tiles.count += 4;
    return hb_tick(builder->context, 1);
}

/* A large buffer is handed over, and a small one copied and used again. */
static HbStatus keep_buffer(HbTreeBuilder *builder, HbBuffer *buffer, HbFieldType type,
                            HbField *field) {
    enum {
        LARGEST_COPIED = 16384
    };
    *field = (HbField){.type = type, .size = (uint32_t)buffer->count, .bytes = buffer->items};
    if (buffer->count <= LARGEST_COPIED) return keep_field(builder, field);
    HB_TRY(hb_resize(builder->context, &buffer->items, buffer->count, 1));
    field->bytes = buffer->items;
    *buffer = (HbBuffer){0};
    return HB_OK;
}

HbStatus hb_close_node(HbTreeBuilder *builder) {
    builder->depth--;
    HbNode *node = builder->open[builder->depth];
    const HbNode *last = builder->last[builder->depth];
    if (builder->tiles.count > 0)
        HB_TRY(keep_buffer(builder, &builder->tiles, HB_FIELD_BLOB, &node->value));
    else if (hb_is_xml(node) && (!last || last->type != HB_JSON_OBJECT))
        HB_TRY(keep_buffer(builder, &builder->text, HB_FIELD_TEXT, &node->value));
    builder->text.count = builder->tiles.count = 0;
    return HB_OK;
}
