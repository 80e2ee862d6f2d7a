/* The readers of map files. */
#include "import/import_functions.h"

#include "bind/register.h"
#include "import/hexjson.h"
#include "import/tiled.h"
#include "import/wesnoth.h"

static HbStatus start_reader(HbCall *call, HbMapFile *file) {
    HB_TRY(hb_adopt_limits(call));
    return hb_open_map_file(&call->context, call->function->params[0].name, call->args[0].field,
                            file);
}

static HbStatus arg_tiled(HbCall *call, HbTiledKind wanted, HbTiled *tiled) {
    HbMapFile file;
    HB_TRY(start_reader(call, &file));
    return hb_read_tiled(call, &file, wanted, tiled);
}

static HbStatus run_tiled_map(HbCall *call) {
    HbTiled map;
    HB_TRY(arg_tiled(call, HB_TILED_MAP, &map));
    const bool pointy = map.layout == HB_ODD_R || map.layout == HB_EVEN_R;
    return hb_add_row(call, (HbField[]){hb_string_field(hb_layout_names[map.layout]),
                                        hb_string_field(pointy ? "pointy" : "flat"),
                                        hb_integer_field(map.width), hb_integer_field(map.height),
                                        map.tile_width, map.tile_height});
}

static HbStatus run_tiled_cells(HbCall *call) {
    HbTiled map;
    HB_TRY(arg_tiled(call, HB_TILED_MAP, &map));
    return hb_return_tiled_cells(call, &map);
}

static HbStatus run_tiled_tiles(HbCall *call) {
    HbTiled tiled;
    HB_TRY(arg_tiled(call, HB_TILED_MAP_OR_TILESET, &tiled));
    return hb_return_tiled_tiles(call, &tiled);
}

static HbStatus run_wesnoth_cells(HbCall *call) {
    HbMapFile file;
    HB_TRY(start_reader(call, &file));
    return hb_return_wesnoth_cells(call, &file);
}

static HbStatus run_hexjson_cells(HbCall *call) {
    HbMapFile file;
    HB_TRY(start_reader(call, &file));
    return hb_return_hexjson_cells(call, &file);
}

static const HbFunction import_functions[] = {
    {.name = "tiled_map",
     .params = {HB_TEXT("map")},
     .result = HB_RESULT_ROWS,
     .columns = {"layout TEXT", "orientation TEXT", "width INTEGER", "height INTEGER",
                 "tile_width INTEGER", "tile_height INTEGER"},
     .help = "The layout and size of a hexagonal Tiled map, given the file's contents.",
     .run = run_tiled_map},
    {.name = "tiled_cells",
     .params = {HB_TEXT("map")},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "col INTEGER", "row INTEGER", "layer TEXT",
                 "gid INTEGER", "tileset TEXT", "tile INTEGER", "flip_x INTEGER", "flip_y INTEGER",
                 "turns INTEGER"},
     .help = "The non-empty cells of each tile layer of a hexagonal Tiled map.",
     .run = run_tiled_cells},
    {.name = "tiled_tiles",
     .params = {HB_TEXT("map_or_tileset")},
     .result = HB_RESULT_ROWS,
     .columns = {"tileset TEXT", "tile INTEGER", "class TEXT", "properties JSON TEXT"},
     .help = "The tiles of a Tiled map or tileset that have a class or properties.",
     .run = run_tiled_tiles},
    {.name = "wesnoth_cells",
     .params = {HB_TEXT("map")},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "col INTEGER", "row INTEGER", "terrain TEXT",
                 "overlay TEXT", "location TEXT", "border INTEGER"},
     .help = "The cells of a Battle for Wesnoth map, given the file's contents.",
     .run = run_wesnoth_cells},
    {.name = "hexjson_cells",
     .params = {HB_TEXT("map")},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "id TEXT", "properties JSON TEXT"},
     .help = "The hexes of a HexJSON map, given the file's contents.",
     .run = run_hexjson_cells},
    {.name = "hexboard_import_functions",
     .result = HB_RESULT_ROWS,
     .columns = {"name TEXT", "arguments TEXT", "result TEXT", "description TEXT"},
     .help = "Help for the functions of hexboard_import.",
     .run = hb_add_help_rows},
};

static const HbSection import_section = HB_SECTION(import_functions);

const HbSection *const hb_import_table[] = {&import_section, NULL};
