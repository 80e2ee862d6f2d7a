/* Straight walls in 24 directions. */
#include "core/shapes/wall.h"
#include "functions/table.h"

static int32_t arg_d24(const HbCall *call, int32_t index) {
    return (int32_t)call->args[index].integer;
}

static HbStatus run_wall_is_exact(HbCall *call) {
    return hb_return_integer(call, hb_wall_is_exact(arg_d24(call, 0)));
}

static HbStatus run_wall_angle_nominal(HbCall *call) {
    return hb_return_real(call, hb_wall_angle_nominal(arg_d24(call, 0)));
}

static HbStatus run_wall_angle_actual(HbCall *call) {
    return hb_return_real(call, hb_wall_angle_actual(arg_d24(call, 0)));
}

static HbStatus run_wall_cells(HbCall *call) {
    HbPacked set;
    HB_TRY(hb_wall_cells(&call->context, hb_arg_cell(call, 0), arg_d24(call, 2),
                         call->args[3].integer, &set));
    return hb_return_packed(call, &set);
}

enum {
    THIN_WALL_PERIODS = 4,
    THIN_WALL_MATERIAL
};

static HbStatus run_wall_edges(HbCall *call) {
    const HbWall wall = {hb_corner_thirds(hb_arg_cell(call, 0), (int32_t)call->args[2].integer),
                         arg_d24(call, 3), call->args[THIN_WALL_PERIODS].integer};
    HbPacked edges;
    HB_TRY(hb_wall_edges(&call->context, wall, call->args[THIN_WALL_MATERIAL].integer, &edges));
    return hb_return_packed(call, &edges);
}

/* wall_read has no columns for the last two fields. */
static HbStatus add_wall_row(HbCall *call, const HbSnappedWall *found) {
    const HbCornerName start = hb_corner_name(found->wall.start);
    HB_TRY(hb_check_cell(&call->context, start.cell));
    return hb_add_row(
        call, (HbField[]){hb_integer_field(start.cell.q), hb_integer_field(start.cell.r),
                          hb_integer_field(start.corner), hb_integer_field(found->wall.d24),
                          hb_integer_field(found->wall.periods), hb_real_field(found->start_error),
                          hb_real_field(found->end_error)});
}

static HbStatus run_wall_snap(HbCall *call) {
    const HbPoint from = {call->args[0].real, call->args[1].real};
    const HbPoint to = {call->args[2].real, call->args[3].real};
    HbSnappedWall snapped;
    HB_TRY(hb_snap_wall(&call->context, from, to, &snapped));
    return add_wall_row(call, &snapped);
}

static HbStatus run_wall_read(HbCall *call) {
    bool found = false;
    HbWall wall;
    HB_TRY(hb_read_wall(&call->context, call->args[0].packed, &found, &wall));
    return found ? add_wall_row(call, &(HbSnappedWall){.wall = wall}) : HB_OK;
}

#define WALL_D24 HB_WRAPPED("d24", HB_WALL_DIRS)
#define WALL_COLUMNS "q INTEGER", "r INTEGER", "corner INTEGER", "d24 INTEGER", "periods INTEGER"

static const HbFunction wall_functions[] = {
    {.name = "wall_is_exact",
     .params = {WALL_D24},
     .result = HB_RESULT_BOOLEAN,
     .help = "Whether walls in this direction run at exactly its nominal angle.",
     .run = run_wall_is_exact},
    {.name = "wall_angle_nominal",
     .params = {WALL_D24},
     .result = HB_RESULT_REAL,
     .help = "The angle that the direction stands for: 15 degrees times d24.",
     .run = run_wall_angle_nominal},
    {.name = "wall_angle_actual",
     .params = {WALL_D24},
     .result = HB_RESULT_REAL,
     .help = "The angle at which walls in this direction really run, in degrees.",
     .run = run_wall_angle_actual},
    {.name = "wall_cells",
     .params = {HB_COORD("q"), HB_COORD("r"), WALL_D24, HB_INTEGER("length", 0, INT64_MAX)},
     .result = HB_RESULT_SET,
     .help = "A thick wall: a line of length + 1 cells in one of 24 directions.",
     .run = run_wall_cells},
    {.name = "wall_edges",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_DIR("corner"),
                WALL_D24, [THIN_WALL_PERIODS] = HB_INTEGER("periods", 1, INT64_MAX),
                [THIN_WALL_MATERIAL] = HB_MATERIAL("material", .optional = true)},
     .result = HB_RESULT_EDGES,
     .help = "A thin wall: a chain of edges from a corner in one of 24 directions.",
     .run = run_wall_edges},
    {.name = "wall_snap",
     .params = {HB_FINITE("x1"), HB_FINITE("y1"), HB_FINITE("x2"), HB_FINITE("y2")},
     .result = HB_RESULT_ROWS,
     .columns = {WALL_COLUMNS, "start_error REAL", "end_error REAL"},
     .help = "The thin wall nearest a drawn line, and how far each end moved.",
     .run = run_wall_snap},
    {.name = "wall_read",
     .params = {HB_PACKED("edges", HB_EDGES)},
     .result = HB_RESULT_ROWS,
     .columns = {WALL_COLUMNS},
     .help = "The thin wall that has exactly these edges; no row if there is none.",
     .run = run_wall_read},
};

const HbSection hb_wall_section = HB_SECTION(wall_functions);
