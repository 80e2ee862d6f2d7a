#include "core/search/index/index_format.h"

#include "core/base/stored.h"

#include <inttypes.h>
#include <math.h>

enum {
    INDEX_VERSION = 1,
    INDEX_HEADER_ID = 0,
    INDEX_CHECKSUM_SIZE = 4,

    INDEX_VERSION_AT = 4,
    INDEX_READY_AT = 5,
    INDEX_LANDMARKS_AT = 6,
    INDEX_EXPONENT_AT = 7,
    INDEX_HEADER_SIZE = 9,

    ENTRY_SPAN_AT = 4,
    ENTRY_CHECKSUM_AT = 8,
    ENTRY_FORM_AT = 12,

    /* The form's high four bits are `listed`. With more cells than this, even 256 offsets of 4
     * bytes come to under 70 bytes a cell. */
    MOST_LISTED_CELLS = 15
};

#define INDEX_DAMAGED "the route index is damaged: "
#define INDEX_REMEDY "; 'index' builds it again"

HbStatus hb_fail_index_row(HbContext *context, HbCell cell, const char *fault) {
    return HB_FAIL(context, INDEX_DAMAGED "%s at (%" PRId64 ", %" PRId64 ")" INDEX_REMEDY, fault,
                   cell.q, cell.r);
}

/* Of a row's first `size` bytes, which start with the checksum itself. */
static uint32_t index_checksum(uint64_t seed, const uint8_t *bytes, size_t size) {
    return hb_checksum(seed, bytes + INDEX_CHECKSUM_SIZE, size - INDEX_CHECKSUM_SIZE);
}

HbStatus hb_read_index_header(HbContext *context, HbIndexRows *rows, HbIndexHeader *header) {
    const uint8_t *bytes = NULL;
    size_t size = 0;
    *header = (HbIndexHeader){0};
    HB_TRY(rows->read(rows, INDEX_HEADER_ID, &bytes, &size));
    if (!bytes) return HB_OK;
    if (size <= INDEX_VERSION_AT || hb_load_u32(bytes) != index_checksum(0, bytes, size))
        return HB_FAIL(context, INDEX_DAMAGED "its header's checksum is wrong" INDEX_REMEDY);
    header->exists = true;
    if (bytes[INDEX_VERSION_AT] != INDEX_VERSION)
        return HB_FAIL(context,
                       "the route index has format version %d, and this hexboard reads "
                       "version %d" INDEX_REMEDY,
                       bytes[INDEX_VERSION_AT], INDEX_VERSION);
    if (size == INDEX_HEADER_SIZE) {
        header->is_ready = bytes[INDEX_READY_AT] == 1;
        header->landmarks = bytes[INDEX_LANDMARKS_AT];
        header->exponent = (int32_t)(hb_load_u16(bytes + INDEX_EXPONENT_AT) ^ 0x8000) - 0x8000;
    }
    if (header->landmarks < 1 || header->landmarks > HB_MOST_LANDMARKS ||
        hb_abs(header->exponent) > HB_WIDEST_UNIT_EXPONENT)
        return HB_FAIL(context, INDEX_DAMAGED "its header is wrong" INDEX_REMEDY);
    return HB_OK;
}

HbStatus hb_write_index_header(HbIndexRows *rows, const HbIndexHeader *header) {
    uint8_t bytes[INDEX_HEADER_SIZE] = {[INDEX_VERSION_AT] = INDEX_VERSION,
                                        [INDEX_READY_AT] = header->is_ready,
                                        [INDEX_LANDMARKS_AT] = (uint8_t)header->landmarks};
    hb_store(bytes + INDEX_EXPONENT_AT, (uint16_t)header->exponent, 2);
    hb_store(bytes, index_checksum(0, bytes, sizeof bytes), INDEX_CHECKSUM_SIZE);
    return rows->write(rows, INDEX_HEADER_ID, bytes, sizeof bytes);
}

void hb_weigh_square(const HbIndexHeader *header, const HbSquare *square, uint16_t *weights) {
    if (!square->reals && header->exponent == 0) {
        memcpy(weights, square->wholes, sizeof square->wholes);
        return;
    }
    const double per_unit = ldexp(1, -header->exponent);
    for (uint32_t i = 0; i < HB_SQUARE_CELLS; i++) {
        const double units = (square->reals ? square->reals[i] : square->wholes[i]) * per_unit;
        const double positive = units > 0 ? units : 0;
        weights[i] = (uint16_t)(positive < HB_MOST_WEIGHT ? positive : HB_MOST_WEIGHT);
    }
}

/* Offsets ---------------------------------------------------------------------------------------
 * The highest number of a width stands for a cell that is not reached. The loops take the width as
 * a constant, so that compilers turn them into vector instructions. */

static uint32_t offset_width(uint32_t span) {
    return span < UINT8_MAX ? 1 : span < UINT16_MAX ? 2 : 4;
}

static HB_ALWAYS_INLINE void pack_offsets(const uint32_t *restrict distances, uint32_t base,
                                          size_t width, uint8_t *restrict offsets) {
    for (size_t i = 0; i < HB_SQUARE_CELLS; i++) {
        const uint32_t offset = distances[i] == HB_UNREACHED ? UINT32_MAX : distances[i] - base;
        for (size_t byte = 0; byte < width; byte++)
            offsets[width * i + byte] = (uint8_t)(offset >> 8 * byte);
    }
}

static void list_offsets(const uint32_t *distances, const HbDistances *packed, uint8_t *offsets) {
    uint8_t *indexes = offsets + (size_t)packed->listed * packed->width;
    for (size_t i = 0; i < HB_SQUARE_CELLS; i++) {
        if (distances[i] == HB_UNREACHED) continue;
        offsets = hb_store(offsets, distances[i] - packed->base, packed->width);
        *indexes++ = (uint8_t)i;
    }
}

HbDistances hb_pack_distances(const uint32_t *distances, uint8_t *offsets) {
    int32_t lowest = HB_UNREACHED;
    int32_t highest = 0;
    uint32_t reached = 0;
    for (size_t i = 0; i < HB_SQUARE_CELLS; i++) {
        const int32_t distance = (int32_t)distances[i];
        const int32_t if_reached = distance & HB_FARTHEST;
        lowest = distance < lowest ? distance : lowest;
        highest = if_reached > highest ? if_reached : highest;
        reached += distance != HB_UNREACHED;
    }
    if (!reached) return (HbDistances){0};
    HbDistances packed = {(uint32_t)lowest, (uint32_t)(highest - lowest), .offsets = offsets};
    packed.width = offset_width(packed.span);
    packed.listed = reached <= MOST_LISTED_CELLS ? reached : 0;
    if (packed.listed)
        list_offsets(distances, &packed, offsets);
    else if (packed.width == 1)
        pack_offsets(distances, packed.base, 1, offsets);
    else if (packed.width == 2)
        pack_offsets(distances, packed.base, 2, offsets);
    else
        pack_offsets(distances, packed.base, 4, offsets);
    packed.checksum = hb_checksum(0, offsets, hb_offsets_size(&packed));
    return packed;
}

static HB_ALWAYS_INLINE uint32_t unpack_distance(HbDistances packed, size_t width, size_t index) {
    const uint8_t *bytes = packed.offsets + width * index;
    const uint32_t offset = width == 1   ? *bytes
                            : width == 2 ? hb_load_u16(bytes)
                                         : hb_load_u32(bytes) & INT32_MAX;
    return (int32_t)offset > (int32_t)packed.span ? HB_UNREACHED : packed.base + offset;
}

static HB_ALWAYS_INLINE void unpack_distances(HbDistances packed, size_t width,
                                              uint32_t *restrict distances) {
    for (size_t i = 0; i < HB_SQUARE_CELLS; i++)
        distances[i] = width ? unpack_distance(packed, width, i) : HB_UNREACHED;
}

void hb_unpack_distances(const HbDistances *packed, uint32_t *restrict distances) {
    const uint32_t full_width = packed->listed ? 0 : packed->width;
    if (full_width == 0) unpack_distances(*packed, 0, distances);
    if (full_width == 1) unpack_distances(*packed, 1, distances);
    if (full_width == 2) unpack_distances(*packed, 2, distances);
    if (full_width == 4) unpack_distances(*packed, 4, distances);
    for (size_t i = 0; i < packed->listed; i++)
        distances[packed->offsets[(size_t)packed->listed * packed->width + i]] =
            unpack_distance(*packed, packed->width, i);
}

HbStatus hb_check_offsets(HbContext *context, HbCell corner, const HbDistances *distances) {
    if (!distances->width ||
        hb_checksum(0, distances->offsets, hb_offsets_size(distances)) == distances->checksum)
        return HB_OK;
    return hb_fail_index_row(context, corner, "a checksum is wrong");
}

/* Rows ----------------------------------------------------------------------------------------- */

/* Above 0, and ascending with q and then r. */
static int64_t index_row_id(HbCell corner) {
    enum {
        BIAS = 1 << 21
    };
    return (corner.q / HB_SQUARE_SIDE + BIAS) * 2 * BIAS + corner.r / HB_SQUARE_SIDE + BIAS;
}

static size_t index_entries_end(const HbIndexHeader *header) {
    return INDEX_CHECKSUM_SIZE + (size_t)header->landmarks * HB_DISTANCES_ENTRY_SIZE;
}

HbStatus hb_read_index_row(HbContext *context, HbIndexRows *rows, const HbIndexHeader *header,
                           HbCell corner, HbDistances *entries) {
    const int64_t id = index_row_id(corner);
    const uint8_t *bytes = NULL;
    size_t size = 0;
    HB_TRY(rows->read(rows, id, &bytes, &size));
    if (!bytes) return HB_DONE;
    size_t used = index_entries_end(header);
    if (size < used || hb_load_u32(bytes) != index_checksum((uint64_t)id, bytes, used))
        return hb_fail_index_row(context, corner, "a checksum is wrong");
    const uint8_t *at = bytes + INDEX_CHECKSUM_SIZE;
    for (uint32_t i = 0; i < header->landmarks; i++, at += HB_DISTANCES_ENTRY_SIZE) {
        const HbDistances entry = {.base = hb_load_u32(at),
                                   .span = hb_load_u32(at + ENTRY_SPAN_AT),
                                   .width = at[ENTRY_FORM_AT] % 16U,
                                   .listed = at[ENTRY_FORM_AT] / 16U,
                                   .checksum = hb_load_u32(at + ENTRY_CHECKSUM_AT),
                                   .offsets = bytes + used};
        used += hb_offsets_size(&entry);
        if ((uint64_t)entry.base + entry.span > HB_FARTHEST || used > size ||
            (at[ENTRY_FORM_AT] && entry.width != offset_width(entry.span)))
            return hb_fail_index_row(context, corner, "a row is malformed");
        entries[i] = entry;
    }
    if (used != size) return hb_fail_index_row(context, corner, "a row is malformed");
    return hb_tick(context, HB_SQUARE_CELLS);
}

HbStatus hb_write_index_row(HbIndexRows *rows, const HbIndexHeader *header, HbCell corner,
                            const HbDistances *entries, uint8_t *buffer) {
    const int64_t id = index_row_id(corner);
    uint8_t *at = buffer + INDEX_CHECKSUM_SIZE;
    size_t size = index_entries_end(header);
    for (const HbDistances *entry = entries; entry < entries + header->landmarks; entry++) {
        at = hb_store(hb_store(at, entry->base, 4), entry->span, 4);
        at = hb_store(hb_store(at, entry->checksum, 4), 16 * entry->listed + entry->width, 1);
        if (entry->width) memcpy(buffer + size, entry->offsets, hb_offsets_size(entry));
        size += hb_offsets_size(entry);
    }
    hb_store(buffer, index_checksum((uint64_t)id, buffer, index_entries_end(header)),
             INDEX_CHECKSUM_SIZE);
    return rows->write(rows, id, buffer, size);
}
