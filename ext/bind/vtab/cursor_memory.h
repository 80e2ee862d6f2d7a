/* What a function in FROM keeps from one outer row to the next: the tables that it has read, and
 * the calls that it has had. This can outlast the cursor in two ways:
 *
 *  - in a correlated subquery, it passes to the cursor that SQLite opens for the next row;
 *  - in a view that is passed by name, it stays with that table (on its shelf, in row_sink.h),
 *    because the view's query is run again for every window. */
#ifndef HB_BIND_CURSOR_MEMORY_H
#define HB_BIND_CURSOR_MEMORY_H

#include "bind/tables/row_sink.h"
#include "bind/vtab/memo.h"
#include "bind/vtab/plan.h"

typedef struct HbCursorMemory {
    HbShelved shelved; /* first, so that the shelf can release it */
    bool is_on_shelf, has_cursor;
    const HbBinding *binding;
    int serial;        /* of the plan */
    int64_t statement; /* as in HbCallLinks */
    HbPlan plan;
    bool uses_memo;
    int64_t changes; /* the connection's total, when the memo was last used */
    HbCached *cache;
    HbMemo memo;
} HbCursorMemory;

/* Makes `*memory`, which may be NULL, fit for this plan. `is_inherited` says that it came from
 * another cursor, which may have belonged to another statement. */
HbStatus hb_fit_cursor_memory(HbCursorMemory **memory, const HbBinding *binding, int serial,
                              const char *spelt_plan, bool is_inherited);

/* For a cursor that has no more use for it. NULL is ignored. */
void hb_leave_cursor_memory(HbCursorMemory *memory);

#endif
