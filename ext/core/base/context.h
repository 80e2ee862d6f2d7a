/* What every core function needs from its caller: memory, limits, interruption and errors.
 *
 * A context owns every block allocated through it and frees them all when it closes, so a
 * function that fails just returns its status. */
#ifndef HB_CORE_CONTEXT_H
#define HB_CORE_CONTEXT_H

#include "core/base/assert.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define HB_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define HB_PRINTF(format_at, first_at)
#endif

#if defined(__GNUC__)
#define HB_ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define HB_ALWAYS_INLINE inline
#endif

typedef enum HbStatus {
    HB_OK,
    HB_DONE,        /* no more rows; not an error */
    HB_INVALID,     /* bad input; the host holds the message */
    HB_LIMIT,       /* too many cells or bytes; the host holds the message */
    HB_NOMEM,       /* the allocator failed */
    HB_INTERRUPTED, /* the host asked for a stop */
    HB_HOST_ERROR   /* the host failed to read something, and holds the message */
} HbStatus;

/* Returns from the calling function unless the expression gives HB_OK. */
#define HB_TRY(expression)                                                                         \
    do {                                                                                           \
        const HbStatus hb_tried = (expression);                                                    \
        if (hb_tried != HB_OK) return hb_tried;                                                    \
    } while (0)

#define HB_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum {
    HB_DEFAULT_CELL_LIMIT = 25000000,
    HB_MESSAGE_SIZE = 640
};

typedef struct HbHost HbHost;
struct HbHost {
    void *(*reallocate)(void *memory, size_t size);
    void (*release)(void *memory);
    HbStatus (*poll)(HbHost *host); /* HB_OK to go on */
    int64_t cell_limit;
    int64_t byte_limit; /* 0 where it follows from the cell limit */
    char message[HB_MESSAGE_SIZE];
};

typedef struct HbBlock HbBlock;
typedef struct HbContext HbContext;
struct HbContext {
    HbHost *host;
    HbBlock *blocks;
    uint64_t bytes;   /* held now, counting what other contexts charge to this one */
    int64_t work;     /* done since the last poll */
    HbContext *payer; /* a context whose budget this one's blocks also count against, or NULL */
};

static inline HbContext hb_context(HbHost *host) {
    return (HbContext){.host = host};
}

/* Frees every block. The context can be used again. */
void hb_context_close(HbContext *context);

/* Errors ---------------------------------------------------------------------------------------
 * A message leaves out the function's name, which the caller puts in front. Print a double with
 * hb_real_text, since %g follows the locale. */

void hb_set_message(HbContext *context, const char *format, ...) HB_PRINTF(2, 3);

#define HB_FAIL(context, ...) (hb_set_message(context, __VA_ARGS__), HB_INVALID)
#define HB_FAIL_LIMIT(context, ...) (hb_set_message(context, __VA_ARGS__), HB_LIMIT)

/* Limits and interruption ---------------------------------------------------------------------- */

HbStatus hb_fail_cell_limit(HbContext *context);

/* HB_LIMIT if one call may not handle this many cells, edges or rows. */
static inline HbStatus hb_check_cells(HbContext *context, int64_t cells) {
    if (cells <= context->host->cell_limit) return HB_OK;
    (void)hb_fail_cell_limit(context);
    return HB_LIMIT;
}

/* The most that one context may hold. Unless the host sets it, it grows with a raised cell limit.
 */
uint64_t hb_memory_budget(const HbContext *context);

typedef struct HbBytesText {
    char text[32];
} HbBytesText;

/* For a message: "1000 MB", or "5000 bytes". */
HbBytesText hb_bytes_text(uint64_t bytes);

/* The fault tests set this to 1, so that a small call can be stopped at every step. */
#ifndef HB_WORK_PER_POLL
#define HB_WORK_PER_POLL 8192
#endif

/* Every long loop reports its work here, in units of about one cell visited. */
static inline HbStatus hb_tick(HbContext *context, int64_t work) {
    context->work += work;
    if (context->work < HB_WORK_PER_POLL) return HB_OK;
    context->work = 0;
    return context->host->poll(context->host);
}

/* Memory ---------------------------------------------------------------------------------------
 * Sizes are checked for overflow and against the budget. On failure the pointer keeps its value. */

/* `pointer_address` is the address of any object pointer: NULL, or a block of this context. */
HbStatus hb_resize(HbContext *context, void *pointer_address, uint64_t count, size_t size);
HbStatus hb_allocate_zeroed(HbContext *context, void *pointer_address, uint64_t count, size_t size);
HbStatus hb_enlarge(HbContext *context, void *pointer_address, size_t *capacity, uint64_t needed,
                    size_t size);

/* Points `pointer` at `count` zeroed objects. */
#define HB_NEW(context, pointer, count)                                                            \
    hb_allocate_zeroed(context, &(pointer), count, sizeof *(pointer))

/* Frees a block before its context closes. NULL is ignored. */
void hb_free(HbContext *context, const void *memory);

/* Takes a block out of the context, if it is one of its blocks. Its new owner gives
 * hb_block_start(memory) to the host's `release`, and till then may use the HB_BLOCK_HEADER_SIZE
 * bytes there. */
#define HB_BLOCK_HEADER_SIZE (2 * sizeof(void *) + sizeof(uint64_t))
bool hb_disown(HbContext *context, const void *memory);
void *hb_block_start(void *memory);

/* A growing array, empty when zeroed: `typedef HB_ARRAY(HbCell) HbCells;`. */
#define HB_ARRAY(Type)                                                                             \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `needed` items in all. New items are not zeroed. */
#define HB_RESERVE(context, array, needed)                                                         \
    ((needed) <= (array).capacity                                                                  \
         ? HB_OK                                                                                   \
         : hb_enlarge(context, &(array).items, &(array).capacity, needed, sizeof *(array).items))

/* Appends a value, or returns the failure from the calling function. */
#define HB_PUSH(context, array, ...)                                                               \
    do {                                                                                           \
        HB_TRY(HB_RESERVE(context, array, (array).count + 1));                                     \
        (array).items[(array).count] = (__VA_ARGS__);                                              \
        (array).count++;                                                                           \
    } while (0)

#endif
