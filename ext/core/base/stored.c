#include "core/base/stored.h"

#include "core/base/bits.h"

static const char stored_magic[HB_TYPE_AT] = {'H', 'E', 'X', 'B'};

static const char *stored_type_phrase(int letter) {
    switch (letter) {
    case HB_STORED_SET:
        return "a hexset";
    case HB_STORED_MAP:
        return "a hexmap";
    case HB_STORED_EDGES:
        return "an edgeset";
    case HB_STORED_EXITS:
        return "an exitmap";
    case HB_STORED_POSE:
        return "a pose";
    case HB_STORED_LAYER:
        return "a layer";
    case HB_STORED_BOARD:
        return "a board";
    case HB_STORED_GEOGRID:
        return "a geogrid";
    case HB_STORED_HEXTABLE:
        return "a hextable's record";
    default:
        return "a packed value of an unknown type";
    }
}

uint8_t *hb_write_prefix(uint8_t *bytes, HbStoredType type) {
    memcpy(bytes, stored_magic, sizeof stored_magic);
    bytes[HB_TYPE_AT] = (uint8_t)type;
    bytes[HB_VERSION_AT] = HB_FORMAT_VERSION;
    return bytes + HB_PREFIX_SIZE;
}

static bool has_stored_prefix(const uint8_t *bytes, size_t size) {
    return size >= HB_PREFIX_SIZE && memcmp(bytes, stored_magic, sizeof stored_magic) == 0;
}

bool hb_is_stored(HbStoredType type, const uint8_t *bytes, size_t size) {
    return has_stored_prefix(bytes, size) && bytes[HB_TYPE_AT] == (uint8_t)type;
}

HbStatus hb_check_prefix(HbContext *context, HbStoredType type, const uint8_t *bytes, size_t size) {
    if (!has_stored_prefix(bytes, size))
        return HB_FAIL(context, "expected %s, got some other BLOB", stored_type_phrase((int)type));
    if (!hb_is_stored(type, bytes, size))
        return HB_FAIL(context, "expected %s, got %s", stored_type_phrase((int)type),
                       stored_type_phrase(bytes[HB_TYPE_AT]));
    if (bytes[HB_VERSION_AT] != HB_FORMAT_VERSION)
        return HB_FAIL(context, "got %s of format version %d, and this hexboard reads version %d",
                       stored_type_phrase((int)type), bytes[HB_VERSION_AT], HB_FORMAT_VERSION);
    return HB_OK;
}

static uint64_t checksum_step(uint64_t state, uint64_t word) {
    state = (state ^ word) * 0x9e3779b97f4a7c15U;
    return state << 29 | state >> 35;
}

uint32_t hb_checksum(uint64_t seed, const uint8_t *bytes, size_t size) {
    uint64_t state = hb_mix(seed + size);
    for (; size >= 8; size -= 8, bytes += 8)
        state = checksum_step(state, hb_load_u64(bytes));
    uint64_t tail = 0;
    for (size_t i = 0; i < size; i++)
        tail |= (uint64_t)bytes[i] << (8 * i);
    return (uint32_t)hb_mix(checksum_step(state, tail));
}
