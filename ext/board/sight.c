#include "board/sight.h"

#include "bind/call/value.h"
#include "bind/json/json.h"
#include "bind/tables/cache.h"
#include "core/grid/geogrid.h"

static HbStatus parse_wall_heights(HbCall *call, const HbParam *key, HbField text, HbContext *owner,
                                   void **parsed) {
    static const HbParam material_param = HB_MATERIAL("a material in wall_heights");
    static const HbParam height_param = HB_REAL("a height in wall_heights", 0, DBL_MAX);
    HbPairs *walls = NULL;
    HB_TRY(HB_NEW(owner, walls, 1));
    *parsed = walls;
    HbJsonWalk walk;
    HbJsonNode node;
    HbStatus status = HB_OK;
    HB_TRY(hb_json_open_members(call, key->name, text, &walk));
    while ((status = hb_json_next_member(&walk, &node)) == HB_OK) {
        HB_TRY(hb_tick(&call->context, 16));
        HbArg material = {.given = true, .field = node.key};
        HB_TRY(hb_check_option(&call->context, &material_param, &material));
        if (node.type == HB_JSON_NULL) continue;
        if (node.type != HB_JSON_NUMBER && node.type != HB_JSON_STRING)
            return HB_FAIL(&call->context, "%s must be a number, got %s", height_param.name,
                           hb_describe_json(node.type, node.value).text);
        HbArg height = {.given = true, .field = node.value};
        HB_TRY(hb_check_option(&call->context, &height_param, &height));
        HB_PUSH(owner, *walls, (HbPair){(uint64_t)material.integer, hb_double_bits(height.real)});
    }
    if (status != HB_DONE) return status;
    hb_sql_finalize(call, walk.statement);
    return hb_sort_pairs(&call->context, walls->items, walls->count);
}

static HbStatus read_wall_heights(const HbOpenBoard *board, HbPairs *walls) {
    const HbParam *key = &hb_board_keys.keys[HB_BOARD_WALL_HEIGHTS];
    HbArg value = board->values.of[HB_BOARD_WALL_HEIGHTS];
    if (!value.given) return HB_OK;
    if (value.field.type == HB_FIELD_BLOB) HB_TRY(hb_decode_jsonb(board->call, &value.field));
    if (value.field.type != HB_FIELD_TEXT || hb_json_first_char(value.field) != '{')
        return hb_refuse_option(&board->call->context, key,
                                "an object from material to height, such as {\"1\": 1.2}", value);
    void *parsed = NULL;
    HB_TRY(hb_cached_parse(board->call, key, value.field, parse_wall_heights, &parsed));
    *walls = *(const HbPairs *)parsed;
    return HB_OK;
}

static HbStatus read_earth_side(const HbOpenBoard *board, double *metres) {
    static const HbParam side = HB_REAL("earth", HB_METRES_MIN, HB_METRES_MAX);
    HbContext *context = &board->call->context;
    HbArg value = board->values.of[HB_BOARD_EARTH];
    const uint8_t *bytes = (const uint8_t *)value.field.bytes;
    if (value.field.type == HB_FIELD_BLOB &&
        hb_is_stored(HB_STORED_GEOGRID, bytes, value.field.size)) {
        HbGeogrid geogrid;
        HB_TRY(hb_read_geogrid(context, bytes, value.field.size, &geogrid));
        *metres = geogrid.metres;
        return HB_OK;
    }
    HbArg number = value;
    if (hb_check_option(context, &side, &number) != HB_OK)
        return hb_refuse_option(context, &side,
                                "a cell's side in metres, from 0.001 to 1e7, or a geogrid", value);
    *metres = number.real;
    return HB_OK;
}

static HbStatus read_earth(const HbOpenBoard *board, HbSightRules *sight) {
    static const HbBoardKey rivals[] = {HB_BOARD_WRAP_COLS, HB_BOARD_WRAP_ROWS,
                                        HB_BOARD_WRAP_RADIUS, HB_BOARD_WALL_HEIGHTS};
    if (!hb_board_has(board, HB_BOARD_EARTH)) return HB_OK;
    HB_TRY(read_earth_side(board, &sight->earth));
    for (size_t i = 0; i < HB_COUNT_OF(rivals); i++)
        if (hb_board_has(board, rivals[i]))
            return hb_refuse_key_pair(board, HB_BOARD_EARTH, "cannot go with", rivals[i]);
    if (!sight->heights)
        return hb_refuse_key_pair(board, HB_BOARD_EARTH, "needs", HB_BOARD_HEIGHTS);
    if (!sight->steps) return HB_OK;
    return HB_FAIL(&board->call->context, "earth needs ground to be 'smooth', got 'steps'");
}

HbStatus hb_board_sight(HbCall *call, int32_t index, HbSightRules *sight) {
    HbOpenBoard board;
    int64_t ground = 0;
    *sight = (HbSightRules){0};
    HB_TRY(hb_open_board_arg(call, index, &board));
    HB_TRY(hb_read_board_wrap(&board, &sight->wrap));
    HB_TRY(hb_board_real(&board, HB_BOARD_EYE, &sight->eye));
    HB_TRY(hb_board_real(&board, HB_BOARD_TARGET, &sight->target));
    if (!hb_board_has(&board, HB_BOARD_TARGET)) sight->target = sight->eye;
    HB_TRY(hb_board_integer(&board, HB_BOARD_GROUND, &ground));
    sight->steps = ground == HB_BOARD_GROUND_STEPS;
    HB_TRY(hb_board_source(&board, HB_BOARD_OPAQUE, &sight->opaque));
    HB_TRY(hb_board_source(&board, HB_BOARD_WALLS, &sight->walls));
    HB_TRY(hb_board_source(&board, HB_BOARD_HEIGHTS, &sight->heights));
    HB_TRY(hb_board_source(&board, HB_BOARD_COVER, &sight->cover));
    HB_TRY(read_wall_heights(&board, &sight->low_walls));
    return read_earth(&board, sight);
}
