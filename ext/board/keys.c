/* A board's BLOB is the prefix of core/base/stored.h, an entry for each key, and a checksum.
 *
 *   entry   key, HbFieldType, is_json, then 8 bytes: a number, or the size of the bytes that follow
 *
 * The checksum leaves out the bytes of packed values. They have their own, and a search of a large
 * one reads only a part. Users keep boards in tables, so a key's number never changes. */
#include "board/keys.h"

#include "bind/tables/cache.h"
#include "core/grid/offset.h"

static const char *const ground_names[] = {"smooth", "steps", NULL};

static const HbParam board_params[HB_BOARD_KEY_COUNT] = {
    [HB_BOARD_BLOCKED] = HB_NEARBY("blocked", HB_SET, .cells_only = true),
    [HB_BOARD_WALLS] = HB_NEARBY("walls", HB_EDGES),
    [HB_BOARD_COSTS] = HB_NEARBY("costs", HB_MAP, .column = "cost", .never_negative = true),
    [HB_BOARD_EXITS] = HB_NEARBY("exits", HB_EXITS),
    [HB_BOARD_OPAQUE] = HB_NEARBY("opaque", HB_SET, .cells_only = true),
    [HB_BOARD_HEIGHTS] = HB_NEARBY("heights", HB_MAP, .column = "height"),
    [HB_BOARD_EYE] = HB_FINITE("eye"),
    [HB_BOARD_TARGET] = HB_FINITE("target"),
    [HB_BOARD_STOPS] = HB_NEARBY("stops", HB_SET),
    [HB_BOARD_LINKS] = {.name = "links", .type = HB_PARAM_LINKS},
    [HB_BOARD_CLIMB] = HB_ANY("climb"),
    [HB_BOARD_PACE] = HB_ANY("pace"),
    [HB_BOARD_PER_TURN] = HB_REAL("per_turn", 0, DBL_MAX, .above_low = true),
    [HB_BOARD_OVERSPEND] = HB_ANY("overspend"),
    [HB_BOARD_SPENT] = HB_REAL("spent", 0, DBL_MAX),
    [HB_BOARD_TOWARD] = HB_BOOLEAN("toward"),
    [HB_BOARD_PIVOT] = HB_REAL("pivot", 0, DBL_MAX, .fallback = 1),
    [HB_BOARD_LEAST_COST] = HB_REAL("least_cost", 0, DBL_MAX),
    [HB_BOARD_WRAP_COLS] = HB_INTEGER("wrap_cols", 3, HB_COORD_MAX),
    [HB_BOARD_WRAP_ROWS] = HB_INTEGER("wrap_rows", 3, HB_COORD_MAX),
    [HB_BOARD_LAYOUT] = HB_KEYWORD("layout", hb_staggered_layout_names, .fallback = HB_ODD_R),
    [HB_BOARD_WRAP_RADIUS] = HB_INTEGER("wrap_radius", 1, HB_COORD_MAX),
    [HB_BOARD_EXTRA] = HB_NEARBY("extra", HB_MAP, .column = "cost", .never_negative = true),
    [HB_BOARD_ROADS] = HB_NEARBY("roads", HB_SET, .cells_only = true),
    [HB_BOARD_ROAD_COST] = HB_REAL("road_cost", 0, DBL_MAX, .above_low = true),
    [HB_BOARD_NO_STOP] = HB_NEARBY("no_stop", HB_SET),
    [HB_BOARD_FOOTPRINT] = HB_PACKED("footprint", HB_SET),
    [HB_BOARD_REVERSE] = HB_REAL("reverse", 1, DBL_MAX),
    [HB_BOARD_DIRECTIONS] = HB_INTEGER("directions", 6, 24, .fallback = 6),
    [HB_BOARD_GROUND] = HB_KEYWORD("ground", ground_names),
    [HB_BOARD_EARTH] = HB_ANY("earth"),
    [HB_BOARD_COVER] = HB_NEARBY("cover", HB_MAP, .never_negative = true),
    [HB_BOARD_WALL_HEIGHTS] = HB_ANY("wall_heights"),
};

const HbOptionKeys hb_board_keys = {"board", "key", board_params, HB_BOARD_KEY_COUNT};

enum {
    BOARD_KEY_AT,
    BOARD_TYPE_AT,
    BOARD_IS_JSON_AT,
    BOARD_NUMBER_AT,
    BOARD_ENTRY_SIZE = BOARD_NUMBER_AT + 8,
    BOARD_CHECKSUM_SIZE = 4
};

/* HB_BOARD_FOUND_LEAST has the number that HB_BOARD_EXTRA would, and later keys one more. */
static uint8_t stored_key_number(size_t key) {
    return (uint8_t)(key == HB_BOARD_FOUND_LEAST ? HB_BOARD_EXTRA : key + (key >= HB_BOARD_EXTRA));
}

static size_t key_of_stored_number(uint8_t number) {
    return number == HB_BOARD_EXTRA ? HB_BOARD_FOUND_LEAST
                                    : (size_t)number - (number > HB_BOARD_EXTRA);
}

static uint32_t board_entry_checksum(uint32_t before, const uint8_t *entry, HbField field) {
    return hb_checksum(before, entry,
                       BOARD_ENTRY_SIZE + (field.type == HB_FIELD_TEXT ? (size_t)field.size : 0));
}

HbStatus hb_write_board_values(HbContext *context, const HbBoardValues *values, HbBuffer *bytes) {
    uint64_t size = HB_PREFIX_SIZE + BOARD_CHECKSUM_SIZE;
    for (const HbArg *value = values->of; value < values->of + HB_BOARD_VALUE_COUNT; value++)
        if (value->given)
            size +=
                BOARD_ENTRY_SIZE + (hb_has_bytes(value->field) ? (uint64_t)value->field.size : 0);
    HB_TRY(HB_RESERVE(context, *bytes, size));
    bytes->count = (size_t)size;

    uint8_t *at = hb_write_prefix((uint8_t *)bytes->items, HB_STORED_BOARD);
    uint32_t checksum = 0;
    for (size_t key = 0; key < HB_BOARD_VALUE_COUNT; key++) {
        if (!values->of[key].given) continue;
        const HbField field = values->of[key].field;
        const size_t extra = hb_has_bytes(field) ? field.size : 0;
        at[BOARD_KEY_AT] = stored_key_number(key);
        at[BOARD_TYPE_AT] = (uint8_t)field.type;
        at[BOARD_IS_JSON_AT] = values->of[key].is_json;
        hb_store(at + BOARD_NUMBER_AT, hb_has_bytes(field) ? extra : (uint64_t)field.integer, 8);
        if (extra) memcpy(at + BOARD_ENTRY_SIZE, field.bytes, extra);
        checksum = board_entry_checksum(checksum, at, field);
        at += BOARD_ENTRY_SIZE + extra;
        HB_TRY(hb_tick(context, (int64_t)extra / 64));
    }
    hb_store(at, checksum, BOARD_CHECKSUM_SIZE);
    return HB_OK;
}

/* Reads the entry that starts at `entry`, and returns its end; NULL if it is damaged. */
static const uint8_t *read_board_entry(const uint8_t *entry, const uint8_t *end,
                                       HbBoardValues *values, uint32_t *checksum) {
    if (end - entry < BOARD_ENTRY_SIZE || entry[BOARD_KEY_AT] >= HB_BOARD_VALUE_COUNT) return NULL;
    const uint8_t *after = entry + BOARD_ENTRY_SIZE;
    const uint64_t number = hb_load_u64(entry + BOARD_NUMBER_AT);
    HbField field = {.type = (HbFieldType)entry[BOARD_TYPE_AT], .integer = (int64_t)number};
    if (hb_has_bytes(field)) {
        if (number > (uint64_t)(end - after)) return NULL;
        field.bytes = (const char *)after;
        field.size = (uint32_t)number;
    } else if (field.type != HB_FIELD_INTEGER && field.type != HB_FIELD_REAL) {
        return NULL;
    }
    values->of[key_of_stored_number(entry[BOARD_KEY_AT])] =
        (HbArg){.given = true, .is_json = entry[BOARD_IS_JSON_AT] && field.size, .field = field};
    *checksum = board_entry_checksum(*checksum, entry, field);
    return after + field.size;
}

static HbStatus read_board_blob(HbContext *context, const uint8_t *bytes, size_t size,
                                HbBoardValues *values) {
    HB_TRY(hb_check_prefix(context, HB_STORED_BOARD, bytes, size));
    *values = (HbBoardValues){0};
    const uint8_t *end = bytes + size - BOARD_CHECKSUM_SIZE;
    const uint8_t *at = bytes + HB_PREFIX_SIZE;
    uint32_t checksum = 0;
    for (int32_t count = 0; at && at < end && count < HB_BOARD_VALUE_COUNT; count++)
        at = read_board_entry(at, end, values, &checksum);
    if (at && at == end && hb_load_u32(end) == checksum) return HB_OK;
    return HB_FAIL(context, "the board is damaged");
}

static bool is_false_value(const HbArg *value) {
    const HbField field = value->field;
    if (value->is_json) return value->given && field.bytes[0] == 'f';
    return (field.type == HB_FIELD_INTEGER && field.integer == 0) ||
           (field.type == HB_FIELD_REAL && field.real == 0);
}

HbStatus hb_take_board_value(HbContext *context, HbBoardKey key, HbArg *value) {
    const HbParamType type = board_params[key].type;
    /* A query that finds no costs gives NULL, and a unit would then walk on an endless board. */
    if (key == HB_BOARD_COSTS && !value->given)
        return HB_FAIL(context, "costs cannot be NULL; for an endless board, write false");
    if (!value->given ||
        ((hb_takes_cells(type) || type == HB_PARAM_LINKS) && is_false_value(value)))
        *value = (HbArg){.field = hb_null_field()};
    return HB_OK;
}

static HbStatus parse_json_board(HbCall *call, const HbParam *param, HbField json, HbContext *owner,
                                 void **parsed) {
    (void)param;
    HbBoardValues *values = NULL;
    HB_TRY(HB_NEW(owner, values, 1));
    *parsed = values;
    HB_TRY(hb_split_options(call, &hb_board_keys, json, values->of));
    for (int32_t key = 0; key < HB_BOARD_KEY_COUNT; key++) {
        HbArg *value = &values->of[key];
        if (value->given || value->is_json)
            HB_TRY(hb_take_board_value(owner, (HbBoardKey)key, value));
        HB_TRY(hb_copy_field(owner, &value->field));
    }
    return HB_OK;
}

HbStatus hb_read_board_values(HbCall *call, HbField board, HbBoardValues *values) {
    static const HbParam any_board = HB_BOARD("board");
    const uint8_t *bytes = (const uint8_t *)board.bytes;
    if (board.type == HB_FIELD_BLOB && hb_is_stored(HB_STORED_BOARD, bytes, board.size))
        return read_board_blob(&call->context, bytes, board.size, values);
    void *parsed = NULL;
    HB_TRY(hb_cached_parse(call, &any_board, board, parse_json_board, &parsed));
    *values = *(const HbBoardValues *)parsed;
    return HB_OK;
}
