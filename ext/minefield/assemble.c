#include "minefield/assemble.h"

#include "core/base/bits.h"
#include "core/base/short_text.h"

#include <inttypes.h>

/* Growing by half keeps the copying linear, whichever order the tiles come in. */
static size_t assembly_room(size_t room, size_t needed) {
    return needed <= room ? room : (size_t)hb_max((int64_t)needed, (int64_t)(room + room / 2));
}

static HbStatus grow_assembly(HbContext *context, HbMineAssembly *assembly, size_t width,
                              size_t height) {
    if (width <= assembly->columns && height <= assembly->rows) return HB_OK;
    const size_t columns = assembly_room(assembly->columns, width);
    const size_t rows = assembly_room(assembly->rows, height);
    char *tiles = NULL;
    HB_TRY(HB_NEW(context, tiles, (uint64_t)columns * rows));
    for (size_t y = 0; y < assembly->height; y++) {
        memcpy(tiles + y * columns, assembly->tiles + y * assembly->columns, assembly->width);
        HB_TRY(hb_tick(context, (int64_t)assembly->width));
    }
    hb_free(context, assembly->tiles);
    assembly->tiles = tiles;
    assembly->columns = columns;
    assembly->rows = rows;
    return HB_OK;
}

HbStatus hb_mine_assemble_tile(HbContext *context, HbMineAssembly *assembly, int64_t x, int64_t y,
                               const char *tile, size_t size) {
    HB_ASSERT(x >= 0 && y >= 0);
    if (size != 1 || !hb_mine_is_tile(*tile))
        return HB_FAIL(context,
                       "tile must be one of " HB_MINE_TILE_LIST ", got %s at x %" PRId64
                       ", y %" PRId64,
                       hb_quoted(tile, size).text, x, y);
    const uint64_t width = (uint64_t)x < assembly->width ? assembly->width : (uint64_t)x + 1;
    const uint64_t height = (uint64_t)y < assembly->height ? assembly->height : (uint64_t)y + 1;
    HB_TRY(hb_mine_check_size(context, width, height));
    HB_TRY(grow_assembly(context, assembly, (size_t)width, (size_t)height));
    assembly->width = (size_t)width;
    assembly->height = (size_t)height;

    char *slot = &assembly->tiles[(size_t)y * assembly->columns + (size_t)x];
    if (*slot != 0 && *slot != *tile)
        return HB_FAIL(context,
                       "x %" PRId64 ", y %" PRId64 " has two different tiles, '%c' and '%c'", x, y,
                       *slot, *tile);
    *slot = *tile;
    return HB_OK;
}

HbStatus hb_mine_assembled(HbContext *context, const HbMineAssembly *assembly, HbMinefield *field) {
    HB_ASSERT(assembly->tiles);
    HB_TRY(hb_mine_fill(context, assembly->width, assembly->height, HB_MINE_EXIT, field));
    for (size_t y = 0; y < assembly->height; y++) {
        for (size_t x = 0; x < assembly->width; x++) {
            const char tile = assembly->tiles[y * assembly->columns + x];
            if (tile != 0) field->tiles[y * assembly->width + x] = tile;
            HB_TRY(hb_tick(context, 1));
        }
    }
    return hb_mine_find_entrance(context, field);
}
