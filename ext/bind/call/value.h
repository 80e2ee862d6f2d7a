/* Checks one SQL value against one parameter. */
#ifndef HB_BIND_VALUE_H
#define HB_BIND_VALUE_H

#include "bind/call/sql.h"
#include "core/base/short_text.h"

/* The field as an error message shows it. */
HbShortText hb_describe_field(HbField field);

/* The field's index among keywords that end with NULL, ignoring letter case; or -1. */
int32_t hb_keyword_index(HbField field, const char *const *keywords);

/* NULL; or empty text for a number in a row, since that is how a CSV file leaves a value out. */
bool hb_is_left_out(const HbParam *param, sqlite3_value *value, bool in_row);

/* Turns numeric text into its number, as SQLite does for a column, and leaves the rest. */
HbStatus hb_take_as_number(sqlite3_value *value);

/* For a parameter that takes a number or a keyword. One left out gets its default. */
HbStatus hb_read_any_number(HbContext *context, const HbParam *param, sqlite3_value *value,
                            bool in_row, HbArg *arg);

/* The same for a field that is not NULL, and whose text is not taken for a number. */
HbStatus hb_check_number(HbContext *context, const HbParam *param, HbField field, HbArg *arg);

static inline bool hb_real_fits(const HbParam *param, double real) {
    return real <= param->high && (real > param->low || (real == param->low && !param->above_low));
}

/* Reads the commonest values with no further call, and gives false for the rest. */
static inline bool hb_read_plain_number(const HbParam *param, sqlite3_value *value, HbArg *arg) {
    const int type = sqlite3_value_type(value);
    arg->given = true;
    if (param->type == HB_PARAM_INTEGER && type == SQLITE_INTEGER) {
        arg->integer = sqlite3_value_int64(value);
        return arg->integer >= param->min && arg->integer <= param->max;
    }
    if (param->type != HB_PARAM_REAL || (type != SQLITE_FLOAT && type != SQLITE_INTEGER))
        return false;
    arg->real = sqlite3_value_double(value);
    arg->projection = NULL;
    return hb_real_fits(param, arg->real);
}

static inline bool hb_read_plain_coordinate(sqlite3_value *value, int64_t *coordinate) {
    if (sqlite3_value_type(value) != SQLITE_INTEGER) return false;
    *coordinate = sqlite3_value_int64(value);
    return *coordinate >= -HB_COORD_MAX && *coordinate <= HB_COORD_MAX;
}

void hb_default_arg(const HbParam *param, HbArg *arg);

#endif
