/* Sets, maps, edges and exits. All four are a sorted list of strips, and stay in their stored
 * form (docs/formats.md) while the core works on them. */
#ifndef HB_CORE_PACKED_H
#define HB_CORE_PACKED_H

#include "core/packed/strip.h"

/* Does not own its bytes. Only the header has been checked; readers check what they read. */
typedef struct HbPacked {
    HbKind kind;
    const uint8_t *bytes;
    size_t size;
    int64_t count; /* cells, edges or exits */
    uint32_t block_count;
} HbPacked;

/* Checks the header, in constant time. */
HbStatus hb_packed_open(HbContext *context, HbKind kind, const uint8_t *bytes, size_t size,
                        HbPacked *packed);

#endif
