#include "core/packed/packed.h"

#include "core/packed/format.h"

HbStatus hb_packed_open(HbContext *context, HbKind kind, const uint8_t *bytes, size_t size,
                        HbPacked *packed) {
    HB_TRY(hb_check_prefix(context, hb_kind_type(kind), bytes, size));
    if (size < HB_HEADER_SIZE || hb_load_u32(bytes + HB_SIZE_AT) != size)
        return HB_FAIL(context, "the %s is damaged: it is cut short or has bytes added",
                       hb_kind_name(kind));
    *packed = (HbPacked){.kind = kind,
                         .bytes = bytes,
                         .size = size,
                         .count = (int64_t)(hb_load_u64(bytes + HB_COUNT_AT) & hb_bit_span(0, 47)),
                         .block_count = hb_load_u32(bytes + HB_BLOCK_COUNT_AT)};
    if (hb_load_u32(bytes + HB_HEADER_CHECKSUM_AT) !=
            hb_checksum(0, bytes, HB_HEADER_CHECKSUM_AT) ||
        packed->block_count > (size - HB_HEADER_SIZE) / HB_DIRECTORY_ENTRY_SIZE ||
        (packed->block_count == 0) != (packed->count == 0))
        return HB_FAIL(context, "the %s is damaged: its header is wrong", hb_kind_name(kind));
    return HB_OK;
}
