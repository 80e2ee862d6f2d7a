#include "board/board.h"

#include "bind/arguments/source.h"
#include "board/curve.h"
#include "board/keys.h"

#include <inttypes.h>

typedef struct OpenBoard {
    HbCall *call;
    HbBoardValues values;
} OpenBoard;

static HbStatus open_board(HbCall *call, int32_t index, OpenBoard *board) {
    board->call = call;
    if (call->args[index].given) {
        HB_ASSERT(call->args[index].is_board);
        return hb_read_board_values(call, call->args[index].field, &board->values);
    }
    board->values = (HbBoardValues){0};
    return HB_OK;
}

static bool board_has(const OpenBoard *board, HbBoardKey key) {
    return board->values.of[key].given;
}

static HbStatus board_number(const OpenBoard *board, HbBoardKey key, HbArg *value) {
    *value = board->values.of[key];
    return hb_check_option(&board->call->context, &hb_board_keys.keys[key], value);
}

static HbStatus board_real(const OpenBoard *board, HbBoardKey key, double *real) {
    HbArg value;
    HB_TRY(board_number(board, key, &value));
    *real = value.real;
    return HB_OK;
}

static HbStatus board_integer(const OpenBoard *board, HbBoardKey key, int64_t *integer) {
    HbArg value;
    HB_TRY(board_number(board, key, &value));
    *integer = value.integer;
    return HB_OK;
}

/* JSON's true or {} would otherwise be taken for a table's name. */
static HbStatus check_list_or_name(const OpenBoard *board, HbBoardKey key) {
    const HbArg value = board->values.of[key];
    if (!value.is_json || value.field.bytes[0] == '[') return HB_OK;
    return hb_refuse_option(&board->call->context, &hb_board_keys.keys[key],
                            "a table's name or a JSON list", value);
}

static HbStatus board_source(const OpenBoard *board, HbBoardKey key, HbSource **source) {
    *source = NULL;
    if (!board_has(board, key)) return HB_OK;
    HB_TRY(check_list_or_name(board, key));
    const HbField field = board->values.of[key].field;
    HbSource *room = NULL;
    if (field.type == HB_FIELD_BLOB) HB_TRY(HB_NEW(&board->call->context, room, 1));
    return hb_open_source(board->call, &hb_board_keys.keys[key], field, room, source);
}

static HbStatus refuse_key_pair(const OpenBoard *board, HbBoardKey key, const char *relation,
                                HbBoardKey other) {
    return HB_FAIL(&board->call->context, "%s %s %s", hb_board_keys.keys[key].name, relation,
                   hb_board_keys.keys[other].name);
}

static HbStatus read_board_wrap(const OpenBoard *board, HbWrap *wrap) {
    int64_t layout = 0;
    HB_TRY(board_integer(board, HB_BOARD_WRAP_COLS, &wrap->cols));
    HB_TRY(board_integer(board, HB_BOARD_WRAP_ROWS, &wrap->rows));
    HB_TRY(board_integer(board, HB_BOARD_WRAP_RADIUS, &wrap->radius));
    HB_TRY(board_integer(board, HB_BOARD_LAYOUT, &layout));
    wrap->layout = (HbLayout)layout;
    if (wrap->radius && (wrap->cols || wrap->rows))
        return HB_FAIL(&board->call->context,
                       "wrap_radius cannot go with %s: the world is either a disk or a rectangle",
                       wrap->cols ? "wrap_cols" : "wrap_rows");
    const bool shifts_rows = wrap->layout == HB_ODD_R || wrap->layout == HB_EVEN_R;
    const int64_t shifted = shifts_rows ? wrap->rows : wrap->cols;
    if (shifted % 2 == 0) return HB_OK;
    return HB_FAIL(&board->call->context, "%s must be even in the layout %s, got %" PRId64,
                   shifts_rows ? "wrap_rows" : "wrap_cols", hb_layout_names[wrap->layout], shifted);
}

static HbStatus read_board_overspend(const OpenBoard *board, HbOverspend *overspend) {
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

static HbStatus read_board_turns(const OpenBoard *board, HbRuleKeys keys, HbRules *rules) {
    HB_TRY(board_real(board, HB_BOARD_PER_TURN, &rules->per_turn));
    HB_TRY(board_real(board, HB_BOARD_SPENT, &rules->spent));
    HB_TRY(read_board_overspend(board, &rules->overspend));
    if (rules->overspend != HB_OVERSPEND_NEVER && !board_has(board, HB_BOARD_PER_TURN))
        return refuse_key_pair(board, HB_BOARD_OVERSPEND, "needs", HB_BOARD_PER_TURN);
    if (keys & HB_PIVOT_KEY) HB_TRY(board_real(board, HB_BOARD_PIVOT, &rules->pivot));
    int64_t toward = 0;
    if (keys & HB_TOWARD_KEY) HB_TRY(board_integer(board, HB_BOARD_TOWARD, &toward));
    rules->toward = toward;
    const HbBoardKey clash =
        board_has(board, HB_BOARD_PER_TURN) ? HB_BOARD_PER_TURN : HB_BOARD_SPENT;
    if (!toward || !board_has(board, clash)) return HB_OK;
    return refuse_key_pair(board, HB_BOARD_TOWARD, "cannot go with", clash);
}

static HbStatus read_board_curve(const OpenBoard *board, HbBoardKey key, HbCurve *curve) {
    HB_TRY(hb_read_curve(board->call, &hb_board_keys.keys[key], board->values.of[key], curve));
    if (curve->count == 0 || board_has(board, HB_BOARD_HEIGHTS)) return HB_OK;
    return refuse_key_pair(board, key, "needs", HB_BOARD_HEIGHTS);
}

static HbStatus read_board_links(const OpenBoard *board, HbRules *rules) {
    if (!board_has(board, HB_BOARD_LINKS)) return HB_OK;
    HB_TRY(check_list_or_name(board, HB_BOARD_LINKS));
    HbCollected links;
    HB_TRY(hb_open_links(board->call, &hb_board_keys.keys[HB_BOARD_LINKS],
                         board->values.of[HB_BOARD_LINKS].field, &links));
    rules->links = links.links;
    rules->link_count = links.link_count;
    rules->link_ends = links.link_ends;
    return HB_OK;
}

static bool board_has_real_costs(const OpenBoard *board) {
    static const HbBoardKey keys[] = {HB_BOARD_COSTS, HB_BOARD_EXITS, HB_BOARD_LINKS,
                                      HB_BOARD_CLIMB, HB_BOARD_PACE,  HB_BOARD_PER_TURN,
                                      HB_BOARD_SPENT};
    for (size_t i = 0; i < HB_COUNT_OF(keys); i++)
        if (board_has(board, keys[i])) return true;
    return false;
}

HbStatus hb_board_rules(HbCall *call, int32_t index, HbRuleKeys keys, HbRules *rules) {
    OpenBoard board;
    HB_TRY(open_board(call, index, &board));
    *rules = (HbRules){.has_real_costs = board_has_real_costs(&board),
                       .has_least_cost = board_has(&board, HB_BOARD_LEAST_COST) &&
                                         board_has(&board, HB_BOARD_COSTS)};
    HB_TRY(read_board_wrap(&board, &rules->wrap));
    HB_TRY(read_board_turns(&board, keys, rules));
    HB_TRY(board_real(&board, HB_BOARD_LEAST_COST, &rules->least_cost));
    HB_TRY(read_board_curve(&board, HB_BOARD_CLIMB, &rules->climb));
    HB_TRY(read_board_curve(&board, HB_BOARD_PACE, &rules->pace));
    if (rules->climb.count || rules->pace.count)
        HB_TRY(board_source(&board, HB_BOARD_HEIGHTS, &rules->heights));
    HB_TRY(board_source(&board, HB_BOARD_BLOCKED, &rules->blocked));
    HB_TRY(board_source(&board, HB_BOARD_WALLS, &rules->walls));
    HB_TRY(board_source(&board, HB_BOARD_COSTS, &rules->costs));
    const HbField least = board.values.of[HB_BOARD_FOUND_LEAST].field;
    if (rules->costs && least.type == HB_FIELD_REAL) {
        rules->costs->knows_least = true;
        rules->costs->least = least.real;
    }
    HB_TRY(board_source(&board, HB_BOARD_EXITS, &rules->exits));
    HB_TRY(board_source(&board, HB_BOARD_STOPS, &rules->stops));
    return read_board_links(&board, rules);
}

HbStatus hb_board_sight(HbCall *call, int32_t index, HbSightKeys *sight) {
    OpenBoard board;
    HB_TRY(open_board(call, index, &board));
    HB_TRY(read_board_wrap(&board, &sight->wrap));
    HB_TRY(board_real(&board, HB_BOARD_EYE, &sight->eye));
    HB_TRY(board_real(&board, HB_BOARD_TARGET, &sight->target));
    if (!board_has(&board, HB_BOARD_TARGET)) sight->target = sight->eye;
    HB_TRY(board_source(&board, HB_BOARD_OPAQUE, &sight->opaque));
    HB_TRY(board_source(&board, HB_BOARD_WALLS, &sight->walls));
    return board_source(&board, HB_BOARD_HEIGHTS, &sight->heights);
}

HbStatus hb_board_walls(HbCall *call, int32_t index, HbSource **walls) {
    OpenBoard board;
    HB_TRY(open_board(call, index, &board));
    return board_source(&board, HB_BOARD_WALLS, walls);
}

HbStatus hb_board_wrap(HbCall *call, int32_t index, HbWrap *wrap) {
    OpenBoard board;
    HB_TRY(open_board(call, index, &board));
    return read_board_wrap(&board, wrap);
}
