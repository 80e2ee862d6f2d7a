/* Builds a tree from the events of a parser. */
#ifndef HB_IMPORT_TREE_BUILDER_H
#define HB_IMPORT_TREE_BUILDER_H

#include "core/base/pool.h"
#include "import/tiled/tree.h"

/* Ready when zeroed but for `context`. */
typedef struct HbTreeBuilder {
    HbContext *context;
    int32_t depth; /* how many containers are open */
    HbNode *open[HB_JSON_MAX_DEPTH + 1];
    HbNode *last[HB_JSON_MAX_DEPTH + 1]; /* the latest member of each */
    HbBuffer text, tiles;                /* of the innermost */
    HbPool pool;
} HbTreeBuilder;

/* Adds a copy of the node's type, line, key and value to the innermost container. A container is
 * left open. The root is `open[0]`. */
HbStatus hb_add_node(HbTreeBuilder *builder, HbNode node);

/* Adds a tile to the innermost container, or fails naming it, at `line` if that is not 0. */
HbStatus hb_add_tile(HbTreeBuilder *builder, HbJsonType type, HbField gid, uint32_t line);

/* Closes the innermost container, whose value becomes its tiles, or else its text. */
HbStatus hb_close_node(HbTreeBuilder *builder);

#endif
