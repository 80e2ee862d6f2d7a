#include "bind/arguments/arguments.h"

#include "bind/arguments/source.h"
#include "bind/json/json.h"
#include "bind/tables/cache.h"
#include "bind/tables/selection.h"
#include "core/grid/geogrid.h"

HbStatus hb_raw_argument(HbCall *call, int32_t index, HbField *field) {
    if (!call->links->copies) return hb_value_field(call->links->values[index], field);
    *field = call->links->copies[index];
    return HB_OK;
}

HbStatus hb_numeric_argument(HbCall *call, int32_t index, HbField *field) {
    HB_TRY(hb_take_as_number(call->links->values[index]));
    return hb_value_field(call->links->values[index], field);
}

static HbStatus read_text_argument(HbCall *call, int32_t index, HbField *field) {
    if (field->type == HB_FIELD_BLOB) field->type = HB_FIELD_TEXT;
    if (field->type == HB_FIELD_TEXT) return HB_OK;
    const char *spelt = (const char *)sqlite3_value_text(call->links->values[index]);
    if (!spelt) return HB_NOMEM;
    HbBuffer copy = {0};
    HB_TRY(hb_append_text(&call->context, &copy, spelt));
    *field = hb_text_field(copy.items, copy.count);
    return HB_OK;
}

static HbStatus read_geogrid_argument(HbCall *call, int32_t index, HbField blob) {
    const uint8_t *bytes = (const uint8_t *)blob.bytes;
    if (!hb_is_stored(HB_STORED_GEOGRID, bytes, blob.size))
        return HB_FAIL(&call->context, "%s must be a number or a geogrid, got some other BLOB",
                       call->function->params[index].name);
    HbGeogrid geogrid;
    HB_TRY(hb_read_geogrid(&call->context, bytes, blob.size, &geogrid));
    call->projection = hb_projection(geogrid.centre);
    call->args[index].real = geogrid.metres;
    call->args[index].projection = &call->projection;
    return HB_OK;
}

static bool takes_a_board(const HbParam *param) {
    return param->or_board || param->type == HB_PARAM_BOARD;
}

/* A JSON object is no sign of a board where any text will do, or where it may name a column. */
static bool is_stray_board(const HbParam *param, HbField field) {
    if (takes_a_board(param) || !hb_is_board(field)) return false;
    if (field.type == HB_FIELD_BLOB) return !hb_jsonb_first_char(field);
    if (param->type == HB_PARAM_TEXT || param->type == HB_PARAM_ANY) return false;
    return !hb_takes_cells(param->type) || !hb_starts_as_selection(field);
}

static HbStatus refuse_stray_board(HbCall *call, int32_t index) {
    const HbParam *params = call->function->params;
    const HbParam *param = &params[index];
    const bool may_be_column =
        hb_takes_cells(param->type) && (param->kind == HB_SET || param->kind == HB_MAP);
    const char *hint =
        may_be_column ? "; an object there has the keys table, column and values" : "";
    for (int32_t i = 0; i < call->links->binding->param_count; i++)
        if (takes_a_board(&params[i]))
            return HB_FAIL(&call->context, "a board goes in argument %d, but was given as %s%s",
                           (int)i + 1, param->name, hint);
    return HB_FAIL(&call->context, "it takes no board, but was given one as %s%s", param->name,
                   hint);
}

/* A set, map, edges or exits is left as a field, to be opened once no required one is NULL. */
static HbStatus read_argument(HbCall *call, int32_t index) {
    const HbParam *param = &call->function->params[index];
    sqlite3_value *value = index < call->argument_count ? call->links->values[index] : NULL;
    HbArg *arg = &call->args[index];
    if (!value || sqlite3_value_type(value) == SQLITE_NULL) {
        hb_default_arg(param, arg);
        return HB_OK;
    }
    if (hb_read_plain_number(param, value, arg)) return HB_OK;
    HbField field;
    HB_TRY(hb_raw_argument(call, index, &field));
    if (is_stray_board(param, field)) return refuse_stray_board(call, index);
    if (param->or_geogrid && field.type == HB_FIELD_BLOB)
        return read_geogrid_argument(call, index, field);
    if (hb_takes_number(param->type) || param->type == HB_PARAM_KEYWORD)
        return hb_read_any_number(&call->context, param, value, call->function->finish != NULL,
                                  arg);
    arg->field = field;
    if (param->type == HB_PARAM_TEXT) return read_text_argument(call, index, &arg->field);
    if (param->type == HB_PARAM_BLOB && arg->field.type != HB_FIELD_BLOB)
        return HB_FAIL(&call->context, "%s must be a BLOB, got %s", param->name,
                       hb_describe_field(arg->field).text);
    return HB_OK;
}

static HbStatus refuse_arguments_after_board(HbCall *call, int32_t index) {
    const HbParam *params = call->function->params;
    for (int32_t i = index + 1; i < call->links->binding->param_count; i++)
        if (call->args[i].given)
            return HB_FAIL(
                &call->context,
                "%s is a board, so %s must be left out or NULL; make it a key of the board",
                params[index].name, params[i].name);
    return HB_OK;
}

static HbStatus open_argument(HbCall *call, int32_t index) {
    const HbParam *param = &call->function->params[index];
    HbArg *arg = &call->args[index];
    arg->is_board = false;
    if (!arg->given) return HB_OK;
    arg->is_board = takes_a_board(param) && hb_is_board(arg->field);
    if (arg->is_board && arg->field.type == HB_FIELD_TEXT && hb_starts_as_selection(arg->field))
        return HB_FAIL(&call->context,
                       "an object here is a board, so make that one the value of a key, such as "
                       "{\"%s\": {\"table\": ...}}",
                       param->or_board ? param->name : "costs");
    if (arg->is_board) return param->or_board ? refuse_arguments_after_board(call, index) : HB_OK;
    if (param->type == HB_PARAM_BOARD)
        return HB_FAIL(&call->context, "%s must be a JSON object or come from hex_board, got %s",
                       param->name, hb_describe_field(arg->field).text);
    if (!hb_takes_cells(param->type)) return HB_OK;
    HbSource *source = NULL;
    HB_TRY(hb_open_source(call, param, arg->field, &call->links->sources[index], &source));
    if (param->type == HB_PARAM_NEARBY)
        arg->source = source;
    else
        arg->packed = &source->packed;
    return HB_OK;
}

static HbStatus open_sources_and_run(HbCall *call) {
    for (int32_t i = 0; i < call->links->binding->param_count; i++)
        HB_TRY(open_argument(call, i));
    return call->function->run(call);
}

HbStatus hb_run_from_argument(HbCall *call, int32_t first) {
    HbStatus status = HB_OK;
    for (int32_t i = first; i < call->links->binding->param_count; i++) {
        const HbParam *param = &call->function->params[i];
        /* The first bad argument is the one reported, unless a later one is a required NULL. */
        if (status == HB_OK) {
            status = read_argument(call, i);
            if (status != HB_OK && status != HB_INVALID) return status;
        } else if (i < call->argument_count && call->links->values[i]) {
            call->args[i].given =
                !hb_is_left_out(param, call->links->values[i], call->function->finish != NULL);
        }
        if (!param->optional && !param->nullable && !call->args[i].given) return HB_OK;
    }
    HB_TRY(status);
    status = open_sources_and_run(call);
    if (call->links->cache) hb_cache_end_call(call, status != HB_OK);
    return status;
}
