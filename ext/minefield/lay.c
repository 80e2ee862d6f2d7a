#include "minefield/lay.h"

#include "core/base/short_text.h"
#include "minefield/route.h"

#include <inttypes.h>

typedef struct MineCounts {
    int32_t ground, mines, holes;
} MineCounts;

static bool spells_difficulty(const char *text, size_t size, const char *word) {
    if (size != strlen(word)) return false;
    for (size_t i = 0; i < size; i++)
        if (text[i] != word[i] && text[i] != word[i] - 'a' + 'A') return false;
    return true;
}

bool hb_mine_named_difficulty(const char *text, size_t size, double *percentage) {
    static const struct {
        const char *name;
        double percentage;
    } levels[] = {{"easy", 10}, {"medium", 20}, {"hard", 30}};
    for (size_t i = 0; i < HB_COUNT_OF(levels); i++) {
        if (!spells_difficulty(text, size, levels[i].name)) continue;
        *percentage = levels[i].percentage;
        return true;
    }
    return false;
}

HbStatus hb_mine_check_percentage(HbContext *context, const char *argument, double percentage) {
    if (percentage == 0 || (percentage >= 1 && percentage <= 100)) return HB_OK;
    const bool fraction = percentage > 0 && percentage < 1;
    return HB_FAIL(context, "%s must be a percentage, 0 or from 1 to 100, got %s%s", argument,
                   hb_real_text(percentage).text,
                   fraction ? ", which looks like a fraction: write 25 for a quarter" : "");
}

/* That percentage of the tiles, with a half rounded up. Multiplying and then rounding goes wrong:
 * 4.1% of 1500 is 61.5, but comes to just under it in doubles. So this works out which percentage
 * would give exactly the half, and compares. That is one division, which rounds to the same double
 * as the 4.1 that the user wrote. */
static int32_t share_of_ground(int32_t ground, double percentage) {
    if (ground == 0) return 0;
    const int32_t below = (int32_t)(ground * percentage / 100);
    const double at_half = (100.0 * below + 50) / ground;
    return below + (percentage >= at_half);
}

/* Makes all ground safe, and counts it. */
static HbStatus sweep_ground(HbContext *context, HbMinefield *field, int32_t *ground) {
    for (int32_t position = 0; position < hb_mine_area(field); position++) {
        HB_TRY(hb_tick(context, 1));
        if (!hb_mine_is_ground(field->tiles[position])) continue;
        field->tiles[position] = HB_MINE_SAFE;
        ++*ground;
    }
    return HB_OK;
}

/* How many steps longer than a shortest route the safe route may be. */
static HbStatus count_spare_steps(const HbMineSurvey *exits, MineCounts counts, int32_t *spare) {
    if (!hb_mine_reached(exits, exits->field->entrance))
        return HB_FAIL(exits->context,
                       "field has no route from R to an exit (a space) on the %s grid, even with no"
                       " mines",
                       hb_mine_grid_names[exits->grid->kind]);
    const int32_t shortest = exits->reach[exits->field->entrance].steps - 1;
    *spare = counts.ground - shortest - counts.mines - counts.holes;
    if (*spare >= 0) return HB_OK;
    return HB_FAIL(exits->context,
                   "difficulty and holes ask for %" PRId32 " mines and %" PRId32
                   " holes, but only %" PRId32 " of the %" PRId32
                   " ground tiles fit beside a shortest route",
                   counts.mines, counts.holes, counts.ground - shortest, counts.ground);
}

/* Deals the mines and holes to the ground off the route, every arrangement as likely as any. */
static HbStatus scatter_mines(HbContext *context, HbMinefield *field, const bool *on_route,
                              MineCounts left, HbMineDice *dice) {
    for (int32_t position = 0; position < hb_mine_area(field); position++) {
        left.ground -= on_route[position] && field->tiles[position] == HB_MINE_SAFE;
        HB_TRY(hb_tick(context, 1));
    }
    for (int32_t position = 0; left.ground > 0; position++) {
        HB_TRY(hb_tick(context, 1));
        if (on_route[position] || field->tiles[position] != HB_MINE_SAFE) continue;
        const int32_t roll = hb_mine_roll(dice, left.ground--);
        if (roll < left.mines) {
            field->tiles[position] = HB_MINE_MINE;
            left.mines--;
        } else if (roll < left.mines + left.holes) {
            field->tiles[position] = HB_MINE_HOLE;
            left.holes--;
        }
    }
    return HB_OK;
}

HbStatus hb_mine_lay(HbContext *context, HbMinefield *field, const HbMineGrid *grid,
                     HbMineLaying laying) {
    HB_ASSERT(laying.mines >= 0 && laying.mines <= 100 && laying.holes >= 0 && laying.holes <= 100);
    MineCounts counts = {0};
    HB_TRY(sweep_ground(context, field, &counts.ground));
    counts.mines = share_of_ground(counts.ground, laying.mines);
    counts.holes = share_of_ground(counts.ground, laying.holes);

    HbMineSurvey exits;
    int32_t spare = 0;
    HB_TRY(hb_mine_survey_open(context, field, grid, &exits));
    HB_TRY(hb_mine_survey_from_exits(&exits));
    HB_TRY(count_spare_steps(&exits, counts, &spare));

    HbMineDice dice = hb_mine_dice(laying.seed);
    bool *on_route = NULL;
    HB_TRY(HB_NEW(context, on_route, (uint64_t)hb_mine_area(field)));
    HB_TRY(hb_mine_draw_route(&exits, spare, &dice, on_route));
    return scatter_mines(context, field, on_route, counts, &dice);
}
