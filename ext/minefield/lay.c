#include "minefield/lay.h"

#include "core/base/short_text.h"
#include "core/grid/random.h"
#include "minefield/survey.h"

#include <inttypes.h>

/* Dice ----------------------------------------------------------------------------------------- */

/* Seeded, and the same on every platform. */
typedef struct MineDice {
    uint64_t stream, rolls;
} MineDice;

static MineDice mine_dice(int64_t seed) {
    return (MineDice){hb_mix((uint64_t)seed), 0};
}

/* From 0 to `sides` - 1. */
static int32_t mine_roll(MineDice *dice, int32_t sides) {
    HB_ASSERT(sides > 0);
    return (int32_t)(hb_stream_item(dice->stream, ++dice->rolls) % (uint64_t)sides);
}

/* The safe route ------------------------------------------------------------------------------- */

/* The route runs by way of a few random waypoints, which spread it over the whole field, and each
 * leg swerves now and then.
 *
 *         . . 1 o o . . . o exit
 *         . o . . o . . o .
 *         R o . . o o 2 o .
 *
 * A survey gives every tile's steps to a leg's end, so what a waypoint or a swerve adds to the
 * route is known before it is chosen. It is paid for out of the spare steps. So nothing is ever
 * tried again, and with none to spare the route is a random shortest one. */

enum {
    ROUTE_WAYPOINTS = 2,
    ROUTE_STEPS_PER_SWERVE = 5
};

typedef struct MineRoute {
    MineDice *dice;
    int32_t spare;
    bool *on_route;
} MineRoute;

typedef struct MineChoices {
    int32_t count;
    int32_t positions[HB_MINE_MAX_MOVES];
} MineChoices;

/* The positions beside `position`, other than `behind`, whose steps in the survey exceed its own by
 * `least` to `most`. */
static MineChoices route_choices(const HbMineSurvey *survey, int32_t position, int32_t behind,
                                 int32_t least, int32_t most) {
    MineChoices choices = {0};
    for (int32_t move = 0; move < survey->grid->move_count; move++) {
        const int32_t next = hb_mine_beside(survey->field, position, &survey->grid->moves[move]);
        if (next == behind || !hb_mine_reached(survey, next)) continue;
        const int32_t rise = survey->reach[next].steps - survey->reach[position].steps;
        if (rise >= least && rise <= most) choices.positions[choices.count++] = next;
    }
    return choices;
}

/* Weighing each choice by the routes through it makes all shortest routes about equally likely.
 * Even odds would run into the nearest wall and then follow it. */
static int32_t choose_by_ways(const HbMineSurvey *survey, MineChoices choices, MineDice *dice) {
    uint32_t exponent = 0;
    for (int32_t i = 0; i < choices.count; i++)
        exponent = (uint32_t)hb_max(exponent, survey->reach[choices.positions[i]].ways.exponent);
    int32_t chosen = choices.positions[0];
    int32_t total = 0;
    for (int32_t i = 0; i < choices.count; i++) {
        const int32_t ways =
            (int32_t)hb_mine_ways_at(survey->reach[choices.positions[i]].ways, exponent);
        total += ways;
        if (ways > 0 && mine_roll(dice, total) < ways) chosen = choices.positions[i];
    }
    return chosen;
}

static int32_t next_on_route(MineRoute *route, const HbMineSurvey *survey, int32_t position,
                             int32_t behind) {
    if (mine_roll(route->dice, ROUTE_STEPS_PER_SWERVE) == 0) {
        const MineChoices swerves = route_choices(survey, position, behind, 0, route->spare - 1);
        if (swerves.count > 0) return swerves.positions[mine_roll(route->dice, swerves.count)];
    }
    const MineChoices nearer = route_choices(survey, position, behind, -1, -1);
    return nearer.count > 0 ? choose_by_ways(survey, nearer, route->dice) : behind;
}

/* From `position` to where the survey started. */
static HbStatus draw_route_leg(MineRoute *route, const HbMineSurvey *survey, int32_t position) {
    int32_t behind = HB_MINE_NOWHERE;
    route->on_route[position] = true;
    while (survey->reach[position].steps > 0) {
        const int32_t next = next_on_route(route, survey, position, behind);
        route->spare -= survey->reach[next].steps - survey->reach[position].steps + 1;
        route->on_route[next] = true;
        behind = position;
        position = next;
        HB_TRY(hb_tick(survey->context, 1));
    }
    return HB_OK;
}

/* Any position that the spare steps allow a visit to, on the way out from where `here` started. */
static HbStatus choose_waypoint(MineRoute *route, const HbMineSurvey *here,
                                const HbMineSurvey *exits, int32_t *waypoint) {
    const int32_t direct = exits->reach[here->positions[0]].steps;
    int32_t candidates = 0;
    int32_t chosen_detour = 0;
    for (int32_t position = 0; position < hb_mine_area(here->field); position++) {
        HB_TRY(hb_tick(here->context, 1));
        if (!hb_mine_reached(here, position)) continue;
        const int32_t detour = here->reach[position].steps + exits->reach[position].steps - direct;
        if (detour > route->spare || mine_roll(route->dice, ++candidates) != 0) continue;
        *waypoint = position;
        chosen_detour = detour;
    }
    route->spare -= chosen_detour;
    return HB_OK;
}

/* `exits` is a survey from the exits that reached the entrance. The route is at most `spare` steps
 * longer than a shortest one. Sets `on_route` at each of its positions. */
static HbStatus draw_safe_route(const HbMineSurvey *exits, int32_t spare, MineDice *dice,
                                bool *on_route) {
    HB_ASSERT(spare >= 0 && hb_mine_reached(exits, exits->field->entrance));
    MineRoute route = {dice, spare, on_route};
    HbMineSurvey here;
    HB_TRY(hb_mine_survey_open(exits->context, exits->field, exits->grid, &here));
    int32_t position = exits->field->entrance;
    for (int32_t leg = 0; leg < ROUTE_WAYPOINTS; leg++) {
        HB_TRY(hb_mine_survey_from(&here, position));
        HB_TRY(choose_waypoint(&route, &here, exits, &position));
        HB_TRY(draw_route_leg(&route, &here, position));
    }
    return draw_route_leg(&route, exits, position);
}

/* Mines and holes ------------------------------------------------------------------------------ */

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
                              MineCounts left, MineDice *dice) {
    for (int32_t position = 0; position < hb_mine_area(field); position++) {
        left.ground -= on_route[position] && field->tiles[position] == HB_MINE_SAFE;
        HB_TRY(hb_tick(context, 1));
    }
    for (int32_t position = 0; left.ground > 0; position++) {
        HB_TRY(hb_tick(context, 1));
        if (on_route[position] || field->tiles[position] != HB_MINE_SAFE) continue;
        const int32_t roll = mine_roll(dice, left.ground--);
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

    MineDice dice = mine_dice(laying.seed);
    bool *on_route = NULL;
    HB_TRY(HB_NEW(context, on_route, (uint64_t)hb_mine_area(field)));
    HB_TRY(draw_safe_route(&exits, spare, &dice, on_route));
    return scatter_mines(context, field, on_route, counts, &dice);
}
