#include "board/curve.h"

#include "bind/arguments/options.h"
#include "bind/json/json.h"
#include "bind/tables/cache.h"

#define CURVE_FORM "two or more points [[rise, value], ...] with ascending rises"

typedef struct CurveReader {
    HbContext *context;
    HB_ARRAY(HbCurvePoint) points;
    size_t numbers; /* read so far: two for each point */
} CurveReader;

static HbStatus refuse_curve_point(const CurveReader *reader) {
    return HB_FAIL(reader->context, "a point must be [rise, value]");
}

static HbStatus take_curve_number(CurveReader *reader, HbField field) {
    static const HbParam parts[] = {HB_FINITE("the rise"), HB_REAL("the value", 0, DBL_MAX)};
    const size_t count = reader->points.count;
    const size_t part = reader->numbers++ % 2;
    HbArg number;
    HB_TRY(hb_check_number(reader->context, &parts[part], field, &number));
    HbCurvePoint *point = &reader->points.items[count - 1];
    *(part ? &point->value : &point->rise) = number.real;
    if (part || count == 1 || point->rise > point[-1].rise) return HB_OK;
    return HB_FAIL(reader->context, "rises must be ascending, got %s after %s",
                   hb_real_text(point->rise).text, hb_real_text(point[-1].rise).text);
}

static HbStatus take_curve_node(CurveReader *reader, HbJsonWalk *walk, HbJsonNode *node) {
    const bool is_between_points = reader->numbers == 2 * reader->points.count;
    if (node->depth == 0) return HB_OK;
    if (node->depth == 1) {
        if (!is_between_points) return refuse_curve_point(reader);
        HB_PUSH(reader->context, reader->points, (HbCurvePoint){0});
        return node->type == HB_JSON_ARRAY ? HB_OK : refuse_curve_point(reader);
    }
    if (is_between_points || (node->type != HB_JSON_NUMBER && node->type != HB_JSON_STRING))
        return refuse_curve_point(reader);
    HB_TRY(hb_json_number(walk, &node->value));
    return take_curve_number(reader, node->value);
}

static HbStatus parse_curve(HbCall *call, const HbParam *key, HbField text, HbContext *owner,
                            void **parsed) {
    HbJsonWalk walk;
    HbJsonNode node;
    CurveReader reader = {.context = owner};
    HB_TRY(hb_json_open(call, key->name, text.bytes, text.size, &walk));
    HbStatus walked = HB_OK;
    HbStatus status = HB_OK;
    while (status == HB_OK && (walked = hb_json_next(&walk, &node)) == HB_OK)
        status = take_curve_node(&reader, &walk, &node);
    if (walked != HB_DONE) HB_TRY(walked);
    if (status == HB_OK && reader.numbers != 2 * reader.points.count)
        status = refuse_curve_point(&reader);
    HB_TRY(hb_explain(call, status, "%s, point %d", key->name, (int)reader.points.count));
    if (reader.points.count < 2)
        return HB_FAIL(owner, "%s must be " CURVE_FORM ", got %d", key->name,
                       (int)reader.points.count);
    hb_sql_finalize(call, walk.statement);

    HbCurve *curve = NULL;
    HB_TRY(HB_NEW(owner, curve, 1));
    *curve = (HbCurve){reader.points.items, reader.points.count};
    *parsed = curve;
    return HB_OK;
}

HbStatus hb_read_curve(HbCall *call, const HbParam *key, HbArg value, HbCurve *curve) {
    *curve = (HbCurve){0};
    if (!value.given) return HB_OK;
    if (value.field.type == HB_FIELD_BLOB) HB_TRY(hb_decode_jsonb(call, &value.field));
    if (value.field.type != HB_FIELD_TEXT || hb_json_first_char(value.field) != '[')
        return hb_refuse_option(&call->context, key, CURVE_FORM, value);
    void *parsed = NULL;
    HB_TRY(hb_cached_parse(call, key, value.field, parse_curve, &parsed));
    *curve = *(const HbCurve *)parsed;
    return HB_OK;
}
