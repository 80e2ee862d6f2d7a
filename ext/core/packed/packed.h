/* Sets, maps, edges and exits. All four are a sorted list of strips, and stay in their stored
 * form (docs/formats.md) while the core works on them. */
#ifndef HB_CORE_PACKED_H
#define HB_CORE_PACKED_H

#include "core/base/stored.h"
#include "core/grid/cell.h"

typedef enum HbKind {
    HB_SET,
    HB_MAP,
    HB_EDGES,
    HB_EXITS
} HbKind;

enum {
    HB_STRIP_CELLS = 64
};

#define HB_MATERIAL_MAX INT32_MAX

/* "hexset", "hexmap", "edgeset" or "exitmap". */
const char *hb_kind_name(HbKind kind);

static inline HbStoredType hb_kind_type(HbKind kind) {
    static const HbStoredType types[] = {[HB_SET] = HB_STORED_SET,
                                         [HB_MAP] = HB_STORED_MAP,
                                         [HB_EDGES] = HB_STORED_EDGES,
                                         [HB_EXITS] = HB_STORED_EXITS};
    return types[kind];
}

/* How many values of `dir` a kind has. */
static inline int32_t hb_kind_dirs(HbKind kind) {
    return kind == HB_EDGES ? 3 : kind == HB_EXITS ? HB_DIRS : 1;
}

/* Does not own its bytes. Only the header has been checked; readers check what they read. */
typedef struct HbPacked {
    HbKind kind;
    const uint8_t *bytes;
    size_t size;
    int64_t count; /* cells, edges or exits */
    uint32_t block_count;
} HbPacked;

HbStatus hb_packed_open(HbContext *context, HbKind kind, const uint8_t *bytes, size_t size,
                        HbPacked *packed);

typedef enum HbValueForm {
    HB_VALUES_SAME_WHOLE,
    HB_VALUES_SAME_REAL,
    HB_VALUES_U8,
    HB_VALUES_U16,
    HB_VALUES_U32,
    HB_VALUES_F32,
    HB_VALUES_F64
} HbValueForm;

/* The members among 64 cells of one column: bit i stands for (q, r + i, dir). `r` is a multiple
 * of 64, and `dir` is 0 in sets and maps. */
typedef struct HbStrip {
    int32_t q, r, dir;
    HbValueForm form;
    uint64_t bits;
    double base;           /* the value, or what whole values are offsets from */
    const uint8_t *values; /* one for each member, read in place */
} HbStrip;

/* The `r` of the strip that holds row `r`. */
static inline int32_t hb_strip_start(int64_t r) {
    return (int32_t)(r - (int64_t)((uint64_t)r % HB_STRIP_CELLS));
}

/* The bits for rows `first` to `last`, some of which lie in the strip that starts at row `r`. */
static inline uint64_t hb_strip_rows(int64_t r, int64_t first, int64_t last) {
    return hb_bit_span((int32_t)hb_max(first - r, 0),
                       (int32_t)hb_min(last - r, HB_STRIP_CELLS - 1));
}

/* Writes the value of each member i among `wanted` to values[i], leaving the rest. */
void hb_strip_values(const HbStrip *strip, uint64_t wanted, double *values);

/* The values of eight cells from bit `first`, at least one of which is a member. Returns
 * the least. */
double hb_eight_values(const HbStrip *strip, int32_t first, double values[8]);

/* The value of the member at this bit. */
double hb_strip_value(const HbStrip *strip, int32_t bit);

#endif
