/* Many small allocations that never move and are freed together, with their context. */
#ifndef HB_CORE_POOL_H
#define HB_CORE_POOL_H

#include "core/base/context.h"

/* Empty when zeroed. */
typedef struct HbPool {
    char *next;
    size_t left, chunk_size;
} HbPool;

/* Aligned to 8 bytes, and not zeroed. */
HbStatus hb_pool_take(HbContext *context, HbPool *pool, size_t size, void **memory);

#endif
