#include "functions/search_call.h"

HbStatus hb_arg_board(HbCall *call, int32_t first, HbRuleKeys keys, HbBoard **board) {
    const HbArg *args = call->args + first;
    HbRules rules = {0};
    if (args->is_board || call->function->params[first].type == HB_PARAM_BOARD)
        HB_TRY(hb_board_rules(call, first, keys, &rules));
    else
        rules = (HbRules){.blocked = args[0].source,
                          .walls = args[1].source,
                          .costs = args[2].source,
                          .exits = args[3].source,
                          .has_real_costs = args[2].source || args[3].source};
    HB_TRY(HB_NEW(&call->context, *board, 1));
    return hb_open_board(*board, &call->context, &rules);
}
