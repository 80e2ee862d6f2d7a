#include "core/base/pool.h"

enum {
    FIRST_POOL_CHUNK = 4096,
    USUAL_POOL_CHUNK = 65536,
    LARGE_POOL_CHUNK = 4 << 20
};

/* A large call takes large chunks, since freeing thousands of them would hold up an interrupt. */
static size_t next_chunk_size(const HbContext *context, size_t last) {
    if (last == 0) return FIRST_POOL_CHUNK;
    if (last < USUAL_POOL_CHUNK) return 2 * last;
    return context->bytes / 16 < LARGE_POOL_CHUNK ? USUAL_POOL_CHUNK : LARGE_POOL_CHUNK;
}

HbStatus hb_pool_take(HbContext *context, HbPool *pool, size_t size, void **memory) {
    size = (size + 7) & ~(size_t)7;
    if (size > pool->left || !pool->next) {
        pool->chunk_size = next_chunk_size(context, pool->chunk_size);
        const size_t chunk_size = size > pool->chunk_size ? size : pool->chunk_size;
        char *chunk = NULL;
        HB_TRY(hb_resize(context, &chunk, chunk_size, 1));
        pool->next = chunk;
        pool->left = chunk_size;
    }
    *memory = pool->next;
    pool->next += size;
    pool->left -= size;
    return HB_OK;
}
