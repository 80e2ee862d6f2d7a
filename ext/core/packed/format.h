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
    HB_STEP_NEXT_LANE = 0,   /* the key before, plus 1 */
    HB_STEP_SAME_COLUMN = 1, /* then comes the number of lanes skipped, less 1 */
    HB_STEP_NEXT_COLUMN = 2, /* then the change of lane */
    HB_STEP_FAR_COLUMN = 3 /* then the number of columns skipped, less 1, and the change of lane */
} HbKeyStep;

/* Bits 2 to 4: which cells are members. Bits 5 to 7 are the HbValueForm. */
typedef enum HbMaskForm {
    HB_MASK_FULL = 0,   /* all 64; in a set, a count of further full strips follows */
    HB_MASK_BITMAP = 1, /* eight bytes */
    HB_MASK_RUN = 2,    /* the first and the last */
    HB_MASK_LIST = 3    /* one position; forms 4 to 7 list two to five */
} HbMaskForm;

enum {
    HB_MASK_SHIFT = 2,
    HB_VALUE_SHIFT = 5,
    HB_LONGEST_LIST = 5,
    HB_LAST_VALUE_FORM = HB_VALUES_F64
};

/* Whole values up to this size are stored as integers. */
#define HB_WHOLE_MAX 4503599627370496.0

/* The bytes that each member's value takes. */
static inline size_t hb_value_width(HbValueForm form) {
    static const uint8_t widths[] = {[HB_VALUES_U8] = 1,
                                     [HB_VALUES_U16] = 2,
                                     [HB_VALUES_U32] = 4,
                                     [HB_VALUES_F32] = 4,
                                     [HB_VALUES_F64] = 8};
    HB_ASSERT((size_t)form < HB_COUNT_OF(widths));
    return widths[form];
}

static inline bool hb_is_whole_form(HbValueForm form) {
    return form == HB_VALUES_SAME_WHOLE || form == HB_VALUES_U8 || form == HB_VALUES_U16 ||
           form == HB_VALUES_U32;
}

/* It covers the block's first key and the next block's too. A damaged key in the directory could
 * send a search to the wrong block, and the search then reports damage, not an absent cell. */
static inline uint32_t hb_block_checksum(uint64_t key, uint64_t next_key, const uint8_t *bytes,
                                         size_t size) {
    return hb_checksum(hb_mix(key) ^ next_key, bytes, size);
}

#endif
