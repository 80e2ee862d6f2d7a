/* A reader that stays on its current strip, and can jump ahead. Two of them walk two values side
 * by side, at the cost of the smaller. A copy goes on by itself from the same strip. */
#ifndef HB_CORE_CURSOR_H
#define HB_CORE_CURSOR_H

#include "core/packed/key.h"
#include "core/packed/reader.h"

typedef struct HbStripCursor {
    HbReader reader;
    HbStrip strip;
    uint64_t key; /* of `strip`, or HB_KEY_END after the last one */
} HbStripCursor;

static inline HbStatus hb_cursor_next(HbStripCursor *cursor) {
    cursor->key = hb_next_strip(&cursor->reader, &cursor->strip) ? cursor->reader.key : HB_KEY_END;
    return cursor->reader.status;
}

/* On the first strip. */
static inline HbStatus hb_cursor_start(HbStripCursor *cursor, HbContext *context,
                                       const HbPacked *packed) {
    *cursor = (HbStripCursor){.reader = hb_reader(context, packed)};
    return hb_cursor_next(cursor);
}

/* Moves on to the first strip whose key is `key` or more. It never moves back. */
static inline HbStatus hb_cursor_seek(HbStripCursor *cursor, uint64_t key) {
    HB_ASSERT(key < HB_KEY_END);
    while (cursor->key < key) {
        hb_skip_towards(&cursor->reader, key);
        HB_TRY(hb_cursor_next(cursor));
    }
    return HB_OK;
}

#endif
