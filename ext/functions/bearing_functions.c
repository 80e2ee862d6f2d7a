/* Aiming: which way a cell lies, what lies that way, and what stands between. */
#include "board/board.h"
#include "core/shapes/wedge.h"
#include "core/sight/chain.h"
#include "functions/table.h"

/* The arguments `q1, r1, q2, r2, board`: the first cell in the world, and the second's nearest
 * copy. */
static HbStatus arg_line_ends(HbCall *call, HbWrap *wrap, HbCell *from, HbCell *to) {
    *wrap = (HbWrap){0};
    *from = hb_arg_cell(call, 0);
    *to = hb_arg_cell(call, 2);
    if (!call->args[4].given) return HB_OK;
    HB_TRY(hb_board_wrap(call, 4, wrap));
    *from = hb_wrap(wrap, *from);
    *to = hb_nearest_copy(wrap, *from, *to);
    return HB_OK;
}

static HbStatus run_hex_heading(HbCall *call) {
    HbWrap wrap;
    HbCell from, to;
    HB_TRY(arg_line_ends(call, &wrap, &from, &to));
    const int32_t dir = hb_heading(hb_subtract(to, from));
    return dir == HB_NO_DIR ? HB_OK : hb_return_integer(call, dir);
}

enum {
    CONE_RADIUS = 2,
    CONE_DIR,
    CONE_DEGREES
};

static HbStatus run_hex_cone(HbCall *call) {
    const double middle = -60.0 * (double)call->args[CONE_DIR].integer;
    const double half = call->args[CONE_DEGREES].real / 2;
    HbPacked set;
    HB_TRY(hb_wedge(&call->context, hb_arg_cell(call, 0), call->args[CONE_RADIUS].integer,
                    middle - half, middle + half, &set));
    return hb_return_packed(call, &set);
}

typedef struct SightLineRows {
    HbContext *context;
    HbWrap wrap;
    HbChainPair chains;
} SightLineRows;

static HbStatus next_sight_line_row(void *state, HbField *row) {
    SightLineRows *rows = state;
    HbChainCell next;
    if (!hb_next_chain_cell(&rows->chains, &next)) return HB_DONE;
    const HbCell cell = hb_wrap(&rows->wrap, next.cell);
    HB_TRY(hb_check_cell(rows->context, cell));
    row[0] = hb_integer_field(cell.q);
    row[1] = hb_integer_field(cell.r);
    row[2] = hb_integer_field(next.step);
    row[3] = hb_integer_field(next.side);
    return HB_OK;
}

static HbStatus run_hex_sight_line(HbCall *call) {
    SightLineRows *rows = NULL;
    HbCell from, to;
    HB_TRY(HB_NEW(&call->context, rows, 1));
    rows->context = &call->context;
    HB_TRY(arg_line_ends(call, &rows->wrap, &from, &to));
    HB_TRY(hb_chain_pair(&call->context, from, to, &rows->chains));
    return hb_return_rows(call, next_sight_line_row, rows);
}

static const HbFunction bearing_functions[] = {
    {.name = "hex_heading",
     .params = {HB_COORD("q1"), HB_COORD("r1"), HB_COORD("q2"), HB_COORD("r2"),
                HB_BOARD("board", .optional = true, .wrap_only = true)},
     .result = HB_RESULT_INTEGER,
     .help = "The direction that points most nearly from one cell to another.",
     .run = run_hex_heading},
    {.name = "hex_cone",
     .params = {HB_COORD("q"), HB_COORD("r"), [CONE_RADIUS] = HB_INTEGER("radius", 0, INT64_MAX),
                [CONE_DIR] = HB_DIR("dir"),
                [CONE_DEGREES] = HB_REAL("degrees", 0, DBL_MAX, .optional = true, .fallback = 120)},
     .result = HB_RESULT_SET,
     .help = "The wedge of a disk about a direction, by default 120 degrees wide.",
     .run = run_hex_cone},
    {.name = "hex_sight_line",
     .params = {HB_COORD("q1"), HB_COORD("r1"), HB_COORD("q2"), HB_COORD("r2"),
                HB_BOARD("board", .optional = true, .wrap_only = true)},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "step INTEGER", "side INTEGER"},
     .order = "step",
     .help = "Every cell that a line of sight passes through, in order along it.",
     .run = run_hex_sight_line},
};

const HbSection hb_bearing_section = HB_SECTION(bearing_functions);
