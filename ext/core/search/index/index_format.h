/* The rows of a route index, version 1. docs/formats.md describes them in full.
 *
 * For each of up to 32 landmarks the index gives every cell a distance: a whole number of units,
 * such that no cell's distance is more than a neighbour's plus the cell's own weight. That rule is
 * all that searches rely on, so a distance may be lower than the true one.
 *
 *   row 0      u32 checksum, version, 1 if ready, landmarks, i16 exponent of the unit
 *   a square   u32 checksum; for each landmark u32 base, u32 span, u32 checksum, and a byte for
 *              `width` and `listed`; then for each landmark its offsets from the base: 256, or
 *              those of a few listed cells, and then those cells' indexes */
#ifndef HB_CORE_INDEX_FORMAT_H
#define HB_CORE_INDEX_FORMAT_H

#include "core/search/index/square.h"

enum {
    HB_MOST_LANDMARKS = 32,
    HB_MOST_WEIGHT = UINT16_MAX,
    HB_FARTHEST = (1 << 30) - 1, /* a longer distance is cut to this */
    HB_UNREACHED = 1 << 30,      /* the distance of a cell with no way to the landmark */
    HB_WIDEST_UNIT_EXPONENT = 900,
    HB_DISTANCES_ENTRY_SIZE = 13,
    HB_LARGEST_INDEX_ROW = 4 + HB_MOST_LANDMARKS * (HB_DISTANCES_ENTRY_SIZE + 4 * HB_SQUARE_CELLS)
};

typedef struct HbIndexHeader {
    bool exists, is_ready;
    uint32_t landmarks;
    int32_t exponent; /* the unit is 2 to this power */
} HbIndexHeader;

HbStatus hb_read_index_header(HbContext *context, HbIndexRows *rows, HbIndexHeader *header);
HbStatus hb_write_index_header(HbIndexRows *rows, const HbIndexHeader *header);

/* A cell's weight is its cost in units, rounded down and kept from 0 to HB_MOST_WEIGHT. */
void hb_weigh_square(const HbIndexHeader *header, const HbSquare *square, uint16_t *weights);

/* One landmark's distances in one square, as stored. Zeroed, no cell is reached. */
typedef struct HbDistances {
    uint32_t base, span; /* the lowest distance, and how much higher the highest is */
    uint32_t width;      /* of an offset: 1, 2 or 4 bytes, or 0 if no cell is reached */
    uint32_t listed;     /* the number of cells reached, if only those are stored; else 0 */
    uint32_t checksum;
    const uint8_t *offsets;
} HbDistances;

static inline size_t hb_offsets_size(const HbDistances *distances) {
    const size_t width = distances->width;
    return distances->listed ? distances->listed * (width + 1) : width * HB_SQUARE_CELLS;
}

/* `offsets` has room for 4 bytes a cell, and becomes the result's. */
HbDistances hb_pack_distances(const uint32_t *distances, uint8_t *offsets);

/* Each is from 0 to HB_UNREACHED. */
void hb_unpack_distances(const HbDistances *packed, uint32_t *distances);

/* Reads an entry for each landmark, valid until the rows are next used. Their offsets are still to
 * be checked. Gives HB_DONE if the square has no row. */
HbStatus hb_read_index_row(HbContext *context, HbIndexRows *rows, const HbIndexHeader *header,
                           HbCell corner, HbDistances *entries);
HbStatus hb_check_offsets(HbContext *context, HbCell corner, const HbDistances *distances);

/* `buffer` has room for HB_LARGEST_INDEX_ROW bytes. */
HbStatus hb_write_index_row(HbIndexRows *rows, const HbIndexHeader *header, HbCell corner,
                            const HbDistances *entries, uint8_t *buffer);

/* The error for a fault in the row that holds this cell. */
HbStatus hb_fail_index_row(HbContext *context, HbCell cell, const char *fault);

#endif
