/* Corners: their names, and the cells and edges that meet there. */
#include "core/grid/corner.h"
#include "core/packed/builder.h"
#include "functions/table.h"

static int32_t arg_corner(const HbCall *call) {
    return (int32_t)call->args[2].integer;
}

static HbStatus run_hex_corner(HbCall *call) {
    const HbCornerName name =
        hb_corner_name(hb_corner_thirds(hb_arg_cell(call, 0), arg_corner(call)));
    HB_TRY(hb_check_cell(&call->context, name.cell));
    return hb_add_row(call,
                      (HbField[]){hb_integer_field(name.cell.q), hb_integer_field(name.cell.r),
                                  hb_integer_field(name.corner)});
}

/* Goes round the corner, from each of its cells across an edge to the next. */
static HbStatus return_corner_ring(HbCall *call, HbKind kind) {
    HbBuilder builder;
    hb_builder_start(&builder, &call->context, kind);
    HbCell cell = hb_arg_cell(call, 0);
    int32_t dir = arg_corner(call);
    for (int32_t i = 0; i < 3; i++) {
        HB_TRY(kind == HB_SET ? hb_add_cell(&builder, cell) : hb_add_item(&builder, cell, dir, 1));
        cell = hb_neighbour(cell, dir);
        dir = (dir + 4) % HB_DIRS;
    }
    HbPacked three;
    HB_TRY(hb_builder_finish(&builder, &three));
    return hb_return_packed(call, &three);
}

static HbStatus run_hex_corner_cells(HbCall *call) {
    return return_corner_ring(call, HB_SET);
}

static HbStatus run_hex_corner_edges(HbCall *call) {
    return return_corner_ring(call, HB_EDGES);
}

static const HbFunction corner_functions[] = {
    {.name = "hex_corner",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_DIR("corner")},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "corner INTEGER"},
     .help = "The one name of a corner that has corner 0 or 1.",
     .run = run_hex_corner},
    {.name = "hex_corner_cells",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_DIR("corner")},
     .result = HB_RESULT_SET,
     .help = "The three cells that meet at a corner.",
     .run = run_hex_corner_cells},
    {.name = "hex_corner_edges",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_DIR("corner")},
     .result = HB_RESULT_EDGES,
     .help = "The three edges that meet at a corner.",
     .run = run_hex_corner_edges},
};

const HbSection hb_corner_section = HB_SECTION(corner_functions);
