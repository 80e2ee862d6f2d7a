/* Maps, tilesets and templates of the Tiled editor, in XML or JSON.
 *
 *   tree.c              parses either format into one kind of tree
 *   tiled_map.c         reads an HbTiled from that: header, tilesets, layers, and the files it
 * names tiled_cells.c       decodes the tile layers, with packing.c tiled_properties.c  turns
 * custom properties into JSON tiled_objects.c     applies templates, and finds where objects are
 * drawn tiled_grid.c        goes from pixels and shapes to cells tiled_write.c       splices a new
 * tile layer into the file's own text
 */
#ifndef HB_IMPORT_TILED_H
#define HB_IMPORT_TILED_H

#include "core/base/sort.h"
#include "core/grid/offset.h"
#include "import/tiled/packing.h"
#include "import/tiled/tree.h"

/* A member of the argument `files`. */
typedef struct HbTiledFile HbTiledFile;
struct HbTiledFile {
    HbField path, text;
    const HbTiledFile *same_path, *same_last_part; /* an earlier member that has it, or NULL */
    int64_t first_gid;                             /* if it is a tileset of the map; else 0 */
    const HbNode *root;                            /* once opened */
    HbField kind;
};

typedef struct HbTiledFiles {
    bool given;
    HbNames by_path, by_last_part; /* each to the last HbTiledFile that has it */
} HbTiledFiles;

typedef struct HbTileset {
    const HbNode *node; /* NULL for an external one, until it is opened */
    HbField name;       /* as results give it */
    HbField source;     /* the path of an external one; else NULL */
    HbTiledFile *file;  /* what `files` has for that path, or NULL */
    int64_t first_gid;
} HbTileset;

typedef enum HbTiledLayerKind {
    HB_TILED_TILE_LAYER,
    HB_TILED_OBJECT_LAYER,
    HB_TILED_IMAGE_LAYER,
    HB_TILED_GROUP
} HbTiledLayerKind;

/* Indexed by HbTiledLayerKind. */
extern const char *const hb_tiled_layer_kinds[];

typedef struct HbTiledLayer {
    const HbNode *node;
    HbTiledLayerKind kind;
    int64_t id;       /* -1 if it has none */
    HbField path;     /* "group/name" */
    int32_t depth;    /* how many groups it is in: less than HB_JSON_MAX_DEPTH - 1 */
    bool holds_tiles; /* it is a group with a tile layer, at any depth */
} HbTiledLayer;

/* A rectangle of tiles: a finite layer, or one chunk of an infinite one. */
typedef struct HbTileBlock {
    const HbNode *node;   /* the layer or the chunk */
    const HbNode *format; /* what says its encoding and compression */
    const HbNode *data;   /* what holds its tiles */
    const HbTiledLayer *layer;
    HbOffset origin;
    int64_t width, height;
    const char *gids; /* row by row, once decoded; see hb_load_gid */
} HbTileBlock;

/* A tileset file fills only `root` and `tilesets`. */
typedef struct HbTiled {
    const HbNode *root;
    HbLayout layout;
    int64_t width, height;
    HbField tile_width, tile_height;
    HB_ARRAY(HbTileset) tilesets;
    HbPairs first_gids;            /* of each tileset, with its index, sorted */
    HB_ARRAY(HbTiledLayer) layers; /* from the lowest up, each group before what it holds */
    HB_ARRAY(HbTileBlock) blocks;
    int64_t cells; /* in all blocks, empty ones too */
    HbTiledFiles files;
} HbTiled;

static inline HbField hb_tiled_id_field(int64_t id) {
    return id < 0 ? hb_null_field() : hb_integer_field(id);
}

/* The map, and the files that it names --------------------------------------------------------- */

typedef enum HbTiledParts {
    HB_TILED_HEADER,        /* of a map, with its tilesets */
    HB_TILED_LAYERS,        /* and the list of its layers */
    HB_TILED_MAP,           /* and their tiles, all checked */
    HB_TILED_MAP_OR_TILESET /* the same, or a tileset file */
} HbTiledParts;

HbStatus hb_read_tiled(HbCall *call, const HbMapFile *file, HbTiledParts wanted, HbTiled *tiled);

/* Gives a map the argument `files`. None of them is parsed until it is opened. */
HbStatus hb_read_tiled_files(HbCall *call, HbField json, HbTiled *map);

/* Finds a "tileset" or a "template" among the files, and parses it once. */
HbStatus hb_open_tiled_file(HbCall *call, HbTiledFiles *files, HbField path, const char *kind,
                            HbTiledFile **opened);

/* Puts the file's path before the message of a failure, unless `file` is NULL. */
HbStatus hb_explain_tiled_file(HbCall *call, HbStatus status, const HbTiledFile *file);

/* From a map's or a template's entry for it, or from the root of its own file. */
HbStatus hb_read_tileset(HbContext *context, const HbNode *node, HbTileset *tileset);

/* Sets the `node` of an external tileset, or fails naming its file. */
HbStatus hb_open_tileset(HbCall *call, HbTiled *map, HbTileset *tileset);

/* Opens the external tilesets that `files` has. Each then goes by its name, unless another of the
 * map's has that name too. */
HbStatus hb_name_tilesets(HbCall *call, HbTiled *map);

/* The tileset with the greatest first gid that is not above `id`, or NULL. */
HbTileset *hb_tileset_of(const HbTiled *map, int64_t id);

/* Tile layers ---------------------------------------------------------------------------------- */

typedef enum HbTileEncoding {
    HB_TILES_LISTED, /* <tile> elements, or a JSON array */
    HB_TILES_CSV,
    HB_TILES_BASE64
} HbTileEncoding;

typedef struct HbTileFormat {
    HbTileEncoding encoding;
    HbCompression compression;
} HbTileFormat;

HbStatus hb_read_tile_format(HbContext *context, const HbNode *node, HbTileFormat *format);

/* The layer as one block, not decoded. If it has chunks, they lie relative to that block's origin.
 */
HbStatus hb_read_tile_layer(HbContext *context, const HbTiled *map, const HbTiledLayer *layer,
                            HbTileBlock *whole, bool *has_chunks);

/* Adds the block to the map's `cells`, within the cell limit and the coordinate range. */
HbStatus hb_count_tile_block(HbContext *context, HbTiled *map, const HbTileBlock *block);

/* Lists and decodes the blocks of every tile layer. */
HbStatus hb_read_tile_blocks(HbContext *context, HbTiled *map);

static inline HbOffset hb_block_offset(const HbTileBlock *block, int64_t index) {
    return (HbOffset){block->origin.col + index % block->width,
                      block->origin.row + index / block->width};
}

/* The text of the file, as UTF-8, with `gids` for the cells of the layer of that name or id. */
HbStatus hb_write_tile_layer(const HbMapFile *file, HbTiled *map, HbField layer,
                             const HbPacked *gids, HbBuffer *text);

/* Classes and properties ----------------------------------------------------------------------- */

/* The class of a tile or an object: text that is not empty, or NULL. */
HbStatus hb_read_tiled_class(HbContext *context, const HbNode *node, HbField *name);

/* Serves many tiles or objects while `run` lasts. Ready when zeroed but for `call`. */
typedef struct HbPropertyReader {
    HbCall *call;
    sqlite3_stmt *quote;
    HbBuffer json;
    HbPool results;
    const HbNode *overriding; /* the list being read, if it inherits from another */
    HbNames names;            /* each to the last such list that has it */
} HbPropertyReader;

/* A JSON object, in the call's context, of the list's properties and then those of `inherited` that
 * it lacks. `inherited` may be NULL, and a NULL list gives {}. */
HbStatus hb_read_properties(HbPropertyReader *reader, const HbNode *list, const HbNode *inherited,
                            HbField *object);

/* The rows of each function -------------------------------------------------------------------- */

HbStatus hb_return_tiled_cells(HbCall *call, HbTiled *map);
HbStatus hb_return_tiled_tiles(HbCall *call, HbTiled *tiled);
HbStatus hb_return_tiled_layers(HbCall *call, const HbTiled *map);
HbStatus hb_return_tiled_objects(HbCall *call, HbTiled *map);
HbStatus hb_return_tiled_zones(HbCall *call, HbTiled *map);

#endif
