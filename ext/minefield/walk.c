#include "minefield/walk.h"

#include "core/base/short_text.h"
#include "core/base/utf8.h"
#include "minefield/text.h"

#include <inttypes.h>

const char *const hb_mine_meeting_names[] = {[HB_MEETS_OPEN] = "open",
                                             [HB_MEETS_WALL] = "wall",
                                             [HB_MEETS_MINE] = "mine",
                                             [HB_MEETS_HOLE] = "hole",
                                             [HB_MEETS_EXIT] = "exit"};

const char *const hb_mine_outcomes[] = {[HB_MEETS_OPEN] = "Robot is still in the field.",
                                        [HB_MEETS_WALL] = "Robot is still in the field.",
                                        [HB_MEETS_MINE] = "Robot exploded!",
                                        [HB_MEETS_HOLE] = "Robot fell into a hole!",
                                        [HB_MEETS_EXIT] = "Robot escaped!"};

static bool is_between_keys(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

/* NULL if the grid has no such key, in either case. */
static const HbMineMove *move_for_key(const HbMineGrid *grid, char key) {
    for (const HbMineMove *move = grid->moves; move < grid->moves + grid->move_count; move++)
        if (key == move->key || key == move->key - 'A' + 'a') return move;
    return NULL;
}

typedef struct MineKeys {
    size_t count;
    const HbMineMove *last;
} MineKeys;

static HbStatus check_mine_keys(HbContext *context, const HbMineGrid *grid, const char *argument,
                                const char *text, size_t size, MineKeys *keys) {
    *keys = (MineKeys){0};
    const size_t first = hb_bom_size(text, size);
    for (size_t i = first; i < size; i++) {
        HB_TRY(hb_tick(context, 1));
        if (is_between_keys(text[i])) continue;
        keys->count++;
        keys->last = move_for_key(grid, text[i]);
        if (!keys->last)
            return HB_FAIL(
                context, "unknown key %s at position %" PRIu64 " of %s; the %s grid's keys are %s",
                hb_mine_name_character(text + i, size - i).text, (uint64_t)(i - first) + 1,
                argument, hb_mine_grid_names[grid->kind], grid->key_list);
    }
    return HB_OK;
}

HbStatus hb_mine_read_move(HbContext *context, const HbMineGrid *grid, const char *text,
                           size_t size, const HbMineMove **move) {
    MineKeys keys;
    HB_TRY(check_mine_keys(context, grid, "move", text, size, &keys));
    if (keys.count != 1)
        return HB_FAIL(context, "move must be one key of %s, got %s", grid->key_list,
                       hb_quoted(text, size).text);
    *move = keys.last;
    return HB_OK;
}

HbStatus hb_mine_walk_start(HbContext *context, const HbMinefield *field, const HbMineGrid *grid,
                            const char *commands, size_t size, HbMineWalk *walk) {
    if (size == 0) commands = "";
    MineKeys keys;
    HB_TRY(check_mine_keys(context, grid, "commands", commands, size, &keys));
    *walk = (HbMineWalk){.context = context,
                         .field = *field,
                         .grid = grid,
                         .next = commands,
                         .end = commands + size,
                         .position = field->entrance};
    return HB_OK;
}

static HbMineMeeting meeting_with(HbMineTile tile) {
    switch (tile) {
    case HB_MINE_WALL:
        return HB_MEETS_WALL;
    case HB_MINE_MINE:
        return HB_MEETS_MINE;
    case HB_MINE_HOLE:
        return HB_MEETS_HOLE;
    case HB_MINE_EXIT:
        return HB_MEETS_EXIT;
    default:
        return HB_MEETS_OPEN;
    }
}

HbStatus hb_mine_walk_move(HbMineWalk *walk, const HbMineMove *move) {
    HB_ASSERT(!hb_mine_walk_ended(walk));
    const HbMinefield *field = &walk->field;
    const int32_t position = hb_mine_beside(field, walk->position, move);
    const HbMineTile tile =
        position == HB_MINE_NOWHERE ? HB_MINE_WALL : (HbMineTile)field->tiles[position];
    walk->steps++;
    if (tile == HB_MINE_UNKNOWN)
        return HB_FAIL(walk->context,
                       "step %" PRId64 " (%c) enters unknown ground '?' at x %" PRId32
                       ", y %" PRId32 "; lay the field with mine_lay first",
                       walk->steps, move->key, position % field->width, position / field->width);
    walk->key = move->key;
    walk->met = meeting_with(tile);
    if (walk->met != HB_MEETS_WALL) walk->position = position;
    return HB_OK;
}

HbStatus hb_mine_walk_step(HbMineWalk *walk) {
    while (!hb_mine_walk_ended(walk) && walk->next < walk->end) {
        HB_TRY(hb_tick(walk->context, 1));
        const HbMineMove *move = move_for_key(walk->grid, *walk->next++);
        if (move) return hb_mine_walk_move(walk, move);
    }
    return HB_DONE;
}

HbStatus hb_mine_walk_finish(HbMineWalk *walk) {
    HbStatus status = HB_OK;
    while (status == HB_OK)
        status = hb_mine_walk_step(walk);
    return status == HB_DONE ? HB_OK : status;
}

static HbStatus cover_ground(HbContext *context, const HbMinefield *field, HbMinefield *screen) {
    HB_TRY(hb_mine_fill(context, (uint64_t)field->width, (uint64_t)field->height, HB_MINE_UNKNOWN,
                        screen));
    for (int32_t position = 0; position < hb_mine_area(field); position++) {
        if (!hb_mine_is_ground(field->tiles[position]))
            screen->tiles[position] = field->tiles[position];
        HB_TRY(hb_tick(context, 1));
    }
    return HB_OK;
}

HbStatus hb_mine_walk_screen(HbMineWalk *walk, HbMinefield *screen) {
    HB_TRY(cover_ground(walk->context, &walk->field, screen));
    HbStatus status = HB_OK;
    while ((status = hb_mine_walk_step(walk)) == HB_OK)
        screen->tiles[walk->position] = walk->field.tiles[walk->position];
    if (status != HB_DONE) return status;
    screen->tiles[walk->field.entrance] = HB_MINE_EXIT;
    if (walk->met != HB_MEETS_MINE && walk->met != HB_MEETS_HOLE)
        screen->tiles[walk->position] = HB_MINE_ROBOT;
    return HB_OK;
}
