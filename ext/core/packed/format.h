/* The bytes of a packed value, version 1. docs/formats.md describes them in full.
 *
 *   header     "HEXB", type, version, u48 count, u32 blocks, u32 size, u32 checksum
 *   blocks     entries, each a tag byte, a key step, a mask and values
 *   directory  for each block: u64 first key, u32 end offset, u32 checksum */
#ifndef HB_CORE_FORMAT_H
#define HB_CORE_FORMAT_H

#include "core/packed/key.h"

enum {
    HB_COUNT_AT = 6,
    HB_BLOCK_COUNT_AT = 12,
    HB_SIZE_AT = 16,
    HB_HEADER_CHECKSUM_AT = 20,
    HB_HEADER_SIZE = 24,

    HB_BLOCK_END_AT = 8,
    HB_BLOCK_CHECKSUM_AT = 12,
    HB_DIRECTORY_ENTRY_SIZE = 16,

    HB_BLOCK_TARGET = 192 /* a block ends with the entry that brings it to this size */
};

/* Bits 0 and 1 of a tag: how the key follows from the one before. */
typedef enum HbKeyStep {
    HB_STEP_NEXT_LANE,
    HB_STEP_SAME_COLUMN,
    HB_STEP_NEXT_COLUMN,
    HB_STEP_FAR_COLUMN
} HbKeyStep;

/* Bits 2 to 4: which cells are members. Bits 5 to 7 are the HbValueForm. */
typedef enum HbMaskForm {
    HB_MASK_FULL,
    HB_MASK_BITMAP,
    HB_MASK_RUN,
    HB_MASK_LIST /* of one position; each later number is a list of one more */
} HbMaskForm;

enum {
    HB_MASK_SHIFT = 2,
    HB_VALUE_SHIFT = 5,
    HB_LONGEST_LIST = 5
};

/* Whole values up to this size are stored as integers. */
#define HB_WHOLE_MAX 4503599627370496.0

/* The bytes that each member's value takes. */
static inline size_t hb_value_width(HbValueForm form) {
    static const uint8_t widths[] = {0, 0, 1, 2, 4, 4, 8};
    return widths[form];
}

/* Covering both keys makes a search that a damaged directory misleads fail, not miss. */
static inline uint32_t hb_block_checksum(uint64_t key, uint64_t next_key, const uint8_t *bytes,
                                         size_t size) {
    return hb_checksum(hb_mix(key) ^ next_key, bytes, size);
}

#endif
