/* The parts of a table that have been read. A window is the strips of 64 rows of one column.
 *
 *     if (!hb_find_window(&store, q, r, strips)) {
 *         hb_begin_windows(&store, q, columns, r, expected);
 *         hb_add_window_item for each item of those columns, from row store.first to store.last;
 *         hb_end_windows(&store);
 *     }
 */
#ifndef HB_CORE_WINDOW_STORE_H
#define HB_CORE_WINDOW_STORE_H

#include "core/base/hash.h"
#include "core/base/pool.h"
#include "core/packed/view.h"

typedef struct HbOpenStrip {
    uint64_t bits;
    double values[HB_STRIP_CELLS];
} HbOpenStrip;

/* Empty when zeroed, apart from `context` and `kind`. */
typedef struct HbWindowStore {
    HbContext *context;
    HbKind kind;
    HbHash windows;   /* that were read alone, by the id of their first cell */
    HbHash stretches; /* that were read together, by q */
    HbPool pool;

    /* What is being read. */
    int32_t q, columns, first, last;
    int32_t dirs, strips_per_column;
    HB_ARRAY(HbOpenStrip) open; /* by column, window and dir */
} HbWindowStore;

/* Like hb_find_strips; false if the window has not been read. */
bool hb_find_window(const HbWindowStore *store, int32_t q, int32_t r, HbStrip *strips);

/* Chooses what to read: the window at (q, r), and more if it is among the `expected` rows. The
 * same rows are read in each of `columns` columns from q on. */
HbStatus hb_begin_windows(HbWindowStore *store, int32_t q, int32_t columns, int32_t r,
                          HbRowSpan expected);

/* `target` is the store. Ignores an item of any other window. Edges, which have two names, go
 * through the second. */
HbStatus hb_add_window_item(void *target, const HbItem *item);
HbStatus hb_add_window_edge(void *target, const HbItem *item);

HbStatus hb_end_windows(HbWindowStore *store);

/* In place of all that: these are all the items of `columns` columns from q on, with edges under
 * their first names. Gives HB_DONE, and keeps nothing, if their rows lie too far apart. */
HbStatus hb_keep_whole_columns(HbWindowStore *store, int32_t q, int32_t columns,
                               const HbItem *items, size_t count);

#endif
