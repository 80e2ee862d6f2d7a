/* Making boards. */
#include "bind/arguments/source.h"
#include "board/keys.h"
#include "core/search/rules/rules.h"
#include "functions/table.h"

static HbStatus read_first_board(HbCall *call, HbBoardValues *values) {
    HbField field;
    HB_TRY(hb_raw_argument(call, 0, &field));
    if (field.type == HB_FIELD_NULL) return HB_OK;
    if (hb_is_board(field)) return hb_read_board_values(call, field, values);
    return HB_FAIL(&call->context,
                   "keys and values come in pairs, so the first of an odd number of arguments must "
                   "be a board, got %s",
                   hb_describe_field(field).text);
}

/* Found once here, it need not be found by every route on the board. Costs that cannot be read are
 * left for a search to report, if it comes to them. */
static HbStatus note_least_cost(HbContext *context, HbField costs, HbArg *found) {
    *found = (HbArg){0};
    HbPacked map;
    double least = 0;
    if (costs.type != HB_FIELD_BLOB) return HB_OK;
    HbStatus status =
        hb_packed_open(context, HB_MAP, (const uint8_t *)costs.bytes, costs.size, &map);
    if (status == HB_OK) status = hb_least_value(context, &map, &least);
    if (status == HB_OK) *found = (HbArg){.given = true, .field = hb_real_field(least)};
    return status == HB_INVALID || status == HB_LIMIT ? HB_OK : status;
}

/* From arguments `first` and `first + 1`. A number or keyword is checked at once. */
static HbStatus set_board_key(HbCall *call, int32_t first, HbBoardValues *values) {
    HbField name;
    HbArg value = {0};
    int32_t key = 0;
    HB_TRY(hb_raw_argument(call, first, &name));
    HB_TRY(hb_find_option(&call->context, &hb_board_keys, name, &key));
    HB_TRY(hb_raw_argument(call, first + 1, &value.field));
    value.given = value.field.type != HB_FIELD_NULL;
    HB_TRY(hb_take_board_value(&call->context, (HbBoardKey)key, &value));
    values->of[key] = value;
    if (key == HB_BOARD_COSTS)
        HB_TRY(note_least_cost(&call->context, value.field, &values->of[HB_BOARD_FOUND_LEAST]));
    return hb_check_option(&call->context, &hb_board_keys.keys[key], &value);
}

static HbStatus run_hex_board(HbCall *call) {
    HbBoardValues values = {0};
    if (call->argument_count % 2) HB_TRY(read_first_board(call, &values));
    for (int32_t i = call->argument_count % 2; i < call->argument_count; i += 2)
        HB_TRY(set_board_key(call, i, &values));
    HbBuffer bytes = {0};
    HB_TRY(hb_write_board_values(&call->context, &values, &bytes));
    return hb_return_blob(call, bytes.items, bytes.count);
}

static const HbFunction board_functions[] = {
    {.name = "hex_board",
     .variadic = "[board, ]key, value, ...",
     .result = HB_RESULT_BLOB,
     .help = "A board: the tables and rules that a search or a sight line needs, in one value.",
     .run = run_hex_board},
};

const HbSection hb_board_section = HB_SECTION(board_functions);
