/* The rows of tiled_cells, made one at a time from a map that has been checked. */
#include "import/tiled/gid.h"
#include "import/tiled/tiled.h"

typedef struct TiledCursor {
    HbContext *context;
    HbTiled map;
    size_t block;
    int64_t index; /* of the next tile in that block */
} TiledCursor;

static void fill_tiled_row(const TiledCursor *cursor, int64_t index, uint32_t gid, HbField *row) {
    const HbTileBlock *block = &cursor->map.blocks.items[cursor->block];
    const HbOffset offset = {block->origin.col + index % block->width,
                             block->origin.row + index / block->width};
    const HbCell cell = hb_from_offset(offset, cursor->map.layout);
    const uint32_t id = gid & HB_GID_ID;
    const HbTileset *tileset = hb_tileset_of(&cursor->map, id);
    const HbField fields[] = {
        hb_integer_field(cell.q),
        hb_integer_field(cell.r),
        hb_integer_field(offset.col),
        hb_integer_field(offset.row),
        block->layer,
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

HbStatus hb_return_tiled_cells(HbCall *call, const HbTiled *map) {
    TiledCursor *cursor;
    HB_TRY(HB_NEW(&call->context, cursor, 1));
    *cursor = (TiledCursor){.context = &call->context, .map = *map};
    return hb_return_rows(call, next_tiled_cell, cursor);
}
