/* Pictures: text for a terminal, and SVG. */
#include "bind/json/json.h"
#include "draw/json/svg_options.h"
#include "draw/terminal.h"
#include "functions/table.h"
#include "geometry/json/argument.h"

#include <inttypes.h>

/* Where the arguments of the styled layers lie. Markers have theirs where cells do. */
enum {
    CELLS_VALUE = 2,
    CELLS_LABEL,
    EDGES_DIR = 2,
    EDGES_VALUE,
    SHAPES_VALUE = 3,
    LAYER_STYLE = 4,
    LINES_VALUE = 4,
    LINES_WIDTH,
    LINES_STYLE
};

static HbStatus run_hex_draw(HbCall *call) {
    return hb_text_board_add(&call->context, call->state, hb_arg_cell(call, 0),
                             hb_field_text(call->args[2].field),
                             (HbOrientation)call->args[3].integer);
}

static HbStatus finish_hex_draw(HbCall *call) {
    HbBuffer picture = {0};
    HB_TRY(hb_text_board_draw(&call->context, call->state, &picture));
    return hb_return_text(call, &picture);
}

static HbStatus read_mark_value(HbCall *call, const HbArg *arg, HbMark *mark) {
    if (!arg->given) return HB_OK;
    const HbField value = arg->field;
    if (value.type == HB_FIELD_BLOB)
        return HB_FAIL(&call->context, "value must be a number or text, got a BLOB");
    if (value.type == HB_FIELD_TEXT) {
        mark->text = hb_field_text(value);
        return HB_OK;
    }
    mark->is_number = true;
    mark->number = value.type == HB_FIELD_REAL ? value.real + 0.0 : (double)value.integer;
    if (isfinite(mark->number)) return HB_OK;
    return HB_FAIL(&call->context, "value must be finite, got %s", hb_real_text(mark->number).text);
}

/* The first row's style is checked, and kept as it was written for hex_svg to read again. */
static HbStatus keep_layer_style(HbCall *call, HbLayerKind kind) {
    HbLayerRows *rows = call->state;
    const HbArg *arg = &call->args[kind == HB_LAYER_LINES ? LINES_STYLE : LAYER_STYLE];
    const HbText json = arg->given ? hb_field_text(arg->field) : (HbText){"", 0};
    if (rows->has_style) {
        if (hb_same_text(json, (HbText){rows->style_json.items, rows->style_json.count}))
            return hb_tick(&call->context, (int64_t)(json.size / 64));
        return HB_FAIL(&call->context,
                       "style must be the same in every row; give each style a layer of its own");
    }
    rows->has_style = true;
    if (!arg->given) return HB_OK;
    HbStyle style;
    HB_TRY(hb_read_svg_style(call, kind, json, &style));
    return hb_append(&call->context, &rows->style_json, json.bytes, json.size);
}

static HbStatus run_hex_svg_cells(HbCall *call) {
    HB_TRY(keep_layer_style(call, HB_LAYER_CELLS));
    HbMark mark = {.cell = hb_arg_cell(call, 0)};
    HB_TRY(read_mark_value(call, &call->args[CELLS_VALUE], &mark));
    if (call->args[CELLS_LABEL].given) mark.label = hb_field_text(call->args[CELLS_LABEL].field);
    if (!mark.is_number && !mark.text.size && !mark.label.size) return HB_OK;
    return hb_layer_add(&call->context, call->state, mark);
}

static HbStatus run_hex_svg_edges(HbCall *call) {
    HB_TRY(keep_layer_style(call, HB_LAYER_EDGES));
    HbMark mark = {.cell = hb_arg_cell(call, 0), .dir = (int32_t)call->args[EDGES_DIR].integer};
    HB_TRY(read_mark_value(call, &call->args[EDGES_VALUE], &mark));
    return hb_layer_add(&call->context, call->state, mark);
}

static HbStatus run_hex_svg_path(HbCall *call) {
    return hb_layer_add_in_order(&call->context, call->state,
                                 (HbMark){.cell = hb_arg_cell(call, 0)}, call->args[2].integer);
}

/* Adds a node at the point that two arguments give, to the figure that is being built. */
static HbStatus add_argument_node(HbCall *call, HbNodeRole role, int32_t first) {
    HbLayerRows *rows = call->state;
    const HbAxial at = {call->args[first].real + 0.0, call->args[first + 1].real + 0.0};
    return hb_append_node(&call->context, &rows->figure, (HbNode){role, at});
}

/* Gives the mark its value and the figure that was built, and adds it to the layer. */
static HbStatus add_figure_mark(HbCall *call, int32_t value, HbMark mark) {
    HbLayerRows *rows = call->state;
    mark.figure = (HbText){rows->figure.items, rows->figure.count};
    rows->figure.count = 0;
    HB_TRY(read_mark_value(call, &call->args[value], &mark));
    return mark.figure.size ? hb_layer_add_in_order(&call->context, rows, mark, 0) : HB_OK;
}

static HbStatus run_hex_svg_marks(HbCall *call) {
    HB_TRY(keep_layer_style(call, HB_LAYER_MARKERS));
    HB_TRY(add_argument_node(call, HB_NODE_POINT, 0));
    HbMark mark = {0};
    if (call->args[CELLS_LABEL].given) mark.label = hb_field_text(call->args[CELLS_LABEL].field);
    return add_figure_mark(call, CELLS_VALUE, mark);
}

static HbStatus run_hex_svg_lines(HbCall *call) {
    HB_TRY(keep_layer_style(call, HB_LAYER_LINES));
    HB_TRY(add_argument_node(call, HB_NODE_LINE, 0));
    HB_TRY(add_argument_node(call, HB_NODE_NEXT, 2));
    return add_figure_mark(call, LINES_VALUE,
                           (HbMark){.width = call->args[LINES_WIDTH].real + 0.0});
}

static HbStatus run_hex_svg_shapes(HbCall *call) {
    HB_TRY(keep_layer_style(call, HB_LAYER_SHAPES));
    HbLayerRows *rows = call->state;
    HbFigureSink figure = hb_figure_sink(&call->context, hb_arg_plane(call, 1), &rows->figure);
    HB_TRY(hb_read_geometry(call, 0, &figure.sink));
    return add_figure_mark(call, SHAPES_VALUE, (HbMark){0});
}

static HbStatus return_layer(HbCall *call, HbLayerKind kind) {
    HbBuffer bytes = {0};
    HB_TRY(hb_layer_finish(&call->context, call->state, kind, &bytes));
    return hb_return_blob(call, bytes.items, bytes.count);
}

static HbStatus finish_hex_svg_cells(HbCall *call) {
    return return_layer(call, HB_LAYER_CELLS);
}

static HbStatus finish_hex_svg_edges(HbCall *call) {
    return return_layer(call, HB_LAYER_EDGES);
}

static HbStatus finish_hex_svg_path(HbCall *call) {
    return return_layer(call, HB_LAYER_PATH);
}

static HbStatus finish_hex_svg_marks(HbCall *call) {
    return return_layer(call, HB_LAYER_MARKERS);
}

static HbStatus finish_hex_svg_lines(HbCall *call) {
    return return_layer(call, HB_LAYER_LINES);
}

static HbStatus finish_hex_svg_shapes(HbCall *call) {
    return return_layer(call, HB_LAYER_SHAPES);
}

#define LAYER_SOURCES "a layer from hex_svg_cells or another hex_svg_ aggregate"

static HbStatus read_layer_argument(HbCall *call, int32_t index, HbField field, HbLayer *layer) {
    HbContext *context = &call->context;
    if (field.type != HB_FIELD_BLOB)
        return HB_FAIL(context, "argument %" PRId32 " must be " LAYER_SOURCES ", got %s", index + 1,
                       field.type == HB_FIELD_TEXT ? "text; options come after the layers"
                                                   : "a number");
    HbStatus status = hb_layer_open(context, hb_field_text(field), layer);
    if (status == HB_OK && layer->style_json.size)
        status = hb_read_svg_style(call, layer->kind, layer->style_json, &layer->style);
    if (status != HB_INVALID) return status;
    return hb_explain(call, status, "argument %" PRId32, index + 1);
}

static bool may_be_svg_options(HbField field) {
    return field.type == HB_FIELD_TEXT ||
           (field.type == HB_FIELD_BLOB && hb_jsonb_first_char(field) == '{');
}

static HbStatus run_hex_svg(HbCall *call) {
    if (call->argument_count == 0) return HB_FAIL(&call->context, "needs " LAYER_SOURCES);
    HbSvgOptions options = {0};
    HbLayer *layers = NULL;
    size_t count = 0;
    HB_TRY(HB_NEW(&call->context, layers, (uint64_t)call->argument_count));
    for (int32_t i = 0; i < call->argument_count; i++) {
        HbField field;
        HB_TRY(hb_raw_argument(call, i, &field));
        if (i > 0 && i + 1 == call->argument_count && may_be_svg_options(field))
            HB_TRY(hb_read_svg_options(call, field, &options));
        else if (field.type != HB_FIELD_NULL)
            HB_TRY(read_layer_argument(call, i, field, &layers[count++]));
    }
    if (count == 0) return HB_OK;
    HbBuffer svg = {0};
    HB_TRY(hb_draw_svg(&call->context, layers, count, &options, &svg));
    return hb_return_text(call, &svg);
}

#define AXIAL_PARAM(name) HB_REAL(name, -HB_COORD_MAX - 1, HB_COORD_MAX + 1)

static const HbFunction draw_functions[] = {
    {.name = "hex_draw",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_TEXT("glyph"),
                HB_KEYWORD("orientation", hb_orientation_names, .optional = true)},
     .result = HB_RESULT_TEXT,
     .help = "The cells as staggered text for a terminal.",
     .run = run_hex_draw,
     .finish = finish_hex_draw,
     .state_size = sizeof(HbTextBoard)},
    {.name = "hex_svg_cells",
     .params = {HB_COORD("q"), HB_COORD("r"), [CELLS_VALUE] = HB_ANY("value", .nullable = true),
                [CELLS_LABEL] = HB_TEXT("label", .optional = true),
                [LAYER_STYLE] = HB_TEXT("style", .optional = true)},
     .result = HB_RESULT_BLOB,
     .help = "A layer of cells for hex_svg, coloured by number, by category or as '#rrggbb'. "
             "JSON style: ramp, domain, breaks, classes, colours, legend, opacity, hover.",
     .run = run_hex_svg_cells,
     .finish = finish_hex_svg_cells,
     .state_size = sizeof(HbLayerRows)},
    {.name = "hex_svg_edges",
     .params = {HB_COORD("q"), HB_COORD("r"), [EDGES_DIR] = HB_DIR("dir"),
                [EDGES_VALUE] = HB_ANY("value", .optional = true),
                [LAYER_STYLE] = HB_TEXT("style", .optional = true)},
     .result = HB_RESULT_BLOB,
     .help = "A layer of walls for hex_svg, coloured and styled as cells are.",
     .run = run_hex_svg_edges,
     .finish = finish_hex_svg_edges,
     .state_size = sizeof(HbLayerRows)},
    {.name = "hex_svg_path",
     .params = {HB_COORD("q"), HB_COORD("r"), HB_INTEGER("step", INT64_MIN, INT64_MAX)},
     .result = HB_RESULT_BLOB,
     .help = "A layer for hex_svg with a route through the cells, in order of step.",
     .run = run_hex_svg_path,
     .finish = finish_hex_svg_path,
     .state_size = sizeof(HbLayerRows)},
    {.name = "hex_svg_marks",
     .params = {AXIAL_PARAM("q"),
                AXIAL_PARAM("r"), [CELLS_VALUE] = HB_ANY("value", .optional = true),
                [CELLS_LABEL] = HB_TEXT("label", .optional = true),
                [LAYER_STYLE] = HB_TEXT("style", .optional = true)},
     .result = HB_RESULT_BLOB,
     .help = "A layer of markers and labels for hex_svg, readable on a board of any size. "
             "Style as for cells, and symbol, pixels.",
     .run = run_hex_svg_marks,
     .finish = finish_hex_svg_marks,
     .state_size = sizeof(HbLayerRows)},
    {.name = "hex_svg_lines",
     .params = {AXIAL_PARAM("q1"), AXIAL_PARAM("r1"), AXIAL_PARAM("q2"),
                AXIAL_PARAM("r2"), [LINES_VALUE] = HB_ANY("value", .optional = true),
                [LINES_WIDTH] =
                    HB_REAL("width", 0, HB_MOST_PIXELS, .optional = true, .fallback = -1),
                [LINES_STYLE] = HB_TEXT("style", .optional = true)},
     .result = HB_RESULT_BLOB,
     .help = "A layer of straight lines for hex_svg, such as rivers, roads or flows. "
             "Style as for cells, and arrows.",
     .run = run_hex_svg_lines,
     .finish = finish_hex_svg_lines,
     .state_size = sizeof(HbLayerRows)},
    {.name = "hex_svg_shapes",
     .params = {HB_TEXT("geometry"),
                HB_REAL("size", 1e-100, 1e100, .nullable = true, .fallback = 1, .or_geogrid = true),
                HB_KEYWORD("orientation", hb_orientation_names, .nullable = true),
                [SHAPES_VALUE] = HB_ANY("value", .optional = true),
                [LAYER_STYLE] = HB_TEXT("style", .optional = true)},
     .result = HB_RESULT_BLOB,
     .help = "A layer of geometries' outlines for hex_svg, such as coasts, borders or contours. "
             "Style as for cells, and fill, pixels.",
     .run = run_hex_svg_shapes,
     .finish = finish_hex_svg_shapes,
     .state_size = sizeof(HbLayerRows)},
    {.name = "hex_svg",
     .variadic = "layer, ...[, options]",
     .result = HB_RESULT_TEXT,
     .help = "An SVG document of the layers. "
             "JSON options: title, caption, size, orientation, y_up, scale, metres, board.",
     .run = run_hex_svg},
};

const HbSection hb_draw_section = HB_SECTION(draw_functions);
