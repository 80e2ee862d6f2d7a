#include "board/board.h"

#include "bind/arguments/source.h"
#include "core/packed/merged.h"

#include <inttypes.h>

HbStatus hb_open_board_arg(HbCall *call, int32_t index, HbOpenBoard *board) {
    board->call = call;
    if (call->args[index].given) {
        HB_ASSERT(call->args[index].is_board);
        return hb_read_board_values(call, call->args[index].field, &board->values);
    }
    board->values = (HbBoardValues){0};
    return HB_OK;
}

static HbStatus board_number(const HbOpenBoard *board, HbBoardKey key, HbArg *value) {
    *value = board->values.of[key];
    return hb_check_option(&board->call->context, &hb_board_keys.keys[key], value);
}

HbStatus hb_board_real(const HbOpenBoard *board, HbBoardKey key, double *real) {
    HbArg value;
    HB_TRY(board_number(board, key, &value));
    *real = value.real;
    return HB_OK;
}

HbStatus hb_board_integer(const HbOpenBoard *board, HbBoardKey key, int64_t *integer) {
    HbArg value;
    HB_TRY(board_number(board, key, &value));
    *integer = value.integer;
    return HB_OK;
}

/* JSON's true would otherwise be taken for a table's name. */
HbStatus hb_check_list_or_name(const HbOpenBoard *board, HbBoardKey key) {
    const HbArg value = board->values.of[key];
    if (!value.is_json || value.field.bytes[0] != 't') return HB_OK;
    return hb_refuse_option(&board->call->context, &hb_board_keys.keys[key],
                            "a table's name or a JSON list", value);
}

static bool board_may_wrap(const HbOpenBoard *board) {
    return hb_board_has(board, HB_BOARD_WRAP_COLS) || hb_board_has(board, HB_BOARD_WRAP_ROWS) ||
           hb_board_has(board, HB_BOARD_WRAP_RADIUS);
}

HbStatus hb_board_source(const HbOpenBoard *board, HbBoardKey key, HbSource **source) {
    *source = NULL;
    if (!hb_board_has(board, key)) return HB_OK;
    HB_TRY(hb_check_list_or_name(board, key));
    const HbField field = board->values.of[key].field;
    HbSource *room = NULL;
    if (field.type == HB_FIELD_BLOB) HB_TRY(HB_NEW(&board->call->context, room, 1));
    const HbParam *param = &hb_board_keys.keys[key];
    HB_TRY(hb_open_source(board->call, param, field, room, source));
    if (param->kind != HB_SET || key == HB_BOARD_FOOTPRINT || !board_may_wrap(board)) return HB_OK;
    HbWrap wrap;
    HB_TRY(hb_read_board_wrap(board, &wrap));
    return hb_fold_set(&board->call->context, &wrap, *source, source);
}

HbStatus hb_board_link_reader(const HbOpenBoard *board, HbLinkReader **reader) {
    static const HbParam param = {.name = "links", .type = HB_PARAM_LINKS, .by_cell = true};
    *reader = NULL;
    if (!hb_board_has(board, HB_BOARD_LINKS)) return HB_OK;
    HbWrap wrap;
    HB_TRY(hb_check_list_or_name(board, HB_BOARD_LINKS));
    HB_TRY(hb_read_board_wrap(board, &wrap));
    return hb_open_link_reader(board->call, &param, board->values.of[HB_BOARD_LINKS].field, &wrap,
                               reader);
}

HbStatus hb_refuse_key_pair(const HbOpenBoard *board, HbBoardKey key, const char *relation,
                            HbBoardKey other) {
    return HB_FAIL(&board->call->context, "%s %s %s", hb_board_keys.keys[key].name, relation,
                   hb_board_keys.keys[other].name);
}

HbStatus hb_read_board_wrap(const HbOpenBoard *board, HbWrap *wrap) {
    int64_t layout = 0;
    HB_TRY(hb_board_integer(board, HB_BOARD_WRAP_COLS, &wrap->cols));
    HB_TRY(hb_board_integer(board, HB_BOARD_WRAP_ROWS, &wrap->rows));
    HB_TRY(hb_board_integer(board, HB_BOARD_WRAP_RADIUS, &wrap->radius));
    HB_TRY(hb_board_integer(board, HB_BOARD_LAYOUT, &layout));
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

HbStatus hb_board_walls(HbCall *call, int32_t index, HbSource **walls) {
    HbOpenBoard board;
    HB_TRY(hb_open_board_arg(call, index, &board));
    return hb_board_source(&board, HB_BOARD_WALLS, walls);
}

HbStatus hb_board_wrap(HbCall *call, int32_t index, HbWrap *wrap) {
    HbOpenBoard board;
    HB_TRY(hb_open_board_arg(call, index, &board));
    return hb_read_board_wrap(&board, wrap);
}
