/* Writes a store's edits to its shadow tables. */
#ifndef HB_HEXTABLE_FLUSH_H
#define HB_HEXTABLE_FLUSH_H

#include "hextable/store.h"

/* Rewrites the edited chunks, brings the head, the tallies and any route index up to date, and
 * forgets the edits. A failure leaves the tables half written: call it through hb_flush_store. */
HbStatus hb_write_edits(HbStore *store, HbContext *scratch);

/* The id of the tally that counts a chunk of costs, which has members. */
int64_t hb_draft_tally_id(const HbDraftChunk *draft);

#endif
