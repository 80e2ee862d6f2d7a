/* Decodes the tiles of a Tiled layer or chunk, and checks that there are as many as it says. */
#include "import/tiled/gid.h"
#include "import/tiled/tiled.h"
#include "import/tiled/unpack.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct TileDecoder {
    HbContext *context;
    HbUnpacker unpacker;
    HbBuffer packed;
    HbTileBlock *block;
    char subject[256]; /* names the block in messages */

    /* The layer's encoding, kept from one chunk to the next. */
    const HbNode *format, *encoding, *compression;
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

static HbStatus read_compression(const TileDecoder *decoder, HbCompression *compression) {
    for (int32_t i = 0; hb_compression_names[i]; i++) {
        *compression = (HbCompression)i;
        if (hb_keyword_is(decoder->compression->value, hb_compression_names[i])) return HB_OK;
    }
    return hb_fail_node(decoder->context, decoder->compression, "compression",
                        "zlib, gzip, zstd or empty");
}

static HbStatus decode_base64_tiles(TileDecoder *decoder, HbField text) {
    HbBuffer gids = {0};
    if (!decoder->compression) {
        HB_TRY(hb_decode_base64(decoder->context, decoder->subject, text, &gids));
        return accept_gids(decoder, gids.items, gids.count);
    }
    HbCompression compression = HB_ZLIB;
    HB_TRY(read_compression(decoder, &compression));
    HB_TRY(hb_decode_base64(decoder->context, decoder->subject, text, &decoder->packed));
    /* One byte to spare shows whether the data goes on. */
    const uint64_t size = block_bytes(decoder->block);
    HB_TRY(hb_resize(decoder->context, &gids.items, size + 1, 1));
    gids.capacity = (size_t)size + 1;
    HB_TRY(hb_unpack(&decoder->unpacker, decoder->subject, compression, &decoder->packed, &gids));
    if (gids.count > size)
        return fail_tile_count(decoder, "it unpacks past its limit of ", size / 4);
    return accept_gids(decoder, gids.items, gids.count);
}

/* Tiled writes an empty string for "none". */
static const HbNode *format_member(const HbNode *format, const char *name) {
    const HbNode *member = hb_member(format, name);
    return member && !hb_text_is(member->value, "") ? member : NULL;
}

static HbStatus decode_tile_block(TileDecoder *decoder, HbTileBlock *block) {
    decoder->block = block;
    (void)snprintf(decoder->subject, sizeof decoder->subject, "layer %s at %s",
                   hb_quoted(block->layer.bytes, block->layer.size).text,
                   hb_node_position(block->node).text);
    if (decoder->format != block->format) {
        decoder->format = block->format;
        decoder->encoding = format_member(block->format, "encoding");
        decoder->compression = format_member(block->format, "compression");
    }
    const HbNode *data = block->data;
    if (data->value.type == HB_FIELD_BLOB)
        return accept_gids(decoder, data->value.bytes, data->value.size);
    if (data->type == HB_JSON_ARRAY || hb_is_blank(data->value)) return accept_gids(decoder, "", 0);
    if (data->value.type != HB_FIELD_TEXT)
        return hb_fail_node(decoder->context, data, "data", "a list of tiles or base64 text");
    if (!decoder->encoding)
        return HB_FAIL(decoder->context, "%s has text for data, but no encoding: csv or base64",
                       decoder->subject);
    const HbField encoding = decoder->encoding->value;
    if (hb_keyword_is(encoding, "csv")) return decode_csv_tiles(decoder, data->value);
    if (hb_keyword_is(encoding, "base64")) return decode_base64_tiles(decoder, data->value);
    return hb_fail_node(decoder->context, decoder->encoding, "encoding", "csv or base64");
}

HbStatus hb_decode_tile_blocks(HbContext *context, HbTiled *map) {
    TileDecoder decoder = {.context = context, .unpacker.context = context};
    for (size_t i = 0; i < map->blocks.count; i++) {
        HB_TRY(decode_tile_block(&decoder, &map->blocks.items[i]));
        HB_TRY(hb_tick(context, 64));
    }
    hb_free(context, decoder.packed.items);
    return HB_OK;
}
