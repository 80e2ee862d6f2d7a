/* A chunk: the cells of a square of 32 by 32, or one column's values there. It has three shapes:
 *
 *     bytes  --hb_decode_chunk-->  HbChunk  --hb_expand_chunk-->  HbDraftChunk
 *       ^                         (to read)                        (to change)
 *       +------------------------hb_encode_chunk-----------------------+
 *
 * docs/formats.md gives the bytes. */
#ifndef HB_HEXTABLE_CHUNK_H
#define HB_HEXTABLE_CHUNK_H

#include "core/packed/format.h"
#include "core/packed/view.h"

enum {
    HB_CHUNK_CELLS = HB_CHUNK_SIDE * HB_CHUNK_SIDE,
    HB_LARGEST_CHUNK = 8 + 4 * HB_CHUNK_SIDE + 1 + 8 * HB_CHUNK_CELLS, /* encoded */
    HB_CHUNK_AXIS_BITS = 21,
    HB_CHUNK_ORIGIN = 1 << 25
};

/* Keys ----------------------------------------------------------------------------------------- */

/* Above the key of every chunk. */
#define HB_CHUNK_KEY_END ((int64_t)1 << 2 * HB_CHUNK_AXIS_BITS)

/* The key of the chunk that holds a cell in range. Keys sort by q and then r, as corners do. */
static inline int64_t hb_chunk_key(HbCell cell) {
    return (cell.q + HB_CHUNK_ORIGIN) / HB_CHUNK_SIDE << HB_CHUNK_AXIS_BITS |
           (cell.r + HB_CHUNK_ORIGIN) / HB_CHUNK_SIDE;
}

static inline HbCell hb_chunk_corner(int64_t key) {
    return (HbCell){(key >> HB_CHUNK_AXIS_BITS) * HB_CHUNK_SIDE - HB_CHUNK_ORIGIN,
                    key % (1 << HB_CHUNK_AXIS_BITS) * HB_CHUNK_SIDE - HB_CHUNK_ORIGIN};
}

/* How far a q or an r is from its chunk's corner. */
static inline int32_t hb_chunk_offset(int64_t coordinate) {
    return (int32_t)((uint64_t)coordinate % HB_CHUNK_SIDE);
}

/* Shapes --------------------------------------------------------------------------------------- */

typedef struct HbChunk {
    HbMapChunk map;
    uint16_t starts[HB_CHUNK_SIDE]; /* how many members come before each dq */
    int32_t count;
    uint32_t used; /* bit dq is set if that q has members */
} HbChunk;

typedef struct HbDraftChunk {
    uint32_t members[HB_CHUNK_SIDE];
    double values[HB_CHUNK_CELLS]; /* by hb_chunk_position; set only for members */
} HbDraftChunk;

static inline bool hb_is_member(const uint32_t *members, HbCell cell) {
    return members[hb_chunk_offset(cell.q)] >> hb_chunk_offset(cell.r) & 1;
}

/* The members at one dq, in the low half of a strip that is not yet placed. */
static inline HbStrip hb_chunk_strip(const HbChunk *chunk, int32_t dq) {
    const HbMapChunk *map = &chunk->map;
    const size_t skipped = chunk->starts[dq] * hb_value_width(map->form);
    return (HbStrip){.form = map->form,
                     .bits = map->members[dq],
                     .base = map->base,
                     .values = skipped ? map->values + skipped : map->values};
}

/* Where a cell's value is in a draft. */
static inline int32_t hb_chunk_position(HbCell cell) {
    return hb_chunk_offset(cell.q) * HB_CHUNK_SIDE + hb_chunk_offset(cell.r);
}

/* NaN where the cell is no member. */
double hb_chunk_value(const HbChunk *chunk, HbCell cell);

/* Fills `chunk`, whose values are written to `values`, which has room for HB_CHUNK_CELLS doubles.
 * No bytes give an empty chunk. False if they are malformed, or hold a cell out of range. */
bool hb_decode_chunk(const uint8_t *bytes, size_t size, int64_t key, bool has_values,
                     HbChunk *chunk, uint8_t *values);

void hb_expand_chunk(const HbChunk *chunk, HbDraftChunk *draft);

/* Writes at most HB_LARGEST_CHUNK bytes and returns their number, which is 0 if there are no
 * members. `values` is NULL for a chunk of cells. */
size_t hb_encode_chunk(const uint32_t *members, const double *values, uint8_t *bytes);

/* The byte that says how a chunk's values are written. */
typedef enum HbChunkCoding {
    HB_CODING_SAME,
    HB_CODING_DECIMAL,
    HB_CODING_F32,
    HB_CODING_F64
} HbChunkCoding;

enum {
    HB_MOST_DECIMALS = 6
};

static inline double hb_decimal_scale(int32_t decimals) {
    static const double scales[HB_MOST_DECIMALS + 1] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
    return scales[decimals];
}

#endif
