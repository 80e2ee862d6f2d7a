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
#include "minefield/route.h"

enum {
    ROUTE_WAYPOINTS = 2,
    ROUTE_STEPS_PER_SWERVE = 5
};

typedef struct MineRoute {
    HbMineDice *dice;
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
static int32_t choose_by_ways(const HbMineSurvey *survey, MineChoices choices, HbMineDice *dice) {
    uint32_t exponent = 0;
    for (int32_t i = 0; i < choices.count; i++)
        exponent = (uint32_t)hb_max(exponent, survey->reach[choices.positions[i]].ways.exponent);
    int32_t chosen = choices.positions[0];
    int32_t total = 0;
    for (int32_t i = 0; i < choices.count; i++) {
        const int32_t ways =
            (int32_t)hb_mine_ways_at(survey->reach[choices.positions[i]].ways, exponent);
        total += ways;
        if (ways > 0 && hb_mine_roll(dice, total) < ways) chosen = choices.positions[i];
    }
    return chosen;
}

static int32_t next_on_route(MineRoute *route, const HbMineSurvey *survey, int32_t position,
                             int32_t behind) {
    if (hb_mine_roll(route->dice, ROUTE_STEPS_PER_SWERVE) == 0) {
        const MineChoices swerves = route_choices(survey, position, behind, 0, route->spare - 1);
        if (swerves.count > 0) return swerves.positions[hb_mine_roll(route->dice, swerves.count)];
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
        if (detour > route->spare || hb_mine_roll(route->dice, ++candidates) != 0) continue;
        *waypoint = position;
        chosen_detour = detour;
    }
    route->spare -= chosen_detour;
    return HB_OK;
}

HbStatus hb_mine_draw_route(const HbMineSurvey *exits, int32_t spare, HbMineDice *dice,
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
