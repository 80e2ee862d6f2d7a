/* Shapes made of cells: rings, disks, lines, whole maps, round towers and boxes. */
#include "core/shapes/arc.h"
#include "core/shapes/box.h"
#include "core/shapes/disk.h"
#include "core/shapes/parallelogram.h"
#include "core/shapes/ring.h"
#include "core/shapes/scatter.h"
#include "core/shapes/wedge.h"
#include "functions/table.h"

/* Positions of arguments. */
enum {
    WEDGE_FROM = 3,
    WEDGE_TO = 4,
    RECT_LAYOUT = 4,
    BOX_ROT = 4
};

static HbStatus run_hex_ring(HbCall *call) {
    HbPacked set;
    HB_TRY(hb_ring(&call->context, hb_arg_cell(call, 0), call->args[2].integer, &set));
    return hb_return_packed(call, &set);
}

static HbStatus run_hex_disk(HbCall *call) {
    HbPacked set;
    HB_TRY(hb_disk(&call->context, hb_arg_cell(call, 0), call->args[2].integer, &set));
    return hb_return_packed(call, &set);
}

static HbStatus fill_step_row(HbField *row, HbCell cell, int64_t step) {
    row[0] = hb_integer_field(cell.q);
    row[1] = hb_integer_field(cell.r);
    row[2] = hb_integer_field(step);
    return HB_OK;
}

typedef struct SpiralRows {
    HbCell centre;
    int64_t radius, step;
    HbSpiral spiral;
} SpiralRows;

static HbStatus next_spiral_row(void *state, HbField *row) {
    SpiralRows *rows = state;
    if (rows->spiral.ring > rows->radius) return HB_DONE;
    const HbCell cell = hb_add(rows->centre, rows->spiral.offset);
    hb_spiral_advance(&rows->spiral);
    return fill_step_row(row, cell, rows->step++);
}

static HbStatus run_hex_spiral(HbCall *call) {
    SpiralRows *rows = NULL;
    HB_TRY(HB_NEW(&call->context, rows, 1));
    *rows = (SpiralRows){.centre = hb_arg_cell(call, 0), .radius = call->args[2].integer};
    HB_TRY(hb_check_disk(&call->context, rows->centre, rows->radius));
    return hb_return_rows(call, next_spiral_row, rows);
}

static HbStatus run_hex_wedge(HbCall *call) {
    HbPacked set;
    HB_TRY(hb_wedge(&call->context, hb_arg_cell(call, 0), call->args[2].integer,
                    call->args[WEDGE_FROM].real, call->args[WEDGE_TO].real, &set));
    return hb_return_packed(call, &set);
}

typedef struct StraightLineRows {
    HbCell from, to;
    int64_t step;
} StraightLineRows;

static HbStatus next_straight_line_row(void *state, HbField *row) {
    StraightLineRows *rows = state;
    if (rows->step > hb_distance(rows->from, rows->to)) return HB_DONE;
    const int64_t step = rows->step++;
    return fill_step_row(row, hb_line_cell(rows->from, rows->to, step), step);
}

static HbStatus run_hex_line(HbCall *call) {
    StraightLineRows *rows = NULL;
    HB_TRY(HB_NEW(&call->context, rows, 1));
    *rows = (StraightLineRows){.from = hb_arg_cell(call, 0), .to = hb_arg_cell(call, 2)};
    HB_TRY(hb_check_cells(&call->context, hb_distance(rows->from, rows->to) + 1));
    return hb_return_rows(call, next_straight_line_row, rows);
}

static HbStatus run_hex_rect(HbCall *call) {
    const HbOffset start = {call->args[0].integer, call->args[1].integer};
    const HbOffset size = {call->args[2].integer, call->args[3].integer};
    HbPacked set;
    HB_TRY(hb_offset_rect(&call->context, start, size, (HbLayout)call->args[RECT_LAYOUT].integer,
                          &set));
    return hb_return_packed(call, &set);
}

static HbStatus run_hex_triangle(HbCall *call) {
    HbPacked set;
    HB_TRY(hb_triangle(&call->context, hb_arg_cell(call, 0), call->args[2].integer, &set));
    return hb_return_packed(call, &set);
}

static HbStatus run_hex_parallelogram(HbCall *call) {
    HbPacked set;
    HB_TRY(hb_parallelogram(&call->context, hb_arg_cell(call, 0), call->args[2].integer,
                            call->args[3].integer, &set));
    return hb_return_packed(call, &set);
}

static HbStatus run_hex_random_walls(HbCall *call) {
    HbPacked set;
    HB_TRY(hb_scatter(&call->context, call->args[0].integer, call->args[1].real,
                      call->args[2].integer, &set));
    return hb_return_packed(call, &set);
}

static HbStatus run_arc_fill(HbCall *call) {
    HbPacked set;
    HB_TRY(hb_arc_fill(&call->context, hb_arg_cell(call, 0), call->args[2].integer, &set));
    return hb_return_packed(call, &set);
}

static HbStatus run_arc_shell(HbCall *call) {
    int64_t shell = 0;
    HB_TRY(hb_shell_at_most(&call->context, call->args[0].integer, &shell));
    return hb_return_integer(call, shell);
}

static HbStatus next_shell_row(void *state, HbField *row) {
    int64_t shell = 0;
    if (!hb_next_shell(state, &shell)) return HB_DONE;
    row[0] = hb_integer_field(shell);
    return HB_OK;
}

static HbStatus run_arc_shells_upto(HbCall *call) {
    HbShells *shells = NULL;
    HB_TRY(HB_NEW(&call->context, shells, 1));
    HB_TRY(hb_list_shells(&call->context, call->args[0].integer, shells));
    return hb_return_rows(call, next_shell_row, shells);
}

static HbStatus run_arc_shell_max(HbCall *call) {
    int64_t shell = 0;
    HB_TRY(hb_farthest_shell(&call->context, call->args[0].packed, hb_arg_cell(call, 1), &shell));
    return shell < 0 ? HB_OK : hb_return_integer(call, shell);
}

static HbStatus run_arc_recover_centre(HbCall *call) {
    bool is_arc = false;
    HbCell centre;
    HB_TRY(hb_arc_centre(&call->context, call->args[0].packed, &is_arc, &centre));
    return is_arc ? hb_return_cell(call, centre) : HB_OK;
}

static HbStatus run_box_fill(HbCall *call) {
    const HbBox box = {hb_arg_cell(call, 0), call->args[2].integer, call->args[3].integer,
                       (int32_t)call->args[BOX_ROT].integer};
    HbPacked set;
    HB_TRY(hb_box_fill(&call->context, box, &set));
    return hb_return_packed(call, &set);
}

static HbStatus run_box_orbit(HbCall *call) {
    return hb_return_integer(call, call->args[0].integer % 2);
}

static HbStatus run_box_ring_out(HbCall *call) {
    HbPacked ring;
    HB_TRY(hb_ring_outside(&call->context, call->args[0].packed, &ring));
    return hb_return_packed(call, &ring);
}

static HbStatus run_box_ring_in(HbCall *call) {
    HbPacked ring;
    HB_TRY(hb_ring_inside(&call->context, call->args[0].packed, &ring));
    return hb_return_packed(call, &ring);
}

/* Any size is taken, so that one too large is refused for its cells. */
#define SHAPE_SIZE(name) HB_INTEGER(name, 0, INT64_MAX)
#define WINDOW_START(name) HB_INTEGER(name, -3 * HB_COORD_MAX / 2, 3 * HB_COORD_MAX / 2)

static const HbFunction shape_functions[] = {
    {.name = "hex_ring",
     .params = {HB_COORD("q"), HB_COORD("r"), SHAPE_SIZE("radius")},
     .result = HB_RESULT_SET,
     .help = "The cells exactly that many steps away.",
     .run = run_hex_ring},
    {.name = "hex_disk",
     .params = {HB_COORD("q"), HB_COORD("r"), SHAPE_SIZE("radius")},
     .result = HB_RESULT_SET,
     .help = "The cells at most that many steps away.",
     .run = run_hex_disk},
    {.name = "hex_spiral",
     .params = {HB_COORD("q"), HB_COORD("r"), SHAPE_SIZE("radius")},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "step INTEGER"},
     .order = "step",
     .help = "A disk's cells, numbered ring by ring from the centre.",
     .run = run_hex_spiral},
    {.name = "hex_wedge",
     .params =
         {HB_COORD("q"), HB_COORD("r"),
          SHAPE_SIZE("radius"), [WEDGE_FROM] = HB_FINITE("from"), [WEDGE_TO] = HB_FINITE("to")},
     .result = HB_RESULT_SET,
     .help = "The part of a disk between two bearings in degrees, with its centre.",
     .run = run_hex_wedge},
    {.name = "hex_line",
     .params = {HB_COORD("q1"), HB_COORD("r1"), HB_COORD("q2"), HB_COORD("r2")},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "step INTEGER"},
     .order = "step",
     .help = "The cells of a straight line, the same from either end.",
     .run = run_hex_line},
    {.name = "hex_rect",
     .params = {WINDOW_START("col"), WINDOW_START("row"), SHAPE_SIZE("cols"), SHAPE_SIZE("rows"),
                [RECT_LAYOUT] = HB_KEYWORD("layout", hb_staggered_layout_names, .optional = true)},
     .result = HB_RESULT_SET,
     .help = "The axial cells of a window of offset columns and rows, by default odd-r.",
     .run = run_hex_rect},
    {.name = "hex_triangle",
     .params = {HB_COORD("q"), HB_COORD("r"), SHAPE_SIZE("side")},
     .result = HB_RESULT_SET,
     .help = "A triangle with that many cells on each side, from a corner toward greater q and r.",
     .run = run_hex_triangle},
    {.name = "hex_parallelogram",
     .params = {HB_COORD("q"), HB_COORD("r"), SHAPE_SIZE("width"), SHAPE_SIZE("height")},
     .result = HB_RESULT_SET,
     .help = "That many values of q by that many of r, from a corner.",
     .run = run_hex_parallelogram},
    {.name = "hex_random_walls",
     .params = {SHAPE_SIZE("radius"), HB_REAL("density", 0, 1),
                HB_INTEGER("seed", INT64_MIN, INT64_MAX)},
     .result = HB_RESULT_SET,
     .help = "Seeded random cells around the origin, which stays free.",
     .run = run_hex_random_walls},
    {.name = "arc_fill",
     .params = {HB_COORD("q"), HB_COORD("r"), SHAPE_SIZE("shell")},
     .result = HB_RESULT_SET,
     .help = "A round tower: the cells with 12 (dq^2 + dq dr + dr^2) at most shell.",
     .run = run_arc_fill},
    {.name = "arc_shell",
     .params = {SHAPE_SIZE("n")},
     .result = HB_RESULT_INTEGER,
     .help = "The largest shell that is at most n: the one that n draws.",
     .run = run_arc_shell},
    {.name = "arc_shells_upto",
     .params = {SHAPE_SIZE("n")},
     .result = HB_RESULT_ROWS,
     .columns = {"shell INTEGER"},
     .order = "shell",
     .help = "Every shell from 0 to n.",
     .run = run_arc_shells_upto},
    {.name = "arc_shell_max",
     .params = {HB_PACKED("set", HB_SET), HB_COORD("q"), HB_COORD("r")},
     .result = HB_RESULT_INTEGER,
     .help = "The shell of the set's farthest cell from (q, r); NULL for an empty set.",
     .run = run_arc_shell_max},
    {.name = "arc_recover_centre",
     .alias = "arc_recover_center",
     .params = {HB_PACKED("set", HB_SET)},
     .result = HB_RESULT_CELL,
     .help = "The centre of a set that is exactly an arc, else NULL or no row.",
     .run = run_arc_recover_centre},
    {.name = "box_fill",
     .params =
         {HB_COORD("q"), HB_COORD("r"), SHAPE_SIZE("width"),
          SHAPE_SIZE("depth"), [BOX_ROT] = HB_WRAPPED("rot", HB_BOX_ROTATIONS, .optional = true),
          HB_BOOLEAN("mirror", .optional = true)},
     .result = HB_RESULT_SET,
     .help = "The cells whose centres lie in a rectangle, its width along 30 degrees times rot.",
     .run = run_box_fill},
    {.name = "box_orbit",
     .params = {HB_WRAPPED("rot", HB_BOX_ROTATIONS)},
     .result = HB_RESULT_INTEGER,
     .help = "The rotation's family, 0 or 1. Boxes of one family are lattice turns of each other.",
     .run = run_box_orbit},
    {.name = "box_ring_out",
     .params = {HB_PACKED("set", HB_SET)},
     .result = HB_RESULT_SET,
     .help = "The cells outside a set that touch it.",
     .run = run_box_ring_out},
    {.name = "box_ring_in",
     .params = {HB_PACKED("set", HB_SET)},
     .result = HB_RESULT_SET,
     .help = "The cells of a set that touch its outside.",
     .run = run_box_ring_in},
};

const HbSection hb_shape_section = HB_SECTION(shape_functions);
