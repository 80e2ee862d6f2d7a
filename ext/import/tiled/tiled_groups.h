/* Walks a Tiled map's layers, through its groups, from the lowest up. */
#ifndef HB_IMPORT_TILED_GROUPS_H
#define HB_IMPORT_TILED_GROUPS_H

#include "import/tiled/tree.h"

typedef enum HbTiledLayerKind {
    HB_TILED_TILE_LAYER,
    HB_TILED_OBJECT_LAYER,
    HB_TILED_GROUP,
    HB_TILED_OTHER /* an image, or in XML any other element */
} HbTiledLayerKind;

typedef struct HbTiledLayer {
    const HbNode *node;
    HbTiledLayerKind kind;
    HbField path;  /* "group/name" */
    int32_t depth; /* how many groups it is in: less than HB_JSON_MAX_DEPTH - 1 */
} HbTiledLayer;

typedef HbStatus (*HbVisitTiledLayer)(void *state, const HbTiledLayer *layer);

/* Visits the layers of one kind, and each group before what it holds. */
HbStatus hb_walk_tiled_layers(HbContext *context, const HbNode *root, HbTiledLayerKind wanted,
                              HbVisitTiledLayer visit, void *state);

#endif
