/* The four kinds of packed value, and the strip, the unit that all of them are made of. */
#ifndef HB_CORE_STRIP_H
#define HB_CORE_STRIP_H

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

/* How a strip's values are stored. The numbers are part of the format. */
typedef enum HbValueForm {
    HB_VALUES_SAME_WHOLE = 0, /* all are `base` */
    HB_VALUES_SAME_REAL = 1,
    HB_VALUES_U8 = 2, /* whole offsets from `base` */
    HB_VALUES_U16 = 3,
    HB_VALUES_U32 = 4,
    HB_VALUES_F32 = 5, /* the values themselves */
    HB_VALUES_F64 = 6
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
    HB_ASSERT(first <= last && last >= r && first < r + HB_STRIP_CELLS);
    return hb_bit_span((int32_t)hb_max(first - r, 0),
                       (int32_t)hb_min(last - r, HB_STRIP_CELLS - 1));
}

/* Writes the value of each member i among `wanted` to values[i], leaving the rest. */
void hb_strip_values(const HbStrip *strip, uint64_t wanted, double *values);

/* The values of eight cells from bit `first`, at least one of which is a member. A cell
 * that is not gets some member's value. Returns the least. */
double hb_eight_values(const HbStrip *strip, int32_t first, double values[8]);

/* The value of the member at this bit. */
double hb_strip_value(const HbStrip *strip, int32_t bit);

#endif
