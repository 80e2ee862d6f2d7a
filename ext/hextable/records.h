/* The rows of NAME_chunks. Each is a record with a version, a checksum, and the id of the record
 * that follows it:
 *
 *     head -> tallies -> chunks of cells -> chunks of column 1 -> of column 2 -> ... -> end
 *
 * So the record before a gap vouches for the gap. A chunk with no cells cannot be mistaken for
 * one whose row was lost, and finding that out takes the same single read as finding a chunk. That
 * read also notices a row inside the gap, as a merged changeset may leave.
 *
 * The head counts the table's cells. A tally counts the chunks of `cost` whose least value is the
 * one that its id stands for. They sort by that value, so the head names the least cost of all. */
#ifndef HB_HEXTABLE_RECORDS_H
#define HB_HEXTABLE_RECORDS_H

#include "hextable/chunk.h"
#include "hextable/shadow.h"

#define HB_HEAD_ID INT64_MIN
#define HB_END_ID INT64_MAX

/* Layer 0 says which cells the table has. Layer n holds the values of its nth declared column. */
enum {
    HB_CELL_LAYER = 0
};

static inline int64_t hb_chunk_id(int32_t layer, int64_t key) {
    return layer * HB_CHUNK_KEY_END + key;
}

/* Tallies have the negative ids after the head's. A negative cost counts as 0. */
static inline int64_t hb_tally_id(double least) {
    return HB_HEAD_ID + 1 + (least > 0 ? (int64_t)hb_double_bits(least) : 0);
}

static inline double hb_tally_cost(int64_t id) {
    HB_ASSERT(id > HB_HEAD_ID && id < 0);
    return hb_bits_double((uint64_t)(id - HB_HEAD_ID - 1));
}

/* Ends the description of damage that a merged changeset may leave. */
#define HB_REBUILD_MENDS ", which the command 'rebuild' mends"

/* What was found at an id. It is good until the next record is read. */
typedef struct HbRecord {
    int64_t id;
    int64_t next; /* the least id above it that has a record */
    const uint8_t *content;
    size_t size;     /* of the content; 0 if there is no such record */
    HbShadowRow row; /* its own, or else the one before it */
} HbRecord;

/* Starts the chain in a new, empty table. */
HbStatus hb_write_first_record(HbShadow *shadow);

HbStatus hb_read_record(HbShadow *shadow, int64_t id, HbRecord *record);

/* Makes a chain of whatever chunks there are, with a head that counts no cells and no tallies. */
HbStatus hb_relink_records(HbShadow *shadow);

/* Gives the record that was read last at most HB_LARGEST_CHUNK bytes of new content. With none, it
 * is removed. A failure may leave the chain broken, so the caller must then be rolled back. */
HbStatus hb_rewrite_record(HbShadow *shadow, const HbRecord *record, const uint8_t *content,
                           size_t size);

/* The number in the head or a tally, or 0 if there is no such record. */
HbStatus hb_record_count(HbShadow *shadow, const HbRecord *record, int64_t *count);

/* Adds to that number. A tally that comes to 0 is removed. */
HbStatus hb_add_to_count(HbShadow *shadow, int64_t id, int64_t change);

/* Decodes a chunk's record, as hb_decode_chunk does. */
HbStatus hb_record_chunk(HbShadow *shadow, const HbRecord *record, HbChunk *chunk, uint8_t *values);

#endif
