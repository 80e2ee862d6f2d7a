/* Packs cells, values or edges that come in any order, with repeats. Sorted input is quickest.
 * The builder checks the coordinate range and the cell limit, and reports its work to hb_tick. */
#ifndef HB_CORE_BUILDER_H
#define HB_CORE_BUILDER_H

#include "core/base/sort.h"
#include "core/packed/repeat.h"
#include "core/packed/writer.h"

typedef struct HbBuilder {
    HbRepeat repeat;    /* starts as the kind's own rule, and may be set before the first item */
    HbWriter in_order;  /* strips that came in ascending order */
    HbPairs strays;     /* what came out of order */
    int64_t stray_rows; /* since the last merge */
    HbPacked merged;    /* earlier batches; no bytes until there is one */
    uint64_t key, bits; /* of the last strip in order, which is not written yet */
    double values[HB_STRIP_CELLS];
} HbBuilder;

void hb_builder_start(HbBuilder *builder, HbContext *context, HbKind kind);

/* For any kind. An edge may have either of its names. The value is one the kind allows. */
HbStatus hb_add_item(HbBuilder *builder, HbCell cell, int32_t dir, double value);

/* A hint that the next `count` items come sorted, which spares a long series the sorting. */
HbStatus hb_expect_sorted(HbBuilder *builder, int64_t count);

/* For sets: one cell; (q, first) to (q, last), or nothing if last < first; and (q, r + i) for
 * each bit i, at any r. */
HbStatus hb_add_cell(HbBuilder *builder, HbCell cell);
HbStatus hb_add_run(HbBuilder *builder, int64_t q, int64_t first, int64_t last);
HbStatus hb_add_bits(HbBuilder *builder, int64_t q, int64_t r, uint64_t bits);

/* The members among `wanted` of a strip of the builder's kind. */
HbStatus hb_add_strip(HbBuilder *builder, const HbStrip *strip, uint64_t wanted);

/* All of a value of the builder's kind. */
HbStatus hb_add_packed(HbBuilder *builder, const HbPacked *packed);

/* The bytes are a block of the context. */
HbStatus hb_builder_finish(HbBuilder *builder, HbPacked *packed);

#endif
