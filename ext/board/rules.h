/* The keys of a board that say how a unit moves. */
#ifndef HB_BOARD_RULES_H
#define HB_BOARD_RULES_H

#include "board/board.h"
#include "core/search/rules/rules.h"

/* How a function differs from a route for one unit. These can be combined. */
typedef uint32_t HbSearchTraits;
enum {
    HB_PLAIN_ROUTE = 0,
    HB_IS_REACH = 1,      /* it takes `toward`, and needs only the links that it comes to */
    HB_HAS_FACING = 2,    /* it takes `pivot` and `reverse`, and refuses strides */
    HB_HAS_MANY_UNITS = 4 /* it refuses `no_stop` and `footprint` */
};

/* From argument `index`: a board, or else `blocked`, `walls`, `costs` and `exits` as arguments of
 * their own, which stand for a board with those keys. */
HbStatus hb_board_rules(HbCall *call, int32_t index, HbSearchTraits traits, HbRules *rules);

#endif
