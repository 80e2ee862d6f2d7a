#include "core/base/context.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Sits in front of each allocation. Its size keeps what follows aligned. */
struct HbBlock {
    _Alignas(8) HbBlock *previous;
    HbBlock *next;
    uint64_t size;
};

_Static_assert(sizeof(HbBlock) == HB_BLOCK_HEADER_SIZE, "context.h gives this size");

enum {
    BUDGET_BYTES_PER_CELL = 40
};

/* SQLite's allocator refuses anything near 2 GiB. */
#define LARGEST_BLOCK ((uint64_t)2000000000)

void hb_set_message(HbContext *context, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(context->host->message, HB_MESSAGE_SIZE, format, arguments);
    va_end(arguments);
}

HbStatus hb_fail_cell_limit(HbContext *context) {
    return HB_FAIL_LIMIT(context,
                         "over the limit of %" PRId64 " cells for one call (see hex_limit)",
                         context->host->cell_limit);
}

uint64_t hb_memory_budget(const HbContext *context) {
    if (context->host->byte_limit) return (uint64_t)context->host->byte_limit;
    const int64_t cells = context->host->cell_limit;
    return (uint64_t)(cells > HB_DEFAULT_CELL_LIMIT ? cells : HB_DEFAULT_CELL_LIMIT) *
           BUDGET_BYTES_PER_CELL;
}

HbBytesText hb_bytes_text(uint64_t bytes) {
    const bool in_megabytes = bytes % 1000000 == 0 || bytes >= 100000000;
    HbBytesText size;
    (void)snprintf(size.text, sizeof size.text, "%" PRIu64 " %s",
                   in_megabytes ? bytes / 1000000 : bytes, in_megabytes ? "MB" : "bytes");
    return size;
}

static HbBlock *block_of(const void *memory) {
    return (HbBlock *)memory - 1;
}

void *hb_block_start(void *memory) {
    return block_of(memory);
}

static void link_block(HbContext *context, HbBlock *block) {
    block->previous = NULL;
    block->next = context->blocks;
    if (block->next) block->next->previous = block;
    context->blocks = block;
    context->bytes += block->size;
    if (context->payer) context->payer->bytes += block->size;
}

static void unlink_block(HbContext *context, const HbBlock *block) {
    *(block->previous ? &block->previous->next : &context->blocks) = block->next;
    if (block->next) block->next->previous = block->previous;
    context->bytes -= block->size;
    if (context->payer) context->payer->bytes -= block->size;
}

static HbStatus fail_memory_limit(HbContext *context, uint64_t bytes) {
    return HB_FAIL_LIMIT(context, "over the memory limit of %s for one call",
                         hb_bytes_text(bytes).text);
}

HbStatus hb_resize(HbContext *context, void *pointer_address, uint64_t count, size_t size) {
    void *memory = NULL;
    memcpy(&memory, pointer_address, sizeof memory);
    HbBlock *old = memory ? block_of(memory) : NULL;
    const uint64_t budget = hb_memory_budget(context);
    if (count > LARGEST_BLOCK || count * size > LARGEST_BLOCK)
        return fail_memory_limit(context, budget < LARGEST_BLOCK ? budget : LARGEST_BLOCK);
    const uint64_t bytes = count * size + sizeof(HbBlock);
    const uint64_t held = (context->payer ? context->payer : context)->bytes;
    if (held - (old ? old->size : 0) + bytes > budget) return fail_memory_limit(context, budget);

    if (old) unlink_block(context, old);
    HbBlock *block = context->host->reallocate(old, (size_t)bytes);
    if (!block) {
        if (old) link_block(context, old);
        return HB_NOMEM;
    }
    block->size = bytes;
    link_block(context, block);
    memory = block + 1;
    memcpy(pointer_address, &memory, sizeof memory);
    return HB_OK;
}

HbStatus hb_allocate_zeroed(HbContext *context, void *pointer_address, uint64_t count,
                            size_t size) {
    enum {
        BYTES_PER_TICK = 1 << 20
    };
    char *memory = NULL;
    HB_TRY(hb_resize(context, &memory, count, size));
    size_t left = (size_t)count * size;
    for (; left > BYTES_PER_TICK; left -= BYTES_PER_TICK) {
        memset(memory + left - BYTES_PER_TICK, 0, BYTES_PER_TICK);
        HB_TRY(hb_tick(context, BYTES_PER_TICK / 64));
    }
    memset(memory, 0, left);
    memcpy(pointer_address, &memory, sizeof memory);
    return HB_OK;
}

HbStatus hb_enlarge(HbContext *context, void *pointer_address, size_t *capacity, uint64_t needed,
                    size_t size) {
    /* A large array grows in small steps, because its slack counts against the budget. */
    const bool is_large = *capacity * size >= (size_t)32 << 20;
    uint64_t grown = is_large ? *capacity + *capacity / 8 : 2 * (uint64_t)*capacity + 128 / size;
    if (grown < needed) grown = needed;
    HB_TRY(hb_resize(context, pointer_address, grown, size));
    *capacity = (size_t)grown;
    return HB_OK;
}

void hb_free(HbContext *context, const void *memory) {
    if (!memory) return;
    unlink_block(context, block_of(memory));
    context->host->release(block_of(memory));
}

bool hb_disown(HbContext *context, const void *memory) {
    for (const HbBlock *block = context->blocks; block; block = block->next) {
        if (block + 1 != memory) continue;
        unlink_block(context, block);
        return true;
    }
    return false;
}

void hb_context_close(HbContext *context) {
    while (context->blocks)
        hb_free(context, context->blocks + 1);
}
