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
    HbField arguments[];      /* text or a BLOB has the number of its HbMemoValue as its integer */
};

typedef struct HbMemoValue HbMemoValue;

/* Empty when zeroed, apart from `context`. */
typedef struct HbMemo {
    HbContext context;
    HbPool pool;
    HbHash entries, values;
    int64_t value_count;
    HbMemoValue *last_values[HB_MAX_PARAMS];
    HbMemoEntry *last;
    bool goes_round; /* some arguments came again after others */
} HbMemo;

/* Finds or adds the entry for these arguments, and may forget all earlier ones to make room.
 * `bound` has a bit for each BLOB that stays where it is as long as the memo lasts; the bytes of
 * the others are replaced by the memo's own copy. */
HbStatus hb_find_memo_entry(HbMemo *memo, HbField *arguments, int32_t count, uint32_t bound,
                            HbMemoEntry **entry);

void hb_clear_memo(HbMemo *memo);

#endif
