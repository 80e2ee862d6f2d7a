/* What the functions that search share: their board, and the columns `cost` and `dir`. */
#ifndef HB_FUNCTIONS_SEARCH_CALL_H
#define HB_FUNCTIONS_SEARCH_CALL_H

#include "board/rules.h"
#include "core/search/search.h"

/* A board, or else four of its keys as arguments of their own. */
#define HB_BOARD_OR_KEYS                                                                           \
    HB_NEARBY("blocked", HB_SET, .optional = true, .cells_only = true, .or_board = true),          \
        HB_NEARBY("walls", HB_EDGES, .optional = true),                                            \
        HB_NEARBY("costs", HB_MAP, .optional = true, .column = "cost"),                            \
        HB_NEARBY("exits", HB_EXITS, .optional = true)

/* Opens what HB_BOARD or HB_BOARD_OR_KEYS gives, from argument `first`. It lasts while `run` does.
 */
static inline HbStatus hb_arg_board(HbCall *call, int32_t first, HbSearchTraits traits,
                                    HbBoard *board) {
    HbRules rules;
    HB_TRY(hb_board_rules(call, first, traits, &rules));
    return hb_open_board(board, &call->context, &rules);
}

/* The cell that arguments `first` and `first + 1` give, brought into the board's world. */
static inline HbStatus hb_arg_world_cell(HbCall *call, int32_t first, const HbBoard *board,
                                         HbCell *cell) {
    *cell = hb_arg_cell(call, first);
    return hb_bring_into_world(&call->context, &board->rules.wrap, cell);
}

/* `cost` has no declared type, since it is an INTEGER or a REAL as the arguments decide. */
static inline HbField hb_cost_field(bool is_real, double cost) {
    return is_real ? hb_real_field(cost) : hb_integer_field((int64_t)cost);
}

static inline HbField hb_dir_field(int32_t dir) {
    return dir == HB_NO_DIR ? hb_null_field() : hb_integer_field(dir);
}

static inline void hb_fill_cell_fields(HbField *fields, HbCell cell) {
    fields[0] = hb_integer_field(cell.q);
    fields[1] = hb_integer_field(cell.r);
}

#endif
