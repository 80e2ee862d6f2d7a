/* A board's keys, and its two forms: a JSON object, and the BLOB that hex_board makes. */
#ifndef HB_BOARD_KEYS_H
#define HB_BOARD_KEYS_H

#include "bind/arguments/options.h"

/* Their order is stored in boards, so a new key goes last. */
typedef enum HbBoardKey {
    HB_BOARD_BLOCKED,
    HB_BOARD_WALLS,
    HB_BOARD_COSTS,
    HB_BOARD_EXITS,
    HB_BOARD_OPAQUE,
    HB_BOARD_HEIGHTS,
    HB_BOARD_EYE,
    HB_BOARD_TARGET,
    HB_BOARD_STOPS,
    HB_BOARD_LINKS,
    HB_BOARD_CLIMB,
    HB_BOARD_PACE,
    HB_BOARD_PER_TURN,
    HB_BOARD_OVERSPEND,
    HB_BOARD_SPENT,
    HB_BOARD_TOWARD,
    HB_BOARD_PIVOT,
    HB_BOARD_LEAST_COST,
    HB_BOARD_WRAP_COLS,
    HB_BOARD_WRAP_ROWS,
    HB_BOARD_LAYOUT,
    HB_BOARD_WRAP_RADIUS,
    HB_BOARD_EXTRA,
    HB_BOARD_ROADS,
    HB_BOARD_ROAD_COST,
    HB_BOARD_NO_STOP,
    HB_BOARD_FOOTPRINT,
    HB_BOARD_REVERSE,
    HB_BOARD_DIRECTIONS,
    HB_BOARD_GROUND,
    HB_BOARD_EARTH,
    HB_BOARD_COVER,
    HB_BOARD_WALL_HEIGHTS,
    HB_BOARD_KEY_COUNT,
    /* No key, but kept like one: the least value of packed `costs`, which guides a route. */
    HB_BOARD_FOUND_LEAST = HB_BOARD_KEY_COUNT,
    HB_BOARD_VALUE_COUNT
} HbBoardKey;

/* The keywords of `ground`. */
enum {
    HB_BOARD_GROUND_SMOOTH,
    HB_BOARD_GROUND_STEPS
};

extern const HbOptionKeys hb_board_keys;

/* Each key's value, unchecked, as hb_split_options gives it. */
typedef struct HbBoardValues {
    HbArg of[HB_BOARD_VALUE_COUNT];
} HbBoardValues;

/* For a value that is written for a key, even as NULL. It is no longer `given` if it takes the key
 * out, as false does for a set, map, edges, exits or links. */
HbStatus hb_take_board_value(HbContext *context, HbBoardKey key, HbArg *value);

/* From a field for which hb_is_board is true. Packed values in it are left where they lie. */
HbStatus hb_read_board_values(HbCall *call, HbField board, HbBoardValues *values);

HbStatus hb_write_board_values(HbContext *context, const HbBoardValues *values, HbBuffer *bytes);

#endif
