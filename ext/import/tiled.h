/* Maps and tilesets of the Tiled editor, in XML or JSON. */
#ifndef HB_IMPORT_TILED_H
#define HB_IMPORT_TILED_H

#include "core/grid/offset.h"
#include "import/tree.h"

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

/* A tileset file fills only `tilesets`. */
typedef struct HbTiled {
    HbLayout layout;
    int64_t width, height;
    HbField tile_width, tile_height;
    HB_ARRAY(HbTileset) tilesets;
    HB_ARRAY(HbTileBlock) blocks;
} HbTiled;

typedef enum HbTiledKind {
    HB_TILED_MAP,
    HB_TILED_MAP_OR_TILESET
} HbTiledKind;

/* Reads and checks the whole file, but for its tiles' classes and properties. */
HbStatus hb_read_tiled(HbCall *call, const HbMapFile *file, HbTiledKind wanted, HbTiled *tiled);

/* Lists the blocks of every tile layer, and checks where they lie and their total size. */
HbStatus hb_find_tile_blocks(HbContext *context, const HbNode *root, HbTiled *map);

HbStatus hb_decode_tile_blocks(HbContext *context, HbTiled *map);

/* Appends a tile's custom properties as one JSON object. */
HbStatus hb_append_tile_properties(HbContext *context, HbBuffer *json, const HbNode *properties);

HbStatus hb_return_tiled_cells(HbCall *call, const HbTiled *map);
HbStatus hb_return_tiled_tiles(HbCall *call, const HbTiled *tiled);

#endif
