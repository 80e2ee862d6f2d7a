#include "minefield/field.h"

#include "core/base/bits.h"

#include <inttypes.h>

const char *const hb_mine_grid_names[] = {[HB_MINE_SQUARE] = "square", [HB_MINE_HEX] = "hex", NULL};

const HbMineGrid hb_mine_grids[] = {
    [HB_MINE_SQUARE] =
        {.kind = HB_MINE_SQUARE,
         .key_list = "W A S D",
         .move_count = 4,
         .moves = {{'W', {0, 0}, -1}, {'A', {-1, -1}, 0}, {'S', {0, 0}, 1}, {'D', {1, 1}, 0}}},
    [HB_MINE_HEX] = {.kind = HB_MINE_HEX,
                     .key_list = "W E A D Z X",
                     .move_count = 6,
                     .moves = {{'W', {-1, 0}, -1},
                               {'E', {0, 1}, -1},
                               {'A', {-1, -1}, 0},
                               {'D', {1, 1}, 0},
                               {'Z', {-1, 0}, 1},
                               {'X', {0, 1}, 1}}},
};

HbStatus hb_mine_check_size(HbContext *context, uint64_t width, uint64_t height) {
    HB_ASSERT(width > 0 && height > 0);
    /* However high the cell limit is raised, positions and printed text must fit 32 bits. */
    const int64_t most = hb_min(context->host->cell_limit, 500000000);
    if (width <= (uint64_t)most / height) return HB_OK;
    return HB_FAIL_LIMIT(context,
                         "a field of %" PRIu64 " by %" PRIu64 " tiles, walls and padding included,"
                         " is over the limit of %" PRId64 " cells (see hex_limit)",
                         width, height, most);
}

HbStatus hb_mine_fill(HbContext *context, uint64_t width, uint64_t height, HbMineTile tile,
                      HbMinefield *field) {
    HB_TRY(hb_mine_check_size(context, width, height));
    *field = (HbMinefield){(int32_t)width, (int32_t)height, HB_MINE_NOWHERE, NULL};
    HB_TRY(hb_resize(context, &field->tiles, width * height, 1));
    memset(field->tiles, (int)tile, (size_t)(width * height));
    return hb_tick(context, hb_mine_area(field));
}

/* The position of the first R from `start` on, or HB_MINE_NOWHERE. */
static int32_t next_robot(const HbMinefield *field, int32_t start) {
    const char *robot =
        memchr(field->tiles + start, HB_MINE_ROBOT, (size_t)(hb_mine_area(field) - start));
    return robot ? (int32_t)(robot - field->tiles) : HB_MINE_NOWHERE;
}

HbStatus hb_mine_find_entrance(HbContext *context, HbMinefield *field) {
    const int32_t first = next_robot(field, 0);
    if (first == HB_MINE_NOWHERE)
        return HB_FAIL(context, "field must have exactly one R (the robot), got none");
    const int32_t second = next_robot(field, first + 1);
    if (second != HB_MINE_NOWHERE)
        return HB_FAIL(context,
                       "field must have exactly one R (the robot), got one at x %" PRId32
                       ", y %" PRId32 " and another at x %" PRId32 ", y %" PRId32,
                       first % field->width, first / field->width, second % field->width,
                       second / field->width);
    field->entrance = first;
    return HB_OK;
}

HbStatus hb_mine_new(HbContext *context, int64_t width, int64_t height, HbMinefield *field) {
    HB_TRY(hb_mine_fill(context, (uint64_t)width + 2, (uint64_t)height + 2, HB_MINE_WALL, field));
    for (int64_t y = 1; y <= height; y++) {
        memset(&field->tiles[y * field->width + 1], HB_MINE_SAFE, (size_t)width);
        HB_TRY(hb_tick(context, width));
    }
    field->entrance = (int32_t)height * field->width;
    field->tiles[field->entrance] = HB_MINE_ROBOT;
    field->tiles[2 * field->width - 1] = HB_MINE_EXIT;
    return HB_OK;
}
