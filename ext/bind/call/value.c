#include "bind/call/value.h"

#include <inttypes.h>
#include <stdio.h>

HbShortText hb_describe_field(HbField field) {
    HbShortText shown = {"NULL"};
    if (field.type == HB_FIELD_REAL) return hb_real_text(field.real);
    if (field.type == HB_FIELD_TEXT) return hb_quoted(field.bytes, field.size);
    if (field.type == HB_FIELD_BLOB) return (HbShortText){"a BLOB"};
    if (field.type == HB_FIELD_INTEGER)
        (void)snprintf(shown.text, sizeof shown.text, "%" PRId64, field.integer);
    return shown;
}

void hb_default_arg(const HbParam *param, HbArg *arg) {
    *arg = (HbArg){.field = hb_null_field()};
    if (param->type == HB_PARAM_REAL)
        *arg = (HbArg){.real = param->fallback, .projection = NULL};
    else if (hb_takes_integer(param->type) || param->type == HB_PARAM_KEYWORD)
        arg->integer = (int64_t)param->fallback;
    else if (param->type == HB_PARAM_PACKED)
        arg->packed = NULL;
    else if (param->type == HB_PARAM_NEARBY)
        arg->source = NULL;
}

static HbStatus refuse_value(HbContext *context, const HbParam *param, const char *wanted,
                             HbField got) {
    return HB_FAIL(context, "%s must be %s, got %s", param->name, wanted,
                   hb_describe_field(got).text);
}

static HbStatus refuse_integer_range(HbContext *context, const HbParam *param, HbField got) {
    char wanted[80];
    const bool too_low = got.type == HB_FIELD_REAL ? got.real < 0 : got.integer < param->min;
    if (param->max == INT64_MAX && param->min != INT64_MIN && too_low)
        (void)snprintf(wanted, sizeof wanted, "%" PRId64 " or more", param->min);
    else if (param->max == INT64_MAX)
        (void)snprintf(wanted, sizeof wanted, "within the limit of a 64-bit integer");
    else
        (void)snprintf(wanted, sizeof wanted, "%" PRId64 " to %" PRId64, param->min, param->max);
    return refuse_value(context, param, wanted, got);
}

static HbStatus read_whole(HbContext *context, const HbParam *param, HbField field, HbArg *arg) {
    const bool is_real = field.type == HB_FIELD_REAL;
    if (is_real ? !isfinite(field.real) || field.real != floor(field.real)
                : field.type != HB_FIELD_INTEGER)
        return refuse_value(context, param, "an integer", field);
    const bool fits = !is_real || (field.real >= -0x1p63 && field.real < 0x1p63);
    const int64_t number = !is_real ? field.integer : fits ? (int64_t)field.real : INT64_MAX;

    arg->integer = number;
    if (param->type == HB_PARAM_BOOLEAN) {
        arg->integer = number != 0;
    } else if (param->type == HB_PARAM_WRAPPED) {
        const int64_t period = param->max + 1;
        arg->integer =
            hb_floor_mod(fits ? number : (int64_t)fmod(field.real, (double)period), period);
    } else if (param->type == HB_PARAM_CELL_ID) {
        if (!hb_in_range(hb_id_cell(number)))
            return refuse_value(context, param, "the id of a cell in the coordinate range", field);
    } else if (!fits || number < param->min || number > param->max) {
        return refuse_integer_range(context, param, fits ? hb_integer_field(number) : field);
    }
    return HB_OK;
}

static HbStatus read_real(HbContext *context, const HbParam *param, HbField field, HbArg *arg) {
    if (field.type != HB_FIELD_INTEGER && field.type != HB_FIELD_REAL)
        return refuse_value(context, param, "a number", field);
    arg->real = field.type == HB_FIELD_REAL ? field.real : (double)field.integer;
    arg->projection = NULL;
    if (hb_real_fits(param, arg->real)) return HB_OK;

    char wanted[2 * sizeof(HbShortText) + 8];
    if (param->above_low && arg->real <= param->low)
        (void)snprintf(wanted, sizeof wanted, "above %s", hb_real_text(param->low).text);
    else if (param->high < DBL_MAX)
        (void)snprintf(wanted, sizeof wanted, "%s to %s", hb_real_text(param->low).text,
                       hb_real_text(param->high).text);
    else if (arg->real < param->low && param->low > -DBL_MAX)
        (void)snprintf(wanted, sizeof wanted, "%s or more", hb_real_text(param->low).text);
    else
        (void)snprintf(wanted, sizeof wanted, "finite");
    return refuse_value(context, param, wanted, field);
}

int32_t hb_keyword_index(HbField field, const char *const *keywords) {
    if (field.type != HB_FIELD_TEXT) return -1;
    for (int32_t i = 0; keywords[i]; i++)
        if (strlen(keywords[i]) == field.size &&
            sqlite3_strnicmp(keywords[i], field.bytes, (int)field.size) == 0)
            return i;
    return -1;
}

static HbStatus read_keyword(HbContext *context, const HbParam *param, HbField field, HbArg *arg) {
    const char *const *keywords = param->keywords;
    arg->integer = hb_keyword_index(field, keywords);
    if (arg->integer >= 0) return HB_OK;
    char wanted[HB_MESSAGE_SIZE / 2] = "";
    for (size_t i = 0; keywords[i]; i++) {
        const size_t size = strlen(wanted);
        const char *joint = i == 0 ? "" : keywords[i + 1] ? ", " : " or ";
        (void)snprintf(wanted + size, sizeof wanted - size, "%s'%s'", joint, keywords[i]);
    }
    return refuse_value(context, param, wanted, field);
}

bool hb_is_left_out(const HbParam *param, sqlite3_value *value, bool in_row) {
    const int type = sqlite3_value_type(value);
    if (type != SQLITE_TEXT || !in_row || !hb_takes_number(param->type)) return type == SQLITE_NULL;
    return sqlite3_value_text(value) && sqlite3_value_bytes(value) == 0;
}

HbStatus hb_take_as_number(sqlite3_value *value) {
    if (sqlite3_value_type(value) != SQLITE_TEXT) return HB_OK;
    HbField text;
    HB_TRY(hb_value_field(value, &text));
    /* Some versions of SQLite would read up to a NUL and ignore the rest. */
    if (!memchr(text.bytes, '\0', text.size)) sqlite3_value_numeric_type(value);
    return HB_OK;
}

HbStatus hb_read_any_number(HbContext *context, const HbParam *param, sqlite3_value *value,
                            bool in_row, HbArg *arg) {
    if (param->type != HB_PARAM_KEYWORD) HB_TRY(hb_take_as_number(value));
    if (hb_is_left_out(param, value, in_row)) {
        hb_default_arg(param, arg);
        return HB_OK;
    }
    HbField field;
    HB_TRY(hb_value_field(value, &field));
    return hb_check_number(context, param, field, arg);
}

HbStatus hb_check_number(HbContext *context, const HbParam *param, HbField field, HbArg *arg) {
    arg->given = true;
    if (param->type == HB_PARAM_KEYWORD) return read_keyword(context, param, field, arg);
    if (param->type == HB_PARAM_REAL) return read_real(context, param, field, arg);
    return read_whole(context, param, field, arg);
}
