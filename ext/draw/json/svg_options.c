#include "draw/json/svg_options.h"

#include "bind/json/json.h"
#include "board/board.h"
#include "core/grid/geogrid.h"

enum {
    SVG_TITLE,
    SVG_SIZE,
    SVG_ORIENTATION,
    SVG_Y_UP,
    SVG_SCALE,
    SVG_CAPTION,
    SVG_METRES,
    SVG_BOARD,
    SVG_OPTION_COUNT
};

enum {
    SVG_LINEAR,
    SVG_LOG
};

static const char *const svg_scale_names[] = {[SVG_LINEAR] = "linear", [SVG_LOG] = "log", NULL};

static const HbParam svg_option_keys[SVG_OPTION_COUNT] = {
    [SVG_TITLE] = HB_TEXT("title"),
    [SVG_SIZE] = HB_REAL("size", 1e-6, 1e6),
    [SVG_ORIENTATION] = HB_KEYWORD("orientation", hb_orientation_names),
    [SVG_Y_UP] = HB_BOOLEAN("y_up"),
    [SVG_SCALE] = HB_KEYWORD("scale", svg_scale_names),
    [SVG_CAPTION] = HB_TEXT("caption"),
    [SVG_METRES] = HB_REAL("metres", HB_METRES_MIN, HB_METRES_MAX),
    [SVG_BOARD] = HB_ANY("board")};

static HbStatus read_picture_wrap(HbCall *call, HbArg json, HbWrap *wrap) {
    if (json.field.type != HB_FIELD_TEXT || hb_json_first_char(json.field) != '{')
        return hb_refuse_option(&call->context, &svg_option_keys[SVG_BOARD],
                                "a JSON object, such as {\"wrap_cols\": 80}", json);
    HbOpenBoard board = {.call = call};
    HB_TRY(hb_split_options(call, &hb_board_keys, json.field, board.values.of));
    return hb_read_board_wrap(&board, wrap);
}

HbStatus hb_read_svg_options(HbCall *call, HbField json, HbSvgOptions *options) {
    static const HbOptionKeys keys = {"options", "option", svg_option_keys, SVG_OPTION_COUNT};
    HbArg values[SVG_OPTION_COUNT];
    HB_TRY(hb_read_options(call, &keys, json, values));
    *options = (HbSvgOptions){.size = values[SVG_SIZE].real,
                              .metres = values[SVG_METRES].real,
                              .orientation = (HbOrientation)values[SVG_ORIENTATION].integer,
                              .y_up = values[SVG_Y_UP].integer != 0,
                              .logarithmic = values[SVG_SCALE].integer == SVG_LOG};
    if (values[SVG_TITLE].given) options->title = hb_field_text(values[SVG_TITLE].field);
    if (values[SVG_CAPTION].given) options->caption = hb_field_text(values[SVG_CAPTION].field);
    if (!values[SVG_BOARD].given) return HB_OK;
    return read_picture_wrap(call, values[SVG_BOARD], &options->wrap);
}
