#include "functions/svg_options.h"

#include "bind/call/value.h"
#include "bind/json/json.h"
#include "core/base/number.h"

typedef enum SvgOption {
    SVG_OPTION_TITLE,
    SVG_OPTION_SIZE,
    SVG_OPTION_ORIENTATION,
    SVG_OPTION_Y_UP,
    SVG_OPTION_SCALE
} SvgOption;

static const char *const svg_option_names[] = {"title", "size",  "orientation",
                                               "y_up",  "scale", NULL};
static const char *const svg_scale_names[] = {"linear", "log", NULL};

static HbStatus fail_svg_option(HbContext *context, const HbJsonNode *node, const char *rule) {
    return HB_FAIL(context, "%s, got %s", rule, hb_describe_json(node->type, node->value).text);
}

/* NaN unless it is a number, a boolean or numeric text. */
static double svg_option_number(HbField value) {
    double number = NAN;
    if (value.type == HB_FIELD_INTEGER) return (double)value.integer;
    if (value.type == HB_FIELD_REAL) return value.real;
    return value.type == HB_FIELD_TEXT && hb_parse_number(value.bytes, value.size, &number) ? number
                                                                                            : NAN;
}

static HbStatus read_svg_title(HbContext *context, const HbJsonNode *node, HbText *title) {
    HbBuffer copy = {0};
    if (node->type == HB_JSON_STRING)
        HB_TRY(hb_append(context, &copy, node->value.bytes, node->value.size));
    else if (node->type == HB_JSON_NUMBER)
        HB_TRY(hb_append_text(context, &copy, hb_describe_json(node->type, node->value).text));
    else
        return fail_svg_option(context, node, "title must be text");
    *title = (HbText){copy.items, copy.count};
    return HB_OK;
}

static HbStatus read_svg_option(HbContext *context, const HbJsonNode *node, HbSvgOptions *options) {
    const int32_t option = hb_keyword_index(node->key, svg_option_names);
    if (option < 0)
        return HB_FAIL(
            context, "unknown option %s; the options are title, size, orientation, y_up and scale",
            hb_quoted(node->key.bytes, node->key.size).text);
    if (node->type == HB_JSON_NULL) return HB_OK;
    const double number = svg_option_number(node->value);
    int32_t word = 0;
    switch ((SvgOption)option) {
    case SVG_OPTION_TITLE:
        return read_svg_title(context, node, &options->title);
    case SVG_OPTION_SIZE:
        if (node->type == HB_JSON_BOOLEAN || !(number >= 1e-6 && number <= 1e6))
            return fail_svg_option(context, node, "size must be from 0.000001 to 1000000 pixels");
        options->size = number;
        break;
    case SVG_OPTION_ORIENTATION:
        word = hb_keyword_index(node->value, hb_orientation_names);
        if (word < 0)
            return fail_svg_option(context, node, "orientation must be 'pointy' or 'flat'");
        options->orientation = (HbOrientation)word;
        break;
    case SVG_OPTION_Y_UP:
        if (number != 0 && number != 1)
            return fail_svg_option(context, node, "y_up must be true or false");
        options->y_up = number == 1;
        break;
    case SVG_OPTION_SCALE:
        word = hb_keyword_index(node->value, svg_scale_names);
        if (word < 0) return fail_svg_option(context, node, "scale must be 'linear' or 'log'");
        options->logarithmic = word == 1;
        break;
    }
    return HB_OK;
}

HbStatus hb_read_svg_options(HbCall *call, HbField text, HbSvgOptions *options) {
    HbJsonWalk walk;
    HbJsonNode node;
    HB_TRY(hb_json_open(call, "options", text.bytes, text.size, &walk));
    HB_TRY(hb_json_next(&walk, &node));
    if (node.type != HB_JSON_OBJECT)
        return fail_svg_option(&call->context, &node, "options must be a JSON object");
    HbStatus status = HB_OK;
    while ((status = hb_json_next(&walk, &node)) == HB_OK)
        HB_TRY(read_svg_option(&call->context, &node, options));
    return status == HB_DONE ? HB_OK : status;
}
