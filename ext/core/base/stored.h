/* What every value that hexboard stores in a BLOB has in common (docs/formats.md): it starts with
 * "HEXB", a type letter and a format version, and a checksum guards its bytes. */
#ifndef HB_CORE_STORED_H
#define HB_CORE_STORED_H

#include "core/base/context.h"

/* The letters are stored, so they never change. */
typedef enum HbStoredType {
    HB_STORED_SET = 'S',
    HB_STORED_MAP = 'M',
    HB_STORED_EDGES = 'E',
    HB_STORED_EXITS = 'X',
    HB_STORED_POSE = 'P',
    HB_STORED_LAYER = 'L',
    HB_STORED_BOARD = 'B',
    HB_STORED_GEOGRID = 'G',
    HB_STORED_HEXTABLE = 'T'
} HbStoredType;

enum {
    HB_FORMAT_VERSION = 1,
    HB_TYPE_AT = 4,
    HB_VERSION_AT = 5,
    HB_PREFIX_SIZE = 6
};

/* Writes HB_PREFIX_SIZE bytes, and returns the address after them. */
uint8_t *hb_write_prefix(uint8_t *bytes, HbStoredType type);

/* Whether the bytes start as a value of this type, of any version. For a parameter that takes
 * several types. */
bool hb_is_stored(HbStoredType type, const uint8_t *bytes, size_t size);

/* An error that says what the bytes are instead, unless they start as a value of this type and of
 * the version that this build reads. */
HbStatus hb_check_prefix(HbContext *context, HbStoredType type, const uint8_t *bytes, size_t size);

/* Notices accidents, not forgery: a reader still checks everything that it relies on. */
uint32_t hb_checksum(uint64_t seed, const uint8_t *bytes, size_t size);

#endif
