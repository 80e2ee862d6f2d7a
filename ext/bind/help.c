/* The rows of hex_functions, written from the function table. */
#include "bind/call/columns.h"
#include "bind/call/connection.h"
#include "bind/register.h"

/* "q, r[, size[, orientation]]". */
static HbStatus append_signature(HbContext *context, HbBuffer *text, const HbFunction *function) {
    if (function->variadic) return hb_append_text(context, text, function->variadic);
    int open = 0;
    for (int32_t i = 0; i < HB_MAX_PARAMS && function->params[i].name; i++) {
        const HbParam *param = &function->params[i];
        open += param->optional;
        HB_TRY(hb_append_format(context, text, "%s%s%s", param->optional ? "[" : "", i ? ", " : "",
                                param->name));
    }
    return hb_append_format(context, text, "%.*s", open, "]]]]]]]]]");
}

static HbStatus append_result_kind(HbContext *context, HbBuffer *text, const HbFunction *function) {
    static const char *const kinds[] = {
        [HB_RESULT_INTEGER] = "INTEGER", [HB_RESULT_BOOLEAN] = "0 or 1", [HB_RESULT_REAL] = "REAL",
        [HB_RESULT_TEXT] = "TEXT",       [HB_RESULT_JSON] = "TEXT",      [HB_RESULT_BLOB] = "BLOB",
        [HB_RESULT_MAP] = "hexmap",      [HB_RESULT_EXITS] = "exitmap",  [HB_RESULT_CELL] = "cell",
        [HB_RESULT_SET] = "set",         [HB_RESULT_EDGES] = "edges",    [HB_RESULT_ROWS] = "rows"};
    HB_TRY(hb_append_format(context, text, "%s%s", function->finish ? "aggregate, " : "",
                            kinds[function->result]));
    if (function->result != HB_RESULT_ROWS) return HB_OK;
    for (int32_t i = 0; i < hb_column_count(function); i++) {
        const char *column = hb_column(function, i);
        HB_TRY(hb_append_format(context, text, "%s%.*s", i ? ", " : "(",
                                (int)hb_column_name_size(column), column));
    }
    return hb_append_text(context, text, ")");
}

static HbStatus append_description(HbContext *context, HbBuffer *text, const HbFunction *function) {
    HB_TRY(hb_append_text(context, text, function->help));
    for (int32_t i = 0; i < HB_MAX_PARAMS && function->params[i].name; i++)
        if (function->params[i].or_board)
            return hb_append_format(context, text, " A board may be given in place of %s.",
                                    function->params[i].name);
    return HB_OK;
}

static HbStatus add_function_help(HbCall *call, const HbFunction *function) {
    HbBuffer arguments = {0};
    HbBuffer result = {0};
    HbBuffer description = {0};
    HB_TRY(append_signature(&call->context, &arguments, function));
    HB_TRY(append_result_kind(&call->context, &result, function));
    HB_TRY(append_description(&call->context, &description, function));
    HbField row[] = {hb_string_field(function->name),
                     hb_text_field(arguments.items, arguments.count),
                     hb_text_field(result.items, result.count),
                     hb_text_field(description.items, description.count)};
    HB_TRY(hb_add_row(call, row));
    row[0] = hb_string_field(function->alias);
    return function->alias ? hb_add_row(call, row) : HB_OK;
}

HbStatus hb_add_help_rows(HbCall *call) {
    for (const HbSection *const *section = hb_connection(call)->loadable->sections; *section;
         section++)
        for (size_t i = 0; i < (*section)->count; i++)
            HB_TRY(add_function_help(call, &(*section)->functions[i]));
    return HB_OK;
}
