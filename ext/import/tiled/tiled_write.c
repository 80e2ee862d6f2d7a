/* Replaces the cells of one tile layer. The new cells are laid into blocks and encoded as the old
 * ones were. The result is the file's own text with a few spans replaced, so that comments, spacing
 * and whatever this reader does not know all stay. The parsers have passed that text already. */
#include "bind/call/value.h"
#include "core/base/utf8.h"
#include "core/packed/reader.h"
#include "import/tiled/tiled.h"

#include <inttypes.h>

typedef struct NewBlock {
    HbOffset origin;
    char *gids;
} NewBlock;

typedef struct TextSpan {
    const char *start, *end;
} TextSpan;

typedef struct TextEdit {
    TextSpan old;
    HbBuffer text;
} TextEdit;

enum {
    /* In JSON: the data, the chunks, the compression and four bounds. */
    MOST_TEXT_EDITS = 7
};

typedef struct LayerWriter {
    HbContext *context;
    const HbMapFile *file;
    HbTiled *map;
    HbTileBlock whole; /* the layer as it was */
    HbTileFormat format;

    /* The new cells: one block, or chunks in a grid that starts at `origin`. */
    bool in_chunks;
    HbOffset origin;
    int64_t width, height; /* of a block */
    HbHash blocks;         /* by the key of their place in that grid, which sorts row by row */
    HbPairs order;         /* those keys */

    TextEdit edits[MOST_TEXT_EDITS];
    size_t edit_count;
    HbBuffer *text;      /* of the latest edit */
    const char *newline; /* the file's own, and empty if it is all one line */
    TextSpan indent;     /* of the line where the data starts */
    bool wraps_rows;     /* a JSON array has a line for each row */
    HbPacker packer;
    HbBuffer packed;
} LayerWriter;

/* Choosing the layer --------------------------------------------------------------------------- */

/* JavaScript binds a whole number as a REAL. */
static bool is_named_layer(const HbTiledLayer *layer, HbField name) {
    if (name.type == HB_FIELD_TEXT) return hb_same_text(layer->path, name);
    return layer->id >= 0 && (name.type == HB_FIELD_REAL ? name.real == (double)layer->id
                                                         : name.integer == layer->id);
}

static HbStatus fail_no_such_layer(HbContext *context, const HbTiled *map, HbField name) {
    enum {
        LONGEST_LIST = 300
    };
    HbBuffer list = {0};
    for (size_t i = 0; i < map->layers.count; i++) {
        const HbTiledLayer *layer = &map->layers.items[i];
        if (is_named_layer(layer, name))
            return HB_FAIL(context, "layer %s is of the kind %s, and must be a tile layer",
                           hb_describe_field(name).text, hb_tiled_layer_kinds[layer->kind]);
        if (layer->kind != HB_TILED_TILE_LAYER || list.count > LONGEST_LIST) continue;
        HB_TRY(hb_append_format(context, &list, "%s%s", list.count ? ", " : "",
                                hb_quoted_field(layer->path).text));
        if (list.count > LONGEST_LIST) HB_TRY(hb_append_text(context, &list, ", ..."));
    }
    HB_TRY(hb_append(context, &list, "", 1));
    return HB_FAIL(context, "the map has no layer with the %s %s; its tile layers are: %s",
                   name.type == HB_FIELD_TEXT ? "name" : "id", hb_describe_field(name).text,
                   list.count > 1 ? list.items : "none");
}

static HbStatus find_named_layer(HbContext *context, const HbTiled *map, HbField name,
                                 const HbTiledLayer **found) {
    if (name.type == HB_FIELD_BLOB)
        return HB_FAIL(context, "layer must be a name or an id, got a BLOB");
    *found = NULL;
    for (size_t i = 0; i < map->layers.count; i++) {
        const HbTiledLayer *layer = &map->layers.items[i];
        HB_TRY(hb_tick(context, 1));
        if (layer->kind != HB_TILED_TILE_LAYER || !is_named_layer(layer, name)) continue;
        if (*found)
            return HB_FAIL(
                context, "layer %s could be the one at %s or at %s; pass its %s, from tiled_layers",
                hb_describe_field(name).text, hb_node_position((*found)->node).text,
                hb_node_position(layer->node).text, name.type == HB_FIELD_TEXT ? "id" : "name");
        *found = layer;
    }
    return *found ? HB_OK : fail_no_such_layer(context, map, name);
}

/* The new cells -------------------------------------------------------------------------------- */

/* Chunks keep the size that they have, if it is a likely one. The layer's old cells no longer count
 * toward the map's. */
static HbStatus plan_new_blocks(LayerWriter *writer, bool has_chunks) {
    enum {
        USUAL_CHUNK = 16,
        LARGEST_CHUNK = 1024
    };
    HbTiled *map = writer->map;
    const HbTileBlock *whole = &writer->whole;
    HB_TRY(hb_truth_member(writer->context, map->root, "infinite", &writer->in_chunks));
    writer->in_chunks |= has_chunks;
    writer->width = writer->in_chunks ? USUAL_CHUNK : whole->width;
    writer->height = writer->in_chunks ? USUAL_CHUNK : whole->height;
    for (size_t i = 0; i < map->blocks.count; i++) {
        const HbTileBlock *block = &map->blocks.items[i];
        if (block->layer != whole->layer) continue;
        map->cells -= block->width * block->height;
        if (has_chunks && block->width * block->height > 0 && block->width <= LARGEST_CHUNK &&
            block->height <= LARGEST_CHUNK) {
            writer->width = block->width;
            writer->height = block->height;
        }
    }
    if (!writer->in_chunks) {
        writer->origin = whole->origin;
        return HB_OK;
    }
    HB_TRY(hb_integer_member(writer->context, whole->node, "x", INT32_MIN, INT32_MAX,
                             &writer->origin.col));
    return hb_integer_member(writer->context, whole->node, "y", INT32_MIN, INT32_MAX,
                             &writer->origin.row);
}

/* Where the block that holds a cell starts. */
static HbOffset new_block_origin(const LayerWriter *writer, HbOffset offset) {
    if (!writer->in_chunks) return writer->origin;
    return (HbOffset){offset.col - hb_floor_mod(offset.col - writer->origin.col, writer->width),
                      offset.row - hb_floor_mod(offset.row - writer->origin.row, writer->height)};
}

static int64_t new_block_key(const LayerWriter *writer, HbOffset origin) {
    return writer->in_chunks ? origin.row * ((int64_t)1 << 32) + origin.col : 0;
}

/* Adds an empty block, within the limits that reading the result will apply. */
static HbStatus add_new_block(LayerWriter *writer, HbOffset origin) {
    HbTileBlock bounds = writer->whole;
    bounds.origin = origin;
    bounds.width = writer->width;
    bounds.height = writer->height;
    HB_TRY(hb_count_tile_block(writer->context, writer->map, &bounds));
    const int64_t key = new_block_key(writer, origin), cells = writer->width * writer->height;
    NewBlock *block;
    HB_TRY(HB_NEW(writer->context, block, 1));
    block->origin = origin;
    HB_TRY(hb_allocate_zeroed(writer->context, &block->gids, (uint64_t)cells + 1, 4));
    HB_PUSH(writer->context, writer->order, (HbPair){.key = hb_sort_key(key)});
    HB_TRY(hb_tick(writer->context, cells / 16));
    return hb_hash_put(writer->context, &writer->blocks, key, block);
}

/* Where a cell's new gid is kept, or NULL if no block holds it. */
static char *new_gid_at(const LayerWriter *writer, HbOffset offset) {
    const HbOffset origin = new_block_origin(writer, offset);
    const int64_t col = offset.col - origin.col, row = offset.row - origin.row;
    const NewBlock *block = hb_hash_get(&writer->blocks, new_block_key(writer, origin));
    if (!block || col < 0 || col >= writer->width || row < 0 || row >= writer->height) return NULL;
    return block->gids + 4 * (row * writer->width + col);
}

static HbStatus fail_cell_outside(const LayerWriter *writer, HbCell cell, HbOffset offset) {
    return HB_FAIL(writer->context,
                   "the cell (%" PRId64 ", %" PRId64 "), at col %" PRId64 ", row %" PRId64
                   ", is outside layer %s, which is %" PRId64 " x %" PRId64
                   "; only an infinite map grows",
                   cell.q, cell.r, offset.col, offset.row,
                   hb_quoted_field(writer->whole.layer->path).text, writer->width, writer->height);
}

/* Counts the cell in `tiles`, unless it is empty. */
static HbStatus place_new_gid(LayerWriter *writer, const HbItem *item, int64_t *tiles) {
    const HbCell cell = item->cell;
    int64_t gid;
    if (!hb_whole_number(HB_JSON_NUMBER, hb_real_field(item->value), 0, UINT32_MAX, &gid))
        return HB_FAIL(writer->context,
                       "the gid of the cell (%" PRId64 ", %" PRId64 ") must be " HB_GID_RANGE
                       ", got %s",
                       cell.q, cell.r, hb_real_text(item->value).text);
    const HbOffset offset = hb_to_staggered(cell, writer->map->layout);
    char *place = new_gid_at(writer, offset);
    if (!place && !writer->in_chunks) return fail_cell_outside(writer, cell, offset);
    const int64_t id = gid & HB_GID_ID;
    if (id == 0) return HB_OK;
    /* Tiled would refuse to open the map. */
    if (writer->map->tilesets.count > 0 && !hb_tileset_of(writer->map, id))
        return HB_FAIL(writer->context,
                       "the gid %" PRId64 " of the cell (%" PRId64 ", %" PRId64
                       ") is in no tileset: the first starts at %" PRIu64,
                       id, cell.q, cell.r, writer->map->first_gids.items[0].key);
    if (!place) HB_TRY(add_new_block(writer, new_block_origin(writer, offset)));
    hb_store_gid(place ? place : new_gid_at(writer, offset), (uint32_t)gid);
    ++*tiles;
    return HB_OK;
}

/* Gives the old flags to a tile that is unchanged and has none. Counts the old block's tiles, and
 * those of them that stay as they are. */
static HbStatus keep_old_flags(LayerWriter *writer, const HbTileBlock *old, int64_t *tiles,
                               int64_t *kept) {
    for (int64_t index = 0; index < old->width * old->height; index++) {
        HB_TRY(hb_tick(writer->context, 1));
        const uint32_t gid = hb_load_gid(old->gids + 4 * index);
        if ((gid & HB_GID_ID) == 0) continue;
        char *place = new_gid_at(writer, hb_block_offset(old, index));
        if (place && hb_load_gid(place) == (gid & HB_GID_ID)) hb_store_gid(place, gid);
        *kept += place && hb_load_gid(place) == gid;
        ++*tiles;
    }
    return HB_OK;
}

static HbStatus fill_new_blocks(LayerWriter *writer, const HbPacked *gids, bool *changed) {
    int64_t new_tiles = 0, old_tiles = 0, kept = 0;
    if (!writer->in_chunks) HB_TRY(add_new_block(writer, writer->origin));
    HbItemReader items = hb_item_reader(writer->context, gids);
    for (HbItem item; hb_next_item(&items, &item);)
        HB_TRY(place_new_gid(writer, &item, &new_tiles));
    HB_TRY(items.strips.status);
    for (size_t i = 0; i < writer->map->blocks.count; i++)
        if (writer->map->blocks.items[i].layer == writer->whole.layer)
            HB_TRY(keep_old_flags(writer, &writer->map->blocks.items[i], &old_tiles, &kept));
    *changed = kept != new_tiles || kept != old_tiles;
    return hb_sort_pairs(writer->context, writer->order.items, writer->order.count);
}

static const NewBlock *new_block(const LayerWriter *writer, size_t index) {
    return hb_hash_get(&writer->blocks, hb_key_number(writer->order.items[index].key));
}

/* Edits of the text ---------------------------------------------------------------------------- */

/* What is put from here on stands for that span. Spans do not overlap. */
static void start_text_edit(LayerWriter *writer, const char *start, const char *end) {
    HB_ASSERT(writer->edit_count < MOST_TEXT_EDITS && start <= end);
    TextEdit *edit = &writer->edits[writer->edit_count++];
    edit->old = (TextSpan){start, end};
    writer->text = &edit->text;
}

static HbStatus put_map_text(LayerWriter *writer, const char *text) {
    return hb_append_text(writer->context, writer->text, text);
}

/* Starts a line, this many spaces further in than the data's first. */
static HbStatus put_map_line(LayerWriter *writer, int32_t spaces) {
    if (!*writer->newline) return HB_OK;
    HB_TRY(put_map_text(writer, writer->newline));
    HB_TRY(hb_append(writer->context, writer->text, writer->indent.start,
                     (size_t)(writer->indent.end - writer->indent.start)));
    return hb_append(writer->context, writer->text, "            ", (size_t)spaces);
}

/* Takes the file's line end, and the indent of what starts at `at`. */
static void take_map_spacing(LayerWriter *writer, const char *at) {
    enum {
        DEEPEST_INDENT = 256
    };
    const HbMapFile *file = writer->file;
    const char *line_end = memchr(file->start, '\n', (size_t)(at - file->start));
    writer->newline = !line_end ? "" : line_end[-1] == '\r' ? "\r\n" : "\n";
    const char *start = at;
    while (at - start < DEEPEST_INDENT && (start[-1] == ' ' || start[-1] == '\t'))
        start--;
    writer->indent = (TextSpan){start, at};
}

/* XML that is not UTF-8 has been read as ISO-8859-1. */
static HbStatus copy_map_text(const HbMapFile *file, const char *start, const char *end,
                              HbBuffer *text) {
    if (!file->not_utf8) return hb_append(file->context, text, start, (size_t)(end - start));
    for (const char *at = start; at < end; at++) {
        HB_TRY(hb_append_character(file->context, text, (uint8_t)*at));
        HB_TRY(hb_tick(file->context, 1));
    }
    return HB_OK;
}

static HbStatus apply_text_edits(LayerWriter *writer, HbBuffer *text) {
    const HbMapFile *file = writer->file;
    HB_TRY(hb_append(writer->context, text, file->lead, (size_t)(file->start - file->lead)));
    const char *at = file->start;
    while (writer->edit_count > 0) {
        TextEdit *first = writer->edits;
        for (size_t i = 1; i < writer->edit_count; i++) {
            const TextSpan old = writer->edits[i].old;
            if (old.start < first->old.start || old.end < first->old.end) first = &writer->edits[i];
        }
        HB_TRY(copy_map_text(file, at, first->old.start, text));
        HB_TRY(hb_append(writer->context, text, first->text.items, first->text.count));
        hb_free(writer->context, first->text.items);
        at = first->old.end;
        *first = writer->edits[--writer->edit_count];
    }
    return copy_map_text(file, at, file->end, text);
}

/* Tiles as text, laid out as Tiled does, so that saving there changes little ------------------- */

static HbStatus put_gid(LayerWriter *writer, uint32_t gid) {
    char digits[10], *start = digits + sizeof digits;
    do {
        *--start = (char)('0' + gid % 10);
        gid /= 10;
    } while (gid > 0);
    HB_TRY(hb_tick(writer->context, 2));
    return hb_append(writer->context, writer->text, start,
                     (size_t)(digits + sizeof digits - start));
}

static HbStatus put_base64_tiles(LayerWriter *writer, const NewBlock *block) {
    const size_t size = 4 * (size_t)(writer->width * writer->height);
    const HbCompression compression = writer->format.compression;
    if (compression == HB_UNCOMPRESSED)
        return hb_append_base64(writer->context, writer->text, block->gids, size);
    HB_TRY(hb_deflate(&writer->packer, compression == HB_ZSTD ? HB_ZLIB : compression, block->gids,
                      size, &writer->packed));
    return hb_append_base64(writer->context, writer->text, writer->packed.items,
                            writer->packed.count);
}

/* What lies between the tags of <data> or <chunk>, which are `spaces` in. */
static HbStatus put_xml_tiles(LayerWriter *writer, const NewBlock *block, int32_t spaces) {
    const HbTileEncoding encoding = writer->format.encoding;
    if (encoding == HB_TILES_BASE64) {
        HB_TRY(put_map_line(writer, spaces + 1));
        HB_TRY(put_base64_tiles(writer, block));
        return put_map_line(writer, spaces);
    }
    for (int64_t i = 0; i < writer->width * writer->height; i++) {
        const uint32_t gid = hb_load_gid(block->gids + 4 * i);
        if (encoding == HB_TILES_CSV) {
            if (i > 0) HB_TRY(put_map_text(writer, ","));
            if (i % writer->width == 0) HB_TRY(put_map_text(writer, writer->newline));
            HB_TRY(put_gid(writer, gid));
        } else {
            HB_TRY(put_map_line(writer, spaces + 1));
            HB_TRY(put_map_text(writer, gid ? "<tile gid=\"" : "<tile"));
            HB_TRY(gid ? put_gid(writer, gid) : hb_tick(writer->context, 2));
            HB_TRY(put_map_text(writer, gid ? "\"/>" : "/>"));
        }
    }
    return encoding == HB_TILES_CSV ? put_map_text(writer, writer->newline)
                                    : put_map_line(writer, spaces);
}

/* The value of "data", whose key is `spaces` in. */
static HbStatus put_json_tiles(LayerWriter *writer, const NewBlock *block, int32_t spaces) {
    if (writer->format.encoding == HB_TILES_BASE64) {
        HB_TRY(put_map_text(writer, "\""));
        HB_TRY(put_base64_tiles(writer, block));
        return put_map_text(writer, "\"");
    }
    HB_TRY(put_map_text(writer, "["));
    for (int64_t i = 0; i < writer->width * writer->height; i++) {
        const bool wraps = writer->wraps_rows && i % writer->width == 0;
        if (i > 0) HB_TRY(put_map_text(writer, wraps || !*writer->newline ? "," : ", "));
        if (i > 0 && wraps) HB_TRY(put_map_line(writer, spaces + 3));
        HB_TRY(put_gid(writer, hb_load_gid(block->gids + 4 * i)));
    }
    return put_map_text(writer, "]");
}

static HbStatus put_xml_chunks(LayerWriter *writer) {
    for (size_t i = 0; i < writer->order.count; i++) {
        const NewBlock *block = new_block(writer, i);
        HB_TRY(put_map_line(writer, 1));
        HB_TRY(hb_append_format(writer->context, writer->text,
                                "<chunk x=\"%" PRId64 "\" y=\"%" PRId64 "\" width=\"%" PRId64
                                "\" height=\"%" PRId64 "\">",
                                block->origin.col - writer->origin.col,
                                block->origin.row - writer->origin.row, writer->width,
                                writer->height));
        HB_TRY(put_xml_tiles(writer, block, 1));
        HB_TRY(put_map_text(writer, "</chunk>"));
    }
    return put_map_line(writer, 0);
}

static HbStatus put_json_chunks(LayerWriter *writer) {
    static const char *const keys[] = {"height", "width", "x", "y"};
    HB_TRY(put_map_text(writer, "["));
    for (size_t i = 0; i < writer->order.count; i++) {
        const NewBlock *block = new_block(writer, i);
        const int64_t values[] = {writer->height, writer->width,
                                  block->origin.col - writer->origin.col,
                                  block->origin.row - writer->origin.row};
        if (i > 0) HB_TRY(put_map_text(writer, ", "));
        HB_TRY(put_map_line(writer, 7));
        HB_TRY(put_map_text(writer, "{"));
        HB_TRY(put_map_line(writer, 8));
        HB_TRY(put_map_text(writer, "\"data\":"));
        HB_TRY(put_json_tiles(writer, block, 8));
        for (size_t key = 0; key < HB_COUNT_OF(keys); key++) {
            HB_TRY(put_map_text(writer, ","));
            HB_TRY(put_map_line(writer, 8));
            HB_TRY(hb_append_format(writer->context, writer->text, "\"%s\":%" PRId64, keys[key],
                                    values[key]));
        }
        HB_TRY(put_map_line(writer, 7));
        HB_TRY(put_map_text(writer, "}"));
    }
    return put_map_text(writer, "]");
}

/* Into XML ------------------------------------------------------------------------------------- */

/* Gives the `>` of the tag at `at`. Sets `value` to the inside of the quotes of its attribute
 * `name`, if it has that. */
static const char *scan_xml_tag(const HbMapFile *file, const char *at, const char *name,
                                TextSpan *value) {
    TextSpan word = {at, at};
    for (; *at != '>'; at++) {
        if (*at == '"' || *at == '\'') {
            const char *close = memchr(at + 1, *at, (size_t)(file->end - at - 1));
            if (hb_text_is(hb_text_field(word.start, (size_t)(word.end - word.start)), name))
                *value = (TextSpan){at + 1, close};
            at = close;
        } else if (!hb_is_white(*at) && *at != '=') {
            word = (TextSpan){at == word.end ? word.start : at, at + 1};
        }
    }
    return at;
}

/* The result is UTF-8, whatever the file was. */
static HbStatus edit_xml_declaration(LayerWriter *writer) {
    const HbMapFile *file = writer->file;
    if (file->end - file->start < 6 || memcmp(file->start, "<?xml", 5) != 0 ||
        !hb_is_white(file->start[5]))
        return HB_OK;
    TextSpan name = {NULL, NULL};
    (void)scan_xml_tag(file, file->start, "encoding", &name);
    if (!name.start ||
        hb_keyword_is(hb_text_field(name.start, (size_t)(name.end - name.start)), "utf-8"))
        return HB_OK;
    start_text_edit(writer, name.start, name.end);
    return put_map_text(writer, "UTF-8");
}

/* Replaces all after the opening tag of <data>. A layer that has none gets one, as CSV. */
static HbStatus edit_xml_layer(LayerWriter *writer) {
    const HbMapFile *file = writer->file;
    const HbNode *data = writer->whole.data, *node = data ? data : writer->whole.node;
    TextSpan compression = {NULL, NULL};
    const char *tag_end =
        scan_xml_tag(file, file->start + node->start, "compression", &compression);
    const bool is_empty_tag = tag_end[-1] == '/';
    take_map_spacing(writer, file->start + node->start);
    if (writer->format.compression == HB_ZSTD) {
        start_text_edit(writer, compression.start, compression.end);
        HB_TRY(put_map_text(writer, "zlib"));
    }
    start_text_edit(writer, tag_end - is_empty_tag, data ? file->start + node->end : tag_end + 1);
    HB_TRY(put_map_text(writer, data ? ">" : "><data encoding=\"csv\">"));
    HB_TRY(writer->in_chunks ? put_xml_chunks(writer)
                             : put_xml_tiles(writer, new_block(writer, 0), 0));
    return put_map_text(writer, !data && is_empty_tag ? "</data></layer>" : "</data>");
}

/* Into JSON ------------------------------------------------------------------------------------
 * SQLite's parser tells no positions, so a node is found by counting commas. A newer SQLite also
 * lets through JSON5's comments and single quotes. */

static bool ends_json_line(const char *at, const char *end) {
    return hb_is_line_end(*at) || (end - at > 2 && at[0] == '\xE2' && at[1] == '\x80' &&
                                   (at[2] == '\xA8' || at[2] == '\xA9'));
}

/* Moves past white space and comments. */
static const char *skip_json_space(const char *at, const char *end) {
    while (at < end) {
        if (hb_is_white(*at)) {
            at++;
        } else if (*at != '/' || end - at < 2) {
            break;
        } else if (at[1] == '/') {
            while (at < end && !ends_json_line(at, end))
                at++;
        } else {
            for (at += 2; end - at > 2 && (at[0] != '*' || at[1] != '/');)
                at++;
            at = end - at > 2 ? at + 2 : end;
        }
    }
    return at;
}

/* Finds the key or value that `*at` is before, and moves past the colon, comma or bracket after it.
 */
static HbStatus scan_json_item(const LayerWriter *writer, const char **at, TextSpan *item) {
    const char *end = writer->file->end, *next = skip_json_space(*at, end);
    *item = (TextSpan){next, next};
    for (int32_t depth = 0; next < end; next = skip_json_space(next, end)) {
        const char c = *next++;
        depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        if (depth < 0 || (depth == 0 && (c == ',' || c == ':'))) break;
        if (c == '"' || c == '\'') {
            while (end - next > 2 && *next != c)
                next += *next == '\\' ? 2 : 1;
            next += next < end;
        }
        HB_TRY(hb_tick(writer->context, 1 + (next - item->end) / 16));
        item->end = next;
    }
    *at = next;
    return HB_OK;
}

/* Moves from the opening bracket of a node's parent to just before the node, or its key. */
static HbStatus skip_json_siblings(const LayerWriter *writer, const HbNode *node, const char **at) {
    const char *end = writer->file->end;
    while ((*at = skip_json_space(*at, end)) < end && **at != '{' && **at != '[')
        ++*at;
    *at += *at < end;
    for (const HbNode *other = node->parent->first; other != node; other = other->next) {
        TextSpan item;
        if (node->parent->type == HB_JSON_OBJECT) HB_TRY(scan_json_item(writer, at, &item));
        HB_TRY(scan_json_item(writer, at, &item));
    }
    return HB_OK;
}

/* Finds the key and the value of a member of an object. */
static HbStatus find_json_member(const LayerWriter *writer, const HbNode *member, TextSpan *key,
                                 TextSpan *value) {
    const HbNode *path[HB_JSON_MAX_DEPTH + 1];
    int32_t depth = 0;
    for (const HbNode *node = member; node->parent; node = node->parent)
        path[depth++] = node;
    const char *at = writer->file->start;
    while (depth-- > 0) {
        HB_TRY(skip_json_siblings(writer, path[depth], &at));
        if (path[depth]->parent->type == HB_JSON_OBJECT) HB_TRY(scan_json_item(writer, &at, key));
    }
    return scan_json_item(writer, &at, value);
}

/* Starts an edit of the value of one of the layer's members. */
static HbStatus start_member_edit(LayerWriter *writer, const HbNode *member) {
    TextSpan key, value;
    HB_TRY(find_json_member(writer, member, &key, &value));
    start_text_edit(writer, value.start, value.end);
    return HB_OK;
}

/* The layer's last member of that name, even if it is null. */
static const HbNode *last_layer_member(const LayerWriter *writer, const char *name) {
    const HbNode *found = NULL;
    for (const HbNode *node = writer->whole.node->first; node; node = node->next)
        if (hb_text_is(node->key, name)) found = node;
    return found;
}

/* Whether some line of the text starts with a digit, after its indent. */
static bool has_line_of_numbers(TextSpan text) {
    bool at_line_start = false;
    for (const char *at = text.start; at < text.end; at++) {
        if (at_line_start && hb_is_digit(*at)) return true;
        at_line_start = *at == '\n' || (at_line_start && hb_is_white(*at));
    }
    return false;
}

/* A layer in chunks also gives the box round them, which some readers rely on. */
static HbStatus edit_json_bounds(LayerWriter *writer) {
    static const char *const keys[] = {"startx", "starty", "width", "height"};
    if (writer->order.count == 0 || !hb_member(writer->whole.node, "startx")) return HB_OK;
    HbOffset low = new_block(writer, 0)->origin, high = low;
    for (size_t i = 1; i < writer->order.count; i++) {
        const HbOffset origin = new_block(writer, i)->origin;
        if (origin.col < low.col) low.col = origin.col;
        high = (HbOffset){origin.col > high.col ? origin.col : high.col, origin.row};
    }
    const int64_t values[] = {low.col - writer->origin.col, low.row - writer->origin.row,
                              high.col - low.col + writer->width,
                              high.row - low.row + writer->height};
    for (size_t i = 0; i < HB_COUNT_OF(keys); i++) {
        const HbNode *member = hb_member(writer->whole.node, keys[i]);
        if (!member) continue;
        HB_TRY(start_member_edit(writer, member));
        HB_TRY(hb_append_format(writer->context, writer->text, "%" PRId64, values[i]));
    }
    return HB_OK;
}

/* Replaces "data" or "chunks". Data gives way to chunks, and a layer with neither gets one first.
 */
static HbStatus edit_json_layer(LayerWriter *writer) {
    const HbNode *layer = writer->whole.node, *data = last_layer_member(writer, "data");
    const HbNode *chunks = writer->in_chunks ? last_layer_member(writer, "chunks") : NULL;
    const HbNode *old = chunks ? chunks : data;
    if (writer->format.compression == HB_ZSTD) {
        HB_TRY(start_member_edit(writer, hb_member(layer, "compression")));
        HB_TRY(put_map_text(writer, "\"zlib\""));
    }
    if (chunks && data) { /* Tiled would read the data alone. */
        HB_TRY(start_member_edit(writer, data));
        HB_TRY(put_map_text(writer, "null"));
    }
    if (writer->in_chunks) HB_TRY(edit_json_bounds(writer));
    TextSpan key = {NULL, NULL}, value;
    HB_TRY(find_json_member(writer, old ? old : layer->first, &key, &value));
    take_map_spacing(writer, key.start);
    writer->wraps_rows = has_line_of_numbers(value);
    const bool keeps_key = writer->in_chunks ? chunks != NULL : data != NULL;
    start_text_edit(writer, keeps_key ? value.start : key.start, old ? value.end : key.start);
    if (!keeps_key) HB_TRY(put_map_text(writer, writer->in_chunks ? "\"chunks\":" : "\"data\":"));
    HB_TRY(writer->in_chunks ? put_json_chunks(writer)
                             : put_json_tiles(writer, new_block(writer, 0), 0));
    if (old) return HB_OK;
    HB_TRY(put_map_text(writer, ","));
    return put_map_line(writer, 0);
}

/* The whole ------------------------------------------------------------------------------------ */

HbStatus hb_write_tile_layer(const HbMapFile *file, HbTiled *map, HbField layer,
                             const HbPacked *gids, HbBuffer *text) {
    HbContext *context = file->context;
    LayerWriter writer = {.context = context,
                          .file = file,
                          .map = map,
                          .format = {HB_TILES_CSV, HB_UNCOMPRESSED},
                          .packer.context = context};
    const HbTiledLayer *found;
    bool has_chunks, changed;
    HB_TRY(find_named_layer(context, map, layer, &found));
    HB_TRY(hb_read_tile_layer(context, map, found, &writer.whole, &has_chunks));
    if (writer.whole.format)
        HB_TRY(hb_read_tile_format(context, writer.whole.format, &writer.format));
    HB_TRY(plan_new_blocks(&writer, has_chunks));
    HB_TRY(fill_new_blocks(&writer, gids, &changed));
    if (hb_is_xml(map->root)) HB_TRY(edit_xml_declaration(&writer));
    if (changed) HB_TRY(hb_is_xml(map->root) ? edit_xml_layer(&writer) : edit_json_layer(&writer));
    return apply_text_edits(&writer, text);
}
