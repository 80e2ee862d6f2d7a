/* Cells on a world that wraps. */
#include "board/board.h"
#include "core/packed/wrapped.h"
#include "functions/table.h"

static HbStatus run_hex_wrap(HbCall *call) {
    HbWrap wrap;
    HB_TRY(hb_board_wrap(call, 2, &wrap));
    return hb_return_cell(call, hb_wrap(&wrap, hb_arg_cell(call, 0)));
}

static HbStatus run_hexset_wrap(HbCall *call) {
    HbWrap wrap;
    HB_TRY(hb_board_wrap(call, 1, &wrap));
    HbPacked wrapped;
    HB_TRY(hb_wrap_set(&call->context, &wrap, call->args[0].packed, &wrapped));
    return hb_return_packed(call, &wrapped);
}

static HbStatus run_hex_distance_on_board(HbCall *call) {
    HbWrap wrap;
    HB_TRY(hb_board_wrap(call, 4, &wrap));
    return hb_return_integer(call,
                             hb_wrap_distance(&wrap, hb_arg_cell(call, 0), hb_arg_cell(call, 2)));
}

static const HbFunction world_functions[] = {
    {.name = "hex_wrap",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_BOARD("board", .wrap_only = true)},
     .result = HB_RESULT_CELL,
     .help = "The cell brought into a world that wraps.",
     .run = run_hex_wrap},
    {.name = "hexset_wrap",
     .params = {HB_PACKED("set", HB_SET), HB_BOARD("board", .wrap_only = true)},
     .result = HB_RESULT_SET,
     .help = "The set with each cell brought into a world that wraps.",
     .run = run_hexset_wrap},
    {.name = "hex_distance",
     .params = {HB_COORD("q1"), HB_COORD("r1"), HB_COORD("q2"), HB_COORD("r2"),
                HB_BOARD("board", .wrap_only = true)},
     .result = HB_RESULT_INTEGER,
     .help = "Steps between two cells, the short way round a world that wraps.",
     .run = run_hex_distance_on_board},
};

const HbSection hb_world_section = HB_SECTION(world_functions);
