/* Single cells: ids, neighbours, turns, offset coordinates and the world plane. */
#include "bind/arguments/expression.h"
#include "bind/call/value.h"
#include "board/board.h"
#include "core/grid/cell_text.h"
#include "core/grid/offset.h"
#include "core/shapes/coarse.h"
#include "functions/table.h"

#include <inttypes.h>

static HbCell arg_id_cell(const HbCall *call, int32_t index) {
    return hb_id_cell(call->args[index].integer);
}

static HbStatus run_hex_cell(HbCall *call) {
    return hb_return_cell(call, hb_arg_cell(call, 0));
}

static HbStatus run_hex_cell_from_text(HbCall *call) {
    const HbField text = call->args[0].field;
    HbCell cell;
    HB_TRY(hb_parse_cell(&call->context, text.bytes, text.size, &cell));
    return hb_return_cell(call, cell);
}

static HbStatus run_hex_q(HbCall *call) {
    return hb_return_integer(call, arg_id_cell(call, 0).q);
}

static HbStatus run_hex_r(HbCall *call) {
    return hb_return_integer(call, arg_id_cell(call, 0).r);
}

static HbStatus run_hex_s(HbCall *call) {
    const HbCell cell = arg_id_cell(call, 0);
    return hb_return_integer(call, -cell.q - cell.r);
}

static HbStatus run_hex_text(HbCall *call) {
    HbBuffer text = {0};
    HB_TRY(hb_append_cell(&call->context, &text, arg_id_cell(call, 0)));
    return hb_return_text(call, &text);
}

static HbStatus run_hex_distance(HbCall *call) {
    return hb_return_integer(call, hb_distance(hb_arg_cell(call, 0), hb_arg_cell(call, 2)));
}

/* It is so cheap, and called for so many rows, that reading the function table would show. */
static void call_hex_distance(sqlite3_context *sql, int count, sqlite3_value **values) {
    HbCell a;
    HbCell b;
    if (hb_read_plain_coordinate(values[0], &a.q) && hb_read_plain_coordinate(values[1], &a.r) &&
        hb_read_plain_coordinate(values[2], &b.q) && hb_read_plain_coordinate(values[3], &b.r))
        sqlite3_result_int64(sql, hb_distance(a, b));
    else
        hb_scalar_call(sql, count, values);
}

static HbStatus run_hex_distance_by_id(HbCall *call) {
    return hb_return_integer(call, hb_distance(arg_id_cell(call, 0), arg_id_cell(call, 1)));
}

static HbStatus run_hex_neighbour(HbCall *call) {
    return hb_return_cell(call, hb_neighbour(hb_arg_cell(call, 0), (int32_t)call->args[2].integer));
}

static HbStatus add_cell_and_dir(HbCall *call, HbCell cell, int32_t dir) {
    HB_TRY(hb_check_cell(&call->context, cell));
    return hb_add_row(call, (HbField[]){hb_integer_field(cell.q), hb_integer_field(cell.r),
                                        hb_integer_field(dir)});
}

static HbStatus run_hex_neighbours(HbCall *call) {
    HbWrap wrap;
    HB_TRY(hb_board_wrap(call, 2, &wrap));
    for (int32_t dir = 0; dir < HB_DIRS; dir++)
        HB_TRY(
            add_cell_and_dir(call, hb_wrap(&wrap, hb_neighbour(hb_arg_cell(call, 0), dir)), dir));
    return HB_OK;
}

static HbStatus run_hex_direction(HbCall *call) {
    HbWrap wrap;
    HB_TRY(hb_board_wrap(call, 4, &wrap));
    const HbCell from = hb_arg_cell(call, 0), to = hb_arg_cell(call, 2);
    const int32_t dir =
        hb_wraps(&wrap) ? hb_wrap_direction_to(&wrap, from, to) : hb_direction_to(from, to);
    return dir == HB_NO_DIR ? HB_OK : hb_return_integer(call, dir);
}

static HbStatus run_hex_edge(HbCall *call) {
    const HbEdge edge = hb_edge(hb_arg_cell(call, 0), (int32_t)call->args[2].integer);
    return add_cell_and_dir(call, edge.cell, edge.dir);
}

static HbStatus run_hex_rotate(HbCall *call) {
    if (call->argument_count == 4 && call->args[3].given)
        return HB_FAIL(&call->context, "cq needs cr beside it");
    const HbCell centre = hb_arg_cell(call, 3);
    const HbCell arm = hb_subtract(hb_arg_cell(call, 0), centre);
    return hb_return_cell(call, hb_add(centre, hb_rotate(arm, (int32_t)call->args[2].integer)));
}

static HbStatus run_hex_mirror(HbCall *call) {
    return hb_return_cell(call, hb_mirror(hb_arg_cell(call, 0)));
}

static HbStatus run_hex_from_offset(HbCall *call) {
    const HbOffset offset = {call->args[0].integer, call->args[1].integer};
    const HbLayout layout = (HbLayout)call->args[2].integer;
    if (!hb_is_staggered(layout) && (offset.col + offset.row) % 2 != 0)
        return HB_FAIL(&call->context,
                       "col + row must be even in the %s layout, got %" PRId64 " and %" PRId64,
                       hb_layout_names[layout], offset.col, offset.row);
    return hb_return_cell(call, hb_from_offset(offset, layout));
}

static HbOffset arg_offset(const HbCall *call) {
    return hb_to_offset(hb_arg_cell(call, 0), (HbLayout)call->args[2].integer);
}

static HbStatus run_hex_col(HbCall *call) {
    return hb_return_integer(call, arg_offset(call).col);
}

static HbStatus run_hex_row(HbCall *call) {
    return hb_return_integer(call, arg_offset(call).row);
}

static HbStatus run_hex_at(HbCall *call) {
    const HbPoint position = {call->args[0].real, call->args[1].real};
    const HbPlane plane = hb_arg_plane(call, 2);
    HbPoint point;
    HbCell cell;
    HB_TRY(hb_point_of(&call->context, plane, position, &point));
    HB_TRY(hb_cell_at(&call->context, plane, point, &cell));
    return hb_return_cell(call, cell);
}

static bool find_centre_position(const HbCall *call, HbPoint *position) {
    const HbPlane plane = hb_arg_plane(call, 2);
    return hb_position_of(plane, hb_centre(plane, hb_arg_cell(call, 0)), position);
}

static HbStatus run_hex_x(HbCall *call) {
    HbPoint position;
    return find_centre_position(call, &position) ? hb_return_real(call, position.x) : HB_OK;
}

static HbStatus run_hex_y(HbCall *call) {
    HbPoint position;
    return find_centre_position(call, &position) ? hb_return_real(call, position.y) : HB_OK;
}

static HbStatus run_hex_corners(HbCall *call) {
    const HbPlane plane = hb_arg_plane(call, 2);
    for (int32_t corner = 0; corner < HB_DIRS; corner++) {
        HbField row[] = {hb_integer_field(corner), hb_null_field(), hb_null_field()};
        HbPoint position;
        if (hb_position_of(plane, hb_corner(plane, hb_arg_cell(call, 0), corner), &position)) {
            row[1] = hb_real_field(position.x);
            row[2] = hb_real_field(position.y);
        }
        HB_TRY(hb_add_row(call, row));
    }
    return HB_OK;
}

static HbStatus run_hex_parent(HbCall *call) {
    return hb_return_cell(call, hb_parent(hb_arg_cell(call, 0), call->args[2].integer));
}

static HbStatus run_hex_children(HbCall *call) {
    HbPacked set;
    HB_TRY(hb_children(&call->context, hb_arg_cell(call, 0), call->args[2].integer, &set));
    return hb_return_packed(call, &set);
}

/* A doubled column reaches three times the coordinate range. */
#define OFFSET_MAX (3 * (int64_t)HB_COORD_MAX)

static const HbFunction cell_functions[] = {
    {.name = "hex_cell",
     .params = {HB_COORD("q"), HB_COORD("r")},
     .result = HB_RESULT_INTEGER,
     .help = "The cell's id, q * 2^27 + r.",
     .run = run_hex_cell},
    {.name = "hex_cell",
     .params = {HB_TEXT("text")},
     .result = HB_RESULT_INTEGER,
     .help = "The id of the cell that hex_text wrote.",
     .run = run_hex_cell_from_text},
    {.name = "hex_q",
     .params = {HB_CELL_ID("id")},
     .result = HB_RESULT_INTEGER,
     .help = "The cell's q.",
     .run = run_hex_q},
    {.name = "hex_r",
     .params = {HB_CELL_ID("id")},
     .result = HB_RESULT_INTEGER,
     .help = "The cell's r.",
     .run = run_hex_r},
    {.name = "hex_s",
     .params = {HB_CELL_ID("id")},
     .result = HB_RESULT_INTEGER,
     .help = "The cell's third coordinate, -q - r.",
     .run = run_hex_s},
    {.name = "hex_text",
     .params = {HB_CELL_ID("id")},
     .result = HB_RESULT_TEXT,
     .help = "The cell as text: Hex(q=1, r=-2).",
     .run = run_hex_text},
    {.name = "hex_distance",
     .params = {HB_COORD("q1"), HB_COORD("r1"), HB_COORD("q2"), HB_COORD("r2")},
     .result = HB_RESULT_INTEGER,
     .help = "Steps between two cells.",
     .run = run_hex_distance,
     .shortcut = call_hex_distance},
    {.name = "hex_distance",
     .params = {HB_CELL_ID("id1"), HB_CELL_ID("id2")},
     .result = HB_RESULT_INTEGER,
     .help = "Steps between two cells, given their ids.",
     .run = run_hex_distance_by_id},
    {.name = "hex_neighbour",
     .alias = "hex_neighbor",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_DIR("dir")},
     .result = HB_RESULT_CELL,
     .help = "The next cell in a direction.",
     .run = run_hex_neighbour},
    {.name = "hex_neighbours",
     .alias = "hex_neighbors",
     .params = {HB_COORD("q"), HB_COORD("r"),
                HB_BOARD("board", .optional = true, .wrap_only = true)},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "dir INTEGER"},
     .order = "dir",
     .help = "The six cells around a cell, in direction order.",
     .run = run_hex_neighbours},
    {.name = "hex_direction",
     .params = {HB_COORD("q1"), HB_COORD("r1"), HB_COORD("q2"), HB_COORD("r2"),
                HB_BOARD("board", .optional = true, .wrap_only = true)},
     .result = HB_RESULT_INTEGER,
     .help = "The direction from a cell to its neighbour; NULL if they are not neighbours.",
     .run = run_hex_direction},
    {.name = "hex_edge",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_DIR("dir")},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "dir INTEGER"},
     .help = "The edge's name with dir 0 to 2.",
     .run = run_hex_edge},
    {.name = "hex_rotate",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_WRAPPED("turns", 6),
                HB_COORD("cq", .optional = true), HB_COORD("cr", .optional = true)},
     .result = HB_RESULT_CELL,
     .help = "The cell turned by 60 degrees a turn about (cq, cr), by default the origin.",
     .run = run_hex_rotate},
    {.name = "hex_mirror",
     .params = {HB_COORD("q"), HB_COORD("r")},
     .result = HB_RESULT_CELL,
     .help = "The cell with x turned to -x.",
     .run = run_hex_mirror},
    {.name = "hex_from_offset",
     .params = {HB_INTEGER("col", -OFFSET_MAX, OFFSET_MAX),
                HB_INTEGER("row", -OFFSET_MAX, OFFSET_MAX), HB_KEYWORD("layout", hb_layout_names)},
     .result = HB_RESULT_CELL,
     .help = "The axial cell at an offset or doubled column and row.",
     .run = run_hex_from_offset},
    {.name = "hex_col",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_KEYWORD("layout", hb_layout_names)},
     .result = HB_RESULT_INTEGER,
     .help = "The cell's column in an offset or doubled layout.",
     .run = run_hex_col},
    {.name = "hex_row",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_KEYWORD("layout", hb_layout_names)},
     .result = HB_RESULT_INTEGER,
     .help = "The cell's row in an offset or doubled layout.",
     .run = run_hex_row},
    {.name = "hex_at",
     .params = {HB_FINITE("x"), HB_FINITE("y"), HB_PLANE_PARAMS},
     .result = HB_RESULT_CELL,
     .help = "The cell whose centre is nearest a point.",
     .run = run_hex_at},
    {.name = "hex_x",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_PLANE_PARAMS},
     .result = HB_RESULT_REAL,
     .help = "The x of the cell's centre.",
     .run = run_hex_x},
    {.name = "hex_y",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_PLANE_PARAMS},
     .result = HB_RESULT_REAL,
     .help = "The y of the cell's centre.",
     .run = run_hex_y},
    {.name = "hex_corners",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_PLANE_PARAMS},
     .result = HB_RESULT_ROWS,
     .columns = {"corner INTEGER", "x REAL", "y REAL"},
     .order = "corner",
     .help = "The cell's six corners.",
     .run = run_hex_corners},
    {.name = "hex_parent",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_INTEGER("radius", 0, INT64_MAX)},
     .result = HB_RESULT_CELL,
     .help = "The coarse cell that holds this one, where coarse cells are disks of that radius.",
     .run = run_hex_parent},
    {.name = "hex_children",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_INTEGER("radius", 0, INT64_MAX)},
     .result = HB_RESULT_SET,
     .help = "The cells of a coarse cell.",
     .run = run_hex_children},
};

const HbSection hb_cell_section = HB_SECTION(cell_functions);
