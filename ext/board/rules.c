#include "board/rules.h"

#include "bind/arguments/source.h"
#include "board/curve.h"

static HbStatus read_board_overspend(const HbOpenBoard *board, HbOverspend *overspend) {
    static const HbParam truth = HB_BOOLEAN("overspend");
    HbContext *context = &board->call->context;
    HbArg value = board->values.of[HB_BOARD_OVERSPEND];
    *overspend = HB_OVERSPEND_FIRST;
    if (hb_keyword_index(value.field, (const char *[]){"first", NULL}) == 0) return HB_OK;
    if (hb_check_option(context, &truth, &value) != HB_OK)
        return hb_refuse_option(context, &truth, "true, false or 'first'", value);
    *overspend = value.integer ? HB_OVERSPEND_ALWAYS : HB_OVERSPEND_NEVER;
    return HB_OK;
}

static HbStatus read_board_turns(const HbOpenBoard *board, HbRules *rules) {
    HB_TRY(hb_board_real(board, HB_BOARD_PER_TURN, &rules->per_turn));
    HB_TRY(hb_board_real(board, HB_BOARD_SPENT, &rules->spent));
    HB_TRY(read_board_overspend(board, &rules->overspend));
    if (rules->overspend == HB_OVERSPEND_NEVER || rules->per_turn > 0) return HB_OK;
    return hb_refuse_key_pair(board, HB_BOARD_OVERSPEND, "needs", HB_BOARD_PER_TURN);
}

static HbStatus read_board_curve(const HbOpenBoard *board, HbBoardKey key, HbCurve *curve) {
    HB_TRY(hb_read_curve(board->call, &hb_board_keys.keys[key], board->values.of[key], curve));
    if (curve->count == 0 || hb_board_has(board, HB_BOARD_HEIGHTS)) return HB_OK;
    return hb_refuse_key_pair(board, key, "needs", HB_BOARD_HEIGHTS);
}

/* Leaves the rules without a footprint if it is just the unit's own cell. */
static HbStatus read_board_footprint(const HbOpenBoard *board, HbRules *rules) {
    HbContext *context = &board->call->context;
    HbSource *source = NULL;
    HB_TRY(hb_board_source(board, HB_BOARD_FOOTPRINT, &source));
    if (!source) return HB_OK;
    HbView view = hb_view(context, source);
    bool has_own_cell = false;
    HB_TRY(hb_view_get(&view, (HbCell){0, 0}, 0, &has_own_cell, NULL));
    if (!has_own_cell)
        return HB_FAIL(context, "footprint must include (0, 0): its cells are offsets from the "
                                "unit's own, such as [[0,0],[1,0]]");
    if (source->packed.count > 1) rules->footprint = &source->packed;
    return HB_OK;
}

static HbStatus read_board_directions(const HbOpenBoard *board, HbRules *rules) {
    int64_t directions = 0;
    const HbStatus status = hb_board_integer(board, HB_BOARD_DIRECTIONS, &directions);
    rules->directions = (int32_t)directions;
    if (status == HB_OK && (directions == 6 || directions == 12 || directions == 24)) return HB_OK;
    return hb_refuse_option(&board->call->context, &hb_board_keys.keys[HB_BOARD_DIRECTIONS],
                            "6, 12 or 24", board->values.of[HB_BOARD_DIRECTIONS]);
}

static HbStatus read_board_links(const HbOpenBoard *board, HbSearchTraits traits, HbRules *rules) {
    if (!hb_board_has(board, HB_BOARD_LINKS)) return HB_OK;
    HB_TRY(hb_check_list_or_name(board, HB_BOARD_LINKS));
    if (traits & HB_IS_REACH && !rules->toward)
        HB_TRY(hb_board_link_reader(board, &rules->link_reader));
    if (rules->link_reader) return HB_OK;
    HbCollected links;
    HB_TRY(hb_open_links(board->call, &hb_board_keys.keys[HB_BOARD_LINKS],
                         board->values.of[HB_BOARD_LINKS].field, &links));
    rules->links = links.links;
    rules->link_count = links.link_count;
    rules->link_ends = links.link_ends;
    return HB_OK;
}

/* The rule that a key which is given brings into use, or 0. A key that is not named here is a rule
 * that only the general engine serves, so none can be ignored by mistake. */
static HbRuleMask rule_of_key(HbBoardKey key, const HbRules *rules) {
    switch (key) {
    case HB_BOARD_BLOCKED:
        return HB_RULE_BLOCKED;
    case HB_BOARD_WALLS:
        return HB_RULE_WALLS;
    case HB_BOARD_COSTS:
        return HB_RULE_COSTS;
    case HB_BOARD_EXITS:
        return HB_RULE_EXITS;
    case HB_BOARD_STOPS:
        return HB_RULE_STOPS;
    case HB_BOARD_SPENT:
        return HB_RULE_SPENT;
    case HB_BOARD_EXTRA:
        return HB_RULE_EXTRA;
    case HB_BOARD_LINKS:
        return HB_RULE_LINKS;
    case HB_BOARD_PER_TURN:
        return HB_RULE_TURNS;
    case HB_BOARD_WRAP_COLS:
    case HB_BOARD_WRAP_ROWS:
    case HB_BOARD_WRAP_RADIUS:
        return HB_RULE_WRAP;
    case HB_BOARD_NO_STOP:
        return HB_RULE_NO_STOP;
    case HB_BOARD_TOWARD:
        return rules->toward ? HB_RULE_TOWARD : 0;
    case HB_BOARD_DIRECTIONS:
        return rules->directions > HB_DIRS ? HB_RULE_OTHER : 0;
    case HB_BOARD_FOOTPRINT:
        return rules->footprint ? HB_RULE_OTHER : 0;
    /* These only qualify another key, or facing, which no fast engine has. */
    case HB_BOARD_HEIGHTS:
    case HB_BOARD_OVERSPEND:
    case HB_BOARD_LEAST_COST:
    case HB_BOARD_LAYOUT:
    case HB_BOARD_ROAD_COST:
    case HB_BOARD_PIVOT:
    case HB_BOARD_REVERSE:
    /* These are for sight. */
    case HB_BOARD_OPAQUE:
    case HB_BOARD_EYE:
    case HB_BOARD_TARGET:
    case HB_BOARD_GROUND:
    case HB_BOARD_EARTH:
    case HB_BOARD_COVER:
    case HB_BOARD_WALL_HEIGHTS:
        return 0;
    default:
        return HB_RULE_OTHER;
    }
}

static bool uses_key(const HbOpenBoard *board, const HbRules *rules, HbBoardKey key) {
    return hb_board_has(board, key) && rule_of_key(key, rules);
}

static HbStatus check_rule_mix(const HbOpenBoard *board, HbSearchTraits traits,
                               const HbRules *rules) {
    static const HbBoardKey clashes[][2] = {
        {HB_BOARD_TOWARD, HB_BOARD_PER_TURN},     {HB_BOARD_TOWARD, HB_BOARD_SPENT},
        {HB_BOARD_TOWARD, HB_BOARD_NO_STOP},      {HB_BOARD_TOWARD, HB_BOARD_FOOTPRINT},
        {HB_BOARD_DIRECTIONS, HB_BOARD_PER_TURN}, {HB_BOARD_DIRECTIONS, HB_BOARD_STOPS},
        {HB_BOARD_DIRECTIONS, HB_BOARD_NO_STOP},  {HB_BOARD_DIRECTIONS, HB_BOARD_FOOTPRINT}};
    HbContext *context = &board->call->context;
    for (size_t i = 0; i < HB_COUNT_OF(clashes); i++)
        if (uses_key(board, rules, clashes[i][0]) && uses_key(board, rules, clashes[i][1]))
            return hb_refuse_key_pair(board, clashes[i][0],
                                      clashes[i][0] == HB_BOARD_TOWARD ? "cannot go with"
                                                                       : "above 6 cannot go with",
                                      clashes[i][1]);
    if (hb_board_has(board, HB_BOARD_ROADS) && !hb_board_has(board, HB_BOARD_ROAD_COST))
        return hb_refuse_key_pair(board, HB_BOARD_ROADS, "needs", HB_BOARD_ROAD_COST);
    if (traits & HB_HAS_FACING && rules->directions > HB_DIRS)
        return HB_FAIL(context, "directions must be 6 for a unit with facing");
    if (traits & HB_HAS_MANY_UNITS && (rules->footprint || hb_board_has(board, HB_BOARD_NO_STOP)))
        return HB_FAIL(context,
                       "%s is for one unit, in hex_reach, hex_path and their kin; set it to false "
                       "here",
                       rules->footprint ? "footprint" : "no_stop");
    return HB_OK;
}

static bool board_has_real_costs(const HbOpenBoard *board, const HbRules *rules) {
    static const HbBoardKey keys[] = {HB_BOARD_COSTS,    HB_BOARD_EXITS, HB_BOARD_LINKS,
                                      HB_BOARD_CLIMB,    HB_BOARD_PACE,  HB_BOARD_SPENT,
                                      HB_BOARD_PER_TURN, HB_BOARD_EXTRA, HB_BOARD_ROADS};
    for (size_t i = 0; i < HB_COUNT_OF(keys); i++)
        if (hb_board_has(board, keys[i])) return true;
    return rules->directions > HB_DIRS;
}

static HbStatus read_rule_numbers(const HbOpenBoard *board, HbSearchTraits traits, HbRules *rules) {
    HB_TRY(hb_read_board_wrap(board, &rules->wrap));
    HB_TRY(read_board_turns(board, rules));
    HB_TRY(read_board_directions(board, rules));
    HB_TRY(hb_board_real(board, HB_BOARD_LEAST_COST, &rules->least_cost));
    HB_TRY(hb_board_real(board, HB_BOARD_ROAD_COST, &rules->road_cost));
    HB_TRY(read_board_curve(board, HB_BOARD_CLIMB, &rules->climb));
    HB_TRY(read_board_curve(board, HB_BOARD_PACE, &rules->pace));
    int64_t toward = 0;
    if (traits & HB_HAS_FACING) {
        HB_TRY(hb_board_real(board, HB_BOARD_PIVOT, &rules->pivot));
        HB_TRY(hb_board_real(board, HB_BOARD_REVERSE, &rules->reverse));
    } else if (traits & HB_IS_REACH) {
        HB_TRY(hb_board_integer(board, HB_BOARD_TOWARD, &toward));
    }
    rules->toward = toward;
    return HB_OK;
}

static HbStatus read_rule_sources(const HbOpenBoard *board, HbRules *rules) {
    if (rules->climb.count || rules->pace.count)
        HB_TRY(hb_board_source(board, HB_BOARD_HEIGHTS, &rules->heights));
    HB_TRY(hb_board_source(board, HB_BOARD_BLOCKED, &rules->blocked));
    HB_TRY(hb_board_source(board, HB_BOARD_WALLS, &rules->walls));
    HB_TRY(hb_board_source(board, HB_BOARD_COSTS, &rules->costs));
    const HbField least = board->values.of[HB_BOARD_FOUND_LEAST].field;
    if (rules->costs && least.type == HB_FIELD_REAL) {
        rules->costs->knows_least = true;
        rules->costs->least = least.real;
    }
    HB_TRY(hb_board_source(board, HB_BOARD_EXITS, &rules->exits));
    HB_TRY(hb_board_source(board, HB_BOARD_STOPS, &rules->stops));
    HB_TRY(hb_board_source(board, HB_BOARD_EXTRA, &rules->extra));
    HB_TRY(hb_board_source(board, HB_BOARD_ROADS, &rules->roads));
    return hb_board_source(board, HB_BOARD_NO_STOP, &rules->no_stop);
}

static HbRules rules_of_arguments(const HbArg *args) {
    static const HbBoardKey keys[] = {HB_BOARD_BLOCKED, HB_BOARD_WALLS, HB_BOARD_COSTS,
                                      HB_BOARD_EXITS};
    HbRules rules = {.blocked = args[0].source,
                     .walls = args[1].source,
                     .costs = args[2].source,
                     .exits = args[3].source,
                     .has_real_costs = args[2].source || args[3].source};
    for (size_t i = 0; i < HB_COUNT_OF(keys); i++)
        if (args[i].source) rules.in_use |= rule_of_key(keys[i], &rules);
    return rules;
}

HbStatus hb_board_rules(HbCall *call, int32_t index, HbSearchTraits traits, HbRules *rules) {
    if (!call->args[index].is_board && call->function->params[index].or_board) {
        *rules = rules_of_arguments(call->args + index);
        return HB_OK;
    }
    HbOpenBoard board;
    HB_TRY(hb_open_board_arg(call, index, &board));
    *rules = (HbRules){0};
    HB_TRY(read_rule_numbers(&board, traits, rules));
    HB_TRY(read_board_footprint(&board, rules));
    HB_TRY(check_rule_mix(&board, traits, rules));
    for (HbBoardKey key = 0; key < HB_BOARD_KEY_COUNT; key++)
        if (hb_board_has(&board, key)) rules->in_use |= rule_of_key(key, rules);
    rules->has_real_costs = board_has_real_costs(&board, rules);
    HB_TRY(read_rule_sources(&board, rules));
    return read_board_links(&board, traits, rules);
}
