/* The keys of a board that say how a unit moves. */
#ifndef HB_BOARD_RULES_H
#define HB_BOARD_RULES_H

#include "board/board.h"
#include "core/search/rules/rules.h"

/* Keys that only some searches use. */
typedef enum HbRuleKeys {
    HB_COMMON_KEYS = 0,
    HB_TOWARD_KEY = 1,
    HB_PIVOT_KEY = 2
} HbRuleKeys;

HbStatus hb_board_rules(HbCall *call, int32_t index, HbRuleKeys keys, HbRules *rules);

#endif
