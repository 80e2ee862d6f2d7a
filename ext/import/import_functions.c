/* The functions that read and write map files. */
#include "import/import_functions.h"

#include "bind/register.h"
#include "bind/tables/cache.h"
#include "import/hexjson/hexjson.h"
#include "import/raster/raster_functions.h"
#include "import/tiled/tiled_grid.h"
#include "import/wesnoth/wesnoth.h"

/* Opens the first argument. Only a format that may be JSON may also be JSONB. */
static HbStatus start_reader(HbCall *call, bool may_be_json, HbMapFile *file) {
    HbField contents = call->args[0].field;
    HB_TRY(hb_adopt_limits(call));
    if (may_be_json) HB_TRY(hb_decode_jsonb(call, &contents));
    return hb_open_map_file(call, call->function->params[0].name, contents, file);
}

static HbStatus arg_tiled(HbCall *call, HbTiledParts wanted, HbTiled *tiled) {
    HbMapFile file;
    HB_TRY(start_reader(call, true, &file));
    return hb_read_tiled(call, &file, wanted, tiled);
}

/* For a function whose second argument is `files`. */
static HbStatus arg_tiled_with_files(HbCall *call, HbTiledParts wanted, HbTiled *tiled) {
    HB_TRY(arg_tiled(call, wanted, tiled));
    return call->args[1].given ? hb_read_tiled_files(call, call->args[1].field, tiled) : HB_OK;
}

static HbStatus run_tiled_map(HbCall *call) {
    HbTiled map;
    HB_TRY(arg_tiled(call, HB_TILED_MAP, &map));
    const bool pointy = hb_staggers_rows(map.layout);
    return hb_add_row(call, (HbField[]){hb_string_field(hb_layout_names[map.layout]),
                                        hb_string_field(pointy ? "pointy" : "flat"),
                                        hb_integer_field(map.width), hb_integer_field(map.height),
                                        map.tile_width, map.tile_height});
}

static HbStatus run_tiled_cells(HbCall *call) {
    HbTiled map;
    HB_TRY(arg_tiled_with_files(call, HB_TILED_MAP, &map));
    return hb_return_tiled_cells(call, &map);
}

static HbStatus run_tiled_tiles(HbCall *call) {
    HbTiled tiled;
    HB_TRY(arg_tiled_with_files(call, HB_TILED_MAP_OR_TILESET, &tiled));
    return hb_return_tiled_tiles(call, &tiled);
}

static HbStatus run_tiled_objects(HbCall *call) {
    HbTiled map;
    HB_TRY(arg_tiled_with_files(call, HB_TILED_LAYERS, &map));
    return hb_return_tiled_objects(call, &map);
}

static HbStatus run_tiled_zones(HbCall *call) {
    HbTiled map;
    HB_TRY(arg_tiled_with_files(call, HB_TILED_LAYERS, &map));
    return hb_return_tiled_zones(call, &map);
}

static HbStatus run_tiled_layers(HbCall *call) {
    HbTiled map;
    HB_TRY(arg_tiled(call, HB_TILED_LAYERS, &map));
    return hb_return_tiled_layers(call, &map);
}

static HbStatus run_tiled_write(HbCall *call) {
    HbMapFile file;
    HbTiled map;
    HbBuffer text = {0};
    HB_TRY(start_reader(call, true, &file));
    HB_TRY(hb_read_tiled(call, &file, HB_TILED_MAP, &map));
    HB_TRY(hb_write_tile_layer(&file, &map, call->args[1].field, call->args[2].packed, &text));
    /* expat lets some illegal names by in ISO-8859-1 that nothing would read as UTF-8. */
    if (file.not_utf8) {
        HB_TRY(hb_open_map_file(call, "map", hb_text_field(text.items, text.count), &file));
        HB_TRY(hb_read_tiled(call, &file, HB_TILED_HEADER, &map));
    }
    return hb_return_text(call, &text);
}

static HbStatus parse_tiled_grid(HbCall *call, const HbParam *param, HbField text, HbContext *owner,
                                 void **grid) {
    (void)param, (void)text;
    HbTiled map;
    HB_TRY(arg_tiled(call, HB_TILED_HEADER, &map));
    HB_TRY(hb_allocate_zeroed(owner, grid, 1, sizeof(HbTiledGrid)));
    return hb_read_tiled_grid(&call->context, &map, *grid);
}

static HbStatus run_tiled_at(HbCall *call) {
    void *grid = NULL;
    HB_TRY(hb_cached_parse(call, &call->function->params[0], call->args[0].field, parse_tiled_grid,
                           &grid));
    const HbPixel pixel = {call->args[1].real, call->args[2].real};
    HbCell cell;
    if (hb_tiled_cell_at(grid, pixel, &cell)) return hb_return_cell(call, cell);
    return HB_FAIL(&call->context, "the pixel (%s, %s) lies outside the coordinate range, %d to %d",
                   hb_real_text(pixel.x).text, hb_real_text(pixel.y).text, -HB_COORD_MAX,
                   HB_COORD_MAX);
}

static HbStatus run_wesnoth_cells(HbCall *call) {
    HbMapFile file;
    HB_TRY(start_reader(call, false, &file));
    return hb_return_wesnoth_cells(call, &file);
}

static HbStatus run_hexjson_cells(HbCall *call) {
    HbMapFile file;
    HB_TRY(start_reader(call, true, &file));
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
     .params = {HB_TEXT("map"), HB_TEXT("files", .optional = true)},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "col INTEGER", "row INTEGER", "layer TEXT",
                 "gid INTEGER", "tileset TEXT", "tile INTEGER", "flip_x INTEGER", "flip_y INTEGER",
                 "turns INTEGER"},
     .help = "The non-empty cells of each tile layer of a hexagonal Tiled map.",
     .run = run_tiled_cells},
    {.name = "tiled_tiles",
     .params = {HB_TEXT("map_or_tileset"), HB_TEXT("files", .optional = true)},
     .result = HB_RESULT_ROWS,
     .columns = {"tileset TEXT", "tile INTEGER", "class TEXT", "properties JSON TEXT"},
     .help = "The tiles of a Tiled map or tileset that have a class or properties.",
     .run = run_tiled_tiles},
    {.name = "tiled_objects",
     .params = {HB_TEXT("map"), HB_TEXT("files", .optional = true)},
     .result = HB_RESULT_ROWS,
     .columns = {"q INTEGER", "r INTEGER", "layer TEXT", "id INTEGER", "name TEXT", "class TEXT",
                 "x REAL", "y REAL", "gid INTEGER", "properties JSON TEXT"},
     .help = "The objects of a hexagonal Tiled map, each in the cell under its middle.",
     .run = run_tiled_objects},
    {.name = "tiled_zones",
     .params = {HB_TEXT("map"), HB_TEXT("files", .optional = true)},
     .result = HB_RESULT_ROWS,
     .columns = {"id INTEGER", "q INTEGER", "r INTEGER"},
     .help = "The cells that each object of a hexagonal Tiled map covers.",
     .run = run_tiled_zones},
    {.name = "tiled_layers",
     .params = {HB_TEXT("map")},
     .result = HB_RESULT_ROWS,
     .columns = {"id INTEGER", "layer TEXT", "kind TEXT", "class TEXT", "visible INTEGER",
                 "properties JSON TEXT"},
     .help = "The layers and groups of a hexagonal Tiled map.",
     .run = run_tiled_layers},
    {.name = "tiled_write",
     .params = {HB_TEXT("map"), HB_ANY("layer"), HB_PACKED("gids", HB_MAP)},
     .result = HB_RESULT_TEXT,
     .help = "A Tiled map with the cells of one tile layer replaced, and all else kept.",
     .run = run_tiled_write},
    {.name = "tiled_at",
     .params = {HB_TEXT("map"), HB_FINITE("x"), HB_FINITE("y")},
     .result = HB_RESULT_CELL,
     .help = "The cell that Tiled draws at a pixel of a hexagonal map.",
     .run = run_tiled_at},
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

const HbSection *const hb_import_table[] = {&import_section, &hb_raster_section, NULL};
