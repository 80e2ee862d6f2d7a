#include "draw/json/svg_options.h"

#include "bind/arguments/options.h"

enum {
    SVG_TITLE,
    SVG_SIZE,
    SVG_ORIENTATION,
    SVG_Y_UP,
    SVG_SCALE,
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
    [SVG_SCALE] = HB_KEYWORD("scale", svg_scale_names)};

HbStatus hb_read_svg_options(HbCall *call, HbField json, HbSvgOptions *options) {
    static const HbOptionKeys keys = {"options", "option", svg_option_keys, SVG_OPTION_COUNT};
    HbArg values[SVG_OPTION_COUNT];
    HB_TRY(hb_read_options(call, &keys, json, values));
    *options = (HbSvgOptions){.size = values[SVG_SIZE].real,
                              .orientation = (HbOrientation)values[SVG_ORIENTATION].integer,
                              .y_up = values[SVG_Y_UP].integer != 0,
                              .logarithmic = values[SVG_SCALE].integer == SVG_LOG};
    if (values[SVG_TITLE].given) options->title = hb_field_text(values[SVG_TITLE].field);
    return HB_OK;
}
