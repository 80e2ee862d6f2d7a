/* Making and keeping a hextable's route index. All of its state is in its rows, so it follows
 * transactions and savepoints by itself. Searches read it through core/guide. */
#ifndef HB_HEXTABLE_INDEX_H
#define HB_HEXTABLE_INDEX_H

#include "core/packed/view.h"

typedef enum HbIndexState {
    HB_INDEX_NONE,
    HB_INDEX_READY,
    HB_INDEX_STALE
} HbIndexState;

HbStatus hb_index_state(HbContext *context, HbIndexRows *rows, HbIndexState *state);

/* In the functions below, `costs` has `read_chunk` and `index`, and `corners` lists every chunk
 * that may have a cost, in any order. */

/* A limit error if a board of so many chunks is too large to index. */
HbStatus hb_check_index_size(HbContext *context, int64_t chunk_count);

/* Replaces any index. It writes nothing until all is worked out. */
HbStatus hb_build_index(HbContext *context, HbSource *costs, const HbCell *corners, size_t count);

/* An error if an index that is ready is damaged, or could mislead a search. */
HbStatus hb_check_index(HbContext *context, HbSource *costs, const HbCell *corners, size_t count);

/* An edit that lowers a cost, or gives one to a cell that had none, goes in three steps, so that a
 * failure at any point leaves nothing worse than a stale index:
 *
 *     hb_suspend_index; write the chunks; if it was ready, hb_repair_index.
 *
 * A cost that rises and a cell that goes need none of this. An edit of more cells than this is not
 * repaired. */
enum {
    HB_MOST_REPAIRED_CELLS = 4096,
    HB_BUILD_WORK_PER_CELL = 32 /* work is counted in distances of one cell from one landmark */
};

/* Makes a ready index stale. */
HbStatus hb_suspend_index(HbContext *context, HbIndexRows *rows, bool *was_ready);

/* Makes it ready again, unless that takes more than the memory allowed. `cells` may repeat, and may
 * hold cells that have since risen or gone. It adds its work to `*work`. */
HbStatus hb_repair_index(HbContext *context, HbSource *costs, const HbCell *cells, size_t count,
                         int64_t *work);

#endif
