/* Maps and tilesets of the Tiled editor, in XML or JSON. */
#ifndef HB_IMPORT_TILED_H
#define HB_IMPORT_TILED_H

#include "core/base/sort.h"
#include "core/grid/offset.h"
#include "import/tiled/tree.h"

typedef struct HbTileset {
    const HbNode *node;
    HbField name; /* or its source */
    int64_t first_gid;
} HbTileset;

/* A rectangle of tiles: a finite layer, or one chunk of an infinite one. */
typedef struct HbTileBlock {
    const HbNode *node;   /* the layer or the chunk */
    const HbNode *format; /* what says its encoding and compression */
    const HbNode *data;   /* what holds its tiles */
    HbField layer;        /* "group/name" */
    HbOffset origin;
    int64_t width, height;
    const char *gids; /* row by row, once decoded; see gid.h */
} HbTileBlock;

/* A tileset file fills only `root` and `tilesets`. */
typedef struct HbTiled {
    const HbNode *root;
    HbLayout layout;
    int64_t width, height;
    HbField tile_width, tile_height;
    HB_ARRAY(HbTileset) tilesets;
    HbPairs first_gids; /* of each tileset, with its index, sorted */
    HB_ARRAY(HbTileBlock) blocks;
} HbTiled;

typedef enum HbTiledParts {
    HB_TILED_HEADER,        /* of a map, with its tilesets */
    HB_TILED_MAP,           /* and its tile layers, all checked */
    HB_TILED_MAP_OR_TILESET /* the same, or a tileset file */
} HbTiledParts;

HbStatus hb_read_tiled(HbCall *call, const HbMapFile *file, HbTiledParts wanted, HbTiled *tiled);

/* The tileset with the greatest first gid that is not above `id`, or NULL. */
const HbTileset *hb_tileset_of(const HbTiled *map, int64_t id);

/* The class of a tile or an object: text that is not empty, or NULL. */
HbStatus hb_read_tiled_class(HbContext *context, const HbNode *node, HbField *name);

/* Lists the blocks of every tile layer, and checks where they lie and their total size. */
HbStatus hb_find_tile_blocks(HbContext *context, HbTiled *map);

HbStatus hb_decode_tile_blocks(HbContext *context, HbTiled *map);

HbStatus hb_return_tiled_cells(HbCall *call, const HbTiled *map);
HbStatus hb_return_tiled_tiles(HbCall *call, const HbTiled *tiled);
HbStatus hb_return_tiled_objects(HbCall *call, const HbTiled *map);

#endif
