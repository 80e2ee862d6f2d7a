/* Writes strips, in order, as a packed value. Most callers want a builder instead. */
#ifndef HB_CORE_WRITER_H
#define HB_CORE_WRITER_H

#include "core/packed/packed.h"

typedef struct HbWriter {
    HbContext *context;
    HbKind kind;
    HB_ARRAY(uint8_t) bytes;
    HB_ARRAY(uint8_t) directory;
    size_t block_start;
    int64_t count;
    uint64_t last_key;              /* of the last strip encoded */
    uint64_t full_key, full_strips; /* a run of full strips, not yet encoded */
} HbWriter;

HbWriter hb_writer(HbContext *context, HbKind kind);

/* Keys (hb_strip_key) ascend, and members are in range. values[i] belongs to bit i; a set has no
 * values. An empty strip is ignored. */
HbStatus hb_write_strip(HbWriter *writer, uint64_t key, uint64_t bits, const double *values);

/* The bytes are a block of the context, and the writer is empty again. */
HbStatus hb_writer_finish(HbWriter *writer, HbPacked *packed);

#endif
