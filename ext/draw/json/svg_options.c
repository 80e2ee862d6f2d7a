#include "draw/json/svg_options.h"

#include "bind/arguments/options.h"
#include "bind/call/value.h"
#include "bind/json/json.h"
#include "board/board.h"
#include "core/base/number.h"
#include "core/grid/geogrid.h"

/* A picture's options -------------------------------------------------------------------------- */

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

/* A layer's style ------------------------------------------------------------------------------ */

enum {
    STYLE_RAMP,
    STYLE_DOMAIN,
    STYLE_BREAKS,
    STYLE_CLASSES,
    STYLE_COLOURS,
    STYLE_COLORS,
    STYLE_LEGEND,
    STYLE_OPACITY,
    STYLE_HOVER,
    STYLE_SYMBOL, /* this and the rest are for some kinds of layer */
    STYLE_ARROWS,
    STYLE_FILL,
    STYLE_PIXELS,
    STYLE_KEY_COUNT
};

static const char *const symbol_names[] = {[HB_SYMBOL_CIRCLE] = "circle",
                                           [HB_SYMBOL_SQUARE] = "square",
                                           [HB_SYMBOL_TRIANGLE] = "triangle",
                                           [HB_SYMBOL_STAR] = "star",
                                           NULL};

static const HbParam style_keys[STYLE_KEY_COUNT] = {
    [STYLE_RAMP] = HB_ANY("ramp"),
    [STYLE_DOMAIN] = HB_ANY("domain"),
    [STYLE_BREAKS] = HB_ANY("breaks"),
    [STYLE_CLASSES] = HB_INTEGER("classes", 1, HB_MOST_CLASSES, .fallback = 5),
    [STYLE_COLOURS] = HB_ANY("colours"),
    [STYLE_COLORS] = HB_ANY("colors"),
    [STYLE_LEGEND] = HB_ANY("legend"),
    [STYLE_OPACITY] = HB_REAL("opacity", 0, 1, .fallback = 1),
    [STYLE_HOVER] = HB_BOOLEAN("hover"),
    [STYLE_SYMBOL] = HB_KEYWORD("symbol", symbol_names),
    [STYLE_ARROWS] = HB_BOOLEAN("arrows"),
    [STYLE_FILL] = HB_ANY("fill"),
    [STYLE_PIXELS] = HB_REAL("pixels", 0, HB_MOST_PIXELS)};

static bool takes_style_key(HbLayerKind kind, int32_t key) {
    if (kind == HB_LAYER_MARKERS && (key == STYLE_SYMBOL || key == STYLE_PIXELS)) return true;
    if (kind == HB_LAYER_SHAPES && (key == STYLE_FILL || key == STYLE_PIXELS)) return true;
    return key < STYLE_SYMBOL || (kind == HB_LAYER_LINES && key == STYLE_ARROWS);
}

typedef struct StyleReader {
    HbCall *call;
    HbContext *context;
    HbArg values[STYLE_KEY_COUNT];
    HbStyle *style;
} StyleReader;

static HbStatus refuse_style_key(const StyleReader *reader, int32_t key, const char *wanted) {
    return hb_refuse_option(reader->context, &style_keys[key], wanted, reader->values[key]);
}

/* Lists and objects ---------------------------------------------------------------------------- */

/* Text counts too, since a list from a table's column reaches json_object as a string. */
static bool style_key_opens_with(const StyleReader *reader, int32_t key, char bracket) {
    const HbField field = reader->values[key].field;
    return field.type == HB_FIELD_TEXT && hb_json_first_char(field) == bracket;
}

typedef HB_ARRAY(HbJsonNode) StyleMembers;

/* The members of a key's list or object, with bytes of their own. */
static HbStatus read_style_members(const StyleReader *reader, int32_t key, size_t most,
                                   StyleMembers *members) {
    const char *name = style_keys[key].name;
    HbJsonWalk walk;
    HB_TRY(hb_json_open_members(reader->call, name, reader->values[key].field, &walk));
    for (;;) {
        HbJsonNode node;
        const HbStatus status = hb_json_next_member(&walk, &node);
        if (status == HB_DONE) break;
        HB_TRY(status);
        if (members->count == most)
            return HB_FAIL_LIMIT(reader->context, "%s is longer than its limit of %d", name,
                                 (int)most);
        HB_TRY(hb_copy_field(reader->context, &node.key));
        HB_TRY(hb_copy_field(reader->context, &node.value));
        HB_PUSH(reader->context, *members, node);
    }
    hb_sql_finalize(reader->call, walk.statement);
    return HB_OK;
}

static HbStatus read_style_colour(const StyleReader *reader, int32_t key, const HbJsonNode *node,
                                  HbColour *colour) {
    if (node->type == HB_JSON_STRING && hb_parse_colour(hb_field_text(node->value), colour))
        return HB_OK;
    return HB_FAIL(reader->context, "a colour in %s must be #rrggbb, such as '#2166ac', got %s",
                   style_keys[key].name, hb_describe_json(node->type, node->value).text);
}

static bool is_style_number(const HbJsonNode *node, double *number) {
    const HbField value = node->value;
    if (node->type == HB_JSON_STRING) return hb_parse_number(value.bytes, value.size, number);
    if (node->type != HB_JSON_NUMBER) return false;
    *number = value.type == HB_FIELD_INTEGER ? (double)value.integer : value.real;
    return isfinite(*number);
}

static HbStatus read_ascending_numbers(const StyleReader *reader, int32_t key, HbBreaks *numbers) {
    const char *name = style_keys[key].name;
    StyleMembers members = {0};
    HB_TRY(read_style_members(reader, key, HB_COUNT_OF(numbers->at), &members));
    for (size_t i = 0; i < members.count; i++) {
        const HbJsonNode *node = &members.items[i];
        double number = 0;
        if (!is_style_number(node, &number))
            return HB_FAIL(reader->context, "%s must hold finite numbers, got %s", name,
                           hb_describe_json(node->type, node->value).text);
        if (i > 0 && number <= numbers->at[i - 1])
            return HB_FAIL(reader->context, "%s must be ascending numbers, got %s after %s", name,
                           hb_real_text(number).text, hb_real_text(numbers->at[i - 1]).text);
        numbers->at[i] = number + 0.0;
    }
    numbers->count = members.count;
    return HB_OK;
}

/* The keys ------------------------------------------------------------------------------------- */

static HbStatus read_style_ramp(const StyleReader *reader) {
    if (!reader->values[STYLE_RAMP].given) return HB_OK;
    const int32_t named = hb_keyword_index(reader->values[STYLE_RAMP].field, hb_ramp_names);
    if (named >= 0) {
        reader->style->ramp = hb_named_ramp((HbRampName)named);
        return HB_OK;
    }
    if (!style_key_opens_with(reader, STYLE_RAMP, '['))
        return refuse_style_key(reader, STYLE_RAMP,
                                "'viridis', 'inferno', 'cividis', 'greys', 'terrain', 'diverging' "
                                "or a list of colours");
    StyleMembers members = {0};
    HB_TRY(read_style_members(reader, STYLE_RAMP, HB_MOST_STYLE_COLOURS, &members));
    HbColour *stops = NULL;
    HB_TRY(HB_NEW(reader->context, stops, members.count));
    for (size_t i = 0; i < members.count; i++)
        HB_TRY(read_style_colour(reader, STYLE_RAMP, &members.items[i], &stops[i]));
    if (members.count < 2)
        return HB_FAIL(reader->context, "ramp must list 2 or more colours, got %d",
                       (int)members.count);
    reader->style->ramp = (HbRamp){.stops = stops, .count = members.count};
    return HB_OK;
}

static HbStatus read_style_domain(const StyleReader *reader) {
    if (!reader->values[STYLE_DOMAIN].given) return HB_OK;
    if (!style_key_opens_with(reader, STYLE_DOMAIN, '['))
        return refuse_style_key(reader, STYLE_DOMAIN, "[low, high]");
    HbBreaks ends = {0};
    HB_TRY(read_ascending_numbers(reader, STYLE_DOMAIN, &ends));
    if (ends.count != 2)
        return HB_FAIL(reader->context, "domain must be [low, high], got a list of %d",
                       (int)ends.count);
    reader->style->has_domain = true;
    reader->style->low = ends.at[0];
    reader->style->high = ends.at[1];
    return HB_OK;
}

static HbStatus read_style_breaks(const StyleReader *reader) {
    static const char *const methods[] = {[HB_BREAKS_EQUAL] = "equal",
                                          [HB_BREAKS_QUANTILE] = "quantile",
                                          [HB_BREAKS_JENKS] = "jenks",
                                          NULL};
    HbStyle *style = reader->style;
    const HbArg *breaks = &reader->values[STYLE_BREAKS], *classes = &reader->values[STYLE_CLASSES];
    const int32_t method = breaks->given ? hb_keyword_index(breaks->field, methods) : -1;
    if (method >= 0) {
        style->breaks_kind = (HbBreaksKind)method;
        style->breaks.count = (size_t)classes->integer - 1;
        return HB_OK;
    }
    if (breaks->given) {
        if (!style_key_opens_with(reader, STYLE_BREAKS, '['))
            return refuse_style_key(reader, STYLE_BREAKS,
                                    "a list of ascending numbers, 'equal', 'quantile' or 'jenks'");
        style->breaks_kind = HB_BREAKS_GIVEN;
        HB_TRY(read_ascending_numbers(reader, STYLE_BREAKS, &style->breaks));
        if (style->breaks.count == 0)
            return HB_FAIL(reader->context,
                           "breaks must list 1 or more ascending numbers, got none");
    }
    if (!classes->given) return HB_OK;
    return HB_FAIL(reader->context, "classes needs breaks to be 'equal', 'quantile' or 'jenks'");
}

static HbStatus read_style_colours(const StyleReader *reader, int32_t key) {
    if (!reader->values[key].given) return HB_OK;
    if (!style_key_opens_with(reader, key, '{'))
        return refuse_style_key(
            reader, key, "an object from category to colour, such as {\"sea\": \"#2166ac\"}");
    StyleMembers members = {0};
    HB_TRY(read_style_members(reader, key, HB_MOST_STYLE_COLOURS, &members));
    for (size_t i = 0; i < members.count; i++) {
        HbNamedColour chosen = {.name = hb_field_text(members.items[i].key)};
        if (!chosen.name.size)
            return HB_FAIL(reader->context, "a category in %s must have a name, got ''",
                           style_keys[key].name);
        HB_TRY(read_style_colour(reader, key, &members.items[i], &chosen.colour));
        HB_PUSH(reader->context, reader->style->colours, chosen);
    }
    return HB_OK;
}

/* SQL writes true and false as 1 and 0. Any other number is a title. */
static HbStatus read_style_legend(const StyleReader *reader) {
    HbArg legend = reader->values[STYLE_LEGEND];
    if (!legend.given) return HB_OK;
    if (legend.field.type == HB_FIELD_INTEGER && (uint64_t)legend.field.integer <= 1) {
        reader->style->hides_legend = legend.field.integer == 0;
        return HB_OK;
    }
    if (legend.is_json) return refuse_style_key(reader, STYLE_LEGEND, "a title, or false for none");
    HB_TRY(hb_check_option(reader->context, &(HbParam)HB_TEXT("legend"), &legend));
    reader->style->legend_title = hb_field_text(legend.field);
    return HB_OK;
}

static HbStatus read_style_fill(const StyleReader *reader) {
    const HbArg fill = reader->values[STYLE_FILL];
    HbStyle *style = reader->style;
    if (!fill.given) return HB_OK;
    style->fill = HB_NO_COLOUR;
    if (fill.field.type == HB_FIELD_INTEGER && (uint64_t)fill.field.integer <= 1) {
        style->fills = fill.field.integer == 1;
        return HB_OK;
    }
    style->fills = true;
    if (fill.field.type == HB_FIELD_TEXT &&
        hb_parse_colour(hb_field_text(fill.field), &style->fill))
        return HB_OK;
    return refuse_style_key(reader, STYLE_FILL, "true, false or a colour such as '#2166ac'");
}

/* A key that this kind of layer does not take is unknown, and has its default. */
static HbStatus read_style_values(StyleReader *reader, HbLayerKind kind, HbText json) {
    HbParam taken[STYLE_KEY_COUNT];
    HbArg values[STYLE_KEY_COUNT];
    HbOptionKeys keys = {"style", "style key", taken, 0};
    for (int32_t key = 0; key < STYLE_KEY_COUNT; key++)
        if (takes_style_key(kind, key)) taken[keys.count++] = style_keys[key];
    HB_TRY(hb_read_options(reader->call, &keys, hb_blob_field(json.bytes, json.size), values));
    for (int32_t key = 0, next = 0; key < STYLE_KEY_COUNT; key++)
        if (takes_style_key(kind, key))
            reader->values[key] = values[next++];
        else
            hb_default_arg(&style_keys[key], &reader->values[key]);
    return HB_OK;
}

HbStatus hb_read_svg_style(HbCall *call, HbLayerKind kind, HbText json, HbStyle *style) {
    StyleReader reader = {.call = call, .context = &call->context, .style = style};
    HB_TRY(read_style_values(&reader, kind, json));
    *style = hb_plain_style();
    style->opacity = reader.values[STYLE_OPACITY].real + 0.0;
    style->hover = reader.values[STYLE_HOVER].integer != 0;
    style->symbol = (HbSymbol)reader.values[STYLE_SYMBOL].integer;
    style->arrows = reader.values[STYLE_ARROWS].integer != 0;
    style->has_pixels = reader.values[STYLE_PIXELS].given;
    style->pixels = reader.values[STYLE_PIXELS].real;
    HB_TRY(read_style_fill(&reader));
    HB_TRY(read_style_ramp(&reader));
    HB_TRY(read_style_domain(&reader));
    HB_TRY(read_style_breaks(&reader));
    HB_TRY(read_style_colours(&reader, STYLE_COLOURS));
    HB_TRY(read_style_colours(&reader, STYLE_COLORS));
    return read_style_legend(&reader);
}
