/* Writes a store's edits to its shadow tables. */
#ifndef HB_HEXTABLE_FLUSH_H
#define HB_HEXTABLE_FLUSH_H

#include "hextable/store.h"

/* Rewrites the edited chunks, brings the head, the tallies and any route index up to date, and
 * forgets the edits. A failure leaves the tables half written: call it through hb_flush_store. */
HbStatus hb_write_edits(HbStore *store, HbContext *scratch);

/* For the cells in the transaction's `put_off`, which it empties. No edits may be waiting. */
HbStatus hb_run_put_off_repair(HbStore *store, HbContext *scratch);

/* Leaves the index as it is: stale, unless it has since been built or rolled back. */
void hb_forget_put_off_repair(HbStore *store);

/* The id of the tally that counts a chunk of costs, which has members. */
int64_t hb_draft_tally_id(const HbDraftChunk *draft);

#endif
