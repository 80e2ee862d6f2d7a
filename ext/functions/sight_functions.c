/* Line of sight and field of view. */
#include "core/sight/fov.h"
#include "functions/table.h"

/* What SCENE_PARAMS gives, from argument `first`. */
static HbScene arg_scene(HbCall *call, int32_t first) {
    const HbArg *args = &call->args[first];
    const double eye = args[3].real, target = args[4].given ? args[4].real : eye;
    return hb_scene(&call->context, args[0].source, args[1].source, args[2].source, eye, target);
}

static HbStatus run_hex_sees(HbCall *call) {
    HbScene scene = arg_scene(call, 4);
    bool sees = false;
    HB_TRY(hb_line_of_sight(&scene, hb_arg_cell(call, 0), hb_arg_cell(call, 2), &sees));
    return hb_return_integer(call, sees);
}

static HbStatus run_hex_visible(HbCall *call) {
    HbScene scene = arg_scene(call, 3);
    HbPacked set;
    HB_TRY(hb_fov(&scene, hb_arg_cell(call, 0), call->args[2].integer, &set));
    return hb_return_packed(call, &set);
}

#define SCENE_PARAMS                                                                               \
    HB_NEARBY("opaque", HB_SET, .optional = true, .cells_only = true),                             \
        HB_NEARBY("walls", HB_EDGES, .optional = true),                                            \
        HB_NEARBY("heights", HB_MAP, .optional = true, .column = "height"),                        \
        HB_FINITE("eye", .optional = true), HB_FINITE("target", .optional = true)

static const HbFunction sight_functions[] = {
    {.name = "hex_sees",
     .params = {HB_COORD("q1"), HB_COORD("r1"), HB_COORD("q2"), HB_COORD("r2"), SCENE_PARAMS},
     .result = HB_RESULT_BOOLEAN,
     .help = "Whether two cells see each other past opaque cells, walls and high ground.",
     .run = run_hex_sees,
     .reads_tables = true},
    {.name = "hex_visible",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_INTEGER("radius", 0, INT64_MAX), SCENE_PARAMS},
     .result = HB_RESULT_SET,
     .help = "The cells within a radius for which hex_sees is 1.",
     .run = run_hex_visible,
     .reads_tables = true},
};

const HbSection hb_sight_section = HB_SECTION(sight_functions);
