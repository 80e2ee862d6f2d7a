/* Aiming: which way a cell lies, what lies that way, and what stands between. */
#include "core/shapes/wedge.h"
#include "core/sight/chain.h"
#include "functions/table.h"

static HbStatus run_hex_heading(HbCall *call) {
    const int32_t dir = hb_heading(hb_subtract(hb_arg_cell(call, 2), hb_arg_cell(call, 0)));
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

static HbStatus next_sight_line_row(void *state, HbField *row) {
    HbChainCell next;
    if (!hb_next_chain_cell(state, &next)) return HB_DONE;
    row[0] = hb_integer_field(next.cell.q);
    row[1] = hb_integer_field(next.cell.r);
    row[2] = hb_integer_field(next.step);
    row[3] = hb_integer_field(next.side);
    return HB_OK;
}

static HbStatus run_hex_sight_line(HbCall *call) {
    HbChainPair *chains = NULL;
    HB_TRY(HB_NEW(&call->context, chains, 1));
    HB_TRY(hb_chain_pair(&call->context, hb_arg_cell(call, 0), hb_arg_cell(call, 2), chains));
    return hb_return_rows(call, next_sight_line_row, chains);
}

static const HbFunction bearing_functions[] = {
    {.name = "hex_heading",
     .params = {HB_COORD("q1"), HB_COORD("r1"), HB_COORD("q2"), HB_COORD("r2")},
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
     .params = {HB_COORD("q1"), HB_COORD("r1"), HB_COORD("q2"), HB_COORD("r2")},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "step INTEGER", "side INTEGER"},
     .order = "step",
     .help = "Every cell that hex_sees looks through, in order along the line.",
     .run = run_hex_sight_line},
};

const HbSection hb_bearing_section = HB_SECTION(bearing_functions);
