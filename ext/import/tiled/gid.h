/* Tiled's global tile ids: 28 bits of id under 4 flags, stored in four bytes, low first. */
#ifndef HB_IMPORT_GID_H
#define HB_IMPORT_GID_H

#include "core/base/bits.h"

#define HB_GID_FLIP_X 0x80000000u
#define HB_GID_FLIP_Y 0x40000000u
#define HB_GID_ONE_TURN 0x20000000u
#define HB_GID_TWO_TURNS 0x10000000u
#define HB_GID_ID 0x0FFFFFFFu

#define HB_GID_RANGE "a whole number from 0 to 4294967295"

static inline uint32_t hb_load_gid(const char *bytes) {
    return hb_load_u32((const uint8_t *)bytes);
}

static inline void hb_store_gid(char *bytes, uint32_t gid) {
    hb_store((uint8_t *)bytes, gid, 4);
}

#endif
