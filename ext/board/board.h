/* A board as an argument: the BLOB of hex_board, or a JSON object with the same keys.
 *
 * A parameter declared HB_BOARD takes only a board. One declared HB_NEARBY with `.or_board` takes a
 * board too, and then the arguments after it must be left out or NULL. Either way the argument's
 * `is_board` says so, and these functions read the keys that concern the caller. They open only
 * those keys' tables, check the rules between those keys, and take an argument that was left out
 * for an empty board. What they give lasts while `run` does. */
#ifndef HB_BOARD_BOARD_H
#define HB_BOARD_BOARD_H

#include "bind/call/call.h"
#include "core/search/rules/rules.h"

/* Keys that only some searches use. */
typedef enum HbRuleKeys {
    HB_COMMON_KEYS = 0,
    HB_TOWARD_KEY = 1,
    HB_PIVOT_KEY = 2
} HbRuleKeys;

HbStatus hb_board_rules(HbCall *call, int32_t index, HbRuleKeys keys, HbRules *rules);

typedef struct HbSightKeys {
    HbSource *opaque, *walls, *heights; /* each may be NULL */
    double eye, target;
    HbWrap wrap;
} HbSightKeys;

HbStatus hb_board_sight(HbCall *call, int32_t index, HbSightKeys *sight);

HbStatus hb_board_walls(HbCall *call, int32_t index, HbSource **walls);
HbStatus hb_board_wrap(HbCall *call, int32_t index, HbWrap *wrap);

#endif
