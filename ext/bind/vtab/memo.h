/* The calls that one function in FROM has had during a statement, so that arguments which come
 * again need not be worked out again. A join repeats the same ones for every outer row, and a
 * correlated subquery may go round the same few hundred. */
#ifndef HB_BIND_MEMO_H
#define HB_BIND_MEMO_H

#include "bind/call/connection.h"
#include "bind/vtab/row_index.h"
#include "core/base/hash.h"
#include "core/base/pool.h"

typedef struct HbMemoEntry HbMemoEntry;
struct HbMemoEntry {
    HbMemoEntry *followed_by; /* last time: the first guess at the next call */
    HbRowIndex *rows;         /* NULL until they have been kept */
    int32_t runs;             /* of the function itself */
    HbField arguments[];      /* equal bytes have one address, so these compare with memcmp */
};

typedef struct HbMemoValue HbMemoValue;

/* Empty when zeroed, apart from `context`. */
typedef struct HbMemo {
    HbContext context;
    HbPool pool;
    HbHash entries, values;
    HbMemoValue *last_values[HB_MAX_PARAMS];
    HbMemoEntry *last;
    bool goes_round;      /* some arguments came again after others */
    bool was_used;        /* even if it has been cleared since */
    uint32_t unconfirmed; /* the first call's arguments that were taken to be bound */
} HbMemo;

/* A call's arguments, with a bit for each in the masks. */
typedef struct HbMemoKey {
    HbField *fields;
    int32_t count;
    uint32_t with_bytes;
    uint32_t bound;         /* the BLOBs that may stay where they are as long as the memo lasts */
    sqlite3_value **values; /* set for those, by position */
} HbMemoKey;

/* Finds or adds the entry for these arguments, and may forget all earlier ones to make room. The
 * bytes of those that are not bound are replaced by the memo's own copy. */
HbStatus hb_find_memo_entry(HbMemo *memo, const HbMemoKey *key, HbMemoEntry **entry);

void hb_clear_memo(HbMemo *memo);

#endif
