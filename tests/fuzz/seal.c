#include "seal.h"

#include "core/packed/format.h"

static void seal_blocks(uint8_t *bytes, size_t size, size_t block_count) {
    const size_t directory = size - block_count * HB_DIRECTORY_ENTRY_SIZE;
    size_t start = HB_HEADER_SIZE;
    for (size_t at = directory; at < size; at += HB_DIRECTORY_ENTRY_SIZE) {
        uint8_t *entry = bytes + at;
        const bool is_last = at + HB_DIRECTORY_ENTRY_SIZE == size;
        /* Lets the fuzzer insert and delete bytes. The other ends are left for it to damage. */
        if (is_last) hb_store(entry + HB_BLOCK_END_AT, directory, 4);
        const size_t end = hb_load_u32(entry + HB_BLOCK_END_AT);
        const uint64_t next = is_last ? HB_KEY_END : hb_load_u64(entry + HB_DIRECTORY_ENTRY_SIZE);
        if (start < end && end <= directory)
            hb_store(entry + HB_BLOCK_CHECKSUM_AT,
                     hb_block_checksum(hb_load_u64(entry), next, bytes + start, end - start), 4);
        start = end;
    }
}

void seal_packed(uint8_t *bytes, size_t size) {
    if (size < HB_PREFIX_SIZE + 4) return;
    /* These end with the checksum of the rest: a layer only if it is at most 64 KB. */
    const uint8_t type = bytes[HB_TYPE_AT];
    if (type == HB_STORED_POSE || type == HB_STORED_GEOGRID || type == HB_STORED_LAYER) {
        hb_store(bytes + size - 4, hb_checksum(0, bytes, size - 4), 4);
        return;
    }
    if (size < HB_HEADER_SIZE) return;
    hb_store(bytes + HB_SIZE_AT, size, 4);
    hb_store(bytes + HB_HEADER_CHECKSUM_AT, hb_checksum(0, bytes, HB_HEADER_CHECKSUM_AT), 4);
    const size_t block_count = hb_load_u32(bytes + HB_BLOCK_COUNT_AT);
    if (block_count <= (size - HB_HEADER_SIZE) / HB_DIRECTORY_ENTRY_SIZE)
        seal_blocks(bytes, size, block_count);
}
