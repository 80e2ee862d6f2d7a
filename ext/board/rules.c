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

static HbStatus read_board_turns(const HbOpenBoard *board, HbRuleKeys keys, HbRules *rules) {
    HB_TRY(hb_board_real(board, HB_BOARD_PER_TURN, &rules->per_turn));
    HB_TRY(hb_board_real(board, HB_BOARD_SPENT, &rules->spent));
    HB_TRY(read_board_overspend(board, &rules->overspend));
    if (rules->overspend != HB_OVERSPEND_NEVER && !hb_board_has(board, HB_BOARD_PER_TURN))
        return hb_refuse_key_pair(board, HB_BOARD_OVERSPEND, "needs", HB_BOARD_PER_TURN);
    if (keys & HB_PIVOT_KEY) HB_TRY(hb_board_real(board, HB_BOARD_PIVOT, &rules->pivot));
    int64_t toward = 0;
    if (keys & HB_TOWARD_KEY) HB_TRY(hb_board_integer(board, HB_BOARD_TOWARD, &toward));
    rules->toward = toward;
    const HbBoardKey clash =
        hb_board_has(board, HB_BOARD_PER_TURN) ? HB_BOARD_PER_TURN : HB_BOARD_SPENT;
    if (!toward || !hb_board_has(board, clash)) return HB_OK;
    return hb_refuse_key_pair(board, HB_BOARD_TOWARD, "cannot go with", clash);
}

static HbStatus read_board_curve(const HbOpenBoard *board, HbBoardKey key, HbCurve *curve) {
    HB_TRY(hb_read_curve(board->call, &hb_board_keys.keys[key], board->values.of[key], curve));
    if (curve->count == 0 || hb_board_has(board, HB_BOARD_HEIGHTS)) return HB_OK;
    return hb_refuse_key_pair(board, key, "needs", HB_BOARD_HEIGHTS);
}

static HbStatus read_board_links(const HbOpenBoard *board, HbRules *rules) {
    if (!hb_board_has(board, HB_BOARD_LINKS)) return HB_OK;
    HB_TRY(hb_check_list_or_name(board, HB_BOARD_LINKS));
    HbCollected links;
    HB_TRY(hb_open_links(board->call, &hb_board_keys.keys[HB_BOARD_LINKS],
                         board->values.of[HB_BOARD_LINKS].field, &links));
    rules->links = links.links;
    rules->link_count = links.link_count;
    rules->link_ends = links.link_ends;
    return HB_OK;
}

static bool board_has_real_costs(const HbOpenBoard *board) {
    static const HbBoardKey keys[] = {HB_BOARD_COSTS, HB_BOARD_EXITS, HB_BOARD_LINKS,
                                      HB_BOARD_CLIMB, HB_BOARD_PACE,  HB_BOARD_PER_TURN,
                                      HB_BOARD_SPENT};
    for (size_t i = 0; i < HB_COUNT_OF(keys); i++)
        if (hb_board_has(board, keys[i])) return true;
    return false;
}

HbStatus hb_board_rules(HbCall *call, int32_t index, HbRuleKeys keys, HbRules *rules) {
    HbOpenBoard board;
    HB_TRY(hb_open_board_arg(call, index, &board));
    *rules = (HbRules){.has_real_costs = board_has_real_costs(&board),
                       .has_least_cost = hb_board_has(&board, HB_BOARD_LEAST_COST) &&
                                         hb_board_has(&board, HB_BOARD_COSTS)};
    HB_TRY(hb_read_board_wrap(&board, &rules->wrap));
    HB_TRY(read_board_turns(&board, keys, rules));
    HB_TRY(hb_board_real(&board, HB_BOARD_LEAST_COST, &rules->least_cost));
    HB_TRY(read_board_curve(&board, HB_BOARD_CLIMB, &rules->climb));
    HB_TRY(read_board_curve(&board, HB_BOARD_PACE, &rules->pace));
    if (rules->climb.count || rules->pace.count)
        HB_TRY(hb_board_source(&board, HB_BOARD_HEIGHTS, &rules->heights));
    HB_TRY(hb_board_source(&board, HB_BOARD_BLOCKED, &rules->blocked));
    HB_TRY(hb_board_source(&board, HB_BOARD_WALLS, &rules->walls));
    HB_TRY(hb_board_source(&board, HB_BOARD_COSTS, &rules->costs));
    const HbField least = board.values.of[HB_BOARD_FOUND_LEAST].field;
    if (rules->costs && least.type == HB_FIELD_REAL) {
        rules->costs->knows_least = true;
        rules->costs->least = least.real;
    }
    HB_TRY(hb_board_source(&board, HB_BOARD_EXITS, &rules->exits));
    HB_TRY(hb_board_source(&board, HB_BOARD_STOPS, &rules->stops));
    return read_board_links(&board, rules);
}
