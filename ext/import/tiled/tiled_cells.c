/* Tile layers: finding their blocks of tiles, decoding those, and the rows of tiled_cells. */
#include "import/tiled/tiled.h"

#include <inttypes.h>
#include <stdio.h>

/* Where the blocks lie ------------------------------------------------------------------------- */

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
    return HB_FAIL(context, "layer %s at %s %s", hb_quoted_field(block->layer->path).text,
                   hb_node_position(block->node).text, fault);
}

/* As in Tiled: one with no data, or in XML with blank data. An empty JSON array is too short. */
static bool is_empty_block(const HbTileBlock *block) {
    return !block->data || (hb_is_xml(block->data) && hb_is_blank(block->data->value));
}

HbStatus hb_count_tile_block(HbContext *context, HbTiled *map, const HbTileBlock *block) {
    const int64_t cells = block->width * block->height;
    HB_TRY(hb_check_cells(context, cells));
    map->cells = cells > INT64_MAX - map->cells ? INT64_MAX : map->cells + cells;
    HB_TRY(hb_check_cells(context, map->cells));
    /* q and r are monotonic along rows and columns, so the corners hold their extremes. */
    for (int32_t corner = 0; corner < 4 && cells > 0; corner++) {
        const HbOffset offset = {block->origin.col + corner % 2 * (block->width - 1),
                                 block->origin.row + corner / 2 * (block->height - 1)};
        if (!hb_in_range(hb_from_offset(offset, map->layout)))
            return fail_layer(context, block,
                              "reaches outside the coordinate range, -30000000 to 30000000");
    }
    return HB_OK;
}

static HbStatus add_tile_block(HbContext *context, HbTiled *map, const HbTileBlock *block) {
    if (is_empty_block(block)) return HB_OK;
    HB_TRY(hb_count_tile_block(context, map, block));
    HB_PUSH(context, map->blocks, *block);
    return HB_OK;
}

/* Sorts the rows of a layer's chunks, which start at block `first`, to find a cell given twice. */
static HbStatus check_chunks_apart(HbContext *context, HbTiled *map, size_t first) {
    const int64_t bias = (int64_t)1 << 30; /* makes a column or row in range positive */
    const HbTileBlock *blocks = map->blocks.items;
    HbPairs rows = {0};
    for (size_t i = first; i < map->blocks.count; i++) {
        const HbOffset origin = blocks[i].origin;
        for (int64_t row = 0; blocks[i].width > 0 && row < blocks[i].height; row++) {
            const int64_t key = ((origin.row + row + bias) << 32) + origin.col + bias;
            HB_PUSH(context, rows, (HbPair){(uint64_t)key, i});
            HB_TRY(hb_tick(context, 1));
        }
    }
    HB_TRY(hb_sort_pairs(context, rows.items, rows.count));
    for (size_t i = 1; i < rows.count; i++) {
        const HbPair before = rows.items[i - 1], row = rows.items[i];
        if (row.key - before.key < (uint64_t)blocks[before.value].width)
            return fail_layer(context, &blocks[row.value], "has chunks that overlap");
        HB_TRY(hb_tick(context, 1));
    }
    hb_free(context, rows.items);
    return HB_OK;
}

static HbStatus add_chunks(HbContext *context, HbTiled *map, const HbTileBlock *layer) {
    static const char *const needed[] = {"x", "y", "width", "height"};
    const size_t first = map->blocks.count;
    HbChildren chunks;
    HB_TRY(hb_open_children(context, layer->format, "chunk", "chunks", &chunks));
    for (;;) {
        const HbNode *node;
        HB_TRY(hb_next_child(context, &chunks, &node));
        if (!node) return check_chunks_apart(context, map, first);
        for (size_t i = 0; i < HB_COUNT_OF(needed); i++)
            HB_TRY(hb_require_member(context, node, needed[i]));
        HbTileBlock block = *layer;
        block.data = hb_is_xml(node) ? node : hb_member(node, "data");
        HB_TRY(read_block_bounds(context, node, &block));
        HB_TRY(add_tile_block(context, map, &block));
    }
}

HbStatus hb_read_tile_layer(HbContext *context, const HbTiled *map, const HbTiledLayer *layer,
                            HbTileBlock *whole, bool *has_chunks) {
    const HbNode *node = layer->node, *data = hb_part(node, "data");
    *whole = (HbTileBlock){.format = hb_is_xml(node) ? data : node,
                           .data = data,
                           .layer = layer,
                           .width = map->width,
                           .height = map->height};
    *has_chunks = whole->format && hb_part(whole->format, hb_is_xml(node) ? "chunk" : "chunks");
    HB_TRY(read_block_bounds(context, node, whole));
    if (hb_is_xml(node) && data && hb_find_element(data->next, "data"))
        return fail_layer(context, whole, "has its data twice");
    if (hb_is_xml(node) || *has_chunks) return HB_OK;
    /* A JSON layer with no chunks has its first tile at `startx, starty`. */
    HbOffset start = {0, 0};
    HB_TRY(hb_integer_member(context, node, "startx", INT32_MIN, INT32_MAX, &start.col));
    HB_TRY(hb_integer_member(context, node, "starty", INT32_MIN, INT32_MAX, &start.row));
    whole->origin = (HbOffset){whole->origin.col + start.col, whole->origin.row + start.row};
    return HB_OK;
}

static HbStatus find_tile_blocks(HbContext *context, HbTiled *map) {
    for (size_t i = 0; i < map->layers.count; i++) {
        if (map->layers.items[i].kind != HB_TILED_TILE_LAYER) continue;
        HbTileBlock whole;
        bool has_chunks;
        HB_TRY(hb_read_tile_layer(context, map, &map->layers.items[i], &whole, &has_chunks));
        HB_TRY(has_chunks ? add_chunks(context, map, &whole)
                          : add_tile_block(context, map, &whole));
        HB_TRY(hb_tick(context, 16));
    }
    return HB_OK;
}

/* Decoding a block ----------------------------------------------------------------------------- */

typedef struct TileDecoder {
    HbContext *context;
    HbPacker packer;
    HbBuffer packed;
    HbTileBlock *block;
    char subject[256]; /* names the block in messages */

    /* The layer's format, kept from one chunk to the next. */
    const HbNode *format_node;
    HbTileFormat format;
} TileDecoder;

static uint64_t block_bytes(const HbTileBlock *block) {
    return 4 * (uint64_t)(block->width * block->height);
}

static HbStatus fail_tile_count(const TileDecoder *decoder, const char *bound, uint64_t tiles) {
    const HbTileBlock *block = decoder->block;
    return HB_FAIL(decoder->context,
                   "%s has data of the wrong length: %s%" PRIu64 " tiles, where %" PRId64
                   " x %" PRId64 " needs %" PRId64,
                   decoder->subject, bound, tiles, block->width, block->height,
                   block->width * block->height);
}

static HbStatus accept_gids(TileDecoder *decoder, const char *gids, uint64_t size) {
    decoder->block->gids = gids;
    if (size == block_bytes(decoder->block)) return HB_OK;
    return fail_tile_count(decoder, size % 4 ? "a part of a tile after " : "", size / 4);
}

/* Reads up to the next comma. Blank text is no tile, which is only right after the last comma. */
static HbStatus read_csv_tile(TileDecoder *decoder, HbField text, bool last, HbBuffer *gids) {
    int64_t gid;
    if (hb_whole_number(HB_JSON_STRING, text, 0, UINT32_MAX, &gid)) {
        HB_TRY(HB_RESERVE(decoder->context, *gids, gids->count + 4));
        hb_store_gid(gids->items + gids->count, (uint32_t)gid);
        gids->count += 4;
        return HB_OK;
    }
    if (last && hb_is_blank(text)) return HB_OK;
    const int64_t index = (int64_t)(gids->count / 4), width = decoder->block->width;
    const HbOffset origin = decoder->block->origin;
    text = hb_trimmed(text);
    return HB_FAIL(decoder->context,
                   "%s: the tile at col %" PRId64 ", row %" PRId64 " must be " HB_GID_RANGE
                   ", got %s",
                   decoder->subject, origin.col + (width ? index % width : index),
                   origin.row + (width ? index / width : 0), hb_quoted(text.bytes, text.size).text);
}

static HbStatus decode_csv_tiles(TileDecoder *decoder, HbField text) {
    const char *end = text.bytes + text.size;
    HbBuffer gids = {0};
    for (const char *at = text.bytes;; at++) {
        const char *start = at;
        while (at < end && *at != ',')
            at++;
        const HbField tile = hb_text_field(start, (size_t)(at - start));
        HB_TRY(read_csv_tile(decoder, tile, at == end, &gids));
        if (at == end) return accept_gids(decoder, gids.items, gids.count);
        HB_TRY(hb_check_cells(decoder->context, (int64_t)(gids.count / 4)));
        HB_TRY(hb_tick(decoder->context, tile.size));
    }
}

static HbStatus decode_base64_tiles(TileDecoder *decoder, HbField text) {
    HbBuffer gids = {0};
    const HbCompression compression = decoder->format.compression;
    if (compression == HB_UNCOMPRESSED) {
        HB_TRY(hb_decode_base64(decoder->context, decoder->subject, text, &gids));
        return accept_gids(decoder, gids.items, gids.count);
    }
    HB_TRY(hb_decode_base64(decoder->context, decoder->subject, text, &decoder->packed));
    /* One byte to spare shows whether the data goes on. */
    const uint64_t size = block_bytes(decoder->block);
    HB_TRY(hb_resize(decoder->context, &gids.items, size + 1, 1));
    gids.capacity = (size_t)size + 1;
    HB_TRY(hb_unpack(&decoder->packer, decoder->subject, compression, &decoder->packed, &gids));
    if (gids.count > size)
        return fail_tile_count(decoder, "it unpacks past its limit of ", size / 4);
    return accept_gids(decoder, gids.items, gids.count);
}

/* Tiled writes an empty string for "none". */
static const HbNode *format_member(const HbNode *format, const char *name) {
    const HbNode *member = hb_member(format, name);
    return member && !hb_text_is(member->value, "") ? member : NULL;
}

HbStatus hb_read_tile_format(HbContext *context, const HbNode *node, HbTileFormat *format) {
    const HbNode *encoding = format_member(node, "encoding");
    *format = (HbTileFormat){encoding ? HB_TILES_CSV : HB_TILES_LISTED, HB_UNCOMPRESSED};
    if (!encoding || hb_keyword_is(encoding->value, "csv")) return HB_OK;
    if (!hb_keyword_is(encoding->value, "base64"))
        return hb_fail_node(context, encoding, "encoding", "csv or base64");
    format->encoding = HB_TILES_BASE64;
    const HbNode *compression = format_member(node, "compression");
    if (!compression) return HB_OK;
    for (int32_t i = 0; i < HB_UNCOMPRESSED; i++) {
        format->compression = (HbCompression)i;
        if (hb_keyword_is(compression->value, hb_compression_names[i])) return HB_OK;
    }
    return hb_fail_node(context, compression, "compression", "zlib, gzip, zstd or empty");
}

static HbStatus decode_tile_block(TileDecoder *decoder, HbTileBlock *block) {
    decoder->block = block;
    (void)snprintf(decoder->subject, sizeof decoder->subject, "layer %s at %s",
                   hb_quoted_field(block->layer->path).text, hb_node_position(block->node).text);
    const HbNode *data = block->data;
    if (data->value.type == HB_FIELD_BLOB)
        return accept_gids(decoder, data->value.bytes, data->value.size);
    if (data->type == HB_JSON_ARRAY || hb_is_blank(data->value)) return accept_gids(decoder, "", 0);
    if (data->value.type != HB_FIELD_TEXT)
        return hb_fail_node(decoder->context, data, "data", "a list of tiles or base64 text");
    if (decoder->format_node != block->format)
        HB_TRY(hb_read_tile_format(decoder->context, block->format, &decoder->format));
    decoder->format_node = block->format;
    if (decoder->format.encoding == HB_TILES_LISTED)
        return HB_FAIL(decoder->context, "%s has text for data, but no encoding: csv or base64",
                       decoder->subject);
    if (decoder->format.encoding == HB_TILES_CSV) return decode_csv_tiles(decoder, data->value);
    return decode_base64_tiles(decoder, data->value);
}

HbStatus hb_read_tile_blocks(HbContext *context, HbTiled *map) {
    HB_TRY(find_tile_blocks(context, map));
    TileDecoder decoder = {.context = context, .packer.context = context};
    for (size_t i = 0; i < map->blocks.count; i++) {
        HB_TRY(decode_tile_block(&decoder, &map->blocks.items[i]));
        HB_TRY(hb_tick(context, 64));
    }
    hb_free(context, decoder.packed.items);
    return HB_OK;
}

/* Rows, made one at a time from a map that has been checked ------------------------------------ */

typedef struct TiledCursor {
    HbContext *context;
    HbTiled map;
    size_t block;
    int64_t index; /* of the next tile in that block */
} TiledCursor;

static void fill_tiled_row(const TiledCursor *cursor, int64_t index, uint32_t gid, HbField *row) {
    const HbTileBlock *block = &cursor->map.blocks.items[cursor->block];
    const HbOffset offset = hb_block_offset(block, index);
    const HbCell cell = hb_from_offset(offset, cursor->map.layout);
    const uint32_t id = gid & HB_GID_ID;
    const HbTileset *tileset = hb_tileset_of(&cursor->map, id);
    const HbField fields[] = {
        hb_integer_field(cell.q),
        hb_integer_field(cell.r),
        hb_integer_field(offset.col),
        hb_integer_field(offset.row),
        block->layer->path,
        hb_integer_field(id),
        tileset ? tileset->name : hb_null_field(),
        tileset ? hb_integer_field(id - tileset->first_gid) : hb_null_field(),
        hb_integer_field((gid & HB_GID_FLIP_X) != 0),
        hb_integer_field((gid & HB_GID_FLIP_Y) != 0),
        hb_integer_field((gid & HB_GID_ONE_TURN ? 1 : 0) + (gid & HB_GID_TWO_TURNS ? 2 : 0))};
    memcpy(row, fields, sizeof fields);
}

static HbStatus next_tiled_cell(void *state, HbField *row) {
    TiledCursor *cursor = state;
    for (; cursor->block < cursor->map.blocks.count; cursor->block++, cursor->index = 0) {
        const HbTileBlock *block = &cursor->map.blocks.items[cursor->block];
        while (cursor->index < block->width * block->height) {
            const int64_t index = cursor->index++;
            const uint32_t gid = hb_load_gid(block->gids + 4 * index);
            if (gid & HB_GID_ID) {
                fill_tiled_row(cursor, index, gid, row);
                return HB_OK;
            }
            HB_TRY(hb_tick(cursor->context, 1));
        }
    }
    return HB_DONE;
}

/* Fails if a cell has a tile of an external tileset that `files` lacks. */
static HbStatus open_used_tilesets(HbCall *call, HbTiled *map) {
    for (size_t i = 0; i < map->blocks.count; i++) {
        const HbTileBlock *block = &map->blocks.items[i];
        for (int64_t index = 0; index < block->width * block->height; index++) {
            HbTileset *tileset =
                hb_tileset_of(map, hb_load_gid(block->gids + 4 * index) & HB_GID_ID);
            if (tileset) HB_TRY(hb_open_tileset(call, map, tileset));
            HB_TRY(hb_tick(&call->context, 1));
        }
    }
    return HB_OK;
}

HbStatus hb_return_tiled_cells(HbCall *call, HbTiled *map) {
    if (map->files.given) {
        HB_TRY(hb_name_tilesets(call, map));
        HB_TRY(open_used_tilesets(call, map));
    }
    TiledCursor *cursor;
    HB_TRY(HB_NEW(&call->context, cursor, 1));
    *cursor = (TiledCursor){.context = &call->context, .map = *map};
    return hb_return_rows(call, next_tiled_cell, cursor);
}
