/* Line of sight and field of view. */
#include "board/sight.h"
#include "core/sight/fov.h"
#include "core/sight/line_of_sight.h"
#include "functions/table.h"

/* The order of SCENE_PARAMS. */
enum {
    SCENE_OPAQUE,
    SCENE_WALLS,
    SCENE_HEIGHTS,
    SCENE_EYE,
    SCENE_TARGET
};

/* What SCENE_PARAMS gives from argument `first`, as a board or one by one. */
static HbStatus arg_scene(HbCall *call, int32_t first, HbScene *scene) {
    const HbArg *args = &call->args[first];
    HbSightRules keys;
    if (args[SCENE_OPAQUE].is_board) {
        HB_TRY(hb_board_sight(call, first, &keys));
    } else {
        keys = (HbSightRules){.opaque = args[SCENE_OPAQUE].source,
                              .walls = args[SCENE_WALLS].source,
                              .heights = args[SCENE_HEIGHTS].source,
                              .eye = args[SCENE_EYE].real,
                              .target =
                                  args[args[SCENE_TARGET].given ? SCENE_TARGET : SCENE_EYE].real};
    }
    *scene = hb_scene(&call->context, &keys);
    return HB_OK;
}

static HbStatus arg_scene_cell(HbCall *call, int32_t first, const HbScene *scene, HbCell *cell) {
    *cell = hb_wrap(&scene->wrap, hb_arg_cell(call, first));
    return hb_check_cell(&call->context, *cell);
}

static HbStatus run_hex_sees(HbCall *call) {
    HbScene scene;
    HbCell from, to;
    HB_TRY(arg_scene(call, 4, &scene));
    HB_TRY(arg_scene_cell(call, 0, &scene, &from));
    HB_TRY(arg_scene_cell(call, 2, &scene, &to));
    bool sees = false;
    HB_TRY(hb_line_of_sight(&scene, from, to, &sees));
    return hb_return_integer(call, sees);
}

static HbStatus run_hex_visible(HbCall *call) {
    HbScene scene;
    HbCell viewer;
    HB_TRY(arg_scene(call, 3, &scene));
    HB_TRY(arg_scene_cell(call, 0, &scene, &viewer));
    HbPacked set;
    HB_TRY(hb_fov(&scene, viewer, call->args[2].integer, &set));
    return hb_return_packed(call, &set);
}

#define SCENE_PARAMS                                                                               \
    HB_NEARBY("opaque", HB_SET, .optional = true, .cells_only = true, .or_board = true),           \
        HB_NEARBY("walls", HB_EDGES, .optional = true),                                            \
        HB_NEARBY("heights", HB_MAP, .optional = true, .column = "height"),                        \
        HB_FINITE("eye", .optional = true), HB_FINITE("target", .optional = true)

static const HbFunction sight_functions[] = {
    {.name = "hex_sees",
     .params = {HB_COORD("q1"), HB_COORD("r1"), HB_COORD("q2"), HB_COORD("r2"), SCENE_PARAMS},
     .result = HB_RESULT_BOOLEAN,
     .help = "Line of sight: whether two cells see each other past opaque cells, walls, cover "
             "and high ground.",
     .run = run_hex_sees,
     .reads_tables = true},
    {.name = "hex_visible",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_INTEGER("radius", 0, INT64_MAX), SCENE_PARAMS},
     .result = HB_RESULT_SET,
     .help = "The field of view, or viewshed: the cells within a radius for which hex_sees is 1.",
     .run = run_hex_visible,
     .reads_tables = true},
};

const HbSection hb_sight_section = HB_SECTION(sight_functions);
